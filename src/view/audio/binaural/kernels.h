// The inner loops of an ear.
#ifndef DRIFT_AUDIO_BINAURAL_KERNELS_H
#define DRIFT_AUDIO_BINAURAL_KERNELS_H

#include "view/audio/binaural/table.h"

enum {
    DRIFT_HEAD_NEIGHBORS = 4
};

// What the weights leave of 1 goes to the sound as it is.
typedef struct drift_head_blend {
    const drift_head_filter *filters[DRIFT_HEAD_NEIGHBORS];
    float weights[DRIFT_HEAD_NEIGHBORS];
} drift_head_blend;

typedef struct drift_binaural_kernels {
    void (*shape)(drift_ear *ear, const drift_head_blend *blend);
    // `source` is a block that follows another.
    void (*hear)(const drift_ear *ear, const float *source, float *heard);
    // Fades from what `heard` holds to what this ear hears.
    void (*fade_to)(const drift_ear *ear, const float *source, float *heard);
} drift_binaural_kernels;

// Both give the same bits.
extern const drift_binaural_kernels drift_binaural_kernels_portable, drift_binaural_kernels_avx2;
const drift_binaural_kernels *drift_binaural_kernels_here(void);

#endif
