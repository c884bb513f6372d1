#include "model.h"

const drift_schema *const kind_schemas[KINDS] = {&drift_transform_schema,
                                                 &drift_parent_schema,
                                                 &health_schema,
                                                 &pace_schema,
                                                 &sign_schema,
                                                 &tag_schema};

drift_entity model_handle(const model *m, uint32_t slot)
{
    return slot < m->slot_count && m->entities[slot].alive
               ? (drift_entity){slot, m->entities[slot].generation}
               : (drift_entity){0};
}

uint32_t model_parent(const model *m, uint32_t slot)
{
    return m->entities[slot].has[PARENT] ? m->entities[slot].values[PARENT] : NO_SLOT;
}

bool model_descends_from(const model *m, uint32_t slot, uint32_t ancestor)
{
    while (slot != NO_SLOT && slot != ancestor) {
        slot = model_parent(m, slot);
    }
    return slot == ancestor;
}

static void append(slot_list *list, uint32_t slot)
{
    list->slots[list->count++] = slot;
}

static void take_out(slot_list *list, uint32_t slot)
{
    for (uint32_t i = 0; i < list->count; ++i) {
        if (list->slots[i] == slot) {
            list->slots[i] = list->slots[--list->count];
        }
    }
}

static void note_change(model *m, uint32_t slot, kind k)
{
    m->entities[slot].heard |= k == HEALTH;
    for (uint32_t each = 0; (k == TRANSFORM || k == PARENT) && each < m->slot_count; ++each) {
        m->entities[each].heard |=
            m->entities[each].has[HEALTH] && model_descends_from(m, each, slot);
    }
}

uint32_t model_create(model *m, uint32_t name)
{
    const uint32_t slot = m->free.count ? m->free.slots[--m->free.count] : m->slot_count++;
    model_entity *made = &m->entities[slot];
    *made = (model_entity){
        .generation = made->generation + 1, .name = name, .alive = true, .heard = made->heard};
    return slot;
}

void model_destroy(model *m, uint32_t slot)
{
    for (uint32_t child = 0; child < m->slot_count; ++child) {
        if (model_parent(m, child) == slot) {
            model_destroy(m, child);
        }
    }
    for (kind k = 0; k < KINDS; ++k) {
        model_remove(m, slot, k);
    }
    m->entities[slot].alive = false;
    append(&m->free, slot);
}

void model_set(model *m, uint32_t slot, kind k, uint32_t value)
{
    model_entity *entity = &m->entities[slot];
    const bool adopted = k == PARENT && value != NO_SLOT && value != model_parent(m, slot);
    if (!entity->has[k] && !entity->parked) {
        append(&m->rows[k], slot);
    }
    entity->has[k] = true;
    entity->values[k] = value;
    if (adopted) {
        model_park(m, slot, false);
    }
    note_change(m, slot, k);
}

void model_remove(model *m, uint32_t slot, kind k)
{
    if (m->entities[slot].has[k]) {
        m->entities[slot].has[k] = false;
        take_out(&m->rows[k], slot);
        note_change(m, slot, k);
    }
}

static void update_parking(model *m, uint32_t slot)
{
    model_entity *entity = &m->entities[slot];
    const uint32_t parent = model_parent(m, slot);
    const bool parked = entity->told_to_park || (parent != NO_SLOT && m->entities[parent].parked);
    for (kind k = 0; entity->parked != parked && k < KINDS; ++k) {
        if (entity->has[k]) {
            (parked ? take_out : append)(&m->rows[k], slot);
            entity->heard |= k == HEALTH;
        }
    }
    entity->parked = parked;
    for (uint32_t child = 0; child < m->slot_count; ++child) {
        if (model_parent(m, child) == slot) {
            update_parking(m, child);
        }
    }
}

void model_park(model *m, uint32_t slot, bool parked)
{
    m->entities[slot].told_to_park = parked;
    update_parking(m, slot);
}
