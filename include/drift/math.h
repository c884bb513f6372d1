// drift/math.h: vectors, rotations, matrices, and functions that give the same bits everywhere.
//
// All of it uses only + - * / and square root. A tick must use these in place of the C library's
// sin, exp and the rest, whose last bits differ between machines.
#ifndef DRIFT_MATH_H
#define DRIFT_MATH_H

#include "drift/base.h"

#include <float.h>
#include <math.h>

DRIFT_BEGIN_DECLARATIONS

#define DRIFT_PI 3.14159265358979323846
#define DRIFT_PIF 3.14159265358979323846f

typedef struct drift_vec2 {
    float x, y;
} drift_vec2;

typedef struct drift_vec3 {
    float x, y, z;
} drift_vec3;

typedef struct drift_vec4 {
    float x, y, z, w;
} drift_vec4;

// A position in the world.
typedef struct drift_dvec3 {
    double x, y, z;
} drift_dvec3;

// A rotation, of unit length. None is {0, 0, 0, 1}.
typedef struct drift_quat {
    float x, y, z, w;
} drift_quat;

// Columns: where each axis goes.
typedef struct drift_mat3 {
    drift_vec3 x, y, z;
} drift_mat3;

// Column-major, with the translation at 12 to 14.
typedef struct drift_mat4 {
    float m[16];
} drift_mat4;

// Places local coordinates in the world: origin + basis * point.
typedef struct drift_affine {
    drift_dvec3 origin;
    drift_mat3 basis;
} drift_affine;

// An axis-aligned box. Empty when min.x > max.x.
typedef struct drift_bounds {
    drift_vec3 min, max;
} drift_bounds;

// Within 2 units in the last place; angles up to 1e6 radians. None returns NaN for a finite
// argument: asin and acos clamp theirs, log(x <= 0) is -DBL_MAX, and exp stops at DBL_MAX.
double drift_sin(double angle);
double drift_cos(double angle);
double drift_atan2(double y, double x);
double drift_exp(double x);
double drift_log(double x);
// Within 4 units in the last place.
double drift_tan(double angle);
double drift_asin(double x);
double drift_acos(double x);
// The relative error is about 2e-16 * (1 + |exponent * log(base)|). A negative base needs a whole
// exponent, and otherwise gives 0.
double drift_pow(double base, double exponent);

