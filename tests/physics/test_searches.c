// Shape casts, overlaps, closest points and debug lines.
#include "physics/solids.h"

static drift_body add_still(drift_world *world, drift_shape shape, drift_dvec3 position,
                            drift_quat rotation)
{
    drift_body_desc desc = scene_body(shape, position);
    desc.rotation = rotation;
    return solid_add(world, desc);
}

TEST(each_shape_is_swept_until_its_lowest_point_meets_the_ground)
{
    const double tilt = DRIFT_PI / 6;
    const struct {
        drift_shape shape;
        double reach;
    } cases[] = {{BOX(2, 1, 1), sin(tilt) + 0.5 * cos(tilt)},
                 {drift_shape_cylinder(0.5f, 2), 0.5 * sin(tilt) + cos(tilt)},
                 {drift_shape_capsule(0.5f, 2), 0.5 + 0.5 * cos(tilt)},
                 {solid_frustum(), 0.6 * sin(tilt) + 0.3 * cos(tilt)},
                 {solid_table(), 0.7 * sin(tilt) + 0.8 * cos(tilt)}};
    drift_world *worlds[] = {scene_world(true), scene_world(true)};
    scene_quads quads = {0};
    scene_grid(&quads, -50, -4, 50, 4, 2, 0);
    scene_add_mesh(worlds[0], &quads, AT(0, 0, 0));
    scene_add(worlds[1], scene_ground());
    for (uint32_t index = 0; index < 2 * DRIFT_COUNT(cases); index++) {
        const drift_shape *shape = &cases[index / 2].shape;
        const double reach = cases[index / 2].reach;
        const drift_quat turn = scene_turn(VEC(0, 0, 1), 30);
        // Straight down, and then at a tenth of a degree.
        const drift_cast casts[] = {
            {.origin = {0, reach + 5, 0}, .translation = {0, -10, 0}},
            {.origin = {-30, reach + 0.05, 0}, .translation = {60, -0.1f, 0}}};
        for (uint32_t way = 0; way < 2; way++) {
            drift_hit hit;
            assert_true(drift_world_cast_shape(worlds[index % 2], &casts[way], shape, turn, &hit));
            assert_near(hit.fraction, 0.5, way ? 0.01 : 1e-4);
            assert_near(hit.point.y, 0, 1e-3);
            assert_vec3_near(hit.normal, VEC(0, 1, 0), 1e-2);
        }
        const drift_cast level = {.origin = {-30, reach + 0.002, 0}, .translation = {60, 0, 0}};
        assert_false(drift_world_cast_shape(worlds[index % 2], &level, shape, turn, NULL));
        if (index % 2) {
            drift_shape_release(shape);
        }
    }
    drift_world_destroy(worlds[0]);
    drift_world_destroy(worlds[1]);
}

TEST(rays_meet_a_true_cylinder_and_pass_between_a_tables_legs)
{
    drift_world *world = scene_weightless_world();
    add_still(world, drift_shape_cylinder(1, 2), AT(0, 0, 0), drift_quat_identity());
    const drift_body table = add_still(world, solid_table(), AT(9, 0, 0), drift_quat_identity());
    drift_hit hit;
    drift_cast cast = {.origin = {0.6, 0.99, 5}, .translation = {0, 0, -10}};
    assert_true(drift_world_cast_ray(world, &cast, &hit));
    assert_near(hit.point.z, 0.8, 1e-5);
    assert_vec3_near(hit.normal, VEC(0.6, 0, 0.8), 1e-5);
    cast = (drift_cast){.origin = {0.7, 5, 0.7}, .translation = {0, -10, 0}};
    assert_true(drift_world_cast_ray(world, &cast, &hit));
    assert_near(hit.point.y, 1, 1e-5);
    cast.origin.x = 0.72;
    assert_false(drift_world_cast_ray(world, &cast, &hit));
    cast = (drift_cast){.origin = {9, -0.5, 5}, .translation = {0, 0, -10}};
    assert_false(drift_world_cast_ray(world, &cast, &hit));
    cast.origin.x = 9.6;
    assert_true(drift_world_cast_ray(world, &cast, &hit));
    assert_int_equal(hit.body.slot, table.slot);
    assert_near(hit.point.z, 0.5, 1e-5);
    drift_world_destroy(world);
}

