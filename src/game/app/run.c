// A game from the command line, from its options to its exit status.
#include "game/app/app.h"
#include "game/camera/camera.h"
#include "game/game.h"

#include <inttypes.h>
#include <stdio.h>

#define MILLISECONDS_A_SECOND 1000

static bool read_input_script(drift_app *app, drift_error *error)
{
    const char *path = app->options.input;
    drift_bytes bytes;
    return !path || (drift_file_read(&app->script.arena, path, &bytes, error) &&
                     drift_input_script_parse(&app->script, app->game, path, bytes, error));
}

// A game that can play itself still has something to show with no display.
static bool open_window_or_demonstrate(drift_app *app, const char *fallback_picture,
                                       drift_error *error)
{
    drift_options *options = &app->options;
    if (options->headless || drift_stage_open_window(&app->stage, app->desc.title, error)) {
        return true;
    }
    if (!app->desc.demo) {
        return drift_fail(error, error->code,
                          "%s\nWith no window, try: --headless --ticks 60 --screenshot picture.png",
                          error->message);
    }
    drift_report(app->desc.logger, DRIFT_LOG_INFO,
                 "%s\nSo the game plays a scripted round by itself.", error->message);
    options->headless = true;
    options->demo = !options->replay && (!options->input || !options->has_ticks);
    options->screenshot = options->screenshot ? options->screenshot : fallback_picture;
    return true;
}

static void warn_of_missing_threads(const drift_app *app)
{
    const drift_jobs_report report = drift_jobs_get_report(app->desc.jobs);
    if (app->options.threads > 0 && report.shortfall) {
        drift_report(app->desc.logger, DRIFT_LOG_WARNING,
                     "--threads asks for %u, but only %u can run at once: %s", report.asked,
                     report.running, report.shortfall);
    }
}

static bool start(drift_app *app, const char *fallback_picture, drift_error *error)
{
    const drift_options *options = &app->options;
    if (!app->desc.jobs) {
        app->own_jobs = drift_jobs_create(app->desc.allocator, options->threads);
        app->desc.jobs = app->own_jobs;
        warn_of_missing_threads(app);
    }
    app->desc.skip_images |= options->headless && !options->screenshot && !options->stats;
    app->game = drift_game_create(&app->desc, error);
    if (app->game && !app->desc.skip_images) {
        // A game with no camera is framed as it starts.
        drift_game_view(app->game, &(drift_game_frame){.blend = 1}, (drift_look){0});
    }
    return app->game && drift_session_begin(&app->session, app->game, options, error) &&
           read_input_script(app, error) &&
           (!options->trace ||
            drift_trace_begin(&app->trace, app->game, options->trace, options->watch, error)) &&
           open_window_or_demonstrate(app, fallback_picture, error);
}

static bool play_in_window(drift_app *app, drift_error *error)
{
    if (!drift_stage_prepare(&app->stage, app->game, error)) {
        return false;
    }
    if (drift_first_camera(app->game).follow.generation && !app->desc.frame) {
        drift_notice_show(
            &app->notice,
            "WASD to move, Space to jump. Click to look with the mouse; Esc frees it.");
    }
    // The first frame loads everything, which is not time that the game should see pass.
    bool playing = drift_app_frame(app, 0, error);
    double seconds = 0;
    while (playing && !app->finished) {
        seconds = drift_stage_pace(&app->stage);
        playing = drift_app_frame(app, seconds, error);
    }
    return playing && (app->options.screenshot ||
                       drift_stats_write(&app->stage, seconds * MILLISECONDS_A_SECOND, error));
}

static bool write_screenshot(drift_app *app, drift_error *error)
{
    // Long enough for a following camera to have settled.
    const float seconds = 10;
    if (!drift_stage_prepare(&app->stage, app->game, error)) {
        return false;
    }
    drift_game_frame frame =
        drift_stage_frame(&app->stage, app->game, true, 1, seconds, drift_app_look(app));
    if (!drift_game_has_camera(app->game)) {
        drift_stage_fit_depth(&app->stage, app->game, &frame.view);
    }
    frame.seconds = 1.0f / (float)app->desc.settings.tick_rate;
    return drift_picture_write(&app->stage, app->game, frame, app->options.screenshot, error);
}

