#include "sim/entities/watch.h"

#include "sim/entities/core.h"

#include <assert.h>

uint32_t drift_watch_create(drift_entities *entities, const char *name,
                            const drift_schema *const *subjects, bool moves)
{
    drift_entity_core *core = entities->core;
    assert(core->watch_count < DRIFT_MAX_WATCHES);
    const uint32_t number = core->watch_count++;
    drift_watch *watch = &core->watches[number];
    watch->slots = drift_state_register(core->state, name, sizeof(uint32_t), NULL, 0);
    for (; *subjects; ++subjects) {
        drift_table *table = drift_table_find(core, *subjects);
        table->watches |= 1u << number;
        DRIFT_ARRAY_PUSH(core->allocator, &watch->subjects, table);
    }
    core->move_watches |= (uint32_t)moves << number;
    return number;
}

void drift_watches_release(drift_entity_core *core)
{
    for (uint32_t i = 0; i < core->watch_count; ++i) {
        drift_state_unregister(core->state, core->watches[i].slots);
        DRIFT_ARRAY_FREE(core->allocator, &core->watches[i].places);
        DRIFT_ARRAY_FREE(core->allocator, &core->watches[i].subjects);
    }
}

static uint32_t listed_at(const drift_watch *watch, uint32_t place)
{
    return ((const uint32_t *)watch->slots->records)[place];
}

static uint32_t *place_of(const drift_entity_core *core, drift_watch *watch, uint32_t slot)
{
    if (slot >= watch->places.count) {
        DRIFT_ARRAY_RESIZE(core->allocator, &watch->places, core->slots->capacity);
    }
    return &watch->places.items[slot];
}

void drift_watches_restored(drift_entity_core *core)
{
    for (uint32_t i = 0; i < core->watch_count; ++i) {
        drift_watch *watch = &core->watches[i];
        for (uint32_t place = 0; place < watch->slots->count; ++place) {
            *place_of(core, watch, listed_at(watch, place)) = place;
        }
    }
}

void drift_tell_watches(drift_entity_core *core, uint32_t watches, drift_entity entity)
{
    for (; watches; watches &= watches - 1) {
        drift_watch *watch = &core->watches[__builtin_ctz(watches)];
        uint32_t *place = place_of(core, watch, entity.slot);
        if (*place >= watch->slots->count || listed_at(watch, *place) != entity.slot) {
            *place = watch->slots->count;
            *(uint32_t *)drift_state_push(watch->slots) = entity.slot;
        }
    }
}

static void tell_of_move(drift_entity_core *core, drift_entity entity)
{
    uint32_t watches = core->transforms->watches;
    for (uint32_t rest = core->move_watches; rest; rest &= rest - 1) {
        const int number = __builtin_ctz(rest);
        const drift_watch *watch = &core->watches[number];
        for (uint32_t i = 0; i < watch->subjects.count; ++i) {
            watches |= (uint32_t)(drift_table_row(watch->subjects.items[i], entity) != DRIFT_NO_ROW)
                       << number;
        }
    }
    drift_tell_watches(core, watches, entity);
}

static void move_carried(drift_entity_core *core, drift_entity parent)
{
    for (drift_entity child = drift_entity_first_child(&core->root, parent); child.generation;
         child = drift_entity_next_sibling(&core->root, child)) {
        if (drift_parent_of(core, child).carries) {
            drift_note_move(core, child);
            tell_of_move(core, child);
            move_carried(core, child);
        }
    }
}

void drift_touch(drift_entity_core *core, const drift_table *table, drift_entity entity)
{
    drift_tell_watches(core, table->watches, entity);
    if (table == core->transforms || table == core->parents) {
        drift_note_move(core, entity);
        tell_of_move(core, entity);
        move_carried(core, entity);
    }
}

// What was written through the last edit may have come after the indexes had followed it.
//
// How much of that they see early depends on when they are refreshed. So the first edit of a system
// or tick has them all refreshed, and from then on a restored state's are like any other's.
static void begin_transform_edit(drift_entity_core *core)
{
    const uint64_t end = core->move_count;
    if (!core->editing_transforms || end - core->edit_start > DRIFT_MOVES_KEPT / 2) {
        drift_note_all_moved(core);
    } else {
        for (uint64_t move = core->edit_start; move < end; ++move) {
            drift_note_move(core, core->moves[move % DRIFT_MOVES_KEPT]);
        }
    }
    core->editing_transforms = true;
    core->edit_start = core->move_count;
}

void drift_touch_run(drift_entity_core *core, const drift_table *table, const drift_entity *run,
                     uint32_t count)
{
    const bool moves = table == core->transforms;
    if (moves) {
        begin_transform_edit(core);
    }
    if (table->watches || (moves && (core->move_watches || core->parents->owners->count > 0))) {
        for (uint32_t i = 0; i < count; ++i) {
            drift_touch(core, table, run[i]);
        }
    } else if (moves && count > DRIFT_MOVES_KEPT) {
        drift_note_all_moved(core);
    } else if (moves) {
        for (uint32_t i = 0; i < count; ++i) {
            drift_note_move(core, run[i]);
        }
    }
}

void drift_watch_tell(drift_entities *entities, uint32_t number, uint32_t slot)
{
    if (slot < entities->core->slots->count) {
        drift_tell_watches(entities->core, 1u << number, (drift_entity){.slot = slot});
    }
}

void drift_watch_tell_all(drift_entities *entities, uint32_t number)
{
    const drift_watch *watch = &entities->core->watches[number];
    for (uint32_t i = 0; i < watch->subjects.count; ++i) {
        const drift_table *table = watch->subjects.items[i];
        for (uint32_t row = 0; row < table->active; ++row) {
            drift_tell_watches(entities->core, 1u << number, drift_table_owner(table, row));
        }
    }
}

const drift_state_array *drift_watch_list(const drift_entities *entities, uint32_t number)
{
    return entities->core->watches[number].slots;
}

bool drift_watch_drain(drift_entities *entities, uint32_t number,
                       bool (*visit)(void *user, uint32_t slot, drift_entity entity), void *user)
{
    drift_entity_core *core = entities->core;
    drift_watch *watch = &core->watches[number];
    bool all_well = true;
    for (uint32_t i = 0; i < watch->slots->count; ++i) {
        const uint32_t slot = listed_at(watch, i);
        *place_of(core, watch, slot) = UINT32_MAX; // so that a visit may list it again
        all_well &= visit(user, slot,
                          drift_slot_parked(core, slot) ? (drift_entity){0}
                                                        : drift_slot_entity(core, slot));
    }
    if (watch->slots->count > 0) {
        drift_state_resize(watch->slots, 0);
    }
    return all_well;
}

void *drift_entity_publish(drift_entities *entities, drift_entity entity,
                           const drift_schema *component, size_t offset)
{
    drift_entity_core *core = entities->core;
    const drift_table *table = drift_table_find(core, component);
    const uint32_t row = drift_table_row(table, entity);
    if (row == DRIFT_NO_ROW) {
        return NULL;
    }
    if (table == core->transforms) {
        drift_note_move(core, entity);
        move_carried(core, entity);
    }
    return drift_state_edit(drift_table_column(table, offset), row);
}
