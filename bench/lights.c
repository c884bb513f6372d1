// What lamps cost: to choose and bin, on the null back end, and to shade at 1080p, on a real GPU.
#include "bench.h"

#include "drift/random.h"
#include "drift/render.h"

#define CHOICE_NAME "lights: choosing and binning 1,024 of 10,000"
#define SHADING_NAME "lights: 320 lamps at 1080p, against 16"
#define CHOICE_TARGET 1.0
#define SHADING_TARGET 2.0
#define LAMP_RANGE 8.0f
#define LAMP_HEIGHT 2.0f
#define LAMP_SPACING 3.7f // at which sixteen or fewer reach any point

enum {
    CROWD = 10000,
    COLUMNS = 20,
    ROWS = 16,
    FEW_SIDE = 4,
    WARMING_FRAMES = 40,
    FRAMES = 201,
};

typedef struct plaza {
    drift_renderer *renderer;
    drift_gpu *gpu;
    drift_view view;
    drift_light lamp;
    drift_vec3 *lamps;
    uint32_t count;
} plaza;

typedef struct timing {
    double cpu, gpu;
    drift_render_stats stats;
    uint32_t maps_drawn; // after the warming frames
} timing;

static void place_box(const plaza *scene, drift_mesh box, drift_vec3 position, drift_vec3 size)
{
    drift_draw draw = drift_draw_defaults();
    draw.mesh = box;
    draw.transform = drift_affine_make(drift_dvec3_from(position), drift_quat_identity(), size);
    drift_object_create(scene->renderer, &draw);
}

// Ground, with a post between each four lamps of the full grid.
static bool open_plaza(plaza *scene, drift_gpu_backend backend, drift_error *error)
{
    drift_gpu_desc device = drift_gpu_defaults();
    device.backend = backend;
    drift_renderer_desc desc = drift_renderer_defaults();
    desc.gpu = drift_gpu_create(&device, error);
    // So that the lamps' own cost is not hidden among others.
    desc.settings.ao = false;
    *scene = (plaza){.renderer = desc.gpu ? drift_renderer_create(&desc, error) : NULL,
                     .gpu = desc.gpu,
                     .view = drift_view_defaults(),
                     .lamp = drift_light_defaults(),
                     .lamps = drift_allocate(NULL, CROWD, sizeof(drift_vec3))};
    if (!scene->renderer) {
        return false;
    }
    scene->lamp.type = DRIFT_LIGHT_POINT;
    scene->lamp.range = LAMP_RANGE;
    scene->lamp.shadows = false;
    drift_geometry geometry = drift_geometry_box(NULL, drift_vec3_splat(1));
    const drift_mesh box = drift_mesh_create(scene->renderer, &geometry, error);
    drift_geometry_release(&geometry);
    place_box(scene, box, drift_vec3_make(0, -0.5f, 0), drift_vec3_make(1000, 1, 1000));
    for (int row = -ROWS / 2; row < ROWS / 2; ++row) {
        for (int column = -COLUMNS / 2; column < COLUMNS / 2; ++column) {
            place_box(
                scene, box,
                drift_vec3_make((float)column * LAMP_SPACING, 0.5f, (float)row * LAMP_SPACING),
                drift_vec3_make(0.3f, 1, 0.3f));
        }
    }
    return box.generation;
}

static void close_plaza(plaza *scene)
{
    drift_renderer_destroy(scene->renderer);
    drift_gpu_destroy(scene->gpu);
    drift_free(NULL, scene->lamps);
}

static void look(plaza *scene, drift_vec3 from, drift_vec3 at)
{
    scene->view.position = drift_dvec3_from(from);
    scene->view.rotation = drift_quat_look(drift_vec3_subtract(at, from), drift_vec3_make(0, 1, 0));
}

static void hang_grid(plaza *scene, uint32_t columns, uint32_t rows, float spacing)
{
    scene->count = 0;
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t column = 0; column < columns; ++column) {
            scene->lamps[scene->count++] =
                drift_vec3_make(((float)column - (float)(columns - 1) / 2) * spacing, LAMP_HEIGHT,
                                ((float)row - (float)(rows - 1) / 2) * spacing);
        }
    }
}

