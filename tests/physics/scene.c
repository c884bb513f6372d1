#include "physics/scene.h"

#include "drift/random.h"
#include "sim/physics/guard.h"

void scene_order(double low, double high, const char *what, const char *file, int line)
{
    if (!(low <= high)) {
        print_error("%s is false: %.9g against %.9g\n", what, low, high);
        _fail(file, line);
    }
}

drift_world *scene_world(bool sleep)
{
    drift_world_desc desc = drift_world_defaults();
    desc.sleep = sleep;
    return drift_world_create(&desc, NULL);
}

drift_world *scene_weightless_world(void)
{
    drift_world_desc desc = drift_world_defaults();
    desc.gravity = VEC(0, 0, 0);
    return drift_world_create(&desc, NULL);
}

void scene_require_sound(drift_world *world)
{
    // Some tests count what the world allocates.
    const drift_allocator *allocator = world->allocator;
    world->allocator = NULL;
    drift_error error;
    const bool sound = drift_world_guard(world, &error);
    world->allocator = allocator;
    if (!sound) {
        fail_msg("%s", error.message);
    }
}

void scene_run(drift_world *world, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        drift_world_step(world);
    }
    scene_require_sound(world);
}

drift_quat scene_turn(drift_vec3 axis, double degrees)
{
    return drift_quat_axis_angle(axis, drift_radians((float)degrees));
}

double scene_distance(drift_dvec3 a, drift_dvec3 b)
{
    return hypot(scene_across(a, b), a.y - b.y);
}

double scene_across(drift_dvec3 a, drift_dvec3 b)
{
    return hypot(a.x - b.x, a.z - b.z);
}

drift_body_desc scene_body(drift_shape shape, drift_dvec3 position)
{
    drift_body_desc desc = drift_body_defaults();
    desc.shape = shape;
    desc.position = position;
    return desc;
}

drift_body scene_add(drift_world *world, drift_body_desc desc)
{
    const drift_body body = drift_body_create(world, &desc, NULL);
    assert_true(drift_body_alive(world, body));
    return body;
}

drift_body_desc scene_block(drift_dvec3 low, drift_dvec3 high)
{
    drift_body_desc desc = scene_body(drift_shape_box(drift_dvec3_difference(high, low)),
                                      drift_dvec3_lerp(low, high, 0.5));
    desc.type = DRIFT_BODY_STATIC;
    return desc;
}

drift_body_desc scene_ground(void)
{
    return scene_block(AT(-50, -1, -50), AT(50, 0, 50));
}

drift_dvec3 scene_on_slope(double degrees, double along, double above)
{
    const double angle = degrees * DRIFT_PI / 180;
    return AT(along * cos(angle) - above * sin(angle), along * sin(angle) + above * cos(angle), 0);
}

drift_body_desc scene_slope(double degrees, double low)
{
    const double high = 20;
    drift_body_desc desc =
        scene_body(BOX(high - low, 0.5, 4), scene_on_slope(degrees, (low + high) / 2, -0.25));
    desc.type = DRIFT_BODY_STATIC;
    desc.rotation = scene_turn(VEC(0, 0, 1), degrees);
    return desc;
}

drift_body scene_pile(drift_world *world, uint32_t side, uint32_t layers)
{
    const drift_shape shapes[] = {BOX(0.6, 0.5, 0.4), drift_shape_sphere(0.35f),
                                  drift_shape_capsule(0.2f, 0.85f)};
    drift_random random = {1};
    drift_body last = {0};
    for (uint32_t index = 0; index < side * side * layers; index++) {
        const uint32_t layer = index / (side * side);
        const uint32_t row = index / side % side;
        const double nudge = 0.3 * (layer % 2) - side / 2.0;
        drift_body_desc desc = scene_body(shapes[drift_random_below(&random, DRIFT_COUNT(shapes))],
                                          AT(row + nudge, layer + 0.8, index % side + nudge));
        const drift_vec3 axis = VEC(drift_random_unit(&random), 0.5, 0.3);
        desc.rotation = scene_turn(axis, 180 * drift_random_unit(&random));
        last = scene_add(world, desc);
    }
    return last;
}

drift_character_desc scene_walker(drift_dvec3 feet)
{
    drift_character_desc desc = drift_character_defaults();
    desc.position = feet;
    return desc;
}

drift_body scene_add_walker(drift_world *world, drift_character_desc desc, drift_vec3 move)
{
    const drift_body character = drift_character_create(world, &desc, NULL);
    assert_true(drift_body_alive(world, character));
    drift_character_move(world, character, move);
    return character;
}

void scene_quad(scene_quads *quads, drift_vec3 a, drift_vec3 b, drift_vec3 c, drift_vec3 d)
{
    const drift_vec3 corners[] = {a, b, c, a, c, d};
    for (uint32_t index = 0; index < DRIFT_COUNT(corners); index++) {
        DRIFT_ARRAY_PUSH(NULL, quads, corners[index]);
    }
}

void scene_floor(scene_quads *quads, double x0, double x1, double z0, double z1, double y)
{
    scene_quad(quads, VEC(x0, y, z0), VEC(x0, y, z1), VEC(x1, y, z1), VEC(x1, y, z0));
}

void scene_grid(scene_quads *quads, double x0, double z0, uint32_t columns, uint32_t rows,
                double cell, double y)
{
    for (uint32_t i = 0; i < columns; i++) {
        for (uint32_t k = 0; k < rows; k++) {
            scene_floor(quads, x0 + i * cell, x0 + (i + 1) * cell, z0 + k * cell,
                        z0 + (k + 1) * cell, y);
        }
    }
}

void scene_wall(scene_quads *quads, double x, double y0, double y1, double z0, double z1)
{
    scene_quad(quads, VEC(x, y0, z0), VEC(x, y0, z1), VEC(x, y1, z1), VEC(x, y1, z0));
}

drift_collision_mesh *scene_mesh(scene_quads *quads)
{
    uint32_t *indices = drift_allocate(NULL, quads->count, sizeof(*indices));
    for (uint32_t index = 0; index < quads->count; index++) {
        indices[index] = index;
    }
    drift_collision_mesh *mesh =
        drift_collision_mesh_create(NULL, quads->items, quads->count, indices, quads->count, NULL);
    assert_non_null(mesh);
    drift_free(NULL, indices);
    DRIFT_ARRAY_FREE(NULL, quads);
    return mesh;
}

drift_body scene_add_mesh(drift_world *world, scene_quads *quads, drift_dvec3 position)
{
    drift_body_desc desc = scene_body(drift_shape_mesh(scene_mesh(quads)), position);
    desc.type = DRIFT_BODY_STATIC;
    const drift_body body = scene_add(world, desc);
    drift_collision_mesh_release(desc.shape.mesh);
    return body;
}
