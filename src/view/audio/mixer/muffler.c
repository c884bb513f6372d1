// What a wall does to a voice: a two-pole low-pass, and less gain.
#include "view/audio/mixer/mixer.h"

#define OPEN_HERTZ 20000.0
#define SHUT_HERTZ 500.0
#define SHUT_GAIN 0.2511886  // -12 dB
#define DAMPING 1.41421356f  // Butterworth's
#define FULLY_FILTERED 0.05f // under this amount it blends in, so that starting it never clicks
#define NEGLIGIBLE 1e-20f

void drift_muffler_set(drift_muffler *muffler, float amount, bool at_once)
{
    const float share = drift_min(amount / FULLY_FILTERED, 1);
    muffler->first_share = at_once ? share : muffler->last_share;
    muffler->last_share = share;
    if (amount == muffler->amount) {
        return;
    }
    if (amount == 0) {
        *muffler = (drift_muffler){.gain = 1};
        return;
    }
    const double angle =
        DRIFT_PI * OPEN_HERTZ * drift_pow(SHUT_HERTZ / OPEN_HERTZ, amount) / DRIFT_AUDIO_RATE;
    muffler->amount = amount;
    muffler->gain = (float)drift_pow(SHUT_GAIN, amount);
    muffler->tangent = (float)(drift_sin(angle) / drift_cos(angle));
}

void drift_muffle(drift_muffler *muffler, uint32_t channel, float block[DRIFT_BLOCK_FRAMES])
{
    if (muffler->amount == 0) {
        return;
    }
    const float tangent = muffler->tangent;
    const float keep = 1 / (1 + tangent * (tangent + DAMPING));
    const float take = tangent * keep;
    const float slope = (muffler->last_share - muffler->first_share) / DRIFT_BLOCK_FRAMES;
    float *states = muffler->states[channel];
    if (states[0] == 0 && states[1] == 0) {
        states[1] = block[0]; // As if it had always been there.
    }
    float band_state = states[0];
    float low_state = states[1];
    for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        const float band = keep * band_state + take * (block[i] - low_state);
        const float low = low_state + tangent * band;
        band_state = 2 * band - band_state;
        low_state = 2 * low - low_state;
        block[i] += (muffler->first_share + slope * (float)i) * (low - block[i]);
    }
    const bool faded = fabsf(band_state) + fabsf(low_state) < NEGLIGIBLE;
    states[0] = faded ? 0 : band_state;
    states[1] = faded ? 0 : low_state;
}
