// How a player's bindings and settings differ from the game's own, as JSON:
//
//     {"version": 1, "bindings": {"jump": {"keyboard": ["j"]}, "look.stick": "left"},
//      "settings": {"invert_y": true}}
//
// Each device is apart, so that a patch's new pad button reaches one who changed only the key.
#include "base/schema.h"
#include "game/game.h"

#include <string.h>

#define FILE_NAME DRIFT_KEPT_INPUT_KEY

enum {
    VERSION = 1
};

typedef struct button_list {
    drift_button buttons[DRIFT_MAX_BINDINGS];
} button_list;

static button_list those_on(const drift_action *action, drift_action_part part,
                            drift_input_device device)
{
    const drift_button *all = drift_buttons_of(action, part);
    button_list list = {0};
    for (uint32_t i = 0; i < drift_count_buttons(all); ++i) {
        if (drift_button_device(all[i]) == device) {
            list.buttons[drift_count_buttons(list.buttons)] = all[i];
        }
    }
    return list;
}

static bool differs_on(const drift_game *game, drift_binding binding, drift_input_device device)
{
    const button_list now = those_on(&game->actions[binding.action], binding.part, device);
    const button_list own =
        those_on(&game->local.own_actions[binding.action], binding.part, device);
    return memcmp(&now, &own, sizeof(now)) != 0;
}

static bool differs(const drift_game *game, drift_binding binding)
{
    if (binding.part == DRIFT_PART_STICK) {
        return game->actions[binding.action].stick != game->local.own_actions[binding.action].stick;
    }
    return differs_on(game, binding, DRIFT_DEVICE_KEYBOARD) ||
           differs_on(game, binding, DRIFT_DEVICE_PAD) ||
           differs_on(game, binding, DRIFT_DEVICE_TOUCH);
}

// After a comma, unless it is the first of its object.
static void write_key(drift_buffer *text, const char *key)
{
    drift_buffer_print(text, "%s", text->bytes[text->size - 1] == '{' ? "" : ", ");
    drift_json_write_key(text, key);
}

static void write_buttons(drift_buffer *text, const drift_game *game, drift_binding binding)
{
    drift_buffer_print(text, "{");
    for (drift_input_device device = 0; device < DRIFT_DEVICE_COUNT; ++device) {
        if (!differs_on(game, binding, device)) {
            continue;
        }
        const button_list list = those_on(&game->actions[binding.action], binding.part, device);
        write_key(text, drift_device_names[device]);
        drift_buffer_print(text, "[");
        for (uint32_t i = 0; i < drift_count_buttons(list.buttons); ++i) {
            drift_buffer_print(text, "%s\"%s\"", i ? ", " : "", drift_button_name(list.buttons[i]));
        }
        drift_buffer_print(text, "]");
    }
    drift_buffer_print(text, "}");
}

static void write_binding(drift_buffer *text, const drift_game *game, drift_binding binding)
{
    const drift_action *action = &game->actions[binding.action];
    drift_buffer name = {.allocator = text->allocator};
    drift_buffer_print(&name, "%s", action->name);
    if (binding.part != DRIFT_PART_BUTTONS) {
        drift_buffer_print(&name, ".%s", drift_part_names[binding.part]);
    }
    write_key(text, name.bytes);
    drift_buffer_release(&name);
    if (binding.part == DRIFT_PART_STICK) {
        drift_json_write_string(text, drift_stick_names[action->stick]);
    } else {
        write_buttons(text, game, binding);
    }
}

bool drift_input_write(const drift_game *game, drift_buffer *text)
{
    const drift_local_input *local = &game->local;
    bool any = false;
    drift_buffer_print(text, "{\"version\": %d, \"bindings\": {", VERSION);
    for (uint32_t action = 0; action < game->action_count; ++action) {
        for (drift_binding binding = {action, 0}; binding.part <= DRIFT_PART_STICK;
             ++binding.part) {
            if (differs(game, binding)) {
                write_binding(text, game, binding);
                any = true;
            }
        }
    }
    drift_buffer_print(text, "}, \"settings\": {");
    for (uint32_t i = 0; i < drift_input_settings_schema.field_count; ++i) {
        const drift_field *field = &drift_input_settings_schema.fields[i];
        if (drift_setting_differs(field, &local->settings, &local->own_settings)) {
            write_key(text, field->name);
            drift_field_write(text, field, (const char *)&local->settings + field->offset, NULL);
            any = true;
        }
    }
    drift_buffer_print(text, "}}");
    return any;
}

