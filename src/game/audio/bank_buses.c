// The "buses" and "snapshots" of a sounds file.
#include "game/audio/bank.h"
#include "view/audio/inserts/insert.h"

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_bus_settings, fader, F32), .initial = {1}, DRIFT_RANGE(0, 100),
     .help = "Its gain"},
    {DRIFT_FIELD(drift_bus_settings, muted, BOOL), .help = "Whether it is silent"},
    {DRIFT_FIELD(drift_bus_settings, parent, STRING), .help = "The bus that it feeds; the master"},
};
const drift_schema drift_bus_settings_schema = DRIFT_SCHEMA(
    "bus", drift_bus_settings, fields,
    "One of a sounds file's `buses`. It may also have `sends`, each a bus's name and a "
    "level; and `inserts`, of which a convolution may name an `impulse` file.");
// A snapshot cannot move a bus.
static const drift_schema snapshot_schema = {"bus", sizeof(drift_bus_settings),
                                             DRIFT_COUNT(fields) - 1, fields, NULL};
static const drift_field level_field = {"level", .type = DRIFT_FIELD_F32, DRIFT_RANGE(0, 100)};

static bool declare(drift_bank_reader *reader, const drift_json *json)
{
    drift_bank *bank = reader->bank;
    if (drift_bank_find_bus(bank, drift_sound_id(json->key))) {
        return true;
    }
    if (bank->bus_count == DRIFT_MAX_BUSES) {
        return drift_json_fail(reader->error, reader->path, json->key_place,
                               "more than %d buses, which is the limit", DRIFT_MAX_BUSES);
    }
    drift_bank_add_bus(bank, json->key);
    return true;
}

typedef struct walk {
    const drift_bank_bus *seen[DRIFT_MAX_BUSES];
    uint32_t count;
} walk;

static bool reaches(walk *so_far, const drift_bank_bus *from, const drift_bank_bus *to)
{
    if (!from || from == to) {
        return from;
    }
    for (uint32_t i = 0; i < so_far->count; ++i) {
        if (so_far->seen[i] == from) {
            return false;
        }
    }
    so_far->seen[so_far->count++] = from;
    bool found = reaches(so_far, from->parent, to);
    for (uint32_t i = 0; !found && i < from->send_count; ++i) {
        found = reaches(so_far, from->sends[i], to);
    }
    return found;
}

// NULL if it is refused.
static drift_bank_bus *find_fed(drift_bank_reader *reader, const drift_bank_bus *bus,
                                const char *name, drift_json_place place)
{
    drift_bank_bus *fed = drift_bank_require_bus(reader->bank, name, &reader->cause);
    if (!fed) {
        drift_bank_fail(reader, place);
    } else if (reaches(&(walk){0}, fed, bus)) {
        drift_json_fail(reader->error, reader->path, place,
                        "the bus \"%s\" cannot feed \"%s\", since its sound would come back to it",
                        bus->name, name);
        return NULL;
    }
    return fed;
}

static bool read_level(drift_bank_reader *reader, const drift_json *json, float *level)
{
    return drift_field_read(&level_field, "send", level, json, reader->path, NULL, reader->error);
}

static bool read_send(drift_bank_reader *reader, drift_bank_bus *bus, const drift_json *json)
{
    drift_bank_bus *fed = find_fed(reader, bus, json->key, json->key_place);
    if (!fed) {
        return false;
    }
    const uint32_t index = drift_min_u32(drift_bank_find_send(bus, fed->id), bus->send_count);
    if (index == DRIFT_MAX_SENDS) {
        return drift_json_fail(reader->error, reader->path, json->key_place,
                               "the bus \"%s\" has %d sends already, which is the limit", bus->name,
                               DRIFT_MAX_SENDS);
    }
    bus->sends[index] = fed;
    bus->send_count += index == bus->send_count;
    return read_level(reader, json, &bus->levels[index]);
}

static bool read_insert_fields(drift_bank_reader *reader, drift_insert_desc *desc,
                               const drift_json *json)
{
    static const char *const others[] = {"impulse", NULL};
    return drift_bank_read_fields(reader, &drift_insert_desc_schema, desc, json, others);
}

// One of a type that an earlier file gave the bus amends that.
static bool read_insert(drift_bank_reader *reader, drift_bank_bus *bus, const drift_json *json)
{
    drift_insert_desc given = drift_insert_desc_defaults();
    if (!read_insert_fields(reader, &given, json) ||
        !drift_json_expect_member(json, "type", DRIFT_JSON_STRING, reader->path, reader->error)) {
        return false;
    }
    uint32_t index = drift_bank_find_insert(bus, given.type);
    if (index == DRIFT_NONE || bus->inserts[index].origin.file == reader->path) {
        if (bus->insert_count == DRIFT_MAX_INSERTS) {
            return drift_json_fail(reader->error, reader->path, json->place,
                                   "the bus \"%s\" has %d inserts already, which is the limit",
                                   bus->name, DRIFT_MAX_INSERTS);
        }
        index = bus->insert_count++;
        bus->inserts[index].desc = given;
    }
    drift_bank_insert *insert = &bus->inserts[index];
    const drift_json *impulse = drift_json_find(json, "impulse");
    read_insert_fields(reader, &insert->desc, json);
    insert->origin = (drift_origin){reader->path, (impulse ? impulse : json)->place};
    if (impulse && given.type != DRIFT_INSERT_CONVOLUTION) {
        return drift_json_fail(reader->error, reader->path, impulse->key_place,
                               "only a convolution has an \"impulse\"");
    }
    insert->impulse = impulse ? drift_bank_read_path(reader, impulse) : insert->impulse;
    return (!impulse || insert->impulse) &&
           (drift_processor_check_change(&insert->desc, &insert->desc, &reader->cause) ||
            drift_bank_fail(reader, json->place));
}

