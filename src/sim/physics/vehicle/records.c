// The vehicles' arrays: their layout, and the check of those that came from a file.
#include "sim/physics/guard.h"
#include "sim/physics/vehicle/chassis.h"

static const drift_field tuning_fields[] = {DRIFT_TUNING_FIELDS(drift_vehicle_tuning)};
const drift_schema drift_tuning_schema =
    DRIFT_SCHEMA("vehicle", drift_vehicle_tuning, tuning_fields, NULL);

static const drift_field desc_fields[] = {
    {DRIFT_FIELD(drift_wheel_desc, position, VEC3), DRIFT_WHEEL_POSITION_RANGE},
    {DRIFT_FIELD(drift_wheel_desc, steer, F32), DRIFT_RANGE(-1, 1)},
    {DRIFT_FIELD(drift_wheel_desc, handbrake, F32), DRIFT_RANGE(0, 1)},
    DRIFT_WHEEL_FIELDS(drift_wheel_desc),
};
const drift_schema drift_wheel_schema = DRIFT_SCHEMA("wheel", drift_wheel_desc, desc_fields, NULL);

#define CHASSIS(member) DRIFT_STATE_FIELD(drift_chassis, member)
static const drift_state_field chassis_layout[] = {
    CHASSIS(entry), CHASSIS(body), CHASSIS(tuning),   CHASSIS(controls), CHASSIS(wheelbase),
    CHASSIS(steer), CHASSIS(gear), CHASSIS(shifting), CHASSIS(revs)};
#define WHEEL(member) DRIFT_STATE_FIELD(drift_wheel, member)
static const drift_state_field wheel_layout[] = {
    WHEEL(point),  WHEEL(footing), WHEEL(desc),      WHEEL(opposite),       WHEEL(rise),
    WHEEL(speed),  WHEEL(roll),    WHEEL(tangent),   WHEEL(ground),         WHEEL(normal),
    WHEEL(forces), WHEEL(slip),    WHEEL(side_slip), WHEEL(ground_velocity)};

void drift_vehicles_register(drift_vehicles *vehicles)
{
    drift_state *state = vehicles->world->state;
    vehicles->runs.owners =
        DRIFT_STATE_REGISTER(state, "vehicle.chassis", drift_chassis, chassis_layout);
    vehicles->runs.parts = DRIFT_STATE_REGISTER(state, "vehicle.wheels", drift_wheel, wheel_layout);
}

static const drift_field control_fields[] = {DRIFT_CONTROL_FIELDS(drift_vehicle_controls)};
static const drift_schema controls_schema =
    DRIFT_SCHEMA("controls", drift_vehicle_controls, control_fields, NULL);

static const drift_field chassis_fields[] = {
    {DRIFT_FIELD(drift_chassis, tuning, STRUCT), .schema = &drift_tuning_schema},
    {DRIFT_FIELD(drift_chassis, controls, STRUCT), .schema = &controls_schema},
    {DRIFT_FIELD(drift_chassis, wheelbase, F32),
     DRIFT_RANGE(DRIFT_PHYSICS_MIN_SIZE, DRIFT_GUARD_SIZE)},
    {DRIFT_FIELD(drift_chassis, steer, F32), DRIFT_WITHIN(1)},
    {DRIFT_FIELD(drift_chassis, gear, I32), DRIFT_RANGE(-1, DRIFT_VEHICLE_MAX_GEARS)},
    {DRIFT_FIELD(drift_chassis, shifting, F32), DRIFT_RANGE(0, 10)},
    {DRIFT_FIELD(drift_chassis, revs, F32), DRIFT_RANGE(0, 1)},
};
static const drift_schema chassis_schema =
    DRIFT_SCHEMA("chassis", drift_chassis, chassis_fields, NULL);

static const drift_field wheel_fields[] = {
    {DRIFT_FIELD(drift_wheel, point, DVEC3), DRIFT_WITHIN(DRIFT_GUARD_POSITION)},
    {DRIFT_FIELD(drift_wheel, desc, STRUCT), .schema = &drift_wheel_schema},
    {DRIFT_FIELD(drift_wheel, rise, F32), DRIFT_WITHIN(DRIFT_GUARD_SIZE)},
    {DRIFT_FIELD(drift_wheel, speed, F32), DRIFT_WITHIN(DRIFT_MAX_TREAD_SPEED)},
    {DRIFT_FIELD(drift_wheel, roll, F32), DRIFT_WITHIN(4 * DRIFT_PI)},
    {DRIFT_FIELD(drift_wheel, tangent, F32), DRIFT_WITHIN(100)},
    {DRIFT_FIELD(drift_wheel, normal, VEC3), DRIFT_WITHIN(DRIFT_GUARD_DIRECTION)},
    {DRIFT_FIELD(drift_wheel, forces, VEC3), DRIFT_FORCE_RANGE},
    {DRIFT_FIELD(drift_wheel, ground_velocity, VEC3), DRIFT_FORCE_RANGE},
    {DRIFT_FIELD(drift_wheel, slip, F32)},
    {DRIFT_FIELD(drift_wheel, side_slip, F32)},
};
static const drift_schema kept_wheel_schema =
    DRIFT_SCHEMA("wheel", drift_wheel, wheel_fields, NULL);

static bool has_true_bools(const drift_vehicle_tuning *tuning)
{
    const uint8_t *bytes = (const uint8_t *)tuning;
    bool sound = true;
    for (size_t at = offsetof(drift_vehicle_tuning, manual); at < sizeof(*tuning); at++) {
        sound = sound && bytes[at] <= 1;
    }
    return sound;
}

static bool check_chassis(const drift_vehicles *vehicles, uint32_t slot, drift_error *error)
{
    const drift_chassis *chassis = drift_state_read(vehicles->runs.owners, slot);
    const drift_run_owner entry = chassis->entry;
    drift_error ignored;
    if (entry.count > 0 && !(has_true_bools(&chassis->tuning) &&
                             drift_schema_check(&chassis_schema, chassis, &ignored))) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "vehicle.chassis[%u] is impossible", slot);
    }
    for (uint32_t row = entry.first; row < entry.first + entry.count; row++) {
        const drift_wheel *wheel = drift_state_read(vehicles->runs.parts, row);
        if (wheel->opposite >= entry.count ||
            !drift_schema_check(&kept_wheel_schema, wheel, &ignored)) {
            return drift_fail(error, DRIFT_ERROR_FORMAT, "vehicle.wheels[%u] is impossible", row);
        }
    }
    return true;
}

bool drift_vehicles_guard(void *user, drift_error *error)
{
    const drift_vehicles *vehicles = user;
    bool sound =
        drift_runs_check(vehicles->runs, DRIFT_VEHICLE_MAX_WHEELS, "vehicle.chassis", error);
    for (uint32_t slot = 0; sound && slot < vehicles->runs.owners->count; slot++) {
        sound = check_chassis(vehicles, slot, error);
    }
    return sound;
}
