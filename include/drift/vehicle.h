// drift/vehicle.h: a body of drift/physics.h that runs on wheels, each of which is a ray.
//
//     drift_vehicle_control(vehicles, car, (drift_vehicle_controls){.throttle = 1});
//     drift_vehicles_step(vehicles);
//     drift_world_step(world);
//
// It faces its body's -Z, with +Y up. Springs, engine and brakes are given by what they do, and not
// in newtons, so one tuning suits a body of any mass. All of it is in the world's state. A null or
// stale handle is ignored, and reads as zero.
#ifndef DRIFT_VEHICLE_H
#define DRIFT_VEHICLE_H

#include "drift/physics.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_vehicles drift_vehicles;
DRIFT_HANDLE(drift_vehicle);

enum {
    DRIFT_VEHICLE_MAX_WHEELS = 64,
    DRIFT_VEHICLE_MAX_GEARS = 16,
    DRIFT_GEAR_REVERSE = -1,
    DRIFT_GEAR_NEUTRAL = 0,
};

// One for a world, which must outlive it.
drift_vehicles *drift_vehicles_create(drift_world *world, drift_error *error);
void drift_vehicles_destroy(drift_vehicles *vehicles);
// Gives the bodies their forces for the world's next step, so call it just before each.
void drift_vehicles_step(drift_vehicles *vehicles);

typedef struct drift_vehicle_tuning {
    float travel;    // 0.3 m: a wheel rises by two thirds of it, and hangs by the rest
    float frequency; // 1.8 Hz, of the body on its springs; at most a sixth of the tick rate
    float damping;   // 0.55, where 1 just stops it from bouncing
    float anti_roll; // 0.5: the share that bars between opposite wheels add to its roll stiffness
    // 0.4. The tyres push that share of the way down from its centre of mass to the ground, so 1
    // leans, dives and rolls over as a real one does, and 0 never does.
    float lean;

    float acceleration; // 7 m/s^2 in first gear; each other gives less, as it is faster
    float top_speed;    // 55 m/s, at which the last gear reaches `max_rpm`
    uint32_t gears;     // 5; gear n of N ends at (n + 0.6) / (N + 0.6) of that, reverse as first
    float shift_time;   // 0.2 s without drive
    float idle_rpm;     // 900
    float max_rpm;      // 7000
    float braking;      // 10 m/s^2, if the tyres can give it
    float coasting;     // 0.6 m/s^2 that it loses with no throttle
    float drag;         // 0.0004: the air takes this times the square of its speed, in m/s^2

    float steering;    // 0.55 radians at full lock; at speed, only as much as the tyres can use
    float steer_speed; // 5: how many times in a second it could go from straight to full lock

    // A tyre's force over its load rises in step with its slip to these, at `peak_slip`, and falls
    // to `sliding_grip` of them at a slip of 1. Ground scales them by sqrt(its friction / 0.6).
    float grip, side_grip; // 1.2 and 1.4
    float peak_slip;       // 0.2
    float sliding_grip;    // 0.7
    // 0.5. Wheels that do not steer have half this share more side grip, and those that do turn
    // into a skid by this share of its angle.
    float stability;

    bool manual;           // false, which chooses its own gears
    bool anti_lock;        // true: the brake asks no more of a tyre than it has
    bool traction_control; // true: nor does the engine
    bool holds;            // true: with no throttle, it keeps its brake on once it has stopped
} drift_vehicle_tuning;

typedef struct drift_wheel_desc {
    drift_vec3 position; // of its hub in the body's axes, when it bears its share of the weight
    float radius;        // 0.35
    float steer;         // 0; its share of the steering, from -1 to 1
    float drive;         // 1; its part of the engine's force, against the others'
    float handbrake;     // 0; 1 locks it
    float grip;          // 1; multiplies the vehicle's
} drift_wheel_desc;
drift_wheel_desc drift_wheel_defaults(void);

typedef struct drift_vehicle_desc {
    drift_body body; // dynamic. Once that is destroyed, the vehicle does nothing
    // Copied. With none it has four, at the lower corners of its shape: front left, front right,
    // and then those behind. The front steer, and the rear have the handbrake.
    const drift_wheel_desc *wheels;
    uint32_t wheel_count;
    drift_vehicle_tuning tuning;
} drift_vehicle_desc;
drift_vehicle_desc drift_vehicle_defaults(void);

// A refusal gives the null handle. It starts in first gear, with its wheels rolling.
drift_vehicle drift_vehicle_create(drift_vehicles *vehicles, const drift_vehicle_desc *desc,
                                   drift_error *error);
// Leaves its body.
void drift_vehicle_destroy(drift_vehicles *vehicles, drift_vehicle vehicle);
bool drift_vehicle_alive(const drift_vehicles *vehicles, drift_vehicle vehicle);
// A refusal changes nothing.
bool drift_vehicle_tune(drift_vehicles *vehicles, drift_vehicle vehicle,
                        const drift_vehicle_tuning *tuning, drift_error *error);

typedef struct drift_vehicle_controls {
    // From -1 to 1. Against the way that an automatic is going it brakes, and then drives the other
    // way. A manual one brakes below 0.
    float throttle;
    float steer;            // from -1, which is left, to 1
    float brake, handbrake; // from 0 to 1
} drift_vehicle_controls;

// They hold until they are changed. Each is kept within its range, and NaN is 0.
void drift_vehicle_control(drift_vehicles *vehicles, drift_vehicle vehicle,
                           drift_vehicle_controls controls);
// To the nearest gear that it has. An automatic goes on from there as it sees fit.
void drift_vehicle_shift(drift_vehicles *vehicles, drift_vehicle vehicle, int32_t gear);

typedef struct drift_vehicle_status {
    float speed; // m/s forward, over what it stands on
    float rpm;
    int32_t gear;
    uint32_t wheels;
    uint32_t grounded; // how many of those
} drift_vehicle_status;
drift_vehicle_status drift_vehicle_get_status(const drift_vehicles *vehicles,
                                              drift_vehicle vehicle);

typedef struct drift_wheel_status {
    drift_vec3 position; // of its hub, in the body's axes
    drift_quat rotation; // steered and rolled, likewise; its axle is X
    float radius;
    float steer; // radians to the right
    float speed; // of its tread, in m/s
    bool grounded;
    // The rest are zero in the air.
    drift_body ground;
    drift_dvec3 point;
    drift_vec3 normal;
    float load; // newtons
    // How fast it slides, over how fast it travels. The first is above 0 in a wheelspin and -1 when
    // it is locked, and the second is above 0 to the right.
    float slip, side_slip;
} drift_wheel_status;
drift_wheel_status drift_vehicle_get_wheel(const drift_vehicles *vehicles, drift_vehicle vehicle,
                                           uint32_t wheel);

DRIFT_END_DECLARATIONS
#endif
