// Settings that move to their targets a block at a time, with a time constant of 80 ms.
#ifndef DRIFT_AUDIO_GLIDE_H
#define DRIFT_AUDIO_GLIDE_H

#include "view/audio/block.h"

enum {
    DRIFT_GLIDE_BLOCKS = 30, // the time constant
    // By then one has arrived from 100 away.
    DRIFT_GLIDE_FRAMES = 14 * DRIFT_GLIDE_BLOCKS * DRIFT_BLOCK_FRAMES,
};

typedef struct drift_glide {
    float value, target;
} drift_glide;

// False if all were there already.
bool drift_glides_advance(drift_glide *glides, uint32_t count);
void drift_glides_arrive(drift_glide *glides, uint32_t count);

// The first glides of a processor that adds a sound of its own.
enum {
    DRIFT_WET,
    DRIFT_DRY,
    DRIFT_LEVEL_COUNT,
};
// Advances those two, and mixes `wet` into the block by them.
void drift_mix_wet(drift_glide levels[DRIFT_LEVEL_COUNT], const drift_stereo_block *restrict wet,
                   drift_stereo_block *restrict block);

#endif
