#include "view/audio/inserts/kernels.h"

#include "base/wide.h"
#include "view/audio/inserts/kinds.h"

#ifdef DRIFT_KERNELS_AVX2
#define KERNELS drift_insert_kernels_avx2
#else
#define KERNELS drift_insert_kernels_portable
#endif

#define UNROLLED _Pragma("GCC unroll 16")
#define CROSSOVER_SHARE 0.2534f // t / (1 + t), where t is tan(pi * 5 kHz / the rate)

enum {
    LINES = DRIFT_REVERB_LINES,
    TILE = DRIFT_LANES * DRIFT_LANES,
};

static void add(float *sum, const float *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i += DRIFT_LANES) {
        drift_wide_store(sum + i,
                         drift_wide_add(drift_wide_load(sum + i), drift_wide_load(values + i)));
    }
}

// ---- The reverb

// For this size, gcc's memcpy() is several times as slow.
static void copy_block(float *to, const float *from)
{
    for (int i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
        drift_wide_store(to + i, drift_wide_load(from + i));
    }
}

DRIFT_WIDE_INLINE drift_wide flush(drift_wide value)
{
    const drift_wide size = drift_wide_max(value, drift_wide_negate(value));
    return drift_wide_select(drift_wide_greater(size, drift_wide_splat(DRIFT_FAINTEST)), value,
                             drift_wide_splat(0));
}

static void scale_line(float *line, float from, float to)
{
    static const float counts[DRIFT_LANES] = {1, 2, 3, 4, 5, 6, 7, 8};
    const float step = (to - from) / (float)DRIFT_BLOCK_FRAMES;
    drift_wide gain = drift_wide_add_scaled(drift_wide_splat(from), drift_wide_load(counts),
                                            drift_wide_splat(step));
    for (int i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
        drift_wide_store(line + i, drift_wide_multiply(flush(drift_wide_load(line + i)), gain));
        gain = drift_wide_add(gain, drift_wide_splat(step * (float)DRIFT_LANES));
    }
}

static void mix_four(float *a, float *b, float *c, float *d)
{
    for (int i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
        const drift_wide in[4] = {drift_wide_load(a + i), drift_wide_load(b + i),
                                  drift_wide_load(c + i), drift_wide_load(d + i)};
        const drift_wide sums[2] = {drift_wide_add(in[0], in[1]), drift_wide_add(in[2], in[3])};
        const drift_wide gaps[2] = {drift_wide_subtract(in[0], in[1]),
                                    drift_wide_subtract(in[2], in[3])};
        drift_wide_store(a + i, drift_wide_add(sums[0], sums[1]));
        drift_wide_store(b + i, drift_wide_add(gaps[0], gaps[1]));
        drift_wide_store(c + i, drift_wide_subtract(sums[0], sums[1]));
        drift_wide_store(d + i, drift_wide_subtract(gaps[0], gaps[1]));
    }
}

static void scatter(drift_reverb_rows *rows, const float *from, const float *to)
{
    for (int i = 0; i < LINES; ++i) {
        scale_line(rows->lines[i], from[i], to[i]);
    }
    for (int i = 0; i < LINES; i += 4) {
        mix_four(rows->lines[i], rows->lines[i + 1], rows->lines[i + 2], rows->lines[i + 3]);
    }
    for (int i = 0; i < 4; ++i) {
        mix_four(rows->lines[i], rows->lines[i + 4], rows->lines[i + 8], rows->lines[i + 12]);
    }
}

static void gather(const drift_reverb_rows *rows, uint32_t signs, float *sum)
{
    for (int line = 0; line < LINES; ++line) {
        const drift_wide weight = drift_wide_splat(signs >> line & 1 ? -0.25f : 0.25f);
        for (int i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
            const drift_wide values = drift_wide_load(rows->lines[line] + i);
            drift_wide_store(sum + i,
                             drift_wide_add_scaled(drift_wide_load(sum + i), values, weight));
        }
    }
}

static void transpose(drift_wide rows[DRIFT_LANES])
{
    drift_wide_transpose(rows);
}

