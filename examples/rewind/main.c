// Rewind: the whole game is a value, so it can be wound back, saved and loaded at any moment.
//
// rules.c is the simulation, and this file is all that lies outside it. The world is in scenes/.
#include "rules.h"

#include <stdio.h>

enum {
    REWIND_TICKS = 5 * 60,
    MESSAGE_TICKS = 2 * 60,
};

typedef struct outside {
    drift_history *history;
    drift_store *saves;
    drift_input before; // to tell a press from a hold
    bool rewinding;
    drift_game_voice whirr;
    drift_error message;
    uint32_t message_ticks;
} outside;

static const drift_action actions[] = {
    {.name = "rewind", .buttons = {DRIFT_KEY_R, DRIFT_PAD_LEFT_SHOULDER}},
    {.name = "drop", .buttons = {DRIFT_KEY_E, DRIFT_PAD_WEST}},
    {.name = "save", .buttons = {DRIFT_KEY_F5, DRIFT_PAD_START}},
    {.name = "load", .buttons = {DRIFT_KEY_F9, DRIFT_PAD_SELECT}},
};

static bool held(const drift_game *game, const drift_input *input, const char *action)
{
    return input->actions[0][drift_game_find_action(game, action)].x > 0;
}

static bool pressed(const drift_game *game, const drift_input *input, const char *action)
{
    const outside *self = drift_game_user(game);
    return held(game, input, action) && !held(game, &self->before, action);
}

static bool start(drift_game *game, drift_error *error)
{
    outside *self = drift_game_user(game);
    char folder[DRIFT_PATH_SIZE];
    self->history = drift_history_create(drift_game_state(game), REWIND_TICKS);
    self->saves = drift_data_folder("drift-rewind", folder, error)
                      ? drift_store_in_folder(NULL, folder, error)
                      : NULL;
    return self->saves && drift_game_preload_prefab(game, "crate.json", error);
}

static void stop(drift_game *game)
{
    const outside *self = drift_game_user(game);
    drift_history_destroy(self->history);
    drift_store_destroy(self->saves);
}

// A refusal has already put its cause in the message.
static void tell(outside *self, bool done, const char *news)
{
    if (done) {
        snprintf(self->message.message, sizeof(self->message.message), "%s", news);
    }
    self->message_ticks = MESSAGE_TICKS;
}

static void load(drift_game *game, outside *self)
{
    const bool loaded =
        drift_save_load(game, self->saves, "quick", DRIFT_SAVE_ACCEPT_PATCHES, &self->message);
    if (loaded) {
        drift_history_clear(self->history);
    }
    tell(self, loaded, "Loaded");
}

static bool before_tick(drift_game *game, const drift_input *input)
{
    outside *self = drift_game_user(game);
    if (pressed(game, input, "save")) {
        tell(self, drift_save_store(game, self->saves, "quick", &self->message), "Saved");
    }
    if (pressed(game, input, "load")) {
        load(game, self);
    }
    if (pressed(game, input, "drop")) {
        // The id is made here, once, so that a replay drops a crate with the same one.
        char id[DRIFT_ID_SIZE];
        drift_game_make_id(game, id);
        drift_game_send(game, 0, &drop_schema, &(drop){id}, NULL);
    }
    self->rewinding = held(game, input, "rewind");
    self->before = *input;
    self->message_ticks -= self->message_ticks > 0;

    const uint64_t tick = drift_game_ticks(game);
    const drift_snapshot *earlier = drift_history_find(self->history, tick - 1);
    if (!self->rewinding) {
        drift_history_save(self->history, tick);
    } else if (earlier) {
        drift_state_restore(drift_game_state(game), earlier, NULL);
    }
    return !self->rewinding;
}

static void write_text(const drift_game_frame *frame, drift_vec2 anchor, float size,
                       const char *text)
{
    const float scale = (float)frame->height / 720;
    const float margin = 28 * scale;
    drift_label label = drift_label_defaults();
    label.anchor = anchor;
    label.size = size * scale;
    label.position.x = drift_lerp(margin, (float)frame->width - margin, anchor.x);
    label.position.y = drift_lerp(margin, (float)frame->height - margin, anchor.y);
    drift_render_text(frame->renderer, &label, text);
}

// What a frame plays is no part of any tick, so winding back does not undo it.
static void sound_rewinding(drift_game *game, outside *self)
{
    if (self->rewinding && !self->whirr.id) {
        self->whirr = drift_game_play(game, "whirr", NULL, NULL);
        drift_game_hold_music(game, true);
    } else if (!self->rewinding && self->whirr.id) {
        drift_game_stop_voice(game, self->whirr, 0.1f);
        self->whirr = (drift_game_voice){0};
        drift_game_hold_music(game, false);
    }
}

static void frame(drift_game *game, const drift_game_frame *picture)
{
    outside *self = drift_game_user(game);
    sound_rewinding(game, self);
    if (self->rewinding) {
        const drift_vec2 all = {(float)picture->width, (float)picture->height};
        drift_render_panel(picture->renderer, (drift_vec2){0}, all, 0,
                           (drift_vec4){0.1f, 0.3f, 0.9f, 0.2f});
    }
    char text[64];
    snprintf(text, sizeof(text), "Coins  %u", coins_held(drift_game_entities(game)));
    write_text(picture, (drift_vec2){0, 0}, 32, text);
    snprintf(text, sizeof(text), "%s%.1f s", self->rewinding ? "<<  " : "",
             (double)drift_game_ticks(game) / drift_game_settings(game).tick_rate);
    write_text(picture, (drift_vec2){1, 0}, 32, text);
    write_text(picture, (drift_vec2){0.5f, 0}, 24,
               self->message_ticks ? self->message.message : "");
    write_text(picture, (drift_vec2){0.5f, 1}, 20,
               "WASD  move      Hold R  rewind      E  drop a crate      F5  save      F9  load");
}

int main(int argc, char **argv)
{
    outside self = {0};
    drift_game_desc desc = drift_game_defaults();
    desc.title = "Rewind";
    desc.id = "rewind";
    desc.scene = "rewind-scenes/world.json";
    desc.actions = actions;
    desc.action_count = DRIFT_COUNT(actions);
    desc.user = &self;
    desc.start = start;
    desc.before_tick = before_tick;
    desc.frame = frame;
    desc.stop = stop;
    add_rules(&desc);
    return drift_main(&desc, argc, argv);
}
