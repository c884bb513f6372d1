// The passes between a view's lit scene and its target.
#ifndef DRIFT_RENDER_POST_H
#define DRIFT_RENDER_POST_H

#include "view/render/frame.h"

// Among a pass's reads, after the inputs of drift/screen.glsl.
enum {
    DRIFT_READ_DEPTH = DRIFT_SCREEN_INPUTS,
    DRIFT_READ_CORRECTION,
    DRIFT_READ_TABLE,
    DRIFT_READ_OTHER_TABLE,
    DRIFT_POST_READS,
};

// One triangle over a target.
typedef struct drift_post_draw {
    drift_gpu_pipeline pipeline;
    const void *values;
    size_t size;
    drift_gpu_rectangle viewport; // no width means the whole target
} drift_post_draw;

// The size of the target that an effect makes, what it reads, and its values.
typedef struct drift_effect_call {
    drift_size size;
    drift_graph_texture reads[DRIFT_POST_READS];
    const void *values;
    size_t values_size;
} drift_effect_call;
#define DRIFT_VALUES(given) .values = &(given), .values_size = sizeof(given)

// ---- effects.c
bool drift_post_create(drift_renderer *renderer, drift_error *error);
void drift_post_release(drift_renderer *renderer);
// Each of these makes whatever pipelines are missing.
bool drift_post_follow_settings(drift_renderer *renderer, const drift_render_settings *settings,
                                drift_error *error);
bool drift_post_use_effects(drift_renderer *renderer, drift_effect first, drift_effect last,
                            drift_error *error);
// If it has been made.
bool drift_post_remake_effect(drift_renderer *renderer, drift_effect effect, drift_error *error);
bool drift_post_use_output(drift_renderer *renderer, drift_output output, drift_error *error);

// ---- steps.c
drift_gpu_group drift_post_group(drift_renderer *renderer, const drift_graph_pass *pass);
void drift_add_post_pass(drift_renderer *renderer, drift_graph_pass pass, drift_post_draw draw);
// Returns what it makes.
drift_graph_texture drift_add_effect(drift_renderer *renderer, drift_effect effect,
                                     const drift_effect_call *call);
// The same, to the pass's own targets.
void drift_add_effect_to(drift_renderer *renderer, drift_effect effect, drift_graph_pass pass,
                         const drift_effect_call *call);
const char *drift_effect_label(drift_effect effect);

// ---- history.c
// Whether the part of its history with that `_frame` counts.
bool drift_view_follows_on(const drift_view_plan *view, uint64_t part_frame);
// Turns to the other of the pair, and gives it and the one before.
bool drift_history_turn(drift_renderer *renderer, drift_texture_pair *pair,
                        drift_gpu_texture_desc desc, drift_graph_texture now_and_before[2],
                        drift_error *error);
void drift_texture_pair_release(drift_gpu *gpu, drift_texture_pair *pair);
void drift_remember_view(const drift_view_plan *view);
void drift_histories_forget(drift_renderer *renderer);
// After a frame: frees the pictures of views that no longer have TAA.
void drift_histories_age(drift_renderer *renderer);
void drift_histories_release(drift_renderer *renderer);

// ---- tracks.c
// Fills the frame's `past_poses`, unless it has them.
void drift_track_items(drift_frame_plan *frame);
void drift_tracks_release(drift_renderer *renderer);

// ---- motion.c
// Draws it to `target`. With none, it gives what has been drawn, or draws it to a texture of its
// own.
drift_graph_texture drift_view_motion(drift_view_plan *view, drift_graph_texture target);

// ---- temporal.c
void drift_jitter_view(drift_view_plan *view);
// With `drawn_on`, the view's picture is never its history itself.
bool drift_add_temporal_passes(drift_view_plan *view, bool drawn_on, drift_error *error);

// ---- governor.c
// Once a frame. Returns what to multiply its views' sides by.
float drift_govern(drift_renderer *renderer, const drift_frame *frame);

// ---- blurs.c: each replaces the view's picture
void drift_add_focus_passes(drift_view_plan *view);
void drift_add_motion_blur_passes(drift_view_plan *view);
void drift_add_speed_blur_pass(drift_view_plan *view);

// ---- screen_shaders.c
// Fills a read for each that is a live map, and returns a bit for each of those.
int32_t drift_import_shader_maps(drift_renderer *renderer, const drift_shader_inputs *inputs,
                                 drift_graph_texture reads[DRIFT_SHADER_MAPS]);
void drift_add_screen_shader_passes(drift_view_plan *view);

// ---- bloom.c
drift_graph_texture drift_add_bloom_passes(const drift_view_plan *view);

// ---- exposure.c
// Such a view has no meter or lens.
bool drift_view_gives_radiance(const drift_view_plan *view);
// Sets the view's exposure and correction.
bool drift_add_meter_passes(drift_view_plan *view, drift_error *error);
drift_graph_texture drift_add_local_exposure_passes(const drift_view_plan *view);

// ---- present.c
void drift_add_lens_passes(drift_view_plan *view);
// From the frame's target, which has a high range, to the window or the capture.
bool drift_add_display_pass(const drift_frame_plan *frame, drift_graph_texture target,
                            drift_error *error);

#endif
