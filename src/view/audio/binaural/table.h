// What the left ear hears from each direction. The right hears the mirror image. baker/ writes it.
#ifndef DRIFT_AUDIO_HEAD_TABLE_H
#define DRIFT_AUDIO_HEAD_TABLE_H

#include "view/audio/binaural/binaural.h"

enum {
    DRIFT_HEAD_RINGS = 15,
};

#define DRIFT_HEAD_DELAY_UNIT 0.25f           // frames
#define DRIFT_HEAD_TAP_UNIT (1.0f / 64 / 127) // of a tap times its scale

// Of minimum phase, so that neighbours blend without cancelling.
typedef struct drift_head_filter {
    uint8_t delay; // after the other ear, or 0
    uint8_t scale;
    int8_t taps[DRIFT_HEAD_TAPS];
} drift_head_filter;

// Its filters are evenly spaced, from ahead and round by the left.
typedef struct drift_head_ring {
    float elevation; // degrees
    uint16_t first, count;
} drift_head_ring;

extern const drift_head_ring drift_head_rings[DRIFT_HEAD_RINGS]; // from -90 to 90
extern const drift_head_filter drift_head_filters[];

#endif