// A filter needs its frames in turn, so here the lanes are lines.
static void dull(drift_reverb_rows *rows, float *bass, const float *from, const float *to)
{
    for (int line = 0; line < LINES; line += DRIFT_LANES) {
        drift_wide state = drift_wide_load(bass + line);
        drift_wide treble = drift_wide_load(from + line);
        const drift_wide step =
            drift_wide_divide(drift_wide_subtract(drift_wide_load(to + line), treble),
                              drift_wide_splat((float)DRIFT_BLOCK_FRAMES));
        for (int first = 0; first < DRIFT_BLOCK_FRAMES; first += DRIFT_LANES) {
            drift_wide tile[DRIFT_LANES];
            for (int i = 0; i < DRIFT_LANES; ++i) {
                tile[i] = drift_wide_load(rows->lines[line + i] + first);
            }
            transpose(tile);
            for (int i = 0; i < DRIFT_LANES; ++i) {
                const drift_wide half = drift_wide_multiply(drift_wide_subtract(tile[i], state),
                                                            drift_wide_splat(CROSSOVER_SHARE));
                const drift_wide low = drift_wide_add(state, half);
                state = drift_wide_add(low, half);
                treble = drift_wide_add(treble, step);
                tile[i] = drift_wide_add_scaled(low, drift_wide_subtract(tile[i], low), treble);
            }
            state = flush(state);
            transpose(tile);
            for (int i = 0; i < DRIFT_LANES; ++i) {
                drift_wide_store(rows->lines[line + i] + first, tile[i]);
            }
        }
        drift_wide_store(bass + line, state);
    }
}

// ---- Spectra. A pass splits each x^2n - r^2 into x^n - r and x^n + r. The last three passes work
// on tiles that have been transposed, so that each lane has a polynomial of eight terms.

typedef struct wide_complex {
    drift_wide real, imaginary;
} wide_complex;

DRIFT_WIDE_INLINE wide_complex load(const float *at, uint32_t size)
{
    return (wide_complex){drift_wide_load(at), drift_wide_load(at + size)};
}

DRIFT_WIDE_INLINE void store(float *at, uint32_t size, wide_complex value)
{
    drift_wide_store(at, value.real);
    drift_wide_store(at + size, value.imaginary);
}

DRIFT_WIDE_INLINE wide_complex plus(wide_complex a, wide_complex b)
{
    return (wide_complex){drift_wide_add(a.real, b.real), drift_wide_add(a.imaginary, b.imaginary)};
}

DRIFT_WIDE_INLINE wide_complex minus(wide_complex a, wide_complex b)
{
    return (wide_complex){drift_wide_subtract(a.real, b.real),
                          drift_wide_subtract(a.imaginary, b.imaginary)};
}

DRIFT_WIDE_INLINE wide_complex times(wide_complex a, wide_complex b)
{
    return (wide_complex){
        drift_wide_subtract(drift_wide_multiply(a.real, b.real),
                            drift_wide_multiply(a.imaginary, b.imaginary)),
        drift_wide_add_scaled(drift_wide_multiply(a.real, b.imaginary), a.imaginary, b.real)};
}

// Splits the 2 * `half` terms at `terms`, or joins them again.
DRIFT_WIDE_INLINE void butterflies(float *terms, uint32_t size, uint32_t half, wide_complex root,
                                   bool joining)
{
    const wide_complex back = {root.real, drift_wide_negate(root.imaginary)};
    for (float *at = terms; at < terms + half; at += DRIFT_LANES) {
        const wide_complex low = load(at, size);
        const wide_complex high = load(at + half, size);
        if (joining) {
            store(at, size, plus(low, high));
            store(at + half, size, times(minus(low, high), back));
        } else {
            const wide_complex turned = times(high, root);
            store(at, size, plus(low, turned));
            store(at + half, size, minus(low, turned));
        }
    }
}

DRIFT_WIDE_INLINE void pass(float *spectrum, const float *roots, uint32_t size, uint32_t groups,
                            bool joining)
{
    const uint32_t length = size / groups;
    for (uint32_t group = 0; group < groups; ++group) {
        const float *at = roots + groups + group;
        const wide_complex root = {drift_wide_splat(at[0]), drift_wide_splat(at[size])};
        butterflies(spectrum + group * length, size, length / 2, root, joining);
    }
}

