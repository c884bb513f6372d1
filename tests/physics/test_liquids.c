// Floating and swimming.
#include "drift/ground.h"
#include "physics/scene.h"

#define STILL VEC(0, 0, 0)

// Its surface is at height 0, and its bed 6 m down.
static drift_body add_pool(drift_world *world, drift_vec3 flow)
{
    drift_body_desc desc = scene_block(AT(-30, -6, -30), AT(30, 0, 30));
    desc.sensor = true;
    const drift_body pool = scene_add(world, desc);
    drift_liquid water = drift_liquid_defaults();
    water.flow = flow;
    assert_true(drift_body_set_liquid(world, pool, &water, NULL));
    scene_add(world, scene_block(AT(-30, -7, -30), AT(30, -6, 30)));
    return pool;
}

static drift_body drop(drift_world *world, drift_shape shape, float density, drift_dvec3 at,
                       drift_quat rotation)
{
    drift_body_desc desc = scene_body(shape, at);
    desc.density = density;
    desc.rotation = rotation;
    return scene_add(world, desc);
}

TEST(the_immersed_share_is_that_of_the_closed_forms)
{
    drift_world *world = scene_world(true);
    add_pool(world, STILL);
    const drift_quat upright = drift_quat_identity();
    const drift_quat lying = scene_turn(VEC(0, 0, 1), 90);
    const drift_vec3 corners[] = {VEC(-1, 0, -1), VEC(1, 0, -1), VEC(1, 0, 1), VEC(-1, 0, 1),
                                  VEC(0, 2, 0)};
    const drift_shape pyramid = drift_shape_hull(drift_hull_create(NULL, corners, 5, NULL));
    const double segment =
        (acos(0.5) - 0.5 * sqrt(0.75)) / DRIFT_PI; // of a circle, half a radius in
    const struct {
        drift_shape shape;
        drift_quat rotation;
        double height, share, tolerance;
    } cases[] = {
        {BOX(1, 2, 3), upright, 0.5, 0.25, 1e-5},
        {BOX(2, 2, 1), scene_turn(VEC(0, 0, 1), 45), sqrt(0.5), 0.125, 1e-5},
        {drift_shape_sphere(1), lying, 0.5, 0.25 * 2.5 / 4, 1e-5},
        {pyramid, upright, -1, 7.0 / 8, 1e-5},
        {drift_shape_cylinder(1, 4), upright, 1, 0.25, 1e-5},
        {drift_shape_cylinder(1, 4), lying, 0.5, segment, 0.003},
        {drift_shape_capsule(1, 4), lying, 0.5, (2 * segment + 0.625 / 3) / (2 + 4.0 / 3), 0.005},
        {drift_shape_capsule(1, 4), upright, 1, 0.2, 0.01},
        {drift_shape_capsule(1, 4), lying, -3, 1, 1e-5},
        {BOX(1, 1, 1), upright, 0.6, 0, 0},
    };
    for (uint32_t index = 0; index < DRIFT_COUNT(cases); index++) {
        const drift_body body = drop(world, cases[index].shape, 500, AT(0, cases[index].height, 0),
                                     cases[index].rotation);
        assert_near(drift_body_immersion(world, body), cases[index].share, cases[index].tolerance);
    }
    drift_shape_release(&pyramid);
    drift_world_destroy(world);
}

