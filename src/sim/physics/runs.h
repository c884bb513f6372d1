// Things that are named by handles, and that each own a run of parts, as a vehicle does its wheels.
// The runs lie end to end, in the order of their owners' slots.
#ifndef DRIFT_PHYSICS_RUNS_H
#define DRIFT_PHYSICS_RUNS_H

#include "base/state.h"

// Each owner's record begins with this.
typedef struct drift_run_owner {
    uint32_t generation; // odd while it lives
    uint32_t first, count;
} drift_run_owner;

typedef struct drift_runs {
    drift_state_array *owners, *parts;
} drift_runs;

void drift_runs_unregister(drift_state *state, drift_runs runs);
// Returns the slot of an owner that is zeroed after its entry, as its parts are.
uint32_t drift_runs_add(drift_runs runs, uint32_t part_count);
void drift_runs_remove(drift_runs runs, uint32_t slot);
// NULL for a null or stale handle.
const void *drift_runs_find(drift_runs runs, uint32_t slot, uint32_t generation);
// For a guard. `name` is that of the owners' array.
bool drift_runs_check(drift_runs runs, uint32_t most_parts, const char *name, drift_error *error);

#endif
