// Gives the mixer a voice for each entity's `sound`. They follow from the state alone, so a
// rollback that comes out the same changes nothing.
#include "game/audio/sounds.h"
#include "game/fields.h"

#define LATEST 1e9 // seconds, of a component's `time`
// A time that is out by less, as when a rollback moves its start by a few ticks, is left so.
#define SLACK_SECONDS 0.25
#define LATEST_START 0.3 // seconds; a little over the longest frame

void drift_emitters_tick(drift_game *game)
{
    const double seconds = 1.0 / game->desc.settings.tick_rate;
    drift_query query = {.with = {&drift_sound_component_schema}};
    while (drift_query_next(game->entities, &query)) {
        const bool *playing = drift_query_read(&query, 0, offsetof(drift_sound_component, playing));
        const float *pitch = drift_query_read(&query, 0, offsetof(drift_sound_component, pitch));
        double *time = drift_query_edit(&query, 0, offsetof(drift_sound_component, time));
        for (uint32_t i = 0; i < query.count; ++i) {
            time[i] = playing[i] ? drift_within(time[i] + seconds * pitch[i], 0, LATEST) : 0;
        }
    }
}

static drift_emitter *emitter_of(drift_sounds *self, drift_entity entity)
{
    const uint64_t number = drift_entity_to_number(entity);
    uint32_t index;
    if (!drift_map_find(&self->emitters_by_entity, number, &index)) {
        index = self->emitters.count;
        drift_map_set(&self->emitters_by_entity, number, index);
        DRIFT_ARRAY_PUSH(self->arena.allocator, &self->emitters, (drift_emitter){.entity = entity});
    }
    return &self->emitters.items[index];
}

static drift_wish wish_of(drift_sounds *self, drift_entity entity,
                          const drift_sound_component *sound)
{
    const uint64_t id =
        drift_sounds_named_by(self, sound->file, sound->slot, sound->ambisonic, NULL);
    const drift_sound_slot *slot = drift_sounds_slot(self, id);
    drift_wish wish = {.sound = id,
                       .bus = drift_sounds_bus_named_by(self, sound->bus, NULL),
                       .gain = sound->gain,
                       .pitch = sound->pitch,
                       .gain_seconds = DRIFT_EDITING_SECONDS,
                       .pitch_seconds = DRIFT_EDITING_SECONDS,
                       .loop = sound->loop || (slot && slot->settings.loop),
                       // A field lies all round the listener.
                       .placed = sound->spatial && !(slot && slot->settings.ambisonic),
                       .of_world = true,
                       .entity = entity,
                       .placement = sound->has_placement ? &sound->placement : NULL,
                       .sends = {{drift_sounds_bus_named_by(self, sound->send, NULL),
                                  sound->send_level, DRIFT_EDITING_SECONDS}},
                       .priority = sound->priority,
                       .loop_start = sound->loop_start,
                       .loop_end = sound->loop_end};
    drift_wish_place(self, &wish);
    return wish;
}

static uint64_t recipe_of(const drift_wish *wish, const drift_sound_component *sound)
{
    const double parts[] = {(double)wish->sound, wish->placed,     sound->placement.panning,
                            wish->priority,      wish->loop_start, wish->loop_end,
                            sound->offset};
    return drift_hash_bytes(parts, sizeof(parts), 0) | 1;
}

// Whether its time has been set, and has not only run on.
static bool has_been_wound(const drift_sounds *self, const drift_emitter *emitter,
                           const drift_sound_component *sound)
{
    const uint64_t ticks = drift_game_ticks(self->game);
    const double passed = ticks > self->heard_ticks ? (double)(ticks - self->heard_ticks) : 1;
    const double most = (passed + 0.5) * drift_max(sound->pitch, emitter->pitch) /
                        self->game->desc.settings.tick_rate;
    const double moved = sound->time - emitter->time;
    return moved < -SLACK_SECONDS || moved > most + SLACK_SECONDS ||
           (moved < 0 && sound->time <= most);
}

