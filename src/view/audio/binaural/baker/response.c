#include "view/audio/binaural/baker/response.h"

#define HERTZ_A_BIN ((double)DRIFT_AUDIO_RATE / 2 / (BINS - 1))
// The loudspeaker gave little outside these. Below, a head is too small to matter.
#define LOWEST_TRUSTED 250.0
#define HIGHEST_TRUSTED 19000.0
#define HIGHEST_TIMED 1500.0 // ears compare phases only below this
#define LEAST_POWER 1e-4
#define BODY_CORNER 3000.0 // above which the body shades what is below it
#define BODY_POWER 0.4     // that it lets by

enum {
    BINS = DRIFT_HEAD_BINS,
    TAPS = DRIFT_HEAD_TAPS,
    FADED_TAPS = 12,
};

static void transform(drift_head_spectrum *spectrum, const float *values, uint32_t count,
                      double rate)
{
    double cosines[BINS];
    double sines[BINS];
    for (int bin = 0; bin < BINS; ++bin) {
        cosines[bin] = drift_cos(2 * DRIFT_PI * bin * HERTZ_A_BIN / rate);
        sines[bin] = drift_sin(2 * DRIFT_PI * bin * HERTZ_A_BIN / rate);
    }
    *spectrum = (drift_head_spectrum){0};
    for (uint32_t i = count; i-- > 0;) {
        for (int bin = 0; bin < BINS; ++bin) {
            const double real = spectrum->real[bin];
            const double imaginary = spectrum->imaginary[bin];
            spectrum->real[bin] = real * cosines[bin] + imaginary * sines[bin] + values[i];
            spectrum->imaginary[bin] = imaginary * cosines[bin] - real * sines[bin];
        }
    }
}

void drift_head_measure(drift_head_response *response, const float *values, uint32_t count,
                        double rate)
{
    const drift_head_spectrum *spectrum = &response->measured;
    transform(&response->measured, values, count, rate);
    for (int bin = 0; bin < BINS; ++bin) {
        response->power[bin] = spectrum->real[bin] * spectrum->real[bin] +
                               spectrum->imaginary[bin] * spectrum->imaginary[bin];
    }
}

static void mend_ends(double power[BINS])
{
    const int lowest = (int)ceil(LOWEST_TRUSTED / HERTZ_A_BIN);
    for (int bin = 0; bin < lowest; ++bin) {
        power[bin] = drift_pow(power[lowest], (double)bin / lowest);
    }
    const int highest = (int)(HIGHEST_TRUSTED / HERTZ_A_BIN);
    for (int bin = highest + 1; bin < BINS; ++bin) {
        power[bin] = drift_min((float)power[highest], 1);
    }
}

static double mean_power(const drift_head_response *responses, uint32_t count, int bin)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        sum += responses[i].power[bin];
    }
    return sum / count;
}

void drift_head_equalize(drift_head_response *responses, uint32_t count)
{
    for (int bin = 0; bin < BINS; ++bin) {
        const double mean = mean_power(responses, count, bin);
        for (uint32_t i = 0; i < count; ++i) {
            responses[i].power[bin] /= mean;
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        mend_ends(responses[i].power);
    }
}

void drift_head_imagine_below(drift_head_response *below, const drift_head_response *ring,
                              uint32_t count)
{
    for (int bin = 0; bin < BINS; ++bin) {
        const double ratio = bin * HERTZ_A_BIN / BODY_CORNER;
        const double shade = (1 + BODY_POWER * ratio * ratio) / (1 + ratio * ratio);
        below->power[bin] = shade * mean_power(ring, count, bin);
    }
}

// The first terms of the cepstrum of the filter of minimum phase that has this power.
static void find_cepstrum(const double power[BINS], double cepstrum[TAPS])
{
    for (int bin = 0; bin < BINS; ++bin) {
        const double weight = (bin == 0 || bin == BINS - 1 ? 0.5 : 1) / (BINS - 1);
        const double level = weight * drift_log(power[bin] + LEAST_POWER);
        for (int i = 0; i < TAPS; ++i) {
            cepstrum[i] += level * drift_cos(DRIFT_PI * bin * i / (BINS - 1));
        }
    }
    cepstrum[0] /= 2;
}

void drift_head_fit(drift_head_response *response)
{
    double cepstrum[TAPS] = {0};
    find_cepstrum(response->power, cepstrum);
    // The filter is the exponential of that series.
    double taps[TAPS] = {drift_exp(cepstrum[0])};
    for (int i = 1; i < TAPS; ++i) {
        for (int term = 1; term <= i; ++term) {
            taps[i] += cepstrum[term] * taps[i - term] * term / i;
        }
    }
    for (int i = 0; i < TAPS; ++i) {
        const float left = drift_min((float)(TAPS - i) / (FADED_TAPS + 1), 1);
        response->taps[i] = (float)(taps[i] * (1 - drift_cos(DRIFT_PI * left)) / 2);
    }
}

// What the measurement's phase has that the taps' has not.
static void find_excess_phase(const drift_head_response *response, double phases[BINS])
{
    drift_head_spectrum fitted;
    transform(&fitted, response->taps, TAPS, DRIFT_AUDIO_RATE);
    for (int bin = 0; bin < BINS; ++bin) {
        phases[bin] = drift_atan2(response->measured.imaginary[bin], response->measured.real[bin]) -
                      drift_atan2(fitted.imaginary[bin], fitted.real[bin]);
    }
}

uint8_t drift_head_delay(const drift_head_response *own, const drift_head_response *other)
{
    double own_phases[BINS];
    double other_phases[BINS];
    find_excess_phase(own, own_phases);
    find_excess_phase(other, other_phases);
    int best = 0;
    double best_likeness = -DBL_MAX;
    for (int delay = -UINT8_MAX; delay <= UINT8_MAX; ++delay) {
        const double angle_a_bin = DRIFT_PI * delay * DRIFT_HEAD_DELAY_UNIT / (BINS - 1);
        double likeness = 0;
        for (int bin = (int)ceil(LOWEST_TRUSTED / HERTZ_A_BIN); bin * HERTZ_A_BIN <= HIGHEST_TIMED;
             ++bin) {
            likeness += drift_cos(own_phases[bin] - other_phases[bin] + angle_a_bin * bin);
        }
        if (likeness > best_likeness) {
            best_likeness = likeness;
            best = delay;
        }
    }
    return best > 0 ? (uint8_t)best : 0;
}
