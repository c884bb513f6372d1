// Forces, locks, gyroscopic torque, rolling, layers and bullets, against closed forms.
#include "physics/joints.h"

static drift_body_desc undamped(drift_shape shape, drift_dvec3 position)
{
    drift_body_desc desc = scene_body(shape, position);
    desc.angular_damping = 0;
    return desc;
}

TEST(a_force_lasts_one_step_and_a_steady_one_until_it_is_changed)
{
    drift_world *world = scene_weightless_world();
    const drift_body ball = scene_add(world, undamped(drift_shape_sphere(1), AT(0, 0, 0)));
    const float mass = drift_body_mass(world, ball);
    scene_run(world, 60);
    drift_body_apply_force(world, ball, VEC(60 * mass, 0, 0));
    drift_body_apply_force_at(world, ball, VEC(60 * mass, 0, 0), AT(0, 1, 0));
    drift_body_apply_torque(world, ball, VEC(0, 0, 36 * mass));
    scene_run(world, 10);
    assert_vec3_near(drift_body_velocity(world, ball), VEC(2, 0, 0), 1e-5);
    assert_vec3_near(drift_body_angular_velocity(world, ball), VEC(0, 0, -1), 1e-5);
    drift_body_set_steady_force(world, ball, VEC(0, 3 * mass, 0), VEC(0, 0, 0.4 * mass));
    scene_run(world, 60);
    assert_vec3_near(drift_body_velocity(world, ball), VEC(2, 3, 0), 1e-3);
    assert_vec3_near(drift_body_angular_velocity(world, ball), VEC(0, 0, 0), 1e-3);
    drift_world_destroy(world);
}

TEST(gravity_is_scaled_and_bad_values_are_refused)
{
    test_logger log;
    test_logger_start(&log);
    drift_world_desc settings = drift_world_defaults();
    settings.logger = &log.logger;
    drift_world *world = drift_world_create(&settings, NULL);
    drift_body_desc desc = drift_body_defaults();
    desc.gravity_scale = 0;
    const drift_body balloon = scene_add(world, desc);
    scene_run(world, 60);
    drift_body_set_gravity_scale(world, balloon, NAN);
    assert_contains(log.last, "gravity_scale");
    drift_body_apply_force(world, balloon, VEC(NAN, 0, 0));
    assert_contains(log.last, "the force");
    drift_body_set_steady_force(world, balloon, VEC(0, 0, 0), VEC(0, INFINITY, 0));
    assert_contains(log.last, "the torque");
    assert_false(drift_body_awake(world, balloon));
    drift_body_set_gravity_scale(world, balloon, -0.5f);
    scene_run(world, 60);
    assert_near(drift_body_velocity(world, balloon).y, GRAVITY / 2, 1e-3);
    drift_world_destroy(world);
}

TEST(a_body_locked_in_height_bears_a_heavy_load_and_still_slides)
{
    drift_world *world = scene_world(false);
    drift_body_desc desc = scene_body(BOX(4, 0.2, 4), AT(0, 0, 0));
    desc.density = 1;
    desc.lock_position = DRIFT_AXES_Y;
    desc.lock_rotation = DRIFT_AXES_XYZ;
    desc.velocity = VEC(0, 5, 0);
    const drift_body tray = scene_add(world, desc);
    const drift_body load = scene_add(world, scene_body(BOX(1, 1, 1), AT(1, 1, 0)));
    scene_run(world, 90);
    assert_near(drift_body_position(world, load).y, 0.6, SINK);
    const float mass = drift_body_mass(world, tray) + drift_body_mass(world, load);
    drift_body_apply_impulse_at(world, tray, VEC(0.05 * mass, mass, 0), AT(0, 0, 2));
    scene_run(world, 90);
    assert_vec3_near(drift_body_velocity(world, load), VEC(0.05, 0, 0), 0.002);
    assert_near(drift_body_position(world, tray).y, 0, 0);
    assert_near(drift_body_rotation(world, tray).w, 1, 0);
    drift_world_destroy(world);
}

