// Playing a sound, and changing it as it plays. All of it is only noted in the ledger.
#include "game/audio/sounds.h"

drift_play_desc drift_play_defaults(void)
{
    return (drift_play_desc){.gain = 1, .pitch = 1};
}

// It does not rest on what else the tick has played, so a rollback that adds a sound leaves the
// others' keys as they were. 0 past the limit.
static uint64_t make_key(drift_sounds *self, uint64_t sound, drift_entity entity)
{
    const drift_cue_maker maker = drift_sounds_maker(self);
    const uint64_t when =
        maker == DRIFT_MADE_BY_FRAME ? self->frame_keys++ : drift_game_ticks(self->game);
    const uint64_t parts[] = {maker, when, sound, drift_entity_to_number(entity)};
    const uint64_t kind = drift_hash_bytes(parts, sizeof(parts), 0);
    uint64_t ordinal = 0;
    if (maker != DRIFT_MADE_BY_FRAME) {
        if (self->raised_count == DRIFT_MAX_GAME_VOICES) {
            return 0;
        }
        for (uint32_t i = 0; i < self->raised_count; ++i) {
            ordinal += self->raised[i] == kind;
        }
        self->raised[self->raised_count++] = kind;
    }
    return drift_sound_id_from(drift_hash_mix(kind + ordinal));
}

static drift_cue *find_cue(const drift_sounds *self, uint64_t key)
{
    uint32_t index;
    return self && self->ledger && drift_map_find(&self->ledger->cues_by_key, key, &index)
               ? &self->ledger->cues[index]
               : NULL;
}

void drift_cue_forget_key(drift_ledger *ledger, drift_cue *cue)
{
    drift_map_remove(&ledger->cues_by_key, cue->key);
    cue->key = 0;
}

// A restart may bring back a loop that `start` began.
static bool can_go(const drift_cue *cue)
{
    const drift_dial *dials = cue->dials;
    const bool lasts = dials[DRIFT_CUE_LOOP].value != 0 && dials[DRIFT_CUE_STOPPED].value == 0;
    if (cue->maker == DRIFT_MADE_BY_START && dials[DRIFT_CUE_LOOP].base != 0) {
        return false;
    }
    return cue->phase == DRIFT_CUE_WAITING ? cue->undone || !lasts
                                           : cue->phase != DRIFT_CUE_PLAYING;
}

// NULL if there is none.
static drift_cue *take_room(drift_ledger *ledger)
{
    for (uint32_t i = 0; i < DRIFT_MAX_GAME_VOICES; ++i) {
        drift_cue *cue = &ledger->cues[ledger->next_cue];
        ledger->next_cue = (ledger->next_cue + 1) % DRIFT_MAX_GAME_VOICES;
        if (can_go(cue)) {
            const bool may_return = cue->key && cue->maker == DRIFT_MADE_BY_TICK;
            if (may_return && cue->tick >= ledger->forgotten_until) {
                ledger->forgotten_until = cue->tick + 1;
            }
            drift_cue_forget_key(ledger, cue);
            return cue;
        }
    }
    return NULL;
}

// NULL if there is no room, or if it may have been played and forgotten.
static drift_cue *add_cue(drift_sounds *self, uint64_t key, uint64_t sound)
{
    drift_ledger *ledger = self->ledger;
    const uint64_t tick = drift_game_ticks(self->game);
    const bool silent = self->game->silent;
    if (silent && tick < ledger->forgotten_until) {
        return NULL;
    }
    drift_cue *cue = take_room(ledger);
    if (!cue) {
        ledger->forgotten_until = tick + 1;
        return NULL;
    }
    *cue = (drift_cue){DRIFT_CUE_WAITING,
                       drift_sounds_maker(self),
                       .passed_over = silent && tick >= self->fresh_until,
                       .key = key,
                       .sound = sound,
                       .tick = tick,
                       .seed = key};
    drift_map_set(&ledger->cues_by_key, key, (uint32_t)(cue - ledger->cues));
    return cue;
}

static void describe(drift_sounds *self, drift_cue *cue, const drift_play_desc *desc)
{
    const drift_sound_slot *slot = drift_sounds_slot(self, cue->sound);
    const drift_dvec3 at =
        desc->entity.generation
            ? drift_entity_world_transform(self->game->entities, desc->entity).position
            : desc->position;
    const double values[DRIFT_CUE_DIALS] = {
        [DRIFT_CUE_GAIN] = desc->gain,
        [DRIFT_CUE_PITCH] = desc->pitch,
        [DRIFT_CUE_PAN] = desc->pan,
        [DRIFT_CUE_LOOP] = desc->loop || (slot && slot->settings.loop),
        [DRIFT_CUE_OCCLUSION] = DRIFT_UNSET,
        [DRIFT_CUE_ENTITY] = (double)drift_entity_to_number(desc->entity),
        [DRIFT_CUE_X] = at.x,
        [DRIFT_CUE_Y] = at.y,
        [DRIFT_CUE_Z] = at.z};
    for (uint32_t i = 0; i < DRIFT_CUE_DIALS; ++i) {
        const double value = isfinite(values[i]) ? values[i] : 0;
        if (cue->dials[i].pinned <= cue->tick) {
            cue->dials[i] = (drift_dial){value, value, .seconds = DRIFT_UNDOING_SECONDS};
        }
    }
    cue->first_gain = (float)cue->dials[DRIFT_CUE_GAIN].value;
    cue->first_pitch = (float)cue->dials[DRIFT_CUE_PITCH].value;
    cue->placed = desc->placed || desc->entity.generation;
    cue->place = self->raised_count - 1;
    cue->undone = false;
}

