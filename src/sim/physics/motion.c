// Reading and changing how one body stands and moves.
#include "sim/physics/body.h"
#include "sim/physics/broadphase.h"
#include "sim/physics/character/walker.h"
#include "sim/physics/contacts.h"
#include "sim/physics/hand_over.h"
#include "sim/physics/islands.h"
#include "sim/physics/traits.h"

#define MAX_IMPULSE 1.0e15

drift_quat drift_turn_by(drift_quat rotation, drift_vec3 turn)
{
    const float square = drift_vec3_dot(turn, turn) / 4; // of half the angle
    const float series_limit = 0.01f;
    if (square == 0) {
        return rotation;
    }
    drift_quat change;
    if (square < series_limit) {
        const drift_vec3 axis = drift_vec3_scale(turn, (1 - square / 6 * (1 - square / 20)) / 2);
        change = drift_quat_make(axis.x, axis.y, axis.z, 1 - square / 2 * (1 - square / 12));
    } else {
        change = drift_quat_axis_angle(turn, drift_vec3_length(turn));
    }
    return drift_quat_normalize(drift_quat_multiply(change, rotation));
}

drift_vec3 drift_body_spin_from(const drift_body_record *body, drift_quat rotation,
                                drift_vec3 impulse)
{
    if (body->lock_rotation) {
        return drift_mat3_apply(drift_inverse_inertia(body, rotation), impulse);
    }
    const drift_quat axes = drift_inertia_axes(body, rotation);
    const drift_vec3 local = drift_quat_rotate(drift_quat_inverse(axes), impulse);
    return drift_quat_rotate(axes, drift_vec3_multiply(local, body->inverse_inertia));
}

static bool accept(const drift_world *world, drift_dvec3 value, double limit, const char *what)
{
    if (fabs(value.x) <= limit && fabs(value.y) <= limit && fabs(value.z) <= limit) {
        return true;
    }
    drift_report(world->logger, DRIFT_LOG_ERROR,
                 "%s is (%g, %g, %g), but each part must be between %g and %g; it was not used",
                 what, value.x, value.y, value.z, -limit, limit);
    return false;
}

bool drift_accept_vector(const drift_world *world, drift_vec3 value, double limit, const char *what)
{
    return accept(world, drift_dvec3_from(value), limit, what);
}

bool drift_accept_rotation(const drift_world *world, drift_quat rotation)
{
    const float square = drift_quat_dot(rotation, rotation);
    if (isfinite(square) && square > FLT_MIN) {
        return true;
    }
    drift_report(world->logger, DRIFT_LOG_ERROR,
                 "body.rotation must be finite and not zero; it was not used");
    return false;
}

uint64_t drift_body_user(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record ? record->user : 0;
}

float drift_body_mass(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record && record->inverse_mass > 0 ? 1 / record->inverse_mass : 0;
}

drift_mat3 drift_body_inertia(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record || record->role != DRIFT_ROLE_DYNAMIC) {
        return (drift_mat3){0};
    }
    const drift_mat3 axes = drift_mat3_from_quat(record->principal_axes);
    const drift_mat3 scaled = {drift_vec3_scale(axes.x, 1 / record->inverse_inertia.x),
                               drift_vec3_scale(axes.y, 1 / record->inverse_inertia.y),
                               drift_vec3_scale(axes.z, 1 / record->inverse_inertia.z)};
    return drift_mat3_multiply(scaled, drift_mat3_transpose(axes));
}

drift_dvec3 drift_body_position(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record ? drift_origin_of(record, drift_place_of(world, record))
                  : drift_dvec3_make(0, 0, 0);
}

drift_dvec3 drift_body_center_of_mass(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record ? drift_place_of(world, record)->position : drift_dvec3_make(0, 0, 0);
}

drift_quat drift_body_rotation(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record ? drift_place_of(world, record)->rotation : drift_quat_identity();
}

bool drift_body_awake(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record && record->set == DRIFT_SET_AWAKE;
}

drift_vec3 drift_body_velocity(const drift_world *world, drift_body body)
{
    const drift_body_record *record = drift_body_find(world, body);
    return record ? drift_velocity_of(world, record) : drift_vec3_splat(0);
}

drift_vec3 drift_body_angular_velocity(const drift_world *world, drift_body body)
{
    if (!drift_body_awake(world, body)) {
        return drift_vec3_splat(0);
    }
    return drift_motion_at(world, drift_body_at(world, body.slot)->row)->angular_velocity;
}

bool drift_world_set_gravity(drift_world *world, drift_vec3 gravity, drift_error *error)
{
    const float most = 10000;
    const drift_vec3 old = drift_world_settings(world)->gravity;
    if (!(fabsf(gravity.x) <= most && fabsf(gravity.y) <= most && fabsf(gravity.z) <= most)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "each part of gravity must be between %g and %g", -most, most);
    }
    if (old.x != gravity.x || old.y != gravity.y || old.z != gravity.z) {
        ((drift_world_record *)drift_state_edit(world->arrays.world, 0))->gravity = gravity;
        for (uint32_t slot = 0; slot < world->arrays.bodies->count; ++slot) {
            drift_body_wake(world, drift_body_handle(world, slot));
        }
    }
    return true;
}

