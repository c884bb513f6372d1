// Cars that weave over rolling ground, each in its own lane.
#include "bench.h"

#include "drift/vehicle.h"

enum {
    CARS = 100,
    ROW = 10,
    SIDE = 257,
    TICKS = 600,
};
#define GROUND_SIZE 1024.0f
#define SPACING 30.0

static void add_hills(drift_world *world)
{
    float *heights = drift_allocate(NULL, SIDE * SIDE, sizeof(*heights));
    for (int row = 0; row < SIDE; ++row) {
        for (int column = 0; column < SIDE; ++column) {
            heights[row * SIDE + column] = (float)(drift_sin(0.3 * row) * drift_cos(0.23 * column));
        }
    }
    const drift_heightfield_desc hills = {heights, SIDE, SIDE, {GROUND_SIZE, GROUND_SIZE}};
    drift_body_desc ground = drift_body_defaults();
    ground.type = DRIFT_BODY_STATIC;
    ground.shape = drift_shape_mesh(drift_collision_mesh_create_heightfield(NULL, &hills, NULL));
    drift_body_create(world, &ground, NULL);
    drift_shape_release(&ground.shape);
    drift_free(NULL, heights);
}

static drift_vehicle add_car(drift_world *world, drift_vehicles *vehicles, int index)
{
    const int row = index / ROW;
    drift_body_desc body = drift_body_defaults();
    body.shape = drift_shape_box(drift_vec3_make(1.8f, 0.6f, 4));
    body.density = 280;
    body.position = drift_dvec3_make(SPACING * (index % ROW), 2, SPACING * row);
    drift_vehicle_desc desc = drift_vehicle_defaults();
    desc.body = drift_body_create(world, &body, NULL);
    return drift_vehicle_create(vehicles, &desc, NULL);
}

void bench_vehicles(bench_run *run)
{
    const drift_world_desc settings = drift_world_defaults();
    drift_world *world = drift_world_create(&settings, NULL);
    drift_vehicles *vehicles = drift_vehicles_create(world, NULL);
    add_hills(world);
    drift_vehicle cars[CARS];
    for (int i = 0; i < CARS; ++i) {
        cars[i] = add_car(world, vehicles, i);
    }
    const double start = bench_thread_milliseconds();
    for (int tick = 0; tick < TICKS; ++tick) {
        for (int i = 0; i < CARS; ++i) {
            const drift_vehicle_controls controls = {
                .throttle = 0.6f, .steer = 0.2f * (float)drift_sin(0.05 * tick + i)};
            drift_vehicle_control(vehicles, cars[i], controls);
        }
        drift_vehicles_step(vehicles);
        drift_world_step(world);
    }
    const double each = (bench_thread_milliseconds() - start) / (double)TICKS;
    double speed = 0;
    uint32_t grounded = 0;
    for (int i = 0; i < CARS; ++i) {
        speed += drift_vehicle_get_status(vehicles, cars[i]).speed / (float)CARS;
        grounded += drift_vehicle_get_status(vehicles, cars[i]).grounded;
    }
    bench_report(run, (bench_figure){"physics: 100 vehicles, a tick", each, "ms", NULL, 1});
    bench_note(
        "the whole step, on a heightfield; they end at %.0f m/s, with %u wheels on the ground",
        speed, grounded);
    drift_vehicles_destroy(vehicles);
    drift_world_destroy(world);
}
