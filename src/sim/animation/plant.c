// Fits a pose that was made for level ground to the ground that there is.
#include "sim/animation/arc.h"
#include "sim/animation/joints.h"

// Of the height of its hip: a foot that is lifted this far is no longer tilted.
#define LIFTED 0.2f

static uint32_t hip_of(const drift_skeleton *skeleton, uint32_t ankle)
{
    const uint32_t knee = ankle < skeleton->joint_count ? skeleton->parents[ankle] : DRIFT_NONE;
    return knee == DRIFT_NONE ? knee : skeleton->parents[knee];
}

static uint32_t find_pelvis(const drift_skeleton *skeleton, const drift_foothold *feet,
                            uint32_t count)
{
    uint32_t pelvis = skeleton->parents[hip_of(skeleton, feet->joint)];
    for (uint32_t i = 1; i < count; ++i) {
        while (pelvis != DRIFT_NONE && !drift_skeleton_is_under(skeleton, feet[i].joint, pelvis)) {
            pelvis = skeleton->parents[pelvis];
        }
    }
    return pelvis;
}

static void plant(const drift_skeleton *skeleton, drift_pose *pose, const drift_foothold *foot,
                  const drift_joint_matrix *level)
{
    const drift_vec3 up = {0, 1, 0};
    const drift_vec3 ankle = drift_joint_matrix_origin(level);
    const drift_reach reach = {hip_of(skeleton, foot->joint),
                               skeleton->parents[foot->joint],
                               foot->joint,
                               drift_vec3_add_scaled(ankle, up, foot->height),
                               NULL,
                               1};
    drift_pose_reach(skeleton, pose, &reach);

    const float lift = ankle.y - skeleton->rest_matrices[foot->joint].rows[1].w;
    const float lifted = drift_max(LIFTED * skeleton->rest_matrices[reach.root].rows[1].w, FLT_MIN);
    const drift_quat tilt = drift_slerp(drift_quat_identity(), drift_quat_between(up, foot->normal),
                                        drift_share(1 - lift / lifted));
    const drift_joint_matrix now = drift_pose_joint(skeleton, pose, foot->joint);
    drift_joint_turn(skeleton, pose, foot->joint,
                     drift_quat_multiply(tilt, drift_turn_between(&now, level)));
}

void drift_pose_plant(const drift_skeleton *skeleton, drift_pose *pose, const drift_foothold *feet,
                      uint32_t count)
{
    drift_joint_matrix level[DRIFT_MOST_FEET];
    float lowest = FLT_MAX;
    count = drift_min_u32(count, DRIFT_MOST_FEET);
    for (uint32_t i = 0; i < count; ++i) {
        if (hip_of(skeleton, feet[i].joint) == DRIFT_NONE || !isfinite(feet[i].height) ||
            !drift_vec3_finite(feet[i].normal)) {
            return;
        }
        level[i] = drift_pose_joint(skeleton, pose, feet[i].joint);
        lowest = drift_min(lowest, feet[i].height);
    }
    const uint32_t pelvis = count > 0 ? find_pelvis(skeleton, feet, count) : DRIFT_NONE;
    if (pelvis != DRIFT_NONE) {
        drift_joint_move(skeleton, pose, pelvis, drift_vec3_make(0, lowest, 0));
    }
    for (uint32_t i = 0; i < count; ++i) {
        plant(skeleton, pose, &feet[i], &level[i]);
    }
}
