// Eight rotations at once, for the kernels that base/wide.h describes.
#ifndef DRIFT_BASE_WIDE_ROTATION_H
#define DRIFT_BASE_WIDE_ROTATION_H

#include "base/wide.h"

typedef struct drift_wide_quat {
    drift_wide3 v;
    drift_wide w;
} drift_wide_quat;

DRIFT_WIDE_INLINE drift_wide_quat drift_wide_quat_inverse(drift_wide_quat q)
{
    return (drift_wide_quat){
        {drift_wide_negate(q.v.x), drift_wide_negate(q.v.y), drift_wide_negate(q.v.z)}, q.w};
}

// Turns by `b`, then by `a`.
DRIFT_WIDE_LONG drift_wide_quat drift_wide_quat_multiply(drift_wide_quat a, drift_wide_quat b)
{
    const drift_wide3 partial = drift_wide3_add_scaled(drift_wide3_cross(a.v, b.v), a.v, b.w);
    return (drift_wide_quat){
        drift_wide3_add_scaled(partial, b.v, a.w),
        drift_wide_subtract(drift_wide_multiply(a.w, b.w), drift_wide3_dot(a.v, b.v))};
}

DRIFT_WIDE_LONG drift_wide3 drift_wide_quat_rotate(drift_wide_quat q, drift_wide3 v)
{
    const drift_wide3 once = drift_wide3_cross(q.v, v);
    const drift_wide3 twice = drift_wide3_add(once, once);
    return drift_wide3_add(drift_wide3_add_scaled(v, twice, q.w), drift_wide3_cross(q.v, twice));
}

// A rotation about `turn` by its length: within 1e-5 radians up to half a circle, and of unit
// length for any. It is the ratio of a polynomial in the turn to its conjugate, which approximates
// exp.
DRIFT_WIDE_LONG drift_wide_quat drift_wide_quat_from_turn(drift_wide3 turn)
{
    const drift_wide square =
        drift_wide_multiply(drift_wide3_dot(turn, turn), drift_wide_splat(0.25f));
    const drift_wide real = drift_wide_add_scaled(
        drift_wide_splat(1), square,
        drift_wide_add_scaled(drift_wide_splat(-3.0f / 28), square, drift_wide_splat(1.0f / 1680)));
    const drift_wide imaginary =
        drift_wide_add_scaled(drift_wide_splat(0.5f), square, drift_wide_splat(-1.0f / 84));
    const drift_wide real_square = drift_wide_multiply(real, real);
    const drift_wide imaginary_square =
        drift_wide_multiply(drift_wide_multiply(imaginary, imaginary), square);
    const drift_wide scale =
        drift_wide_divide(drift_wide_splat(1), drift_wide_add(real_square, imaginary_square));
    return (drift_wide_quat){
        drift_wide3_scale(turn, drift_wide_multiply(drift_wide_multiply(real, imaginary), scale)),
        drift_wide_multiply(drift_wide_subtract(real_square, imaginary_square), scale)};
}

DRIFT_WIDE_INLINE drift_wide drift_wide_hypot(drift_wide a, drift_wide b)
{
    return drift_wide_sqrt(drift_wide_add_scaled(drift_wide_multiply(a, a), b, b));
}

// 2 * atan2(y, x), for an x that is not negative. The angle is halved twice, for a short series.
DRIFT_WIDE_LONG drift_wide drift_wide_double_angle(drift_wide y, drift_wide x)
{
    const drift_wide halved = drift_wide_add(x, drift_wide_hypot(x, y));
    const drift_wide tangent = drift_wide_multiply(
        y, drift_wide_inverse(drift_wide_add(halved, drift_wide_hypot(halved, y))));
    const drift_wide square = drift_wide_negate(drift_wide_multiply(tangent, tangent));
    drift_wide series = drift_wide_splat(0);
#pragma GCC unroll 7
    for (int power = 13; power > 0; power -= 2) {
        series = drift_wide_add_scaled(drift_wide_splat(8 / (float)power), series, square);
    }
    return drift_wide_multiply(series, tangent);
}

#endif
