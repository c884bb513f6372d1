// The "slots" of a sounds file.
#include "game/audio/bank.h"

#define FIELD(member, kind) DRIFT_FIELD(drift_slot_settings, member, kind)
#define SECONDS DRIFT_RANGE(0, 1e6), .unit = "s"
static const drift_field fields[] = {
    {FIELD(gain, F32), .initial = {1}, DRIFT_RANGE(0, 100), .help = "How loud it is"},
    {FIELD(pitch, F32), .initial = {1}, DRIFT_RANGE(0.0625, 16), .help = "A ratio of speeds"},
    {FIELD(random_gain, F32), DRIFT_RANGE(0, 1),
     .help = "Each playing is quieter by up to this share"},
    {FIELD(random_pitch, F32), DRIFT_RANGE(0, 1),
     .help = "Each playing is higher or lower by up to this share"},
    {FIELD(loop, BOOL), .help = "Whether it always loops; by default, if its synth does"},
    {FIELD(loop_start, F64), SECONDS, .help = "Where it loops back to"},
    {FIELD(loop_end, F64), SECONDS, .help = "And from; with both 0, the file's marks or its end"},
    {FIELD(bus, STRING), .help = "Where it goes; `effects`, or as music `music`"},
    {FIELD(priority, I32), DRIFT_RANGE(-1000000, 1000000),
     .help = "When too many sounds play, the higher are kept"},
    {FIELD(voices, U32), .help = "One more than this many stops the oldest; 0 is no limit"},
    {FIELD(placement, STRUCT), .schema = &drift_placement_schema},
    {FIELD(ambisonic, BOOL), .help = "Its four channels are a field round the listener"},
    {FIELD(tempo, F64), DRIFT_RANGE(0, 1000),
     .help = "Beats a minute; with 0, they are found in its kicks"},
    {FIELD(first_beat, F64), SECONDS, .help = "With `tempo`: when beat 0 falls"},
};
DRIFT_DEFINE_SCHEMA("slot", drift_slot_settings, fields,
                    "One of a sounds file's `slots`. It also has a `file`, a `synth` or both; or "
                    "a list of `variants`, or `stems` by name, each of which is a source.")

static const drift_field source_fields[] = {{DRIFT_FIELD(drift_slot_source, gain, F32),
                                             .initial = {1}, DRIFT_RANGE(0, 100),
                                             .help = "A variant's, or a stem's until it is set"}};
const drift_schema drift_slot_source_schema =
    DRIFT_SCHEMA("source", drift_slot_source, source_fields,
                 "A variant or a stem of a slot. Its `file` may be a list, to be tried in order, "
                 "and its `synth` a list of layers, which stands in if none is there.");

// Of a value that may be a list, or one alone.
static const drift_json *items_of(const drift_json *json, uint32_t *count)
{
    const bool is_list = json && json->type == DRIFT_JSON_ARRAY;
    *count = is_list ? json->count : json != NULL;
    return is_list ? json->items : json;
}

static bool read_files(drift_bank_reader *reader, drift_slot_source *source, const drift_json *json)
{
    uint32_t count;
    const drift_json *items = items_of(json, &count);
    source->files = DRIFT_ARENA_NEW(&reader->bank->arena, const char *, (size_t)count + 1);
    bool read = true;
    for (uint32_t i = 0; read && i < count; ++i) {
        source->files[i] = drift_bank_read_path(reader, &items[i]);
        read = source->files[i];
    }
    return read;
}

static bool read_synth(drift_bank_reader *reader, drift_slot_source *source, const drift_json *json)
{
    const drift_json *items = items_of(json, &source->layer_count);
    if (source->layer_count > DRIFT_MAX_SYNTH_LAYERS) {
        return drift_json_fail(reader->error, reader->path, json->place,
                               "more than %d layers, which is the limit", DRIFT_MAX_SYNTH_LAYERS);
    }
    source->layers = DRIFT_ARENA_NEW(&reader->bank->arena, drift_synth_desc, source->layer_count);
    source->recipe = drift_json_hash(json, 0);
    bool read = true;
    for (uint32_t i = 0; read && i < source->layer_count; ++i) {
        source->layers[i] = drift_synth_desc_defaults();
        read = drift_schema_read(&drift_synth_desc_schema, &source->layers[i], &items[i],
                                 reader->path, NULL, reader->error);
    }
    return read && (drift_synth_check(source->layers, source->layer_count,
                                      reader->bank->arena.allocator, &reader->cause) ||
                    drift_bank_fail(reader, json->place));
}

// `json` is a file's path, or has a "file" or a "synth".
static bool read_sound(drift_bank_reader *reader, drift_slot_source *source, const drift_json *json)
{
    const drift_json *files =
        json->type == DRIFT_JSON_OBJECT ? drift_json_find(json, "file") : json;
    const drift_json *synth = drift_json_find(json, "synth");
    source->origin = (drift_origin){reader->path, (files ? files : synth ? synth : json)->place};
    return read_files(reader, source, files) && (!synth || read_synth(reader, source, synth)) &&
           (synth || source->files[0] ||
            drift_json_fail(reader->error, reader->path, json->place,
                            "this needs a \"file\" or a \"synth\""));
}

