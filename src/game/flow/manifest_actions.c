// The actions of drift.json.
#include "game/flow/folder.h"

#include <string.h>

static bool read_flag(const char *path, const drift_json *object, const char *key, bool *flag,
                      drift_error *error)
{
    const drift_json *json = drift_json_find(object, key);
    if (json && !drift_json_expect(json, DRIFT_JSON_BOOL, path, key, error)) {
        return false;
    }
    *flag = json && json->boolean;
    return true;
}

static bool read_direction(const char *path, const drift_json *json, drift_action *action,
                           drift_error *error)
{
    static const char *const keys[] = {"up",    "down",     "left",    "right",
                                       "stick", "per_axis", "pointer", NULL};
    bool read = drift_json_expect_keys(json, keys, path, error);
    for (drift_action_part part = DRIFT_PART_UP; read && part < DRIFT_BUTTON_PARTS; ++part) {
        read = drift_buttons_read(path, drift_json_find(json, drift_part_names[part]),
                                  drift_buttons_of(action, part), error);
    }
    return read &&
           drift_stick_read(path, json->key, drift_json_find(json, "stick"), &action->stick,
                            error) &&
           read_flag(path, json, "per_axis", &action->per_axis, error) &&
           read_flag(path, json, "pointer", &action->pointer, error);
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
                                           : drift_buttons_read(path, json, action->buttons, error);
}

static bool adds_an_action(const drift_action *actions, uint32_t index)
{
    const char *name = actions[index].name;
    bool adds = name && drift_built_in_action(name) == DRIFT_NONE;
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
