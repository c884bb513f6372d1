#ifndef DRIFT_GAME_CAMERA_EASING_H
#define DRIFT_GAME_CAMERA_EASING_H

#include "drift/math.h"

// Of a gap that closes at that rate, or at once if that is 0.
static inline float drift_share_left(float rate, float seconds)
{
    return rate > 0 ? (float)drift_exp(-(double)rate * drift_max(seconds, 0)) : 0;
}

#endif
