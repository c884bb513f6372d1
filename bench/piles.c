#include "piles.h"

#include "engines.h"

enum {
    SLEEPERS_A_ROW = 400
};

void add_idlers(drift_world *world, uint32_t count, drift_body_type type)
{
    const double away = 2000;
    drift_body_desc desc = drift_body_defaults();
    desc.type = DRIFT_BODY_STATIC;
    desc.shape = drift_shape_box(drift_vec3_make(2000, 1, 2000));
    desc.position = drift_dvec3_make(away, -0.5, 0);
    drift_body_create(world, &desc, NULL);
    desc = drift_body_defaults();
    desc.type = type;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t row = i / SLEEPERS_A_ROW;
        desc.position = drift_dvec3_make(away + 2.0 * (i % SLEEPERS_A_ROW), 0.5, 2.0 * row);
        drift_body_create(world, &desc, NULL);
    }
    drift_world_step(world);
    for (int tick = 0; tick < BENCH_TICKS && drift_world_count(world).awake > 0; ++tick) {
        drift_world_step(world);
    }
}

void add_pile(drift_world *world, uint32_t side)
{
    physics_scene scene = pile_scene(side);
    drift_body *bodies = drift_allocate(NULL, scene.part_count, sizeof(*bodies));
    add_scene_to_world(&scene, world, bodies);
    drift_free(NULL, bodies);
    release_scene(&scene);
}