// The box has methods of its own, which share no code with the hull's.
TEST(a_hull_of_a_boxs_corners_answers_as_the_box_does)
{
    drift_random random = {9};
    uint32_t met = 0;
    for (uint32_t trial = 0; trial < 400; trial++) {
        const drift_quat turn = scene_turn(solid_random_vector(&random, 1), trial % 4 ? 70 : 0);
        drift_cast cast = {.origin = drift_dvec3_from(solid_random_vector(&random, 3))};
        cast.translation =
            drift_vec3_subtract(solid_random_vector(&random, 2), drift_vec3_from(cast.origin));
        const drift_search search = {.position = cast.origin};
        drift_hit hits[2][2] = {0};
        drift_closest closest[2];
        for (uint32_t side = 0; side < 2; side++) {
            drift_world *world = scene_weightless_world();
            add_still(world,
                      side ? solid_box_hull(VEC(1, 2, 3), VEC(0, 0, 0), drift_quat_identity())
                           : BOX(1, 2, 3),
                      AT(0, 0, 0), turn);
            met += drift_world_cast_ray(world, &cast, &hits[side][0]);
            drift_world_cast_capsule(world, &cast, 0.2f, 1, turn, &hits[side][1]);
            assert_true(drift_world_closest_point(world, &search, INFINITY, &closest[side]));
            drift_world_destroy(world);
        }
        assert_near(hits[1][0].fraction, hits[0][0].fraction, 1e-5);
        assert_vec3_near(hits[1][0].normal, hits[0][0].normal, 1e-5);
        assert_near(hits[1][1].fraction, hits[0][1].fraction, 1e-3);
        assert_near(closest[1].distance, closest[0].distance, 1e-5);
        assert_at_most(scene_distance(closest[1].point, closest[0].point), 1e-4);
    }
    assert_at_least(met, 150);
}

TEST(the_closest_point_is_on_the_nearest_body_within_reach)
{
    drift_world *world = scene_weightless_world();
    const drift_body drum =
        add_still(world, drift_shape_cylinder(1, 2), AT(0, 0, 0), drift_quat_identity());
    add_still(world, drift_shape_cylinder(1, 2), AT(0, 0, 0), drift_quat_identity());
    scene_quads quads = {0};
    scene_floor(&quads, -50, 50, -50, 50, 40);
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    drift_search search = {.position = {2.4, 5, 3.2}};
    drift_closest closest;
    assert_false(drift_world_closest_point(world, &search, 4.99f, &closest));
    assert_true(drift_world_closest_point(world, &search, 100, &closest));
    assert_int_equal(closest.body.slot, drum.slot);
    assert_near(closest.distance, 5, 1e-5);
    assert_at_most(scene_distance(closest.point, AT(0.6, 1, 0.8)), 1e-3);
    assert_vec3_near(closest.normal, VEC(0.36, 0.8, 0.48), 1e-3);
    search.only_static = true;
    assert_true(drift_world_closest_point(world, &search, 100, &closest));
    assert_near(closest.distance, 35, 1e-4);
    search = (drift_search){.position = {0, 0.5, 0}, .ignore = drum};
    assert_true(drift_world_closest_point(world, &search, 0, &closest));
    assert_int_equal(closest.body.slot, drum.slot + 1);
    assert_near(closest.distance, 0, 0);
    drift_world_destroy(world);
}

TEST(overlaps_are_exact_counted_once_and_listed_by_slot)
{
    drift_world *world = scene_weightless_world();
    for (uint32_t index = 0; index < 40; index++) {
        // Even ones reach a centimetre into the cylinder, and odd ones stop as far short.
        const double angle = index * 2.4;
        const double away = 5.5 + (index % 2 ? 0.01 : -0.01);
        add_still(world, drift_shape_sphere(0.5f), AT(away * cos(angle), 0, away * sin(angle)),
                  drift_quat_identity());
    }
    add_still(world, solid_table(), AT(0, 0, 0), drift_quat_identity());
    const drift_shape drum = drift_shape_cylinder(5, 4);
    const drift_search search = {0};
    drift_body found[32];
    assert_int_equal(drift_world_overlap(world, &search, &drum, drift_quat_identity(), NULL, 0),
                     21);
    for (uint32_t room = 7; room <= 21; room += 14) {
        assert_int_equal(
            drift_world_overlap(world, &search, &drum, drift_quat_identity(), found, room), 21);
        for (uint32_t index = 0; index < room; index++) {
            assert_int_equal(found[index].slot, 2 * index);
        }
    }
    const drift_shape kebab = solid_kebab();
    const drift_search under = {.position = {0, -0.5, 0}};
    assert_int_equal(drift_world_overlap(world, &under, &kebab, drift_quat_identity(), found, 1),
                     0);
    assert_int_equal(
        drift_world_overlap(world, &under, &kebab, scene_turn(VEC(0, 0, 1), 90), found, 1), 1);
    drift_shape_release(&kebab);
    drift_world_destroy(world);
}

