#include "sim/physics/runs.h"

#include "drift/math.h"

#include <string.h>

static const drift_run_owner *entry_at(drift_runs runs, uint32_t slot)
{
    return drift_state_read(runs.owners, slot);
}

// Starts the slot's next generation, and moves the later runs to make room or to close the gap.
static void renew(drift_runs runs, uint32_t slot, uint32_t count)
{
    const drift_run_owner old = *entry_at(runs, slot);
    const size_t size = runs.parts->record_size;
    const uint32_t after = runs.parts->count - old.first - old.count;
    const uint32_t total = runs.parts->count - old.count + count;
    drift_state_resize(runs.parts, drift_max_u32(total, runs.parts->count));
    char *run = drift_state_edit_range(runs.parts, old.first, count + after);
    memmove(run + count * size, run + old.count * size, after * size);
    memset(run, 0, count * size);
    drift_state_resize(runs.parts, total);

    drift_run_owner *entry = drift_state_edit(runs.owners, slot);
    memset(entry, 0, runs.owners->record_size);
    *entry = (drift_run_owner){old.generation + 1, old.first, count};
    for (uint32_t later = slot + 1; later < runs.owners->count; later++) {
        ((drift_run_owner *)drift_state_edit(runs.owners, later))->first += count - old.count;
    }
}

uint32_t drift_runs_add(drift_runs runs, uint32_t part_count)
{
    uint32_t slot = 0;
    while (slot < runs.owners->count && (entry_at(runs, slot)->generation & 1)) {
        slot++;
    }
    if (slot == runs.owners->count) {
        ((drift_run_owner *)drift_state_push(runs.owners))->first = runs.parts->count;
    }
    renew(runs, slot, part_count);
    return slot;
}

void drift_runs_remove(drift_runs runs, uint32_t slot)
{
    renew(runs, slot, 0);
}

const void *drift_runs_find(drift_runs runs, uint32_t slot, uint32_t generation)
{
    const bool current = slot < runs.owners->count && (generation & 1) &&
                         entry_at(runs, slot)->generation == generation;
    return current ? entry_at(runs, slot) : NULL;
}

bool drift_runs_check(drift_runs runs, uint32_t most_parts, const char *name, drift_error *error)
{
    uint32_t next = 0;
    for (uint32_t slot = 0; slot < runs.owners->count; slot++) {
        const drift_run_owner *entry = entry_at(runs, slot);
        if (entry->first != next || (entry->generation & 1) != (entry->count > 0) ||
            entry->count > drift_min_u32(most_parts, runs.parts->count - next)) {
            return drift_fail(error, DRIFT_ERROR_FORMAT, "%s[%u] has parts that it cannot have",
                              name, slot);
        }
        next += entry->count;
    }
    return next == runs.parts->count ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "%s leave some parts with no owner", name);
}

void drift_runs_unregister(drift_state *state, drift_runs runs)
{
    drift_state_unregister(state, runs.owners);
    drift_state_unregister(state, runs.parts);
}
