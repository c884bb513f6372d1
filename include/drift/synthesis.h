// drift/synthesis.h: effects, ambience and short tunes, made from a few numbers. See
// docs/synthesis.md.
#ifndef DRIFT_SYNTHESIS_H
#define DRIFT_SYNTHESIS_H

#include "drift/samples.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_MAX_SYNTH_LAYERS = 32,
    DRIFT_MAX_SYNTH_SECONDS = 120, // of the whole sound
    DRIFT_MAX_SYNTH_NOTES = 2048,  // written in one layer
};

// With the frequency, and the seconds, that each has of its own.
typedef enum drift_synth_type {
    DRIFT_SYNTH_TONE,   // 440 Hz, 0.3 s
    DRIFT_SYNTH_SWEEP,  // a tone that glides, up an octave unless `to` is given; 440 Hz, 0.2 s
    DRIFT_SYNTH_PLUCK,  // a string; 220 Hz, 0.8 s
    DRIFT_SYNTH_BELL,   // 880 Hz, 1.2 s
    DRIFT_SYNTH_METAL,  // a struck bar; 320 Hz, 0.9 s
    DRIFT_SYNTH_KICK,   // 150 Hz falling to a third of that, 0.3 s
    DRIFT_SYNTH_SNARE,  // 190 Hz, 0.2 s
    DRIFT_SYNTH_HAT,    // hiss above 7000 Hz, 0.07 s
    DRIFT_SYNTH_NOISE,  // a burst below 2000 Hz, 0.3 s
    DRIFT_SYNTH_SCRAPE, // 900 Hz, 0.5 s
    // These always loop.
    DRIFT_SYNTH_FIRE,  // 400 Hz, 4 s
    DRIFT_SYNTH_WIND,  // 450 Hz, 5 s
    DRIFT_SYNTH_WATER, // 900 Hz, 6 s
} drift_synth_type;

typedef enum drift_synth_wave {
    DRIFT_WAVE_SINE,
    DRIFT_WAVE_TRIANGLE,
    DRIFT_WAVE_SQUARE,
    DRIFT_WAVE_SAW,
} drift_synth_wave;

// One layer of a sound.
typedef struct drift_synth_desc {
    // None plays it once. Or a word for each step: a note such as C4, F#3 or Bb5, a chord such as
    // C4+E4+G4, x for its own `frequency` and o for the same softly, - to lengthen the last, and
    // . to rest. Bar lines (|) are ignored.
    const char *notes;
    drift_synth_type type; // a tone
    drift_synth_wave wave; // a sine; of a tone or a sweep
    // For these four, 0 takes the type's own.
    float frequency, to; // Hz, at the start and the end
    float seconds;       // of one note, to silence
    float attack;        // seconds
    float hold;          // 0; the share of the rest for which it stays at full level
    float cutoff;        // 5000 Hz; overtones above this are softened
    float gain;          // 0.5, at its peak
    float delay;         // 0 s
    float tempo;         // beats a minute; 0 takes that of the layer before, or 120
    uint16_t seed;       // 0; of its noise
    uint8_t steps;       // 2 to a beat
    // False. If any layer loops, the whole sound does: shorter `notes` repeat, and what rings past
    // the end comes round to the start. With no notes, a tone, noise or scrape is then steady.
    bool loop;
} drift_synth_desc;
drift_synth_desc drift_synth_desc_defaults(void);
extern const drift_schema drift_synth_desc_schema;

// The sum of the layers, turned down if it would clip: one channel at DRIFT_AUDIO_RATE, and the
// same on every machine. A loop is marked as one.
bool drift_synthesize(drift_samples *samples, const drift_synth_desc *layers, uint32_t count,
                      const drift_allocator *allocator, drift_error *error);
// Refuses what that would, without making the sound.
bool drift_synth_check(const drift_synth_desc *layers, uint32_t count,
                       const drift_allocator *allocator, drift_error *error);

// Whether it makes a loop of the sound that it is a layer of.
static inline bool drift_synth_loops(const drift_synth_desc *layer)
{
    return layer->loop || layer->type >= DRIFT_SYNTH_FIRE;
}

DRIFT_END_DECLARATIONS
#endif
