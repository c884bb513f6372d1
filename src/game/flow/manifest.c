// Reading drift.json.
#include "game/flow/folder.h"

#include <string.h>

static bool read_text(const drift_manifest *manifest, const char *key, const char **text,
                      drift_error *error)
{
    if (!drift_json_find(manifest->root, key)) {
        return true;
    }
    const drift_json *json =
        drift_json_expect_member(manifest->root, key, DRIFT_JSON_STRING, manifest->path, error);
    if (!json) {
        return false;
    }
    *text = json->string;
    return json->count > 0 ||
           drift_json_fail(error, manifest->path, json->place, "\"%s\" is empty", key);
}

// Ended by NULL, with room for `more`. NULL if it is refused.
static const char **read_names(const drift_manifest *manifest, const char *key, const char *example,
                               uint32_t more, drift_error *error)
{
    const drift_json *list = drift_json_find(manifest->root, key);
    const uint32_t count = list && list->type == DRIFT_JSON_ARRAY ? list->count : 0;
    const drift_json *wrong = list && list->type != DRIFT_JSON_ARRAY ? list : NULL;
    const char **names = DRIFT_ARENA_NEW(manifest->arena, const char *, (size_t)count + more + 1);
    for (uint32_t i = 0; !wrong && i < count; ++i) {
        const drift_json *item = &list->items[i];
        wrong = item->type == DRIFT_JSON_STRING && item->count > 0 ? NULL : item;
        names[i] = wrong ? NULL : item->string;
    }
    if (wrong) {
        drift_json_fail(error, manifest->path, wrong->place,
                        "\"%s\" should be a list of names, such as %s", key, example);
    }
    return wrong ? NULL : names;
}

static uint32_t count_names(const char *const *names)
{
    uint32_t count = 0;
    while (names && names[count]) {
        ++count;
    }
    return count;
}

static bool read_scripts(const drift_manifest *manifest, drift_error *error)
{
    drift_scripting *scripting = &manifest->desc->scripting;
    const uint32_t own = count_names(scripting->files);
    const char **files = read_names(manifest, "scripts", "[\"game.drs\"]", own, error);
    const uint32_t listed = count_names(files);
    for (uint32_t i = 0; files && i < own; ++i) {
        files[listed + i] = scripting->files[i];
    }
    scripting->files = files;
    return files;
}

static bool read_layers(drift_manifest *manifest, drift_error *error)
{
    const drift_json *list = drift_json_find(manifest->root, "layers");
    const char **names = read_names(manifest, "layers", "[\"world\", \"player\"]", 0, error);
    for (uint32_t i = 0; names && names[i]; ++i) {
        if (i == DRIFT_MAX_LAYERS) {
            return drift_json_fail(error, manifest->path, list->items[i].place,
                                   "more than %d layers, which is the limit", DRIFT_MAX_LAYERS);
        }
        if (drift_layer_named(names, names[i], error) != UINT32_C(1) << i) {
            return drift_json_fail(error, manifest->path, list->items[i].place,
                                   "there is already a layer called \"%s\"", names[i]);
        }
    }
    manifest->layers = names;
    return names;
}

static bool read_input(drift_manifest *manifest, drift_error *error)
{
    const drift_json *json = drift_json_find(manifest->root, "input");
    manifest->input = drift_input_settings_defaults();
    return !json || drift_schema_read(&drift_input_settings_schema, &manifest->input, json,
                                      manifest->path, NULL, error);
}

static bool find_scene(drift_manifest *manifest, drift_error *error)
{
    const drift_json *name = drift_json_find(manifest->root, "scene");
    manifest->scene = name;
    return (name && name->type == DRIFT_JSON_STRING && name->count > 0) ||
           drift_json_fail(error, manifest->path, (name ? name : manifest->root)->place,
                           "\"scene\" should name the first scene's file");
}

bool drift_manifest_parse(drift_manifest *manifest, const char *path, const void *bytes,
                          size_t size, drift_error *error)
{
    static const char *const keys[] = {"drift",   "scene",   "title",   "id",       "version",
                                       "scripts", "actions", "layers",  "settings", "render",
                                       "input",   "sounds",  "$schema", NULL};
    drift_game_desc *desc = manifest->desc;
    const drift_json *root = drift_json_parse(manifest->arena, path, bytes, size, error);
    const drift_scene file = {.path = path, .root = root};
    const drift_json *actions = drift_json_find(root, "actions");
    manifest->path = path;
    manifest->root = root;
    return root && drift_scene_check_version(&file, error) &&
           drift_json_expect_keys(root, keys, path, error) && find_scene(manifest, error) &&
           read_text(manifest, "title", &desc->title, error) &&
           read_text(manifest, "sounds", &manifest->sounds, error) &&
           read_text(manifest, "id", &desc->id, error) &&
           (!drift_json_find(root, "version") ||
            drift_json_expect_count(root, "version", UINT32_MAX, &desc->version, path, error)) &&
           read_scripts(manifest, error) && read_layers(manifest, error) &&
           read_input(manifest, error) &&
           (!actions || drift_manifest_read_actions(manifest, actions, error)) &&
           drift_scene_read_settings(&file, desc, error);
}
