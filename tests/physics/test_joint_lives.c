// Joints among everything else: refusals, sleep, collisions, threads, restores and chance.
#include "physics/joints.h"

#include "drift/random.h"
#include "sim/physics/solver/kernels.h"
#include "sim/physics/world.h"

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

typedef struct game {
    drift_world *world;
    drift_random random;
    drift_body bodies[40];
    drift_joint joints[60];
    uint32_t breaks;
} game;

static drift_vec3 random_vector(drift_random *random, float size)
{
    drift_vec3 v;
    v.x = drift_random_range(random, -size, size);
    v.y = drift_random_range(random, -size, size);
    v.z = drift_random_range(random, -size, size);
    return v;
}

static bool one_in(drift_random *random, uint32_t count)
{
    return drift_random_below(random, count) == 0;
}

static float random_power(drift_random *random, float least, float most)
{
    return (float)drift_exp(drift_random_range(random, least, most));
}

static drift_body *pick_body(game *played)
{
    return &played->bodies[drift_random_below(&played->random, DRIFT_COUNT(played->bodies))];
}

static drift_body random_body(game *played, drift_dvec3 position)
{
    drift_random *random = &played->random;
    const float size = random_power(random, -6, 1);
    const drift_shape shapes[] = {drift_shape_sphere(size), BOX(size, 1, 3 * size)};
    drift_body_desc desc = scene_body(shapes[drift_random_below(random, 2)], position);
    const uint32_t kind = drift_random_below(random, 12);
    if (kind == 3) {
        return scene_add_walker(played->world, scene_walker(position), random_vector(random, 8));
    }
    desc.type = kind < 3 ? (drift_body_type)kind : DRIFT_BODY_DYNAMIC;
    desc.density = random_power(random, -6, 13);
    return scene_add(played->world, desc);
}

static drift_freedom random_freedom(drift_random *random)
{
    drift_freedom freedom = drift_freedom_defaults();
    if (one_in(random, 2)) {
        freedom.upper = drift_random_range(random, 0, 3);
        freedom.lower = one_in(random, 2) ? freedom.upper : -freedom.upper;
    }
    freedom.motor_speed = one_in(random, 4) ? drift_random_range(random, -50, 50) : 0;
    freedom.motor_force = one_in(random, 2) ? random_power(random, -5, 30) : 0;
    freedom.stiffness = random_power(random, -5, 30);
    return freedom;
}

static drift_joint random_joint(game *played, drift_dvec3 anchor)
{
    drift_random *random = &played->random;
    drift_joint_desc desc = drift_joint_defaults();
    desc.type = drift_random_below(random, DRIFT_JOINT_SIX_AXIS + 1);
    desc.a = *pick_body(played);
    desc.b = *pick_body(played);
    desc.anchor = anchor;
    desc.axis = random_vector(random, 1);
    desc.collide = one_in(random, 2);
    desc.break_force = one_in(random, 3) ? random_power(random, 0, 15) : 0;
    const bool all = desc.type == DRIFT_JOINT_SIX_AXIS;
    const bool turns = desc.type == DRIFT_JOINT_HINGE || desc.type == DRIFT_JOINT_CONE_TWIST;
    const bool rigid = desc.type == DRIFT_JOINT_BALL || desc.type == DRIFT_JOINT_FIXED;
    desc.turn = all || turns ? random_freedom(random) : desc.turn;
    desc.slide = !turns && !rigid ? random_freedom(random) : desc.slide;
    desc.turn_z = all ? random_freedom(random) : desc.turn_z;
    desc.slide_y = all ? random_freedom(random) : desc.slide_y;
    drift_error error;
    return drift_joint_create(played->world, &desc, &error);
}

