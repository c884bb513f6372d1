// An array with its sleeping records first and its awake ones after them, so that a tick walks only
// the end of it, and falling asleep needs no room. Its records move.
#ifndef DRIFT_PHYSICS_SHELF_H
#define DRIFT_PHYSICS_SHELF_H

#include "sim/physics/world.h"

typedef struct drift_shelf {
    drift_shelf_kind kind;
    // Mends whatever names a record that has just moved.
    void (*moved)(drift_world *world, uint32_t from, uint32_t to);
} drift_shelf;

static inline uint32_t drift_first_awake(const drift_world *world, drift_shelf_kind kind)
{
    return drift_world_settings(world)->sleeping[kind];
}
static inline uint32_t drift_awake_on(const drift_world *world, drift_shelf_kind kind)
{
    return world->arrays.shelves[kind]->count - drift_first_awake(world, kind);
}

// Returns the row of a zeroed record, which is awake. No other moves.
uint32_t drift_shelf_add(drift_world *world, const drift_shelf *shelf);
// If the record is awake, only the last one moves.
void drift_shelf_remove(drift_world *world, const drift_shelf *shelf, uint32_t row);
// Returns the record's new row. Waking one moves no record that was awake.
uint32_t drift_shelf_set_awake(drift_world *world, const drift_shelf *shelf, uint32_t row,
                               bool awake);

#endif
