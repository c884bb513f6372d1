// Recorded lists, revealing materials, and streaming a mesh, on the null back end.
#include "bench.h"

#include "drift/random.h"
#include "drift/surfaces.h"

#define TARGET_MICROSECONDS 20

enum {
    DRAWS = 412,
    MESHES = 4,
    STREET_MATERIALS = 12,
    REVEALED = 50,
    FRAMES = 2001,
};

typedef enum way {
    EMPTY,
    LISTED,
    AFRESH,
    WAYS,
} way;

static drift_renderer *open_renderer(drift_gpu *gpu)
{
    drift_renderer_desc desc = drift_renderer_defaults();
    desc.gpu = gpu;
    return drift_renderer_create(&desc, NULL);
}

static drift_mesh make_box(drift_renderer *renderer, float height)
{
    drift_geometry box = drift_geometry_rounded_box(NULL, drift_vec3_make(1, height, 1), 0.1f, 2);
    const drift_mesh mesh = drift_mesh_create(renderer, &box, NULL);
    drift_geometry_release(&box);
    return mesh;
}

// With a texture of its own, so that no two can share a call.
static drift_material_desc textured(drift_renderer *renderer)
{
    const drift_image image = {
        .width = 1, .height = 1, .format = DRIFT_IMAGE_RGBA8, .pixels = (uint8_t[]){1, 2, 3, 4}};
    drift_material_desc desc = drift_material_defaults();
    desc.maps[DRIFT_MAP_COLOR].texture =
        drift_texture_create(renderer, &image, DRIFT_IMAGE_COLOR, NULL);
    return desc;
}

// All of the draws are in view, under a sun.
static drift_render_stats draw_frame(drift_renderer *renderer)
{
    drift_view view = drift_view_defaults();
    view.position = drift_dvec3_make(0, 2, 60);
    drift_light sun = drift_light_defaults();
    sun.direction = drift_vec3_make(-0.5f, -0.8f, -0.3f);
    const drift_affine origin = drift_affine_identity();
    drift_frame frame = drift_frame_defaults();
    frame.views = &view;
    frame.view_count = 1;
    frame.width = 1920;
    frame.height = 1080;
    drift_render_light(renderer, &sun, &origin);
    drift_render_frame(renderer, &frame, NULL);
    return drift_render_get_stats(renderer);
}

static void make_street(drift_renderer *renderer, drift_draw draws[DRAWS], uint32_t material_count)
{
    drift_mesh meshes[MESHES];
    for (uint32_t i = 0; i < MESHES; ++i) {
        meshes[i] = make_box(renderer, 1 + (float)i);
    }
    drift_random random = {1};
    for (uint32_t i = 0; i < DRAWS; ++i) {
        draws[i] = drift_draw_defaults();
        draws[i].mesh = meshes[drift_random_below(&random, MESHES)];
        if (i < material_count) {
            const drift_material_desc desc = textured(renderer);
            draws[i].material = drift_material_create(renderer, &desc, NULL);
        }
        draws[i].material = draws[i % material_count].material;
        draws[i].transform.origin.x = drift_random_range(&random, -20, 20);
        draws[i].transform.origin.z = drift_random_range(&random, -20, 20);
    }
}

// What each way adds to a whole frame. Each has a renderer, so that its shadow maps are kept.
static void time_street(drift_gpu *gpu, uint32_t material_count, double microseconds[WAYS],
                        uint32_t *batches)
{
    drift_renderer *renderers[WAYS];
    drift_draw *draws = drift_allocate(NULL, (size_t)WAYS * DRAWS, sizeof(*draws));
    double(*samples)[FRAMES] = drift_allocate(NULL, WAYS, sizeof(*samples));
    for (uint32_t each = 0; each < WAYS; ++each) {
        renderers[each] = open_renderer(gpu);
        make_street(renderers[each], draws + each * DRAWS, material_count);
    }
    const drift_draw_list list =
        drift_draw_list_create(renderers[LISTED], draws + (size_t)LISTED * DRAWS, DRAWS, NULL);
    const drift_draw placing = drift_draw_defaults();
    for (uint32_t turn = 0; turn < WAYS * FRAMES; ++turn) {
        const way each = turn % WAYS;
        const double start = bench_wall_milliseconds();
        if (each == LISTED) {
            drift_render_list(renderers[each], list, &placing);
        }
        for (uint32_t i = 0; each == AFRESH && i < DRAWS; ++i) {
            drift_render_draw(renderers[each], &draws[each * DRAWS + i]);
        }
        const drift_render_stats stats = draw_frame(renderers[each]);
        samples[each][turn / WAYS] = 1000 * (bench_wall_milliseconds() - start);
        *batches = each == LISTED ? stats.visible : *batches;
    }
    for (uint32_t each = 0; each < WAYS; ++each) {
        microseconds[each] =
            bench_median(samples[each], FRAMES) - bench_median(samples[EMPTY], FRAMES);
        drift_renderer_destroy(renderers[each]);
    }
    drift_free(NULL, samples);
    drift_free(NULL, draws);
}

