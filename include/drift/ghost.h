// drift/ghost.h: chosen values at every tick, such as a car's pose and its distance round a track.
//
// A ghost is shown by sampling it, with nothing simulated, so it outlives any change to the game.
// Two runs are compared at equal progress by drift_ghost_find().
#ifndef DRIFT_GHOST_H
#define DRIFT_GHOST_H

#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_ghost drift_ghost;

// `schema` describes one tick's values, and must outlive the ghost. They may be numbers, vectors,
// rotations, bools, enums and structs of those. It takes room for `expected_ticks`, and grows.
drift_ghost *drift_ghost_create(const drift_allocator *allocator, const drift_schema *schema,
                                uint32_t expected_ticks, drift_error *error);
void drift_ghost_destroy(drift_ghost *ghost);

// Appends a tick, from the schema's struct. Refuses a value that the schema does not allow.
bool drift_ghost_add(drift_ghost *ghost, const void *values, drift_error *error);
uint32_t drift_ghost_length(const drift_ghost *ghost);
// Forgets all but the first `length` ticks, as after a rewind.
void drift_ghost_cut(drift_ghost *ghost, uint32_t length);
// Fills the struct at `values`. Between two ticks, real numbers and rotations are blended and the
// rest are the earlier tick's, as is an optional that either lacks. Past either end it holds; with
// no ticks it gives the defaults.
void drift_ghost_sample(const drift_ghost *ghost, double tick, void *values);
// For a number that never falls, at `offset` in the struct: the last tick at which it is at or
// below `value`. False if there is none, or no such field.
bool drift_ghost_find(const drift_ghost *ghost, size_t offset, double value, uint32_t *tick);

// The file is versioned and checksummed, and names its fields: on loading, a new one takes its
// default, a removed one is dropped, a value is brought within today's range, and a changed type is
// refused. A refusal changes nothing.
bool drift_ghost_save(const drift_ghost *ghost, const char *path, drift_error *error);
bool drift_ghost_load(drift_ghost *ghost, const char *path, drift_error *error);
// The same, in memory. `name` is for messages.
drift_data drift_ghost_write(const drift_ghost *ghost, drift_error *error);
bool drift_ghost_read(drift_ghost *ghost, const char *name, const void *bytes, size_t size,
                      drift_error *error);

DRIFT_END_DECLARATIONS
#endif
