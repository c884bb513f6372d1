// The mixer's front: what the game's thread knows of it.
#ifndef DRIFT_AUDIO_PRIVATE_H
#define DRIFT_AUDIO_PRIVATE_H

#include "base/arena.h"
#include "base/pool.h"
#include "view/audio/mixer/messages.h"

#define DRIFT_LOUDEST_GAIN 100.0f
#define DRIFT_HIGHEST_PITCH 16.0f

enum {
    DRIFT_PIECE_FRAMES = 16384,     // of a stream
    DRIFT_FRAMES_A_DELIVERY = 2048, // offline; no stream can use up its pieces in that many
};

typedef struct drift_sound_entry {
    drift_samples_format format; // of its source
    uint32_t channels;           // in its clips
    uint32_t clip;               // 0 if it is streamed
    drift_sound_file *file;      // NULL unless it is
    bool has_failed;             // and that has been said
} drift_sound_entry;

typedef struct drift_send {
    uint32_t bus;
    float level;
} drift_send;

// A place whose velocity is taken from its movement.
typedef struct drift_mover {
    drift_dvec3 position, last;
    drift_vec3 velocity;
    bool warped;
} drift_mover;

// Which of a sound's pieces the mixer has in each of a voice's places.
typedef struct drift_stream {
    uint32_t pieces[DRIFT_STREAM_PLACES]; // counted from 1
    uint32_t wanted[DRIFT_STREAM_PLACES]; // the last delivery in which each was
} drift_stream;

typedef enum drift_slot_use {
    DRIFT_SLOT_FREE,
    DRIFT_SLOT_PLAYING,
    DRIFT_SLOT_STOPPING,
    DRIFT_SLOT_STOLEN, // so it no longer counts against the limit
} drift_slot_use;

typedef struct drift_voice_entry {
    drift_slot_use use;
    uint32_t serial;
    bool fresh; // the mixer has not been told of it yet
    bool placed, has_own_occlusion;
    drift_sound sound;
    drift_voice_start start; // with its gain and loop as they were last set
    uint64_t start_frame;    // by the mixer's clock
    double offset;           // as it was asked for, and not wrapped
    uint64_t user;
    float pan, occlusion;
    drift_placement placement;
    drift_mover mover;
    drift_vec3 facing;
    drift_aim aim; // as the mixer was last told
    drift_send sends[DRIFT_MAX_SENDS];
    drift_send zone_sends[2 * DRIFT_MAX_ZONES_HEARD];
    drift_zone zones[DRIFT_MAX_ZONES_HEARD];
    drift_stream stream;
    drift_voice_report report;
} drift_voice_entry;

// What a snapshot keeps of a bus.
typedef struct drift_bus_setting {
    float fader;
    bool muted;
    uint32_t send_count;
    drift_send sends[DRIFT_MAX_SENDS];
} drift_bus_setting;

typedef struct drift_bus_entry {
    const char *name;
    uint32_t parent;         // DRIFT_NONE for the master
    uint64_t former_parents; // a bit for each that it may still be fading out of
    drift_bus_setting setting;
    float duck;
    bool solo, gated;
    uint32_t insert_count;
    drift_insert inserts[DRIFT_MAX_INSERTS];
} drift_bus_entry;

typedef struct drift_insert_entry {
    uint32_t bus, id;
    drift_insert_desc built, desc;
} drift_insert_entry;

typedef struct drift_mix_snapshot {
    const char *name;
    uint32_t bus_count;
    drift_bus_setting buses[DRIFT_MAX_BUSES];
} drift_mix_snapshot;

typedef struct drift_stems_entry {
    uint32_t count;
    drift_bus bus;
    drift_sound sounds[DRIFT_MAX_STEMS];
    uint32_t layers[DRIFT_MAX_STEMS]; // serials, which the voices of every restart have
    float gains[DRIFT_MAX_STEMS];
    float rate;
    double restarted; // the time at which the last restart was asked for
} drift_stems_entry;

struct drift_audio {
    drift_audio_desc desc;
    drift_arena names;
    drift_parcel *state;
    drift_speaker *speaker; // NULL if it is offline
    DRIFT_ARRAY(drift_order) orders, later;
    uint64_t soonest;    // of the later ones
    drift_parcel *spare; // to be used again
    uint32_t last_id;    // of a parcel
    uint32_t deliveries;
    drift_mix_report report;
    double report_sent; // by the clock
    double least_time;  // so that a report does not turn drift_audio_time() back
    uint32_t stolen, refused;

