#include "view/audio/mixer/resampler.h"

#include "view/audio/mixer/messages.h"

#include <stdlib.h>

// 86 dB down from 0.61 of the lower rate with 24 taps, and from 0.67 with 16.
#define KAISER_BETA 8.6
#define SHORTEST_QUICK_STEP 0.8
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

static void build_prototype(float prototype[REACH + 1], int taps)
{
    const double middle = bessel(KAISER_BETA);
    const int reach = taps / 2 * DRIFT_SINC_PHASES;
    prototype[0] = 1;
    for (int i = 1; i <= reach; ++i) {
        const double angle = DRIFT_PI * i / DRIFT_SINC_PHASES;
        const double share = (double)i / reach;
        prototype[i] = (float)(drift_sin(angle) / angle *
                               bessel(KAISER_BETA * sqrt(1 - share * share)) / middle);
    }
}

// The fewer its phases, the more it stretches the prototype.
static void build_filter(drift_sinc *filter, int taps, int phases, const float *prototype)
{
    const float scale = (float)phases / DRIFT_SINC_PHASES;
    filter->taps = (uint32_t)taps;
    filter->phases = (uint32_t)phases;
    filter->first = (uint32_t)(-(uintptr_t)filter->rows / sizeof(float) % DRIFT_CACHE_LINE_FLOATS);
    float *row = filter->rows + filter->first;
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
    build_prototype(prototype, DRIFT_SINC_TAPS);
    for (uint32_t i = 0; i < DRIFT_SINC_WIDTHS; ++i) {
        build_filter(&resampler->filters[i], taps[i], 2 * REACH / taps[i], prototype);
    }
    build_prototype(prototype, DRIFT_QUICK_SINC_TAPS);
    build_filter(&resampler->quick, DRIFT_QUICK_SINC_TAPS, DRIFT_SINC_PHASES, prototype);
}

const drift_sinc *drift_resampler_choose(const drift_resampler *resampler, uint64_t step)
{
    const double frames = (double)step / (double)((uint64_t)1 << DRIFT_POSITION_BITS);
    if (frames >= SHORTEST_QUICK_STEP && frames <= STRETCH) {
        return &resampler->quick;
    }
    const drift_sinc *filter = resampler->filters;
    while (filter->taps < DRIFT_MOST_SINC_TAPS &&
           filter->taps * STRETCH < frames * DRIFT_SINC_TAPS) {
        ++filter;
    }
    return filter;
}
