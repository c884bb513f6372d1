#include "drift/skinning.h"

drift_joint_matrix drift_joint_matrix_identity(void)
{
    return (drift_joint_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

drift_joint_matrix drift_joint_matrix_from_affine(const drift_affine *affine)
{
    const drift_mat3 rows = drift_mat3_transpose(affine->basis);
    const drift_vec3 origin = drift_vec3_from(affine->origin);
    return (drift_joint_matrix){{drift_vec4_from(rows.x, origin.x),
                                 drift_vec4_from(rows.y, origin.y),
                                 drift_vec4_from(rows.z, origin.z)}};
}

drift_affine drift_affine_from_joint_matrix(const drift_joint_matrix *matrix)
{
    return (drift_affine){drift_dvec3_from(drift_joint_matrix_origin(matrix)),
                          drift_joint_matrix_basis(matrix)};
}

drift_joint_pose drift_joint_pose_defaults(void)
{
    return (drift_joint_pose){.rotation = drift_quat_identity(), .scale = {1, 1, 1}};
}

drift_joint_pose drift_joint_pose_from_affine(const drift_affine *affine)
{
    const drift_mat3 basis = affine->basis;
    const float sign = drift_mat3_determinant(basis) < 0 ? -1 : 1;
    const drift_mat3 turn = {drift_vec3_scale(drift_vec3_normalize(basis.x), sign),
                             drift_vec3_normalize(basis.y), drift_vec3_normalize(basis.z)};
    return (drift_joint_pose){drift_vec3_from(affine->origin),
                              drift_quat_from_mat3(turn),
                              {sign * drift_vec3_length(basis.x), drift_vec3_length(basis.y),
                               drift_vec3_length(basis.z)}};
}

bool drift_influences_mend(drift_influences *influences)
{
    const drift_influences given = *influences;
    *influences = (drift_influences){0};
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
        if (!(given.weights[i] > 0 && given.weights[i] <= FLT_MAX)) {
            continue;
        }
        uint32_t place = count++;
        for (; place > 0 && influences->weights[place - 1] < given.weights[i]; --place) {
            influences->weights[place] = influences->weights[place - 1];
            influences->joints[place] = influences->joints[place - 1];
        }
        influences->weights[place] = given.weights[i];
        influences->joints[place] = given.joints[i];
        sum += given.weights[i];
    }
    for (uint32_t i = 0; i < count; ++i) {
        influences->weights[i] = (float)(influences->weights[i] / sum);
    }
    if (count == 0) {
        *influences = (drift_influences){{given.joints[0]}, {1}};
    }
    return count > 0;
}

uint32_t drift_influences_reach(const drift_influences *influences, uint32_t count)
{
    uint32_t reach = 0;
    for (const drift_influences *each = influences; each < influences + count; ++each) {
        for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
            reach = each->weights[i] != 0 ? drift_max_u32(reach, each->joints[i] + 1u) : reach;
        }
    }
    return reach;
}

drift_joint_matrix drift_influences_blend(const drift_influences *influences,
                                          const drift_joint_matrix *palette)
{
    drift_joint_matrix sum = {0};
    for (uint32_t i = 0; i < DRIFT_MOST_INFLUENCES; ++i) {
        for (uint32_t row = 0; influences->weights[i] != 0 && row < 3; ++row) {
            sum.rows[row] = drift_vec4_add_scaled(
                sum.rows[row], palette[influences->joints[i]].rows[row], influences->weights[i]);
        }
    }
    return sum;
}
