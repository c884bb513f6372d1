#include "base/text.h"
#include "sim/entities/store.h"

enum {
    SLOT_BITS = 26,
    SLOT_COUNT = 1 << SLOT_BITS,
    GENERATION_COUNT = 1 << 27,
};

static const drift_state_field slot_fields[] = {
    DRIFT_STATE_FIELD(drift_slot, generation),
    DRIFT_STATE_FIELD(drift_slot, alive),
    DRIFT_STATE_FIELD(drift_slot, name),
    DRIFT_STATE_FIELD(drift_slot, watches_told),
};
static const drift_state_field text_fields[] = {
    DRIFT_STATE_FIELD(drift_text_record, running_hash),
    DRIFT_STATE_FIELD(drift_text_record, size),
    DRIFT_STATE_FIELD(drift_text_record, start),
    DRIFT_STATE_FIELD(drift_text_record, named_slot),
};

uint64_t drift_entity_to_number(drift_entity entity)
{
    return (uint64_t)entity.generation << SLOT_BITS | entity.slot;
}

drift_entity drift_entity_from_number(uint64_t number)
{
    return (drift_entity){(uint32_t)(number % SLOT_COUNT), (uint32_t)(number >> SLOT_BITS)};
}

drift_entities *drift_entities_create(const drift_allocator *allocator, drift_state *state,
                                      drift_error *error)
{
    if (!state || drift_state_has(state, "entities.slots")) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "entities need a state that holds no others");
        return NULL;
    }
    drift_entities *entities = drift_allocate(allocator, 1, sizeof(*entities));
    entities->allocator = allocator;
    entities->state = state;
    entities->stores_by_schema.allocator = allocator;
    entities->texts_by_hash.allocator = allocator;
    entities->slots = DRIFT_STATE_REGISTER(state, "entities.slots", drift_slot, slot_fields);
    entities->free_slots =
        drift_state_register(state, "entities.free_slots", sizeof(uint32_t), NULL, 0);
    entities->texts = DRIFT_STATE_REGISTER(state, "entities.texts", drift_text_record, text_fields);
    entities->text_bytes = drift_state_register(state, "entities.text_bytes", 1, NULL, 0);
    drift_state_watch(state, drift_texts_restored, entities);
    return entities;
}

void drift_entities_destroy(drift_entities *entities)
{
    if (!entities) {
        return;
    }
    drift_state *state = entities->state;
    drift_stores_release(entities);
    for (uint32_t i = 0; i < entities->watch_count; ++i) {
        drift_state_unregister(state, entities->watches[i]);
    }
    drift_state_unregister(state, entities->slots);
    drift_state_unregister(state, entities->free_slots);
    drift_state_unregister(state, entities->texts);
    drift_state_unregister(state, entities->text_bytes);
    drift_state_unwatch(state, entities);
    drift_map_release(&entities->texts_by_hash);
    drift_free(entities->allocator, entities);
}

static const drift_slot *slot_of(const drift_entities *entities, drift_entity entity)
{
    const drift_slot *slot = entity.slot < entities->slots->count
                                 ? drift_state_read(entities->slots, entity.slot)
                                 : NULL;
    return slot && slot->alive && slot->generation == entity.generation ? slot : NULL;
}

static void set_named_slot(drift_entities *entities, drift_text name, uint32_t slot_plus_one)
{
    if (name.id != 0) {
        ((drift_text_record *)drift_state_edit(entities->texts, name.id - 1))->named_slot =
            slot_plus_one;
    }
}

static uint32_t take_slot(drift_entities *entities)
{
    drift_state_array *free_slots = entities->free_slots;
    if (free_slots->count > 0) {
        const uint32_t slot =
            *(const uint32_t *)drift_state_read(free_slots, free_slots->count - 1);
        drift_state_resize(free_slots, free_slots->count - 1);
        return slot;
    }
    ((drift_slot *)drift_state_push(entities->slots))->generation = 1;
    // So that destroying never allocates.
    drift_state_reserve(free_slots, entities->slots->capacity);
    return entities->slots->count - 1;
}

drift_entity drift_entity_create(drift_entities *entities, const char *name, drift_error *error)
{
    if (name && drift_entity_find(entities, name).generation) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is already an entity called \"%s\"", name);
        return (drift_entity){0};
    }
    if (entities->free_slots->count == 0 && entities->slots->count == SLOT_COUNT) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "more than %d entities, which is the limit",
                   SLOT_COUNT);
        return (drift_entity){0};
    }
    const drift_text text = drift_text_make(entities, name ? name : "");
    const uint32_t index = take_slot(entities);
    drift_slot *slot = drift_state_edit(entities->slots, index);
    slot->alive = true;
    slot->name = text;
    set_named_slot(entities, text, index + 1);
    return (drift_entity){index, slot->generation};
}

void drift_entity_destroy(drift_entities *entities, drift_entity entity)
{
    if (!slot_of(entities, entity)) {
        return;
    }
    for (uint32_t i = 0; i < entities->stores.count; ++i) {
        drift_store_remove(entities, entities->stores.items[i], entity);
    }
    drift_slot *slot = drift_state_edit(entities->slots, entity.slot);
    set_named_slot(entities, slot->name, 0);
    slot->alive = false;
    slot->name = (drift_text){0};
    slot->generation = (slot->generation + 1) % GENERATION_COUNT;
    if (slot->generation != 0) {
        *(uint32_t *)drift_state_push(entities->free_slots) = entity.slot;
    }
}

bool drift_entity_alive(const drift_entities *entities, drift_entity entity)
{
    return slot_of(entities, entity) != NULL;
}

uint32_t drift_entity_count(const drift_entities *entities)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < entities->slots->count; ++i) {
        count += ((const drift_slot *)drift_state_read(entities->slots, i))->alive;
    }
    return count;
}

drift_entity drift_entity_find(const drift_entities *entities, const char *name)
{
    const drift_text text = drift_text_find(entities, name);
    const drift_text_record *record =
        text.id ? drift_state_read(entities->texts, text.id - 1) : NULL;
    if (!record || record->named_slot == 0) {
        return (drift_entity){0};
    }
    const drift_slot *slot = drift_state_read(entities->slots, record->named_slot - 1);
    return (drift_entity){record->named_slot - 1, slot->generation};
}

drift_entity drift_entity_require(const drift_entities *entities, const char *name,
                                  drift_error *error)
{
    const drift_entity found = drift_entity_find(entities, name);
    if (found.generation) {
        return found;
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < entities->slots->count; ++i) {
        const drift_slot *slot = drift_state_read(entities->slots, i);
        if (slot->name.id != 0) {
            drift_suggestion_offer(&suggestion, drift_text_read(entities, slot->name));
        }
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "no entity is called \"%s\"; %s", name,
               drift_suggestion_advice(&suggestion));
    return found;
}

const char *drift_entity_name(const drift_entities *entities, drift_entity entity)
{
    const drift_slot *slot = slot_of(entities, entity);
    return slot ? drift_text_read(entities, slot->name) : "";
}
