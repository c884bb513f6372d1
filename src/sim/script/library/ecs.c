// drift/ecs, which reaches components by their names, and drift/time.
#include "base/schema.h"
#include "sim/entities/cells.h"
#include "sim/script/library/library.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    AXES = 3
};

const drift_schema *drs_require_component_named(drift_script_call *call, uint32_t argument)
{
    const char *name = call->arguments[argument].text;
    const drift_schema *schema = drift_component_find(call->entities, name);
    if (!schema) {
        drift_suggestion suggestion = {.wrong = name};
        for (uint32_t i = 0; drift_component_at(call->entities, i); ++i) {
            drift_suggestion_offer(&suggestion, drift_component_at(call->entities, i)->name);
        }
        drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "there is no component \"%s\"; %s", name,
                   drift_suggestion_advice(&suggestion));
    }
    drs_spend(call->scripts, DRS_DEAR / 10);
    return schema;
}

// A schema has a script's field under its @id.
static const char *stored_name(const drift_program *program, const drift_schema *schema,
                               const char *name)
{
    const uint32_t index = drs_find_component(program, schema->name);
    for (uint32_t i = 0; index != DRS_NONE && i < program->components[index].field_count; ++i) {
        const drs_field *field = &program->fields[program->components[index].first_field + i];
        if (strcmp(program->texts + field->name, name) == 0) {
            return program->texts + field->id;
        }
    }
    return name;
}

// `schema` may be NULL.
static const drift_field *require_number(drift_script_call *call, const drift_schema *schema,
                                         uint32_t argument)
{
    const char *name = call->arguments[argument].text;
    const drift_field *field =
        schema ? drift_schema_lookup(schema, stored_name(call->scripts->program, schema, name),
                                     call->error)
               : NULL;
    if (field && drift_field_parts(field) != 1 && field->type != DRIFT_FIELD_ENTITY) {
        drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "%s.%s is not a number", schema->name, name);
        return NULL;
    }
    return field;
}

static double number_in(const drift_script_call *call, drift_entity entity,
                        const drift_schema *schema, const drift_field *field)
{
    const void *value =
        drift_entity_read_cell(call->entities, entity, schema, (uint32_t)(field - schema->fields));
    double number = 0;
    if (value && field->type == DRIFT_FIELD_ENTITY) {
        number = (double)drift_entity_to_number(*(const drift_entity *)value);
    } else if (value) {
        drift_field_load(field, value, &number);
    }
    return number;
}

DRS_FUNCTION(call_create, entity, drs_create_entity(call->scripts))
DRS_FUNCTION(call_alive, truth, drift_entity_alive(call->entities, a[1].entity))
DRS_FUNCTION(call_nearest, entity, drift_entity_from_number(drs_header_of(call->scripts)->nearest))
DRS_FUNCTION(call_instantiate, entity, drs_instantiate(call->scripts, a[1].text))

static bool call_destroy(drift_script_call *call)
{
    call->result.truth = drift_entity_alive(call->entities, call->arguments[1].entity);
    drift_entity_destroy(call->entities, call->arguments[1].entity);
    return drs_spend(call->scripts, DRS_DEAR);
}

static bool call_attach(drift_script_call *call)
{
    const drift_schema *schema = drs_require_component_named(call, 2);
    if (schema) {
        drs_attach(call->scripts, call->arguments[1].entity, schema);
    }
    return schema;
}

static bool call_has(drift_script_call *call)
{
    const drift_schema *schema = drs_require_component_named(call, 2);
    call->result.truth =
        schema && drift_entity_has(call->entities, call->arguments[1].entity, schema);
    return schema;
}

static bool call_detach(drift_script_call *call)
{
    const bool known = call_has(call);
    if (call->result.truth) {
        drift_entity_remove(call->entities, call->arguments[1].entity,
                            drs_require_component_named(call, 2));
    }
    return known && drs_spend(call->scripts, DRS_DEAR);
}

static bool call_read(drift_script_call *call)
{
    const drift_schema *schema = drs_require_component_named(call, 2);
    const drift_field *field = require_number(call, schema, 3);
    call->result.number = field ? number_in(call, call->arguments[1].entity, schema, field) : 0;
    return field;
}

static bool call_write(drift_script_call *call)
{
    const drift_entity entity = call->arguments[1].entity;
    const drift_schema *schema = drs_require_component_named(call, 2);
    const drift_field *field = require_number(call, schema, 3);
    char *record = call->scripts->record;
    if (!field || !drift_entity_get(call->entities, entity, schema, record)) {
        return field;
    }
    double number = call->arguments[4].number;
    number = field->type == DRIFT_FIELD_BOOL ? number != 0
             : drift_field_is_real(field)    ? number
                                             : trunc(number);
    if (field->type == DRIFT_FIELD_ENTITY) {
        *(drift_entity *)(record + field->offset) =
            drift_entity_from_number((uint64_t)drs_truncate(number));
    } else if (drift_field_check(field, schema->name, &number, call->error)) {
        drift_field_store(field, record + field->offset, &number);
    } else {
        return false;
    }
    drift_schema_note_given(schema, field, record);
    return drift_entity_set(call->entities, entity, schema, record, call->error);
}

