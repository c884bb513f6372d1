// Joints among everything else: refusals, sleep and collisions.
#include "physics/joints.h"

static drift_body add_ball(drift_world *world, drift_dvec3 position)
{
    return scene_add(world, scene_body(drift_shape_sphere(0.5f), position));
}

static void require_refusal(drift_world *world, drift_joint_desc *desc, drift_body a,
                            const char *words)
{
    drift_error error;
    assert_false(drift_joint_alive(world, drift_joint_create(world, desc, &error)));
    assert_contains(error.message, words);
    *desc = scene_joint(DRIFT_JOINT_HINGE, a, WORLD, AT(0, 0, 0));
}

TEST(bad_joints_are_refused_by_name_and_change_nothing)
{
    test_logger log;
    test_logger_start(&log);
    drift_world_desc settings = drift_world_defaults();
    settings.logger = &log.logger;
    drift_world *world = drift_world_create(&settings, NULL);
    const drift_body ball = add_ball(world, AT(0, 0, 0));
    const drift_body dead = add_ball(world, AT(0, 0, 0));
    drift_body_destroy(world, dead);
    const drift_joint hinge =
        scene_join(world, scene_joint(DRIFT_JOINT_HINGE, ball, WORLD, AT(0, 0, 0)));
    const uint64_t before = drift_state_fingerprint(drift_world_state(world));
    drift_joint_desc desc = drift_joint_defaults();
    require_refusal(world, &desc, ball, "joint.a is null");
    desc.a = dead;
    require_refusal(world, &desc, ball, "joint.a is a body that has been destroyed");
    desc.b = dead;
    require_refusal(world, &desc, ball, "joint.b is a body that has been destroyed");
    desc.b = ball;
    require_refusal(world, &desc, ball, "the same body");
    desc.type = (drift_joint_type)8;
    require_refusal(world, &desc, ball, "joint.type");
    desc.anchor.y = NAN;
    require_refusal(world, &desc, ball, "joint.anchor");
    desc.anchor.y = 1e6;
    require_refusal(world, &desc, ball, "joint.anchor is 1e+06 m from `a`");
    desc.axis.x = 0;
    require_refusal(world, &desc, ball, "joint.axis");
    desc.turn.motor_speed = NAN;
    require_refusal(world, &desc, ball, "joint.turn.motor_speed");
    desc.turn.upper = 90;
    require_refusal(world, &desc, ball, "radians");
    desc.turn = (drift_freedom){.lower = 1};
    require_refusal(world, &desc, ball, "joint.turn.lower");
    desc.slide.upper = 1;
    require_refusal(world, &desc, ball, "joint.slide is set, but a hinge");
    desc.type = DRIFT_JOINT_SPRING;
    require_refusal(world, &desc, ball, "joint.slide.stiffness");
    desc.type = DRIFT_JOINT_SIX_AXIS;
    desc.axis = desc.y_axis;
    require_refusal(world, &desc, ball, "joint.y_axis");
    drift_joint_set_motor(world, hinge, DRIFT_TURN, 1, -1);
    assert_contains(log.last, "joint.turn.motor_force");
    drift_joint_set_motor(world, hinge, DRIFT_FREEDOM_COUNT, 1, 1);
    assert_contains(log.last, "no freedom 6");
    assert_true(drift_state_fingerprint(drift_world_state(world)) == before);
    drift_world_destroy(world);
}

TEST(jointed_bodies_sleep_and_wake_as_one_and_fall_when_their_hook_goes)
{
    drift_world *world = scene_world(true);
    const drift_body hook = scene_add(world, scene_block(AT(-1, 0, -1), AT(1, 1, 1)));
    const drift_body upper = add_ball(world, AT(0, -2, 0));
    const drift_body lower = add_ball(world, AT(0, -4, 0));
    const drift_joint top =
        scene_join(world, scene_joint(DRIFT_JOINT_BALL, hook, upper, AT(0, 0, 0)));
    const drift_joint pin =
        scene_join(world, scene_joint(DRIFT_JOINT_BALL, lower, upper, AT(0, -4, 0)));
    drift_body_set_angular_velocity(world, lower, VEC(0, 5, 0));
    scene_run(world, 60);
    assert_true(drift_body_awake(world, upper));
    drift_body_set_angular_velocity(world, lower, VEC(0, 0, 0));
    scene_run(world, 60);
    assert_int_equal(drift_world_count(world).awake, 0);
    const uint64_t asleep = drift_state_fingerprint(drift_world_state(world));
    scene_run(world, 5);
    assert_true(drift_state_fingerprint(drift_world_state(world)) == asleep);
    drift_body_wake(world, lower);
    assert_true(drift_body_awake(world, upper));
    scene_run(world, 60);

    drift_body_destroy(world, hook);
    assert_false(drift_joint_alive(world, top));
    assert_true(drift_joint_alive(world, pin));
    scene_run(world, 60);
    assert_near(drift_body_velocity(world, lower).y, -GRAVITY, 0.05);
    drift_world_destroy(world);
}

