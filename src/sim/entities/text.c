// Texts in the state: appended once each, and found again through a hash table that is only a
// cache.
#include "sim/entities/store.h"

#include <string.h>

static const drift_text_record *record_of(const drift_entities *entities, uint32_t id)
{
    return drift_state_read(entities->texts, id - 1);
}

static uint64_t running_hash(const drift_entities *entities)
{
    return entities->texts->count ? record_of(entities, entities->texts->count)->running_hash : 0;
}

const char *drift_text_read(const drift_entities *entities, drift_text text)
{
    if (text.id == 0 || text.id > entities->texts->count) {
        return "";
    }
    return drift_state_read(entities->text_bytes, record_of(entities, text.id)->start);
}

// Texts whose hashes collide take the keys after it. Sets `key` to the text's, or to a free one.
static drift_text probe(const drift_entities *entities, const char *text, uint64_t *key)
{
    drift_text found;
    for (*key = drift_hash_text(text); drift_map_find(&entities->texts_by_hash, *key, &found.id);
         ++*key) {
        if (strcmp(drift_text_read(entities, found), text) == 0) {
            return found;
        }
    }
    return (drift_text){0};
}

drift_text drift_text_find(const drift_entities *entities, const char *text)
{
    uint64_t key;
    return probe(entities, text, &key);
}

drift_text drift_text_make(drift_entities *entities, const char *text)
{
    uint64_t key;
    const drift_text known = probe(entities, text, &key);
    if (known.id != 0 || *text == 0) {
        return known;
    }
    // Copied first, since it may be the tail of a text in the array that is about to move.
    const uint32_t size = (uint32_t)strlen(text) + 1;
    char *copy = memcpy(drift_allocate(entities->allocator, size, 1), text, size);
    const uint32_t start = entities->text_bytes->count;
    drift_state_resize(entities->text_bytes, start + size);
    memcpy(drift_state_edit_range(entities->text_bytes, start, size), copy, size);
    entities->indexed_text_hash = drift_hash_bytes(copy, size, running_hash(entities));
    drift_free(entities->allocator, copy);

    *(drift_text_record *)drift_state_push(entities->texts) =
        (drift_text_record){entities->indexed_text_hash, start, 0};
    drift_map_set(&entities->texts_by_hash, key, entities->texts->count);
    return (drift_text){entities->texts->count};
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
        probe(entities, drift_text_read(entities, (drift_text){id}), &key);
        drift_map_set(&entities->texts_by_hash, key, id);
    }
}