TEST(a_body_floats_as_deep_as_it_is_dense_rights_itself_and_sleeps)
{
    const float densities[] = {15, 250, 600, 900};
    drift_world *world = scene_world(true);
    const drift_body pool = add_pool(world, STILL);
    drift_body planks[DRIFT_COUNT(densities)];
    for (uint32_t index = 0; index < DRIFT_COUNT(densities); index++) {
        planks[index] = drop(world, BOX(2, 0.4, 2), densities[index], AT(5.0 * index, 1.5, 0),
                             scene_turn(VEC(1, 0, 0.3), 60));
    }
    const drift_body stone =
        drop(world, drift_shape_sphere(0.3f), 2500, AT(-5, 0, 0), drift_quat_identity());
    scene_run(world, 1200);
    for (uint32_t index = 0; index < DRIFT_COUNT(densities); index++) {
        assert_near(drift_body_position(world, planks[index]).y,
                    0.2 - 0.4 * densities[index] / 1000, 0.02);
        assert_near(
            fabsf(drift_quat_rotate(drift_body_rotation(world, planks[index]), VEC(0, 1, 0)).y), 1,
            0.002);
    }
    assert_near(drift_body_position(world, stone).y, -5.7, SINK);
    assert_int_equal(drift_world_count(world).awake, 0);

    drift_body_set_pose(world, pool, AT(0, -2, 0), drift_quat_identity());
    scene_run(world, 600);
    assert_near(drift_body_position(world, planks[2]).y, 0.96, 0.02);
    drift_body_destroy(world, pool);
    scene_run(world, 200);
    assert_near(drift_body_position(world, planks[2]).y, -5.8, SINK);
    drift_world_destroy(world);
}

// Drag is 2 a second on the displaced mass, so the sinking speed is g (ratio - 1) / 2.
TEST(a_stone_sinks_at_its_terminal_speed_and_goes_with_the_flow)
{
    drift_world *world = scene_world(true);
    add_pool(world, VEC(1.5, 0, 0));
    const drift_body stone =
        drop(world, BOX(0.2, 0.2, 0.2), 1200, AT(0, -0.2, 0), drift_quat_identity());
    scene_run(world, 270);
    assert_vec3_near(drift_body_velocity(world, stone), VEC(1.5, -GRAVITY * 0.2 / 2, 0), 0.02);
    drift_world_destroy(world);
}

TEST(a_raft_settles_by_its_riders_weight)
{
    drift_world *world = scene_world(false);
    add_pool(world, STILL);
    const drift_body raft = drop(world, BOX(2, 0.4, 2), 300, AT(0, 0.08, 0), drift_quat_identity());
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0.3, 0)), STILL);
    scene_run(world, 600);
    assert_near(drift_body_position(world, raft).y, 0.08 - 80.0 / 4000, 0.002);
    assert_int_equal(drift_character_get_status(world, hero).ground.slot, raft.slot);
    drift_world_destroy(world);
}

TEST(a_character_comes_up_to_float_swims_dives_and_may_sink)
{
    drift_world *world = scene_world(true);
    add_pool(world, VEC(0, 0, 0.5));
    drift_character_desc desc = scene_walker(AT(0, 3, 0));
    const drift_body hero = scene_add_walker(world, desc, STILL);
    scene_run(world, 400);
    assert_true(drift_character_get_status(world, hero).swimming);
    assert_near(drift_character_get_status(world, hero).immersion, 0.7, 0.005);
    drift_character_move(world, hero, VEC(2, 2, 0));
    scene_run(world, 120);
    assert_vec3_near(drift_body_velocity(world, hero), VEC(2, 0, 0.5), 0.01);
    drift_character_move(world, hero, VEC(0, -1.5, 0));
    scene_run(world, 120);
    assert_vec3_near(drift_body_velocity(world, hero), VEC(0, -1.5, 0.5), 0.01);
    drift_character_jump(world, hero);
    drift_world_step(world);
    assert_false(drift_character_get_status(world, hero).jumped);
    desc.sink_speed = 0.7f;
    drift_character_change(world, hero, &desc, NULL);
    drift_character_move(world, hero, STILL);
    scene_run(world, 90);
    assert_near(drift_body_velocity(world, hero).y, -0.7, 0.01);
    scene_run(world, 120);
    assert_near(drift_body_position(world, hero).y, -6, SKIN);
    assert_true(drift_character_get_status(world, hero).grounded);
    drift_world_destroy(world);
}

