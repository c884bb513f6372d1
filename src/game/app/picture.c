// Pictures and their statistics, written to files. This waits for the GPU, so it is for the
// command line and not for a frame loop.
#include "base/file.h"
#include "base/json.h"
#include "game/app/stage.h"

#include <inttypes.h>

#include <string.h>

#define MILLISECONDS_A_SECOND 1000

bool drift_picture_check_path(const char *path, drift_error *error)
{
    return drift_path_has_extension(path, ".png") || drift_path_has_extension(path, ".pfm") ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: a picture's name must end in .png or .pfm",
                      path);
}

static void add_time(drift_buffer *text, const char *before, const char *name, double milliseconds)
{
    drift_buffer_print(text, "%s", before);
    drift_json_write_string(text, name);
    drift_buffer_print(text, ": ");
    drift_json_write_number(
        text, round(milliseconds * MILLISECONDS_A_SECOND) / MILLISECONDS_A_SECOND, false);
}

// Passes of one name are added up.
static void add_passes(drift_buffer *text, const drift_gpu_stats *gpu)
{
    drift_buffer_print(text, ",\n \"passes_ms\": {");
    for (uint32_t first = 0; first < gpu->timing_count; ++first) {
        const char *label = gpu->timings[first].label;
        double total = 0;
        bool listed = false;
        for (uint32_t i = 0; i < gpu->timing_count && !listed; ++i) {
            const bool same = strcmp(gpu->timings[i].label, label) == 0;
            listed = same && i < first;
            total += same ? gpu->timings[i].milliseconds : 0;
        }
        if (!listed) {
            add_time(text, first ? ", " : "", label, total);
        }
    }
    drift_buffer_print(text, "}");
}

static void add_lights(drift_buffer *text, const drift_render_stats *stats)
{
    drift_buffer_print(text,
                       ",\n \"lights\": %u, \"lights_shown\": %u, \"lights_faded\": %u, "
                       "\"lights_left_out\": %u",
                       stats->lights, stats->lights_shown, stats->lights_faded,
                       stats->lights_left_out);
    drift_buffer_print(text,
                       ",\n \"lamp_shadows\": %u, \"shadows_left_out\": %u, "
                       "\"shadow_maps_drawn\": %u, \"shadow_maps_from_cache\": %u",
                       stats->lamp_shadows, stats->shadows_left_out, stats->shadow_maps_drawn,
                       stats->shadow_maps_from_cache);
    drift_buffer_print(text, ",\n \"probe_faces_drawn\": %u, \"volumes_left_out\": %u",
                       stats->probe_faces_drawn, stats->volumes_left_out);
}

static void add_picture(drift_buffer *text, const drift_render_stats *stats,
                        const drift_gpu_info *info)
{
    static const char *const ranges[] = {"standard", "extended", "linear"};
    drift_buffer_print(text,
                       ",\n \"drawn_width\": %u, \"drawn_height\": %u, \"moving\": %u, "
                       "\"range\": \"%s\", \"range_reason\": ",
                       stats->drawn_width, stats->drawn_height, stats->moving, ranges[info->range]);
    drift_json_write_string(text, info->range_reason ? info->range_reason : "");
}

static drift_buffer describe_stats(drift_stage *stage, double frame_milliseconds)
{
    drift_gpu_wait(stage->gpu);
    const drift_gpu_info info = drift_gpu_get_info(stage->gpu);
    const drift_render_stats stats = drift_render_get_stats(stage->renderer);
    const drift_gpu_stats gpu = drift_gpu_get_stats(stage->gpu);
    drift_buffer text = {.allocator = stage->allocator};
    drift_buffer_print(&text, "{\"backend\": \"%s\", \"device\": ", info.backend);
    drift_json_write_string(&text, info.device);
    drift_buffer_print(&text, ", \"fallback\": ");
    drift_json_write_string(&text, info.fallback ? info.fallback : "");
    drift_buffer_print(&text,
                       ", \"software\": %s,\n \"objects\": %u, \"visible\": %u, \"draws\": %u, "
                       "\"triangles\": %" PRIu64,
                       info.software ? "true" : "false", stats.objects, stats.visible, stats.draws,
                       stats.triangles);
    add_lights(&text, &stats);
    add_picture(&text, &stats, &info);
    drift_buffer_print(&text,
                       ",\n \"pipelines_created_in_play\": %" PRIu64 ", \"faults\": %" PRIu64,
                       stats.pipelines_created_in_play, gpu.faults);
    add_time(&text, ",\n ", "cpu_ms", stats.cpu_milliseconds);
    add_time(&text, ", ", "gpu_ms", stats.gpu_milliseconds);
    add_time(&text, ", ", "frame_ms", frame_milliseconds);
    add_passes(&text, &gpu);
    drift_buffer_print(&text, "}\n");
    return text;
}

