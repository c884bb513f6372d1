// Which voices are worth mixing.
#include "base/sort.h"
#include "view/audio/mixer/mixer.h"

#define INAUDIBLE 1e-5f
// So that two of about one loudness do not keep changing places.
#define FAVOUR_FOR_HEARD 1.5f

enum {
    SLOT_BITS = 16,
    LOUDNESS_BITS = 16, // the highest of a float
};

static float loudness_of(const drift_mixed_voice *voice)
{
    float loudness = voice->aim.gain * voice->muffler.gain;
    for (uint32_t i = 0; i < DRIFT_VOICE_HEARD; ++i) {
        const drift_ramp *gain = &voice->gains[i];
        loudness *=
            drift_max(drift_max(gain->value, gain->from * drift_ramp_moves(gain)), gain->to);
    }
    return loudness;
}

static bool is_supplied(drift_mixer *mixer, drift_mixed_voice *voice)
{
    const bool starved = !drift_source_is_supplied(voice);
    mixer->report.starved += starved && !voice->starved;
    voice->starved = starved;
    return !starved;
}

static uint64_t rank_of(const drift_mixed_voice *voice, float loudness, uint32_t slot)
{
    const uint64_t priority = (uint64_t)((int64_t)voice->start.priority - INT32_MIN);
    const float favoured = voice->wanted ? loudness * FAVOUR_FOR_HEARD : loudness;
    const uint32_t level = drift_sort_key_from_float(favoured) >> (32 - LOUDNESS_BITS);
    return (priority << LOUDNESS_BITS | level) << SLOT_BITS | slot;
}

void drift_mixer_choose_heard(drift_mixer *mixer)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < mixer->used_slots; ++slot) {
        drift_mixed_voice *voice = &mixer->voices[slot];
        const float loudness = voice->phase >= DRIFT_VOICE_STARTING ? loudness_of(voice) : 0;
        const bool audible = loudness > INAUDIBLE && is_supplied(mixer, voice);
        if (audible) {
            mixer->ranks[count++] = rank_of(voice, loudness, slot);
        }
        voice->wanted = audible;
    }
    mixer->report.heard_voices = drift_min_u32(count, mixer->most_heard);
    if (count > mixer->most_heard) {
        drift_sort(mixer->ranks, mixer->ranks + mixer->slot_count, count, SLOT_BITS);
        for (uint32_t i = 0; i < count - mixer->most_heard; ++i) {
            mixer->voices[(uint16_t)mixer->ranks[i]].wanted = false;
        }
    }
}

// With too few left, it is panned instead.
void drift_mixer_take_heads(drift_mixer *mixer, drift_mixed_voice *voice)
{
    const uint32_t wanted = voice->start.form == DRIFT_FORM_FIELD ? DRIFT_FIELD_SPEAKERS : 1;
    const bool takes = voice->start.binaural && mixer->free_head_count >= wanted;
    while (takes && voice->head_count < wanted) {
        const uint16_t head = mixer->free_heads[--mixer->free_head_count];
        memset(&mixer->heads[head], 0, sizeof(drift_binaural));
        voice->heads[voice->head_count++] = head;
    }
}

void drift_mixer_free_heads(drift_mixer *mixer, drift_mixed_voice *voice)
{
    while (voice->head_count > 0) {
        mixer->free_heads[mixer->free_head_count++] = voice->heads[--voice->head_count];
    }
}