// One that has only just been started is played whole, however many ticks a frame had; but not
// after a load, which makes all of a scene's again at once.
static void begin(drift_sounds *self, drift_emitter *emitter, const drift_sound_component *sound,
                  drift_wish *wish, bool afresh)
{
    const bool is_young = afresh && sound->time < LATEST_START * sound->pitch;
    const bool whole = is_young && !self->jumped;
    const bool is_over =
        is_young && self->jumped && !wish->loop && drift_game_ticks(self->game) > 0;
    drift_voice_stop(self->mixer, emitter->heard.voice,
                     (drift_fade){.seconds = DRIFT_EDITING_SECONDS});
    if (afresh) {
        emitter->heard.variant = 0;
        emitter->seed =
            drift_hash_mix(drift_entity_to_number(emitter->entity)) + drift_game_ticks(self->game);
    }
    wish->seed = emitter->seed;
    wish->offset = is_over ? LATEST : sound->offset + (whole ? 0 : sound->time);
    wish->fade = whole ? 0 : DRIFT_EDITING_SECONDS;
    drift_heard_begin(self, &emitter->heard, wish);
}

static bool has_room(const drift_sounds *self)
{
    return drift_audio_get_status(self->mixer).voices < drift_audio_defaults().voices;
}

static void hear(drift_sounds *self, drift_entity entity, const drift_sound_component *sound)
{
    drift_wish wish = wish_of(self, entity, sound);
    drift_emitter *emitter = emitter_of(self, entity);
    drift_heard *heard = &emitter->heard;
    const uint64_t recipe = recipe_of(&wish, sound);
    emitter->due |=
        emitter->seen == 0 || wish.sound != emitter->sound || has_been_wound(self, emitter, sound);
    // A loop whose voice was stolen comes back once there is room.
    const bool is_lost =
        wish.loop && !heard->voice.generation && heard->sound.generation && has_room(self);
    const bool is_changed =
        recipe != emitter->recipe || is_lost || drift_heard_is_stale(self, heard, wish.sound);
    if ((emitter->due || is_changed) && !drift_wish_waits(self, &wish)) {
        begin(self, emitter, sound, &wish, emitter->due);
        emitter->recipe = recipe;
        emitter->sound = wish.sound;
        emitter->due = false;
    }
    wish.seed = emitter->seed;
    if (heard->voice.generation && !drift_heard_follow(self, heard, &wish)) {
        heard->voice = (drift_voice){0};
    }
    emitter->seen = self->hearings;
    emitter->time = sound->time;
    emitter->pitch = sound->pitch;
    emitter->fade = sound->fade;
}

static void drop_unseen(drift_sounds *self)
{
    for (uint32_t i = self->emitters.count; i-- > 0;) {
        drift_emitter *emitter = &self->emitters.items[i];
        if (emitter->seen == self->hearings) {
            continue;
        }
        const uint64_t number = drift_entity_to_number(emitter->entity);
        drift_voice_stop(self->mixer, emitter->heard.voice, (drift_fade){.seconds = emitter->fade});
        *emitter = self->emitters.items[--self->emitters.count];
        drift_map_set(&self->emitters_by_entity, drift_entity_to_number(emitter->entity), i);
        drift_map_remove(&self->emitters_by_entity, number);
    }
}

void drift_emitters_hear(drift_sounds *self)
{
    const drift_entities *entities = self->game->entities;
    const drift_schema *schema = &drift_sound_component_schema;
    for (uint32_t row = 0; row < drift_component_count(entities, schema); ++row) {
        const drift_entity entity = drift_component_owner(entities, schema, row);
        drift_sound_component sound;
        drift_entity_get(entities, entity, schema, &sound);
        if (sound.playing) {
            hear(self, entity, &sound);
        }
    }
    drop_unseen(self);
}
