// Hulls, cylinders and compounds in motion.
#include "physics/solids.h"

enum {
    BOX_FLOOR,
    MESH_FLOOR,
    HULL_FLOOR,
    CYLINDER_FLOOR,
    COMPOUND_FLOOR,
    FLOOR_KINDS,
};

// Its top is at height 0, and reaches at least 8 m each way.
static drift_world *world_with_floor(uint32_t kind)
{
    drift_world *world = scene_world(true);
    drift_body_desc floor = scene_ground();
    if (kind == MESH_FLOOR) {
        scene_quads quads = {0};
        scene_grid(&quads, -8, -8, 32, 32, 0.5, 0);
        floor.shape = drift_shape_mesh(scene_mesh(&quads));
        floor.position.y = 0;
    } else if (kind == HULL_FLOOR) {
        floor.shape = solid_box_hull(VEC(20, 1, 20), VEC(0, 0, 0), scene_turn(VEC(0, 1, 0), 10));
    } else if (kind == CYLINDER_FLOOR) {
        floor.shape = drift_shape_cylinder(12, 1);
    } else if (kind == COMPOUND_FLOOR) {
        const drift_compound_part halves[] = {{.shape = BOX(8, 1, 16), .position = {-4, 0, 0}},
                                              {.shape = BOX(8, 1, 16), .position = {4, 0, 0}}};
        floor.shape = solid_compound(halves, 2);
    }
    solid_add(world, floor);
    return world;
}

TEST(every_shape_rests_at_its_own_height_on_every_floor)
{
    for (uint32_t kind = 0; kind < FLOOR_KINDS; kind++) {
        const struct {
            drift_shape shape;
            double tilt, height;
        } cases[] = {{solid_frustum(), 8, 0.3},
                     {drift_shape_cylinder(0.5f, 0.7f), 0, 0.35},
                     {drift_shape_cylinder(0.5f, 0.7f), 15, 0.35},
                     {drift_shape_cylinder(0.25f, 1.5f), 90, 0.25},
                     {solid_table(), 5, 0.8},
                     {BOX(1, 0.6, 1), 10, 0.3},
                     {drift_shape_capsule(0.2f, 1), 90, 0.2},
                     {drift_shape_sphere(0.4f), 0, 0.4}};
        for (uint32_t index = 0; index < DRIFT_COUNT(cases); index++) {
            drift_world *world = world_with_floor(kind);
            drift_body_desc desc = scene_body(cases[index].shape, AT(0.1, 1.2, 0.2));
            desc.rotation = scene_turn(VEC(1, 0, 0), cases[index].tilt);
            const drift_body body = solid_add(world, desc);
            scene_run(world, 240);
            assert_near(drift_body_position(world, body).y, cases[index].height, 0.002);
            assert_at_most(scene_across(drift_body_position(world, body), desc.position), 0.3);
            assert_false(drift_body_awake(world, body));
            drift_world_destroy(world);
        }
    }
}

TEST(a_cylinder_rolls_down_a_slope_at_two_thirds_of_g_sine)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_slope(20, -20));
    drift_body_desc desc = scene_body(drift_shape_cylinder(0.4f, 1), scene_on_slope(20, 10, 0.4));
    desc.rotation = scene_turn(VEC(1, 0, 0), 90);
    desc.angular_damping = 0;
    const drift_body log = scene_add(world, desc);
    scene_run(world, 120);
    const double speed = 2 * GRAVITY * sin(20 * DRIFT_PI / 180) * 2 / 3;
    assert_near(drift_vec3_length(drift_body_velocity(world, log)), speed, 0.01 * speed);
    assert_near(drift_body_angular_velocity(world, log).z, speed / 0.4, 0.025 * speed);
    drift_world_destroy(world);
}

TEST(nothing_brakes_a_rolling_cylinder_or_snags_a_sliding_hull)
{
    for (uint32_t kind = 0; kind < FLOOR_KINDS; kind++) {
        drift_world *world = world_with_floor(kind);
        drift_body_desc desc = scene_body(drift_shape_cylinder(0.4f, 1), AT(-6, 0.4, 2.1));
        desc.rotation = scene_turn(VEC(1, 0, 0), 90);
        desc.velocity = VEC(4, 0, 0);
        desc.angular_velocity = VEC(0, 0, -10);
        desc.angular_damping = 0;
        const drift_body log = scene_add(world, desc);
        desc = scene_body(solid_frustum(), AT(-6, 0.3, -2.1));
        desc.velocity = VEC(4, 0, 0);
        desc.friction = 0;
        const drift_body sled = solid_add(world, desc);
        for (uint32_t tick = 0; tick < 180; tick++) {
            drift_world_step(world);
            assert_near(drift_body_position(world, log).y, 0.4, 0.001);
            assert_near(drift_body_position(world, sled).y, 0.3, 0.001);
        }
        assert_vec3_near(drift_body_velocity(world, log), VEC(4, 0, 0), 0.04);
        assert_vec3_near(drift_body_velocity(world, sled), VEC(4, 0, 0), 0.04);
        drift_world_destroy(world);
    }
}