drift_game_voice drift_sounds_play(drift_sounds *self, uint64_t sound, const drift_play_desc *desc)
{
    const uint64_t key = make_key(self, sound, desc->entity);
    if (key && drift_sounds_wake(self)) {
        drift_cue *cue = find_cue(self, key);
        cue = cue ? cue : add_cue(self, key, sound);
        if (cue) {
            describe(self, cue, desc);
        }
    }
    return (drift_game_voice){key};
}

drift_game_voice drift_game_play(drift_game *game, const char *name, const drift_play_desc *desc,
                                 drift_error *error)
{
    const drift_play_desc given = desc ? *desc : drift_play_defaults();
    drift_sounds *self = drift_sounds_require(game, error);
    const uint64_t sound = self ? drift_sounds_find(self, name, error) : 0;
    return sound ? drift_sounds_play(self, sound, &given) : (drift_game_voice){0};
}

static void turn(drift_game *game, drift_game_voice voice, drift_cue_dial dial, double value,
                 float seconds)
{
    drift_sounds *self = drift_sounds_require(game, NULL);
    drift_cue *cue = find_cue(self, voice.id);
    if (cue) {
        drift_dial_turn(self, &cue->dials[dial], cue, value, seconds);
    }
}

void drift_game_stop_voice(drift_game *game, drift_game_voice voice, float seconds)
{
    turn(game, voice, DRIFT_CUE_STOPPED, 1, seconds);
}

void drift_game_set_voice_gain(drift_game *game, drift_game_voice voice, float gain, float seconds)
{
    turn(game, voice, DRIFT_CUE_GAIN, gain, seconds);
}

void drift_game_set_voice_pitch(drift_game *game, drift_game_voice voice, float pitch,
                                float seconds)
{
    turn(game, voice, DRIFT_CUE_PITCH, pitch, seconds);
}

void drift_game_set_voice_pan(drift_game *game, drift_game_voice voice, float pan)
{
    turn(game, voice, DRIFT_CUE_PAN, pan, 0);
}

void drift_game_set_voice_loop(drift_game *game, drift_game_voice voice, bool loop)
{
    turn(game, voice, DRIFT_CUE_LOOP, loop, 0);
}

bool drift_game_set_voice_send(drift_game *game, drift_game_voice voice, const char *bus,
                               float level, float seconds)
{
    const drift_bank_bus *to = drift_game_bus_named(game, bus);
    if (!to) {
        return false;
    }
    const uint64_t id = to->id;
    drift_cue *cue = find_cue(game->sounds, voice.id);
    for (uint32_t i = 0; cue && i < DRIFT_MAX_SENDS; ++i) {
        if (cue->send_buses[i] == id || cue->send_buses[i] == 0) {
            cue->send_buses[i] = id;
            turn(game, voice, DRIFT_CUE_SEND + i, level, seconds);
            break;
        }
    }
    return true;
}

static void place(drift_game *game, drift_game_voice voice, drift_dvec3 position,
                  drift_entity entity)
{
    turn(game, voice, DRIFT_CUE_ENTITY, (double)drift_entity_to_number(entity), 0);
    turn(game, voice, DRIFT_CUE_X, position.x, 0);
    turn(game, voice, DRIFT_CUE_Y, position.y, 0);
    turn(game, voice, DRIFT_CUE_Z, position.z, 0);
}

void drift_game_move_voice(drift_game *game, drift_game_voice voice, drift_dvec3 position)
{
    place(game, voice, position, (drift_entity){0});
}

void drift_game_attach_voice(drift_game *game, drift_game_voice voice, drift_entity entity)
{
    place(game, voice, drift_entity_world_transform(game->entities, entity).position, entity);
}

void drift_game_set_voice_occlusion(drift_game *game, drift_game_voice voice, float occlusion)
{
    turn(game, voice, DRIFT_CUE_OCCLUSION, occlusion, 0);
}

bool drift_game_voice_playing(const drift_game *game, drift_game_voice voice)
{
    const drift_cue *cue = find_cue(drift_sounds_of(game), voice.id);
    return cue && !cue->undone && !cue->capped && cue->dials[DRIFT_CUE_STOPPED].value == 0 &&
           (cue->phase == DRIFT_CUE_WAITING || cue->phase == DRIFT_CUE_PLAYING);
}
