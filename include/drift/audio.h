// drift/audio.h: the mixer. See docs/audio.md; a game has one already, in drift/sounds.h.
//
//     drift_audio_desc desc = drift_audio_defaults();
//     drift_audio *audio = drift_audio_create(&desc, NULL);
//     drift_audio_play(audio, drift_sound_load(audio, "jump.ogg", NULL, NULL), NULL);
//     // ...and in each frame:
//     drift_audio_update(audio, seconds);
//
// Call all these from one thread. Changes reach the audio thread together, at the next update.
// Gains are linear, and held between 0 and 100. A null or stale handle is ignored, and so is a
// change to a value that is not finite.
#ifndef DRIFT_AUDIO_H
#define DRIFT_AUDIO_H

#include "drift/inserts.h"
#include "drift/placement.h"
#include "drift/rhythm.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_MAX_BUSES = 64,
    DRIFT_MAX_INSERTS = 8,     // on a bus
    DRIFT_MAX_SENDS = 4,       // of a bus or a voice
    DRIFT_MAX_STEMS = 16,      // in a set
    DRIFT_MAX_ZONES_HEARD = 2, // of the listener's, and of those attached to one voice
};

typedef struct drift_audio drift_audio;
DRIFT_HANDLE(drift_sound);
DRIFT_HANDLE(drift_voice);
DRIFT_HANDLE(drift_bus);
DRIFT_HANDLE(drift_insert);
DRIFT_HANDLE(drift_stems);
DRIFT_HANDLE(drift_zone);

// When a change starts, by drift_audio_time(), and how long it takes. A time that has passed, such
// as 0, is now. None takes under 8 ms, so none clicks.
typedef struct drift_fade {
    float seconds;
    double at;
} drift_fade;

// From 0 (nothing in the way) to 1 (a wall). `user` is the voice's.
typedef float drift_occlusion_query(void *context, drift_dvec3 listener, drift_dvec3 source,
                                    uint64_t user);

typedef struct drift_audio_desc {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_converter *convert; // none; as in drift_samples_options
    bool unmapped;            // likewise
    bool offline;             // false; true opens no device, and you call drift_audio_render()
    // 512 may play. One more stops the least important, or is refused if it is that itself.
    uint32_t voices;
    // 128 of those are mixed: by priority, and then by loudness. The rest keep their time.
    uint32_t heard_voices;
    float speed_of_sound;             // 343 m/s
    drift_occlusion_query *occlusion; // none; asked as a voice starts, and then in rotation
    void *occlusion_context;
    uint32_t occlusion_queries; // in an update; 8
} drift_audio_desc;
drift_audio_desc drift_audio_defaults(void);

// With no device, or once it is unplugged, all goes on in silence, and a device is looked for.
drift_audio *drift_audio_create(const drift_audio_desc *desc, drift_error *error);
void drift_audio_destroy(drift_audio *audio);
// `seconds` have passed since the last, in which things have moved as far as you have moved them.
void drift_audio_update(drift_audio *audio, float seconds);
// Of one that is offline: the next frames, left and right, at DRIFT_AUDIO_RATE. It takes in all
// changes, but only an update takes velocities. The same calls give the same values.
void drift_audio_render(drift_audio *audio, float *values, uint32_t frames);
// In seconds from its start: the earliest for which a change can still be exact. It goes back only
// if the device stalls.
double drift_audio_time(const drift_audio *audio);

typedef struct drift_audio_status {
    const char *silence; // why nothing can be heard; NULL if a device plays, or it is offline
    float latency;       // seconds from mixing to hearing
    uint32_t voices, heard_voices;
    // Counts, from the start. A stream starves if updates stop for about two seconds. A change is
    // mistimed if over 1,024 are due within two; or offline, within a tenth.
    uint32_t stolen, refused, starved, mistimed;
} drift_audio_status;
drift_audio_status drift_audio_get_status(const drift_audio *audio);

// ---- Sounds

typedef enum drift_sound_keeping {
    DRIFT_SOUND_BY_LENGTH, // streamed if it lasts over 10 s
    DRIFT_SOUND_WHOLE,
    DRIFT_SOUND_STREAMED, // decoded by updates, as it plays
} drift_sound_keeping;

typedef struct drift_sound_desc {
    drift_sound_keeping keeping; // by length
    // False mixes more than two channels down. True takes four, ACN/SN3D, as a field round the
    // listener, with its front at -Z; and refuses any other number.
    bool ambisonic;
} drift_sound_desc;

// `desc` may be NULL. The samples are copied, and kept whole.
drift_sound drift_sound_create(drift_audio *audio, const drift_samples *samples,
                               const drift_sound_desc *desc, drift_error *error);
drift_sound drift_sound_load(drift_audio *audio, const char *path, const drift_sound_desc *desc,
                             drift_error *error);
