// drift/vehicle_component.h: entities that run on wheels. See drift/vehicle.h for the fields, and
// docs/reference.md for their ranges.
#ifndef DRIFT_VEHICLE_COMPONENT_H
#define DRIFT_VEHICLE_COMPONENT_H

#include "drift/game.h"
#include "drift/vehicle.h"

DRIFT_BEGIN_DECLARATIONS

// A game that lists its modules needs both, one on each side of the physics module.
extern const drift_module drift_driving_module; // before it: gives vehicles their forces
extern const drift_module drift_vehicle_module; // after it: vehicle, wheel

// With a collider and a dynamic body. Its wheels are its children that have a `wheel`; with none,
// it has four at its corners, which are drawn plainly. Any field may be written at any time.
typedef struct drift_vehicle_component {
    // As in drift_vehicle_tuning.
    float travel, frequency, damping, anti_roll, lean, acceleration, top_speed;
    uint32_t gears;
    float shift_time, idle_rpm, max_rpm, braking, coasting, drag, steering, steer_speed;
    float grip, side_grip, peak_slip, sliding_grip, stability;
    bool manual, anti_lock, traction_control, holds;
    // As in drift_vehicle_controls. A player's actions write all but the brake.
    float throttle, steer, brake, handbrake;
    uint32_t player; // whose `move` and `jump` drive it, if `has_player`
    bool has_player; // false
    int32_t gear;    // reported, and writing it shifts; 1
    // Reported, as in drift_vehicle_status.
    float speed, rpm;
    uint32_t grounded;
} drift_vehicle_component;
drift_vehicle_component drift_vehicle_component_defaults(void);
extern const drift_schema drift_vehicle_component_schema;

// On a child of a vehicle. In each tick its transform is set to where the wheel is.
typedef struct drift_wheel_component {
    drift_vec3 position; // at rest; unless `has_position`, it is taken from its transform
    drift_quat rotation; // likewise
    float steer;         // unless `has_steer`, 1 ahead of the middle of the wheels, and else 0
    float handbrake;     // unless `has_handbrake`, 1 behind that, and else 0
    float radius, drive, grip;
    bool has_position, has_rotation, has_steer, has_handbrake;
    // Reported, as in drift_wheel_status.
    bool grounded;
    float load, slip, side_slip;
} drift_wheel_component;
drift_wheel_component drift_wheel_component_defaults(void);
extern const drift_schema drift_wheel_component_schema;

// For the calls of drift/vehicle.h; NULL and null without the modules. The component's values take
// the place of any others before each step. Wheels are in the order of their entities' slots.
drift_vehicles *drift_game_vehicles(drift_game *game);
drift_vehicle drift_game_vehicle(drift_game *game, drift_entity entity);

DRIFT_END_DECLARATIONS
#endif
