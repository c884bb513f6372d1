// Sends orders and parcels to the mixer, and takes in what comes back.
#include "drift/window.h"
#include "view/audio/audio.h"

#include <string.h>

#define LATEST_SECONDS 1e9
#define LONGEST_FADE 3600.0f
#define HORIZON_SECONDS 2.0 // within which an order waits in the mixer, and not here

enum {
    LEAST_ROOM = 4096
};

uint64_t drift_frame_at(double seconds, uint32_t rate)
{
    return seconds > 0
               ? (uint64_t)((seconds < LATEST_SECONDS ? seconds : LATEST_SECONDS) * rate + 0.5)
               : 0;
}

static uint64_t horizon_of(const drift_audio *audio)
{
    return audio->report.clock + drift_frame_at(HORIZON_SECONDS, DRIFT_AUDIO_RATE);
}

void drift_audio_order(drift_audio *audio, drift_order order, drift_fade fade)
{
    order.at = drift_frame_at(fade.at, DRIFT_AUDIO_RATE);
    order.frames = (uint32_t)drift_frame_at(
        fade.seconds > LONGEST_FADE ? LONGEST_FADE : fade.seconds, DRIFT_AUDIO_RATE);
    if (order.at > horizon_of(audio) && order.kind != DRIFT_ORDER_PLAY) {
        DRIFT_ARRAY_PUSH(audio->desc.allocator, &audio->later, order);
    } else {
        DRIFT_ARRAY_PUSH(audio->desc.allocator, &audio->orders, order);
    }
}

static bool is_used_again(uint32_t label)
{
    return label == DRIFT_PARCEL_ORDERS || label == DRIFT_PARCEL_PIECE;
}

static drift_parcel *take_spare(drift_audio *audio, drift_parcel_label label, size_t size)
{
    for (drift_parcel **link = &audio->spare; *link; link = &(*link)->next) {
        drift_parcel *parcel = *link;
        if (parcel->label == label && parcel->room >= size) {
            *link = parcel->next;
            return parcel;
        }
    }
    return NULL;
}

static drift_parcel *make_parcel(drift_audio *audio, drift_parcel_label label, size_t size)
{
    drift_parcel *parcel = take_spare(audio, label, size);
    if (parcel) {
        return parcel;
    }
    size_t room = label == DRIFT_PARCEL_ORDERS ? LEAST_ROOM : size;
    while (room < size) {
        room *= 2;
    }
    const drift_allocator *allocator = audio->desc.allocator;
    parcel = is_used_again(label) ? drift_allocate(allocator, 1, sizeof(*parcel) + room)
             : room <= INT32_MAX  ? drift_try_allocate(allocator, 1, sizeof(*parcel) + room)
                                  : NULL;
    if (parcel) {
        *parcel = (drift_parcel){
            .room = (uint32_t)room, .label = label, .answered = label == DRIFT_PARCEL_ORDERS};
    }
    return parcel;
}

drift_parcel *drift_audio_make_kept(drift_audio *audio, drift_parcel_label label, size_t size)
{
    drift_parcel *parcel = make_parcel(audio, label, size);
    if (parcel) {
        audio->last_id += audio->last_id == UINT32_MAX ? 2 : 1;
        parcel->size = (uint32_t)size;
        *(drift_kept *)drift_parcel_bytes(parcel) = (drift_kept){audio->last_id, 1};
    }
    return parcel;
}

static void send(drift_audio *audio, drift_parcel *parcel)
{
    parcel->next = NULL;
    if (audio->speaker) {
        drift_speaker_send(audio->speaker, parcel);
    } else {
        drift_audio_take_back(
            audio, drift_mixer_program.receive(drift_parcel_bytes(audio->state), parcel));
    }
}

uint32_t drift_audio_send_kept(drift_audio *audio, drift_parcel *parcel)
{
    const uint32_t id = ((const drift_kept *)drift_parcel_bytes(parcel))->id;
    send(audio, parcel);
    return id;
}

static void bring_forward(drift_audio *audio)
{
    const uint64_t horizon = horizon_of(audio);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < audio->later.count; ++i) {
        if (audio->later.items[i].at > horizon) {
            audio->later.items[kept++] = audio->later.items[i];
        } else {
            DRIFT_ARRAY_PUSH(audio->desc.allocator, &audio->orders, audio->later.items[i]);
        }
    }
    audio->later.count = kept;
}

void drift_audio_deliver(drift_audio *audio)
{
    bring_forward(audio);
    const uint32_t count = audio->orders.count;
    const size_t size = sizeof(drift_orders) + count * sizeof(drift_order);
    const size_t report_size = drift_mixer_report_size(audio->used_slots);
    drift_parcel *parcel =
        make_parcel(audio, DRIFT_PARCEL_ORDERS, size > report_size ? size : report_size);
    drift_orders *orders = drift_parcel_bytes(parcel);
    parcel->size = (uint32_t)size;
    orders->postmark =
        (drift_postmark){audio->speaker ? drift_clock_seconds() : 0, count, audio->used_slots};
    if (count > 0) {
        memcpy(orders->orders, audio->orders.items, count * sizeof(drift_order));
    }
    audio->orders.count = 0;
    audio->deliveries += 1;
    for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
        audio->voices[slot].fresh = false;
    }
    send(audio, parcel);
}

void drift_audio_take_back(drift_audio *audio, drift_parcel *parcels)
{
    while (parcels) {
        drift_parcel *parcel = parcels;
        parcels = parcel->next;
        if (parcel->label == DRIFT_PARCEL_ORDERS) {
            const drift_mixer_report *report = drift_parcel_bytes(parcel);
            audio->report = report->mix;
            audio->report_sent = report->postmark.sent;
            drift_voices_take_report(audio, report);
        }
        if (is_used_again(parcel->label)) {
            parcel->next = audio->spare;
            audio->spare = parcel;
        } else {
            drift_free(audio->desc.allocator, parcel);
        }
    }
}
