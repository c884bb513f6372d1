#include "game/app/stage.h"

#include "drift/import.h"
#include "game/camera/camera.h"
#include "game/drawing/drawing.h"

// Seconds without a GPU before giving up. A loss counts as some, so that one at every frame ends
// too.
#define PATIENCE 30.0
#define COST_OF_A_LOSS 3.0

#define FOV_WITH_EYE 60.0f
#define NEAREST_SHARE 1e-3f // of the farthest thing

bool drift_stage_open_window(drift_stage *stage, const char *title, drift_error *error)
{
    drift_window_desc desc = drift_window_defaults();
    desc.allocator = stage->allocator;
    desc.title = title;
    desc.width = stage->options->width;
    desc.height = stage->options->height;
    stage->window = drift_window_create(&desc, error);
    return stage->window;
}

static bool mentions(const char *text, const char *const *words)
{
    for (const char *at = text; *at; ++at) {
        for (const char *const *word = words; *word; ++word) {
            size_t same = 0;
            while ((*word)[same] && (at[same] | ' ') == (*word)[same] && at[same]) {
                ++same;
            }
            if ((*word)[same] == 0) {
                return true;
            }
        }
    }
    return false;
}

drift_quality drift_quality_for(drift_gpu_info gpu)
{
    static const char *const phones[] = {"mali",     "adreno",  "powervr", "videocore", "xclipse",
                                         "qualcomm", "valhall", "bifrost", NULL};
    static const char *const built_in[] = {
        "intel", "apple", "vega", "radeon graphics", "radeon(tm) graphics", NULL};
    return gpu.software || mentions(gpu.device, phones) ? DRIFT_QUALITY_LOW
           : mentions(gpu.device, built_in)             ? DRIFT_QUALITY_MEDIUM
                                                        : DRIFT_QUALITY_HIGH;
}

// Only ever down from what the game asks for.
static drift_render_settings suit_gpu(drift_render_settings settings, drift_gpu_info gpu)
{
    drift_render_settings suited = settings;
    const drift_quality quality = drift_quality_for(gpu);
    drift_render_settings_set_quality(&suited, quality);
    const bool lower = quality == DRIFT_QUALITY_LOW || (quality == DRIFT_QUALITY_MEDIUM &&
                                                        suited.shadow_size < settings.shadow_size);
    return lower ? suited : settings;
}

static drift_render_settings asked_settings(const drift_stage *stage, const drift_game *game)
{
    return drift_options_render_settings(stage->options, drift_game_render_settings(game));
}

static drift_render_settings settings_for(const drift_stage *stage, const drift_game *game)
{
    const drift_options *options = stage->options;
    if (options->has_quality || !stage->window || options->still) {
        return asked_settings(stage, game);
    }
    const drift_render_settings suited = drift_options_render_settings(
        options, suit_gpu(drift_game_render_settings(game), drift_gpu_get_info(stage->gpu)));
    // The options may need what a lower quality takes away, as an upscale needs TAA.
    return drift_render_settings_check(&suited, &(drift_error){0}) ? suited
                                                                   : asked_settings(stage, game);
}

bool drift_stage_check_settings(const drift_stage *stage, const drift_game *game,
                                drift_error *error)
{
    const drift_render_settings own = drift_game_render_settings(game);
    const drift_render_settings asked = asked_settings(stage, game);
    const bool games_fault = !drift_render_settings_check(&own, &(drift_error){0});
    return games_fault || drift_render_settings_check(&asked, error);
}

static bool create_gpu(drift_stage *stage, const drift_game *game, drift_error *error)
{
    const drift_logger *logger = game->desc.logger;
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.allocator = stage->allocator;
    desc.logger = logger;
    desc.backend = stage->options->backend;
    desc.window = stage->window;
    desc.present = stage->options->present;
    desc.high_range = asked_settings(stage, game).high_range;
    stage->gpu = drift_gpu_create(&desc, error);
    if (!stage->gpu) {
        return false;
    }
    const drift_gpu_info info = drift_gpu_get_info(stage->gpu);
    if (info.software && stage->options->hardware) {
        return drift_fail(error, DRIFT_ERROR_DEVICE,
                          "--hardware asks for a GPU, but %s is software", info.device);
    }
    if (info.range_reason && !stage->told_range) {
        stage->told_range = true;
        drift_report(logger, DRIFT_LOG_INFO, "The picture is in the standard range: %s.",
                     info.range_reason);
    }
    if (info.software && stage->window && !stage->options->still && !stage->chose_size) {
        stage->chose_size = true;
        drift_report(
            logger, DRIFT_LOG_INFO,
            "There is no GPU here, so the processor draws, slowly; a smaller window helps.");
        if (!stage->options->has_size) {
            drift_window_set_size(stage->window, stage->options->width / 2,
                                  stage->options->height / 2);
        }
    }
    return true;
}

