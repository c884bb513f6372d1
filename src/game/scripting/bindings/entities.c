// drift/entities: finding, making and arranging them.
#include "base/file.h"
#include "game/scripting/bindings/bindings.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    MOST_NEIGHBORS = 256
};

DRIFT_BINDING(call_find, drift_maybe_entity(drift_entity_find(game->entities, a[0].text)))
DRIFT_BINDING(call_name, drift_script_text(drift_entity_name(game->entities, a[0].entity)))
DRS_FUNCTION(call_alive, truth, drift_entity_alive(drift_game_of(call)->entities, a[0].entity))
DRS_FUNCTION(call_parked, truth, drift_entity_parked(drift_game_of(call)->entities, a[0].entity))
DRIFT_BINDING(call_parent, drift_maybe_entity(drift_entity_parent(game->entities, a[0].entity)))
DRIFT_BINDING(call_node, drift_script_handle(drift_entity_to_number(a[0].entity)))

static bool call_named(drift_script_call *call)
{
    call->result.entity =
        drift_entity_require(drift_game_entities(call->host), call->arguments[0].text, call->error);
    return call->result.entity.generation;
}

static bool call_tagged(drift_script_call *call)
{
    const drift_entities *entities = drift_game_entities(call->host);
    const drift_schema *tag = drs_require_component_named(call, 0);
    const uint32_t count = tag ? drift_component_count(entities, tag) : 0;
    drift_script_value *items = drift_script_give_items(call, count);
    for (uint32_t row = 0; row < count; ++row) {
        items[row] = drift_script_entity(drift_component_owner(entities, tag, row));
    }
    return tag;
}

static bool call_first(drift_script_call *call)
{
    const drift_schema *tag = drs_require_component_named(call, 0);
    call->result = drift_maybe_entity(
        tag ? drift_component_owner(drift_game_entities(call->host), tag, 0) : (drift_entity){0});
    return tag;
}

// By the first three arguments. False if there is no such tag.
static bool search(drift_script_call *call, drift_neighbor *found, uint32_t *count)
{
    const drift_script_value *a = call->arguments;
    const drift_entity_search wanted = {drift_point_of(a[1]), a[2].number,
                                        .with = drs_require_component_named(call, 0)};
    const bool searching = wanted.with && wanted.radius > 0 && drift_dvec3_finite(wanted.point) &&
                           drs_spend(call->scripts, (uint64_t)DRS_DEAR * *count);
    *count = searching
                 ? drift_entities_nearest(drift_game_entities(call->host), &wanted, found, *count)
                 : 0;
    return wanted.with;
}

static bool call_nearest(drift_script_call *call)
{
    drift_neighbor found = {{0, 0}, 0};
    const bool searched = search(call, &found, &(uint32_t){1});
    call->result = drift_maybe_entity(found.entity);
    return searched;
}

static bool call_around(drift_script_call *call)
{
    drift_neighbor found[MOST_NEIGHBORS];
    uint32_t count = (uint32_t)call->arguments[3].number;
    if (count > MOST_NEIGHBORS) {
        return drift_fail(call->error, DRIFT_ERROR_LIMIT, "it finds at most %d, and not %u",
                          MOST_NEIGHBORS, count);
    }
    const bool searched = search(call, found, &count);
    drift_script_value *items = drift_script_give_items(call, count);
    for (uint32_t i = 0; i < count; ++i) {
        items[i] = drift_script_entity(found[i].entity);
    }
    return searched;
}

static bool put(drift_script_call *call, drift_entity entity, drift_script_value position)
{
    drift_entities *entities = drift_game_entities(call->host);
    drift_transform transform;
    drift_entity_get(entities, entity, &drift_transform_schema, &transform);
    transform.position = drift_point_of(position);
    call->result.entity = entity;
    if (entity.generation &&
        !drift_entity_set(entities, entity, &drift_transform_schema, &transform, call->error)) {
        drift_entity_destroy_now(entities, entity);
        return false;
    }
    return entity.generation;
}

static bool call_create(drift_script_call *call)
{
    return put(call, drs_create_entity(call->scripts), call->arguments[0]);
}

