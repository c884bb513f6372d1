// A game from the command line, from its options to its exit status.
#include "game/app/app.h"
#include "game/camera/camera.h"
#include "game/game.h"

#include <inttypes.h>
#include <stdio.h>

#define MILLISECONDS_A_SECOND 1000
#define SHARE_BEFORE_SHADERS 0.9f // of the progress bar

typedef struct run {
    drift_app app;
    drift_buffer fallback_picture; // where a game with no display leaves its last frame
    float loaded;
    uint64_t frames;
    double frame_seconds; // of the last
    bool failed, misused;
    drift_error error;
} run;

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
    if (options->headless || drift_stage_open_window(&app->stage, app->game->desc.title, error)) {
        return true;
    }
    if (DRIFT_IN_BROWSER) {
        return false;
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

static bool wants_picture(const drift_options *options)
{
    return options->screenshot || (options->headless && options->stats);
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

// The command line does not name these.
static bool check_own_files_spared(drift_app *app, drift_error *error)
{
    const drift_game *game = app->game;
    bool spared =
        drift_options_check_spared(&app->options, game->home, error) &&
        (!game->desc.scene || drift_options_check_spared(&app->options, game->desc.scene, error));
    for (uint32_t i = 0; spared && i < game->scenes.prefabs.count; ++i) {
        const drift_scene *prefab = game->scenes.prefabs.items[i];
        spared = !prefab || drift_options_check_spared(&app->options, prefab->path, error);
    }
    for (uint32_t i = 0; spared && i < game->models.count; ++i) {
        const drift_named_model *model = &game->models.items[i];
        spared = model->added || model->whole != DRIFT_NONE ||
                 drift_options_check_spared(
                     &app->options, drift_path_beside(&app->script.arena, game->home, model->name),
                     error);
    }
    for (const char **file = game->script_files; spared && *file; ++file) {
        spared = drift_options_check_spared(
            &app->options, drift_path_beside(&app->script.arena, game->home, *file), error);
    }
    for (const drift_watched_file *file = game->watched_files; spared && file; file = file->next) {
        spared = drift_options_check_spared(&app->options, file->path, error);
    }
    return spared;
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
    app->desc.hearing = drift_hearing_for(options);
    // A browser has no threads to share the decoding with, and its page must not freeze.
    const bool defer_images = !options->headless && DRIFT_IN_BROWSER;
    drift_app_listen(app);
    app->game = drift_game_start(&app->desc, defer_images, error);
    if (app->game && !app->desc.skip_images) {
        // A game with no camera is framed as it starts.
        drift_game_view(app->game, &(drift_game_frame){.blend = 1}, (drift_camera_turn){0});
    }
    return app->game && check_own_files_spared(app, error) &&
           drift_session_begin(&app->session, app->game, options, error) &&
           read_input_script(app, error) &&
           (!options->trace ||
            drift_trace_begin(&app->trace, app->game, options->trace, options->watch, error)) &&
           drift_soundtrack_begin(&app->soundtrack, app->game, options, error) &&
           open_window_or_demonstrate(app, fallback_picture, error);
}

static bool starts_afresh(const drift_app *app)
{
    return !app->game->drawn || app->view_cuts != app->game->view_cuts;
}

// That puts back the settings that a script has changed, so it is not for every picture.
static bool prepare_stage(drift_app *app, drift_error *error)
{
    return !starts_afresh(app) || drift_stage_prepare(&app->stage, app->game, error);
}

static drift_game_frame last_frame(drift_app *app, bool off_screen)
{
    // Long enough for a following camera to have settled.
    const float seconds = 10;
    drift_game_frame frame =
        drift_stage_frame(&app->stage, app->game, off_screen, 1, seconds, drift_app_look(app));
    if (!drift_game_has_camera(app->game)) {
        drift_stage_fit_depth(&app->stage, app->game, &frame.view);
    }
    frame.seconds = 1.0f / (float)app->game->desc.settings.tick_rate;
    frame.view.cut |= starts_afresh(app);
    app->view_cuts = app->game->view_cuts;
    return frame;
}

static bool draw_lead_in(drift_app *app, drift_error *error)
{
    if (!prepare_stage(app, error)) {
        return false;
    }
    const drift_game_frame frame = last_frame(app, true);
    return drift_game_draw(app->game, &frame, error);
}

static bool run_all_ticks(drift_app *app, drift_error *error)
{
    const drift_options *options = &app->options;
    bool running = true;
    for (uint64_t tick = 0; running && !app->finished; ++tick) {
        const bool leads_in = tick < options->ticks && options->ticks - tick <= options->lead_in;
        running = (!leads_in || draw_lead_in(app, error)) && drift_app_tick(app, error);
    }
    return running;
}

static bool write_picture(run *self)
{
    drift_app *app = &self->app;
    const drift_options *options = &app->options;
    if (!DRIFT_IN_BROWSER && wants_picture(options)) {
        return prepare_stage(app, &self->error) &&
               drift_picture_write(&app->stage, app->game, last_frame(app, true),
                                   options->screenshot, &self->error);
    }
    return !app->stage.renderer ||
           drift_stats_write(&app->stage, self->frame_seconds * MILLISECONDS_A_SECOND,
                             &self->error);
}

static void stop(drift_app *app)
{
    drift_trace_end(&app->trace, false, NULL);
    drift_soundtrack_end(&app->soundtrack, false, NULL);
    drift_session_release(&app->session);
    drift_game_destroy(app->game);
    drift_stage_close(&app->stage);
    drift_jobs_destroy(app->own_jobs);
    drift_arena_release(&app->script.arena);
    drift_arena_release(&app->watcher.arena);
    drift_buffer_release(&app->dropped_path);
}

static int finish(void *user)
{
    run *self = user;
    drift_app *app = &self->app;
    const drift_options *options = &app->options;
    if (app->game && !self->failed) {
        drift_game_between_ticks(app->game, DRIFT_INTERVAL_LAST);
    }
    const bool played = !self->failed && drift_session_verify(&app->session, &self->error) &&
                        (!options->audio || check_own_files_spared(app, &self->error)) &&
                        write_picture(self) &&
                        drift_session_write(&app->session, app->game, options, &self->error) &&
                        drift_soundtrack_end(&app->soundtrack, true, &self->error) &&
                        drift_trace_end(&app->trace, true, &self->error);
    if (played && options->screenshot == self->fallback_picture.bytes) {
        printf("Its last frame is in %s\n", options->screenshot);
    }
    if (played && (options->headless || options->still)) {
        printf("tick %" PRIu64 " fingerprint %016" PRIx64 "\n", drift_game_ticks(app->game),
               drift_state_fingerprint(app->game->state));
    }
    stop(app);
    drift_buffer_release(&self->fallback_picture);
    return self->misused ? drift_usage_mistake(options->usage, self->error.message)
                         : drift_exit_status(played, &self->error);
}

static bool play_frame(run *self)
{
    // The first frame loads everything, which is not time that the game should see pass.
    self->frame_seconds = self->frames++ > 0 ? drift_stage_pace(&self->app.stage) : 0;
    self->failed = !drift_app_frame(&self->app, self->frame_seconds, &self->error);
    return !self->failed && !self->app.finished;
}

static bool show_still(run *self)
{
    // A page draws one more, first, by which `drift look` tells whether the world is blank.
    const bool extra = DRIFT_IN_BROWSER;
    drift_render_hide_overlay(self->app.stage.renderer, extra && self->frames == 0);
    drift_game_frame frame = last_frame(&self->app, false);
    frame.view.cut = self->frames <= extra;
    self->frame_seconds = drift_stage_pace(&self->app.stage);
    self->failed = !drift_game_draw(self->app.game, &frame, &self->error);
    const uint64_t faults = drift_gpu_get_stats(self->app.stage.gpu).faults;
    if (!self->failed && faults > 0) {
        self->failed = !drift_fail(&self->error, DRIFT_ERROR_DEVICE,
                                   "the GPU reported %" PRIu64 " faults", faults);
    }
    return !self->failed && ++self->frames < drift_picture_frames(&self->app.stage) + extra;
}

// The first frame makes the pipelines. The game starts once they have compiled, so as not to stall.
static bool is_compiling(run *self)
{
    drift_gpu *gpu = self->app.stage.gpu;
    if (!gpu || drift_gpu_poll(gpu, &self->error) == DRIFT_GPU_FAILED) {
        return false;
    }
    const drift_gpu_progress progress = drift_gpu_poll_pipelines(gpu, &self->error);
    self->failed = progress == DRIFT_GPU_FAILED;
    return self->failed || (progress == DRIFT_GPU_PENDING && self->frames == 1);
}

static bool run_frame(void *user)
{
    run *self = user;
    const bool still = self->app.options.still;
    if (self->loaded < 1) {
        drift_assets_update(drift_game_assets(self->app.game));
        self->loaded = drift_models_progress(self->app.game);
    }
    const bool waiting = self->failed || self->loaded < 1 || is_compiling(self);
    const bool covered = waiting || (self->frames == 0 && !still);
    drift_window_show_progress(self->app.stage.window,
                               covered ? self->loaded * SHARE_BEFORE_SHADERS : 1);
    if (waiting) {
        drift_soundtrack_add_frame(self->app.game, NULL, 0);
        return !self->failed;
    }
    return still ? show_still(self) : play_frame(self);
}

static int play(run *self)
{
    drift_app *app = &self->app;
    const drift_options *options = &app->options;
    app->game->replaying = options->replay;
    if (options->playing) {
        *options->playing = app;
    }
    app->first_tick = drift_game_ticks(app->game);
    // A loaded game faces the way that it did.
    drift_controls_face(&app->controls, app->game);
    for (uint32_t player = 0; player < DRIFT_MAX_PLAYERS; ++player) {
        app->input.actions[player][DRIFT_ACTION_HEADING] =
            drift_action_value(app->game, player, DRIFT_ACTION_HEADING);
    }

    const bool at_once = options->headless || options->still;
    self->failed =
        (at_once && !run_all_ticks(app, &self->error)) ||
        (!options->headless && !drift_stage_prepare(&app->stage, app->game, &self->error));
    if (self->failed || options->headless) {
        return finish(self);
    }
    if (drift_first_camera(app->game).follow.generation && !app->desc.frame &&
        !app->game->script_files[0]) {
        drift_notice_show(
            &app->notice,
            "WASD to move, Space to jump. Click to look with the mouse; Esc frees it.");
    }
    return drift_window_run(app->stage.window, &(drift_window_loop){run_frame, finish, self});
}

static bool check_usage(const drift_game_desc *desc, const drift_options *options,
                        drift_error *error)
{
    if (options->lead_in && !(options->headless && options->has_ticks && wants_picture(options))) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "--lead-in needs --headless, --ticks, and --screenshot or --stats");
    }
    if (options->demo && !desc->demo) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "this game cannot play itself; use --input in place of --demo");
    }
    if ((options->headless || options->still) && !options->has_ticks && !options->demo &&
        !options->replay) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s needs --ticks N%s, to know when to stop",
                          options->still ? "--still" : "--headless",
                          desc->demo ? " or --demo" : "");
    }
    if (DRIFT_IN_BROWSER && wants_picture(options)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a page cannot wait for a picture; `drift look` takes one");
    }
    return !options->screenshot || drift_picture_check_path(options->screenshot, error);
}

