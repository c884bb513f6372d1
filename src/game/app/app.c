#include "game/app/app.h"

#include "game/camera/camera.h"
#include "game/game.h"

static bool player_is_in_control(const drift_app *app)
{
    return app->stage.window && !app->options.demo && !app->options.input && !app->options.replay &&
           !app->options.still;
}

bool drift_app_tick(drift_app *app, drift_error *error)
{
    drift_game *game = app->game;
    app->finished |= game->quitting || drift_session_ended(&app->session) ||
                     (app->options.has_ticks && app->ticks_run == app->options.ticks);
    if (app->finished) {
        return true;
    }
    drift_game_between_ticks(game, DRIFT_INTERVAL_BEFORE_TICK);
    if (player_is_in_control(app)) {
        drift_controls_sample(&app->controls, game, &app->input);
    } else if (app->options.demo && !game->desc.demo(game, &app->input)) {
        app->finished = true;
        return true;
    }
    drift_input_script_apply(&app->script, game, app->first_tick + app->ticks_run, &app->input);
    if (!player_is_in_control(app) && !app->session.replay) {
        drift_input_turn(&app->input, game);
    }
    const bool asks = game->desc.before_tick && !app->session.replay;
    app->input.command_count = 0;
    if (!asks || game->desc.before_tick(game, &app->input)) {
        drift_game_take_commands(game, &app->input);
        if (!drift_session_step(&app->session, game, &app->input, error)) {
            return false;
        }
    }
    drift_controls_meet_cameras(&app->controls, game);
    drift_trace_add(&app->trace, game);
    app->ticks_run += 1;
    return drift_soundtrack_add_tick(&app->soundtrack, game, &app->options, drift_app_look(app),
                                     error);
}

drift_camera_turn drift_app_look(const drift_app *app)
{
    const drift_vec2 heading = app->input.actions[0][DRIFT_ACTION_HEADING];
    return player_is_in_control(app) ? app->controls.look
                                     : (drift_camera_turn){heading.x, heading.y};
}

bool drift_describe_file(const drift_game_desc *host, const char *path, drift_game_desc *desc,
                         drift_error *error)
{
    if (!host->open(path, desc, error)) {
        return false;
    }
    if (desc->scene && host->scene) {
        // Another level of the same game.
        const char *scene = desc->scene;
        *desc = *host;
        desc->scene = scene;
    }
    desc->allocator = host->allocator;
    desc->logger = host->logger;
    desc->jobs = host->jobs;
    desc->open = host->open;
    desc->scripting = host->scripting;
    desc->flow = host->flow;
    desc->load_shader = host->load_shader;
    desc->convert = host->convert;
    desc->hearing = host->hearing;
    return true;
}

