#include "base/memory.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_ARRAY_CAPACITY = 8,
    // Past this size an array grows by an eighth, so that little of a large world is spare room.
    LARGE_ARRAY_BYTES = 64 << 10,
    LARGE_GROWTH_DIVISOR = 8,
};

static bool byte_size(size_t count, size_t item_size, size_t *size)
{
    if (__builtin_mul_overflow(count, item_size, size) || *size > PTRDIFF_MAX) {
        return false;
    }
    // A size of zero would mean "free".
    *size += *size == 0;
    return true;
}

_Noreturn void drift_out_of_memory(size_t count, size_t item_size)
{
    drift_report(NULL, DRIFT_LOG_ERROR, "out of memory: no room for %zu items of %zu bytes", count,
                 item_size);
    abort();
}

void *drift_try_allocate(const drift_allocator *allocator, size_t count, size_t item_size)
{
    size_t size;
    if (!byte_size(count, item_size, &size)) {
        return NULL;
    }
    if (!allocator) {
        return calloc(1, size);
    }
    void *memory = allocator->reallocate(allocator->user, NULL, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *drift_allocate(const drift_allocator *allocator, size_t count, size_t item_size)
{
    void *memory = drift_try_allocate(allocator, count, item_size);
    if (!memory) {
        drift_out_of_memory(count, item_size);
    }
    return memory;
}

void *drift_try_reallocate(const drift_allocator *allocator, void *memory, size_t count,
                           size_t item_size)
{
    size_t size;
    if (!byte_size(count, item_size, &size)) {
        return NULL;
    }
    return allocator ? allocator->reallocate(allocator->user, memory, size) : realloc(memory, size);
}

void *drift_reallocate(const drift_allocator *allocator, void *memory, size_t count,
                       size_t item_size)
{
    void *moved = drift_try_reallocate(allocator, memory, count, item_size);
    if (!moved) {
        drift_out_of_memory(count, item_size);
    }
    return moved;
}

void drift_free(const drift_allocator *allocator, void *memory)
{
    if (!allocator) {
        free(memory);
    } else if (memory) {
        allocator->reallocate(allocator->user, memory, 0);
    }
}

void *drift_array_grow(const drift_allocator *allocator, void *items, uint32_t *capacity,
                       size_t wanted, size_t item_size)
{
    if (wanted > UINT32_MAX / 2) {
        drift_out_of_memory(wanted, item_size);
    }
    size_t grown = *capacity ? 2 * (size_t)*capacity : FIRST_ARRAY_CAPACITY;
    if (*capacity * item_size > LARGE_ARRAY_BYTES) {
        grown = (size_t)*capacity + *capacity / LARGE_GROWTH_DIVISOR;
    }
    if (grown < wanted) {
        grown = wanted;
    }
    char *moved = drift_reallocate(allocator, items, grown, item_size);
    memset(moved + *capacity * item_size, 0, (grown - *capacity) * item_size);
    *capacity = (uint32_t)grown;
    return moved;
}

static void *grant_nothing(void *user, void *memory, size_t size)
{
    (void)user;
    (void)memory;
    (void)size;
    return NULL;
}

const drift_allocator drift_borrowed = {grant_nothing, NULL};
