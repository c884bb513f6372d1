// Builds processors as the mixer does, and plays sound through them.
#ifndef DRIFT_TESTS_INSERT_RIG_H
#define DRIFT_TESTS_INSERT_RIG_H

#include "audio/frequencies.h"
#include "drift/random.h"
#include "view/audio/inserts/insert.h"

#include <stdlib.h>

enum {
    BLOCK = DRIFT_BLOCK_FRAMES,
    SECOND = DRIFT_AUDIO_RATE, // a whole number of blocks
};

typedef struct track {
    uint32_t frames;
    float *sides[2];
} track;

static inline track silence(uint32_t least_frames)
{
    const uint32_t frames = (least_frames + BLOCK - 1) / BLOCK * BLOCK;
    float *values = drift_allocate(NULL, frames, sizeof(float[2]));
    return (track){frames, {values, values + frames}};
}

static inline void discard(track sound)
{
    drift_free(NULL, sound.sides[0]);
}

static inline track click(uint32_t frames)
{
    const track sound = silence(frames);
    sound.sides[0][0] = 1;
    sound.sides[1][0] = 1;
    return sound;
}

static inline track tone(uint32_t frames, double hertz, double level)
{
    const track sound = silence(frames);
    for (uint32_t i = 0; i < sound.frames; ++i) {
        sound.sides[0][i] = (float)(level * sin(2 * DRIFT_PI * hertz * i / RATE));
        sound.sides[1][i] = sound.sides[0][i];
    }
    return sound;
}

// The sides differ.
static inline track noise(uint32_t frames, uint32_t seed)
{
    const track sound = silence(frames);
    drift_random random = {seed};
    for (uint32_t i = 0; i < 2 * sound.frames; ++i) {
        sound.sides[0][i] = drift_random_range(&random, -1, 1);
    }
    return sound;
}

static inline drift_insert_desc insert_of(drift_insert_type type)
{
    drift_insert_desc desc = drift_insert_desc_defaults();
    desc.type = type;
    return desc;
}

// Only the bytes that are said to be built are kept, and in another place. Free it by drift_free().
static inline drift_processor *make(const drift_insert_desc *desc, const drift_samples *impulse)
{
    drift_processor_size size;
    assert_true(drift_processor_measure(desc, impulse, &size, NULL));
    drift_processor *built = drift_allocate(NULL, 1, size.built);
    drift_processor_build(built, desc, impulse, NULL);
    drift_processor *copy = drift_allocate(NULL, 1, size.whole);
    memcpy(copy, built, size.built);
    drift_free(NULL, built);
    return copy;
}

// In place.
static inline void play(drift_processor *processor, track sound, uint32_t first, uint32_t end)
{
    for (uint32_t frame = first; frame < end; frame += BLOCK) {
        drift_stereo_block block;
        for (int side = 0; side < 2; ++side) {
            memcpy(block.sides[side], sound.sides[side] + frame, sizeof(block.sides[side]));
        }
        processor->process(processor, &block);
        for (int side = 0; side < 2; ++side) {
            memcpy(sound.sides[side] + frame, block.sides[side], sizeof(block.sides[side]));
        }
    }
}

static inline track through(const drift_insert_desc *desc, const drift_samples *impulse,
                            track sound)
{
    drift_processor *processor = make(desc, impulse);
    play(processor, sound, 0, sound.frames);
    drift_free(NULL, processor);
    return sound;
}

static inline double peak_between(const float *values, uint32_t first, uint32_t end)
{
    double peak = 0;
    for (uint32_t i = first; i < end; ++i) {
        assert_true(isfinite(values[i]));
        peak = fmax(peak, fabsf(values[i]));
    }
    return peak;
}

// Discards both.
static inline void assert_same_sound(track a, track b)
{
    assert_memory_equal(a.sides[0], b.sides[0], a.frames * sizeof(float[2]));
    discard(a);
    discard(b);
}

#endif
