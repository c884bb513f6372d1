// Eight floats at once: one 256-bit vector under AVX2, and two 128-bit halves elsewhere.
//
// Both forms have the same layout and give the same bits, so a kernel file is compiled once for
// each and chosen at run time. Pass these by value only to inline functions.
#ifndef DRIFT_BASE_WIDE_H
#define DRIFT_BASE_WIDE_H

#include "drift/math.h"

#include <string.h>

enum {
    DRIFT_LANES = 8
};

#ifdef __AVX2__
#define DRIFT_WIDE_PARTS 1
#else
#define DRIFT_WIDE_PARTS 2
#endif
#define DRIFT_PART_LANES (DRIFT_LANES / DRIFT_WIDE_PARTS)
#ifdef DRIFT_SANITIZE
// With a check on each copy of each inlined value, a kernel file takes minutes to compile.
#define DRIFT_WIDE_INLINE static inline
#else
#define DRIFT_WIDE_INLINE static inline __attribute__((always_inline))
#endif
// For a long function with many callers, of which a build for size keeps one copy.
#ifdef __OPTIMIZE_SIZE__
#define DRIFT_WIDE_LONG static __attribute__((noinline, unused))
#else
#define DRIFT_WIDE_LONG DRIFT_WIDE_INLINE
#endif

typedef float drift_wide_part __attribute__((vector_size(sizeof(float) * DRIFT_PART_LANES)));
typedef int32_t drift_mask_part __attribute__((vector_size(sizeof(float) * DRIFT_PART_LANES)));

typedef struct drift_wide {
    _Alignas(32) drift_wide_part parts[DRIFT_WIDE_PARTS];
} drift_wide;

// The result of a comparison, for drift_wide_select().
typedef struct drift_wide_mask {
    drift_mask_part parts[DRIFT_WIDE_PARTS];
} drift_wide_mask;

typedef struct drift_wide3 {
    drift_wide x, y, z;
} drift_wide3;

// Returns a `type` whose every part is `expression`, in which `part` is the part's number.
#define DRIFT_WIDE_RETURN(type, expression)                                                        \
    type result;                                                                                   \
    _Pragma("GCC unroll 2") for (int part = 0; part < DRIFT_WIDE_PARTS; part++)                    \
    {                                                                                              \
        result.parts[part] = (expression);                                                         \
    }                                                                                              \
    return result

// Whether this processor can run a kernel that was compiled for AVX2.
static inline bool drift_wide_has_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

DRIFT_WIDE_INLINE drift_wide_part drift_wide_part_load(const void *floats, int part)
{
    drift_wide_part result;
    memcpy(&result, (const char *)floats + part * sizeof(result), sizeof(result));
    return result;
}

// Eight floats, with any alignment.
DRIFT_WIDE_INLINE drift_wide drift_wide_load(const void *floats)
{
    DRIFT_WIDE_RETURN(drift_wide, drift_wide_part_load(floats, part));
}

DRIFT_WIDE_INLINE void drift_wide_store(void *floats, drift_wide value)
{
#pragma GCC unroll 2
    for (int part = 0; part < DRIFT_WIDE_PARTS; part++) {
        const drift_wide_part stored = value.parts[part];
        memcpy((char *)floats + part * sizeof(stored), &stored, sizeof(stored));
    }
}

DRIFT_WIDE_INLINE float drift_wide_lane(const drift_wide *value, uint32_t lane)
{
    return value->parts[lane / DRIFT_PART_LANES][lane % DRIFT_PART_LANES];
}

DRIFT_WIDE_INLINE drift_wide drift_wide_splat(float value)
{
    // Subtracting zero, unlike adding it, keeps the sign of a zero.
    DRIFT_WIDE_RETURN(drift_wide, value - (drift_wide_part){0});
}
DRIFT_WIDE_INLINE drift_wide drift_wide_add(drift_wide a, drift_wide b)
{
    DRIFT_WIDE_RETURN(drift_wide, a.parts[part] + b.parts[part]);
}
DRIFT_WIDE_INLINE drift_wide drift_wide_subtract(drift_wide a, drift_wide b)
{
    DRIFT_WIDE_RETURN(drift_wide, a.parts[part] - b.parts[part]);
}
DRIFT_WIDE_INLINE drift_wide drift_wide_multiply(drift_wide a, drift_wide b)
{
    DRIFT_WIDE_RETURN(drift_wide, a.parts[part] * b.parts[part]);
}
DRIFT_WIDE_INLINE drift_wide drift_wide_divide(drift_wide a, drift_wide b)
{
    DRIFT_WIDE_RETURN(drift_wide, a.parts[part] / b.parts[part]);
}
DRIFT_WIDE_INLINE drift_wide drift_wide_negate(drift_wide value)
{
    DRIFT_WIDE_RETURN(drift_wide, -value.parts[part]);
}

// a + b * factor, rounded twice.
DRIFT_WIDE_INLINE drift_wide drift_wide_add_scaled(drift_wide a, drift_wide b, drift_wide factor)
{
    return drift_wide_add(a, drift_wide_multiply(b, factor));
}