TEST(a_tilted_body_with_one_free_axis_has_its_inertia_about_that_axis)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = undamped(BOX(3, 1, 0.5), AT(0, 0, 0));
    desc.rotation = scene_turn(VEC(1, 2, 3), 50);
    desc.lock_rotation = DRIFT_AXES_XZ;
    const drift_body body = scene_add(world, desc);
    const drift_vec3 up = drift_quat_rotate(drift_quat_inverse(desc.rotation), VEC(0, 1, 0));
    const double inertia =
        1500.0 / 12 * (1.25 * up.x * up.x + 9.25 * up.y * up.y + 10 * up.z * up.z);
    drift_body_apply_angular_impulse(world, body, VEC(700, inertia, -300));
    scene_run(world, 30);
    assert_vec3_near(drift_body_angular_velocity(world, body), VEC(0, 1, 0), 1e-5);
    drift_world_destroy(world);
}

TEST(a_ball_locked_into_the_ground_is_not_thrown_about)
{
    drift_world *world = scene_world(false);
    scene_add(world, scene_slope(0.01, -20));
    drift_body_desc desc = scene_body(drift_shape_sphere(0.5f), AT(0, 0.3, 0));
    desc.lock_position = DRIFT_AXES_Y;
    const drift_body ball = scene_add(world, desc);
    scene_run(world, 60);
    assert_at_most(scene_distance(drift_body_position(world, ball), desc.position), 1e-3);
    drift_world_destroy(world);
}

// Spins a box with three unequal inertias about one of its axes, and returns the first time at
// which that axis lies square to where it began; 0 if it never does.
static double time_to_tip(uint32_t axis, bool gyroscopic)
{
    drift_world *world = scene_weightless_world();
    const drift_vec3 along = VEC(axis == 0, axis == 1, axis == 2);
    drift_body_desc desc = undamped(BOX(1, 2, 3), AT(0, 0, 0));
    desc.angular_velocity = drift_vec3_add_scaled(VEC(0.01, 0, axis == 1 ? 0 : 0.01), along, 4);
    desc.gyroscopic = gyroscopic;
    const drift_body box = scene_add(world, desc);
    const drift_mat3 inertia = drift_body_inertia(world, box);
    const drift_vec3 momentum = drift_mat3_apply(inertia, desc.angular_velocity);
    double time = 0;
    for (uint32_t tick = 1; tick <= 600; tick++) {
        drift_world_step(world);
        const drift_quat rotation = drift_body_rotation(world, box);
        if (time == 0 && drift_vec3_dot(drift_quat_rotate(rotation, along), along) < 0) {
            time = tick / 60.0;
        }
        const drift_vec3 spin = drift_quat_rotate(drift_quat_inverse(rotation),
                                                  drift_body_angular_velocity(world, box));
        assert_vec3_near(drift_quat_rotate(rotation, drift_mat3_apply(inertia, spin)), momentum,
                         0.03 * drift_vec3_length(momentum));
    }
    drift_world_destroy(world);
    return time;
}

TEST(only_the_intermediate_axis_flips_and_when_euler_says)
{
    // The inertias are as 13, 10 and 5. The wobble about X grows as 0.01 cosh(rate t), and joins
    // the separatrix, peak / cosh(rate (t - flip)).
    const double rate = 4 * sqrt((13.0 - 10) * (10 - 5) / (13 * 5));
    const double peak = 4 * sqrt(10.0 * (10 - 5) / (13 * (13 - 5)));
    assert_near(time_to_tip(1, true), log(4 * peak / 0.01) / rate, 0.05);
    assert_near(time_to_tip(0, true), 0, 0);
    assert_near(time_to_tip(2, true), 0, 0);
    assert_near(time_to_tip(1, false), 0, 0);
}

