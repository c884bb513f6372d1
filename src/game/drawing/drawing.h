// Turns the components that can be seen into a renderer's draws.
#ifndef DRIFT_GAME_DRAWING_H
#define DRIFT_GAME_DRAWING_H

#include "drift/budget.h"
#include "game/assets/image_use.h"
#include "game/figure.h"
#include "game/shaders/shaders.h"

#define DRIFT_DRAWN_COMPONENTS                                                                     \
    &drift_mesh_component_schema, &drift_surface_schema, &drift_light_schema,                      \
        &drift_environment_component_schema, &drift_reflection_probe_schema,                       \
        &drift_probe_grid_schema, &drift_ambient_component_schema, &drift_mirror_schema,           \
        &drift_reflection_box_schema, &drift_fog_schema, &drift_maps_component_schema,             \
        &drift_layers_component_schema, &drift_surface_effect_schema,                              \
        &drift_slice_effects_component_schema, &drift_appearance_component_schema,                 \
        &drift_mesh_overlay_schema, &drift_weather_schema, &drift_decal_schema,                    \
        &drift_baked_decal_component_schema, &drift_scatter_component_schema,                      \
        &drift_shader_component_schema, &drift_projection_component_schema,                        \
        &drift_viewport_component_schema, &drift_lens_schema,                                      \
        &drift_screen_shader_component_schema, &drift_surface_dials_schema,                        \
        &drift_geometry_component_schema, &drift_simplifying_schema,                               \
        &drift_draw_list_component_schema, &drift_shader_pass_component_schema,                    \
        &drift_camera_matrices_component_schema

// Keep the ids of an entity's draws apart from each other, and from those that a game gives its
// own.
#define DRIFT_MESH_ID ((uint64_t)2 << 62)
#define DRIFT_DECAL_ID ((uint64_t)3 << 62)

// A mesh or a geometry, as it is to be drawn.
typedef struct drift_shown_mesh {
    drift_entity entity;
    drift_shape_form form;
    uint32_t model;         // in game->models; DRIFT_NONE for a shape
    uint32_t variant;       // of that model; DRIFT_NONE for its usual materials
    drift_vec3 shape_size;  // by which the shape one metre across is scaled
    drift_vec3 offset;      // of that, in the entity's axes
    uint32_t solid;         // in the drawer's; DRIFT_NONE unless it is one
    uint32_t sculpture;     // likewise, for a `geometry`
    bool missing;           // its model cannot be read or its solid made, so a box stands in
    float capsule_height;   // in radii
    drift_affine transform; // of the model or the solid, or of a shape one metre across
    drift_bounds bounds;    // before that
    bool shadows;
    bool double_sided; // whatever its material says
} drift_shown_mesh;

// Whether it has a mesh or a geometry.
bool drift_has_shape(const drift_game *game, drift_entity entity);
// Walks those that do, from a `row` of 0. Null after the last.
drift_entity drift_next_shaped(const drift_game *game, uint32_t *row);
drift_shown_mesh drift_show_mesh(drift_game *game, uint32_t row, float blend);
drift_shown_mesh drift_show_mesh_of(drift_game *game, drift_entity entity, float blend);

typedef struct drift_entity_material {
    uint64_t hash; // of all that it was made from
    drift_material material;
    drift_entity owner; // null unless it has maps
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
    drift_simplifying simplifying;
    uint32_t simplified; // whether that counts
} drift_solid_desc;

// What an entity's `geometry` has been made into.
typedef struct drift_sculpture {
    drift_entity entity;
    uint64_t hash;           // of all that it was last made from, or refused for
    uint64_t arrived;        // that, as of the shape that shows
    drift_geometry geometry; // the last that was sound
    drift_bounds bounds;
    drift_mesh mesh, coming; // the second while it is sent in steps
    bool unsent, paced, shadows, reported;
} drift_sculpture;

typedef struct drift_sculptures {
    DRIFT_ARRAY(drift_sculpture) all;
    drift_map by_entity;
    drift_budget budget;
    bool at_once; // this picture is a cut, and paces none
} drift_sculptures;

typedef struct drift_simplified_model {
    uint64_t key; // of its source, and of how it is simplified
    uint32_t source;
    drift_render_model model;
} drift_simplified_model;

