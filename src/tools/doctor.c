// Tries each part of the machine for real, and says how to mend what fails.
#include "drift/audio.h"
#include "tools/command.h"
#include "tools/shaders/compiler.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    TEST_SIDE = 8,
    MIDDLE_GREY_LEVEL = 188, // the sRGB encoding of 0.5
};

static void report(const char *verdict, const char *part, const char *detail)
{
    printf("%-8s%-12s%s\n", verdict, part, detail);
}

// Draws half a nit from all round, and reads it back.
static bool draw_grey(drift_renderer *renderer, drift_gpu *gpu, drift_error *error)
{
    const drift_view view = drift_view_defaults();
    drift_frame frame = drift_frame_defaults();
    frame.views = &view;
    frame.view_count = 1;
    frame.environment =
        (drift_environment){.type = DRIFT_ENVIRONMENT_UNIFORM, .color = drift_vec3_splat(0.5f)};
    frame.width = frame.height = TEST_SIDE;
    frame.capture = DRIFT_CAPTURE_PICTURE;
    if (!drift_render_frame(renderer, &frame, error)) {
        return false;
    }
    drift_gpu_wait(gpu);
    drift_image image;
    const int level = drift_render_poll_capture(renderer, &image) == DRIFT_GPU_READY
                          ? *(const uint8_t *)image.pixels
                          : 0;
    drift_image_release(&image);
    return (level >= MIDDLE_GREY_LEVEL - 2 && level <= MIDDLE_GREY_LEVEL + 2) ||
           drift_fail(error, DRIFT_ERROR_DEVICE,
                      "a test picture came back as level %d, not %d; update the GPU's driver",
                      level, MIDDLE_GREY_LEVEL);
}

static bool examine_picture(drift_gpu *gpu)
{
    drift_renderer_desc desc = drift_renderer_defaults();
    desc.gpu = gpu;
    desc.settings.exposure = 1;
    desc.settings.tone = DRIFT_TONE_NONE;
    drift_error error;
    drift_renderer *renderer = drift_renderer_create(&desc, &error);
    const bool drawn = renderer && draw_grey(renderer, gpu, &error);
    report(drawn ? "ok" : "failed", "picture", drawn ? "drawn and read back" : error.message);
    drift_renderer_destroy(renderer);
    return drawn;
}

static bool examine_gpu(drift_window *window)
{
    drift_error error;
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.window = window;
    drift_gpu *gpu = drift_gpu_create(&desc, &error);
    if (!gpu) {
        report("failed", "GPU", error.message);
        return false;
    }
    const drift_gpu_info info = drift_gpu_get_info(gpu);
    char detail[DRIFT_MESSAGE_SIZE];
    snprintf(detail, sizeof(detail), "%s on %s, %s%s", info.backend, info.device, info.driver,
             info.software ? "; this is the processor, so install your GPU's driver" : "");
    report(info.software ? "slow" : "ok", "GPU", detail);
    if (info.fallback) {
        report("absent", "Vulkan", info.fallback);
    }
    const bool drawn = examine_picture(gpu);
    drift_gpu_destroy(gpu);
    return drawn;
}

// The fallback matters only where Vulkan fails, so its absence is not a failure.
static void examine_gles(void)
{
    drift_error error;
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = DRIFT_GPU_GLES;
    drift_gpu *gpu = drift_gpu_create(&desc, &error);
    report(gpu ? "ok" : "absent", "GLES", gpu ? drift_gpu_get_info(gpu).device : error.message);
    drift_gpu_destroy(gpu);
}

