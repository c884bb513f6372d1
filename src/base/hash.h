// Hashing, and a table from 64-bit keys to 32-bit values.
#ifndef DRIFT_BASE_HASH_H
#define DRIFT_BASE_HASH_H

#include "drift/base.h"

// XXH3: the same on every machine, and never to be changed, since fingerprints rest on it.
uint64_t drift_hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t drift_hash_text(const char *text);

// Scatters the bits of `value`, one to one.
static inline uint64_t drift_hash_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9u;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBu;
    return value ^ (value >> 31);
}

// Starts as {.allocator = allocator}. It cannot be walked, so its order can never leak.
typedef struct drift_map {
    const drift_allocator *allocator;
    struct drift_map_entry *entries;
    uint32_t count, capacity;
} drift_map;

// Makes room for `count` keys.
void drift_map_reserve(drift_map *map, uint32_t count);
void drift_map_set(drift_map *map, uint64_t key, uint32_t value);
// `value` may be NULL.
bool drift_map_find(const drift_map *map, uint64_t key, uint32_t *value);
void drift_map_remove(drift_map *map, uint64_t key);
// Keeps the room.
void drift_map_clear(drift_map *map);
void drift_map_release(drift_map *map);

#endif
