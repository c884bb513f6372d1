// drift/rhythm.h: kicks, beats and tempo in music. See docs/music.md.
#ifndef DRIFT_RHYTHM_H
#define DRIFT_RHYTHM_H

#include "drift/samples.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_kicks {
    uint32_t count; // so far
    float pulse;    // the last one's strength, dying away; from 0 to 1
    float level;    // of all but the bass; from 0 to 1
} drift_kicks;

// It holds no pointer, and needs no freeing.
typedef struct drift_kick_detector {
    drift_kicks kicks;
    float private_state[128];
} drift_kick_detector;
void drift_kick_detector_start(drift_kick_detector *detector, uint32_t rate);
// One channel. It finds the same however that is cut into pieces.
void drift_kick_detector_hear(drift_kick_detector *detector, const float *values, uint32_t count);

DRIFT_END_DECLARATIONS
#endif
