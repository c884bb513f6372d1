// Recorded draws. A frame's items stand for their batches, and the draws themselves are members,
// whose records lie in a texture of their own.
#ifndef DRIFT_RENDER_LISTS_H
#define DRIFT_RENDER_LISTS_H

#include "device/gpu/ranges.h"
#include "view/render/objects.h"

typedef struct drift_lists {
    drift_pool pool;
    drift_data_texture members;
    drift_ranges free_members;
    uint32_t room;           // in records
    drift_gpu_buffer counts; // each member's instance, in order
    uint32_t counted;
    uint64_t frame; // counts those that are refused too
} drift_lists;

drift_lists drift_lists_make(const drift_allocator *allocator);
// Gives the item's material to its members, if it has any.
void drift_batch_follow_material(drift_renderer *renderer, const drift_item *item);
bool drift_lists_upload(drift_renderer *renderer, drift_error *error);
void drift_lists_release(drift_renderer *renderer);

#endif