TEST(rolling_resistance_slows_a_ball_evenly_and_holds_it_on_a_gentle_slope)
{
    drift_world *world = scene_world(true);
    drift_body_desc ground = scene_ground();
    ground.rolling_resistance = 0.1f;
    scene_add(world, ground);
    drift_body_desc desc = undamped(drift_shape_sphere(0.4f), AT(0, 0.4, 0));
    desc.velocity = VEC(2, 0, 0);
    desc.angular_velocity = VEC(0, 0, -5);
    drift_body ball = scene_add(world, desc);
    scene_run(world, 300);
    assert_near(drift_body_position(world, ball).x, 4 / (2 * 0.1 * GRAVITY * 5 / 7), 0.03);
    assert_false(drift_body_awake(world, ball));
    drift_world_destroy(world);

    for (uint32_t degrees = 5; degrees <= 7; degrees += 2) {
        world = scene_world(false);
        scene_add(world, scene_slope(degrees, -20));
        desc = undamped(drift_shape_sphere(0.4f), scene_on_slope(degrees, 0, 0.4));
        desc.rolling_resistance = 0.1f;
        ball = scene_add(world, desc);
        scene_run(world, 120);
        const double angle = degrees * DRIFT_PI / 180;
        const double pull = fmax(sin(angle) - 0.1 * cos(angle), 0) * GRAVITY * 5 / 7;
        assert_near(drift_vec3_length(drift_body_velocity(world, ball)), 2 * pull, 0.005);
        drift_world_destroy(world);
    }
}

TEST(layers_part_bodies_characters_sensors_and_casts)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    drift_body_desc desc = scene_block(AT(-9, 2, -9), AT(9, 3, 9));
    desc.layers = 2;
    const drift_body shelf = scene_add(world, desc);
    desc = scene_block(AT(-9, 0, -9), AT(9, 9, 9));
    desc.sensor = true;
    desc.mask = 4;
    scene_add(world, desc);
    desc = scene_body(drift_shape_sphere(0.5f), AT(0, 5, 0));
    const drift_body held = scene_add(world, desc);
    desc.position.x = 2;
    desc.velocity.y = -300;
    desc.layers = 4;
    desc.mask = ~2u;
    const drift_body fast = scene_add(world, desc);
    drift_character_desc walker = scene_walker(AT(4, 3, 0));
    walker.mask = 1;
    const drift_body ghost = scene_add_walker(world, walker, VEC(0, 0, 0));
    scene_run(world, 120);
    assert_near(drift_body_position(world, held).y, 3.5, SINK);
    assert_near(drift_body_position(world, fast).y, 0.5, SINK);
    assert_near(drift_body_position(world, ghost).y, 0, SINK);
    uint32_t count;
    const drift_sensor_event *stays = drift_world_sensor_stays(world, &count);
    assert_true(count == 1 && stays->visitor.slot == fast.slot);

    drift_cast cast = {.origin = AT(-5, 10, 0), .translation = VEC(0, -20, 0)};
    for (cast.ignore_layers = 0; cast.ignore_layers <= 2; cast.ignore_layers += 2) {
        drift_hit hit;
        assert_true(drift_world_cast_ray(world, &cast, &hit));
        assert_near(hit.point.y, cast.ignore_layers ? 0 : 3, 1e-4);
        const drift_search search = {.position = AT(-5, 2, 0), .ignore_layers = cast.ignore_layers};
        assert_int_equal(drift_world_closest_point(world, &search, 1, NULL), !cast.ignore_layers);
    }
    drift_body_set_layers(world, shelf, 2, ~1u);
    scene_run(world, 120);
    assert_near(drift_body_position(world, held).y, 0.5, SINK);
    drift_world_destroy(world);
}

TEST(an_excluded_pair_passes_at_any_speed_and_sleeps_apart)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    const drift_body shelf = scene_add(world, scene_block(AT(-9, 2, -9), AT(9, 3, 9)));
    drift_body_desc desc = scene_body(drift_shape_sphere(0.5f), AT(0, 3.5, 0));
    const drift_body resting = scene_add(world, desc);
    desc.position.y = 9;
    desc.velocity.y = -300;
    const drift_body fast = scene_add(world, desc);
    scene_join(world, scene_joint(DRIFT_JOINT_EXCLUDE, fast, shelf, AT(0, 0, 0)));
    scene_join(world, scene_joint(DRIFT_JOINT_EXCLUDE, fast, resting, AT(0, 0, 0)));
    scene_run(world, 90);
    assert_near(drift_body_position(world, fast).y, 0.5, SINK);
    assert_near(drift_body_position(world, resting).y, 3.5, SINK);
    drift_body_wake(world, fast);
    assert_false(drift_body_awake(world, resting));
    drift_world_destroy(world);
}

