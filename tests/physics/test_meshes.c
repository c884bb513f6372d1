// Bodies on triangle meshes.
#include "physics/scene.h"

// With nothing to slow it, it keeps its height, its line and its speed for two seconds.
static void require_glide(drift_world *world, drift_body_desc desc)
{
    desc.angular_damping = 0;
    const drift_body body = scene_add(world, desc);
    for (uint32_t tick = 1; tick <= 120; tick++) {
        drift_world_step(world);
        const drift_dvec3 want =
            drift_dvec3_offset(desc.position, drift_vec3_scale(desc.velocity, (float)tick / 60));
        assert_near(drift_body_position(world, body).y, want.y, 0.002);
        assert_at_most(scene_across(drift_body_position(world, body), want), 0.005);
    }
    drift_body_destroy(world, body);
}

static void glide_each_shape(drift_world *world, float speed)
{
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(0, 0.5, 0.01));
    desc.velocity = VEC(speed, 0, 0);
    desc.friction = 0;
    require_glide(world, desc);
    desc.rotation = scene_turn(VEC(0, 1, 0), 30);
    require_glide(world, desc);

    desc.friction = 0.6f;
    desc.shape = drift_shape_sphere(0.4f);
    desc.position.y = 0.4;
    desc.angular_velocity = VEC(0, 0, -speed / 0.4);
    require_glide(world, desc);
    desc.shape = drift_shape_capsule(0.4f, 1.5f);
    desc.rotation = scene_turn(VEC(1, 0, 0), 90);
    require_glide(world, desc);
}

TEST(nothing_snags_on_a_dense_flat_mesh)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_grid(&quads, -1, -1, 160, 40, 0.05, 0);
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    glide_each_shape(world, 3);
    drift_world_destroy(world);
}

TEST(nothing_snags_at_speed_on_seams_that_share_no_vertices)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    for (uint32_t strip = 0; strip < 64; strip++) {
        scene_grid(&quads, strip - 1.0, -2 - 0.37 * (strip % 3), 1, 5, 1, 0);
    }
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    glide_each_shape(world, 6);
    glide_each_shape(world, 30);
    drift_world_destroy(world);
}

TEST(a_ball_rests_against_both_sides_of_a_groove)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_quad(&quads, VEC(-3, 3, -3), VEC(-3, 3, 3), VEC(0, 0, 3), VEC(0, 0, -3));
    scene_quad(&quads, VEC(0, 0, -3), VEC(0, 0, 3), VEC(3, 3, 3), VEC(3, 3, -3));
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    const drift_body ball = scene_add(world, scene_body(drift_shape_sphere(0.5f), AT(0.3, 2, 0)));
    scene_run(world, 240);
    assert_at_most(scene_distance(drift_body_position(world, ball), AT(0, sqrt(0.5), 0)), 0.002);
    assert_false(drift_body_awake(world, ball));
    drift_world_destroy(world);
}

TEST(a_plank_and_a_pole_lie_across_two_ridges)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    for (int x = -1; x <= 1; x += 2) {
        scene_quad(&quads, VEC(x - 0.5, 0, -3), VEC(x - 0.5, 0, 3), VEC(x, 1, 3), VEC(x, 1, -3));
        scene_quad(&quads, VEC(x, 1, -3), VEC(x, 1, 3), VEC(x + 0.5, 0, 3), VEC(x + 0.5, 0, -3));
    }
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    const drift_body plank = scene_add(world, scene_body(BOX(3, 0.2, 0.5), AT(0.2, 1.3, 1)));
    drift_body_desc desc = scene_body(drift_shape_capsule(0.1f, 3), AT(0.2, 1.3, -1));
    desc.rotation = scene_turn(VEC(0, 0, 1), 90);
    const drift_body pole = scene_add(world, desc);
    scene_run(world, 120);
    assert_at_most(scene_distance(drift_body_position(world, plank), AT(0.2, 1.1, 1)), 0.01);
    assert_at_most(scene_distance(drift_body_position(world, pole), AT(0.2, 1.1, -1)), 0.01);
    assert_int_equal(drift_world_count(world).awake, 0);
    drift_world_destroy(world);
}

