// Entities' lives: slots, names, parking and destruction.
#include "base/text.h"
#include "sim/entities/core.h"

static const drift_state_field slot_fields[] = {
    DRIFT_STATE_FIELD(drift_slot, mark),
    DRIFT_STATE_FIELD(drift_slot, link),
};
static const drift_state_field census_fields[] = {
    DRIFT_STATE_FIELD(drift_census, alive),
    DRIFT_STATE_FIELD(drift_census, first_free_slot),
    DRIFT_STATE_FIELD(drift_census, first_free_text),
    DRIFT_STATE_FIELD(drift_census, kept_bytes),
};
static const drift_state_field text_fields[] = {
    DRIFT_STATE_FIELD(drift_text_record, key),
    DRIFT_STATE_FIELD(drift_text_record, start),
    DRIFT_STATE_FIELD(drift_text_record, size),
    DRIFT_STATE_FIELD(drift_text_record, named_slot),
    DRIFT_STATE_FIELD(drift_text_record, next_free),
};
static const drift_state_field doomed_fields[] = {
    DRIFT_STATE_FIELD(drift_doomed, entity),
    DRIFT_STATE_FIELD(drift_doomed, component),
};

uint64_t drift_entity_to_number(drift_entity entity)
{
    return (uint64_t)entity.generation << DRIFT_SLOT_BITS | entity.slot;
}

drift_entity drift_entity_from_number(uint64_t number)
{
    const uint64_t generation = number >> DRIFT_SLOT_BITS;
    return generation < DRIFT_GENERATION_COUNT
               ? (drift_entity){(uint32_t)(number % DRIFT_SLOT_COUNT), (uint32_t)generation}
               : (drift_entity){0};
}

static void mend_caches(void *user)
{
    drift_entity_core *core = user;
    drift_tables_restored(core);
    drift_texts_restored(core);
    drift_watches_restored(core);
    drift_family_restored(core);
    core->editing_transforms = false;
    drift_note_all_moved(core);
}

drift_entities *drift_entities_create(const drift_allocator *allocator, drift_state *state,
                                      drift_error *error)
{
    if (!state || drift_state_has(state, "entities.slots")) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "entities need a state that holds no others");
        return NULL;
    }
    drift_entity_core *core = drift_allocate(allocator, 1, sizeof(*core));
    core->root.core = core;
    core->allocator = allocator;
    core->state = state;
    core->scratch.allocator = allocator;
    core->tables_by_schema.allocator = allocator;
    core->texts_by_key.allocator = allocator;
    core->slots = DRIFT_STATE_REGISTER(state, "entities.slots", drift_slot, slot_fields);
    core->census = DRIFT_STATE_REGISTER(state, "entities.census", drift_census, census_fields);
    core->doomed = DRIFT_STATE_REGISTER(state, "entities.doomed", drift_doomed, doomed_fields);
    core->texts = DRIFT_STATE_REGISTER(state, "entities.texts", drift_text_record, text_fields);
    core->text_bytes = drift_state_register(state, "entities.text_bytes", 1, NULL, 0);
    drift_state_push(core->census);
    drift_state_watch(state, mend_caches, core);
    drift_state_guard(state, drift_entities_guard, core);

    drift_component_register(&core->root, &drift_transform_schema, NULL);
    drift_component_register(&core->root, &drift_parent_schema, NULL);
    core->transforms = drift_table_find(core, &drift_transform_schema);
    core->parents = drift_table_find(core, &drift_parent_schema);
    return &core->root;
}

void drift_entities_destroy(drift_entities *entities)
{
    if (!entities) {
        return;
    }
    drift_entity_core *core = entities->core;
    drift_state_array *const arrays[] = {core->slots, core->census, core->doomed, core->texts,
                                         core->text_bytes};
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        drift_state_unregister(core->state, arrays[i]);
    }
    drift_state_unwatch(core->state, core);
    drift_view_release(&core->root);
    drift_tables_release(core);
    drift_watches_release(core);
    drift_map_release(&core->texts_by_key);
    drift_arena_release(&core->scratch);
    drift_arena_release(&core->kept);
    DRIFT_ARRAY_FREE(core->allocator, &core->indexed_keys);
    DRIFT_ARRAY_FREE(core->allocator, &core->kin);
    drift_free(core->allocator, core);
}

