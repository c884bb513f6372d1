// A scene with its prefabs unfolded: a node for each entity, with all that is said about it.
#ifndef DRIFT_GAME_OUTLINE_H
#define DRIFT_GAME_OUTLINE_H

#include "game/game.h"

// One object of components. A later one amends those before it.
typedef struct drift_scene_layer {
    const drift_json *object; // null removes the entity
    const drift_scene *scene;
    uint32_t scope; // where the names in it are first looked up
    struct drift_scene_layer *next;
} drift_scene_layer;

// A scope is 0 for the scene's own names, or else the number, from 1, of the node on which a prefab
// is placed.
typedef struct drift_scene_node {
    const char *name; // in full, such as "lamp/bulb"; NULL if it or what holds it has none
    uint32_t scope;
    uint32_t parent; // a node's number from 1, unless a layer names another; or 0
    drift_scene_layer *first, *last;
    const drift_scene *scene; // the one that lists it
    const drift_json *json;
    drift_entity entity;
    drift_entity stand_in; // one from before that has its name, and takes its place; or null
} drift_scene_node;

// Each fills game->scenes.nodes.
bool drift_outline_scene(drift_game *game, const drift_scene *scene, drift_error *error);
bool drift_outline_prefab(drift_game *game, const drift_scene *prefab, const char *name,
                          drift_error *error);
// The node that a name means in that scope or in one round it; or NULL.
const drift_scene_node *drift_outline_find(const drift_game *game, uint32_t scope,
                                           const char *name);
// Offers the names that a scope holds.
void drift_outline_suggest(const drift_game *game, uint32_t scope, drift_suggestion *suggestion);

#endif
