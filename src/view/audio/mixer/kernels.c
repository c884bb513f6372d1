#include "view/audio/mixer/kernels.h"

#include "view/audio/mixer/messages.h"

#ifdef DRIFT_KERNELS_AVX2
#define RESAMPLE drift_resample_avx2
#define BLOCK_ADD drift_block_add_avx2
#else
#define RESAMPLE drift_resample_portable
#define BLOCK_ADD drift_block_add_portable
#endif

typedef struct reading {
    const float *rows, *source;
    uint32_t taps, phases;
} reading;

enum {
    PHASE_BITS = 24 // of a fraction; times the phases, it still fits in 31
};

// Where each frame of a block lies among the phases.
typedef struct phasing {
    uint32_t rows[DRIFT_BLOCK_FRAMES];
    float betweens[DRIFT_BLOCK_FRAMES];
} phasing;

DRIFT_WIDE_INLINE void find_phases(phasing *found, reading from, uint32_t fraction, uint32_t step)
{
    for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; ++i, fraction += step) {
        const uint32_t phase = (fraction >> (DRIFT_POSITION_BITS - PHASE_BITS)) * from.phases;
        found->rows[i] = (phase >> PHASE_BITS) * 2 * from.taps;
        found->betweens[i] = (float)(int32_t)(phase % (1 << PHASE_BITS)) / (1 << PHASE_BITS);
    }
}

// Its lanes add up to one frame, which lies `between` this row's phase and the next.
DRIFT_WIDE_INLINE drift_wide products_at(reading from, uint64_t position, const float *row,
                                         float between)
{
    const float *frames = from.source + (position >> DRIFT_POSITION_BITS);
    const drift_wide first = drift_wide_load(frames);
    drift_wide sum = drift_wide_multiply(first, drift_wide_load(row));
    drift_wide growth = drift_wide_multiply(first, drift_wide_load(row + from.taps));
#pragma GCC unroll 2
    for (uint32_t tap = DRIFT_LANES; tap < from.taps; tap += DRIFT_LANES) {
        const drift_wide values = drift_wide_load(frames + tap);
        sum = drift_wide_add_scaled(sum, values, drift_wide_load(row + tap));
        growth = drift_wide_add_scaled(growth, values, drift_wide_load(row + from.taps + tap));
    }
    return drift_wide_add_scaled(sum, growth, drift_wide_splat(between));
}

// In each four lanes: the sums of those four in each of four rows.
DRIFT_WIDE_INLINE drift_wide_part sums_of_four(const drift_wide *rows, int part)
{
    const drift_wide_part a = rows[0].parts[part];
    const drift_wide_part b = rows[1].parts[part];
    const drift_wide_part c = rows[2].parts[part];
    const drift_wide_part d = rows[3].parts[part];
    const drift_wide_part first = __builtin_shufflevector(a, b, DRIFT_WIDE_ZIP_LOW) +
                                  __builtin_shufflevector(a, b, DRIFT_WIDE_ZIP_HIGH);
    const drift_wide_part second = __builtin_shufflevector(c, d, DRIFT_WIDE_ZIP_LOW) +
                                   __builtin_shufflevector(c, d, DRIFT_WIDE_ZIP_HIGH);
    return __builtin_shufflevector(first, second, DRIFT_WIDE_PAIRS_LOW) +
           __builtin_shufflevector(first, second, DRIFT_WIDE_PAIRS_HIGH);
}

// Of each row's lanes.
DRIFT_WIDE_INLINE drift_wide sums_of(const drift_wide rows[DRIFT_LANES])
{
#ifdef __AVX2__
    const drift_wide_part low = sums_of_four(rows, 0);
    const drift_wide_part high = sums_of_four(rows + 4, 0);
    return (drift_wide){{__builtin_shufflevector(low, high, 0, 1, 2, 3, 8, 9, 10, 11) +
                         __builtin_shufflevector(low, high, 4, 5, 6, 7, 12, 13, 14, 15)}};
#else
    return (drift_wide){{sums_of_four(rows, 0) + sums_of_four(rows, 1),
                         sums_of_four(rows + 4, 0) + sums_of_four(rows + 4, 1)}};
#endif
}

DRIFT_WIDE_INLINE void resample_with(reading from, uint64_t position, uint64_t step, float *block)
{
    phasing phases;
    find_phases(&phases, from, (uint32_t)position, (uint32_t)step);
    for (size_t i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
        // The next block's frames. With hundreds of voices the processor cannot foresee them.
        __builtin_prefetch(from.source +
                           ((position + step * DRIFT_BLOCK_FRAMES) >> DRIFT_POSITION_BITS) +
                           from.taps);
        drift_wide rows[DRIFT_LANES];
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < DRIFT_LANES; ++lane, position += step) {
            rows[lane] = products_at(from, position, from.rows + phases.rows[i + lane],
                                     phases.betweens[i + lane]);
        }
        drift_wide_store(block + i, sums_of(rows));
    }
}

void RESAMPLE(const drift_sinc *filter, const float *source, uint32_t fraction, uint64_t step,
              float block[DRIFT_BLOCK_FRAMES])
{
    const float *rows = filter->rows + filter->first;
    if (fraction == 0 && step == (uint64_t)1 << DRIFT_POSITION_BITS) {
        memcpy(block, source + filter->taps / 2 - 1, DRIFT_BLOCK_FRAMES * sizeof(float));
    } else if (filter->taps == DRIFT_QUICK_SINC_TAPS) {
        // Most voices take this or the next, whose loops are then unrolled.
        resample_with((reading){rows, source, DRIFT_QUICK_SINC_TAPS, DRIFT_SINC_PHASES}, fraction,
                      step, block);
    } else if (filter->taps == DRIFT_SINC_TAPS) {
        resample_with((reading){rows, source, DRIFT_SINC_TAPS, DRIFT_SINC_PHASES}, fraction, step,
                      block);
    } else {
        resample_with((reading){rows, source, filter->taps, filter->phases}, fraction, step, block);
    }
}

void BLOCK_ADD(float *block, const float *source, float first, float last)
{
    static const float lanes[DRIFT_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    const float slope = (last - first) / DRIFT_BLOCK_FRAMES;
    const drift_wide stride = drift_wide_splat(slope * DRIFT_LANES);
    drift_wide gain = drift_wide_add_scaled(drift_wide_splat(first), drift_wide_load(lanes),
                                            drift_wide_splat(slope));
#pragma GCC unroll 4
    for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
        drift_wide_store(block + i, drift_wide_add_scaled(drift_wide_load(block + i),
                                                          drift_wide_load(source + i), gain));
        gain = drift_wide_add(gain, stride);
    }
}
