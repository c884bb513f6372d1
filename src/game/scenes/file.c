// Opening a scene file, and reading its settings.
#include "game/game.h"

#include "base/file.h"
#include "base/schema.h"
#include "game/file_kind.h"

#include <string.h>

bool drift_scene_check_version(const drift_scene *scene, drift_error *error)
{
    const drift_json *version = drift_json_find(scene->root, "drift");
    if (!version && drift_json_find(scene->root, "drift_save")) {
        return drift_fail(error, DRIFT_ERROR_FORMAT,
                          "%s: this is a player save, not a scene; only its game can load it",
                          scene->path);
    }
    if (!version) {
        return drift_json_fail(error, scene->path, scene->root->place,
                               "this is not one of Drift's files, which start {\"drift\": %d, ...",
                               DRIFT_SCENE_VERSION);
    }
    if (!drift_json_expect(version, DRIFT_JSON_NUMBER, scene->path, "\"drift\"", error)) {
        return false;
    }
    return version->number == (double)DRIFT_SCENE_VERSION ||
           drift_json_fail(error, scene->path, version->place,
                           "this file is of version %g, and this Drift reads version %d",
                           version->number, DRIFT_SCENE_VERSION);
}

bool drift_scene_parse(drift_scene *scene, const char *path, const void *bytes, size_t size,
                       drift_error *error)
{
    static const char *const keys[] = {"drift",   "settings", "render",  "entities", "root",
                                       "scripts", "sounds",   "$schema", NULL};
    scene->path = path;
    scene->root = drift_json_parse(&scene->arena, path, bytes, size, error);
    if (drift_json_find(scene->root, "slots") || drift_json_find(scene->root, "buses")) {
        return drift_fail(error, DRIFT_ERROR_FORMAT,
                          "%s: slots and buses go in a file of their own, which a scene or "
                          "drift.json names as its \"sounds\"",
                          path);
    }
    return scene->root && drift_scene_check_version(scene, error) &&
           drift_json_expect_keys(scene->root, keys, path, error);
}

bool drift_scene_open(drift_scene *scene, drift_game *game, const char *path, drift_error *error)
{
    if (drift_folder_exists(path) || strcmp(drift_path_name(path), "drift.json") == 0) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "%s: this is a game's folder, not a scene; only a game that has a `flow` "
                          "can start from it",
                          path);
    }
    drift_bytes bytes;
    const bool opened =
        drift_game_read_file(game, &scene->arena, path, DRIFT_MAX_FILE_SIZE, &bytes, error) &&
        drift_scene_parse(scene, path, bytes.data, bytes.size, error);
    if (opened && drift_names_model(path, strlen(path))) {
        drift_json_forget_places((drift_json *)scene->root);
    }
    return opened;
}

bool drift_scene_read_settings(const drift_scene *scene, drift_game_desc *desc, drift_error *error)
{
    const drift_json *settings = drift_json_find(scene->root, "settings");
    const drift_json *render = drift_json_find(scene->root, "render");
    const bool read =
        (!settings || drift_schema_read(&drift_simulation_settings_schema, &desc->settings,
                                        settings, scene->path, NULL, error)) &&
        (!render || drift_schema_read(&drift_render_settings_schema, &desc->render, render,
                                      scene->path, NULL, error));
    drift_error cause;
    if (!read || !render || drift_render_settings_check(&desc->render, &cause)) {
        return read;
    }
    return drift_fail(error, cause.code, "%s:%u:%u: %s", scene->path, render->key_place.line,
                      render->key_place.column, cause.message);
}

bool drift_scene_list_scripts(const drift_scene *scene, drift_game *game, drift_error *error)
{
    const drift_scripting *scripting = &game->desc.scripting;
    const drift_json *list = scene->root ? drift_json_find(scene->root, "scripts") : NULL;
    const uint32_t listed = list && list->type == DRIFT_JSON_ARRAY ? list->count : 0;
    uint32_t count = 0;
    while (scripting->files && scripting->files[count]) {
        ++count;
    }
    game->script_files = DRIFT_ARENA_NEW(&game->arena, const char *, (size_t)listed + count + 1);
    game->named_scripts = game->script_files;
    for (uint32_t i = 0; i < listed + count; ++i) {
        if (i < listed && list->items[i].type != DRIFT_JSON_STRING) {
            return drift_json_fail(error, scene->path, list->items[i].place,
                                   "a script is named by its path");
        }
        const char *file = i < listed ? drift_path_from(&game->arena, game->home, scene->path,
                                                        list->items[i].string)
                                      : scripting->files[i - listed];
        game->script_files[i] = drift_arena_copy_text(&game->arena, file, strlen(file));
    }
    if (list && list->type != DRIFT_JSON_ARRAY) {
        return drift_json_fail(error, scene->path, list->place,
                               "\"scripts\" should be a list of files, such as [\"rules.drs\"]");
    }
    return listed + count == 0 || scripting->program || scripting->compile ||
           drift_fail(
               error, DRIFT_ERROR_UNSUPPORTED,
               "%s needs scripts, so set the game's `scripting` to drift_scripting_defaults()",
               listed ? scene->path : "this game");
}

bool drift_scene_find_sounds(const drift_scene *scene, drift_game *game, drift_error *error)
{
    const drift_json *json = drift_json_find(scene->root, "sounds");
    if (!json || !drift_json_expect(json, DRIFT_JSON_STRING, scene->path, "\"sounds\"", error)) {
        return !json;
    }
    const char *name = drift_path_from(&game->arena, game->home, scene->path, json->string);
    drift_game_name_sounds(game, name);
    return drift_game_has_file(game, drift_path_beside(&game->arena, game->home, name)) ||
           drift_json_fail(error, scene->path, json->place, "there is no file \"%s\"",
                           json->string);
}
