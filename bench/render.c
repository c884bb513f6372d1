// What a crowd of moving objects costs the processor: from the first draw to the end of the frame,
// with the sun's shadows, on the null back end.
#include "bench.h"

#include "drift/random.h"
#include "drift/render.h"

#define TARGET_MILLISECONDS 2.0
#define TARGET_GROWTH 12.0
#define FIELD_RADIUS 60.0f // most of it is within the shadows' reach
#define FIELD_HEIGHT 12.0f
#define EYE_RADIUS 45.0f

enum {
    FEW = 10000,
    MANY = 100000,
    MESHES = 5,
    MATERIALS = 100,
    MASKED_EVERY = 10, // of the materials
    BLENDED_EVERY = 25,
    TEXTURE_SIDE = 4,
    ROUNDS = 9,
    FRAMES_A_ROUND = 21,
};

typedef struct crowd {
    drift_renderer *renderer;
    uint32_t count, frames;
    drift_draw *draws;
    drift_object *objects; // NULL if they are drawn afresh each frame
    double milliseconds;   // the median frame of the best round
} crowd;

static void make_meshes(drift_renderer *renderer, drift_mesh meshes[MESHES])
{
    drift_geometry shapes[MESHES] = {
        drift_geometry_box(NULL, drift_vec3_splat(1)),
        drift_geometry_rounded_box(NULL, drift_vec3_make(1, 0.5f, 2), 0.1f, 2),
        drift_geometry_sphere(NULL, 0.5f, 16),
        drift_geometry_capsule(NULL, 0.3f, 1.8f, 12),
        drift_geometry_cylinder(NULL, 0.4f, 1, 12),
    };
    for (uint32_t i = 0; i < MESHES; ++i) {
        meshes[i] = drift_mesh_create(renderer, &shapes[i], NULL);
        drift_geometry_release(&shapes[i]);
    }
}

// Each has a texture of its own, so that no two can share a call.
static void make_materials(drift_renderer *renderer, drift_material materials[MATERIALS])
{
    for (uint32_t i = 0; i < MATERIALS; ++i) {
        uint8_t pixels[TEXTURE_SIDE * TEXTURE_SIDE * 4] = {(uint8_t)i};
        const drift_image image = {.width = TEXTURE_SIDE,
                                   .height = TEXTURE_SIDE,
                                   .format = DRIFT_IMAGE_RGBA8,
                                   .pixels = pixels};
        drift_material_desc desc = drift_material_defaults();
        desc.maps[DRIFT_MAP_COLOR].texture =
            drift_texture_create(renderer, &image, DRIFT_IMAGE_COLOR, NULL);
        desc.surface.alpha_mode = i % BLENDED_EVERY == 1  ? DRIFT_ALPHA_BLEND
                                  : i % MASKED_EVERY == 0 ? DRIFT_ALPHA_MASK
                                                          : DRIFT_ALPHA_OPAQUE;
        materials[i] = drift_material_create(renderer, &desc, NULL);
    }
}

static drift_affine random_place(drift_random *random)
{
    const float radius = FIELD_RADIUS * sqrtf(drift_random_range(random, 0, 1));
    const float angle = drift_random_range(random, 0, 2 * DRIFT_PIF);
    const float height = drift_random_range(random, 0, FIELD_HEIGHT);
    const float pitch = drift_random_range(random, -1, 1);
    const float scale = drift_random_range(random, 0.3f, 1);
    return drift_affine_make(
        drift_dvec3_make(radius * drift_cos(angle), height, radius * drift_sin(angle)),
        drift_quat_yaw_pitch(angle, pitch), drift_vec3_splat(scale));
}

static crowd make_crowd(drift_gpu *gpu, uint32_t count, bool retained)
{
    drift_renderer_desc desc = drift_renderer_defaults();
    desc.gpu = gpu;
    crowd made = {
        .renderer = drift_renderer_create(&desc, NULL),
        .count = count,
        .draws = drift_allocate(NULL, count, sizeof(drift_draw)),
        .objects = retained ? drift_allocate(NULL, count, sizeof(drift_object)) : NULL,
        .milliseconds = DBL_MAX,
    };
    drift_mesh meshes[MESHES];
    drift_material materials[MATERIALS];
    make_meshes(made.renderer, meshes);
    make_materials(made.renderer, materials);
    drift_random random = {1};
    for (uint32_t i = 0; i < count; ++i) {
        drift_draw *draw = &made.draws[i];
        *draw = drift_draw_defaults();
        draw->mesh = meshes[drift_random_below(&random, MESHES)];
        draw->material = materials[drift_random_below(&random, MATERIALS)];
        draw->transform = random_place(&random);
        if (retained) {
            made.objects[i] = drift_object_create(made.renderer, draw);
        }
    }
    return made;
}