// A file that cannot be played leaves the present game running.
static bool open_dropped(drift_app *app, const char *dropped, drift_error *error)
{
    drift_buffer path = {.allocator = app->desc.allocator};
    drift_buffer_print(&path, "%s", dropped);
    drift_error cause;
    drift_game_desc desc;
    drift_game *game = drift_describe_file(&app->desc, path.bytes, &desc, &cause)
                           ? drift_game_create(&desc, &cause)
                           : NULL;
    if (!game) {
        drift_report(app->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
        drift_notice_show(&app->notice, cause.message);
        drift_buffer_release(&path);
        return true;
    }
    drift_game_destroy(app->game);
    drift_buffer_release(&app->dropped_path);
    app->game = game;
    app->dropped_path = path;
    drift_controls_face(&app->controls, game);
    drift_reader_forget(&app->controls.ticks, 0);
    app->options.demo = false;
    app->options.input = NULL;
    app->script.count = 0;
    drift_window_set_title(app->stage.window, game->desc.title);
    return !app->stage.gpu || drift_stage_prepare(&app->stage, game, error);
}

// Not while the options tie the run to this game.
static bool takes_files(const drift_app *app)
{
    const drift_options *options = &app->options;
    return app->desc.open && !options->record && !options->replay && !options->save &&
           !options->check_rollback && !options->audio;
}

void drift_app_listen(drift_app *app)
{
    if (app->desc.scripting.editing) {
        app->problems.next = app->desc.logger;
        app->logger = (drift_logger){app->desc.scripting.editing->hear, &app->problems};
        app->desc.logger = &app->logger;
    }
}

// A refusal is reported, and leaves the present game running.
static bool start_again(drift_app *app)
{
    drift_error cause = {
        DRIFT_ERROR_ARGUMENT,
        "this edit changes how the game starts; start the game again to take that in"};
    const bool free = takes_files(app) && !app->options.trace && !app->dropped_path.bytes;
    drift_game_desc desc = app->desc;
    desc.scripting.predecessor = app->game;
    drift_game *game = free ? drift_game_create(&desc, &cause) : NULL;
    if (!game) {
        drift_report(app->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
        return false;
    }
    game->desc.scripting.predecessor = NULL;
    drift_game_destroy(app->game);
    app->game = game;
    app->edit_refused = false;
    drift_window_set_title(app->stage.window, game->desc.title);
    return true;
}

// A replay has its own files.
static bool take_edits(drift_app *app, double seconds, drift_error *error)
{
    drift_game *game = app->game;
    const drift_editing *editing = app->session.replay ? NULL : game->desc.scripting.editing;
    const drift_edits edits =
        editing ? editing->watch(game, &app->watcher, seconds) : DRIFT_EDITS_NONE;
    if (edits == DRIFT_EDITS_NONE) {
        return true;
    }
    const drift_problems before = app->problems;
    const uint32_t reloads = game->reloads;
    drift_error cause;
    app->problems.count = app->problems.heard_count = 0;
    if (edits == DRIFT_EDITS_MANIFEST && start_again(app)) {
        return !app->stage.gpu || drift_stage_prepare(&app->stage, app->game, error);
    }
    const bool taken = editing->reload(game, &cause);
    if (!taken) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
    } else if (game->reloads == reloads && !app->edit_refused && edits == DRIFT_EDITS_CONTENT) {
        app->problems = before; // The game has only read a file for the first time.
    }
    app->edit_refused = !taken || edits == DRIFT_EDITS_MANIFEST;
    return true;
}

static bool binds(const drift_game *game, drift_button button)
{
    bool bound = false;
    for (uint32_t i = 0; i < game->action_count * DRIFT_MAX_BINDINGS; ++i) {
        bound |= game->actions[i / DRIFT_MAX_BINDINGS].buttons[i % DRIFT_MAX_BINDINGS] == button;
    }
    return bound;
}

// `look` has use for it only under a following camera.
static bool looks_with_mouse(const drift_app *app)
{
    const drift_game *game = app->game;
    bool wanted = false;
    for (uint32_t i = 0; i < game->action_count; ++i) {
        wanted |= game->actions[i].pointer &&
                  (i != DRIFT_ACTION_LOOK || drift_first_camera(game).follow.generation);
    }
    return wanted && player_is_in_control(app) && !game->paused;
}

// Tells the game what is plugged in, and gives the pads what it has asked of them.
static void attend_to_pads(drift_app *app)
{
    drift_local_input *local = &app->game->local;
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        if (local->rumbles_asked[pad]) {
            drift_window_rumble(app->stage.window, pad, local->rumbles[pad]);
        }
        local->rumbles_asked[pad] = false;
        local->pads[pad] = drift_window_get_pad(app->stage.window, pad);
    }
}

