#include "view/audio/mixer/ramp.h"

float drift_ramp_at(const drift_ramp *ramp, uint32_t offset)
{
    if (offset < ramp->wait) {
        return drift_lerp(ramp->value, ramp->from, (float)offset / (float)ramp->wait);
    }
    const uint32_t gone = ramp->done + offset - ramp->wait;
    return gone >= ramp->frames
               ? ramp->to
               : drift_lerp(ramp->from, ramp->to, (float)gone / (float)ramp->frames);
}

void drift_ramp_set(drift_ramp *ramp, float to, drift_ramp_timing timing)
{
    *ramp = timing.frames == 0 ? drift_ramp_still(to)
                               : (drift_ramp){.value = ramp->value,
                                              .from = drift_ramp_at(ramp, timing.offset),
                                              .to = to,
                                              .wait = timing.offset,
                                              .frames = timing.frames};
}

void drift_ramp_step(drift_ramp *ramp)
{
    ramp->value = drift_ramp_at(ramp, DRIFT_BLOCK_FRAMES);
    ramp->done = drift_min_u32(ramp->done + DRIFT_BLOCK_FRAMES - ramp->wait, ramp->frames);
    ramp->wait = 0;
}

float drift_ramps_apply(const drift_ramp *ramps, uint32_t count, drift_stereo_block *block,
                        uint32_t sides)
{
    float still = 1;
    for (const drift_ramp *ramp = ramps; ramp < ramps + count; ++ramp) {
        if (!drift_ramp_moves(ramp)) {
            still *= ramp->to;
            continue;
        }
        for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
            const float gain = drift_ramp_at(ramp, i);
            for (uint32_t side = 0; side < sides; ++side) {
                block->sides[side][i] *= gain;
            }
        }
    }
    return still;
}
