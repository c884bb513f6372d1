// Seeded random worlds at the ends of every range stay finite, and could be saved and loaded.
#include "physics/solids.h"

#include "drift/joint.h"

#include <stdlib.h>

enum {
    BODIES = 8,
    TICKS = 60,
};

typedef struct game {
    drift_world *world;
    drift_random random;
    drift_body bodies[BODIES];
    float largest; // of a shape's sizes
    uint32_t made;
} game;

static uint32_t below(game *played, uint32_t count)
{
    return drift_random_below(&played->random, count);
}

// As often at either end as in between, where each power of ten is as likely.
static float extreme(game *played, double least, double most)
{
    const uint32_t way = below(played, 4);
    const float share = way < 2 ? (float)way : drift_random_range(&played->random, 0, 1);
    return (float)(1.001 * least * drift_exp(share * drift_log(0.998 * most / least)));
}

static drift_vec3 extreme_vector(game *played, double most)
{
    const float size = extreme(played, 0.1, most);
    return solid_random_vector(&played->random, size);
}

static drift_shape extreme_solid(game *played)
{
    drift_vec3 size;
    size.x = extreme(played, DRIFT_PHYSICS_MIN_SIZE, played->largest / 3);
    size.y = extreme(played, DRIFT_PHYSICS_MIN_SIZE, played->largest / 3);
    size.z = extreme(played, DRIFT_PHYSICS_MIN_SIZE, played->largest / 3);
    const drift_shape plain[] = {drift_shape_sphere(size.x), drift_shape_box(size),
                                 drift_shape_capsule(size.x, 2 * size.x + size.y),
                                 drift_shape_cylinder(size.x, size.y)};
    const uint32_t kind = below(played, DRIFT_COUNT(plain) + 1);
    if (kind < DRIFT_COUNT(plain)) {
        return plain[kind];
    }
    const drift_vec3 center = extreme_vector(played, played->largest / 2);
    drift_vec3 points[8];
    for (uint32_t index = 0; index < DRIFT_COUNT(points); index++) {
        const drift_vec3 offset = solid_random_vector(&played->random, 1);
        points[index] = drift_vec3_add(center, drift_vec3_multiply(offset, size));
    }
    drift_error degenerate;
    drift_hull *hull = drift_hull_create(NULL, points, DRIFT_COUNT(points), &degenerate);
    return hull ? drift_shape_hull(hull) : plain[0];
}

static drift_shape extreme_shape(game *played)
{
    if (below(played, 4) > 0) {
        return extreme_solid(played);
    }
    drift_compound_part parts[2] = {0};
    for (uint32_t index = 0; index < DRIFT_COUNT(parts); index++) {
        parts[index].shape = extreme_solid(played);
        parts[index].position = extreme_vector(played, played->largest);
    }
    drift_compound *compound = drift_compound_create(NULL, parts, DRIFT_COUNT(parts), NULL);
    drift_shape_release(&parts[0].shape);
    drift_shape_release(&parts[1].shape);
    return drift_shape_compound(compound);
}

static drift_body extreme_character(game *played, drift_dvec3 position)
{
    drift_character_desc desc = scene_walker(position);
    desc.radius = extreme(played, 0.05, 25);
    desc.height = 2 * desc.radius + extreme(played, 0.01, 50);
    desc.step_height = extreme(played, 0.01, 100);
    desc.max_slope = extreme(played, 1, 89);
    desc.mass = extreme(played, 1, 1e6);
    desc.push_force = extreme(played, 1, 1e8);
    return scene_add_walker(played->world, desc, extreme_vector(played, DRIFT_PHYSICS_MAX_SPEED));
}

static drift_body extreme_body(game *played)
{
    const drift_dvec3 position = drift_dvec3_from(solid_random_vector(&played->random, 3));
    if (below(played, 8) == 0) {
        return extreme_character(played, position);
    }
    drift_body_desc desc = scene_body(extreme_shape(played), position);
    desc.type = below(played, 3) ? DRIFT_BODY_DYNAMIC : below(played, 3);
    desc.density = extreme(played, 0.001, 1e6);
    desc.friction = extreme(played, 0.01, 1000);
    desc.restitution = (float)below(played, 2);
    desc.rolling_resistance = below(played, 2) ? extreme(played, 0.01, 10) : 0;
    desc.gyroscopic = below(played, 2);
    desc.bullet = below(played, 2);
    desc.lock_position = below(played, 4) ? 0 : below(played, 8);
    desc.lock_rotation = below(played, 4) ? 0 : below(played, 8);
    desc.rotation = scene_turn(solid_random_vector(&played->random, 1), 70);
    desc.report_contacts = below(played, 2);
    return solid_add(played->world, desc);
}

static void extreme_joint(game *played, drift_body body)
{
    drift_joint_desc desc = drift_joint_defaults();
    desc.type = below(played, DRIFT_JOINT_EXCLUDE);
    desc.a = body;
    desc.b = below(played, 4) ? played->bodies[below(played, BODIES)] : desc.b;
    desc.end = drift_body_position(played->world, body);
    desc.anchor = drift_dvec3_offset(desc.end, extreme_vector(played, played->largest / 2));
    desc.slide.stiffness = desc.type == DRIFT_JOINT_SPRING ? extreme(played, 1, 1e15) : 0;
    drift_error error;
    played->made += drift_joint_create(played->world, &desc, &error).generation != 0;
}

static void extreme_call(game *played)
{
    drift_world *world = played->world;
    drift_body *body = &played->bodies[below(played, BODIES)];
    const uint32_t choice = below(played, 8);
    if (!body->generation || choice == 0) {
        drift_body_destroy(world, *body);
        *body = extreme_body(played);
    } else if (choice < 4) {
        extreme_joint(played, *body);
    } else if (choice == 4) {
        drift_body_set_velocity(world, *body, extreme_vector(played, DRIFT_PHYSICS_MAX_SPEED));
    } else if (choice == 5) {
        drift_body_set_angular_velocity(world, *body,
                                        extreme_vector(played, DRIFT_PHYSICS_MAX_SPEED));
    } else if (choice == 6) {
        drift_body_apply_force(world, *body, extreme_vector(played, 1e15));
        drift_body_apply_torque(world, *body, extreme_vector(played, 1e15));
    } else {
        drift_body_apply_angular_impulse(world, *body, extreme_vector(played, 1e15));
    }
}

TEST(the_guard_accepts_every_world_at_the_ends_of_the_ranges)
{
    const uint32_t seeds = getenv("DRIFT_TEST_LONG") ? 3000 : 100;
    uint32_t joints = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        test_logger log;
        test_logger_start(&log);
        game played = {.random = {seed}, .largest = seed % 4 ? (float)DRIFT_PHYSICS_MAX_SIZE : 10};
        drift_world_desc desc = drift_world_defaults();
        desc.logger = &log.logger;
        desc.tick_rate = (uint32_t)extreme(&played, 1, 1000);
        desc.substeps = 1 + below(&played, 6);
        desc.gravity = extreme_vector(&played, 10000);
        played.world = drift_world_create(&desc, NULL);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            extreme_call(&played);
            scene_require_sound(played.world);
            scene_run(played.world, 1);
        }
        joints += played.made;
        drift_world_destroy(played.world);
    }
    assert_at_least(joints, 5 * seeds);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guard_accepts_every_world_at_the_ends_of_the_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
