// Sends for what will soon be wanted, from memory or from another processor's cache. None of this
// changes a result, and for WebAssembly it compiles to nothing.
#ifndef DRIFT_PHYSICS_PREFETCH_H
#define DRIFT_PHYSICS_PREFETCH_H

#include <stddef.h>

enum {
    DRIFT_CACHE_LINE = 64
};

// For a function that only sends. Unless it is inlined, gcc sees no effect and drops the call.
#define DRIFT_SENDS __attribute__((always_inline)) static inline

#define DRIFT_PREFETCH(record) drift_prefetch(record, sizeof(*(record)))
#ifdef __wasm__
#define DRIFT_PREFETCH_TO_READ(field) ((void)(field))
#define DRIFT_PREFETCH_TO_WRITE(field) ((void)(field))
#else
#define DRIFT_PREFETCH_TO_READ(field) __builtin_prefetch(field, 0)
#define DRIFT_PREFETCH_TO_WRITE(field) __builtin_prefetch(field, 1)
#endif

DRIFT_SENDS void drift_prefetch(const void *record, size_t size)
{
#pragma GCC unroll 4
    for (size_t offset = 0; offset < size; offset += DRIFT_CACHE_LINE) {
        DRIFT_PREFETCH_TO_READ((const char *)record + offset);
    }
    DRIFT_PREFETCH_TO_READ((const char *)record + size - 1);
}

#endif
