// Gives the mixer a voice for each cue that is wished for.
#include "game/audio/sounds.h"

// A rollback that moves a sound by no more has not made another.
#define LARGEST_SHIFT 0.1 // s

static drift_entity entity_of(const drift_cue *cue)
{
    return drift_entity_from_number((uint64_t)cue->dials[DRIFT_CUE_ENTITY].value);
}

static bool is_present(const drift_sounds *self, drift_entity entity)
{
    return drift_entity_alive(self->game->entities, entity) &&
           !drift_entity_parked(self->game->entities, entity);
}

static bool is_wanted(const drift_sounds *self, const drift_cue *cue)
{
    const drift_entity entity = entity_of(cue);
    const bool orphaned =
        cue->dials[DRIFT_CUE_LOOP].value != 0 && entity.generation && !is_present(self, entity);
    return !cue->capped && !orphaned && cue->dials[DRIFT_CUE_STOPPED].value == 0;
}

static drift_wish wish_of(const drift_sounds *self, const drift_cue *cue)
{
    const drift_dial *dials = cue->dials;
    drift_wish wish = {
        .sound = cue->sound,
        .seed = cue->seed,
        .gain = (float)dials[DRIFT_CUE_GAIN].value,
        .pitch = (float)dials[DRIFT_CUE_PITCH].value,
        .pan = (float)dials[DRIFT_CUE_PAN].value,
        .gain_seconds = dials[DRIFT_CUE_GAIN].seconds,
        .pitch_seconds = dials[DRIFT_CUE_PITCH].seconds,
        .loop = dials[DRIFT_CUE_LOOP].value != 0,
        .placed = cue->placed,
        .of_world = cue->maker != DRIFT_MADE_BY_FRAME,
        .entity = entity_of(cue),
        .position = {dials[DRIFT_CUE_X].value, dials[DRIFT_CUE_Y].value, dials[DRIFT_CUE_Z].value},
        .facing = {0, 0, -1}};
    if (dials[DRIFT_CUE_OCCLUSION].value != DRIFT_UNSET) {
        wish.has_occlusion = true;
        wish.occlusion = (float)dials[DRIFT_CUE_OCCLUSION].value;
    }
    for (uint32_t i = 0; i < DRIFT_MAX_SENDS; ++i) {
        const drift_dial *send = &dials[DRIFT_CUE_SEND + i];
        wish.sends[i] = (drift_wished_send){cue->send_buses[i], (float)send->value, send->seconds};
    }
    if (is_present(self, wish.entity)) {
        drift_wish_place(self, &wish);
    } else if (wish.entity.generation && cue->phase != DRIFT_CUE_WAITING) {
        wish.position = cue->heard.track.position;
    }
    return wish;
}

static void halt(drift_sounds *self, drift_cue *cue, float seconds)
{
    drift_heard_stop(self, &cue->heard, seconds);
    cue->phase = DRIFT_CUE_HALTED;
}

// For one more of that sound.
static void make_way(drift_sounds *self, uint64_t sound)
{
    const drift_sound_slot *slot = drift_sounds_slot(self, sound);
    drift_cue *cues = self->ledger->cues;
    drift_cue *oldest = NULL;
    uint32_t count = 0;
    if (!slot || slot->settings.voices == 0) {
        return;
    }
    for (drift_cue *cue = cues; cue < cues + DRIFT_MAX_GAME_VOICES; ++cue) {
        if (cue->phase == DRIFT_CUE_PLAYING && cue->sound == sound && !cue->undone) {
            oldest = !oldest || cue->age > oldest->age ? cue : oldest;
            count += 1;
        }
    }
    if (oldest && count >= slot->settings.voices) {
        oldest->capped = true;
        halt(self, oldest, DRIFT_EDITING_SECONDS);
    }
}

// It starts as it was played, so that a fade which was asked for at once is heard.
static void begin(drift_sounds *self, drift_cue *cue, drift_wish wish)
{
    if (cue->phase == DRIFT_CUE_WAITING) {
        wish.gain = wish.gain_seconds > 0 ? cue->first_gain : wish.gain;
        wish.pitch = wish.pitch_seconds > 0 ? cue->first_pitch : wish.pitch;
    }
    wish.offset = cue->age;
    wish.fade = cue->age > 0 || cue->passed_over ? DRIFT_UNDOING_SECONDS : 0;
    halt(self, cue, DRIFT_UNDOING_SECONDS);
    make_way(self, cue->sound);
    drift_heard_begin(self, &cue->heard, &wish);
    cue->phase = DRIFT_CUE_PLAYING;
}

