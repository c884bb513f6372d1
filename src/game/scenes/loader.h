// The steps that make an outline's entities, which an edit of a running game takes too.
#ifndef DRIFT_GAME_LOADER_H
#define DRIFT_GAME_LOADER_H

#include "game/scenes/outline.h"

typedef struct drift_loader {
    drift_game *game;
    const drift_scene_layer *layer; // the one being read
    void *component;                // room for any
    const drift_stand_ins *stand_ins;
    bool reading_parent;
    drift_error *error;
    drift_error cause;
} drift_loader;

typedef bool drift_load_step(drift_loader *load, drift_scene_node *node);

// In this order, each for every node before the next.
drift_load_step drift_load_create, drift_load_fill, drift_load_adopt, drift_load_remove_unwanted,
    drift_load_join, drift_load_connect;

#endif