TEST(a_bad_shape_in_a_query_is_logged_and_finds_nothing)
{
    test_logger log;
    test_logger_start(&log);
    drift_world_desc desc = drift_world_defaults();
    desc.logger = &log.logger;
    drift_world *world = drift_world_create(&desc, NULL);
    scene_add(world, scene_ground());
    const drift_shape bad = drift_shape_cylinder(NAN, 1);
    const drift_shape good = BOX(1, 1, 1);
    assert_false(
        drift_world_cast_shape(world, &(drift_cast){0}, &bad, drift_quat_identity(), NULL));
    assert_contains(log.last, "shape.radius");
    assert_int_equal(
        drift_world_overlap(world, &(drift_search){0}, &good, (drift_quat){NAN, 0, 0, 1}, NULL, 0),
        0);
    assert_contains(log.last, "rotation");
    assert_false(drift_world_closest_point(world, &(drift_search){.position.x = NAN}, 1, NULL));
    drift_world_destroy(world);
}

typedef struct tracing {
    drift_world *world;
    double length;
} tracing;

static void check_line(void *user, const drift_debug_line *line)
{
    tracing *trace = user;
    drift_closest closest;
    assert_true(drift_world_closest_point(trace->world, &(drift_search){.position = line->end},
                                          1e-4f, &closest));
    assert_int_equal(closest.body.slot, line->body.slot);
    assert_int_equal(line->kind, DRIFT_DEBUG_AWAKE);
    trace->length += scene_distance(line->start, line->end);
}

TEST(debug_lines_lie_on_each_shape_and_are_as_long_as_its_edges)
{
    const double circle = 48 * sin(DRIFT_PI / 24); // of radius 1, in 24 lines
    const struct {
        drift_shape shape;
        double length;
    } cases[] = {{BOX(1, 2, 3), 24},
                 {drift_shape_sphere(1), 3 * circle},
                 {drift_shape_capsule(1, 5), 4 * circle + 12},
                 {drift_shape_cylinder(1, 5), 2 * circle + 20},
                 {solid_frustum(), 4 * (1.2 + 0.4 + sqrt(0.96))},
                 {solid_table(), 12 + 2 * 4.4 + 2 * (0.2 * circle + 2.8)}};
    for (uint32_t index = 0; index < DRIFT_COUNT(cases); index++) {
        tracing trace = {.world = scene_weightless_world()};
        drift_body_destroy(trace.world, scene_add(trace.world, scene_ground()));
        add_still(trace.world, cases[index].shape, AT(1e6, 2, 3), scene_turn(VEC(1, 2, 3), 40));
        drift_world_debug_lines(trace.world, &(drift_debug_desc){.shapes = true}, check_line,
                                &trace);
        assert_near(trace.length, cases[index].length, 1e-3);
        drift_world_destroy(trace.world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_is_swept_until_its_lowest_point_meets_the_ground),
        cmocka_unit_test(rays_meet_a_true_cylinder_and_pass_between_a_tables_legs),
        cmocka_unit_test(a_hull_of_a_boxs_corners_answers_as_the_box_does),
        cmocka_unit_test(the_closest_point_is_on_the_nearest_body_within_reach),
        cmocka_unit_test(overlaps_are_exact_counted_once_and_listed_by_slot),
        cmocka_unit_test(a_bad_shape_in_a_query_is_logged_and_finds_nothing),
        cmocka_unit_test(debug_lines_lie_on_each_shape_and_are_as_long_as_its_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