typedef struct drift_listed_entity {
    uint64_t picture; // the last in which it was a member
    uint32_t generation;
} drift_listed_entity;

// A light profile or a grade.
typedef struct drift_light_table {
    bool is_grade;
    const drift_watched_file *file;
    uint64_t stamp; // the file's, when it was tried
    bool tried, sound;
    drift_light_profile *profile; // this or the next, until it is uploaded
    drift_color_table colors;
    drift_light_pattern pattern;
    drift_texture grade;
} drift_light_table;

typedef struct drift_drawn_model {
    drift_render_model drawn;
    const drift_model *source;
    drift_asset asset; // that it holds; null for a piece, whose `drawn` is its own
    bool tried;
} drift_drawn_model;

typedef enum drift_image_role {
    DRIFT_ROLE_MAP,
    DRIFT_ROLE_PANORAMA,
    DRIFT_ROLE_COOKIE,
} drift_image_role;

// A file as one kind of component uses it.
typedef struct drift_scene_image {
    uint64_t key, name; // hashes
    drift_image_role role;
    drift_asset asset;
    drift_entity namer;   // the last
    double unnamed_since; // by the clock below; 0 unless nothing names it
    bool of_scene;        // and not of play
    bool loading;
    uint32_t version;            // its asset's, when it was last looked at
    uint32_t made;               // the version, from 1, that its pattern was made of
    uint64_t told;               // a hash of the fault that was last reported
    drift_texture texture;       // null while it loads, or if it is at fault
    drift_light_pattern pattern; // likewise, of a cookie
} drift_scene_image;

typedef struct drift_scene_images {
    DRIFT_ARRAY(drift_scene_image) all;
    drift_map by_key;
    uint32_t version;   // counts changes of their textures, and of the feeds'
    uint32_t view_cuts; // the game's, in the last picture
    double seconds;     // that pictures have taken
    bool has_grown;     // in play, since the last picture
    bool at_once;       // this picture waits for them all
} drift_scene_images;

// A texture that a camera or a shader pass draws to.
typedef struct drift_feed {
    const char *name;
    uint32_t width, height; // 0 while only maps have named it
    bool taken;             // in this picture
    drift_texture texture;  // null if it could not be made
} drift_feed;

// A mesh that baked decals may lie on.
typedef struct drift_receiver {
    drift_shown_mesh shown;
    uint64_t hash;
} drift_receiver;

// What a baked decal, a scatter, a list or a shader pass has been made into.
typedef struct drift_bake {
    drift_entity entity;
    uint64_t hash;   // of its inputs
    uint64_t looked; // a quicker one, of what they were when it last looked at them
    drift_mesh mesh;
    drift_draw_list list;
    drift_pass pass;
    drift_texture textures[DRIFT_CELL_STATES]; // that the pass has taken
    bool reported;
} drift_bake;
typedef DRIFT_ARRAY(drift_bake) drift_bakes; // by the component's row

// Which of the rarer components any entity has, so that a game pays for no other.
typedef struct drift_components_in_use {
    bool maps, layers, effects, appearance, overlay, scatter, shader, simplify, lists, crowds;
    bool scenery; // a baked decal names no receiver
} drift_components_in_use;

typedef struct drift_game_drawer {
    drift_renderer *renderer;
    DRIFT_ARRAY(drift_mesh) shapes;
    drift_map shapes_by_key;
    DRIFT_ARRAY(drift_solid) solids;
    drift_map solids_by_content, solids_by_handles; // the second saves hashing lists each frame
    uint32_t texts_era;                             // of those handles
    DRIFT_ARRAY(drift_drawn_model) models;          // as game->models
    DRIFT_ARRAY(drift_simplified_model) simplified;
    drift_sculptures sculptures;
    DRIFT_ARRAY(drift_entity_material) materials; // by slot
    drift_material whites[2];                     // for drift_draw_shape(): solid and blended
    DRIFT_ARRAY(drift_light_table) tables;
    drift_map tables_by_name;
    drift_texture panorama; // the environment's last, which stays while the next loads
    DRIFT_ARRAY(drift_ambient) ambients;
    uint32_t ambients_taken; // in this picture
    drift_components_in_use in_use;
    drift_scene_images images;
    drift_texture check; // for a colour map that is missing
    DRIFT_ARRAY(drift_feed) feeds;
    drift_scene_shaders shaders;
    DRIFT_ARRAY(drift_surface_effect) effects;     // of the material that is being described
    drift_layer layers[DRIFT_MAX_MATERIAL_LAYERS]; // likewise
    DRIFT_ARRAY(drift_receiver) scenery;           // in this picture
    uint64_t scenery_hash;
    const drift_schema *body, *platform; // found by name, so that drawing links no physics
    drift_bakes decals, scatters, lists, passes;
    DRIFT_ARRAY(drift_listed_entity) listed; // by slot
    DRIFT_ARRAY(drift_draw) recording;       // of the list that is being looked at
    DRIFT_ARRAY(uint64_t) order;             // scratch
    uint64_t pictures, restores;
} drift_game_drawer;

