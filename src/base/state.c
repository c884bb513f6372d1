#include "base/hash.h"
#include "base/state_private.h"

#include <stdlib.h>
#include <string.h>

// Part of every fingerprint.
enum {
    PAGE_BYTES = 2048
};

drift_state *drift_state_create(const drift_allocator *allocator)
{
    drift_state *state = drift_allocate(allocator, 1, sizeof(*state));
    state->allocator = allocator;
    state->epoch = 1;
    state->identity = drift_allocate(allocator, 1, sizeof(*state->identity));
    state->identity->allocator = allocator;
    atomic_init(&state->identity->holders, 1);
    return state;
}

void drift_state_identity_release(drift_state_identity *identity)
{
    if (identity && atomic_fetch_sub(&identity->holders, 1) == 1) {
        drift_free(identity->allocator, identity);
    }
}

static void free_entry(drift_state_entry *entry)
{
    drift_free(entry->allocator, entry->array.records);
    drift_free(entry->allocator, (void *)entry->array.stamps);
    drift_free(entry->allocator, (void *)entry->array.chapter_stamps);
    drift_free(entry->allocator, entry->page_hashes);
    drift_free(entry->allocator, entry->chapter_hashes);
    DRIFT_ARRAY_FREE(entry->allocator, &entry->restored);
    drift_free(entry->allocator, entry->name);
    drift_free(entry->allocator, entry);
}

void drift_state_destroy(drift_state *state)
{
    if (!state) {
        return;
    }
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        free_entry(state->entries.items[i]);
    }
    DRIFT_ARRAY_FREE(state->allocator, &state->entries);
    DRIFT_ARRAY_FREE(state->allocator, &state->watchers);
    drift_state_identity_release(state->identity);
    drift_free(state->allocator, state);
}

bool drift_state_has(const drift_state *state, const char *name)
{
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        if (strcmp(state->entries.items[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

drift_state_array *drift_state_array_at(const drift_state *state, uint32_t index)
{
    return index < state->entries.count ? &state->entries.items[index]->array : NULL;
}

drift_state_layout drift_state_layout_of(const drift_state_array *array)
{
    const drift_state_entry *entry = (const drift_state_entry *)array;
    return (drift_state_layout){entry->name, entry->fields, entry->field_count};
}

static bool fields_cover_record(const drift_state_field *fields, uint32_t count, size_t record_size)
{
    size_t covered = 0;
    for (uint32_t i = 0; i < count && fields[i].offset == covered; ++i) {
        covered += fields[i].size;
    }
    return covered == record_size;
}

drift_state_array *drift_state_register(drift_state *state, const char *name, size_t record_size,
                                        const drift_state_field *fields, uint32_t field_count)
{
    const bool padded = fields && !fields_cover_record(fields, field_count, record_size);
    if (padded || record_size == 0 || drift_state_has(state, name)) {
        drift_report(NULL, DRIFT_LOG_ERROR, "state array %s %s", name,
                     padded ? "has padding or an unlisted field"
                            : "is empty or already registered");
        abort();
    }
    drift_state_entry *entry = drift_allocate(state->allocator, 1, sizeof(*entry));
    const size_t name_size = strlen(name) + 1;
    entry->allocator = state->allocator;
    entry->name = memcpy(drift_allocate(state->allocator, name_size, 1), name, name_size);
    entry->name_hash = drift_hash_text(name);
    entry->fields = fields;
    entry->field_count = fields ? field_count : 0;
    entry->array.record_size = (uint32_t)record_size;
    entry->array.epoch = &state->epoch;
    while (record_size << (entry->array.page_shift + 1) <= PAGE_BYTES) {
        ++entry->array.page_shift;
    }
    DRIFT_ARRAY_PUSH(state->allocator, &state->entries, entry);
    return &entry->array;
}

void drift_state_unregister(drift_state *state, drift_state_array *array)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        drift_state_entry *entry = state->entries.items[i];
        if (&entry->array == array) {
            free_entry(entry);
        } else {
            state->entries.items[kept++] = entry;
        }
    }
    state->entries.count = kept;
}

void drift_state_watch(drift_state *state, void (*restored)(void *user), void *user)
{
    DRIFT_ARRAY_PUSH(state->allocator, &state->watchers,
                     (drift_state_watcher){.restored = restored, .user = user});
}

void drift_state_guard(drift_state *state, bool (*check)(void *user, drift_error *error),
                       void *user)
{
    DRIFT_ARRAY_PUSH(state->allocator, &state->watchers,
                     (drift_state_watcher){.check = check, .user = user});
}

void drift_state_unwatch(drift_state *state, const void *user)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->watchers.count; ++i) {
        if (state->watchers.items[i].user != user) {
            state->watchers.items[kept++] = state->watchers.items[i];
        }
    }
    state->watchers.count = kept;
}

static void grow_stamps(const drift_allocator *allocator, _Atomic uint64_t **stamps,
                        drift_page_hash **hashes, uint32_t old_count, uint32_t count)
{
    *stamps = drift_reallocate(allocator, (void *)*stamps, count, sizeof(**stamps));
    *hashes = drift_reallocate(allocator, *hashes, count, sizeof(**hashes));
    for (uint32_t i = old_count; i < count; ++i) {
        atomic_init(&(*stamps)[i], 0);
        (*hashes)[i] = (drift_page_hash){0};
    }
}

