// drift/character: what its component does not say. An entity that is none ignores writes.
#include "game/physics/physics.h"
#include "game/scripting/bindings/physics.h"

// With `world`, and the `body` and `status` of the first argument.
#define CHARACTER(name, ...)                                                                       \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        drift_world *world = drift_script_world(call);                                             \
        if (world) {                                                                               \
            const drift_body body = drift_game_body(call->host, call->arguments[0].entity);        \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        return world;                                                                              \
    }
#define STATUS drift_character_get_status(world, body)

CHARACTER(call_jump, drift_character_jump(world, body))
CHARACTER(call_end_jump, drift_character_end_jump(world, body))
CHARACTER(call_jumped, call->result.truth = STATUS.jumped)
CHARACTER(call_landing_speed, call->result.number = STATUS.landing_speed)
CHARACTER(call_ground_normal, call->result = drift_vector_value(STATUS.ground_normal))
CHARACTER(call_world_velocity, call->result = drift_vector_value(STATUS.velocity))
CHARACTER(call_sealed, call->result.truth = STATUS.sealed)
CHARACTER(call_immersion,
          call->result.number = drift_max(STATUS.immersion, drift_body_immersion(world, body)))

static bool call_floor(drift_script_call *call)
{
    drift_floor floor;
    const drift_dvec3 point = drift_point_of(call->arguments[0]);
    const bool found = drift_script_world(call) &&
                       drift_world_nearest_floor(drift_game_world(call->host), point, &floor);
    call->result = found ? drift_point_value((drift_dvec3){point.x, floor.height, point.z})
                         : (drift_script_value){.kind = DRIFT_SCRIPT_NONE};
    return drift_game_of(call)->physics;
}

static bool call_create_platform(drift_script_call *call)
{
    const drift_script_value *given = call->arguments;
    drift_game_scripting *self = drift_scripting_of(call->host);
    drift_game_make_id(call->host, self->made_id);
    const drift_create_platform wanted = {self->made_id, drift_point_of(given[0]), given[1].number,
                                          drift_narrow_point(drift_point_of(given[2])),
                                          given[3].kind == DRIFT_SCRIPT_NONE ? (drift_entity){0}
                                                                             : given[3].entity};
    call->result = drift_script_text(self->made_id);
    return drift_game_send(call->host, 0, &drift_create_platform_schema, &wanted, call->error);
}

static bool call_retarget_platform(drift_script_call *call)
{
    const drift_script_value *given = call->arguments;
    const bool turns = given[2].kind != DRIFT_SCRIPT_NONE;
    const drift_retarget_platform wanted = {given[0].entity, drift_point_of(given[1]),
                                            turns ? given[2].number : 0, turns};
    return drift_game_send(call->host, 0, &drift_retarget_platform_schema, &wanted, call->error);
}

static bool call_remove_platform(drift_script_call *call)
{
    const drift_remove_platform wanted = {call->arguments[0].entity};
    return drift_game_send(call->host, 0, &drift_remove_platform_schema, &wanted, call->error);
}

#define READS "physics.read"
#define WRITES "physics.write"
static const drift_script_function functions[] = {
    {"jump(e: Entity)", WRITES, call_jump,
     "As a player's `jump` does: at the next step, if it can"},
    {"endJump(e: Entity)", WRITES, call_end_jump,
     "Lets go of that, which `jump_cut` then shortens"},
    {"jumped(e: Entity) -> bool", READS, call_jumped, "Whether it did in the last step"},
    {"landingSpeed(e: Entity) -> f32", READS, call_landing_speed,
     "At which it met its ground in the last step; else 0"},
    {"groundNormal(e: Entity) -> Vec3", READS, call_ground_normal,
     "Out of what it stands on; zero in the air"},
    {"worldVelocity(e: Entity) -> Vec3", READS, call_world_velocity,
     "How it moved in the last step, with slopes and what carries it"},
    {"sealed(e: Entity) -> bool", READS, call_sealed, "Whether it is buried, with no way out"},
    {"immersion(e: Entity) -> f32", READS, call_immersion,
     "The share of its height that is in a liquid; or of a body's volume"},
    {"floor(point: Vec3) -> Vec3?", READS, call_floor,
     "The nearest point above or below it on a `ground`"},
    {"createPlatform(position: Vec3, yaw: f32, size: Vec3, like: Entity?) -> String", "host frame",
     call_create_platform,
     "Sends that command for the next tick, and gives the name that the platform will have"},
    {"retargetPlatform(e: Entity, position: Vec3, yaw: f32?)", "host frame", call_retarget_platform,
     "Likewise, for one that has no route"},
    {"removePlatform(e: Entity)", "host frame", call_remove_platform,
     "Likewise, for one that was created so"},
};
const drift_script_library drift_script_character = {"drift/character", NULL, functions,
                                                     .function_count = DRIFT_COUNT(functions)};
