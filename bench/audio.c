// The mixer offline on one core, beside OpenAL Soft's loopback device doing the same.
#include "drift/audio.h"
#include "bench.h"
#include "drift/random.h"
#include "openal.h"

#include <stdio.h>

#define PERCENT 100.0
#define REVERB_SECONDS 1.5f

static void make_samples(float *values)
{
    drift_random random = {1};
    for (uint32_t i = 0; i < BENCH_SOUND_FRAMES; ++i) {
        values[i] = drift_random_range(&random, -0.1f, 0.1f);
    }
}

typedef struct mixing {
    drift_audio *audio;
    drift_voice voices[BENCH_MOST_VOICES];
} mixing;

static drift_bus add_reverb(drift_audio *audio)
{
    drift_insert_desc desc = drift_insert_desc_defaults();
    desc.type = DRIFT_INSERT_REVERB;
    desc.seconds = REVERB_SECONDS;
    const drift_bus bus = drift_bus_create(audio, "reverb", (drift_bus){0}, NULL);
    drift_bus_add_insert(audio, bus, &desc, NULL, NULL);
    return bus;
}

static void start(mixing *mix, const bench_chorus *chorus)
{
    drift_audio_desc desc = drift_audio_defaults();
    desc.offline = true;
    desc.heard_voices = chorus->voices;
    mix->audio = drift_audio_create(&desc, NULL);
    const drift_bus reverb = chorus->reverb ? add_reverb(mix->audio) : (drift_bus){0};
    const drift_samples samples = {
        {BENCH_SOUND_RATE, 1, .frames = BENCH_SOUND_FRAMES}, chorus->values, NULL};
    drift_sound sounds[BENCH_SOUNDS];
    for (uint32_t i = 0; i < BENCH_SOUNDS; ++i) {
        sounds[i] = drift_sound_create(mix->audio, &samples, NULL, NULL);
    }
    drift_voice_desc voice = drift_voice_defaults();
    voice.loop = voice.placed = true;
    voice.placement.panning = chorus->binaural ? DRIFT_PANNING_HRTF : DRIFT_PANNING_STEREO;
    for (uint32_t i = 0; i < chorus->voices; ++i) {
        voice.pitch = bench_voice_pitch(i);
        mix->voices[i] = drift_audio_play(mix->audio, sounds[i % BENCH_SOUNDS], &voice);
        drift_voice_set_send(mix->audio, mix->voices[i], reverb, 0.3f, (drift_fade){0});
    }
}

static void step(void *user, const bench_chorus *chorus, uint32_t tick, float *values)
{
    mixing *mix = user;
    for (uint32_t i = 0; i < chorus->voices; ++i) {
        drift_voice_move(mix->audio, mix->voices[i], drift_dvec3_from(bench_voice_place(i, tick)),
                         false);
    }
    drift_audio_update(mix->audio, 1.0f / BENCH_TICK_RATE);
    drift_audio_render(mix->audio, values, BENCH_TICK_FRAMES);
}

double bench_time_chorus(const bench_chorus *chorus, bench_chorus_step *mix, void *user)
{
    enum {
        SECONDS = 31
    };
    double shares[SECONDS];
    float values[2 * BENCH_TICK_FRAMES];
    for (uint32_t second = 0; second < SECONDS; ++second) {
        const double began = bench_thread_milliseconds();
        for (uint32_t tick = 0; tick < BENCH_TICK_RATE; ++tick) {
            mix(user, chorus, second * BENCH_TICK_RATE + tick, values);
        }
        shares[second] = (bench_thread_milliseconds() - began) / 1000 * PERCENT;
    }
    return values[0] != 0 ? bench_median(shares, SECONDS) : 0;
}

static void describe_peer(char *text, size_t size, const bench_chorus *chorus)
{
    const double sinc = bench_openal(chorus, "23rd order Sinc");
    const double linear = bench_openal(chorus, "Linear");
    if (sinc > 0 && linear > 0) {
        snprintf(text, size, "OpenAL Soft %.2f (linear: %.2f)", sinc, linear);
    } else {
        snprintf(text, size, "OpenAL Soft is not here");
    }
}

static void measure(bench_run *run, const char *name, bench_chorus chorus, double target)
{
    mixing mix;
    start(&mix, &chorus);
    const double share = bench_time_chorus(&chorus, step, &mix);
    const uint32_t heard = drift_audio_get_status(mix.audio).heard_voices;
    drift_audio_destroy(mix.audio);
    if (share == 0 || heard != chorus.voices) {
        bench_fail(run, name, "not all were heard");
        return;
    }
    char peer[DRIFT_MESSAGE_SIZE];
    describe_peer(peer, sizeof(peer), &chorus);
    bench_report(run, (bench_figure){name, share, "%", peer, target});
}

void bench_audio(bench_run *run)
{
    float *values = drift_allocate(NULL, BENCH_SOUND_FRAMES, sizeof(float));
    make_samples(values);
    measure(run, "256 resampled, panned voices and a reverb",
            (bench_chorus){values, BENCH_MOST_VOICES, .reverb = true}, 5);
    measure(run, "64 resampled HRTF voices", (bench_chorus){values, 64, .binaural = true}, 10);
    bench_note("shares of real time on one core; every voice moves in each of 60 updates a second");
    drift_free(NULL, values);
}