static bool hear_window(drift_app *app, drift_error *error)
{
    drift_window *window = app->stage.window;
    drift_event event;
    app->stage.game_has_escape = binds(app->game, DRIFT_KEY_ESCAPE) && player_is_in_control(app);
    while (drift_window_poll(window, &event)) {
        if (event.by_finger) {
            continue;
        }
        drift_controls_hear(&app->controls, &event, drift_window_get_status(window));
        if (drift_controls_latch(&app->controls, app->game)) {
            continue;
        }
        app->finished |= !drift_stage_hear(&app->stage, &event);
        const bool clicked =
            event.type == DRIFT_EVENT_BUTTON && event.down && event.button == DRIFT_MOUSE_LEFT;
        if (clicked && looks_with_mouse(app)) {
            app->wants_mouse = true;
            drift_window_capture_mouse(window, true);
        }
        if (event.type == DRIFT_EVENT_DROP && takes_files(app) &&
            !open_dropped(app, event.path, error)) {
            return false;
        }
    }
    return true;
}

// A menu needs the mouse, and so may a scene that has no following camera.
static void follow_pause(drift_app *app)
{
    drift_window *window = app->stage.window;
    const bool changed = app->controls.paused != app->game->paused;
    const bool cut = app->view_cuts != app->game->view_cuts;
    if (app->wants_mouse && (changed || cut)) {
        drift_window_capture_mouse(window, looks_with_mouse(app));
    }
    drift_controls_set_paused(&app->controls, app->game->paused);
}

static bool run_ticks(drift_app *app, double seconds, double tick_seconds, drift_error *error)
{
    drift_game *game = app->game;
    bool running = drift_game_between_ticks(game, DRIFT_INTERVAL_IN_WINDOW) && !game->paused;
    app->owed_seconds += running ? seconds * game->time_scale : 0;
    while (running && app->owed_seconds >= tick_seconds) {
        if (!drift_app_tick(app, error)) {
            return false;
        }
        app->owed_seconds -= tick_seconds;
        running = drift_game_between_ticks(game, DRIFT_INTERVAL_IN_WINDOW) && !game->paused;
    }
    app->owed_seconds = fmin(app->owed_seconds, tick_seconds);
    app->finished |= game->quitting;
    return true;
}

bool drift_app_frame(drift_app *app, double seconds, drift_error *error)
{
    follow_pause(app);
    if (!hear_window(app, error) || !take_edits(app, seconds, error)) {
        return false;
    }
    const drift_window_status window = drift_window_get_status(app->stage.window);
    app->game->density = window.density;
    // Nobody can see a minimised game, so it waits for them.
    if (window.minimized) {
        drift_soundtrack_add_frame(app->game, NULL, seconds);
        return true;
    }
    seconds = fmin(seconds, DRIFT_LONGEST_FRAME);
    const double tick_seconds = 1.0 / app->game->desc.settings.tick_rate;
    drift_controls_turn(&app->controls, app->game, (float)seconds);
    attend_to_pads(app);
    if (!run_ticks(app, seconds, tick_seconds, error)) {
        return false;
    }
    attend_to_pads(app);
    follow_pause(app);
    const drift_gpu_progress gpu = drift_stage_recover(&app->stage, app->game, seconds, error);
    if (gpu != DRIFT_GPU_READY) {
        drift_soundtrack_add_frame(app->game, NULL, seconds);
        return gpu == DRIFT_GPU_PENDING;
    }
    const bool cut = app->view_cuts != app->game->view_cuts;
    app->view_cuts = app->game->view_cuts;
    if (cut && !drift_stage_prepare(&app->stage, app->game, error)) {
        return false;
    }
    const float blend = (float)(app->owed_seconds / tick_seconds);
    drift_game_frame frame = drift_stage_frame(&app->stage, app->game, false, blend, (float)seconds,
                                               drift_app_look(app));
    frame.view.cut |= cut;
    drift_controls_show(&app->controls, app->game, &frame);
    drift_notice_draw(&app->notice, &frame);
    drift_touch_draw(&app->controls.devices.touch, &frame);
    app->game->problems = &app->problems;
    const bool drawn = drift_stage_draw(&app->stage, app->game, &frame, error);
    drift_soundtrack_add_frame(app->game, &frame, seconds);
    return drawn;
}
