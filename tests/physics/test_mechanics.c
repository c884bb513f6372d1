// Rigid bodies, against the answers of school mechanics.
#include "physics/scene.h"

#define X VEC(1, 0, 0)
#define Y VEC(0, 1, 0)
#define Z VEC(0, 0, 1)

// It is at this height and where it began, and half a second moves it no farther.
static void require_rest(drift_world *world, drift_body body, drift_dvec3 want, double tolerance)
{
    const drift_dvec3 before = drift_body_position(world, body);
    assert_near(before.y, want.y, tolerance);
    assert_at_most(scene_across(before, want), 0.05);
    scene_run(world, 30);
    assert_at_most(scene_distance(drift_body_position(world, body), before), 0.003);
}

// Of the distance from where it is now, by a second difference over the next two seconds.
static double acceleration_of(drift_world *world, drift_body body)
{
    const drift_dvec3 start = drift_body_position(world, body);
    double distances[3];
    for (uint32_t sample = 0; sample < 3; sample++) {
        scene_run(world, 40);
        distances[sample] = scene_distance(drift_body_position(world, body), start);
    }
    return (distances[0] - 2 * distances[1] + distances[2]) * 1.5 * 1.5;
}

TEST(a_dropped_body_falls_freely)
{
    drift_world *world = scene_world(true);
    const drift_body bodies[] = {
        scene_add(world, scene_body(drift_shape_sphere(0.1f), AT(0, 20, 0))),
        scene_add(world, scene_body(BOX(1, 1, 1), AT(5, 20, 0)))};
    scene_run(world, 60);
    for (uint32_t index = 0; index < DRIFT_COUNT(bodies); index++) {
        assert_near(20 - drift_body_position(world, bodies[index]).y, GRAVITY / 2, 0.03);
        assert_vec3_near(drift_body_velocity(world, bodies[index]), VEC(0, -GRAVITY, 0), 0.001);
    }
    drift_world_destroy(world);
}

TEST(each_shape_comes_to_rest_on_a_box_and_on_a_mesh)
{
    for (uint32_t on_mesh = 0; on_mesh < 2; on_mesh++) {
        drift_world *world = scene_world(false);
        if (on_mesh) {
            scene_quads quads = {0};
            scene_grid(&quads, -6, -3, 50, 20, 0.3, 0);
            scene_add_mesh(world, &quads, AT(0, 0, 0));
        } else {
            scene_add(world, scene_ground());
        }
        drift_body_desc desc = scene_body(BOX(1, 0.6, 0.8), AT(-4, 1.5, 0));
        desc.rotation = scene_turn(Z, 10);
        const drift_body box = scene_add(world, desc);
        desc = scene_body(drift_shape_capsule(0.25f, 1.5f), AT(4, 1.5, 0));
        desc.rotation = scene_turn(Z, 90);
        const drift_body lying = scene_add(world, desc);
        const drift_body ball =
            scene_add(world, scene_body(drift_shape_sphere(0.4f), AT(0, 1.5, 0)));
        const drift_body upright =
            scene_add(world, scene_body(drift_shape_capsule(0.3f, 1.4f), AT(8, 1, 0)));
        scene_run(world, 40);
        assert_near(drift_body_position(world, upright).y, 0.7, 0.002);
        scene_run(world, 170);
        require_rest(world, box, AT(drift_body_position(world, box).x, 0.3, 0), 0.002);
        require_rest(world, ball, AT(0, 0.4, 0), 0.002);
        require_rest(world, lying, AT(4, 0.25, 0), 0.002);
        drift_world_destroy(world);
    }
}

static double height_of_a_stack_of_ten(uint32_t substeps)
{
    drift_world_desc desc = drift_world_defaults();
    desc.sleep = false;
    desc.substeps = substeps;
    drift_world *world = drift_world_create(&desc, NULL);
    scene_add(world, scene_ground());
    drift_body boxes[10];
    for (uint32_t n = 0; n < 10; n++) {
        boxes[n] = scene_add(
            world, scene_body(BOX(1, 1, 1), AT(0.02 * (n % 3), 0.52 + 1.02 * n, 0.02 * (n % 2))));
    }
    scene_run(world, 570);
    for (uint32_t n = 10; n-- > 0;) {
        require_rest(world, boxes[n], AT(0.02 * (n % 3), n + 0.5, 0.02 * (n % 2)),
                     SINK + 0.003 * n);
    }
    const double height = drift_body_position(world, boxes[9]).y;
    drift_world_destroy(world);
    return height;
}