static void set_named_slot(drift_entity_core *core, uint32_t text, uint32_t slot_plus_one)
{
    if (text != 0) {
        ((drift_text_record *)drift_state_edit(core->texts, text - 1))->named_slot = slot_plus_one;
    }
}

static uint32_t take_slot(drift_entity_core *core)
{
    drift_census *census = drift_state_edit(core->census, 0);
    census->alive += 1;
    if (census->first_free_slot == 0) {
        ((drift_slot *)drift_state_push(core->slots))->mark = 1;
        return core->slots->count - 1;
    }
    const uint32_t slot = census->first_free_slot - 1;
    census->first_free_slot = drift_slot_at(core, slot)->link;
    return slot;
}

static bool check_creation(drift_entities *entities, const char *name, drift_error *error)
{
    const drift_entity_core *core = entities->core;
    const drift_census *census = core->census->records;
    if (!drift_may_restructure(entities, "create an entity")) {
        return drift_refuse_for_system(entities, error);
    }
    if (*name == '#') {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the name \"%s\" starts with #, which stands for an entity's number",
                          name);
    }
    if (*name && drift_entity_find(entities, name).generation) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is already an entity called \"%s\"",
                          name);
    }
    return census->first_free_slot != 0 || core->slots->count < DRIFT_SLOT_COUNT ||
           drift_fail(error, DRIFT_ERROR_LIMIT, "more than %d entities, which is the limit",
                      DRIFT_SLOT_COUNT);
}

drift_entity drift_entity_create(drift_entities *entities, const char *name, drift_error *error)
{
    drift_entity_core *core = entities->core;
    name = name ? name : "";
    if (!check_creation(entities, name, error)) {
        return (drift_entity){0};
    }
    const drift_text text = drift_text_make(entities, name);
    const uint32_t index = take_slot(core);
    drift_slot *slot = drift_state_edit(core->slots, index);
    *slot = (drift_slot){slot->mark | DRIFT_SLOT_ALIVE, text.id};
    set_named_slot(core, text.id, index + 1);
    return drift_slot_entity(core, index);
}

uint32_t drift_entity_slots(const drift_entities *entities)
{
    return entities->core->slots->count;
}

drift_entity drift_entity_in_slot(const drift_entities *entities, uint32_t slot)
{
    return drift_slot_entity(entities->core, slot);
}

static void destroy_now(drift_entity_core *core, drift_entity entity)
{
    for (drift_entity child = drift_entity_first_child(&core->root, entity); child.generation;
         child = drift_entity_first_child(&core->root, entity)) {
        destroy_now(core, child);
    }
    for (uint32_t i = 0; i < core->tables.count; ++i) {
        drift_table_remove(core, core->tables.items[i], entity);
    }
    drift_census *census = drift_state_edit(core->census, 0);
    drift_slot *slot = drift_state_edit(core->slots, entity.slot);
    set_named_slot(core, slot->link, 0);
    census->alive -= 1;
    *slot = (drift_slot){(entity.generation + 1) % DRIFT_GENERATION_COUNT, 0};
    if (slot->mark != 0) {
        slot->link = census->first_free_slot;
        census->first_free_slot = entity.slot + 1;
    }
}

void drift_entity_destroy_later(drift_entities *entities, drift_entity entity)
{
    if (drift_may_restructure(entities, "destroy an entity") &&
        drift_core_alive(entities->core, entity)) {
        *(drift_doomed *)drift_state_push(entities->core->doomed) = (drift_doomed){entity, 0};
    }
}

void drift_entity_destroy(drift_entities *entities, drift_entity entity)
{
    if (entities->core->deferring) {
        drift_entity_destroy_later(entities, entity);
    } else {
        drift_entity_destroy_now(entities, entity);
    }
}

void drift_entity_destroy_now(drift_entities *entities, drift_entity entity)
{
    if (drift_core_alive(entities->core, entity)) {
        destroy_now(entities->core, entity);
    }
}

static void carry_out(drift_entity_core *core, const drift_doomed *doomed)
{
    if (doomed->component == 0) {
        drift_entity_destroy_now(&core->root, doomed->entity);
        return;
    }
    for (uint32_t i = 0; i < core->tables.count; ++i) {
        if (core->tables.items[i]->name_hash == doomed->component) {
            drift_table_remove(core, core->tables.items[i], doomed->entity);
        }
    }
}

