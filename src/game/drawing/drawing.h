// Turns the mesh, material, light and environment components into a renderer's draws.
#ifndef DRIFT_GAME_DRAWING_H
#define DRIFT_GAME_DRAWING_H

#include "game/game.h"

// One row of the mesh component, as it is to be drawn.
typedef struct drift_shown_mesh {
    drift_entity entity;
    drift_form form;
    uint32_t model;         // in game->models; DRIFT_NONE for a shape
    bool missing;           // its model cannot be read, so a box stands in
    float capsule_height;   // in radii
    drift_affine transform; // of the model, or of a shape one metre across
    bool shadows;
} drift_shown_mesh;

drift_shown_mesh drift_show_mesh(drift_game *game, uint32_t row, float blend);

typedef struct drift_entity_material {
    uint64_t hash; // of the surface that it was made from
    drift_material material;
} drift_entity_material;

typedef struct drift_game_drawer {
    drift_renderer *renderer;
    DRIFT_ARRAY(drift_mesh) shapes;
    drift_map shapes_by_key;
    DRIFT_ARRAY(drift_render_model) models;       // as game->models
    DRIFT_ARRAY(drift_entity_material) materials; // by slot
    uint64_t panorama_name;                       // hashed
    drift_image panorama_image;                   // until it is uploaded
    drift_texture panorama;
} drift_game_drawer;

// Reads an image, and refuses one that cannot light a scene.
bool drift_panorama_load(drift_image *image, const drift_allocator *allocator, const char *path,
                         drift_error *error);

// ---- meshes.c
// Sets `lit` if a model has a light of its own.
bool drift_draw_meshes(drift_game *game, drift_game_drawer *drawer, float blend, bool *lit,
                       drift_error *error);
void drift_release_meshes(drift_game *game, drift_game_drawer *drawer);

#endif
