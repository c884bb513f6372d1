// A large baked scene, from its file to the GPU's door, beside a plain read and three.js.
#include "bench.h"

#include "assets_scene.h"
#include "base/system.h"
#include "drift/assets.h"
#include "drift/drft.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TIMES_A_READ 3.0
#define TIMES_THREE 5.0
#define HEAP_SHARE 0.3
#define LONGEST_FRAME 4.0
#define PROPS_MEGABYTES 3.0
#define MEGABYTE 1e6

#define BAKED "build/peers/scene.drft"
#define SOURCE "build/peers/scene.glb"
#define PROPS "build/peers/props.obj"

enum {
    RUNS = 5,
    HEADER_SIZE = 16, // before each block, which keeps its alignment
    TEXT_SIZE = 64,
};

typedef struct meter {
    atomic_size_t held, peak;
} meter;

static void *metered(void *user, void *memory, size_t size)
{
    meter *heap = user;
    size_t *old = memory ? (size_t *)((char *)memory - HEADER_SIZE) : NULL;
    const size_t was = old ? *old : 0;
    const size_t held = atomic_fetch_add(&heap->held, size - was) + size - was;
    size_t peak = atomic_load(&heap->peak);
    while (held > peak && !atomic_compare_exchange_weak(&heap->peak, &peak, held)) {
    }
    if (size == 0) {
        free(old);
        return NULL;
    }
    size_t *block = realloc(old, size + HEADER_SIZE);
    if (!block) {
        abort();
    }
    *block = size;
    return (char *)block + HEADER_SIZE;
}

typedef struct outcome {
    double milliseconds, longest_frame, heap_bytes;
} outcome;

// Frames follow each other with no wait, so that only the loading is timed.
static bool load_once(outcome *result)
{
    meter heap = {0};
    const drift_allocator allocator = {metered, &heap};
    drift_gpu_desc gpu = drift_gpu_defaults();
    gpu.backend = DRIFT_GPU_NULL;
    drift_renderer_desc renderer_desc = drift_renderer_defaults();
    renderer_desc.allocator = &allocator;
    renderer_desc.gpu = drift_gpu_create(&gpu, NULL);
    drift_renderer *renderer = drift_renderer_create(&renderer_desc, NULL);
    drift_assets_desc desc = drift_assets_defaults();
    desc.allocator = &allocator;
    drift_assets *assets = drift_assets_create(&desc);
    drift_assets_set_renderer(assets, renderer, 1);

    *result = (outcome){0};
    const size_t before = atomic_load(&heap.held);
    const double start = bench_wall_milliseconds();
    const drift_asset scene = drift_assets_load_model(assets, BAKED);
    for (double last = start; drift_asset_get_status(assets, scene).state == DRIFT_ASSET_LOADING;) {
        drift_assets_update(assets);
        const double now = bench_wall_milliseconds();
        result->longest_frame = fmax(result->longest_frame, now - last);
        last = now;
    }
    result->milliseconds = bench_wall_milliseconds() - start;
    result->heap_bytes = (double)(atomic_load(&heap.peak) - before);
    const bool ready = drift_asset_render_model(assets, scene).generation;
    drift_assets_destroy(assets);
    drift_renderer_destroy(renderer);
    drift_gpu_destroy(renderer_desc.gpu);
    return ready;
}

// All of it into memory, as a loader that maps nothing must begin.
static double read_once(size_t size)
{
    const double start = bench_wall_milliseconds();
    FILE *file = fopen(BAKED, "rb");
    char *bytes = malloc(size);
    const bool whole = file && bytes && fread(bytes, 1, size, file) == size;
    const double milliseconds = bench_wall_milliseconds() - start;
    free(bytes);
    if (file) {
        fclose(file);
    }
    return whole ? milliseconds : 0;
}

static double size_of(const char *path)
{
    drift_file_status status;
    return drift_system_status(path, &status) ? (double)status.size : 0;
}

