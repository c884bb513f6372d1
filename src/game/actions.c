// The game's list of actions, and their values as the simulation sees them.
#include "game/game.h"

#include <string.h>

enum {
    CURRENT,
    PREVIOUS,
    INPUTS_KEPT,
};

static const drift_action built_in[] = {
    [DRIFT_ACTION_MOVE] =
        {
            .name = "move",
            .up = {DRIFT_KEY_W, DRIFT_KEY_UP, DRIFT_PAD_UP},
            .down = {DRIFT_KEY_S, DRIFT_KEY_DOWN, DRIFT_PAD_DOWN},
            .left = {DRIFT_KEY_A, DRIFT_KEY_LEFT, DRIFT_PAD_LEFT},
            .right = {DRIFT_KEY_D, DRIFT_KEY_RIGHT, DRIFT_PAD_RIGHT},
            .stick = DRIFT_STICK_LEFT,
        },
    [DRIFT_ACTION_JUMP] = {.name = "jump",
                           .buttons = {DRIFT_KEY_SPACE, DRIFT_PAD_SOUTH, DRIFT_TOUCH_TAP}},
    [DRIFT_ACTION_HEADING] = {.name = "heading"},
    [DRIFT_ACTION_LOOK] = {.name = "look", .stick = DRIFT_STICK_RIGHT, .pointer = true},
    [DRIFT_ACTION_CROUCH] = {.name = "crouch",
                             .buttons = {DRIFT_KEY_LEFT_CONTROL, DRIFT_KEY_C, DRIFT_PAD_EAST}},
};

// Names are so short that a call of strcmp() would be half the cost of a script's question.
static bool same_name(const char *a, const char *b)
{
    while (*a == *b && *a) {
        ++a;
        ++b;
    }
    return *a == *b;
}

uint32_t drift_game_find_action(const drift_game *game, const char *name)
{
    for (uint32_t i = 0; i < game->action_count; ++i) {
        if (same_name(game->actions[i].name, name)) {
            return i;
        }
    }
    return DRIFT_NONE;
}

uint32_t drift_built_in_action(const char *name)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(built_in); ++i) {
        if (same_name(built_in[i].name, name)) {
            return i;
        }
    }
    return DRIFT_NONE;
}

const char *drift_game_action_name(const drift_game *game, uint32_t action)
{
    return action < game->action_count ? game->actions[action].name : NULL;
}

// Closes the gaps in its lists, so that nothing later need look past one.
static bool tidy_buttons(drift_action *action, drift_error *error)
{
    for (drift_action_part part = 0; part < DRIFT_BUTTON_PARTS; ++part) {
        drift_button *buttons = drift_buttons_of(action, part);
        uint32_t count = 0;
        for (uint32_t i = 0; i < DRIFT_MAX_BINDINGS; ++i) {
            const drift_button button = buttons[i];
            if ((uint32_t)button >= DRIFT_BUTTON_COUNT ||
                (uint32_t)action->stick > DRIFT_STICK_RIGHT) {
                return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                  "the action \"%s\" has a button or a stick that there is not",
                                  action->name);
            }
            buttons[i] = DRIFT_BUTTON_NONE;
            buttons[count] = button;
            count += button != DRIFT_BUTTON_NONE;
        }
    }
    return true;
}

static bool guard(void *user, drift_error *error)
{
    const drift_game *game = user;
    return (game->inputs->count == INPUTS_KEPT && game->ticks->count == 1) ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "it lacks its tick or its input");
}

bool drift_actions_start(drift_game *game, drift_error *error)
{
    memcpy(game->actions, built_in, sizeof(built_in));
    game->action_count = DRIFT_COUNT(built_in);
    for (uint32_t i = 0; i < game->desc.action_count; ++i) {
        const drift_action *action = &game->desc.actions[i];
        if (!action->name) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "game.actions[%u] has no name", i);
        }
        const uint32_t index =
            drift_min_u32(drift_game_find_action(game, action->name), game->action_count);
        if (index == DRIFT_MAX_ACTIONS) {
            return drift_fail(error, DRIFT_ERROR_LIMIT, "more than %d actions, which is the limit",
                              DRIFT_MAX_ACTIONS);
        }
        game->actions[index] = *action;
        game->action_count += index == game->action_count;
        if (!tidy_buttons(&game->actions[index], error)) {
            return false;
        }
    }
    memcpy(game->local.own_actions, game->actions, sizeof(game->actions));
    // Unless drift.json has given them. A sensitivity is never zero.
    if (game->local.settings.mouse_sensitivity == 0) {
        game->local.settings = drift_input_settings_defaults();
    }
    game->local.own_settings = game->local.settings;
    game->inputs = drift_state_register(game->state, "game.inputs", sizeof(drift_actions), NULL, 0);
    drift_state_resize(game->inputs, INPUTS_KEPT);
    drift_state_guard(game->state, guard, game);
    return true;
}

