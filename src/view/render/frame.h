// What one frame works out, step by step, before its passes are recorded.
#ifndef DRIFT_RENDER_FRAME_H
#define DRIFT_RENDER_FRAME_H

#include "view/render/renderer.h"

enum {
    DRIFT_FRUSTUM_PLANES = 6,
    DRIFT_QUAD_VERTICES = 6,
};

typedef struct drift_lighting {
    const drift_placed_light *sun; // the one with shadows, or NULL
    drift_environment_type environment_type;
    drift_gpu_texture panorama;
    drift_vec3 environment_nits; // for a probe texel of 1
    float expected_exposure;     // as an incident light meter would have it
    float meter_strength;        // how far the picture itself may correct that
    float pre_exposure;          // multiplies nits in the scene's targets
} drift_lighting;

typedef struct drift_frame_plan {
    drift_renderer *renderer;
    const drift_frame *desc;
    uint32_t width, height;
    drift_output output;
    drift_graph_texture target, lookup, probe;
    drift_lighting lighting;
    drift_item_state *states; // of each item; one with nothing to draw has no mesh
    uint32_t next_light_texel;
} drift_frame_plan;

// A view's eye and projection, with positions taken from the eye.
typedef struct drift_camera {
    drift_dvec3 eye;
    drift_vec3 right, up, forward;
    bool orthographic;
    drift_vec2 half_size; // at a distance of 1; or at any, if orthographic
    float near_distance, far_distance;
    drift_mat4 clip_from_world;
    drift_vec4 planes[DRIFT_FRUSTUM_PLANES]; // pointing in
} drift_camera;

typedef struct drift_cascade {
    drift_vec3 center; // in the sun's axes
    float half_width;
    float end; // along the view
} drift_cascade;

typedef struct drift_cascades {
    drift_mat3 sun_from_world;
    drift_cascade each[CASCADE_COUNT];
    float lowest, highest; // toward the sun, of receivers and casters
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

typedef struct drift_view_plan {
    drift_frame_plan *frame;
    const drift_view *desc;
    uint32_t index;
    drift_gpu_rectangle rectangle;
    drift_camera camera;
    bool has_shadows;
    drift_cascades cascades;
    drift_instance_list solid, blended, casters[CASCADE_COUNT];
    uint32_t uniforms, cascade_uniforms[CASCADE_COUNT];
    drift_screen_draw background;
    drift_graph_texture depth; // at half size; only with occlusion or lines
    drift_graph_texture shadow_atlas, scene;
} drift_view_plan;

// ---- camera.c
bool drift_view_check(const drift_view *view, drift_error *error);
drift_camera drift_camera_make(const drift_view *view, float aspect);
// Puts the four side planes this many times as far out as the picture's edges.
void drift_camera_widen(drift_camera *camera, float factor);
// From depth back to distance ahead, as (x depth + y) / (z depth + w).
drift_vec4 drift_distance_from_depth(const drift_camera *camera);

// ---- cascades.c
drift_cascades drift_cascades_fit(const drift_camera *camera, drift_vec3 toward_sun,
                                  const drift_render_settings *settings);
drift_mat4 drift_cascade_matrix(const drift_cascades *cascades, uint32_t index);
void drift_cascades_describe(const drift_cascades *cascades, uint32_t size,
                             view_uniforms *uniforms);

// ---- visibility.c
void drift_resolve_items(drift_frame_plan *frame);
// Fills the view's lists, and raises its cascades to take in their casters.
void drift_find_visible(drift_view_plan *view);

// ---- lights.c
drift_lighting drift_lighting_make(const drift_renderer *renderer, const drift_frame *desc);
void drift_lights_describe(drift_view_plan *view, view_uniforms *uniforms);

// ---- environment.c
void drift_add_environment_passes(drift_frame_plan *frame);
drift_screen_draw drift_background_draw(const drift_view_plan *view);

// ---- occlusion.c
drift_gpu_texture_desc drift_half_size_target(const drift_view_plan *view, const char *label,
                                              drift_gpu_format format);
drift_graph_texture drift_add_occlusion_passes(const drift_view_plan *view,
                                               drift_graph_texture depth);

// ---- scene_passes.c
void drift_add_scene_passes(drift_view_plan *view);

// ---- exposure.c
bool drift_add_present_passes(drift_view_plan *view, drift_error *error);

// ---- lines.c
void drift_add_line_pass(const drift_view_plan *view);

// ---- overlay.c
drift_vec4 drift_color_for_display(drift_vec4 color);
bool drift_add_overlay_pass(drift_frame_plan *frame, drift_error *error);

// ---- screen.c
// Returns the offset to bind.
uint32_t drift_push_uniforms(drift_renderer *renderer, const void *values, size_t size);
void drift_screen_bind(const drift_screen_draw *draw, drift_gpu_texture first,
                       drift_gpu_texture second);
// The pass's first two reads are the draw's textures.
void drift_add_screen_pass(drift_graph_pass pass, drift_screen_draw draw);

// Whether any of a box, placed from the eye, is in view.
static inline bool drift_camera_sees(const drift_camera *camera, drift_vec3 center,
                                     drift_vec3 half_size)
{
    bool inside = true;
    for (int i = 0; i < DRIFT_FRUSTUM_PLANES; ++i) {
        const drift_vec3 normal = drift_vec4_xyz(camera->planes[i]);
        const float reach = drift_vec3_dot(drift_vec3_abs(normal), half_size);
        inside &= drift_vec3_dot(normal, center) + camera->planes[i].w + reach >= 0;
    }
    return inside;
}

#endif