// 0 if it cannot be run.
static double time_three(void)
{
    char line[TEXT_SIZE] = "";
    double milliseconds = 0;
    FILE *output = popen("node bench/peers/three_loader.js " SOURCE " 2>/dev/null", "r");
    const bool read = output && fgets(line, sizeof(line), output);
    line[strcspn(line, "\n")] = 0;
    const bool done =
        output && pclose(output) == 0 && read && drift_parse_numbers(line, &milliseconds, 1) == 1;
    return done ? milliseconds : 0;
}

static void report(bench_run *run, const char *kind, const char *what, bench_figure figure)
{
    char name[2 * TEXT_SIZE];
    snprintf(name, sizeof(name), "assets, %s: %s", kind, what);
    figure.name = name;
    bench_report(run, figure);
}

static void measure(bench_run *run, const char *kind, double three)
{
    const double size = size_of(BAKED);
    double loads[RUNS];
    double reads[RUNS];
    double frames[RUNS];
    outcome last = {0};
    for (uint32_t i = 0; i < RUNS; ++i) {
        reads[i] = read_once((size_t)size);
        if (!load_once(&last)) {
            bench_fail(run, kind, "the scene did not load");
            return;
        }
        loads[i] = last.milliseconds;
        frames[i] = last.longest_frame;
    }
    const double load = bench_median(loads, RUNS);
    const double read = bench_median(reads, RUNS);
    char peer[TEXT_SIZE];
    snprintf(peer, sizeof(peer), "a read %.0f", read);
    report(run, kind, "ready to draw", (bench_figure){NULL, load, "ms", peer, TIMES_A_READ * read});
    bench_note("%.0f MB: %d triangles, and %d BC7 maps of %d squared with mips", size / MEGABYTE,
               BENCH_SCENE_TRIANGLES, BENCH_SCENE_MESHES, BENCH_SCENE_MAP_SIDE);
    if (three > 0) {
        snprintf(peer, sizeof(peer), "three.js %.0f", three);
        report(run, kind, "against glTF",
               (bench_figure){NULL, load, "ms", peer, three / TIMES_THREE});
    }
    report(
        run, kind, "peak heap",
        (bench_figure){NULL, last.heap_bytes / MEGABYTE, "MB", NULL, HEAP_SHARE * size / MEGABYTE});
    report(run, kind, "longest frame",
           (bench_figure){NULL, bench_median(frames, RUNS), "ms", NULL, LONGEST_FRAME});
}

static void measure_props(bench_run *run)
{
    const char *name = "assets: 10,000 repeated props, baked";
    if (!bench_write_props(PROPS) ||
        system("build/drift bake " PROPS " -o " BAKED " >/dev/null") != 0) {
        bench_fail(run, name, "`build/drift bake` failed");
    } else {
        bench_report(run,
                     (bench_figure){name, size_of(BAKED) / MEGABYTE, "MB", NULL, PROPS_MEGABYTES});
        bench_note("from an OBJ of %.0f MB, in which each is turned, moved and written out",
                   size_of(PROPS) / MEGABYTE);
    }
    remove(PROPS);
}

void bench_assets(bench_run *run)
{
    drift_error error;
    drift_model *scene = bench_make_scene();
    if (!drift_folder_make("build/peers", &error) || !bench_write_glb(scene, SOURCE, &error)) {
        bench_fail(run, "assets", error.message);
        drift_model_destroy(scene);
        return;
    }
    const double three = time_three();
    if (three == 0) {
        bench_skip("assets: against three.js",
                   "it is not in build/peers; use `make bench`, from the project's root");
    }
    for (int exact = 0; exact < 2; ++exact) {
        if (drift_drft_save(scene, BAKED, &(drift_drft_writing){.quantise = !exact}, &error)) {
            measure(run, exact ? "exact" : "quantised", three);
        } else {
            bench_fail(run, "assets", error.message);
        }
    }
    drift_model_destroy(scene);
    measure_props(run);
    remove(SOURCE);
    remove(BAKED);
}