static bool create_renderer(drift_stage *stage, const drift_game *game, const drift_image *panorama,
                            const drift_color_table *grade, drift_error *error)
{
    if (!create_gpu(stage, game, error)) {
        return false;
    }
    const drift_renderer_desc desc = {stage->allocator, game->desc.logger, stage->gpu,
                                      settings_for(stage, game)};
    stage->renderer = drift_renderer_create(&desc, error);
    stage->environment = stage->options->environment;
    if (!stage->renderer) {
        return false;
    }
    if (panorama->pixels) {
        stage->environment.panorama =
            drift_texture_create(stage->renderer, panorama, DRIFT_IMAGE_DATA, error);
        if (!stage->environment.panorama.generation) {
            return false;
        }
    }
    if (grade->colors) {
        stage->grade = drift_texture_create_grade(stage->renderer, grade, error);
    }
    return !grade->colors || stage->grade.generation;
}

static bool load_panorama(const drift_game *game, drift_image *image, const char *path,
                          drift_error *error)
{
    const drift_model_options options = {.allocator = game->desc.allocator,
                                         .logger = game->desc.logger,
                                         .convert = game->desc.convert};
    return drift_image_load_converted(image, path, &options, error) &&
           drift_panorama_check(image, path, error);
}

bool drift_stage_prepare(drift_stage *stage, const drift_game *game, drift_error *error)
{
    if (stage->renderer) {
        const drift_render_settings settings = settings_for(stage, game);
        return drift_renderer_set_settings(stage->renderer, &settings, error);
    }
    drift_image panorama = {0};
    drift_color_table grade = {0};
    const drift_options *options = stage->options;
    const bool ready =
        (!options->panorama || load_panorama(game, &panorama, options->panorama, error)) &&
        (!options->grade ||
         drift_color_table_load(&grade, options->grade, stage->allocator, error)) &&
        create_renderer(stage, game, &panorama, &grade, error);
    drift_color_table_release(&grade);
    drift_image_release(&panorama);
    return ready;
}

static void close_gpu(drift_stage *stage)
{
    drift_renderer_destroy(stage->renderer);
    drift_gpu_destroy(stage->gpu);
    stage->renderer = NULL;
    stage->gpu = NULL;
}

drift_gpu_progress drift_stage_recover(drift_stage *stage, drift_game *game, double seconds,
                                       drift_error *error)
{
    drift_error cause;
    if (stage->gpu && drift_gpu_poll(stage->gpu, &cause) != DRIFT_GPU_FAILED) {
        stage->trouble_seconds =
            stage->trouble_seconds > seconds ? stage->trouble_seconds - seconds : 0;
        return DRIFT_GPU_READY;
    }
    stage->trouble_seconds += stage->gpu ? COST_OF_A_LOSS : seconds;
    if (stage->gpu) {
        drift_report(game->desc.logger, DRIFT_LOG_INFO, "%s; making the picture again",
                     cause.message);
        drift_game_forget_renderer(game);
        close_gpu(stage);
    }
    if (stage->trouble_seconds > PATIENCE) {
        drift_fail(error, DRIFT_ERROR_DEVICE, "the GPU was lost, and has not come back to stay");
        return DRIFT_GPU_FAILED;
    }
    if (drift_stage_prepare(stage, game, &cause)) {
        return DRIFT_GPU_READY;
    }
    close_gpu(stage);
    return DRIFT_GPU_PENDING;
}

bool drift_stage_draw(drift_stage *stage, drift_game *game, const drift_game_frame *frame,
                      drift_error *error)
{
    drift_error cause;
    return drift_game_draw(game, frame, &cause) ||
           drift_gpu_poll(stage->gpu, &(drift_error){0}) == DRIFT_GPU_FAILED ||
           drift_fail(error, cause.code, "%s", cause.message);
}

void drift_stage_close(drift_stage *stage)
{
    close_gpu(stage);
    drift_window_destroy(stage->window);
}

bool drift_stage_hear(drift_stage *stage, const drift_event *event)
{
    const drift_button pressed =
        event->type == DRIFT_EVENT_BUTTON && event->down ? event->button : DRIFT_BUTTON_NONE;
    if (pressed == DRIFT_KEY_F11) {
        stage->fullscreen = !stage->fullscreen;
        drift_window_set_fullscreen(stage->window, stage->fullscreen);
    } else if (pressed == DRIFT_KEY_ESCAPE &&
               drift_window_get_status(stage->window).mouse_captured) {
        drift_window_capture_mouse(stage->window, false);
    } else if (pressed == DRIFT_KEY_ESCAPE && !DRIFT_IN_BROWSER && !stage->game_has_escape) {
        // There it leaves the full screen or frees the mouse, and a tab is closed in other ways.
        return false;
    }
    return event->type != DRIFT_EVENT_CLOSE;
}