TEST(a_stack_of_ten_boxes_stands_as_high_at_four_substeps_as_at_eight)
{
    assert_near(height_of_a_stack_of_ten(4), height_of_a_stack_of_ten(8), 0.002);
}

static void require_pyramid_to_stand(double spacing)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_ground());
    drift_body boxes[210];
    drift_dvec3 places[210];
    uint32_t count = 0;
    for (uint32_t row = 0; row < 20; row++) {
        for (uint32_t n = 0; n < 20 - row; n++, count++) {
            places[count] = AT(spacing * (n + row / 2.0 - 9.5), row + 0.5, 0);
            boxes[count] = scene_add(world, scene_body(BOX(1, 1, 1), places[count]));
        }
    }
    scene_run(world, 570);
    for (uint32_t index = 0; index < count; index++) {
        const drift_dvec3 settled = drift_body_position(world, boxes[index]);
        assert_at_most(scene_distance(settled, places[index]), 0.05);
        places[index] = settled;
    }
    for (uint32_t tick = 0; tick < 30; tick++) {
        drift_world_step(world);
        for (uint32_t index = 0; index < count; index++) {
            assert_at_most(scene_distance(drift_body_position(world, boxes[index]), places[index]),
                           0.003);
        }
    }
    drift_world_destroy(world);
}

TEST(no_box_sways_in_a_pyramid_of_base_twenty_that_is_kept_awake)
{
    require_pyramid_to_stand(1.05);
    require_pyramid_to_stand(1.2);
}

TEST(a_light_box_carries_one_twenty_times_its_mass)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_ground());
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(0, 0.5, 0));
    desc.density = 100;
    const drift_body light = scene_add(world, desc);
    desc.position = AT(0.05, 1.6, 0);
    desc.density = 2000;
    const drift_body heavy = scene_add(world, desc);
    scene_run(world, 390);
    require_rest(world, heavy, AT(0.05, 1.5, 0), 0.02);
    require_rest(world, light, AT(0, 0.5, 0), 0.01);
    drift_world_destroy(world);
}

TEST(a_box_slides_only_on_a_slope_steeper_than_its_friction)
{
    const double slopes[] = {24, 29, 40};
    for (uint32_t index = 0; index < DRIFT_COUNT(slopes); index++) {
        drift_world *world = scene_world(false);
        drift_body_desc slope = scene_slope(slopes[index], -20);
        slope.friction = 1;
        scene_add(world, slope);
        drift_body_desc desc = scene_body(BOX(1, 0.4, 1), scene_on_slope(slopes[index], 0, 0.2));
        desc.rotation = slope.rotation;
        desc.friction = 0.25f;
        const drift_body crate = scene_add(world, desc);
        const double angle = slopes[index] * DRIFT_PI / 180;
        const double want = fmax(GRAVITY * (sin(angle) - 0.5 * cos(angle)), 0);
        assert_near(acceleration_of(world, crate), want, 0.02);
        if (want == 0) {
            assert_at_most(scene_distance(drift_body_position(world, crate), desc.position), 0.005);
        }
        drift_world_destroy(world);
    }
}

TEST(braking_takes_as_far_in_every_direction)
{
    for (uint32_t degrees = 0; degrees <= 90; degrees += 15) {
        drift_world *world = scene_world(true);
        scene_add(world, scene_ground());
        drift_body_desc desc = scene_body(BOX(1, 0.4, 1), AT(0, 0.2, 0));
        desc.velocity = drift_quat_rotate(scene_turn(Y, degrees), VEC(4, 0, 0));
        const drift_body crate = scene_add(world, desc);
        scene_run(world, 90);
        assert_near(scene_across(drift_body_position(world, crate), desc.position),
                    4 * 4 / (2 * 0.6 * GRAVITY), 0.02);
        drift_world_destroy(world);
    }
}

