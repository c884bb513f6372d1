#include "drift/vehicle_component.h"
#include "sim/physics/vehicle/fields.h"

#define VEHICLE(member, kind) DRIFT_FIELD(drift_vehicle_component, member, kind)
static const drift_field vehicle_fields[] = {
    {VEHICLE(player, U32), DRIFT_RANGE(0, DRIFT_MAX_PLAYERS - 1), .given = "has_player",
     .help = "Whose `move` action drives and steers it, with `jump` as the handbrake"},
    {VEHICLE(has_player, BOOL)},
    DRIFT_CONTROL_FIELDS(drift_vehicle_component),
    DRIFT_TUNING_FIELDS(drift_vehicle_component),
    {VEHICLE(gear, I32), .initial = {1}, DRIFT_RANGE(DRIFT_GEAR_REVERSE, DRIFT_VEHICLE_MAX_GEARS),
     .help = "Reports it, with -1 for reverse and 0 for neutral. Writing it shifts"},
    {VEHICLE(speed, F32), .unit = "m/s",
     .help = "Reports how fast it goes forward over its ground"},
    {VEHICLE(rpm, F32), .help = "Reports the engine's speed"},
    {VEHICLE(grounded, U32), .help = "Reports how many of its wheels are on the ground"},
};
DRIFT_DEFINE_SCHEMA("vehicle", drift_vehicle_component, vehicle_fields,
                    "Puts the entity's body on wheels, facing -Z. They are its children that have "
                    "a `wheel`, or else four at its corners.")

#define WHEEL(member, kind) DRIFT_FIELD(drift_wheel_component, member, kind)
static const drift_field wheel_fields[] = {
    DRIFT_WHEEL_FIELDS(drift_wheel_component),
    DRIFT_OPTIONAL(drift_wheel_component, steer, F32, DRIFT_RANGE(-1, 1),
                   .help = "Its share of the steering; if not given, the front wheels have 1"),
    DRIFT_OPTIONAL(drift_wheel_component, handbrake, F32, DRIFT_RANGE(0, 1),
                   .help = "And of the handbrake; if not given, the rear wheels have 1"),
    DRIFT_OPTIONAL(drift_wheel_component, position, VEC3, DRIFT_WHEEL_POSITION_RANGE, .unit = "m",
                   .help = "Of its hub at rest; if not given, it is taken from its transform"),
    DRIFT_OPTIONAL(drift_wheel_component, rotation, QUAT,
                   .help = "That lays its mesh's axle along X; likewise"),
    {WHEEL(grounded, BOOL), .help = "Reports whether it is on the ground"},
    {WHEEL(load, F32), .unit = "N", .help = "Reports how hard it presses on that"},
    {WHEEL(slip, F32),
     .help = "Reports its slip: above 0 in a wheelspin, and -1 when it is locked"},
    {WHEEL(side_slip, F32), .help = "Reports how fast it slides to the right, over its speed"},
};
DRIFT_DEFINE_SCHEMA("wheel", drift_wheel_component, wheel_fields,
                    "Makes a child of a `vehicle` one of its wheels. Its transform then springs, "
                    "steers and rolls.")
