// Plays the music that is wished for, on one of a few decks, while the others fade out.
#include "game/audio/sounds.h"

// It runs on in silence for so long, in case a rollback brings it back.
#define LINGERING_SECONDS 1.0f

static uint32_t count_layers(const drift_sound_slot *slot)
{
    return slot->has_stems ? slot->source_count : 1;
}

static const drift_slot_source *layer_of(const drift_sound_slot *slot, const drift_deck *deck,
                                         uint32_t layer)
{
    return &slot->sources[slot->has_stems ? layer : (deck->variant - 1) % slot->source_count];
}

static void clear(drift_sounds *self, drift_deck *deck)
{
    drift_stems_destroy(self->mixer, deck->stems, (drift_fade){.seconds = DRIFT_EDITING_SECONDS});
    *deck = (drift_deck){0};
}

static void leave(drift_sounds *self, drift_deck *deck, float seconds)
{
    for (uint32_t i = 0; i < DRIFT_MAX_STEMS; ++i) {
        drift_stems_set_gain(self->mixer, deck->stems, i, 0, (drift_fade){.seconds = seconds});
        deck->gains[i] = 0;
    }
    deck->seconds_left = seconds;
}

// One that is still heard, or whose leaving has been undone, goes on from where it is.
static drift_deck *choose(drift_sounds *self, drift_sound_slot *slot, double change)
{
    drift_deck *decks = self->music.decks;
    drift_deck *spare = decks;
    for (drift_deck *deck = decks; deck < decks + DRIFT_MUSIC_DECKS; ++deck) {
        if (deck->sound == slot->id && (deck->seconds_left > 0 || deck->change == change)) {
            return deck;
        }
        const bool is_better = !deck->sound || deck->seconds_left < spare->seconds_left;
        spare = spare->sound && is_better ? deck : spare;
    }
    clear(self, spare);
    spare->sound = slot->id;
    spare->variant = drift_slot_choose(slot, drift_game_ticks(self->game));
    return spare;
}

// At first, and after an edit of what it is made of. Returns whether it did.
static bool load(drift_sounds *self, drift_deck *deck, const drift_sound_slot *slot)
{
    const drift_bus bus = drift_sounds_bus(self, 0, slot, "music")->handle;
    drift_sound sounds[DRIFT_MAX_STEMS] = {0};
    if (!slot->sources->clip->decoded) {
        drift_sounds_load_slot(self, drift_sounds_slot(self, slot->id), NULL);
    }
    for (uint32_t i = 0; i < count_layers(slot); ++i) {
        sounds[i] = layer_of(slot, deck, i)->clip->sound;
    }
    const uint64_t made_of = drift_hash_bytes(sounds, sizeof(sounds), bus.slot) | 1;
    if (made_of == deck->made_of) {
        return false;
    }
    const double position = drift_stems_position(self->mixer, deck->stems);
    const drift_deck old = *deck;
    clear(self, deck);
    *deck = (drift_deck){.sound = old.sound, .made_of = made_of, .variant = old.variant};
    // One that could not be read has been reported.
    deck->stems =
        drift_stems_create(self->mixer, sounds, count_layers(slot), bus, &(drift_error){0});
    drift_stems_restart(self->mixer, deck->stems, position, 0);
    return true;
}

static void follow_layers(drift_sounds *self, drift_deck *deck, const drift_sound_slot *slot,
                          float arrival)
{
    for (uint32_t i = 0; i < count_layers(slot); ++i) {
        const drift_slot_source *source = layer_of(slot, deck, i);
        const drift_dial dial = drift_sounds_read_dial(
            self, (drift_dial_subject){DRIFT_DIAL_LAYER, .owner = source->stem});
        const float gain =
            slot->settings.gain * (dial.value == DRIFT_UNSET ? source->gain : (float)dial.value);
        if (gain != deck->gains[i]) {
            drift_stems_set_gain(self->mixer, deck->stems, i, gain,
                                 (drift_fade){.seconds = drift_max(arrival, dial.seconds)});
        }
        deck->gains[i] = gain;
    }
}

static void follow_transport(drift_sounds *self, const drift_sound_slot *slot, bool is_new)
{
    drift_music *music = &self->music;
    const drift_dial *dials = music->dials;
    const drift_stems stems = music->playing->stems;
    const float rate = (float)dials[DRIFT_MUSIC_RATE].value * slot->settings.pitch;
    const bool held = dials[DRIFT_MUSIC_HELD].value != 0;
    const bool restarts = dials[DRIFT_MUSIC_RESTARTS].value > music->restarts;
    if (restarts) {
        drift_stems_restart(self->mixer, stems, dials[DRIFT_MUSIC_RESTARTS].seconds, 0);
    }
    if (is_new || rate != music->rate) {
        drift_stems_set_rate(self->mixer, stems, rate,
                             (drift_fade){.seconds = dials[DRIFT_MUSIC_RATE].seconds});
    }
    if (is_new || restarts || held != music->held) {
        drift_stems_set_held(self->mixer, stems, held, 0);
    }
    music->rate = rate;
    music->held = held;
}

void drift_music_hear(drift_sounds *self)
{
    drift_music *music = &self->music;
    const drift_dial *wished = &music->dials[DRIFT_MUSIC_SOUND];
    const double change = music->dials[DRIFT_MUSIC_CHANGES].value;
    drift_sound_slot *slot = drift_sounds_slot(self, (uint64_t)wished->value);
    const bool changes = (slot ? slot->id : 0) != (music->playing ? music->playing->sound : 0);
    if (changes && music->playing) {
        leave(self, music->playing, wished->seconds);
    }
    if (changes) {
        music->playing = slot ? choose(self, slot, change) : NULL;
    }
    if (slot && music->playing) {
        const bool loaded = load(self, music->playing, slot);
        music->playing->change = change;
        follow_transport(self, slot, changes || loaded);
        follow_layers(self, music->playing, slot, changes ? wished->seconds : 0);
    }
    music->restarts = music->dials[DRIFT_MUSIC_RESTARTS].value;
    for (drift_deck *deck = music->decks; deck < music->decks + DRIFT_MUSIC_DECKS; ++deck) {
        deck->seconds_left -= deck->sound && deck != music->playing ? self->seconds : 0;
        if (deck != music->playing && deck->seconds_left < -LINGERING_SECONDS) {
            drift_sounds_plan_sweep(self);
            clear(self, deck);
        }
    }
}
