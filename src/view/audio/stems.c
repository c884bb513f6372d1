// Layers of music. They stay locked because the mixer takes all their orders in one block.
//
// Each restart is a new voice for each layer. A change is addressed to the layer, so that it
// reaches whichever of those there are when it falls due.
#include "view/audio/audio.h"

#define NEVER INFINITY

static drift_stems_entry *find(const drift_audio *audio, drift_stems stems)
{
    return drift_pool_find(&audio->stems, stems.slot, stems.generation);
}

static bool check(const drift_audio *audio, const drift_sound *sounds, uint32_t count,
                  drift_error *error)
{
    if (count < 1 || count > DRIFT_MAX_STEMS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "there are %u stems, but must be 1 to %d",
                          count, DRIFT_MAX_STEMS);
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (!drift_sound_find(audio, sounds[i])) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the sound of stem %u is null or stale",
                              i);
        }
    }
    return true;
}

static drift_voice play_layer(drift_audio *audio, const drift_stems_entry *entry, uint32_t layer,
                              double position, double at)
{
    drift_voice_desc desc = drift_voice_defaults();
    desc.bus = entry->bus;
    desc.gain = entry->gains[layer];
    desc.pitch = entry->rate;
    desc.priority = INT32_MAX;
    desc.loop = true;
    desc.offset = position;
    desc.fade.at = at;
    return drift_voice_play(audio, entry->sounds[layer], &desc, entry->layers[layer]);
}

static void order_layer(drift_audio *audio, uint32_t layer, drift_order_kind kind, float value,
                        drift_fade fade)
{
    drift_audio_order(audio, (drift_order){kind, DRIFT_NONE, layer, .value = value}, fade);
}

// Null unless the slot has one of that layer.
static drift_voice voice_in(const drift_audio *audio, uint32_t slot, uint32_t layer)
{
    const drift_voice_entry *voice = &audio->voices[slot];
    const bool has = voice->use != DRIFT_SLOT_FREE && voice->start.layer == layer;
    return has ? (drift_voice){slot, voice->serial} : (drift_voice){0};
}

drift_stems drift_stems_create(drift_audio *audio, const drift_sound *sounds, uint32_t count,
                               drift_bus bus, drift_error *error)
{
    drift_stems stems = {0};
    if (check(audio, sounds, count, error)) {
        drift_stems_entry *entry = drift_pool_add(&audio->stems, &stems.slot, &stems.generation);
        *entry = (drift_stems_entry){.count = count, .bus = bus, .rate = 1};
        for (uint32_t i = 0; i < count; ++i) {
            entry->sounds[i] = sounds[i];
            entry->layers[i] = drift_next_serial(&audio->last_serial);
            play_layer(audio, entry, i, 0, NEVER); // It keeps the changes until a restart.
        }
    }
    return stems;
}

void drift_stems_destroy(drift_audio *audio, drift_stems stems, drift_fade fade)
{
    const drift_stems_entry *entry = find(audio, stems);
    if (!entry) {
        return;
    }
    for (uint32_t i = 0; i < entry->count; ++i) {
        for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
            drift_voice_stop(audio, voice_in(audio, slot, entry->layers[i]), fade);
        }
    }
    drift_pool_remove(&audio->stems, stems.slot);
}

// It stops those that start no later than it does, and is stopped by the rest.
static void take_turn(drift_audio *audio, drift_voice newcomer, uint32_t layer, double at)
{
    for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
        const drift_voice other = voice_in(audio, slot, layer);
        const uint64_t start = audio->voices[slot].start_frame;
        if (!other.generation || other.generation == newcomer.generation) {
            continue;
        }
        if (start == drift_frame_at(NEVER, DRIFT_AUDIO_RATE)) {
            drift_voice_stop(audio, other, (drift_fade){0});
        } else if (start <= drift_frame_at(at, DRIFT_AUDIO_RATE)) {
            drift_voice_stop(audio, other, (drift_fade){.at = at});
        } else {
            drift_voice_stop(audio, newcomer, (drift_fade){.at = (double)start / DRIFT_AUDIO_RATE});
        }
    }
}

double drift_stems_restart(drift_audio *audio, drift_stems stems, double position, double at)
{
    const double soonest = drift_audio_time(audio);
    at = at > soonest ? at : soonest;
    drift_stems_entry *entry = isfinite(position) ? find(audio, stems) : NULL;
    for (uint32_t i = 0; entry && i < entry->count; ++i) {
        entry->restarted = soonest;
        take_turn(audio, play_layer(audio, entry, i, position > 0 ? position : 0, at),
                  entry->layers[i], at);
    }
    return at;
}

void drift_stems_set_gain(drift_audio *audio, drift_stems stems, uint32_t layer, float gain,
                          drift_fade fade)
{
    drift_stems_entry *entry = find(audio, stems);
    if (entry && layer < entry->count && isfinite(gain)) {
        entry->gains[layer] = drift_held_gain(gain);
        order_layer(audio, entry->layers[layer], DRIFT_ORDER_GAIN, entry->gains[layer], fade);
    }
}

void drift_stems_set_rate(drift_audio *audio, drift_stems stems, float rate, drift_fade fade)
{
    drift_stems_entry *entry = isfinite(rate) ? find(audio, stems) : NULL;
    for (uint32_t i = 0; entry && i < entry->count; ++i) {
        entry->rate = drift_held_pitch(rate);
        order_layer(audio, entry->layers[i], DRIFT_ORDER_PITCH, entry->rate, fade);
    }
}

void drift_stems_set_held(drift_audio *audio, drift_stems stems, bool held, double at)
{
    const drift_stems_entry *entry = find(audio, stems);
    for (uint32_t i = 0; entry && i < entry->count; ++i) {
        // A restart for now starts a little later, but must not end a hold that follows it.
        const drift_fade fade = {.at = at > entry->restarted ? at : entry->restarted};
        order_layer(audio, entry->layers[i], DRIFT_ORDER_PRESENCE, held ? 0 : 1, fade);
    }
}

// One that is due goes before one that is not; then the later, or of those that wait, the sooner.
static bool leads(const drift_voice_entry *voice, const drift_voice_entry *other, uint64_t now)
{
    if (voice->start_frame == other->start_frame) {
        return (int32_t)(voice->serial - other->serial) > 0;
    }
    const bool are_due = voice->start_frame <= now && other->start_frame <= now;
    return are_due == (voice->start_frame > other->start_frame);
}

double drift_stems_position(const drift_audio *audio, drift_stems stems)
{
    const drift_stems_entry *entry = find(audio, stems);
    const uint64_t now = drift_frame_at(drift_audio_time(audio), DRIFT_AUDIO_RATE);
    drift_voice leader = {0};
    for (uint32_t slot = 0; entry && slot < audio->used_slots; ++slot) {
        const drift_voice voice = voice_in(audio, slot, entry->layers[0]);
        if (voice.generation &&
            (!leader.generation || leads(&audio->voices[slot], &audio->voices[leader.slot], now))) {
            leader = voice;
        }
    }
    return leader.generation
               ? audio->voices[leader.slot].offset + drift_voice_get_status(audio, leader).played
               : 0;
}