static bool call_create_named(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    return drs_may_create(call->scripts, 1) &&
           put(call, drift_entity_create(drift_game_entities(call->host), a[0].text, call->error),
               a[1]);
}

// `name` may be NULL.
static bool place_file(drift_script_call *call, const char *name)
{
    drift_game *game = call->host;
    const char *prefab = call->arguments[0].text;
    const drift_scene *scene = drift_game_check_path(game, prefab, call->error)
                                   ? drift_prefab_find(game, prefab, call->error)
                                   : NULL;
    if (scene && drs_may_create(call->scripts, scene->entity_count)) {
        call->result.entity =
            drift_prefab_place(game, prefab, name, drift_point_of(call->arguments[1]), call->error);
    }
    return call->result.entity.generation;
}

static bool call_place(drift_script_call *call)
{
    const char *prefab = call->arguments[0].text;
    return drift_path_has_extension(prefab, ".json")
               ? place_file(call, NULL)
               : put(call, drs_instantiate(call->scripts, prefab), call->arguments[1]);
}

static bool call_place_named(drift_script_call *call)
{
    return place_file(call, call->arguments[2].text);
}

static bool call_destroy(drift_script_call *call)
{
    drift_entity_destroy_later(drift_game_entities(call->host), call->arguments[0].entity);
    return drs_spend(call->scripts, DRS_DEAR);
}

static bool call_children(drift_script_call *call)
{
    const drift_entities *entities = drift_game_entities(call->host);
    const drift_entity first = drift_entity_first_child(entities, call->arguments[0].entity);
    uint32_t count = 0;
    for (drift_entity child = first; child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        ++count;
    }
    drift_script_value *item = drift_script_give_items(call, count);
    for (drift_entity child = first; child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        *item++ = drift_script_entity(child);
    }
    return true;
}

// A prefab's parts are called "copy/part".
static bool call_child(drift_script_call *call)
{
    const drift_entities *entities = drift_game_entities(call->host);
    drift_entity child = drift_entity_first_child(entities, call->arguments[0].entity);
    for (; child.generation && drs_spend(call->scripts, 1);
         child = drift_entity_next_sibling(entities, child)) {
        const char *name = drift_entity_name(entities, child);
        if (strcmp(strrchr(name, '/') ? strrchr(name, '/') + 1 : name, call->arguments[1].text) ==
            0) {
            break;
        }
    }
    call->result = drift_maybe_entity(child);
    return true;
}

static bool call_set_parent(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    return drs_spend(call->scripts, DRS_DEAR) &&
           drs_spend_on_family(call->scripts, call->arguments[0].entity) &&
           drift_entity_set_parent(drift_game_entities(call->host), a[0].entity, a[1].entity,
                                   call->error);
}

static bool call_unparent(drift_script_call *call)
{
    return drs_spend(call->scripts, DRS_DEAR) &&
           drs_spend_on_family(call->scripts, call->arguments[0].entity) &&
           drift_entity_set_parent(drift_game_entities(call->host), call->arguments[0].entity,
                                   (drift_entity){0}, call->error);
}

static bool call_position(drift_script_call *call)
{
    const drift_entity entity = call->arguments[0].entity;
    call->result = drift_point_value(
        drift_entity_world_transform(drift_game_entities(call->host), entity).position);
    return drs_spend_on_ancestors(call->scripts, entity);
}

static bool call_rotation(drift_script_call *call)
{
    call->result = drift_rotation_value(
        drift_entity_world_transform(drift_game_entities(call->host), call->arguments[0].entity)
            .rotation);
    return drs_spend_on_ancestors(call->scripts, call->arguments[0].entity);
}

static bool set_in_world(drift_script_call *call, bool rotation)
{
    drift_entities *entities = drift_game_entities(call->host);
    drift_transform transform = drift_entity_world_transform(entities, call->arguments[0].entity);
    if (rotation) {
        transform.rotation = drift_rotation_of(call->arguments[1]);
    } else {
        transform.position = drift_point_of(call->arguments[1]);
    }
    return !drift_entity_alive(entities, call->arguments[0].entity) ||
           (drs_spend_on_family(call->scripts, call->arguments[0].entity) &&
            drift_entity_set_world_transform(entities, call->arguments[0].entity, &transform,
                                             call->error));
}

