// The simulation modules' side of drift/state.h: arrays of fixed-width records, registered by name.
//
// Read through drift_state_read() and write only through the calls that stamp. A pointer from one
// of those is good until the array grows, or until the next save, restore or fingerprint.
#ifndef DRIFT_BASE_STATE_H
#define DRIFT_BASE_STATE_H

#include "drift/state.h"

#include <stdatomic.h>

typedef struct drift_state_field {
    const char *name;
    uint32_t offset, size;
} drift_state_field;

#define DRIFT_STATE_FIELD(record, member)                                                          \
    {                                                                                              \
#member, offsetof(record, member), sizeof(((record *)0)->member)                           \
    }

// Owned by the state. Modules may read `records` and `count`; the rest is the registry's.
typedef struct drift_state_array {
    void *records;
    uint32_t count, capacity;
    uint32_t record_size;
    uint32_t page_shift;      // a page holds 1 << page_shift records
    _Atomic uint64_t *stamps; // for each page, the epoch of its last write
    const uint64_t *epoch;    // the state's
} drift_state_array;

// Adds an empty array. The name is copied; the fields must outlive the state, and cover the record
// in order with no padding (NULL makes the record one field). Breaking that, or repeating a name,
// is a fault in the engine and aborts.
drift_state_array *drift_state_register(drift_state *state, const char *name, size_t record_size,
                                        const drift_state_field *fields, uint32_t field_count);
// NULL is ignored.
void drift_state_unregister(drift_state *state, drift_state_array *array);
bool drift_state_has(const drift_state *state, const char *name);

#define DRIFT_STATE_REGISTER(state, name, record, fields)                                          \
    drift_state_register(state, name, sizeof(record), fields, DRIFT_COUNT(fields))

// `restored` runs after each restore, in the order of registration, to mend a module's caches.
void drift_state_watch(drift_state *state, void (*restored)(void *user), void *user);
void drift_state_unwatch(drift_state *state, const void *user);

static inline const void *drift_state_read(const drift_state_array *array, uint32_t index)
{
    return (const char *)array->records + (size_t)index * array->record_size;
}

// Several threads may call this at once, for different records.
static inline void *drift_state_edit(drift_state_array *array, uint32_t index)
{
    atomic_store_explicit(&array->stamps[index >> array->page_shift], *array->epoch,
                          memory_order_relaxed);
    return (char *)array->records + (size_t)index * array->record_size;
}

// Stamps `count` records, and returns the first.
void *drift_state_edit_range(drift_state_array *array, uint32_t first, uint32_t count);
// Appends a zeroed record and returns it.
void *drift_state_push(drift_state_array *array);
// New records are zeroed.
void drift_state_resize(drift_state_array *array, uint32_t count);
void drift_state_reserve(drift_state_array *array, uint32_t capacity);
// Moves the last record into the gap.
void drift_state_swap_remove(drift_state_array *array, uint32_t index);

#endif
