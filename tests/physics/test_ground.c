// Analytic ground.
#include "drift/ground.h"
#include "physics/scene.h"

#define STILL VEC(0, 0, 0)

typedef double height_function(void *user, uint32_t layer, double x, double z);

static drift_world *world_of(height_function *height, uint32_t layers)
{
    drift_world *world = scene_world(true);
    drift_world_set_ground(world, (drift_ground){height, NULL, layers});
    return world;
}

#define GROUND(name, ...)                                                                          \
    static double name(void *user, uint32_t layer, double x, double z)                             \
    {                                                                                              \
        (void)user;                                                                                \
        (void)layer;                                                                               \
        (void)x;                                                                                   \
        (void)z;                                                                                   \
        return __VA_ARGS__;                                                                        \
    }

GROUND(dunes, sin(x / 2) + 0.2 * z)
GROUND(crossing, layer == 0 ? (fabs(x) < 2 ? 5.5 : NAN) : 0)
// A kerb at x = 2, then a cliff at x = 4; and along -X a bank of 60 degrees.
GROUND(terraces, x > 4 ? 3 : x > 2 ? 0.3 : x > -2 ? 0 : (-2 - x) * sqrt(3))
GROUND(diagonal_deck, fabs(x + z - 3) < 0.5 ? INFINITY : 0)

TEST(it_follows_the_ground_without_sinking_and_has_its_normal)
{
    drift_world *world = world_of(dunes, 1);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 2, 0)), STILL);
    scene_run(world, 120);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(0, 0, 0)), 1e-6);
    drift_character_move(world, hero, VEC(6, 0, -1));
    for (uint32_t tick = 1; tick <= 240; tick++) {
        drift_world_step(world);
        const drift_dvec3 at = drift_body_position(world, hero);
        const drift_character_status status = drift_character_get_status(world, hero);
        assert_true(status.grounded && !status.ground.generation);
        assert_near(at.x, tick / 10.0, 1e-4);
        assert_near(at.y, dunes(NULL, 0, at.x, at.z), 1e-5);
        assert_vec3_near(status.ground_normal,
                         drift_vec3_normalize(VEC(-cos(at.x / 2) / 2, 1, -0.2)), 1e-4);
    }
    drift_character_jump(world, hero);
    drift_character_move(world, hero, STILL);
    const double start = drift_body_position(world, hero).y;
    scene_run(world, 30);
    assert_near(drift_body_position(world, hero).y - start, 25 / (2 * GRAVITY), 0.002);
    drift_world_destroy(world);
}

TEST(a_road_passes_under_a_road_and_the_nearest_floor_is_the_lower_of_equals)
{
    drift_world *world = world_of(crossing, 2);
    const drift_body under = scene_add_walker(world, scene_walker(AT(-4, 0, 0)), VEC(4, 0, 0));
    const drift_body over = scene_add_walker(world, scene_walker(AT(0, 7, 5)), VEC(0, 0, 1));
    scene_run(world, 60);
    assert_at_most(scene_distance(drift_body_position(world, under), AT(0, 0, 0)), 1e-4);
    assert_at_most(scene_distance(drift_body_position(world, over), AT(0, 5.5, 6)), 1e-4);
    drift_floor floor;
    assert_true(drift_world_nearest_floor(world, AT(0, 2.75, 0), &floor) && floor.height == 0);
    assert_true(drift_world_nearest_floor(world, AT(1.9999, 2.76, 0), &floor) &&
                floor.height == 5.5);
    assert_near(floor.normal.y, 1, 0);
    assert_true(drift_world_floor_below(world, AT(0, 5.4, 0), &floor) && floor.height == 0);
    assert_false(drift_world_floor_below(world, AT(0, -1, 0), NULL));
    drift_world_set_ground(world, (drift_ground){crossing, NULL, 0});
    assert_false(drift_world_nearest_floor(world, AT(0, 0, 0), NULL));
    drift_world_destroy(world);
}

