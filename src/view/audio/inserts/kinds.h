// The kinds of processor. Each starts in zeroed memory, from a description that has been checked.
#ifndef DRIFT_AUDIO_KINDS_H
#define DRIFT_AUDIO_KINDS_H

#include "drift/math.h"
#include "view/audio/inserts/insert.h"

#define DRIFT_OPEN_FREQUENCY 20000.0f // Hz, at which a low-pass does nothing
#define DRIFT_LONGEST_KEPT 10.0f      // seconds, of a delay or an impulse
#define DRIFT_NEPERS_A_DECIBEL 0.11512925464970229
#define DRIFT_REVERB_NEPERS (60 * DRIFT_NEPERS_A_DECIBEL)
#define DRIFT_TAIL_NEPERS (120 * DRIFT_NEPERS_A_DECIBEL) // by which a tail falls before it ends

typedef struct drift_processor_plan {
    const drift_insert_desc *desc;
    const drift_samples *impulse;     // may be NULL
    const drift_allocator *allocator; // for scratch
} drift_processor_plan;

typedef struct drift_processor_kind {
    size_t size; // if `measure` is NULL
    drift_processor_size (*measure)(const drift_processor_plan *plan);
    void (*build)(drift_processor *self, const drift_processor_plan *plan);
} drift_processor_kind;

extern const drift_processor_kind drift_filter_kind, drift_delay_kind, drift_reverb_kind,
    drift_convolution_kind, drift_compressor_kind, drift_lift_kind, drift_slam_kind;

bool drift_insert_desc_check(const drift_insert_desc *desc, drift_error *error);
// The longest time, in seconds, of a delay that was built from this.
float drift_delay_room(const drift_insert_desc *built);
// Makes the tail cover a glide and then so many frames. It never shortens, since what rings now may
// have begun under earlier settings.
void drift_processor_ring_for(drift_processor *self, double frames);

// Far below hearing, and far above the denormal numbers, which are slow.
#define DRIFT_FAINTEST 1e-15f

static inline float drift_flush(double value)
{
    return fabs(value) < DRIFT_FAINTEST ? 0 : (float)value;
}

#endif
