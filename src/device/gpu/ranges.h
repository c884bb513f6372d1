// Hands out aligned pieces of one span of memory, and joins them up again when they come back.
#ifndef DRIFT_DEVICE_GPU_RANGES_H
#define DRIFT_DEVICE_GPU_RANGES_H

#include "base/array.h"

typedef struct drift_range {
    uint64_t offset, size;
} drift_range;

// Starts as {.allocator = allocator}, and is then given its whole span.
typedef struct drift_ranges {
    const drift_allocator *allocator;
    DRIFT_ARRAY(drift_range) free; // in order, and never touching
} drift_ranges;

// `alignment` is a power of two. False if no gap is large enough.
bool drift_ranges_take(drift_ranges *ranges, uint64_t size, uint64_t alignment, drift_range *taken);
void drift_ranges_give(drift_ranges *ranges, drift_range range);
void drift_ranges_release(drift_ranges *ranges);

static inline uint64_t drift_gpu_align(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & ~(alignment - 1);
}

#endif
