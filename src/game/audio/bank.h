// What a game's sounds files say: its buses, snapshots and slots.
#ifndef DRIFT_GAME_BANK_H
#define DRIFT_GAME_BANK_H

#include "base/array.h"
#include "base/file.h"
#include "base/schema.h"
#include "drift/sounds.h"
#include "drift/synthesis.h"

enum {
    DRIFT_MAX_SOUNDS_FILE_SIZE = 4 << 20,
    DRIFT_MAX_MIX_SNAPSHOTS = 64,
};

// Of 53 bits, so that a double holds it, and never 0.
static inline uint64_t drift_sound_id_from(uint64_t hash)
{
    return (hash >> (64 - DBL_MANT_DIG)) | 1;
}

static inline uint64_t drift_sound_id(const char *name)
{
    return drift_sound_id_from(drift_hash_text(name));
}

// Where a file says something, for messages.
typedef struct drift_origin {
    const char *file; // NULL if none does
    drift_json_place place;
} drift_origin;

typedef enum drift_dial_kind {
    DRIFT_DIAL_FADER,
    DRIFT_DIAL_MUTED,
    DRIFT_DIAL_SEND,
    DRIFT_DIAL_DUCK,
    DRIFT_DIAL_SOLO,
    DRIFT_DIAL_INSERT,
    DRIFT_DIAL_SLAMS,
    DRIFT_DIAL_STORED, // whether a snapshot has been
    DRIFT_DIAL_LAYER,
} drift_dial_kind;

// One value of the mix. It goes by names, which outlast an edit of the file.
typedef struct drift_dial_subject {
    drift_dial_kind kind;
    uint64_t owner;    // the id of a bus or a stem
    uint64_t part;     // of a send, its bus's id; of an insert, its type and field
    uint64_t snapshot; // the id of the one that it is stored in; or 0
} drift_dial_subject;

typedef struct drift_mix_value {
    drift_dial_subject subject;
    float value;
} drift_mix_value;

typedef struct drift_bank_insert {
    drift_insert_desc desc;
    const char *impulse; // from the game's home; or NULL
    drift_origin origin;
} drift_bank_insert;

typedef struct drift_bus_settings {
    float fader;
    bool muted;
    const char *parent;
} drift_bus_settings;

typedef struct drift_bank_bus {
    const char *name;
    uint64_t id;
    struct drift_bank_bus *parent; // NULL for the master
    drift_bus_settings settings;
    uint32_t send_count, insert_count;
    struct drift_bank_bus *sends[DRIFT_MAX_SENDS];
    float levels[DRIFT_MAX_SENDS];
    drift_bank_insert inserts[DRIFT_MAX_INSERTS];
    drift_bus handle; // in the mixer, once there is one
} drift_bank_bus;

typedef struct drift_bank_snapshot {
    uint64_t id;
    drift_mix_value *values;
    uint32_t count;
} drift_bank_snapshot;

// A variant or a stem of a slot, or all of it.
typedef struct drift_slot_source {
    const char **files; // from the game's home, and ended by NULL
    drift_synth_desc *layers;
    uint32_t layer_count;
    uint64_t recipe; // a hash of those
    uint64_t stem;   // its name's id
    float gain;
    drift_origin origin;
    struct drift_sound_clip *clip; // that it has come to; NULL until it is loaded
} drift_slot_source;

typedef struct drift_slot_settings {
    float gain, pitch, random_gain, random_pitch;
    bool loop, ambisonic;
    const char *bus;
    int32_t priority;
    uint32_t voices;
    drift_placement placement;
    double loop_start, loop_end, tempo, first_beat;
} drift_slot_settings;

typedef struct drift_sound_slot {
    const char *name;
    uint64_t id;
    drift_slot_settings settings;
    drift_slot_source *sources;
    uint32_t source_count;
    bool has_stems;
    uint32_t last_variant; // counted from 1
} drift_sound_slot;

typedef struct drift_bank {
    drift_arena arena;
    drift_bank_bus *buses[DRIFT_MAX_BUSES];
    uint32_t bus_count;
    DRIFT_ARRAY(drift_bank_snapshot) snapshots;
    DRIFT_ARRAY(drift_sound_slot) slots;
    drift_map slots_by_id;
    drift_map stems; // the ids of all their names
} drift_bank;

// ---- bank.c
// With the standard buses.
drift_bank drift_bank_make(const drift_allocator *allocator);
void drift_bank_release(drift_bank *bank);
// Over what it has, which a refusal may leave half changed. `path` is for messages, and the paths
// in it are relative to the file `name`. It opens no file.
bool drift_bank_read(drift_bank *bank, const char *path, const char *name, drift_bytes text,
                     drift_error *error);
// Each is NULL if there is none.
drift_bank_bus *drift_bank_find_bus(const drift_bank *bank, uint64_t id);
drift_sound_slot *drift_bank_find_slot(const drift_bank *bank, uint64_t id);
const drift_bank_snapshot *drift_bank_find_snapshot(const drift_bank *bank, uint64_t id);
// These two also refuse then, with the nearest.
drift_bank_bus *drift_bank_require_bus(const drift_bank *bank, const char *name,
                                       drift_error *error);
drift_sound_slot *drift_bank_require_slot(const drift_bank *bank, const char *name,
                                          drift_error *error);
// The place of its send to that bus; or DRIFT_NONE.
uint32_t drift_bank_find_send(const drift_bank_bus *bus, uint64_t to);
// Likewise, of its first insert of that type.
uint32_t drift_bank_find_insert(const drift_bank_bus *bus, drift_insert_type type);

// For reading one file.
typedef struct drift_bank_reader {
    drift_bank *bank;
    const char *path, *name;
    drift_error *error;
    drift_error cause; // of a refusal that does not yet have a place
} drift_bank_reader;

bool drift_bank_fail(drift_bank_reader *reader, drift_json_place place);
// Refuses anything but an object whose keys differ.
bool drift_bank_expect_names(drift_bank_reader *reader, const drift_json *object);
// As drift_schema_read(), but it passes by the keys in `others`, which end with NULL.
bool drift_bank_read_fields(drift_bank_reader *reader, const drift_schema *schema, void *record,
                            const drift_json *object, const char *const *others);
// A file's path from the game's home; or NULL.
const char *drift_bank_read_path(drift_bank_reader *reader, const drift_json *json);

// ---- bank_buses.c
extern const drift_schema drift_bus_settings_schema;
bool drift_bank_read_buses(drift_bank_reader *reader, const drift_json *buses);
bool drift_bank_read_snapshots(drift_bank_reader *reader, const drift_json *snapshots);

// ---- bank_slots.c
extern const drift_schema drift_slot_settings_schema, drift_slot_source_schema;
drift_slot_settings drift_slot_settings_defaults(void);
bool drift_bank_read_slots(drift_bank_reader *reader, const drift_json *slots);

#endif
