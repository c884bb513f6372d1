// Measures of a signal at DRIFT_AUDIO_RATE, for the suites of the inserts and the head.
#ifndef DRIFT_TESTS_FREQUENCIES_H
#define DRIFT_TESTS_FREQUENCIES_H

#include "drift/samples.h"
#include "support/test.h"

#include <complex.h>

#define RATE ((double)DRIFT_AUDIO_RATE)

static inline double decibels_of(double gain)
{
    return 20 * log10(gain);
}

// Of a filter with that impulse response, at so many cycles a frame.
static inline double complex response_at(const float *values, uint32_t count, double cycles)
{
    const double complex turn = cexp(-2 * DRIFT_PI * I * cycles);
    double complex sum = 0;
    for (uint32_t i = count; i-- > 0;) {
        sum = sum * turn + values[i];
    }
    return sum;
}

// The mean of its power at so many frequencies from `low` to `high`, in cycles a frame.
static inline double power_between(const float *values, uint32_t count, double low, double high,
                                   int points)
{
    double sum = 0;
    for (int i = 0; i < points; ++i) {
        sum += pow(cabs(response_at(values, count, low + (high - low) * (i + 0.5) / points)), 2);
    }
    return sum / points;
}

static inline double energy_of(const float *values, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        sum += (double)values[i] * values[i];
    }
    return sum;
}

// The most by which a frame strays from the tone of that pitch through the two before it. It is 0
// for any steady such tone, and the height of any step.
static inline double worst_click(const float *values, uint32_t count, double hertz)
{
    const double twice_cosine = 2 * cos(2 * DRIFT_PI * hertz / RATE);
    double worst = 0;
    for (uint32_t i = 2; i < count; ++i) {
        worst = fmax(worst, fabs(values[i] - twice_cosine * values[i - 1] + values[i - 2]));
    }
    return worst;
}

#endif
