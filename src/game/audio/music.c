// Asking for music.
#include "game/audio/sounds.h"

void drift_music_start(drift_music *music)
{
    music->dials[DRIFT_MUSIC_RATE] = (drift_dial){.value = 1, .base = 1};
    music->rate = 1;
}

static void turn(drift_sounds *self, drift_music_dial dial, double value, float seconds)
{
    drift_dial_turn(self, &self->music.dials[dial], NULL, value, seconds);
}

// NULL in a game that is not heard.
static drift_sounds *awake(const drift_game *game)
{
    drift_sounds *self = drift_sounds_require(game, NULL);
    return self && drift_sounds_wake(self) ? self : NULL;
}

static void ask(drift_sounds *self, uint64_t sound, float seconds)
{
    drift_dial *dials = self->music.dials;
    if (!drift_dial_turn(self, &dials[DRIFT_MUSIC_SOUND], NULL, (double)sound, seconds)) {
        return;
    }
    turn(self, DRIFT_MUSIC_CHANGES, dials[DRIFT_MUSIC_CHANGES].value + 1, 0);
    turn(self, DRIFT_MUSIC_RATE, 1, 0);
    turn(self, DRIFT_MUSIC_HELD, 0, 0);
    for (drift_mix_dial *each = self->dials; each; each = each->next) {
        if (each->subject.kind == DRIFT_DIAL_LAYER) {
            drift_dial_turn(self, &each->dial, NULL, DRIFT_UNSET, 0);
        }
    }
}

void drift_music_follow_scene(drift_sounds *self)
{
    const drift_entity entity = drift_sounds_last_with(self, &drift_music_component_schema);
    drift_dial *last = &self->music.dials[DRIFT_MUSIC_OF_SCENE];
    if (!entity.generation) {
        if (self->ledger) {
            drift_dial_turn(self, last, NULL, 0, 0);
        }
        return;
    }
    drift_music_component music;
    drift_entity_get(self->game->entities, entity, &drift_music_component_schema, &music);
    const uint64_t sound = drift_sounds_named_by(self, music.file, music.slot, false, NULL);
    const uint64_t asker =
        drift_sound_id_from(drift_hash_mix(drift_hash_mix(drift_entity_to_number(entity)) + sound));
    if (drift_sounds_wake(self) && drift_dial_turn(self, last, NULL, (double)asker, 0)) {
        ask(self, sound, music.fade);
    }
}

bool drift_game_play_music(drift_game *game, const char *name, float seconds, drift_error *error)
{
    drift_sounds *self = drift_sounds_require(game, error);
    const uint64_t sound = self && *name ? drift_sounds_find(self, name, error) : 0;
    if (!self || (*name && !sound)) {
        return false;
    }
    if (drift_sounds_wake(self)) {
        ask(self, sound, seconds);
    }
    return true;
}

bool drift_game_set_music_layer(drift_game *game, const char *stem, float gain, float seconds)
{
    drift_sounds *self = drift_sounds_require(game, NULL);
    const drift_dial_subject subject = {DRIFT_DIAL_LAYER, .owner = drift_sound_id(stem)};
    const bool known = self && drift_map_find(&self->bank.stems, subject.owner, NULL);
    if (known && drift_sounds_wake(self)) {
        drift_dial_turn(self, &drift_sounds_dial(self, subject)->dial, NULL, gain, seconds);
    }
    return known;
}

void drift_game_set_music_rate(drift_game *game, float rate, float seconds)
{
    drift_sounds *self = awake(game);
    if (self) {
        turn(self, DRIFT_MUSIC_RATE, rate, seconds);
    }
}

void drift_game_hold_music(drift_game *game, bool held)
{
    drift_sounds *self = awake(game);
    if (self) {
        turn(self, DRIFT_MUSIC_HELD, held, 0);
    }
}

void drift_game_restart_music(drift_game *game, float position)
{
    drift_sounds *self = awake(game);
    if (self) {
        turn(self, DRIFT_MUSIC_RESTARTS, self->music.dials[DRIFT_MUSIC_RESTARTS].value + 1,
             position);
    }
}

double drift_game_music_position(const drift_game *game)
{
    const drift_sounds *self = drift_sounds_of(game);
    return self && self->music.playing
               ? drift_stems_position(self->mixer, self->music.playing->stems)
               : 0;
}

drift_kicks drift_game_kicks(const drift_game *game)
{
    const drift_sounds *self = drift_sounds_of(game);
    return self && self->mixer ? drift_audio_kicks(self->mixer) : (drift_kicks){0};
}
