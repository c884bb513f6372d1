// The examples' frames, off screen, on a real GPU.
#include "bench.h"

#include "base/file.h"
#include "base/json.h"
#include "drift/gpu.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FRAME_NAME "gpu: first-game at 1920x1080, a whole frame"
#define TARGET_MILLISECONDS 16.7
#define UPSCALE_NAME "gpu: night-market at 2560x1440, DriftTR at 2"
#define TARGET_SHARE 0.6 // of the frame without it

enum {
    MOST_ARGUMENTS = 48
};

bool bench_find_real_gpu(char name[BENCH_DEVICE_NAME_SIZE], drift_error *error)
{
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.cache_pipelines = false;
    drift_gpu *gpu = drift_gpu_create(&desc, error);
    if (!gpu) {
        return false;
    }
    const drift_gpu_info info = drift_gpu_get_info(gpu);
    snprintf(name, BENCH_DEVICE_NAME_SIZE, "%s, %s", info.device, info.driver);
    drift_gpu_destroy(gpu);
    return !info.software || drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                                        "it needs a real GPU, and this is software: %s", name);
}

// What it prints on standard output is dropped, to keep the table whole.
static bool run_program(char *const *arguments, drift_error *error)
{
    if (access(arguments[0], X_OK) != 0) {
        return drift_fail(error, DRIFT_ERROR_FILE, "cannot run %s: %s", arguments[0],
                          strerror(errno));
    }
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execv(arguments[0], arguments);
        _exit(EXIT_FAILURE);
    }
    int status;
    return (child > 0 && waitpid(child, &status, 0) == child && status == 0) ||
           drift_fail(error, DRIFT_ERROR_DEVICE, "%s failed", arguments[0]);
}

// Returns the game's statistics. `command` is an example's name and its options, between spaces.
static const drift_json *play(const bench_run *run, const char *command, drift_arena *arena,
                              drift_error *error)
{
    const char *temporary = getenv("TMPDIR");
    drift_buffer folder = {0};
    drift_buffer_print(&folder, "%s/drift-bench-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder.bytes)) {
        drift_fail(error, DRIFT_ERROR_FILE, "cannot make %s: %s", folder.bytes, strerror(errno));
        drift_buffer_release(&folder);
        return NULL;
    }
    drift_buffer_print(&folder, "/");
    char *words = drift_arena_print(arena, "./examples/%s", command);
    char *game = drift_path_beside(arena, run->program, strtok(words, " "));
    char *picture = drift_path_beside(arena, folder.bytes, "frame.png");
    char *stats = drift_path_beside(arena, folder.bytes, "stats.json");
    char *arguments[MOST_ARGUMENTS] = {game,      "--screenshot", picture,
                                       "--stats", stats,          "--headless"};
    for (char **last = arguments + 5; *last && last < arguments + MOST_ARGUMENTS - 2; ++last) {
        last[1] = strtok(NULL, " ");
    }
    drift_bytes bytes;
    const bool played =
        run_program(arguments, error) && drift_file_read(arena, stats, &bytes, error);
    remove(picture);
    remove(stats);
    remove(folder.bytes);
    drift_buffer_release(&folder);
    return played ? drift_json_parse(arena, stats, bytes.data, bytes.size, error) : NULL;
}

static void report(bench_run *run, const drift_json *stats, const char *key, const char *name,
                   double target)
{
    const drift_json *value = drift_json_find(stats, key);
    if (value && value->type == DRIFT_JSON_NUMBER && value->number > 0) {
        bench_report(run, (bench_figure){name, value->number, "ms", NULL, target});
    } else {
        bench_fail(run, name, "the game's statistics do not give this time");
    }
}

static void note_passes(const char *name, const drift_json *stats)
{
    const drift_json *passes = drift_json_find(stats, "passes_ms");
    drift_buffer text = {0};
    drift_buffer_print(&text, "%s, %.2f ms:", name, drift_json_find(stats, "gpu_ms")->number);
    for (uint32_t i = 0; i < passes->count; ++i) {
        drift_buffer_print(&text, " %s %.2f;", passes->items[i].key, passes->items[i].number);
    }
    bench_note("%s", text.bytes);
    drift_buffer_release(&text);
}

static void bench_upscale(bench_run *run, drift_arena *arena)
{
    static const struct {
        const char *name, *options;
    } ways[] = {
        {"MSAA", "--set antialias=msaa"},
        {"DriftTR at 2", "--set antialias=taa --set upscale=2"},
        {"DriftTR at 1.5", "--set antialias=taa --set upscale=1.5"},
        {"TAA", "--set antialias=taa"},
        {"TAA and every effect",
         "--set antialias=taa --set bloom=true --set focus_blur=0.01 --set motion_blur=0.5 --set "
         "speed_blur=0.5 "
         "--set local_exposure=0.3 --set fringe=0.004 --set vignette=0.3 --set grain=0.03"},
    };
    double milliseconds[DRIFT_COUNT(ways)];
    for (uint32_t i = 0; i < DRIFT_COUNT(ways); ++i) {
        drift_error error;
        // Too few frames for any pixel to have come to rest, which would cost less.
        const char *command = drift_arena_print(
            arena, "night-market --ticks 0 --size 2560x1440 --quality high --frames 24 %s",
            ways[i].options);
        const drift_json *stats = play(run, command, arena, &error);
        if (!stats) {
            bench_fail(run, UPSCALE_NAME, error.message);
            return;
        }
        milliseconds[i] = drift_json_find(stats, "frame_ms")->number;
        note_passes(ways[i].name, stats);
    }
    bench_report(run, (bench_figure){UPSCALE_NAME, milliseconds[1] / milliseconds[0], "of MSAA's",
                                     NULL, TARGET_SHARE});
}

void bench_gpu(bench_run *run)
{
    drift_error error;
    char device[BENCH_DEVICE_NAME_SIZE];
    if (!bench_find_real_gpu(device, &error)) {
        bench_skip(FRAME_NAME, error.message);
        bench_skip(UPSCALE_NAME, error.message);
        return;
    }
    drift_arena arena = {0};
    const drift_json *stats =
        play(run, "first-game --demo --ticks 420 --size 1920x1080 --frames 600", &arena, &error);
    if (stats) {
        report(run, stats, "frame_ms", FRAME_NAME, TARGET_MILLISECONDS);
        bench_note("on %s", device);
        report(run, stats, "gpu_ms", "gpu: the GPU's part", 0);
        report(run, stats, "cpu_ms", "gpu: the processor's part", 0);
    } else {
        bench_fail(run, FRAME_NAME, error.message);
    }
    bench_upscale(run, &arena);
    drift_arena_release(&arena);
}
