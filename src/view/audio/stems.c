// Layers of music. They stay locked because the mixer takes all their orders in one block.
#include "view/audio/audio.h"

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

drift_stems drift_stems_create(drift_audio *audio, const drift_sound *sounds, uint32_t count,
                               drift_bus bus, drift_error *error)
{
    drift_stems stems = {0};
    if (check(audio, sounds, count, error)) {
        drift_stems_entry *entry = drift_pool_add(&audio->stems, &stems.slot, &stems.generation);
        *entry = (drift_stems_entry){.count = count, .bus = bus, .rate = 1};
        for (uint32_t i = 0; i < count; ++i) {
            entry->sounds[i] = sounds[i];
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
        drift_voice_stop(audio, entry->voices[i], fade);
        drift_voice_stop(audio, entry->leaving[i], fade);
    }
    drift_pool_remove(&audio->stems, stems.slot);
}

double drift_stems_restart(drift_audio *audio, drift_stems stems, double position, double at)
{
    const double soonest = drift_audio_time(audio);
    const drift_fade fade = {.at = at > soonest ? at : soonest};
    drift_stems_entry *entry = find(audio, stems);
    if (!entry || !isfinite(position)) {
        return fade.at;
    }
    drift_voice_desc desc = drift_voice_defaults();
    desc.bus = entry->bus;
    desc.pitch = entry->rate;
    desc.priority = INT32_MAX;
    desc.loop = true;
    desc.offset = position > 0 ? position : 0;
    desc.fade = fade;
    entry->origin = desc.offset;
    for (uint32_t i = 0; i < entry->count; ++i) {
        desc.gain = entry->gains[i];
        drift_voice_stop(audio, entry->leaving[i], fade);
        drift_voice_stop(audio, entry->voices[i], fade);
        entry->leaving[i] = entry->voices[i];
        entry->voices[i] = drift_audio_play(audio, entry->sounds[i], &desc);
    }
    return fade.at;
}

void drift_stems_set_gain(drift_audio *audio, drift_stems stems, uint32_t layer, float gain,
                          drift_fade fade)
{
    drift_stems_entry *entry = find(audio, stems);
    if (entry && layer < entry->count && isfinite(gain)) {
        entry->gains[layer] = gain;
        drift_voice_set_gain(audio, entry->voices[layer], gain, fade);
        drift_voice_set_gain(audio, entry->leaving[layer], gain, fade);
    }
}

void drift_stems_set_rate(drift_audio *audio, drift_stems stems, float rate, drift_fade fade)
{
    drift_stems_entry *entry = isfinite(rate) ? find(audio, stems) : NULL;
    for (uint32_t i = 0; entry && i < entry->count; ++i) {
        entry->rate = rate;
        drift_voice_set_pitch(audio, entry->voices[i], rate, fade);
        drift_voice_set_pitch(audio, entry->leaving[i], rate, fade);
    }
}

void drift_stems_set_held(drift_audio *audio, drift_stems stems, bool held, double at)
{
    const drift_stems_entry *entry = find(audio, stems);
    for (uint32_t i = 0; entry && i < entry->count; ++i) {
        drift_voice_set_paused(audio, entry->voices[i], held, (drift_fade){.at = at});
        drift_voice_set_paused(audio, entry->leaving[i], held, (drift_fade){.at = at});
    }
}

double drift_stems_position(const drift_audio *audio, drift_stems stems)
{
    const drift_stems_entry *entry = find(audio, stems);
    return entry ? entry->origin + drift_voice_get_status(audio, entry->voices[0]).played : 0;
}
