// Saving a state, and comparing it with what was saved.
#include "base/state_private.h"
#include "drift/math.h"

#include <string.h>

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
        drift_saved_array *saved = &snapshot->arrays.items[i];
        drift_free(snapshot->allocator, saved->bytes);
        DRIFT_ARRAY_FREE(snapshot->allocator, &saved->stamps);
        DRIFT_ARRAY_FREE(snapshot->allocator, &saved->chapter_stamps);
    }
    DRIFT_ARRAY_FREE(snapshot->allocator, &snapshot->arrays);
    drift_state_identity_release(snapshot->origin);
    drift_free(snapshot->allocator, snapshot);
}

static size_t size_of(const drift_saved_array *saved)
{
    return (size_t)saved->count * saved->record_size;
}

static void reserve_bytes(const drift_snapshot *snapshot, drift_saved_array *saved, size_t size)
{
    if (size > saved->room) {
        const size_t grown = saved->room + saved->room / 2;
        saved->room = size > grown ? size : grown;
        saved->bytes = drift_reallocate(snapshot->allocator, saved->bytes, saved->room, 1);
    }
}

static void reserve(const drift_snapshot *snapshot, drift_saved_array *saved,
                    const drift_state_array *array, uint32_t count)
{
    const uint32_t pages = drift_state_pages(array, count);
    reserve_bytes(snapshot, saved, (size_t)count * array->record_size);
    DRIFT_ARRAY_RESERVE(snapshot->allocator, &saved->stamps, pages);
    DRIFT_ARRAY_RESERVE(snapshot->allocator, &saved->chapter_stamps, drift_state_chapters(pages));
}

void drift_snapshot_reserve(drift_snapshot *snapshot, const drift_state *state)
{
    DRIFT_ARRAY_RESERVE(snapshot->allocator, &snapshot->arrays, state->entries.count);
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        const drift_state_array *array = &state->entries.items[i]->array;
        reserve(snapshot, &snapshot->arrays.items[i], array, array->capacity);
    }
}

static void save_pages(drift_saved_array *saved, const drift_state_array *array,
                       drift_record_run pages, uint32_t known_pages)
{
    for (uint32_t page = pages.first; page < pages.end; ++page) {
        const uint64_t stamp = drift_state_stamp(array, page);
        if (page >= known_pages || saved->stamps.items[page] != stamp) {
            const drift_page_span span = drift_state_page_span(array, page);
            memcpy(saved->bytes + span.offset, (char *)array->records + span.offset, span.size);
            saved->stamps.items[page] = stamp;
        }
    }
}

static void save_array(drift_snapshot *snapshot, drift_saved_array *saved,
                       const drift_state_entry *entry, bool same_origin)
{
    const drift_state_array *array = &entry->array;
    const uint32_t known_pages =
        same_origin && saved->name_hash == entry->name_hash ? saved->stamps.count : 0;
    const uint32_t pages = drift_state_pages(array, array->count);
    reserve(snapshot, saved, array, array->count);
    saved->name_hash = entry->name_hash;
    saved->count = array->count;
    saved->record_size = array->record_size;
    saved->stamps.count = pages;
    saved->chapter_stamps.count = drift_state_chapters(pages);

    for (uint32_t chapter = 0; chapter < saved->chapter_stamps.count; ++chapter) {
        const uint64_t stamp = drift_state_chapter_stamp(array, chapter);
        const drift_record_run run = drift_chapter_pages(chapter, pages);
        if (run.end > known_pages || saved->chapter_stamps.items[chapter] != stamp) {
            save_pages(saved, array, run, known_pages);
            saved->chapter_stamps.items[chapter] = stamp;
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

size_t drift_snapshot_size(const drift_snapshot *snapshot)
{
    size_t size = 0;
    for (uint32_t i = 0; i < snapshot->arrays.count; ++i) {
        const drift_saved_array *saved = &snapshot->arrays.items[i];
        size += size_of(saved);
        size += (saved->stamps.count + saved->chapter_stamps.count) * sizeof(uint64_t);
    }
    return size;
}

drift_saved_array *drift_snapshot_find(const drift_snapshot *snapshot,
                                       const drift_state_array *array, uint32_t likely_index)
{
    const drift_state_entry *entry = (const drift_state_entry *)array;
    for (uint32_t i = 0; snapshot && i < snapshot->arrays.count; ++i) {
        drift_saved_array *saved =
            &snapshot->arrays.items[(likely_index + i) % snapshot->arrays.count];
        if (saved->name_hash == entry->name_hash && saved->record_size == array->record_size) {
            return saved;
        }
    }
    return NULL;
}

static void *clear(drift_snapshot *snapshot, drift_saved_array *saved, uint32_t count)
{
    saved->count = count;
    saved->stamps.count = 0;
    saved->chapter_stamps.count = 0;
    reserve_bytes(snapshot, saved, size_of(saved) + 1);
    return memset(saved->bytes, 0, size_of(saved));
}

void drift_snapshot_clear(drift_snapshot *snapshot, const drift_state *state)
{
    drift_state_identity_release(snapshot->origin);
    snapshot->origin = NULL;
    DRIFT_ARRAY_RESIZE(snapshot->allocator, &snapshot->arrays, state->entries.count);
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        drift_saved_array *saved = &snapshot->arrays.items[i];
        saved->name_hash = state->entries.items[i]->name_hash;
        saved->record_size = state->entries.items[i]->array.record_size;
        clear(snapshot, saved, 0);
    }
}

void *drift_snapshot_replace(drift_snapshot *snapshot, const drift_state_array *array,
                             uint32_t count)
{
    return clear(snapshot, drift_snapshot_find(snapshot, array, 0), count);
}

const void *drift_snapshot_records(const drift_snapshot *snapshot, const drift_state_array *array,
                                   uint32_t *count)
{
    const drift_saved_array *saved = drift_snapshot_find(snapshot, array, 0);
    *count = saved ? saved->count : 0;
    return saved ? saved->bytes : NULL;
}

static const char *field_at(const drift_state_entry *entry, size_t offset)
{
    const char *name = "value";
    for (uint32_t i = 0; i < entry->field_count && entry->fields[i].offset <= offset; ++i) {
        name = entry->fields[i].name;
    }
    return name;
}

bool drift_snapshot_differs(const drift_snapshot *snapshot, const drift_state *state,
                            const drift_state_array *array, drift_difference *difference)
{
    static const drift_saved_array nothing = {0};
    const drift_state_entry *entry = (const drift_state_entry *)array;
    const drift_saved_array *saved = drift_snapshot_find(snapshot, array, 0);
    saved = saved ? saved : &nothing;
    const uint32_t shared = drift_min_u32(array->count, saved->count);
    const char *records = array->records;
    for (uint32_t page = 0; page < drift_state_pages(array, shared); ++page) {
        if (snapshot->origin == state->identity &&
            saved->stamps.items[page] == drift_state_stamp(array, page)) {
            continue;
        }
        const drift_page_span span = drift_state_page_span(array, page);
        for (size_t at = span.offset; at < span.offset + span.size && at < size_of(saved); ++at) {
            if (records[at] != saved->bytes[at]) {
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
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        if (drift_snapshot_differs(snapshot, state, &state->entries.items[i]->array, difference)) {
            return true;
        }
    }
    *difference = (drift_difference){0};
    return false;
}
