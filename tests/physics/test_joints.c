// Each type of joint against the mechanics that it should obey.
#include "physics/joints.h"

#define UP VEC(0, 1, 0)

static drift_body add_cube(drift_world *world, drift_dvec3 position)
{
    drift_body_desc desc = scene_body(BOX(1, 1, 1), position);
    desc.density = 10;
    desc.angular_damping = 0;
    return scene_add(world, desc);
}
#define CUBE_MASS 10.0
#define CUBE_INERTIA (CUBE_MASS / 6)

// From the times at which a body rises through a value of one coordinate.
static double measure_period(drift_world *world, drift_body body, uint32_t axis, double middle)
{
    double first = 0;
    double last = 0;
    double before = 0;
    uint32_t crossings = 0;
    for (uint32_t tick = 0; tick < 600; tick++) {
        drift_world_step(world);
        const drift_dvec3 at = drift_body_position(world, body);
        const double now = (axis == 0 ? at.x : at.y) - middle;
        if (before < 0 && now >= 0) {
            last = (tick - now / (now - before)) / 60;
            first = crossings++ == 0 ? last : first;
        }
        before = now;
    }
    assert_at_least(crossings, 3);
    return (last - first) / (crossings - 1);
}

TEST(pendulums_have_the_periods_of_their_inertias)
{
    const double angle = 0.1;
    const drift_joint_type types[] = {DRIFT_JOINT_BALL, DRIFT_JOINT_HINGE, DRIFT_JOINT_DISTANCE};
    for (uint32_t index = 0; index < DRIFT_COUNT(types); index++) {
        drift_world *world = scene_world(false);
        // Far from the origin, where a float could not hold the anchor.
        const drift_dvec3 pivot = AT(1e7, 5, 0);
        const drift_dvec3 start = AT(pivot.x + sin(angle), 5 - cos(angle), 0);
        drift_joint_desc desc = scene_joint(types[index], add_cube(world, start), WORLD, pivot);
        desc.axis = VEC(0, 0, 1);
        desc.end = start;
        scene_join(world, desc);
        // A rod to its centre does not turn the cube.
        const double inertia = 1 + (types[index] == DRIFT_JOINT_DISTANCE ? 0 : 1.0 / 6);
        const double want = 2 * DRIFT_PI * sqrt(inertia / GRAVITY) * (1 + angle * angle / 16);
        assert_near(measure_period(world, desc.a, 0, pivot.x), want, 0.002 * want);
        drift_world_destroy(world);
    }
}

TEST(a_spring_has_hookes_period_and_stretch)
{
    drift_world *world = scene_world(false);
    drift_joint_desc desc =
        scene_joint(DRIFT_JOINT_SPRING, add_cube(world, AT(0, -2, 0)), WORLD, AT(0, 0, 0));
    desc.end = AT(0, -2, 0);
    desc.slide.stiffness = 200;
    const drift_joint spring = scene_join(world, desc);
    const double length = 2 + CUBE_MASS * GRAVITY / 200;
    assert_near(measure_period(world, desc.a, 1, -length), 2 * DRIFT_PI * sqrt(CUBE_MASS / 200),
                0.003);
    desc.slide.damping = 90;
    drift_joint_set_freedom(world, spring, DRIFT_SLIDE, &desc.slide);
    scene_run(world, 240);
    const drift_joint_status status = drift_joint_get_status(world, spring);
    assert_near(status.positions[DRIFT_SLIDE], length, 0.001);
    assert_vec3_near(status.force, VEC(0, CUBE_MASS * GRAVITY, 0), 0.1);
    drift_world_destroy(world);
}

TEST(a_rope_is_slack_until_it_is_taut)
{
    drift_world *world = scene_world(true);
    drift_joint_desc desc =
        scene_joint(DRIFT_JOINT_DISTANCE, add_cube(world, AT(0, 0, 0)), WORLD, AT(0, 0, 0));
    desc.slide.upper = 3;
    scene_join(world, desc);
    scene_run(world, 30);
    assert_near(drift_body_velocity(world, desc.a).y, -GRAVITY / 2, 1e-3);
    for (uint32_t tick = 0; tick < 90; tick++) {
        drift_world_step(world);
        assert_at_least(drift_body_position(world, desc.a).y, -3.002);
    }
    assert_near(drift_body_position(world, desc.a).y, -3, 0.002);
    drift_world_destroy(world);
}