// Adding zero turns -0 into 0, which has other bits.
static float tidy(float value)
{
    return isfinite(value) ? value + 0.0f : 0;
}

void drift_actions_advance(drift_game *game, const drift_input *input)
{
    drift_actions *inputs = drift_state_edit_range(game->inputs, 0, INPUTS_KEPT);
    inputs[PREVIOUS] = inputs[CURRENT];
    inputs[CURRENT] = (drift_actions){0};
    for (uint32_t player = 0; input && player < DRIFT_MAX_PLAYERS; ++player) {
        for (uint32_t action = 0; action < game->action_count; ++action) {
            const drift_vec2 value = input->actions[player][action];
            inputs[CURRENT].values[player][action] = (drift_vec2){tidy(value.x), tidy(value.y)};
        }
    }
}

void drift_actions_renumber(drift_game *game, const uint32_t numbers[DRIFT_MAX_ACTIONS])
{
    for (uint32_t which = 0; which < INPUTS_KEPT; ++which) {
        drift_actions *actions = drift_state_edit(game->inputs, which);
        const drift_actions old = *actions;
        *actions = (drift_actions){0};
        for (uint32_t i = 0; i < DRIFT_MAX_PLAYERS * DRIFT_MAX_ACTIONS; ++i) {
            const uint32_t player = i / DRIFT_MAX_ACTIONS;
            const drift_vec2 value = old.values[player][i % DRIFT_MAX_ACTIONS];
            if (numbers[i % DRIFT_MAX_ACTIONS] != DRIFT_NONE) {
                actions->values[player][numbers[i % DRIFT_MAX_ACTIONS]] =
                    (drift_vec2){tidy(value.x), tidy(value.y)};
            }
        }
    }
}

const drift_actions *drift_actions_current(const drift_game *game)
{
    return drift_state_read(game->inputs, CURRENT);
}

static drift_vec2 value_in(const drift_game *game, uint32_t which, uint32_t player, uint32_t action)
{
    const drift_actions *actions = drift_state_read(game->inputs, which);
    const bool withheld = game->players_held && action != DRIFT_ACTION_HEADING;
    return player < DRIFT_MAX_PLAYERS && action < game->action_count && !withheld
               ? actions->values[player][action]
               : (drift_vec2){0};
}

drift_vec2 drift_action_value(const drift_game *game, uint32_t player, uint32_t action)
{
    return value_in(game, CURRENT, player, action);
}

bool drift_action_pressed(const drift_game *game, uint32_t player, uint32_t action)
{
    return value_in(game, CURRENT, player, action).x > DRIFT_HELD &&
           value_in(game, PREVIOUS, player, action).x <= DRIFT_HELD;
}

// Outside a tick it would change the state behind a recording's back.
bool drift_action_consume(drift_game *game, uint32_t player, uint32_t action)
{
    if (!game->stepping || !drift_action_pressed(game, player, action)) {
        return false;
    }
    drift_actions *before = drift_state_edit(game->inputs, PREVIOUS);
    return drift_consume_press(value_in(game, CURRENT, player, action),
                               &before->values[player][action]);
}

uint32_t drift_action_or_warning(const drift_game *game, const char *name)
{
    const uint32_t action = drift_game_find_action(game, name);
    if (action == DRIFT_NONE && !atomic_exchange(game->warned_of_action, true)) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "there is no action \"%s\"; add it to the game's actions", name);
    }
    return action;
}

drift_vec2 drift_game_action(const drift_game *game, uint32_t player, const char *name)
{
    return drift_action_value(game, player, drift_action_or_warning(game, name));
}

bool drift_game_pressed(const drift_game *game, uint32_t player, const char *name)
{
    return drift_action_pressed(game, player, drift_action_or_warning(game, name));
}

drift_vec2 drift_game_direction(const drift_game *game, uint32_t player, const char *name)
{
    const drift_vec2 value = drift_game_action(game, player, name);
    const float length = drift_max(drift_length_of(value), 1);
    return (drift_vec2){value.x / length, value.y / length};
}

bool drift_game_released(const drift_game *game, uint32_t player, const char *name)
{
    const uint32_t action = drift_action_or_warning(game, name);
    return value_in(game, CURRENT, player, action).x <= DRIFT_HELD &&
           value_in(game, PREVIOUS, player, action).x > DRIFT_HELD;
}

bool drift_game_consume(drift_game *game, uint32_t player, const char *name)
{
    drift_error cause;
    if (!drift_entities_check_alone(game->entities, "consume a press", &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
        return false;
    }
    return drift_action_consume(game, player, drift_action_or_warning(game, name));
}
