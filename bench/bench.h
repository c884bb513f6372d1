// The benchmarks' harness. A group is one file with one function, declared here and listed in
// main.c, which reports a row for each figure.
#ifndef DRIFT_BENCH_H
#define DRIFT_BENCH_H

#include "drift/base.h"

typedef struct bench_run {
    const char *program; // the path of this one; the examples are beside it
    int met, fell_short;
} bench_run;

// Less is better. One with no target is only shown.
typedef struct bench_figure {
    const char *name;
    double value;
    const char *unit;
    const char *peer; // its name and figure in the same run; NULL if there is none to link
    double target;
} bench_figure;

void bench_report(bench_run *run, bench_figure figure);
// For a figure that this machine cannot give.
void bench_skip(const char *name, const char *why);
// For one that it should have given. It counts as short.
void bench_fail(bench_run *run, const char *name, const char *why);
// A line under the last row, saying what was measured.
void bench_note(const char *format, ...) DRIFT_PRINTF(1, 2);
void bench_print_heading(void);

// The processor time of this thread, which other programs do not add to.
double bench_thread_milliseconds(void);
// For work on several threads, and whatever that is compared with.
double bench_wall_milliseconds(void);
// Sorts the samples.
double bench_median(double *samples, uint32_t count);

enum {
    BENCH_DEVICE_NAME_SIZE = 512
};
// Names the GPU that a game would get, or says why there is no real one.
bool bench_find_real_gpu(char name[BENCH_DEVICE_NAME_SIZE], drift_error *error);

void bench_render(bench_run *run);
void bench_lights(bench_run *run);
void bench_materials(bench_run *run);
void bench_animation(bench_run *run);
void bench_garments(bench_run *run);
void bench_gpu(bench_run *run);
void bench_physics(bench_run *run);
void bench_characters(bench_run *run);
void bench_vehicles(bench_run *run);
void bench_cloth(bench_run *run);
void bench_entities(bench_run *run);
void bench_script(bench_run *run);
void bench_script_game(bench_run *run);
void bench_assets(bench_run *run);
void bench_audio(bench_run *run);
void bench_web(bench_run *run);

#endif
