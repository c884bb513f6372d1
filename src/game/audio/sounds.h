// What lies behind drift/sounds.h. Ticks and frames never touch the mixer: they turn dials, which
// say what is wished for. A rollback turns those back, and the ticks that are played again turn
// them anew. Once a frame the mixer is told of what differs from what it last heard, so it hears of
// nothing twice.
#ifndef DRIFT_GAME_SOUNDS_PRIVATE_H
#define DRIFT_GAME_SOUNDS_PRIVATE_H

#include "game/audio/bank.h"
#include "game/game.h"

#define DRIFT_SOUND_COMPONENTS                                                                     \
    &drift_sound_component_schema, &drift_music_component_schema,                                  \
        &drift_reverb_zone_component_schema, &drift_listener_component_schema

#define DRIFT_UNSET (-DBL_MAX)      // a dial's value, while the file's own applies
#define DRIFT_EDITING_SECONDS 0.03f // for a change that has no fade of its own
#define DRIFT_UNDOING_SECONDS 0.1f  // for what a rollback or a load takes back

enum {
    DRIFT_REMEMBERED_TURNS = 4096,
    DRIFT_MUSIC_DECKS = 4,
    DRIFT_MOST_SOUND_WARNINGS = 16, // between edits
};

// A file, a synth or the game's own samples, and the mixer's sound of it.
typedef struct drift_sound_clip {
    uint64_t id;
    const drift_watched_file *file; // NULL for the others
    const drift_samples *samples;   // likewise
    uint64_t stamp;                 // of that, when it was looked at
    bool ambisonic, unconverted, reported;
    const char *failure; // why it cannot be opened; or NULL
    drift_sound sound;   // null if it has not been decoded, or could not be
    bool decoded, analyzed;
    drift_beat_grid beats;
    bool kept;          // until the game ends, since more than a scene has named it
    uint64_t needed;    // in that hearing
    double fades_until; // by the clock
} drift_sound_clip;

typedef struct drift_dial {
    double value;
    double base;     // as `start` or a frame last set it, which a restart goes back to
    uint64_t pinned; // the ticks before this came before that, so they cannot turn it
    float seconds;   // that its last change takes; of a count, what goes with the last
} drift_dial;

typedef struct drift_mix_dial {
    drift_dial_subject subject;
    drift_dial dial;
    double told; // to the mixer
    struct drift_mix_dial *next;
} drift_mix_dial;

// Tells a jump from a movement.
typedef struct drift_track {
    drift_dvec3 position;
    drift_vec3 velocity;
} drift_track;

typedef struct drift_wished_send {
    uint64_t bus; // its id; or 0
    float level, seconds;
} drift_wished_send;

// How a voice should now be.
typedef struct drift_wish {
    uint64_t sound, seed;
    uint64_t bus; // 0 for the slot's
    float gain, pitch, pan, gain_seconds, pitch_seconds;
    bool loop, placed, held;
    bool of_world; // so it is silent in a pause
    bool of_music; // so its gain takes the place of its source's, and it is never stolen
    drift_entity entity;
    drift_dvec3 position;
    drift_vec3 facing;
    bool has_occlusion;
    float occlusion;
    const drift_placement *placement; // NULL for the slot's
    drift_wished_send sends[DRIFT_MAX_SENDS];
    // These count only as it starts.
    int32_t priority;
    double offset, loop_start, loop_end;
    float fade;
} drift_wish;

// A voice of the mixer, as it was last told.
typedef struct drift_heard {
    drift_voice voice;
    drift_sound sound;
    uint32_t variant; // counted from 1
    float gain, pitch;
    bool loop, paused, has_occlusion;
    uint64_t begun; // in that hearing
    drift_bus bus;
    drift_wished_send sends[DRIFT_MAX_SENDS];
    drift_track track;
} drift_heard;

// How much a voice matters.
typedef struct drift_rank {
    int32_t priority;
    float loudness;
} drift_rank;

typedef enum drift_cue_dial {
    DRIFT_CUE_STOPPED,
    DRIFT_CUE_GAIN,
    DRIFT_CUE_PITCH,
    DRIFT_CUE_PAN,
    DRIFT_CUE_LOOP,
    DRIFT_CUE_OCCLUSION,
    DRIFT_CUE_ENTITY,
    DRIFT_CUE_X,
    DRIFT_CUE_Y,
    DRIFT_CUE_Z,
    DRIFT_CUE_SEND,
    DRIFT_CUE_DIALS = DRIFT_CUE_SEND + DRIFT_MAX_SENDS,
} drift_cue_dial;

