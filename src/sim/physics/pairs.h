// The pairs of bodies that are near each other, and each body's list of them.
#ifndef DRIFT_PHYSICS_PAIRS_H
#define DRIFT_PHYSICS_PAIRS_H

#include "sim/physics/shelf.h"

static inline const drift_pair *drift_pair_at(const drift_world *world, uint32_t row)
{
    return (const drift_pair *)world->arrays.shelves[DRIFT_PAIRS]->records + row;
}
static inline drift_pair *drift_pair_edit(drift_world *world, uint32_t row)
{
    return drift_state_edit(world->arrays.shelves[DRIFT_PAIRS], row);
}

// For walking a body's list from its `first_end`. An end belongs to pair end / 2.
static inline uint32_t drift_end_next(const drift_world *world, uint32_t end)
{
    return drift_pair_at(world, end / 2)->next[end % 2];
}
static inline uint32_t drift_end_neighbour(const drift_world *world, uint32_t end)
{
    return drift_pair_at(world, end / 2)->bodies[1 - end % 2];
}

// For a change to the list that it is in. None is ignored.
DRIFT_SENDS void drift_send_for_end(const drift_world *world, uint32_t end)
{
    if (end != DRIFT_NO_INDEX) {
        DRIFT_PREFETCH_TO_WRITE(drift_pair_at(world, end / 2)->previous);
    }
}

// Its row, or none.
uint32_t drift_pair_find(const drift_world *world, uint32_t slot, uint32_t other);
static inline bool drift_pair_exists(const drift_world *world, uint32_t slot, uint32_t other)
{
    return drift_pair_find(world, slot, other) != DRIFT_NO_INDEX;
}
// It is awake, and has no contact.
void drift_pair_add(drift_world *world, uint32_t first, uint32_t second);
// With its contacts. None is ignored.
void drift_pair_remove(drift_world *world, uint32_t row);
void drift_remove_pairs_of(drift_world *world, uint32_t slot);
// Has each of a body's pairs, with its contacts, awake if and only if one of its two bodies is.
void drift_shelve_pairs_of(drift_world *world, uint32_t slot);

#endif