static bool write_and_release(const char *path, drift_buffer *text, drift_error *error)
{
    const bool written = !path || drift_file_write(path, text->bytes, text->size, error);
    drift_buffer_release(text);
    return written;
}

bool drift_stats_write(drift_stage *stage, double frame_milliseconds, drift_error *error)
{
    if (!stage->options->stats) {
        return true;
    }
    drift_buffer text = describe_stats(stage, frame_milliseconds);
    return write_and_release(stage->options->stats, &text, error);
}

uint32_t drift_picture_frames(const drift_stage *stage)
{
    const drift_render_settings settings = drift_renderer_get_settings(stage->renderer);
    const drift_options *options = stage->options;
    return options->has_frames || options->lead_in ? options->frames
                                                   : drift_render_frames_to_settle(&settings);
}

// Sets `milliseconds` to the mean time of the later half, by when the first's loading is over. Only
// the first can be a cut.
static bool draw_frames(drift_stage *stage, drift_game *game, drift_game_frame *frame,
                        uint32_t count, double *milliseconds, drift_error *error)
{
    const uint32_t first_timed = count / 2;
    double start = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (i == first_timed) {
            drift_gpu_wait(stage->gpu);
            start = drift_clock_seconds();
        }
        if (!drift_game_draw(game, frame, error)) {
            return false;
        }
        frame->view.cut = false;
    }
    drift_gpu_wait(stage->gpu);
    *milliseconds = (drift_clock_seconds() - start) * MILLISECONDS_A_SECOND / (count - first_timed);
    return true;
}

static bool save_capture(drift_stage *stage, const char *path, drift_error *error)
{
    drift_image image;
    if (drift_render_poll_capture(stage->renderer, &image) != DRIFT_GPU_READY) {
        return drift_gpu_poll(stage->gpu, error) != DRIFT_GPU_FAILED &&
               drift_fail(error, DRIFT_ERROR_DEVICE,
                          "%s: the picture could not be read back from the GPU", path);
    }
    const uint64_t faults = drift_gpu_get_stats(stage->gpu).faults;
    const bool saved =
        faults == 0 ? drift_image_save(&image, path, error)
                    : drift_fail(error, DRIFT_ERROR_DEVICE,
                                 "%s: not written, since the GPU reported %" PRIu64 " faults", path,
                                 faults);
    drift_image_release(&image);
    return saved;
}

static bool write_after(drift_stage *stage, drift_game *game, drift_game_frame frame,
                        uint32_t before, const char *path, drift_error *error)
{
    // Reading a frame back slows it, so the times are of the one before when there is one.
    drift_buffer stats = {0};
    double milliseconds = 0;
    frame.view.cut |= !stage->options->lead_in;
    if (before > 0) {
        if (!draw_frames(stage, game, &frame, before, &milliseconds, error)) {
            return false;
        }
        stats = describe_stats(stage, milliseconds);
    }
    frame.capture = path && drift_path_has_extension(path, ".pfm") ? DRIFT_CAPTURE_RADIANCE
                                                                   : DRIFT_CAPTURE_PICTURE;
    if (!draw_frames(stage, game, &frame, 1, &milliseconds, error) ||
        (path && !save_capture(stage, path, error))) {
        drift_buffer_release(&stats);
        return false;
    }
    return before > 0 ? write_and_release(stage->options->stats, &stats, error)
                      : drift_stats_write(stage, milliseconds, error);
}

bool drift_picture_write(drift_stage *stage, drift_game *game, drift_game_frame frame,
                         const char *path, drift_error *error)
{
    const uint32_t count = drift_picture_frames(stage);
    if (!write_after(stage, game, frame, count - 1, path, error)) {
        return false;
    }
    // A script may have turned TAA on, which takes effect only as a picture is drawn.
    const uint32_t needed = drift_picture_frames(stage);
    return needed <= count || write_after(stage, game, frame, needed - 1, path, error);
}
