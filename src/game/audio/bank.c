// Reading a sounds file, and finding what it names.
#include "game/audio/bank.h"
#include "game/scenes/scene.h"

#include <string.h>

// Those of drift_audio_add_standard_buses(), and one for menus. They are given as a file would, so
// that an edit of the game's own can go back to them.
static const char standard[] =
    "{\"drift\": 1, \"buses\": {\"master\": {},"
    "\"main\": {\"inserts\": [{\"type\": \"low_pass\", \"frequency\": 20000}]},"
    "\"music\": {\"parent\": \"main\", \"inserts\": [{\"type\": \"lift\"}, {\"type\": \"slam\"}],"
    "\"sends\": {\"reverb\": 0, \"hall\": 0, \"delay\": 0}},"
    "\"effects\": {\"parent\": \"main\"},"
    "\"reverb\": {\"inserts\": [{\"type\": \"convolution\", \"seconds\": 2.4}]},"
    "\"hall\": {\"inserts\": [{\"type\": \"convolution\", \"seconds\": 6, \"seed\": 2}]},"
    "\"delay\": {\"inserts\": [{\"type\": \"delay\", \"seconds\": 0.375}]},"
    "\"interface\": {}}}";

drift_bank drift_bank_make(const drift_allocator *allocator)
{
    drift_bank bank = {.arena.allocator = allocator,
                       .slots_by_id.allocator = allocator,
                       .stems.allocator = allocator};
    drift_bank_read(&bank, "the standard buses", "",
                    (drift_bytes){(const uint8_t *)standard, sizeof(standard) - 1}, NULL);
    return bank;
}

void drift_bank_release(drift_bank *bank)
{
    DRIFT_ARRAY_FREE(bank->arena.allocator, &bank->snapshots);
    DRIFT_ARRAY_FREE(bank->arena.allocator, &bank->slots);
    drift_map_release(&bank->slots_by_id);
    drift_map_release(&bank->stems);
    drift_arena_release(&bank->arena);
}

bool drift_bank_fail(drift_bank_reader *reader, drift_json_place place)
{
    return drift_json_fail(reader->error, reader->path, place, "%s", reader->cause.message);
}

bool drift_bank_expect_names(drift_bank_reader *reader, const drift_json *object)
{
    bool sound =
        drift_json_expect(object, DRIFT_JSON_OBJECT, reader->path, object->key, reader->error);
    if (sound && object->count > DRIFT_MAX_SOUND_SLOTS) {
        return drift_json_fail(reader->error, reader->path, object->place,
                               "more than %d names, which is the limit", DRIFT_MAX_SOUND_SLOTS);
    }
    for (uint32_t i = 0; sound && i < object->count; ++i) {
        sound = drift_json_expect_unique(object, i, reader->path, reader->error) &&
                (*object->items[i].key ||
                 drift_json_fail(reader->error, reader->path, object->items[i].key_place,
                                 "this name is empty"));
    }
    return sound;
}

bool drift_bank_read_fields(drift_bank_reader *reader, const drift_schema *schema, void *record,
                            const drift_json *object, const char *const *others)
{
    const char *keys[DRIFT_SCHEMA_MAX_FIELDS];
    uint32_t count = 0;
    for (; count < schema->field_count; ++count) {
        keys[count] = schema->fields[count].name;
    }
    while (*others) {
        keys[count++] = *others++;
    }
    keys[count] = NULL;
    bool read =
        drift_json_expect(object, DRIFT_JSON_OBJECT, reader->path, schema->name, reader->error) &&
        drift_json_expect_keys(object, keys, reader->path, reader->error);
    for (uint32_t i = 0; read && i < object->count; ++i) {
        const drift_field *field = drift_schema_find(schema, object->items[i].key);
        read = !field || drift_field_read(field, schema->name, (char *)record + field->offset,
                                          &object->items[i], reader->path, NULL, reader->error);
    }
    return read;
}

