// Measures and builds a processor of any kind.
#include "view/audio/inserts/glide.h"
#include "view/audio/inserts/impulse.h"

static const drift_processor_kind *kind_of(const drift_insert_desc *desc)
{
    switch (desc->type) {
    case DRIFT_INSERT_DELAY:
        return &drift_delay_kind;
    case DRIFT_INSERT_REVERB:
        return &drift_reverb_kind;
    case DRIFT_INSERT_CONVOLUTION:
        return &drift_convolution_kind;
    case DRIFT_INSERT_COMPRESSOR:
        return &drift_compressor_kind;
    case DRIFT_INSERT_LIFT:
        return &drift_lift_kind;
    case DRIFT_INSERT_SLAM:
        return &drift_slam_kind;
    default:
        return &drift_filter_kind;
    }
}

bool drift_processor_measure(const drift_insert_desc *desc, const drift_samples *impulse,
                             drift_processor_size *size, drift_error *error)
{
    if (!drift_insert_desc_check(desc, error)) {
        return false;
    }
    if (impulse && desc->type != DRIFT_INSERT_CONVOLUTION) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "only a convolution takes an impulse");
    }
    if (impulse && !drift_impulse_check(impulse, error)) {
        return false;
    }
    const drift_processor_kind *kind = kind_of(desc);
    const drift_processor_plan plan = {desc, impulse, NULL};
    *size = kind->measure ? kind->measure(&plan) : (drift_processor_size){kind->size, kind->size};
    return true;
}

void drift_processor_build(drift_processor *self, const drift_insert_desc *desc,
                           const drift_samples *impulse, const drift_allocator *allocator)
{
    const drift_processor_plan plan = {desc, impulse, allocator};
    kind_of(desc)->build(self, &plan);
}

void drift_processor_ring_for(drift_processor *self, double frames)
{
    self->tail_frames = drift_max_u32(self->tail_frames, DRIFT_GLIDE_FRAMES + (uint32_t)frames);
}