void drift_settle(drift_entity_core *core)
{
    for (uint32_t i = 0; i < core->doomed->count; ++i) {
        carry_out(core, drift_state_read(core->doomed, i));
    }
    drift_state_resize(core->doomed, 0);
    if (core->editing_transforms) {
        core->editing_transforms = false;
        drift_note_all_moved(core);
    }
}

void drift_entities_end_tick(drift_entities *entities)
{
    if (!entities->core->deferring) {
        drift_settle(entities->core);
        drift_texts_collect(entities->core);
    }
}

bool drift_entity_is_doomed(const drift_entities *entities, drift_entity entity,
                            const drift_schema *component)
{
    const drift_entity_core *core = entities->core;
    for (uint32_t i = 0; i < core->doomed->count; ++i) {
        const drift_doomed *doomed = drift_state_read(core->doomed, i);
        drift_entity each = entity;
        while (!component && each.generation && !drift_entity_equal(each, doomed->entity)) {
            each = drift_parent_of(core, each).entity;
        }
        if (drift_entity_equal(each, doomed->entity) &&
            doomed->component == (component ? drift_table_find(core, component)->name_hash : 0)) {
            return true;
        }
    }
    return false;
}

static bool stays_parked(const drift_entity_core *core, drift_entity entity)
{
    return drift_slot_at(core, entity.slot)->mark & DRIFT_SLOT_STAYS_PARKED;
}

static void park(drift_entity_core *core, drift_entity entity, bool parked)
{
    if (drift_slot_parked(core, entity.slot) != parked) {
        ((drift_slot *)drift_state_edit(core->slots, entity.slot))->mark ^= DRIFT_SLOT_PARKED;
        for (uint32_t i = 0; i < core->tables.count; ++i) {
            drift_table_park(core, core->tables.items[i], entity);
        }
    }
    for (drift_entity child = drift_entity_first_child(&core->root, entity); child.generation;
         child = drift_entity_next_sibling(&core->root, child)) {
        park(core, child, parked || stays_parked(core, child));
    }
}

void drift_entity_set_parked(drift_entities *entities, drift_entity entity, bool parked)
{
    drift_entity_core *core = entities->core;
    if (!drift_may_restructure(entities, "park an entity") || !drift_core_alive(core, entity)) {
        return;
    }
    const drift_entity parent = drift_parent_of(core, entity).entity;
    if (stays_parked(core, entity) != (parked && parent.generation)) {
        ((drift_slot *)drift_state_edit(core->slots, entity.slot))->mark ^= DRIFT_SLOT_STAYS_PARKED;
    }
    park(core, entity, parked || drift_entity_parked(entities, parent));
}

bool drift_entity_parked_itself(const drift_entities *entities, drift_entity entity)
{
    return drift_entity_parked(entities, entity) &&
           (stays_parked(entities->core, entity) ||
            !drift_entity_parked(entities, drift_entity_parent(entities, entity)));
}

bool drift_entity_parked(const drift_entities *entities, drift_entity entity)
{
    return drift_core_alive(entities->core, entity) &&
           drift_slot_parked(entities->core, entity.slot);
}

bool drift_entity_alive(const drift_entities *entities, drift_entity entity)
{
    return drift_core_alive(entities->core, entity);
}

uint32_t drift_entity_count(const drift_entities *entities)
{
    return ((const drift_census *)entities->core->census->records)->alive;
}

drift_entity drift_entity_find(const drift_entities *entities, const char *name)
{
    const drift_entity_core *core = entities->core;
    const drift_text text = drift_text_find(core, name);
    const drift_text_record *record = text.id ? drift_state_read(core->texts, text.id - 1) : NULL;
    return record && record->named_slot ? drift_slot_entity(core, record->named_slot - 1)
                                        : (drift_entity){0};
}

drift_entity drift_entity_require(const drift_entities *entities, const char *name,
                                  drift_error *error)
{
    const drift_entity found = drift_entity_find(entities, name);
    if (found.generation) {
        return found;
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < entities->core->slots->count; ++i) {
        const char *known = drift_entity_name(entities, drift_slot_entity(entities->core, i));
        if (*known) {
            drift_suggestion_offer(&suggestion, known);
        }
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "no entity is called \"%s\"; %s", name,
               drift_suggestion_advice(&suggestion));
    return found;
}

const char *drift_entity_name(const drift_entities *entities, drift_entity entity)
{
    const drift_entity_core *core = entities->core;
    return drift_core_alive(core, entity)
               ? drift_text_read(entities, (drift_text){drift_slot_at(core, entity.slot)->link})
               : "";
}
