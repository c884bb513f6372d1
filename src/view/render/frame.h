// What one frame works out, step by step, before its passes are recorded.
#ifndef DRIFT_RENDER_FRAME_H
#define DRIFT_RENDER_FRAME_H

#include "base/sort.h"
#include "view/render/renderer.h"

enum {
    DRIFT_QUAD_VERTICES = 6,
    DRIFT_KEY_INDEX_BITS = 32,
};

// A light that reaches farther is taken to reach everything.
#define DRIFT_FARTHEST_REACH 1e9f

typedef struct drift_lighting {
    const drift_placed_light *sun; // the one with shadows, or NULL
    drift_environment_type environment_type;
    drift_gpu_texture panorama;
    drift_vec3 environment_nits; // for a probe texel of 1
    drift_vec3 haze_nits;        // of fog that is white
    uint32_t casting_lamps;
    float expected_exposure; // as an incident light meter would have it
    float meter_strength;    // how far the picture itself may correct that
    float pre_exposure;      // multiplies nits in the scene's targets
} drift_lighting;

typedef struct drift_frame_plan {
    drift_renderer *renderer;
    const drift_frame *desc;
    uint32_t width, height;
    drift_output output;
    drift_graph_texture target, probe;
    bool high_range;
    struct drift_view_plan *views; // those that have any pixels
    uint32_t view_count;
    drift_dvec3 focus;
    bool cut; // nothing need follow on from the last frame
    drift_lighting lighting;
    drift_item_state *states; // of each item; one with nothing to draw has no mesh
    bool sun_casts, traces_screen, has_glass, has_skin, has_dithered, has_blended;
    bool has_panes;              // glass whose colour light takes
    uint64_t wind_key, time_key; // hashes, for the shadows that move with them
    uint32_t dial_count, overlay_count;
    uint32_t next_texel, first_ambient; // of the shading data

    const uint32_t *past_poses; // for each item, its track in the last frame if it has moved
    uint32_t first_past_rig;    // of the shading data, at which the last frame's poses are

    // Room for a key for each item or light, which any step may use.
    uint64_t *keys, *spare_keys, *blended_keys;
    uint32_t *chosen_lights;
    // Room that this frame might have needed, and is made so that no later one allocates.
    size_t spare_uniforms;

    uint8_t *lamp_maps;   // for each light, its shadow map plus one, or 0
    bool shadows_at_once; // with no budget and no fading
    uint32_t new_shadow_faces, shadow_jobs_done;
} drift_frame_plan;

typedef struct drift_cascade {
    drift_vec3 center; // in the sun's axes
    double in_world[3];
    float half_width;
    float end; // along the view
} drift_cascade;

typedef struct drift_cascades {
    drift_dvec3 origin;
    drift_mat3 sun_from_world;
    uint32_t first; // that is in use
    drift_cascade each[CASCADE_COUNT];
    float lowest, highest; // toward the sun, of receivers and casters
    double lowest_in_world;
    float depth; // from the lowest
} drift_cascades;

// One triangle over a target, shaded from up to two textures.
typedef struct drift_screen_draw {
    drift_renderer *renderer;
    drift_gpu_pipeline pipeline;
    uint32_t uniforms;
    drift_gpu_sampler sampler;    // null for the linear one
    drift_gpu_rectangle viewport; // no width means the whole target
} drift_screen_draw;

// A stretch of the frame's instances.
typedef struct drift_instance_list {
    uint32_t first, count;
} drift_instance_list;

typedef struct drift_visible {
    drift_instance_list solid, blended;
    drift_instance_list weighted; // within the blended; what follows it is additive
    uint32_t gathered;            // how many of the blended, which come first, go on before TAA
} drift_visible;

// The lights, shadows, probes and fog round a place, which any number of sights near it share.
typedef struct drift_vantage {
    drift_frame_plan *frame;
    drift_dvec3 origin;
    view_uniforms uniforms;
} drift_vantage;

// One drawing of the lit scene: a view's, a mirror's, or a face of a probe.
typedef struct drift_sight {
    int32_t purpose; // SIGHT_
    drift_visible visible;
    uint32_t uniforms;
    uint32_t light_sum_uniforms, cover_sum_uniforms; // if it is a view, and has any weighted
    drift_screen_draw background;
    drift_gpu_rectangle viewport; // no width means the whole target
} drift_sight;

typedef struct drift_sight_passes {
    const char *label;
    const drift_frame_plan *frame;
    const drift_sight *sights; // which must last until the graph has run
    uint32_t count;
    uint32_t width, height;
    drift_graph_texture occlusion, reflections;
    // If its label is set, the scene so far is copied to the last layer of the reflections, which
    // it describes, for glass to read.
    drift_gpu_texture_desc glass;
    bool apart; // something else is drawn between what is solid and what is blended
    bool see_through;
} drift_sight_passes;

