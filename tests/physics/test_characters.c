// Characters among things that stand still.
#include "physics/scene.h"

#define STILL VEC(0, 0, 0)

typedef struct journey {
    drift_dvec3 end;
    double highest, lowest, farthest;
    uint32_t airborne_ticks;
} journey;

static journey follow(drift_world *world, drift_body hero, uint32_t ticks)
{
    journey seen = {.highest = -DBL_MAX, .lowest = DBL_MAX, .farthest = -DBL_MAX};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        drift_world_step(world);
        seen.end = drift_body_position(world, hero);
        seen.highest = fmax(seen.highest, seen.end.y);
        seen.lowest = fmin(seen.lowest, seen.end.y);
        seen.farthest = fmax(seen.farthest, seen.end.x);
        seen.airborne_ticks += !drift_character_get_status(world, hero).grounded;
    }
    return seen;
}

static journey walk(drift_world *world, drift_character_desc desc, drift_vec3 move, uint32_t ticks)
{
    const drift_body hero = scene_add_walker(world, desc, move);
    const journey seen = follow(world, hero, ticks);
    drift_body_destroy(world, hero);
    return seen;
}

static drift_world *flat_world(void)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    return world;
}

// Steps that rise toward +X from x = 0, as boxes or as one mesh.
static drift_world *stairs_world(bool mesh, uint32_t steps, double rise, double run)
{
    drift_world *world = flat_world();
    scene_quads quads = {0};
    for (uint32_t n = 0; n < steps; n++) {
        if (mesh) {
            scene_wall(&quads, run * n, rise * n, rise * (n + 1), -30, 30);
            scene_floor(&quads, run * n, n + 1 < steps ? run * (n + 1) : 40, -30, 30,
                        rise * (n + 1));
        } else {
            scene_add(world, scene_block(AT(run * n, rise * n, -30), AT(40, rise * (n + 1), 30)));
        }
    }
    if (mesh) {
        scene_add_mesh(world, &quads, AT(0, 0, 0));
    }
    return world;
}

TEST(it_walks_on_a_mesh_until_its_wall_and_slides_along_it)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_grid(&quads, -2, -3, 9, 12, 1, 1);
    for (int z = -3; z < 9; z++) {
        scene_wall(&quads, 6, 1, 4, z, z + 1);
    }
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 1.3, 0.3)), VEC(2, 0, 0));
    assert_near(follow(world, hero, 30).end.x, 1, 0.001);
    journey seen = follow(world, hero, 240);
    assert_at_most(scene_distance(seen.end, AT(6 - 0.35, 1, 0.3)), SKIN);
    assert_near(seen.highest, 1, SKIN);
    assert_near(seen.lowest, 1, SKIN);
    assert_int_equal(seen.airborne_ticks, 0);
    assert_vec3_near(drift_character_get_status(world, hero).velocity, STILL, 0.001);

    drift_character_move(world, hero, VEC(2, 0, 3));
    seen = follow(world, hero, 120);
    assert_at_most(scene_distance(seen.end, AT(6 - 0.35, 1, 6.3)), SKIN);
    assert_vec3_near(drift_character_get_status(world, hero).velocity, VEC(0, 0, 3), 0.01);
    drift_world_destroy(world);
}

TEST(it_walks_up_and_down_stairs_at_any_pace_and_angle)
{
    const double flights[][2] = {{0.2, 0.3}, {0.3, 0.25}, {0.1, 0.8}};
    const drift_vec3 moves[] = {VEC(3, 0, 0), VEC(0.4, 0, 0), VEC(9, 0, 0), VEC(2, 0, 3)};
    for (uint32_t trial = 0; trial < 2 * DRIFT_COUNT(flights); trial++) {
        const double rise = flights[trial / 2][0];
        const double run = flights[trial / 2][1];
        drift_world *world = stairs_world(trial % 2, 10, rise, run);
        for (uint32_t index = 0; index < 2 * DRIFT_COUNT(moves); index++) {
            const drift_vec3 move = moves[index / 2];
            const uint32_t ticks = (uint32_t)(60 * (10 * run + 2) / move.x);
            drift_character_desc desc = scene_walker(AT(-1, 0, 0));
            desc.radius = index % 2 ? 0.3f : 0.35f;
            desc.step_height = desc.radius;
            const journey up = walk(world, desc, move, ticks);
            assert_near(up.end.y, 10 * rise, SKIN);
            assert_near(up.end.x, 10 * run + 1, 0.2);
            desc.position = up.end;
            const journey down = walk(world, desc, drift_vec3_negate(move), ticks);
            assert_near(down.end.y, 0, SKIN);
            assert_int_equal(up.airborne_ticks + down.airborne_ticks, 0);
        }
        drift_world_destroy(world);
    }
}

