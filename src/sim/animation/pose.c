#include "drift/animation.h"
#include "sim/animation/arc.h"

#include <string.h>

drift_pose drift_pose_create(const drift_allocator *allocator, const drift_skeleton *skeleton)
{
    drift_pose pose = skeleton->rest;
    pose.joints = drift_allocate(allocator, (size_t)pose.joint_count + 1, sizeof(*pose.joints));
    pose.weights = drift_allocate(allocator, (size_t)pose.weight_count + 1, sizeof(float));
    drift_pose_copy(&pose, &skeleton->rest);
    return pose;
}

void drift_pose_release(const drift_allocator *allocator, drift_pose *pose)
{
    drift_free(allocator, pose->joints);
    drift_free(allocator, pose->weights);
    *pose = (drift_pose){0};
}

void drift_pose_copy(drift_pose *into, const drift_pose *from)
{
    if (into->joint_count > 0) {
        memmove(into->joints, from->joints, into->joint_count * sizeof(*into->joints));
    }
    if (into->weight_count > 0) {
        memmove(into->weights, from->weights, into->weight_count * sizeof(float));
    }
}

static inline drift_joint_pose blend_joint(const drift_arc *arc, const drift_joint_pose *a,
                                           const drift_joint_pose *b)
{
    const float amount = arc->terms[0].y;
    return (drift_joint_pose){drift_vec3_lerp(a->position, b->position, amount),
                              drift_arc_follow(arc, a->rotation, b->rotation),
                              drift_vec3_lerp(a->scale, b->scale, amount)};
}

void drift_pose_blend(drift_pose *into, const drift_pose *a, const drift_pose *b, float amount)
{
    amount = drift_share(amount);
    if (amount == 0 || amount == 1) {
        drift_pose_copy(into, amount == 0 ? a : b);
        return;
    }
    const drift_arc arc = drift_arc_make(amount);
    for (uint32_t i = 0; i < into->joint_count; ++i) {
        into->joints[i] = blend_joint(&arc, &a->joints[i], &b->joints[i]);
    }
    for (uint32_t i = 0; i < into->weight_count; ++i) {
        into->weights[i] = drift_lerp(a->weights[i], b->weights[i], amount);
    }
}

void drift_pose_layer(const drift_skeleton *skeleton, drift_pose *pose, const drift_pose *over,
                      float amount, const float *mask)
{
    if (!mask) {
        drift_pose_blend(pose, pose, over, amount);
        return;
    }
    drift_arc arc = drift_arc_make(0);
    for (uint32_t i = 0; i < pose->joint_count; ++i) {
        const float own = drift_share(amount * mask[i]);
        if (own == 0) {
            continue;
        }
        if (own != arc.terms[0].y) {
            arc = drift_arc_make(own);
        }
        pose->joints[i] = blend_joint(&arc, &pose->joints[i], &over->joints[i]);
        for (uint32_t morph = skeleton->first_weights[i]; morph < skeleton->first_weights[i + 1];
             ++morph) {
            pose->weights[morph] = drift_lerp(pose->weights[morph], over->weights[morph], own);
        }
    }
}

static float grown(float scale, float added, float reference, float amount)
{
    return fabsf(reference) > FLT_EPSILON ? scale * drift_lerp(1, added / reference, amount)
                                          : scale;
}

void drift_pose_add(drift_pose *pose, const drift_pose *added, const drift_pose *reference,
                    float amount)
{
    amount = drift_share(amount);
    const drift_arc arc = drift_arc_make(amount);
    for (uint32_t i = 0; i < pose->joint_count; ++i) {
        const drift_joint_pose own = pose->joints[i];
        const drift_joint_pose to = added->joints[i];
        const drift_joint_pose from = reference->joints[i];
        const drift_quat turn = drift_quat_multiply(drift_quat_inverse(from.rotation), to.rotation);
        pose->joints[i] = (drift_joint_pose){
            drift_vec3_add_scaled(own.position, drift_vec3_subtract(to.position, from.position),
                                  amount),
            drift_quat_multiply(own.rotation, drift_arc_follow(&arc, drift_quat_identity(), turn)),
            {grown(own.scale.x, to.scale.x, from.scale.x, amount),
             grown(own.scale.y, to.scale.y, from.scale.y, amount),
             grown(own.scale.z, to.scale.z, from.scale.z, amount)}};
    }
    for (uint32_t i = 0; i < pose->weight_count; ++i) {
        pose->weights[i] += (added->weights[i] - reference->weights[i]) * amount;
    }
}

void drift_pose_resolve(const drift_skeleton *skeleton, const drift_pose *pose,
                        drift_joint_matrix *matrices)
{
    // Apart from the products, each of which must wait for its parent's.
    for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
        matrices[i] = drift_joint_matrix_from_pose(&pose->joints[i]);
    }
    for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
        if (skeleton->parents[i] != DRIFT_NONE) {
            matrices[i] =
                drift_joint_matrix_multiply(&matrices[skeleton->parents[i]], &matrices[i]);
        }
    }
}

drift_joint_matrix drift_pose_joint(const drift_skeleton *skeleton, const drift_pose *pose,
                                    uint32_t joint)
{
    drift_joint_matrix matrix = drift_joint_matrix_identity();
    for (; joint < skeleton->joint_count; joint = skeleton->parents[joint]) {
        const drift_joint_matrix own = drift_joint_matrix_from_pose(&pose->joints[joint]);
        matrix = drift_joint_matrix_multiply(&own, &matrix);
    }
    return matrix;
}
