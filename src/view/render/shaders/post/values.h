// What C hands to the passes after the scene, laid out as in shared.h.
#ifndef DRIFT_RENDER_POST_VALUES_H
#define DRIFT_RENDER_POST_VALUES_H

#include "view/render/shaders/shared.h"

#define CONSTANT_TONE 0
#define CONSTANT_LENS 1
#define TONE_LINEAR 6 // no curve, and not encoded for a display

#define HELD_BLUR 0.015625f // marks a view model's texels, which have none
#define MOVER_TEXELS 4

// How far a pixel is from what it was a period ago, in codes of about a hundredth.
#define SLIGHT_CHANGE 8.0f
#define GREAT_CHANGE 24.0f
#define CHANGED 128.0f
#define UNCOVERED 256.0f // by a thing that has gone with no motion to tell of it

#define LOCAL_TILES 32
#define LOCAL_BANDS 10

SHARED_STRUCT(motion_values)
{
    // To the last frame's clip space, with distance ahead for z. For a mover it is from the world,
    // and for the rest from (clip x, clip y, 1, 1 / distance), or the distance if orthographic.
    drift_mat4 past;
    drift_vec4 ahead;
    drift_vec4 past_wind;
    float jitter_x, jitter_y; // added to clip space, they take it out
    float orthographic, camera_moved;

    // Of one call's movers.
    int first_texel, texels_an_instance, held, layered;
    float sway, seconds_ago, spare, other_spare;
};

SHARED_STRUCT(temporal_values)
{
    float jitter_x, jitter_y; // in the scene's pixels, right and down
    float gain;               // from the history's light to the scene's; 0 if there is none
    float sharpen;
    float layer, earlier_layer; // of the codes: this frame's, and a period before, or -1
    float settling_age, settled_age;
    float width, height, spare, other_spare; // of the history
};

// Multiplies the scene's light so that white is 1.
SHARED_STRUCT(exposure_values)
{
    float scale;
    float metered; // how much the meter's correction counts
    float spare, other_spare;
};

SHARED_STRUCT(focus_values)
{
    exposure_values correction;
    drift_vec4 ahead;
    float focus_distance, focus_range;
    float radius; // of full blur, in texels at half size
    int taps;
};

SHARED_STRUCT(streak_values)
{
    exposure_values correction;
    float scale_x, scale_y; // from motion to pixels of streak; or how far a tile's reads reach
    float longest;          // in pixels
    int taps;               // along a side of a tile
};

SHARED_STRUCT(screen_shader_values)
{
    exposure_values exposure;
    drift_vec4 ahead;
    drift_vec4 given[4];
    float time, see_through;
    int maps, spare; // a bit for each that it has; above those, for each that is grey
};

// As drift_alpha_mode.
#define ALPHA_MASK 1
#define ALPHA_ADDITIVE 3

SHARED_STRUCT(shader_pass_values)
{
    drift_mat4 clip_from_local;
    drift_vec4 ahead;
    drift_vec4 eye_white; // in its own axes; and what the scene holds for white
    drift_vec4 screen;    // clip space for a metre right, and up; the target's size
    drift_vec4 given[4];
    float time, seconds;
    int columns, rows;
    int blank; // its cells hold nothing yet
    int alpha_mode;
    int maps;      // a bit for each that it has; above those, for each that is grey
    float metered; // how much the meter's correction counts
    float solid_alpha, spare, other_spare, last_spare;
};

SHARED_STRUCT(bloom_values)
{
    exposure_values exposure;
    drift_vec4 tint, wider_tint;
    float threshold, knee, spare, other_spare;
};

SHARED_STRUCT(present_values)
{
    exposure_values exposure;
    float dither, stretched, see_through;
    float shadow_side; // if it is to show that much of the depth instead
    float bloom, local_exposure, vignette, grade;
    float fringe, fringe_start, grain, grain_seed;
    float aspect, headroom; // the second in whites, over white
    float film_slope, film_black_clip;
    // The film curve's ends: each one's height, and where it meets the straight part.
    float toe_height, toe_start, shoulder_height, shoulder_start;
    float film_white_clip, film_start, spare, other_spare;
    drift_vec4 veil;
};

#endif