// The player's come first, in case a patch has left no room for all of the game's own.
static void join(drift_button *buttons, const button_list lists[DRIFT_DEVICE_COUNT],
                 const drift_json *json)
{
    button_list joined = {0};
    for (uint32_t i = 0; i < 2 * DRIFT_DEVICE_COUNT; ++i) {
        const drift_input_device device = i % DRIFT_DEVICE_COUNT;
        const bool is_players = drift_json_find(json, drift_device_names[device]);
        const drift_button *list = lists[device].buttons;
        for (uint32_t j = 0; is_players == (i == device) && j < drift_count_buttons(list); ++j) {
            const uint32_t count = drift_count_buttons(joined.buttons);
            if (count < DRIFT_MAX_BINDINGS && !drift_has_button(joined.buttons, list[j])) {
                joined.buttons[count] = list[j];
            }
        }
    }
    memcpy(buttons, joined.buttons, sizeof(joined.buttons));
}

static bool read_device(const drift_json *json, drift_input_device device, button_list *list,
                        drift_error *error)
{
    *list = (button_list){0};
    bool read = drift_buttons_read(FILE_NAME, json, list->buttons, error);
    for (uint32_t i = 0; read && i < drift_count_buttons(list->buttons); ++i) {
        read = drift_button_device(list->buttons[i]) == device ||
               drift_json_fail(error, FILE_NAME, json->place, "\"%s\" is not a button of the %s",
                               drift_button_name(list->buttons[i]), drift_device_names[device]);
    }
    return read;
}

static bool read_binding(const drift_json *json, drift_action *action, drift_action_part part,
                         drift_error *error)
{
    if (part == DRIFT_PART_STICK) {
        return drift_stick_read(FILE_NAME, action->name, json, &action->stick, error);
    }
    if (!drift_json_expect(json, DRIFT_JSON_OBJECT, FILE_NAME, json->key, error) ||
        !drift_json_expect_keys(json, drift_device_names, FILE_NAME, error)) {
        return false;
    }
    button_list lists[DRIFT_DEVICE_COUNT];
    for (drift_input_device device = 0; device < DRIFT_DEVICE_COUNT; ++device) {
        const drift_json *given = drift_json_find(json, drift_device_names[device]);
        lists[device] = those_on(action, part, device);
        if (given && !read_device(given, device, &lists[device], error)) {
            return false;
        }
    }
    join(drift_buttons_of(action, part), lists, json);
    return true;
}

static bool read_bindings(const drift_game *game, const drift_json *root, drift_action *actions,
                          drift_error *error)
{
    const drift_json *all =
        drift_json_expect_member(root, "bindings", DRIFT_JSON_OBJECT, FILE_NAME, error);
    bool read = all;
    for (uint32_t i = 0; read && i < all->count; ++i) {
        // A patch may have removed the action.
        drift_binding binding;
        read = !drift_binding_named(game, all->items[i].key, &binding, &(drift_error){0}) ||
               read_binding(&all->items[i], &actions[binding.action], binding.part, error);
    }
    return read;
}

static bool read_settings(const drift_json *root, drift_input_settings *settings,
                          drift_error *error)
{
    const drift_json *json =
        drift_json_expect_member(root, "settings", DRIFT_JSON_OBJECT, FILE_NAME, error);
    return json &&
           drift_schema_read(&drift_input_settings_schema, settings, json, FILE_NAME, NULL, error);
}

bool drift_input_read(drift_game *game, const void *bytes, size_t size, drift_error *error)
{
    if (size > DRIFT_MAX_KEPT_INPUT_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: more than %d bytes, which is the limit",
                          FILE_NAME, DRIFT_MAX_KEPT_INPUT_SIZE);
    }
    drift_action actions[DRIFT_MAX_ACTIONS];
    memcpy(actions, game->local.own_actions, sizeof(actions));
    drift_input_settings settings = game->local.own_settings;
    drift_arena arena = {.allocator = game->desc.allocator};
    uint32_t version;
    const drift_json *root = drift_json_parse(&arena, FILE_NAME, bytes, size, error);
    const bool read =
        root && drift_json_expect(root, DRIFT_JSON_OBJECT, FILE_NAME, "it", error) &&
        drift_json_expect_count(root, "version", VERSION, &version, FILE_NAME, error) &&
        read_bindings(game, root, actions, error) && read_settings(root, &settings, error);
    drift_arena_release(&arena);
    if (read) {
        memcpy(game->actions, actions, sizeof(actions));
        game->local.settings = settings;
    }
    return read;
}
