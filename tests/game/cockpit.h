// A game in a headless window, whose devices a test works.
#ifndef DRIFT_TESTS_GAME_COCKPIT_H
#define DRIFT_TESTS_GAME_COCKPIT_H

#include "game/app/app.h"
#include "game/support.h"

#include <stdio.h>

#define TICK (1.0 / 60)
// The window is 200 by 100.
#define LEFT_OF_SCREEN 50
#define RIGHT_OF_SCREEN 150

typedef struct cockpit {
    drift_app app;
    drift_game *game;
    test_path folder;
    drift_logger logger;
    int warnings;
    char said[DRIFT_MESSAGE_SIZE];                               // last, by anything
    int presses[DRIFT_MAX_ACTIONS], releases[DRIFT_MAX_ACTIONS]; // that ticks have seen
    int shown_presses[DRIFT_MAX_ACTIONS];                        // and pictures
    void (*tick)(drift_game *game);
} cockpit;

static inline void hear(void *user, drift_log_level level, const char *message)
{
    cockpit *c = user;
    c->warnings += level != DRIFT_LOG_INFO;
    snprintf(c->said, sizeof(c->said), "%s", message);
}

static inline void count_in_tick(drift_game *game)
{
    cockpit *c = drift_game_user(game);
    for (uint32_t i = 0; drift_game_action_name(game, i); ++i) {
        c->presses[i] += drift_game_pressed(game, 0, drift_game_action_name(game, i));
        c->releases[i] += drift_game_released(game, 0, drift_game_action_name(game, i));
    }
    if (c->tick) {
        c->tick(game);
    }
}

static inline void count_in_picture(drift_game *game, const drift_game_frame *frame)
{
    (void)frame;
    cockpit *c = drift_game_user(game);
    // Scripts have their own use for the presses.
    for (uint32_t i = 0; !drift_game_scripts(game) && drift_game_action_name(game, i); ++i) {
        c->shown_presses[i] += drift_game_live_consume(game, 0, drift_game_action_name(game, i));
        assert_false(drift_game_live_consume(game, 0, drift_game_action_name(game, i)));
    }
}

static inline void run_frames(cockpit *c, int count, double seconds)
{
    for (int i = 0; i < count; ++i) {
        assert_true(drift_app_frame(&c->app, seconds, NULL));
    }
}

// `store` may be NULL.
static inline drift_game *board_folder(cockpit *c, const char *folder, drift_store *store)
{
    *c = (cockpit){.app = {.desc = drift_game_defaults(),
                           .options = {.width = 200, .height = 100, .backend = DRIFT_GPU_NULL}}};
    drift_app *app = &c->app;
    c->logger = (drift_logger){hear, c};
    app->desc.logger = &c->logger;
    app->desc.user = c;
    app->desc.tick = count_in_tick;
    snprintf(c->folder.text, sizeof(c->folder.text), "%s", folder);
    app->desc.scene = c->folder.text;
    app->desc.frame = count_in_picture;
    app->desc.scripting = drift_scripting_defaults();
    app->desc.scripting.editing = NULL;
    app->desc.scripting.store = store;
    c->game = app->game = drift_game_create(&app->desc, NULL);
    assert_non_null(c->game);
    const drift_window_desc window = {.width = 200, .height = 100, .headless = true};
    app->stage =
        (drift_stage){.options = &app->options, .window = drift_window_create(&window, NULL)};
    assert_true(drift_stage_prepare(&app->stage, app->game, NULL));
    drift_controls_face(&app->controls, app->game);
    // So that rounding never decides which frame a tick falls in.
    run_frames(c, 1, TICK / 2);
    return c->game;
}

// `members` are drift.json's. `script` may be NULL.
static inline drift_game *board(cockpit *c, const char *members, const char *script)
{
    drift_buffer manifest = {0};
    drift_buffer_print(&manifest, "{'drift': 1, 'scene': 'main.json', %s %s}",
                       script ? "'scripts': ['rules.drs']," : "", members);
    write_json("game/drift.json", manifest.bytes);
    drift_buffer_release(&manifest);
    write_scene("game/main.json", "{'name': 'it'}, {'camera': {'follow': 'it', 'pitch': 0}}");
    test_scratch_file("game/rules.drs", script ? script : "");
    const test_path folder = test_scratch_path("game");
    return board_folder(c, folder.text, NULL);
}

static inline void leave(cockpit *c)
{
    drift_session_release(&c->app.session);
    drift_game_destroy(c->game);
    drift_stage_close(&c->app.stage);
}

static inline void send(cockpit *c, drift_event event)
{
    drift_window_inject(c->app.stage.window, &event);
}

static inline void press(cockpit *c, drift_button button, bool down)
{
    send(c, (drift_event){.type = DRIFT_EVENT_BUTTON, .button = button, .down = down});
}

static inline void tap(cockpit *c, drift_button button)
{
    press(c, button, true);
    press(c, button, false);
}

static inline void lean(cockpit *c, uint32_t pad, drift_axis axis, float value)
{
    send(c, (drift_event){.type = DRIFT_EVENT_AXIS, .pad = pad, .axis = axis, .value = value});
}

static inline void plug(cockpit *c, uint32_t pad, drift_pad_family family, bool can_rumble)
{
    send(c, (drift_event){.type = DRIFT_EVENT_PAD,
                          .pad = pad,
                          .down = true,
                          .family = family,
                          .can_rumble = can_rumble});
}

static inline void move_mouse(cockpit *c, float x, float y)
{
    send(c, (drift_event){.type = DRIFT_EVENT_MOUSE, .motion = {x, y}});
}

// From halfway down the screen. The finger's number is where it landed.
static inline void touch(cockpit *c, uint32_t x, bool down, drift_vec2 moved)
{
    send(c, (drift_event){.type = DRIFT_EVENT_TOUCH,
                          .finger = x,
                          .down = down,
                          .position = {(float)x + moved.x, 50 + moved.y},
                          .motion = down ? moved : (drift_vec2){0}});
}

// After one more tick.
static inline drift_vec2 next_value(cockpit *c, uint32_t player, const char *action)
{
    run_frames(c, 1, TICK);
    return drift_game_action(c->game, player, action);
}

static inline void assert_pair(drift_vec2 value, double x, double y)
{
    assert_near(value.x, x, 1e-4);
    assert_near(value.y, y, 1e-4);
}

#endif