static bool read_sources(drift_bank_reader *reader, drift_sound_slot *slot, const drift_json *list)
{
    static const char *const others[] = {"file", "synth", NULL};
    const uint32_t most = slot->has_stems ? DRIFT_MAX_STEMS : DRIFT_MAX_SOUND_VARIANTS;
    bool read = slot->has_stems ? drift_bank_expect_names(reader, list)
                                : drift_json_expect(list, DRIFT_JSON_ARRAY, reader->path, list->key,
                                                    reader->error);
    if (!read || list->count == 0 || list->count > most) {
        return read && drift_json_fail(reader->error, reader->path, list->place,
                                       "there are %u %s, but must be from 1 to %u", list->count,
                                       list->key, most);
    }
    slot->sources = DRIFT_ARENA_NEW(&reader->bank->arena, drift_slot_source, list->count);
    slot->source_count = list->count;
    for (uint32_t i = 0; read && i < list->count; ++i) {
        const drift_json *item = &list->items[i];
        drift_slot_source *source = &slot->sources[i];
        *source = (drift_slot_source){.gain = 1, .stem = item->key ? drift_sound_id(item->key) : 0};
        if (slot->has_stems) {
            drift_map_set(&reader->bank->stems, source->stem, 0);
        }
        read = (item->type != DRIFT_JSON_OBJECT ||
                drift_bank_read_fields(reader, &drift_slot_source_schema, source, item, others)) &&
               read_sound(reader, source, item);
    }
    return read;
}

static bool read_settings(drift_bank_reader *reader, drift_sound_slot *slot, const drift_json *json)
{
    static const char *const others[] = {"file", "synth", "variants", "stems", NULL};
    const drift_json *bus = drift_json_find(json, "bus");
    return drift_bank_read_fields(reader, &drift_slot_settings_schema, &slot->settings, json,
                                  others) &&
           (!bus || drift_bank_require_bus(reader->bank, bus->string, &reader->cause) ||
            drift_bank_fail(reader, bus->place));
}

static bool read_slot(drift_bank_reader *reader, drift_sound_slot *slot, const drift_json *json)
{
    const drift_json *variants = drift_json_find(json, "variants");
    const drift_json *stems = drift_json_find(json, "stems");
    const bool has_own = drift_json_find(json, "file") || drift_json_find(json, "synth");
    *slot = (drift_sound_slot){json->key, drift_sound_id(json->key), drift_slot_settings_defaults(),
                               .has_stems = stems};
    if (json->type == DRIFT_JSON_OBJECT && !read_settings(reader, slot, json)) {
        return false;
    }
    if (has_own + (variants != NULL) + (stems != NULL) > 1) {
        return drift_json_fail(reader->error, reader->path, json->place,
                               "a slot has its own \"file\" and \"synth\", or \"variants\", or "
                               "\"stems\", but only one of those");
    }
    if (variants || stems) {
        return read_sources(reader, slot, stems ? stems : variants);
    }
    slot->sources = DRIFT_ARENA_NEW(&reader->bank->arena, drift_slot_source, 1);
    slot->sources->gain = 1;
    slot->source_count = 1;
    return read_sound(reader, slot->sources, json);
}

static bool has_looping_synth(const drift_sound_slot *slot)
{
    bool loops = false;
    for (uint32_t i = 0; slot->sources && i < slot->sources->layer_count; ++i) {
        loops |= drift_synth_loops(&slot->sources->layers[i]);
    }
    return loops;
}

static bool add_slot(drift_bank_reader *reader, const drift_json *json)
{
    drift_bank *bank = reader->bank;
    drift_sound_slot slot;
    if (!read_slot(reader, &slot, json)) {
        return false;
    }
    slot.settings.loop |= !drift_json_find(json, "loop") && has_looping_synth(&slot);
    drift_sound_slot *earlier = drift_bank_find_slot(bank, slot.id);
    if (earlier) {
        *earlier = slot;
    } else if (bank->slots.count == DRIFT_MAX_SOUND_SLOTS) {
        return drift_json_fail(reader->error, reader->path, json->key_place,
                               "more than %d slots, which is the limit", DRIFT_MAX_SOUND_SLOTS);
    } else {
        drift_map_set(&bank->slots_by_id, slot.id, bank->slots.count);
        DRIFT_ARRAY_PUSH(bank->arena.allocator, &bank->slots, slot);
    }
    return true;
}

bool drift_bank_read_slots(drift_bank_reader *reader, const drift_json *slots)
{
    bool read = drift_bank_expect_names(reader, slots);
    for (uint32_t i = 0; read && i < slots->count; ++i) {
        read = add_slot(reader, &slots->items[i]);
    }
    return read;
}
