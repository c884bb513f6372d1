// Reads the prefabs that a scene needs, once each, and counts what they would make before any is.
#include "base/file.h"
#include "game/file_kind.h"
#include "game/game.h"

#include <string.h>

typedef struct reach {
    uint32_t depth;
    bool skims;
} reach;

static bool prepare(drift_scene *scene, drift_game *game, reach how, drift_error *error);

const drift_json *drift_prefab_named_by(const drift_json *entity)
{
    const drift_json *prefab = drift_json_find(entity, drift_prefab_component_schema.name);
    prefab = prefab && prefab->type == DRIFT_JSON_OBJECT ? drift_json_find(prefab, "file") : prefab;
    return prefab && prefab->type == DRIFT_JSON_STRING && prefab->count > 0 ? prefab : NULL;
}

const char *drift_scene_path(drift_arena *arena, const drift_scene *scene, const char *path)
{
    return *scene->folder ? drift_path_beside(arena, scene->folder, path) : path;
}

static void destroy_prefab(const drift_allocator *allocator, drift_scene *prefab)
{
    drift_arena_release(&prefab->arena);
    drift_free(allocator, prefab);
}

static bool refuse_depth(drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_LIMIT,
                      "prefabs are nested more than %d deep, which is the limit",
                      DRIFT_MAX_PREFAB_DEPTH);
}

static void take_off_shelf(drift_game *game, const char *name, uint32_t index)
{
    drift_scene_shelf *shelf = &game->scenes;
    drift_map_remove(&shelf->prefabs_by_name, drift_hash_text(name));
    destroy_prefab(game->desc.allocator, shelf->prefabs.items[index]);
    shelf->prefabs.items[index] = NULL;
    shelf->prefabs.count -= index + 1 == shelf->prefabs.count;
}

static const drift_scene *read_prefab(drift_game *game, const char *name, reach how,
                                      drift_error *error)
{
    const drift_allocator *allocator = game->desc.allocator;
    drift_scene_shelf *shelf = &game->scenes;
    const uint32_t index = shelf->prefabs.count;
    drift_scene *prefab = drift_allocate(allocator, 1, sizeof(*prefab));
    prefab->arena.allocator = allocator;
    DRIFT_ARRAY_PUSH(allocator, &shelf->prefabs, prefab);
    drift_map_set(&shelf->prefabs_by_name, drift_hash_text(name), index);
    if (drift_scene_open(prefab, game, drift_path_beside(&prefab->arena, game->home, name),
                         error) &&
        prepare(prefab, game, how, error)) {
        return prefab;
    }
    take_off_shelf(game, name, index); // So that the next attempt reads it again.
    return NULL;
}

static const drift_scene *find_prefab(drift_game *game, const char *name, reach how,
                                      drift_error *error)
{
    uint32_t index;
    if (!drift_map_find(&game->scenes.prefabs_by_name, drift_hash_text(name), &index)) {
        return how.depth <= DRIFT_MAX_PREFAB_DEPTH || refuse_depth(error)
                   ? read_prefab(game, name, how, error)
                   : NULL;
    }
    const drift_scene *prefab = game->scenes.prefabs.items[index];
    if (!prefab->ready) {
        drift_fail(error, DRIFT_ERROR_FORMAT, "the prefab %s holds itself", name);
        return NULL;
    }
    if (prefab->skimmed && !how.skims) {
        take_off_shelf(game, name, index);
        return find_prefab(game, name, how, error);
    }
    return how.depth + prefab->depth <= DRIFT_MAX_PREFAB_DEPTH || refuse_depth(error) ? prefab
                                                                                      : NULL;
}

const drift_scene *drift_prefab_find(drift_game *game, const char *name, drift_error *error)
{
    return drift_entities_check_alone(game->entities, "use a prefab", error)
               ? find_prefab(game, name, (reach){.depth = 1}, error)
               : NULL;
}

const drift_scene *drift_prefab_skim(drift_game *game, const char *name, drift_error *error)
{
    return drift_entities_check_alone(game->entities, "use a prefab", error)
               ? find_prefab(game, name, (reach){.depth = 1, .skims = true}, error)
               : NULL;
}

static bool can_skim(drift_scene *scene, const drift_game *game, const char *name)
{
    return drift_names_model(name, strlen(name)) &&
           drift_file_exists(drift_path_beside(&scene->arena, game->home, name));
}

static bool prepare_entity(drift_scene *scene, drift_game *game, const drift_json *entity,
                           reach how, drift_error *error)
{
    const drift_json *name = drift_json_find(entity, "name");
    if (!drift_json_expect(entity, DRIFT_JSON_OBJECT, scene->path, "an entity", error) ||
        (name &&
         !drift_json_expect(name, DRIFT_JSON_STRING, scene->path, "an entity's name", error))) {
        return false;
    }
    const drift_json *file = drift_prefab_named_by(entity);
    scene->entity_count += 1;
    const char *path = file ? drift_scene_path(&scene->arena, scene, file->string) : NULL;
    if (path && how.skims && can_skim(scene, game, path)) {
        scene->skimmed = true;
    } else if (path) {
        drift_error cause;
        const drift_scene *prefab =
            find_prefab(game, path, (reach){how.depth + 1, how.skims}, &cause);
        if (!prefab) {
            // The cause comes first, so that a long chain of prefabs cannot crowd it out.
            return drift_fail(error, cause.code, "%s\n%s:%u:%u: the prefab is placed here",
                              cause.message, scene->path, file->place.line, file->place.column);
        }
        scene->entity_count += prefab->entity_count - (prefab->head != NULL);
        scene->depth = drift_max_u32(scene->depth, prefab->depth + 1);
        scene->skimmed |= prefab->skimmed;
    }
    return scene->entity_count <= DRIFT_MAX_SCENE_ENTITIES ||
           drift_json_fail(error, scene->path, entity->place,
                           "this makes more than %d entities, which is the limit",
                           DRIFT_MAX_SCENE_ENTITIES);
}