const char *drift_bank_read_path(drift_bank_reader *reader, const drift_json *json)
{
    if (json->type != DRIFT_JSON_STRING || json->count == 0 || json->count >= DRIFT_PATH_SIZE) {
        drift_json_fail(reader->error, reader->path, json->place,
                        "this should be a sound file's path, such as \"jump.ogg\"");
        return NULL;
    }
    return drift_path_beside(&reader->bank->arena, reader->name, json->string);
}

bool drift_bank_read(drift_bank *bank, const char *path, const char *name, drift_bytes text,
                     drift_error *error)
{
    static const char *const keys[] = {"drift", "buses", "snapshots", "slots", "$schema", NULL};
    drift_bank_reader reader = {
        bank, drift_arena_copy_text(&bank->arena, path, strlen(path)), name, error, {0}};
    const drift_json *root = drift_json_parse(&bank->arena, path, text.data, text.size, error);
    const drift_json *buses = drift_json_find(root, "buses");
    const drift_json *snapshots = drift_json_find(root, "snapshots");
    const drift_json *slots = drift_json_find(root, "slots");
    return root && drift_scene_check_version(&(drift_scene){.path = path, .root = root}, error) &&
           drift_json_expect_keys(root, keys, path, error) &&
           (!buses || drift_bank_read_buses(&reader, buses)) &&
           (!snapshots || drift_bank_read_snapshots(&reader, snapshots)) &&
           (!slots || drift_bank_read_slots(&reader, slots));
}

drift_bank_bus *drift_bank_find_bus(const drift_bank *bank, uint64_t id)
{
    for (uint32_t i = 0; i < bank->bus_count; ++i) {
        if (bank->buses[i]->id == id) {
            return bank->buses[i];
        }
    }
    return NULL;
}

drift_sound_slot *drift_bank_find_slot(const drift_bank *bank, uint64_t id)
{
    uint32_t index;
    return drift_map_find(&bank->slots_by_id, id, &index) ? &bank->slots.items[index] : NULL;
}

// A later file's takes the place of an earlier one's.
const drift_bank_snapshot *drift_bank_find_snapshot(const drift_bank *bank, uint64_t id)
{
    for (uint32_t i = bank->snapshots.count; i-- > 0;) {
        if (bank->snapshots.items[i].id == id) {
            return &bank->snapshots.items[i];
        }
    }
    return NULL;
}

drift_bank_bus *drift_bank_require_bus(const drift_bank *bank, const char *name, drift_error *error)
{
    drift_bank_bus *bus = drift_bank_find_bus(bank, drift_sound_id(name));
    if (!bus) {
        drift_suggestion suggestion = {.wrong = name};
        for (uint32_t i = 0; i < bank->bus_count; ++i) {
            drift_suggestion_offer(&suggestion, bank->buses[i]->name);
        }
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no bus \"%s\"; %s", name,
                   drift_suggestion_advice(&suggestion));
    }
    return bus;
}

drift_sound_slot *drift_bank_require_slot(const drift_bank *bank, const char *name,
                                          drift_error *error)
{
    uint32_t index;
    if (drift_map_find(&bank->slots_by_id, drift_sound_id(name), &index)) {
        return &bank->slots.items[index];
    }

    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < bank->slots.count; ++i) {
        drift_suggestion_offer(&suggestion, bank->slots.items[i].name);
    }
    drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no sound slot \"%s\"; %s", name,
               bank->slots.count ? drift_suggestion_advice(&suggestion)
                                 : "list it in a file that the game's \"sounds\" names");
    return NULL;
}

uint32_t drift_bank_find_send(const drift_bank_bus *bus, uint64_t to)
{
    for (uint32_t i = 0; i < bus->send_count; ++i) {
        if (bus->sends[i]->id == to) {
            return i;
        }
    }
    return DRIFT_NONE;
}

uint32_t drift_bank_find_insert(const drift_bank_bus *bus, drift_insert_type type)
{
    for (uint32_t i = 0; i < bus->insert_count; ++i) {
        if (bus->inserts[i].desc.type == type) {
            return i;
        }
    }
    return DRIFT_NONE;
}