TEST(a_ledge_above_the_step_height_blocks_and_a_kerb_does_not)
{
    const double heights[] = {0.05, 0.28, 0.35, 0.37, 0.48};
    const double speeds[] = {0.1, 0.6, 6};
    for (uint32_t trial = 0; trial < 2 * DRIFT_COUNT(heights); trial++) {
        const double height = heights[trial / 2];
        drift_world *world = stairs_world(trial % 2, 1, height, 1);
        for (uint32_t index = 0; index < DRIFT_COUNT(speeds); index++) {
            drift_character_desc desc = scene_walker(AT(-0.5, 0, 0));
            desc.radius = 0.32f;
            const journey seen = walk(world, desc, VEC(speeds[index], 0, 0), 360);
            assert_near(seen.highest, height <= 0.35 ? height : 0, SKIN);
            assert_near(seen.end.x, height <= 0.35 ? 6 * speeds[index] - 0.5 : -0.32, 0.02);
        }
        drift_world_destroy(world);
    }
}

TEST(it_climbs_a_bevelled_kerb_and_a_threshold_under_a_lintel)
{
    drift_world *world = flat_world();
    scene_quads quads = {0};
    scene_quad(&quads, VEC(1, 0, -2), VEC(1, 0, 2), VEC(1.15, 0.3, 2), VEC(1.15, 0.3, -2));
    scene_floor(&quads, 1.15, 9, -2, 2, 0.3);
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    assert_near(walk(world, scene_walker(AT(0, 0, 0)), VEC(0.5, 0, 0), 240).end.y, 0.3, SKIN);

    scene_add(world, scene_block(AT(1, 0, 8), AT(9, 0.15, 12)));
    scene_add(world, scene_block(AT(1, 2, 8), AT(9, 3, 12)));
    assert_near(walk(world, scene_walker(AT(0, 0, 10)), VEC(2, 0, 0), 90).end.x, 3, 0.05);
    drift_world_destroy(world);
}

static double climbed(double degrees, float limit, bool jumping)
{
    drift_world *world = flat_world();
    scene_add(world, scene_slope(degrees, -1));
    drift_character_desc desc = scene_walker(AT(-2, 0, 0));
    desc.max_slope = limit;
    const drift_body hero = scene_add_walker(world, desc, VEC(3, 0, 0));
    double highest = 0;
    for (uint32_t tick = 0; tick < 240; tick++) {
        if (jumping) {
            drift_character_jump(world, hero);
        }
        const journey seen = follow(world, hero, 1);
        assert_true(jumping || seen.airborne_ticks == 0);
        highest = fmax(highest, seen.highest);
    }
    drift_world_destroy(world);
    return highest;
}

TEST(only_slopes_within_the_limit_are_climbed)
{
    assert_near(climbed(40, 45, false), 10 * tan(40 * DRIFT_PI / 180), 0.2);
    assert_at_least(climbed(45, 45, false), 9);
    assert_at_most(climbed(48, 45, false), SKIN);
    assert_at_most(climbed(55, 45, false), SKIN);
    assert_at_most(climbed(55, 45, true), 1.3);
    assert_at_least(climbed(55, 60, false), 9);
}

TEST(it_stays_put_on_a_slope_walks_down_it_and_slides_down_a_steep_one)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_slope(35, -20));
    const drift_dvec3 start = scene_on_slope(35, 0, 0.4);
    const drift_body hero = scene_add_walker(world, scene_walker(start), STILL);
    const drift_dvec3 landed = follow(world, hero, 60).end;
    assert_at_most(scene_across(landed, start), 1e-6);
    assert_at_most(scene_distance(follow(world, hero, 600).end, landed), 1e-5);
    assert_vec3_near(drift_character_get_status(world, hero).ground_normal,
                     drift_vec3_from(scene_on_slope(35, 0, 1)), 1e-4);
    drift_character_move(world, hero, VEC(-8, 0, 0));
    assert_int_equal(follow(world, hero, 60).airborne_ticks, 0);
    drift_world_destroy(world);

    world = flat_world();
    scene_add(world, scene_slope(55, -1));
    assert_near(walk(world, scene_walker(scene_on_slope(55, 5, 0.4)), STILL, 120).end.y, 0, SKIN);
    drift_world_destroy(world);
}

