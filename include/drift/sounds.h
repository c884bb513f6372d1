// drift/sounds.h: a game's sound. See docs/sounds.md.
//
//     static void tick(drift_game *game)
//     {
//         if (drift_game_pressed(game, 0, "jump")) {
//             drift_game_play(game, "jump.ogg", NULL, NULL);
//         }
//     }
//
// A sound's `name` is a slot of the game's sounds file, or a file's path from the game's folder.
//
// All these may be called in `start`, in a tick or in a frame; in a system, it must run alone.
// What a tick asks for happens once however often that tick is played, and is taken back if a
// rollback undoes it. None of it is in the state. What they return is the same on every machine,
// heard or not, unless they say otherwise. Gains are linear, and changes take `seconds`.
#ifndef DRIFT_SOUNDS_H
#define DRIFT_SOUNDS_H

#include "drift/audio.h"
#include "drift/game.h"

DRIFT_BEGIN_DECLARATIONS

extern const drift_module drift_sound_module;

enum {
    DRIFT_MAX_GAME_VOICES = 1024, // that are remembered at once, and that one tick may start
    DRIFT_MAX_SOUND_SLOTS = 4096,
    DRIFT_MAX_SOUND_VARIANTS = 64, // of a slot
};

// ---- Components

typedef struct drift_sound_component {
    drift_text file, slot; // one of these
    drift_text bus;        // the slot's, or "effects"
    float gain, pitch;     // 1; both multiply the slot's
    bool loop;             // false, unless the slot loops
    bool spatial;          // true
    bool playing;          // true; false stops it, and puts `time` back to 0
    bool ambisonic;        // false; of a file
    int32_t priority;      // 0; added to the slot's
    bool has_placement;    // false takes the slot's
    drift_placement placement;
    drift_text send;                     // a bus that it also goes to; none
    float send_level;                    // 0.5
    float fade;                          // 0.1 s, once it is stopped or gone
    double offset, loop_start, loop_end; // as in drift_voice_desc
    double time; // seconds of it that ticks have played; setting it to 0 plays it again
} drift_sound_component;
extern const drift_schema drift_sound_component_schema;
drift_sound_component drift_sound_component_defaults(void);

// Asks for that music as it appears or changes; with neither name, for none. The last one counts.
typedef struct drift_music_component {
    drift_text file, slot;
    float fade; // 1 s
} drift_music_component;
extern const drift_schema drift_music_component_schema;
drift_music_component drift_music_component_defaults(void);

// As drift_zone_desc, at its entity's place.
typedef struct drift_reverb_zone_component {
    drift_text bus; // "reverb"
    float level, radius, blend;
    drift_vec3 size;
    bool by_source; // false acts on all placed sounds while the listener is in it
} drift_reverb_zone_component;
extern const drift_schema drift_reverb_zone_component_schema;
drift_reverb_zone_component drift_reverb_zone_component_defaults(void);

// The game is heard from here, and not from the camera. The last one counts.
typedef struct drift_listener_component {
    drift_vec3 offset; // in its entity's axes; 0
    bool turns;        // false faces as the camera does, and true as its entity
} drift_listener_component;
extern const drift_schema drift_listener_component_schema;
drift_listener_component drift_listener_component_defaults(void);

// ---- Sounds

// Adds to what the game's sounds files say, from `start`. The JSON is copied, `name` is for
// messages, and paths in it lead from the game's folder.
bool drift_game_add_sounds(drift_game *game, const char *name, const char *json,
                           drift_error *error);
// Loads a file ahead of its first playing. It refuses a name that is neither a slot nor a sound
// file's; a file that cannot be read is reported once, and is silent.
bool drift_game_preload_sound(drift_game *game, const char *name, drift_error *error);
// The slot's own, or else found in its kicks at the first call. Its tempo is 0 if it has none. A
// converted file's may differ between machines.
drift_beat_grid drift_game_sound_beats(drift_game *game, const char *name);

// ---- Voices

// It comes from the tick, the sound and the entity, so a component may keep it. Zero is null.
typedef struct drift_game_voice {
    uint64_t id; // of 53 bits
} drift_game_voice;

