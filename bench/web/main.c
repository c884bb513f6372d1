// Drift's side of the benchmarks in a browser; page/peers.js does the same with the peers. Each
// prints a line of JSON.
#include "physics/scenes.h"

#include <drift/render.h>
#include <stdio.h>
#include <string.h>

#define MILLISECONDS_A_SECOND 1000

enum {
    OBJECTS = 5000,
    ROW = 100,
    MATERIALS = 10,
    FRAMES = 120,
    PILE_SIDE = 20,
    TICKS = 300,
    WARM_UP_TICKS = 60,
};

typedef struct crowd {
    drift_renderer *renderer;
    drift_mesh box;
    drift_material materials[MATERIALS];
    uint32_t frame;
} crowd;

static void draw_objects(const crowd *self)
{
    drift_draw draw = drift_draw_defaults();
    draw.mesh = self->box;
    for (uint32_t i = 0; i < OBJECTS; ++i) {
        const float angle = 0.05f * (float)self->frame + (float)i;
        const uint32_t row = i / ROW;
        const drift_dvec3 position = {(double)(i % ROW) - (double)ROW / 2, sinf(angle),
                                      -(double)row};
        const drift_quat turn = {0, sinf(angle / 2), 0, cosf(angle / 2)};
        draw.material = self->materials[i % MATERIALS];
        draw.transform = drift_affine_make(position, turn, drift_vec3_splat(0.5f));
        drift_render_draw(self->renderer, &draw);
    }
}

static bool draw_frame(void *user)
{
    crowd *self = user;
    const double start = drift_clock_seconds();
    const drift_affine unturned = drift_affine_identity();
    drift_light sun = drift_light_defaults();
    drift_view view = drift_view_defaults();
    drift_frame frame = drift_frame_defaults();
    sun.direction = drift_vec3_make(-1, -2, -1);
    view.position = drift_dvec3_make(0, 30, 40);
    view.rotation = drift_quat_look(drift_vec3_make(0, -30, -65), drift_vec3_make(0, 1, 0));
    frame.views = &view;
    frame.view_count = 1;
    draw_objects(self);
    drift_render_light(self->renderer, &sun, &unturned);
    const bool drawn = drift_render_frame(self->renderer, &frame, NULL);
    printf("{\"ms\": %f, \"visible\": %u}\n",
           (drift_clock_seconds() - start) * MILLISECONDS_A_SECOND,
           drift_render_get_stats(self->renderer).visible);
    return drawn && ++self->frame < FRAMES;
}

static int finish(void *user)
{
    return ((const crowd *)user)->frame < FRAMES;
}

static int move_objects(void)
{
    const drift_window_desc window = drift_window_defaults();
    drift_gpu_desc device = drift_gpu_defaults();
    drift_renderer_desc desc = drift_renderer_defaults();
    device.window = drift_window_create(&window, NULL);
    desc.gpu = drift_gpu_create(&device, NULL);
    // Shadows and nothing more, which is what the peer draws.
    drift_render_settings_set_quality(&desc.settings, DRIFT_QUALITY_LOW);
    desc.settings.shadow_size = 256;
    desc.settings.shadow_distance = 150;
    crowd self = {.renderer = desc.gpu ? drift_renderer_create(&desc, NULL) : NULL};
    if (!self.renderer) {
        return 1;
    }
    drift_geometry box = drift_geometry_box(NULL, drift_vec3_splat(1));
    self.box = drift_mesh_create(self.renderer, &box, NULL);
    drift_geometry_release(&box);
    for (uint32_t i = 0; i < MATERIALS; ++i) {
        drift_material_desc material = drift_material_defaults();
        material.surface.color.x = (float)i / (float)MATERIALS;
        self.materials[i] = drift_material_create(self.renderer, &material, NULL);
    }
    return drift_window_run(device.window, &(drift_window_loop){draw_frame, finish, &self});
}

// Returns the milliseconds a tick, and leaves the last poses.
static double play(const physics_scene *scene, uint32_t ticks, scene_pose *poses)
{
    drift_world_desc desc = drift_world_defaults();
    desc.sleep = false;
    drift_world *world = drift_world_create(&desc, NULL);
    drift_body *bodies = drift_allocate(NULL, scene->part_count, sizeof(*bodies));
    add_scene_to_world(scene, world, bodies);
    const double start = drift_clock_seconds();
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        drift_world_step(world);
    }
    const double seconds = drift_clock_seconds() - start;
    read_poses(scene, world, bodies, poses);
    drift_free(NULL, bodies);
    drift_world_destroy(world);
    return seconds * MILLISECONDS_A_SECOND / ticks;
}

static int drop_pile(void)
{
    physics_scene scene = pile_scene(PILE_SIDE);
    scene_pose *poses = drift_allocate(NULL, scene.part_count, sizeof(*poses));
    play(&scene, WARM_UP_TICKS, poses);
    const double milliseconds = play(&scene, TICKS, poses);
    printf("{\"ms\": %f, \"height\": %f, \"parts\": [", milliseconds, mean_height(&scene, poses));
    for (const scene_part *part = scene.parts; part < scene.parts + scene.part_count; ++part) {
        printf("%s[%d, %u, %g, %g, %g, %g, %g, %g]", part == scene.parts ? "" : ", ", part->shape,
               part->moves, part->size.x, part->size.y, part->size.z, part->position.x,
               part->position.y, part->position.z);
    }
    printf("]}\n");
    drift_free(NULL, poses);
    release_scene(&scene);
    return 0;
}

int main(int argc, char **argv)
{
    return argc > 1 && strcmp(argv[1], "pile") == 0 ? drop_pile() : move_objects();
}
