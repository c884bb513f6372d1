// Culls the frame's items for a sight, and sorts them into runs of instances.
#include "view/render/frame.h"

// A solid key holds, from the top: class, culling, holes, texture set, mesh, rough distance, and
// the item's index. A slot too large for its bits only shares a place in the order: runs compare
// whole states. A blended one holds its turn, its distance and the index.
enum {
    DISTANCE_BITS = 4,
    MESH_BITS = 14,
    TEXTURE_SET_BITS = 11,
    MESH_SHIFT = DRIFT_ITEM_BITS + DISTANCE_BITS,
    TEXTURE_SET_SHIFT = MESH_SHIFT + MESH_BITS,
    PIPELINE_SHIFT = TEXTURE_SET_SHIFT + TEXTURE_SET_BITS,
    TURN_SHIFT = DRIFT_ITEM_BITS + 32,
    ITEM_MASK = (1 << DRIFT_ITEM_BITS) - 1,
};

enum {
    TURN_GATHERED,
    TURN_SORTED,
    TURN_WEIGHTED,
    TURN_ADDED,
};

typedef struct key_list {
    uint64_t *keys;
    uint32_t count;
} key_list;

// Brings it up to date with what has been changed or destroyed since it was given.
static const drift_material_entry *mend_item(drift_renderer *renderer, uint32_t index,
                                             const drift_mesh_entry *mesh)
{
    const drift_item *item = &renderer->objects.items.items[index];
    const drift_material_entry *material =
        drift_pool_find(&renderer->materials, item->material.slot, item->material.generation);
    if (!material) {
        drift_item_use_default_material(renderer, index);
        drift_batch_follow_material(renderer, item);
        material = drift_pool_at(&renderer->materials, item->material.slot);
    }
    if (item->ambient.generation &&
        !drift_pool_find(&renderer->reflections.ambients, item->ambient.slot,
                         item->ambient.generation)) {
        drift_item_drop_ambient(renderer, index);
    }
    if (item->mesh_version != mesh->version) {
        drift_item_follow_mesh(renderer, index);
    }
    if (material->needs_uvs && !mesh->has_uvs) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_MISSING_UVS,
                        "a material with maps is on a mesh with no UVs, which shows one texel of "
                        "each; give the mesh UVs, or the material a projection");
    }
    return material;
}

static drift_item_state state_of(const drift_item *item, const drift_mesh_entry *mesh,
                                 const drift_material_entry *material, bool tints)
{
    const bool culls = !material->double_sided && mesh->topology == DRIFT_TRIANGLES;
    const uint32_t cull = !culls           ? DRIFT_CULL_NONE
                          : item->mirrored ? DRIFT_CULL_FRONT
                                           : DRIFT_CULL_BACK;
    return (drift_item_state){
        .mesh = item->mesh.slot,
        .texture_set = material->texture_set % DRIFT_MOST_TEXTURE_SETS,
        .class = material->class % DRIFT_MOST_CLASSES,
        .cull = cull & 3,
        .holed = material->holed || item->holed,
        .blended = material->blended,
        .pane = material->transmits && tints,
        .batch = item->member_count > 0,
    };
}

void drift_resolve_items(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    const drift_render_settings *settings = &renderer->settings;
    const bool tints = settings->shadows && settings->glass_shadows != DRIFT_GLASS_SHADOWS_NONE;
    const float sway = drift_farthest_sway(&renderer->weather);
    frame->states = drift_arena_take_raw(&renderer->scratch, renderer->objects.items.capacity,
                                         sizeof(*frame->states));
    for (uint32_t i = 0; i < renderer->objects.items.count; ++i) {
        drift_item *item = &renderer->objects.items.items[i];
        const drift_mesh_entry *mesh =
            drift_pool_find(&renderer->meshes, item->mesh.slot, item->mesh.generation);
        if (!mesh || mesh->index_count == 0) {
            frame->states[i] = (drift_item_state){.mesh = DRIFT_NONE};
            continue;
        }
        const drift_material_entry *material = mend_item(renderer, i, mesh);
        const float margin = material->sway * sway;
        if (margin != item->margin) {
            item->half_size =
                drift_vec3_add(item->half_size, drift_vec3_splat(margin - item->margin));
            item->margin = margin;
        }
        frame->states[i] = state_of(item, mesh, material, tints);
        frame->has_glass |= material->transmits;
        frame->has_blended |= material->blended;
        frame->has_skin |= material->skin;
        frame->has_dithered |= material->dithered;
        frame->traces_screen |= material->screen_reflections;
        frame->dial_count += item->dialled;
        frame->overlay_count += item->overlaid;
        renderer->stats.objects += 1;
    }
    frame->has_panes = frame->has_glass && tints;
    frame->has_skin &= settings->skin_blur;
}

static uint64_t state_key(drift_item_state state)
{
    const uint64_t pipeline = (uint64_t)state.class << 3 | (uint64_t)state.cull << 1 | state.holed;
    return pipeline << PIPELINE_SHIFT |
           (uint64_t)(state.texture_set % (1u << TEXTURE_SET_BITS)) << TEXTURE_SET_SHIFT |
           (uint64_t)(state.mesh % (1u << MESH_BITS)) << MESH_SHIFT;
}

