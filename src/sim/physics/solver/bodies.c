#include "sim/physics/solver/bodies.h"

#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/pairs.h"
#include "sim/physics/shape.h"
#include "sim/physics/traits.h"

#define MAX_TURN_A_SUBSTEP (DRIFT_PIF / 4)
#define MAX_STILL_TIME 60.0f
#define OVERFLOWED FLT_MAX // as a body's `stir`

static drift_inverse_mass inverse_mass_of(const drift_body_record *body, drift_quat rotation)
{
    const drift_mat3 angular = drift_inverse_inertia(body, rotation);
    return (drift_inverse_mass){.linear = body->inverse_mass,
                                .xx = angular.x.x,
                                .xy = angular.x.y,
                                .xz = angular.x.z,
                                .yy = angular.y.y,
                                .yz = angular.y.z,
                                .zz = angular.z.z,
                                .locks = body->lock_position};
}

static drift_twist gain_of(const drift_world *world, const drift_body_record *body,
                           const drift_motion *motion, float substep)
{
    const drift_vec3 gravity =
        drift_vec3_scale(drift_world_settings(world)->gravity, body->gravity_scale);
    const drift_vec3 acceleration = drift_vec3_add_scaled(
        gravity, drift_vec3_add(motion->force, body->force), body->inverse_mass);
    const drift_vec3 torque = drift_vec3_add(motion->torque, body->torque);
    drift_twist gain = {
        .linear = drift_without_axes(drift_vec3_scale(acceleration, substep), body->lock_position)};
    if (drift_vec3_dot(torque, torque) > 0) {
        gain.angular =
            drift_body_spin_from(body, motion->place.rotation, drift_vec3_scale(torque, substep));
    }
    // A great force on a speck must not overflow.
    const drift_vec3 most = drift_vec3_splat(2 * (float)DRIFT_PHYSICS_MAX_SPEED);
    gain.linear = drift_vec3_max(drift_vec3_min(gain.linear, most), drift_vec3_negate(most));
    gain.angular = drift_vec3_max(drift_vec3_min(gain.angular, most), drift_vec3_negate(most));
    return gain;
}

void drift_load_bodies(const drift_world *world, const drift_solver *solver, uint32_t begin,
                       uint32_t end)
{
    const float substep = solver->substep;
    for (uint32_t row = begin; row < end; row++) {
        const drift_motion *motion = drift_motion_at(world, row);
        const drift_body_record *body = drift_body_in_turn(world, row);
        solver->masses[row] = inverse_mass_of(body, motion->place.rotation);
        solver->bodies[row] = (drift_solver_body){0};
        // A character takes its own step afterward, and until then only gives way to a blow.
        if (body->role == DRIFT_ROLE_CHARACTER) {
            solver->bodies[row].velocity.linear = drift_walker_at(world, body->walker)->yielding;
        } else {
            solver->bodies[row].velocity.linear = motion->velocity;
            solver->bodies[row].velocity.angular = motion->angular_velocity;
        }
        drift_solver_drive *drive = &solver->drives[row];
        *drive = (drift_solver_drive){.linear_keeping = 1 / (1 + substep * body->linear_damping),
                                      .angular_keeping = 1 / (1 + substep * body->angular_damping)};
        solver->jointed[row] = solver->has_joints && body->joint_count > 0;
        if (body->role == DRIFT_ROLE_DYNAMIC) {
            const drift_twist gain = gain_of(world, body, motion, substep);
            drive->linear_gain = gain.linear;
            drive->angular_gain = gain.angular;
        }
        if (body->gyroscopic) {
            solver->bodies[row].velocity.angular = drift_precess(
                body, motion->place.rotation, motion->angular_velocity, drift_tick_seconds(world));
        }
        drive->coasting = solver->bodies[row].velocity;
    }
}

