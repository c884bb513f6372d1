// The audio thread's own data. Nothing here locks or allocates.
#ifndef DRIFT_AUDIO_MIXER_H
#define DRIFT_AUDIO_MIXER_H

#include "view/audio/binaural/binaural.h"
#include "view/audio/inserts/insert.h"
#include "view/audio/mixer/kernels.h"
#include "view/audio/mixer/messages.h"
#include "view/audio/mixer/ramp.h"

enum {
    DRIFT_KEPT_LISTS = 256,
    DRIFT_FIELD_SPEAKERS = 6,
    // These two leave room for some that are fading out.
    DRIFT_MOST_ROUTES = 1 + DRIFT_MAX_SENDS + 2 * DRIFT_MAX_ZONES_HEARD + 3,
    DRIFT_MOST_MIXED_INSERTS = 2 * DRIFT_MAX_INSERTS,
};

typedef struct drift_route {
    uint16_t kind, bus;
    drift_ramp level;
} drift_route;

typedef struct drift_routes {
    uint32_t count;
    drift_route all[DRIFT_MOST_ROUTES];
} drift_routes;

// What is to go down some routes. Each side's gain goes straight from `first` to `last`.
typedef struct drift_signal {
    const float *sides[2];
    float first[2], last[2];
} drift_signal;

// A low-pass, for what is occluded.
typedef struct drift_muffler {
    float amount, gain, tangent;
    float first_share, last_share; // of the filtered sound, in this block
    float states[DRIFT_FIELD_CHANNELS][2];
} drift_muffler;

typedef enum drift_voice_phase {
    DRIFT_VOICE_ENDED,
    DRIFT_VOICE_WAITING,
    DRIFT_VOICE_STARTING, // in this block
    DRIFT_VOICE_PLAYING,
} drift_voice_phase;

// Their product is its gain.
typedef enum drift_voice_gain {
    DRIFT_VOICE_OWN,
    DRIFT_VOICE_LIFE, // its fade in, and its stop
    DRIFT_VOICE_PRESENCE,
    DRIFT_VOICE_HEARD,
    DRIFT_VOICE_GAIN_COUNT,
} drift_voice_gain;

typedef struct drift_mixed_voice {
    drift_voice_phase phase;
    uint32_t serial;
    bool wanted; // among those that are heard
    bool lapped; // so what comes before its loop's start is its loop's end
    bool starved;
    uint16_t head_count, heads[DRIFT_FIELD_SPEAKERS]; // among the mixer's, while it is heard
    int64_t position;                                 // in 2^-32 frames, as is the next
    uint64_t step;
    const drift_sinc *filter; // for that
    double played;
    drift_voice_start start;
    uint64_t start_frame;
    uint32_t fade_in;
    drift_ramp gains[DRIFT_VOICE_GAIN_COUNT], pitch;
    drift_aim aim, aimed; // the second follows the first
    float sides[2];       // their gains, at the last block's end
    drift_muffler muffler;
    drift_clip *clips[DRIFT_STREAM_PLACES];
    drift_routes routes;
} drift_mixed_voice;

typedef struct drift_mixed_insert {
    drift_kept *kept;
    drift_ramp entry;    // of what it is given, so that it has no sudden start to echo
    drift_ramp presence; // of what it gives, as it leaves
    uint32_t quiet_frames;
} drift_mixed_insert;

typedef struct drift_mixed_bus {
    drift_stereo_block block;
    bool fed;      // the block is not silent
    bool sounding; // nor was the last
    drift_ramp gains[DRIFT_BUS_GAIN_COUNT];
    drift_routes routes;
    uint32_t insert_count;
    drift_mixed_insert inserts[DRIFT_MOST_MIXED_INSERTS];
} drift_mixed_bus;

// It looks one block ahead.
typedef struct drift_limiter {
    drift_stereo_block held;
    float held_peak, gain;
    uint32_t hold_blocks;
} drift_limiter;

