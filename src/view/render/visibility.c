// Culls the frame's items for a sight, and sorts them into runs of instances.
#include "view/render/frame.h"

// A key holds, from the top: variant, texture set, mesh, rough distance, and the item's index. A
// slot too large for its bits only shares a place in the order: runs compare whole states.
enum {
    DISTANCE_BITS = 4,
    MESH_BITS = 16,
    TEXTURE_SET_BITS = 12,
    MESH_SHIFT = DRIFT_ITEM_BITS + DISTANCE_BITS,
    TEXTURE_SET_SHIFT = MESH_SHIFT + MESH_BITS,
    VARIANT_SHIFT = TEXTURE_SET_SHIFT + TEXTURE_SET_BITS,
    ITEM_MASK = (1 << DRIFT_ITEM_BITS) - 1,
};
_Static_assert(DRIFT_VARIANT_FIRST_BLENDED <= 1 << (64 - VARIANT_SHIFT),
               "solid variants fit a key");

typedef struct key_list {
    uint64_t *keys;
    uint32_t count;
} key_list;

void drift_resolve_items(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    const uint32_t count = renderer->objects.items.count;
    frame->states = drift_arena_take_raw(&renderer->scratch, renderer->objects.items.capacity,
                                         sizeof(*frame->states));
    for (uint32_t i = 0; i < count; ++i) {
        const drift_item *item = &renderer->objects.items.items[i];
        const drift_mesh_entry *mesh =
            drift_pool_find(&renderer->meshes, item->mesh.slot, item->mesh.generation);
        if (!mesh || mesh->index_count == 0) {
            frame->states[i] = (drift_item_state){.mesh = DRIFT_NONE};
            continue;
        }
        const drift_material_entry *material =
            drift_pool_find(&renderer->materials, item->material.slot, item->material.generation);
        if (!material) {
            drift_item_use_default_material(renderer, i);
            material = drift_pool_at(&renderer->materials, item->material.slot);
        }
        if (item->ambient.generation &&
            !drift_pool_find(&renderer->reflections.ambients, item->ambient.slot,
                             item->ambient.generation)) {
            drift_item_drop_ambient(renderer, i);
        }
        frame->has_glass |= material->transmits;
        frame->traces_screen |= material->screen_reflections;
        frame->states[i] =
            drift_item_state_make(item->mesh.slot, material->texture_set,
                                  drift_variant(material->class, mesh->topology, item->mirrored));
        renderer->stats.objects += 1;
    }
}

static uint64_t state_key(drift_item_state state)
{
    return (uint64_t)state.variant << VARIANT_SHIFT |
           (uint64_t)(state.texture_set % (1u << TEXTURE_SET_BITS)) << TEXTURE_SET_SHIFT |
           (uint64_t)(state.mesh % (1u << MESH_BITS)) << MESH_SHIFT;
}

// Which power of two of metres: enough for near instances to hide far ones before they are shaded.
static uint64_t rough_distance(float ahead)
{
    const uint32_t mantissa_bits = 23;
    const float farthest = 1 << ((1 << DISTANCE_BITS) - 1);
    return (drift_sort_key_from_float(drift_clamp(ahead, 1, farthest)) -
            drift_sort_key_from_float(1)) >>
           mantissa_bits;
}

static void cull_to_view(const drift_frame_plan *frame, drift_camera camera, key_list *solid,
                         key_list *blended)
{
    const drift_objects *objects = &frame->renderer->objects;
    for (uint32_t i = 0; i < objects->items.count; ++i) {
        const drift_item *item = &objects->items.items[i];
        const drift_item_state state = frame->states[i];
        const drift_vec3 center = drift_dvec3_difference(item->center, camera.eye);
        if (state.mesh == DRIFT_NONE || !drift_camera_sees(&camera, center, item->half_size)) {
            continue;
        }
        const float ahead = drift_vec3_dot(center, camera.forward);
        if (camera.least_size > 0 &&
            drift_vec3_length(item->half_size) < camera.least_size * ahead) {
            continue;
        }
        if (state.variant < DRIFT_VARIANT_FIRST_BLENDED) {
            solid->keys[solid->count++] =
                state_key(state) | rough_distance(ahead) << DRIFT_ITEM_BITS | i;
        } else {
            // By distance rather than depth, so that turning the head does not reorder them.
            const float far_first = -(camera.orthographic ? ahead : drift_vec3_dot(center, center));
            blended->keys[blended->count++] =
                (uint64_t)drift_sort_key_from_float(far_first) << DRIFT_ITEM_BITS | i;
        }
    }
}

drift_instance_list drift_emit_instances(drift_renderer *renderer, const uint64_t *keys,
                                         uint32_t count, uint64_t mask, uint64_t wanted)
{
    const uint32_t first = renderer->instances.count;
    DRIFT_ARRAY_RESERVE(renderer->allocator, &renderer->instances, (size_t)first + count);
    uint32_t end = first;
    for (uint32_t i = 0; i < count; ++i) {
        renderer->instances.items[end] = (uint32_t)(keys[i] & ITEM_MASK);
        end += (keys[i] & mask) == wanted;
    }
    renderer->instances.count = end;
    return (drift_instance_list){first, end - first};
}

drift_visible drift_find_visible(drift_frame_plan *frame, const drift_camera *camera)
{
    key_list solid = {frame->keys, 0};
    key_list blended = {frame->blended_keys, 0};
    cull_to_view(frame, *camera, &solid, &blended);
    drift_sort(solid.keys, frame->spare_keys, solid.count, DRIFT_ITEM_BITS);
    drift_sort(blended.keys, frame->spare_keys, blended.count, DRIFT_ITEM_BITS);
    drift_visible visible;
    visible.solid = drift_emit_instances(frame->renderer, solid.keys, solid.count, 0, 0);
    visible.blended = drift_emit_instances(frame->renderer, blended.keys, blended.count, 0, 0);
    return visible;
}
