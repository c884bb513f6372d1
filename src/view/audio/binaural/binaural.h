// One source, heard through a measured head.
#ifndef DRIFT_AUDIO_BINAURAL_H
#define DRIFT_AUDIO_BINAURAL_H

#include "drift/math.h"
#include "view/audio/block.h"

// Zeroed, it is silent and takes its first direction at once. It holds no pointer.
typedef struct drift_binaural {
    float private_state[512];
} drift_binaural;

// `direction` is in the head's axes: +X is right, +Y up and -Z ahead. Under a length of 1 the
// source nears the middle of the head, where it is heard alike in both ears. It may jump, and that
// never clicks. One block of silence lets all ring out.
void drift_binaural_process(drift_binaural *self, const float source[DRIFT_BLOCK_FRAMES],
                            drift_vec3 direction, drift_stereo_block *ears);

#endif
