// Recorded draws. A frame's items stand for their batches, and the draws themselves are members,
// whose records lie in a texture of their own. Skins, morphs and crowds' clips lie there too.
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

// What makes a list a crowd. Each draw's `id` is the place of its clock.
typedef struct drift_crowd {
    DRIFT_ARRAY(drift_mesh) meshes;
    drift_vec2 *clocks;  // phase, and loops a second; NULL if it is no crowd
    drift_range clip;    // of the members' records
    drift_bounds bounds; // of the model, all through that
} drift_crowd;

drift_lists drift_lists_make(const drift_allocator *allocator);
// Unless it refuses, it takes what the crowd holds.
drift_draw_list drift_crowd_list_create(drift_renderer *renderer, const drift_draw *draws,
                                        uint32_t count, const drift_crowd *crowd,
                                        drift_error *error);
void drift_crowd_release(drift_renderer *renderer, drift_crowd *crowd);
// Makes `records` hold at least that many texels, and returns them to be written; or NULL, having
// said that there are too many of `what`.
void *drift_members_fit(drift_renderer *renderer, drift_range *records, uint64_t texels,
                        const char *what, drift_error *error);
// And empties it.
void drift_members_give(drift_renderer *renderer, drift_range *records);
// Gives the item's material to its members, if it has any.
void drift_batch_follow_material(drift_renderer *renderer, const drift_item *item);
bool drift_lists_upload(drift_renderer *renderer, drift_error *error);
void drift_lists_release(drift_renderer *renderer);
// After the lists and the meshes.
void drift_members_release(drift_renderer *renderer);

#endif
