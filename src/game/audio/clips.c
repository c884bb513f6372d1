// Opens, decodes and synthesises what slots name, each once. Whether a file can be opened is known
// alike in every game, heard or not, since a scene or a prefab may be refused for it.
#include "game/audio/sounds.h"

#include <string.h>

static drift_sound_file *open_file(const drift_sounds *self, const char *path, drift_error *error)
{
    const drift_game_desc *desc = &self->game->desc;
    // One that may be edited is not mapped, since it could shrink under a stream.
    const drift_samples_options options = {desc->allocator, desc->logger, desc->convert,
                                           desc->scripting.editing && self->mixer};
    return drift_sound_file_open(path, &options, error);
}

static void examine(drift_sounds *self, drift_sound_clip *clip)
{
    const uint32_t field_channels = 4;
    drift_error cause;
    const char *path = clip->file->path;
    drift_sound_file *file = open_file(self, path, &cause);
    const uint32_t channels = file ? drift_sound_file_format(file).channels : 0;
    *clip = (drift_sound_clip){clip->id, clip->file, .stamp = clip->file->stamp,
                               .ambisonic = clip->ambisonic, .kept = clip->kept};
    if (!file) {
        clip->failure = drift_arena_print(&self->arena, "%s", cause.message);
        clip->unconverted = cause.code == DRIFT_ERROR_UNCONVERTED;
    } else if (clip->ambisonic && channels != field_channels) {
        clip->failure =
            drift_arena_print(&self->arena, "%s: ambisonics has %u channels, but this has %u", path,
                              field_channels, channels);
    }
    drift_sound_file_close(file);
}

static drift_sound_clip *clip_of(drift_sounds *self, uint64_t id)
{
    uint32_t index;
    if (drift_map_find(&self->clips_by_id, id, &index)) {
        return self->clips.items[index];
    }
    drift_sound_clip *clip = DRIFT_ARENA_NEW(&self->arena, drift_sound_clip, 1);
    clip->id = id;
    drift_map_set(&self->clips_by_id, id, self->clips.count);
    DRIFT_ARRAY_PUSH(self->arena.allocator, &self->clips, clip);
    return clip;
}

static drift_sound_clip *clip_of_file(drift_sounds *self, const char *name, bool ambisonic)
{
    drift_sound_clip *clip = clip_of(self, drift_hash_bytes(name, strlen(name), ambisonic));
    if (!clip->file) {
        clip->file = drift_watch_file(self->game, name);
        clip->ambisonic = ambisonic;
        examine(self, clip);
    }
    return clip;
}

// NULL if it has been given none.
static drift_sound_clip *given_to(const drift_sounds *self, uint64_t slot)
{
    uint32_t index;
    return drift_map_find(&self->clips_by_id, slot, &index) ? self->clips.items[index] : NULL;
}

bool drift_sounds_give_samples(drift_sounds *self, uint64_t slot, const drift_samples *samples)
{
    if (given_to(self, slot)) {
        return false;
    }
    const size_t count = (size_t)samples->format.frames * samples->format.channels;
    drift_samples *copy = DRIFT_ARENA_NEW(&self->arena, drift_samples, 1);
    *copy = (drift_samples){samples->format, .values = DRIFT_ARENA_NEW(&self->arena, float, count)};
    memcpy(copy->values, samples->values, count * sizeof(float));
    drift_sound_clip *clip = clip_of(self, slot);
    clip->samples = copy;
    clip->kept = true;
    return true;
}

bool drift_sounds_renew_clips(drift_sounds *self)
{
    bool renewed = false;
    for (uint32_t i = 0; i < self->clips.count; ++i) {
        drift_sound_clip *clip = self->clips.items[i];
        if (clip->file && clip->stamp != clip->file->stamp) {
            if (self->mixer) {
                drift_sound_destroy(self->mixer, clip->sound);
            }
            examine(self, clip);
            renewed = true;
        }
    }
    return renewed;
}

static bool refuse(const drift_sounds *self, drift_origin origin, const char *message,
                   drift_error *error)
{
    drift_error placed;
    if (origin.file) {
        drift_json_fail(&placed, origin.file, origin.place, "%s", message);
        message = placed.message;
    }
    if (!error) {
        drift_report(self->game->desc.logger, DRIFT_LOG_ERROR, "%s", message);
        return false;
    }
    return drift_fail(error, DRIFT_ERROR_FILE, "%s", message);
}

// The first that is there; or else the stand-in; or else the first, which says that it is missing.
// One that is there but damaged is not passed by, unless only the tools could have read it.
static drift_sound_clip *choose(drift_sounds *self, const drift_slot_source *source, bool ambisonic)
{
    for (const char **name = source->files; *name; ++name) {
        drift_sound_clip *clip = clip_of_file(self, *name, ambisonic);
        if (clip->stamp != 0 && !clip->unconverted) {
            return clip;
        }
    }
    return source->layer_count > 0 || !source->files[0]
               ? clip_of(self, source->recipe)
               : clip_of_file(self, source->files[0], ambisonic);
}