    drift_pool sounds, inserts, zones, stems;
    DRIFT_ARRAY(float) decoded;
    drift_voice_entry *voices;
    uint32_t slot_count, used_slots;
    uint32_t playing; // those that count against the limit
    uint32_t last_serial, next_queried;
    drift_mover listener;
    drift_quat listener_rotation;
    bool has_listener, has_reported_voice;
    uint32_t bus_count;
    drift_bus_entry buses[DRIFT_MAX_BUSES];
    double rerouting_time, rerouted_time; // when the last change of the tree starts, and ends
    DRIFT_ARRAY(drift_mix_snapshot) snapshots;
};

static inline float drift_held_gain(float gain)
{
    return drift_clamp(gain, 0, DRIFT_LOUDEST_GAIN);
}

static inline float drift_held_pitch(float pitch)
{
    return drift_clamp(pitch, 1 / DRIFT_HIGHEST_PITCH, DRIFT_HIGHEST_PITCH);
}

// It is never 0.
static inline uint32_t drift_next_serial(uint32_t *last)
{
    return *last += *last == UINT32_MAX ? 2 : 1;
}

// ---- post.c
// The frame at that time, and never a negative one.
uint64_t drift_frame_at(double seconds, uint32_t rate);
// The frame up to which the mixer is told what to do.
uint64_t drift_audio_horizon(const drift_audio *audio);
// For the next delivery.
void drift_audio_order(drift_audio *audio, drift_order order, drift_fade fade);
// With a drift_kept at its start, and zeroed unless it is a piece. NULL if there is no room.
drift_parcel *drift_audio_make_kept(drift_audio *audio, drift_parcel_label label, size_t size);
// Returns its id. An order must then give up its one user, or hand that to something.
uint32_t drift_audio_send_kept(drift_audio *audio, drift_parcel *parcel);
// Sends the orders that are near their time. Offline, their report comes at once.
void drift_audio_deliver(drift_audio *audio);
// Takes in a list that has come back.
void drift_audio_take_back(drift_audio *audio, drift_parcel *parcels);

// ---- sounds.c
drift_sound_entry *drift_sound_find(const drift_audio *audio, drift_sound sound);
// Makes a clip of those frames, and sends it. 0 if there is no room.
uint32_t drift_sound_send_clip(drift_audio *audio, const drift_sound_entry *sound,
                               const float *values, uint32_t first, uint32_t frames);
void drift_sounds_release(drift_audio *audio);

// ---- streams.c
void drift_streams_feed(drift_audio *audio);

// ---- voices.c
drift_voice_entry *drift_voice_find(const drift_audio *audio, drift_voice voice);
// `layer` is as in drift_voice_start.
drift_voice drift_voice_play(drift_audio *audio, drift_sound sound, const drift_voice_desc *desc,
                             uint32_t layer);
void drift_voice_order(drift_audio *audio, const drift_voice_entry *voice, drift_order order,
                       drift_fade fade);
void drift_voices_take_report(drift_audio *audio, const drift_mixer_report *report);

// ---- slots.c
// Its place, for which it may stop another; or NULL, which is counted.
drift_voice_entry *drift_voice_take_slot(drift_audio *audio, const drift_voice_entry *newcomer);
void drift_voice_free_slot(drift_audio *audio, drift_voice_entry *voice);

// ---- aiming.c
drift_aim drift_voice_aim(const drift_audio *audio, const drift_voice_entry *voice);
// Takes velocities, and asks about occlusion.
void drift_voices_track(drift_audio *audio, float seconds);
// Tells the mixer of each whose aim has changed.
void drift_voices_aim(drift_audio *audio);

// ---- zones.c
// Tells the mixer of each send that has changed.
void drift_zones_send(drift_audio *audio);

// ---- buses.c
// DRIFT_NONE for a null or foreign one.
uint32_t drift_bus_index(const drift_audio *audio, drift_bus bus);
// Likewise, but that gives the master.
uint32_t drift_bus_or_master(const drift_audio *audio, drift_bus bus);
void drift_buses_start(drift_audio *audio);

#endif
