// Faults that other engines have shipped, each with the figures at which it showed.
#include "physics/scene.h"

TEST(a_ball_of_radius_four_tenths_rolls_at_that_height_and_nothing_brakes_it)
{
    for (uint32_t on_mesh = 0; on_mesh < 2; on_mesh++) {
        drift_world *world = scene_world(true);
        scene_quads quads = {0};
        if (on_mesh) {
            scene_grid(&quads, -2, -2, 20, 4, 1, 0);
            scene_add_mesh(world, &quads, AT(0, 0, 0));
        } else {
            scene_add(world, scene_ground());
        }
        drift_body_desc desc = scene_body(drift_shape_sphere(0.4f), AT(0, 0.4, 0.3));
        desc.velocity.x = 3;
        desc.angular_velocity.z = -3 / 0.4f;
        desc.angular_damping = 0;
        const drift_body ball = scene_add(world, desc);
        for (uint32_t tick = 0; tick < 300; tick++) {
            drift_world_step(world);
            assert_near(drift_body_position(world, ball).y, 0.4, 0.0002);
        }
        assert_near(drift_body_velocity(world, ball).x, 3, 0.005);
        drift_world_destroy(world);
    }
}

TEST(a_box_slid_at_six_metres_a_second_over_sixteen_quads_loses_only_what_friction_takes)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    for (uint32_t quad = 0; quad < 16; quad++) {
        scene_floor(&quads, quad - 1.0, quad, -2, 2, 0);
    }
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(0, 0.5, 0));
    desc.velocity.x = 6;
    desc.friction = 0.02f * 0.02f / 0.6f;
    const drift_body box = scene_add(world, desc);
    scene_run(world, 144);
    assert_at_least(drift_body_position(world, box).x, 13.5);
    assert_near(drift_body_velocity(world, box).x, 6 - 0.02 * GRAVITY * 2.4, 0.01);
    drift_world_destroy(world);
}

TEST(a_crate_braking_from_four_metres_a_second_goes_as_far_straight_as_diagonally)
{
    double distances[2];
    for (uint32_t diagonal = 0; diagonal < 2; diagonal++) {
        drift_world *world = scene_world(true);
        drift_body_desc desc = scene_ground();
        desc.friction = 0.8f;
        scene_add(world, desc);
        desc = scene_body(BOX(1, 0.4, 1), AT(0, 0.2, 0));
        desc.friction = 0.8f;
        desc.velocity = diagonal ? VEC(sqrt(8), 0, sqrt(8)) : VEC(4, 0, 0);
        const drift_body crate = scene_add(world, desc);
        scene_run(world, 60);
        distances[diagonal] = scene_across(drift_body_position(world, crate), desc.position);
        drift_world_destroy(world);
    }
    assert_near(distances[0], 4 * 4 / (2 * 0.8 * GRAVITY), 0.02);
    assert_near(distances[1], distances[0], 0.01);
}

enum {
    SHAPES = 6
};

// Each holds its origin.
static drift_shape shape_at(uint32_t index)
{
    const drift_compound_part parts[] = {
        {.shape = BOX(1, 1, 1)}, {.shape = drift_shape_sphere(0.3f), .position = {0, 0.7f, 0}}};
    const drift_vec3 points[] = {{-1, -0.5f, -1}, {1, -0.5f, -1}, {0, -0.5f, 1}, {0, 1, 0}};
    const drift_shape plain[] = {drift_shape_sphere(0.5f), BOX(1, 1, 1),
                                 drift_shape_capsule(0.3f, 1), drift_shape_cylinder(0.5f, 1)};
    if (index < DRIFT_COUNT(plain)) {
        return plain[index];
    }
    return index == SHAPES - 1
               ? drift_shape_compound(drift_compound_create(NULL, parts, DRIFT_COUNT(parts), NULL))
               : drift_shape_hull(drift_hull_create(NULL, points, DRIFT_COUNT(points), NULL));
}

