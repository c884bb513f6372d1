// Reads between a sound's frames through a windowed sinc.
#ifndef DRIFT_AUDIO_RESAMPLER_H
#define DRIFT_AUDIO_RESAMPLER_H

#include "view/audio/block.h"

enum {
    DRIFT_SINC_TAPS = 24,    // of the narrowest filter
    DRIFT_SINC_PHASES = 120, // likewise; a wider one has fewer, in proportion
    DRIFT_SINC_WIDTHS = 8,
    DRIFT_MOST_SINC_TAPS = 192,
    DRIFT_LONGEST_STEP = 16, // frames of a sound to one of the mix
};

// To skip frames with no aliasing, a filter must be that much wider.
typedef struct drift_sinc {
    uint32_t taps, phases;
    // For each phase: its taps, and then how much each grows by the next phase.
    _Alignas(16) float rows[2 * DRIFT_SINC_TAPS * DRIFT_SINC_PHASES];
} drift_sinc;

typedef struct drift_resampler {
    drift_sinc filters[DRIFT_SINC_WIDTHS];
} drift_resampler;

void drift_resampler_build(drift_resampler *resampler);
const drift_sinc *drift_resampler_choose(const drift_resampler *resampler, uint64_t step);

// The first frame lies `fraction` past source[taps / 2 - 1]. That and `step` are in 2^-32 frames.
typedef void drift_resampling(const drift_sinc *filter, const float *source, uint32_t fraction,
                              uint64_t step, float block[DRIFT_BLOCK_FRAMES]);
drift_resampling drift_resample, drift_resample_portable, drift_resample_avx2;

#endif
