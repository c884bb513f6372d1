// What the registry and its snapshots share.
#ifndef DRIFT_BASE_STATE_PRIVATE_H
#define DRIFT_BASE_STATE_PRIVATE_H

#include "base/array.h"
#include "base/state.h"

// Within one state, a page that has the same stamp has the same records, because the epoch moves
// on whenever a stamp is noted anywhere. No live page has stamp 0.
typedef struct drift_page_hash {
    uint64_t stamp, hash;
} drift_page_hash;

typedef struct drift_state_entry {
    drift_state_array array; // first, so that a module's pointer leads back here
    const drift_allocator *allocator;
    char *name;
    uint64_t name_hash;
    const drift_state_field *fields;
    uint32_t field_count;
    drift_page_hash *page_hashes;
} drift_state_entry;

// Tells a snapshot whose stamps it holds. Counted, so that its address is never used again for
// another state while a snapshot remembers it.
typedef struct drift_state_identity {
    const drift_allocator *allocator;
    atomic_uint holders;
} drift_state_identity;

typedef struct drift_state_watcher {
    void (*restored)(void *user);
    void *user;
} drift_state_watcher;

struct drift_state {
    const drift_allocator *allocator;
    drift_state_identity *identity;
    uint64_t epoch;
    DRIFT_ARRAY(drift_state_entry *) entries;
    DRIFT_ARRAY(drift_state_watcher) watchers;
};

void drift_state_identity_release(drift_state_identity *identity);

static inline uint32_t drift_state_pages(const drift_state_array *array, uint32_t count)
{
    return count ? ((count - 1) >> array->page_shift) + 1 : 0;
}

static inline uint64_t drift_state_stamp(const drift_state_array *array, uint32_t page)
{
    return atomic_load_explicit(&array->stamps[page], memory_order_relaxed);
}

typedef struct drift_page_span {
    size_t offset, size;
} drift_page_span;

// The bytes of a page's live records.
static inline drift_page_span drift_state_page_span(const drift_state_array *array, uint32_t page)
{
    const size_t first = (size_t)page << array->page_shift;
    const size_t whole = (size_t)1 << array->page_shift;
    const size_t count = array->count - first < whole ? array->count - first : whole;
    return (drift_page_span){first * array->record_size, count * array->record_size};
}

#endif