// ---- components.c
// The last entity's, or with none, a calm.
drift_weather drift_weather_of(const drift_entities *entities);

// ---- images.c
typedef struct drift_image_wish {
    drift_entity entity;
    drift_text name; // none is no file
    drift_image_role role;
    drift_image_use use;
} drift_image_wish;

static inline drift_image_wish drift_wish_panorama(drift_entity entity, drift_text name)
{
    return (drift_image_wish){entity, name, DRIFT_ROLE_PANORAMA, .use.slices = 1};
}
static inline drift_image_wish drift_wish_cookie(drift_entity entity, drift_text name)
{
    return (drift_image_wish){entity, name, .role = DRIFT_ROLE_COOKIE};
}
// Refuses an image that cannot light a scene.
bool drift_panorama_check(const drift_image *image, const char *path, drift_error *error);
// Refuses a file that cannot serve. A map is only warned of, unless the game requires its images.
bool drift_image_load_wished(drift_game *game, drift_game_drawer *drawer, drift_image_wish wish,
                             drift_error *error);
// Within a picture. It starts to load if need be, and a fault is reported once.
drift_scene_image drift_image_find(drift_game *game, drift_game_drawer *drawer,
                                   drift_image_wish wish);
// Takes in those that have arrived or been edited, whether or not this picture shows them.
void drift_images_begin_frame(drift_game *game, drift_game_drawer *drawer, bool at_once,
                              float seconds);
// Lets go of those that nothing names, once a scene has gone or play has brought another.
void drift_images_sweep(drift_game *game, drift_game_drawer *drawer);
// All that the manager does not hold for the renderer.
void drift_images_forget_renderer(drift_game_drawer *drawer);
void drift_images_release(drift_game *game, drift_game_drawer *drawer);

// ---- tables.c
// Refuses a file that cannot be read. An empty name is no file.
bool drift_light_table_load(drift_game *game, drift_game_drawer *drawer, bool is_grade,
                            drift_text name, drift_error *error);
// Reads and uploads it if need be. A failure is reported once, and gives a null handle.
drift_light_pattern drift_profile_named(drift_game *game, drift_game_drawer *drawer,
                                        drift_text name);
// Likewise, within a picture, for a view. It is null in a game that has no drawing module.
drift_texture drift_grade_named(drift_game *game, const char *name);
void drift_light_tables_release(drift_game *game, drift_game_drawer *drawer);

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
// Makes it again if it has been uploaded, and then keeps it.
const drift_geometry *drift_solid_geometry(drift_game *game, drift_game_drawer *drawer,
                                           const drift_solid_desc *desc);
void drift_solids_forget_handles(drift_game_drawer *drawer);
drift_mesh drift_solid_mesh(drift_game_drawer *drawer, uint32_t index, drift_error *error);
void drift_solids_release(drift_game *game, drift_game_drawer *drawer);

// ---- sculptures.c
// Whether its material uses them.
bool drift_needs_tangents(const drift_entities *entities, drift_entity entity);
bool drift_load_sculpture(drift_game *game, drift_entity entity, drift_error *error);
// For an entity that has a `geometry`; good until the next picture begins. One that is refused,
// after an edit, is reported and stays as it was.
uint32_t drift_sculpture_find(drift_game *game, drift_game_drawer *drawer, drift_entity entity);
drift_mesh drift_sculpture_mesh(drift_game_drawer *drawer, uint32_t index, drift_error *error);
// Frees those that are no entity's, and sends more of those that are paced.
void drift_sculptures_begin_frame(drift_game *game, drift_game_drawer *drawer, bool cut);
void drift_release_sculptures(drift_game *game, drift_game_drawer *drawer);

