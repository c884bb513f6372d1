// A runner's cape of 4,500 particles and 40,000 bound vertices: alone, and fifteen of them.
#include "../tests/render/caped.h"
#include "bench.h"

#include <stdio.h>
#include <string.h>

#define PROCESSOR_TARGET 4.0 // milliseconds
#define GPU_TARGET 0.65
#define STEP (1.0f / 60)

enum {
    PARTICLE_COLUMNS = 60,
    PARTICLE_ROWS = 75,
    VERTICES_A_SIDE = 200,
    CROWD = 15,
    WARM_FRAMES = 30,
    FRAMES = 181,
};

typedef struct wardrobe {
    drift_geometry mesh;
    drift_tailoring tailoring;
} wardrobe;

// In milliseconds; 0 for a device with no timestamps, or a run with a fault.
typedef struct times {
    double processor, gpu;
} times;

static double time_on_gpu(drift_gpu *gpu)
{
    drift_gpu_wait(gpu);
    const drift_gpu_stats stats = drift_gpu_get_stats(gpu);
    double sum = 0;
    for (uint32_t i = 0; i < stats.timing_count; ++i) {
        sum += strcmp(stats.timings[i].label, "garments") == 0 ? stats.timings[i].milliseconds : 0;
    }
    return sum;
}

// Each frame takes one step. The garments are dealt out among the sets.
static times play(drift_gpu *gpu, const wardrobe *clothes, bool compute, uint32_t count,
                  uint32_t set_count)
{
    drift_renderer_desc desc = drift_renderer_defaults();
    desc.gpu = gpu;
    drift_renderer *renderer = drift_renderer_create(&desc, NULL);
    if (!renderer) {
        return (times){0};
    }
    drift_garment_stepping stepping = drift_garment_stepping_defaults();
    stepping.compute = compute;
    drift_garment_set *sets[CROWD] = {0};
    drift_garment capes[CROWD];
    bool sound = true;
    for (uint32_t i = 0; sound && i < count; ++i) {
        sets[i] = i < set_count ? drift_garment_set_create(renderer, &stepping, NULL)
                                : sets[i % set_count];
        capes[i] = sets[i]
                       ? drift_garment_create(sets[i], &clothes->tailoring, &clothes->mesh, NULL)
                       : (drift_garment){0};
        sound = capes[i].generation;
    }
    drift_frame frame = drift_frame_defaults();
    frame.width = frame.height = 64;
    double processor[WARM_FRAMES + FRAMES] = {0};
    double device[WARM_FRAMES + FRAMES] = {0};
    for (uint32_t turn = 0; sound && turn < WARM_FRAMES + FRAMES; ++turn) {
        drift_joint_matrix palette[CAPED_JOINTS];
        const drift_garment_pose pose = caped_pose(STEP * (float)turn, palette);
        const double start = bench_thread_milliseconds();
        for (uint32_t i = 0; i < count; ++i) {
            sound &= drift_garment_set_pose(sets[i], capes[i], &pose, NULL);
        }
        for (uint32_t i = 0; i < set_count; ++i) {
            drift_garment_set_advance(sets[i], STEP);
        }
        processor[turn] = bench_thread_milliseconds() - start;
        sound &= drift_render_frame(renderer, &frame, NULL);
        device[turn] = time_on_gpu(gpu);
    }
    for (uint32_t i = 0; i < set_count; ++i) {
        drift_garment_set_destroy(sets[i]);
    }
    drift_renderer_destroy(renderer);
    return sound && drift_gpu_get_stats(gpu).faults == 0
               ? (times){bench_median(processor + WARM_FRAMES, FRAMES),
                         bench_median(device + WARM_FRAMES, FRAMES)}
               : (times){0};
}

static void report(bench_run *run, const char *name, double milliseconds, const char *peer,
                   double target)
{
    if (milliseconds > 0) {
        bench_report(run, (bench_figure){name, milliseconds, "ms", peer, target});
    } else {
        bench_fail(run, name, "it did not run, or the device gave no time");
    }
}

static void on_the_processor(bench_run *run, const wardrobe *clothes)
{
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = DRIFT_GPU_NULL;
    drift_gpu *gpu = drift_gpu_create(&desc, NULL);
    report(run, "garments: a cape, on one core", play(gpu, clothes, false, 1, 1).processor, NULL,
           PROCESSOR_TARGET);
    bench_note("%u particles, %u links, %u colliders and %u bound vertices; a step of %u substeps, "
               "without the driver's copy of the vertices",
               clothes->tailoring.particle_count, clothes->tailoring.link_count,
               clothes->tailoring.collider_count, clothes->mesh.vertex_count,
               drift_garment_stepping_defaults().substeps);
    drift_gpu_destroy(gpu);
}

static void on_the_gpu(bench_run *run, const wardrobe *clothes)
{
    const char *alone = "garments: a cape, on the GPU";
    const char *together = "garments: 15 as a set, on the GPU";
    char name[BENCH_DEVICE_NAME_SIZE];
    drift_error error;
    const drift_gpu_desc desc = drift_gpu_defaults();
    drift_gpu *gpu = bench_find_real_gpu(name, &error) ? drift_gpu_create(&desc, &error) : NULL;
    if (!gpu || !drift_gpu_get_info(gpu).compute) {
        bench_skip(alone, gpu ? "this GPU has no compute shaders" : error.message);
        bench_skip(together, "the same");
        drift_gpu_destroy(gpu);
        return;
    }
    report(run, alone, play(gpu, clothes, true, 1, 1).gpu, NULL, GPU_TARGET);
    bench_note("%s; on one core with the upload, %.2f ms", name,
               play(gpu, clothes, false, 1, 1).processor);
    const double apart = play(gpu, clothes, true, CROWD, CROWD).gpu;
    char peer[32];
    snprintf(peer, sizeof(peer), "apart %.2f", apart);
    report(run, together, play(gpu, clothes, true, CROWD, 1).gpu, peer, apart);
    drift_gpu_destroy(gpu);
}

void bench_garments(bench_run *run)
{
    drift_geometry sheet = caped_cape(PARTICLE_COLUMNS, PARTICLE_ROWS);
    wardrobe clothes = {.mesh = caped_cape(VERTICES_A_SIDE, VERTICES_A_SIDE)};
    clothes.tailoring = caped_tailoring(&clothes.mesh, &sheet);
    on_the_processor(run, &clothes);
    on_the_gpu(run, &clothes);
    drift_tailoring_release(&clothes.tailoring);
    drift_geometry_release(&clothes.mesh);
    drift_geometry_release(&sheet);
}