static bool call_count(drift_script_call *call)
{
    const drift_schema *schema = drs_require_component_named(call, 1);
    call->result.number = schema ? drift_component_count(call->entities, schema) : 0;
    return schema;
}

static bool call_at(drift_script_call *call)
{
    const drift_schema *schema = drs_require_component_named(call, 1);
    call->result.entity =
        schema ? drift_component_owner(call->entities, schema, (uint32_t)call->arguments[2].number)
               : (drift_entity){0};
    return schema;
}

// Of those equally near, the first.
static bool call_find_nearest(drift_script_call *call)
{
    const drift_script_value *point = call->arguments + 2 + AXES;
    const drift_schema *schema = drs_require_component_named(call, 1);
    const drift_field *fields[AXES];
    for (uint32_t axis = 0; axis < AXES; ++axis) {
        if (!(fields[axis] = require_number(call, schema, 2 + axis))) {
            return false;
        }
    }
    const uint32_t count = drift_component_count(call->entities, schema);
    double least = point[AXES].number * point[AXES].number;
    drift_entity nearest = {0};
    for (uint32_t row = 0; row < count && point[AXES].number >= 0; ++row) {
        const drift_entity entity = drift_component_owner(call->entities, schema, row);
        double square = 0;
        for (uint32_t axis = 0; axis < AXES; ++axis) {
            const double gap = number_in(call, entity, schema, fields[axis]) - point[axis].number;
            square += gap * gap;
        }
        if (square < least || (square == least && !nearest.generation)) {
            least = square;
            nearest = entity;
        }
    }
    ((drs_header *)drift_state_edit(call->scripts->header, 0))->nearest =
        drift_entity_to_number(nearest);
    call->result.truth = nearest.generation;
    return drs_spend(call->scripts, (uint64_t)count * AXES);
}

static const drift_script_function ecs_functions[] = {
    {"create(world: World) -> Entity", "ecs.write", call_create, "With no components"},
    {"instantiate(world: World, prefab: String) -> Entity", "ecs.write", call_instantiate,
     "From a `prefab` of any file"},
    {"destroy(world: World, e: Entity) -> bool", "ecs.write", call_destroy,
     "False if it is gone. In a system, it waits until that returns"},
    {"attach(world: World, e: Entity, component: String)", "ecs.write", call_attach,
     "With its defaults, in place of any that it has"},
    {"detach(world: World, e: Entity, component: String) -> bool", "ecs.write", call_detach,
     "False if it has none. In a system, it waits until that returns"},
    {"write(world: World, e: Entity, component: String, field: String, value: f64)", "ecs.write",
     call_write, "Sets a number, bool, enum or Entity"},
    {"read(world: World, e: Entity, component: String, field: String) -> f64", "ecs.read",
     call_read, "0 if it lacks the component"},
    {"alive(world: World, e: Entity) -> bool", "ecs.read", call_alive, "It stays false once it is"},
    {"has(world: World, e: Entity, component: String) -> bool", "ecs.read", call_has,
     "Whether it does"},
    {"count(world: World, component: String) -> u32", "ecs.read", call_count,
     "How many entities have it"},
    {"at(world: World, component: String, index: u32) -> Entity", "ecs.read", call_at,
     "One of those, in the store's order; a dead one past the end"},
    {"findNearest(world: World, component: String, fieldX: String, fieldY: String, fieldZ: String, "
     "x: float, y: float, z: float, radius: float) -> bool",
     "ecs.read", call_find_nearest, "Searches all that have it, by the position in those fields"},
    {"nearest(world: World) -> Entity", "ecs.read", call_nearest, "What that found"},
};
const drift_script_library drift_script_ecs = {"drift/ecs", .functions = ecs_functions,
                                               .function_count = DRIFT_COUNT(ecs_functions)};

DRS_FUNCTION(call_fixed_delta, number, 1.0 / call->scripts->program->tick_rate)
DRS_FUNCTION(call_frame_delta, number, drs_header_of(call->scripts)->frame_delta)
DRS_FUNCTION(call_wall_delta, number, drs_header_of(call->scripts)->wall_delta)
DRS_FUNCTION(call_elapsed, number, drs_header_of(call->scripts)->frame_seconds)

static const drift_script_function time_functions[] = {
    {"fixedDelta() -> f32", "clock.read", call_fixed_delta, "The seconds in a step"},
    {"frameDelta() -> f32", "clock.read", call_frame_delta,
     "In the last frame, clamped; in a game's tick, a step"},
    {"wallDelta() -> f32", "clock.read", call_wall_delta,
     "In the last frame; in a game's tick, a step"},
    {"elapsed() -> f32", "clock.read", call_elapsed, "Since the start"},
};
const drift_script_library drift_script_time = {"drift/time", .functions = time_functions,
                                                .function_count = DRIFT_COUNT(time_functions)};
