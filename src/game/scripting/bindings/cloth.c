// drift/cloth. An entity that has no sheet ignores writes, and reads as zero.
#include "drift/cloth_component.h"
#include "game/scripting/bindings/bindings.h"
#include "sim/script/runtime/runtime.h"

enum {
    VERTICES_A_TURN = 4 // that can be looked at in the time of a turn of a loop
};

static bool pin(drift_script_call *call, drift_cloths *cloths, drift_cloth cloth,
                drift_entity holder)
{
    const drift_script_value *a = call->arguments;
    const drift_pin wanted = {(uint32_t)a[1].number, drift_point_of(a[2]),
                              .carrier = drift_entity_to_number(holder)};
    return drs_spend_on_ancestors(call->scripts, holder) &&
           drift_cloth_pin(cloths, cloth, &wanted, call->error);
}

static bool spend_on_all(drift_script_call *call, const drift_cloths *cloths, drift_cloth cloth)
{
    return drs_spend(call->scripts, drift_cloth_vertices(cloths, cloth) / VERTICES_A_TURN);
}

// With `cloths`, and the `cloth` of the first argument. The expression says whether all went well.
#define CLOTH(name, ...)                                                                           \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        const drift_script_value *a = call->arguments;                                             \
        drift_cloths *cloths = drift_game_cloths(call->host);                                      \
        const drift_cloth cloth = drift_game_cloth(call->host, a[0].entity);                       \
        return cloths                                                                              \
                   ? (__VA_ARGS__)                                                                 \
                   : drift_fail(call->error, DRIFT_ERROR_UNSUPPORTED, "this game has no cloth");   \
    }
#define VERTEX ((uint32_t)a[1].number)

CLOTH(call_vertices, call->result.number = drift_cloth_vertices(cloths, cloth), true)
CLOTH(call_position, call->result = drift_point_value(drift_cloth_position(cloths, cloth, VERTEX)),
      true)
CLOTH(call_velocity, call->result = drift_vector_value(drift_cloth_velocity(cloths, cloth, VERTEX)),
      true)
CLOTH(call_nearest, call->result.number = drift_cloth_nearest(cloths, cloth, drift_point_of(a[1])),
      spend_on_all(call, cloths, cloth))
CLOTH(call_pin, pin(call, cloths, cloth, (drift_entity){0}))
CLOTH(call_pin_to, pin(call, cloths, cloth, a[3].entity))
CLOTH(call_release, drift_cloth_release(cloths, cloth, VERTEX, call->error))
CLOTH(call_push, spend_on_all(call, cloths, cloth) &&
                     drift_cloth_push(cloths, cloth, drift_narrow_point(drift_point_of(a[1])),
                                      drift_point_of(a[2]), drift_narrow(a[3].number), call->error))

static bool call_set_wind(drift_script_call *call)
{
    drift_entities *entities = drift_game_entities(call->host);
    const drift_entity entity = call->arguments[0].entity;
    drift_cloth_component cloth;
    const bool has = drift_entity_get(entities, entity, &drift_cloth_component_schema, &cloth);
    cloth.wind = drift_narrow_point(drift_point_of(call->arguments[1]));
    cloth.has_wind = true;
    return !has ||
           drift_entity_set(entities, entity, &drift_cloth_component_schema, &cloth, call->error);
}

#define READS "physics.read"
#define WRITES "physics.write"
static const drift_script_function functions[] = {
    {"vertices(e: Entity) -> u32", READS, call_vertices,
     "How many its `cloth` has. A grid's go in rows, from the top left"},
    {"position(e: Entity, vertex: u32) -> Vec3", READS, call_position, "In the world"},
    {"velocity(e: Entity, vertex: u32) -> Vec3", READS, call_velocity, "Likewise"},
    {"nearest(e: Entity, point: Vec3) -> u32", READS, call_nearest, "The vertex nearest to it"},
    {"pin(e: Entity, vertex: u32, point: Vec3)", WRITES, call_pin,
     "Holds it there from the next tick; pin it again to move it"},
    {"pinTo(e: Entity, vertex: u32, point: Vec3, holder: Entity)", WRITES, call_pin_to,
     "The same, but the pin moves with that entity, until it is destroyed"},
    {"release(e: Entity, vertex: u32)", WRITES, call_release, "Lets it go"},
    {"addImpulse(e: Entity, impulse: Vec3, point: Vec3, radius: f32)", WRITES, call_push,
     "In newton seconds, shared among the free vertices that are so near"},
    {"setWind(e: Entity, wind: Vec3)", WRITES, call_set_wind,
     "In m/s, in place of the `weather`'s"},
};
const drift_script_library drift_script_cloth = {"drift/cloth", NULL, functions,
                                                 .function_count = DRIFT_COUNT(functions)};
