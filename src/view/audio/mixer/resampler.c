#include "view/audio/mixer/resampler.h"

#include "base/wide.h"
#include "view/audio/mixer/messages.h"

#include <stdlib.h>

// With 24 taps: flat to 0.39 of the lower rate, and 86 dB down from 0.61.
#define KAISER_BETA 8.6
// A filter may serve a step this much longer than its own, since what then folds is above 20 kHz.
#define STRETCH 1.15

enum {
    BESSEL_TERMS = 24,
    REACH = DRIFT_SINC_TAPS / 2 * DRIFT_SINC_PHASES, // of the prototype, from its middle
};

static double bessel(double x)
{
    double sum = 1;
    double term = 1;
    for (int k = 1; k < BESSEL_TERMS; ++k) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

static void build_prototype(float prototype[REACH + 1])
{
    const double middle = bessel(KAISER_BETA);
    prototype[0] = 1;
    for (int i = 1; i <= REACH; ++i) {
        const double angle = DRIFT_PI * i / DRIFT_SINC_PHASES;
        const double share = (double)i / REACH;
        prototype[i] = (float)(drift_sin(angle) / angle *
                               bessel(KAISER_BETA * sqrt(1 - share * share)) / middle);
    }
}

static void build_filter(drift_sinc *filter, int taps, const float *prototype)
{
    const int phases = DRIFT_SINC_TAPS * DRIFT_SINC_PHASES / taps;
    const float scale = (float)DRIFT_SINC_TAPS / (float)taps;
    filter->taps = (uint32_t)taps;
    filter->phases = (uint32_t)phases;
    float *row = filter->rows;
    for (int phase = 0; phase < phases; ++phase, row += (ptrdiff_t)2 * taps) {
        for (int tap = 0; tap < taps; ++tap) {
            const int distance = (tap - taps / 2 + 1) * phases - phase;
            row[tap] = scale * prototype[abs(distance)];
            row[taps + tap] = scale * prototype[abs(distance - 1)] - row[tap];
        }
    }
}

void drift_resampler_build(drift_resampler *resampler)
{
    static const uint8_t taps[DRIFT_SINC_WIDTHS] = {DRIFT_SINC_TAPS,     32, 40, 48, 72, 96, 144,
                                                    DRIFT_MOST_SINC_TAPS};
    float prototype[REACH + 1];
    build_prototype(prototype);
    for (uint32_t i = 0; i < DRIFT_SINC_WIDTHS; ++i) {
        build_filter(&resampler->filters[i], taps[i], prototype);
    }
}

const drift_sinc *drift_resampler_choose(const drift_resampler *resampler, uint64_t step)
{
    const double frames = (double)step / (double)((uint64_t)1 << DRIFT_POSITION_BITS);
    const drift_sinc *filter = resampler->filters;
    while (filter->taps < DRIFT_MOST_SINC_TAPS &&
           filter->taps * STRETCH < frames * DRIFT_SINC_TAPS) {
        ++filter;
    }
    return filter;
}

void drift_resample(const drift_sinc *filter, const float *source, uint32_t fraction, uint64_t step,
                    float block[DRIFT_BLOCK_FRAMES])
{
    if (fraction == 0 && step == (uint64_t)1 << DRIFT_POSITION_BITS) {
        memcpy(block, source + filter->taps / 2 - 1, DRIFT_BLOCK_FRAMES * sizeof(float));
        return;
    }
#ifdef DRIFT_HAS_AVX2_KERNELS
    if (drift_wide_has_avx2()) {
        drift_resample_avx2(filter, source, fraction, step, block);
        return;
    }
#endif
    drift_resample_portable(filter, source, fraction, step, block);
}
