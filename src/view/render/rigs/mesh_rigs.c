// A mesh's influences and morphs, as the shaders read them, and the boxes that bound any pose.
#include "view/render/renderer.h"

enum {
    IN_A_TEXEL = 4
};

static drift_influences mended(const drift_geometry *geometry, uint32_t vertex)
{
    drift_influences influences = geometry->influences[vertex];
    drift_influences_mend(&influences);
    return influences;
}

// The heaviest takes what rounding leaves, or a vertex far from its joints would be scaled.
static void pack_influences(const drift_influences *influences, uint32_t *words, uint32_t count)
{
    uint32_t left = WHOLE_WEIGHT;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t weight =
            i == 0 ? left : (uint32_t)(influences->weights[i] * WHOLE_WEIGHT + 0.5f);
        words[i] = weight << JOINT_BITS | influences->joints[i];
        left -= weight;
    }
}

// Returns the texels that a vertex needs.
static uint32_t find_boxes(drift_renderer *renderer, drift_mesh_rig *rig,
                           const drift_geometry *geometry)
{
    uint32_t texels = 1;
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        const drift_influences own = mended(geometry, vertex);
        texels = own.weights[IN_A_TEXEL] > 0 ? 2 : texels;
        for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES && own.weights[i] > 0; ++i) {
            for (; rig->joint_count <= own.joints[i]; ++rig->joint_count) {
                DRIFT_ARRAY_PUSH(renderer->allocator, &rig->boxes,
                                 (drift_joint_box){rig->joint_count, drift_bounds_empty()});
            }
            drift_bounds *box = &rig->boxes.items[own.joints[i]].bounds;
            *box = drift_bounds_include(*box, geometry->positions[vertex]);
        }
    }
    rig->boxes.count = 0;
    for (uint32_t joint = 0; joint < rig->joint_count; ++joint) {
        if (!drift_bounds_is_empty(rig->boxes.items[joint].bounds)) {
            rig->boxes.items[rig->boxes.count++] = rig->boxes.items[joint];
        }
    }
    return texels;
}

bool drift_mesh_rig_fill(drift_renderer *renderer, drift_mesh_rig *rig,
                         const drift_geometry *geometry, drift_error *error)
{
    rig->skin = 0;
    rig->joint_count = rig->boxes.count = rig->morphs.count = 0;
    if (!geometry->influences || geometry->index_count == 0) {
        return true;
    }
    const uint32_t texels = find_boxes(renderer, rig, geometry);
    uint32_t *words = drift_members_fit(renderer, &rig->influences,
                                        (uint64_t)geometry->vertex_count * texels, "joints", error);
    if (!words) {
        return false;
    }
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        const drift_influences own = mended(geometry, vertex);
        pack_influences(&own, words + (size_t)vertex * texels * IN_A_TEXEL, texels * IN_A_TEXEL);
    }
    rig->skin = (int32_t)(rig->influences.offset * OBJECT_TEXELS << RIG_TEXEL_BITS | texels);
    renderer->rigs.any = true;
    return true;
}

static drift_vec3 offset_at(const drift_vec3 *offsets, int32_t vertex)
{
    return offsets && drift_vec3_finite(offsets[vertex]) ? offsets[vertex] : (drift_vec3){0};
}

static uint32_t pack_normal_change(drift_vec3 change)
{
    const float parts[] = {change.x, change.y, change.z};
    const float most = 2;
    uint32_t packed = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        const int32_t steps =
            (int32_t)roundf(drift_clamp(parts[i], -most, most) * NORMAL_CHANGE_STEPS);
        packed |= ((uint32_t)steps & ((1u << NORMAL_CHANGE_BITS) - 1)) << i * NORMAL_CHANGE_BITS;
    }
    return packed;
}

