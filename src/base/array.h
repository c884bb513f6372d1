// Growable arrays. A zeroed array is empty; the macros take its address, and may evaluate it twice.
#ifndef DRIFT_BASE_ARRAY_H
#define DRIFT_BASE_ARRAY_H

#include "drift/base.h"

#define DRIFT_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

// Says so and aborts.
_Noreturn void drift_out_of_memory(size_t count, size_t item_size);

// For a full array: doubles its room, or adds an eighth if it is large, and returns where it now
// is. New room is zeroed.
void *drift_array_grow(const drift_allocator *allocator, void *items, uint32_t *capacity,
                       size_t wanted, size_t item_size);

#define DRIFT_ARRAY_RESERVE(allocator, array, wanted)                                              \
    ((void)((size_t)(wanted) > (array)->capacity &&                                                \
            ((array)->items = drift_array_grow(allocator, (array)->items, &(array)->capacity,      \
                                               wanted, sizeof(*(array)->items)))))

// Items that were in use before keep their old contents.
#define DRIFT_ARRAY_RESIZE(allocator, array, wanted)                                               \
    (DRIFT_ARRAY_RESERVE(allocator, array, wanted), (void)((array)->count = (uint32_t)(wanted)))

// The value must not read from the array, which may have moved by then.
#define DRIFT_ARRAY_PUSH(allocator, array, ...)                                                    \
    (DRIFT_ARRAY_RESERVE(allocator, array, (size_t)(array)->count + 1),                            \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)++(array)->count)

#define DRIFT_ARRAY_FREE(allocator, array)                                                         \
    (drift_free(allocator, (void *)(array)->items), (array)->items = NULL,                         \
     (void)((array)->count = (array)->capacity = 0))

#endif
