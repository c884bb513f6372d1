// Making hulls, cylinders and compounds: what is kept, what is refused, and what they weigh.
#include "physics/solids.h"

static void require_inertia(drift_mat3 got, drift_mat3 want)
{
    const double tolerance = 1e-4 * (want.x.x + want.y.y + want.z.z);
    assert_vec3_near(got.x, want.x, tolerance);
    assert_vec3_near(got.y, want.y, tolerance);
    assert_vec3_near(got.z, want.z, tolerance);
}

static drift_mat3 diagonal(double x, double y, double z)
{
    return drift_mat3_make(VEC(x, 0, 0), VEC(0, y, 0), VEC(0, 0, z));
}

TEST(a_cylinder_and_a_pyramid_weigh_as_the_books_say)
{
    drift_world *world = scene_weightless_world();
    const drift_body drum =
        scene_add(world, scene_body(drift_shape_cylinder(0.5f, 2), AT(9, 0, 0)));
    double mass = 1000 * DRIFT_PI * 0.25 * 2;
    const double across = mass * (3 * 0.25 + 4) / 12;
    assert_near(drift_body_mass(world, drum), mass, 0.01);
    require_inertia(drift_body_inertia(world, drum), diagonal(across, mass * 0.25 / 2, across));

    const drift_vec3 points[] = {{-1, 0, -2}, {1, 0, -2}, {1, 0, 2}, {-1, 0, 2}, {0, 3, 0}};
    const drift_body pyramid = solid_add(world, scene_body(solid_hull(points, 5), AT(0, 1, 0)));
    mass = 1000 * 2 * 4 * 3 / 3.0;
    assert_near(drift_body_mass(world, pyramid), mass, 0.01);
    assert_near(scene_distance(drift_body_position(world, pyramid), AT(0, 1, 0)), 0, 1e-9);
    assert_near(scene_distance(drift_body_center_of_mass(world, pyramid), AT(0, 1.75, 0)), 0, 1e-6);
    const double tall = 3 * 9 / 80.0;
    require_inertia(drift_body_inertia(world, pyramid),
                    diagonal(mass * (16 / 20.0 + tall), mass, mass * (4 / 20.0 + tall)));
    drift_world_destroy(world);
}

TEST(a_turned_box_weighs_and_spins_the_same_as_a_hull_or_in_two_halves)
{
    const drift_quat turn = scene_turn(VEC(1, 2, 3), 50);
    const drift_vec3 center = VEC(1, -2, 0.5);
    const drift_vec3 half_way = drift_quat_rotate(turn, VEC(0, 0, 0.75));
    const drift_compound_part halves[] = {
        {BOX(1, 2, 1.5), drift_vec3_add(center, half_way), turn},
        {BOX(1, 2, 1.5), drift_vec3_subtract(center, half_way), turn}};
    const drift_shape shapes[] = {solid_box_hull(VEC(1, 2, 3), center, turn),
                                  solid_compound(halves, 2)};
    const drift_mat3 axes = drift_mat3_from_quat(turn);
    const drift_mat3 want = drift_mat3_multiply(
        drift_mat3_multiply(axes, diagonal(6500, 5000, 2500)), drift_mat3_transpose(axes));
    for (uint32_t index = 0; index < DRIFT_COUNT(shapes); index++) {
        drift_world *world = scene_weightless_world();
        const drift_body body = solid_add(world, scene_body(shapes[index], AT(0, 0, 0)));
        assert_near(drift_body_mass(world, body), 6000, 0.02);
        require_inertia(drift_body_inertia(world, body), want);
        // A blow through the centre of mass does not turn it.
        drift_body_apply_impulse_at(world, body, VEC(0, 0, 6000), drift_dvec3_from(center));
        assert_vec3_near(drift_body_angular_velocity(world, body), VEC(0, 0, 0), 1e-5);
        drift_body_apply_angular_impulse(world, body, drift_vec3_scale(axes.x, 6500));
        assert_vec3_near(drift_body_angular_velocity(world, body), axes.x, 1e-4);
        scene_run(world, 60);
        const drift_dvec3 moved = drift_body_center_of_mass(world, body);
        assert_near(scene_distance(moved, AT(1, -2, 1.5)), 0, 1e-4);
        uint32_t count;
        const drift_move_event *move = drift_world_moves(world, &count);
        const drift_vec3 arm = drift_quat_rotate(move->rotation, center);
        assert_near(scene_distance(drift_dvec3_offset(move->position, arm), moved), 0, 1e-6);
        drift_body_set_pose(world, body, AT(5, 6, 7), turn);
        assert_near(scene_distance(drift_body_position(world, body), AT(5, 6, 7)), 0, 1e-9);
        drift_world_destroy(world);
    }
}