// ---- models.c
// Unless it has been already, or the index is DRIFT_NONE.
bool drift_upload_model(drift_game *game, drift_game_drawer *drawer, uint32_t index,
                        drift_error *error);
// All the game's, whether or not this picture shows them.
bool drift_upload_new_models(drift_game *game, drift_game_drawer *drawer, drift_error *error);
// Once it has been uploaded. It is simplified if its entity asks for that.
drift_render_model drift_model_of(drift_game *game, drift_game_drawer *drawer,
                                  const drift_shown_mesh *shown);
// Of one of a model's parts as that is drawn, for reading. It may lie in `made`, which the caller
// releases.
const drift_geometry *drift_geometry_of_part(const drift_game *game, const drift_shown_mesh *shown,
                                             uint32_t part, drift_geometry *made);
bool drift_model_has_light(const drift_model *model);
// A whole one, with its pieces; or all, for DRIFT_NONE.
void drift_forget_drawn_model(const drift_game *game, drift_game_drawer *drawer, uint32_t whole);

// ---- lists.c
// Before the meshes.
bool drift_draw_lists(drift_game *game, drift_game_drawer *drawer, float blend, drift_error *error);
// Whether one of this picture's lists has drawn its mesh.
bool drift_is_listed(const drift_game_drawer *drawer, drift_entity entity);
void drift_release_lists(drift_game *game, drift_game_drawer *drawer);

// ---- passes.c
// After the feeds, and before any material is made.
void drift_draw_shader_passes(drift_game *game, drift_game_drawer *drawer, float blend);
void drift_draw_screen_shaders(drift_game *game, drift_game_drawer *drawer);
bool drift_load_shader_pass(const drift_game *game, drift_entity entity, drift_error *error);
void drift_release_shader_passes(drift_game *game, drift_game_drawer *drawer);

// ---- maps.c
bool drift_load_maps(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                     const drift_maps_component *maps, drift_alpha_mode alpha_mode,
                     drift_error *error);
// By content, since after a restore a handle may name something else.
uint64_t drift_hash_maps(const drift_game *game, const drift_game_drawer *drawer,
                         const drift_maps_component *maps, uint64_t seed);
// Once `desc` has its surface, which a missing map amends.
void drift_describe_maps(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                         const drift_maps_component *maps, drift_material_desc *desc);
// The entity's `custom_0` and `custom_1`.
void drift_find_custom_maps(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                            drift_texture found[DRIFT_SHADER_MAPS]);

// ---- feeds.c
// Makes the textures that viewports name, and lists the views that draw to them.
void drift_draw_feeds(drift_game *game, drift_game_drawer *drawer, const drift_game_frame *frame);
// For this picture, to draw to. Null if the name is empty, or something else has taken it.
drift_texture drift_feed_take(drift_game *game, drift_game_drawer *drawer, drift_text name,
                              uint32_t width, uint32_t height);
// Null, with one warning, if nothing has had a texture of that name.
drift_texture drift_feed_texture(drift_game *game, drift_game_drawer *drawer, const char *name);
void drift_release_feeds(drift_game *game, drift_game_drawer *drawer);

// ---- materials.c
// Refuses components that do not fit together.
bool drift_load_material(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                         drift_error *error);
// Null if it has none. One that the renderer refuses, after an unchecked edit, stays as it was.
drift_material drift_material_of(drift_game *game, drift_game_drawer *drawer,
                                 const drift_shown_mesh *shown);
// Those whose entities no longer show maps, since they would keep the texels.
void drift_drop_stale_materials(const drift_game *game, drift_game_drawer *drawer);
void drift_release_materials(drift_game *game, drift_game_drawer *drawer);

// ---- bakes.c
// Moves the entity's to that row, or makes an empty one there.
drift_bake *drift_bake_in_row(drift_game *game, drift_bakes *bakes, uint32_t row,
                              drift_entity entity);
