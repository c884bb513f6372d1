// Finds which casters have moved, by comparing each item with the last frame's in the same place.
#include "view/render/frame.h"

enum {
    FRAMES_TO_SETTLE = 30
};

static uint64_t signature_of(const drift_frame_plan *frame, uint32_t index)
{
    const drift_renderer *renderer = frame->renderer;
    if (index >= renderer->objects.items.count || frame->states[index].mesh == DRIFT_NONE) {
        return 0;
    }
    const drift_item *item = &renderer->objects.items.items[index];
    const drift_item_state state = frame->states[index];
    const uint64_t own = item->signature && item->restless
                             ? drift_hash_mix(item->signature + frame->time_key) | 1
                             : item->signature;
    if (own == 0 || !state.holed) {
        return own;
    }
    const drift_material_entry *material = drift_pool_at(&renderer->materials, item->material.slot);
    if (material->additive || (material->clear && !state.pane)) {
        return 0;
    }
    const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, state.texture_set);
    const bool sways = item->margin > 0;
    const uint64_t parts[] = {own,
                              material->holes,
                              item->alpha_bits,
                              set->edits,
                              state.pane,
                              state.pane ? item->color_bits : 0,
                              sways ? frame->wind_key : 0,
                              sways || material->restless ? frame->time_key : 0};
    return drift_hash_bytes(parts, sizeof(parts), 0) | 1;
}

// Lists each caster that is not as it was, and every one that has not yet settled.
static void find_departures(const drift_frame_plan *frame, drift_motion *motion)
{
    const drift_renderer *renderer = frame->renderer;
    for (uint32_t i = 0; i < motion->casters.count; ++i) {
        drift_caster *caster = &motion->casters.items[i];
        const uint64_t signature = signature_of(frame, i);
        if (signature != caster->signature) {
            // One that moves in every frame leaves nothing behind that anything has kept.
            if (caster->signature && caster->unrest < FRAMES_TO_SETTLE - 1) {
                motion->departed.items[motion->departed.count++] = *caster;
            }
            *caster = (drift_caster){.signature = signature};
            if (signature) {
                caster->center = renderer->objects.items.items[i].center;
                caster->half_size = renderer->objects.items.items[i].half_size;
                caster->unrest = FRAMES_TO_SETTLE + 1;
            }
        }
        if (caster->unrest > 0) {
            motion->movers.items[motion->movers.count++] = i;
        }
    }
}

// A draw that is only given earlier or later in the list has not moved.
static void follow_reordered(drift_motion *motion)
{
    drift_map *by_signature = &motion->departed_by_signature;
    drift_map_clear(by_signature);
    for (uint32_t i = 0; i < motion->departed.count; ++i) {
        drift_map_set(by_signature, motion->departed.items[i].signature, i);
    }
    for (uint32_t i = 0; by_signature->count > 0 && i < motion->movers.count; ++i) {
        drift_caster *caster = &motion->casters.items[motion->movers.items[i]];
        uint32_t index;
        if (caster->unrest > FRAMES_TO_SETTLE &&
            drift_map_find(by_signature, caster->signature, &index)) {
            drift_map_remove(by_signature, caster->signature);
            caster->unrest = motion->departed.items[index].unrest;
            motion->departed.items[index].signature = 0;
        }
    }
}

static void list_changes(drift_motion *motion, bool cut)
{
    for (uint32_t i = 0; i < motion->departed.count; ++i) {
        drift_caster gone = motion->departed.items[i];
        if (gone.signature && gone.unrest == 0) {
            gone.signature = 0 - gone.signature;
            motion->changes.items[motion->changes.count++] = gone;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < motion->movers.count; ++i) {
        drift_caster *caster = &motion->casters.items[motion->movers.items[i]];
        if (caster->unrest == 0) {
            continue;
        }
        caster->unrest = cut ? 0 : caster->unrest - 1;
        if (caster->unrest == 0) {
            motion->changes.items[motion->changes.count++] = *caster;
        } else {
            motion->movers.items[kept++] = motion->movers.items[i];
        }
    }
    motion->movers.count = kept;
}

void drift_track_motion(const drift_frame_plan *frame)
{
    const drift_allocator *allocator = frame->renderer->allocator;
    const drift_objects *objects = &frame->renderer->objects;
    drift_motion *motion = &frame->renderer->shadows.motion;
    const uint32_t most = objects->items.capacity;
    DRIFT_ARRAY_RESERVE(allocator, &motion->casters, most);
    DRIFT_ARRAY_RESERVE(allocator, &motion->departed, most);
    DRIFT_ARRAY_RESERVE(allocator, &motion->movers, most);
    DRIFT_ARRAY_RESERVE(allocator, &motion->changes, 2 * (size_t)most);
    motion->departed_by_signature.allocator = allocator;
    drift_map_reserve(&motion->departed_by_signature, most);

    motion->casters.count = drift_max_u32(motion->casters.count, objects->items.count);
    motion->departed.count = motion->movers.count = motion->changes.count = 0;
    find_departures(frame, motion);
    follow_reordered(motion);
    list_changes(motion, frame->cut);
    motion->casters.count = objects->items.count;
}
