#include "game/app/app.h"
#include "tools/clips.h"
#include "tools/command.h"
#include "tools/orbit.h"

#define CONTROLS                                                                                   \
    "Drag to orbit, scroll to zoom, Shift and drag to pan. Right drag, WASD and QE fly. F frames " \
    "it."

typedef struct viewer {
    drift_stage stage;
    drift_jobs *jobs;
    drift_game *game;
    drift_orbit orbit;
    drift_notice notice;
    drift_clip_player clips;
    bool cut; // the view has jumped since the last picture
    bool closed, failed, misused;
    drift_error error;
} viewer;

static void reset_view(viewer *self)
{
    const drift_game_frame frame =
        drift_stage_frame(&self->stage, self->game, false, 1, 0, (drift_camera_turn){0});
    self->orbit = drift_orbit_make(frame.view, drift_game_bounds(self->game));
    self->cut = true;
}

static bool show(viewer *self, drift_game *game, drift_error *error)
{
    // The options' clip is of the first file alone.
    const drift_options *options = self->game ? &(drift_options){0} : self->stage.options;
    drift_game_destroy(self->game);
    self->game = game;
    if (!drift_clip_player_open(&self->clips, game, options->clip,
                                options->has_time ? &options->time : NULL, error) ||
        !drift_stage_prepare(&self->stage, game, error)) {
        return false;
    }
    reset_view(self);
    return true;
}

static bool hear(viewer *self, const drift_event *event, drift_error *error)
{
    self->closed |= !drift_stage_hear(&self->stage, event);
    drift_orbit_hear(&self->orbit, event, drift_window_get_status(self->stage.window).height);
    drift_clip_player_hear(&self->clips, event);
    if (event->type == DRIFT_EVENT_BUTTON && event->down && event->button == DRIFT_KEY_F) {
        reset_view(self);
    }
    if (event->type != DRIFT_EVENT_DROP) {
        return true;
    }
    drift_game *game = drift_subject_open(event->path, self->jobs, error);
    if (!game) {
        drift_report(NULL, DRIFT_LOG_ERROR, "%s", error->message);
        drift_notice_show(&self->notice, error->message);
        return true;
    }
    drift_window_set_title(self->stage.window, event->path);
    return show(self, game, error);
}

static bool draw(viewer *self, float seconds, drift_error *error)
{
    const drift_gpu_progress gpu = drift_stage_recover(&self->stage, self->game, seconds, error);
    if (gpu != DRIFT_GPU_READY) {
        return gpu == DRIFT_GPU_PENDING;
    }
    drift_event event;
    while (drift_window_poll(self->stage.window, &event)) {
        if (!hear(self, &event, error)) {
            return false;
        }
    }
    if (drift_window_get_status(self->stage.window).minimized) {
        return true;
    }
    drift_orbit_fly(&self->orbit, seconds);
    drift_game_frame frame =
        drift_stage_frame(&self->stage, self->game, false, 1, seconds, (drift_camera_turn){0});
    frame.view = self->orbit.view;
    frame.view.cut = self->cut;
    self->cut = false;
    drift_frame_free_view(&frame);
    drift_clip_player_show(&self->clips, self->game, &frame);
    drift_stage_fit_depth(&self->stage, self->game, &frame.view);
    drift_notice_draw(&self->notice, &frame);
    return drift_stage_draw(&self->stage, self->game, &frame, error);
}

static bool run_frame(void *user)
{
    viewer *self = user;
    self->failed =
        !draw(self, (float)fmin(drift_stage_pace(&self->stage), DRIFT_LONGEST_FRAME), &self->error);
    return !self->failed && !self->closed;
}

static bool open_viewer(viewer *self, const char *path, drift_error *error)
{
    drift_game *game = drift_subject_open(path, self->jobs, error);
    if (!game) {
        return false;
    }
    self->misused = !drift_stage_check_settings(&self->stage, game, error);
    if (self->misused) {
        drift_game_destroy(game);
        return false;
    }
    if (!drift_stage_open_window(&self->stage, path, error)) {
        drift_game_destroy(game);
        return drift_fail(error, error->code, "%s\nWith no window, `drift render` draws to a file.",
                          error->message);
    }
    drift_notice_show(&self->notice, CONTROLS);
    return show(self, game, error);
}

static int finish(void *user)
{
    viewer *self = user;
    drift_game_destroy(self->game);
    drift_stage_close(&self->stage);
    drift_jobs_destroy(self->jobs);
    return self->misused ? drift_usage_mistake(self->stage.options->usage, self->error.message)
                         : drift_exit_status(!self->failed, &self->error);
}

static int view(const drift_options *options)
{
    viewer self = {.stage.options = options, .jobs = drift_jobs_create(NULL, 0)};
    self.failed = !open_viewer(&self, options->file, &self.error);
    return self.failed ? finish(&self)
                       : drift_window_run(self.stage.window,
                                          &(drift_window_loop){run_frame, finish, &self});
}

const drift_subcommand drift_view_command = {
    .name = "view",
    .line = "Look round a model or a scene in a window",
    .usage =
        {
            .program = "drift view",
            .operand = "FILE",
            .summary =
                "Shows a model with its clips, or a scene file. Another may be dropped on the "
                "window.\n" CONTROLS,
            .example = "helmet.glb --env venice.hdr",
            .options = DRIFT_OPTIONS_PICTURE | DRIFT_OPTIONS_PRESENT | DRIFT_OPTIONS_CLIP,
        },
    .run = view,
};
