#include "game/scene.h"

#include "base/file.h"
#include "base/schema.h"
#include "game/game.h"

#include <string.h>

#define MANIFEST "drift.json"

typedef struct loader {
    drift_scene *scene;
    drift_game *game;
    const drift_json *list;
    drift_entity *made; // one for each in the list
    void *component;    // room for any
    drift_error *error;
} loader;

static bool check_version(const drift_scene *scene, drift_error *error)
{
    const drift_json *version = drift_json_find(scene->root, "drift");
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

static bool parse_with_keys(drift_scene *scene, const char *path, drift_bytes bytes,
                            const char *const *keys, drift_error *error)
{
    scene->path = path;
    scene->root = drift_json_parse(&scene->arena, path, bytes.data, bytes.size, error);
    return scene->root && check_version(scene, error) &&
           drift_json_expect_keys(scene->root, keys, path, error);
}

bool drift_scene_parse(drift_scene *scene, const char *path, const void *bytes, size_t size,
                       drift_error *error)
{
    static const char *const keys[] = {"drift", "settings", "render", "entities", "$schema", NULL};
    return parse_with_keys(scene, path, (drift_bytes){bytes, size}, keys, error);
}

static const char *manifest_of(drift_scene *scene, const char *folder)
{
    drift_buffer joined = {.allocator = scene->arena.allocator};
    drift_buffer_print(&joined, "%s%s" MANIFEST, folder,
                       drift_path_has_extension(folder, "/") ? "" : "/");
    const char *path = drift_arena_copy_text(&scene->arena, joined.bytes, joined.size);
    drift_buffer_release(&joined);
    return path;
}

static const char *start_scene_of(drift_scene *scene, const char *path, drift_error *error)
{
    static const char *const keys[] = {"drift", "scene", NULL};
    drift_bytes bytes;
    if (!drift_file_read(&scene->arena, path, &bytes, error) ||
        !parse_with_keys(scene, path, bytes, keys, error)) {
        return NULL;
    }
    const drift_json *name = drift_json_find(scene->root, "scene");
    if (!name || name->type != DRIFT_JSON_STRING) {
        drift_json_fail(error, path, (name ? name : scene->root)->place,
                        "\"scene\" should name the first scene's file");
        return NULL;
    }
    return drift_path_beside(&scene->arena, path, name->string);
}

bool drift_scene_open(drift_scene *scene, const char *path, drift_error *error)
{
    path = drift_folder_exists(path) ? manifest_of(scene, path) : path;
    path = strcmp(drift_path_name(path), MANIFEST) == 0 ? start_scene_of(scene, path, error) : path;
    drift_bytes bytes;
    return path && drift_file_read(&scene->arena, path, &bytes, error) &&
           drift_scene_parse(scene, path, bytes.data, bytes.size, error);
}

bool drift_scene_read_settings(const drift_scene *scene, drift_game_desc *desc, drift_error *error)
{
    const drift_json *settings = drift_json_find(scene->root, "settings");
    const drift_json *render = drift_json_find(scene->root, "render");
    return (!settings || drift_schema_read(&drift_settings_schema, &desc->settings, settings,
                                           scene->path, NULL, error)) &&
           (!render || drift_schema_read(&drift_render_settings_schema, &desc->render, render,
                                         scene->path, NULL, error));
}

static bool to_handle(void *user, const drift_field *field, const char *name, void *handle,
                      drift_error *error)
{
    const loader *load = user;
    drift_game *game = load->game;
    if (field->type == DRIFT_FIELD_ENTITY) {
        *(drift_entity *)handle =
            *name ? drift_entity_require(game->entities, name, error) : (drift_entity){0};
        return ((drift_entity *)handle)->generation || *name == 0;
    }
    const bool is_file = field->type == DRIFT_FIELD_PATH && *name &&
                         !drift_map_find(&game->models_by_name, drift_hash_text(name), NULL);
    if (is_file) {
        name = drift_path_from(&load->scene->arena, game->home, load->scene->path, name);
    }
    *(drift_text *)handle = drift_text_make(game->entities, name);
    return true;
}

static drift_list to_list(void *user, const void *items, uint32_t count, size_t item_size)
{
    const loader *load = user;
    return drift_list_make(load->game->entities, items, count, item_size);
}

static bool create_entity(loader *load, uint32_t index)
{
    const char *path = load->scene->path;
    const drift_json *json = &load->list->items[index];
    const drift_json *name = drift_json_find(json, "name");
    if (!drift_json_expect(json, DRIFT_JSON_OBJECT, path, "an entity", load->error) ||
        (name &&
         !drift_json_expect(name, DRIFT_JSON_STRING, path, "an entity's name", load->error))) {
        return false;
    }
    drift_error cause;
    load->made[index] =
        drift_entity_create(load->game->entities, name ? name->string : NULL, &cause);
    return load->made[index].generation ||
           drift_json_fail(load->error, path, (name ? name : json)->place, "%s", cause.message);
}

static const drift_schema *find_component(const loader *load, const drift_json *member)
{
    drift_suggestion suggestion = {.wrong = member->key};
    const drift_entities *entities = load->game->entities;
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        if (strcmp(drift_component_at(entities, i)->name, member->key) == 0) {
            return drift_component_at(entities, i);
        }
    }
    drift_suggestion_offer(&suggestion, "name");
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        drift_suggestion_offer(&suggestion, drift_component_at(entities, i)->name);
    }
    drift_json_fail(load->error, load->scene->path, member->key_place,
                    "there is no component \"%s\"; %s", member->key,
                    drift_suggestion_advice(&suggestion));
    return NULL;
}

