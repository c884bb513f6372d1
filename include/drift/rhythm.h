// drift/rhythm.h: kicks, beats and tempo in music. See docs/rhythm.md.
#ifndef DRIFT_RHYTHM_H
#define DRIFT_RHYTHM_H

#include "drift/samples.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_kicks {
    uint32_t count; // so far
    float pulse;    // the last one's strength, dying away; from 0 to 1
    float level;    // of all but the bass; from 0 to 1
} drift_kicks;

enum {
    DRIFT_KICK_BANDS = 8 // seven, and the whole of the bass
};

// It holds no pointer, and needs no freeing. All but `kicks` is its own.
typedef struct drift_kick_detector {
    drift_kicks kicks;
    float step[DRIFT_KICK_BANDS], width[DRIFT_KICK_BANDS], scale[DRIFT_KICK_BANDS];
    float memory[2][2][DRIFT_KICK_BANDS];
    float power[DRIFT_KICK_BANDS], fast[DRIFT_KICK_BANDS];
    float hum, low, slow_low, slow_bass, usual_onset, peak, strength, highest_bass;
    uint32_t hop_frames, frames_heard, hops_since_kick, candidate_hops, rising;
} drift_kick_detector;
void drift_kick_detector_start(drift_kick_detector *detector, uint32_t rate);
// One channel. It finds the same however that is cut into pieces.
void drift_kick_detector_hear(drift_kick_detector *detector, const float *values, uint32_t count);

DRIFT_END_DECLARATIONS
#endif
