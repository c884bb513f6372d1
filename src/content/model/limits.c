#include "content/model/limits.h"

#include "content/geometry/vertices.h"

#define MOST_MADE (2048 * DRIFT_MEBIBYTE)

enum {
    MOST_EXPANSION = 64 // bytes made for a byte read, beyond the fixed allowance
};

uint64_t drift_model_allowance(uint64_t bytes_read)
{
    const uint64_t most = DRIFT_FIXED_ALLOWANCE + MOST_EXPANSION * bytes_read;
    return most < MOST_MADE ? most : MOST_MADE;
}

// Each morph that is applied takes as long as a copy of its offsets would.
static uint64_t pose_size(const drift_model_node *node, const drift_model_primitive *primitive)
{
    uint64_t vertex_size = DRIFT_POSED_VERTEX_SIZE;
    for (uint32_t i = 0; i < drift_min_u32(node->weight_count, primitive->morph_count); ++i) {
        vertex_size += node->weights[i] != 0 ? sizeof(drift_vec3) : 0;
    }
    return primitive->geometry.vertex_count * vertex_size +
           (uint64_t)primitive->geometry.index_count * sizeof(uint32_t);
}

uint64_t drift_model_price_mesh(const drift_model *model, const drift_model_node *node,
                                drift_scene_cost *cost)
{
    const drift_model_mesh *mesh = &model->meshes[node->mesh];
    const uint64_t copies = drift_max_u32(node->instance_count, 1);
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < mesh->primitive_count; ++i) {
        const drift_model_primitive *primitive = &model->primitives[mesh->first_primitive + i];
        const drift_geometry *geometry = &primitive->geometry;
        cost->drawn +=
            copies * (geometry->index_count / drift_topology_corners(geometry->topology));
        const uint64_t pose = drift_model_pose_key(model, node, mesh->first_primitive + i);
        if (drift_model_is_posed(node, primitive) && !drift_map_find(&cost->poses, pose, NULL)) {
            drift_map_set(&cost->poses, pose, 0);
            bytes += pose_size(node, primitive);
        }
    }
    return bytes;
}