static bool is_still(const drift_body_record *body, const drift_solver_body *solved, float seconds)
{
    const float reach = drift_shape_swing(&body->shape) + body->shape.radius;
    const float speed = drift_vec3_length(solved->velocity.linear) +
                        drift_vec3_length(solved->velocity.angular) * reach;
    // A body that is being pushed out of another moves with no velocity.
    const float travel = drift_vec3_length(solved->travel.linear) +
                         drift_vec3_length(solved->travel.angular) * reach;
    const float limit = body->role == DRIFT_ROLE_DYNAMIC ? DRIFT_SLEEP_SPEED : 0;
    return speed <= limit && travel <= limit * seconds;
}

static bool has_overflowed(const drift_solver_body *solved)
{
    return !isfinite(drift_vec3_dot(solved->velocity.linear, solved->velocity.linear) +
                     drift_vec3_dot(solved->velocity.angular, solved->velocity.angular) +
                     drift_vec3_dot(solved->travel.linear, solved->travel.linear) +
                     drift_vec3_dot(solved->travel.angular, solved->travel.angular));
}

bool drift_save_bodies(drift_world *world, const drift_solver *solver, uint32_t begin, uint32_t end)
{
    static const drift_solver_body stopped = {0};
    bool any_overflowed = false;
    const float seconds = drift_tick_seconds(world);
    for (uint32_t row = begin; row < end; row++) {
        drift_motion *motion = drift_motion_edit(world, row);
        drift_place *place = &motion->place;
        const drift_body_record *body = drift_body_in_turn(world, row);
        const bool overflowed = has_overflowed(&solver->bodies[row]);
        const drift_solver_body *solved = overflowed ? &stopped : &solver->bodies[row];
        drift_travel *travel = &world->travels[row];
        *travel = (drift_travel){place->position, place->rotation, solved->travel.linear,
                                 solved->travel.angular};
        if (body->role == DRIFT_ROLE_CHARACTER) {
            continue;
        }
        if (body->role == DRIFT_ROLE_DYNAMIC) {
            const float speed = (float)DRIFT_PHYSICS_MAX_SPEED;
            const float spin = drift_min(MAX_TURN_A_SUBSTEP / solver->substep, speed);
            travel->shift = drift_limit_length(travel->shift, speed * seconds);
            travel->turn = drift_limit_length(travel->turn, spin * seconds);
            motion->velocity = drift_limit_length(solved->velocity.linear, speed);
            motion->angular_velocity = drift_limit_length(solved->velocity.angular, spin);
            motion->force = drift_vec3_splat(0);
            motion->torque = drift_vec3_splat(0);
        }
        place->position = drift_limit_position(drift_dvec3_offset(place->position, travel->shift));
        place->rotation = drift_turn_by(place->rotation, travel->turn);
        motion->stir = drift_vec3_length(solved->travel.linear) +
                       drift_vec3_length(solved->travel.angular) * drift_shape_swing(&body->shape);
        place->still_time = is_still(body, solved, seconds)
                                ? drift_min(place->still_time + seconds, MAX_STILL_TIME)
                                : 0;
        if (overflowed) {
            motion->stir = OVERFLOWED;
            any_overflowed = true;
        }
    }
    return any_overflowed;
}

void drift_forget_overflows(drift_world *world)
{
    for (uint32_t row = 0; row < drift_awake_count(world); row++) {
        const uint32_t slot = drift_motion_at(world, row)->place.slot;
        if (drift_motion_at(world, row)->stir != OVERFLOWED) {
            continue;
        }
        drift_motion_edit(world, row)->stir = 0;
        drift_motion_edit(world, row)->place.still_time = 0;
        drift_remove_pairs_of(world, slot);
        drift_cover_afresh(world, slot);
        for (uint32_t end = drift_body_at(world, slot)->first_joint; end != DRIFT_NO_INDEX;
             end = drift_joint_next(world, end)) {
            drift_joint_unload(world, end / 2);
        }
    }
}