TEST(a_ray_that_starts_inside_any_shape_hits_it_at_zero)
{
    for (uint32_t index = 0; index < SHAPES; index++) {
        drift_world *world = scene_weightless_world();
        const drift_shape shape = shape_at(index);
        const drift_body body =
            drift_body_create(world, (drift_body_desc[]){scene_body(shape, AT(1, 2, 3))}, NULL);
        drift_hit hit;
        assert_true(drift_world_cast_ray(
            world, &(drift_cast){.origin = {1.1, 2, 3}, .translation = {3, 1, -2}}, &hit));
        assert_int_equal(hit.body.slot, body.slot);
        assert_near(hit.fraction, 0, 0);
        assert_near(scene_distance(hit.point, AT(1.1, 2, 3)), 0, 0);
        drift_shape_release(&shape);
        drift_world_destroy(world);
    }
}

TEST(any_shape_swept_at_a_tenth_of_a_degree_hits_a_box_or_a_mesh_and_swept_level_does_not)
{
    const double slope = tan(0.1 * DRIFT_PI / 180);
    for (uint32_t index = 0; index < 2 * SHAPES; index++) {
        drift_world *world = scene_weightless_world();
        scene_quads quads = {0};
        if (index % 2) {
            scene_grid(&quads, -2, -2, 24, 4, 1, 0);
            scene_add_mesh(world, &quads, AT(0, 0, 0));
        } else {
            scene_add(world, scene_ground());
        }
        const drift_shape shape = shape_at(index / 2);
        const drift_cast cast = {.origin = {0, 0.5 + 10 * slope, 0},
                                 .translation = VEC(20, -20 * slope, 0)};
        drift_hit hit;
        assert_true(drift_world_cast_shape(world, &cast, &shape, drift_quat_identity(), &hit));
        assert_near(cast.origin.y - 20 * slope * hit.fraction, 0.5, 0.001);
        assert_vec3_near(hit.normal, VEC(0, 1, 0), 0.1);
        const drift_cast level = {.origin = {0, 0.5, 0}, .translation = {20, 0, 0}};
        assert_false(drift_world_cast_shape(world, &level, &shape, drift_quat_identity(), NULL));
        drift_shape_release(&shape);
        drift_world_destroy(world);
    }
}

TEST(any_shape_half_buried_is_pushed_out_gently_to_within_five_millimetres)
{
    for (uint32_t index = 0; index < SHAPES; index++) {
        drift_world *world = scene_world(true);
        scene_add(world, scene_ground());
        drift_body_desc desc = scene_body(shape_at(index), AT(0, 0.1, 0));
        desc.lock_rotation = DRIFT_AXES_XYZ;
        const drift_body body = drift_body_create(world, &desc, NULL);
        for (uint32_t tick = 0; tick < 180; tick++) {
            drift_world_step(world);
            assert_at_most(drift_body_position(world, body).y, 0.52);
        }
        assert_near(drift_body_position(world, body).y, 0.5, 0.005);
        drift_shape_release(&desc.shape);
        drift_world_destroy(world);
    }
}

TEST(a_ray_meets_both_sides_of_a_mesh)
{
    drift_world *world = scene_weightless_world();
    scene_quads quads = {0};
    scene_floor(&quads, -1, 1, -1, 1, 0);
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    for (int side = -1; side <= 1; side += 2) {
        const drift_cast cast = {.origin = {0.2, side, 0.3}, .translation = VEC(0, -4 * side, 0)};
        drift_hit hit;
        assert_true(drift_world_cast_ray(world, &cast, &hit));
        assert_near(hit.fraction, 0.25, 1e-6);
        assert_vec3_near(hit.normal, VEC(0, side, 0), 1e-6);
    }
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_of_radius_four_tenths_rolls_at_that_height_and_nothing_brakes_it),
        cmocka_unit_test(
            a_box_slid_at_six_metres_a_second_over_sixteen_quads_loses_only_what_friction_takes),
        cmocka_unit_test(
            a_crate_braking_from_four_metres_a_second_goes_as_far_straight_as_diagonally),
        cmocka_unit_test(a_ray_that_starts_inside_any_shape_hits_it_at_zero),
        cmocka_unit_test(
            any_shape_swept_at_a_tenth_of_a_degree_hits_a_box_or_a_mesh_and_swept_level_does_not),
        cmocka_unit_test(any_shape_half_buried_is_pushed_out_gently_to_within_five_millimetres),
        cmocka_unit_test(a_ray_meets_both_sides_of_a_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