void drift_body_wake(drift_world *world, drift_body body)
{
    if (drift_body_find(world, body)) {
        drift_wake(world, body.slot);
    }
}

void drift_body_set_pose(drift_world *world, drift_body body, drift_dvec3 position,
                         drift_quat rotation)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record || !accept(world, position, DRIFT_PHYSICS_MAX_POSITION, "body.position") ||
        !drift_accept_rotation(world, rotation)) {
        return;
    }
    drift_wake_neighbours(world, body.slot);
    drift_remove_pairs_of(world, body.slot);
    drift_wake(world, body.slot);
    drift_place *place = drift_place_edit(world, record);
    if (record->role == DRIFT_ROLE_CHARACTER) {
        drift_walker_teleported(drift_state_edit(world->arrays.walkers, record->walker));
    } else {
        place->rotation = drift_quat_normalize(rotation);
    }
    drift_set_origin(record, place, position);
    drift_cover_afresh(world, body.slot);
}

void drift_body_correct_pose(drift_world *world, drift_body body, drift_dvec3 position,
                             drift_quat rotation)
{
    if (drift_body_awake(world, body)) {
        drift_place *place = drift_place_edit(world, drift_body_at(world, body.slot));
        place->position = position;
        place->rotation = rotation;
    }
}

static drift_motion *wake_motion(drift_world *world, drift_body body)
{
    drift_wake(world, body.slot);
    return drift_motion_edit(world, drift_body_at(world, body.slot)->row);
}

void drift_body_set_velocity(drift_world *world, drift_body body, drift_vec3 velocity)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record || record->role == DRIFT_ROLE_STATIC ||
        !drift_accept_vector(world, velocity, DRIFT_PHYSICS_MAX_SPEED, "body.velocity")) {
        return;
    }
    wake_motion(world, body)->velocity = drift_without_axes(velocity, record->lock_position);
    if (record->role == DRIFT_ROLE_CHARACTER) {
        drift_walker_throw(world, drift_state_edit(world->arrays.walkers, record->walker),
                           velocity);
    }
    drift_cover(world, body.slot);
}

void drift_body_set_angular_velocity(drift_world *world, drift_body body, drift_vec3 velocity)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (record && record->role != DRIFT_ROLE_STATIC && record->role != DRIFT_ROLE_CHARACTER &&
        drift_accept_vector(world, velocity, DRIFT_PHYSICS_MAX_SPEED, "body.angular_velocity")) {
        wake_motion(world, body)->angular_velocity =
            drift_without_axes(velocity, record->lock_rotation);
    }
}

static void apply(drift_world *world, drift_body body, drift_vec3 linear, drift_vec3 angular)
{
    const drift_body_record *record = drift_body_find(world, body);
    if (!record || (record->role != DRIFT_ROLE_DYNAMIC && record->role != DRIFT_ROLE_CHARACTER) ||
        !drift_accept_vector(world, linear, MAX_IMPULSE, "the impulse") ||
        !drift_accept_vector(world, angular, MAX_IMPULSE, "the angular impulse")) {
        return;
    }
    if (record->role == DRIFT_ROLE_CHARACTER) {
        drift_walker_knock(world, drift_state_edit(world->arrays.walkers, record->walker), linear);
        return;
    }
    drift_motion *motion = wake_motion(world, body);
    const float most = (float)DRIFT_PHYSICS_MAX_SPEED;
    const drift_vec3 spin = drift_body_spin_from(record, motion->place.rotation, angular);
    motion->velocity = drift_limit_length(
        drift_vec3_add_scaled(motion->velocity, drift_without_axes(linear, record->lock_position),
                              record->inverse_mass),
        most);
    motion->angular_velocity =
        drift_limit_length(drift_vec3_add(motion->angular_velocity, spin), most);
    drift_cover(world, body.slot);
}

void drift_body_apply_impulse(drift_world *world, drift_body body, drift_vec3 impulse)
{
    apply(world, body, impulse, drift_vec3_splat(0));
}

void drift_body_apply_impulse_at(drift_world *world, drift_body body, drift_vec3 impulse,
                                 drift_dvec3 point)
{
    if (accept(world, point, DRIFT_PHYSICS_MAX_POSITION, "the impulse's point")) {
        const drift_vec3 arm =
            drift_dvec3_difference(point, drift_body_center_of_mass(world, body));
        apply(world, body, impulse, drift_vec3_cross(arm, impulse));
    }
}

void drift_body_apply_angular_impulse(drift_world *world, drift_body body, drift_vec3 impulse)
{
    apply(world, body, drift_vec3_splat(0), impulse);
}