// It takes the file, even if it refuses. NULL gives the null handle, and leaves `error` alone.
drift_sound drift_sound_from_file(drift_audio *audio, drift_sound_file *file,
                                  const drift_sound_desc *desc, drift_error *error);
// Stops its voices.
void drift_sound_destroy(drift_audio *audio, drift_sound sound);
double drift_sound_seconds(const drift_audio *audio, drift_sound sound);

// ---- Voices

typedef struct drift_voice_desc {
    drift_bus bus;    // the master
    float gain;       // 1
    float pitch;      // 1; a ratio of speeds, from 1/16 to 16
    float pan;        // of one that is not placed; 0, and -1 is left
    int32_t priority; // 0; the higher is kept
    bool loop;        // false
    // In seconds of the sound, to the nearest frame. Both 0 are the file's marks, or else all of
    // it.
    double loop_start, loop_end;
    double offset;   // where in the sound it starts, wrapped if it loops; 0
    drift_fade fade; // when it starts, to the frame; with no seconds it starts at full gain

    bool placed; // false
    drift_placement placement;
    drift_dvec3 position;
    drift_vec3 facing; // -Z
    uint64_t user;
} drift_voice_desc;
drift_voice_desc drift_voice_defaults(void);

// `desc` may be NULL. A refusal gives the null handle. The handle is stale once it has ended.
drift_voice drift_audio_play(drift_audio *audio, drift_sound sound, const drift_voice_desc *desc);
// One that has yet to start is heard only if the fade outlasts its wait.
void drift_voice_stop(drift_audio *audio, drift_voice voice, drift_fade fade);
// It fades out, and keeps its place.
void drift_voice_set_paused(drift_audio *audio, drift_voice voice, bool paused, drift_fade fade);
void drift_voice_set_gain(drift_audio *audio, drift_voice voice, float gain, drift_fade fade);
void drift_voice_set_pitch(drift_audio *audio, drift_voice voice, float pitch, drift_fade fade);
void drift_voice_set_pan(drift_audio *audio, drift_voice voice, float pan);
// False lets it play on to its end.
void drift_voice_set_loop(drift_audio *audio, drift_voice voice, bool loop);
void drift_voice_set_bus(drift_audio *audio, drift_voice voice, drift_bus bus, drift_fade fade);
// Beside its own bus, and after its gain. A level of 0 frees the send. False if it has too many.
bool drift_voice_set_send(drift_audio *audio, drift_voice voice, drift_bus bus, float level,
                          drift_fade fade);

typedef struct drift_voice_status {
    bool playing; // or waiting to, or paused
    bool heard;
    double position; // in seconds of the sound, as of the last update or render
    double played;   // the same, with loops unrolled
} drift_voice_status;
drift_voice_status drift_voice_get_status(const drift_audio *audio, drift_voice voice);

// ---- Placement. Velocities are taken from movement, but for one that is a `warp`.

// It faces -Z, and +X is its right.
void drift_audio_set_listener(drift_audio *audio, drift_dvec3 position, drift_quat rotation,
                              bool warp);
void drift_voice_move(drift_audio *audio, drift_voice voice, drift_dvec3 position, bool warp);
// It keeps its height.
void drift_voice_move_level(drift_audio *audio, drift_voice voice, double x, double z, bool warp);
void drift_voice_face(drift_audio *audio, drift_voice voice, drift_vec3 facing);
// Its panning stays as it began.
void drift_voice_set_placement(drift_audio *audio, drift_voice voice,
                               const drift_placement *placement);
// From 0 to 1, which is a low-pass at 500 Hz and -12 dB. The query is then not asked about it.
void drift_voice_set_occlusion(drift_audio *audio, drift_voice voice, float occlusion);

// A place in which placed voices also go to a bus, such as one with a reverb.
typedef struct drift_zone_desc {
    drift_bus bus;
    float level; // 0.5
    drift_dvec3 position;
    drift_quat rotation;
    drift_vec3 size; // of a box; 0
    float radius;    // that is added round that, so that alone it makes a sphere; 5 m
    float blend;     // outside it, over which the level falls to nothing; 2 m
    // False acts on all voices, by where the listener is. True acts only on those that it is
    // attached to, by where they are.
    bool attached;
} drift_zone_desc;
drift_zone_desc drift_zone_defaults(void);
drift_zone drift_zone_create(drift_audio *audio, const drift_zone_desc *desc, drift_error *error);
bool drift_zone_set(drift_audio *audio, drift_zone zone, const drift_zone_desc *desc,
                    drift_error *error);
void drift_zone_destroy(drift_audio *audio, drift_zone zone);
// Of its level, from 0 to 1, at that place.
float drift_zone_share(const drift_zone_desc *desc, drift_dvec3 position);
// False if the voice has too many.
bool drift_voice_attach_zone(drift_audio *audio, drift_voice voice, drift_zone zone, bool attached);