typedef enum drift_cue_phase {
    DRIFT_CUE_FREE,
    DRIFT_CUE_WAITING,
    DRIFT_CUE_PLAYING,
    DRIFT_CUE_HALTED, // which may yet be undone
    DRIFT_CUE_ENDED,
} drift_cue_phase;

typedef enum drift_cue_maker {
    DRIFT_MADE_BY_START,
    DRIFT_MADE_BY_TICK,
    DRIFT_MADE_BY_FRAME,
} drift_cue_maker;

// A sound that has been played. It is remembered after its end, until its room is wanted.
typedef struct drift_cue {
    drift_cue_phase phase;
    drift_cue_maker maker;
    bool undone;
    bool passed_over; // by a seek or a load, so it is played only if it loops
    bool placed, capped;
    uint32_t place; // among those of its tick
    uint64_t key, sound, tick;
    uint64_t seed; // its first key
    float first_gain, first_pitch;
    double age; // in seconds of the sound
    uint64_t send_buses[DRIFT_MAX_SENDS];
    drift_dial dials[DRIFT_CUE_DIALS];
    drift_heard heard;
} drift_cue;

// What a tick did to a dial.
typedef struct drift_turn {
    drift_dial *dial;
    const drift_cue *cue; // whose it is; or NULL
    uint64_t key, tick;
    double before;
} drift_turn;

typedef struct drift_ledger {
    drift_cue cues[DRIFT_MAX_GAME_VOICES];
    uint32_t next_cue; // where room is looked for, so about the oldest
    drift_map cues_by_key;
    uint64_t forgotten_until; // some cues of the ticks before this have lost their room
    bool has_unwound;         // since the last hearing
    drift_turn turns[DRIFT_REMEMBERED_TURNS];
    uint64_t first_turn, end_turn;
} drift_ledger;

typedef struct drift_deck {
    uint64_t sound; // 0 if it is free
    double change;  // the count of changes that brought it on
    uint64_t seed;
    drift_heard layers[DRIFT_MAX_STEMS];
    uint32_t layer_count;
    double origin, reached; // in seconds of the music: where its voices began, and were last seen
    float seconds_left;     // until it has faded out
} drift_deck;

typedef enum drift_music_dial {
    DRIFT_MUSIC_SOUND,
    DRIFT_MUSIC_RATE,
    DRIFT_MUSIC_HELD,
    DRIFT_MUSIC_ONCE,
    DRIFT_MUSIC_OF_SCENE, // a hash of the last component that asked
    // These are counts.
    DRIFT_MUSIC_CHANGES,
    DRIFT_MUSIC_RESTARTS,
    DRIFT_MUSIC_DIALS,
} drift_music_dial;

typedef struct drift_music {
    drift_dial dials[DRIFT_MUSIC_DIALS];
    drift_deck decks[DRIFT_MUSIC_DECKS];
    drift_deck *playing; // may be NULL
    double restarts;     // that the mixer has been told of
} drift_music;

// An entity's `sound`.
typedef struct drift_emitter {
    drift_entity entity;
    uint64_t recipe; // a hash of what cannot change as it plays
    uint64_t seen;   // in that hearing
    uint64_t sound, seed;
    bool due; // to start afresh, once no pause holds it
    double time;
    float pitch, fade;
    drift_heard heard;
} drift_emitter;

typedef struct drift_heard_zone {
    drift_zone zone;
    drift_zone_desc desc;
} drift_heard_zone;

typedef struct drift_added_sounds {
    const char *name;
    drift_bytes text;
} drift_added_sounds;

