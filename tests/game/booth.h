// A game that is heard tick by tick, and measures of what it has played.
#ifndef DRIFT_TESTS_BOOTH_H
#define DRIFT_TESTS_BOOTH_H

#include "base/text.h"
#include "drift/sounds.h"
#include "game/support.h"

#include <stdlib.h>

#define TONE_LEVEL 0.25
#define SQUARE_ROOT_OF_2 1.41421356
#define QUIET 0.002

enum {
    TICK_FRAMES = DRIFT_AUDIO_RATE / 60,
    MOST_TICKS = 400,
    LOW = 600, // Hz, each with whole cycles in a tick
    MIDDLE = 1200,
    HIGH = 4800,
};

typedef struct booth {
    drift_game *game;
    test_logger log;
    uint32_t ticks; // that have been heard
    float values[2 * TICK_FRAMES * MOST_TICKS];
    // For the rules.
    int choice;
    drift_game_voice voice;
} booth;

// Within the folder "game".
static inline void write_tone(const char *name, double hertz, double seconds)
{
    drift_buffer path = {0};
    drift_buffer_print(&path, "game/%s", name);
    drift_samples samples = {
        .format = {DRIFT_AUDIO_RATE, 1, .frames = (uint32_t)(seconds * 48000)}};
    samples.values = calloc(samples.format.frames, sizeof(float));
    for (uint32_t i = 0; i < samples.format.frames; ++i) {
        samples.values[i] = (float)(TONE_LEVEL * sin(2 * DRIFT_PI * hertz * i / 48000));
    }
    assert_true(drift_samples_save(&samples, test_scratch_file(path.bytes, "").text, NULL));
    free(samples.values);
    drift_buffer_release(&path);
}

// `sounds` is the members of its sounds file.
static inline void write_sounds(const char *sounds)
{
    drift_buffer text = {0};
    drift_buffer_print(&text, "{'drift': 1,\n%s}", sounds);
    write_json("game/sounds.json", text.bytes);
    drift_buffer_release(&text);
}

static inline void write_game(const char *entities, const char *sounds)
{
    write_json("game/drift.json", "{'drift': 1, 'scene': 'first.json', 'sounds': 'sounds.json'}");
    write_scene("game/first.json", entities);
    write_sounds(sounds);
    write_tone("low.wav", LOW, 1);
    write_tone("middle.wav", MIDDLE, 1);
    write_tone("high.wav", HIGH, 1);
    write_tone("blip.wav", MIDDLE, 0.05);
}

static inline booth *open_booth_with(drift_game_desc desc)
{
    booth *self = calloc(1, sizeof(*self));
    desc.user = self;
    desc.hearing = DRIFT_HEARING_OFFLINE;
    self->game = open_folder(&desc, &self->log);
    return self;
}

// `rules` may be NULL.
static inline booth *open_booth(const char *entities, const char *sounds,
                                void (*rules)(drift_game *game))
{
    drift_game_desc desc = drift_game_defaults();
    desc.tick = rules;
    write_game(entities, sounds);
    return open_booth_with(desc);
}

static inline void close_booth(booth *self)
{
    assert_string_equal(self->log.count ? self->log.last : "", "");
    drift_game_destroy(self->game);
    free(self);
}

// For as long as a tick, from the origin and facing -Z.
static inline void hear_tick(booth *self)
{
    assert_true(self->ticks < MOST_TICKS);
    drift_game_hear(
        self->game,
        &(drift_game_frame){.seconds = 1.0f / 60, .blend = 1, .view = drift_view_defaults()});
    drift_audio_render(drift_game_audio(self->game),
                       &self->values[(size_t)2 * TICK_FRAMES * self->ticks++], TICK_FRAMES);
}

static inline void play_until(booth *self, uint32_t ticks)
{
    while (self->ticks < ticks) {
        drift_game_step(self->game, NULL);
        hear_tick(self);
    }
}

// The amplitude of that tone in one ear, from one tick up to another.
static inline double in_ear(const booth *self, uint32_t ear, double hertz, uint32_t from,
                            uint32_t to)
{
    double real = 0;
    double imaginary = 0;
    assert_true(from < to && to <= self->ticks);
    for (size_t i = (size_t)from * TICK_FRAMES; i < (size_t)to * TICK_FRAMES; ++i) {
        const double angle = 2 * DRIFT_PI * hertz * (double)i / 48000;
        real += self->values[2 * i + ear] * cos(angle);
        imaginary += self->values[2 * i + ear] * sin(angle);
    }
    return 2 * hypot(real, imaginary) / ((to - from) * TICK_FRAMES);
}

// As a share of a tone that is played plainly in the middle.
static inline double share(const booth *self, double hertz, uint32_t from, uint32_t to)
{
    return hypot(in_ear(self, 0, hertz, from, to), in_ear(self, 1, hertz, from, to)) /
           (TONE_LEVEL * SQUARE_ROOT_OF_2);
}

// How often that tone begins.
static inline uint32_t count_onsets(const booth *self, double hertz)
{
    uint32_t count = 0;
    bool sounding = false;
    for (uint32_t tick = 0; tick < self->ticks; ++tick) {
        const bool now = share(self, hertz, tick, tick + 1) > 0.1;
        count += now && !sounding;
        sounding = now;
    }
    return count;
}

// The largest step between samples, as a share of that tone's own. A click makes it well over 1.
static inline double roughness(const booth *self, double hertz)
{
    double largest = 0;
    for (size_t i = 2; i < (size_t)2 * TICK_FRAMES * self->ticks; ++i) {
        largest = fmax(largest, fabsf(self->values[i] - self->values[i - 2]));
    }
    return largest / (TONE_LEVEL * 2 * DRIFT_PI * hertz / 48000);
}

static inline bool sound_alike(const booth *one, const booth *other)
{
    bool alike = one->ticks == other->ticks;
    for (size_t i = 0; alike && i < (size_t)2 * TICK_FRAMES * one->ticks; ++i) {
        alike = one->values[i] == other->values[i];
    }
    return alike;
}

#endif
