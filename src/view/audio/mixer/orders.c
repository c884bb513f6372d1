// Carries out orders, each in the block that it is due in.
#include "view/audio/mixer/mixer.h"

#include <string.h>

// What makes no sound can change at once, so that a sound which starts with it starts right.
static drift_ramp_timing timing_of(const drift_mixer *mixer, const drift_order *order,
                                   bool sounding)
{
    const uint64_t clock = mixer->report.clock;
    const uint64_t ahead = order->at > clock ? order->at - clock : 0;
    const uint32_t offset = ahead < DRIFT_BLOCK_FRAMES ? (uint32_t)ahead : 0;
    const uint32_t least = sounding || offset > 0 || order->frames > 0 ? DRIFT_SHORTEST_FADE : 0;
    return (drift_ramp_timing){offset, drift_max_u32(order->frames, least)};
}

static drift_mixed_voice *voice_of(drift_mixer *mixer, const drift_order *order)
{
    drift_mixed_voice *voice = &mixer->voices[order->target];
    return voice->serial == order->id && voice->phase != DRIFT_VOICE_ENDED ? voice : NULL;
}

static void feed(drift_mixer *mixer, const drift_order *order)
{
    drift_mixed_voice *voice = voice_of(mixer, order);
    drift_clip *spent = (drift_clip *)drift_mixer_find(mixer, order->feed.clip);
    if (voice) {
        drift_clip *fresh = spent;
        spent = voice->clips[order->feed.place];
        voice->clips[order->feed.place] = fresh;
    }
    drift_mixer_release(mixer, (drift_kept *)spent);
}

// One with no seconds cancels a voice that has not started. A second may only hasten the first.
static void stop(drift_mixer *mixer, drift_mixed_voice *voice, const drift_order *order,
                 drift_ramp_timing timing)
{
    drift_ramp *life = &voice->gains[DRIFT_VOICE_LIFE];
    const bool starts_first = voice->start_frame < mixer->report.clock + timing.offset;
    if (voice->phase == DRIFT_VOICE_WAITING && !starts_first && order->frames == 0) {
        drift_mixer_end_voice(mixer, voice);
    } else if (life->to > 0 || timing.frames < life->frames - life->done) {
        drift_ramp_set(life, 0, timing);
    }
}

static void order_voice(drift_mixer *mixer, drift_mixed_voice *voice, const drift_order *order)
{
    const drift_ramp_timing timing = timing_of(mixer, order, voice->phase == DRIFT_VOICE_PLAYING);
    switch (order->kind) {
    case DRIFT_ORDER_STOP:
        stop(mixer, voice, order, timing);
        break;
    case DRIFT_ORDER_PRESENCE:
        drift_ramp_set(&voice->gains[DRIFT_VOICE_PRESENCE], order->value, timing);
        break;
    case DRIFT_ORDER_GAIN:
        drift_ramp_set(&voice->gains[DRIFT_VOICE_OWN], order->value, timing);
        break;
    case DRIFT_ORDER_PITCH:
        drift_ramp_set(&voice->pitch, order->value, timing);
        break;
    case DRIFT_ORDER_LOOP:
        // One that is past its last frame would jump into the middle of its loop.
        voice->start.extent.loop =
            order->value > 0 && voice->position >> DRIFT_POSITION_BITS < voice->start.extent.frames;
        break;
    case DRIFT_ORDER_AIM:
        voice->aim = order->aim;
        break;
    default:
        drift_routes_set(&voice->routes, order->route, timing);
        break;
    }
}

// A restart ends a hold, so one does not reach the voices that start after it.
static void order_layer(drift_mixer *mixer, const drift_order *order)
{
    const uint64_t due = order->at > mixer->report.clock ? order->at : mixer->report.clock;
    for (drift_mixed_voice *voice = mixer->voices; voice < mixer->voices + mixer->used_slots;
         ++voice) {
        if (voice->phase != DRIFT_VOICE_ENDED && voice->start.layer == order->id &&
            (order->kind != DRIFT_ORDER_PRESENCE || voice->start_frame <= due)) {
            order_voice(mixer, voice, order);
        }
    }
}

