// The names of buttons, sticks and bindings, as files and scripts give them.
#include "base/schema.h"
#include "game/game.h"

#include <stdio.h>
#include <string.h>

const char *const drift_part_names[] = {"buttons", "up", "down", "left", "right", "stick", NULL};
const char *const drift_stick_names[] = {"none", "left", "right", NULL};
const char *const drift_device_names[] = {"keyboard", "pad", "touch", NULL};

// clang-format off
static const char *const button_names[DRIFT_BUTTON_COUNT] = {
    [DRIFT_BUTTON_NONE] = "",
    [DRIFT_KEY_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    [DRIFT_KEY_N] = "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    [DRIFT_KEY_0] = "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    [DRIFT_KEY_F1] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [DRIFT_KEY_UP] = "up", "down", "left", "right",
    [DRIFT_KEY_SPACE] = "space", "enter", "escape", "tab", "backspace", "delete", "insert",
    [DRIFT_KEY_HOME] = "home", "end", "page_up", "page_down",
    [DRIFT_KEY_LEFT_SHIFT] = "left_shift", "right_shift", "left_control", "right_control",
    [DRIFT_KEY_LEFT_ALT] = "left_alt", "right_alt",
    [DRIFT_KEY_MINUS] = "minus", "equals", "left_bracket", "right_bracket", "backslash",
    [DRIFT_KEY_SEMICOLON] = "semicolon", "apostrophe", "grave", "comma", "period", "slash",
    [DRIFT_MOUSE_LEFT] = "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward",
    [DRIFT_MOUSE_WHEEL_UP] = "wheel_up", "wheel_down",
    [DRIFT_PAD_SOUTH] = "pad_south", "pad_east", "pad_west", "pad_north",
    [DRIFT_PAD_UP] = "pad_up", "pad_down", "pad_left", "pad_right",
    [DRIFT_PAD_LEFT_SHOULDER] = "pad_left_shoulder", "pad_right_shoulder",
    [DRIFT_PAD_LEFT_STICK] = "pad_left_stick", "pad_right_stick", "pad_start", "pad_select",
    [DRIFT_PAD_LEFT_TRIGGER] = "pad_left_trigger", "pad_right_trigger",
    [DRIFT_PAD_RAW_12] = "pad_12", "pad_13", "pad_14", "pad_15", "pad_16", "pad_17", "pad_18",
    "pad_19", "pad_20", "pad_21", "pad_22", "pad_23", "pad_24", "pad_25", "pad_26", "pad_27",
    "pad_28", "pad_29", "pad_30", "pad_31",
    [DRIFT_TOUCH_TAP] = "touch_tap", "touch_hold", "touch_flick_up", "touch_flick_down",
    [DRIFT_TOUCH_FLICK_LEFT] = "touch_flick_left", "touch_flick_right",
};
// clang-format on

// What people write for a key, that is too unlike its name to be suggested.
static const char *const habits[][2] = {
    {"esc", "escape"},           {"return", "enter"},
    {"shift", "left_shift"},     {"ctrl", "left_control"},
    {"control", "left_control"}, {"alt", "left_alt"},
    {"click", "mouse_left"},     {" ", "space"},
};

const char *drift_button_name(drift_button button)
{
    return (uint32_t)button < DRIFT_BUTTON_COUNT ? button_names[button] : "";
}

drift_button drift_button_named(const char *name, drift_error *error)
{
    drift_suggestion suggestion = {.wrong = name};
    for (drift_button button = DRIFT_KEY_A; button < DRIFT_BUTTON_COUNT; ++button) {
        if (drift_text_matches(button_names[button], name)) {
            return button;
        }
        drift_suggestion_offer(&suggestion, button_names[button]);
    }
    for (uint32_t index = 0; index < DRIFT_RAW_PAD_BUTTONS; ++index) {
        char raw[sizeof("pad_31")];
        snprintf(raw, sizeof(raw), "pad_%u", index);
        if (drift_text_matches(raw, name)) {
            return drift_pad_raw_button(index);
        }
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(habits); ++i) {
        if (drift_text_matches(habits[i][0], name)) {
            suggestion = (drift_suggestion){.wrong = habits[i][1]};
            drift_suggestion_offer(&suggestion, habits[i][1]);
        }
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no button \"%s\"; %s", name,
               drift_suggestion_advice(&suggestion));
    return DRIFT_BUTTON_NONE;
}

bool drift_buttons_read(const char *path, const drift_json *json,
                        drift_button buttons[DRIFT_MAX_BINDINGS], drift_error *error)
{
    const bool is_list = json && json->type == DRIFT_JSON_ARRAY;
    const uint32_t count = is_list ? json->count : json != NULL;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_json *name = is_list ? &json->items[i] : json;
        drift_error cause;
        if (i == DRIFT_MAX_BINDINGS) {
            return drift_json_fail(error, path, name->place,
                                   "more than %d buttons, which is the limit", DRIFT_MAX_BINDINGS);
        }
        if (!drift_json_expect(name, DRIFT_JSON_STRING, path, "a button", error)) {
            return false;
        }
        buttons[i] = drift_button_named(name->string, &cause);
        if (buttons[i] == DRIFT_BUTTON_NONE) {
            return drift_json_fail(error, path, name->place, "%s", cause.message);
        }
    }
    return true;
}

bool drift_stick_read(const char *path, const char *owner, const drift_json *json,
                      drift_stick *stick, drift_error *error)
{
    static const drift_field field = {DRIFT_FIELD(drift_action, stick, ENUM),
                                      .choices = drift_stick_names};
    return !json || drift_field_read(&field, owner, stick, json, path, NULL, error);
}

bool drift_action_named(const drift_game *game, const char *name, uint32_t *action,
                        drift_error *error)
{
    *action = drift_game_find_action(game, name);
    if (*action != DRIFT_NONE) {
        return true;
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < game->action_count; ++i) {
        drift_suggestion_offer(&suggestion, game->actions[i].name);
    }
    return drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no action \"%s\"%s; %s", name,
                      game->desc.flow ? " in drift.json" : "",
                      drift_suggestion_advice(&suggestion));
}

// The one whose name is the first `length` bytes of `text`.
static uint32_t find_action(const drift_game *game, const char *text, size_t length)
{
    for (uint32_t i = 0; i < game->action_count; ++i) {
        const char *name = game->actions[i].name;
        if (strncmp(name, text, length) == 0 && name[length] == 0) {
            return i;
        }
    }
    return DRIFT_NONE;
}

bool drift_binding_named(const drift_game *game, const char *name, drift_binding *binding,
                         drift_error *error)
{
    // An action's own name may hold a dot.
    const char *dot = drift_game_find_action(game, name) == DRIFT_NONE ? strrchr(name, '.') : NULL;
    *binding = (drift_binding){dot ? find_action(game, name, (size_t)(dot - name)) : DRIFT_NONE,
                               DRIFT_PART_BUTTONS};
    if (!dot || binding->action == DRIFT_NONE) {
        return drift_action_named(game, name, &binding->action, error);
    }
    for (binding->part = DRIFT_PART_UP; binding->part <= DRIFT_PART_STICK; ++binding->part) {
        if (strcmp(dot + 1, drift_part_names[binding->part]) == 0) {
            return true;
        }
    }
    return drift_fail(
        error, DRIFT_ERROR_ARGUMENT,
        "there is no binding \"%s\"; the parts of a direction are up, down, left, right and stick",
        name);
}
