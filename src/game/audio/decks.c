// Plays the music that is wished for, on one of a few decks, while the others fade out. A deck's
// layers stay locked because the mixer is told of them all at once.
#include "game/audio/sounds.h"

// It runs on in silence for so long, in case a rollback brings it back.
#define LINGERING_SECONDS 1.0f

static uint32_t count_layers(const drift_sound_slot *slot)
{
    return slot->has_stems ? slot->source_count : 1;
}

double drift_deck_position(const drift_sounds *self, const drift_deck *deck)
{
    double position = deck->reached;
    for (uint32_t i = 0; i < deck->layer_count; ++i) {
        const double own =
            deck->origin + drift_voice_get_status(self->mixer, deck->layers[i].voice).played;
        position = own > position ? own : position;
    }
    return position;
}

static bool has_ended(const drift_deck *deck)
{
    bool ended = true;
    for (uint32_t i = 0; i < deck->layer_count; ++i) {
        ended &= !deck->layers[i].voice.generation;
    }
    return ended;
}

static void stop(drift_sounds *self, const drift_deck *deck, float seconds)
{
    for (uint32_t i = 0; i < deck->layer_count; ++i) {
        drift_heard_stop(self, &deck->layers[i], seconds);
    }
}

static void clear(drift_sounds *self, drift_deck *deck)
{
    stop(self, deck, DRIFT_EDITING_SECONDS);
    *deck = (drift_deck){0};
    drift_sounds_plan_sweep(self);
}

static void leave(drift_sounds *self, drift_deck *deck, float seconds)
{
    for (uint32_t i = 0; i < deck->layer_count; ++i) {
        drift_voice_set_gain(self->mixer, deck->layers[i].voice, 0,
                             drift_heard_fade(self, &deck->layers[i], seconds));
        deck->layers[i].gain = 0;
    }
    deck->seconds_left = seconds;
}

// One that is still heard, or whose leaving has been undone, goes on from where it is.
static drift_deck *choose(drift_sounds *self, uint64_t sound, double change)
{
    drift_deck *decks = self->music.decks;
    drift_deck *spare = decks;
    for (drift_deck *deck = decks; deck < decks + DRIFT_MUSIC_DECKS; ++deck) {
        if (deck->sound == sound && (deck->seconds_left > 0 || deck->change == change)) {
            return deck;
        }
        const bool is_better = !deck->sound || deck->seconds_left < spare->seconds_left;
        spare = spare->sound && is_better ? deck : spare;
    }
    clear(self, spare);
    spare->sound = sound;
    spare->seed = drift_game_ticks(self->game);
    return spare;
}

static drift_wish wish_of(const drift_sounds *self, const drift_deck *deck)
{
    const drift_dial *dials = self->music.dials;
    return (drift_wish){.sound = deck->sound,
                        .seed = deck->seed,
                        .pitch = (float)dials[DRIFT_MUSIC_RATE].value,
                        .pitch_seconds = dials[DRIFT_MUSIC_RATE].seconds,
                        .loop = dials[DRIFT_MUSIC_ONCE].value == 0,
                        .held = dials[DRIFT_MUSIC_HELD].value != 0,
                        .of_music = true};
}

// They start silent, and are then given their gains.
static void begin(drift_sounds *self, drift_deck *deck, const drift_sound_slot *slot,
                  double position)
{
    drift_wish wish = wish_of(self, deck);
    wish.offset = deck->origin = deck->reached = position;
    stop(self, deck, 0);
    deck->layer_count = count_layers(slot);
    for (uint32_t i = 0; i < deck->layer_count; ++i) {
        deck->layers[i].variant = slot->has_stems ? i + 1 : deck->layers[i].variant;
        drift_heard_begin(self, &deck->layers[i], &wish);
    }
}

// At first, and after an edit of what it is made of.
static bool is_stale(const drift_sounds *self, const drift_deck *deck, const drift_sound_slot *slot)
{
    bool stale = deck->layer_count != count_layers(slot);
    for (uint32_t i = 0; i < deck->layer_count; ++i) {
        stale |= drift_heard_is_stale(self, &deck->layers[i], slot->id);
    }
    return stale;
}

// Of one that has played to its end.
static bool is_wanted_again(const drift_sounds *self, const drift_deck *deck)
{
    const drift_dial *dials = self->music.dials;
    const bool is_asked_for = dials[DRIFT_MUSIC_CHANGES].value > deck->change && !self->jumped;
    return has_ended(deck) && !deck->layers[0].loop &&
           (is_asked_for || dials[DRIFT_MUSIC_ONCE].value == 0);
}

// `arrival` is the seconds of a crossfade that begins now. Layers that have begun `again` take up
// their gains at once.
static void follow_layers(drift_sounds *self, drift_deck *deck, const drift_sound_slot *slot,
                          float arrival, bool again)
{
    drift_wish wish = wish_of(self, deck);
    for (uint32_t i = 0; i < deck->layer_count; ++i) {
        const drift_slot_source *source = &slot->sources[deck->layers[i].variant - 1];
        const drift_dial dial = drift_sounds_read_dial(
            self, (drift_dial_subject){DRIFT_DIAL_LAYER, .owner = source->stem});
        wish.gain = dial.value == DRIFT_UNSET ? source->gain : (float)dial.value;
        wish.gain_seconds = drift_max(arrival, again ? 0 : dial.seconds);
        drift_heard_follow(self, &deck->layers[i], &wish);
    }
}

static void play(drift_sounds *self, drift_deck *deck, const drift_sound_slot *slot, float arrival)
{
    const drift_dial *restarts = &self->music.dials[DRIFT_MUSIC_RESTARTS];
    deck->reached = drift_deck_position(self, deck);
    const double start = restarts->value > self->music.restarts ? restarts->seconds
                         : is_stale(self, deck, slot)           ? deck->reached
                         : is_wanted_again(self, deck)          ? 0
                                                                : -1;
    const bool again = start >= 0 && deck->layer_count > 0;
    if (start >= 0) {
        begin(self, deck, slot, start);
    }
    deck->change = self->music.dials[DRIFT_MUSIC_CHANGES].value;
    follow_layers(self, deck, slot, arrival, again);
}

void drift_music_hear(drift_sounds *self)
{
    drift_music *music = &self->music;
    const drift_dial *wished = &music->dials[DRIFT_MUSIC_SOUND];
    const drift_sound_slot *slot = drift_sounds_slot(self, (uint64_t)wished->value);
    const bool changes = (slot ? slot->id : 0) != (music->playing ? music->playing->sound : 0);
    if (changes && music->playing) {
        leave(self, music->playing, wished->seconds);
    }
    if (changes) {
        music->playing =
            slot ? choose(self, slot->id, music->dials[DRIFT_MUSIC_CHANGES].value) : NULL;
    }
    if (slot && music->playing) {
        play(self, music->playing, slot, changes ? wished->seconds : 0);
    }
    music->restarts = music->dials[DRIFT_MUSIC_RESTARTS].value;
    for (drift_deck *deck = music->decks; deck < music->decks + DRIFT_MUSIC_DECKS; ++deck) {
        deck->seconds_left -= deck->sound && deck != music->playing ? self->seconds : 0;
        if (deck != music->playing && deck->seconds_left < -LINGERING_SECONDS) {
            clear(self, deck);
        }
    }
}
