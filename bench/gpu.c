// The first game's frame at 1080p, off screen, on a real GPU.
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

// Returns the game's statistics.
static const drift_json *play(const bench_run *run, drift_arena *arena, drift_error *error)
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
    char *game = drift_path_beside(arena, run->program, "./examples/first-game");
    char *picture = drift_path_beside(arena, folder.bytes, "frame.png");
    char *stats = drift_path_beside(arena, folder.bytes, "stats.json");
    char *const arguments[] = {game,     "--headless", "--demo",   "--ticks", "420",
                               "--size", "1920x1080",  "--frames", "600",     "--screenshot",
                               picture,  "--stats",    stats,      NULL};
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

void bench_gpu(bench_run *run)
{
    drift_error error;
    char device[BENCH_DEVICE_NAME_SIZE];
    if (!bench_find_real_gpu(device, &error)) {
        bench_skip(FRAME_NAME, error.message);
        return;
    }
    drift_arena arena = {0};
    const drift_json *stats = play(run, &arena, &error);
    if (stats) {
        report(run, stats, "frame_ms", FRAME_NAME, TARGET_MILLISECONDS);
        bench_note("on %s", device);
        report(run, stats, "gpu_ms", "gpu: the GPU's part", 0);
        report(run, stats, "cpu_ms", "gpu: the processor's part", 0);
    } else {
        bench_fail(run, FRAME_NAME, error.message);
    }
    drift_arena_release(&arena);
}