static void replay_lists(bench_run *run, drift_gpu *gpu)
{
    double microseconds[WAYS];
    uint32_t batches = 0;
    time_street(gpu, STREET_MATERIALS, microseconds, &batches);
    bench_report(run, (bench_figure){"materials: a list of 412 draws, in a frame",
                                     microseconds[LISTED], "us", NULL, TARGET_MICROSECONDS});
    bench_note("%d meshes and %d textures make %u batches; drawn afresh, %.1f us", MESHES,
               STREET_MATERIALS, batches, microseconds[AFRESH]);
    time_street(gpu, DRAWS, microseconds, &batches);
    bench_report(run, (bench_figure){"materials: the same, with no two alike", microseconds[LISTED],
                                     "us", NULL, 0});
    bench_note("%u batches; drawn afresh, %.1f us", batches, microseconds[AFRESH]);
}

static drift_material varied_material(drift_renderer *renderer, uint32_t index)
{
    const drift_surface_effect effect = drift_surface_effect_defaults();
    drift_material_desc desc = textured(renderer);
    desc.surface.alpha_mode = index % 4;
    desc.surface.shading = index / 4 % 4;
    desc.surface.double_sided = index % 3 == 0;
    desc.surface.transmission = index % 5 == 0;
    desc.surface.projection = index % 7 % 3;
    desc.surface.sway = index % 11 == 0;
    desc.effects = &effect;
    desc.effect_count = index % 13 == 0;
    return drift_material_create(renderer, &desc, NULL);
}

static void reveal_materials(bench_run *run, drift_gpu *gpu)
{
    const char *name = "materials: pipelines made on revealing 50";
    drift_renderer *renderer = open_renderer(gpu);
    const uint64_t before = drift_gpu_get_stats(gpu).pipelines_created;
    drift_material materials[REVEALED];
    for (uint32_t i = 0; i < REVEALED; ++i) {
        materials[i] = varied_material(renderer, i);
    }
    const uint64_t loaded = drift_gpu_get_stats(gpu).pipelines_created - before;
    drift_draw draw = drift_draw_defaults();
    draw.mesh = make_box(renderer, 1);
    draw_frame(renderer);
    for (uint32_t i = 0; i < REVEALED; ++i) {
        draw.material = materials[i];
        draw.fade = i % 2 ? 0.5f : 0;
        draw.transform.basis.x.x = i % 3 ? 1 : -1;
        drift_render_draw(renderer, &draw);
    }
    const drift_render_stats stats = draw_frame(renderer);
    if (stats.visible == REVEALED && drift_gpu_get_stats(gpu).faults == 0) {
        bench_report(run,
                     (bench_figure){name, (double)stats.pipelines_created_in_play, "", NULL, 0.5});
        bench_note("loading them made %llu", (unsigned long long)loaded);
    } else {
        bench_fail(run, name, "some were not drawn");
    }
    drift_renderer_destroy(renderer);
}

static void stream_mesh(bench_run *run, drift_gpu *gpu)
{
    drift_renderer *renderer = open_renderer(gpu);
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 502);
    double start = bench_thread_milliseconds();
    const drift_mesh mesh = drift_mesh_begin_upload(renderer, &ball, NULL);
    double slowest = 0;
    uint32_t steps = 0;
    for (drift_gpu_progress progress = DRIFT_GPU_PENDING; progress == DRIFT_GPU_PENDING; ++steps) {
        progress = drift_mesh_upload_step(renderer, mesh, NULL);
        slowest = fmax(slowest, bench_thread_milliseconds() - start);
        start = bench_thread_milliseconds();
    }
    bench_report(run, (bench_figure){"materials: the slowest step of a streamed mesh", slowest,
                                     "ms", NULL, 0});
    bench_note("%u triangles in %u steps", ball.index_count / 3, steps);
    drift_geometry_release(&ball);
    drift_renderer_destroy(renderer);
}

void bench_materials(bench_run *run)
{
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = DRIFT_GPU_NULL;
    drift_gpu *gpu = drift_gpu_create(&desc, NULL);
    replay_lists(run, gpu);
    reveal_materials(run, gpu);
    stream_mesh(run, gpu);
    drift_gpu_destroy(gpu);
}
