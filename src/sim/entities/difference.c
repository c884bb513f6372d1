// Finds the entity, component and field in which a snapshot differs.
#include "base/snapshot.h"
#include "sim/entities/core.h"

typedef struct comparison {
    const drift_entity_core *core;
    const drift_snapshot *snapshot;
    const drift_text_record *saved_texts;
    uint32_t saved_text_count; // 0 if no text differs
    drift_entity_difference *found;
} comparison;

// Two runs that parted may each have given the same id to a text of its own.
static bool text_is_the_same(void *user, uint32_t id)
{
    const comparison *c = user;
    const drift_text_record *text = drift_state_read(c->core->texts, id - 1);
    return id > c->saved_text_count || c->saved_texts[id - 1].key == text->key;
}

static bool array_differs(const comparison *c, const drift_state_array *array, uint32_t *record)
{
    drift_difference where;
    const bool differs = drift_snapshot_differs(c->snapshot, c->core->state, array, &where);
    *record = where.record;
    return differs;
}

static bool slots_differ(const comparison *c)
{
    uint32_t slot;
    if (!array_differs(c, c->core->slots, &slot)) {
        return false;
    }
    c->found->entity = drift_slot_entity(c->core, slot);
    if (!c->found->entity.generation) {
        // It is gone: the one that the snapshot has there, or else the next that the slot held.
        uint32_t count;
        const drift_slot *saved = drift_snapshot_records(c->snapshot, c->core->slots, &count);
        c->found->entity =
            (drift_entity){slot, slot < count ? saved[slot].mark % DRIFT_GENERATION_COUNT : 1};
    }
    return true;
}

static bool names_differ(comparison *c)
{
    for (uint32_t slot = 0; c->saved_text_count > 0 && slot < c->core->slots->count; ++slot) {
        const drift_entity entity = drift_slot_entity(c->core, slot);
        const uint32_t name = entity.generation ? drift_slot_at(c->core, slot)->link : 0;
        if (name != 0 && !text_is_the_same(c, name)) {
            c->found->entity = entity;
            return true;
        }
    }
    return false;
}

static bool owners_differ(const comparison *c, const drift_table *table)
{
    uint32_t row;
    if (!array_differs(c, table->owners, &row)) {
        return false;
    }
    uint32_t count;
    const drift_entity *saved = drift_snapshot_records(c->snapshot, table->owners, &count);
    const bool lost = row < count && drift_table_row(table, saved[row]) == DRIFT_NO_ROW;
    c->found->entity =
        lost || row >= table->owners->count ? saved[row] : drift_table_owner(table, row);
    c->found->component = table->schema;
    return true;
}

static bool texts_differ(comparison *c, const drift_field *field, const drift_state_array *column,
                         uint32_t *row)
{
    const uint32_t count =
        c->saved_text_count > 0 && drift_field_holds_texts(field) ? column->count : 0;
    for (*row = 0; *row < count; ++*row) {
        if (!drift_visit_texts(c->core, field, drift_state_read(column, *row), text_is_the_same,
                               c)) {
            return true;
        }
    }
    return false;
}

static bool fields_differ(comparison *c, const drift_table *table)
{
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        const drift_field *field = &table->schema->fields[i];
        const drift_state_array *column = table->columns[i];
        uint32_t count;
        uint32_t row;
        const char *saved = drift_snapshot_records(c->snapshot, column, &count);
        if (count == column->count &&
            (array_differs(c, column, &row) || texts_differ(c, field, column, &row))) {
            *c->found = (drift_entity_difference){drift_table_owner(table, row), table->schema,
                                                  field, drift_state_read(column, row),
                                                  saved + (size_t)row * column->record_size};
            return true;
        }
    }
    return false;
}

bool drift_entities_differ(const drift_entities *entities, const drift_snapshot *snapshot,
                           drift_entity_difference *difference)
{
    const drift_entity_core *core = entities->core;
    comparison c = {.core = core, .snapshot = snapshot, .found = difference};
    uint32_t first_text;
    if (array_differs(&c, core->texts, &first_text)) {
        c.saved_texts = drift_snapshot_records(snapshot, core->texts, &c.saved_text_count);
    }
    *difference = (drift_entity_difference){0};
    bool differ = slots_differ(&c) || names_differ(&c);
    for (uint32_t i = 0; !differ && i < core->tables.count; ++i) {
        differ =
            owners_differ(&c, core->tables.items[i]) || fields_differ(&c, core->tables.items[i]);
    }
    return differ;
}
