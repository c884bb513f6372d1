// A clip as it is kept. Tracks that have their keys at the same times lie side by side, so that one
// search and two rows of memory serve them all.
#ifndef DRIFT_ANIMATION_CLIP_H
#define DRIFT_ANIMATION_CLIP_H

#include "base/arena.h"
#include "drift/animation.h"

typedef struct drift_track_group {
    drift_channel channel;
    drift_interpolation interpolation;
    uint32_t key_count;
    uint32_t count, width; // of its values in a row; each morph's weight is one
    float *times;
    uint32_t *targets; // joints, or weights
    float *rows;       // one for each key, or three if it is cubic
} drift_track_group;

struct drift_clip {
    drift_arena arena;
    const drift_skeleton *skeleton;
    drift_track_group *groups;
    drift_clip_event *events;
    uint32_t group_count, event_count;
    float start, seconds;
    bool loop;
};

// ---- sample.c
// A time as whole loops, and the seconds into the next.
typedef struct drift_clip_moment {
    double loops;
    float seconds;
} drift_clip_moment;
drift_clip_moment drift_clip_moment_at(const drift_clip *clip, double time);
// At rest, where the clip says nothing.
drift_joint_pose drift_clip_sample_joint(const drift_clip *clip, uint32_t joint, float seconds);

// ---- retarget.c
// Fits the desc's tracks to its skeleton, into `tracks`, and returns how many it has kept. Their
// new values are in `scratch`.
uint32_t drift_retarget(const drift_clip_desc *desc, drift_arena *scratch,
                        drift_model_track *tracks);

static inline uint32_t drift_weight_count(const drift_skeleton *skeleton, uint32_t joint)
{
    return skeleton->first_weights[joint + 1] - skeleton->first_weights[joint];
}

static inline uint32_t drift_rows_in_a_key(drift_interpolation interpolation)
{
    return interpolation == DRIFT_INTERPOLATE_CUBIC ? 3 : 1;
}

#endif
