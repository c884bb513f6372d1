// Texts and lists in the state. Both are runs of bytes, aligned for any field and followed by a
// zero. Each is stored once, and found again through a hash table that is only a cache.
#include "sim/entities/core.h"

#include <string.h>

enum {
    LEAST_GARBAGE = 64 << 10 // bytes that are not worth a collection
};

static const drift_text_record *record_of(const drift_entity_core *core, uint32_t id)
{
    return drift_state_read(core->texts, id - 1);
}

static uint32_t room_for(size_t size)
{
    return ((uint32_t)size / DRIFT_TEXT_ALIGNMENT + 1) * DRIFT_TEXT_ALIGNMENT;
}

static const char *read_run(const drift_entity_core *core, uint32_t id, uint32_t *size)
{
    *size = id == 0 || id > core->texts->count ? 0 : record_of(core, id)->size;
    return *size ? drift_state_read(core->text_bytes, record_of(core, id)->start) : "";
}

// Runs whose hashes collide take the keys after it. Sets `key` to the run's, or to a free one.
static uint32_t probe(const drift_entity_core *core, const void *bytes, size_t size, uint64_t *key)
{
    uint32_t id;
    for (*key = drift_hash_bytes(bytes, size, 0) | 1;
         drift_map_find(&core->texts_by_key, *key, &id); *key += 2) {
        uint32_t known_size;
        const char *known = read_run(core, id, &known_size);
        if (known_size == size && memcmp(known, bytes, size) == 0) {
            return id;
        }
    }
    return 0;
}

static void unindex(drift_entity_core *core, uint32_t index)
{
    if (index < core->indexed_keys.count && core->indexed_keys.items[index] != 0) {
        drift_map_remove(&core->texts_by_key, core->indexed_keys.items[index]);
        core->indexed_keys.items[index] = 0;
    }
}

static void index_run(drift_entity_core *core, uint32_t index)
{
    const drift_text_record *record = record_of(core, index + 1);
    if (index >= core->indexed_keys.count) {
        DRIFT_ARRAY_RESIZE(core->allocator, &core->indexed_keys, core->texts->capacity);
    }
    if (record->size > 0) {
        core->indexed_keys.items[index] = record->key;
        drift_map_set(&core->texts_by_key, record->key, index + 1);
    }
}

// `bytes` may be part of another run, which growing would move.
static uint32_t append_bytes(drift_state_array *array, const char *bytes, size_t size)
{
    const uint32_t start = array->count;
    if (size >= UINT32_MAX - DRIFT_TEXT_ALIGNMENT - start) {
        drift_out_of_memory(size, 1);
    }
    const uintptr_t offset = (uintptr_t)bytes - (uintptr_t)array->records;
    drift_state_resize(array, start + room_for(size));
    memcpy(drift_state_edit(array, start), offset < start ? (char *)array->records + offset : bytes,
           size);
    return start;
}

static uint32_t make_run(drift_entities *entities, const void *bytes, size_t size)
{
    drift_entity_core *core = entities->core;
    if (size == 0 || !drift_may_restructure(entities, "make a text or a list")) {
        return 0;
    }
    uint64_t key;
    uint32_t id = probe(core, bytes, size, &key);
    if (id != 0) {
        return id;
    }
    drift_census *census = drift_state_edit(core->census, 0);
    id = census->first_free_text;
    if (id == 0) {
        drift_state_push(core->texts);
        id = core->texts->count;
    }
    census->first_free_text = record_of(core, id)->next_free;
    const uint32_t start = append_bytes(core->text_bytes, bytes, size);
    *(drift_text_record *)drift_state_edit(core->texts, id - 1) =
        (drift_text_record){.key = key, .start = start, .size = (uint32_t)size};
    index_run(core, id - 1);
    return id;
}

const char *drift_text_read(const drift_entities *entities, drift_text text)
{
    uint32_t size;
    return read_run(entities->core, text.id, &size);
}

drift_text drift_text_find(const drift_entity_core *core, const char *text)
{
    uint64_t key;
    return (drift_text){probe(core, text, strlen(text), &key)};
}

drift_text drift_text_make(drift_entities *entities, const char *text)
{
    return (drift_text){make_run(entities, text, text ? strlen(text) : 0)};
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
    const char *bytes = read_run(entities->core, list.id, &size);
    *count = (uint32_t)(size / item_size);
    return *count > 0 ? bytes : NULL;
}

uint64_t drift_list_hash(const drift_entities *entities, drift_list list, uint64_t seed)
{
    uint32_t size;
    read_run(entities->core, list.id, &size);
    return drift_hash_mix(drift_hash_mix(seed + 1) ^
                          (size ? record_of(entities->core, list.id)->key : 0));
}