static void order_insert(drift_mixed_insert *insert, const drift_order *order,
                         drift_ramp_timing timing)
{
    drift_processor *processor = drift_processor_of(insert->kept);
    insert->quiet_frames = 0;
    if (order->kind == DRIFT_ORDER_REMOVE_INSERT) {
        const bool was_heard = insert->entry.value > 0;
        drift_ramp_set(&insert->presence, 0, was_heard ? timing : (drift_ramp_timing){0});
    } else if (order->kind == DRIFT_ORDER_SET_INSERT) {
        processor->set(processor, &order->insert);
    } else if (processor->strike) {
        processor->strike(processor, order->value);
    }
}

static void order_bus(drift_mixer *mixer, const drift_order *order)
{
    drift_mixed_bus *bus = &mixer->buses[order->target];
    const drift_ramp_timing timing = timing_of(mixer, order, bus->sounding);
    if (order->kind == DRIFT_ORDER_BUS_ROUTE) {
        drift_routes_set(&bus->routes, order->route, timing);
    } else if (order->kind == DRIFT_ORDER_BUS_GAIN) {
        drift_ramp_set(&bus->gains[order->id], order->value, timing);
    } else if (order->kind == DRIFT_ORDER_ADD_INSERT) {
        drift_mixer_add_insert(mixer, bus, drift_mixer_find(mixer, order->id), timing);
    } else {
        for (uint32_t i = 0; i < bus->insert_count; ++i) {
            if (bus->inserts[i].kept->id == order->id) {
                order_insert(&bus->inserts[i], order, timing);
            }
        }
    }
}

static void obey(drift_mixer *mixer, const drift_order *order)
{
    if (order->kind >= DRIFT_ORDER_BUS_ROUTE) {
        order_bus(mixer, order);
    } else if (order->kind >= DRIFT_ORDER_STOP && order->target == DRIFT_NONE) {
        order_layer(mixer, order);
    } else if (order->kind >= DRIFT_ORDER_STOP) {
        drift_mixed_voice *voice = voice_of(mixer, order);
        if (voice) {
            order_voice(mixer, voice, order);
        }
    } else if (order->kind == DRIFT_ORDER_PLAY) {
        drift_mixer_play(mixer, order);
    } else if (order->kind == DRIFT_ORDER_FEED) {
        feed(mixer, order);
    } else if (order->kind == DRIFT_ORDER_FORGET) {
        drift_mixer_release(mixer, drift_mixer_find(mixer, order->id));
    } else if (order->kind == DRIFT_ORDER_SEQUENCE) {
        memcpy(mixer->sequence, order->sequence, sizeof(mixer->sequence));
    } else {
        mixer->detected = order->target;
        mixer->report.kicks = (drift_kicks){.count = mixer->report.kicks.count};
    }
}

void drift_mixer_take(drift_mixer *mixer, const drift_order *order)
{
    // A voice waits for its time itself, so that it can be changed and fed meanwhile.
    const bool waits = order->at > mixer->report.clock && order->kind != DRIFT_ORDER_PLAY;
    if (!waits || mixer->pending_count == DRIFT_PENDING_ORDERS) {
        mixer->report.mistimed += waits;
        obey(mixer, order);
        return;
    }
    uint32_t place = mixer->pending_count++;
    for (; place > 0 && mixer->pending[place - 1].at <= order->at; --place) {
        mixer->pending[place] = mixer->pending[place - 1];
    }
    mixer->pending[place] = *order;
}

void drift_mixer_obey_pending(drift_mixer *mixer, uint32_t frames)
{
    const uint64_t end = mixer->report.clock + frames;
    while (mixer->pending_count > 0 && mixer->pending[mixer->pending_count - 1].at < end) {
        obey(mixer, &mixer->pending[--mixer->pending_count]);
    }
}
