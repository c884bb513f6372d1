// The voices that Drift and OpenAL Soft both mix.
#ifndef DRIFT_BENCH_OPENAL_H
#define DRIFT_BENCH_OPENAL_H

#include "drift/math.h"
#include "drift/samples.h"

enum {
    BENCH_MOST_VOICES = 256,
    BENCH_SOUNDS = 32,
    BENCH_SOUND_RATE = 44100,
    BENCH_SOUND_FRAMES = 2 * BENCH_SOUND_RATE,
    BENCH_TICK_RATE = 60,
    BENCH_TICK_FRAMES = DRIFT_AUDIO_RATE / BENCH_TICK_RATE,
};

typedef struct bench_chorus {
    float *values; // of each sound
    uint32_t voices;
    bool binaural, reverb;
} bench_chorus;

static inline float bench_voice_pitch(uint32_t voice)
{
    return 0.8f + 0.4f * (float)(voice * 37 % BENCH_MOST_VOICES) / BENCH_MOST_VOICES;
}

// Each circles the listener in about six seconds.
static inline drift_vec3 bench_voice_place(uint32_t voice, uint32_t tick)
{
    const float angle = (float)voice + (float)tick / BENCH_TICK_RATE;
    return (drift_vec3){4 * cosf(angle), (float)(voice % 5) - 2, 4 * sinf(angle)};
}

// Moves the voices, and mixes one tick.
typedef void bench_chorus_step(void *user, const bench_chorus *chorus, uint32_t tick,
                               float *values);
// The percentage of real time that it takes; or 0 if it is silent.
double bench_time_chorus(const bench_chorus *chorus, bench_chorus_step *mix, void *user);
// Likewise, with the resampler of that name; or 0 if that cannot be had.
double bench_openal(const bench_chorus *chorus, const char *resampler);

#endif
