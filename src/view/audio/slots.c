// Finds a new voice its place, and chooses which gives way.
#include "view/audio/audio.h"

static float loudness_of(const drift_voice_entry *voice)
{
    return voice->start.gain * voice->aim.gain;
}

static bool matters_less(const drift_voice_entry *voice, const drift_voice_entry *other)
{
    if (voice->use != other->use) {
        return voice->use == DRIFT_SLOT_STOPPING;
    }
    if (voice->start.priority != other->start.priority) {
        return voice->start.priority < other->start.priority;
    }
    if (loudness_of(voice) != loudness_of(other)) {
        return loudness_of(voice) < loudness_of(other);
    }
    return (int32_t)(voice->serial - other->serial) < 0;
}

// NULL if all matter more than the newcomer.
static drift_voice_entry *find_victim(drift_audio *audio, const drift_voice_entry *newcomer,
                                      bool only_fresh)
{
    drift_voice_entry *victim = NULL;
    for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
        drift_voice_entry *voice = &audio->voices[slot];
        const bool counts = voice->use == DRIFT_SLOT_PLAYING || voice->use == DRIFT_SLOT_STOPPING;
        if (counts && (voice->fresh || !only_fresh) &&
            matters_less(voice, victim ? victim : newcomer)) {
            victim = voice;
        }
    }
    return victim;
}

static drift_voice_entry *find_free(drift_audio *audio)
{
    for (uint32_t slot = 0; slot < audio->slot_count; ++slot) {
        if (audio->voices[slot].use == DRIFT_SLOT_FREE) {
            return &audio->voices[slot];
        }
    }
    return NULL;
}

// One that may have been heard fades out where it is, so the newcomer needs a spare slot.
static drift_voice_entry *steal(drift_audio *audio, const drift_voice_entry *newcomer,
                                drift_voice_entry *spare)
{
    drift_voice_entry *victim = find_victim(audio, newcomer, !spare);
    if (!victim) {
        return NULL;
    }
    drift_voice_order(audio, victim, (drift_order){.kind = DRIFT_ORDER_STOP}, (drift_fade){0});
    victim->use = DRIFT_SLOT_STOLEN;
    audio->playing -= 1;
    audio->stolen += 1;
    return victim->fresh ? victim : spare;
}

drift_voice_entry *drift_voice_take_slot(drift_audio *audio, const drift_voice_entry *newcomer)
{
    drift_voice_entry *voice = find_free(audio);
    if (!voice || audio->playing == audio->desc.voices) {
        voice = steal(audio, newcomer, voice);
    }
    if (!voice) {
        audio->refused += 1;
        return NULL;
    }
    *voice = *newcomer;
    audio->playing += 1;
    audio->used_slots = drift_max_u32(audio->used_slots, (uint32_t)(voice - audio->voices) + 1);
    return voice;
}

void drift_voice_free_slot(drift_audio *audio, drift_voice_entry *voice)
{
    audio->playing -= voice->use != DRIFT_SLOT_STOLEN;
    voice->use = DRIFT_SLOT_FREE;
    while (audio->used_slots > 0 && audio->voices[audio->used_slots - 1].use == DRIFT_SLOT_FREE) {
        audio->used_slots -= 1;
    }
}
