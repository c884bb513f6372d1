// Powering a ragdoll. Each muscle's frames are turned so that the pose is at its zero, where its
// three turns are well behaved however far the pose is from rest.
#include "sim/physics/body.h"
#include "sim/physics/joints/graph.h"
#include "sim/physics/ragdoll/doll.h"

#include <string.h>

#define MUSCLE_RATE 40.0f   // rad/s, at which a limb would swing about its pose at full power
#define SAFETY 0.7f         // the share of the most that the solver could bear
#define MUSCLE_DAMPING 0.5f // as a share of that which just stops it from overshooting
#define SLACK_DAMPING 2.0f  // a second, which it has even when limp
#define SLACK_FRICTION 1.0f // rad/s^2, likewise, so that it comes to rest
#define MOST_LEAD 1.0f      // metres, since a pose that has jumped has no speed

static const drift_field effort_fields[] = {DRIFT_EFFORT_FIELDS(drift_ragdoll_effort)};
static const drift_schema effort_schema =
    DRIFT_SCHEMA("ragdoll", drift_ragdoll_effort, effort_fields, NULL);

static float as_force(float value)
{
    return drift_min(value, (float)DRIFT_MAX_FORCE / 2);
}

// The solver sees only the two bodies at a muscle, whose inverse inertias sum to `lightness`. One
// that is too stiff for those lags, and shakes ever harder.
static float rate_of(const drift_world *world, float inertia, float lightness)
{
    const drift_world_record *settings = drift_world_settings(world);
    const float substeps = (float)(settings->tick_rate * settings->substeps);
    return drift_min(MUSCLE_RATE, SAFETY * substeps / sqrtf(drift_max(inertia * lightness, 1)));
}

static float lightness_of(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record ? record->inverse_inertia.y : 0;
}

// Sets three freedoms, from `first`. `slack` is 1 for a joint between bones, and else 0.
static void tense(drift_world *world, drift_joint muscle, drift_freedom_name first, float inertia,
                  float rate, float slack)
{
    const drift_freedom freedom = {
        -DRIFT_JOINT_UNLIMITED, DRIFT_JOINT_UNLIMITED,
        .motor_force = as_force(inertia * slack * SLACK_FRICTION),
        .stiffness = as_force(inertia * rate * rate),
        .damping = as_force(inertia * (2 * MUSCLE_DAMPING * rate + slack * SLACK_DAMPING))};
    for (uint32_t axis = 0; axis < 3; axis++) {
        drift_joint_set_freedom(world, muscle, first + axis, &freedom);
    }
}

static drift_quat body_rotation(const drift_doll_bone *bone, const drift_bone_place *place)
{
    return drift_quat_multiply(drift_quat_normalize(place->turn), bone->frame);
}

// `wanted` is its body's rotation in the axes of what it is joined to.
static void aim(drift_world *world, drift_joint muscle, drift_quat wanted)
{
    const drift_quat frames[2] = {drift_quat_normalize(wanted), drift_quat_identity()};
    const drift_quat old = drift_joint_at(world, muscle.slot)->frames[0];
    if (old.x != frames->x || old.y != frames->y || old.z != frames->z || old.w != frames->w) {
        drift_joint_wake(world, muscle.slot);
    }
    memcpy(drift_joint_edit(world, muscle.slot)->frames, frames, sizeof(frames));
}

// Its damping is against the world, so it aims ahead by as much as that would make it lag.
static void hold_up(drift_world *world, const drift_doll *doll, const drift_doll_bone *root,
                    const drift_bone_place *place, float rate)
{
    const drift_vec3 shift = drift_dvec3_difference(place->head, doll->held);
    const float ticks = 2 * MUSCLE_DAMPING / (rate * drift_tick_seconds(world));
    const drift_vec3 lead = drift_vec3_scale(shift, drift_min(ticks, MUSCLE_RATE));
    aim(world, root->muscle, body_rotation(root, place));
    drift_joint_record *joint = drift_joint_edit(world, root->muscle.slot);
    if (joint->bodies[0] == DRIFT_NO_INDEX) {
        joint->anchors[0] = drift_dvec3_offset(place->head, drift_limit_length(lead, MOST_LEAD));
    }
    if (drift_vec3_dot(shift, shift) > 0) {
        drift_joint_wake(world, root->muscle.slot);
    }
}

bool drift_ragdoll_drive(drift_ragdolls *ragdolls, drift_ragdoll ragdoll,
                         const drift_bone_place *pose, drift_ragdoll_effort effort,
                         drift_error *error)
{
    const drift_doll *doll = drift_doll_find(ragdolls, ragdoll);
    if (!doll) {
        return true;
    }
    const bool works = effort.power > 0 || effort.support > 0;
    if (!drift_schema_check(&effort_schema, &effort, error) ||
        ((works || pose) && !drift_check_bone_places(pose, doll->entry.count, "the pose", error))) {
        return false;
    }
    drift_world *world = ragdolls->world;
    const drift_doll_bone *bones = drift_state_read(ragdolls->runs.parts, doll->entry.first);
    const float mass = drift_max(drift_body_mass(world, bones->body), FLT_MIN);
    const float rate = effort.support * rate_of(world, doll->mass, 1 / mass);
    tense(world, bones->muscle, DRIFT_SLIDE, doll->mass, rate, 0);
    tense(world, bones->muscle, DRIFT_TURN, bones->inertia,
          effort.support * rate_of(world, bones->inertia, lightness_of(world, bones->body)), 0);
    if (pose && rate > 0 && drift_joint_alive(world, bones->muscle)) {
        hold_up(world, doll, bones, pose, rate);
    }
    for (uint32_t i = 1; i < doll->entry.count; i++) {
        const drift_doll_bone *bone = &bones[i];
        const float lightness =
            lightness_of(world, bone->body) + lightness_of(world, bones[bone->parent].body);
        tense(world, bone->muscle, DRIFT_TURN, bone->inertia,
              effort.power * rate_of(world, bone->inertia, lightness), 1);
        if (pose && effort.power > 0 && drift_joint_alive(world, bone->muscle)) {
            const drift_quat parent = body_rotation(&bones[bone->parent], &pose[bone->parent]);
            aim(world, bone->muscle,
                drift_quat_multiply(drift_quat_inverse(parent), body_rotation(bone, &pose[i])));
        }
    }
    if (pose) {
        ((drift_doll *)drift_state_edit(ragdolls->runs.owners, ragdoll.slot))->held = pose->head;
    }
    return true;
}
