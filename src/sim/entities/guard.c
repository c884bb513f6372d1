// Checks entities that came from a file, before any cache is built on them.
#include "sim/entities/core.h"

static bool refuse(drift_error *error, const char *what)
{
    return drift_fail(error, DRIFT_ERROR_FORMAT, "its %s do not agree with each other", what);
}

static const drift_text_record *text_at(const drift_entity_core *core, uint32_t index)
{
    return drift_state_read(core->texts, index);
}

static bool text_is_sound(const drift_entity_core *core, uint32_t index)
{
    const drift_text_record *text = text_at(core, index);
    const uint64_t end = (uint64_t)text->start + text->size;
    if (text->size == 0) {
        return text->named_slot == 0;
    }
    const bool named_rightly =
        text->named_slot == 0 || (drift_slot_entity(core, text->named_slot - 1).generation &&
                                  drift_slot_at(core, text->named_slot - 1)->link == index + 1);
    return named_rightly && text->start % DRIFT_TEXT_ALIGNMENT == 0 &&
           end < core->text_bytes->count &&
           *(const char *)drift_state_read(core->text_bytes, (uint32_t)end) == 0;
}

static bool texts_are_sound(const drift_entity_core *core, const drift_census *census)
{
    uint64_t room = 0;
    for (uint32_t i = 0; i < core->texts->count; ++i) {
        const uint32_t size = text_at(core, i)->size;
        room += size ? (size / DRIFT_TEXT_ALIGNMENT + UINT64_C(1)) * DRIFT_TEXT_ALIGNMENT : 0;
        if (!text_is_sound(core, i)) {
            return false;
        }
    }
    uint32_t steps = 0;
    for (uint32_t id = census->first_free_text; id != 0; id = text_at(core, id - 1)->next_free) {
        if (id > core->texts->count || text_at(core, id - 1)->size > 0 ||
            ++steps > core->texts->count) {
            return false;
        }
    }
    return room <= core->text_bytes->count && core->text_bytes->count % DRIFT_TEXT_ALIGNMENT == 0;
}

static bool slots_are_sound(const drift_entity_core *core, const drift_census *census)
{
    const uint32_t count = core->slots->count;
    uint32_t alive = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_slot *slot = drift_slot_at(core, i);
        const bool lives = slot->mark & DRIFT_SLOT_ALIVE;
        const uint32_t parking =
            slot->mark & DRIFT_SLOT_PARKED ? DRIFT_SLOT_PARKED | DRIFT_SLOT_STAYS_PARKED : 0;
        const uint32_t generation = slot->mark & ~(lives ? DRIFT_SLOT_ALIVE | parking : 0);
        const bool named_rightly =
            slot->link == 0 || (slot->link <= core->texts->count &&
                                text_at(core, slot->link - 1)->named_slot == i + 1);
        if (generation >= DRIFT_GENERATION_COUNT ||
            (lives && (generation == 0 || !named_rightly))) {
            return false;
        }
        alive += lives;
    }
    uint32_t steps = 0;
    for (uint32_t link = census->first_free_slot; link != 0;
         link = drift_slot_at(core, link - 1)->link) {
        const uint32_t mark = link <= count ? drift_slot_at(core, link - 1)->mark : 0;
        if (mark == 0 || (mark & DRIFT_SLOT_ALIVE) || ++steps > count) {
            return false;
        }
    }
    return alive == census->alive && count <= DRIFT_SLOT_COUNT;
}

static bool watches_are_sound(const drift_entity_core *core)
{
    for (uint32_t i = 0; i < core->watch_count; ++i) {
        const drift_state_array *list = core->watches[i].slots;
        for (uint32_t k = 0; k < list->count; ++k) {
            if (*(const uint32_t *)drift_state_read(list, k) >= core->slots->count) {
                return false;
            }
        }
    }
    return true;
}

// Fills `rows` with each slot's row plus one.
static bool owners_are_sound(const drift_entity_core *core, const drift_table *table,
                             uint32_t *rows)
{
    bool parked = false;
    for (uint32_t row = 0; row < table->owners->count; ++row) {
        const drift_entity owner = drift_table_owner(table, row);
        if (!drift_core_alive(core, owner) || rows[owner.slot] != 0 ||
            (parked && !drift_slot_parked(core, owner.slot))) {
            return false;
        }
        parked = drift_slot_parked(core, owner.slot);
        rows[owner.slot] = row + 1;
    }
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        if (table->columns[i]->count != table->owners->count) {
            return false;
        }
    }
    return true;
}

static bool family_is_sound(const drift_entity_core *core, const uint32_t *rows)
{
    const drift_entity *parents = core->parents->columns[0]->records;
    for (uint32_t row = 0; row < core->parents->owners->count; ++row) {
        uint32_t depth = 1;
        for (uint32_t at = row + 1; at != 0 && parents[at - 1].generation;
             at = rows[parents[at - 1].slot]) {
            if (!drift_core_alive(core, parents[at - 1]) || ++depth > DRIFT_MAX_FAMILY_DEPTH) {
                return false;
            }
        }
    }
    return true;
}

static bool values_are_sound(drift_entity_core *core, const drift_table *table, drift_error *error)
{
    const drift_schema_names names = drift_list_names(core);
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        const drift_field *field = &table->schema->fields[i];
        for (uint32_t row = 0; row < table->owners->count; ++row) {
            if (!drift_value_is_sound(field, drift_state_read(table->columns[i], row), &names)) {
                const drift_entity owner = drift_table_owner(table, row);
                return drift_fail(
                    error, DRIFT_ERROR_FORMAT,
                    "%s.%s of entity %u \"%s\" is not finite, or not one of its choices",
                    table->schema->name, field->name, owner.slot,
                    drift_entity_name(&core->root, owner));
            }
        }
    }
    return true;
}

bool drift_entities_check_values(drift_entities *entities, drift_error *error)
{
    bool sound = true;
    for (uint32_t i = 0; sound && i < entities->core->tables.count; ++i) {
        sound = values_are_sound(entities->core, entities->core->tables.items[i], error);
    }
    return sound;
}

static bool tables_are_sound(drift_entity_core *core, uint32_t *rows, drift_error *error)
{
    for (uint32_t i = 0; i < core->tables.count; ++i) {
        const drift_table *table = core->tables.items[i];
        if (!owners_are_sound(core, table, rows)) {
            return refuse(error, "entities and their components");
        }
        if (table == core->parents && !family_is_sound(core, rows)) {
            return refuse(error, "parents and children");
        }

        for (uint32_t row = 0; row < table->owners->count; ++row) {
            rows[drift_table_owner(table, row).slot] = 0;
        }
    }
    return true;
}

bool drift_entities_guard(void *user, drift_error *error)
{
    drift_entity_core *core = user;
    const drift_census *census = core->census->records;
    if (core->census->count != 1 || !slots_are_sound(core, census) || !watches_are_sound(core)) {
        return refuse(error, "entities");
    }
    if (!texts_are_sound(core, census)) {
        return refuse(error, "texts");
    }
    uint32_t *rows = drift_allocate(core->allocator, core->slots->count, sizeof(*rows));
    const bool sound = tables_are_sound(core, rows, error);
    drift_free(core->allocator, rows);
    return sound && drift_entities_check_values(&core->root, error);
}
