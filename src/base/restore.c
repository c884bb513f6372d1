// Putting a snapshot back, and telling the modules which records that changed.
#include "base/state_private.h"
#include "drift/math.h"

#include <string.h>

// Runs come in order of their first record.
static void note_restored(drift_state_entry *entry, uint32_t first, uint32_t end)
{
    drift_record_run *runs = entry->restored.items;
    const uint32_t count = entry->restored.count;
    if (count > 0 && first <= runs[count - 1].end) {
        runs[count - 1].end = drift_max_u32(runs[count - 1].end, end);
    } else if (first < end) {
        runs[entry->restored.count++] = (drift_record_run){first, end};
    }
}

static void restore_pages(drift_state_entry *entry, const drift_saved_array *saved,
                          drift_record_run pages, uint32_t kept_count)
{
    drift_state_array *array = &entry->array;
    for (uint32_t page = pages.first; page < pages.end; ++page) {
        if (drift_state_stamp(array, page) == saved->stamps.items[page]) {
            continue;
        }
        const drift_page_span span = drift_state_page_span(array, page);
        memcpy((char *)array->records + span.offset, saved->bytes + span.offset, span.size);
        atomic_store_explicit(&array->stamps[page], saved->stamps.items[page],
                              memory_order_relaxed);
        const uint32_t first = page << array->page_shift;
        note_restored(entry, drift_min_u32(first, kept_count),
                      drift_min_u32(first + (1u << array->page_shift), kept_count));
    }
}

static void restore_array(drift_state_entry *entry, const drift_saved_array *saved,
                          bool same_origin)
{
    drift_state_array *array = &entry->array;
    const uint32_t kept_count = same_origin ? drift_min_u32(array->count, saved->count) : 0;
    const uint32_t longer_count = drift_max_u32(array->count, saved->count);
    drift_state_reserve(array, saved->count);
    array->count = saved->count;
    entry->restored.count = 0;
    if (!same_origin && saved->count > 0) {
        memcpy(drift_state_edit_range(array, 0, saved->count), saved->bytes,
               (size_t)saved->count * saved->record_size);
    }
    for (uint32_t chapter = 0; same_origin && chapter < saved->chapter_stamps.count; ++chapter) {
        const uint64_t stamp = saved->chapter_stamps.items[chapter];
        if (drift_state_chapter_stamp(array, chapter) != stamp) {
            restore_pages(entry, saved, drift_chapter_pages(chapter, saved->stamps.count),
                          kept_count);
            atomic_store_explicit(&array->chapter_stamps[chapter], stamp, memory_order_relaxed);
        }
    }
    note_restored(entry, kept_count, longer_count);
}

static bool restore_arrays(drift_state *state, const drift_snapshot *snapshot, drift_error *error)
{
    if (!snapshot) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "there is no snapshot to restore; the history may not reach that tick");
    }
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        if (!drift_snapshot_find(snapshot, &state->entries.items[i]->array, i)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the snapshot does not hold %s",
                              state->entries.items[i]->name);
        }
    }
    if (snapshot->arrays.count != state->entries.count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the snapshot holds modules or components that this state lacks");
    }
    for (uint32_t i = 0; i < state->entries.count; ++i) {
        drift_state_entry *entry = state->entries.items[i];
        restore_array(entry, drift_snapshot_find(snapshot, &entry->array, i),
                      snapshot->origin == state->identity);
    }
    state->epoch += 1;
    return true;
}

static void tell_watchers(const drift_state *state)
{
    for (uint32_t i = 0; i < state->watchers.count; ++i) {
        const drift_state_watcher *watcher = &state->watchers.items[i];
        if (watcher->restored) {
            watcher->restored(watcher->user);
        }
    }
}

bool drift_state_restore(drift_state *state, const drift_snapshot *snapshot, drift_error *error)
{
    if (!restore_arrays(state, snapshot, error)) {
        return false;
    }
    tell_watchers(state);
    return true;
}

bool drift_state_admit(drift_state *state, const drift_snapshot *snapshot, drift_snapshot *backup,
                       drift_error *error)
{
    drift_state_save(state, backup);
    if (!restore_arrays(state, snapshot, error)) {
        return false;
    }
    for (uint32_t i = 0; i < state->watchers.count; ++i) {
        const drift_state_watcher *watcher = &state->watchers.items[i];
        if (watcher->check && !watcher->check(watcher->user, error)) {
            // No cache has heard of the change, so none needs mending.
            restore_arrays(state, backup, NULL);
            return false;
        }
    }
    tell_watchers(state);
    return true;
}

bool drift_state_next_restored(const drift_state_array *array, uint32_t *first, uint32_t *end)
{
    const drift_state_entry *entry = (const drift_state_entry *)array;
    uint32_t low = 0;
    uint32_t high = entry->restored.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (entry->restored.items[middle].end <= *end) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == entry->restored.count) {
        return false;
    }
    *first = entry->restored.items[low].first;
    *end = entry->restored.items[low].end;
    return true;
}