DRIFT_WIDE_INLINE drift_wide_part drift_wide_part_sqrt(drift_wide_part value)
{
#if defined(__AVX2__)
    return __builtin_ia32_sqrtps256(value);
#elif defined(__SSE2__)
    return __builtin_ia32_sqrtps(value);
#else
    return (drift_wide_part){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}
DRIFT_WIDE_INLINE drift_wide drift_wide_sqrt(drift_wide value)
{
    DRIFT_WIDE_RETURN(drift_wide, drift_wide_part_sqrt(value.parts[part]));
}

DRIFT_WIDE_INLINE drift_wide_mask drift_wide_greater(drift_wide a, drift_wide b)
{
    DRIFT_WIDE_RETURN(drift_wide_mask, a.parts[part] > b.parts[part]);
}
DRIFT_WIDE_INLINE drift_wide_mask drift_wide_both(drift_wide_mask a, drift_wide_mask b)
{
    DRIFT_WIDE_RETURN(drift_wide_mask, a.parts[part] & b.parts[part]);
}

// mask ? a : b
DRIFT_WIDE_INLINE drift_wide drift_wide_select(drift_wide_mask mask, drift_wide a, drift_wide b)
{
    DRIFT_WIDE_RETURN(drift_wide,
                      (drift_wide_part)((mask.parts[part] & (drift_mask_part)a.parts[part]) |
                                        (~mask.parts[part] & (drift_mask_part)b.parts[part])));
}

// Compare and select, since processors' own minimum and maximum disagree about zeros. Those of x86
// are defined as exactly this.
DRIFT_WIDE_INLINE drift_wide drift_wide_min(drift_wide a, drift_wide b)
{
#ifdef __AVX2__
    DRIFT_WIDE_RETURN(drift_wide, __builtin_ia32_minps256(a.parts[part], b.parts[part]));
#elif defined(__SSE2__)
    DRIFT_WIDE_RETURN(drift_wide, __builtin_ia32_minps(a.parts[part], b.parts[part]));
#else
    return drift_wide_select(drift_wide_greater(b, a), a, b);
#endif
}
DRIFT_WIDE_INLINE drift_wide drift_wide_max(drift_wide a, drift_wide b)
{
#ifdef __AVX2__
    DRIFT_WIDE_RETURN(drift_wide, __builtin_ia32_maxps256(a.parts[part], b.parts[part]));
#elif defined(__SSE2__)
    DRIFT_WIDE_RETURN(drift_wide, __builtin_ia32_maxps(a.parts[part], b.parts[part]));
#else
    return drift_wide_select(drift_wide_greater(a, b), a, b);
#endif
}

// The greatest of the lanes.
DRIFT_WIDE_INLINE float drift_wide_greatest(drift_wide value)
{
    float lanes[DRIFT_LANES];
    drift_wide_store(lanes, value);
    return drift_max(drift_max(drift_max(lanes[0], lanes[4]), drift_max(lanes[1], lanes[5])),
                     drift_max(drift_max(lanes[2], lanes[6]), drift_max(lanes[3], lanes[7])));
}

// Holds a value within `most` of zero. What is not a number becomes `most`.
DRIFT_WIDE_INLINE drift_wide drift_wide_limit(drift_wide value, float most)
{
    return drift_wide_max(drift_wide_min(value, drift_wide_splat(most)), drift_wide_splat(-most));
}

// 1 / value, or 0 where `value` is not positive.
DRIFT_WIDE_INLINE drift_wide drift_wide_inverse(drift_wide value)
{
    const drift_wide least = drift_wide_splat(FLT_MIN);
    const drift_wide inverse = drift_wide_divide(drift_wide_splat(1), drift_wide_max(value, least));
    return drift_wide_select(drift_wide_greater(value, least), inverse, drift_wide_splat(0));
}

#ifdef __AVX2__
#define DRIFT_WIDE_ZIP_LOW 0, 8, 1, 9, 4, 12, 5, 13
#define DRIFT_WIDE_ZIP_HIGH 2, 10, 3, 11, 6, 14, 7, 15
#define DRIFT_WIDE_PAIRS_LOW 0, 1, 8, 9, 4, 5, 12, 13
#define DRIFT_WIDE_PAIRS_HIGH 2, 3, 10, 11, 6, 7, 14, 15
#else
#define DRIFT_WIDE_ZIP_LOW 0, 4, 1, 5
#define DRIFT_WIDE_ZIP_HIGH 2, 6, 3, 7
#define DRIFT_WIDE_PAIRS_LOW 0, 1, 4, 5
#define DRIFT_WIDE_PAIRS_HIGH 2, 3, 6, 7
#endif

// Transposes each block of four by four in four rows.
DRIFT_WIDE_INLINE void drift_wide_transpose_blocks(drift_wide rows[4])
{
#pragma GCC unroll 2
    for (int part = 0; part < DRIFT_WIDE_PARTS; part++) {
        const drift_wide_part a = rows[0].parts[part];
        const drift_wide_part b = rows[1].parts[part];
        const drift_wide_part c = rows[2].parts[part];
        const drift_wide_part d = rows[3].parts[part];
        const drift_wide_part ab_low = __builtin_shufflevector(a, b, DRIFT_WIDE_ZIP_LOW);
        const drift_wide_part ab_high = __builtin_shufflevector(a, b, DRIFT_WIDE_ZIP_HIGH);
        const drift_wide_part cd_low = __builtin_shufflevector(c, d, DRIFT_WIDE_ZIP_LOW);
        const drift_wide_part cd_high = __builtin_shufflevector(c, d, DRIFT_WIDE_ZIP_HIGH);
        rows[0].parts[part] = __builtin_shufflevector(ab_low, cd_low, DRIFT_WIDE_PAIRS_LOW);
        rows[1].parts[part] = __builtin_shufflevector(ab_low, cd_low, DRIFT_WIDE_PAIRS_HIGH);
        rows[2].parts[part] = __builtin_shufflevector(ab_high, cd_high, DRIFT_WIDE_PAIRS_LOW);
        rows[3].parts[part] = __builtin_shufflevector(ab_high, cd_high, DRIFT_WIDE_PAIRS_HIGH);
    }
}

// Turns eight records of eight floats into a wide value for each field, or back again.
DRIFT_WIDE_INLINE void drift_wide_transpose(drift_wide rows[DRIFT_LANES])
{
    drift_wide_transpose_blocks(rows);
    drift_wide_transpose_blocks(rows + 4);
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
        const drift_wide upper = rows[row];
        const drift_wide lower = rows[row + 4];
#ifdef __AVX2__
        rows[row].parts[0] =
            __builtin_shufflevector(upper.parts[0], lower.parts[0], 0, 1, 2, 3, 8, 9, 10, 11);
        rows[row + 4].parts[0] =
            __builtin_shufflevector(upper.parts[0], lower.parts[0], 4, 5, 6, 7, 12, 13, 14, 15);
#else
        rows[row].parts[1] = lower.parts[0];
        rows[row + 4].parts[0] = upper.parts[1];
#endif
    }
}

