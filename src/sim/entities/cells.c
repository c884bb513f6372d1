#include "sim/entities/cells.h"

#include "sim/entities/core.h"

const void *drift_entity_read_cell(const drift_entities *entities, drift_entity entity,
                                   const drift_schema *component, uint32_t field)
{
    const drift_table *table = drift_table_use(entities, component, DRIFT_RIGHT_READ);
    const uint32_t row = drift_table_row(table, entity);
    return row == DRIFT_NO_ROW ? NULL : drift_state_read(table->columns[field], row);
}

const drift_table *drift_component_table(const drift_entities *entities,
                                         const drift_schema *component)
{
    return drift_table_find(entities->core, component);
}

const void *drift_table_read_cell(const drift_entities *entities, const drift_table *table,
                                  drift_entity entity, uint32_t field)
{
    if (drift_right_to(entities, table) < DRIFT_RIGHT_READ) {
        return drift_entity_read_cell(entities, entity, table->schema, field); // which refuses it
    }
    const uint32_t row = drift_table_row(table, entity);
    return row == DRIFT_NO_ROW ? NULL : drift_state_read(table->columns[field], row);
}

uint32_t drift_entity_row(const drift_entities *entities, drift_entity entity,
                          const drift_schema *component)
{
    return drift_table_row(drift_table_use(entities, component, DRIFT_RIGHT_READ), entity);
}

void *drift_entity_edit_cell(drift_entities *entities, drift_entity entity,
                             const drift_schema *component, uint32_t field)
{
    const drift_table *table = drift_table_use(entities, component, DRIFT_RIGHT_WRITE);
    const uint32_t row = drift_table_row(table, entity);
    if (row == DRIFT_NO_ROW) {
        return NULL;
    }
    if (table->watches) {
        drift_touch(entities->core, table, entity);
    }
    return drift_state_edit(table->columns[field], row);
}

const char *drift_view_failure(const drift_entities *entities)
{
    return drift_view_has_failed(entities) ? entities->access->failure.message : NULL;
}

void drift_view_forgive(drift_entities *entities)
{
    entities->access->failed = false;
}

uint64_t drift_entities_text_size(const drift_entities *entities)
{
    return entities->core->text_bytes->count;
}

uint64_t drift_entities_size(const drift_entities *entities)
{
    const drift_entity_core *core = entities->core;
    uint64_t size = drift_entities_text_size(entities) +
                    (uint64_t)drift_entity_count(entities) * DRIFT_BYTES_AN_ENTITY;
    for (uint32_t i = 0; i < core->tables.count; ++i) {
        const drift_table *table = core->tables.items[i];
        size += (uint64_t)table->owners->count * table->schema->size;
    }
    return size;
}

uint32_t drift_component_rows(const drift_entities *entities, const drift_schema *component)
{
    return drift_table_find(entities->core, component)->owners->count;
}

bool drift_entities_in_system(const drift_entities *entities)
{
    return entities->core->deferring;
}

void drift_component_set_default_texts(drift_entities *entities, const drift_schema *component,
                                       const char *const *texts)
{
    drift_table_find(entities->core, component)->default_texts = texts;
}

drift_arena *drift_entities_keep(drift_entities *entities)
{
    entities->core->kept.allocator = entities->core->allocator;
    return &entities->core->kept;
}

void drift_component_reshape(drift_entities *entities, drift_schema *component,
                             const drift_schema *shape, drift_record_carrier *carry, void *user)
{
    drift_entity_core *core = entities->core;
    drift_table *table = drift_table_find(core, component);
    const uint32_t count = carry ? table->owners->count : 0;
    char *records = drift_allocate(core->allocator, count + 1, shape->size + 1);
    for (uint32_t row = 0; row < count; ++row) {
        _Alignas(max_align_t) char old[DRIFT_MAX_COMPONENT_SIZE];
        drift_table_read(table, row, old);
        carry(user, old, records + (size_t)row * shape->size);
    }
    if (carry) {
        drift_table_drop_columns(core, table);
    }
    *component = *shape;
    drift_table_study_schema(core, table);
    if (carry) {
        drift_table_add_columns(core, table);
    }
    for (uint32_t row = 0; row < count; ++row) {
        drift_table_write(core, table, drift_table_owner(table, row),
                          records + (size_t)row * shape->size);
    }
    drift_free(core->allocator, records);
}