static uint64_t blended_key(const drift_renderer *renderer, const drift_item *item, float distance)
{
    const drift_transparency mode = renderer->settings.transparency;
    const drift_material_entry *material = drift_pool_at(&renderer->materials, item->material.slot);
    uint64_t turn = TURN_SORTED;
    if (mode == DRIFT_TRANSPARENCY_WEIGHTED) {
        const bool weighable = material->weighable && item->depth_layer == 0;
        turn = weighable ? TURN_WEIGHTED : material->additive ? TURN_ADDED : TURN_SORTED;
    }
    if (item->gathered && renderer->settings.antialias == DRIFT_ANTIALIAS_TAA) {
        turn = TURN_GATHERED;
    }
    // A marking lies on something solid, with nothing in sight behind it, or is moved up later.
    const bool marking = item->depth_layer > 0 && !material->transmits;
    const uint64_t order =
        mode == DRIFT_TRANSPARENCY_GIVEN || marking ? 0 : drift_sort_key_from_float(-distance);
    return turn << TURN_SHIFT | order << DRIFT_ITEM_BITS;
}

// Two markings need only touch, but a mere blade of grass must not count as ground.
static bool lies_on(const drift_item *upper, const drift_item *lower)
{
    const float slack = 0.001f;
    const drift_vec3 apart = drift_dvec3_difference(upper->center, lower->center);
    const drift_vec3 reach =
        drift_vec3_add_scaled(lower->half_size, upper->half_size, lower->depth_layer > 0 ? 1 : 0);
    return fabsf(apart.x) <= reach.x + slack && fabsf(apart.y) <= reach.y + slack &&
           fabsf(apart.z) <= reach.z + slack;
}

static uint64_t key_after_ground(const drift_item *items, key_list blended, uint64_t key)
{
    const drift_item *upper = &items[key & ITEM_MASK];
    for (uint32_t i = 0; i < blended.count; ++i) {
        const uint64_t other = blended.keys[i] | ITEM_MASK;
        const drift_item *lower = &items[blended.keys[i] & ITEM_MASK];
        if (other > key && other >> TURN_SHIFT == key >> TURN_SHIFT &&
            lower->depth_layer < upper->depth_layer && lies_on(upper, lower)) {
            key = (other + 1) | (key & ITEM_MASK);
        }
    }
    return key;
}

// Of blends in one plane the last drawn shows, and their centres say nothing of which that should
// be.
static void order_by_depth_layers(const drift_item *items, key_list blended)
{
    uint32_t highest = 1;
    for (uint32_t layer = 1; layer <= highest; ++layer) {
        for (uint32_t i = 0; i < blended.count; ++i) {
            const uint32_t own = items[blended.keys[i] & ITEM_MASK].depth_layer;
            highest = drift_max_u32(highest, own);
            if (own == layer) {
                blended.keys[i] = key_after_ground(items, blended, blended.keys[i]);
            }
        }
    }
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
        if (state.mesh == DRIFT_NONE || !(item->visibility & camera.visibility) ||
            (!drift_camera_sees(&camera, center, item->half_size) && !item->held)) {
            continue;
        }
        const float ahead = drift_vec3_dot(center, camera.forward);
        if (camera.least_size > 0 &&
            drift_vec3_length(item->half_size) < camera.least_size * ahead) {
            continue;
        }
        if (!state.blended) {
            solid->keys[solid->count++] =
                state_key(state) | rough_distance(ahead) << DRIFT_ITEM_BITS | i;
        } else {
            // By distance rather than depth, so that turning the head does not reorder them.
            const float distance = camera.orthographic ? ahead : drift_vec3_dot(center, center);
            blended->keys[blended->count++] = blended_key(frame->renderer, item, distance) | i;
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
    if (frame->renderer->settings.transparency != DRIFT_TRANSPARENCY_GIVEN) {
        order_by_depth_layers(frame->renderer->objects.items.items, blended);
    }
    drift_sort(solid.keys, frame->spare_keys, solid.count, DRIFT_ITEM_BITS);
    drift_sort(blended.keys, frame->spare_keys, blended.count, DRIFT_ITEM_BITS);
    drift_visible visible = {0};
    visible.solid = drift_emit_instances(frame->renderer, solid.keys, solid.count, 0, 0);
    visible.blended = drift_emit_instances(frame->renderer, blended.keys, blended.count, 0, 0);
    visible.weighted = (drift_instance_list){visible.blended.first, 0};
    for (uint32_t i = 0; i < blended.count; ++i) {
        visible.gathered += blended.keys[i] >> TURN_SHIFT == TURN_GATHERED;
        visible.weighted.first += blended.keys[i] >> TURN_SHIFT <= TURN_SORTED;
        visible.weighted.count += blended.keys[i] >> TURN_SHIFT == TURN_WEIGHTED;
    }
    return visible;
}

drift_visible drift_find_skin(drift_frame_plan *frame, drift_instance_list list)
{
    drift_renderer *renderer = frame->renderer;
    uint32_t count = 0;
    for (uint32_t i = list.first; i < list.first + list.count; ++i) {
        const uint32_t index = renderer->instances.items[i];
        const drift_material_entry *material =
            drift_pool_at(&renderer->materials, renderer->objects.items.items[index].material.slot);
        frame->keys[count] = index;
        count += material->skin;
    }
    return (drift_visible){.solid = drift_emit_instances(renderer, frame->keys, count, 0, 0)};
}
