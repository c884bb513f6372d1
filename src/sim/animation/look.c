#include "sim/animation/arc.h"
#include "sim/animation/joints.h"

typedef struct gaze {
    drift_vec3 eye, facing;
} gaze;

static gaze gaze_of(const drift_skeleton *skeleton, const drift_pose *pose, const drift_look *look)
{
    const drift_joint_matrix now = drift_pose_joint(skeleton, pose, look->joint);
    const drift_mat3 rest = drift_joint_matrix_basis(&skeleton->rest_matrices[look->joint]);
    const drift_vec3 own = drift_mat3_apply(drift_mat3_inverse(rest), look->forward);
    return (gaze){drift_joint_matrix_origin(&now),
                  drift_vec3_normalize(drift_joint_matrix_turn(&now, own))};
}

// It falls to none straight behind, or a target that passed there would whip it round.
static float share_allowed(float angle, float limit)
{
    if (angle <= limit) {
        return 1;
    }
    const float left = drift_share((DRIFT_PIF - angle) / (DRIFT_PIF - limit));
    return drift_share(limit / angle) * left * left * (3 - 2 * left);
}

// What it can look at instead.
static drift_vec3 nearest_goal(gaze from, const drift_look *look)
{
    const drift_vec3 way = drift_vec3_subtract(look->target, from.eye);
    const float angle = (float)drift_atan2(drift_vec3_length(drift_vec3_cross(from.facing, way)),
                                           drift_vec3_dot(from.facing, way));
    const drift_quat turn =
        drift_slerp(drift_quat_identity(), drift_quat_between(from.facing, way),
                    share_allowed(angle, look->limit) * drift_share(look->weight));
    return drift_vec3_add_scaled(from.eye, drift_quat_rotate(turn, from.facing),
                                 drift_vec3_length(way));
}

void drift_pose_look(const drift_skeleton *skeleton, drift_pose *pose, const drift_look *look)
{
    if (look->joint >= skeleton->joint_count || !drift_vec3_finite(look->target)) {
        return;
    }
    const drift_vec3 goal = nearest_goal(gaze_of(skeleton, pose, look), look);
    for (uint32_t left = drift_min_u32(look->joint_count, look->joint + 1); left > 0; --left) {
        uint32_t joint = look->joint;
        for (uint32_t i = 1; i < left && joint != DRIFT_NONE; ++i) {
            joint = skeleton->parents[joint];
        }
        if (joint != DRIFT_NONE) {
            const gaze now = gaze_of(skeleton, pose, look);
            const drift_quat turn =
                drift_quat_between(now.facing, drift_vec3_subtract(goal, now.eye));
            drift_joint_turn(skeleton, pose, joint,
                             drift_slerp(drift_quat_identity(), turn, 1 / (float)left));
        }
    }
}
