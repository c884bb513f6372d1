// Components through an entity's handle, and making entities.
#include "sim/entities/cells.h"

#include "base/schema.h"
#include "drift/transform.h"
#include "sim/entities/loading.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    ROWS_A_WEIGHING = 64, // that a component gains between two looks at the size of all of them
    STEPS_A_FIELD = 4,    // of a component that is set whole
    STEPS_TO_MAKE = 25,   // an entity, or one of its components
    STEPS_AN_ANCESTOR = 4,
    STEPS_A_DESCENDANT = 32, // whose body may have to follow
};

bool drs_has_components(drift_scripts *s)
{
    return s->bound.cells || drs_fail(s, "a default cannot reach components during a reload");
}

bool drs_may_change(drift_scripts *s, const char *what)
{
    return !s->desc.observer ||
           drs_fail(
               s,
               "%.*s: only a tick changes the game; from here, send it an event with `game.send`",
               (int)strcspn(what, "("), what);
}

static uint32_t index_of(const drs_cell *cell, const drift_field *field)
{
    return (uint32_t)(field - cell->schema->fields);
}

// `field` is the cell's own, or its `given`.
static const void *read_cell(const drift_scripts *s, const drs_cell *cell, drift_entity entity,
                             const drift_field *field)
{
    const char *value = drift_entity_read_cell(s->view, entity, cell->schema,
                                               index_of(cell, cell->outer ? cell->outer : field));
    return value && cell->outer ? value + field->offset : value;
}

// Apart, so that the commonest reads need not save registers for it.
__attribute__((noinline)) static void get_any_field(drift_scripts *s, uint32_t field,
                                                    const void *value, drs_word *words)
{
    const drs_cell *cell = &s->bound.cells[field];
    const drs_type *type = drs_type_at(s, s->program->fields[field].type);
    const drift_entity entity = drs_entity_of(*words);
    memset(words, 0, type->size * sizeof(*words));
    if (!value) {
        drs_check_rights(s);
        words->whole = drs_has_variants(type->kind) ? drs_members_of(s, type)->tag : 0;
        if (type->kind == DRS_QUAT) {
            words[3].real = 1;
        } else if (type->kind == DRS_LIST) {
            words->whole = drs_make_list(s, cell->type, 0);
        }
    } else if (!cell->given) {
        drs_read_cell_value(s, cell, value, words);
    } else if (*(const bool *)read_cell(s, cell, entity, cell->given)) {
        words->whole = DRS_TAG_SOME;
        drs_read_cell_value(s, cell, value, words + 1);
    }
}

DRS_SERVICE(get_field)
{
    drift_scripts *s = drs_scripts(machine);
    if (!drs_has_components(s)) {
        return;
    }
    const drs_cell *cell = &s->bound.cells[c];
    const char *column =
        drift_table_read_cell(s->view, cell->table, drs_entity_of(*words), cell->column);
    if (column && cell->floats) {
        for (uint32_t i = 0; i < cell->floats; ++i) {
            words[i].real = ((const float *)(column + cell->offset))[i];
        }
    } else if (column && cell->doubles) {
        for (uint32_t i = 0; i < cell->doubles; ++i) {
            words[i].real = ((const double *)(column + cell->offset))[i];
        }
    } else {
        get_any_field(s, c, column ? column + cell->offset : NULL, words);
    }
}

bool drs_spend_on_ancestors(drift_scripts *s, drift_entity entity)
{
    while (entity.generation && drs_spend(s, STEPS_AN_ANCESTOR)) {
        entity = drift_entity_parent(s->desc.entities, entity);
    }
    return !drs_faulted(s);
}

bool drs_spend_on_family(drift_scripts *s, drift_entity entity)
{
    const drift_entities *entities = s->desc.entities;
    drift_entity at = drift_entity_first_child(entities, entity);
    while (at.generation && drs_spend(s, STEPS_A_DESCENDANT)) {
        drift_entity next = drift_entity_first_child(entities, at);
        for (; !next.generation && !drift_entity_equal(at, entity);
             at = drift_entity_parent(entities, at)) {
            next = drift_entity_next_sibling(entities, at);
        }
        at = next;
    }
    return drs_spend_on_ancestors(s, entity);
}

// From s->record.
static void set_whole(drift_scripts *s, drift_entity entity, const drift_schema *schema)
{
    if (!drs_faulted(s) && !drift_entity_set(s->view, entity, schema, s->record, &s->host_error)) {
        drs_fail(s, "%s", s->host_error.message);
    }
}

static bool pay_to_set(drift_scripts *s, drift_entity entity, const drift_schema *schema)
{
    return drs_spend(s, (uint64_t)schema->field_count * STEPS_A_FIELD) &&
           (schema != &drift_transform_schema || drs_spend_on_family(s, entity));
}

// The host's are set whole, so that their ranges are checked and whatever follows them is told.
static void write_through_host(drift_scripts *s, const drs_cell *cell, drift_entity entity,
                               const drs_word *words)
{
    if (pay_to_set(s, entity, cell->schema) &&
        drift_entity_get(s->view, entity, cell->schema, s->record)) {
        drift_arena_reset(&s->list_items);
        drs_write_cell_in(s, cell, words, s->record);
        set_whole(s, entity, cell->schema);
    }
}

