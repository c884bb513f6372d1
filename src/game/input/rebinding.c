// Changing which buttons and sticks the actions have.
#include "game/game.h"

#include <string.h>

uint32_t drift_count_buttons(const drift_button *buttons)
{
    uint32_t count = 0;
    while (count < DRIFT_MAX_BINDINGS && buttons[count] != DRIFT_BUTTON_NONE) {
        ++count;
    }
    return count;
}

uint32_t drift_place_on_device(const drift_button *buttons, drift_input_device device)
{
    const uint32_t count = drift_count_buttons(buttons);
    uint32_t place = 0;
    while (place < count && drift_button_device(buttons[place]) != device) {
        ++place;
    }
    return place;
}

bool drift_has_button(const drift_button *buttons, drift_button button)
{
    bool found = false;
    for (uint32_t i = 0; i < DRIFT_MAX_BINDINGS; ++i) {
        found |= buttons[i] == button;
    }
    return found;
}

// `other` takes its place, unless that is none or is there already.
static void replace_button(drift_button *buttons, drift_button button, drift_button other)
{
    const drift_button substitute = drift_has_button(buttons, other) ? DRIFT_BUTTON_NONE : other;
    uint32_t count = 0;
    for (uint32_t i = 0; i < DRIFT_MAX_BINDINGS; ++i) {
        const drift_button kept = buttons[i] == button ? substitute : buttons[i];
        buttons[i] = DRIFT_BUTTON_NONE;
        buttons[count] = kept;
        count += kept != DRIFT_BUTTON_NONE;
    }
}

static void displace(drift_game *game, const drift_button *taker, drift_button button,
                     drift_button in_exchange)
{
    for (uint32_t action = 0; action < game->action_count; ++action) {
        for (drift_action_part part = 0; part < DRIFT_BUTTON_PARTS; ++part) {
            drift_button *buttons = drift_buttons_of(&game->actions[action], part);
            if (buttons != taker && drift_has_button(buttons, button)) {
                replace_button(buttons, button, in_exchange);
                game->local.displaced |= UINT32_C(1) << action;
            }
        }
    }
}

static bool bind_button(drift_game *game, drift_binding binding, drift_button button,
                        drift_error *error)
{
    drift_action *action = &game->actions[binding.action];
    drift_button *buttons = drift_buttons_of(action, binding.part);
    const uint32_t place = drift_place_on_device(buttons, drift_button_device(button));
    if (place == DRIFT_MAX_BINDINGS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "\"%s\" has %d buttons on other devices, which is the limit",
                          action->name, DRIFT_MAX_BINDINGS);
    }
    const drift_button first = buttons[place];
    game->local.displaced = 0;
    if (drift_has_button(buttons, button)) {
        // It only comes to the front, and whatever shares it on purpose still does.
        for (uint32_t i = 0; i < DRIFT_MAX_BINDINGS; ++i) {
            buttons[i] = buttons[i] == button ? first : buttons[i];
        }
    } else {
        displace(game, buttons, button, first);
    }
    buttons[place] = button;
    drift_input_changed(game);
    return true;
}

static void bind_stick(drift_game *game, uint32_t taker, drift_stick stick)
{
    const drift_stick in_exchange = game->actions[taker].stick;
    const bool takes = stick != DRIFT_STICK_NONE && stick != in_exchange;
    game->local.displaced = 0;
    for (uint32_t action = 0; takes && action < game->action_count; ++action) {
        if (game->actions[action].stick == stick) {
            game->actions[action].stick = in_exchange;
            game->local.displaced |= UINT32_C(1) << action;
        }
    }
    game->actions[taker].stick = stick;
    drift_input_changed(game);
}

static bool find_bindable(const drift_game *game, const char *name, drift_binding *binding,
                          drift_error *error)
{
    return drift_binding_named(game, name, binding, error) &&
           (binding->action != DRIFT_ACTION_HEADING ||
            drift_fail(error, DRIFT_ERROR_ARGUMENT,
                       "\"heading\" takes no buttons; rebind \"look\""));
}

