#include "game/scenes/outline.h"

#include <string.h>

typedef struct outliner {
    drift_game *game;
    drift_scene_shelf *shelf;
    drift_error *error;
} outliner;

static bool add_entity(const outliner *o, const drift_scene *scene, const drift_json *json,
                       uint32_t scope);

static drift_scene_node *node_at(const drift_scene_shelf *shelf, uint32_t number)
{
    return &shelf->nodes.items[number - 1];
}

static uint32_t find_here(const drift_scene_shelf *shelf, uint32_t scope, const char *name,
                          size_t length)
{
    uint32_t number;
    return drift_map_find(&shelf->nodes_by_name, drift_hash_bytes(name, length, scope), &number)
               ? number
               : 0;
}

// "arm/screw" is the screw of the prefab that is placed on the arm.
static uint32_t find_within(const drift_scene_shelf *shelf, uint32_t scope, const char *path,
                            uint32_t depth)
{
    uint32_t number = find_here(shelf, scope, path, strlen(path));
    for (const char *slash = strchr(path, '/'); !number && slash && depth < DRIFT_MAX_PREFAB_DEPTH;
         slash = strchr(slash + 1, '/')) {
        const uint32_t holder = find_here(shelf, scope, path, (size_t)(slash - path));
        if (holder) {
            return find_within(shelf, holder, slash + 1, depth + 1);
        }
    }
    return number;
}

const drift_scene_node *drift_outline_find(const drift_game *game, uint32_t scope, const char *name)
{
    const drift_scene_shelf *shelf = &game->scenes;
    uint32_t number = find_within(shelf, scope, name, 0);
    while (!number && scope != 0) {
        scope = node_at(shelf, scope)->scope;
        number = find_within(shelf, scope, name, 0);
    }
    return number ? node_at(shelf, number) : NULL;
}

void drift_outline_suggest(const drift_game *game, uint32_t scope, drift_suggestion *suggestion)
{
    for (uint32_t i = 0; i < game->scenes.nodes.count; ++i) {
        const drift_scene_node *node = &game->scenes.nodes.items[i];
        const drift_json *name = drift_json_find(node->json, "name");
        if (node->scope == scope && name) {
            drift_suggestion_offer(suggestion, name->string);
        }
    }
}

static bool add_name(const outliner *o, const drift_scene *scene, const drift_json *json,
                     uint32_t scope, uint32_t number)
{
    const drift_json *name = drift_json_find(json, "name");
    if (!name || name->count == 0) {
        return true;
    }
    const uint32_t holder = find_here(o->shelf, scope, name->string, name->count);
    if (holder != 0 && holder != number) {
        return drift_json_fail(o->error, scene->path, name->place,
                               "there is already an entity called \"%s\"", name->string);
    }
    drift_map_set(&o->shelf->nodes_by_name, drift_hash_bytes(name->string, name->count, scope),
                  number);
    return true;
}

static void add_layer(const outliner *o, uint32_t number, drift_scene_layer layer)
{
    drift_scene_node *node = node_at(o->shelf, number);
    drift_scene_layer *added = DRIFT_ARENA_NEW(&o->shelf->scratch, drift_scene_layer, 1);
    *added = layer;
    *(node->last ? &node->last->next : &node->first) = added;
    node->last = added;
}

static bool add_override(const outliner *o, const drift_scene *scene, const drift_json *json,
                         uint32_t scope)
{
    static const char *const fixed[] = {"name", "prefab", "overrides"};
    const uint32_t number = find_within(o->shelf, scope, json->key, 0);
    if (number == 0) {
        drift_suggestion suggestion = {.wrong = json->key};
        drift_outline_suggest(o->game, scope, &suggestion);
        return drift_json_fail(o->error, scene->path, json->key_place,
                               "the prefab has no entity called \"%s\"; %s", json->key,
                               drift_suggestion_advice(&suggestion));
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(fixed); ++i) {
        if (drift_json_find(json, fixed[i])) {
            return drift_json_fail(o->error, scene->path,
                                   drift_json_find(json, fixed[i])->key_place,
                                   "an override cannot give \"%s\"", fixed[i]);
        }
    }
    add_layer(o, number, (drift_scene_layer){json, scene, scope, NULL});
    return json->type == DRIFT_JSON_NULL ||
           drift_json_expect(json, DRIFT_JSON_OBJECT, scene->path, "an override", o->error);
}

static bool place_prefab(const outliner *o, uint32_t number, const drift_scene *prefab);

