// DriftEngine's Colliders: the colliders that have no body.
#include "game/scripting/bindings/physics.h"
#include "sim/script/runtime/runtime.h"

#define FIRST_GROUP 0x80000000u // so that a scene's own numbers stay free

static uint32_t count_static(const drift_script_call *call)
{
    drift_query query = {.with = {&drift_collider_component_schema},
                         .without = {&drift_body_component_schema}};
    uint32_t count = 0;
    while (drift_game_world(call->host) &&
           drift_query_next(drift_game_entities(call->host), &query)) {
        count += query.count;
    }
    drs_spend(call->scripts, query.next_row);
    return count;
}

bool drift_call_collider_count(drift_script_call *call)
{
    call->result.number = count_static(call);
    return true;
}

bool drift_call_collider_bytes(drift_script_call *call)
{
    call->result.number =
        drift_min_u32(count_static(call), UINT32_MAX / drift_collider_component_schema.size) *
        drift_collider_component_schema.size;
    return true;
}

bool drift_call_any_within(drift_script_call *call)
{
    const drift_world *world = drift_script_world(call);
    const drift_search search = {drift_point_at(call->arguments + 1), .only_static = true};
    const float side =
        drift_max(drift_narrow(2 * call->arguments[4].number), (float)DRIFT_PHYSICS_MIN_SIZE);
    const drift_shape box = drift_shape_box((drift_vec3){side, side, side});
    call->result.truth =
        world && drift_world_overlap(world, &search, &box, drift_quat_identity(), NULL, 0) > 0;
    return world && drs_spend(call->scripts, DRS_DEAR);
}

bool drift_call_nearest_within(drift_script_call *call)
{
    const drift_world *world = drift_script_world(call);
    const drift_search search = {drift_point_at(call->arguments + 1), .only_static = true};
    drift_closest closest = {0};
    call->result.truth =
        world && drift_world_closest_point(world, &search, drift_narrow(call->arguments[4].number),
                                           &closest);
    closest = call->result.truth ? closest : (drift_closest){0};
    drift_physics_notes *notes = drift_notes_edit(call);
    notes->near = closest.user;
    notes->near_point = closest.point;
    notes->near_distance = closest.distance;
    return world && drs_spend(call->scripts, DRS_DEAR);
}

static bool check_group(drift_script_call *call, bool open)
{
    return drift_notes_read(call).group_open == open ||
           drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                      open ? "no group is open" : "a group is already open");
}

bool drift_call_begin_group(drift_script_call *call)
{
    if (!drift_script_world(call) || !check_group(call, false)) {
        return false;
    }
    drift_notes_edit(call)->group_open = true;
    return true;
}

bool drift_call_add_box(drift_script_call *call)
{
    drift_entities *entities = drift_game_entities(call->host);
    drift_transform transform = drift_transform_defaults();
    drift_collider_component collider = drift_collider_component_defaults();
    transform.position = drift_point_at(call->arguments + 1);
    collider.form = DRIFT_FORM_BOX;
    collider.box = drift_vec3_scale(drift_narrow_point(drift_point_at(call->arguments + 4)), 2);
    collider.group = FIRST_GROUP | drift_notes_read(call).groups;
    const drift_entity entity =
        check_group(call, true) ? drs_create_entity(call->scripts) : (drift_entity){0};
    const bool added =
        entity.generation &&
        drift_entity_set(entities, entity, &drift_transform_schema, &transform, call->error) &&
        drift_entity_set(entities, entity, &drift_collider_component_schema, &collider,
                         call->error);
    if (!added) {
        drift_entity_destroy_now(entities, entity);
    }
    return added;
}

bool drift_call_end_group(drift_script_call *call)
{
    if (!check_group(call, true)) {
        return false;
    }
    drift_physics_notes *notes = drift_notes_edit(call);
    notes->group_open = false;
    call->result.number = FIRST_GROUP | notes->groups++;
    return true;
}

bool drift_call_remove_group(drift_script_call *call)
{
    if (!drift_script_world(call)) {
        return false;
    }
    drift_game_remove_group(call->host, (uint32_t)call->arguments[1].number);
    return drs_spend(call->scripts, drift_component_count(drift_game_entities(call->host),
                                                          &drift_collider_component_schema));
}
