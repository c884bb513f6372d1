// One source, heard through a measured head.
#ifndef DRIFT_AUDIO_BINAURAL_H
#define DRIFT_AUDIO_BINAURAL_H

#include "drift/math.h"
#include "view/audio/block.h"

enum {
    DRIFT_HEAD_TAPS = 40,                 // of a measured filter
    DRIFT_EAR_TAPS = DRIFT_HEAD_TAPS + 3, // with the fraction of its delay folded in
    DRIFT_EAR_ROOM = DRIFT_HEAD_TAPS + 8, // for those, in eights
};

typedef struct drift_ear {
    uint32_t delay; // whole frames
    float taps[DRIFT_EAR_ROOM];
} drift_ear;

// Zeroed, it is silent and takes its first direction at once. It holds no pointer.
typedef struct drift_binaural {
    bool started;
    drift_vec3 direction; // that is heard, which follows the one that is given
    drift_ear ears[2];
    float source[2 * DRIFT_BLOCK_FRAMES]; // the last block, and this one
} drift_binaural;

// `direction` is in the head's axes: +X is right, +Y up and -Z ahead. Under a length of 1 the
// source nears the middle of the head, where it is heard alike in both ears. It may jump, and that
// never clicks. One block of silence lets all ring out.
void drift_binaural_process(drift_binaural *self, const float source[DRIFT_BLOCK_FRAMES],
                            drift_vec3 direction, drift_stereo_block *ears);

#endif
