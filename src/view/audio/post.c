// Sends orders and parcels to the mixer, and takes in what comes back.
#include "drift/window.h"
#include "view/audio/audio.h"

#include <string.h>

#define LATEST_SECONDS 1e9
#define LONGEST_FADE 3600.0f

enum {
    HORIZON_FRAMES = 2 * DRIFT_AUDIO_RATE, // within which an order waits in the mixer, and not here
    LEAST_ROOM = 4096,
};

uint64_t drift_frame_at(double seconds, uint32_t rate)
{
    return seconds > 0
               ? (uint64_t)((seconds < LATEST_SECONDS ? seconds : LATEST_SECONDS) * rate + 0.5)
               : 0;
}

uint64_t drift_audio_horizon(const drift_audio *audio)
{
    const uint32_t ahead = audio->speaker ? HORIZON_FRAMES : 2 * DRIFT_FRAMES_A_DELIVERY;
    return drift_frame_at(drift_audio_time(audio), DRIFT_AUDIO_RATE) + ahead;
}

static bool is_for_no_one(const drift_audio *audio, const drift_order *order)
{
    return order->kind >= DRIFT_ORDER_STOP && order->kind < DRIFT_ORDER_BUS_ROUTE &&
           order->target != DRIFT_NONE &&
           !drift_voice_find(audio, (drift_voice){order->target, order->id});
}

// By time among those from `first`, since the mixer obeys any that are overdue as they come.
static void insert_order(drift_audio *audio, uint32_t first, drift_order order)
{
    uint32_t place = audio->orders.count;
    DRIFT_ARRAY_PUSH(audio->desc.allocator, &audio->orders, order);
    drift_order *orders = audio->orders.items;
    for (; place > first && orders[place - 1].at > order.at; --place) {
        orders[place] = orders[place - 1];
    }
    orders[place] = order;
}

static void bring_forward(drift_audio *audio, uint64_t horizon)
{
    const uint32_t first = audio->orders.count;
    uint32_t kept = 0;
    audio->soonest = UINT64_MAX;
    for (uint32_t i = 0; i < audio->later.count; ++i) {
        const drift_order *order = &audio->later.items[i];
        if (order->at <= horizon) {
            insert_order(audio, first, *order);
        } else if (!is_for_no_one(audio, order)) {
            audio->soonest = order->at < audio->soonest ? order->at : audio->soonest;
            audio->later.items[kept++] = *order;
        }
    }
    audio->later.count = kept;
}

void drift_audio_order(drift_audio *audio, drift_order order, drift_fade fade)
{
    order.at = drift_frame_at(fade.at, DRIFT_AUDIO_RATE);
    order.frames = (uint32_t)drift_frame_at(
        fade.seconds > LONGEST_FADE ? LONGEST_FADE : fade.seconds, DRIFT_AUDIO_RATE);
    // What fell due in a stall must not undo this.
    const uint64_t horizon =
        order.at > 0 || audio->later.count > 0 ? drift_audio_horizon(audio) : 0;
    if (audio->soonest <= horizon) {
        bring_forward(audio, horizon);
    }
    if (order.at > horizon && order.kind != DRIFT_ORDER_PLAY) {
        audio->soonest = order.at < audio->soonest ? order.at : audio->soonest;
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
        parcel->size = (uint32_t)size;
        *(drift_kept *)drift_parcel_bytes(parcel) =
            (drift_kept){drift_next_serial(&audio->last_id), 1};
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

void drift_audio_deliver(drift_audio *audio)
{
    bring_forward(audio, drift_audio_horizon(audio));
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