static bool should_begin(const drift_sounds *self, const drift_cue *cue, const drift_wish *wish)
{
    switch (cue->phase) {
    case DRIFT_CUE_PLAYING:
        return wish->loop && (drift_heard_is_stale(self, &cue->heard, cue->sound) ||
                              (drift_heard_is_lost(&cue->heard) &&
                               drift_heard_may_return(self, &cue->heard, wish)));
    case DRIFT_CUE_ENDED:
        return wish->loop && !cue->heard.loop;
    default:
        return true;
    }
}

static void hear(drift_sounds *self, drift_cue *cue)
{
    const drift_wish wish = wish_of(self, cue);
    const bool waits = drift_wish_waits(self, &wish);
    const bool elsewhere =
        cue->maker != DRIFT_MADE_BY_FRAME && drift_game_ticks(self->game) != self->next_tick;
    if (cue->phase == DRIFT_CUE_WAITING && (cue->passed_over || elsewhere) && !wish.loop) {
        cue->phase = DRIFT_CUE_ENDED;
    } else if (!is_wanted(self, cue) && cue->phase < DRIFT_CUE_HALTED) {
        const drift_dial *stopped = &cue->dials[DRIFT_CUE_STOPPED];
        halt(self, cue, stopped->value != 0 ? stopped->seconds : DRIFT_UNDOING_SECONDS);
    } else if (is_wanted(self, cue) && !waits && should_begin(self, cue, &wish)) {
        begin(self, cue, wish);
    }
    drift_heard_follow(self, &cue->heard, &wish);
    const bool is_lost = wish.loop && drift_heard_is_lost(&cue->heard);
    if (cue->phase == DRIFT_CUE_PLAYING && !cue->heard.voice.generation && !is_lost) {
        cue->phase = DRIFT_CUE_ENDED;
    }
    cue->age += waits || cue->phase == DRIFT_CUE_WAITING ? 0 : self->seconds * wish.pitch;
}

// Most have long ended.
static bool is_at_rest(const drift_cue *cue)
{
    const bool has_ended =
        cue->phase == DRIFT_CUE_ENDED && (cue->dials[DRIFT_CUE_LOOP].value == 0 || cue->heard.loop);
    return cue->phase == DRIFT_CUE_FREE || (has_ended && !cue->undone);
}

// It only keeps its time, in case its stop is undone.
static bool has_died_away(const drift_sounds *self, const drift_cue *cue)
{
    return cue->phase == DRIFT_CUE_HALTED && !cue->heard.voice.generation && !is_wanted(self, cue);
}

static bool is_heir(const drift_sounds *self, const drift_cue *cue, const drift_cue *undone)
{
    const double shift = fabs((double)cue->tick - (double)undone->tick);
    return cue->phase == DRIFT_CUE_WAITING && !cue->undone && !cue->passed_over &&
           cue->maker == DRIFT_MADE_BY_TICK && cue->sound == undone->sound &&
           cue->placed == undone->placed && drift_entity_equal(entity_of(cue), entity_of(undone)) &&
           shift <= LARGEST_SHIFT * self->game->desc.settings.tick_rate;
}

// A wrong guess mostly brings the same impact a few ticks early or late. It has been heard already.
static void hand_on(drift_sounds *self, drift_cue *undone)
{
    drift_cue *cues = self->ledger->cues;
    for (drift_cue *cue = cues; cue < cues + DRIFT_MAX_GAME_VOICES; ++cue) {
        if (is_heir(self, cue, undone)) {
            cue->phase = undone->phase;
            cue->heard = undone->heard;
            cue->age = undone->age;
            cue->seed = undone->seed;
            cue->capped = undone->capped;
            undone->heard = (drift_heard){0};
            return;
        }
    }
}

static void hand_on_all(drift_sounds *self)
{
    drift_cue *cues = self->ledger->cues;
    for (drift_cue *cue = cues; cue < cues + DRIFT_MAX_GAME_VOICES; ++cue) {
        if (cue->undone && cue->key && cue->phase > DRIFT_CUE_WAITING) {
            hand_on(self, cue);
        }
    }
}

void drift_cues_hear(drift_sounds *self)
{
    drift_ledger *ledger = self->ledger;
    if (ledger->has_unwound) {
        hand_on_all(self);
        ledger->has_unwound = false;
    }
    for (uint32_t i = 0; i < DRIFT_MAX_GAME_VOICES; ++i) {
        drift_cue *cue = &ledger->cues[(ledger->next_cue + i) % DRIFT_MAX_GAME_VOICES];
        if (is_at_rest(cue)) {
            continue;
        }
        if (cue->undone) {
            halt(self, cue, DRIFT_UNDOING_SECONDS);
            drift_cue_forget_key(ledger, cue);
            *cue = (drift_cue){0};
        } else if (has_died_away(self, cue)) {
            cue->age += self->paused ? 0 : self->seconds * cue->dials[DRIFT_CUE_PITCH].value;
        } else {
            hear(self, cue);
        }
    }
}