TEST(friction_stops_a_spinning_box)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_ground());
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(0, 0.5, 0));
    desc.angular_velocity = VEC(0, 10, 0);
    desc.angular_damping = 0;
    const drift_body crate = scene_add(world, desc);
    scene_run(world, 12);
    // It stands on its corners, half a diagonal out, and its inertia is m/6.
    assert_near(drift_body_angular_velocity(world, crate).y,
                10 - 0.2 * 0.6 * GRAVITY * sqrt(0.5) * 6, 0.1);
    scene_run(world, 30);
    assert_near(drift_body_angular_velocity(world, crate).y, 0, 0.001);
    drift_world_destroy(world);
}

TEST(a_ball_rolls_downhill_at_five_sevenths)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_slope(20, -20));
    drift_body_desc desc = scene_body(drift_shape_sphere(0.5f), scene_on_slope(20, 0, 0.5));
    desc.angular_damping = 0;
    const double want = 5.0 / 7 * GRAVITY * sin(20 * DRIFT_PI / 180);
    assert_near(acceleration_of(world, scene_add(world, desc)), want, 0.005 * want);
    drift_world_destroy(world);
}

TEST(a_ball_rebounds_to_its_restitution_squared)
{
    const float own[] = {0.8f, 0};
    for (uint32_t index = 0; index < DRIFT_COUNT(own); index++) {
        drift_world *world = scene_world(true);
        drift_body_desc ground = scene_ground();
        ground.restitution = 0.4f;
        scene_add(world, ground);
        drift_body_desc desc = scene_body(drift_shape_sphere(0.25f), AT(0, 3.25, 0));
        desc.restitution = own[index];
        const drift_body ball = scene_add(world, desc);
        double lowest = 3;
        double rebound = 0;
        for (uint32_t tick = 1; tick <= 110; tick++) {
            drift_world_step(world);
            const double height = drift_body_position(world, ball).y - 0.25;
            lowest = fmin(lowest, height);
            rebound = tick > 50 ? fmax(rebound, height) : 0;
        }
        assert_near(lowest, 0, 0.02);
        assert_near(rebound, 3 * pow(fmax(own[index], 0.4), 2), 0.1);
        drift_world_destroy(world);
    }
}

TEST(a_collision_conserves_momentum)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = scene_body(drift_shape_sphere(0.4f), AT(-3, 0.25, 0.1));
    desc.density = 3000;
    desc.restitution = 0.5f;
    desc.velocity = VEC(5, 0, 0);
    const drift_body ball = scene_add(world, desc);
    desc = scene_body(BOX(1, 1.2, 0.8), AT(0, 0, 0));
    desc.density = 500;
    desc.rotation = scene_turn(Y, 20);
    desc.velocity = VEC(-1, 0, 0);
    const drift_body crate = scene_add(world, desc);
    const float ball_mass = 3000 * 4 * DRIFT_PIF / 3 * 0.064f;
    const float crate_mass = 480;
    for (uint32_t tick = 0; tick < 90; tick++) {
        drift_world_step(world);
        const drift_vec3 total =
            drift_vec3_add_scaled(drift_vec3_scale(drift_body_velocity(world, ball), ball_mass),
                                  drift_body_velocity(world, crate), crate_mass);
        assert_vec3_near(total, VEC(5 * ball_mass - crate_mass, 0, 0), 0.05);
    }
    assert_at_least(drift_body_velocity(world, crate).x, 1);
    drift_world_destroy(world);
}

