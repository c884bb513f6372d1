// Reading and writing one entity's components.
#include "sim/entities/core.h"

#include <string.h>

const drift_schema *drift_component_at(const drift_entities *entities, uint32_t index)
{
    return index < entities->core->tables.count ? entities->core->tables.items[index]->schema
                                                : NULL;
}

const drift_schema *drift_component_find(const drift_entities *entities, const char *name)
{
    for (uint32_t i = 0; drift_component_at(entities, i); ++i) {
        if (strcmp(drift_component_at(entities, i)->name, name) == 0) {
            return drift_component_at(entities, i);
        }
    }
    return NULL;
}

uint32_t drift_component_count(const drift_entities *entities, const drift_schema *component)
{
    const drift_table *table = drift_table_use(entities, component, DRIFT_RIGHT_READ);
    return table ? table->active : 0;
}

drift_entity drift_component_owner(const drift_entities *entities, const drift_schema *component,
                                   uint32_t row)
{
    const drift_table *table = drift_table_use(entities, component, DRIFT_RIGHT_READ);
    return table && row < table->active ? drift_table_owner(table, row) : (drift_entity){0};
}

static bool put_parent(drift_entity_core *core, drift_entity child, const drift_parent *parent,
                       drift_error *error)
{
    if (!drift_check_parent(core, child, parent->entity, error)) {
        return false;
    }
    const bool adopted = parent->entity.generation &&
                         !drift_entity_equal(parent->entity, drift_parent_of(core, child).entity);
    drift_table_write(core, core->parents, child, parent);
    drift_relist_child(core, child);
    if (adopted) {
        drift_entity_set_parked(&core->root, child, false); // unless its parent is
    }
    drift_touch(core, core->parents, child);
    return true;
}

static bool put(drift_entity_core *core, drift_entity entity, drift_table *table, const void *value,
                drift_error *error)
{
    if (table == core->parents) {
        return put_parent(core, entity, value, error);
    }
    drift_table_write(core, table, entity, value);
    drift_touch(core, table, entity);
    return true;
}

void drift_fill_texts(drift_entities *entities, const drift_schema *schema,
                      const char *const *texts, void *record)
{
    for (uint32_t i = 0; texts && i < schema->field_count; ++i) {
        if (texts[i]) {
            *(drift_text *)((char *)record + schema->fields[i].offset) =
                drift_text_make(entities, texts[i]);
        }
    }
}

void drift_component_defaults(drift_entities *entities, const drift_schema *component, void *value)
{
    const drift_table *table = drift_table_find(entities->core, component);
    drift_schema_defaults(component, value);
    drift_fill_texts(entities, component, table ? table->default_texts : NULL, value);
}

static bool check_and_put(drift_entity_core *core, drift_entity entity, drift_table *table,
                          const void *value, drift_error *error)
{
    _Alignas(max_align_t) char tidied[DRIFT_MAX_COMPONENT_SIZE];
    if (!value && table->defaults_allowed) {
        if (!table->default_texts) {
            return put(core, entity, table, table->defaults, error);
        }
        drift_component_defaults(&core->root, table->schema, tidied);
        return put(core, entity, table, tidied, error);
    }
    const drift_schema_names names = drift_list_names(core);
    value = value ? value : table->defaults;
    if (table->conditional) {
        drift_record_tidy(table->schema, memcpy(tidied, value, table->schema->size), &names);
        value = tidied;
    }
    return drift_record_check(table->schema, value, &names, error) &&
           put(core, entity, table, value, error);
}

bool drift_entity_set(drift_entities *entities, drift_entity entity, const drift_schema *component,
                      const void *value, drift_error *error)
{
    drift_table *table = drift_table_use(entities, component, DRIFT_RIGHT_WRITE);
    if (drift_view_has_failed(entities)) {
        return drift_refuse_for_system(entities, error);
    }
    if (!table || !drift_core_alive(entities->core, entity)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "cannot set %s: %s", component->name,
                          table ? "the entity is null or has been destroyed"
                                : "it has not been registered");
    }
    const bool adopts = table == entities->core->parents;
    if ((adopts || drift_table_row(table, entity) == DRIFT_NO_ROW) &&
        !drift_may_restructure(entities, adopts ? "set a parent" : "add a component")) {
        return drift_refuse_for_system(entities, error);
    }
    return check_and_put(entities->core, entity, table, value, error);
}

bool drift_entity_put(drift_entities *entities, drift_entity entity, const drift_schema *component,
                      const void *value, drift_error *error)
{
    return put(entities->core, entity, drift_table_find(entities->core, component), value, error);
}

bool drift_entity_get(const drift_entities *entities, drift_entity entity,
                      const drift_schema *component, void *value)
{
    const drift_table *table = drift_table_use(entities, component, DRIFT_RIGHT_READ);
    const uint32_t row = drift_table_row(table, entity);
    if (row == DRIFT_NO_ROW) {
        drift_schema_defaults(component, value);
        return false;
    }
    drift_table_read(table, row, value);
    return true;
}

bool drift_entity_has(const drift_entities *entities, drift_entity entity,
                      const drift_schema *component)
{
    return drift_table_row(drift_table_use(entities, component, DRIFT_RIGHT_READ), entity) !=
           DRIFT_NO_ROW;
}

void drift_entity_remove(drift_entities *entities, drift_entity entity,
                         const drift_schema *component)
{
    drift_entity_core *core = entities->core;
    drift_table *table = drift_table_use(entities, component, DRIFT_RIGHT_WRITE);
    if (!drift_may_restructure(entities, "remove a component") ||
        drift_table_row(table, entity) == DRIFT_NO_ROW) {
        return;
    }
    if (core->deferring) {
        *(drift_doomed *)drift_state_push(core->doomed) = (drift_doomed){entity, table->name_hash};
    } else {
        drift_table_remove(core, table, entity);
    }
}

void drift_entity_remove_now(drift_entities *entities, drift_entity entity,
                             const drift_schema *component)
{
    drift_table_remove(entities->core, drift_table_find(entities->core, component), entity);
}