static void release_crowd(crowd *each)
{
    drift_renderer_destroy(each->renderer);
    drift_free(NULL, each->draws);
    drift_free(NULL, each->objects);
}

// Every object turns, and circles the middle of the field one way or the other.
static void move(crowd *each)
{
    const drift_vec3 up = {0, 1, 0};
    const drift_affine turns[2] = {
        {.basis = drift_mat3_from_quat(drift_quat_axis_angle(up, 0.01f))},
        {.basis = drift_mat3_from_quat(drift_quat_axis_angle(up, -0.007f))},
    };
    for (uint32_t i = 0; i < each->count; ++i) {
        each->draws[i].transform = drift_affine_multiply(&turns[i % 2], &each->draws[i].transform);
    }
}

// From within the crowd, circling it and facing its middle.
static drift_view view_of(const crowd *each)
{
    const double angle = each->frames * 0.004;
    drift_view view = drift_view_defaults();
    view.position = drift_dvec3_make(EYE_RADIUS * drift_cos(angle), FIELD_HEIGHT,
                                     EYE_RADIUS * drift_sin(angle));
    view.rotation = drift_quat_look(drift_vec3_negate(drift_vec3_from(view.position)),
                                    drift_vec3_make(0, 1, 0));
    return view;
}

static bool time_frame(crowd *each, double *milliseconds, drift_error *error)
{
    move(each);
    const drift_view view = view_of(each);
    const drift_affine origin = drift_affine_identity();
    drift_light sun = drift_light_defaults();
    sun.direction = drift_vec3_make(-0.5f, -0.8f, -0.3f);
    drift_frame frame = drift_frame_defaults();
    frame.views = &view;
    frame.view_count = 1;
    frame.width = 1920;
    frame.height = 1080;

    const double start = bench_thread_milliseconds();
    for (uint32_t i = 0; i < each->count; ++i) {
        if (each->objects) {
            drift_object_update(each->renderer, each->objects[i], &each->draws[i]);
        } else {
            drift_render_draw(each->renderer, &each->draws[i]);
        }
    }
    drift_render_light(each->renderer, &sun, &origin);
    const bool drawn = drift_render_frame(each->renderer, &frame, error);
    *milliseconds = bench_thread_milliseconds() - start;
    each->frames += 1;
    return drawn;
}

static bool time_round(crowd *each, drift_render_stats *stats, drift_error *error)
{
    double samples[FRAMES_A_ROUND];
    for (uint32_t i = 0; i < FRAMES_A_ROUND; ++i) {
        if (!time_frame(each, &samples[i], error)) {
            return false;
        }
    }
    each->milliseconds = fmin(each->milliseconds, bench_median(samples, FRAMES_A_ROUND));
    *stats = drift_render_get_stats(each->renderer);
    return stats->objects == each->count ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "the renderer left some objects out");
}

static void compare_crowds(bench_run *run, drift_gpu *gpu, bool retained)
{
    const char *name = retained ? "render: 10,000 moving objects, retained"
                                : "render: 10,000 moving objects, drawn afresh";
    crowd few = make_crowd(gpu, FEW, retained);
    crowd many = make_crowd(gpu, MANY, retained);
    drift_render_stats of_few;
    drift_render_stats of_many;
    drift_error error = {.message = "the gpu layer skipped some calls"};
    bool timed = true;
    // In turn, so that a busy spell on the machine falls on both.
    for (uint32_t round = 0; timed && round < ROUNDS; ++round) {
        timed = time_round(&few, &of_few, &error) && time_round(&many, &of_many, &error);
    }
    if (timed && drift_gpu_get_stats(gpu).faults == 0) {
        bench_report(run, (bench_figure){name, few.milliseconds, "ms", NULL, TARGET_MILLISECONDS});
        bench_note("%d materials, %d meshes, sun shadows; %u in view, %u draws", MATERIALS, MESHES,
                   of_few.visible, of_few.draws);
        bench_report(run, (bench_figure){"render: 100,000 of them, against that",
                                         many.milliseconds / few.milliseconds, "times", NULL,
                                         TARGET_GROWTH});
        bench_note("%.2f ms; %u in view, %u draws", many.milliseconds, of_many.visible,
                   of_many.draws);
    } else {
        bench_fail(run, name, error.message);
    }
    release_crowd(&few);
    release_crowd(&many);
}

void bench_render(bench_run *run)
{
    drift_gpu_desc desc = drift_gpu_defaults();
    desc.backend = DRIFT_GPU_NULL;
    drift_gpu *gpu = drift_gpu_create(&desc, NULL);
    compare_crowds(run, gpu, false);
    compare_crowds(run, gpu, true);
    drift_gpu_destroy(gpu);
}