TEST(a_kerb_is_climbed_and_a_cliff_or_a_steep_bank_is_slid_along)
{
    drift_world *world = world_of(terraces, 1);
    const drift_body east = scene_add_walker(world, scene_walker(AT(0, 0, 0)), VEC(3, 0, 1));
    const drift_body west = scene_add_walker(world, scene_walker(AT(0, 0, -9)), VEC(-3, 0, -1));
    const drift_body slider = scene_add_walker(world, scene_walker(AT(-5, 5.3, 20)), STILL);
    scene_run(world, 30);
    assert_true(drift_character_get_status(world, slider).sliding);
    for (uint32_t tick = 30; tick < 180; tick++) {
        drift_character_jump(world, tick == 90 ? east : (drift_body){0});
        drift_world_step(world);
        const drift_dvec3 at = drift_body_position(world, slider);
        assert_at_least(at.y, terraces(NULL, 0, at.x, at.z) - 0.002);
    }
    assert_at_most(scene_distance(drift_body_position(world, east), AT(4, 0.3, 3)), 0.06);
    assert_at_most(scene_distance(drift_body_position(world, west), AT(-2, 0, -12)), 0.06);
    assert_near(drift_body_position(world, slider).y, 0, 1e-5);
    drift_world_destroy(world);
}

TEST(it_falls_when_its_centre_is_over_a_gap_in_a_diagonal_deck)
{
    drift_world *world = world_of(diagonal_deck, 1);
    const drift_body beside = scene_add_walker(world, scene_walker(AT(2.45, 0, 0)), STILL);
    const drift_body over = scene_add_walker(world, scene_walker(AT(7.55, 0, -5)), STILL);
    scene_run(world, 60);
    assert_near(drift_body_position(world, beside).y, 0, 0);
    assert_near(drift_body_position(world, over).y, -GRAVITY / 2, 0.01);
    drift_world_destroy(world);
}

TEST(it_steps_between_it_and_bodies_and_is_lifted_out_of_it)
{
    drift_world *world = world_of(crossing, 2);
    const drift_body step = scene_add(world, scene_block(AT(5, -1, -2), AT(7, 0.3, 2)));
    scene_add(world, scene_block(AT(7, -1, -2), AT(9, -0.1, 2)));
    const drift_body hero = scene_add_walker(world, scene_walker(AT(3, -1.2, 0)), VEC(1, 0, 0));
    for (uint32_t tick = 1; tick <= 420; tick++) {
        drift_world_step(world);
        const drift_character_status status = drift_character_get_status(world, hero);
        assert_true(status.grounded);
        assert_at_least(drift_body_position(world, hero).y, -1e-3);
        assert_true(tick != 180 || status.ground.generation == step.generation);
    }
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(10, 0, 0)), 0.03);
    drift_world_destroy(world);
}

GROUND(valley, 2 * fabs(x))

TEST(it_can_jump_out_of_a_valley_and_is_not_pressed_through_the_ground)
{
    drift_world *world = world_of(valley, 1);
    drift_body hero = scene_add_walker(world, scene_walker(AT(1, 2, 0)), STILL);
    scene_run(world, 120);
    drift_character_jump(world, hero);
    scene_run(world, 30);
    assert_at_least(drift_body_position(world, hero).y, 1.2);
    drift_world_destroy(world);

    world = world_of(crossing, 2);
    hero = scene_add_walker(world, scene_walker(AT(10.5, 0, 0)), STILL);
    drift_body_desc press = scene_body(BOX(3, 6, 3), AT(10, 5, 0));
    press.type = DRIFT_BODY_KINEMATIC;
    press.velocity.y = -1;
    scene_add(world, press);
    scene_run(world, 115);
    assert_at_least(drift_body_position(world, hero).x, 11.85 - SKIN);
    assert_near(drift_body_position(world, hero).y, 0, SKIN);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_the_ground_without_sinking_and_has_its_normal),
        cmocka_unit_test(a_road_passes_under_a_road_and_the_nearest_floor_is_the_lower_of_equals),
        cmocka_unit_test(a_kerb_is_climbed_and_a_cliff_or_a_steep_bank_is_slid_along),
        cmocka_unit_test(it_falls_when_its_centre_is_over_a_gap_in_a_diagonal_deck),
        cmocka_unit_test(it_steps_between_it_and_bodies_and_is_lifted_out_of_it),
        cmocka_unit_test(it_can_jump_out_of_a_valley_and_is_not_pressed_through_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