// Destroys those past the first `count`.
void drift_bakes_keep(drift_renderer *renderer, drift_bakes *bakes, uint32_t count);
// Refuses an entity that has no one mesh to lie on. A null one passes.
bool drift_check_ground(const drift_game *game, drift_entity ground, const char *field,
                        drift_error *error);
// Whether it has one mesh that is drawn.
bool drift_is_ground(const drift_game *game, drift_entity entity);
// Of its triangles, in the entity's axes.
uint64_t drift_hash_shape(const drift_game *game, const drift_shown_mesh *shown, uint64_t seed);
uint64_t drift_hash_affine(const drift_affine *affine, uint64_t seed);
// Of all that a list would record of it.
uint64_t drift_hash_draw(const drift_draw *draw, uint64_t seed);
// Of what decides whether the entity's material blends, which a list's batches go by.
uint64_t drift_hash_blending(const drift_game *game, drift_entity entity, uint64_t seed);

// ---- decals.c
// Once the scene's other entities are there.
bool drift_load_decals(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                       drift_error *error);
// Before the meshes, each of which is then offered if the scenery is in use.
void drift_decals_begin_frame(drift_game *game, drift_game_drawer *drawer);
void drift_offer_receiver(drift_game *game, drift_game_drawer *drawer,
                          const drift_shown_mesh *shown);
// Live and baked, after the meshes.
bool drift_draw_decals(drift_game *game, drift_game_drawer *drawer, float blend,
                       drift_error *error);
void drift_release_decals(drift_game *game, drift_game_drawer *drawer);

// ---- scatter.c
// A scatter, or a crowd, as this picture has it.
typedef struct drift_sowing {
    drift_game *game;
    drift_game_drawer *drawer;
    drift_scatter_component scatter;
    drift_shown_mesh shown;
    drift_shown_mesh ground; // if the scatter names one
    drift_draw draw;         // of one copy, at the origin
    drift_draw placing;      // of them all
    drift_render_model model;
} drift_sowing;

// False if it has nothing to show. One that is no model is left with no mesh.
bool drift_sowing_begin(drift_game *game, drift_entity entity, float blend, drift_sowing *work);
uint64_t drift_sowing_hash(const drift_sowing *work);
// Fills both, which have room for the scatter's count, and returns how many there are.
uint32_t drift_sowing_places(const drift_sowing *work, drift_affine *places, drift_vec4 *tints);
static inline bool drift_is_crowd(const drift_game *game, drift_entity entity)
{
    return game->posing && drift_entity_has(game->entities, entity, game->posing->crowd);
}
// Once the scene's other entities are there.
bool drift_load_scatter(drift_game *game, drift_entity entity, drift_error *error);
// Of the rectangle and what stands on it; empty if it has a ground.
drift_bounds drift_scatter_bounds(drift_game *game, const drift_shown_mesh *shown);
bool drift_draw_scatters(drift_game *game, drift_game_drawer *drawer, float blend,
                         drift_error *error);
void drift_release_scatters(drift_game *game, drift_game_drawer *drawer);

// ---- meshes.c
// NULL unless it is a figure. It lasts until the next call.
const drift_model_pose *drift_pose_of(drift_game *game, const drift_shown_mesh *shown, float blend);
// Of its shape, in its entity's axes.
drift_affine drift_shape_transform(const drift_shown_mesh *shown);
// If the entity has one.
void drift_apply_appearance(const drift_game *game, drift_entity entity, drift_draw *draw);
// With its material, ambient, appearance and overlay, which is kept in `overlay`; but no mesh.
drift_draw drift_draw_of(drift_game *game, drift_game_drawer *drawer, const drift_shown_mesh *shown,
                         drift_mesh_overlay *overlay);
// Of anything but a model.
drift_mesh drift_mesh_of(drift_game *game, drift_game_drawer *drawer, const drift_shown_mesh *shown,
                         drift_error *error);
// Likewise, for reading. It may lie in `made`, which the caller releases.
const drift_geometry *drift_geometry_of(drift_game *game, drift_game_drawer *drawer,
                                        const drift_shown_mesh *shown, drift_geometry *made);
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
