// The seven filters.
#include "view/audio/inserts/glide.h"
#include "view/audio/inserts/section.h"

#define OPENING_NEPERS 0.05f // below the open frequency, over which a low-pass fades out

enum {
    LOG_FREQUENCY, // of its share of the open frequency
    LOG_Q,
    DECIBELS,
    GLIDE_COUNT,
};

typedef struct filter {
    drift_processor processor;
    drift_insert_type type;
    drift_glide glides[GLIDE_COUNT];
    drift_section section;
} filter;

static drift_section_shape shape_now(const filter *self)
{
    const float log_frequency = self->glides[LOG_FREQUENCY].value;
    const drift_section_shape shape =
        drift_section_design(self->type, DRIFT_OPEN_FREQUENCY * drift_exp(log_frequency),
                             drift_exp(self->glides[LOG_Q].value), self->glides[DECIBELS].value);
    return self->type == DRIFT_INSERT_LOW_PASS
               ? drift_section_weaken(shape, drift_min(-log_frequency / OPENING_NEPERS, 1))
               : shape;
}

static void process(drift_processor *processor, drift_stereo_block *block)
{
    filter *self = (filter *)processor;
    const bool moved = drift_glides_advance(self->glides, GLIDE_COUNT);
    drift_section_run(&self->section, moved ? shape_now(self) : self->section.shape, block);
}

static void set(drift_processor *processor, const drift_insert_desc *desc)
{
    filter *self = (filter *)processor;
    self->glides[LOG_FREQUENCY].target = (float)drift_log(desc->frequency / DRIFT_OPEN_FREQUENCY);
    self->glides[LOG_Q].target = (float)drift_log(desc->q);
    self->glides[DECIBELS].target = desc->decibels;
    const drift_section_shape last =
        drift_section_design(self->type, desc->frequency, desc->q, desc->decibels);
    drift_processor_ring_for(processor, drift_section_ring_frames(last));
}

static void build(drift_processor *processor, const drift_processor_plan *plan)
{
    filter *self = (filter *)processor;
    *processor = (drift_processor){.process = process, .set = set};
    self->type = plan->desc->type;
    set(processor, plan->desc);
    drift_glides_arrive(self->glides, GLIDE_COUNT);
    self->section.shape = shape_now(self);
}

const drift_processor_kind drift_filter_kind = {.size = sizeof(filter), .build = build};
