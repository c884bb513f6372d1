// Moving texels to and from wide values.
#ifndef DRIFT_GARMENTS_LANES_H
#define DRIFT_GARMENTS_LANES_H

#include "base/wide.h"
#include "view/render/garments/shared.h"

#define HALF_LANES (DRIFT_LANES / 2)

typedef float texel_vector __attribute__((vector_size(sizeof(drift_vec4))));

typedef struct texels {
    drift_wide3 xyz;
    drift_wide w;
} texels;

typedef struct matrices {
    texels rows[MATRIX_TEXELS];
} matrices;

// In bytes, from some base.
typedef struct places {
    ptrdiff_t offsets[DRIFT_LANES];
} places;

DRIFT_WIDE_INLINE places every(ptrdiff_t bytes)
{
    return (places){{0, bytes, 2 * bytes, 3 * bytes, 4 * bytes, 5 * bytes, 6 * bytes, 7 * bytes}};
}

// The texels that one part of eight records names.
DRIFT_WIDE_INLINE places named_by(const drift_vec4 *records, ptrdiff_t record_texels, int part)
{
    places named;
#pragma GCC unroll 8
    for (int lane = 0; lane < DRIFT_LANES; ++lane) {
        const float *parts = (const float *)&records[lane * record_texels];
        named.offsets[lane] = (ptrdiff_t)parts[part] * (ptrdiff_t)sizeof(drift_vec4);
    }
    return named;
}

DRIFT_WIDE_INLINE texels gather(const void *base, places from)
{
    drift_wide rows[HALF_LANES];
#pragma GCC unroll 4
    for (int lane = 0; lane < HALF_LANES; ++lane) {
        texel_vector low;
        texel_vector high;
        memcpy(&low, (const char *)base + from.offsets[lane], sizeof(low));
        memcpy(&high, (const char *)base + from.offsets[lane + HALF_LANES], sizeof(high));
#ifdef __AVX2__
        rows[lane].parts[0] = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
#else
        rows[lane] = (drift_wide){{low, high}};
#endif
    }
    drift_wide_transpose_blocks(rows);
    return (texels){{rows[0], rows[1], rows[2]}, rows[3]};
}

// In order, so that places may overlap.
DRIFT_WIDE_INLINE void scatter(void *base, places to, drift_wide3 xyz, drift_wide w)
{
    drift_wide rows[] = {xyz.x, xyz.y, xyz.z, w};
    drift_wide_transpose_blocks(rows);
#pragma GCC unroll 8
    for (int lane = 0; lane < DRIFT_LANES; ++lane) {
#ifdef __AVX2__
        const drift_wide_part row = rows[lane % HALF_LANES].parts[0];
        const texel_vector texel = lane < HALF_LANES
                                       ? __builtin_shufflevector(row, row, 0, 1, 2, 3)
                                       : __builtin_shufflevector(row, row, 4, 5, 6, 7);
#else
        const texel_vector texel = rows[lane % HALF_LANES].parts[lane / HALF_LANES];
#endif
        memcpy((char *)base + to.offsets[lane], &texel, sizeof(texel));
    }
}

DRIFT_WIDE_LONG texels load_every(const drift_vec4 *first, ptrdiff_t record_texels)
{
    return gather(first, every(record_texels * (ptrdiff_t)sizeof(*first)));
}

DRIFT_WIDE_INLINE texels load(const drift_vec4 *first)
{
    return load_every(first, 1);
}

DRIFT_WIDE_LONG void store(drift_vec4 *first, drift_wide3 xyz, drift_wide w)
{
    scatter(first, every(sizeof(*first)), xyz, w);
}

DRIFT_WIDE_INLINE texels splat_texel(drift_vec4 texel)
{
    return (texels){
        {drift_wide_splat(texel.x), drift_wide_splat(texel.y), drift_wide_splat(texel.z)},
        drift_wide_splat(texel.w)};
}

DRIFT_WIDE_INLINE drift_wide3 turn(const matrices *matrix, drift_wide3 v)
{
    return drift_wide3_make(drift_wide3_dot(matrix->rows[0].xyz, v),
                            drift_wide3_dot(matrix->rows[1].xyz, v),
                            drift_wide3_dot(matrix->rows[2].xyz, v));
}

DRIFT_WIDE_INLINE drift_wide3 apply(const matrices *matrix, drift_wide3 point)
{
    return drift_wide3_add(
        turn(matrix, point),
        drift_wide3_make(matrix->rows[0].w, matrix->rows[1].w, matrix->rows[2].w));
}

DRIFT_WIDE_INLINE drift_wide3 mix(drift_wide3 from, drift_wide3 to, drift_wide share)
{
    return drift_wide3_add_scaled(from, drift_wide3_subtract(to, from), share);
}

// a / b, where b may be zero if a is.
DRIFT_WIDE_INLINE drift_wide ratio(drift_wide a, drift_wide b)
{
    return drift_wide_divide(a, drift_wide_max(b, drift_wide_splat(TINY)));
}

DRIFT_WIDE_INLINE drift_wide3 direction_of(drift_wide3 v)
{
    return drift_wide3_scale(v, ratio(drift_wide_splat(1), drift_wide3_length(v)));
}

// For each of eight records, the sum of the table's matrices by its pairs of an index and a weight.
// With `sorted`, the first pair of no weight ends them.
DRIFT_WIDE_INLINE matrices blend(const drift_vec4 *table, const drift_vec4 *records,
                                 ptrdiff_t record_texels, int pair_count, bool sorted)
{
    // Two wide values that overlap cover a matrix.
    drift_vec4 sums[DRIFT_LANES][4];
    for (int lane = 0; lane < DRIFT_LANES; ++lane) {
        const float *pair = (const float *)&records[lane * record_texels];
        drift_wide upper = drift_wide_splat(0);
        drift_wide lower = upper;
#pragma GCC unroll 3
        for (int i = 0; i < pair_count; ++i, pair += 2) {
            if (sorted && pair[1] == 0) {
                break;
            }
            const drift_vec4 *matrix = table + (ptrdiff_t)pair[0] * MATRIX_TEXELS;
            const drift_wide weight = drift_wide_splat(pair[1]);
            upper = drift_wide_add_scaled(upper, drift_wide_load(matrix), weight);
            lower = drift_wide_add_scaled(lower, drift_wide_load(matrix + 1), weight);
        }
        drift_wide_store(&sums[lane][0], upper);
        drift_wide_store(&sums[lane][2], lower);
    }
    return (matrices){
        {load_every(&sums[0][0], 4), load_every(&sums[0][1], 4), load_every(&sums[0][3], 4)}};
}

DRIFT_WIDE_INLINE drift_mask_part to_short(drift_wide_part value)
{
    // Adding this rounds to a whole number, whose low bits are then those of the float.
    const float rounder = 0x1.8p23f;
    return (drift_mask_part)(value * (float)INT16_MAX + rounder) & UINT16_MAX;
}

// The bits of two signed shorts, for values from -1 to 1.
DRIFT_WIDE_INLINE drift_wide pack_shorts(drift_wide low, drift_wide high)
{
    typedef uint32_t words __attribute__((vector_size(sizeof(drift_wide_part))));
    DRIFT_WIDE_RETURN(drift_wide, (drift_wide_part)((words)to_short(low.parts[part]) |
                                                    (words)to_short(high.parts[part]) << 16));
}

#endif
