// An offline mixer, and measures of what it gives.
#ifndef DRIFT_TESTS_MIX_RIG_H
#define DRIFT_TESTS_MIX_RIG_H

#include "drift/audio.h"
#include "frequencies.h"

#include <stdlib.h>

#define NOW ((drift_fade){0})
#define LEVEL 0.25
// Cutting a tone of LEVEL dead gives up to LEVEL, and 8 ms of fade under a thousandth.
#define NO_CLICK 0.002

enum {
    LEFT,
    RIGHT,
    MOST_FRAMES = 6 * DRIFT_AUDIO_RATE,
    TICK_FRAMES = DRIFT_AUDIO_RATE / 60,
};

typedef struct rig {
    drift_audio *audio;
    test_allocator memory;
    test_logger log;
    uint32_t frames;
    float sides[2][MOST_FRAMES];
} rig;

static inline rig *rig_with(drift_audio_desc desc)
{
    rig *self = calloc(1, sizeof(*self));
    test_allocator_start(&self->memory);
    test_logger_start(&self->log);
    desc.allocator = &self->memory.allocator;
    desc.logger = &self->log.logger;
    desc.offline = true;
    self->audio = drift_audio_create(&desc, NULL);
    return self;
}

static inline rig *rig_make(void)
{
    return rig_with(drift_audio_defaults());
}

static inline void rig_free(rig *self)
{
    drift_audio_destroy(self->audio);
    assert_int_equal(self->memory.live, 0);
    free(self);
}

static inline uint32_t frame_at(double seconds)
{
    return (uint32_t)lround(seconds * RATE);
}

// In one call.
static inline void render_frames(rig *self, uint32_t frames)
{
    assert_true(self->frames + frames <= MOST_FRAMES);
    float *values = malloc(sizeof(float) * 2 * frames);
    drift_audio_render(self->audio, values, frames);
    for (size_t i = 0; i < frames; ++i) {
        self->sides[LEFT][self->frames + i] = values[2 * i];
        self->sides[RIGHT][self->frames + i] = values[2 * i + 1];
    }
    self->frames += frames;
    free(values);
}

// As a game would, in sixtieths.
static inline void run_for(rig *self, double seconds)
{
    for (long tick = lround(seconds * 60); tick > 0; --tick) {
        drift_audio_update(self->audio, 1.0f / 60);
        render_frames(self, TICK_FRAMES);
    }
}

// Of LEVEL, from a peak; the caller releases it.
static inline drift_samples tone_samples(double hertz, uint32_t rate, uint32_t frames)
{
    drift_samples samples = {
        {rate, 1, .frames = frames}, drift_allocate(NULL, frames, sizeof(float)), NULL};
    for (uint32_t i = 0; i < frames; ++i) {
        samples.values[i] = (float)(LEVEL * cos(2 * DRIFT_PI * hertz * i / rate));
    }
    return samples;
}

static inline drift_sound sound_of(rig *self, drift_samples samples)
{
    const drift_sound sound = drift_sound_create(self->audio, &samples, NULL, NULL);
    drift_samples_release(&samples);
    return sound;
}

// A tenth of a second, which loops with no seam if the pitch is a multiple of 10.
static inline drift_sound tone(rig *self, double hertz)
{
    return sound_of(self, tone_samples(hertz, DRIFT_AUDIO_RATE, DRIFT_AUDIO_RATE / 10));
}

static inline drift_voice_desc looping(drift_bus bus)
{
    drift_voice_desc desc = drift_voice_defaults();
    desc.loop = true;
    desc.bus = bus;
    return desc;
}

static inline drift_voice hum(rig *self, double hertz, drift_bus bus)
{
    const drift_voice_desc desc = looping(bus);
    return drift_audio_play(self->audio, tone(self, hertz), &desc);
}

// The gain that a tone of LEVEL has in a tenth of a second from that time.
static inline double gain_at(const rig *self, int side, double hertz, double seconds)
{
    const uint32_t count = DRIFT_AUDIO_RATE / 10;
    assert_true(frame_at(seconds) + count <= self->frames);
    return 2 * cabs(response_at(self->sides[side] + frame_at(seconds), count, hertz / RATE)) /
           count / LEVEL;
}

// In the last tenth.
static inline double gain_now(const rig *self, int side, double hertz)
{
    return gain_at(self, side, hertz, self->frames / RATE - 0.1);
}

// By its upward crossings of zero.
static inline double pitch_between(const rig *self, double from, double to)
{
    const float *values = self->sides[LEFT];
    double first = 0;
    double last = 0;
    int cycles = -1;
    for (uint32_t i = frame_at(from); i + 1 < frame_at(to); ++i) {
        if (values[i] < 0 && values[i + 1] >= 0) {
            last = i + (double)values[i] / (values[i] - values[i + 1]);
            first = ++cycles == 0 ? last : first;
        }
    }
    return cycles * RATE / (last - first);
}

// In either side, once it has started.
static inline double click_of(const rig *self, double hertz)
{
    const uint32_t first = frame_at(0.01);
    return fmax(worst_click(self->sides[LEFT] + first, self->frames - first, hertz),
                worst_click(self->sides[RIGHT] + first, self->frames - first, hertz));
}

static inline double peak_between(const rig *self, int side, double from, double to)
{
    double peak = 0;
    for (uint32_t i = frame_at(from); i < frame_at(to); ++i) {
        assert_true(isfinite(self->sides[side][i]));
        peak = fmax(peak, fabs((double)self->sides[side][i]));
    }
    return peak;
}

#endif
