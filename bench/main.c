// bench [GROUP]: runs every group of benchmarks, or one. Exits with 1 if a figure is short.
#include "bench.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(bench_run *run);
} groups[] = {
    {"render", bench_render},         {"lights", bench_lights},
    {"materials", bench_materials},   {"gpu", bench_gpu},
    {"physics", bench_physics},       {"entities", bench_entities},
    {"script", bench_script},         {"web", bench_web},
    {"animation", bench_animation},   {"garments", bench_garments},
    {"characters", bench_characters}, {"vehicles", bench_vehicles},
    {"assets", bench_assets},         {"audio", bench_audio},
};

static bool is_group(const char *name)
{
    bool found = false;
    for (uint32_t i = 0; i < DRIFT_COUNT(groups); ++i) {
        found |= strcmp(name, groups[i].name) == 0;
    }
    return found;
}

static void print_usage(void)
{
    fputs("usage: bench [GROUP]\nThe groups are:", stderr);
    for (uint32_t i = 0; i < DRIFT_COUNT(groups); ++i) {
        fprintf(stderr, " %s", groups[i].name);
    }
    fputs("\n", stderr);
}

int main(int count, char **arguments)
{
    const char *only = count > 1 ? arguments[1] : NULL;
    if (count > 2 || (only && !is_group(only))) {
        print_usage();
        return 2;
    }
    bench_run run = {.program = arguments[0]};
    setvbuf(stdout, NULL, _IOLBF, 0);
    bench_print_heading();
    for (uint32_t i = 0; i < DRIFT_COUNT(groups); ++i) {
        if (!only || strcmp(only, groups[i].name) == 0) {
            groups[i].run(&run);
        }
    }
    printf("%d met, %d short\n", run.met, run.fell_short);
    return run.fell_short > 0;
}
