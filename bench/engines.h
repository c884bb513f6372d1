// Runs a physics scene in one engine's program, as peers/runner.h describes.
#ifndef DRIFT_BENCH_ENGINES_H
#define DRIFT_BENCH_ENGINES_H

#include "bench.h"
#include "physics/scenes.h"

#define KILOBYTES_A_MEGABYTE 1024.0

enum {
    BENCH_TICKS = 300
};

typedef struct bench_outcome {
    double milliseconds;          // a tick
    double megabytes;             // the whole program's peak
    float top_drift, mean_height; // at the end
    float worst_gap;              // of any tick
    uint32_t escaped;
} bench_outcome;

// `engine` names a program in the folder `peers`. DRIFT_ERROR_FILE means that it is not there.
bool bench_run_engine(const bench_run *run, const char *engine, const physics_scene *scene,
                      bench_outcome *outcome, drift_error *error);

#endif