TEST(it_starts_and_stops_at_once_or_at_its_acceleration)
{
    drift_world *world = flat_world();
    drift_character_desc desc = scene_walker(AT(0, 0, 0));
    const drift_body prompt = scene_add_walker(world, desc, VEC(3, 9, -4));
    desc.position.x = 20;
    desc.acceleration = 10;
    const drift_body heavy = scene_add_walker(world, desc, VEC(3, 0, -4));
    scene_run(world, 15);
    assert_vec3_near(drift_character_get_status(world, heavy).velocity, VEC(1.5, 0, -2), 0.001);
    scene_run(world, 45);
    assert_vec3_near(drift_character_get_status(world, heavy).velocity, VEC(3, 0, -4), 0.001);
    drift_character_move(world, prompt, STILL);
    assert_at_most(scene_distance(follow(world, prompt, 30).end, AT(3, 0, -4)), 1e-4);
    drift_world_destroy(world);
}

TEST(a_jump_is_as_high_at_any_tick_rate_unless_a_ceiling_ends_it)
{
    const uint32_t rates[] = {30, 60, 240};
    for (uint32_t index = 0; index < DRIFT_COUNT(rates); index++) {
        drift_world_desc desc = drift_world_defaults();
        desc.tick_rate = rates[index];
        drift_world *world = drift_world_create(&desc, NULL);
        scene_add(world, scene_ground());
        const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0, 0)), STILL);
        drift_character_jump(world, hero);
        journey seen = follow(world, hero, 2 * rates[index]);
        assert_near(seen.highest, 5 * 5 / (2 * GRAVITY), 0.002);
        assert_near((double)seen.airborne_ticks / rates[index], 2 * 5 / GRAVITY, 0.04);
        assert_near(seen.end.y, 0, SKIN);

        scene_add(world, scene_block(AT(-1, 2.2, -1), AT(1, 3, 1)));
        drift_character_jump(world, hero);
        seen = follow(world, hero, rates[index]);
        assert_near(seen.highest, 0.4, SKIN);
        assert_near((double)seen.airborne_ticks / rates[index], 0.0875 + sqrt(0.8 / GRAVITY), 0.04);
        drift_world_destroy(world);
    }
}

static bool jumps_after_leaving_a_cliff(uint32_t delay)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_block(AT(-2, -9, -2), AT(0, 0, 2)));
    const drift_body hero = scene_add_walker(world, scene_walker(AT(-1, 0, 0)), VEC(4, 0, 0));
    for (uint32_t tick = 0; tick < 60 && follow(world, hero, 1).airborne_ticks == 0; tick++) {
    }
    scene_run(world, delay);
    drift_character_jump(world, hero);
    drift_world_step(world);
    const bool jumped = drift_character_get_status(world, hero).jumped;
    drift_world_destroy(world);
    return jumped;
}

TEST(a_jump_may_come_a_little_late_or_early_but_never_in_mid_air)
{
    assert_true(jumps_after_leaving_a_cliff(4));
    assert_false(jumps_after_leaving_a_cliff(8));

    drift_world *world = flat_world();
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0.02, 0)), STILL);
    drift_character_jump(world, hero);
    assert_at_least(follow(world, hero, 20).highest, 0.5);
    drift_character_jump(world, hero);
    assert_at_most(follow(world, hero, 60).highest, 1.3);
    assert_int_equal(follow(world, hero, 20).airborne_ticks, 0);
    drift_world_destroy(world);
}

TEST(a_beam_a_corner_and_another_character_stop_it)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(3, 1.4, -1), AT(3.2, 1.7, 1)));
    assert_near(walk(world, scene_walker(AT(0, 0, 0)), VEC(5, 0, 0), 90).farthest, 2.65, SKIN);

    // Two walls, each 20 degrees off the X axis, whose faces meet at x = 5.
    for (int side = -1; side <= 1; side += 2) {
        drift_body_desc wall = scene_block(AT(-4, 0, -0.1), AT(4, 3, 0.1));
        wall.rotation = scene_turn(VEC(0, 1, 0), 20 * side);
        wall.position = drift_dvec3_offset(
            AT(5, 1.5, 10), drift_quat_rotate(wall.rotation, VEC(-3, 0, 0.1 * side)));
        scene_add(world, wall);
    }
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0, 10.5)), VEC(5, 0, 0));
    const drift_dvec3 stuck = follow(world, hero, 90).end;
    assert_at_most(scene_distance(stuck, AT(5 - 0.35 / sin(DRIFT_PI / 9), 0, 10)), SKIN);
    assert_at_most(scene_distance(follow(world, hero, 7).end, stuck), 1e-4);

    const drift_body other = scene_add_walker(world, scene_walker(AT(2, 0, -10)), STILL);
    assert_near(walk(world, scene_walker(AT(0, 0, -10)), VEC(5, 0, 0), 60).end.x, 1.3, SKIN);
    assert_near(drift_body_position(world, other).x, 2, 0);
    drift_world_destroy(world);
}

