// What a character does beyond walking: its kinds of jump, crouching, knocks, and other ways up.
#include "physics/scene.h"

#define STILL VEC(0, 0, 0)
#define ORIGIN AT(0, 0, 0)

static drift_world *flat_world(void)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    return world;
}

static drift_character_status status_of(const drift_world *world, drift_body hero)
{
    return drift_character_get_status(world, hero);
}

// Returns its greatest height.
static double until_it_lands(drift_world *world, drift_body hero)
{
    double highest = -DBL_MAX;
    for (uint32_t tick = 0; tick == 0 || (!status_of(world, hero).grounded && tick < 600); tick++) {
        drift_world_step(world);
        highest = fmax(highest, drift_body_position(world, hero).y);
    }
    return highest;
}

TEST(letting_go_shortens_a_jump_by_its_cut)
{
    const float cuts[] = {0, 0.5f, 1};
    for (uint32_t index = 0; index < DRIFT_COUNT(cuts); index++) {
        drift_world *world = flat_world();
        drift_character_desc desc = scene_walker(ORIGIN);
        desc.jump_cut = cuts[index];
        const drift_body hero = scene_add_walker(world, desc, STILL);
        drift_character_jump(world, hero);
        assert_near(until_it_lands(world, hero), 25 / (2 * GRAVITY), 0.002);
        assert_near(status_of(world, hero).landing_speed, 5, 0.17);
        drift_character_jump(world, hero);
        scene_run(world, 6);
        drift_character_end_jump(world, hero);
        const double left = (5 - GRAVITY / 10) * (1 - cuts[index]);
        assert_near(until_it_lands(world, hero), 0.5 - GRAVITY / 200 + left * left / (2 * GRAVITY),
                    0.002);
        drift_world_destroy(world);
    }
}

TEST(gravity_is_scaled_on_the_way_up_and_down_and_a_fall_has_a_top_speed)
{
    drift_world *world = flat_world();
    drift_character_desc desc = scene_walker(ORIGIN);
    desc.gravity_scale = 0.5f;
    desc.fall_scale = 4;
    desc.max_fall_speed = 20;
    const drift_body hero = scene_add_walker(world, desc, STILL);
    drift_character_jump(world, hero);
    assert_near(until_it_lands(world, hero), 25 / GRAVITY, 0.002);
    assert_near(status_of(world, hero).landing_speed, 10, 0.35);
    drift_body_set_pose(world, hero, AT(0, 100, 0), drift_quat_identity());
    until_it_lands(world, hero);
    assert_near(status_of(world, hero).landing_speed, 20, 1e-4);
    drift_world_destroy(world);
}

TEST(it_has_as_many_jumps_in_the_air_as_it_is_given)
{
    drift_world *world = flat_world();
    drift_character_desc desc = scene_walker(ORIGIN);
    desc.air_jumps = 2;
    const drift_body hero = scene_add_walker(world, desc, STILL);
    for (uint32_t press = 0; press < 8; press++) {
        drift_character_jump(world, hero);
        drift_world_step(world);
        assert_int_equal(status_of(world, hero).jumped, press % 4 < 3);
        scene_run(world, press % 4 < 3 ? 20 : 120);
    }
    drift_world_destroy(world);
}

static bool jumps_late(float coyote_time, uint32_t ticks)
{
    drift_world *world = scene_world(true);
    const drift_body floor = scene_add(world, scene_ground());
    drift_character_desc desc = scene_walker(ORIGIN);
    desc.coyote_time = coyote_time;
    const drift_body hero = scene_add_walker(world, desc, STILL);
    scene_run(world, 2);
    drift_body_destroy(world, floor);
    scene_run(world, ticks - 1);
    drift_character_jump(world, hero);
    drift_world_step(world);
    const bool jumped = status_of(world, hero).jumped;
    drift_world_destroy(world);
    return jumped;
}

static bool jumps_early(float jump_buffer)
{
    drift_world *world = flat_world();
    drift_character_desc desc = scene_walker(AT(0, GRAVITY / 32, 0)); // a quarter of a second up
    desc.jump_buffer = jump_buffer;
    const drift_body hero = scene_add_walker(world, desc, STILL);
    drift_character_jump(world, hero);
    scene_run(world, 30);
    const bool jumped = !status_of(world, hero).grounded;
    drift_world_destroy(world);
    return jumped;
}

