// What the registry and its snapshots share.
#ifndef DRIFT_BASE_STATE_PRIVATE_H
#define DRIFT_BASE_STATE_PRIVATE_H

#include "base/array.h"
#include "base/snapshot.h"

// Within one state, a page or a chapter that has the same stamp has the same records, because the
// epoch moves on whenever a stamp is noted anywhere. No live page has stamp 0.
typedef struct drift_page_hash {
    uint64_t stamp, hash;
} drift_page_hash;

typedef struct drift_record_run {
    uint32_t first, end;
} drift_record_run;

typedef struct drift_state_entry {
    drift_state_array array; // first, so that a module's pointer leads back here
    const drift_allocator *allocator;
    char *name;
    uint64_t name_hash;
    const drift_state_field *fields;
    uint32_t field_count;
    drift_page_hash *page_hashes, *chapter_hashes;
    DRIFT_ARRAY(drift_record_run) restored; // by the last restore, in order; always has room
} drift_state_entry;

// Tells a snapshot whose stamps it holds. Counted, so that its address is never used again for
// another state while a snapshot remembers it.
typedef struct drift_state_identity {
    const drift_allocator *allocator;
    atomic_uint holders;
} drift_state_identity;

typedef struct drift_state_watcher {
    void (*restored)(void *user);
    bool (*check)(void *user, drift_error *error);
    void *user;
} drift_state_watcher;

struct drift_state {
    const drift_allocator *allocator;
    drift_state_identity *identity;
    uint64_t epoch;
    DRIFT_ARRAY(drift_state_entry *) entries;
    DRIFT_ARRAY(drift_state_watcher) watchers;
};

typedef struct drift_saved_array {
    uint64_t name_hash;
    uint32_t count, record_size;
    char *bytes;
    size_t room; // in bytes
    DRIFT_ARRAY(uint64_t) stamps;
    DRIFT_ARRAY(uint64_t) chapter_stamps;
} drift_saved_array;

struct drift_snapshot {
    const drift_allocator *allocator;
    drift_state_identity *origin;          // whose stamps these are; NULL if nobody's
    DRIFT_ARRAY(drift_saved_array) arrays; // those past the count keep their room
};

// NULL if it does not hold that array. It is looked for first at `likely_index`.
drift_saved_array *drift_snapshot_find(const drift_snapshot *snapshot,
                                       const drift_state_array *array, uint32_t likely_index);
void drift_state_identity_release(drift_state_identity *identity);

static inline uint32_t drift_state_pages(const drift_state_array *array, uint32_t count)
{
    return count ? ((count - 1) >> array->page_shift) + 1 : 0;
}

static inline uint64_t drift_state_stamp(const drift_state_array *array, uint32_t page)
{
    return atomic_load_explicit(&array->stamps[page], memory_order_relaxed);
}

static inline uint32_t drift_state_chapters(uint32_t pages)
{
    return pages ? ((pages - 1) >> DRIFT_CHAPTER_SHIFT) + 1 : 0;
}

static inline uint64_t drift_state_chapter_stamp(const drift_state_array *array, uint32_t chapter)
{
    return atomic_load_explicit(&array->chapter_stamps[chapter], memory_order_relaxed);
}

// Its pages, of the `pages` that there are.
static inline drift_record_run drift_chapter_pages(uint32_t chapter, uint32_t pages)
{
    const uint32_t end = (chapter + 1) << DRIFT_CHAPTER_SHIFT;
    return (drift_record_run){chapter << DRIFT_CHAPTER_SHIFT, end < pages ? end : pages};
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
