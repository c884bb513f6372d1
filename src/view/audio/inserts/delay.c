// Echoes. A new time is crossfaded to, since sliding there would bend the pitch.
#include "view/audio/inserts/glide.h"
#include "view/audio/inserts/kinds.h"

#define LEAST_ROOM 2.0f    // seconds
#define DULLEST_POLE 0.85f // a corner near 1.2 kHz
#define DAMPING_FRAMES 6   // by which that holds an echo back, at the most

enum {
    FADE_FRAMES = DRIFT_GLIDE_BLOCKS * DRIFT_BLOCK_FRAMES
};

enum {
    FEEDBACK = DRIFT_LEVEL_COUNT,
    POLE,
    GLIDE_COUNT,
};

typedef struct delay {
    drift_processor processor;
    drift_glide glides[GLIDE_COUNT];
    uint32_t frames, next_frames, wanted_frames; // it fades from the first to the second
    uint32_t faded_frames;
    uint32_t room, cursor;
    float dulled[2];
    float line[][2];
} delay;

float drift_delay_room(const drift_insert_desc *built)
{
    return drift_max(built->seconds, LEAST_ROOM);
}

static uint32_t in_frames(double seconds)
{
    return (uint32_t)floor(seconds * (double)DRIFT_AUDIO_RATE + 0.5);
}

static const float *frames_ago(const delay *self, uint32_t frames)
{
    return self->line[self->cursor + (self->cursor < frames ? self->room : 0) - frames];
}

static void choose_fade(delay *self)
{
    if (self->faded_frames == FADE_FRAMES) {
        self->frames = self->next_frames;
        self->faded_frames = 0;
    }
    if (self->faded_frames == 0) {
        self->next_frames = self->wanted_frames;
    }
}

static void process(drift_processor *processor, drift_stereo_block *block)
{
    delay *self = (delay *)processor;
    choose_fade(self);
    const float feedback_before = self->glides[FEEDBACK].value;
    const float pole_before = self->glides[POLE].value;
    drift_glides_advance(self->glides + FEEDBACK, GLIDE_COUNT - FEEDBACK);
    drift_stereo_block wet;
    for (int i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        const float share = (float)(i + 1) / (float)DRIFT_BLOCK_FRAMES;
        const float feedback = drift_lerp(feedback_before, self->glides[FEEDBACK].value, share);
        const float pole = drift_lerp(pole_before, self->glides[POLE].value, share);
        self->faded_frames += self->frames != self->next_frames;
        const float faded = (float)self->faded_frames / (float)FADE_FRAMES;
        const float *leaving = frames_ago(self, self->frames);
        const float *coming = frames_ago(self, self->next_frames);
        for (int side = 0; side < 2; ++side) {
            const float echo = drift_lerp(leaving[side], coming[side], faded);
            const float dulled = drift_flush(drift_lerp(echo, self->dulled[side], pole));
            self->dulled[side] = dulled;
            self->line[self->cursor][side] = drift_flush(block->sides[side][i] + feedback * dulled);
            wet.sides[side][i] = echo;
        }
        self->cursor = self->cursor + 1 < self->room ? self->cursor + 1 : 0;
    }
    drift_mix_wet(self->glides, &wet, block);
}

static void set(drift_processor *processor, const drift_insert_desc *desc)
{
    delay *self = (delay *)processor;
    self->glides[DRIFT_WET].target = desc->wet;
    self->glides[DRIFT_DRY].target = desc->dry;
    self->glides[FEEDBACK].target = desc->feedback;
    self->glides[POLE].target = desc->damping * DULLEST_POLE;
    self->wanted_frames = in_frames(desc->seconds);
    // The whole line must empty, or a longer time would bring old sound back.
    const double echoes = 1 - DRIFT_TAIL_NEPERS / drift_log(desc->feedback);
    drift_processor_ring_for(processor,
                             self->room + echoes * (self->wanted_frames + DAMPING_FRAMES));
}

static drift_processor_size measure(const drift_processor_plan *plan)
{
    const size_t room = in_frames(drift_delay_room(plan->desc));
    return (drift_processor_size){sizeof(delay) + room * sizeof(float[2]), sizeof(delay)};
}

static void build(drift_processor *processor, const drift_processor_plan *plan)
{
    delay *self = (delay *)processor;
    *processor = (drift_processor){.process = process, .set = set};
    self->room = in_frames(drift_delay_room(plan->desc));
    set(processor, plan->desc);
    drift_glides_arrive(self->glides, GLIDE_COUNT);
    self->frames = self->wanted_frames;
}

const drift_processor_kind drift_delay_kind = {.measure = measure, .build = build};
