// How the physics benchmark talks to each engine's program, which is started for one scene.
//
// In:  three 32-bit counts (parts, links, ticks), then the parts and links of scenes.h.
// Out: after each tick, a pose for each part; then the milliseconds spent stepping, as a double.
// The program then waits for its input to close, so that its peak memory can be read.
#ifndef DRIFT_BENCH_RUNNER_H
#define DRIFT_BENCH_RUNNER_H

#include "physics/scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define RUNNER_STEP (1.0f / 60)
#define RUNNER_FRICTION 0.6f
#define RUNNER_DENSITY 1000.0f
#define RUNNER_GRAVITY 9.81f

typedef struct runner_job {
    physics_scene scene;
    uint32_t ticks;
    scene_pose *poses;
} runner_job;

static inline void *runner_read(size_t count, size_t size)
{
    void *items = calloc(count + 1, size);
    if (!items || fread(items, size, count, stdin) != count) {
        exit(EXIT_FAILURE);
    }
    return items;
}

static inline runner_job runner_start(void)
{
    uint32_t *counts = (uint32_t *)runner_read(3, sizeof(uint32_t));
    runner_job job = {{NULL, NULL, counts[0], counts[1]}, counts[2], NULL};
    free(counts);
    job.scene.parts = (scene_part *)runner_read(job.scene.part_count, sizeof(scene_part));
    job.scene.links = (scene_link *)runner_read(job.scene.link_count, sizeof(scene_link));
    job.poses = (scene_pose *)calloc(job.scene.part_count + 1, sizeof(scene_pose));
    return job;
}

// The processor's time, which other programs do not add to.
static inline double runner_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// `read` fills the job's poses.
static inline int runner_play(runner_job *job, void *engine, void (*step)(void *),
                              void (*read)(void *, runner_job *))
{
    double spent = 0;
    for (uint32_t tick = 0; tick < job->ticks; ++tick) {
        const double start = runner_milliseconds();
        step(engine);
        spent += runner_milliseconds() - start;
        read(engine, job);
        fwrite(job->poses, sizeof(scene_pose), job->scene.part_count, stdout);
    }
    fwrite(&spent, sizeof(spent), 1, stdout);
    fflush(stdout);
    return getchar() == EOF ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