TEST(stacks_of_drums_hulls_and_tables_stand)
{
    const drift_shape shapes[] = {
        drift_shape_cylinder(0.5f, 0.9f),
        solid_box_hull(VEC(1, 0.9, 1), VEC(0, 0, 0), drift_quat_identity()), solid_table()};
    for (uint32_t index = 0; index < DRIFT_COUNT(shapes); index++) {
        drift_world *world = scene_world(false);
        scene_add(world, scene_ground());
        drift_body_desc desc = scene_body(shapes[index], AT(0, index == 2 ? -0.1 : -0.45, 0));
        drift_body top = {0};
        for (uint32_t level = 0; level < 5; level++) {
            desc.position.y += 0.9;
            desc.rotation = scene_turn(VEC(0, 1, 0), 4.0 * level);
            top = scene_add(world, desc);
        }
        scene_run(world, 300);
        assert_at_most(scene_distance(drift_body_position(world, top), desc.position), 0.02);
        assert_at_most(drift_vec3_length(drift_body_velocity(world, top)), 0.01);
        drift_shape_release(&shapes[index]);
        drift_world_destroy(world);
    }
}

TEST(a_log_lies_in_the_groove_between_two_others)
{
    drift_world *world = scene_world(true);
    drift_body_desc desc = scene_body(drift_shape_cylinder(0.5f, 3), AT(-0.6, 0, 0));
    desc.rotation = scene_turn(VEC(1, 0, 0), 90);
    desc.type = DRIFT_BODY_STATIC;
    scene_add(world, desc);
    desc.position.x = 0.6;
    scene_add(world, desc);
    desc.type = DRIFT_BODY_DYNAMIC;
    desc.position = AT(0.05, 1, 0.3);
    const drift_body log = scene_add(world, desc);
    scene_run(world, 240);
    assert_near(scene_distance(drift_body_position(world, log), AT(0, 0.8, 0.3)), 0, 0.005);
    assert_false(drift_body_awake(world, log));
    drift_world_destroy(world);
}

TEST(a_body_tips_only_if_its_centre_of_mass_is_past_the_edge)
{
    for (int side = -1; side <= 1; side += 2) {
        drift_world *world = scene_world(true);
        scene_add(world, scene_block(AT(-5, -1, -5), AT(0, 0, 5)));
        const drift_shape plank =
            solid_box_hull(VEC(2, 0.2, 1), VEC(0.7 * side, 0.1, 0), drift_quat_identity());
        const drift_body body = solid_add(world, scene_body(plank, AT(-0.5 * side, 0, 0)));
        scene_run(world, 180);
        assert_true((drift_body_position(world, body).y < -1) == (side > 0));
        drift_world_destroy(world);
    }
}

TEST(no_fast_solid_passes_through_a_thin_wall)
{
    drift_random random = {5};
    for (uint32_t shot = 0; shot < 120; shot++) {
        drift_world *world = scene_weightless_world();
        drift_body_desc wall = scene_block(AT(0, -200, -200), AT(0.02, 200, 200));
        if (shot % 3 == 1) {
            scene_quads quads = {0};
            scene_wall(&quads, 0, -200, 200, -200, 200);
            wall.shape = drift_shape_mesh(scene_mesh(&quads));
        } else if (shot % 3 == 2) {
            wall.shape = drift_shape_cylinder(200, 0.02f);
            wall.rotation = scene_turn(VEC(0, 0, 1), 90);
        }
        solid_add(world, wall);
        drift_body_desc desc = scene_body(solid_any(&random), AT(-4, 0, 0));
        desc.rotation = scene_turn(solid_random_vector(&random, 1), 100);
        desc.velocity = VEC(drift_random_range(&random, 30, 300), 3, 1);
        desc.angular_velocity = solid_random_vector(&random, 20);
        const drift_body body = solid_add(world, desc);
        scene_run(world, 30);
        assert_at_most(drift_body_center_of_mass(world, body).x, 0);
        drift_world_destroy(world);
    }
}

static void require_above_floor(void *user, const drift_debug_line *line)
{
    (void)user;
    assert_at_least(line->end.y, -0.005);
}

TEST(a_heap_of_solids_stays_above_the_floor_and_settles)
{
    for (uint32_t kind = BOX_FLOOR; kind <= MESH_FLOOR; kind++) {
        drift_world *world = world_with_floor(kind);
        drift_random random = {2};
        drift_body bodies[36];
        for (uint32_t index = 0; index < DRIFT_COUNT(bodies); index++) {
            drift_body_desc desc = scene_body(
                solid_any(&random), AT(index % 3, 0.6 + floor(index / 9.0), index / 3 % 3));
            desc.rotation = scene_turn(solid_random_vector(&random, 1), 100);
            desc.angular_damping = 2;
            bodies[index] = solid_add(world, desc);
        }
        scene_run(world, 600);
        for (uint32_t index = 0; index < DRIFT_COUNT(bodies); index++) {
            drift_body_debug_lines(world, bodies[index], require_above_floor, NULL);
        }
        assert_int_equal(drift_world_count(world).awake, 0);
        drift_world_destroy(world);
    }
}

