// A sheet that falls over a ball on the ground, in a wind.
#include "bench.h"

#include "drift/cloth.h"

enum {
    SIDE = 64,
    TICKS = 300,
};

static double tick_milliseconds(float self_distance)
{
    const drift_world_desc settings = drift_world_defaults();
    drift_world *world = drift_world_create(&settings, NULL);
    drift_cloths *cloths = drift_cloths_create(world, NULL, NULL, NULL);
    drift_body_desc body = drift_body_defaults();
    body.type = DRIFT_BODY_STATIC;
    drift_body_create(world, &body, NULL);
    body.shape = drift_shape_box(drift_vec3_make(20, 1, 20));
    body.position.y = -1;
    drift_body_create(world, &body, NULL);
    drift_cloth_desc desc = drift_cloth_defaults();
    desc.position.y = 0.8;
    desc.rotation = drift_quat_axis_angle(drift_vec3_make(1, 0, 0), -DRIFT_PIF / 2);
    desc.grid = (drift_cloth_grid){{3, 3}, SIDE, SIDE};
    desc.fabric.friction = 0.5f;
    desc.fabric.self_distance = self_distance;
    const drift_cloth cloth = drift_cloth_create(cloths, &desc, NULL);
    drift_cloth_set_wind(cloths, cloth, drift_vec3_make(1, 0, 0), 0.5f, NULL);
    const double start = bench_thread_milliseconds();
    for (int tick = 0; tick < TICKS; ++tick) {
        drift_world_step(world);
        drift_cloths_step(cloths);
    }
    const double total = bench_thread_milliseconds() - start;
    drift_cloths_destroy(cloths);
    drift_world_destroy(world);
    return total / TICKS;
}

void bench_cloth(bench_run *run)
{
    bench_report(run, (bench_figure){"physics: cloth of 4,096 points, a tick", tick_milliseconds(0),
                                     "ms", NULL, 0});
    bench_note("draped on a ball and the ground, in a wind; %.2f ms with self-collision",
               tick_milliseconds(0.05f));
}
