#include "base/state_private.h"
#include "drift/math.h"

#include <string.h>

typedef struct saved_array {
    uint64_t name_hash;
    uint32_t count, record_size;
    DRIFT_ARRAY(char) bytes;
    DRIFT_ARRAY(uint64_t) stamps;
} saved_array;

struct drift_snapshot {
    const drift_allocator *allocator;
    drift_state_identity *origin;
    DRIFT_ARRAY(saved_array) arrays; // those past the count keep their room
};

drift_snapshot *drift_snapshot_create(const drift_allocator *allocator)
{
    drift_snapshot *snapshot = drift_allocate(allocator, 1, sizeof(*snapshot));
    snapshot->allocator = allocator;
    return snapshot;
}

void drift_snapshot_destroy(drift_snapshot *snapshot)
{
    if (!snapshot) {
        return;
    }
    for (uint32_t i = 0; i < snapshot->arrays.capacity; ++i) {
        DRIFT_ARRAY_FREE(snapshot->allocator, &snapshot->arrays.items[i].bytes);
        DRIFT_ARRAY_FREE(snapshot->allocator, &snapshot->arrays.items[i].stamps);
    }
    DRIFT_ARRAY_FREE(snapshot->allocator, &snapshot->arrays);
    drift_state_identity_release(snapshot->origin);
    drift_free(snapshot->allocator, snapshot);
}

static void save_array(drift_snapshot *snapshot, saved_array *saved, const drift_state_entry *entry,
                       bool same_origin)
{
    const drift_state_array *array = &entry->array;
    const uint32_t known_pages =
        same_origin && saved->name_hash == entry->name_hash ? saved->stamps.count : 0;
    saved->name_hash = entry->name_hash;
    saved->count = array->count;
    saved->record_size = array->record_size;
    DRIFT_ARRAY_RESIZE(snapshot->allocator, &saved->bytes,
                       (size_t)array->count * array->record_size);
    DRIFT_ARRAY_RESIZE(snapshot->allocator, &saved->stamps, drift_state_pages(array, array->count));

    for (uint32_t page = 0; page < saved->stamps.count; ++page) {
        const uint64_t stamp = drift_state_stamp(array, page);
        if (page >= known_pages || saved->stamps.items[page] != stamp) {
            const drift_page_span span = drift_state_page_span(array, page);
            memcpy(saved->bytes.items + span.offset, (char *)array->records + span.offset,
                   span.size);
            saved->stamps.items[page] = stamp;
        }
    }
}

void drift_state_save(drift_state *state, drift_snapshot *snapshot)
{
    const bool same_origin = snapshot->origin == state->identity;
    if (!same_origin) {
        drift_state_identity_release(snapshot->origin);
        snapshot->origin = state->identity;
        atomic_fetch_add(&state->identity->holders, 1);
    }
    const uint32_t known_arrays = same_origin ? snapshot->arrays.count : 0;
    DRIFT_ARRAY_RESIZE(snapshot->allocator, &snapshot->arrays, state->entries.count);
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        save_array(snapshot, &snapshot->arrays.items[i], state->entries.items[i], i < known_arrays);
    }
    state->epoch += 1;
}

// It is usually at the same index.
static const saved_array *find_saved(const drift_snapshot *snapshot, const drift_state *state,
                                     uint32_t index)
{
    const drift_state_entry *entry = state->entries.items[index];
    for (uint32_t i = 0; i < snapshot->arrays.count; ++i) {
        const saved_array *saved = &snapshot->arrays.items[(index + i) % snapshot->arrays.count];
        if (saved->name_hash == entry->name_hash &&
            saved->record_size == entry->array.record_size) {
            return saved;
        }
    }
    return NULL;
}

static void restore_array(drift_state_array *array, const saved_array *saved, bool same_origin)
{
    drift_state_reserve(array, saved->count);
    array->count = saved->count;
    for (uint32_t page = 0; page < saved->stamps.count; ++page) {
        const uint64_t stamp = same_origin ? saved->stamps.items[page] : *array->epoch;
        if (!same_origin || drift_state_stamp(array, page) != stamp) {
            const drift_page_span span = drift_state_page_span(array, page);
            memcpy((char *)array->records + span.offset, saved->bytes.items + span.offset,
                   span.size);
            atomic_store_explicit(&array->stamps[page], stamp, memory_order_relaxed);
        }
    }
}

bool drift_state_restore(drift_state *state, const drift_snapshot *snapshot, drift_error *error)
{
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        if (!find_saved(snapshot, state, i)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the snapshot does not hold %s",
                              state->entries.items[i]->name);
        }
    }
    if (snapshot->arrays.count != state->entries.count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the snapshot holds modules or components that this state lacks");
    }
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        restore_array(&state->entries.items[i]->array, find_saved(snapshot, state, i),
                      snapshot->origin == state->identity);
    }
    state->epoch += 1;
    for (uint32_t i = 0; i < state->watchers.count; ++i) {
        state->watchers.items[i].restored(state->watchers.items[i].user);
    }
    return true;
}

static const char *field_at(const drift_state_entry *entry, size_t offset)
{
    const char *name = "value";
    for (uint32_t i = 0; i < entry->field_count && entry->fields[i].offset <= offset; ++i) {
        name = entry->fields[i].name;
    }
    return name;
}

static bool array_differs(const drift_state_entry *entry, const saved_array *saved,
                          bool same_origin, drift_difference *difference)
{
    const drift_state_array *array = &entry->array;
    const uint32_t shared = drift_min_u32(array->count, saved->count);
    const char *records = array->records;
    for (uint32_t page = 0; page < drift_state_pages(array, shared); ++page) {
        if (same_origin && saved->stamps.items[page] == drift_state_stamp(array, page)) {
            continue;
        }
        const drift_page_span span = drift_state_page_span(array, page);
        for (size_t at = span.offset; at < span.offset + span.size && at < saved->bytes.count;
             ++at) {
            if (records[at] != saved->bytes.items[at]) {
                *difference = (drift_difference){entry->name, (uint32_t)(at / array->record_size),
                                                 field_at(entry, at % array->record_size)};
                return true;
            }
        }
    }
    *difference = (drift_difference){entry->name, shared, NULL};
    return array->count != saved->count;
}

bool drift_state_differs(const drift_state *state, const drift_snapshot *snapshot,
                         drift_difference *difference)
{
    static const saved_array nothing = {0};
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        const saved_array *saved = find_saved(snapshot, state, i);
        if (array_differs(state->entries.items[i], saved ? saved : &nothing,
                          snapshot->origin == state->identity, difference)) {
            return true;
        }
    }
    *difference = (drift_difference){0};
    return false;
}