// Of a source that is no file. The caller releases `made`. NULL if it is refused.
static const drift_samples *samples_of(const drift_sounds *self, const drift_slot_source *source,
                                       drift_samples *made, drift_error *error)
{
    if (source->clip->samples) {
        return source->clip->samples;
    }
    return drift_synthesize(made, source->layers, source->layer_count, self->arena.allocator, error)
               ? made
               : NULL;
}

static bool decode(drift_sounds *self, const drift_slot_source *source, bool ambisonic,
                   drift_error *error)
{
    drift_sound_clip *clip = source->clip;
    const drift_sound_desc desc = {.ambisonic = ambisonic && (clip->file || clip->samples)};
    drift_samples made = {0};
    const drift_samples *samples = clip->file ? NULL : samples_of(self, source, &made, error);
    clip->decoded = true;
    if (clip->file) {
        clip->sound = drift_sound_load(self->mixer, clip->file->path, &desc, error);
    } else if (samples) {
        clip->sound = drift_sound_create(self->mixer, samples, &desc, error);
    }
    drift_samples_release(&made);
    return clip->sound.generation;
}

static bool load_source(drift_sounds *self, const drift_sound_slot *slot, drift_slot_source *source,
                        drift_error *error)
{
    const bool ambisonic = slot->settings.ambisonic;
    drift_sound_clip *given = given_to(self, slot->id);
    drift_sound_clip *clip = given ? given : choose(self, source, ambisonic);
    drift_error cause;
    source->clip = clip;
    if (clip->failure) {
        const bool is_news = error || !clip->reported;
        clip->reported = true;
        return is_news && refuse(self, source->origin, clip->failure, error);
    }
    // What is only passed through, as in writing a save, is decoded if it comes to be played.
    if (clip->decoded || self->game->silent || !drift_sounds_wake(self) ||
        decode(self, source, ambisonic, &cause)) {
        return true;
    }
    const bool playing = self->game->started;
    return refuse(self, source->origin, cause.message, playing ? NULL : error) || playing;
}

bool drift_sounds_load_slot(drift_sounds *self, drift_sound_slot *slot, drift_error *error)
{
    bool loaded = true;
    for (uint32_t i = 0; (loaded || !error) && i < slot->source_count; ++i) {
        loaded &= load_source(self, slot, &slot->sources[i], error);
    }
    return loaded;
}

bool drift_sounds_load_impulse(drift_sounds *self, const drift_bank_insert *insert,
                               drift_samples *samples, drift_error *error)
{
    const drift_sound_clip *clip = clip_of_file(self, insert->impulse, false);
    if (clip->failure || !samples) {
        return !clip->failure || refuse(self, insert->origin, clip->failure, error);
    }
    drift_error cause;
    drift_sound_file *file = open_file(self, clip->file->path, &cause);
    const bool loaded = file && drift_sound_file_decode(file, samples, &cause);
    drift_sound_file_close(file);
    return loaded || refuse(self, insert->origin, cause.message, error);
}

static void analyze(drift_sounds *self, const drift_slot_source *source)
{
    const drift_allocator *allocator = self->arena.allocator;
    drift_sound_clip *clip = source->clip;
    drift_error cause;
    drift_rhythm rhythm = {0};
    drift_samples made = {0};
    const drift_samples *samples = clip->file ? NULL : samples_of(self, source, &made, &cause);
    drift_sound_file *file = clip->file ? open_file(self, clip->file->path, &cause) : NULL;
    const bool analyzed =
        clip->file ? file && drift_rhythm_analyze_file(&rhythm, file, allocator, &cause)
                   : samples && drift_rhythm_analyze(&rhythm, samples, allocator, &cause);
    if (!analyzed) {
        refuse(self, source->origin, cause.message, NULL);
    }
    clip->beats = rhythm.grid;
    clip->analyzed = true;
    drift_rhythm_release(&rhythm);
    drift_samples_release(&made);
    drift_sound_file_close(file);
}

// Of stems, the first that has any counts.
drift_beat_grid drift_sounds_beats(drift_sounds *self, uint64_t sound)
{
    const drift_sound_slot *slot = drift_sounds_slot(self, sound);
    drift_beat_grid beats = {slot ? slot->settings.first_beat : 0, slot ? slot->settings.tempo : 0};
    for (uint32_t i = 0; slot && beats.tempo == 0 && i < slot->source_count; ++i) {
        const drift_slot_source *source = &slot->sources[i];
        if (!source->clip->analyzed && !source->clip->failure) {
            analyze(self, source);
        }
        beats = source->clip->beats;
    }
    return beats;
}