typedef struct drift_sounds {
    drift_game *game;
    drift_arena arena;
    drift_bank bank;
    uint64_t bank_hash; // of the texts that it was read from
    uint32_t reloads;   // the game's, when the files were last looked at
    DRIFT_ARRAY(drift_added_sounds) added;
    DRIFT_ARRAY(drift_sound_slot *) file_slots; // of files named on their own, and of samples
    drift_map file_slots_by_id;
    DRIFT_ARRAY(drift_sound_clip *) clips;
    drift_map clips_by_id;
    // The files that scripts may hold a Sound of, each ended by a zero. It is in the state so that
    // a checkpoint has it, but not in the fingerprint.
    drift_state_array *held_files;
    double sweep_at;   // by the clock; DBL_MAX if none is planned
    bool awaits_scene; // whose sounds have been loaded ahead

    // Keys are made from these whether or not anything is heard.
    uint64_t raised[DRIFT_MAX_GAME_VOICES]; // in this tick, or in `start`
    uint32_t raised_count, marked_count;
    uint64_t frame_keys, marked_turn;

    uint64_t next_tick;   // that would follow the last
    uint64_t fresh_until; // a silent tick from this on is being passed over
    bool replaced;        // by a checkpoint, since the last tick
    uint32_t view_cuts;   // the game's, as this tick began
    bool jumped, cut;     // in time and in place, since the last hearing

    drift_audio *mixer;   // NULL until it is needed
    drift_ledger *ledger; // likewise, and always in a game that is not heard
    uint64_t insert_hashes[DRIFT_MAX_BUSES];
    drift_mix_dial *dials;
    drift_music music;
    DRIFT_ARRAY(drift_emitter) emitters;
    drift_map emitters_by_entity;
    DRIFT_ARRAY(drift_heard_zone) zones;
    drift_entity ears_owner; // whose body is never in the way
    drift_track ears;
    drift_occlusion_query *occlusion; // the game's own; or NULL
    void *occlusion_context;
    drift_rank faintest, faintest_so_far;         // of the last hearing's voices, and of this one's
    uint64_t warnings[DRIFT_MOST_SOUND_WARNINGS]; // their hashes
    uint32_t warning_count;

    // Of the hearing that is under way.
    uint64_t hearings, heard_ticks;
    double at, next_at; // when its changes are heard, by the mixer's time; 0 is at once
    double clock;       // the seconds of all hearings
    float seconds, blend;
    bool paused;
    double owed_frames; // of a mix that goes nowhere
} drift_sounds;

// ---- module.c
// NULL without the module.
drift_sounds *drift_sounds_of(const drift_game *game);
// Likewise, but it refuses then, and in a system that does not run alone.
drift_sounds *drift_sounds_require(const drift_game *game, drift_error *error);
// Each only once, since it may be found again in every frame.
void drift_sounds_warn(drift_sounds *self, const drift_error *cause);
// Warns that no sounds file has such a thing, and returns false.
bool drift_sounds_lack(drift_sounds *self, const char *kind, const char *name);
// Makes the mixer and the ledger if need be. False in a game that is not heard.
bool drift_sounds_wake(drift_sounds *self);

// ---- library.c: the bank, and the sounds that it and the game name
// Takes in the sounds files, unless they are as they were. A refusal leaves the bank so.
bool drift_sounds_read_bank(drift_sounds *self, drift_error *error);
// After the game has taken an edit.
void drift_sounds_follow_edits(drift_sounds *self);
// A slot's or a file's, which is loaded and kept; or 0.
uint64_t drift_sounds_find(drift_sounds *self, const char *name, drift_error *error);
// Of the bank's, or of those that the game has given samples. NULL if it is refused.
drift_sound_slot *drift_sounds_require_slot(const drift_sounds *self, const char *name,
                                            drift_error *error);
// The slot that stands for that file, however its path is spelt.
drift_sound_slot *drift_sounds_file_slot(drift_sounds *self, const char *name, bool ambisonic);
// NULL if nothing has that id.
drift_sound_slot *drift_sounds_slot(const drift_sounds *self, uint64_t id);

// ---- clips.c
// Gives each source its clip, and decodes those if the game is heard. It refuses what cannot be
// opened; and before the game has started, what cannot be decoded. With no `error`, it reports each
// fault once.
bool drift_sounds_load_slot(drift_sounds *self, drift_sound_slot *slot, drift_error *error);
// For the slot of that id, from its next loading. False if it has some already.
bool drift_sounds_give_samples(drift_sounds *self, uint64_t slot, const drift_samples *samples);
// NULL `samples` only checks that it can be opened.
bool drift_sounds_load_impulse(drift_sounds *self, const drift_bank_insert *insert,
                               drift_samples *samples, drift_error *error);
// Opens again those whose files have changed, and returns whether there were any.
bool drift_sounds_renew_clips(drift_sounds *self);
drift_beat_grid drift_sounds_beats(drift_sounds *self, uint64_t sound);

// ---- held_files.c
void drift_held_files_start(drift_sounds *self);
void drift_held_files_add(drift_sounds *self, const char *name);
// After a checkpoint.
void drift_held_files_load(drift_sounds *self);

// ---- sweep.c: the sounds that come and go with scenes
// Returns how many seconds it has; 0 in a game that is not heard.
double drift_sounds_preload(drift_sounds *self, const char *file, bool ambisonic);
void drift_sounds_plan_sweep(drift_sounds *self);
// It is not freed for so long.
void drift_sounds_let_fade(drift_sounds *self, uint64_t sound, float seconds);
// If one is due.
void drift_sounds_sweep(drift_sounds *self);

