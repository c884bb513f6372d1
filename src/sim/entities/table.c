// A component's sparse set, with a column for each field.
#include "base/snapshot.h"
#include "sim/entities/core.h"

#include <string.h>

drift_table *drift_table_find(const drift_entity_core *core, const drift_schema *schema)
{
    uint32_t index;
    return drift_map_find(&core->tables_by_schema, (uintptr_t)schema, &index)
               ? core->tables.items[index]
               : NULL;
}

static bool check_schema(const drift_entities *entities, const drift_schema *schema,
                         drift_error *error)
{
    if (!drift_schema_validate(schema, false, error)) {
        return false;
    }
    // Those two are a scene's own words for an entity.
    if (drift_component_find(entities, schema->name) || strcmp(schema->name, "name") == 0 ||
        strcmp(schema->name, "overrides") == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the name \"%s\" is taken, so a new component cannot have it",
                          schema->name);
    }
    if (schema->size > DRIFT_MAX_COMPONENT_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the component %s is %u bytes, and the limit is %d", schema->name,
                          schema->size, DRIFT_MAX_COMPONENT_SIZE);
    }
    if (entities->core->deferring || strchr(schema->name, '.')) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot register %s: %s", schema->name,
                          entities->core->deferring ? "a system is running"
                                                    : "a component's name has no dot");
    }
    return true;
}

static bool is_conditional(const drift_schema *schema)
{
    bool conditional = false;
    for (uint32_t i = 0; !conditional && i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        conditional = field->given || field->type == DRIFT_FIELD_VARIANT ||
                      (field->type == DRIFT_FIELD_STRUCT && is_conditional(field->schema));
    }
    return conditional;
}

static drift_state_array *register_array(drift_entity_core *core, const drift_schema *schema,
                                         const drift_field *field)
{
    drift_buffer name = {.allocator = core->allocator};
    drift_buffer_print(&name, DRIFT_COMPONENT_ARRAY_PREFIX "%s%s%s", schema->name, field ? "." : "",
                       field ? field->name : "");
    drift_state_array *array = drift_state_register(
        core->state, name.bytes, field ? drift_field_size(field) : sizeof(drift_entity), NULL, 0);
    drift_buffer_release(&name);
    return array;
}

void drift_table_study_schema(drift_entity_core *core, drift_table *table)
{
    const drift_schema_names names = drift_list_names(core);
    drift_error ignored;
    table->conditional = is_conditional(table->schema);
    drift_free(core->allocator, table->defaults);
    table->defaults = drift_allocate(core->allocator, 1, table->schema->size);
    drift_schema_defaults(table->schema, table->defaults);
    table->defaults_allowed = drift_record_check(table->schema, table->defaults, &names, &ignored);
}

void drift_table_add_columns(drift_entity_core *core, drift_table *table)
{
    const drift_schema *schema = table->schema;
    table->columns = drift_allocate(core->allocator, schema->field_count, sizeof(*table->columns));
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        table->columns[i] = register_array(core, schema, &schema->fields[i]);
        drift_state_resize(table->columns[i], table->owners->count);
    }
}

void drift_table_drop_columns(drift_entity_core *core, drift_table *table)
{
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        drift_state_unregister(core->state, table->columns[i]);
    }
    drift_free(core->allocator, (void *)table->columns);
}

bool drift_component_register(drift_entities *entities, const drift_schema *component,
                              drift_error *error)
{
    drift_entity_core *core = entities->core;
    if (!check_schema(entities, component, error)) {
        return false;
    }
    drift_table *table = drift_allocate(core->allocator, 1, sizeof(*table));
    table->schema = component;
    table->name_hash = drift_hash_text(component->name);
    table->index = core->tables.count;
    drift_table_study_schema(core, table);
    table->owners = register_array(core, component, NULL);
    drift_table_add_columns(core, table);
    drift_map_set(&core->tables_by_schema, (uintptr_t)component, table->index);
    DRIFT_ARRAY_PUSH(core->allocator, &core->tables, table);
    return true;
}

void drift_tables_release(drift_entity_core *core)
{
    for (uint32_t i = 0; i < core->tables.count; ++i) {
        drift_table *table = core->tables.items[i];
        drift_table_drop_columns(core, table);
        drift_state_unregister(core->state, table->owners);
        DRIFT_ARRAY_FREE(core->allocator, &table->rows);
        drift_free(core->allocator, table->defaults);
        drift_free(core->allocator, table);
    }
    DRIFT_ARRAY_FREE(core->allocator, &core->tables);
    drift_map_release(&core->tables_by_schema);
}

drift_state_array *drift_component_array(const drift_entities *entities,
                                         const drift_schema *component, const drift_field *field)
{
    const drift_table *table = drift_table_find(entities->core, component);
    return field ? drift_table_column(table, field->offset) : table->owners;
}

bool drift_is_component_array(const drift_state_array *array)
{
    return strncmp(drift_state_layout_of(array).name, DRIFT_COMPONENT_ARRAY_PREFIX,
                   strlen(DRIFT_COMPONENT_ARRAY_PREFIX)) == 0;
}

