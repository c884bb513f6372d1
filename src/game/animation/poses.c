// A figure's pose: its animator's, and then all that amends it.
#include "game/animation/animation.h"

static void reach_for(drift_actor *actor, drift_pose *pose, drift_entity child)
{
    const drift_game *game = actor->game;
    drift_limb_target_component given;
    drift_entity_get(game->entities, child, &drift_limb_target_component_schema, &given);
    const uint32_t tip =
        drift_actor_limb(actor, "limb_target.joint", drift_actor_text(actor, given.joint));
    const drift_entity target = given.target.generation ? given.target : child;
    if (tip == DRIFT_NONE || !drift_entity_alive(game->entities, target)) {
        return;
    }
    const uint32_t middle = actor->skeleton->parents[tip];
    const drift_reach reach = {
        actor->skeleton->parents[middle],
        middle,
        tip,
        drift_actor_point(actor, drift_game_shown_transform(game, target, actor->blend).position),
        given.has_pole ? &given.pole : NULL,
        given.weight};
    drift_pose_reach(actor->skeleton, pose, &reach);
}

static void apply_limb_targets(drift_actor *actor, drift_pose *pose)
{
    const drift_entities *entities = actor->game->entities;
    if (drift_component_count(entities, &drift_limb_target_component_schema) == 0) {
        return;
    }
    for (drift_entity child = drift_entity_first_child(entities, actor->entity); child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        if (drift_entity_has(entities, child, &drift_limb_target_component_schema) &&
            !drift_entity_parked(entities, child)) {
            reach_for(actor, pose, child);
        }
    }
}

static void apply_look(drift_actor *actor, drift_pose *pose)
{
    drift_look_at_component given;
    if (!drift_actor_read(actor, &drift_look_at_component_schema, &given)) {
        return;
    }
    const uint32_t joint = drift_actor_joint(
        actor, "look_at.joint", given.joint.id ? drift_actor_text(actor, given.joint) : "head");
    drift_dvec3 point = given.point;
    if (given.target.generation) {
        if (!drift_entity_alive(actor->game->entities, given.target)) {
            return;
        }
        point = drift_dvec3_offset(
            drift_game_shown_transform(actor->game, given.target, actor->blend).position,
            drift_vec3_from(given.point));
    }
    const drift_look look = {joint,
                             given.joints,
                             given.forward,
                             drift_actor_point(actor, point),
                             drift_radians(given.limit),
                             given.weight};
    drift_pose_look(actor->skeleton, pose, &look);
}

drift_pose *drift_actor_pose(drift_actor *actor, drift_pose_stage stage)
{
    drift_pose *pose = drift_poser_pose(actor->poser, &actor->animator, actor->blend);
    drift_apply_posture(actor, pose);
    if (stage > DRIFT_BEFORE_FEET) {
        drift_apply_feet(actor, pose);
        apply_limb_targets(actor, pose);
        apply_look(actor, pose);
        const drift_limpness *limpness = drift_animation_of(actor->game)->limpness;
        if (limpness) {
            limpness->apply(actor, pose);
        }
    }
    if (stage > DRIFT_BEFORE_SPRINGS) {
        drift_apply_springs(actor, pose);
    }
    return pose;
}

void drift_actor_hide(drift_actor *actor, drift_pose *pose, const char *field, drift_list names)
{
    uint32_t count;
    const drift_text *name = drift_list_read(actor->game->entities, names, sizeof(*name), &count);
    for (; count > 0; --count, ++name) {
        const uint32_t joint = drift_actor_joint(actor, field, drift_actor_text(actor, *name));
        if (joint != DRIFT_NONE) {
            pose->joints[joint].scale = (drift_vec3){0};
        }
    }
}

drift_transform drift_joint_in(const drift_affine *axes, const drift_joint_matrix *joint)
{
    const drift_affine own = drift_affine_from_joint_matrix(joint);
    const drift_affine placed = drift_affine_multiply(axes, &own);
    const drift_joint_pose parts = drift_joint_pose_from_affine(&placed);
    return (drift_transform){placed.origin, parts.rotation, parts.scale};
}
