// Slam: a moment of overdriven bass, beside the sound itself.
#include "view/audio/inserts/section.h"

#define SHELF_FREQUENCY 120
#define SHELF_DECIBELS 15
#define LOW_PASS_FREQUENCY 240
#define DECAY_FRAMES (0.11 * (int)DRIFT_AUDIO_RATE) // a time constant
#define LEAST_LEVEL 1e-5f
#define CLIPPED_FROM 3.0f

enum {
    ATTACK_FRAMES = 12 * DRIFT_AUDIO_RATE / 1000
};

typedef struct slam {
    drift_processor processor;
    drift_section shelf, low_pass;
    float level;
    float rise, kept; // in a frame of the attack, and of the decay
    uint32_t rising_frames;
} slam;

// Near to tanh, and level where it reaches 1.
static float clip_softly(float value)
{
    const float x = drift_clamp(value, -CLIPPED_FROM, CLIPPED_FROM);
    return x * (27 + x * x) / (27 + 9 * x * x);
}

static float next_level(slam *self)
{
    if (self->rising_frames > 0) {
        --self->rising_frames;
        self->level += self->rise;
    } else {
        self->level = self->level > LEAST_LEVEL ? self->level * self->kept : 0;
    }
    return self->level;
}

static void process(drift_processor *processor, drift_stereo_block *block)
{
    slam *self = (slam *)processor;
    if (self->level == 0 && self->rising_frames == 0) {
        return;
    }
    drift_stereo_block bass = *block;
    drift_section_run(&self->shelf, self->shelf.shape, &bass);
    for (int side = 0; side < 2; ++side) {
        for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
            bass.sides[side][i] = clip_softly(bass.sides[side][i]);
        }
    }
    drift_section_run(&self->low_pass, self->low_pass.shape, &bass);
    for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        const float level = next_level(self);
        block->sides[0][i] += level * bass.sides[0][i];
        block->sides[1][i] += level * bass.sides[1][i];
    }
}

// It has no settings.
static void set(drift_processor *processor, const drift_insert_desc *desc)
{
    (void)processor;
    (void)desc;
}

static void strike(drift_processor *processor, float strength)
{
    slam *self = (slam *)processor;
    const float peak = drift_clamp(strength, 0, 1);
    if (peak <= self->level + self->rise * (float)self->rising_frames) {
        return;
    }
    if (self->level == 0) {
        self->shelf = (drift_section){.shape = self->shelf.shape};
        self->low_pass = (drift_section){.shape = self->low_pass.shape};
    }
    self->rise = (peak - self->level) / (float)ATTACK_FRAMES;
    self->rising_frames = ATTACK_FRAMES;
}

static void build(drift_processor *processor, const drift_processor_plan *plan)
{
    (void)plan;
    slam *self = (slam *)processor;
    *processor = (drift_processor){.process = process, .set = set, .strike = strike};
    self->shelf.shape =
        drift_section_design(DRIFT_INSERT_LOW_SHELF, SHELF_FREQUENCY, DRIFT_FLAT_Q, SHELF_DECIBELS);
    self->low_pass.shape =
        drift_section_design(DRIFT_INSERT_LOW_PASS, LOW_PASS_FREQUENCY, DRIFT_FLAT_Q, 0);
    self->kept = (float)drift_exp(-1 / DECAY_FRAMES);
    drift_processor_ring_for(processor, DRIFT_TAIL_NEPERS * DECAY_FRAMES);
}

const drift_processor_kind drift_slam_kind = {.size = sizeof(slam), .build = build};