TEST(a_tumbled_table_comes_to_rest_however_it_lands)
{
    drift_random random = {1};
    for (uint32_t drop = 0; drop < 30; drop++) {
        drift_world *world = world_with_floor(drop % 3 ? MESH_FLOOR : BOX_FLOOR);
        drift_body_desc desc = scene_body(solid_table(), AT(0, 2, 0));
        desc.rotation = scene_turn(solid_random_vector(&random, 1), 100);
        const drift_body table = solid_add(world, desc);
        scene_run(world, 480);
        assert_false(drift_body_awake(world, table));
        drift_world_destroy(world);
    }
}

TEST(a_drum_that_wobbles_on_its_rim_comes_to_rest)
{
    for (uint32_t trial = 0; trial < 12; trial++) {
        drift_world *world = world_with_floor(trial % 2 ? MESH_FLOOR : BOX_FLOOR);
        drift_body_desc desc = scene_body(drift_shape_cylinder(0.3f, 0.8f), AT(0, 0.44, 0));
        desc.rotation = scene_turn(VEC(0, 0, 1), 8);
        desc.angular_velocity = VEC(0.3 + 0.1 * trial, 0, 0);
        desc.velocity = VEC(0, 0, 0.44 * desc.angular_velocity.x);
        desc.angular_damping = 0.5f;
        const drift_body drum = scene_add(world, desc);
        scene_run(world, 900);
        assert_false(drift_body_awake(world, drum));
        assert_near(drift_body_position(world, drum).y, 0.4, 0.002);
        drift_world_destroy(world);
    }
}

TEST(a_compound_sensor_reports_once_and_only_where_it_is_solid)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = scene_body(solid_table(), AT(0, 0, 0));
    desc.type = DRIFT_BODY_STATIC;
    desc.sensor = true;
    solid_add(world, desc);
    const drift_body visitor = solid_add(world, scene_body(solid_kebab(), AT(0, -0.5, 0)));
    uint32_t count;
    drift_world_step(world);
    drift_world_sensor_enters(world, &count);
    assert_int_equal(count, 0);
    drift_body_set_pose(world, visitor, AT(0.3, -0.1, 0.4), drift_quat_identity());
    drift_world_step(world);
    drift_world_sensor_enters(world, &count);
    assert_int_equal(count, 1);
    drift_world_destroy(world);
}

TEST(a_character_climbs_a_hull_stands_on_a_table_and_pushes_a_drum)
{
    drift_world *world = world_with_floor(CYLINDER_FLOOR);
    const drift_vec3 wedge[] = {{0, 0, -1}, {0, 0, 1},  {8, 0, -1},
                                {8, 0, 1},  {8, 4, -1}, {8, 4, 1}};
    drift_body_desc desc = scene_body(solid_hull(wedge, 6), AT(0, 0, 0));
    desc.type = DRIFT_BODY_STATIC;
    solid_add(world, desc);
    const drift_body climber = scene_add_walker(world, scene_walker(AT(-2, 0, 0)), VEC(2, 0, 0));
    const drift_body table = solid_add(world, scene_body(solid_table(), AT(0, 0.8, 4)));
    const drift_body rider = scene_add_walker(world, scene_walker(AT(0.2, 1, 4)), VEC(0, 0, 0));
    desc = scene_body(drift_shape_cylinder(0.5f, 0.8f), AT(-1, 0.4, -4));
    desc.density = 50;
    const drift_body drum = scene_add(world, desc);
    scene_add_walker(world, scene_walker(AT(-2, 0, -4)), VEC(1, 0, 0));
    scene_run(world, 180);
    const drift_dvec3 feet = drift_body_position(world, climber);
    assert_near(feet.x, 4, 0.05);
    assert_near(feet.y, feet.x / 2 + 0.35 * (sqrt(1.25) - 1), SKIN);
    assert_near(drift_body_position(world, rider).y, 0.9, SKIN);
    assert_int_equal(drift_character_get_status(world, rider).ground.slot, table.slot);
    assert_at_least(drift_body_position(world, drum).x, 1);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_rests_at_its_own_height_on_every_floor),
        cmocka_unit_test(a_cylinder_rolls_down_a_slope_at_two_thirds_of_g_sine),
        cmocka_unit_test(nothing_brakes_a_rolling_cylinder_or_snags_a_sliding_hull),
        cmocka_unit_test(stacks_of_drums_hulls_and_tables_stand),
        cmocka_unit_test(a_log_lies_in_the_groove_between_two_others),
        cmocka_unit_test(a_body_tips_only_if_its_centre_of_mass_is_past_the_edge),
        cmocka_unit_test(no_fast_solid_passes_through_a_thin_wall),
        cmocka_unit_test(a_heap_of_solids_stays_above_the_floor_and_settles),
        cmocka_unit_test(a_tumbled_table_comes_to_rest_however_it_lands),
        cmocka_unit_test(a_drum_that_wobbles_on_its_rim_comes_to_rest),
        cmocka_unit_test(a_compound_sensor_reports_once_and_only_where_it_is_solid),
        cmocka_unit_test(a_character_climbs_a_hull_stands_on_a_table_and_pushes_a_drum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
