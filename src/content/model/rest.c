// A primitive at rest: morphed by its node's weights, then skinned by its joints.
#include "content/geometry/vertices.h"
#include "content/model/store.h"

bool drift_model_is_skinned(const drift_model_node *node, const drift_model_primitive *primitive)
{
    return node->skin != DRIFT_NONE && primitive->geometry.influences;
}

bool drift_model_is_posed(const drift_model_node *node, const drift_model_primitive *primitive)
{
    for (uint32_t i = 0; i < drift_min_u32(node->weight_count, primitive->morph_count); ++i) {
        if (node->weights[i] != 0) {
            return true;
        }
    }
    return drift_model_is_skinned(node, primitive);
}

static void add_offsets(drift_vec3 *values, const drift_vec3 *offsets, uint32_t count, float weight)
{
    for (uint32_t i = 0; values && offsets && i < count; ++i) {
        values[i] = drift_vec3_add_scaled(values[i], offsets[i], weight);
    }
}

static void apply_morph(drift_geometry *geometry, const drift_model_morph *morph, float weight)
{
    add_offsets(geometry->positions, morph->positions, geometry->vertex_count, weight);
    add_offsets(geometry->normals, morph->normals, geometry->vertex_count, weight);
    for (uint32_t i = 0; geometry->tangents && morph->tangents && i < geometry->vertex_count; ++i) {
        const drift_vec4 old = geometry->tangents[i];
        geometry->tangents[i] = drift_vec4_from(
            drift_vec3_add_scaled(drift_vec4_xyz(old), morph->tangents[i], weight), old.w);
    }
}

static drift_affine blend_joints(const drift_model *model, const drift_model_skin *skin,
                                 const drift_influences *influences)
{
    const uint16_t *joints = influences->joints;
    const float *shares = influences->weights;
    drift_affine sum = {0};
    for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
        if (shares[i] == 0) {
            continue;
        }
        const drift_affine bind = drift_affine_from_joint_matrix(&skin->inverse_binds[joints[i]]);
        const drift_affine joint =
            drift_affine_multiply(&model->nodes[skin->joints[joints[i]]].world, &bind);
        sum.basis.x = drift_vec3_add_scaled(sum.basis.x, joint.basis.x, shares[i]);
        sum.basis.y = drift_vec3_add_scaled(sum.basis.y, joint.basis.y, shares[i]);
        sum.basis.z = drift_vec3_add_scaled(sum.basis.z, joint.basis.z, shares[i]);
        sum.origin.x += joint.origin.x * shares[i];
        sum.origin.y += joint.origin.y * shares[i];
        sum.origin.z += joint.origin.z * shares[i];
    }
    return sum;
}

static void apply_skin(drift_geometry *geometry, const drift_model *model,
                       const drift_model_skin *skin)
{
    uint32_t mirrored = 0;
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; ++vertex) {
        const drift_affine blend = blend_joints(model, skin, &geometry->influences[vertex]);
        geometry->positions[vertex] =
            drift_vec3_from(drift_affine_apply(&blend, geometry->positions[vertex]));
        drift_geometry_turn_vertex(geometry, vertex, blend.basis);
        mirrored += drift_mat3_determinant(blend.basis) < 0;
    }
    // The part has no transform of its own left to say that it is mirrored.
    if (geometry->topology == DRIFT_TRIANGLES && mirrored > geometry->vertex_count / 2) {
        drift_reverse_winding(geometry->indices, geometry->index_count);
    }
}

drift_geometry drift_model_at_rest(const drift_model_store *store, const drift_model_node *node,
                                   const drift_model_primitive *primitive)
{
    drift_geometry posed = drift_geometry_copy(&primitive->geometry, store->allocator);
    for (uint32_t i = 0; i < drift_min_u32(node->weight_count, primitive->morph_count); ++i) {
        if (node->weights[i] != 0) {
            apply_morph(&posed, &primitive->morphs[i], node->weights[i]);
        }
    }
    if (drift_model_is_skinned(node, primitive)) {
        apply_skin(&posed, &store->model, &store->model.skins[node->skin]);
    } else {
        for (uint32_t vertex = 0; vertex < posed.vertex_count; ++vertex) {
            drift_geometry_turn_vertex(&posed, vertex, drift_mat3_identity());
        }
    }
    drift_free(posed.allocator, posed.influences);
    posed.influences = NULL;
    return posed;
}
