// What follows from where a model's nodes are.
#include "content/model/store.h"

void drift_model_skin_palette(const drift_model_skin *skin, const drift_joint_matrix *nodes,
                              drift_joint_matrix *palette)
{
    for (uint32_t i = 0; i < skin->joint_count; ++i) {
        palette[i] = drift_joint_matrix_multiply(&nodes[skin->joints[i]], &skin->inverse_binds[i]);
    }
}

// It reaches as far past its joints as it did at rest.
static drift_bounds skinned_bounds(const drift_model *model, const drift_model_part *part,
                                   const drift_joint_matrix *nodes)
{
    const drift_model_skin *skin = &model->skins[model->nodes[part->node].skin];
    drift_bounds rest = drift_bounds_empty();
    drift_bounds now = rest;
    for (uint32_t i = 0; i < skin->joint_count; ++i) {
        const uint32_t joint = skin->joints[i];
        rest = drift_bounds_include(rest, drift_vec3_from(model->nodes[joint].world.origin));
        now = drift_bounds_include(now, drift_joint_matrix_origin(&nodes[joint]));
    }
    return drift_bounds_make(
        drift_vec3_add(part->bounds.min, drift_vec3_subtract(now.min, rest.min)),
        drift_vec3_add(part->bounds.max, drift_vec3_subtract(now.max, rest.max)));
}

static drift_bounds carried_bounds(const drift_model *model, const drift_model_part *part,
                                   const drift_joint_matrix *nodes)
{
    const drift_affine back = drift_affine_inverse(&model->nodes[part->node].world);
    const drift_affine now = drift_affine_from_joint_matrix(&nodes[part->node]);
    const drift_affine moved = drift_affine_multiply(&now, &back);
    return drift_bounds_transform(part->bounds, &moved);
}

drift_bounds drift_model_pose_bounds(const drift_model *model, const drift_model_pose *pose)
{
    if (pose->node_count != model->node_count) {
        return model->bounds;
    }
    drift_bounds all = drift_bounds_empty();
    for (uint32_t i = 0; model->part_count == 0 && i < model->node_count; ++i) {
        all = drift_bounds_include(all, drift_joint_matrix_origin(&pose->nodes[i]));
    }
    for (uint32_t i = 0; i < model->part_count; ++i) {
        const drift_model_part *part = &model->parts[i];
        const drift_bounds own =
            drift_model_is_skinned(&model->nodes[part->node], &model->primitives[part->primitive])
                ? skinned_bounds(model, part, pose->nodes)
                : carried_bounds(model, part, pose->nodes);
        if (drift_model_point_in_range(own.min) && drift_model_point_in_range(own.max)) {
            all = drift_bounds_include(drift_bounds_include(all, own.min), own.max);
        }
    }
    return all;
}
