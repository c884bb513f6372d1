// One tick of every vehicle.
#include "sim/physics/islands.h"
#include "sim/physics/traits.h"
#include "sim/physics/vehicle/chassis.h"

static bool should_wake(const drift_world *world, const drift_chassis *chassis,
                        const drift_wheel *wheels)
{
    bool stirred = chassis->controls.throttle != 0 || chassis->steer != chassis->controls.steer;
    for (uint32_t i = 0; !stirred && i < chassis->entry.count; i++) {
        stirred = !drift_body_awake(world, chassis->body) && drift_ground_stirs(world, &wheels[i]);
    }
    return stirred;
}

static void start_ride(drift_ride *ride, drift_world *world, drift_chassis *chassis)
{
    const drift_body_record *body = drift_body_at(world, chassis->body.slot);
    const drift_motion *motion = drift_motion_at(world, body->row);
    ride->world = world;
    ride->chassis = chassis;
    ride->count = chassis->entry.count;
    ride->body = body;
    ride->center = motion->place.position;
    ride->axes = drift_mat3_from_quat(motion->place.rotation);
    ride->inverse_inertia = drift_inverse_inertia(body, motion->place.rotation);
    ride->seconds = drift_tick_seconds(world);
    ride->mass = 1 / body->inverse_mass;
    ride->gravity =
        drift_vec3_length(drift_world_settings(world)->gravity) * fabsf(body->gravity_scale);
    ride->velocity = motion->velocity;
    ride->spin = motion->angular_velocity;
}

// Adds the air's force, and takes the velocity to where all but the wheels would bring it.
static void coast(drift_ride *ride)
{
    const drift_body_record *body = ride->body;
    drift_motion *motion = drift_motion_edit(ride->world, body->row);
    const float drag = drift_min(ride->chassis->tuning.drag * drift_vec3_length(ride->velocity),
                                 1 / ride->seconds);
    motion->force = drift_vec3_add_scaled(motion->force, ride->velocity, -drag * ride->mass);
    const drift_vec3 acceleration = drift_vec3_add_scaled(
        drift_vec3_scale(drift_world_settings(ride->world)->gravity, body->gravity_scale),
        drift_vec3_add(motion->force, body->force), body->inverse_mass);
    const drift_vec3 turning =
        drift_mat3_apply(ride->inverse_inertia, drift_vec3_add(motion->torque, body->torque));
    ride->velocity = drift_vec3_add_scaled(
        ride->velocity, drift_without_axes(acceleration, body->lock_position), ride->seconds);
    ride->spin = drift_vec3_add_scaled(ride->spin, turning, ride->seconds);
}

// Not by drift_body_apply_force(), which would keep it from ever sleeping.
static void push(const drift_ride *ride, const drift_wheel *wheel, const drift_tyre *tyre)
{
    const float parts[DRIFT_TYRE_ROWS] = {wheel->forces.x, wheel->forces.y, wheel->forces.z};
    drift_vec3 force = {0};
    drift_vec3 torque = {0};
    for (uint32_t row = 0; row < DRIFT_TYRE_ROWS; row++) {
        force = drift_vec3_add_scaled(force, tyre->rows[row].direction, parts[row]);
        torque = drift_vec3_add_scaled(torque, tyre->rows[row].lever, parts[row]);
    }
    drift_motion *motion = drift_motion_edit(ride->world, ride->body->row);
    motion->force = drift_vec3_add(motion->force, force);
    motion->torque = drift_vec3_add(motion->torque, torque);
    drift_push_ground(ride, wheel, force, torque);
}

static void step_vehicle(drift_vehicles *vehicles, uint32_t slot)
{
    drift_chassis *chassis = drift_state_edit(vehicles->runs.owners, slot);
    drift_ride ride;
    start_ride(&ride, vehicles->world, chassis);
    ride.wheels = drift_state_edit_range(vehicles->runs.parts, chassis->entry.first, ride.count);
    drift_feel_ground(&ride);
    const drift_vec3 velocity = drift_velocity_over_ground(ride.world, chassis, ride.wheels);
    drift_steer(&ride, velocity);
    drift_aim_tyres(&ride);
    drift_drive(&ride, velocity);
    coast(&ride);
    drift_solve_tyres(&ride);
    for (uint32_t i = 0; i < ride.count; i++) {
        if (ride.tyres[i].grounded) {
            push(&ride, &ride.wheels[i], &ride.tyres[i]);
        }
    }
}

// One that wakes within the world's step falls for that tick, which its springs then take up.
void drift_vehicles_step(drift_vehicles *vehicles)
{
    drift_world *world = vehicles->world;
    for (uint32_t slot = 0; slot < vehicles->runs.owners->count; slot++) {
        const drift_chassis *chassis = drift_state_read(vehicles->runs.owners, slot);
        const drift_body_record *body = drift_body_find(world, chassis->body);
        if (chassis->entry.count == 0 || !body || body->role != DRIFT_ROLE_DYNAMIC) {
            continue;
        }
        if (should_wake(world, chassis,
                        drift_state_read(vehicles->runs.parts, chassis->entry.first))) {
            drift_wake(world, chassis->body.slot);
        }
        if (body->set == DRIFT_SET_AWAKE) {
            step_vehicle(vehicles, slot);
        }
    }
}
