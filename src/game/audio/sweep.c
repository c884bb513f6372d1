// Loads a scene's sounds ahead of it, and frees them once it has gone and they are silent.
#include "game/audio/sounds.h"

double drift_sounds_preload(drift_sounds *self, const char *file, bool ambisonic)
{
    drift_sound_slot *slot = drift_sounds_file_slot(self, file, ambisonic);
    self->awaits_scene = true;
    drift_sounds_load_slot(self, slot, &(drift_error){0});
    return self->mixer ? drift_sound_seconds(self->mixer, slot->sources->clip->sound) : 0;
}

void drift_sounds_plan_sweep(drift_sounds *self)
{
    self->sweep_at = 0;
}

void drift_sounds_let_fade(drift_sounds *self, uint64_t sound, float seconds)
{
    const drift_sound_slot *slot = drift_sounds_slot(self, sound);
    drift_sound_clip *clip = slot ? slot->sources->clip : NULL;
    const double until = self->clock + seconds + DRIFT_UNDOING_SECONDS;
    if (clip && until > clip->fades_until) {
        clip->fades_until = until;
    }
}

// `slot` may be NULL.
static void mark(const drift_sounds *self, const drift_sound_slot *slot)
{
    for (uint32_t i = 0; slot && i < slot->source_count; ++i) {
        if (slot->sources[i].clip) {
            slot->sources[i].clip->needed = self->hearings;
        }
    }
}

static void mark_components(drift_sounds *self)
{
    drift_entities *entities = self->game->entities;
    drift_query query = {.with = {&drift_sound_component_schema}, .parked_too = true};
    while (drift_query_next(entities, &query)) {
        const drift_text *files =
            drift_query_read(&query, 0, offsetof(drift_sound_component, file));
        const bool *ambisonic =
            drift_query_read(&query, 0, offsetof(drift_sound_component, ambisonic));
        for (uint32_t i = 0; i < query.count; ++i) {
            const char *file = drift_text_read(entities, files[i]);
            mark(self, *file ? drift_sounds_file_slot(self, file, ambisonic[i]) : NULL);
        }
    }
}

void drift_sounds_sweep(drift_sounds *self)
{
    if (self->clock < self->sweep_at || self->awaits_scene) {
        return;
    }
    mark_components(self);
    for (uint32_t i = 0; i < self->bank.slots.count; ++i) {
        mark(self, &self->bank.slots.items[i]);
    }
    for (uint32_t i = 0; i < DRIFT_MUSIC_DECKS; ++i) {
        mark(self, drift_sounds_slot(self, self->music.decks[i].sound));
    }
    self->sweep_at = DBL_MAX;
    for (uint32_t i = 0; i < self->clips.count; ++i) {
        drift_sound_clip *clip = self->clips.items[i];
        if (!clip->sound.generation || clip->kept || clip->needed == self->hearings) {
            continue;
        }
        if (clip->fades_until <= self->clock) {
            drift_sound_destroy(self->mixer, clip->sound);
            clip->sound = (drift_sound){0};
            clip->decoded = false;
        } else if (clip->fades_until < self->sweep_at) {
            self->sweep_at = clip->fades_until;
        }
    }
}