double drift_stage_pace(drift_stage *stage)
{
    const double last = stage->last_frame;
    stage->last_frame = drift_clock_seconds();
    return last == 0 ? 0 : stage->last_frame - last;
}

void drift_frame_free_view(drift_game_frame *frame)
{
    const drift_view whole = drift_view_defaults();
    frame->free_view = true;
    frame->view.corner = whole.corner;
    frame->view.size = whole.size;
    frame->view.see_through = false;
}

void drift_apply_view_options(const drift_options *options, drift_game *game,
                              drift_game_frame *frame)
{
    drift_view *view = &frame->view;
    if (options->has_eye) {
        *view = drift_view_defaults();
        view->position = options->eye;
        view->fov = FOV_WITH_EYE;
        view->lens = drift_lens_of(game, (drift_entity){0});
        drift_frame_free_view(frame);
    }
    if (options->has_eye || options->has_target) {
        const drift_dvec3 target =
            options->has_target ? options->target
                                : drift_dvec3_from(drift_bounds_center(drift_game_bounds(game)));
        view->rotation = drift_quat_look(drift_dvec3_difference(target, view->position),
                                         drift_vec3_make(0, 1, 0));
    }
    view->fov = options->fov > 0 ? options->fov : view->fov;
}

drift_game_frame drift_stage_frame(drift_stage *stage, drift_game *game, bool off_screen,
                                   float blend, float seconds, drift_camera_turn look)
{
    const drift_options *options = stage->options;
    const drift_window_status window =
        stage->window ? drift_window_get_status(stage->window)
                      : (drift_window_status){.width = options->width, .height = options->height};
    drift_game_frame frame = {
        .renderer = stage->renderer,
        .width = window.width,
        .height = window.height,
        .off_screen =
            off_screen || drift_gpu_get_info(stage->gpu).window_format == DRIFT_FORMAT_NONE,
        .seconds = seconds,
        .blend = blend,
        .environment = options->has_environment ? &stage->environment : NULL,
    };
    if (options->fov > 0 && !options->has_eye && !drift_game_has_camera(game)) {
        frame.view = drift_view_framing(drift_game_bounds(game), options->fov,
                                        (float)frame.width / (float)drift_max_u32(frame.height, 1));
        frame.view.lens = drift_lens_of(game, (drift_entity){0});
    } else {
        frame.view = drift_game_view(game, &frame, look);
    }
    drift_apply_view_options(options, game, &frame);
    game->cameras.last_word = options->lens;
    game->cameras.last_word.grade = stage->grade;
    return frame;
}

// In steps, so that shadows keep still while the view moves a little.
static float in_steps(float distance, double (*round_off)(double))
{
    const double step = 0.25;
    return (float)drift_exp(round_off(drift_log(distance) / step) * step);
}

void drift_stage_fit_depth(drift_stage *stage, drift_game *game, drift_view *view)
{
    const drift_bounds bounds = drift_game_bounds(game);
    const drift_vec3 forward = drift_quat_rotate(view->rotation, drift_vec3_make(0, 0, -1));
    const float middle = drift_vec3_dot(
        drift_dvec3_difference(drift_dvec3_from(drift_bounds_center(bounds)), view->position),
        forward);
    const float half_depth = drift_vec3_dot(drift_vec3_abs(forward), drift_bounds_size(bounds)) / 2;
    const float farthest = middle + half_depth;
    if (drift_bounds_is_empty(bounds) || !(farthest > 0)) {
        return;
    }
    const float usual = drift_min(view->near_distance, farthest * NEAREST_SHARE);
    const float nearest =
        middle - half_depth > 2 * usual ? in_steps((middle - half_depth) * 0.9f, floor) : usual;
    // A file's own camera keeps the near plane that it was given.
    const bool free_to_move =
        nearest > view->near_distance || view->near_distance == drift_view_defaults().near_distance;
    if (free_to_move && (view->far_distance == 0 || nearest < view->far_distance)) {
        view->near_distance = nearest;
    }
    drift_render_settings settings = settings_for(stage, game);
    if (settings.shadow_distance == drift_render_settings_defaults().shadow_distance) {
        settings.shadow_distance = drift_clamp(in_steps(farthest / 0.9f, ceil), 0.001f, 1e7f);
        drift_renderer_set_settings(stage->renderer, &settings, NULL);
    }
}