TEST(coyote_time_and_the_jump_buffer_last_as_long_as_they_say)
{
    assert_true(jumps_late(0.25f, 15));
    assert_false(jumps_late(0.25f, 16));
    assert_false(jumps_late(0, 1));
    assert_true(jumps_early(0.28f));
    assert_false(jumps_early(0.22f));
}

TEST(it_steers_in_the_air_only_at_its_air_acceleration)
{
    const float rates[] = {0, 4};
    for (uint32_t index = 0; index < DRIFT_COUNT(rates); index++) {
        drift_world *world = flat_world();
        drift_character_desc desc = scene_walker(ORIGIN);
        desc.air_acceleration = rates[index];
        desc.has_air_acceleration = true;
        const drift_body hero = scene_add_walker(world, desc, VEC(3, 0, 0));
        drift_character_jump(world, hero);
        drift_world_step(world);
        drift_character_move(world, hero, VEC(-3, 0, 0));
        scene_run(world, 30);
        assert_near(status_of(world, hero).velocity.x, 3 - rates[index] / 2, 1e-3);
        scene_run(world, 40);
        assert_near(status_of(world, hero).velocity.x, -3, 1e-3);
        drift_world_destroy(world);
    }
}

TEST(it_crouches_under_a_roof_and_stands_only_when_there_is_room)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(2, 1.2, -2), AT(4, 3, 2)));
    const drift_body hero = scene_add_walker(world, scene_walker(ORIGIN), VEC(2, 0, 0));
    scene_run(world, 90);
    assert_near(drift_body_position(world, hero).x, 1.65, SKIN);
    drift_character_crouch(world, hero, true);
    scene_run(world, 30);
    drift_character_crouch(world, hero, false);
    scene_run(world, 30);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(3.65, 0, 0)), SKIN);
    assert_true(status_of(world, hero).crouched);
    const drift_cast down = {.origin = AT(3.65, 1.19, 0), .translation = VEC(0, -1, 0)};
    drift_hit hit;
    assert_true(drift_world_cast_ray(world, &down, &hit));
    assert_near(hit.point.y, 1.1, SKIN);
    scene_run(world, 25);
    assert_false(status_of(world, hero).crouched);
    assert_near(status_of(world, hero).height, 1.8, 1e-6);
    drift_world_destroy(world);
}

// With no friction, that is g sin a along the slope.
TEST(it_slides_down_a_steep_slope_as_a_block_would)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_slope(55, -20));
    drift_dvec3 start = scene_on_slope(55, 10, 0.35);
    start.y -= 0.35;
    const drift_body hero = scene_add_walker(world, scene_walker(start), STILL);
    scene_run(world, 90);
    assert_true(status_of(world, hero).sliding && !status_of(world, hero).grounded);
    assert_near(scene_distance(drift_body_position(world, hero), start),
                GRAVITY * sin(55 * DRIFT_PI / 180) * 1.5 * 1.5 / 2, 0.1);
    drift_world_destroy(world);
}

TEST(a_throw_lasts_through_the_air_and_a_knock_until_traction_ends_it)
{
    drift_world *world = flat_world();
    const drift_body hero = scene_add_walker(world, scene_walker(ORIGIN), STILL);
    scene_run(world, 2);
    drift_body_apply_impulse(world, hero, VEC(80 * 6, 0, 0));
    scene_run(world, 60);
    assert_near(drift_body_position(world, hero).x, 6.0 * 6 / (2 * 12), 0.06);
    drift_body_set_pose(world, hero, ORIGIN, drift_quat_identity());
    drift_body_set_velocity(world, hero, VEC(0, 5, 3));
    until_it_lands(world, hero);
    assert_near(drift_body_position(world, hero).z, 3 * 10 / GRAVITY, 0.06);

    // A spring pad that keeps its pace does not double that.
    drift_character_move(world, hero, VEC(4, 0, 0));
    scene_run(world, 60);
    drift_body_set_velocity(world, hero, VEC(4, 9, 0));
    scene_run(world, 10);
    assert_near(status_of(world, hero).velocity.x, 4, 1e-3);
    drift_world_destroy(world);
}

static drift_body roll_at_it(drift_world *world, float density)
{
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(-1.5, 0.9, 0));
    desc.density = density;
    desc.gravity_scale = 0;
    desc.velocity.x = 4;
    return scene_add(world, desc);
}