static void random_call(game *played)
{
    drift_world *world = played->world;
    drift_random *random = &played->random;
    drift_body *body = pick_body(played);
    drift_joint *joint = &played->joints[drift_random_below(random, DRIFT_COUNT(played->joints))];
    // Whole numbers, so that some land exactly on others.
    const drift_vec3 near = random_vector(random, 3);
    const drift_dvec3 place = AT(floorf(near.x), floorf(near.y), floorf(near.z));
    const uint32_t choice = drift_random_below(random, 10);
    if (choice < 2) {
        drift_body_destroy(world, *body);
        *body = random_body(played, place);
    } else if (choice < 7) {
        drift_joint_destroy(world, *joint);
        *joint = random_joint(played, place);
    } else if (choice == 7) {
        drift_body_set_pose(world, *body, one_in(random, 20) ? AT(1e9, 0, 0) : place,
                            drift_quat_identity());
    } else if (choice == 8) {
        drift_body_set_velocity(world, *body, random_vector(random, one_in(random, 8) ? 900 : 3));
    }
}

static uint64_t play_tick(game *played)
{
    random_call(played);
    random_call(played);
    drift_world *world = played->world;
    drift_world_step(world);
    for (uint32_t index = 0; index < DRIFT_COUNT(played->bodies); index++) {
        assert_true(drift_dvec3_finite(drift_body_position(world, played->bodies[index])));
        assert_true(drift_vec3_finite(drift_body_velocity(world, played->bodies[index])));
        assert_true(drift_vec3_finite(drift_body_angular_velocity(world, played->bodies[index])));
    }
    for (uint32_t index = 0; index < DRIFT_COUNT(played->joints); index++) {
        const drift_joint_status status = drift_joint_get_status(world, played->joints[index]);
        assert_true(drift_vec3_finite(status.force) && drift_vec3_finite(status.torque));
    }
    uint32_t breaks;
    drift_world_breaks(world, &breaks);
    played->breaks += breaks;
    assert_true(drift_state_audit(drift_world_state(world), NULL));
    return drift_state_fingerprint(drift_world_state(world));
}

// With enough chains that a colour is shared between threads.
static game start_game(drift_jobs *jobs, uint32_t chains)
{
    drift_world_desc desc = drift_world_defaults();
    desc.jobs = jobs;
    game made = {.world = drift_world_create(&desc, NULL), .random = {11}};
    scene_add(made.world, scene_block(AT(-50, -5, -50), AT(50, -4, 50)));
    for (uint32_t chain = 0; chain < chains; chain++) {
        drift_joint joints[CHAIN_LINKS];
        scene_chain(made.world, AT(10, 0, 0.5 * chain), joints);
    }
    return made;
}

TEST(thousands_of_random_calls_keep_every_value_finite)
{
    game played = start_game(NULL, 0);
    for (uint32_t tick = 0; tick < 4000; tick++) {
        play_tick(&played);
    }
    assert_at_least(played.breaks, 100);
    drift_world_destroy(played.world);
}

TEST(threads_vector_width_and_restoring_change_no_bit)
{
    enum {
        TICKS = 160,
        SAVED_TICK = 90
    };
    uint64_t want[TICKS];
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    game played = start_game(NULL, 16);
    game saved = played;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick == SAVED_TICK) {
            drift_state_save(drift_world_state(played.world), snapshot);
            saved = played;
        }
        want[tick] = play_tick(&played);
    }
    drift_world_destroy(played.world);
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        drift_jobs *jobs = drift_jobs_create(NULL, threads);
        played = start_game(jobs, 16);
        played.world->kernels = threads == 2 ? drift_kernels_best() : &drift_kernels_portable;
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            assert_true(play_tick(&played) == want[tick]);
        }
        drift_world_destroy(played.world);
        drift_jobs_destroy(jobs);
    }
    saved.world = scene_weightless_world();
    assert_true(drift_state_restore(drift_world_state(saved.world), snapshot, NULL));
    for (uint32_t tick = SAVED_TICK; tick < TICKS; tick++) {
        assert_true(play_tick(&saved) == want[tick]);
    }
    drift_world_destroy(saved.world);
    drift_snapshot_destroy(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_joints_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(jointed_bodies_sleep_and_wake_as_one_and_fall_when_their_hook_goes),
        cmocka_unit_test(a_kinematic_body_wakes_and_carries_what_hangs_from_it),
        cmocka_unit_test(a_jointed_pair_collides_only_if_asked_or_once_parted),
        cmocka_unit_test(a_hub_with_more_joints_than_colours_holds_them_all),
        cmocka_unit_test(thousands_of_random_calls_keep_every_value_finite),
        cmocka_unit_test(threads_vector_width_and_restoring_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