// In the tile from `first`, whose seven sets of roots are numbered as the nodes of a heap are.
DRIFT_WIDE_INLINE void tile_pass(float *spectrum, const float *roots, uint32_t size, uint32_t first,
                                 uint32_t groups, bool joining)
{
    const float *sets = roots + size / DRIFT_LANES + first - first / DRIFT_LANES;
    const uint32_t length = TILE / groups;
    for (uint32_t group = 0; group < groups; ++group) {
        const wide_complex root = load(sets + (groups + group - 1) * DRIFT_LANES, size);
        butterflies(spectrum + first + group * length, size, length / 2, root, joining);
    }
}

static void transpose_tiles(float *spectrum, uint32_t size)
{
    for (float *at = spectrum; at < spectrum + 2 * size; at += TILE) {
        drift_wide tile[DRIFT_LANES];
        UNROLLED for (int i = 0; i < DRIFT_LANES; ++i)
        {
            tile[i] = drift_wide_load(at + i * DRIFT_LANES);
        }
        drift_wide_transpose(tile);
        UNROLLED for (int i = 0; i < DRIFT_LANES; ++i)
        {
            drift_wide_store(at + i * DRIFT_LANES, tile[i]);
        }
    }
}

static void forward(float *spectrum, const float *roots, uint32_t size)
{
    for (uint32_t groups = 1; groups < size / DRIFT_LANES; groups *= 2) {
        pass(spectrum, roots, size, groups, false);
    }
    transpose_tiles(spectrum, size);
    for (uint32_t first = 0; first < size; first += TILE) {
        for (uint32_t groups = 1; groups < DRIFT_LANES; groups *= 2) {
            tile_pass(spectrum, roots, size, first, groups, false);
        }
    }
}

static void inverse(float *spectrum, const float *roots, uint32_t size)
{
    for (uint32_t first = 0; first < size; first += TILE) {
        for (uint32_t groups = DRIFT_LANES / 2; groups > 0; groups /= 2) {
            tile_pass(spectrum, roots, size, first, groups, true);
        }
    }
    transpose_tiles(spectrum, size);
    for (uint32_t groups = size / DRIFT_LANES / 2; groups > 0; groups /= 2) {
        pass(spectrum, roots, size, groups, true);
    }
}

static void add_product(float *sum, const float *a, const float *b, uint32_t size, uint32_t count)
{
    for (uint32_t i = 0; i < count; i += DRIFT_LANES) {
        store(sum + i, size,
              plus(load(sum + i, size), times(load(a + i, size), load(b + i, size))));
    }
}

const drift_insert_kernels KERNELS = {add,  copy_block, scatter, gather,
                                      dull, forward,    inverse, add_product};

#ifndef DRIFT_KERNELS_AVX2
const drift_insert_kernels *drift_insert_kernels_here(void)
{
#ifdef DRIFT_HAS_AVX2_KERNELS
    if (drift_wide_has_avx2()) {
        return &drift_insert_kernels_avx2;
    }
#endif
    return &drift_insert_kernels_portable;
}

// The splits are the nodes of a heap. A child's root is the square root of its parent's, or of the
// opposite of that.
static double root_angle(uint32_t node)
{
    return node == 1 ? DRIFT_PI / 4 : (root_angle(node / 2) + (node % 2 ? DRIFT_PI : 0)) / 2;
}

static void put_root(float *at, uint32_t size, uint32_t node)
{
    const double angle = root_angle(node);
    at[0] = (float)drift_cos(angle);
    at[size] = (float)drift_sin(angle);
}

void drift_spectrum_find_roots(float *roots, uint32_t size)
{
    const uint32_t eights = size / DRIFT_LANES;
    for (uint32_t node = 1; node < eights; ++node) {
        put_root(roots + node, size, node);
    }
    float *at = roots + eights;
    for (uint32_t first = eights; first < 2 * eights; first += DRIFT_LANES) {
        for (uint32_t groups = 1; groups < DRIFT_LANES; groups *= 2) {
            for (uint32_t i = 0; i < groups * DRIFT_LANES; ++i) {
                put_root(at++, size, (first + i % DRIFT_LANES) * groups + i / DRIFT_LANES);
            }
        }
    }
}
#endif
