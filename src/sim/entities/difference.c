// Finds the entity, component and field in which a snapshot differs.
#include "base/snapshot.h"
#include "sim/entities/core.h"

static bool slots_differ(const drift_entity_core *core, const drift_snapshot *snapshot,
                         drift_entity_difference *difference)
{
    uint32_t count;
    const drift_slot *saved = drift_snapshot_records(snapshot, core->slots, &count);
    drift_difference where;
    if (!drift_snapshot_differs(snapshot, core->state, core->slots, &where)) {
        return false;
    }
    difference->entity = drift_slot_entity(core, where.record);
    if (!difference->entity.generation) {
        const uint32_t mark = where.record < count ? saved[where.record].mark : 0;
        difference->entity = (drift_entity){where.record, mark % DRIFT_GENERATION_COUNT};
    }
    return true;
}

static bool table_differs(const drift_entity_core *core, const drift_table *table,
                          const drift_snapshot *snapshot, drift_entity_difference *difference)
{
    uint32_t count;
    drift_difference where;
    difference->component = table->schema;
    if (drift_snapshot_differs(snapshot, core->state, table->owners, &where)) {
        const drift_entity *saved = drift_snapshot_records(snapshot, table->owners, &count);
        const bool lost =
            where.record < count && drift_table_row(table, saved[where.record]) == DRIFT_NO_ROW;
        difference->entity = lost || where.record >= table->owners->count
                                 ? saved[where.record]
                                 : drift_table_owner(table, where.record);
        return true;
    }
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        const drift_state_array *column = table->columns[i];
        const char *saved = drift_snapshot_records(snapshot, column, &count);
        if (count == column->count &&
            drift_snapshot_differs(snapshot, core->state, column, &where)) {
            difference->entity = drift_table_owner(table, where.record);
            difference->field = &table->schema->fields[i];
            difference->value = drift_state_read(column, where.record);
            difference->saved = saved + (size_t)where.record * column->record_size;
            return true;
        }
    }
    return false;
}

bool drift_entities_differ(const drift_entities *entities, const drift_snapshot *snapshot,
                           drift_entity_difference *difference)
{
    const drift_entity_core *core = entities->core;
    *difference = (drift_entity_difference){0};
    bool differ = slots_differ(core, snapshot, difference);
    for (uint32_t i = 0; !differ && i < core->tables.count; ++i) {
        differ = table_differs(core, core->tables.items[i], snapshot, difference);
    }
    if (!differ) {
        *difference = (drift_entity_difference){0};
    }
    return differ;
}
