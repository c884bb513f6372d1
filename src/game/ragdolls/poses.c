// Between a figure's pose and its bones' places.
#include "game/animation/animation.h"
#include "game/ragdolls/ragdolls.h"
#include "sim/animation/joints.h"

const drift_kept_bone *drift_kept_bones(const drift_actor *actor, drift_list list, uint32_t *count)
{
    const drift_kept_bone *bones =
        drift_list_read(actor->game->entities, list, sizeof(*bones), count);
    bool fit = *count <= DRIFT_RAGDOLL_MAX_BONES;
    for (uint32_t i = 0; fit && i < *count; ++i) {
        fit = bones[i].joint < actor->skeleton->joint_count &&
              (i == 0 || bones[i].joint > bones[i - 1].joint);
    }
    *count = fit ? *count : 0;
    return fit ? bones : NULL;
}

// The bones of a mirrored figure are mirrored in X, and so their turns are.
static drift_quat mirrored(const drift_joint_pose *figure, drift_quat turn)
{
    return figure->scale.x < 0 ? drift_quat_make(turn.x, -turn.y, -turn.z, turn.w) : turn;
}

drift_bone_place drift_place_in_pose(const drift_actor *actor, const drift_pose *pose,
                                     uint32_t joint)
{
    const drift_joint_pose figure = drift_joint_pose_from_affine(&actor->shown.transform);
    const drift_joint_matrix matrix = drift_pose_joint(actor->skeleton, pose, joint);
    const drift_quat turn = drift_turn_between(&actor->skeleton->rest_matrices[joint], &matrix);
    return (drift_bone_place){
        drift_affine_apply(&actor->shown.transform, drift_joint_matrix_origin(&matrix)),
        drift_quat_multiply(figure.rotation, mirrored(&figure, turn))};
}

void drift_keep_place(const drift_actor *actor, drift_bone_place place, drift_kept_bone *bone)
{
    const drift_joint_pose figure = drift_joint_pose_from_affine(&actor->shown.transform);
    bone->past_head = bone->head;
    bone->past_turn = bone->turn;
    bone->head = drift_actor_point(actor, place.head);
    bone->turn = drift_quat_normalize(
        mirrored(&figure, drift_quat_multiply(drift_quat_inverse(figure.rotation), place.turn)));
}

static void blend_joint(drift_joint_pose *joint, const drift_joint_pose *toward, float amount)
{
    joint->position = drift_vec3_lerp(joint->position, toward->position, amount);
    joint->rotation = drift_quat_blend(joint->rotation, toward->rotation, amount);
}

// Or the fingers of a limp figure would go on playing its clip.
static void slacken(const drift_skeleton *skeleton, drift_pose *pose, const drift_kept_bone *bones,
                    uint32_t count, float amount)
{
    uint32_t next = 1;
    for (uint32_t joint = bones->joint + 1; joint < skeleton->joint_count; ++joint) {
        if (next < count && bones[next].joint == joint) {
            ++next;
        } else if (drift_skeleton_is_under(skeleton, joint, bones->joint)) {
            blend_joint(&pose->joints[joint], &skeleton->rest.joints[joint], amount);
        }
    }
}

static void put_bone(const drift_actor *actor, drift_pose *pose, const drift_kept_bone *bone)
{
    const drift_skeleton *skeleton = actor->skeleton;
    const drift_joint_matrix now = drift_pose_joint(skeleton, pose, bone->joint);
    const drift_quat has = drift_turn_between(&skeleton->rest_matrices[bone->joint], &now);
    const drift_quat wanted = drift_quat_blend(bone->past_turn, bone->turn, actor->blend);
    const drift_vec3 head = drift_vec3_lerp(bone->past_head, bone->head, actor->blend);
    drift_joint_turn(skeleton, pose, bone->joint,
                     drift_quat_multiply(wanted, drift_quat_inverse(has)));
    drift_joint_move(skeleton, pose, bone->joint,
                     drift_vec3_subtract(head, drift_joint_matrix_origin(&now)));
}

void drift_apply_ragdoll(drift_actor *actor, drift_pose *pose)
{
    drift_ragdoll_state state = {0};
    drift_actor_read(actor, &drift_ragdoll_state_schema, &state);
    uint32_t count;
    const drift_kept_bone *bones = drift_kept_bones(actor, state.bones, &count);
    if (count == 0) {
        return;
    }
    const float linear = drift_lerp(state.past_weight, state.weight, actor->blend);
    const float weight = linear * linear * (3 - 2 * linear);
    slacken(actor->skeleton, pose, bones, count, state.slack * weight);
    drift_joint_pose animated[DRIFT_RAGDOLL_MAX_BONES];
    for (uint32_t i = 0; i < count; ++i) {
        animated[i] = pose->joints[bones[i].joint];
        put_bone(actor, pose, &bones[i]);
    }
    // Within each joint's parent, so that limbs keep their lengths on the way.
    for (uint32_t i = 0; weight < 1 && i < count; ++i) {
        blend_joint(&pose->joints[bones[i].joint], &animated[i], 1 - weight);
    }
}