TEST(a_kinematic_body_wakes_and_carries_what_hangs_from_it)
{
    drift_world *world = scene_world(true);
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(0, 0, 0));
    desc.type = DRIFT_BODY_KINEMATIC;
    const drift_body crane = scene_add(world, desc);
    const drift_body load = add_ball(world, AT(0, -2, 0));
    scene_join(world, scene_joint(DRIFT_JOINT_BALL, load, crane, AT(0, 0, 0)));
    for (uint32_t tick = 0; tick < 60; tick++) {
        drift_body_set_angular_velocity(world, crane, VEC(0, 0, 0));
        drift_world_step(world);
    }
    scene_run(world, 60);
    assert_false(drift_body_awake(world, load));
    drift_body_set_velocity(world, crane, VEC(0, 0.02, 0));
    scene_run(world, 300);
    assert_near(drift_body_position(world, load).y, -1.9, 0.002);
    drift_world_destroy(world);
}

TEST(a_jointed_pair_collides_only_if_asked_or_once_parted)
{
    for (uint32_t collide = 0; collide < 2; collide++) {
        drift_world *world = scene_world(true);
        const drift_body ground = scene_add(world, scene_ground());
        drift_joint_desc desc =
            scene_joint(DRIFT_JOINT_SLIDER, add_ball(world, AT(0, 0.5, 0)), ground, AT(0, 0, 0));
        scene_run(world, 60);
        desc.axis = VEC(0, 1, 0);
        desc.slide.lower = -0.3f;
        desc.collide = collide;
        const drift_joint slider = scene_join(world, desc);
        scene_run(world, 90);
        assert_near(drift_body_position(world, desc.a).y, collide ? 0.5 : 0.2, SINK);
        drift_joint_destroy(world, slider);
        scene_run(world, 90);
        assert_near(drift_body_position(world, desc.a).y, 0.5, SINK);
        drift_world_destroy(world);
    }
}

TEST(a_hub_with_more_joints_than_colours_holds_them_all)
{
    drift_world *world = scene_world(false);
    const drift_body hub = scene_add(world, scene_body(BOX(10, 1, 10), AT(0, 0, 0)));
    const drift_joint mount =
        scene_join(world, scene_joint(DRIFT_JOINT_FIXED, hub, WORLD, AT(0, 0, 0)));
    double mass = drift_body_mass(world, hub);
    for (uint32_t index = 0; index < 81; index++) {
        const drift_dvec3 hook = AT(1.1 * (index % 9) - 4.4, 0, 1.1 * floor(index / 9.0) - 4.4);
        const drift_body ball = add_ball(world, AT(hook.x, -2, hook.z));
        scene_join(world, scene_joint(DRIFT_JOINT_BALL, ball, hub, hook));
        mass += drift_body_mass(world, ball);
    }
    scene_run(world, 60);
    assert_near(drift_joint_get_status(world, mount).force.y / (mass * GRAVITY), 1, 0.002);
    drift_world_destroy(world);
}

TEST(joints_allocate_nothing_as_they_swing_sleep_wake_are_driven_and_break)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_world_desc settings = drift_world_defaults();
    settings.allocator = &counter.allocator;
    settings.expected_bodies = 64;
    drift_world *world = drift_world_create(&settings, NULL);
    drift_joint chain[CHAIN_LINKS];
    scene_chain(world, AT(0, 0, 10), chain);
    drift_body bodies[DRIFT_JOINT_EXCLUDE];
    drift_joint joints[DRIFT_JOINT_EXCLUDE];
    for (drift_joint_type type = 0; type < DRIFT_JOINT_EXCLUDE; type++) {
        bodies[type] = scene_add(world, scene_body(BOX(0.2, 0.2, 0.2), AT(3 * type, -1, 0)));
        drift_joint_desc desc = scene_joint(type, bodies[type], WORLD, AT(3 * type, 0, 0));
        desc.end = AT(3 * type, -1, 0);
        desc.slide.stiffness = type == DRIFT_JOINT_SPRING ? 5000 : 0;
        desc.break_force = 10000;
        joints[type] = scene_join(world, desc);
    }
    drift_world_step(world);
    const long before = counter.allocations;
    scene_run(world, 120);
    assert_false(drift_body_awake(world, bodies[DRIFT_JOINT_HINGE]));
    drift_joint_set_motor(world, joints[DRIFT_JOINT_HINGE], DRIFT_TURN, 2, 500);
    drift_body_apply_impulse(world, bodies[DRIFT_JOINT_FIXED], VEC(0, -500, 0));
    scene_run(world, 120);
    assert_true(drift_body_awake(world, bodies[DRIFT_JOINT_HINGE]));
    assert_false(drift_joint_alive(world, joints[DRIFT_JOINT_FIXED]));
    assert_int_equal(counter.allocations, before);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_joints_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(jointed_bodies_sleep_and_wake_as_one_and_fall_when_their_hook_goes),
        cmocka_unit_test(a_kinematic_body_wakes_and_carries_what_hangs_from_it),
        cmocka_unit_test(a_jointed_pair_collides_only_if_asked_or_once_parted),
        cmocka_unit_test(a_hub_with_more_joints_than_colours_holds_them_all),
        cmocka_unit_test(joints_allocate_nothing_as_they_swing_sleep_wake_are_driven_and_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
