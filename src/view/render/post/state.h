// What the passes after the scene keep from frame to frame.
#ifndef DRIFT_RENDER_POST_STATE_H
#define DRIFT_RENDER_POST_STATE_H

#include "base/hash.h"
#include "view/render/camera.h"
#include "view/render/pipelines.h"
#include "view/render/shaders/post/values.h"

typedef struct drift_size {
    uint32_t width, height;
} drift_size;

static inline drift_size drift_half_of(drift_size size)
{
    return (drift_size){(size.width + 1) / 2, (size.height + 1) / 2};
}

// In groups, each of which is made when a setting first calls for it.
typedef enum drift_effect {
    DRIFT_EFFECT_CAMERA_MOTION,
    DRIFT_EFFECT_MOVERS,

    DRIFT_EFFECT_CODES,
    DRIFT_EFFECT_GUIDE,
    DRIFT_EFFECT_GATHER,
    DRIFT_EFFECT_ADDED_DEPTH,
    DRIFT_EFFECT_SHARPEN,

    DRIFT_EFFECT_FOCUS_HALVE,
    DRIFT_EFFECT_FOCUS_SPREAD,
    DRIFT_EFFECT_FOCUS_FILL,
    DRIFT_EFFECT_FOCUS_JOIN,
    DRIFT_EFFECT_FASTEST,
    DRIFT_EFFECT_MOTION_BLUR,
    DRIFT_EFFECT_SPEED_BLUR,
    DRIFT_EFFECT_LOCAL_GRID,
    DRIFT_EFFECT_LOCAL_BLUR,

    DRIFT_EFFECT_BLOOM_DOWN,
    DRIFT_EFFECT_BLOOM_UP,

    DRIFT_EFFECT_CELLS,
    DRIFT_EFFECT_TO_TEXTURE,
    DRIFT_EFFECT_TO_RADIANCE,
    DRIFT_EFFECT_TO_DISPLAY,
    DRIFT_EFFECT_TO_NITS,
    DRIFT_EFFECTS,
} drift_effect;

// Two textures that are written in turn.
typedef struct drift_texture_pair {
    drift_gpu_texture each[2];
    uint32_t newest;
} drift_texture_pair;

// Each `_frame` is the one in which that part is the last frame's.
typedef struct drift_view_history {
    uint64_t camera_frame;
    drift_camera camera;
    drift_vec4 wind_gusts;
    double time;

    uint64_t exposure_frame;
    drift_texture_pair exposures; // a texel each

    uint64_t temporal_frame;
    drift_texture_pair pictures, states, motions;
    drift_gpu_texture codes; // a layer for each frame of a period, and one more
    uint32_t coded_frames;
    uint32_t phase, period; // of the jitter
    float pre_exposure;
} drift_view_history;

typedef struct drift_governor {
    uint32_t step; // down from full size
    uint32_t frames;
    float milliseconds;      // in those
    uint32_t wait, patience; // in spells of frames, before it tries a step up without knowing
    bool trying;
} drift_governor;

typedef struct drift_screen_shader_use {
    drift_shader shader;
    drift_shader_inputs inputs;
} drift_screen_shader_use;

typedef struct drift_post {
    drift_gpu_layout layout;
    drift_gpu_pipeline effects[DRIFT_EFFECTS];
    drift_gpu_pipeline presents[DRIFT_OUTPUT_COUNT][2]; // plain, and with the lens
    drift_tone tone;                                    // that they have
    DRIFT_ARRAY(drift_view_history) histories;
    DRIFT_ARRAY(drift_screen_shader_use) screen_shaders; // of this frame
    drift_governor governor;
} drift_post;

typedef struct drift_track {
    uint64_t key; // 0 if there was nothing to draw
    uint32_t mesh;
    drift_affine pose;
    drift_ivec4 rig; // as its dials had it; it and the next are 0 unless it was posed
    uint64_t pose_hash;
} drift_track;

typedef struct drift_track_list {
    DRIFT_ARRAY(drift_track) tracks; // by item
    drift_map by_key;
} drift_track_list;

// Where each item is, and was.
typedef struct drift_tracks {
    drift_track_list now, before;
    drift_map counts; // of items that have no id, by mesh and material
    drift_map poses;  // of the last frame's
    uint64_t next_frame;
} drift_tracks;

static inline bool drift_tracks_follow_on(const drift_tracks *tracks, uint64_t frame)
{
    return frame > 0 && tracks->next_frame == frame;
}

#endif
