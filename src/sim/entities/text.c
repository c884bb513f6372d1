// Texts and lists in the state: appended once each, and found again through a hash table that is
// only a cache. Both are runs of bytes, aligned for any field and followed by a zero.
#include "sim/entities/store.h"

#include <string.h>

enum {
    ALIGNMENT = sizeof(double)
};

static const drift_text_record *record_of(const drift_entities *entities, uint32_t id)
{
    return drift_state_read(entities->texts, id - 1);
}

static uint64_t running_hash(const drift_entities *entities)
{
    return entities->texts->count ? record_of(entities, entities->texts->count)->running_hash : 0;
}

static const char *read_run(const drift_entities *entities, uint32_t id, uint32_t *size)
{
    if (id == 0 || id > entities->texts->count) {
        *size = 0;
        return "";
    }
    *size = (uint32_t)record_of(entities, id)->size;
    return drift_state_read(entities->text_bytes, record_of(entities, id)->start);
}

// Runs whose hashes collide take the keys after it. Sets `key` to the run's, or to a free one.
static uint32_t probe(const drift_entities *entities, const void *bytes, size_t size, uint64_t *key)
{
    uint32_t id;
    for (*key = drift_hash_bytes(bytes, size, 0);
         drift_map_find(&entities->texts_by_hash, *key, &id); ++*key) {
        uint32_t known_size;
        const char *known = read_run(entities, id, &known_size);
        if (known_size == size && memcmp(known, bytes, size) == 0) {
            return id;
        }
    }
    return 0;
}

static uint32_t make_run(drift_entities *entities, const void *bytes, size_t size)
{
    uint64_t key;
    const uint32_t known = size > 0 ? probe(entities, bytes, size, &key) : 0;
    if (known != 0 || size == 0) {
        return known;
    }
    const uint32_t start = entities->text_bytes->count;
    if (size >= UINT32_MAX - ALIGNMENT - start) {
        drift_out_of_memory(size, 1);
    }
    // Copied first, since it may be part of a run in the array that is about to move.
    const uint32_t room = ((uint32_t)size / ALIGNMENT + 1) * ALIGNMENT;
    char *copy = memcpy(drift_allocate(entities->allocator, room, 1), bytes, size);
    drift_state_resize(entities->text_bytes, start + room);
    memcpy(drift_state_edit_range(entities->text_bytes, start, room), copy, room);
    entities->indexed_text_hash = drift_hash_bytes(copy, size, running_hash(entities));
    drift_free(entities->allocator, copy);

    *(drift_text_record *)drift_state_push(entities->texts) = (drift_text_record){
        .running_hash = entities->indexed_text_hash, .start = start, .size = size};
    drift_map_set(&entities->texts_by_hash, key, entities->texts->count);
    return entities->texts->count;
}

const char *drift_text_read(const drift_entities *entities, drift_text text)
{
    uint32_t size;
    return read_run(entities, text.id, &size);
}

drift_text drift_text_find(const drift_entities *entities, const char *text)
{
    uint64_t key;
    return (drift_text){probe(entities, text, strlen(text), &key)};
}

drift_text drift_text_make(drift_entities *entities, const char *text)
{
    return (drift_text){make_run(entities, text, strlen(text))};
}

drift_list drift_list_make(drift_entities *entities, const void *items, uint32_t count,
                           size_t item_size)
{
    return (drift_list){make_run(entities, items, count * item_size)};
}

const void *drift_list_read(const drift_entities *entities, drift_list list, size_t item_size,
                            uint32_t *count)
{
    uint32_t size;
    const char *bytes = read_run(entities, list.id, &size);
    *count = (uint32_t)(size / item_size);
    return *count > 0 ? bytes : NULL;
}

void drift_texts_restored(void *user)
{
    drift_entities *entities = user;
    if (entities->indexed_text_hash == running_hash(entities)) {
        return;
    }
    entities->indexed_text_hash = running_hash(entities);
    drift_map_clear(&entities->texts_by_hash);
    for (uint32_t id = 1; id <= entities->texts->count; ++id) {
        uint64_t key;
        uint32_t size;
        const char *bytes = read_run(entities, id, &size);
        probe(entities, bytes, size, &key);
        drift_map_set(&entities->texts_by_hash, key, id);
    }
}
