// Turning at a steady rate from one rotation to another, with no trigonometry. Each one's weight,
// sin(share * angle) / sin(angle), is a series in cos(angle) - 1, as Eberly gives it.
#ifndef DRIFT_ANIMATION_ARC_H
#define DRIFT_ANIMATION_ARC_H

#include "drift/math.h"

enum {
    DRIFT_ARC_TERMS = 5
};
// Of 1 - cos(angle), up to which that many terms are as exact as a float: a turn of 57 degrees.
#define DRIFT_ARC_NEAR 0.12f

// One share of the way, for any number of pairs.
typedef struct drift_arc {
    drift_vec2 terms[DRIFT_ARC_TERMS]; // of the first's weight, and the second's
} drift_arc;

drift_arc drift_arc_make(float share);
drift_vec2 drift_arc_far_weights(const drift_arc *arc, float cosine_less_one);

static inline drift_quat drift_arc_follow(const drift_arc *arc, drift_quat a, drift_quat b)
{
    const float cosine = drift_quat_dot(a, b);
    const float gap = fabsf(cosine) - 1;
    drift_vec2 weights = arc->terms[DRIFT_ARC_TERMS - 1];
#pragma GCC unroll 4
    for (int i = DRIFT_ARC_TERMS - 2; i >= 0; --i) {
        weights.x = weights.x * gap + arc->terms[i].x;
        weights.y = weights.y * gap + arc->terms[i].y;
    }
    if (gap < -DRIFT_ARC_NEAR) {
        weights = drift_arc_far_weights(arc, gap);
    }
    const float keep = weights.x;
    const float take = cosine < 0 ? -weights.y : weights.y;
    return (drift_quat){a.x * keep + b.x * take, a.y * keep + b.y * take, a.z * keep + b.z * take,
                        a.w * keep + b.w * take};
}

drift_quat drift_slerp(drift_quat a, drift_quat b, float share);

// From 0 to 1; NaN gives 0.
static inline float drift_share(float value)
{
    return drift_clamp(value, 0, 1);
}

#endif
