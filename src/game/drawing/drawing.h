// Turns the components that can be seen into a renderer's draws.
#ifndef DRIFT_GAME_DRAWING_H
#define DRIFT_GAME_DRAWING_H

#include "game/figure.h"

#define DRIFT_DRAWN_COMPONENTS                                                                     \
    &drift_mesh_component_schema, &drift_surface_schema, &drift_light_schema,                      \
        &drift_environment_component_schema, &drift_reflection_probe_schema,                       \
        &drift_probe_grid_schema, &drift_ambient_component_schema, &drift_mirror_schema,           \
        &drift_reflection_box_schema, &drift_fog_schema

// One row of the mesh component, as it is to be drawn.
typedef struct drift_shown_mesh {
    drift_entity entity;
    drift_shape_form form;
    uint32_t model;         // in game->models; DRIFT_NONE for a shape
    uint32_t variant;       // of that model; DRIFT_NONE for its usual materials
    drift_vec3 shape_size;  // by which the shape one metre across is scaled
    uint32_t solid;         // in the drawer's; DRIFT_NONE unless it is one
    bool missing;           // its model cannot be read or its solid made, so a box stands in
    float capsule_height;   // in radii
    drift_affine transform; // of the model or the solid, or of a shape one metre across
    drift_bounds bounds;    // before that
    bool shadows;
} drift_shown_mesh;

drift_shown_mesh drift_show_mesh(drift_game *game, uint32_t row, float blend);
drift_shown_mesh drift_show_mesh_of(drift_game *game, drift_entity entity, float blend);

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

typedef enum drift_light_image_kind {
    DRIFT_LIGHT_IMAGE_PANORAMA,
    DRIFT_LIGHT_IMAGE_COOKIE,
    DRIFT_LIGHT_IMAGE_PROFILE,
} drift_light_image_kind;

typedef struct drift_light_image {
    drift_light_image_kind kind;
    const drift_watched_file *file;
    uint64_t stamp; // the file's, when it was tried
    bool tried, sound, shown;
    drift_image image; // this or the next, until it is uploaded
    drift_light_profile *profile;
    drift_texture panorama;
    drift_light_pattern pattern;
} drift_light_image;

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
    DRIFT_ARRAY(drift_light_image) images;
    drift_map images_by_name;
    bool has_new_panorama; // in this picture
    DRIFT_ARRAY(drift_ambient) ambients;
    uint32_t ambients_taken; // in this picture
} drift_game_drawer;

// ---- images.c
// Reads an image, and refuses one that cannot light a scene.
bool drift_panorama_load(drift_image *image, const drift_allocator *allocator, const char *path,
                         drift_error *error);
// Refuses a file that cannot be read. An empty name is no file.
bool drift_light_image_load(drift_game *game, drift_game_drawer *drawer,
                            drift_light_image_kind kind, drift_text name, drift_error *error);
// Reads and uploads it if need be. A failure is reported once, and gives null handles.
drift_light_image drift_light_image_find(drift_game *game, drift_game_drawer *drawer,
                                         drift_light_image_kind kind, drift_text name);
// Panoramas are large, so a new one pushes out those that are no longer shown.
void drift_light_images_end_frame(drift_game_drawer *drawer);
void drift_light_images_release(drift_game *game, drift_game_drawer *drawer);

// ---- lighting.c
// Refuses what the renderer would leave out, and a file that cannot be read.
bool drift_load_lighting(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                         drift_error *error);
drift_environment drift_choose_environment(drift_game *game, drift_game_drawer *drawer);
// Lights, probes, mirrors and fog.
void drift_draw_lighting(drift_game *game, drift_game_drawer *drawer, float blend);
// For this picture. Null if it has none, or there are too many.
drift_ambient drift_ambient_of(drift_game *game, drift_game_drawer *drawer, drift_entity entity);
void drift_release_lighting(drift_game *game, drift_game_drawer *drawer);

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

// ---- materials.c
// Null if it has none. One that the renderer refuses, after an unchecked edit, stays as it was.
drift_material drift_material_of(drift_game *game, drift_game_drawer *drawer,
                                 const drift_shown_mesh *shown);
void drift_release_materials(drift_game *game, drift_game_drawer *drawer);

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