// Sums a capsule as thin discs, each with the inertia m(r^2/4 + y^2) about a line across it.
TEST(impulses_meet_the_mass_and_inertia_of_the_shape)
{
    const double radius = 0.3;
    const double half_height = 0.8;
    const uint32_t discs = 4000;
    double mass = 0;
    double across = 0;
    double along = 0;
    for (uint32_t disc = 0; disc < discs; disc++) {
        const double y = half_height * (2 * (disc + 0.5) / discs - 1);
        const double square = radius * radius - pow(fmax(fabs(y) - (half_height - radius), 0), 2);
        const double slice = 1000 * DRIFT_PI * square * 2 * half_height / discs;
        mass += slice;
        across += slice * (square / 4 + y * y);
        along += slice * square / 2;
    }
    drift_world *world = scene_weightless_world();
    const drift_body body =
        scene_add(world, scene_body(drift_shape_capsule(0.3f, 1.6f), AT(0, 0, 0)));
    assert_near(drift_body_mass(world, body), mass, 0.01);
    drift_body_apply_impulse_at(world, body, VEC(100, 0, 0), AT(0, 0.5, 0));
    drift_body_apply_impulse(world, body, VEC(0, 0, 40));
    drift_body_apply_angular_impulse(world, body, VEC(0, 20, 0));
    assert_vec3_near(drift_body_velocity(world, body), VEC(100 / mass, 0, 40 / mass), 1e-5);
    assert_vec3_near(drift_body_angular_velocity(world, body), VEC(0, 20 / along, -50 / across),
                     1e-4);
    drift_world_destroy(world);
}

TEST(damping_decays_exponentially)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(0, 0, 0));
    desc.velocity = VEC(3, 0, 0);
    desc.angular_velocity = VEC(0, 2, 0);
    desc.linear_damping = 0.5f;
    const drift_body body = scene_add(world, desc);
    scene_run(world, 120);
    assert_near(drift_body_velocity(world, body).x, 3 * exp(-1), 0.002);
    assert_near(drift_body_angular_velocity(world, body).y, 2 * exp(-0.1), 0.002);
    drift_world_destroy(world);
}

TEST(a_kinematic_body_keeps_its_course_and_carries_a_crate)
{
    drift_world *world = scene_world(true);
    drift_body_desc desc = scene_body(BOX(6, 0.2, 6), AT(0, 0, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    const drift_body deck = scene_add(world, desc);
    const drift_body crate = scene_add(world, scene_body(BOX(1, 1, 1), AT(0, 0.6, 0)));
    scene_run(world, 60);
    assert_int_equal(drift_world_count(world).awake, 0);
    // Slower than a body may be and still fall asleep.
    drift_body_set_velocity(world, deck, VEC(0.02, -0.02, 0));
    drift_body_set_angular_velocity(world, deck, VEC(0, 0.01, 0));
    scene_run(world, 300);
    assert_at_most(scene_distance(drift_body_position(world, deck), AT(0.1, -0.1, 0)), 1e-5);
    assert_near(drift_body_rotation(world, deck).y, sin(0.025), 1e-6);
    assert_at_most(scene_distance(drift_body_position(world, crate), AT(0.1, 0.5, 0)), 0.002);
    drift_world_destroy(world);
}

// More contacts on one body than there are colours.
TEST(a_tray_holds_a_hundred_crates)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_ground());
    scene_add(world, scene_body(BOX(12, 0.5, 12), AT(0, 0.25, 0)));
    drift_body crates[100];
    for (uint32_t n = 0; n < 100; n++) {
        const uint32_t row = n / 10;
        crates[n] =
            scene_add(world, scene_body(BOX(0.5, 0.5, 0.5), AT(n % 10 - 4.5, 0.8, row - 4.5)));
    }
    scene_run(world, 90);
    for (uint32_t n = 0; n < 100; n++) {
        assert_near(drift_body_position(world, crates[n]).y, 0.75, 0.002);
    }
    drift_world_destroy(world);
}

static void shoot_at_a_thin_wall(bool mesh, drift_vec3 spin)
{
    drift_world *world = scene_weightless_world();
    if (mesh) {
        scene_quads quads = {0};
        scene_wall(&quads, 0, -200, 200, -200, 200);
        scene_add_mesh(world, &quads, AT(0, 0, 0));
    } else {
        scene_add(world, scene_block(AT(0, -200, -200), AT(0.05, 200, 200)));
    }
    const drift_shape shapes[] = {drift_shape_sphere(0.1f), BOX(0.2, 0.2, 0.2),
                                  drift_shape_capsule(0.08f, 0.4f)};
    drift_body shots[30];
    double farthest[30];
    for (uint32_t n = 0; n < 30; n++) {
        drift_body_desc desc = scene_body(shapes[n % 3], AT(-6 - 2.5 * n / 30, 2 * n, 0));
        desc.velocity = VEC(150, 0, 0);
        desc.angular_velocity = spin;
        shots[n] = scene_add(world, desc);
        farthest[n] = desc.position.x;
    }
    for (uint32_t tick = 0; tick < 20; tick++) {
        drift_world_step(world);
        for (uint32_t n = 0; n < 30; n++) {
            farthest[n] = fmax(farthest[n], drift_body_position(world, shots[n]).x);
        }
    }
    for (uint32_t n = 0; n < 30; n++) {
        assert_near(farthest[n], -0.125, 0.12);
    }
    drift_world_destroy(world);
}

