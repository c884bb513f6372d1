// What a convolution convolves with. Either sort leaves the middle of the range as loud as it was.
#ifndef DRIFT_AUDIO_IMPULSE_H
#define DRIFT_AUDIO_IMPULSE_H

#include "drift/random.h"
#include "view/audio/inserts/kinds.h"

bool drift_impulse_check(const drift_samples *impulse, drift_error *error);
// At DRIFT_AUDIO_RATE.
uint32_t drift_impulse_frames(const drift_samples *impulse);
// Writes so many frames of one channel, and then of the other if there is one.
void drift_impulse_prepare(const drift_samples *impulse, const drift_allocator *allocator,
                           float *values);

// Noise that falls by 60 dB over its frames, and grows duller as it does.
typedef struct drift_dying_noise {
    drift_random random;
    uint32_t frames;
    float damping;
    float smoothed[2];
} drift_dying_noise;

// Writes `count` of its frames, as those from `first`.
void drift_dying_noise_make(drift_dying_noise *noise, uint32_t first, uint32_t count,
                            float *values);

#endif
