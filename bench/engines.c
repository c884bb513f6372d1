#include "engines.h"

#include "base/file.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct child {
    pid_t id;
    FILE *input, *output;
} child;

static bool start_child(child *started, char *path)
{
    int down[2];
    int up[2];
    if (pipe(down) != 0 || pipe(up) != 0) {
        return false;
    }
    // A program that dies is then a failed write, and not the end of this one.
    signal(SIGPIPE, SIG_IGN);
    started->id = fork();
    if (started->id == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        close(up[0]);
        execv(path, (char *const[]){path, NULL});
        _exit(EXIT_FAILURE);
    }
    close(down[0]);
    close(up[1]);
    started->input = fdopen(down[1], "wb");
    started->output = fdopen(up[0], "rb");
    return started->id > 0;
}

static double peak_megabytes(pid_t id)
{
    static const char key[] = "VmHWM:";
    char line[256];
    snprintf(line, sizeof(line), "/proc/%ld/status", (long)id);
    FILE *status = fopen(line, "r");
    double kilobytes = 0;
    while (status && fgets(line, sizeof(line), status)) {
        kilobytes =
            strncmp(line, key, strlen(key)) == 0 ? strtod(line + strlen(key), NULL) : kilobytes;
    }
    if (status) {
        fclose(status);
    }
    return kilobytes / KILOBYTES_A_MEGABYTE;
}

static bool converse(const child *engine, const physics_scene *scene, scene_pose *poses,
                     bench_outcome *outcome)
{
    const uint32_t counts[] = {scene->part_count, scene->link_count, BENCH_TICKS};
    fwrite(counts, sizeof(counts), 1, engine->input);
    fwrite(scene->parts, sizeof(scene_part), scene->part_count, engine->input);
    fwrite(scene->links, sizeof(scene_link), scene->link_count, engine->input);
    fflush(engine->input);
    for (uint32_t tick = 0; tick < BENCH_TICKS; ++tick) {
        if (fread(poses, sizeof(*poses), scene->part_count, engine->output) != scene->part_count) {
            return false;
        }
        outcome->worst_gap = drift_max(outcome->worst_gap, worst_gap(scene, poses));
    }
    const bool timed = fread(&outcome->milliseconds, sizeof(double), 1, engine->output) == 1;
    outcome->milliseconds /= (double)BENCH_TICKS;
    outcome->megabytes = peak_megabytes(engine->id);
    outcome->top_drift = top_drift(scene, poses);
    outcome->mean_height = mean_height(scene, poses);
    outcome->escaped = escaped_parts(scene, poses);
    return timed;
}

bool bench_run_engine(const bench_run *run, const char *engine, const physics_scene *scene,
                      bench_outcome *outcome, drift_error *error)
{
    drift_arena arena = {0};
    char *path =
        drift_path_beside(&arena, drift_path_beside(&arena, run->program, "./peers/"), engine);
    const bool present = access(path, X_OK) == 0;
    child started;
    bool finished = present && start_child(&started, path);
    if (finished) {
        *outcome = (bench_outcome){0};
        finished = converse(&started, scene, DRIFT_ARENA_NEW(&arena, scene_pose, scene->part_count),
                            outcome);
        fclose(started.input);
        fclose(started.output);
        waitpid(started.id, NULL, 0);
    }
    drift_arena_release(&arena);
    return finished ||
           drift_fail(error, present ? DRIFT_ERROR_DEVICE : DRIFT_ERROR_FILE, "%s %s", engine,
                      present ? "stopped part way" : "is not installed: see scripts/build-peers");
}
