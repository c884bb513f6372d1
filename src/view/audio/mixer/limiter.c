// Keeps the mix within full scale, and leaves alone what is there already.
#include "view/audio/mixer/mixer.h"

#define CUT_KEPT 0.982f // in each block, for a time constant of 150 ms
#define LEAST_CUT 1e-4f

enum {
    HOLD_BLOCKS = 10 // longer than half a cycle of 20 Hz, which would else be distorted
};

static float next_cut(drift_limiter *limiter, float peak)
{
    const float needed = peak > 1 ? 1 - 1 / peak : 0;
    const float relaxed = limiter->cut > LEAST_CUT ? limiter->cut * CUT_KEPT : 0;
    if (needed > 0 && needed >= relaxed) {
        limiter->hold_blocks = HOLD_BLOCKS;
        return needed;
    }
    if (limiter->hold_blocks > 0) {
        limiter->hold_blocks -= 1;
        return limiter->cut;
    }
    return relaxed;
}

void drift_limit(drift_limiter *limiter, const drift_stereo_block *next, float *values)
{
    const float peak = drift_block_peak(next);
    const float cut = next_cut(limiter, drift_max(peak, limiter->held_peak));
    for (size_t i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        const float gain = 1 - drift_lerp(limiter->cut, cut, (float)i / DRIFT_BLOCK_FRAMES);
        values[2 * i] = drift_clamp(gain * limiter->held.sides[0][i], -1, 1);
        values[2 * i + 1] = drift_clamp(gain * limiter->held.sides[1][i], -1, 1);
    }
    limiter->held = *next;
    limiter->held_peak = peak;
    limiter->cut = cut;
}