TEST(fast_bodies_never_pass_through_a_thin_wall)
{
    for (uint32_t mesh = 0; mesh < 2; mesh++) {
        shoot_at_a_thin_wall(mesh, VEC(0, 0, 0));
        shoot_at_a_thin_wall(mesh, VEC(20, 35, 50));
    }
}

static void play_at(drift_dvec3 origin, drift_dvec3 ends[4])
{
    drift_world *world = scene_world(false);
    scene_quads quads = {0};
    scene_floor(&quads, -20, 20, -20, 20, 0);
    scene_add_mesh(world, &quads, origin);
    drift_body_desc descs[] = {scene_body(drift_shape_sphere(0.3f), AT(0.123, 2.17, 3)),
                               scene_body(BOX(1, 0.5, 1), AT(-5.01, 0.25, 6)),
                               scene_body(drift_shape_sphere(0.5f), AT(4, 0.5, 9))};
    const float speeds[] = {0.4f, 4, 0.1f};
    descs[0].restitution = 0.5f;
    descs[2].friction = 0;
    drift_body bodies[4];
    for (uint32_t index = 0; index < 3; index++) {
        descs[index].position.x += origin.x;
        descs[index].position.z += origin.z;
        descs[index].velocity.x = speeds[index];
        bodies[index] = scene_add(world, descs[index]);
    }
    bodies[3] = scene_add_walker(world, scene_walker(origin), VEC(0.5, 0, -0.25));
    scene_run(world, 180);
    for (uint32_t index = 0; index < 4; index++) {
        const drift_dvec3 end = drift_body_position(world, bodies[index]);
        ends[index] = AT(end.x - origin.x, end.y, end.z - origin.z);
    }
    drift_world_destroy(world);
}

TEST(a_scene_behaves_the_same_a_thousand_kilometres_away)
{
    drift_dvec3 here[4];
    drift_dvec3 there[4];
    play_at(AT(0, 0, 0), here);
    play_at(AT(1e6, 0, -1e6), there);
    assert_near(here[2].x, 4.3, 1e-4);
    for (uint32_t index = 0; index < 4; index++) {
        assert_at_most(scene_distance(here[index], there[index]), 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_body_falls_freely),
        cmocka_unit_test(each_shape_comes_to_rest_on_a_box_and_on_a_mesh),
        cmocka_unit_test(a_stack_of_ten_boxes_stands_as_high_at_four_substeps_as_at_eight),
        cmocka_unit_test(no_box_sways_in_a_pyramid_of_base_twenty_that_is_kept_awake),
        cmocka_unit_test(a_light_box_carries_one_twenty_times_its_mass),
        cmocka_unit_test(a_box_slides_only_on_a_slope_steeper_than_its_friction),
        cmocka_unit_test(braking_takes_as_far_in_every_direction),
        cmocka_unit_test(friction_stops_a_spinning_box),
        cmocka_unit_test(a_ball_rolls_downhill_at_five_sevenths),
        cmocka_unit_test(a_ball_rebounds_to_its_restitution_squared),
        cmocka_unit_test(a_collision_conserves_momentum),
        cmocka_unit_test(impulses_meet_the_mass_and_inertia_of_the_shape),
        cmocka_unit_test(damping_decays_exponentially),
        cmocka_unit_test(a_kinematic_body_keeps_its_course_and_carries_a_crate),
        cmocka_unit_test(a_tray_holds_a_hundred_crates),
        cmocka_unit_test(fast_bodies_never_pass_through_a_thin_wall),
        cmocka_unit_test(a_scene_behaves_the_same_a_thousand_kilometres_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