TEST(a_mesh_is_solid_only_from_the_front)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_floor(&quads, -5, 5, -5, 5, 0);
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    drift_body_desc desc = scene_body(drift_shape_sphere(0.2f), AT(1, -1, 2));
    desc.velocity = VEC(0, 7, 0);
    const drift_body ball = scene_add(world, desc);
    scene_run(world, 180);
    assert_near(drift_body_position(world, ball).y, 0.2, 0.002);
    drift_world_destroy(world);
}

TEST(a_turned_mesh_acts_where_it_is_drawn)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_wall(&quads, -2, 4, 6, -1, 1);
    const drift_body wall = scene_add_mesh(world, &quads, AT(0, 0, 0));
    drift_body_set_pose(world, wall, AT(0, 1, 0), scene_turn(VEC(0, 0, 1), -90));
    const drift_body crate = scene_add(world, scene_body(BOX(1, 1, 1), AT(5, 5, 0)));
    scene_run(world, 120);
    assert_at_most(scene_distance(drift_body_position(world, crate), AT(5, 3.5, 0)), 0.01);
    drift_world_destroy(world);
}

static drift_vec3 in_bowl(int column, int row)
{
    const double x = 0.5 * column;
    const double z = 0.5 * row;
    return VEC(x, 0.06 * (x * x + z * z) + 0.15 * sin(2 * x) * cos(3 * z) - 1.5, z);
}

TEST(a_pile_stays_on_rough_ground_and_settles)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    for (int i = -20; i < 20; i++) {
        for (int k = -20; k < 20; k++) {
            scene_quad(&quads, in_bowl(i, k), in_bowl(i, k + 1), in_bowl(i + 1, k + 1),
                       in_bowl(i + 1, k));
        }
    }
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    const drift_body last = scene_pile(world, 4, 3);
    scene_run(world, 900);
    for (uint32_t slot = 1; slot <= last.slot; slot++) {
        const drift_body piece = {slot, last.generation};
        const drift_cast down = {.origin = drift_body_position(world, piece),
                                 .translation = VEC(0, -5, 0),
                                 .ignore = piece,
                                 .only_static = true};
        drift_hit hit;
        // Nothing resists rolling, so a ball may still be rocking in a hollow.
        assert_at_most(drift_vec3_length(drift_body_velocity(world, piece)), 0.15);
        assert_true(drift_world_cast_ray(world, &down, &hit));
        assert_at_least(5 * hit.fraction, 0.2 - SINK);
    }
    drift_world_destroy(world);
}

TEST(triangles_with_no_area_are_dropped_and_bad_arrays_are_refused)
{
    drift_vec3 positions[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {2, 0, 0}};
    uint32_t indices[] = {0, 2, 3, 1, 1, 2, 0, 1, 2};
    drift_error error;
    drift_collision_mesh *mesh =
        drift_collision_mesh_create(NULL, positions, 4, indices, 9, &error);
    assert_int_equal(drift_collision_mesh_triangles(mesh), 1);
    drift_collision_mesh_release(mesh);

    assert_null(drift_collision_mesh_create(NULL, positions, 4, indices, 6, &error));
    assert_contains(error.message, "area");
    assert_null(drift_collision_mesh_create(NULL, positions, 4, indices, 8, &error));
    assert_contains(error.message, "index_count is 8");
    assert_null(drift_collision_mesh_create(NULL, positions, 3, indices, 9, &error));
    assert_contains(error.message, "indices[2] is 3");
    assert_null(drift_collision_mesh_create(NULL, NULL, 0, NULL, 0, &error));
    assert_contains(error.message, "no triangles");
    positions[1].y = NAN;
    assert_null(drift_collision_mesh_create(NULL, positions, 4, indices, 9, &error));
    assert_contains(error.message, "positions[1]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_snags_on_a_dense_flat_mesh),
        cmocka_unit_test(nothing_snags_at_speed_on_seams_that_share_no_vertices),
        cmocka_unit_test(a_ball_rests_against_both_sides_of_a_groove),
        cmocka_unit_test(a_plank_and_a_pole_lie_across_two_ridges),
        cmocka_unit_test(a_mesh_is_solid_only_from_the_front),
        cmocka_unit_test(a_turned_mesh_acts_where_it_is_drawn),
        cmocka_unit_test(a_pile_stays_on_rough_ground_and_settles),
        cmocka_unit_test(triangles_with_no_area_are_dropped_and_bad_arrays_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
