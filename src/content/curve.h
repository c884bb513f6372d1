// Cubic Bézier curves in the plane.
#ifndef DRIFT_CONTENT_CURVE_H
#define DRIFT_CONTENT_CURVE_H

#include "drift/math.h"

static inline drift_vec2 drift_curve_between(drift_vec2 a, drift_vec2 b, float t)
{
    return (drift_vec2){drift_lerp(a.x, b.x, t), drift_lerp(a.y, b.y, t)};
}

// With a, b and c all t, the point at t. With some s and the rest t, a control point of the part
// from s to t.
static inline drift_vec2 drift_curve_blossom(const drift_vec2 points[4], float a, float b, float c)
{
    const drift_vec2 first = drift_curve_between(points[0], points[1], a);
    const drift_vec2 middle = drift_curve_between(points[1], points[2], a);
    const drift_vec2 last = drift_curve_between(points[2], points[3], a);
    return drift_curve_between(drift_curve_between(first, middle, b),
                               drift_curve_between(middle, last, b), c);
}

#endif