static bool play(drift_app *app, drift_error *error)
{
    const drift_options *options = &app->options;
    app->first_tick = drift_game_ticks(app->game);
    // A loaded game faces the way that it did.
    const drift_vec2 heading = drift_action_value(app->game, 0, DRIFT_ACTION_HEADING);
    app->input.actions[0][DRIFT_ACTION_HEADING] = heading;
    app->controls.look.heading = heading.x;
    if (!options->headless && !play_in_window(app, error)) {
        return false;
    }
    while (!app->finished) {
        if (!drift_app_tick(app, error)) {
            return false;
        }
    }
    const bool wants_picture = options->screenshot || (options->headless && options->stats);
    return drift_session_verify(&app->session, error) &&
           (!wants_picture || write_screenshot(app, error)) &&
           drift_session_write(&app->session, app->game, options, error) &&
           drift_trace_end(&app->trace, true, error);
}

static void stop(drift_app *app)
{
    drift_trace_end(&app->trace, false, NULL);
    drift_session_release(&app->session);
    drift_game_destroy(app->game);
    drift_stage_close(&app->stage);
    drift_jobs_destroy(app->own_jobs);
    drift_arena_release(&app->script.arena);
    drift_buffer_release(&app->dropped_path);
}

static bool check_usage(const drift_game_desc *desc, const drift_options *options,
                        drift_error *error)
{
    if (options->demo && !desc->demo) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "this game cannot play itself; use --input in place of --demo");
    }
    if (options->headless && !options->has_ticks && !options->demo && !options->replay) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "--headless needs --ticks N%s, to know when to stop",
                          desc->demo ? " or --demo" : "");
    }
    return !options->screenshot || drift_picture_check_path(options->screenshot, error);
}

int drift_run(const drift_game_desc *desc, const drift_options *options)
{
    drift_error error;
    drift_app app = {.options = *options, .desc = *desc, .script.arena.allocator = desc->allocator};
    app.stage = (drift_stage){.options = &app.options, .allocator = desc->allocator};
    if (options->file && !drift_describe_file(desc, options->file, &app.desc, &error)) {
        return drift_exit_status(false, &error);
    }
    if (!check_usage(&app.desc, options, &error)) {
        return drift_usage_mistake(options->usage, error.message);
    }
    if (!options->file && desc->scene && !drift_file_exists(desc->scene)) {
        const char *beside =
            drift_path_beside(&app.script.arena, options->usage->program, desc->scene);
        app.desc.scene = drift_file_exists(beside) ? beside : desc->scene;
    }
    drift_buffer fallback = {.allocator = desc->allocator};
    drift_buffer_print(&fallback, "%s.png", options->usage->program);

    const bool played = drift_options_check_outputs(options, &error) &&
                        start(&app, fallback.bytes, &error) && play(&app, &error);
    if (played && app.options.screenshot == fallback.bytes) {
        printf("Its last frame is in %s\n", fallback.bytes);
    }
    if (played && app.options.headless) {
        printf("tick %" PRIu64 " fingerprint %016" PRIx64 "\n", drift_game_ticks(app.game),
               drift_state_fingerprint(app.game->state));
    }
    stop(&app);
    drift_buffer_release(&fallback);
    return drift_exit_status(played, &error);
}

int drift_main(const drift_game_desc *desc, int argc, char **argv)
{
    const drift_usage usage = {
        .program = argc > 0 ? argv[0] : desc->title,
        .operand = desc->open ? "[FILE]" : NULL,
        .summary = desc->open ? "Plays the game; or, given a scene or a glTF model, plays that."
                              : "Plays the game.",
        .example = "--headless --ticks 300 --screenshot picture.png",
        .options = DRIFT_OPTIONS_RUN | DRIFT_OPTIONS_PICTURE | DRIFT_OPTIONS_FRAMES,
    };
    drift_options options;
    int status;
    return drift_options_parse(&options, &usage, argc - 1, argv + 1, &status)
               ? drift_run(desc, &options)
               : status;
}