TEST(a_motor_gives_no_more_than_its_torque_and_then_holds_its_speed)
{
    drift_world *world = scene_world(true);
    drift_joint_desc desc =
        scene_joint(DRIFT_JOINT_HINGE, add_cube(world, AT(2, 0, 0)), WORLD, AT(0, 0, 0));
    desc.axis = UP;
    desc.turn.motor_speed = 1;
    desc.turn.motor_force = 20;
    const drift_joint hinge = scene_join(world, desc);
    scene_run(world, 60);
    const double gain = 20 / (CUBE_INERTIA + CUBE_MASS * 4);
    assert_vec3_near(drift_body_angular_velocity(world, desc.a), VEC(0, gain, 0), 0.002);
    const drift_joint_status status = drift_joint_get_status(world, hinge);
    assert_near(status.positions[DRIFT_TURN], gain / 2, 0.002);
    assert_near(status.torque.y, 20, 0.05);
    scene_run(world, 600);
    assert_near(drift_body_angular_velocity(world, desc.a).y, 1, 1e-3);

    // Too slow to count as moving, yet it must not fall asleep.
    drift_joint_set_motor(world, hinge, DRIFT_TURN, -0.005f, 1e6f);
    scene_run(world, 120);
    assert_near(drift_body_angular_velocity(world, desc.a).y, -0.005, 1e-4);
    drift_world_destroy(world);
}

TEST(a_hinge_stops_at_each_limit_even_near_half_a_circle)
{
    drift_world *world = scene_world(true);
    drift_joint_desc desc =
        scene_joint(DRIFT_JOINT_HINGE, add_cube(world, AT(1, 0, 0)), WORLD, AT(0, 0, 0));
    desc.axis = UP;
    desc.turn.lower = -0.5f;
    desc.turn.upper = DRIFT_PIF;
    const drift_joint hinge = scene_join(world, desc);
    drift_joint_set_motor(world, hinge, DRIFT_TURN, 10, 2000);
    scene_run(world, 90);
    assert_at_most(scene_distance(drift_body_position(world, desc.a), AT(-1, 0, 0)), 0.005);
    drift_joint_set_motor(world, hinge, DRIFT_TURN, -10, 2000);
    scene_run(world, 90);
    assert_at_most(scene_distance(drift_body_position(world, desc.a), AT(cos(0.5), 0, sin(0.5))),
                   0.005);
    drift_world_destroy(world);
}

TEST(a_slider_falls_along_its_rail_to_its_stop_and_a_motor_lifts_it)
{
    drift_world *world = scene_world(true);
    drift_joint_desc desc =
        scene_joint(DRIFT_JOINT_SLIDER, add_cube(world, AT(0, 0, 1)), WORLD, AT(0, 0, 0));
    desc.axis = VEC(4, 3, 0);
    desc.slide.lower = -5;
    const drift_joint slider = scene_join(world, desc);
    scene_run(world, 60);
    assert_vec3_near(drift_body_velocity(world, desc.a), VEC(-0.48 * GRAVITY, -0.36 * GRAVITY, 0),
                     0.005);
    scene_run(world, 90);
    assert_at_most(scene_distance(drift_body_position(world, desc.a), AT(-4, -3, 1)), 0.002);
    assert_near(drift_body_rotation(world, desc.a).w, 1, 1e-6);
    assert_false(drift_body_awake(world, desc.a));

    const float weight = (float)(0.6 * CUBE_MASS * GRAVITY);
    drift_joint_set_motor(world, slider, DRIFT_SLIDE, 1, 0.98f * weight);
    scene_run(world, 60);
    assert_near(drift_joint_get_status(world, slider).positions[DRIFT_SLIDE], -5, 0.002);
    drift_joint_set_motor(world, slider, DRIFT_SLIDE, 1, 1.02f * weight);
    scene_run(world, 60);
    assert_near(drift_body_velocity(world, desc.a).y, 0.02 * 0.36 * GRAVITY, 0.005);
    drift_world_destroy(world);
}

