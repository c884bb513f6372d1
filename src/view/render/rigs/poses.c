// A draw's palette and its morphs' weights, and the box and the shadow that follow from them.
#include "view/render/frame.h"

_Static_assert(sizeof(drift_joint_matrix) == JOINT_TEXELS * sizeof(drift_vec4) &&
                   sizeof(morph_record) == sizeof(drift_vec4),
               "the shader's lengths");

typedef struct posing {
    drift_ivec4 rig;
    drift_bounds bounds;
    uint64_t hash;
    bool mirrored;
} posing;

static void add_texels(drift_renderer *renderer, const void *texels, uint32_t count)
{
    drift_rig_texels *now = &renderer->rigs.now;
    const uint32_t first = now->count;
    DRIFT_ARRAY_RESIZE(renderer->allocator, now, (size_t)first + count);
    memcpy(now->items + first, texels, count * sizeof(drift_vec4));
}

// Returns how far they may move a vertex.
static drift_bounds add_morphs(drift_renderer *renderer, const drift_mesh_rig *rig,
                               const drift_mesh_pose *pose, posing *made)
{
    drift_bounds growth = {0};
    made->rig.z = (int32_t)renderer->rigs.now.count;
    for (uint32_t i = 0; pose->weights && i < pose->weight_count && i < rig->morphs.count; ++i) {
        drift_mesh_morph morph = rig->morphs.items[i];
        morph.record.weight = pose->weights[i];
        if (morph.record.weight == 0 || !isfinite(morph.record.weight)) {
            continue;
        }
        const drift_vec3 low = drift_vec3_scale(morph.reach.min, morph.record.weight);
        const drift_vec3 high = drift_vec3_scale(morph.reach.max, morph.record.weight);
        growth.min = drift_vec3_add(growth.min, drift_vec3_min(low, high));
        growth.max = drift_vec3_add(growth.max, drift_vec3_max(low, high));
        add_texels(renderer, &morph.record, 1);
        made->rig.w += 1;
        made->hash = drift_hash_bytes(&morph.record, sizeof(morph.record), made->hash);
    }
    return growth;
}

static void add_palette(drift_renderer *renderer, const drift_mesh_rig *rig,
                        const drift_mesh_pose *pose, drift_bounds growth, posing *made)
{
    drift_rigs *rigs = &renderer->rigs;
    const drift_bounds bounds = pose->joint_count < rig->joint_count
                                    ? drift_bounds_empty()
                                    : drift_skinned_bounds(rig, pose->palette, growth);
    if (drift_bounds_is_empty(bounds)) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_PALETTE,
                        "a mesh is drawn as it was bound: it needs %u finite joints, and its "
                        "palette has %u",
                        rig->joint_count, pose->joint_count);
        return;
    }
    const uint64_t hash =
        drift_hash_bytes(pose->palette, pose->joint_count * sizeof(*pose->palette), 0) | 1;
    if (hash != rigs->last_hash) {
        rigs->last_hash = hash;
        rigs->last_palette = rigs->now.count;
        rigs->palette_count += 1;
        add_texels(renderer, pose->palette, pose->joint_count * JOINT_TEXELS);
    }
    made->rig.x = rig->skin;
    made->rig.y = (int32_t)rigs->last_palette;
    made->bounds = bounds;
    made->hash += hash;
    made->mirrored = drift_mat3_determinant(
                         drift_joint_matrix_basis(&pose->palette[rig->boxes.items->joint])) < 0;
}

void drift_item_pose(drift_renderer *renderer, uint32_t index, const drift_draw *draw)
{
    drift_item *item = &renderer->objects.items.items[index];
    const drift_mesh_entry *mesh = drift_pool_at(&renderer->meshes, item->mesh.slot);
    posing made = {0};
    const drift_bounds growth = add_morphs(renderer, &mesh->rig, draw->pose, &made);
    made.bounds = (drift_bounds){
        drift_vec3_add(drift_vec3_subtract(mesh->center, mesh->half_size), growth.min),
        drift_vec3_add(drift_vec3_add(mesh->center, mesh->half_size), growth.max)};
    if (mesh->rig.skin && draw->pose->palette) {
        add_palette(renderer, &mesh->rig, draw->pose, growth, &made);
    }
    drift_item_dials *dials = &renderer->objects.dials.items[index];
    dials->record.rig = made.rig;
    dials->pose_hash = made.hash;
    drift_item_set_bounds(item, &draw->transform, made.bounds);
    item->signature = item->signature ? drift_hash_mix(item->signature + made.hash) | 1 : 0;
    item->mirrored ^= made.mirrored;
    item->posed = true;
}

uint32_t drift_write_rig_texels(drift_frame_plan *frame, const drift_rig_texels *texels)
{
    const uint32_t first = drift_take_texels(frame, texels->capacity);
    if (texels->count > 0) {
        memcpy(drift_data_texture_edit_run(&frame->renderer->shading_data, first, texels->count),
               texels->items, texels->count * sizeof(drift_vec4));
    }
    return first;
}

drift_ivec4 drift_rig_placed(drift_ivec4 rig, uint32_t first)
{
    return (drift_ivec4){rig.x, rig.y + (int32_t)first, rig.z + (int32_t)first, rig.w};
}

void drift_rigs_end_frame(drift_renderer *renderer)
{
    drift_rigs *rigs = &renderer->rigs;
    const drift_rig_texels spent = rigs->before;
    rigs->before = rigs->now;
    rigs->now = spent;
    DRIFT_ARRAY_RESERVE(renderer->allocator, &rigs->now, rigs->before.count);
    rigs->now.count = rigs->palette_count = 0;
    rigs->last_hash = 0;
}

void drift_rigs_release(drift_renderer *renderer)
{
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->rigs.now);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->rigs.before);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->rigs.scratch);
}