DRIFT_WIDE_INLINE drift_wide3 drift_wide3_make(drift_wide x, drift_wide y, drift_wide z)
{
    const drift_wide3 result = {x, y, z};
    return result;
}
DRIFT_WIDE_INLINE drift_vec3 drift_wide3_lane(const drift_wide3 *v, uint32_t lane)
{
    return drift_vec3_make(drift_wide_lane(&v->x, lane), drift_wide_lane(&v->y, lane),
                           drift_wide_lane(&v->z, lane));
}
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_add(drift_wide3 a, drift_wide3 b)
{
    return drift_wide3_make(drift_wide_add(a.x, b.x), drift_wide_add(a.y, b.y),
                            drift_wide_add(a.z, b.z));
}
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_subtract(drift_wide3 a, drift_wide3 b)
{
    return drift_wide3_make(drift_wide_subtract(a.x, b.x), drift_wide_subtract(a.y, b.y),
                            drift_wide_subtract(a.z, b.z));
}
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_scale(drift_wide3 v, drift_wide factor)
{
    return drift_wide3_make(drift_wide_multiply(v.x, factor), drift_wide_multiply(v.y, factor),
                            drift_wide_multiply(v.z, factor));
}
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_multiply(drift_wide3 a, drift_wide3 b)
{
    return drift_wide3_make(drift_wide_multiply(a.x, b.x), drift_wide_multiply(a.y, b.y),
                            drift_wide_multiply(a.z, b.z));
}
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_select(drift_wide_mask mask, drift_wide3 a, drift_wide3 b)
{
    return drift_wide3_make(drift_wide_select(mask, a.x, b.x), drift_wide_select(mask, a.y, b.y),
                            drift_wide_select(mask, a.z, b.z));
}
// Each part by itself.
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_limit(drift_wide3 v, float most)
{
    return drift_wide3_make(drift_wide_limit(v.x, most), drift_wide_limit(v.y, most),
                            drift_wide_limit(v.z, most));
}

// a + b * factor
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_add_scaled(drift_wide3 a, drift_wide3 b,
                                                     drift_wide factor)
{
    return drift_wide3_add(a, drift_wide3_scale(b, factor));
}
DRIFT_WIDE_INLINE drift_wide drift_wide3_dot(drift_wide3 a, drift_wide3 b)
{
    const drift_wide partial = drift_wide_add_scaled(drift_wide_multiply(a.x, b.x), a.y, b.y);
    return drift_wide_add_scaled(partial, a.z, b.z);
}
DRIFT_WIDE_INLINE drift_wide drift_wide3_length(drift_wide3 v)
{
    return drift_wide_sqrt(drift_wide3_dot(v, v));
}
DRIFT_WIDE_INLINE drift_wide3 drift_wide3_cross(drift_wide3 a, drift_wide3 b)
{
    return drift_wide3_make(
        drift_wide_subtract(drift_wide_multiply(a.y, b.z), drift_wide_multiply(a.z, b.y)),
        drift_wide_subtract(drift_wide_multiply(a.z, b.x), drift_wide_multiply(a.x, b.z)),
        drift_wide_subtract(drift_wide_multiply(a.x, b.y), drift_wide_multiply(a.y, b.x)));
}

#endif
