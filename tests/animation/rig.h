// Small skeletons and clips, and rotations worked out with the C library.
#ifndef DRIFT_TESTS_ANIMATION_RIG_H
#define DRIFT_TESTS_ANIMATION_RIG_H

#include "drift/animator.h"
#include "support/test.h"

#define AT(x, y, z) drift_vec3_make(x, y, z)
#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define TRACK(node, channel, interpolation, times, values)                                         \
    ((drift_model_track){node, DRIFT_CHANNEL_##channel, DRIFT_INTERPOLATE_##interpolation,         \
                         sizeof(times) / sizeof(float), times, values})
#define BIPED DRIFT_SOURCE_FOLDER "/tests/cross/models/biped.gltf"

static inline drift_quat turn_of(drift_vec3 axis, double angle)
{
    const drift_vec3 part = drift_vec3_scale(drift_vec3_normalize(axis), (float)sin(angle / 2));
    return (drift_quat){part.x, part.y, part.z, (float)cos(angle / 2)};
}

// In radians.
static inline double apart(drift_quat a, drift_quat b)
{
    const drift_quat gap = drift_quat_multiply(drift_quat_inverse(a), b);
    return 2 * atan2(drift_vec3_length(AT(gap.x, gap.y, gap.z)), fabs((double)gap.w));
}

static inline drift_skeleton_joint joint_at(const char *name, uint32_t parent, drift_vec3 position)
{
    return (drift_skeleton_joint){name, parent, .rest = {position, {0, 0, 0, 1}, {1, 1, 1}}};
}

// "base", and then "upper", "lower" and "tip", each a metre above the last. The tip has two morphs.
static inline drift_skeleton *make_chain(void)
{
    drift_skeleton_joint joints[] = {
        joint_at("base", DRIFT_NONE, AT(0, 0, 0)), joint_at("upper", 0, AT(0, 1, 0)),
        joint_at("lower", 1, AT(0, 1, 0)), joint_at("tip", 2, AT(0, 1, 0))};
    joints[3].weight_count = 2;
    return drift_skeleton_create(NULL, joints, DRIFT_COUNT(joints), NULL);
}

static inline drift_clip *make_clip(drift_clip_desc desc, const drift_model_track *tracks,
                                    uint32_t count, drift_error *error)
{
    desc.animation = &(drift_model_animation){"test", tracks, count};
    return drift_clip_create(&desc, error);
}

static inline drift_clip_desc on(const drift_skeleton *skeleton)
{
    drift_clip_desc desc = drift_clip_defaults();
    desc.skeleton = skeleton;
    return desc;
}

static inline drift_vec3 place_of(const drift_skeleton *skeleton, const drift_pose *pose,
                                  const char *name)
{
    const drift_joint_matrix matrix =
        drift_pose_joint(skeleton, pose, drift_skeleton_require(skeleton, name, NULL));
    return drift_joint_matrix_origin(&matrix);
}

static inline drift_vec3 axis_of(const drift_skeleton *skeleton, const drift_pose *pose,
                                 const char *name, drift_vec3 axis)
{
    const drift_joint_matrix matrix =
        drift_pose_joint(skeleton, pose, drift_skeleton_require(skeleton, name, NULL));
    return drift_vec3_normalize(drift_joint_matrix_turn(&matrix, axis));
}

typedef struct rigged {
    drift_skeleton *skeleton;
    drift_pose pose;
} rigged;

static inline rigged rig_of(drift_skeleton *skeleton)
{
    assert_non_null(skeleton);
    return (rigged){skeleton, drift_pose_create(NULL, skeleton)};
}

static inline void release(rigged *rig)
{
    drift_pose_release(NULL, &rig->pose);
    drift_skeleton_destroy(rig->skeleton);
}

#endif
