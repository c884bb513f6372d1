// The resampler's inner loop.
#include "base/wide.h"
#include "view/audio/mixer/messages.h"
#include "view/audio/mixer/resampler.h"

#ifdef DRIFT_KERNELS_AVX2
#define RESAMPLE drift_resample_avx2
#else
#define RESAMPLE drift_resample_portable
#endif

// Its lanes add up to one frame.
DRIFT_WIDE_INLINE drift_wide products_at(const drift_sinc *filter, uint32_t taps, uint32_t phases,
                                         const float *source, uint64_t position)
{
    const uint64_t phase = (uint64_t)(uint32_t)position * phases;
    const float *row = filter->rows + (phase >> DRIFT_POSITION_BITS) * 2 * taps;
    const float *frames = source + (position >> DRIFT_POSITION_BITS);
    const drift_wide first = drift_wide_load(frames);
    drift_wide sum = drift_wide_multiply(first, drift_wide_load(row));
    drift_wide growth = drift_wide_multiply(first, drift_wide_load(row + taps));
#pragma GCC unroll 2
    for (uint32_t tap = DRIFT_LANES; tap < taps; tap += DRIFT_LANES) {
        const drift_wide values = drift_wide_load(frames + tap);
        sum = drift_wide_add_scaled(sum, values, drift_wide_load(row + tap));
        growth = drift_wide_add_scaled(growth, values, drift_wide_load(row + taps + tap));
    }
    const float between = (float)(int32_t)((uint32_t)phase >> 1) * 0x1p-31f;
    return drift_wide_add_scaled(sum, growth, drift_wide_splat(between));
}

DRIFT_WIDE_INLINE void resample_with(const drift_sinc *filter, uint32_t taps, uint32_t phases,
                                     const float *source, uint64_t position, uint64_t step,
                                     float *block)
{
    for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
        drift_wide rows[DRIFT_LANES];
#pragma GCC unroll 8
        for (uint32_t lane = 0; lane < DRIFT_LANES; ++lane, position += step) {
            rows[lane] = products_at(filter, taps, phases, source, position);
        }
        drift_wide_transpose(rows);
        const drift_wide low =
            drift_wide_add(drift_wide_add(rows[0], rows[1]), drift_wide_add(rows[2], rows[3]));
        const drift_wide high =
            drift_wide_add(drift_wide_add(rows[4], rows[5]), drift_wide_add(rows[6], rows[7]));
        drift_wide_store(block + i, drift_wide_add(low, high));
    }
}

void RESAMPLE(const drift_sinc *filter, const float *source, uint32_t fraction, uint64_t step,
              float block[DRIFT_BLOCK_FRAMES])
{
    // Most voices take the narrowest, whose loop is then unrolled.
    if (filter->taps == DRIFT_SINC_TAPS) {
        resample_with(filter, DRIFT_SINC_TAPS, DRIFT_SINC_PHASES, source, fraction, step, block);
    } else {
        resample_with(filter, filter->taps, filter->phases, source, fraction, step, block);
    }
}