void drift_state_reserve(drift_state_array *array, uint32_t capacity)
{
    if (capacity <= array->capacity) {
        return;
    }
    drift_state_entry *entry = (drift_state_entry *)array;
    const uint32_t old_pages = drift_state_pages(array, array->capacity);
    array->records = drift_array_grow(entry->allocator, array->records, &array->capacity, capacity,
                                      array->record_size);

    const uint32_t pages = drift_state_pages(array, array->capacity);
    grow_stamps(entry->allocator, &array->stamps, &entry->page_hashes, old_pages, pages);
    grow_stamps(entry->allocator, &array->chapter_stamps, &entry->chapter_hashes,
                drift_state_chapters(old_pages), drift_state_chapters(pages));
    // Every other page, and then the change of length.
    DRIFT_ARRAY_RESERVE(entry->allocator, &entry->restored, pages / 2 + 2);
}

void *drift_state_edit_range(drift_state_array *array, uint32_t first, uint32_t count)
{
    const uint32_t end_page = count ? drift_state_pages(array, first + count) : 0;
    for (uint32_t page = first >> array->page_shift; page < end_page; ++page) {
        drift_state_stamp_page(array, page);
    }
    return array->records ? (char *)array->records + (size_t)first * array->record_size : NULL;
}

void drift_state_resize(drift_state_array *array, uint32_t count)
{
    if (count > array->count) {
        const uint32_t added = count - array->count;
        drift_state_reserve(array, count);
        memset(drift_state_edit_range(array, array->count, added), 0,
               (size_t)added * array->record_size);
    } else if (count < array->count) {
        drift_state_edit(array, count);
    }
    array->count = count;
}

void *drift_state_push(drift_state_array *array)
{
    drift_state_resize(array, array->count + 1);
    return drift_state_edit(array, array->count - 1);
}

void drift_state_swap_remove(drift_state_array *array, uint32_t index)
{
    const uint32_t last = array->count - 1;
    if (index != last) {
        memcpy(drift_state_edit(array, index), drift_state_read(array, last), array->record_size);
    }
    drift_state_resize(array, last);
}

static uint64_t hash_without_signs_of_nans(const uint64_t *words, size_t size)
{
    const uint64_t nan = 0x7FF8000000000000u;
    uint64_t alike[PAGE_BYTES / sizeof(uint64_t)];
    for (size_t i = 0; i < size / sizeof(uint64_t); ++i) {
        alike[i] = words[i] << 1 == nan << 1 ? nan : words[i];
    }
    return drift_hash_bytes(alike, size, 0);
}

static uint64_t hash_page(const drift_state_array *array, uint32_t page)
{
    const drift_page_span span = drift_state_page_span(array, page);
    const void *records = (const char *)array->records + span.offset;
    const uint64_t hash = array->holds_nans ? hash_without_signs_of_nans(records, span.size)
                                            : drift_hash_bytes(records, span.size, 0);
    return drift_hash_mix(hash ^ drift_hash_mix(page));
}

static uint64_t hash_pages(drift_state_entry *entry, drift_record_run pages)
{
    uint64_t sum = 0;
    for (uint32_t page = pages.first; page < pages.end; ++page) {
        drift_page_hash *known = &entry->page_hashes[page];
        const uint64_t stamp = drift_state_stamp(&entry->array, page);
        if (known->stamp != stamp) {
            *known = (drift_page_hash){stamp, hash_page(&entry->array, page)};
        }
        sum += known->hash;
    }
    return sum;
}

static uint64_t hash_entry(drift_state_entry *entry)
{
    const drift_state_array *array = &entry->array;
    const uint32_t pages = drift_state_pages(array, array->count);
    uint64_t sum = entry->name_hash;
    for (uint32_t chapter = 0; chapter < drift_state_chapters(pages); ++chapter) {
        drift_page_hash *known = &entry->chapter_hashes[chapter];
        const uint64_t stamp = drift_state_chapter_stamp(array, chapter);
        if (known->stamp != stamp) {
            *known =
                (drift_page_hash){stamp, hash_pages(entry, drift_chapter_pages(chapter, pages))};
        }
        sum += known->hash;
    }
    return pages ? drift_hash_mix(sum) : 0;
}

uint64_t drift_state_fingerprint(drift_state *state)
{
#ifdef DRIFT_CHECK_STATE
    if (!drift_state_audit(state, NULL)) {
        abort();
    }
#endif
    uint64_t sum = 0;
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        drift_state_entry *entry = state->entries.items[i];
        sum += entry->array.describes ? 0 : hash_entry(entry);
    }
    state->epoch += 1;
    return sum;
}

bool drift_state_audit(const drift_state *state, drift_error *error)
{
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        const drift_state_entry *entry = state->entries.items[i];
        const drift_state_array *array = &entry->array;
        for (uint32_t page = 0; page < drift_state_pages(array, array->count); ++page) {
            const drift_page_hash known = entry->page_hashes[page];
            if (known.stamp == drift_state_stamp(array, page) &&
                known.hash != hash_page(array, page)) {
                return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                  "%s was written without a stamp, at or soon after record %u",
                                  entry->name, page << array->page_shift);
            }
        }
    }
    return true;
}