static drift_body_desc shot(drift_dvec3 position, double speed)
{
    drift_body_desc desc = scene_body(drift_shape_sphere(0.02f), position);
    desc.density = 11000;
    desc.velocity = VEC(speed, 0, 0);
    desc.bullet = true;
    return desc;
}

TEST(a_bullet_gives_its_momentum_to_a_thin_plate_that_any_other_body_misses)
{
    for (uint32_t bullet = 0; bullet < 2; bullet++) {
        drift_world *world = scene_weightless_world();
        const drift_body plate = scene_add(world, scene_body(BOX(0.02, 1, 1), AT(20, 0, 0)));
        scene_run(world, 60);
        drift_body_desc desc = shot(AT(0, 0, 0), 900);
        desc.bullet = bullet;
        const drift_body ball = scene_add(world, desc);
        scene_run(world, 10);
        const double mass = drift_body_mass(world, ball);
        assert_near(drift_body_velocity(world, plate).x, bullet * 900 * mass / (mass + 20), 0.2);
        assert_int_equal(drift_body_position(world, ball).x < drift_body_position(world, plate).x,
                         bullet);
        drift_world_destroy(world);
    }
}

TEST(a_bullet_is_not_stopped_by_what_follows_it)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = scene_body(BOX(0.2, 1, 1), AT(-0.5, 0, 0));
    desc.velocity.x = 100;
    scene_add(world, desc);
    const drift_body ball = scene_add(world, shot(AT(0, 0, 0), 300));
    scene_run(world, 6);
    assert_near(drift_body_position(world, ball).x, 30, 1e-3);
    drift_world_destroy(world);
}

