// Culls the frame's items for a view and its cascades, and sorts them into runs of instances.
#include "base/sort.h"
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
_Static_assert(DRIFT_VARIANT_COUNT <= 1 << (64 - VARIANT_SHIFT), "variants fit a key");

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

static void cull_to_view(const drift_view_plan *view, key_list *solid, key_list *blended)
{
    const drift_objects *objects = &view->frame->renderer->objects;
    const drift_camera camera = view->camera;
    for (uint32_t i = 0; i < objects->items.count; ++i) {
        const drift_item *item = &objects->items.items[i];
        const drift_item_state state = view->frame->states[i];
        const drift_vec3 center = drift_dvec3_difference(item->center, camera.eye);
        if (state.mesh == DRIFT_NONE || !drift_camera_sees(&camera, center, item->half_size)) {
            continue;
        }
        const float ahead = drift_vec3_dot(center, camera.forward);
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

// In a caster's key, the distance's bits say which cascades it falls on.
_Static_assert((int)DISTANCE_BITS >= CASCADE_COUNT, "a bit for each cascade");

static uint32_t cascades_touched(const drift_cascades *cascades, drift_vec3 center,
                                 drift_vec3 half_size)
{
    uint32_t touched = 0;
    for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
        const drift_cascade *each = &cascades->each[i];
        const bool across = fabsf(center.x - each->center.x) <= half_size.x + each->half_width;
        const bool up = fabsf(center.y - each->center.y) <= half_size.y + each->half_width;
        const bool sunward = center.z + half_size.z >= each->center.z - each->half_width;
        touched |= (uint32_t)(across & up & sunward) << i;
    }
    return touched;
}

static void cull_to_cascades(drift_view_plan *view, key_list *casters)
{
    const drift_objects *objects = &view->frame->renderer->objects;
    drift_cascades cascades = view->cascades;
    for (uint32_t i = 0; i < objects->items.count; ++i) {
        const drift_item *item = &objects->items.items[i];
        const drift_item_state state = view->frame->states[i];
        if (state.mesh == DRIFT_NONE || !item->casts) {
            continue;
        }
        const drift_vec3 center = drift_mat3_apply(
            cascades.sun_from_world, drift_dvec3_difference(item->center, view->camera.eye));
        const drift_vec3 half_size =
            drift_mat3_apply_extent(cascades.sun_from_world, item->half_size);
        const uint64_t touched = cascades_touched(&cascades, center, half_size);
        if (touched) {
            cascades.highest = drift_max(cascades.highest, center.z + half_size.z);
            casters->keys[casters->count++] =
                state_key(drift_shadow_state(state)) | touched << DRIFT_ITEM_BITS | i;
        }
    }
    view->cascades = cascades;
}

// Appends the items whose keys have all the bits of `wanted`.
static drift_instance_list emit(drift_renderer *renderer, const key_list *list, uint64_t wanted)
{
    const uint32_t first = renderer->instances.count;
    uint32_t end = first;
    for (uint32_t i = 0; i < list->count; ++i) {
        renderer->instances.items[end] = (uint32_t)(list->keys[i] & ITEM_MASK);
        end += (list->keys[i] & wanted) == wanted;
    }
    renderer->instances.count = end;
    return (drift_instance_list){first, end - first};
}

void drift_find_visible(drift_view_plan *view)
{
    // Room for the most that could be seen, so that turning round never allocates.
    drift_renderer *renderer = view->frame->renderer;
    const size_t most = renderer->objects.items.capacity;
    DRIFT_ARRAY_RESERVE(renderer->allocator, &renderer->instances,
                        (view->index + 1) * (1 + CASCADE_COUNT) * most);
    uint64_t *scratch = drift_arena_take_raw(&renderer->scratch, 3 * most, sizeof(uint64_t));
    key_list solid = {scratch + most, 0};
    key_list blended = {scratch + 2 * most, 0};

    cull_to_view(view, &solid, &blended);
    drift_sort(solid.keys, scratch, solid.count, DRIFT_ITEM_BITS);
    drift_sort(blended.keys, scratch, blended.count, DRIFT_ITEM_BITS);
    view->solid = emit(renderer, &solid, 0);
    view->blended = emit(renderer, &blended, 0);
    renderer->stats.visible += solid.count + blended.count;

    if (view->has_shadows) {
        key_list casters = {solid.keys, 0};
        cull_to_cascades(view, &casters);
        drift_sort(casters.keys, scratch, casters.count, MESH_SHIFT);
        for (uint32_t i = 0; i < CASCADE_COUNT; ++i) {
            view->casters[i] = emit(renderer, &casters, (uint64_t)1 << (DRIFT_ITEM_BITS + i));
        }
    }
}
