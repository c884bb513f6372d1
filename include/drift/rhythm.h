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

enum {
    DRIFT_SLOWEST_TEMPO = 60, // beats a minute, of those that are found
    DRIFT_FASTEST_TEMPO = 200,
    DRIFT_LOUDNESS_RATE = 10, // values a second
    DRIFT_REMEMBERED_TAPS = 8,
};

typedef struct drift_beat {
    double seconds;
    float strength; // 1 for the strongest
} drift_beat;

// Evenly spaced beats.
typedef struct drift_beat_grid {
    double origin; // the seconds at which beat 0 falls
    double tempo;  // beats a minute; 0 if it is not known
} drift_beat_grid;
// Which beat it is, with the part of it that has passed.
double drift_beat_at(drift_beat_grid grid, double seconds);
double drift_beat_time(drift_beat_grid grid, double beat);
// The tempo and phase that suit the kicks, which are in order. It may be half or double what a
// listener would count. `confidence` is from 0 to 1, and at 0 there is no tempo.
drift_beat_grid drift_beat_grid_find(const drift_beat *kicks, uint32_t count, float *confidence);
// The phase alone, for a tempo that is known.
drift_beat_grid drift_beat_grid_fit(const drift_beat *kicks, uint32_t count, double tempo);

typedef struct drift_rhythm {
    drift_beat *beats; // the kicks that were heard, in order
    float *loudness;   // the root mean square, at DRIFT_LOUDNESS_RATE
    uint32_t beat_count, loudness_count;
    drift_beat_grid grid;
    float confidence;
    const drift_allocator *allocator;
} drift_rhythm;
bool drift_rhythm_analyze(drift_rhythm *rhythm, const drift_samples *samples,
                          const drift_allocator *allocator, drift_error *error);
// The same, without holding all of the sound at once.
bool drift_rhythm_analyze_file(drift_rhythm *rhythm, drift_sound_file *file,
                               const drift_allocator *allocator, drift_error *error);
// Leaves it empty.
void drift_rhythm_release(drift_rhythm *rhythm);

// It starts as zero.
typedef struct drift_taps {
    double seconds[DRIFT_REMEMBERED_TAPS];
    uint32_t count, unused;
} drift_taps;
// The grid that suits the latest taps, with beat 0 at this one; there is a tempo from the second
// on. A pause of over 2 s starts afresh, and a tap within 0.1 s of the last is ignored.
drift_beat_grid drift_tap(drift_taps *taps, double seconds);

DRIFT_END_DECLARATIONS
#endif
