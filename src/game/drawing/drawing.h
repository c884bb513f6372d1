// Turns the mesh, material, light and environment components into a renderer's draws.
#ifndef DRIFT_GAME_DRAWING_H
#define DRIFT_GAME_DRAWING_H

#include "game/figure.h"

// One row of the mesh component, as it is to be drawn.
typedef struct drift_shown_mesh {
    drift_entity entity;
    drift_shape_form form;
    uint32_t model;         // in game->models; DRIFT_NONE for a shape
    uint32_t solid;         // in the drawer's; DRIFT_NONE unless it is one
    bool missing;           // its model cannot be read or its solid made, so a box stands in
    float capsule_height;   // in radii
    drift_affine transform; // of the model or the solid, or of a shape one metre across
    drift_bounds bounds;    // before that
    bool shadows;
} drift_shown_mesh;

drift_shown_mesh drift_show_mesh(drift_game *game, uint32_t row, float blend);

typedef struct drift_entity_material {
    uint64_t hash; // of the surface that it was made from
    drift_material material;
} drift_entity_material;

// A hull, a compound or a heightfield.
typedef struct drift_solid {
    drift_geometry geometry; // until it is uploaded
    drift_bounds bounds;
    drift_mesh mesh;
    drift_error *failure; // NULL if it was made
    bool reported;
} drift_solid;

// It has no padding.
typedef struct drift_solid_desc {
    drift_figure figure;
    drift_vec3 mirror; // 1 or -1 along each axis
} drift_solid_desc;

typedef struct drift_game_drawer {
    drift_renderer *renderer;
    DRIFT_ARRAY(drift_mesh) shapes;
    drift_map shapes_by_key;
    DRIFT_ARRAY(drift_solid) solids;
    drift_map solids_by_content, solids_by_handles; // the second saves hashing lists each frame
    uint32_t texts_era;                             // of those handles
    DRIFT_ARRAY(drift_render_model) models;         // as game->models
    DRIFT_ARRAY(drift_entity_material) materials;   // by slot
    drift_material whites[2];                       // for drift_draw_shape(): solid and blended
    uint64_t panorama_name;                         // hashed
    drift_image panorama_image;                     // until it is uploaded
    drift_texture panorama;
    bool panorama_missing; // it could not be read
} drift_game_drawer;

// Reads an image, and refuses one that cannot light a scene.
bool drift_panorama_load(drift_image *image, const drift_allocator *allocator, const char *path,
                         drift_error *error);

// ---- solids.c
// A box, a sphere, a capsule or a cylinder.
drift_geometry drift_primitive_geometry(const drift_allocator *allocator,
                                        const drift_collider_part *part);
// Makes it if need be.
uint32_t drift_solids_find(drift_game *game, drift_game_drawer *drawer,
                           const drift_solid_desc *desc);
// For after a restore.
void drift_solids_forget_handles(void *drawer);
drift_mesh drift_solid_mesh(drift_game_drawer *drawer, uint32_t index, drift_error *error);
void drift_solids_release(drift_game *game, drift_game_drawer *drawer);

// ---- meshes.c
// Refuses an entity's mesh if its model cannot be read or its solid made.
bool drift_load_mesh(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                     drift_error *error);
// Sets `lit` if a model has a light of its own.
bool drift_draw_meshes(drift_game *game, drift_game_drawer *drawer, float blend, bool *lit,
                       drift_error *error);
// A box or a sphere one metre across, in the draw's tint, for this frame only.
bool drift_draw_shape(drift_game *game, drift_shape_form form, drift_draw draw, drift_error *error);
void drift_release_meshes(drift_game *game, drift_game_drawer *drawer);

#endif