TEST(a_body_that_hits_it_shares_its_momentum)
{
    const float masses[] = {20, 80, 2000};
    for (uint32_t index = 0; index < DRIFT_COUNT(masses); index++) {
        drift_world *world = flat_world();
        drift_character_desc desc = scene_walker(ORIGIN);
        desc.traction = 0;
        const drift_body hero = scene_add_walker(world, desc, STILL);
        const drift_body crate = roll_at_it(world, masses[index]);
        scene_run(world, 40);
        const double shared = 4 * masses[index] / (masses[index] + 80);
        assert_near(status_of(world, hero).velocity.x, shared, 0.05);
        assert_near(drift_body_velocity(world, crate).x, shared, 0.1);
        drift_world_destroy(world);
    }
}

TEST(a_heavy_body_does_not_press_it_into_a_wall)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(1, 0, -5), AT(1.05, 3, 5)));
    const drift_body hero = scene_add_walker(world, scene_walker(ORIGIN), STILL);
    const drift_body crate = roll_at_it(world, 5000);
    scene_run(world, 90);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(0.65, 0, 0)), SKIN);
    assert_at_most(drift_body_position(world, crate).x, -0.2 + SINK);
    drift_world_destroy(world);
}

TEST(a_kinematic_body_pushes_it_aside)
{
    drift_world *world = flat_world();
    const drift_body hero = scene_add_walker(world, scene_walker(ORIGIN), STILL);
    drift_body_desc desc = scene_body(BOX(1, 3, 3), AT(-1, 1.5, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    desc.velocity.x = 3;
    scene_add(world, desc);
    scene_run(world, 60);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(2.85, 0, 0)), SKIN);
    drift_world_destroy(world);
}

// Stairs, a wall and a jump, with everything turned: the path is the upright one, turned.
static drift_vec3 run_turned_course(drift_quat turn)
{
    drift_world *world = scene_world(true);
    const drift_body_desc blocks[] = {scene_ground(), scene_block(AT(1, 0, -9), AT(9, 0.3, 9)),
                                      scene_block(AT(3, 0, -9), AT(9, 1.2, 9)),
                                      scene_block(AT(6, 0, -9), AT(9, 5, 9))};
    for (uint32_t index = 0; index < DRIFT_COUNT(blocks); index++) {
        drift_body_desc block = blocks[index];
        block.position = drift_dvec3_from(drift_quat_rotate(turn, drift_vec3_from(block.position)));
        block.rotation = turn;
        scene_add(world, block);
    }
    drift_character_desc desc = scene_walker(ORIGIN);
    desc.up = drift_quat_rotate(turn, VEC(0, 3, 0));
    const drift_body hero = scene_add_walker(world, desc, drift_quat_rotate(turn, VEC(3, 0, 1)));
    scene_run(world, 70);
    drift_character_jump(world, hero);
    scene_run(world, 110);
    assert_true(status_of(world, hero).grounded);
    assert_vec3_near(status_of(world, hero).ground_normal, drift_quat_rotate(turn, VEC(0, 1, 0)),
                     1e-3);
    const drift_vec3 end = drift_vec3_from(drift_body_position(world, hero));
    drift_world_destroy(world);
    return drift_quat_rotate(drift_quat_inverse(turn), end);
}

TEST(it_walks_steps_and_jumps_alike_with_any_way_up)
{
    const drift_quat turns[] = {drift_quat_identity(), scene_turn(VEC(0, 0, 1), -90),
                                scene_turn(VEC(1, 0, 0), 180), scene_turn(VEC(1, 2, 3), 117)};
    for (uint32_t index = 0; index < DRIFT_COUNT(turns); index++) {
        assert_vec3_near(run_turned_course(turns[index]), VEC(5.65, 1.2, 3), 0.01);
    }
}

TEST(it_walks_all_round_a_planet)
{
    drift_world *world = scene_world(true);
    drift_body_desc planet = scene_body(drift_shape_sphere(4), ORIGIN);
    planet.type = DRIFT_BODY_STATIC;
    scene_add(world, planet);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 4, 0)), STILL);
    const float speed = (float)(2 * DRIFT_PI * 4.35 / 6); // of the centre of its round end
    for (uint32_t tick = 1; tick <= 360; tick++) {
        drift_character_set_up(world, hero, drift_vec3_from(drift_body_position(world, hero)));
        drift_character_move(
            world, hero, drift_quat_rotate(drift_body_rotation(world, hero), VEC(0, 0, -speed)));
        drift_world_step(world);
        assert_true(status_of(world, hero).grounded);
        const double angle = 2 * DRIFT_PI * tick / 360;
        assert_at_most(scene_distance(drift_body_position(world, hero),
                                      AT(0, 4 * cos(angle), -4 * sin(angle))),
                       0.05);
    }
    drift_world_destroy(world);
}