static bool call_move_to(drift_script_call *call)
{
    return set_in_world(call, false);
}

static bool call_turn_to(drift_script_call *call)
{
    return set_in_world(call, true);
}

static bool call_set_parked(drift_script_call *call)
{
    drift_entity_set_parked(drift_game_entities(call->host), call->arguments[0].entity,
                            call->arguments[1].truth);
    return drs_spend(call->scripts, DRS_DEAR) &&
           drs_spend_on_family(call->scripts, call->arguments[0].entity);
}

static const drift_script_function functions[] = {
    {"find(name: String) -> Entity?", "ecs.read", call_find, "The one of that name"},
    {"named(name: String) -> Entity", "ecs.read", call_named,
     "The same, or a fault if there is none"},
    {"name(e: Entity) -> String", "ecs.read allocates", call_name, "Empty if it has none"},
    {"alive(e: Entity) -> bool", "ecs.read", call_alive, "False once it has been destroyed"},
    {"tagged(tag: String) -> List<Entity>", "ecs.read allocates", call_tagged,
     "All that have the component of that name"},
    {"first(tag: String) -> Entity?", "ecs.read", call_first, "One of those"},
    {"nearest(tag: String, point: Vec3, within: float) -> Entity?", "ecs.read", call_nearest,
     "The nearest of those"},
    {"around(tag: String, point: Vec3, within: float, most: u32) -> List<Entity>",
     "ecs.read allocates", call_around, "Up to 256 of those, the nearest first"},
    {"create(position: Vec3) -> Entity", "ecs.write", call_create, "With only a transform"},
    {"createNamed(name: String, position: Vec3) -> Entity", "ecs.write", call_create_named,
     "The same, for `find`, `kept` and saves to know it by. A name that is taken is a fault"},
    {"place(prefab: String, position: Vec3) -> Entity", "ecs.write", call_place,
     "A copy of a script's `prefab`, or of a .json file in the game's folder"},
    {"placeNamed(file: String, position: Vec3, name: String) -> Entity", "ecs.write",
     call_place_named, "A copy of a file, whose parts are then \"name/part\""},
    {"destroy(e: Entity)", "ecs.write", call_destroy, "With its children, by the end of the tick"},
    {"setParked(e: Entity, parked: bool)", "ecs.write", call_set_parked,
     "A parked one is kept, but queries, physics and drawing pass it by"},
    {"parked(e: Entity) -> bool", "ecs.read", call_parked,
     "Whether it is: by that, by its parent, or in a `place` that is not active"},
    {"parent(e: Entity) -> Entity?", "ecs.read", call_parent, "Whose child it is"},
    {"children(e: Entity) -> List<Entity>", "ecs.read allocates", call_children,
     "Its own, and not theirs"},
    {"child(e: Entity, name: String) -> Entity?", "ecs.read", call_child,
     "One of those, by the last part of its name"},
    {"setParent(e: Entity, parent: Entity)", "ecs.write", call_set_parent,
     "It stays where it is in the world"},
    {"unparent(e: Entity)", "ecs.write", call_unparent, "Likewise"},
    {"position(e: Entity) -> Vec3", "ecs.read", call_position,
     "In the world, through all its parents"},
    {"rotation(e: Entity) -> Quat", "ecs.read", call_rotation, "Likewise"},
    {"moveTo(e: Entity, position: Vec3)", "ecs.write", call_move_to,
     "To there in the world, at once"},
    {"turnTo(e: Entity, rotation: Quat)", "ecs.write", call_turn_to, "Likewise"},
    {"node(e: Entity) -> Node", "pure", call_node, "As drift/scene takes it"},
};
const drift_script_library drift_script_entities = {"drift/entities", .functions = functions,
                                                    .function_count = DRIFT_COUNT(functions)};
