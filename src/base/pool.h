// Slots behind generation-checked handles, for things outside the simulation's state.
#ifndef DRIFT_BASE_POOL_H
#define DRIFT_BASE_POOL_H

#include "base/array.h"

// Starts as drift_pool_make(). Items move when it grows, so keep slots and not pointers.
typedef struct drift_pool {
    const drift_allocator *allocator;
    uint32_t item_size, item_capacity;
    unsigned char *items;
    DRIFT_ARRAY(uint32_t) generations; // one a slot: odd while it is in use, so zero is null
    DRIFT_ARRAY(uint32_t) free_slots;
} drift_pool;

drift_pool drift_pool_make(const drift_allocator *allocator, size_t item_size);
void drift_pool_release(drift_pool *pool);
// Returns the new item, zeroed.
void *drift_pool_add(drift_pool *pool, uint32_t *slot, uint32_t *generation);
// `slot` must be in use.
void drift_pool_remove(drift_pool *pool, uint32_t slot);

// For walking slots below generations.count: NULL if this one is free.
static inline void *drift_pool_at(const drift_pool *pool, uint32_t slot)
{
    const bool used = pool->generations.items[slot] & 1;
    return used ? pool->items + (size_t)slot * pool->item_size : NULL;
}

// NULL for a null or stale handle.
static inline void *drift_pool_find(const drift_pool *pool, uint32_t slot, uint32_t generation)
{
    const bool current =
        slot < pool->generations.count && pool->generations.items[slot] == generation;
    return current ? drift_pool_at(pool, slot) : NULL;
}

#endif