TEST(turned_upside_down_it_falls_to_the_ceiling)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(-5, 4, -5), AT(5, 5, 5)));
    const drift_body hero = scene_add_walker(world, scene_walker(ORIGIN), STILL);
    scene_run(world, 2);
    drift_character_set_up(world, hero, VEC(0, -1, 0));
    assert_near(drift_body_position(world, hero).y, 1.8, 1e-5);
    scene_run(world, 60);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(0, 4, 0)), SKIN);
    assert_true(status_of(world, hero).grounded);
    drift_world_destroy(world);
}

TEST(its_gravity_may_differ_from_its_up_and_in_flight_it_has_none)
{
    drift_world *world = scene_world(true);
    drift_character_desc desc = scene_walker(ORIGIN);
    desc.gravity = VEC(2, -4, 0);
    desc.has_gravity = true;
    const drift_body hero = scene_add_walker(world, desc, STILL);
    scene_run(world, 60);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(1, -2, 0)), 0.02);
    desc.flying = true;
    assert_true(drift_character_change(world, hero, &desc, NULL));
    drift_character_move(world, hero, VEC(1, 2, 3));
    scene_run(world, 30);
    assert_vec3_near(status_of(world, hero).velocity, VEC(1, 2, 3), 1e-3);
    desc.up = STILL;
    drift_error error;
    assert_false(drift_character_change(world, hero, &desc, &error));
    assert_contains(error.message, "character.up");
    drift_world_destroy(world);
}

// Each of two blocks pushes it only into the other.
static drift_world *buried_world(double half_size)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(-half_size, 0, -half_size), AT(0, half_size, half_size)));
    scene_add(world, scene_block(AT(0, 0, -half_size), AT(half_size, half_size, half_size)));
    return world;
}

TEST(buried_it_finds_a_way_out_or_says_that_it_is_sealed_in)
{
    drift_world *world = buried_world(2);
    drift_body hero = scene_add_walker(world, scene_walker(AT(0.05, 0, 0)), STILL);
    scene_run(world, 60);
    assert_at_most(scene_distance(drift_body_position(world, hero), AT(0, 2, 0)), 0.4);
    assert_near(drift_body_position(world, hero).y, 2, SKIN);
    assert_false(status_of(world, hero).sealed);
    drift_world_destroy(world);

    world = buried_world(9);
    hero = scene_add_walker(world, scene_walker(AT(0.05, 0, 0)), STILL);
    scene_run(world, 60);
    assert_true(status_of(world, hero).sealed);
    assert_at_most(scene_distance(drift_body_position(world, hero), ORIGIN), 0.4);
    drift_world_destroy(world);
}

