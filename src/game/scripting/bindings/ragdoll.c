// drift/ragdoll. An entity that has no `ragdoll` ignores writes, and reads as zero.
#include "drift/ragdoll_component.h"
#include "game/scripting/bindings/bindings.h"
#include "sim/script/runtime/runtime.h"

enum {
    TURNS_TO_FALL = 2000 // of a loop, that take as long as making a doll's bodies
};

static bool set_active(drift_script_call *call, bool active)
{
    drift_entities *entities = drift_game_entities(call->host);
    const drift_entity entity = call->arguments[0].entity;
    drift_ragdoll_component doll;
    if (!drift_entity_get(entities, entity, &drift_ragdoll_component_schema, &doll) ||
        doll.active == active) {
        return true;
    }
    doll.active = active;
    return drs_spend(call->scripts, TURNS_TO_FALL) &&
           drift_entity_set(entities, entity, &drift_ragdoll_component_schema, &doll, call->error);
}

static bool call_fall(drift_script_call *call)
{
    return set_active(call, true);
}

static bool call_recover(drift_script_call *call)
{
    return set_active(call, false);
}

// Null past the last.
static drift_body bone_of(drift_game *game, drift_entity entity, uint32_t bone)
{
    const drift_ragdolls *ragdolls = drift_game_ragdolls(game);
    return ragdolls ? drift_ragdoll_body(ragdolls, drift_game_ragdoll(game, entity), bone)
                    : (drift_body){0};
}

static bool call_launch(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    if (!set_active(call, true)) {
        return false;
    }
    drift_world *world = drift_game_world(call->host);
    drift_body body;
    for (uint32_t i = 0; (body = bone_of(call->host, a[0].entity, i)).generation; ++i) {
        drift_body_set_velocity(world, body,
                                drift_vec3_add(drift_body_velocity(world, body),
                                               drift_narrow_point(drift_point_of(a[1]))));
    }
    return true;
}

static bool call_hit(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    if (!set_active(call, true)) {
        return false;
    }
    drift_world *world = drift_game_world(call->host);
    const drift_dvec3 point = drift_point_of(a[2]);
    drift_body nearest = {0};
    float least = FLT_MAX;
    drift_body body;
    for (uint32_t i = 0; (body = bone_of(call->host, a[0].entity, i)).generation; ++i) {
        const float gap =
            drift_vec3_length(drift_dvec3_difference(drift_body_position(world, body), point));
        if (gap < least) {
            least = gap;
            nearest = body;
        }
    }
    if (nearest.generation) {
        drift_body_apply_impulse(world, nearest, drift_narrow_point(drift_point_of(a[1])));
    }
    return true;
}

static bool call_push(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    if (!set_active(call, true)) {
        return false;
    }
    if (!bone_of(call->host, a[0].entity, 0).generation) {
        return true;
    }
    const drift_body body =
        drift_game_ragdoll_body(call->host, a[0].entity, a[1].text, call->error);
    drift_body_apply_impulse(drift_game_world(call->host), body,
                             drift_narrow_point(drift_point_of(a[2])));
    return body.generation;
}

static drift_vec3 velocity_of(drift_game *game, drift_entity entity)
{
    const drift_body hips = bone_of(game, entity, 0);
    return hips.generation ? drift_body_velocity(drift_game_world(game), hips) : (drift_vec3){0};
}

DRIFT_BINDING(call_velocity, drift_vector_value(velocity_of(game, a[0].entity)))

#define READS "physics.read"
#define WRITES "physics.write"
static const drift_script_function functions[] = {
    {"fall(e: Entity)", WRITES, call_fall, "Makes its `ragdoll` active"},
    {"recover(e: Entity)", WRITES, call_recover, "Fades it back to its animation, where it lies"},
    {"launch(e: Entity, velocity: Vec3)", WRITES, call_launch,
     "Makes it fall, and adds that to every bone's"},
    {"hit(e: Entity, impulse: Vec3, point: Vec3)", WRITES, call_hit,
     "Makes it fall, and gives those newton seconds to the bone nearest to the point"},
    {"pushJoint(e: Entity, joint: String, impulse: Vec3)", WRITES, call_push,
     "Likewise, to the bone that moves that joint"},
    {"velocity(e: Entity) -> Vec3", READS, call_velocity, "Of its hips; zero unless it is active"},
};
const drift_script_library drift_script_ragdoll = {"drift/ragdoll", NULL, functions,
                                                   .function_count = DRIFT_COUNT(functions)};