// The prefab's own words come first, then this entity's, then its overrides of the prefab's.
static bool add_layers(const outliner *o, uint32_t number, const drift_scene *scene,
                       const drift_json *json, uint32_t scope)
{
    const drift_json *file = drift_prefab_named_by(json);
    const drift_json *overrides = drift_json_find(json, "overrides");
    if (file) {
        const char *name = drift_scene_path(&o->shelf->scratch, scene, file->string);
        const drift_scene *prefab = drift_prefab_find(o->game, name, o->error);
        if (!prefab || !place_prefab(o, number, prefab)) {
            return false;
        }
    } else if (overrides) {
        return drift_json_fail(o->error, scene->path, overrides->key_place,
                               "\"overrides\" needs a \"prefab\" whose entities it changes");
    }
    add_layer(o, number, (drift_scene_layer){json, scene, scope, NULL});
    bool added = !overrides || drift_json_expect(overrides, DRIFT_JSON_OBJECT, scene->path,
                                                 "\"overrides\"", o->error);
    for (uint32_t i = 0; added && overrides && i < overrides->count; ++i) {
        added = add_override(o, scene, &overrides->items[i], number);
    }
    return added;
}

static bool place_prefab(const outliner *o, uint32_t number, const drift_scene *prefab)
{
    bool placed = true;
    for (uint32_t i = 0; placed && i < prefab->list->count; ++i) {
        const drift_json *json = &prefab->list->items[i];
        placed = json == prefab->head ? add_name(o, prefab, json, number, number) &&
                                            add_layers(o, number, prefab, json, number)
                                      : add_entity(o, prefab, json, number);
    }
    return placed;
}

static const char *full_name(const outliner *o, const drift_json *json, uint32_t scope)
{
    const drift_json *name = drift_json_find(json, "name");
    const char *holder = scope ? node_at(o->shelf, scope)->name : "";
    if (!name || name->count == 0 || !holder || scope == 0) {
        return name && name->count > 0 && holder ? name->string : NULL;
    }
    const size_t length = strlen(holder);
    char *full = drift_arena_take(&o->shelf->scratch, length + name->count + sizeof("/"), 1);
    memcpy(full, holder, length + 1);
    full[length] = '/';
    memcpy(full + length + 1, name->string, name->count + 1);
    return full;
}

static bool add_entity(const outliner *o, const drift_scene *scene, const drift_json *json,
                       uint32_t scope)
{
    const drift_scene_node node = {.name = full_name(o, json, scope),
                                   .scope = scope,
                                   .parent = scope,
                                   .scene = scene,
                                   .json = json};
    DRIFT_ARRAY_PUSH(o->game->desc.allocator, &o->shelf->nodes, node);
    const uint32_t number = o->shelf->nodes.count;
    return add_name(o, scene, json, scope, number) && add_layers(o, number, scene, json, scope);
}

static outliner start(drift_game *game, drift_error *error)
{
    drift_arena_reset(&game->scenes.scratch);
    drift_map_clear(&game->scenes.nodes_by_name);
    game->scenes.nodes.count = 0;
    return (outliner){game, &game->scenes, error};
}

bool drift_outline_scene(drift_game *game, const drift_scene *scene, drift_error *error)
{
    const outliner o = start(game, error);
    uint32_t head = 0;
    for (uint32_t i = 0; i < scene->list->count; ++i) {
        head = &scene->list->items[i] == scene->head ? o.shelf->nodes.count + 1 : head;
        if (!add_entity(&o, scene, &scene->list->items[i], 0)) {
            return false;
        }
    }
    for (uint32_t number = 1; number <= o.shelf->nodes.count; ++number) {
        if (node_at(o.shelf, number)->scope == 0 && number != head) {
            node_at(o.shelf, number)->parent = head;
        }
    }
    return true;
}

bool drift_outline_prefab(drift_game *game, const drift_scene *prefab, const char *name,
                          drift_error *error)
{
    const outliner o = start(game, error);
    // The name may be a text of the state's, which making the entities would move.
    const char *kept =
        name && *name ? drift_arena_copy_text(&o.shelf->scratch, name, strlen(name)) : NULL;
    const drift_scene_node node = {.name = kept, .scene = prefab, .json = prefab->root};
    DRIFT_ARRAY_PUSH(game->desc.allocator, &o.shelf->nodes, node);
    return place_prefab(&o, 1, prefab);
}
