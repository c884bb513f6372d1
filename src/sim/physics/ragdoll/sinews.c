// The joints between bones: those that limit them, and those that keep them from colliding.
#include "sim/physics/joints/graph.h"
#include "sim/physics/ragdoll/doll.h"
#include "sim/physics/shape.h"

// Ends that are this near, as a share of the thinner's radius, are the same.
#define SHARED_END 0.25f

static const drift_vec3 x_axis = {1, 0, 0};

static drift_joint_desc joint_between(drift_joint_type type, drift_body a, drift_body b,
                                      drift_dvec3 anchor)
{
    drift_joint_desc joint = drift_joint_defaults();
    joint.type = type;
    joint.a = a;
    joint.b = b;
    joint.anchor = anchor;
    return joint;
}

// A joint takes its zero from where its bodies are, so its frames are then put to those of rest.
static void add_limit(drift_world *world, const drift_ragdoll_desc *desc,
                      const drift_doll_bone *kept, uint32_t index)
{
    const drift_bone *bone = &desc->bones[index];
    const drift_body bodies[2] = {kept[bone->parent].body, kept[index].body};
    const drift_quat own = drift_quat_between(x_axis, bone->hinged ? bone->axis : bone->direction);
    const drift_quat middle =
        bone->hinged ? own
                     : drift_quat_multiply(drift_quat_between(bone->direction, bone->axis), own);
    drift_quat frames[2] = {
        drift_quat_multiply(drift_quat_inverse(kept[bone->parent].frame), middle),
        drift_quat_multiply(drift_quat_inverse(kept[index].frame), own)};
    const drift_quat base = drift_quat_multiply(drift_body_rotation(world, bodies[0]), frames[0]);
    const drift_quat rotation = drift_body_rotation(world, bodies[1]);
    const drift_quat turn =
        drift_quat_multiply(drift_quat_inverse(base), drift_quat_multiply(rotation, frames[1]));
    const float twist = 2 * (float)drift_atan2(turn.w < 0 ? -turn.x : turn.x, fabsf(turn.w));

    drift_joint_desc joint =
        joint_between(bone->hinged ? DRIFT_JOINT_HINGE : DRIFT_JOINT_CONE_TWIST, bodies[1],
                      bodies[0], desc->pose[index].head);
    joint.turn.lower = drift_min(bone->lower, twist);
    joint.turn.upper = drift_max(bone->upper, twist);
    if (bone->hinged) {
        // An animation seldom keeps to the axis, and the bone must not snap to it.
        frames[1] = drift_quat_multiply(drift_quat_multiply(drift_quat_inverse(rotation), base),
                                        drift_quat_axis_angle(x_axis, twist));
    } else {
        joint.cone = drift_max(bone->cone, (float)drift_acos(drift_quat_rotate(turn, x_axis).x));
    }
    const drift_joint made = drift_joint_create(world, &joint, NULL);
    for (uint32_t side = 0; made.generation && side < 2; side++) {
        drift_joint_edit(world, made.slot)->frames[side] = drift_quat_normalize(frames[side]);
    }
}

static bool share_an_end(const drift_bone *a, const drift_bone *b)
{
    const drift_vec3 ends[2][3] = {{a->head, a->start, a->end}, {b->head, b->start, b->end}};
    bool shared = false;
    for (uint32_t i = 0; i < 3 * 3; i++) {
        shared |= drift_vec3_length(drift_vec3_subtract(ends[0][i / 3], ends[1][i % 3])) <
                  SHARED_END * drift_min(a->radius, b->radius);
    }
    return shared;
}

static bool overlap(const drift_world *world, drift_body a, drift_body b)
{
    const drift_vec3 offset =
        drift_dvec3_difference(drift_body_position(world, b), drift_body_position(world, a));
    const drift_convex first = drift_shape_convex(
        &drift_body_at(world, a.slot)->shape, drift_vec3_splat(0), drift_body_rotation(world, a));
    const drift_convex second = drift_shape_convex(&drift_body_at(world, b.slot)->shape, offset,
                                                   drift_body_rotation(world, b));
    return drift_gap_between(&first, &second).distance < 0;
}

static drift_joint exclude(drift_world *world, drift_body a, drift_body b)
{
    const drift_joint_desc joint = joint_between(DRIFT_JOINT_EXCLUDE, a, b, (drift_dvec3){0});
    return drift_joint_create(world, &joint, NULL);
}

void drift_join_bones(drift_world *world, const drift_ragdoll_desc *desc, drift_doll_bone *kept)
{
    for (uint32_t i = 0; i < desc->bone_count; i++) {
        const drift_body body = kept[i].body;
        const drift_joint_desc muscle =
            joint_between(DRIFT_JOINT_SIX_AXIS, body,
                          i ? kept[kept[i].parent].body : (drift_body){0}, desc->pose[i].head);
        kept[i].muscle = drift_joint_create(world, &muscle, NULL);
        if (i > 0) {
            kept[i].socket =
                drift_vec3_from(drift_joint_at(world, kept[i].muscle.slot)->anchors[0]);
            add_limit(world, desc, kept, i);
        }
        for (uint32_t other = 0; other < i; other++) {
            if (other != kept[i].parent &&
                (!desc->self_collision || share_an_end(&desc->bones[i], &desc->bones[other]) ||
                 overlap(world, body, kept[other].body))) {
                exclude(world, body, kept[other].body);
            }
        }
    }
}

void drift_ragdoll_ignore(drift_ragdolls *ragdolls, drift_ragdoll ragdoll, drift_body body)
{
    drift_world *world = ragdolls->world;
    const drift_doll *doll = drift_doll_find(ragdolls, ragdoll);
    if (!doll || (doll->ignored.slot == body.slot && doll->ignored.generation == body.generation)) {
        return;
    }
    ((drift_doll *)drift_state_edit(ragdolls->runs.owners, ragdoll.slot))->ignored = body;
    for (uint32_t i = 0; i < doll->entry.count; i++) {
        drift_doll_bone *bone = drift_state_edit(ragdolls->runs.parts, doll->entry.first + i);
        const bool both = drift_body_alive(world, body) && drift_body_alive(world, bone->body);
        drift_joint_destroy(world, bone->exclusion);
        bone->exclusion = both ? exclude(world, bone->body, body) : (drift_joint){0};
    }
}