static void ignore(void *user, drift_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

// A game runs on without one, so its absence is not a failure.
static void examine_sound(void)
{
    const drift_logger quiet = {ignore, NULL};
    drift_audio_desc desc = drift_audio_defaults();
    desc.logger = &quiet;
    drift_audio *audio = drift_audio_create(&desc, NULL);
    const char *silence = drift_audio_get_status(audio).silence;
    report(silence ? "absent" : "ok", "sound", silence ? silence : "a device opened");
    drift_audio_destroy(audio);
}

// Compiling one takes seconds, so this only looks for the programs.
static void examine_shaders(const char *part, uint32_t languages, const char *success)
{
    drift_error error;
    uint64_t stamp;
    const bool found = drift_shader_find_compilers(languages, &stamp, &error);
    report(found ? "ok" : "absent", part, found ? success : error.message);
}

// A line of `drift-bake --list-libraries`.
static void report_library(char *line)
{
    char *rest = NULL;
    const char *found = strtok_r(line, "\t\n", &rest);
    const char *name = strtok_r(NULL, "\t\n", &rest);
    const char *package = strtok_r(NULL, "\t\n", &rest);
    const char *use = strtok_r(NULL, "\t\n", &rest);
    if (use && strcmp(found, "yes") == 0) {
        report("ok", name, use);
    } else if (use) {
        char detail[DRIFT_MESSAGE_SIZE];
        snprintf(detail, sizeof(detail), "for %s, install %s and build again", use, package);
        report("absent", name, detail);
    }
}

// The list is short, so it fits in the pipe while this waits.
static void examine_baker(drift_arena *arena)
{
    int ends[2];
    if (pipe(ends) != 0) {
        report("failed", "baker", "no pipe could be made to ask it through");
        return;
    }
    drift_error error;
    int status;
    const pid_t child =
        drift_start_baker(arena, 1, (char *[]){"--list-libraries"}, ends[1], &error);
    close(ends[1]);
    const bool ran = child > 0 && drift_await_baker(child, &status, &error);
    report(ran ? "ok" : "absent", "baker",
           ran ? "drift-bake runs, and has what follows"
               : drift_arena_print(arena, "%s; `make` puts it in build/", error.message));
    FILE *list = fdopen(ends[0], "r");
    for (char line[DRIFT_MESSAGE_SIZE]; list && fgets(line, sizeof(line), list);) {
        report_library(line);
    }
    (void)(list ? fclose(list) : close(ends[0]));
}

static void examine_tools(void)
{
    drift_arena arena = {0};
    examine_baker(&arena);
    const char *blender = drift_process_find(&arena, "blender");
    report(blender ? "ok" : "absent", "Blender",
           blender ? blender
                   : "for USD, and a .blend with rigs or modifiers, install blender or put it in "
                     "PATH");
    drift_arena_release(&arena);
}

static int doctor(const drift_options *options)
{
    (void)options;
    char detail[DRIFT_MESSAGE_SIZE];
    drift_jobs *jobs = drift_jobs_create(NULL, 0);
    snprintf(detail, sizeof(detail), "Drift %s, with %u threads", drift_version(),
             drift_jobs_threads(jobs));
    drift_jobs_destroy(jobs);
    report("ok", "simulation", detail);
    report("ok", "files", "glTF 2.0, GLB and .drft; PNG, JPEG, Radiance HDR, DDS and KTX2; scenes");
    report("ok", "sound files", "WAV and Ogg Vorbis");

    drift_error error;
    drift_window_desc desc = drift_window_defaults();
    desc.width = desc.height = 8 * TEST_SIDE;
    drift_window *window = drift_window_create(&desc, &error);
    report(window ? "ok" : "absent", "window", window ? "opened" : error.message);
    const bool draws = examine_gpu(window);
    drift_window_destroy(window);
    examine_gles();
    examine_sound();
    examine_shaders("shaders", DRIFT_SHADER_NATIVE, "a game's own can be compiled");
    examine_shaders("web shaders", DRIFT_SHADER_WEB, "and for browsers too");
    examine_tools();
    return draws ? DRIFT_EXIT_SUCCESS : DRIFT_EXIT_BAD_INPUT;
}

const drift_subcommand drift_doctor_command = {
    .name = "doctor",
    .line = "Say what works on this machine, and how to mend the rest",
    .usage =
        {
            .program = "drift doctor",
            .summary = "Opens a window and a sound device, starts the GPU and draws a test "
                       "picture. It exits\nwith 1 if nothing can be drawn; having no display or no "
                       "sound is not a failure.",
            .example = "",
        },
    .run = doctor,
};