int drift_run(const drift_game_desc *desc, const drift_options *options)
{
    run self = {
        .app = {.options = *options, .desc = *desc, .script.arena.allocator = desc->allocator},
        .fallback_picture.allocator = desc->allocator};
    drift_app *app = &self.app;
    app->stage = (drift_stage){.options = &app->options, .allocator = desc->allocator};
    if (options->file && !drift_describe_file(desc, options->file, &app->desc, &self.error)) {
        return drift_exit_status(false, &self.error);
    }
    if (!check_usage(&app->desc, options, &self.error)) {
        return drift_usage_mistake(options->usage, self.error.message);
    }
    if (!options->file && desc->scene && !drift_file_exists(desc->scene)) {
        const char *beside =
            drift_path_beside(&app->script.arena, options->usage->program, desc->scene);
        app->desc.scene = drift_file_exists(beside) ? beside : desc->scene;
    }
    drift_buffer_print(&self.fallback_picture, "%s.png", options->usage->program);
    self.failed = !drift_options_check_outputs(options, &self.error) ||
                  !start(app, self.fallback_picture.bytes, &self.error);
    self.misused = !self.failed && !drift_stage_check_settings(&app->stage, app->game, &self.error);
    self.failed |= self.misused;
    return self.failed ? finish(&self) : play(&self);
}

int drift_main(const drift_game_desc *desc, int argc, char **argv)
{
    const drift_usage usage = {
        .program = argc > 0 ? argv[0] : desc->title,
        .operand = desc->open ? "[FILE]" : NULL,
        .summary = desc->open ? "Plays the game; or, given a scene or a model, plays that."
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
