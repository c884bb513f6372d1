// Forces on one body: for a step, or until they are changed.
#include "sim/physics/body.h"
#include "sim/physics/fields.h"
#include "sim/physics/hand_over.h"
#include "sim/physics/islands.h"

static bool accept(const drift_world *world, drift_body body, drift_vec3 force, drift_vec3 torque)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record && record->role == DRIFT_ROLE_DYNAMIC &&
           drift_accept_vector(world, force, DRIFT_MAX_FORCE, "the force") &&
           drift_accept_vector(world, torque, DRIFT_MAX_FORCE, "the torque");
}

static void apply(drift_world *world, drift_body body, drift_vec3 force, drift_vec3 torque)
{
    if (accept(world, body, force, torque)) {
        drift_wake(world, body.slot);
        drift_motion *motion = drift_motion_edit(world, drift_body_at(world, body.slot)->row);
        motion->force = drift_vec3_add(motion->force, force);
        motion->torque = drift_vec3_add(motion->torque, torque);
    }
}

void drift_body_apply_force(drift_world *world, drift_body body, drift_vec3 force)
{
    apply(world, body, force, drift_vec3_splat(0));
}

void drift_body_apply_force_at(drift_world *world, drift_body body, drift_vec3 force,
                               drift_dvec3 point)
{
    if (drift_accept_vector(world, drift_vec3_from(point), DRIFT_PHYSICS_MAX_POSITION,
                            "the force's point")) {
        const drift_vec3 arm =
            drift_dvec3_difference(point, drift_body_center_of_mass(world, body));
        apply(world, body, force, drift_vec3_cross(arm, force));
    }
}

void drift_body_apply_torque(drift_world *world, drift_body body, drift_vec3 torque)
{
    apply(world, body, drift_vec3_splat(0), torque);
}

void drift_forces_hand_over(drift_world *world, drift_body from, drift_body to)
{
    const drift_body_record *giver = drift_body_find(world, from);
    if (giver && giver->role == DRIFT_ROLE_DYNAMIC && drift_body_awake(world, from)) {
        const drift_motion *motion = drift_motion_at(world, giver->row);
        apply(world, to, motion->force, motion->torque);
    }
}

static bool same(drift_vec3 a, drift_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

void drift_body_set_steady_force(drift_world *world, drift_body body, drift_vec3 force,
                                 drift_vec3 torque)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (accept(world, body, force, torque) &&
        !(same(record->force, force) && same(record->torque, torque))) {
        drift_body_edit(world, body.slot)->force = force;
        drift_body_edit(world, body.slot)->torque = torque;
        drift_wake(world, body.slot);
    }
}

void drift_body_set_gravity_scale(drift_world *world, drift_body body, float scale)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record || record->role != DRIFT_ROLE_DYNAMIC || record->gravity_scale == scale) {
        return;
    }
    if (!(fabsf(scale) <= DRIFT_MAX_GRAVITY_SCALE)) {
        drift_report(world->logger, DRIFT_LOG_ERROR,
                     "body.gravity_scale is %g, but must be between %d and %d; it was not used",
                     scale, -DRIFT_MAX_GRAVITY_SCALE, DRIFT_MAX_GRAVITY_SCALE);
        return;
    }
    drift_body_edit(world, body.slot)->gravity_scale = scale;
    drift_wake(world, body.slot);
}
