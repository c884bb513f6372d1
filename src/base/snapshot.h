// Snapshots array by array, for what writes a state to a file or explains a difference.
#ifndef DRIFT_BASE_SNAPSHOT_H
#define DRIFT_BASE_SNAPSHOT_H

#include "base/state.h"

typedef struct drift_state_layout {
    const char *name;
    const drift_state_field *fields; // none if the record is one field
    uint32_t field_count;
} drift_state_layout;

// In the order of registration; NULL past the last.
drift_state_array *drift_state_array_at(const drift_state *state, uint32_t index);
drift_state_layout drift_state_layout_of(const drift_state_array *array);

// Makes room for all that the state has room for.
void drift_snapshot_reserve(drift_snapshot *snapshot, const drift_state *state);
// Gives it each of the state's arrays, with no records.
void drift_snapshot_clear(drift_snapshot *snapshot, const drift_state *state);
// After that, gives an array `count` zeroed records, and returns them to be filled.
void *drift_snapshot_replace(drift_snapshot *snapshot, const drift_state_array *array,
                             uint32_t count);
// The records that it holds of an array.
const void *drift_snapshot_records(const drift_snapshot *snapshot, const drift_state_array *array,
                                   uint32_t *count);
// drift_state_differs(), for one array.
bool drift_snapshot_differs(const drift_snapshot *snapshot, const drift_state *state,
                            const drift_state_array *array, drift_difference *difference);

// Restores a snapshot that was filled from a file. It first saves the state in `backup`, and goes
// back to that if a guard refuses.
bool drift_state_admit(drift_state *state, const drift_snapshot *snapshot, drift_snapshot *backup,
                       drift_error *error);

#endif