static bool find_head(drift_scene *scene, drift_error *error)
{
    const drift_json *root = drift_json_find(scene->root, "root");
    if (!root || !drift_json_expect(root, DRIFT_JSON_STRING, scene->path, "\"root\"", error)) {
        return !root;
    }
    drift_suggestion suggestion = {.wrong = root->string};
    for (uint32_t i = 0; i < scene->list->count; ++i) {
        const drift_json *name = drift_json_find(&scene->list->items[i], "name");
        if (name && strcmp(name->string, root->string) == 0) {
            scene->head = &scene->list->items[i];
            return true;
        }
        if (name) {
            drift_suggestion_offer(&suggestion, name->string);
        }
    }
    return drift_json_fail(error, scene->path, root->place, "no entity is called \"%s\"; %s",
                           root->string, drift_suggestion_advice(&suggestion));
}

static bool head_persists(drift_scene *scene, drift_game *game, uint32_t depth)
{
    const drift_json *own = drift_json_find(scene->head, drift_persistent_component_schema.name);
    const drift_json *file = drift_prefab_named_by(scene->head);
    if (own || !file) {
        return own && own->type != DRIFT_JSON_NULL;
    }
    const char *name = drift_scene_path(&scene->arena, scene, file->string);
    return find_prefab(game, name, (reach){.depth = depth + 1}, NULL)->persists;
}

static bool is_run(drift_scene *scene, const drift_game *game, const char *script)
{
    const char *path = drift_path_beside(&scene->arena, scene->path, script);
    const char **file = game->script_files;
    while (*file && !drift_same_file(drift_path_beside(&scene->arena, game->home, *file), path)) {
        ++file;
    }
    return *file || game->desc.scripting.program;
}

// Only the first scene's are compiled.
static void warn_of_other_scripts(drift_scene *scene, const drift_game *game)
{
    const drift_json *list = drift_json_find(scene->root, "scripts");
    for (uint32_t i = 0; list && list->type == DRIFT_JSON_ARRAY && i < list->count; ++i) {
        const drift_json *item = &list->items[i];
        if (item->type == DRIFT_JSON_STRING && !is_run(scene, game, item->string)) {
            drift_report(
                game->desc.logger, DRIFT_LOG_WARNING,
                "%s:%u:%u: %s is not run, since neither drift.json nor the first scene lists it",
                scene->path, item->place.line, item->place.column, item->string);
        }
    }
}

// Likewise, since which slots there are must not rest on where the game has been.
static void warn_of_other_sounds(drift_scene *scene, const drift_game *game)
{
    const drift_json *json = drift_json_find(scene->root, "sounds");
    bool is_read = !json || json->type != DRIFT_JSON_STRING;
    for (uint32_t i = 0; !is_read && i < game->sound_file_count; ++i) {
        is_read =
            drift_same_file(drift_path_beside(&scene->arena, game->home, game->sound_files[i]),
                            drift_path_beside(&scene->arena, scene->path, json->string));
    }
    if (!is_read) {
        drift_report(
            game->desc.logger, DRIFT_LOG_WARNING,
            "%s:%u:%u: %s is not read, since neither drift.json nor the first scene names it",
            scene->path, json->place.line, json->place.column, json->string);
    }
}

static bool prepare(drift_scene *scene, drift_game *game, reach how, drift_error *error)
{
    static const drift_json none = {.type = DRIFT_JSON_ARRAY};
    const drift_json *list = drift_json_find(scene->root, "entities");
    scene->list = list ? list : &none;
    scene->folder = drift_path_from(&scene->arena, game->home, scene->path, "");
    bool ready =
        drift_json_expect(scene->list, DRIFT_JSON_ARRAY, scene->path, "\"entities\"", error);
    for (uint32_t i = 0; ready && i < scene->list->count; ++i) {
        ready = prepare_entity(scene, game, &scene->list->items[i], how, error);
    }
    scene->ready = ready && find_head(scene, error);
    scene->persists =
        scene->ready && scene->head && !scene->skimmed && head_persists(scene, game, how.depth);
    if (!scene->skimmed && strcmp(scene->path, game->home) != 0) {
        warn_of_other_scripts(scene, game);
        warn_of_other_sounds(scene, game);
    }
    if (!game->start) {
        game->scenes_hash += drift_json_hash(scene->list, 0);
    }
    return scene->ready;
}

bool drift_scene_prepare(drift_scene *scene, drift_game *game, drift_error *error)
{
    return prepare(scene, game, (reach){0}, error);
}

void drift_scene_shelf_release(drift_scene_shelf *shelf, const drift_allocator *allocator)
{
    for (uint32_t i = 0; i < shelf->prefabs.count; ++i) {
        if (shelf->prefabs.items[i]) {
            destroy_prefab(allocator, shelf->prefabs.items[i]);
        }
    }
    DRIFT_ARRAY_FREE(allocator, &shelf->prefabs);
    DRIFT_ARRAY_FREE(allocator, &shelf->nodes);
    drift_map_release(&shelf->prefabs_by_name);
    drift_map_release(&shelf->nodes_by_name);
    drift_arena_release(&shelf->scratch);
}
