#include "base/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    FIRST_MAP_CAPACITY = 16
};

typedef struct drift_map_entry {
    uint64_t key;
    uint32_t value;
    bool used;
} entry;

uint64_t drift_hash_bytes(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t drift_hash_text(const char *text)
{
    return drift_hash_bytes(text, strlen(text), 0);
}

static uint32_t home_of(const drift_map *map, uint64_t key)
{
    return (uint32_t)drift_hash_mix(key) & (map->capacity - 1);
}

// The key's entry, or the free one where it would go.
static entry *probe(const drift_map *map, uint64_t key)
{
    uint32_t index = home_of(map, key);
    while (map->entries[index].used && map->entries[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

void drift_map_reserve(drift_map *map, uint32_t count)
{
    if (count <= map->capacity / 2) {
        return;
    }
    const drift_map old = *map;
    map->capacity = old.capacity ? old.capacity : FIRST_MAP_CAPACITY;
    while (map->capacity / 2 < count) {
        map->capacity *= 2;
    }
    map->entries = drift_allocate(map->allocator, map->capacity, sizeof(entry));
    for (uint32_t i = 0; i < old.capacity; ++i) {
        if (old.entries[i].used) {
            *probe(map, old.entries[i].key) = old.entries[i];
        }
    }
    drift_free(map->allocator, old.entries);
}

void drift_map_set(drift_map *map, uint64_t key, uint32_t value)
{
    if (map->count >= map->capacity / 2 && !drift_map_find(map, key, NULL)) {
        drift_map_reserve(map, map->count + 1);
    }
    entry *found = probe(map, key);
    map->count += !found->used;
    *found = (entry){key, value, true};
}

bool drift_map_find(const drift_map *map, uint64_t key, uint32_t *value)
{
    const entry *found = map->count ? probe(map, key) : NULL;
    if (!found || !found->used) {
        return false;
    }
    if (value) {
        *value = found->value;
    }
    return true;
}

void drift_map_remove(drift_map *map, uint64_t key)
{
    if (!drift_map_find(map, key, NULL)) {
        return;
    }
    // Later entries of the run slide back, so that no probe stops short at the gap.
    const uint32_t mask = map->capacity - 1;
    uint32_t gap = (uint32_t)(probe(map, key) - map->entries);
    for (uint32_t next = (gap + 1) & mask; map->entries[next].used; next = (next + 1) & mask) {
        const uint32_t home = home_of(map, map->entries[next].key);
        if (((next - home) & mask) >= ((next - gap) & mask)) {
            map->entries[gap] = map->entries[next];
            gap = next;
        }
    }
    map->entries[gap].used = false;
    map->count -= 1;
}

void drift_map_clear(drift_map *map)
{
    if (map->count > 0) {
        memset(map->entries, 0, map->capacity * sizeof(entry));
        map->count = 0;
    }
}

void drift_map_release(drift_map *map)
{
    drift_free(map->allocator, map->entries);
    *map = (drift_map){.allocator = map->allocator};
}