static void note_row(const drift_entity_core *core, drift_table *table, uint32_t row)
{
    const uint32_t slot = drift_table_owner(table, row).slot;
    if (slot >= table->rows.count) {
        // As far as the slots have room, so that a tick which adds none allocates nothing here.
        DRIFT_ARRAY_RESIZE(core->allocator, &table->rows, core->slots->capacity);
    }
    table->rows.items[slot] = row;
}

static void swap_records(drift_state_array *array, uint32_t a, uint32_t b)
{
    char held[DRIFT_MAX_COMPONENT_SIZE];
    void *first = drift_state_edit(array, a);
    void *second = drift_state_edit(array, b);
    memcpy(held, first, array->record_size);
    memcpy(first, second, array->record_size);
    memcpy(second, held, array->record_size);
}

static void swap_rows(const drift_entity_core *core, drift_table *table, uint32_t a, uint32_t b)
{
    table->version += 1;
    if (a == b) {
        return;
    }
    swap_records(table->owners, a, b);
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        swap_records(table->columns[i], a, b);
    }
    note_row(core, table, a);
    note_row(core, table, b);
}

static void move_record(drift_state_array *array, uint32_t from, uint32_t to)
{
    memcpy(drift_state_edit(array, to), drift_state_read(array, from), array->record_size);
}

static void move_row(const drift_entity_core *core, drift_table *table, uint32_t from, uint32_t to)
{
    if (from == to) {
        return;
    }
    move_record(table->owners, from, to);
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        move_record(table->columns[i], from, to);
    }
    note_row(core, table, to);
}

static void resize(drift_table *table, uint32_t count)
{
    table->version += 1;
    drift_state_resize(table->owners, count);
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        drift_state_resize(table->columns[i], count);
    }
}

static uint32_t add_row(drift_entity_core *core, drift_table *table, drift_entity entity)
{
    const uint32_t last = table->owners->count;
    resize(table, last + 1);
    *(drift_entity *)drift_state_edit(table->owners, last) = entity;
    note_row(core, table, last);
    drift_note_move(core, entity);
    if (drift_slot_parked(core, entity.slot)) {
        return last;
    }
    swap_rows(core, table, last, table->active);
    return table->active++;
}

void drift_table_read(const drift_table *table, uint32_t row, void *value)
{
    memset(value, 0, table->schema->size);
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        const drift_state_array *column = table->columns[i];
        memcpy((char *)value + table->schema->fields[i].offset, drift_state_read(column, row),
               column->record_size);
    }
}

void drift_table_write(drift_entity_core *core, drift_table *table, drift_entity entity,
                       const void *value)
{
    uint32_t row = drift_table_row(table, entity);
    row = row == DRIFT_NO_ROW ? add_row(core, table, entity) : row;
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        drift_state_array *column = table->columns[i];
        memcpy(drift_state_edit(column, row), (const char *)value + table->schema->fields[i].offset,
               column->record_size);
    }
}

void drift_table_remove(drift_entity_core *core, drift_table *table, drift_entity entity)
{
    uint32_t row = drift_table_row(table, entity);
    if (row == DRIFT_NO_ROW) {
        return;
    }
    if (row < table->active) {
        move_row(core, table, --table->active, row);
        row = table->active;
    }
    move_row(core, table, table->owners->count - 1, row);
    resize(table, table->owners->count - 1);
    if (table == core->parents) {
        drift_relist_child(core, entity);
    }
    drift_touch(core, table, entity);
}

void drift_table_park(drift_entity_core *core, drift_table *table, drift_entity entity)
{
    const uint32_t row = drift_table_row(table, entity);
    if (row == DRIFT_NO_ROW) {
        return;
    }
    if (drift_slot_parked(core, entity.slot)) {
        swap_rows(core, table, row, --table->active);
    } else {
        swap_rows(core, table, row, table->active++);
    }
    // Its descendants are being parked too, and each tells of itself.
    drift_note_move(core, entity);
    drift_tell_watches(core, table->watches, entity);
}

static uint32_t count_active(const drift_entity_core *core, const drift_table *table)
{
    uint32_t low = 0;
    uint32_t high = table->owners->count;
    while (low < high) {
        const uint32_t middle = high - 1 - (high - 1 - low) / 2;
        if (drift_slot_parked(core, drift_table_owner(table, middle).slot)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

void drift_tables_restored(drift_entity_core *core)
{
    uint32_t first = 0;
    uint32_t end = 0;
    const bool slots_changed = drift_state_next_restored(core->slots, &first, &end);
    for (uint32_t i = 0; i < core->tables.count; ++i) {
        drift_table *table = core->tables.items[i];
        for (end = 0; drift_state_next_restored(table->owners, &first, &end);) {
            table->version += 1;
            for (uint32_t row = first; row < end && row < table->owners->count; ++row) {
                note_row(core, table, row);
            }
        }
        if (slots_changed || end != 0) {
            table->active = count_active(core, table);
        }
    }
}