// By what the game gave it. An action with nothing, or with both, may be bound either way.
static bool check_part(const drift_game *game, drift_binding binding, drift_error *error)
{
    const drift_action *own = &game->local.own_actions[binding.action];
    const bool is_button = own->buttons[0];
    const bool is_direction =
        own->up[0] || own->down[0] || own->left[0] || own->right[0] || own->stick || own->pointer;
    if (is_button == is_direction || is_button == (binding.part == DRIFT_PART_BUTTONS)) {
        return true;
    }
    if (is_button) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "\"%s\" is a button, and has no part \"%s\"",
                          own->name, drift_part_names[binding.part]);
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "\"%s\" is a direction; name a part, such as \"%s.up\"", own->name,
                      own->name);
}

static bool find_buttons(const drift_game *game, const char *name, drift_binding *binding,
                         drift_error *error)
{
    if (!find_bindable(game, name, binding, error)) {
        return false;
    }
    if (binding->part == DRIFT_PART_STICK) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "\"%s\" takes a stick, and not a button", name);
    }
    return binding->part != DRIFT_PART_STICK && check_part(game, *binding, error);
}

static bool check_button(drift_button button, drift_error *error)
{
    return (button != DRIFT_BUTTON_NONE && (uint32_t)button < DRIFT_BUTTON_COUNT) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "%u is no button", (uint32_t)button);
}

bool drift_game_rebind(drift_game *game, const char *binding, drift_button button,
                       drift_error *error)
{
    drift_binding named;
    return find_buttons(game, binding, &named, error) && check_button(button, error) &&
           bind_button(game, named, button, error);
}

bool drift_game_set_buttons(drift_game *game, const char *binding, const drift_button *buttons,
                            uint32_t count, drift_error *error)
{
    drift_binding named;
    drift_button list[DRIFT_MAX_BINDINGS] = {0};
    if (!find_buttons(game, binding, &named, error)) {
        return false;
    }
    if (count > DRIFT_MAX_BINDINGS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "more than %d buttons, which is the limit",
                          DRIFT_MAX_BINDINGS);
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (!check_button(buttons[i], error)) {
            return false;
        }
        if (!drift_has_button(list, buttons[i])) {
            list[drift_count_buttons(list)] = buttons[i];
        }
    }
    memcpy(drift_buttons_of(&game->actions[named.action], named.part), list, sizeof(list));
    game->local.displaced = 0;
    drift_input_changed(game);
    return true;
}

bool drift_game_rebind_stick(drift_game *game, const char *action, drift_stick stick,
                             drift_error *error)
{
    drift_binding named;
    if (!find_bindable(game, action, &named, error) ||
        !check_part(game, (drift_binding){named.action, DRIFT_PART_STICK}, error)) {
        return false;
    }
    if ((uint32_t)stick > DRIFT_STICK_RIGHT) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%u is no stick", (uint32_t)stick);
    }
    bind_stick(game, named.action, stick);
    return true;
}

static void take_next(drift_game *game, drift_button button, drift_stick stick)
{
    const drift_binding awaited = game->local.awaited;
    const bool cancels = button == DRIFT_KEY_ESCAPE || button == DRIFT_PAD_START;
    const bool wants_stick = awaited.part == DRIFT_PART_STICK;
    if (!cancels && wants_stick != (stick != DRIFT_STICK_NONE)) {
        return;
    }
    game->local.listener = NULL;
    drift_error cause;
    if (!cancels && wants_stick) {
        bind_stick(game, awaited.action, stick);
    } else if (!cancels && !bind_button(game, awaited, button, &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "%s", cause.message);
    }
}

bool drift_game_listen(drift_game *game, const char *binding, drift_error *error)
{
    drift_local_input *local = &game->local;
    drift_binding named = {0};
    if (binding &&
        !(find_bindable(game, binding, &named, error) && check_part(game, named, error))) {
        return false;
    }
    local->listener = binding ? take_next : NULL;
    local->awaited = named;
    local->seconds_to_listen = DRIFT_LISTENING_SECONDS;
    local->displaced = 0;
    return true;
}

bool drift_game_listening(const drift_game *game, const char *binding)
{
    const drift_binding awaited = game->local.awaited;
    drift_binding named = awaited;
    return game->local.listener &&
           (!binding || drift_binding_named(game, binding, &named, &(drift_error){0})) &&
           named.action == awaited.action && named.part == awaited.part;
}

uint32_t drift_game_displaced(const drift_game *game)
{
    return game->local.displaced;
}

void drift_game_reset_input(drift_game *game)
{
    memcpy(game->actions, game->local.own_actions, sizeof(game->actions));
    game->local.settings = game->local.own_settings;
    game->local.displaced = 0;
    drift_input_changed(game);
}
