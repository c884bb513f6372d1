// Sounds, and the clips that the mixer has of them.
#include "content/sound/codec.h"
#include "view/audio/audio.h"

enum {
    LONGEST_WHOLE_SECONDS = 10
};

drift_sound_entry *drift_sound_find(const drift_audio *audio, drift_sound sound)
{
    return drift_pool_find(&audio->sounds, sound.slot, sound.generation);
}

static void part_channels(drift_clip *clip, uint32_t channels, const float *values)
{
    float *next = clip->values;
    for (size_t channel = 0; channel < channels; ++channel) {
        for (size_t frame = 0; frame < clip->frames; ++frame) {
            *next++ = drift_sound_tame(values[frame * channels + channel]);
        }
    }
}

static void mix_down(drift_clip *clip, const drift_samples_format *format, const float *values)
{
    drift_vec2 shares[DRIFT_MAX_SOUND_CHANNELS];
    drift_samples_stereo_shares(format, shares);
    for (size_t frame = 0; frame < clip->frames; ++frame) {
        drift_vec2 sum = {0};
        for (uint32_t channel = 0; channel < format->channels; ++channel) {
            const float value = drift_sound_tame(*values++);
            sum.x += shares[channel].x * value;
            sum.y += shares[channel].y * value;
        }
        clip->values[frame] = sum.x;
        clip->values[clip->frames + frame] = sum.y;
    }
}

uint32_t drift_sound_send_clip(drift_audio *audio, const drift_sound_entry *sound,
                               const float *values, uint32_t first, uint32_t frames)
{
    // A stream's pieces are all of one size, so that any can be used again.
    const uint64_t room = sound->file ? DRIFT_PIECE_FRAMES : frames;
    const uint64_t size = sizeof(drift_clip) + room * sound->channels * sizeof(float);
    const drift_parcel_label label = sound->file ? DRIFT_PARCEL_PIECE : DRIFT_PARCEL_SOUND;
    drift_parcel *parcel =
        size <= INT32_MAX ? drift_audio_make_kept(audio, label, (size_t)size) : NULL;
    if (!parcel) {
        return 0;
    }
    drift_clip *clip = drift_parcel_bytes(parcel);
    clip->first = first;
    clip->frames = frames;
    if (sound->channels == sound->format.channels) {
        part_channels(clip, sound->channels, values);
    } else {
        mix_down(clip, &sound->format, values);
    }
    return drift_audio_send_kept(audio, parcel);
}

static bool describe(drift_sound_entry *entry, drift_samples_format format,
                     const drift_sound_desc *desc, drift_error *error)
{
    const bool ambisonic = desc && desc->ambisonic;
    *entry = (drift_sound_entry){.format = format,
                                 .channels = ambisonic ? format.channels
                                                       : drift_min_u32(format.channels, 2)};
    if (ambisonic && format.channels != DRIFT_FIELD_CHANNELS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "first-order ambisonics has 4 channels, but this has %u",
                          format.channels);
    }
    return drift_sound_check_format("the sound", &entry->format, error) &&
           (format.frames > 0 ||
            drift_fail(error, DRIFT_ERROR_ARGUMENT, "the sound has no frames"));
}

static drift_sound add(drift_audio *audio, const drift_sound_entry *entry)
{
    drift_sound sound;
    *(drift_sound_entry *)drift_pool_add(&audio->sounds, &sound.slot, &sound.generation) = *entry;
    return sound;
}

drift_sound drift_sound_create(drift_audio *audio, const drift_samples *samples,
                               const drift_sound_desc *desc, drift_error *error)
{
    drift_sound_entry entry;
    if (!describe(&entry, samples->format, desc, error)) {
        return (drift_sound){0};
    }
    entry.clip = drift_sound_send_clip(audio, &entry, samples->values, 0, entry.format.frames);
    if (!entry.clip) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "there is no room for its %u frames; stream it",
                   entry.format.frames);
        return (drift_sound){0};
    }
    return add(audio, &entry);
}

static drift_sound decode_whole(drift_audio *audio, drift_sound_file *file,
                                const drift_sound_desc *desc, drift_error *error)
{
    drift_samples samples = {0};
    const drift_sound sound = drift_sound_file_decode(file, &samples, error)
                                  ? drift_sound_create(audio, &samples, desc, error)
                                  : (drift_sound){0};
    drift_samples_release(&samples);
    return sound;
}

drift_sound drift_sound_from_file(drift_audio *audio, drift_sound_file *file,
                                  const drift_sound_desc *desc, drift_error *error)
{
    drift_sound_entry entry;
    if (!file || !describe(&entry, drift_sound_file_format(file), desc, error)) {
        drift_sound_file_close(file);
        return (drift_sound){0};
    }
    const drift_sound_keeping keeping = desc ? desc->keeping : DRIFT_SOUND_BY_LENGTH;
    const bool is_long = entry.format.frames > LONGEST_WHOLE_SECONDS * entry.format.rate;
    if (keeping == DRIFT_SOUND_STREAMED || (keeping == DRIFT_SOUND_BY_LENGTH && is_long)) {
        entry.file = file;
        DRIFT_ARRAY_RESERVE(audio->desc.allocator, &audio->decoded,
                            (size_t)DRIFT_PIECE_FRAMES * entry.format.channels);
        return add(audio, &entry);
    }
    const drift_sound sound = decode_whole(audio, file, desc, error);
    drift_sound_file_close(file);
    return sound;
}

drift_sound drift_sound_load(drift_audio *audio, const char *path, const drift_sound_desc *desc,
                             drift_error *error)
{
    const drift_audio_desc *own = &audio->desc;
    const drift_samples_options options = {own->allocator, own->logger, own->convert,
                                           own->unmapped};
    drift_sound_file *file = drift_sound_file_open(path, &options, error);
    if (!file) {
        return (drift_sound){0};
    }
    drift_error cause;
    const drift_sound sound = drift_sound_from_file(audio, file, desc, &cause);
    if (!sound.generation) {
        const bool named = strncmp(cause.message, path, strlen(path)) == 0; // by its reader
        drift_fail(error, cause.code, "%s%s%s", named ? "" : path, named ? "" : ": ",
                   cause.message);
    }
    return sound;
}

void drift_sound_destroy(drift_audio *audio, drift_sound sound)
{
    const drift_sound_entry *entry = drift_sound_find(audio, sound);
    if (!entry) {
        return;
    }
    for (uint32_t slot = 0; slot < audio->used_slots; ++slot) {
        const drift_voice_entry *voice = &audio->voices[slot];
        if (drift_sound_find(audio, voice->sound) == entry) {
            drift_voice_stop(audio, (drift_voice){slot, voice->serial}, (drift_fade){0});
        }
    }
    if (entry->clip) {
        drift_audio_order(audio, (drift_order){DRIFT_ORDER_FORGET, .id = entry->clip},
                          (drift_fade){0});
    }
    drift_sound_file_close(entry->file);
    drift_pool_remove(&audio->sounds, sound.slot);
}

double drift_sound_seconds(const drift_audio *audio, drift_sound sound)
{
    const drift_sound_entry *entry = drift_sound_find(audio, sound);
    return entry ? (double)entry->format.frames / entry->format.rate : 0;
}

void drift_sounds_release(drift_audio *audio)
{
    for (uint32_t slot = 0; slot < audio->sounds.generations.count; ++slot) {
        const drift_sound_entry *entry = drift_pool_at(&audio->sounds, slot);
        drift_sound_file_close(entry ? entry->file : NULL);
    }
    drift_pool_release(&audio->sounds);
    DRIFT_ARRAY_FREE(audio->desc.allocator, &audio->decoded);
}