typedef struct drift_play_desc {
    float gain, pitch; // 1; both multiply the slot's
    float pan;         // of one that is not placed; 0, and -1 is left
    bool loop;         // false, unless the slot loops
    bool placed;       // false; true is heard from `position`
    drift_dvec3 position;
    drift_entity entity; // none; it is placed, follows that, and if it loops stops when that goes
} drift_play_desc;
drift_play_desc drift_play_defaults(void);

// `desc` may be NULL. It refuses as drift_game_preload_sound() does.
drift_game_voice drift_game_play(drift_game *game, const char *name, const drift_play_desc *desc,
                                 drift_error *error);
void drift_game_stop_voice(drift_game *game, drift_game_voice voice, float seconds);
void drift_game_set_voice_gain(drift_game *game, drift_game_voice voice, float gain, float seconds);
void drift_game_set_voice_pitch(drift_game *game, drift_game_voice voice, float pitch,
                                float seconds);
void drift_game_set_voice_pan(drift_game *game, drift_game_voice voice, float pan);
void drift_game_set_voice_loop(drift_game *game, drift_game_voice voice, bool loop);
// To DRIFT_MAX_SENDS buses in its life. False for an unknown bus.
bool drift_game_set_voice_send(drift_game *game, drift_game_voice voice, const char *bus,
                               float level, float seconds);
// These two are for one that was placed.
void drift_game_move_voice(drift_game *game, drift_game_voice voice, drift_dvec3 position);
void drift_game_attach_voice(drift_game *game, drift_game_voice voice, drift_entity entity);
// This machine's, so a tick must not act on it.
bool drift_game_voice_playing(const drift_game *game, drift_game_voice voice);

// ---- Music. It loops, and carries on from scene to scene.

// Crossfades, unless that is playing already, and puts the three settings below back. The empty
// name is silence.
bool drift_game_play_music(drift_game *game, const char *name, float seconds, drift_error *error);
// Of the stem of that name; false if no slot has one.
bool drift_game_set_music_layer(drift_game *game, const char *stem, float gain, float seconds);
void drift_game_set_music_rate(drift_game *game, float rate, float seconds);
void drift_game_hold_music(drift_game *game, bool held);
// From that many seconds into it.
void drift_game_restart_music(drift_game *game, float position);
// In seconds. This machine's, as are the kicks.
double drift_game_music_position(const drift_game *game);
drift_kicks drift_game_kicks(const drift_game *game);

// ---- The mix. Each is false for a bus, send, insert or snapshot that no sounds file has.

bool drift_game_fade_bus(drift_game *game, const char *bus, float gain, float seconds);
// On top of the fader; 1 restores it.
bool drift_game_duck_bus(drift_game *game, const char *bus, float gain, float seconds);
bool drift_game_mute_bus(drift_game *game, const char *bus, bool muted);
bool drift_game_solo_bus(drift_game *game, const char *bus, bool solo);
bool drift_game_set_bus_send(drift_game *game, const char *bus, const char *to, float level,
                             float seconds);
// A number in drift_insert_desc, by name, of the bus's first insert of that type. It is held
// within its range.
bool drift_game_set_insert(drift_game *game, const char *bus, drift_insert_type type,
                           const char *field, float value);
// Sets off the music's slam, with a strength from 0 to 1.
void drift_game_slam(drift_game *game, float strength);
// Keeps every fader, mute and send, in place of what the file says of that snapshot.
bool drift_game_store_mix(drift_game *game, const char *snapshot);
bool drift_game_recall_mix(drift_game *game, const char *snapshot, float seconds);

// The mixer itself, which is made if need be; NULL without the module. Rollbacks do not reach what
// is done to it, so use it from `start` and `frame`.
drift_audio *drift_game_audio(drift_game *game);

// ---- For running a game yourself

// Once a frame, after drawing it: hands the mixer what has changed, as heard from the frame's view.
// It uses only that, the blend and the seconds.
void drift_game_hear(drift_game *game, const drift_game_frame *frame);

DRIFT_END_DECLARATIONS
#endif
