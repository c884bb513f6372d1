// A value that goes straight to another, from any frame of a block.
#ifndef DRIFT_AUDIO_RAMP_H
#define DRIFT_AUDIO_RAMP_H

#include "view/audio/block.h"

typedef struct drift_ramp {
    float value; // as this block begins
    float from, to;
    uint32_t wait; // frames of this block in which it goes from `value` to `from`
    uint32_t done, frames;
} drift_ramp;

// Within the coming block.
typedef struct drift_ramp_timing {
    uint32_t offset, frames;
} drift_ramp_timing;

static inline drift_ramp drift_ramp_still(float value)
{
    return (drift_ramp){.value = value, .from = value, .to = value};
}

static inline bool drift_ramp_moves(const drift_ramp *ramp)
{
    return ramp->done < ramp->frames;
}

static inline bool drift_ramp_is_silent(const drift_ramp *ramp)
{
    return ramp->to == 0 && !drift_ramp_moves(ramp);
}

// That many frames into this block.
float drift_ramp_at(const drift_ramp *ramp, uint32_t offset);
void drift_ramp_set(drift_ramp *ramp, float to, drift_ramp_timing timing);
void drift_ramp_step(drift_ramp *ramp);

// To the next block.
static inline void drift_ramp_advance(drift_ramp *ramp)
{
    if (drift_ramp_moves(ramp)) {
        drift_ramp_step(ramp);
    }
}

// Returns the product of those that are still, and multiplies `sides` of the block by the others.
float drift_ramps_apply(const drift_ramp *ramps, uint32_t count, drift_stereo_block *block,
                        uint32_t sides);

#endif
