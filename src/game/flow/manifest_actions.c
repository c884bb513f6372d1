// The actions of drift.json, and the names of buttons.
#include "game/flow/folder.h"

#include <string.h>

// clang-format off
static const char *const button_names[DRIFT_BUTTON_COUNT] = {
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
    [DRIFT_PAD_SOUTH] = "pad_south", "pad_east", "pad_west", "pad_north",
    [DRIFT_PAD_UP] = "pad_up", "pad_down", "pad_left", "pad_right",
    [DRIFT_PAD_LEFT_SHOULDER] = "pad_left_shoulder", "pad_right_shoulder",
    [DRIFT_PAD_LEFT_STICK] = "pad_left_stick", "pad_right_stick", "pad_start", "pad_select",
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
    return button_names[button];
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

// A list of them, or one alone.
static bool read_buttons(const char *path, const drift_json *json, drift_button *buttons,
                         drift_error *error)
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

static bool read_direction(const char *path, const drift_json *json, drift_action *action,
                           drift_error *error)
{
    static const char *const keys[] = {"up", "down", "left", "right", "stick", NULL};
    static const char *const sticks[] = {"none", "left", "right", NULL};
    static const drift_field stick_field = {DRIFT_FIELD(drift_action, stick, ENUM),
                                            .choices = sticks};
    const drift_json *stick = drift_json_find(json, "stick");
    return drift_json_expect_keys(json, keys, path, error) &&
           read_buttons(path, drift_json_find(json, "up"), action->up, error) &&
           read_buttons(path, drift_json_find(json, "down"), action->down, error) &&
           read_buttons(path, drift_json_find(json, "left"), action->left, error) &&
           read_buttons(path, drift_json_find(json, "right"), action->right, error) &&
           (!stick ||
            drift_field_read(&stick_field, json->key, &action->stick, stick, path, NULL, error));
}

static bool read_action(const char *path, const drift_json *json, drift_action *action,
                        drift_error *error)
{
    action->name = json->key;
    if (*json->key == 0 || strcmp(json->key, "heading") == 0) {
        return drift_json_fail(error, path, json->key_place, "%s",
                               *json->key ? "\"heading\" is how the view is turned, and takes no "
                                            "buttons; give this action another name"
                                          : "an action needs a name");
    }
    return json->type == DRIFT_JSON_OBJECT ? read_direction(path, json, action, error)
                                           : read_buttons(path, json, action->buttons, error);
}

static bool adds_an_action(const drift_action *actions, uint32_t index)
{
    const char *name = actions[index].name;
    bool adds = name && strcmp(name, "move") != 0 && strcmp(name, "jump") != 0 &&
                strcmp(name, "look") != 0 && strcmp(name, "crouch") != 0;
    for (uint32_t i = 0; adds && i < index; ++i) {
        adds = !actions[i].name || strcmp(actions[i].name, name) != 0;
    }
    return adds;
}

// They follow the program's own, and so replace any of the same name.
bool drift_manifest_read_actions(const drift_manifest *manifest, const drift_json *actions,
                                 drift_error *error)
{
    drift_game_desc *desc = manifest->desc;
    const char *path = manifest->path;
    if (actions->type != DRIFT_JSON_OBJECT) {
        return drift_json_fail(error, path, actions->place,
                               "\"actions\" should give each by name, such as {\"use\": [\"e\"]}");
    }
    const uint32_t own = desc->action_count;
    drift_action *all =
        DRIFT_ARENA_NEW(manifest->arena, drift_action, (size_t)own + DRIFT_MAX_ACTIONS);
    uint32_t total = DRIFT_BUILT_IN_ACTIONS;
    for (uint32_t i = 0; i < own; ++i) {
        all[i] = desc->actions[i];
        total += adds_an_action(all, i);
    }
    for (uint32_t i = 0; i < actions->count; ++i) {
        if (!drift_json_expect_unique(actions, i, path, error)) {
            return false;
        }
        if (i < DRIFT_MAX_ACTIONS && !read_action(path, &actions->items[i], &all[own + i], error)) {
            return false;
        }
        total += i >= DRIFT_MAX_ACTIONS || adds_an_action(all, own + i);
        if (total > DRIFT_MAX_ACTIONS || i >= DRIFT_MAX_ACTIONS) {
            return drift_json_fail(error, path, actions->items[i].key_place,
                                   "more than %d actions, with those built in, which is the limit",
                                   DRIFT_MAX_ACTIONS);
        }
    }
    desc->actions = all;
    desc->action_count = own + actions->count;
    return true;
}
