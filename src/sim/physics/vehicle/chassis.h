// What is kept of each vehicle, and the stages of its step.
#ifndef DRIFT_PHYSICS_CHASSIS_H
#define DRIFT_PHYSICS_CHASSIS_H

#include "sim/physics/runs.h"
#include "sim/physics/vehicle/fields.h"
#include "sim/physics/world.h"

#define DRIFT_WHEEL_RISE (2.0f / 3) // the share of its travel that is above its rest
// The mass that turning its wheels adds to a vehicle, as a share of its body's.
#define DRIFT_WHEEL_INERTIA 0.05f
// The cosine from a vehicle's up to ground that is too steep for it to be anything but a wall.
#define DRIFT_LEAST_FACING 0.4f
#define DRIFT_MAX_TREAD_SPEED (4 * (float)DRIFT_PHYSICS_MAX_SPEED)

typedef struct drift_chassis {
    drift_run_owner entry;
    drift_body body;
    drift_vehicle_tuning tuning;
    drift_vehicle_controls controls;
    float wheelbase;
    float steer; // as it has followed the control
    int32_t gear;
    float shifting; // seconds left
    float revs;     // as a share of the most
} drift_chassis;

typedef struct drift_wheel {
    drift_dvec3 point;
    uint64_t footing; // a hash of where its ground was, to wake by
    drift_wheel_desc desc;
    uint32_t opposite; // among its vehicle's; itself if there is none
    float rise;        // of its hub, from rest
    float speed;       // of its tread
    float roll;        // radians
    float tangent;     // of its angle of steering
    drift_body ground;
    drift_vec3 normal;
    drift_vec3 forces; // in its last step, as in drift_tyre
    float slip, side_slip;
    drift_vec3 ground_velocity; // before that step
} drift_wheel;

// Not by its `ground`, since what it stands on need not be a body.
static inline bool drift_wheel_is_grounded(const drift_wheel *wheel)
{
    return drift_vec3_dot(wheel->normal, wheel->normal) > 0;
}

struct drift_vehicles {
    drift_world *world;
    drift_runs runs;
};

// One direction in which a wheel pushes.
typedef struct drift_tyre_row {
    drift_vec3 direction;
    drift_vec3 lever, spin; // the body's torque and change of spin, for a unit of impulse
    float response;         // its change of speed for that, with the ground's
    float yield;            // the ground's part of that
    float ground_speed;     // were this row to push with nothing
    float impulse;
} drift_tyre_row;

enum {
    DRIFT_ALONG,
    DRIFT_ACROSS,
    DRIFT_UPWARD,
    DRIFT_TYRE_ROWS,
};

// A wheel, for the length of one step.
typedef struct drift_tyre {
    bool grounded;
    drift_tyre_row rows[DRIFT_TYRE_ROWS];
    drift_vec3 arm;         // from the centre of mass to the ground
    drift_vec3 push_arm;    // and to where its grip acts
    float travel_speed;     // along it, at the start
    drift_vec3 ground_gain; // the velocity that its ground gained in the last step
    float grips[2];         // along and across, at their peak
    float drive, brake;     // forces at its tread
} drift_tyre;

// A vehicle, likewise.
typedef struct drift_ride {
    drift_world *world;
    drift_chassis *chassis;
    drift_wheel *wheels;
    uint32_t count;
    const drift_body_record *body;
    drift_dvec3 center;
    drift_mat3 axes, inverse_inertia;
    float seconds, mass, gravity;
    drift_vec3 velocity, spin; // at the start, and once the tyres are being solved, at the end
    drift_tyre tyres[DRIFT_VEHICLE_MAX_WHEELS];
} drift_ride;

static inline float drift_step_toward(float from, float to, float step)
{
    return drift_clamp(to, from - step, from + step);
}

// ---- records.c
extern const drift_schema drift_tuning_schema, drift_wheel_schema;
void drift_vehicles_register(drift_vehicles *vehicles);
bool drift_vehicles_guard(void *vehicles, drift_error *error);

// ---- ground.c
// Finds each wheel's ground and its rise.
void drift_feel_ground(drift_ride *ride);
// Whether what a sleeping wheel stands on has moved or gone.
bool drift_ground_stirs(const drift_world *world, const drift_wheel *wheel);
drift_vec3 drift_ground_velocity(const drift_world *world, const drift_wheel *wheel);
// In the body's axes, over the mean of what its wheels stand on.
drift_vec3 drift_velocity_over_ground(const drift_world *world, const drift_chassis *chassis,
                                      const drift_wheel *wheels);
// Sets out the rows of each tyre that is on the ground.
void drift_aim_tyres(drift_ride *ride);
void drift_push_ground(const drift_ride *ride, const drift_wheel *wheel, drift_vec3 force,
                       drift_vec3 torque);

// ---- driver.c
// Each takes drift_velocity_over_ground().
void drift_steer(drift_ride *ride, drift_vec3 velocity);
// Chooses the gear, and gives each tyre its drive and its brake.
void drift_drive(drift_ride *ride, drift_vec3 velocity);
void drift_change_gear(drift_chassis *chassis, int32_t gear);

// ---- tyres.c
// Finds each row's impulse, and how each wheel turns and slips.
void drift_solve_tyres(drift_ride *ride);

#endif
