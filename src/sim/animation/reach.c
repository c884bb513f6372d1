// A limb of two bones, in closed form. It is solved in the axes of its root's parent, so no scale
// above that has any part in it.
#include "sim/animation/arc.h"
#include "sim/animation/joints.h"

#define STRAIGHT 1e-3f // the sine of a bend that has no side to speak of
#define WITHIN_REACH 1e-6f

typedef struct limb {
    drift_vec3 upper, lower; // its two bones
    drift_vec3 goal;         // from its root
} limb;

// In the axes that an ancestor's pose is in, and from that ancestor.
static drift_vec3 offset_from(const drift_skeleton *skeleton, const drift_pose *pose,
                              uint32_t ancestor, uint32_t joint)
{
    drift_vec3 offset = {0};
    while (joint != ancestor) {
        offset = drift_vec3_add(offset, pose->joints[joint].position);
        joint = skeleton->parents[joint];
        offset = drift_quat_rotate(pose->joints[joint].rotation,
                                   drift_vec3_multiply(offset, pose->joints[joint].scale));
    }
    return offset;
}

static drift_vec3 seen_from(const drift_skeleton *skeleton, const drift_pose *pose, uint32_t joint,
                            drift_vec3 point)
{
    const drift_joint_matrix into = drift_joint_into_parent(skeleton, pose, joint);
    return drift_vec3_subtract(drift_joint_matrix_apply(&into, point),
                               pose->joints[joint].position);
}

static void turn_by(drift_joint_pose *joint, drift_quat turn)
{
    joint->rotation = drift_quat_normalize(drift_quat_multiply(turn, joint->rotation));
}

// The side of a line that a point is on; or if it is on the line, `otherwise`.
static drift_vec3 side_of(drift_vec3 line, drift_vec3 point, drift_vec3 otherwise)
{
    const drift_vec3 across =
        drift_vec3_cross(drift_vec3_normalize(line), drift_vec3_normalize(point));
    return drift_vec3_length(across) > STRAIGHT
               ? drift_vec3_normalize(drift_vec3_cross(across, line))
               : otherwise;
}

// By the law of cosines.
static drift_vec3 bent_upper(const limb *own, drift_vec3 side, bool *reached)
{
    const double upper = drift_vec3_length(own->upper);
    const double lower = drift_vec3_length(own->lower);
    const double distance = drift_max(drift_vec3_length(own->goal), FLT_MIN);
    const double slack = WITHIN_REACH * (upper + lower);
    *reached = distance <= upper + lower + slack && distance >= fabs(upper - lower) - slack;
    double along = (upper * upper - lower * lower + distance * distance) / (2 * distance);
    along = along > upper ? upper : along < -upper ? -upper : along;
    return drift_vec3_add_scaled(drift_vec3_scale(drift_vec3_normalize(own->goal), (float)along),
                                 side, (float)sqrt((upper - along) * (upper + along)));
}

// It takes the limb's plane along, so that the middle still bends on its own hinge.
static bool turn_root(const drift_skeleton *skeleton, drift_pose *pose, const drift_reach *reach)
{
    const drift_vec3 whole = offset_from(skeleton, pose, reach->root, reach->tip);
    limb own = {.upper = offset_from(skeleton, pose, reach->root, reach->middle),
                .goal = seen_from(skeleton, pose, reach->root, reach->target)};
    own.lower = drift_vec3_subtract(whole, own.upper);
    const drift_vec3 ahead =
        drift_vec3_add(drift_joint_position(skeleton, pose, reach->root), drift_vec3_make(0, 0, 1));
    const drift_vec3 pole =
        seen_from(skeleton, pose, reach->root, reach->pole ? *reach->pole : ahead);
    const drift_vec3 any = drift_vec3_perpendicular(drift_vec3_normalize(whole));
    const drift_vec3 old_side = side_of(whole, own.upper, side_of(whole, pole, any));
    const drift_vec3 carried = drift_quat_rotate(drift_quat_between(whole, own.goal), old_side);
    const drift_vec3 side = reach->pole ? side_of(own.goal, pole, carried) : carried;
    bool reached;
    const drift_quat to =
        drift_quat_look(bent_upper(&own, side, &reached), drift_vec3_cross(own.goal, side));
    const drift_quat from = drift_quat_look(own.upper, drift_vec3_cross(whole, old_side));
    turn_by(&pose->joints[reach->root], drift_quat_multiply(to, drift_quat_inverse(from)));
    return reached;
}

bool drift_pose_reach(const drift_skeleton *skeleton, drift_pose *pose, const drift_reach *reach)
{
    if (reach->tip == reach->middle || reach->middle == reach->root ||
        !drift_skeleton_is_under(skeleton, reach->tip, reach->middle) ||
        !drift_skeleton_is_under(skeleton, reach->middle, reach->root) ||
        !drift_vec3_finite(reach->target) || (reach->pole && !drift_vec3_finite(*reach->pole))) {
        return false;
    }
    drift_joint_pose *root = &pose->joints[reach->root];
    drift_joint_pose *middle = &pose->joints[reach->middle];
    const drift_quat before[] = {root->rotation, middle->rotation};
    const bool reached = turn_root(skeleton, pose, reach);
    turn_by(middle, drift_quat_between(offset_from(skeleton, pose, reach->middle, reach->tip),
                                       seen_from(skeleton, pose, reach->middle, reach->target)));
    if (!(reach->weight >= 1)) {
        root->rotation = drift_slerp(before[0], root->rotation, drift_share(reach->weight));
        middle->rotation = drift_slerp(before[1], middle->rotation, drift_share(reach->weight));
    }
    return reached;
}

void drift_pose_aim(const drift_skeleton *skeleton, drift_pose *pose, uint32_t joint,
                    drift_vec3 point, drift_vec3 target)
{
    if (joint < skeleton->joint_count && drift_vec3_finite(drift_vec3_add(point, target))) {
        turn_by(&pose->joints[joint], drift_quat_between(seen_from(skeleton, pose, joint, point),
                                                         seen_from(skeleton, pose, joint, target)));
    }
}
