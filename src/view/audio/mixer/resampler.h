// Reads between a sound's frames through a windowed sinc.
#ifndef DRIFT_AUDIO_RESAMPLER_H
#define DRIFT_AUDIO_RESAMPLER_H

#include "view/audio/block.h"

#define DRIFT_SINC_TAPS 24    // of the first filter
#define DRIFT_SINC_PHASES 120 // likewise; a wider one has fewer, in proportion
#define DRIFT_LONGEST_STEP 16 // frames of a sound to one of the mix

enum {
    DRIFT_QUICK_SINC_TAPS = 16,
    DRIFT_SINC_WIDTHS = 8,
    DRIFT_MOST_SINC_TAPS = 192,
    DRIFT_CACHE_LINE_FLOATS = 16,
    DRIFT_LONGEST_READ =
        DRIFT_BLOCK_FRAMES * DRIFT_LONGEST_STEP + DRIFT_MOST_SINC_TAPS, // in a block
};

// To skip frames with no aliasing, a filter must be that much wider.
typedef struct drift_sinc {
    uint32_t taps, phases;
    uint32_t first; // so that the rows start a line of the cache, unless this has been copied
    // For each phase: its taps, and then how much each grows by the next phase.
    float rows[2 * DRIFT_SINC_TAPS * DRIFT_SINC_PHASES + DRIFT_CACHE_LINE_FLOATS];
} drift_sinc;

typedef struct drift_resampler {
    drift_sinc filters[DRIFT_SINC_WIDTHS];
    // For a step near 1. Its edge is softer, but what that lets through lies above 19 kHz.
    drift_sinc quick;
} drift_resampler;

void drift_resampler_build(drift_resampler *resampler);
const drift_sinc *drift_resampler_choose(const drift_resampler *resampler, uint64_t step);

#endif
