// What ticks have done to the dials, so that a rollback can turn them back.
#include "game/audio/sounds.h"

drift_cue_maker drift_sounds_maker(const drift_sounds *self)
{
    return self->game->stepping ? DRIFT_MADE_BY_TICK
           : self->game->start  ? DRIFT_MADE_BY_FRAME
                                : DRIFT_MADE_BY_START;
}

static void remember(drift_ledger *ledger, drift_turn turn)
{
    ledger->turns[ledger->end_turn++ % DRIFT_REMEMBERED_TURNS] = turn;
    ledger->first_turn += ledger->end_turn - ledger->first_turn > DRIFT_REMEMBERED_TURNS;
}

bool drift_dial_turn(drift_sounds *self, drift_dial *dial, const drift_cue *cue, double value,
                     float seconds)
{
    const drift_game *game = self->game;
    const uint64_t tick = drift_game_ticks(game);
    if (!isfinite(value) || (game->silent && tick < dial->pinned)) {
        return false;
    }
    if (!game->stepping) {
        dial->base = value;
        dial->pinned = tick;
    }
    if (value == dial->value) {
        return false;
    }
    if (game->stepping) {
        remember(self->ledger, (drift_turn){dial, cue, cue ? cue->key : 0, tick, dial->value});
    }
    dial->value = value;
    dial->seconds = seconds > 0 ? drift_min(seconds, FLT_MAX) : 0;
    return true;
}

static drift_mix_dial *find_dial(const drift_sounds *self, drift_dial_subject subject)
{
    drift_mix_dial *each = self->dials;
    while (each &&
           (each->subject.kind != subject.kind || each->subject.owner != subject.owner ||
            each->subject.part != subject.part || each->subject.snapshot != subject.snapshot)) {
        each = each->next;
    }
    return each;
}

drift_mix_dial *drift_sounds_dial(drift_sounds *self, drift_dial_subject subject)
{
    drift_mix_dial *dial = find_dial(self, subject);
    if (!dial) {
        const double first = subject.kind == DRIFT_DIAL_SLAMS ? 0 : DRIFT_UNSET;
        dial = DRIFT_ARENA_NEW(&self->arena, drift_mix_dial, 1);
        *dial = (drift_mix_dial){subject, {.value = first, .base = first}, first, self->dials};
        self->dials = dial;
    }
    return dial;
}

drift_dial drift_sounds_read_dial(const drift_sounds *self, drift_dial_subject subject)
{
    const drift_mix_dial *found = find_dial(self, subject);
    return found ? found->dial : (drift_dial){.value = DRIFT_UNSET};
}

// Takes back the turns from that one on, and the cues from that place in that tick on.
static void unwind(drift_ledger *ledger, uint64_t first_turn, uint64_t tick, uint32_t place)
{
    for (; ledger->end_turn > ledger->first_turn && ledger->end_turn > first_turn;
         --ledger->end_turn) {
        const drift_turn *turn = &ledger->turns[(ledger->end_turn - 1) % DRIFT_REMEMBERED_TURNS];
        if (turn->tick < tick) {
            break;
        }
        if (turn->tick >= turn->dial->pinned && (!turn->cue || turn->cue->key == turn->key)) {
            turn->dial->value = turn->before;
            turn->dial->seconds = DRIFT_UNDOING_SECONDS;
        }
    }
    for (drift_cue *cue = ledger->cues; cue < ledger->cues + DRIFT_MAX_GAME_VOICES; ++cue) {
        cue->undone |= cue->maker == DRIFT_MADE_BY_TICK &&
                       (cue->tick > tick || (cue->tick == tick && cue->place >= place));
    }
}

static void put_back(drift_dial *dial)
{
    *dial = (drift_dial){dial->base, dial->base, .seconds = DRIFT_UNDOING_SECONDS};
}

static void put_back_cue(drift_ledger *ledger, drift_cue *cue, bool restarting)
{
    if (cue->maker == DRIFT_MADE_BY_TICK) {
        cue->undone = true;
        drift_cue_forget_key(ledger, cue);
    }
    cue->passed_over |= cue->maker == DRIFT_MADE_BY_START && !restarting;
    for (uint32_t i = 0; i < DRIFT_CUE_DIALS; ++i) {
        put_back(&cue->dials[i]);
    }
}

// A load or a restart. No tick that is known leads here, so all that ticks did goes; but after a
// load the music that plays is a better guess than that of `start`.
static void jump(drift_sounds *self, bool restarting)
{
    drift_ledger *ledger = self->ledger;
    drift_dial *music = self->music.dials;
    ledger->first_turn = ledger->end_turn;
    ledger->forgotten_until = 0;
    for (uint32_t i = 0; i < DRIFT_MAX_GAME_VOICES; ++i) {
        put_back_cue(ledger, &ledger->cues[i], restarting);
    }
    for (drift_mix_dial *each = self->dials; each; each = each->next) {
        each->dial.base = each->subject.kind == DRIFT_DIAL_SLAMS ? each->told : each->dial.base;
        put_back(&each->dial);
    }
    music[DRIFT_MUSIC_RESTARTS].base = self->music.restarts;
    music[DRIFT_MUSIC_CHANGES].base = music[DRIFT_MUSIC_CHANGES].value + 1;
    const drift_dial playing = {music[DRIFT_MUSIC_SOUND].value,
                                .base = music[DRIFT_MUSIC_SOUND].base};
    for (uint32_t i = 0; i < DRIFT_MUSIC_DIALS; ++i) {
        put_back(&music[i]);
    }
    if (!restarting) {
        music[DRIFT_MUSIC_SOUND] = playing;
        music[DRIFT_MUSIC_OF_SCENE].value = 0;
    }
}

void drift_sounds_begin_tick(drift_sounds *self)
{
    const drift_game *game = self->game;
    const uint64_t tick = drift_game_ticks(game);
    const bool rolls_back = tick < self->next_tick && game->silent && !self->replaced;
    const bool jumps = tick != self->next_tick && !rolls_back;
    if (self->ledger && rolls_back) {
        unwind(self->ledger, 0, tick, 0);
    } else if (self->ledger && jumps) {
        jump(self, tick == 0);
    }
    self->fresh_until = !game->silent ? tick + 1 : jumps ? tick : self->fresh_until;
    self->jumped |= (jumps && tick > 0) || tick >= self->fresh_until;
    self->cut |= jumps;
    self->next_tick = tick + 1;
    self->replaced = false;
    self->raised_count = 0;
    self->view_cuts = game->view_cuts;
}

void drift_sounds_begin_command(drift_sounds *self)
{
    self->marked_count = self->raised_count;
    self->marked_turn = self->ledger ? self->ledger->end_turn : 0;
}

void drift_sounds_undo_command(drift_sounds *self)
{
    self->raised_count = self->marked_count;
    if (self->ledger) {
        unwind(self->ledger, self->marked_turn, drift_game_ticks(self->game), self->marked_count);
    }
}
