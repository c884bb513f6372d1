// A component's sparse set, with a column for each field.
#include "sim/entities/store.h"

#include "base/schema.h"

#include <string.h>

drift_store *drift_store_find(const drift_entities *entities, const drift_schema *schema)
{
    uint32_t index;
    return drift_map_find(&entities->stores_by_schema, (uintptr_t)schema, &index)
               ? entities->stores.items[index]
               : NULL;
}

static bool check_schema(const drift_entities *entities, const drift_schema *schema,
                         drift_error *error)
{
    bool taken = strcmp(schema->name, "name") == 0;
    for (uint32_t i = 0; i < entities->stores.count; ++i) {
        taken |= strcmp(entities->stores.items[i]->schema->name, schema->name) == 0;
    }
    if (taken) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the name \"%s\" is taken, so a new component cannot have it",
                          schema->name);
    }
    if (schema->size > DRIFT_MAX_COMPONENT_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the component %s is %u bytes, and the limit is %d", schema->name,
                          schema->size, DRIFT_MAX_COMPONENT_SIZE);
    }
    for (uint32_t i = 0; i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (drift_schema_find(schema, field->name) != field || !drift_field_fits_member(field) ||
            field->offset + drift_field_size(field) > schema->size) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "%s.%s is listed twice, or its type is not that of the member",
                              schema->name, field->name);
        }
    }
    return true;
}

static drift_state_array *register_array(drift_entities *entities, const drift_schema *schema,
                                         const char *separator, const char *part, size_t size)
{
    drift_buffer name = {.allocator = entities->allocator};
    drift_buffer_print(&name, "component %s%s%s", schema->name, separator, part);
    drift_state_array *array = drift_state_register(entities->state, name.bytes, size, NULL, 0);
    drift_buffer_release(&name);
    return array;
}

bool drift_component_register(drift_entities *entities, const drift_schema *component,
                              drift_error *error)
{
    if (!check_schema(entities, component, error)) {
        return false;
    }
    drift_store *store = drift_allocate(entities->allocator, 1, sizeof(*store));
    store->schema = component;
    store->owners = register_array(entities, component, " ", "owners", sizeof(drift_entity));
    store->rows = register_array(entities, component, " ", "rows", sizeof(uint32_t));
    store->columns =
        drift_allocate(entities->allocator, component->field_count, sizeof(*store->columns));
    for (uint32_t i = 0; i < component->field_count; ++i) {
        const drift_field *field = &component->fields[i];
        store->columns[i] =
            register_array(entities, component, ".", field->name, drift_field_size(field));
    }
    drift_map_set(&entities->stores_by_schema, (uintptr_t)component, entities->stores.count);
    DRIFT_ARRAY_PUSH(entities->allocator, &entities->stores, store);
    return true;
}

void drift_stores_release(drift_entities *entities)
{
    for (uint32_t i = 0; i < entities->stores.count; ++i) {
        drift_store *store = entities->stores.items[i];
        for (uint32_t field = 0; field < store->schema->field_count; ++field) {
            drift_state_unregister(entities->state, store->columns[field]);
        }
        drift_state_unregister(entities->state, store->owners);
        drift_state_unregister(entities->state, store->rows);
        drift_free(entities->allocator, (void *)store->columns);
        drift_free(entities->allocator, store);
    }
    DRIFT_ARRAY_FREE(entities->allocator, &entities->stores);
    drift_map_release(&entities->stores_by_schema);
}

const drift_schema *drift_component_at(const drift_entities *entities, uint32_t index)
{
    return index < entities->stores.count ? entities->stores.items[index]->schema : NULL;
}

uint32_t drift_component_count(const drift_entities *entities, const drift_schema *component)
{
    const drift_store *store = drift_store_find(entities, component);
    return store ? store->owners->count : 0;
}

drift_entity drift_component_owner(const drift_entities *entities, const drift_schema *component,
                                   uint32_t row)
{
    const drift_store *store = drift_store_find(entities, component);
    return store && row < store->owners->count
               ? *(const drift_entity *)drift_state_read(store->owners, row)
               : (drift_entity){0};
}

drift_state_array *drift_store_column(const drift_store *store, size_t offset)
{
    for (uint32_t i = 0; i < store->schema->field_count; ++i) {
        if (store->schema->fields[i].offset == offset) {
            return store->columns[i];
        }
    }
    return NULL;
}

static uint32_t add_row(drift_store *store, drift_entity entity)
{
    if (entity.slot >= store->rows->count) {
        drift_state_resize(store->rows, entity.slot + 1);
    }
    *(drift_entity *)drift_state_push(store->owners) = entity;
    *(uint32_t *)drift_state_edit(store->rows, entity.slot) = store->owners->count;
    for (uint32_t i = 0; i < store->schema->field_count; ++i) {
        drift_state_push(store->columns[i]);
    }
    return store->owners->count - 1;
}

bool drift_entity_set(drift_entities *entities, drift_entity entity, const drift_schema *component,
                      const void *value, drift_error *error)
{
    drift_store *store = drift_store_find(entities, component);
    if (!store || !drift_entity_alive(entities, entity)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot set %s: %s", component->name,
                          store ? "the entity is null or has been destroyed"
                                : "it has not been registered");
    }
    _Alignas(max_align_t) char defaults[DRIFT_MAX_COMPONENT_SIZE];
    if (!value) {
        drift_schema_defaults(component, defaults);
        value = defaults;
    }
    if (!drift_schema_check(component, value, error)) {
        return false;
    }
    uint32_t row = drift_store_row(store, entity);
    row = row == DRIFT_NO_ROW ? add_row(store, entity) : row;
    for (uint32_t i = 0; i < component->field_count; ++i) {
        drift_state_array *column = store->columns[i];
        memcpy(drift_state_edit(column, row), (const char *)value + component->fields[i].offset,
               column->record_size);
    }
    drift_tell_watches(entities, store->watches, entity.slot);
    return true;
}

bool drift_entity_get(const drift_entities *entities, drift_entity entity,
                      const drift_schema *component, void *value)
{
    const drift_store *store = drift_store_find(entities, component);
    const uint32_t row = drift_store_row(store, entity);
    if (row == DRIFT_NO_ROW) {
        drift_schema_defaults(component, value);
        return false;
    }
    memset(value, 0, component->size);
    for (uint32_t i = 0; i < component->field_count; ++i) {
        const drift_state_array *column = store->columns[i];
        memcpy((char *)value + component->fields[i].offset, drift_state_read(column, row),
               column->record_size);
    }
    return true;
}

bool drift_entity_has(const drift_entities *entities, drift_entity entity,
                      const drift_schema *component)
{
    return drift_store_row(drift_store_find(entities, component), entity) != DRIFT_NO_ROW;
}

void drift_store_remove(drift_entities *entities, drift_store *store, drift_entity entity)
{
    const uint32_t row = drift_store_row(store, entity);
    if (row == DRIFT_NO_ROW) {
        return;
    }
    const drift_entity *last = drift_state_read(store->owners, store->owners->count - 1);
    *(uint32_t *)drift_state_edit(store->rows, last->slot) = row + 1;
    *(uint32_t *)drift_state_edit(store->rows, entity.slot) = 0;
    drift_state_swap_remove(store->owners, row);
    for (uint32_t i = 0; i < store->schema->field_count; ++i) {
        drift_state_swap_remove(store->columns[i], row);
    }
    drift_tell_watches(entities, store->watches, entity.slot);
}

void drift_entity_remove(drift_entities *entities, drift_entity entity,
                         const drift_schema *component)
{
    drift_store_remove(entities, drift_store_find(entities, component), entity);
}
