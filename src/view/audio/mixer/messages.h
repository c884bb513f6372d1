// What passes between the game's thread and the mixer.
#ifndef DRIFT_AUDIO_MESSAGES_H
#define DRIFT_AUDIO_MESSAGES_H

#include "device/speaker.h"
#include "drift/audio.h"

enum {
    DRIFT_SHORTEST_FADE = 384, // frames, which are 8 ms
    DRIFT_FIELD_CHANNELS = 4,
    DRIFT_STREAM_PLACES = 8, // for a streamed voice's clips
    DRIFT_PENDING_ORDERS = 1024,
    DRIFT_POSITION_BITS = 32, // of a position in frames, that lie after its point
    DRIFT_MASTER_BUS = 0,
};

typedef enum drift_parcel_label {
    DRIFT_PARCEL_ORDERS, // which comes back as a report
    DRIFT_PARCEL_SOUND,  // a clip that is all of one
    DRIFT_PARCEL_PIECE,  // a clip of a stream
    DRIFT_PARCEL_INSERT, // a drift_kept, and then a processor
} drift_parcel_label;

// Starts a parcel that the mixer keeps while anything uses it. Orders name it by its id.
typedef struct drift_kept {
    _Alignas(16) uint32_t id;
    uint32_t users;
} drift_kept;

typedef struct drift_clip {
    drift_kept kept;
    uint32_t first, frames; // of its sound
    float values[];         // one channel after another
} drift_clip;

// Of a sound, in its frames.
typedef struct drift_extent {
    uint32_t frames, loop_start, loop_end;
    bool loop;
} drift_extent;

// Where play from `frame` wraps or ends. A loop that it has passed wraps at the sound's end.
static inline uint32_t drift_extent_end(const drift_extent *extent, int64_t frame)
{
    return extent->loop && frame < extent->loop_end ? extent->loop_end : extent->frames;
}

typedef enum drift_voice_form {
    DRIFT_FORM_FLAT,  // as its channels are
    DRIFT_FORM_POINT, // mixed to one, that comes from a direction
    DRIFT_FORM_FIELD, // ambisonic
} drift_voice_form;

typedef struct drift_voice_start {
    uint32_t clip; // 0 if it is streamed
    uint32_t rate, channels;
    drift_extent extent;
    uint32_t offset;
    drift_voice_form form;
    bool binaural;
    int32_t priority;
    float gain, pitch;
    // Of some stems; or 0. It takes over the gain and pitch of any voice of the same.
    uint32_t layer;
} drift_voice_start;

// How a voice reaches the listener. It has no padding.
typedef struct drift_aim {
    float gain, doppler, occlusion;
    drift_vec3 direction; // as drift_binaural_process() has it; of a flat voice, x is its pan
    drift_quat turn;      // of a field: from the world's axes to the head's
} drift_aim;

// Two routes to one bus do not disturb each other if they are of different kinds.
typedef enum drift_route_kind {
    DRIFT_ROUTE_MAIN,
    DRIFT_ROUTE_SEND,
    DRIFT_ROUTE_ZONE,
} drift_route_kind;

typedef struct drift_routing {
    drift_route_kind kind; // a new main one fades out the others
    uint32_t bus;
    float level;
} drift_routing;

typedef enum drift_order_kind {
    DRIFT_ORDER_FORGET, // the parcel `id`
    DRIFT_ORDER_SEQUENCE,
    DRIFT_ORDER_DETECT, // in `target`, which may be DRIFT_NONE
    DRIFT_ORDER_PLAY,
    DRIFT_ORDER_FEED,
    // From here, for the voice in the slot `target`, if its serial is `id`. If the target is
    // DRIFT_NONE, for all of the layer `id`.
    DRIFT_ORDER_STOP,
    DRIFT_ORDER_PRESENCE, // 0 is paused
    DRIFT_ORDER_GAIN,
    DRIFT_ORDER_PITCH,
    DRIFT_ORDER_LOOP,
    DRIFT_ORDER_AIM,
    DRIFT_ORDER_VOICE_ROUTE,
    // From here, for the bus `target`; and for its insert `id`.
    DRIFT_ORDER_BUS_ROUTE,
    DRIFT_ORDER_BUS_GAIN, // `id` says which
    DRIFT_ORDER_ADD_INSERT,
    DRIFT_ORDER_REMOVE_INSERT,
    DRIFT_ORDER_SET_INSERT,
    DRIFT_ORDER_STRIKE,
} drift_order_kind;

typedef enum drift_bus_gain {
    DRIFT_BUS_FADER,
    DRIFT_BUS_DUCK,
    DRIFT_BUS_UNMUTED,
    DRIFT_BUS_SPARED, // by solo
    DRIFT_BUS_GAIN_COUNT,
} drift_bus_gain;

typedef struct drift_order {
    drift_order_kind kind;
    uint32_t target, id;
    uint32_t frames; // that it takes
    uint64_t at;     // by the mixer's clock
    union {
        float value;
        drift_voice_start start;
        drift_aim aim;
        drift_routing route;
        struct {
            uint32_t place, clip;
        } feed;
        uint8_t sequence[DRIFT_MAX_BUSES]; // each bus, made or not, before those that it feeds
        drift_insert_desc insert;
    };
} drift_order;

// A parcel of orders and the report that replaces it both start with this.
typedef struct drift_postmark {
    double sent; // by the game's clock
    uint32_t order_count, slot_count;
} drift_postmark;

typedef struct drift_orders {
    drift_postmark postmark;
    drift_order orders[];
} drift_orders;

typedef struct drift_voice_report {
    uint32_t serial;
    bool ended, heard;
    int64_t position;
    double played; // in frames of its sound
} drift_voice_report;

typedef struct drift_mix_report {
    uint64_t clock; // the first frame that is not mixed yet
    uint32_t heard_voices, starved, mistimed;
    drift_kicks kicks;
    float peaks[DRIFT_MAX_BUSES];
} drift_mix_report;

typedef struct drift_mixer_report {
    drift_postmark postmark;
    drift_mix_report mix;
    drift_voice_report voices[];
} drift_mixer_report;

static inline size_t drift_mixer_report_size(uint32_t slots)
{
    return sizeof(drift_mixer_report) + slots * sizeof(drift_voice_report);
}

// ---- mixer.c
extern const drift_speaker_program drift_mixer_program;
// The program's state, which is not answered.
drift_parcel *drift_mixer_create(const drift_allocator *allocator, uint32_t slots, uint32_t heard);
// With the parcels that it has kept.
void drift_mixer_destroy(const drift_allocator *allocator, drift_parcel *state);

#endif