TEST(two_fixed_bodies_move_as_one)
{
    drift_world *world = scene_weightless_world();
    const drift_body left = add_cube(world, AT(-1, 0, 0));
    const drift_body right = add_cube(world, AT(1, 0, 0));
    scene_join(world, scene_joint(DRIFT_JOINT_FIXED, left, right, AT(0.5, 0.3, 0)));
    drift_body_apply_impulse(world, right, VEC(0, 20, 0));
    scene_run(world, 60);
    const double spin = 20 / (2 * (CUBE_INERTIA + CUBE_MASS));
    assert_vec3_near(drift_body_angular_velocity(world, left), VEC(0, 0, spin), 0.003);
    assert_vec3_near(drift_body_angular_velocity(world, right), VEC(0, 0, spin), 0.003);
    assert_at_most(
        scene_distance(drift_body_position(world, right), AT(cos(spin), 1 + sin(spin), 0)), 0.003);
    drift_world_destroy(world);
}

TEST(a_cone_twist_keeps_to_its_cone_whichever_way_it_falls)
{
    for (uint32_t way = 0; way < 5; way++) {
        drift_world *world = scene_world(true);
        drift_joint_desc desc =
            scene_joint(DRIFT_JOINT_CONE_TWIST, add_cube(world, AT(0, 2, 0)), WORLD, AT(0, 0, 0));
        desc.axis = UP;
        desc.cone = 0.3f + 0.4f * (float)way;
        desc.turn =
            (drift_freedom){.lower = -0.2f, .upper = 0.4f, .motor_speed = 1, .motor_force = 2};
        const drift_joint joint = scene_join(world, desc);
        drift_body_set_velocity(world, desc.a, VEC(cos(way), 0, sin(way)));
        double widest = 0;
        for (uint32_t tick = 0; tick < 240; tick++) {
            drift_world_step(world);
            widest =
                fmax(widest, acos(drift_quat_rotate(drift_body_rotation(world, desc.a), UP).y));
            assert_near(drift_joint_get_status(world, joint).positions[DRIFT_TURN], 0.1, 0.31);
        }
        assert_near(widest, desc.cone, 0.005);
        assert_near(drift_joint_get_status(world, joint).positions[DRIFT_TURN], 0.4, 0.005);
        drift_world_destroy(world);
    }
}

TEST(six_springs_bring_a_body_to_the_pose_that_they_name)
{
    drift_world *world = scene_weightless_world();
    drift_joint_desc desc =
        scene_joint(DRIFT_JOINT_SIX_AXIS, add_cube(world, AT(0, 0, 0)), WORLD, AT(0, 0, 0));
    drift_freedom *const freedoms[] = {&desc.slide, &desc.slide_y, &desc.slide_z,
                                       &desc.turn,  &desc.turn_y,  &desc.turn_z};
    const float rests[] = {1, -2, 0.5f, 0.7f, 0.9f, -1.2f};
    for (uint32_t name = 0; name < DRIFT_FREEDOM_COUNT; name++) {
        freedoms[name]->stiffness = 1e5f;
        freedoms[name]->damping = 2e4f;
        freedoms[name]->rest = rests[name];
    }
    desc.slide_y.lower = -1.5f;
    desc.slide_y.stiffness = 100;
    desc.slide_y.damping = 20;
    desc.slide_z.lower = 0.25f;
    desc.slide_z.upper = 0.25f;
    const drift_joint joint = scene_join(world, desc);
    scene_run(world, 180);
    assert_at_most(scene_distance(drift_body_position(world, desc.a), AT(1, -1.5, 0.25)), 0.005);
    const drift_quat want = drift_quat_multiply(drift_quat_axis_angle(VEC(0, 0.9, -1.2), 1.5f),
                                                drift_quat_axis_angle(VEC(1, 0, 0), 0.7f));
    assert_near(drift_quat_dot(drift_body_rotation(world, desc.a), want), 1, 1e-5);
    for (uint32_t name = DRIFT_TURN; name < DRIFT_FREEDOM_COUNT; name++) {
        assert_near(drift_joint_get_status(world, joint).positions[name], rests[name], 0.005);
    }
    drift_world_destroy(world);
}