// The plate is on the bullet's line only for a moment, `when` ticks in, and metres off it at the
// end of each tick.
static double speed_after_crossing(bool bullet, double when, double lateness)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = scene_body(BOX(0.05, 1, 1), AT(10 * when, -5 * (when + lateness), 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    desc.velocity.y = 300;
    scene_add(world, desc);
    desc = shot(AT(0, 0, 0), 600);
    desc.bullet = bullet;
    desc.friction = 0;
    const drift_body ball = scene_add(world, desc);
    scene_run(world, 6);
    const double speed = drift_body_velocity(world, ball).x;
    drift_world_destroy(world);
    return speed;
}

TEST(a_bullet_hits_a_target_that_crosses_its_path_within_a_tick_and_only_then)
{
    for (uint32_t fifths = 6; fifths < 10; fifths++) {
        assert_near(speed_after_crossing(true, fifths / 5.0, 0), 0, 0.5);
        assert_near(speed_after_crossing(false, fifths / 5.0, 0), 600, 0);
        assert_near(speed_after_crossing(true, fifths / 5.0, 0.2), 600, 0);
        assert_near(speed_after_crossing(true, fifths / 5.0, -0.2), 600, 0);
    }
}

TEST(a_bullet_meets_a_fast_plate_head_on_or_at_rest_and_they_share_their_momentum)
{
    for (uint32_t speed = 0; speed <= 400; speed += 400) {
        drift_world *world = scene_weightless_world();
        drift_body_desc desc = scene_body(BOX(0.02, 1, 1), AT(17, 0, 0));
        desc.velocity.x = -300;
        const drift_body plate = scene_add(world, desc);
        const drift_body ball = scene_add(world, shot(AT(0, 0, 0), (float)speed));
        scene_run(world, 10);
        const double mass = drift_body_mass(world, ball);
        const double shared = (speed * mass - 300 * 20) / (mass + 20);
        assert_near(drift_body_velocity(world, ball).x, shared, 0.5);
        assert_near(drift_body_velocity(world, plate).x, shared, 0.5);
        drift_world_destroy(world);
    }
}

TEST(a_swung_bat_strikes_a_bullet_at_its_own_speed)
{
    drift_world *world = scene_weightless_world();
    drift_body_desc desc = scene_body(BOX(4, 0.2, 0.02), AT(0, 0, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    desc.angular_velocity.y = 30;
    desc.angular_damping = 0;
    scene_add(world, desc);
    desc = shot(AT(1.5 * cos(0.75), 0, -1.5 * sin(0.75)), 0);
    desc.friction = 0;
    const drift_body ball = scene_add(world, desc);
    scene_run(world, 3);
    assert_near(drift_vec3_length(drift_body_velocity(world, ball)), 30 * 1.5, 5);
    drift_world_destroy(world);
}

TEST(a_target_does_not_carry_a_bullet_through_a_wall)
{
    drift_world *world = scene_weightless_world();
    scene_add(world, scene_block(AT(-1.02, -5, -5), AT(-1, 5, 5)));
    drift_body_desc desc = scene_body(BOX(0.02, 1, 1), AT(1, 0, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    desc.velocity.x = -300;
    scene_add(world, desc);
    const drift_body ball = scene_add(world, shot(AT(0, 0, 0), 0));
    scene_run(world, 5);
    assert_near(drift_body_position(world, ball).x, -0.95, 0.05);
    drift_world_destroy(world);
}

TEST(a_bullet_hits_the_edge_of_a_slow_target_that_has_moved_off_its_path_by_the_ticks_end)
{
    for (uint32_t masked = 0; masked < 2; masked++) {
        drift_world *world = scene_weightless_world();
        // Its lower edge passes the bullet's line half way through the tick.
        drift_body_desc desc = scene_body(BOX(0.05, 1, 1), AT(1, 0.3, 0));
        desc.velocity.y = 24;
        desc.layers = 2;
        const drift_body plate = scene_add(world, desc);
        desc = shot(AT(0, 0, 0), 600);
        desc.mask = masked ? 1 : 2;
        scene_add(world, desc);
        scene_run(world, 3);
        assert_int_equal(drift_body_velocity(world, plate).x > 1, !masked);
        drift_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_force_lasts_one_step_and_a_steady_one_until_it_is_changed),
        cmocka_unit_test(gravity_is_scaled_and_bad_values_are_refused),
        cmocka_unit_test(a_body_locked_in_height_bears_a_heavy_load_and_still_slides),
        cmocka_unit_test(a_tilted_body_with_one_free_axis_has_its_inertia_about_that_axis),
        cmocka_unit_test(a_ball_locked_into_the_ground_is_not_thrown_about),
        cmocka_unit_test(only_the_intermediate_axis_flips_and_when_euler_says),
        cmocka_unit_test(rolling_resistance_slows_a_ball_evenly_and_holds_it_on_a_gentle_slope),
        cmocka_unit_test(layers_part_bodies_characters_sensors_and_casts),
        cmocka_unit_test(an_excluded_pair_passes_at_any_speed_and_sleeps_apart),
        cmocka_unit_test(a_bullet_gives_its_momentum_to_a_thin_plate_that_any_other_body_misses),
        cmocka_unit_test(a_bullet_is_not_stopped_by_what_follows_it),
        cmocka_unit_test(a_bullet_hits_a_target_that_crosses_its_path_within_a_tick_and_only_then),
        cmocka_unit_test(
            a_bullet_meets_a_fast_plate_head_on_or_at_rest_and_they_share_their_momentum),
        cmocka_unit_test(a_swung_bat_strikes_a_bullet_at_its_own_speed),
        cmocka_unit_test(a_target_does_not_carry_a_bullet_through_a_wall),
        cmocka_unit_test(
            a_bullet_hits_the_edge_of_a_slow_target_that_has_moved_off_its_path_by_the_ticks_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
