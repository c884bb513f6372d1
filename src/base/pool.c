#include "base/pool.h"

#include <string.h>

drift_pool drift_pool_make(const drift_allocator *allocator, size_t item_size)
{
    return (drift_pool){.allocator = allocator, .item_size = (uint32_t)item_size};
}

void drift_pool_release(drift_pool *pool)
{
    drift_free(pool->allocator, pool->items);
    DRIFT_ARRAY_FREE(pool->allocator, &pool->generations);
    DRIFT_ARRAY_FREE(pool->allocator, &pool->free_slots);
    *pool = drift_pool_make(pool->allocator, pool->item_size);
}

static uint32_t take_slot(drift_pool *pool)
{
    if (pool->free_slots.count > 0) {
        return pool->free_slots.items[--pool->free_slots.count];
    }
    const uint32_t slot = pool->generations.count;
    DRIFT_ARRAY_PUSH(pool->allocator, &pool->generations, 0);
    if (slot == pool->item_capacity) {
        pool->items = drift_array_grow(pool->allocator, pool->items, &pool->item_capacity, slot + 1,
                                       pool->item_size);
        // So that removing never allocates.
        DRIFT_ARRAY_RESERVE(pool->allocator, &pool->free_slots, pool->item_capacity);
    }
    return slot;
}

void *drift_pool_add(drift_pool *pool, uint32_t *slot, uint32_t *generation)
{
    *slot = take_slot(pool);
    *generation = ++pool->generations.items[*slot];
    return memset(pool->items + (size_t)*slot * pool->item_size, 0, pool->item_size);
}

void drift_pool_remove(drift_pool *pool, uint32_t slot)
{
    ++pool->generations.items[slot];
    pool->free_slots.items[pool->free_slots.count++] = slot;
}
