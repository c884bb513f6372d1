// drift/state.h: a simulation as one value, to fingerprint, copy, restore and compare.
//
// Every simulation module registers all that affects its future here. Each call costs what has
// changed since the last, not what exists.
#ifndef DRIFT_STATE_H
#define DRIFT_STATE_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_state drift_state;
typedef struct drift_snapshot drift_snapshot;

drift_state *drift_state_create(const drift_allocator *allocator);
// Destroy the modules that use it first.
void drift_state_destroy(drift_state *state);

// The same on every machine for the same state, whatever order the modules were created in.
uint64_t drift_state_fingerprint(drift_state *state);

// A snapshot lives in memory and belongs to one build. It starts empty.
drift_snapshot *drift_snapshot_create(const drift_allocator *allocator);
void drift_snapshot_destroy(drift_snapshot *snapshot);

// Overwrites `snapshot`. Allocates only when the state has outgrown it.
void drift_state_save(drift_state *state, drift_snapshot *snapshot);
// The snapshot may come from another state that has the same modules; if it does not have them,
// or is NULL, it is refused and nothing changes.
bool drift_state_restore(drift_state *state, const drift_snapshot *snapshot, drift_error *error);

// The bytes that it holds, not counting spare room.
size_t drift_snapshot_size(const drift_snapshot *snapshot);

// A ring of snapshots, for rewinding: it keeps the last `length` ticks that it is given. It takes
// its room at the start, and more only after the state has.
typedef struct drift_history drift_history;
drift_history *drift_history_create(drift_state *state, uint32_t length);
void drift_history_destroy(drift_history *history);
// Keeps the state as it is now under that number, in place of the tick `length` before it.
void drift_history_save(drift_history *history, uint64_t tick);
// Forgets every tick, as after a load.
void drift_history_clear(drift_history *history);
// What to restore or compare; NULL if that tick is not kept.
const drift_snapshot *drift_history_find(const drift_history *history, uint64_t tick);

typedef struct drift_difference {
    const char *array; // such as "physics.bodies"
    uint32_t record;
    const char *field; // NULL when only one side has that record
} drift_difference;

// Whether the state differs from the snapshot, and if so the first place where. NULL counts as
// an empty snapshot.
bool drift_state_differs(const drift_state *state, const drift_snapshot *snapshot,
                         drift_difference *difference);

// Refuses if a module has changed a record since the last fingerprint without saying so, which
// would break rewinding. It reads everything; a debug build does it with each fingerprint.
bool drift_state_audit(const drift_state *state, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