// Whether a cube on a bracket 2 m long comes off, given what the bracket bears as shares of its
// load.
static bool bracket_breaks(double force_share, double torque_share)
{
    drift_world *world = scene_world(false);
    drift_joint_desc desc =
        scene_joint(DRIFT_JOINT_FIXED, add_cube(world, AT(2, 0, 0)), WORLD, AT(0, 0, 0));
    desc.break_force = (float)(force_share * CUBE_MASS * GRAVITY);
    desc.break_torque = (float)(torque_share * 2 * CUBE_MASS * GRAVITY);
    desc.user = 77;
    const drift_joint joint = scene_join(world, desc);
    uint32_t breaks = 0;
    for (uint32_t tick = 0; tick < 60; tick++) {
        drift_world_step(world);
        uint32_t count;
        const drift_break_event *event = drift_world_breaks(world, &count);
        breaks += count;
        if (count > 0) {
            assert_true(event->user == 77 && event->a.generation == desc.a.generation);
            assert_vec3_near(event->force, VEC(0, CUBE_MASS * GRAVITY, 0), 1);
        }
    }
    assert_int_equal(drift_joint_alive(world, joint), 1 - breaks);
    assert_int_equal(drift_body_position(world, desc.a).y < -0.002, breaks);
    drift_world_destroy(world);
    return breaks;
}

TEST(a_joint_breaks_at_its_stated_load)
{
    assert_false(bracket_breaks(1.02, 1.02));
    assert_true(bracket_breaks(0.98, 0));
    assert_true(bracket_breaks(0, 0.98));
}

TEST(a_falling_chain_of_twenty_never_opens_two_centimetres)
{
    drift_world *world = scene_world(false);
    drift_joint joints[CHAIN_LINKS];
    scene_chain(world, AT(0, 20, 0), joints);
    double worst = 0;
    for (uint32_t tick = 0; tick < 300; tick++) {
        drift_world_step(world);
        for (uint32_t link = 0; link < CHAIN_LINKS; link++) {
            const drift_joint_status status = drift_joint_get_status(world, joints[link]);
            worst = fmax(worst, drift_vec3_length(VEC(status.positions[0], status.positions[1],
                                                      status.positions[2])));
        }
    }
    print_message("worst gap: %.2f cm\n", 100 * worst);
    assert_at_most(worst, 0.02);
    drift_world_destroy(world);
}

static drift_world *world_with_substeps(uint32_t substeps)
{
    drift_world_desc desc = drift_world_defaults();
    desc.substeps = substeps;
    desc.sleep = false;
    return drift_world_create(&desc, NULL);
}

// Rods of 0.7 m, level from the origin, of which the last is `weight` times as heavy. Returns it.
static drift_body add_row(drift_world *world, drift_joint_type type, uint32_t count, float weight,
                          drift_joint *joints)
{
    drift_body last = WORLD;
    for (uint32_t link = 0; link < count; link++) {
        drift_body_desc desc =
            scene_body(drift_shape_capsule(0.15f, 0.7f), AT(0.7 * link + 0.35, 0, 0));
        desc.rotation = scene_turn(VEC(0, 0, 1), 90);
        desc.density *= link == count - 1 ? weight : 1;
        const drift_body body = scene_add(world, desc);
        joints[link] = scene_join(world, scene_joint(type, body, last, AT(0.7 * link, 0, 0)));
        last = body;
    }
    return last;
}