TEST(points_inside_or_on_the_sides_of_a_cube_leave_six_faces)
{
    drift_vec3 points[125];
    for (uint32_t turn = 0; turn < 2; turn++) {
        for (uint32_t index = 0; index < DRIFT_COUNT(points); index++) {
            const drift_vec3 place = VEC(index % 5, index / 5 % 5, floor(index / 25.0));
            points[index] = drift_quat_rotate(scene_turn(VEC(3, 1, 2), 37.0 * turn), place);
        }
        const drift_shape cube = solid_hull(points, DRIFT_COUNT(points));
        assert_int_equal(drift_hull_faces(cube.hull), 6);
        assert_int_equal(drift_hull_vertices(cube.hull), 8);
        drift_shape_release(&cube);
    }
}

TEST(a_hull_keeps_sixty_four_vertices_and_thins_out_more)
{
    drift_vec3 points[DRIFT_HULL_MAX_VERTICES];
    for (uint32_t index = 0; index < DRIFT_COUNT(points); index++) {
        const double angle = (index % 32) * DRIFT_PI / 16;
        points[index] = VEC(cos(angle), index < 32, sin(angle));
    }
    drift_world *world = scene_weightless_world();
    const drift_shape prism = solid_hull(points, DRIFT_COUNT(points));
    assert_int_equal(drift_hull_vertices(prism.hull), 64);
    assert_int_equal(drift_hull_faces(prism.hull), 34);
    assert_near(drift_body_mass(world, solid_add(world, scene_body(prism, AT(0, 0, 0)))),
                16000 * sin(DRIFT_PI / 16), 0.02);

    drift_random random = {3};
    const drift_shape ball = solid_rock(&random, 1, 256);
    assert_int_equal(drift_hull_vertices(ball.hull), 64);
    const double mass = drift_body_mass(world, solid_add(world, scene_body(ball, AT(9, 0, 0))));
    assert_near(mass / (4000 * DRIFT_PI / 3), 0.92, 0.08);
    drift_world_destroy(world);
}

static void require_no_hull(const drift_vec3 *points, uint32_t count, const char *words)
{
    drift_error error;
    assert_null(drift_hull_create(NULL, points, count, &error));
    assert_contains(error.message, words);
}

static void require_no_compound(const drift_compound_part *parts, uint32_t count, const char *words)
{
    drift_error error;
    assert_null(drift_compound_create(NULL, parts, count, &error));
    assert_contains(error.message, words);
}

TEST(bad_hulls_and_compounds_are_refused_by_name)
{
    const drift_vec3 same[4] = {0};
    const drift_vec3 line[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}};
    drift_vec3 flat[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, -1}, {0.3f, 0.3f, 0.4f}};
    require_no_hull(flat, 3, "at least 4");
    require_no_hull(flat, DRIFT_HULL_MAX_POINTS + 1, "at most");
    require_no_hull(same, 4, "hull is degenerate");
    require_no_hull(line, 4, "hull is degenerate");
    require_no_hull(flat, 5, "hull is degenerate");
    flat[4].y = NAN;
    require_no_hull(flat, 5, "hull.points[4]");

    drift_compound_part parts[] = {{.shape = BOX(1, 1, 1)}, {.shape = drift_shape_cylinder(1, -1)}};
    require_no_compound(parts, 0, "no parts");
    require_no_compound(parts, DRIFT_COMPOUND_MAX_PARTS + 1, "at most 64");
    require_no_compound(parts, 2, "compound.parts[1].shape.height");
    parts[1].shape = drift_shape_compound(NULL);
    require_no_compound(parts, 2, "must be convex");
    parts[0].position.x = INFINITY;
    require_no_compound(parts, 2, "compound.parts[0].position");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cylinder_and_a_pyramid_weigh_as_the_books_say),
        cmocka_unit_test(a_turned_box_weighs_and_spins_the_same_as_a_hull_or_in_two_halves),
        cmocka_unit_test(points_inside_or_on_the_sides_of_a_cube_leave_six_faces),
        cmocka_unit_test(a_hull_keeps_sixty_four_vertices_and_thins_out_more),
        cmocka_unit_test(bad_hulls_and_compounds_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