TEST(crushed_by_a_lift_it_comes_out_at_the_side_and_not_through_the_floor)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_floor(&quads, -9, 9, -9, 9, 0);
    scene_add_mesh(world, &quads, ORIGIN);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0.5, 0, 0)), STILL);
    drift_body_desc desc = scene_body(BOX(3, 6, 3), AT(0, 5, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    desc.velocity.y = -1;
    scene_add(world, desc);
    scene_run(world, 115);
    assert_at_least(drift_body_position(world, hero).x, 1.85 - SKIN);
    assert_near(drift_body_position(world, hero).y, 0, SKIN);
    drift_world_destroy(world);
}

// After the blow, the ground holds the two back only with the character's mass times its traction.
TEST(it_barely_slows_a_heavy_body_at_any_tick_rate_and_the_blow_is_reported_at_once)
{
    for (uint32_t trial = 0; trial < 6; trial++) {
        const uint32_t rate = 30u << trial / 2;
        drift_world *world = flat_world();
        drift_world_set_tick_rate(world, rate, NULL);
        drift_character_desc desc = scene_walker(ORIGIN);
        desc.traction = trial % 2 ? 24 : 12;
        const drift_body hero = scene_add_walker(world, desc, STILL);
        drift_body_desc block = scene_body(BOX(2, 1, 2), AT(-2, 0.9, 0));
        block.gravity_scale = 0;
        block.velocity.x = 5;
        block.report_contacts = true;
        const drift_body crate = scene_add(world, block);
        while (status_of(world, hero).velocity.x == 0) {
            drift_world_step(world);
        }
        uint32_t count;
        const drift_contact_event *blow = drift_world_contact_enters(world, &count);
        assert_int_equal(count, 1);
        assert_near(blow->impulse, 80 * 5 * 4000 / 4080.0, 2);
        scene_run(world, rate);
        assert_near(drift_body_velocity(world, crate).x, (4000 * 5 - 80 * desc.traction) / 4080,
                    0.02);
        drift_world_destroy(world);
    }
}

TEST(it_slides_as_fast_whichever_way_it_steers_and_never_stands_on_the_slope)
{
    for (int steering = -6; steering <= 6; steering += 6) {
        drift_world *world = scene_world(true);
        scene_add(world, scene_slope(51, -20));
        const drift_dvec3 top = scene_on_slope(51, 20, 0);
        scene_add(world, scene_block(AT(top.x, top.y - 1, -9), AT(top.x + 5, top.y, 9)));
        const drift_body hero =
            scene_add_walker(world, scene_walker(AT(top.x, top.y, 0)), VEC(-1, 0, 0));
        while (!status_of(world, hero).sliding) {
            drift_world_step(world);
            assert_true(!status_of(world, hero).grounded ||
                        drift_body_position(world, hero).y > top.y - 0.36);
        }
        scene_run(world, 20);
        drift_character_move(world, hero, VEC(steering, 0, 0));
        const double before = drift_vec3_length(status_of(world, hero).own_velocity);
        for (uint32_t tick = 0; tick < 60; tick++) {
            drift_world_step(world);
            assert_true(status_of(world, hero).sliding);
        }
        assert_near(drift_vec3_length(status_of(world, hero).own_velocity) - before,
                    GRAVITY * sin(51 * DRIFT_PI / 180), 0.1);
        drift_world_destroy(world);
    }
}

TEST(a_crack_narrower_than_itself_never_stops_it)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_block(AT(-9, -3, -2), AT(0, 0, 2)));
    scene_add(world, scene_block(AT(0.65, -3, -2), AT(9, 0, 2)));
    for (uint32_t trial = 0; trial < 40; trial++) {
        const double speed = trial % 2 ? 6.5 : 2;
        const drift_body hero =
            scene_add_walker(world, scene_walker(AT(-1 - 0.003 * trial, 0, 0)), VEC(speed, 0, 0));
        scene_run(world, 80);
        assert_at_least(drift_body_position(world, hero).x, 1);
        assert_near(drift_body_position(world, hero).y, 0, SKIN);
        drift_body_destroy(world, hero);
    }
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letting_go_shortens_a_jump_by_its_cut),
        cmocka_unit_test(gravity_is_scaled_on_the_way_up_and_down_and_a_fall_has_a_top_speed),
        cmocka_unit_test(it_has_as_many_jumps_in_the_air_as_it_is_given),
        cmocka_unit_test(coyote_time_and_the_jump_buffer_last_as_long_as_they_say),
        cmocka_unit_test(it_steers_in_the_air_only_at_its_air_acceleration),
        cmocka_unit_test(it_crouches_under_a_roof_and_stands_only_when_there_is_room),
        cmocka_unit_test(it_slides_down_a_steep_slope_as_a_block_would),
        cmocka_unit_test(a_throw_lasts_through_the_air_and_a_knock_until_traction_ends_it),
        cmocka_unit_test(a_body_that_hits_it_shares_its_momentum),
        cmocka_unit_test(a_heavy_body_does_not_press_it_into_a_wall),
        cmocka_unit_test(a_kinematic_body_pushes_it_aside),
        cmocka_unit_test(it_walks_steps_and_jumps_alike_with_any_way_up),
        cmocka_unit_test(it_walks_all_round_a_planet),
        cmocka_unit_test(turned_upside_down_it_falls_to_the_ceiling),
        cmocka_unit_test(its_gravity_may_differ_from_its_up_and_in_flight_it_has_none),
        cmocka_unit_test(buried_it_finds_a_way_out_or_says_that_it_is_sealed_in),
        cmocka_unit_test(crushed_by_a_lift_it_comes_out_at_the_side_and_not_through_the_floor),
        cmocka_unit_test(
            it_barely_slows_a_heavy_body_at_any_tick_rate_and_the_blow_is_reported_at_once),
        cmocka_unit_test(it_slides_as_fast_whichever_way_it_steers_and_never_stands_on_the_slope),
        cmocka_unit_test(a_crack_narrower_than_itself_never_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