typedef struct drift_scene_targets {
    drift_graph_texture color, depth; // of the scene's samples
    drift_graph_texture picture;      // the colour's mean, or that itself
} drift_scene_targets;

typedef struct drift_view_plan {
    drift_frame_plan *frame;
    const drift_view *desc;
    uint32_t index;
    drift_view_history *history;
    drift_graph_texture target;
    drift_gpu_rectangle rectangle; // of that
    drift_size drawn;              // of its scene
    drift_size size;               // of its picture, which is its rectangle's if it is temporal
    bool temporal;
    drift_camera camera, jittered;
    drift_vec2 jitter; // in the scene's pixels, right and down
    drift_visible visible;
    drift_vantage vantage;
    drift_sight sight;
    drift_graph_texture prepass, occlusion; // at half size; only if something reads them
    drift_graph_texture reflections;
    drift_gpu_texture_desc glass; // as in drift_sight_passes
    drift_scene_targets scene;
    drift_graph_texture picture;              // its light, as far as the passes have got
    drift_graph_texture steady_depth, motion; // once they have been asked for
    drift_graph_texture depth_before_passes;  // if it is temporal, and a game draws in its scene
    exposure_values exposure;
    drift_graph_texture correction; // the meter's
} drift_view_plan;

typedef enum drift_draw_purpose {
    DRIFT_FOR_LIGHT,
    DRIFT_FOR_INSIDES, // the faces that are otherwise culled
    DRIFT_FOR_SHADOW,
    DRIFT_FOR_PREPASS,
    DRIFT_FOR_EARLY_DEPTH,
    DRIFT_FOR_EARLY_INSIDES,
    DRIFT_FOR_COVERAGE, // the early depth of dithered masks, which needs a colour target
    DRIFT_FOR_PANES,
} drift_draw_purpose;

typedef struct drift_light_counts {
    uint32_t shown, faded, left_out, with_shadows, without_shadows;
} drift_light_counts;

// Where a shadow map looks from, and where it lies in the atlas.
typedef struct drift_tile_view {
    drift_dvec3 origin;
    drift_mat4 clip_from_origin;
    drift_gpu_rectangle rectangle;
    uint32_t bit; // of a caster's tiles
} drift_tile_view;

// ---- views.c
// Those that draw to textures come first.
void drift_place_views(drift_frame_plan *frame);

// ---- visibility.c
void drift_resolve_items(drift_frame_plan *frame);
drift_visible drift_find_visible(drift_frame_plan *frame, const drift_camera *camera);
// Appends the items whose keys have those bits of `mask` set that `wanted` has.
drift_instance_list drift_emit_instances(drift_renderer *renderer, const uint64_t *keys,
                                         uint32_t count, uint64_t mask, uint64_t wanted);

// Those of the list that are skin.
drift_visible drift_find_skin(drift_frame_plan *frame, drift_instance_list list);

// ---- dials.c
void drift_write_dials(drift_frame_plan *frame);

// ---- materials/annex.c
void drift_write_annexes(drift_frame_plan *frame);

// ---- surfaces.c
// For each metre of a material's `sway`.
float drift_farthest_sway(const drift_weather *weather);
// The weather, the dials and the time.
void drift_describe_surfaces(const drift_frame_plan *frame, view_uniforms *uniforms);

// ---- features.c
bool drift_use_features(const drift_frame_plan *frame, drift_error *error);

// ---- draws.c
void drift_draw_instances(const drift_frame_plan *frame, drift_instance_list list,
                          drift_draw_purpose pass);
// Binds the uniforms too.
void drift_draw_depth(const drift_frame_plan *frame, drift_instance_list list, uint32_t uniforms,
                      drift_draw_purpose pass);
// Sets the streams of instances and positions, and draws the run.
void drift_draw_run(drift_renderer *renderer, drift_item_state state, drift_instance_list run);
// For what is not lit.
drift_gpu_group drift_depth_group(drift_renderer *renderer);
// For what is lit. Any of the three may be null.
drift_gpu_group drift_view_group(drift_renderer *renderer, drift_gpu_texture occlusion,
                                 drift_gpu_texture reflections, drift_gpu_texture panes);