static bool read_component(loader *load, drift_entity entity, const drift_json *member)
{
    const drift_schema *schema = find_component(load, member);
    if (!schema) {
        return false;
    }
    const drift_schema_names names = {
        .user = load, .to_handle = to_handle, .scratch = &load->scene->arena, .to_list = to_list};
    drift_error cause;
    drift_schema_defaults(schema, load->component);
    return drift_schema_read(schema, load->component, member, load->scene->path, &names,
                             load->error) &&
           (drift_entity_set(load->game->entities, entity, schema, load->component, &cause) ||
            drift_json_fail(load->error, load->scene->path, member->place, "%s", cause.message));
}

static bool fill_entity(loader *load, uint32_t index)
{
    const drift_json *json = &load->list->items[index];
    for (uint32_t i = 0; i < json->count; ++i) {
        const bool is_name = strcmp(json->items[i].key, "name") == 0;
        if (!drift_json_expect_unique(json, i, load->scene->path, load->error) ||
            (!is_name && !read_component(load, load->made[index], &json->items[i]))) {
            return false;
        }
    }
    drift_game *game = load->game;
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        drift_error cause;
        if (each->module->load &&
            !each->module->load(game, each->data, load->made[index], &cause)) {
            return drift_json_fail(load->error, load->scene->path, json->place, "%s",
                                   cause.message);
        }
    }
    return true;
}

static bool connect_entity(loader *load, uint32_t index)
{
    drift_game *game = load->game;
    for (uint32_t i = 0; i < game->modules.count; ++i) {
        const drift_joined_module *each = &game->modules.items[i];
        drift_error cause;
        if (each->module->connect &&
            !each->module->connect(game, each->data, load->made[index], &cause)) {
            return drift_json_fail(load->error, load->scene->path, load->list->items[index].place,
                                   "%s", cause.message);
        }
    }
    return true;
}

bool drift_scene_add_entities(drift_scene *scene, drift_game *game, drift_error *error)
{
    const drift_json *list = drift_json_find(scene->root, "entities");
    if (!list || !drift_json_expect(list, DRIFT_JSON_ARRAY, scene->path, "\"entities\"", error)) {
        return !list;
    }
    loader load = {scene,
                   game,
                   list,
                   DRIFT_ARENA_NEW(&scene->arena, drift_entity, list->count),
                   drift_arena_take(&scene->arena, 1, DRIFT_MAX_COMPONENT_SIZE),
                   error};
    // All are named first, so that one may refer to another that comes later.
    bool loaded = true;
    for (uint32_t i = 0; loaded && i < list->count; ++i) {
        loaded = create_entity(&load, i);
    }
    for (uint32_t i = 0; loaded && i < list->count; ++i) {
        loaded = fill_entity(&load, i);
    }
    for (uint32_t i = 0; loaded && i < list->count; ++i) {
        loaded = connect_entity(&load, i);
    }
    for (uint32_t i = list->count; !loaded && i-- > 0;) {
        drift_entity_destroy(game->entities, load.made[i]);
    }
    return loaded;
}

bool drift_game_load_scene(drift_game *game, const char *path, drift_error *error)
{
    drift_scene scene = {.arena.allocator = game->desc.allocator};
    drift_game_catch_up(game);
    const bool loaded =
        drift_scene_open(&scene, path, error) && drift_scene_add_entities(&scene, game, error);
    drift_arena_release(&scene.arena);
    return loaded;
}

static const char *to_name(void *user, const drift_field *field, const void *handle)
{
    const drift_entities *entities = user;
    return field->type == DRIFT_FIELD_ENTITY
               ? drift_entity_name(entities, *(const drift_entity *)handle)
               : drift_text_read(entities, *(const drift_text *)handle);
}

static const void *to_items(void *entities, drift_list list, size_t item_size, uint32_t *count)
{
    return drift_list_read(entities, list, item_size, count);
}

void drift_write_components(drift_buffer *buffer, drift_entities *entities, drift_entity entity)
{
    const drift_schema_names names = {.user = entities, .to_name = to_name, .to_items = to_items};
    _Alignas(max_align_t) char value[DRIFT_MAX_COMPONENT_SIZE];
    const char *separator = "";
    drift_buffer_print(buffer, "{");
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        const drift_schema *schema = drift_component_at(entities, i);
        if (drift_entity_has(entities, entity, schema)) {
            drift_entity_get(entities, entity, schema, value);
            drift_buffer_print(buffer, "%s", separator);
            drift_json_write_string(buffer, schema->name);
            drift_buffer_print(buffer, ": ");
            drift_schema_write(buffer, schema, value, &names);
            separator = ", ";
        }
    }
    drift_buffer_print(buffer, "}");
}
