// drift/vehicle. An entity that has no vehicle ignores writes, and reads as zero.
#include "game/scripting/bindings/bindings.h"
#include "game/vehicles/vehicles.h"

static float control_from(drift_script_value value, double least)
{
    return isnan(value.number) ? 0 : (float)drift_within(value.number, least, 1);
}

// With the component of the first argument as `car`.
#define EDIT(name, ...)                                                                            \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        const drift_script_value *a = call->arguments;                                             \
        drift_entities *entities = drift_game_entities(call->host);                                \
        drift_vehicle_component car;                                                               \
        const bool has =                                                                           \
            drift_entity_get(entities, a[0].entity, &drift_vehicle_component_schema, &car);        \
        __VA_ARGS__;                                                                               \
        return !has || drift_entity_set(entities, a[0].entity, &drift_vehicle_component_schema,    \
                                        &car, call->error);                                        \
    }

static int32_t gear_after(const drift_vehicle_component *car, double steps)
{
    return (int32_t)drift_within(car->gear + steps, DRIFT_GEAR_REVERSE, car->gears);
}

EDIT(call_drive, car.throttle = control_from(a[1], -1), car.steer = control_from(a[2], -1))
EDIT(call_brake, car.brake = control_from(a[1], 0), car.handbrake = control_from(a[2], 0))
EDIT(call_shift, car.gear = gear_after(&car, a[1].number))

static drift_vehicle_status status_of(drift_game *game, drift_entity entity)
{
    const drift_vehicles *vehicles = drift_game_vehicles(game);
    return vehicles ? drift_vehicle_get_status(vehicles, drift_game_vehicle(game, entity))
                    : (drift_vehicle_status){0};
}

static drift_wheel_status wheel_of(drift_game *game, const drift_script_value *a)
{
    const drift_vehicles *vehicles = drift_game_vehicles(game);
    return vehicles ? drift_vehicle_get_wheel(vehicles, drift_game_vehicle(game, a[0].entity),
                                              (uint32_t)a[1].number)
                    : (drift_wheel_status){0};
}

static drift_script_value ground_of(drift_game *game, drift_wheel_status wheel)
{
    const uint64_t user =
        wheel.grounded ? drift_body_user(drift_game_world(game), wheel.ground) : 0;
    return drift_maybe_entity(drift_entity_from_number(user));
}

static drift_script_value slip_of(drift_wheel_status wheel)
{
    return drift_script_vector(wheel.side_slip, wheel.slip, 0, 0);
}

DRIFT_BINDING(call_speed, drift_script_number(status_of(game, a[0].entity).speed))
DRIFT_BINDING(call_wheels, drift_script_number(status_of(game, a[0].entity).wheels))
DRIFT_BINDING(call_ground, ground_of(game, wheel_of(game, a)))
DRIFT_BINDING(call_contact, drift_point_value(wheel_of(game, a).point))
DRIFT_BINDING(call_normal, drift_vector_value(wheel_of(game, a).normal))
DRIFT_BINDING(call_load, drift_script_number(wheel_of(game, a).load))
DRIFT_BINDING(call_slip, slip_of(wheel_of(game, a)))

#define READS "physics.read"
#define WRITES "physics.write"
static const drift_script_function functions[] = {
    {"drive(e: Entity, throttle: f32, steer: f32)", WRITES, call_drive,
     "Sets those of its `vehicle`, each kept from -1 to 1. A `player` overrules them"},
    {"brake(e: Entity, brake: f32, handbrake: f32)", WRITES, call_brake, "Likewise, from 0 to 1"},
    {"shift(e: Entity, steps: i32)", WRITES, call_shift,
     "Up or down its gears, no farther than it has them"},
    {"speed(e: Entity) -> f32", READS, call_speed, "In m/s forward, over what it stands on"},
    {"wheels(e: Entity) -> u32", READS, call_wheels,
     "How many: in the order of its children, or else from the front left"},
    {"wheelGround(e: Entity, wheel: u32) -> Entity?", READS, call_ground, "What that stands on"},
    {"wheelContact(e: Entity, wheel: u32) -> Vec3", READS, call_contact,
     "Where it touches, in the world"},
    {"wheelNormal(e: Entity, wheel: u32) -> Vec3", READS, call_normal,
     "Out of the ground; zero in the air"},
    {"wheelLoad(e: Entity, wheel: u32) -> f32", READS, call_load, "In newtons"},
    {"wheelSlip(e: Entity, wheel: u32) -> Vec2", READS, call_slip,
     "x to the right, and y in a wheelspin. Longer than `peak_slip`, it is a skid"},
};
const drift_script_library drift_script_vehicle = {"drift/vehicle", NULL, functions,
                                                   .function_count = DRIFT_COUNT(functions)};
