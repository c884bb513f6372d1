#include "base/file.h"
#include "game/app/stage.h"
#include "tools/command.h"

static bool draw(drift_stage *stage, drift_game *game, drift_error *error)
{
    const drift_options *options = stage->options;
    if (((options->clip || options->has_time) &&
         !drift_subject_pose(game, options->clip, options->time, error)) ||
        !drift_stage_prepare(stage, game, error)) {
        return false;
    }
    drift_game_frame frame = drift_stage_frame(stage, game, true, 1, drift_frame_defaults().seconds,
                                               (drift_camera_turn){0});
    if (options->has_eye || !drift_main_camera(game).generation) {
        drift_stage_fit_depth(stage, game, &frame.view);
    }
    return drift_picture_write(stage, game, frame, options->output, error);
}

static bool compare(const drift_options *options, drift_error *error)
{
    drift_image image = {0};
    const bool compared = drift_image_load(&image, NULL, options->output, error) &&
                          drift_picture_compare(&image, options->compare, error);
    drift_image_release(&image);
    return compared;
}

static int render(const drift_options *options)
{
    drift_error error;
    if (!options->output) {
        return drift_usage_mistake(options->usage,
                                   "say where the picture goes, with -o picture.png");
    }
    if (!drift_picture_check_path(options->output, &error)) {
        return drift_usage_mistake(options->usage, error.message);
    }
    if (options->compare && !drift_path_has_extension(options->output, ".png")) {
        return drift_usage_mistake(options->usage, "--compare needs a picture that ends in .png");
    }
    if (!drift_options_check_outputs(options, &error)) {
        return drift_exit_status(false, &error);
    }
    drift_jobs *jobs = drift_jobs_create(NULL, 0);
    drift_stage stage = {.options = options};
    drift_game *game = drift_subject_open(options->file, jobs, &error);
    const bool misused = game && !drift_stage_check_settings(&stage, game, &error);
    const bool drawn = game && !misused && draw(&stage, game, &error);
    drift_game_destroy(game);
    drift_stage_close(&stage);
    drift_jobs_destroy(jobs);
    if (misused) {
        return drift_usage_mistake(options->usage, error.message);
    }
    return drift_exit_status(drawn && (!options->compare || compare(options, &error)), &error);
}

const drift_subcommand drift_render_command = {
    .name = "render",
    .line = "Draw a model or a scene to a picture",
    .usage =
        {
            .program = "drift render",
            .operand = "FILE",
            .summary = "Draws a model or a scene file, with no window: to .png (sRGB), or to "
                       ".pfm\n(nits, before exposure and the tone curve).",
            .example = "helmet.glb -o helmet.png --env venice.hdr --size 1920x1080",
            .options = DRIFT_OPTIONS_OUTPUT | DRIFT_OPTIONS_PICTURE | DRIFT_OPTIONS_FRAMES |
                       DRIFT_OPTIONS_COMPARE | DRIFT_OPTIONS_CLIP,
        },
    .run = render,
};