// Most of a face's morphs touch few of its vertices, and only the range of those is kept.
static drift_mesh_morph measure_morph(const drift_model_morph *morph, uint32_t vertex_count)
{
    drift_mesh_morph made = {0};
    morph_record *range = &made.record;
    for (int32_t vertex = 0; (uint32_t)vertex < vertex_count; ++vertex) {
        const drift_vec3 offset = offset_at(morph->positions, vertex);
        if (offset.x != 0 || offset.y != 0 || offset.z != 0 ||
            pack_normal_change(offset_at(morph->normals, vertex))) {
            range->first_vertex = range->end_vertex > 0 ? range->first_vertex : vertex;
            range->end_vertex = vertex + 1;
            made.reach = drift_bounds_include(made.reach, offset);
        }
    }
    return made;
}

static void pack_morph(const drift_model_morph *morph, morph_record range, drift_ivec4 *texels)
{
    for (int32_t vertex = range.first_vertex; vertex < range.end_vertex; ++vertex, ++texels) {
        const drift_vec3 offset = offset_at(morph->positions, vertex);
        memcpy(texels, &offset, sizeof(offset));
        texels->w = (int32_t)pack_normal_change(offset_at(morph->normals, vertex));
    }
}

bool drift_mesh_set_morphs(drift_renderer *renderer, drift_mesh mesh,
                           const drift_model_morph *morphs, uint32_t count, drift_error *error)
{
    drift_mesh_entry *entry = drift_pool_find(&renderer->meshes, mesh.slot, mesh.generation);
    if (!entry || entry->upload) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the mesh is null, has been destroyed, or is still being sent");
    }
    drift_mesh_rig *rig = &entry->rig;
    entry->version += 1;
    uint64_t texel_count = 0;
    DRIFT_ARRAY_RESIZE(renderer->allocator, &rig->morphs, count);
    for (uint32_t i = 0; i < count; ++i) {
        rig->morphs.items[i] = measure_morph(&morphs[i], entry->vertex_count);
        const morph_record *range = &rig->morphs.items[i].record;
        texel_count += (uint32_t)(range->end_vertex - range->first_vertex);
    }
    drift_ivec4 *texels = drift_members_fit(renderer, &rig->changes, texel_count, "morphs", error);
    rig->morphs.count = texels ? count : 0;
    int32_t next = 0;
    for (uint32_t i = 0; i < rig->morphs.count; ++i) {
        morph_record *range = &rig->morphs.items[i].record;
        range->first_texel = (int32_t)rig->changes.offset * OBJECT_TEXELS + next;
        pack_morph(&morphs[i], *range, texels + next);
        next += range->end_vertex - range->first_vertex;
    }
    renderer->rigs.any = true;
    return texels;
}

void drift_mesh_rig_release(drift_renderer *renderer, drift_mesh_rig *rig)
{
    drift_members_give(renderer, &rig->influences);
    drift_members_give(renderer, &rig->changes);
    DRIFT_ARRAY_FREE(renderer->allocator, &rig->boxes);
    DRIFT_ARRAY_FREE(renderer->allocator, &rig->morphs);
}

// A skinned vertex is a mean of places that each lie in their joint's box.
drift_bounds drift_skinned_bounds(const drift_mesh_rig *rig, const drift_joint_matrix *palette,
                                  drift_bounds growth)
{
    drift_bounds all = drift_bounds_empty();
    float poison = 0;
    for (const drift_joint_box *box = rig->boxes.items; box < rig->boxes.items + rig->boxes.count;
         ++box) {
        const drift_bounds grown = {drift_vec3_add(box->bounds.min, growth.min),
                                    drift_vec3_add(box->bounds.max, growth.max)};
        const drift_joint_matrix *joint = &palette[box->joint];
        const drift_vec3 center = drift_joint_matrix_apply(joint, drift_bounds_center(grown));
        const drift_vec3 half = drift_mat3_apply_extent(
            drift_joint_matrix_basis(joint), drift_vec3_scale(drift_bounds_size(grown), 0.5f));
        all = drift_bounds_union(
            all, (drift_bounds){drift_vec3_subtract(center, half), drift_vec3_add(center, half)});
        poison += center.x + center.y + center.z;
    }
    return isfinite(poison) ? all : drift_bounds_empty();
}