// ---- sights.c
void drift_describe_origin(view_uniforms *uniforms, drift_dvec3 origin);
// Of the shading data, for this frame. Returns the first.
uint32_t drift_take_texels(drift_frame_plan *frame, uint32_t count);
// With the sun, the sky and the fog, but no shadows, lamps or volumes yet.
drift_vantage drift_vantage_make(drift_frame_plan *frame, drift_dvec3 origin);
// Gives a copy of a vantage that has no volumes yet a list of its own.
void drift_vantage_start_volumes(drift_vantage *vantage);
// Finds what is visible, unless it is given that.
drift_sight drift_sight_make(const drift_vantage *vantage, const drift_camera *camera,
                             int32_t purpose, const drift_visible *visible);

// ---- sight_passes.c
// In these two, `passes` must last until the graph has run.
drift_scene_targets drift_add_solid_passes(drift_sight_passes *passes);
// Unless they have been drawn with those.
void drift_add_blended_passes(drift_sight_passes *passes, drift_scene_targets targets);
// Both. Returns the picture.
drift_graph_texture drift_add_sight_passes(drift_sight_passes passes);

// ---- lights/
drift_lighting drift_lighting_make(const drift_renderer *renderer, const drift_frame *desc);
void drift_describe_sun(const drift_frame_plan *frame, view_uniforms *uniforms);
// Those that the camera sees. Adds the passes that bring their shadows, and the sun's, up to date.
drift_light_counts drift_vantage_add_lights(drift_vantage *vantage, const drift_camera *camera);
// The frame's first `count` chosen lights, with room for `most`.
void drift_bin_lights(drift_vantage *vantage, const drift_camera *camera, uint32_t count,
                      uint32_t most);

// ---- shadows/
// Makes the atlas fit the frame's lights, and follows what has changed since the last frame.
bool drift_shadows_begin(drift_frame_plan *frame, drift_error *error);
// Texels of the atlas for each of the panes' map; 0 if there is none.
float drift_pane_scale(const drift_renderer *renderer);
void drift_track_motion(const drift_frame_plan *frame);

// With `behind_too`, the last two reach as far behind the eye as ahead of it.
drift_cascades drift_cascades_fit(const drift_camera *camera, drift_vec3 toward_sun,
                                  const drift_render_settings *settings, bool behind_too);
// For sights in every direction from within a sphere.
drift_cascades drift_cascades_surround(drift_dvec3 center, float radius, drift_vec3 toward_sun,
                                       const drift_render_settings *settings);
// Once their casters are known: widens their range of depth to one that seldom changes.
void drift_cascades_settle_depth(drift_cascades *cascades);
uint64_t drift_cascade_key(const drift_cascades *cascades, uint32_t index);
drift_mat4 drift_cascade_matrix(const drift_cascades *cascades, uint32_t index);
void drift_cascades_describe(const drift_cascades *cascades, uint32_t size,
                             view_uniforms *uniforms);
void drift_vantage_add_sun_shadows(drift_vantage *vantage, drift_cascades cascades);

void drift_lamp_maps_follow(drift_frame_plan *frame);
// By how much each lamp lights the place, or with NULL, the frame's views.
void drift_lamp_maps_assign(drift_frame_plan *frame, const drift_dvec3 *place);
float drift_shadow_fade_step(const drift_frame_plan *frame);
drift_lamp_eye drift_lamp_eye_of(const drift_lights *lights, uint32_t index);
void drift_lamp_map_take_changes(drift_shadows *shadows, uint32_t map);
// Brings the light's map up to date, and names it in the record. False if it has none.
bool drift_lamp_map_use(drift_frame_plan *frame, uint32_t light, light_record *record);

void drift_shadow_jobs_reserve(drift_frame_plan *frame);
// Says what must be done for the tile to show the content, and takes it that it will be.
drift_tile_work drift_tile_plan(drift_renderer *renderer, drift_shadow_tile *tile,
                                drift_tile_content content, bool worth_caching);
// `tiles` has a bit for each that the item falls on.
uint64_t drift_caster_key(const drift_frame_plan *frame, uint32_t index, uint32_t tiles);
// Each takes the frame's first `count` keys.
void drift_casters_sort(const drift_frame_plan *frame, uint32_t count);
void drift_tile_draw(drift_frame_plan *frame, const drift_tile_view *view, drift_tile_work work,
                     uint32_t casters);
// For the tiles drawn since it was last called.
void drift_add_shadow_passes(drift_frame_plan *frame);

// ---- reflections/
void drift_choose_volumes(drift_frame_plan *frame);
bool drift_volume_in_sight(const drift_volume *volume, const drift_camera *camera);
// Directly, or in a mirror.
bool drift_view_shows_volume(const drift_view_plan *view, const drift_volume *volume);
// Volumes are added in the order of their kinds, and the caller counts each in the uniforms.
volume_record *drift_vantage_add_volume(drift_vantage *vantage, const drift_volume *volume,
                                        float margin);