TEST(it_leaves_a_column_by_the_near_side_and_slips_off_a_cliff_edge)
{
    drift_world *world = flat_world();
    scene_add(world, scene_block(AT(-0.5, 0, -0.5), AT(0.5, 3, 0.5)));
    const journey freed = walk(world, scene_walker(AT(-0.3, 0, 0)), VEC(1, 0, 0), 30);
    assert_at_most(scene_distance(freed.end, AT(-0.85, 0, 0)), SKIN);
    assert_near(walk(world, scene_walker(AT(0.6, 3, 0)), STILL, 120).end.y, 3, 0.02);
    assert_near(walk(world, scene_walker(AT(0.8, 3, 0)), STILL, 120).end.y, 0, SKIN);
    assert_near(walk(world, scene_walker(AT(5, -0.3, 0)), STILL, 2).end.y, 0, SKIN);
    drift_world_destroy(world);
}

TEST(it_can_turn_back_from_half_way_off_a_ledge)
{
    drift_world *world = stairs_world(true, 1, 0.5, 1);
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0.5, 0)), VEC(-9, 0, 0));
    assert_near(follow(world, hero, 2).end.y, 0.5 - 0.35 + sqrt(0.35 * 0.35 - 0.3 * 0.3), SKIN);
    drift_character_move(world, hero, VEC(1, 0, 0));
    assert_at_most(scene_distance(follow(world, hero, 60).end, AT(0.7, 0.5, 0)), SKIN);
    drift_world_destroy(world);
}

TEST(it_can_jump_out_of_a_steep_groove)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_quad(&quads, VEC(-2, 5, -3), VEC(-2, 5, 3), VEC(0, 0, 3), VEC(0, 0, -3));
    scene_quad(&quads, VEC(0, 0, -3), VEC(0, 0, 3), VEC(2, 5, 3), VEC(2, 5, -3));
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0.3, 3, 0)), STILL);
    const double bottom = follow(world, hero, 90).end.y;
    assert_near(bottom, 0.35 * sqrt(29) / 2 - 0.35, SKIN);
    assert_int_equal(follow(world, hero, 30).airborne_ticks, 0);
    drift_character_jump(world, hero);
    assert_at_least(follow(world, hero, 40).highest, bottom + 1);
    drift_world_destroy(world);
}

TEST(it_can_be_teleported_and_thrown)
{
    drift_world *world = flat_world();
    const drift_body hero = scene_add_walker(world, scene_walker(AT(0, 0, 0)), STILL);
    scene_run(world, 5);
    drift_body_set_pose(world, hero, AT(3, 0.3, 0), scene_turn(VEC(1, 0, 0), 90));
    assert_int_equal(follow(world, hero, 5).airborne_ticks, 5);
    assert_near(drift_body_rotation(world, hero).w, 1, 0);
    assert_at_most(scene_distance(follow(world, hero, 30).end, AT(3, 0, 0)), SKIN);
    drift_body_set_velocity(world, hero, VEC(0, 10, 0));
    assert_near(follow(world, hero, 150).highest, 100 / (2 * GRAVITY), 0.01);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_on_a_mesh_until_its_wall_and_slides_along_it),
        cmocka_unit_test(it_walks_up_and_down_stairs_at_any_pace_and_angle),
        cmocka_unit_test(a_ledge_above_the_step_height_blocks_and_a_kerb_does_not),
        cmocka_unit_test(it_climbs_a_bevelled_kerb_and_a_threshold_under_a_lintel),
        cmocka_unit_test(only_slopes_within_the_limit_are_climbed),
        cmocka_unit_test(it_stays_put_on_a_slope_walks_down_it_and_slides_down_a_steep_one),
        cmocka_unit_test(it_starts_and_stops_at_once_or_at_its_acceleration),
        cmocka_unit_test(a_jump_is_as_high_at_any_tick_rate_unless_a_ceiling_ends_it),
        cmocka_unit_test(a_jump_may_come_a_little_late_or_early_but_never_in_mid_air),
        cmocka_unit_test(a_beam_a_corner_and_another_character_stop_it),
        cmocka_unit_test(it_leaves_a_column_by_the_near_side_and_slips_off_a_cliff_edge),
        cmocka_unit_test(it_can_turn_back_from_half_way_off_a_ledge),
        cmocka_unit_test(it_can_jump_out_of_a_steep_groove),
        cmocka_unit_test(it_can_be_teleported_and_thrown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
