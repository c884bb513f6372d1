// What meshes, hulls and compounds have in common: they never change, any number of worlds share
// them, and state names them by a hash of their content.
#ifndef DRIFT_PHYSICS_SHARED_H
#define DRIFT_PHYSICS_SHARED_H

#include "sim/physics/collision/bulk.h"

#include <stdatomic.h>

// The first member of each.
typedef struct drift_shared {
    const drift_allocator *allocator;
    void (*free_members)(struct drift_shared *shared);
    atomic_uint shares;
    uint64_t hash;
    drift_bounds bounds;
    // A mesh has none of these.
    const drift_part *parts;
    const drift_bounds *part_bounds;
    uint32_t part_count;
    drift_bulk bulk;
} drift_shared;

// Zeroed room for a struct that begins with a drift_shared, of which the caller has one share.
static inline void *drift_shared_create(const drift_allocator *allocator, size_t size,
                                        void (*free_members)(drift_shared *shared))
{
    drift_shared *shared = drift_allocate(allocator, 1, size);
    shared->allocator = allocator;
    shared->free_members = free_members;
    atomic_init(&shared->shares, 1);
    return shared;
}

static inline void drift_shared_keep(drift_shared *shared)
{
    atomic_fetch_add(&shared->shares, 1);
}

// NULL is ignored.
static inline void drift_shared_release(drift_shared *shared)
{
    if (shared && atomic_fetch_sub(&shared->shares, 1) == 1) {
        shared->free_members(shared);
        drift_free(shared->allocator, shared);
    }
}

#endif