typedef struct drift_mixer {
    drift_resampler resampler;
    drift_mix_report report;
    uint32_t slot_count, used_slots, most_heard;
    uint32_t head_count, free_head_count;
    // These point past its end, once it has reached the audio thread.
    drift_mixed_voice *voices;
    drift_binaural *heads;
    uint64_t *ranks; // twice the slots
    uint16_t *free_heads;

    drift_parcel *kept[DRIFT_KEPT_LISTS], *let_go;
    uint32_t pending_count;
    drift_order pending[DRIFT_PENDING_ORDERS]; // the soonest last

    uint8_t sequence[DRIFT_MAX_BUSES];
    drift_mixed_bus buses[DRIFT_MAX_BUSES];
    uint32_t detected; // the bus; or DRIFT_NONE
    drift_kick_detector detector;

    drift_limiter limiter;
    float output[2 * DRIFT_BLOCK_FRAMES];
    uint32_t output_left; // in frames
    float gathered[DRIFT_LONGEST_READ];
} drift_mixer;

// ---- mixer.c
// NULL if it has gone.
drift_kept *drift_mixer_find(const drift_mixer *mixer, uint32_t id);
// One user less; NULL is ignored.
void drift_mixer_release(drift_mixer *mixer, drift_kept *kept);

// ---- orders.c
// Now, or once it is due.
void drift_mixer_take(drift_mixer *mixer, const drift_order *order);
// Those that are due in the coming block's first so many frames.
void drift_mixer_obey_pending(drift_mixer *mixer, uint32_t frames);

// ---- source.c
void drift_source_set_step(const drift_mixer *mixer, drift_mixed_voice *voice);
// Whether it has the frames for a fade out, as only a stream may not.
bool drift_source_is_supplied(const drift_mixed_voice *voice);
// A block of one channel; or for DRIFT_NONE, of their mean.
void drift_source_read(drift_mixer *mixer, const drift_mixed_voice *voice, uint32_t channel,
                       float block[DRIFT_BLOCK_FRAMES]);
// By a block. False if that one was past its end.
bool drift_source_advance(drift_mixed_voice *voice);

// ---- hearing.c
// Says which voices are wanted in this block.
void drift_mixer_choose_heard(drift_mixer *mixer);
void drift_mixer_take_heads(drift_mixer *mixer, drift_mixed_voice *voice);
void drift_mixer_free_heads(drift_mixer *mixer, drift_mixed_voice *voice);

// ---- muffler.c
// In each block.
void drift_muffler_set(drift_muffler *muffler, float amount, bool at_once);
void drift_muffle(drift_muffler *muffler, uint32_t channel, float block[DRIFT_BLOCK_FRAMES]);

// ---- panner.c
// By a block, or at once.
void drift_voice_follow_aim(drift_mixed_voice *voice, bool at_once);
// The signal's sides lie in `block`; both in its first, if the voice has only one.
drift_signal drift_voice_pan(drift_mixer *mixer, drift_mixed_voice *voice,
                             drift_stereo_block *block);

// ---- voices.c
void drift_mixer_play(drift_mixer *mixer, const drift_order *order);
void drift_mixer_end_voice(drift_mixer *mixer, drift_mixed_voice *voice);
void drift_mixer_mix_voices(drift_mixer *mixer);

// ---- routes.c
void drift_routes_set(drift_routes *routes, drift_routing routing, drift_ramp_timing timing);
void drift_routes_mix(drift_mixer *mixer, const drift_routes *routes, const drift_signal *signal);
void drift_routes_advance(drift_routes *routes);
float drift_block_peak(const drift_stereo_block *block);

// ---- buses.c
static inline drift_processor *drift_processor_of(drift_kept *kept)
{
    return (drift_processor *)(kept + 1);
}
void drift_mixer_add_insert(drift_mixer *mixer, drift_mixed_bus *bus, drift_kept *kept,
                            drift_ramp_timing timing);
// Gives what leaves the master.
void drift_mixer_mix_buses(drift_mixer *mixer, drift_stereo_block *mix);

// ---- limiter.c
// Takes a block, and gives the one before it, with its sides interleaved.
void drift_limit(drift_limiter *limiter, const drift_stereo_block *next, float *values);

#endif