void drift_vantage_add_decals(drift_vantage *vantage);
// The grids, or the probes, that are ready.
void drift_vantage_add_baked(drift_vantage *vantage, drift_volume_kind kind);

bool drift_claim_bakes(drift_frame_plan *frame, drift_error *error);
// Makes it, unless it is of that size already.
bool drift_bake_texture(drift_gpu *gpu, drift_gpu_texture *texture, uint32_t width, uint32_t height,
                        drift_error *error);
// One that is baked at once takes the lamps' shadow maps for itself.
drift_vantage drift_bake_vantage(drift_frame_plan *frame, const drift_volume *volume, bool at_once);
drift_camera drift_bake_camera(drift_dvec3 eye, uint32_t face);
// Each does this frame's share, if any is left.
bool drift_bake_probe(drift_frame_plan *frame, const drift_volume *volume, drift_error *error);
bool drift_bake_grid(drift_frame_plan *frame, const drift_volume *volume, drift_error *error);
drift_vec3 drift_grid_counts(const drift_volume *grid);
void drift_fit_grid(drift_frame_plan *frame);

// Whether one of the frame's mirrors is upright enough to show what is behind a view.
bool drift_has_wall_mirror(const drift_renderer *renderer);
void drift_add_reflection_passes(drift_view_plan *view, drift_vantage *vantage);
void drift_write_ambients(drift_frame_plan *frame);
fog_uniforms drift_describe_fog(const drift_frame_plan *frame, drift_dvec3 origin);

// ---- environment.c
void drift_add_environment_passes(drift_frame_plan *frame);
// Fills a layer of the probes.
void drift_add_prefilter_passes(drift_frame_plan *frame, drift_environment_type type,
                                drift_graph_texture panorama, uint32_t layer);
drift_screen_draw drift_background_draw(const drift_frame_plan *frame, const drift_camera *camera,
                                        const view_uniforms *sight);

// ---- occlusion.c
drift_gpu_texture_desc drift_prepass_target(const drift_view_plan *view, const char *label,
                                            drift_gpu_format format);
drift_graph_texture drift_add_occlusion_passes(const drift_view_plan *view,
                                               drift_graph_texture depth);

// ---- scene_passes.c
bool drift_add_scene_passes(drift_view_plan *view, drift_error *error);
// Of what is solid, at the size of its picture, with one sample and no jitter.
drift_graph_texture drift_steady_depth(drift_view_plan *view);

// ---- passes.c
void drift_prepare_passes(drift_frame_plan *frame);
bool drift_has_passes(const drift_renderer *renderer, drift_pass_moment moment);
void drift_add_view_passes(drift_view_plan *view, drift_pass_moment moment,
                           drift_scene_targets targets);
void drift_add_picture_passes(drift_frame_plan *frame);

// ---- lines.c
void drift_add_line_pass(const drift_view_plan *view);

// ---- overlay.c
drift_vec4 drift_color_for_display(drift_vec4 color);
bool drift_add_overlay_pass(drift_frame_plan *frame, drift_error *error);

// ---- screen.c
// Returns the offset to bind.
uint32_t drift_push_uniforms(drift_renderer *renderer, const void *values, size_t size);
drift_screen_draw drift_screen_draw_make(drift_renderer *renderer, drift_gpu_pipeline pipeline,
                                         const void *uniforms, size_t size);
void drift_screen_bind(const drift_screen_draw *draw, drift_gpu_texture first,
                       drift_gpu_texture second);
// The pass's first two reads are the draw's textures.
void drift_add_screen_pass(drift_graph_pass pass, drift_screen_draw draw);
// Fills every level of a layer of `target`, which `desc` describes, from a picture of its size.
void drift_add_mip_passes(drift_renderer *renderer, const char *label, drift_graph_texture picture,
                          drift_graph_texture target, drift_gpu_texture_desc desc, uint32_t layer);

// Sorts upward by the value, and ties by the index.
static inline uint64_t drift_key_of(float value, uint32_t index)
{
    return (uint64_t)drift_sort_key_from_float(value) << DRIFT_KEY_INDEX_BITS | index;
}

static inline bool drift_light_reaches(const drift_light_bounds *light, const drift_camera *camera)
{
    const drift_vec3 center =
        drift_vec3_add(drift_dvec3_difference(light->position, camera->eye), light->to_center);
    bool inside = true;
    for (int i = 0; i < DRIFT_FRUSTUM_PLANES; ++i) {
        const drift_vec4 plane = camera->planes[i];
        inside &= drift_vec3_dot(drift_vec4_xyz(plane), center) + plane.w >= -light->radius;
    }
    return inside;
}

#endif
