// Turns what one ear measured from one direction into a short filter and a delay.
#ifndef DRIFT_AUDIO_HEAD_RESPONSE_H
#define DRIFT_AUDIO_HEAD_RESPONSE_H

#include "view/audio/binaural/table.h"

enum {
    DRIFT_HEAD_BINS = 257 // from 0 Hz to half of DRIFT_AUDIO_RATE
};

typedef struct drift_head_spectrum {
    double real[DRIFT_HEAD_BINS], imaginary[DRIFT_HEAD_BINS];
} drift_head_spectrum;

typedef struct drift_head_response {
    drift_head_spectrum measured;
    double power[DRIFT_HEAD_BINS];
    float taps[DRIFT_HEAD_TAPS];
} drift_head_response;

// Fills `measured` and `power`.
void drift_head_measure(drift_head_response *response, const float *values, uint32_t count,
                        double rate);
// Divides each power by the mean of all, which takes out the loudspeaker and the ear's canal. The
// directions must be evenly spread.
void drift_head_equalize(drift_head_response *responses, uint32_t count);
// The power from straight below, where nothing was measured, from the lowest ring that was.
void drift_head_imagine_below(drift_head_response *below, const drift_head_response *ring,
                              uint32_t count);
// Fills `taps` from `power`.
void drift_head_fit(drift_head_response *response);
// By how many of DRIFT_HEAD_DELAY_UNIT its taps must follow the other ear's; 0 if they lead.
uint8_t drift_head_delay(const drift_head_response *own, const drift_head_response *other);

#endif
