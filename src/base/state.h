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

enum {
    DRIFT_CHAPTER_SHIFT = 6 // a chapter is 64 pages, and lets a walk pass them all at once
};

// Owned by the state. Modules may read `records` and `count`; the rest is the registry's.
typedef struct drift_state_array {
    void *records;
    uint32_t count, capacity;
    uint32_t record_size;
    uint32_t page_shift;              // a page holds 1 << page_shift records
    _Atomic uint64_t *stamps;         // for each page, the epoch of its last write
    _Atomic uint64_t *chapter_stamps; // likewise
    const uint64_t *epoch;            // the state's
    // Its module may set this, if each record is 8 bytes. Processors make NaNs of different signs,
    // and the fingerprint then takes those as one.
    bool holds_nans;
    // Likewise, if it only says how the others are laid out. The fingerprint leaves it out.
    bool describes;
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
// `check` refuses records that came from a file and would be unsafe to use. It runs before any
// cache is mended, in the order of registration, so it may read only the arrays.
void drift_state_guard(drift_state *state, bool (*check)(void *user, drift_error *error),
                       void *user);
// Undoes both.
void drift_state_unwatch(drift_state *state, const void *user);
// For a watcher: walks the runs of records [*first, *end) that the restore may have changed, with
// any that it cut off the end. Start with both 0.
bool drift_state_next_restored(const drift_state_array *array, uint32_t *first, uint32_t *end);

static inline const void *drift_state_read(const drift_state_array *array, uint32_t index)
{
    return (const char *)array->records + (size_t)index * array->record_size;
}

// Looking first keeps threads from taking the stamps' cache lines from each other.
static inline void drift_state_stamp_page(drift_state_array *array, uint32_t page)
{
    const uint64_t epoch = *array->epoch;
    if (atomic_load_explicit(&array->stamps[page], memory_order_relaxed) != epoch) {
        atomic_store_explicit(&array->stamps[page], epoch, memory_order_relaxed);
        atomic_store_explicit(&array->chapter_stamps[page >> DRIFT_CHAPTER_SHIFT], epoch,
                              memory_order_relaxed);
    }
}

// Several threads may call this at once, for different records.
static inline void *drift_state_edit(drift_state_array *array, uint32_t index)
{
    drift_state_stamp_page(array, index >> array->page_shift);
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
