// Lift: the bass and some of the level drop away.
#include "view/audio/inserts/glide.h"
#include "view/audio/inserts/section.h"

#define GROUNDED_FREQUENCY 20.0
#define AIRBORNE_FREQUENCY 340.0
#define AIRBORNE_LEVEL 0.62f
#define ENTERING_AMOUNT 0.05f // over which the high-pass fades in, so that none is transparent

typedef struct lift {
    drift_processor processor;
    drift_glide amount;
    drift_section section;
} lift;

static drift_section_shape shape_at(float amount)
{
    const double frequency =
        GROUNDED_FREQUENCY * drift_pow(AIRBORNE_FREQUENCY / GROUNDED_FREQUENCY, amount);
    drift_section_shape shape = drift_section_weaken(
        drift_section_design(DRIFT_INSERT_HIGH_PASS, frequency, DRIFT_FLAT_Q, 0),
        drift_min(amount / ENTERING_AMOUNT, 1));
    const float level = drift_lerp(1, AIRBORNE_LEVEL, amount);
    shape.input *= level;
    shape.band *= level;
    shape.low *= level;
    return shape;
}

static void process(drift_processor *processor, drift_stereo_block *block)
{
    lift *self = (lift *)processor;
    const bool moved = drift_glides_advance(&self->amount, 1);
    drift_section_run(&self->section, moved ? shape_at(self->amount.value) : self->section.shape,
                      block);
}

static void set(drift_processor *processor, const drift_insert_desc *desc)
{
    ((lift *)processor)->amount.target = desc->amount;
}

static void build(drift_processor *processor, const drift_processor_plan *plan)
{
    lift *self = (lift *)processor;
    *processor = (drift_processor){.process = process, .set = set};
    self->amount = (drift_glide){plan->desc->amount, plan->desc->amount};
    self->section.shape = shape_at(plan->desc->amount);
    drift_processor_ring_for(processor, drift_section_ring_frames(shape_at(0)));
}

const drift_processor_kind drift_lift_kind = {.size = sizeof(lift), .build = build};