static const void *list_items(void *entities, drift_list list, size_t item_size, uint32_t *count)
{
    return drift_list_read(entities, list, item_size, count);
}

drift_schema_names drift_list_names(drift_entity_core *core)
{
    return (drift_schema_names){.user = &core->root, .to_items = list_items};
}

void drift_texts_restored(drift_entity_core *core)
{
    // All out before any is in, since a key may have passed from one id to another.
    for (uint32_t first = 0, end = 0; drift_state_next_restored(core->texts, &first, &end);) {
        for (uint32_t index = first; index < end; ++index) {
            unindex(core, index);
        }
    }
    for (uint32_t first = 0, end = 0; drift_state_next_restored(core->texts, &first, &end);) {
        for (uint32_t index = first; index < end && index < core->texts->count; ++index) {
            index_run(core, index);
        }
    }
}

static bool is_run(const drift_field *field)
{
    return field->type == DRIFT_FIELD_TEXT || field->type == DRIFT_FIELD_PATH ||
           field->type == DRIFT_FIELD_LIST;
}

bool drift_field_holds_texts(const drift_field *field)
{
    bool holds = is_run(field);
    for (uint32_t i = 0; field->type == DRIFT_FIELD_STRUCT && i < field->schema->field_count; ++i) {
        holds = holds || drift_field_holds_texts(&field->schema->fields[i]);
    }
    return holds;
}

bool drift_visit_texts(const drift_entity_core *core, const drift_field *field, const void *value,
                       bool (*visit)(void *user, uint32_t id), void *user)
{
    bool going = true;
    for (uint32_t i = 0; field->type == DRIFT_FIELD_STRUCT && i < field->schema->field_count; ++i) {
        const drift_field *member = &field->schema->fields[i];
        going = going &&
                drift_visit_texts(core, member, (const char *)value + member->offset, visit, user);
    }
    const uint32_t id = is_run(field) ? *(const uint32_t *)value : 0;
    if (id == 0 || id > core->texts->count) {
        return going;
    }
    going = visit(user, id);
    if (field->type == DRIFT_FIELD_LIST && drift_field_holds_texts(field->item)) {
        const uint32_t item_size = drift_field_size(field->item);
        uint32_t size;
        const char *items = read_run(core, id, &size);
        for (uint32_t i = 0; going && i < size / item_size; ++i) {
            going = drift_visit_texts(core, field->item, items + i * item_size, visit, user);
        }
    }
    return going;
}

static bool note_held(void *held, uint32_t id)
{
    ((bool *)held)[id] = true;
    return true;
}

static void mark(const drift_entity_core *core, const drift_table *table, bool *held)
{
    for (uint32_t i = 0; i < table->schema->field_count; ++i) {
        const drift_field *field = &table->schema->fields[i];
        const uint32_t count = drift_field_holds_texts(field) ? table->owners->count : 0;
        for (uint32_t row = 0; row < count; ++row) {
            drift_visit_texts(core, field, drift_state_read(table->columns[i], row), note_held,
                              held);
        }
    }
}

static void sweep(drift_entity_core *core, const bool *held)
{
    drift_census *census = drift_state_edit(core->census, 0);
    char *packed = drift_arena_take(&core->scratch, core->text_bytes->count, 1);
    census->kept_bytes = 0;
    census->first_free_text = 0;
    for (uint32_t id = core->texts->count; id > 0; --id) {
        drift_text_record *record = drift_state_edit(core->texts, id - 1);
        if (record->size > 0 && (held[id] || record->named_slot != 0)) {
            memcpy(packed + census->kept_bytes, drift_state_read(core->text_bytes, record->start),
                   record->size);
            record->start = census->kept_bytes;
            census->kept_bytes += room_for(record->size);
        } else {
            unindex(core, id - 1);
            *record = (drift_text_record){.next_free = census->first_free_text};
            census->first_free_text = id;
        }
    }
    drift_state_resize(core->text_bytes, census->kept_bytes);
    memcpy(drift_state_edit_range(core->text_bytes, 0, census->kept_bytes), packed,
           census->kept_bytes);
}

void drift_texts_collect(drift_entity_core *core)
{
    // Seldom enough that its cost, which grows with what exists, stays small beside making them.
    const drift_census *census = core->census->records;
    if (core->text_bytes->count <
        2 * (uint64_t)census->kept_bytes + census->alive + LEAST_GARBAGE) {
        return;
    }
    bool *held = DRIFT_ARENA_NEW(&core->scratch, bool, (size_t)core->texts->count + 1);
    for (uint32_t i = 0; i < core->tables.count; ++i) {
        mark(core, core->tables.items[i], held);
    }
    sweep(core, held);
    core->collections += 1;
    drift_arena_reset(&core->scratch);
}

uint32_t drift_texts_era(const drift_entities *entities)
{
    return entities->core->collections;
}
