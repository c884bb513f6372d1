#include "sim/animation/joints.h"

drift_vec3 drift_joint_position(const drift_skeleton *skeleton, const drift_pose *pose,
                                uint32_t joint)
{
    const drift_joint_matrix matrix = drift_pose_joint(skeleton, pose, joint);
    return drift_joint_matrix_origin(&matrix);
}

drift_joint_matrix drift_joint_into_parent(const drift_skeleton *skeleton, const drift_pose *pose,
                                           uint32_t joint)
{
    const drift_joint_matrix parent = drift_pose_joint(skeleton, pose, skeleton->parents[joint]);
    const drift_affine forward = drift_affine_from_joint_matrix(&parent);
    const drift_affine back = drift_affine_inverse(&forward);
    return drift_joint_matrix_from_affine(&back);
}

void drift_joint_turn(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                      drift_quat turn)
{
    const drift_joint_matrix into = drift_joint_into_parent(skeleton, pose, joint);
    const drift_vec3 axis = {turn.x, turn.y, turn.z};
    // A mirror reverses the sense of a turn.
    const float sense = drift_mat3_determinant(drift_joint_matrix_basis(&into)) < 0 ? -1 : 1;
    const drift_vec3 own =
        drift_vec3_scale(drift_vec3_normalize(drift_joint_matrix_turn(&into, axis)),
                         sense * drift_vec3_length(axis));
    drift_quat *rotation = &pose->joints[joint].rotation;
    *rotation = drift_quat_normalize(
        drift_quat_multiply(drift_quat_make(own.x, own.y, own.z, turn.w), *rotation));
}

void drift_joint_move(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                      drift_vec3 move)
{
    const drift_joint_matrix into = drift_joint_into_parent(skeleton, pose, joint);
    drift_vec3 *position = &pose->joints[joint].position;
    *position = drift_vec3_add(*position, drift_joint_matrix_turn(&into, move));
}

drift_quat drift_turn_between(const drift_joint_matrix *from, const drift_joint_matrix *to)
{
    const drift_affine change = {
        .basis = drift_mat3_multiply(drift_joint_matrix_basis(to),
                                     drift_mat3_inverse(drift_joint_matrix_basis(from)))};
    return drift_joint_pose_from_affine(&change).rotation;
}