DRS_SERVICE(set_field)
{
    drift_scripts *s = drs_scripts(machine);
    if (!drs_has_components(s) || !drs_may_change(s, s->bound.cells[c].schema->name)) {
        return;
    }
    const drs_cell *cell = &s->bound.cells[c];
    const drift_entity entity = drs_entity_of(*words);
    const drs_word *payload = drs_cell_payload(cell, words + 1);
    void *value = cell->from_host ? NULL
                                  : drift_entity_edit_cell(s->view, entity, cell->schema,
                                                           index_of(cell, cell->field));
    if (cell->from_host) {
        write_through_host(s, cell, entity, payload);
    } else if (value && drs_write_cell_value(s, cell, payload, value) && cell->given) {
        *(bool *)drift_entity_edit_cell(s->view, entity, cell->schema,
                                        index_of(cell, cell->given)) = payload;
    }
    drs_check_rights(s);
}

bool drs_may_create(drift_scripts *s, uint32_t count)
{
    return drs_spend(s, (uint64_t)count * STEPS_TO_MAKE) &&
           drs_has_memory(s,
                          ((uint64_t)drift_entity_count(s->view) + count) * DRIFT_BYTES_AN_ENTITY);
}

drift_entity drs_create_entity(drift_scripts *s)
{
    const drift_entity entity = drs_may_create(s, 1)
                                    ? drift_entity_create(s->view, NULL, &s->host_error)
                                    : (drift_entity){0};
    if (!entity.generation) {
        drs_fail(s, "%s", s->host_error.message);
    }
    return entity;
}

static bool may_attach(drift_scripts *s, drift_entity entity, const drift_schema *schema)
{
    const bool weighing = (drift_component_rows(s->view, schema) + 1) % ROWS_A_WEIGHING == 0;
    return drs_may_change(s, schema->name) && drift_entity_alive(s->view, entity) &&
           drs_spend(s, STEPS_TO_MAKE + schema->size / sizeof(drs_word)) &&
           (!weighing || drs_has_memory(s, drift_entities_size(s->view)));
}

void drs_attach(drift_scripts *s, drift_entity entity, const drift_schema *schema)
{
    if (may_attach(s, entity, schema) &&
        !drift_entity_set(s->view, entity, schema, NULL, &s->host_error)) {
        drs_fail(s, "%s", s->host_error.message);
    }
}

DRS_SERVICE(begin_draft)
{
    drift_scripts *s = drs_scripts(machine);
    (void)words;
    if (drs_has_components(s) && drs_may_change(s, s->bound.schemas[c]->name)) {
        drift_component_defaults(s->view, s->bound.schemas[c], s->record);
    }
}

DRS_SERVICE(draft_field)
{
    drift_scripts *s = drs_scripts(machine);
    const drs_cell *cell = &s->bound.cells[c];
    drift_arena_reset(&s->list_items);
    if (drs_spend(s, STEPS_A_FIELD)) {
        drs_write_cell_in(s, cell, drs_cell_payload(cell, words + 1), s->record);
    }
}

DRS_SERVICE(attach_draft)
{
    drift_scripts *s = drs_scripts(machine);
    const drift_entity entity = drs_entity_of(*words);
    if (may_attach(s, entity, s->bound.schemas[c]) && pay_to_set(s, entity, s->bound.schemas[c])) {
        set_whole(s, entity, s->bound.schemas[c]);
    }
}

DRS_SERVICE(create)
{
    drift_scripts *s = drs_scripts(machine);
    s->instance = drs_create_entity(s);
    words->whole = (int64_t)drift_entity_to_number(s->instance);
}

drift_entity drs_instantiate(drift_scripts *s, const char *prefab)
{
    const uint32_t function = drs_require_function(s, prefab, DRS_ROLE_PREFAB);
    s->instance = (drift_entity){0};
    if (function != DRS_NONE && drs_prepare(s, function) && !drs_run(s, function) &&
        s->instance.generation) {
        drift_entity_destroy_now(s->desc.entities, s->instance);
    }
    return s->instance;
}

DRS_SERVICE(attach)
{
    drift_scripts *s = drs_scripts(machine);
    if (drs_has_components(s)) {
        drs_attach(s, drs_entity_of(*words), s->bound.schemas[c]);
    }
}

DRS_SERVICE(detach)
{
    drift_scripts *s = drs_scripts(machine);
    if (drs_has_components(s) && drs_may_change(s, s->bound.schemas[c]->name) &&
        drs_spend(s, DRS_DEAR)) {
        drift_entity_remove(s->view, drs_entity_of(*words), s->bound.schemas[c]);
        drs_check_rights(s);
    }
}

DRS_SERVICE(has_component)
{
    drift_scripts *s = drs_scripts(machine);
    words->whole = drs_has_components(s) &&
                   drift_entity_has(s->view, drs_entity_of(*words), s->bound.schemas[c]);
    drs_check_rights(s);
}
