// The piece of sound that the audio thread works on.
#ifndef DRIFT_AUDIO_BLOCK_H
#define DRIFT_AUDIO_BLOCK_H

#include "drift/samples.h"

#define DRIFT_BLOCK_FRAMES 128

// It is aligned only as a float is.
typedef struct drift_stereo_block {
    float sides[2][DRIFT_BLOCK_FRAMES]; // left and right
} drift_stereo_block;

#endif