// The medians. `giving` is the processor's time to hand the lamps over, and `cpu` the frame's.
static timing time_frames(plaza *scene, double *giving)
{
    double samples[3][FRAMES];
    drift_frame frame = drift_frame_defaults();
    frame.views = &scene->view;
    frame.view_count = 1;
    frame.width = 1920;
    frame.height = 1080;
    timing found = {0};
    for (int i = -WARMING_FRAMES; i < FRAMES; ++i) {
        const double start = bench_thread_milliseconds();
        for (uint32_t each = 0; each < scene->count; ++each) {
            const drift_affine place = drift_affine_at(drift_dvec3_from(scene->lamps[each]));
            drift_render_light(scene->renderer, &scene->lamp, &place);
        }
        const double given = bench_thread_milliseconds();
        drift_render_frame(scene->renderer, &frame, NULL);
        const double drawn = bench_thread_milliseconds();
        found.stats = drift_render_get_stats(scene->renderer);
        if (i >= 0) {
            samples[0][i] = given - start;
            samples[1][i] = drawn - given;
            samples[2][i] = found.stats.gpu_milliseconds;
            found.maps_drawn += found.stats.shadow_maps_drawn;
        }
    }
    if (giving) {
        *giving = bench_median(samples[0], FRAMES);
    }
    found.cpu = bench_median(samples[1], FRAMES);
    found.gpu = bench_median(samples[2], FRAMES);
    return found;
}

static void time_choice(bench_run *run, plaza *scene)
{
    drift_random random = {1};
    for (scene->count = 0; scene->count < CROWD; ++scene->count) {
        const float x = drift_random_range(&random, -200, 200);
        const float y = drift_random_range(&random, 1, 10);
        scene->lamps[scene->count] = drift_vec3_make(x, y, drift_random_range(&random, -200, 200));
    }
    look(scene, drift_vec3_make(0, 10, 100), drift_vec3_splat(0));
    double giving;
    const timing found = time_frames(scene, &giving);
    bench_report(run, (bench_figure){CHOICE_NAME, found.cpu, "ms", NULL, CHOICE_TARGET});
    bench_note("the whole frame; %u in view, %u shown; %.2f ms before it, to give and check them",
               found.stats.lights_shown + found.stats.lights_left_out, found.stats.lights_shown,
               giving);
}

static void time_shading(bench_run *run, plaza *scene)
{
    // From here, each of the sixteen reaches every pixel.
    hang_grid(scene, FEW_SIDE, FEW_SIDE, 0.5f);
    look(scene, drift_vec3_make(0, 4.5f, 0.5f), drift_vec3_splat(0));
    const timing few = time_frames(scene, NULL);
    hang_grid(scene, COLUMNS, ROWS, LAMP_SPACING);
    look(scene, drift_vec3_make(0, 42, 18), drift_vec3_make(0, 0, 3));
    const timing many = time_frames(scene, NULL);
    bench_report(run,
                 (bench_figure){SHADING_NAME, many.gpu / few.gpu, "times", NULL, SHADING_TARGET});
    bench_note("%.3f ms of the GPU with %u in view, and %.3f ms with %u over all of it", many.gpu,
               many.stats.lights_shown, few.gpu, few.stats.lights_shown);
    look(scene, drift_vec3_make(0, 1.7f, 30), drift_vec3_make(0, 0, 20));
    const timing level = time_frames(scene, NULL);
    bench_report(run, (bench_figure){"lights: the same from eye level", level.gpu / few.gpu,
                                     "times", NULL, SHADING_TARGET});
    bench_note("%.3f ms, with %u in view", level.gpu, level.stats.lights_shown);

    scene->lamp.shadows = true;
    scene->lamp.radius = 0.1f;
    const timing shadowed = time_frames(scene, NULL);
    bench_report(run, (bench_figure){"lights: and with soft shadows", shadowed.gpu, "ms", NULL, 0});
    bench_note("%u have maps; %u redrawn in %d still frames", shadowed.stats.lamp_shadows,
               shadowed.maps_drawn, FRAMES);
    if (shadowed.maps_drawn > 0) {
        bench_fail(run, "lights: a still scene", "it redrew shadow maps");
    }
}

static void measure(bench_run *run, drift_gpu_backend backend, const char *name,
                    void (*time)(bench_run *, plaza *))
{
    plaza scene;
    drift_error error;
    if (open_plaza(&scene, backend, &error)) {
        time(run, &scene);
    } else {
        bench_fail(run, name, error.message);
    }
    close_plaza(&scene);
}

void bench_lights(bench_run *run)
{
    measure(run, DRIFT_GPU_NULL, CHOICE_NAME, time_choice);
    drift_error error;
    char device[BENCH_DEVICE_NAME_SIZE];
    if (bench_find_real_gpu(device, &error)) {
        measure(run, drift_gpu_defaults().backend, SHADING_NAME, time_shading);
        bench_note("on %s", device);
    } else {
        bench_skip(SHADING_NAME, error.message);
    }
}