static inline float drift_min(float a, float b)
{
    return a < b ? a : b;
}
static inline float drift_max(float a, float b)
{
    return a > b ? a : b;
}
static inline float drift_clamp(float x, float low, float high)
{
    return drift_min(drift_max(x, low), high);
}
static inline float drift_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}
static inline float drift_radians(float degrees)
{
    return degrees * (DRIFT_PIF / 180);
}
static inline uint32_t drift_min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}
static inline uint32_t drift_max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline drift_vec3 drift_vec3_make(float x, float y, float z)
{
    const drift_vec3 result = {x, y, z};
    return result;
}
static inline drift_vec3 drift_vec3_splat(float value)
{
    return drift_vec3_make(value, value, value);
}
static inline drift_vec3 drift_vec3_add(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline drift_vec3 drift_vec3_subtract(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline drift_vec3 drift_vec3_multiply(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline drift_vec3 drift_vec3_scale(drift_vec3 v, float factor)
{
    return drift_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

// a + b * factor
static inline drift_vec3 drift_vec3_add_scaled(drift_vec3 a, drift_vec3 b, float factor)
{
    return drift_vec3_add(a, drift_vec3_scale(b, factor));
}
static inline drift_vec3 drift_vec3_negate(drift_vec3 v)
{
    return drift_vec3_make(-v.x, -v.y, -v.z);
}
static inline drift_vec3 drift_vec3_abs(drift_vec3 v)
{
    return drift_vec3_make(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}
static inline drift_vec3 drift_vec3_min(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_make(drift_min(a.x, b.x), drift_min(a.y, b.y), drift_min(a.z, b.z));
}
static inline drift_vec3 drift_vec3_max(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_make(drift_max(a.x, b.x), drift_max(a.y, b.y), drift_max(a.z, b.z));
}
static inline drift_vec3 drift_vec3_lerp(drift_vec3 a, drift_vec3 b, float t)
{
    return drift_vec3_add_scaled(a, drift_vec3_subtract(b, a), t);
}
static inline float drift_vec3_dot(drift_vec3 a, drift_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline drift_vec3 drift_vec3_cross(drift_vec3 a, drift_vec3 b)
{
    return drift_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float drift_vec3_length(drift_vec3 v)
{
    return sqrtf(drift_vec3_dot(v, v));
}

// Zero if `v` is too short to have a direction.
static inline drift_vec3 drift_vec3_normalize(drift_vec3 v)
{
    const float square = drift_vec3_dot(v, v);
    return drift_vec3_scale(v, square > FLT_MIN ? 1 / sqrtf(square) : 0);
}
static inline bool drift_vec3_finite(drift_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// Some unit vector at right angles to the unit vector `v`.
drift_vec3 drift_vec3_perpendicular(drift_vec3 v);

static inline drift_vec4 drift_vec4_from(drift_vec3 v, float w)
{
    const drift_vec4 result = {v.x, v.y, v.z, w};
    return result;
}

static inline drift_vec3 drift_vec4_xyz(drift_vec4 v)
{
    return drift_vec3_make(v.x, v.y, v.z);
}

// a + b * factor
static inline drift_vec4 drift_vec4_add_scaled(drift_vec4 a, drift_vec4 b, float factor)
{
    const drift_vec4 result = {a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor,
                               a.w + b.w * factor};
    return result;
}

static inline drift_dvec3 drift_dvec3_make(double x, double y, double z)
{
    const drift_dvec3 result = {x, y, z};
    return result;
}
static inline drift_dvec3 drift_dvec3_offset(drift_dvec3 position, drift_vec3 offset)
{
    return drift_dvec3_make(position.x + offset.x, position.y + offset.y, position.z + offset.z);
}

// a - b, subtracted before it is narrowed.
static inline drift_vec3 drift_dvec3_difference(drift_dvec3 a, drift_dvec3 b)
{
    return drift_vec3_make((float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z));
}
static inline drift_dvec3 drift_dvec3_lerp(drift_dvec3 a, drift_dvec3 b, double t)
{
    return drift_dvec3_make(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}
static inline drift_dvec3 drift_dvec3_from(drift_vec3 v)
{
    return drift_dvec3_make(v.x, v.y, v.z);
}
static inline drift_vec3 drift_vec3_from(drift_dvec3 v)
{
    return drift_vec3_make((float)v.x, (float)v.y, (float)v.z);
}
static inline bool drift_dvec3_finite(drift_dvec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline drift_quat drift_quat_make(float x, float y, float z, float w)
{
    const drift_quat result = {x, y, z, w};
    return result;
}
static inline drift_quat drift_quat_identity(void)
{
    return drift_quat_make(0, 0, 0, 1);
}
static inline drift_quat drift_quat_inverse(drift_quat q)
{
    return drift_quat_make(-q.x, -q.y, -q.z, q.w);
}
static inline float drift_quat_dot(drift_quat a, drift_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// Turns by `b`, then by `a`.
static inline drift_quat drift_quat_multiply(drift_quat a, drift_quat b)
{
    return drift_quat_make(a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                           a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                           a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                           a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}

// No rotation if `q` is zero.
static inline drift_quat drift_quat_normalize(drift_quat q)
{
    const float square = drift_quat_dot(q, q);
    if (!(square > FLT_MIN)) {
        return drift_quat_identity();
    }
    const float scale = 1 / sqrtf(square);
    return drift_quat_make(q.x * scale, q.y * scale, q.z * scale, q.w * scale);
}

static inline drift_vec3 drift_quat_rotate(drift_quat q, drift_vec3 v)
{
    const drift_vec3 axis = drift_vec3_make(q.x, q.y, q.z);
    const drift_vec3 twice = drift_vec3_scale(drift_vec3_cross(axis, v), 2);
    return drift_vec3_add(drift_vec3_add_scaled(v, twice, q.w), drift_vec3_cross(axis, twice));
}

// Counter-clockwise, seen from the tip of `axis`, which may have any length.
drift_quat drift_quat_axis_angle(drift_vec3 axis, float angle);
// Yaw 0 faces -Z and positive yaw turns toward +X; positive pitch looks up.
drift_quat drift_quat_yaw_pitch(float yaw, float pitch);
// Points -Z along `forward`, with +Y as near to `up` as it can be. Valid for any two vectors.
drift_quat drift_quat_look(drift_vec3 forward, drift_vec3 up);
// `basis` must be a pure rotation.
drift_quat drift_quat_from_mat3(drift_mat3 basis);
// The least turn from one direction to another. Either may have any length.
drift_quat drift_quat_between(drift_vec3 from, drift_vec3 to);
// A normalised blend, the short way round.
drift_quat drift_quat_blend(drift_quat a, drift_quat b, float t);

static inline drift_mat3 drift_mat3_make(drift_vec3 x, drift_vec3 y, drift_vec3 z)
{
    const drift_mat3 result = {x, y, z};
    return result;
}
static inline drift_mat3 drift_mat3_identity(void)
{
    const drift_mat3 result = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return result;
}

static inline drift_mat3 drift_mat3_from_quat(drift_quat q)
{
    const drift_mat3 result = {
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)},
        {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)},
        {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)},
    };
    return result;
}

static inline drift_vec3 drift_mat3_apply(drift_mat3 m, drift_vec3 v)
{
    const drift_vec3 partial = drift_vec3_add_scaled(drift_vec3_scale(m.x, v.x), m.y, v.y);
    return drift_vec3_add_scaled(partial, m.z, v.z);
}

// Applies `b`, then `a`.
static inline drift_mat3 drift_mat3_multiply(drift_mat3 a, drift_mat3 b)
{
    return drift_mat3_make(drift_mat3_apply(a, b.x), drift_mat3_apply(a, b.y),
                           drift_mat3_apply(a, b.z));
}
static inline drift_mat3 drift_mat3_transpose(drift_mat3 m)
{
    const drift_mat3 result = {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
    return result;
}
static inline float drift_mat3_determinant(drift_mat3 m)
{
    return drift_vec3_dot(m.x, drift_vec3_cross(m.y, m.z));
}

// Zero if `m` has no inverse.
drift_mat3 drift_mat3_inverse(drift_mat3 m);

drift_mat4 drift_mat4_identity(void);
drift_mat4 drift_mat4_from_rows(drift_vec4 x, drift_vec4 y, drift_vec4 z, drift_vec4 w);
// Applies `b`, then `a`.
drift_mat4 drift_mat4_multiply(const drift_mat4 *a, const drift_mat4 *b);
drift_vec4 drift_mat4_apply(const drift_mat4 *matrix, drift_vec4 v);
drift_mat4 drift_mat4_from_affine(const drift_affine *affine);
// Ignores the bottom row.
drift_affine drift_affine_from_mat4(const drift_mat4 *matrix);

// Scales, then turns, then moves.
static inline drift_affine drift_affine_make(drift_dvec3 position, drift_quat rotation,
                                             drift_vec3 scale)
{
    const drift_mat3 turn = drift_mat3_from_quat(rotation);
    const drift_affine result = {position,
                                 {drift_vec3_scale(turn.x, scale.x),
                                  drift_vec3_scale(turn.y, scale.y),
                                  drift_vec3_scale(turn.z, scale.z)}};
    return result;
}

static inline drift_affine drift_affine_at(drift_dvec3 position)
{
    const drift_affine result = {position, drift_mat3_identity()};
    return result;
}
static inline drift_affine drift_affine_identity(void)
{
    return drift_affine_at(drift_dvec3_make(0, 0, 0));
}
static inline drift_dvec3 drift_affine_apply(const drift_affine *affine, drift_vec3 point)
{
    return drift_dvec3_offset(affine->origin, drift_mat3_apply(affine->basis, point));
}

// Applies `child`, then `parent`.
drift_affine drift_affine_multiply(const drift_affine *parent, const drift_affine *child);
// Zero if it has none.
drift_affine drift_affine_inverse(const drift_affine *affine);

static inline drift_bounds drift_bounds_make(drift_vec3 min, drift_vec3 max)
{
    const drift_bounds result = {min, max};
    return result;
}
static inline drift_bounds drift_bounds_empty(void)
{
    return drift_bounds_make(drift_vec3_splat(FLT_MAX), drift_vec3_splat(-FLT_MAX));
}
static inline bool drift_bounds_is_empty(drift_bounds bounds)
{
    return bounds.min.x > bounds.max.x;
}
static inline drift_bounds drift_bounds_include(drift_bounds bounds, drift_vec3 point)
{
    return drift_bounds_make(drift_vec3_min(bounds.min, point), drift_vec3_max(bounds.max, point));
}
static inline drift_bounds drift_bounds_union(drift_bounds a, drift_bounds b)
{
    return drift_bounds_make(drift_vec3_min(a.min, b.min), drift_vec3_max(a.max, b.max));
}
static inline drift_vec3 drift_bounds_center(drift_bounds bounds)
{
    return drift_vec3_scale(drift_vec3_add(bounds.min, bounds.max), 0.5f);
}
static inline drift_vec3 drift_bounds_size(drift_bounds bounds)
{
    return drift_vec3_subtract(bounds.max, bounds.min);
}

// The half size of the axis-aligned box round a box of `half_size` once `basis` is applied.
static inline drift_vec3 drift_mat3_apply_extent(drift_mat3 basis, drift_vec3 half_size)
{
    const drift_mat3 reach = {drift_vec3_abs(basis.x), drift_vec3_abs(basis.y),
                              drift_vec3_abs(basis.z)};
    return drift_mat3_apply(reach, half_size);
}

// The box round `bounds` once placed. An empty box stays empty.
drift_bounds drift_bounds_transform(drift_bounds bounds, const drift_affine *affine);

DRIFT_END_DECLARATIONS
#endif
