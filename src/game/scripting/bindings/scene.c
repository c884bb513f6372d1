// drift/scene. A Node is an entity, and the one that `uses` gives is the entity called "root".
#include "game/scripting/bindings/bindings.h"
#include "sim/script/runtime/runtime.h"

static drift_entity entity_of(const drift_script_call *call, uint32_t argument)
{
    const uint64_t handle = call->arguments[argument].handle;
    return handle ? drift_entity_from_number(handle)
                  : drift_entity_find(drift_game_entities(call->host), "root");
}

static drift_transform transform_of(const drift_script_call *call, uint32_t argument)
{
    drift_transform transform;
    drift_entity_get(drift_game_entities(call->host), entity_of(call, argument),
                     &drift_transform_schema, &transform);
    return transform;
}

static bool set(drift_script_call *call, const drift_transform *transform)
{
    drift_entities *entities = drift_game_entities(call->host);
    const drift_entity entity = entity_of(call, 0);
    return !drift_entity_alive(entities, entity) ||
           (drs_spend_on_family(call->scripts, entity) &&
            drift_entity_set(entities, entity, &drift_transform_schema, transform, call->error));
}

DRS_FUNCTION(call_x, number, transform_of(call, 0).position.x)
DRS_FUNCTION(call_y, number, transform_of(call, 0).position.y)
DRS_FUNCTION(call_z, number, transform_of(call, 0).position.z)
DRS_FUNCTION(call_distance, number,
             drift_vec3_length(drift_dvec3_difference(transform_of(call, 0).position,
                                                      transform_of(call, 1).position)))

static bool call_set_position(drift_script_call *call)
{
    drift_transform transform = transform_of(call, 0);
    transform.position = drift_point_at(call->arguments + 1);
    return set(call, &transform);
}

static bool call_set_scale(drift_script_call *call)
{
    drift_transform transform = transform_of(call, 0);
    transform.scale = drift_narrow_point(drift_point_at(call->arguments + 1));
    return set(call, &transform);
}

static bool call_set_rotation(drift_script_call *call)
{
    drift_transform transform = transform_of(call, 0);
    const drift_dvec3 axis = drift_point_at(call->arguments + 1);
    const float angle = drift_narrow(call->arguments[4].number);
    if (!drift_dvec3_finite(axis) || !isfinite(angle)) {
        return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                          "the axis and the angle must be finite");
    }
    transform.rotation = drift_quat_axis_angle(drift_narrow_point(axis), angle);
    return set(call, &transform);
}

static const drift_script_function functions[] = {
    {"positionX(node: Node) -> f32", "scene.read", call_x, "Within its parent"},
    {"positionY(node: Node) -> f32", "scene.read", call_y, "Likewise"},
    {"positionZ(node: Node) -> f32", "scene.read", call_z, "Likewise"},
    {"distance(a: Node, b: Node) -> f32", "scene.read", call_distance, "Between those positions"},
    {"setPosition(node: Node, x: f32, y: f32, z: f32)", "scene.write", call_set_position,
     "Within its parent"},
    {"setScale(node: Node, x: f32, y: f32, z: f32)", "scene.write", call_set_scale,
     "Along its own axes"},
    {"setRotation(node: Node, x: f32, y: f32, z: f32, angle: f32)", "scene.write",
     call_set_rotation, "About that axis"},
};
static const char *const types[] = {"Node", NULL};
const drift_script_library drift_script_scene = {"drift/scene", types, functions,
                                                 .function_count = DRIFT_COUNT(functions)};