// ---- Buses. Sound goes through a bus's inserts, its fader and its duck, and then to its parent
// and its sends. They last as long as the mixer, and a limiter follows the master.

// A null parent is the master.
drift_bus drift_bus_create(drift_audio *audio, const char *name, drift_bus parent,
                           drift_error *error);
// Null if there is none. The first is "master".
drift_bus drift_bus_find(const drift_audio *audio, const char *name);
// Null after the last.
drift_bus drift_bus_at(const drift_audio *audio, uint32_t index);
// This and a send are refused if sound would go round in a circle.
bool drift_bus_set_parent(drift_audio *audio, drift_bus bus, drift_bus parent, drift_error *error);
// A level of 0 keeps the send.
bool drift_bus_set_send(drift_audio *audio, drift_bus bus, drift_bus to, float level,
                        drift_fade fade, drift_error *error);
// The player's.
void drift_bus_set_fader(drift_audio *audio, drift_bus bus, float gain, drift_fade fade);
// The game's, on top of that.
void drift_bus_set_duck(drift_audio *audio, drift_bus bus, float gain, drift_fade fade);
void drift_bus_set_muted(drift_audio *audio, drift_bus bus, bool muted, drift_fade fade);
// While any is solo, only those are heard, with the buses above and below them.
void drift_bus_set_solo(drift_audio *audio, drift_bus bus, bool solo);

// As it was last set, though a fade may be on its way there. The name lasts with the mixer.
typedef struct drift_bus_status {
    const char *name;
    drift_bus parent;
    float fader, duck;
    bool muted, solo;
    float peak; // of what has left it lately
} drift_bus_status;
drift_bus_status drift_bus_get_status(const drift_audio *audio, drift_bus bus);

// After those that it has. `impulse` is for a convolution, and NULL makes one of noise.
drift_insert drift_bus_add_insert(drift_audio *audio, drift_bus bus, const drift_insert_desc *desc,
                                  const drift_samples *impulse, drift_error *error);
// Null after the last.
drift_insert drift_bus_insert_at(const drift_audio *audio, drift_bus bus, uint32_t index);
// The first of that type; or null.
drift_insert drift_bus_find_insert(const drift_audio *audio, drift_bus bus, drift_insert_type type);
void drift_insert_remove(drift_audio *audio, drift_insert insert);
drift_insert_desc drift_insert_get(const drift_audio *audio, drift_insert insert);
// From that time it glides there, with a time constant of 80 ms. It refuses another type, and what
// its memory was not made for: a convolution's length, damping or seed, or a delay that grows past
// 2 s.
bool drift_insert_set(drift_audio *audio, drift_insert insert, const drift_insert_desc *desc,
                      double at, drift_error *error);
// Sets off a slam, with a strength from 0 to 1.
void drift_insert_strike(drift_audio *audio, drift_insert insert, float strength, double at);

// Adds "music" and "effects", which meet in the low-pass of "main"; and the returns "reverb"
// (2.4 s), "hall" (6 s) and "delay", which pass that by. Music has a lift, a slam, a send of 0 to
// each return, and the kick detector.
bool drift_audio_add_standard_buses(drift_audio *audio, drift_error *error);

// Keeps the faders, mutes and sends of the buses that there are now, in place of any of that name.
void drift_audio_store_snapshot(drift_audio *audio, const char *name);
// False if there is none of that name.
bool drift_audio_recall_snapshot(drift_audio *audio, const char *name, drift_fade fade);

// In what enters that bus, whatever its fader; a null one is none.
void drift_audio_detect_kicks(drift_audio *audio, drift_bus bus);
drift_kicks drift_audio_kicks(const drift_audio *audio);

// ---- Stems: looping layers of music, locked to the frame. Each starts with a gain of 0.

// They are silent until they are restarted.
drift_stems drift_stems_create(drift_audio *audio, const drift_sound *sounds, uint32_t count,
                               drift_bus bus, drift_error *error);
void drift_stems_destroy(drift_audio *audio, drift_stems stems, drift_fade fade);
// From that many seconds into the music, each wrapped to its own length; it ends a hold. Returns
// when that will be heard, by drift_audio_time().
double drift_stems_restart(drift_audio *audio, drift_stems stems, double position, double at);
void drift_stems_set_gain(drift_audio *audio, drift_stems stems, uint32_t layer, float gain,
                          drift_fade fade);
void drift_stems_set_rate(drift_audio *audio, drift_stems stems, float rate, drift_fade fade);
// They stop, while reverbs ring on, and later go on from there.
void drift_stems_set_held(drift_audio *audio, drift_stems stems, bool held, double at);
// In seconds of the music.
double drift_stems_position(const drift_audio *audio, drift_stems stems);

DRIFT_END_DECLARATIONS
#endif
