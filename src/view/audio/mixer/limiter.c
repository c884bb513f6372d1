// Keeps the mix within full scale, and leaves alone what is there already.
#include "view/audio/mixer/mixer.h"

#define RECOVERY 1.0123f // in each block, which is 40 dB a second
#define NEARLY 1.01f

enum {
    HOLD_BLOCKS = 10 // longer than half a cycle of 20 Hz, which would else be distorted
};

static float next_gain(drift_limiter *limiter, float peak)
{
    const float allowed = 1 / drift_max(peak, 1);
    if (allowed < NEARLY * limiter->gain) {
        limiter->hold_blocks = HOLD_BLOCKS;
    } else if (limiter->hold_blocks > 0) {
        limiter->hold_blocks -= 1;
    }
    const bool holds = limiter->hold_blocks > 0 && NEARLY * limiter->gain < 1;
    return drift_min(holds ? limiter->gain : limiter->gain * RECOVERY, allowed);
}

void drift_limit(drift_limiter *limiter, const drift_stereo_block *next, float *values)
{
    const float peak = drift_block_peak(next);
    const float last = next_gain(limiter, drift_max(peak, limiter->held_peak));
    for (size_t i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        const float gain = drift_lerp(limiter->gain, last, (float)i / DRIFT_BLOCK_FRAMES);
        values[2 * i] = drift_clamp(gain * limiter->held.sides[0][i], -1, 1);
        values[2 * i + 1] = drift_clamp(gain * limiter->held.sides[1][i], -1, 1);
    }
    limiter->held = *next;
    limiter->held_peak = peak;
    limiter->gain = last;
}
