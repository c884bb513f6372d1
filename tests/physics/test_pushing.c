// Characters among things that move.
#include "physics/scene.h"

#define STILL VEC(0, 0, 0)

static drift_world *flat_world(void)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    return world;
}

static drift_body add_crate(drift_world *world, drift_dvec3 position, float density)
{
    drift_body_desc desc = scene_body(BOX(0.8, 0.8, 0.8), position);
    desc.density = density;
    return scene_add(world, desc);
}

TEST(a_crate_slides_ahead_of_it_at_walking_pace)
{
    drift_world *world = flat_world();
    const drift_body crate = add_crate(world, AT(2, 0.4, 0), 100);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0, 0)), VEC(2, 0, 0));
    scene_run(world, 60);
    for (uint32_t tick = 0; tick < 60; tick++) {
        drift_world_step(world);
        assert_near(drift_character_get_status(world, hero).velocity.x, 1.9, 0.15);
        assert_near(drift_body_position(world, crate).y, 0.4, 0.005);
        assert_near(drift_body_position(world, crate).x - drift_body_position(world, hero).x, 0.75,
                    0.02);
    }
    drift_world_destroy(world);
}

// Friction holds a box with 0.6 of its weight, and the character has 1200 N.
TEST(it_shifts_only_what_its_force_can)
{
    const float densities[] = {350, 450};
    for (uint32_t index = 0; index < DRIFT_COUNT(densities); index++) {
        drift_world *world = flat_world();
        const drift_body crate = add_crate(world, AT(1, 0.4, 0), densities[index]);
        scene_add_walker(world, scene_walker(AT(0.2, 0, 0)), VEC(index ? 1 : 4, 0, 0));
        scene_run(world, 60);
        const double before = drift_body_velocity(world, crate).x;
        scene_run(world, 60);
        const double want = fmax(1200 / drift_body_mass(world, crate) - 0.6 * GRAVITY, 0);
        assert_near(drift_body_velocity(world, crate).x - before, want, 0.1);
        assert_true(want > 0 || drift_body_position(world, crate).x < 1.1);
        drift_world_destroy(world);
    }
}

TEST(running_into_a_stack_of_crates_topples_it)
{
    const float densities[] = {60, 100, 150};
    for (uint32_t trial = 0; trial < 4 * DRIFT_COUNT(densities); trial++) {
        drift_world *world = flat_world();
        drift_body top = {0};
        for (uint32_t level = 0; level < 3 + trial % 2; level++) {
            top = add_crate(world, AT(3, 0.4 + 0.8 * level, 0), densities[trial / 4]);
        }
        scene_run(world, 60);
        assert_false(drift_body_awake(world, top));
        const drift_body hero =
            scene_add_walker(world, scene_walker(AT(0, 0, trial & 2 ? 0.2 : 0)), VEC(4, 0, 0));
        scene_run(world, 100);
        drift_character_move(world, hero, STILL);
        scene_run(world, 150);
        assert_at_most(drift_body_position(world, top).y, 1.3);
        drift_world_destroy(world);
    }
}

TEST(it_cannot_force_a_crate_into_a_wall)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(3, 0, -5), AT(3.1, 3, 5)));
    const drift_body crate = add_crate(world, AT(1, 0.4, 0), 60);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0, 0)), VEC(6, 0, 0));
    scene_run(world, 180);
    assert_at_most(scene_distance(drift_body_position(world, crate), AT(2.6, 0.4, 0)), SINK);
    assert_near(drift_body_position(world, hero).x, 1.85, SINK);
    drift_world_destroy(world);
}

TEST(it_stands_on_a_crate_which_sleeps_and_falls_when_that_goes)
{
    drift_world *world = flat_world();
    add_crate(world, AT(0, 0.4, 0), 60);
    const drift_body crate = add_crate(world, AT(0, 1.2, 0), 60);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0.2, 2.2, 0.1)), STILL);
    scene_run(world, 120);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(0.2, 1.6, 0.1)), SINK);
    assert_int_equal(drift_character_get_status(world, hero).ground.slot, crate.slot);
    assert_false(drift_body_awake(world, crate));
    drift_body_destroy(world, crate);
    scene_run(world, 60);
    assert_near(drift_body_position(world, hero).y, 0.8, SINK);
    drift_world_destroy(world);
}

TEST(its_weight_tips_a_seesaw)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(-0.1, 0, -1), AT(0.1, 0.4, 1)));
    drift_body_desc desc = scene_body(BOX(4, 0.1, 1), AT(0, 0.45, 0));
    desc.density = 200;
    scene_add(world, desc);
    scene_run(world, 60);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(1.7, 0.6, 0)), STILL);
    scene_run(world, 180);
    assert_near(drift_body_position(world, hero).y, 0.17, 0.03);
    drift_world_destroy(world);
}

TEST(thrown_bodies_do_not_pass_through_it)
{
    const float speeds[] = {6, 40, 200};
    for (uint32_t index = 0; index < DRIFT_COUNT(speeds); index++) {
        drift_world *world = flat_world();
        drift_character_desc firm = scene_walker(AT(0, 0, 0));
        firm.pushable = false;
        const drift_body hero = scene_add_walker(world, firm, STILL);
        drift_body_desc desc = scene_body(drift_shape_sphere(0.1f), AT(-2, 1.3, 0));
        desc.velocity.x = speeds[index];
        const drift_body ball = scene_add(world, desc);
        for (uint32_t tick = 0; tick < 60; tick++) {
            drift_world_step(world);
            assert_at_most(drift_body_position(world, ball).x, -0.4);
        }
        assert_at_most(scene_distance(drift_body_position(world, hero), AT(0, 0, 0)), 0);
        drift_world_destroy(world);
    }
}

TEST(it_rides_a_deck_that_rises_sinks_slides_and_turns)
{
    drift_world *world = scene_world(true);
    drift_body_desc desc = scene_body(BOX(4, 0.2, 4), AT(0, 0, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    const drift_body deck = scene_add(world, desc);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(1.2, 0.1, 0.5)), STILL);
    scene_run(world, 60);
    const drift_vec3 legs[] = {VEC(0, 3, 0), VEC(2, 0, -1), VEC(-2, -5, 0)};
    for (uint32_t tick = 0; tick < 360; tick++) {
        drift_body_set_velocity(world, deck, legs[tick / 120]);
        drift_body_set_angular_velocity(world, deck, VEC(0, tick < 120 ? 0 : 2, 0));
        drift_world_step(world);
        const drift_vec3 offset = drift_dvec3_difference(drift_body_position(world, hero),
                                                         drift_body_position(world, deck));
        assert_vec3_near(
            drift_quat_rotate(drift_quat_inverse(drift_body_rotation(world, deck)), offset),
            VEC(1.2, 0.1, 0.5), 0.0005);
        assert_true(drift_character_get_status(world, hero).grounded);
    }
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_slides_ahead_of_it_at_walking_pace),
        cmocka_unit_test(it_shifts_only_what_its_force_can),
        cmocka_unit_test(running_into_a_stack_of_crates_topples_it),
        cmocka_unit_test(it_cannot_force_a_crate_into_a_wall),
        cmocka_unit_test(it_stands_on_a_crate_which_sleeps_and_falls_when_that_goes),
        cmocka_unit_test(its_weight_tips_a_seesaw),
        cmocka_unit_test(thrown_bodies_do_not_pass_through_it),
        cmocka_unit_test(it_rides_a_deck_that_rises_sinks_slides_and_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
