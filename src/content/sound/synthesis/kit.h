// What the parts of the synthesis kit share.
#ifndef DRIFT_CONTENT_SOUND_SYNTHESIS_KIT_H
#define DRIFT_CONTENT_SOUND_SYNTHESIS_KIT_H

#include "base/array.h"
#include "drift/random.h"
#include "drift/synthesis.h"

#define DRIFT_HIGHEST_SYNTH_HZ 20000.0f

enum {
    // Frames between changes of a pitch or a filter. Every buffer has this many to spare.
    DRIFT_SYNTH_BLOCK = 32,
    DRIFT_SYNTH_TABLE = 2048, // entries in one cycle of a wave
};

// One sounding of a layer, at any level and with no envelope.
typedef struct drift_synth_note {
    const drift_synth_desc *layer;
    const float *sines; // one cycle
    float frequency, to;
    uint32_t frames; // of the glide from one to the other, or of a loop
    uint32_t count;  // to make: more than that, for a loop
    drift_random random;
    float *values; // they start as zero
} drift_synth_note;

typedef void drift_synth_maker(drift_synth_note *note);
// ---- tones.c
drift_synth_maker drift_make_tone, drift_make_pluck, drift_make_bell, drift_make_metal,
    drift_make_kick;
// Adds a sine that starts at `level`, and falls by `decay` nepers a second.
void drift_synth_ring(float *values, uint32_t count, float frequency, float level, float decay);
// ---- noises.c
drift_synth_maker drift_make_snare, drift_make_hat, drift_make_noise, drift_make_scrape,
    drift_make_fire, drift_make_wind, drift_make_water;

// ---- notes.c
typedef struct drift_synth_event {
    uint32_t step, ties;
    float frequency; // 0 for the layer's own
    float level;
} drift_synth_event;

typedef struct drift_synth_pattern {
    DRIFT_ARRAY(drift_synth_event) events;
    uint32_t steps;
} drift_synth_pattern;
// `pattern` starts as zero. Its events must be freed, even after a refusal.
bool drift_synth_read_notes(drift_synth_pattern *pattern, const char *notes,
                            const drift_allocator *allocator, drift_error *error);

#endif
