// drift/inserts.h: what a bus can do to its sound. See docs/audio-effects.md.
#ifndef DRIFT_INSERTS_H
#define DRIFT_INSERTS_H

#include "drift/samples.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

typedef enum drift_insert_type {
    DRIFT_INSERT_LOW_PASS,
    DRIFT_INSERT_HIGH_PASS,
    DRIFT_INSERT_BAND_PASS,
    DRIFT_INSERT_NOTCH,
    DRIFT_INSERT_PEAK,
    DRIFT_INSERT_LOW_SHELF,
    DRIFT_INSERT_HIGH_SHELF,
    DRIFT_INSERT_DELAY,
    DRIFT_INSERT_REVERB,
    DRIFT_INSERT_CONVOLUTION,
    DRIFT_INSERT_COMPRESSOR,
    DRIFT_INSERT_LIFT, // for being airborne
    DRIFT_INSERT_SLAM, // for impacts; see drift_insert_strike()
    DRIFT_INSERT_TYPE_COUNT,
} drift_insert_type;

// Each type reads only its own fields. What is said of a reverb holds for a convolution's noise.
typedef struct drift_insert_desc {
    drift_insert_type type;
    float frequency; // of a filter; 1,000 Hz, and a low-pass at 20,000 is open
    float q;         // of a filter; 0.7071
    float decibels;  // of a peak or a shelf, or added after a compressor; 0
    float seconds;   // between echoes, or for a reverb to fall by 60 dB; 1
    float feedback;  // of a delay; 0.34
    float damping;   // how much sooner a delay's or a reverb's treble dies, from 0 to 1; 0.5
    float wet, dry;  // levels of a delay's or a reverb's own sound, and of what it is given; 1, 0
    float threshold; // of a compressor; -18 dB
    float ratio;     // of a compressor; 4
    float attack, release; // of a compressor; 0.005 and 0.15 s
    float amount;          // of lift, from 0 to 1; 0
    uint32_t seed;         // of a convolution's noise; 1
} drift_insert_desc;
extern const drift_schema drift_insert_desc_schema;
drift_insert_desc drift_insert_desc_defaults(void);

// The low-pass's frequency for a speed from 0 to 1: from 320 Hz to 18 kHz, by equal ratios.
float drift_cutoff_for_speed(float speed);

DRIFT_END_DECLARATIONS
#endif