// ---- ledger.c
drift_cue_maker drift_sounds_maker(const drift_sounds *self);
// `cue` is the dial's owner, or NULL. Returns whether it changed.
bool drift_dial_turn(drift_sounds *self, drift_dial *dial, const drift_cue *cue, double value,
                     float seconds);
// The mix's, which is made at first with nothing set.
drift_mix_dial *drift_sounds_dial(drift_sounds *self, drift_dial_subject subject);
// Its value, without making it.
drift_dial drift_sounds_read_dial(const drift_sounds *self, drift_dial_subject subject);
void drift_sounds_begin_tick(drift_sounds *self);
// Round a command, whose refusal takes back its sounds.
void drift_sounds_begin_command(drift_sounds *self);
void drift_sounds_undo_command(drift_sounds *self);

// ---- cues.c
drift_game_voice drift_sounds_play(drift_sounds *self, uint64_t sound, const drift_play_desc *desc);
// Another of the same key is then a new one.
void drift_cue_forget_key(drift_ledger *ledger, drift_cue *cue);

// ---- cue_voices.c
void drift_cues_hear(drift_sounds *self);

// ---- heard.c
// Whether it has jumped there.
bool drift_track_follow(drift_track *track, drift_dvec3 position, float seconds);
// Gives the wish its entity's place.
void drift_wish_place(const drift_sounds *self, drift_wish *wish);
// The bus of that id; or else the slot's; or else the one called `usual`.
const drift_bank_bus *drift_sounds_bus(const drift_sounds *self, uint64_t id,
                                       const drift_sound_slot *slot, const char *usual);
// Whether a pause keeps it silent now.
bool drift_wish_waits(const drift_sounds *self, const drift_wish *wish);
// It keeps the variant that it has, if any.
void drift_heard_begin(drift_sounds *self, drift_heard *heard, const drift_wish *wish);
// Its voice becomes null once it has ended.
void drift_heard_follow(drift_sounds *self, drift_heard *heard, const drift_wish *wish);
// One that takes no time is a part of the voice's start, if that is still to come.
drift_fade drift_heard_fade(const drift_sounds *self, const drift_heard *heard, float seconds);
void drift_heard_stop(drift_sounds *self, const drift_heard *heard, float seconds);
// Of a loop whose voice was stolen or refused.
bool drift_heard_is_lost(const drift_heard *heard);
// Whether there is now room for such a one, or it matters more than one that plays.
bool drift_heard_may_return(const drift_sounds *self, const drift_heard *heard,
                            const drift_wish *wish);
// Whether an edit has given it another sound.
bool drift_heard_is_stale(const drift_sounds *self, const drift_heard *heard, uint64_t sound);

// ---- components.c
// The id of what a component names, which is loaded; or 0. With no `error`, faults are reported.
uint64_t drift_sounds_named_by(drift_sounds *self, drift_text file, drift_text slot, bool ambisonic,
                               drift_error *error);
// Likewise, of a bus.
uint64_t drift_sounds_bus_named_by(drift_sounds *self, drift_text bus, drift_error *error);
bool drift_sounds_load_entity(drift_sounds *self, drift_entity entity, drift_error *error);
// The last entity that has that component; or null.
drift_entity drift_sounds_last_with(const drift_sounds *self, const drift_schema *component);

// ---- emitters.c
void drift_emitters_tick(drift_game *game);
void drift_emitters_hear(drift_sounds *self);

// ---- space.c
// `view` may be NULL.
void drift_listener_hear(drift_sounds *self, const drift_view *view);
void drift_zones_hear(drift_sounds *self);
drift_occlusion_query drift_sounds_occlusion;

// ---- music.c
void drift_music_start(drift_music *music);
// Asks for what the scene's component names, if that has changed.
void drift_music_follow_scene(drift_sounds *self);

// ---- decks.c
void drift_music_hear(drift_sounds *self);
double drift_deck_position(const drift_sounds *self, const drift_deck *deck);

// ---- mix.c
// NULL, with a warning, if there is none.
const drift_bank_bus *drift_game_bus_named(const drift_game *game, const char *name);
// An insert's `part`.
static inline uint64_t drift_insert_part(drift_insert_type type, const drift_field *field)
{
    return (uint64_t)type * DRIFT_SCHEMA_MAX_FIELDS +
           (uint64_t)(field - drift_insert_desc_schema.fields);
}

// ---- buses.c
// Makes the mixer's buses as the bank has them.
bool drift_buses_build(drift_sounds *self, drift_error *error);
// Before it is replaced by another.
void drift_buses_retire(drift_sounds *self, const drift_bank *bank);
void drift_buses_hear(drift_sounds *self);

// ---- description.c
extern const drift_described_part drift_sounds_file_parts[];

#endif