TEST(twice_the_substeps_leave_a_beam_of_fixed_joints_a_quarter_of_its_sag)
{
    double sags[3];
    for (uint32_t doublings = 0; doublings < DRIFT_COUNT(sags); doublings++) {
        drift_world *world = world_with_substeps(4 << doublings);
        drift_joint joints[5];
        const drift_body tip = add_row(world, DRIFT_JOINT_FIXED, DRIFT_COUNT(joints), 1, joints);
        scene_run(world, 600);
        sags[doublings] = -drift_body_position(world, tip).y;
        drift_world_destroy(world);
    }
    assert_at_most(sags[0], 0.13);
    assert_near(sags[0] / sags[1], 4, 0.2);
    assert_near(sags[1] / sags[2], 4, 0.2);
}

TEST(a_chain_swings_a_hundred_times_a_links_mass_within_two_centimetres_at_eight_substeps)
{
    drift_world *world = world_with_substeps(8);
    drift_joint joints[CHAIN_LINKS];
    add_row(world, DRIFT_JOINT_BALL, CHAIN_LINKS, 100, joints);
    for (uint32_t tick = 0; tick < 300; tick++) {
        drift_world_step(world);
        for (uint32_t link = 0; link < CHAIN_LINKS; link++) {
            const float *gap = drift_joint_get_status(world, joints[link]).positions;
            assert_at_most(drift_vec3_length(VEC(gap[0], gap[1], gap[2])), 0.02);
        }
    }
    drift_world_destroy(world);
}

TEST(each_of_a_six_axis_joints_motors_drives_its_own_freedom_and_the_joint_can_break)
{
    for (drift_freedom_name driven = 0; driven < DRIFT_FREEDOM_COUNT; driven++) {
        drift_world *world = scene_world(true);
        const drift_body box = scene_add(world, scene_body(BOX(0.2, 0.2, 0.2), AT(0, 0, 0)));
        drift_joint_desc desc = scene_joint(DRIFT_JOINT_SIX_AXIS, box, WORLD, AT(0, 0, 0));
        desc.break_force = 500;
        const drift_joint joint = scene_join(world, desc);
        for (drift_freedom_name name = 0; name < DRIFT_FREEDOM_COUNT; name++) {
            drift_joint_set_motor(world, joint, name, name == driven ? 0.5f : 0, 1000);
        }
        scene_run(world, 60);
        const drift_joint_status status = drift_joint_get_status(world, joint);
        for (drift_freedom_name name = 0; name < DRIFT_FREEDOM_COUNT; name++) {
            assert_near(status.positions[name], name == driven ? 0.5 : 0, 0.005);
        }
        drift_body_apply_impulse(world, box, VEC(0, -20, 0));
        scene_run(world, 1);
        assert_false(drift_joint_alive(world, joint));
        drift_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pendulums_have_the_periods_of_their_inertias),
        cmocka_unit_test(a_spring_has_hookes_period_and_stretch),
        cmocka_unit_test(a_rope_is_slack_until_it_is_taut),
        cmocka_unit_test(a_motor_gives_no_more_than_its_torque_and_then_holds_its_speed),
        cmocka_unit_test(a_hinge_stops_at_each_limit_even_near_half_a_circle),
        cmocka_unit_test(a_slider_falls_along_its_rail_to_its_stop_and_a_motor_lifts_it),
        cmocka_unit_test(two_fixed_bodies_move_as_one),
        cmocka_unit_test(a_cone_twist_keeps_to_its_cone_whichever_way_it_falls),
        cmocka_unit_test(six_springs_bring_a_body_to_the_pose_that_they_name),
        cmocka_unit_test(a_joint_breaks_at_its_stated_load),
        cmocka_unit_test(a_falling_chain_of_twenty_never_opens_two_centimetres),
        cmocka_unit_test(twice_the_substeps_leave_a_beam_of_fixed_joints_a_quarter_of_its_sag),
        cmocka_unit_test(
            a_chain_swings_a_hundred_times_a_links_mass_within_two_centimetres_at_eight_substeps),
        cmocka_unit_test(
            each_of_a_six_axis_joints_motors_drives_its_own_freedom_and_the_joint_can_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
