// A two-pole state-variable filter with trapezoidal integrators. Unlike a direct form, it stays
// stable and quiet however fast its shape changes.
#ifndef DRIFT_AUDIO_SECTION_H
#define DRIFT_AUDIO_SECTION_H

#include "view/audio/inserts/kinds.h"

#define DRIFT_FLAT_Q 0.70710678118654752

typedef struct drift_section_shape {
    double tangent;          // of half the angle that its frequency turns in a frame
    double damping;          // 1 / Q
    double input, band, low; // how much of each is in what it gives
} drift_section_shape;

// In doubles, which cannot fall from DRIFT_FAINTEST to a denormal within a block.
typedef struct drift_section {
    drift_section_shape shape;
    double band[2], low[2];
} drift_section;

// `type` is one of the filters.
drift_section_shape drift_section_design(drift_insert_type type, double frequency, double q,
                                         double decibels);
// With that share of its effect. At 0 it costs nothing to run.
drift_section_shape drift_section_weaken(drift_section_shape shape, double share);
double drift_section_ring_frames(drift_section_shape shape);
// Its shape moves to `next` through the block.
void drift_section_run(drift_section *section, drift_section_shape next, drift_stereo_block *block);

#endif