TEST(it_leaves_by_a_beach_by_steps_or_by_a_leap)
{
    for (uint32_t way = 0; way < 3; way++) {
        drift_world *world = scene_world(true);
        add_pool(world, STILL);
        if (way == 0) {
            scene_add(world, scene_slope(20, -10));
        }
        for (uint32_t step = way == 1 ? 0 : 8; way > 0 && step <= 8; step++) {
            scene_add(world,
                      scene_block(AT(0.4 * step - 3.2, -6, -9), AT(30, 0.25 * step - 1.6, 9)));
        }
        const drift_body hero =
            scene_add_walker(world, scene_walker(AT(-6, -1.3, 0)), VEC(2, 0, 0));
        scene_run(world, 270);
        assert_int_equal(drift_character_get_status(world, hero).swimming, way == 2);
        drift_character_jump(world, way == 2 ? hero : (drift_body){0});
        scene_run(world, 90);
        assert_true(drift_character_get_status(world, hero).grounded);
        assert_at_least(drift_body_position(world, hero).y, 0.39);
        drift_world_destroy(world);
    }
}

TEST(a_liquid_needs_a_box_sensor_and_sound_numbers)
{
    drift_world *world = scene_world(true);
    const drift_body pool = add_pool(world, STILL);
    drift_liquid liquid = drift_liquid_defaults();
    drift_error error;
    assert_false(drift_body_set_liquid(world, scene_add(world, scene_ground()), &liquid, &error));
    assert_contains(error.message, "sensor");
    liquid.drag = NAN;
    assert_false(drift_body_set_liquid(world, pool, &liquid, &error));
    assert_contains(error.message, "liquid.drag");
    const drift_body ball =
        drop(world, drift_shape_sphere(1), 1, AT(0, -3, 0), drift_quat_identity());
    assert_near(drift_body_immersion(world, ball), 1, 1e-5);
    assert_true(drift_body_set_liquid(world, pool, NULL, NULL));
    assert_near(drift_body_immersion(world, ball), 0, 0);
    drift_world_destroy(world);
}

TEST(it_is_dry_under_a_pool_and_boxes_that_are_stacked_are_one)
{
    drift_world *world = scene_world(true);
    add_pool(world, STILL);
    drift_body_desc upper = scene_block(AT(-30, 0, -30), AT(30, 2, 30));
    upper.sensor = true;
    const drift_liquid water = drift_liquid_defaults();
    drift_body_set_liquid(world, scene_add(world, upper), &water, NULL);
    const drift_body below =
        drop(world, BOX(9, 0.2, 1), 500, AT(0, -7.5, 0), drift_quat_identity());
    assert_near(drift_body_immersion(world, below), 0, 0);
    const drift_body plank = drop(world, BOX(2, 0.4, 2), 500, AT(5, -2, 0), drift_quat_identity());
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, -3, 0)), STILL);
    scene_run(world, 600);
    assert_near(drift_body_position(world, plank).y, 2, 0.02);
    assert_near(drift_body_position(world, hero).y, 2 - 0.7 * 1.8, 0.01);
    drift_body_set_velocity(world, hero, VEC(0, 15, 0));
    scene_run(world, 60);
    assert_at_least(drift_body_position(world, hero).y, 7);
    drift_world_destroy(world);
}

TEST(a_swimmer_steps_onto_a_ledge_with_deep_water_under_it)
{
    drift_world *world = scene_world(true);
    add_pool(world, STILL);
    scene_add(world, scene_block(AT(2, -6, -9), AT(30, -1.05, 9)));
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, -1.26, 0)), VEC(2, 0, 0));
    scene_run(world, 150);
    assert_at_least(drift_body_position(world, hero).x, 3);
    assert_near(drift_body_position(world, hero).y, -1.05, SKIN);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_immersed_share_is_that_of_the_closed_forms),
        cmocka_unit_test(a_body_floats_as_deep_as_it_is_dense_rights_itself_and_sleeps),
        cmocka_unit_test(a_stone_sinks_at_its_terminal_speed_and_goes_with_the_flow),
        cmocka_unit_test(a_raft_settles_by_its_riders_weight),
        cmocka_unit_test(a_character_comes_up_to_float_swims_dives_and_may_sink),
        cmocka_unit_test(it_leaves_by_a_beach_by_steps_or_by_a_leap),
        cmocka_unit_test(a_liquid_needs_a_box_sensor_and_sound_numbers),
        cmocka_unit_test(it_is_dry_under_a_pool_and_boxes_that_are_stacked_are_one),
        cmocka_unit_test(a_swimmer_steps_onto_a_ledge_with_deep_water_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