static bool read_bus(drift_bank_reader *reader, const drift_json *json)
{
    static const char *const others[] = {"sends", "inserts", NULL};
    drift_bank_bus *bus = drift_bank_find_bus(reader->bank, drift_sound_id(json->key));
    const drift_json *parent = drift_json_find(json, "parent");
    const drift_json *sends = drift_json_find(json, "sends");
    const drift_json *inserts = drift_json_find(json, "inserts");
    bool read =
        drift_bank_read_fields(reader, &drift_bus_settings_schema, &bus->settings, json, others) &&
        (!sends || drift_bank_expect_names(reader, sends)) &&
        (!inserts ||
         drift_json_expect(inserts, DRIFT_JSON_ARRAY, reader->path, "inserts", reader->error));
    if (read && parent) {
        bus->parent = find_fed(reader, bus, parent->string, parent->place);
        read = bus->parent;
    }
    for (uint32_t i = 0; read && sends && i < sends->count; ++i) {
        read = read_send(reader, bus, &sends->items[i]);
    }
    for (uint32_t i = 0; read && inserts && i < inserts->count; ++i) {
        read = read_insert(reader, bus, &inserts->items[i]);
    }
    return read;
}

bool drift_bank_read_buses(drift_bank_reader *reader, const drift_json *buses)
{
    bool read = drift_bank_expect_names(reader, buses);
    for (uint32_t i = 0; read && i < buses->count; ++i) {
        read = declare(reader, &buses->items[i]);
    }
    for (uint32_t i = 0; read && i < buses->count; ++i) {
        read = read_bus(reader, &buses->items[i]);
    }
    return read;
}

static bool read_snapshot_send(drift_bank_reader *reader, const drift_bank_bus *bus,
                               const drift_json *json, drift_bank_snapshot *snapshot)
{
    const uint64_t to = drift_sound_id(json->key);
    if (drift_bank_find_send(bus, to) == DRIFT_NONE) {
        return drift_json_fail(reader->error, reader->path, json->key_place,
                               "the bus \"%s\" has no send to \"%s\"; give it one in \"buses\"",
                               bus->name, json->key);
    }
    drift_mix_value *send = &snapshot->values[snapshot->count++];
    send->subject = (drift_dial_subject){DRIFT_DIAL_SEND, bus->id, .part = to};
    return read_level(reader, json, &send->value);
}

static bool read_snapshot_bus(drift_bank_reader *reader, const drift_json *json,
                              drift_bank_snapshot *snapshot)
{
    static const char *const others[] = {"sends", NULL};
    const drift_bank_bus *bus = drift_bank_require_bus(reader->bank, json->key, &reader->cause);
    const drift_json *sends = drift_json_find(json, "sends");
    drift_bus_settings given = {0};
    if (!bus) {
        return drift_bank_fail(reader, json->key_place);
    }
    bool read = drift_bank_read_fields(reader, &snapshot_schema, &given, json, others) &&
                (!sends || drift_bank_expect_names(reader, sends));
    if (drift_json_find(json, "fader")) {
        snapshot->values[snapshot->count++] =
            (drift_mix_value){{DRIFT_DIAL_FADER, .owner = bus->id}, given.fader};
    }
    if (drift_json_find(json, "muted")) {
        snapshot->values[snapshot->count++] =
            (drift_mix_value){{DRIFT_DIAL_MUTED, .owner = bus->id}, given.muted};
    }
    for (uint32_t i = 0; read && sends && i < sends->count; ++i) {
        read = read_snapshot_send(reader, bus, &sends->items[i], snapshot);
    }
    return read;
}

static bool read_snapshot(drift_bank_reader *reader, const drift_json *json)
{
    const size_t values_of_a_bus = 2 + DRIFT_MAX_SENDS;
    drift_bank *bank = reader->bank;
    if (!drift_bank_expect_names(reader, json)) {
        return false;
    }
    if (bank->snapshots.count == DRIFT_MAX_MIX_SNAPSHOTS) {
        return drift_json_fail(reader->error, reader->path, json->key_place,
                               "more than %d snapshots, which is the limit",
                               DRIFT_MAX_MIX_SNAPSHOTS);
    }
    drift_bank_snapshot snapshot = {
        drift_sound_id(json->key),
        .values = DRIFT_ARENA_NEW(&bank->arena, drift_mix_value, json->count * values_of_a_bus)};
    bool read = true;
    for (uint32_t i = 0; read && i < json->count; ++i) {
        read = read_snapshot_bus(reader, &json->items[i], &snapshot);
    }
    DRIFT_ARRAY_PUSH(bank->arena.allocator, &bank->snapshots, snapshot);
    return read;
}

bool drift_bank_read_snapshots(drift_bank_reader *reader, const drift_json *snapshots)
{
    bool read = drift_bank_expect_names(reader, snapshots);
    for (uint32_t i = 0; read && i < snapshots->count; ++i) {
        read = read_snapshot(reader, &snapshots->items[i]);
    }
    return read;
}
