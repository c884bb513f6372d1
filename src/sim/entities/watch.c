#include "sim/entities/watch.h"

#include "sim/entities/store.h"

#include <assert.h>

uint32_t drift_watch_create(drift_entities *entities, const char *name,
                            const drift_schema *const *components)
{
    assert(entities->watch_count < DRIFT_MAX_WATCHES);
    const uint32_t watch = entities->watch_count++;
    entities->watches[watch] =
        drift_state_register(entities->state, name, sizeof(uint32_t), NULL, 0);
    for (; *components; ++components) {
        drift_store_find(entities, *components)->watches |= 1u << watch;
    }
    return watch;
}

void drift_tell_watches(drift_entities *entities, uint32_t watches, uint32_t slot)
{
    uint32_t untold =
        watches & ~((const drift_slot *)drift_state_read(entities->slots, slot))->watches_told;
    for (; untold; untold &= untold - 1) {
        const int watch = __builtin_ctz(untold);
        ((drift_slot *)drift_state_edit(entities->slots, slot))->watches_told |= 1u << watch;
        *(uint32_t *)drift_state_push(entities->watches[watch]) = slot;
    }
}

bool drift_watch_drain(drift_entities *entities, uint32_t watch,
                       bool (*visit)(void *user, uint32_t slot, drift_entity entity), void *user)
{
    drift_state_array *list = entities->watches[watch];
    bool all_well = true;
    for (uint32_t i = 0; i < list->count; ++i) {
        const uint32_t slot = *(const uint32_t *)drift_state_read(list, i);
        drift_slot *record = drift_state_edit(entities->slots, slot);
        record->watches_told &= ~(1u << watch);
        const drift_entity entity =
            record->alive ? (drift_entity){slot, record->generation} : (drift_entity){0};
        all_well &= visit(user, slot, entity);
    }
    drift_state_resize(list, 0);
    return all_well;
}

void *drift_entity_publish(drift_entities *entities, drift_entity entity,
                           const drift_schema *component, size_t offset)
{
    const drift_store *store = drift_store_find(entities, component);
    const uint32_t row = drift_store_row(store, entity);
    return row == DRIFT_NO_ROW ? NULL : drift_state_edit(drift_store_column(store, offset), row);
}
