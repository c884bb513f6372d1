// How entities and components are kept.
#ifndef DRIFT_ENTITIES_STORE_H
#define DRIFT_ENTITIES_STORE_H

#include "base/array.h"
#include "base/hash.h"
#include "base/state.h"
#include "drift/entities.h"

#define DRIFT_NO_ROW UINT32_MAX

enum {
    DRIFT_MAX_WATCHES = 32
};

typedef struct drift_slot {
    uint32_t generation; // 0 once it has used them all, and is retired
    uint32_t alive;
    drift_text name;
    uint32_t watches_told; // a bit for each watch whose list holds it
} drift_slot;

typedef struct drift_store {
    const drift_schema *schema;
    drift_state_array *owners; // the entity of each row
    drift_state_array *rows;   // for each slot, its row plus one
    drift_state_array **columns;
    uint32_t watches; // a bit for each that follows it
} drift_store;

struct drift_entities {
    const drift_allocator *allocator;
    drift_state *state;
    drift_state_array *slots, *free_slots;
    drift_state_array *text_bytes, *texts;
    drift_state_array *watches[DRIFT_MAX_WATCHES];
    uint32_t watch_count;
    DRIFT_ARRAY(drift_store *) stores;
    drift_map stores_by_schema;
    // A cache, made again after a restore that changes the texts.
    drift_map texts_by_hash;
    uint64_t indexed_text_hash; // of all the texts that it has been given
};

typedef struct drift_text_record {
    uint64_t running_hash; // of this text and all before it
    uint64_t size;         // in bytes, without the zero after it
    uint32_t start;
    uint32_t named_slot; // plus one, if it is an entity's name
} drift_text_record;

// NULL if it is not registered.
drift_store *drift_store_find(const drift_entities *entities, const drift_schema *schema);
void drift_store_remove(drift_entities *entities, drift_store *store, drift_entity entity);
void drift_stores_release(drift_entities *entities);
// NULL if no field starts there.
drift_state_array *drift_store_column(const drift_store *store, size_t offset);

static inline uint32_t drift_store_row(const drift_store *store, drift_entity entity)
{
    if (!store || entity.slot >= store->rows->count) {
        return DRIFT_NO_ROW;
    }
    const uint32_t row = ((const uint32_t *)store->rows->records)[entity.slot] - 1;
    const drift_entity *owners = store->owners->records;
    return row != DRIFT_NO_ROW && owners[row].generation == entity.generation ? row : DRIFT_NO_ROW;
}

void drift_tell_watches(drift_entities *entities, uint32_t watches, uint32_t slot);

// The null text if it has never been made.
drift_text drift_text_find(const drift_entities *entities, const char *text);
void drift_texts_restored(void *user);

#endif
