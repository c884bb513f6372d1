// Handles, refusals, sleep and move events.
#include "physics/solids.h"

#include "drift/random.h"

TEST(stale_handle_cannot_touch_the_next_body)
{
    drift_world *world = scene_world(true);
    const drift_body first = scene_add(world, drift_body_defaults());
    drift_body_destroy(world, first);
    const drift_body second = scene_add(world, drift_body_defaults());
    assert_int_equal(second.slot, first.slot);

    drift_body_set_velocity(world, first, VEC(1, 0, 0));
    drift_body_destroy(world, first);
    drift_body_destroy(world, (drift_body){0});
    assert_false(drift_body_alive(world, first));
    assert_true(drift_body_alive(world, second));
    assert_near(drift_body_velocity(world, second).x, 0, 0);
    drift_world_destroy(world);
}

static void require_refusal(drift_world *world, drift_body_desc *desc, const char *words)
{
    drift_error error;
    assert_false(drift_body_alive(world, drift_body_create(world, desc, &error)));
    assert_contains(error.message, words);
    *desc = drift_body_defaults();
}

TEST(bad_bodies_are_refused_by_name_and_change_nothing)
{
    drift_world *world = scene_world(true);
    const uint64_t before = drift_state_fingerprint(drift_world_state(world));
    drift_body_desc desc = drift_body_defaults();
    desc.position.y = NAN;
    require_refusal(world, &desc, "body.position");
    desc.rotation.w = 0;
    require_refusal(world, &desc, "body.rotation");
    desc.velocity.x = INFINITY;
    require_refusal(world, &desc, "body.velocity");
    desc.density = -1;
    require_refusal(world, &desc, "body.density");
    desc.type = (drift_body_type)3;
    require_refusal(world, &desc, "body.type");
    desc.shape = BOX(1, -1, 1);
    require_refusal(world, &desc, "body.shape.size");
    desc.shape = drift_shape_sphere(0);
    require_refusal(world, &desc, "body.shape.radius");
    desc.shape = drift_shape_capsule(1, 1.5f);
    require_refusal(world, &desc, "body.shape.height");
    desc.shape = drift_shape_mesh(NULL);
    require_refusal(world, &desc, "body.shape.mesh");

    scene_quads quads = {0};
    scene_floor(&quads, 0, 1, 0, 1, 0);
    drift_collision_mesh *mesh = scene_mesh(&quads);
    desc.shape = drift_shape_mesh(mesh);
    require_refusal(world, &desc, "a mesh must be static");
    desc.shape = drift_shape_mesh(mesh);
    desc.type = DRIFT_BODY_STATIC;
    desc.sensor = true;
    require_refusal(world, &desc, "body.sensor");
    drift_collision_mesh_release(mesh);

    drift_error error;
    drift_character_desc squat = drift_character_defaults();
    squat.height = 0.5f;
    assert_false(drift_body_alive(world, drift_character_create(world, &squat, &error)));
    assert_contains(error.message, "character.height");
    assert_true(drift_state_fingerprint(drift_world_state(world)) == before);
    drift_world_destroy(world);
}

TEST(bad_worlds_are_refused_by_name)
{
    drift_error error;
    drift_world_desc desc = drift_world_defaults();
    desc.tick_rate = 0;
    assert_null(drift_world_create(&desc, &error));
    assert_contains(error.message, "world.tick_rate");

    desc = drift_world_defaults();
    desc.state = drift_state_create(NULL);
    drift_world *first = drift_world_create(&desc, &error);
    assert_null(drift_world_create(&desc, &error));
    assert_contains(error.message, "already holds a world");
    drift_world_destroy(first);
    drift_world *second = drift_world_create(&desc, &error);
    assert_non_null(second);
    drift_world_destroy(second);
    drift_state_destroy(desc.state);
}

TEST(bad_values_in_play_are_logged_and_change_nothing)
{
    test_logger log;
    test_logger_start(&log);
    drift_world_desc desc = drift_world_defaults();
    desc.logger = &log.logger;
    drift_world *world = drift_world_create(&desc, NULL);
    const drift_body body = scene_add(world, drift_body_defaults());
    const drift_body hero = scene_add_walker(world, scene_walker(AT(3, 0, 0)), VEC(0, 0, 0));
    const uint64_t before = drift_state_fingerprint(drift_world_state(world));
    const drift_vec3 bad = VEC(0, NAN, 0);
    drift_body_set_pose(world, body, AT(1e300, 0, 0), drift_quat_identity());
    drift_body_set_pose(world, body, AT(1, 0, 0), drift_quat_make(0, 0, 0, 0));
    drift_body_set_velocity(world, body, bad);
    drift_body_set_angular_velocity(world, body, bad);
    drift_body_apply_impulse(world, body, bad);
    drift_character_move(world, hero, bad);
    assert_int_equal(log.count, 6);
    assert_contains(log.last, "character.move");
    assert_true(drift_state_fingerprint(drift_world_state(world)) == before);
    drift_world_destroy(world);
}

typedef struct tower {
    drift_world *world;
    drift_body table, boxes[3], apart;
} tower;

static tower sleeping_tower(void)
{
    tower made = {.world = scene_world(true)};
    scene_add(made.world, scene_ground());
    made.table = scene_add(made.world, scene_block(AT(-1, 0, -1), AT(1, 1, 1)));
    for (uint32_t n = 0; n < 3; n++) {
        made.boxes[n] = scene_add(made.world, scene_body(BOX(1, 1, 1), AT(0, 1.5 + n, 0)));
    }
    made.apart = scene_add(made.world, scene_body(BOX(1, 1, 1), AT(9, 0.5, 0)));
    scene_run(made.world, 90);
    assert_int_equal(drift_world_count(made.world).awake, 0);
    return made;
}

static void require_tower_to_drop_a_metre(tower made)
{
    assert_false(drift_body_awake(made.world, made.apart));
    scene_run(made.world, 150);
    assert_near(drift_body_position(made.world, made.boxes[2]).y, 2.5, SINK);
    assert_int_equal(drift_world_count(made.world).awake, 0);
    drift_world_destroy(made.world);
}

TEST(losing_a_support_wakes_its_island_and_no_other)
{
    for (uint32_t way = 0; way < 4; way++) {
        const tower made = sleeping_tower();
        const drift_body support = way % 2 ? made.table : made.boxes[0];
        if (way / 2) {
            drift_body_destroy(made.world, support);
        } else {
            drift_body_set_pose(made.world, support, AT(-9, 0.5, 0), drift_quat_identity());
        }
        require_tower_to_drop_a_metre(made);
    }
}

TEST(a_thrown_ball_or_a_new_wall_wakes_what_it_meets)
{
    const tower made = sleeping_tower();
    drift_body_desc desc = scene_body(drift_shape_sphere(0.4f), AT(-2, 3.7, 0));
    desc.velocity = VEC(12, 0, 0);
    scene_add(made.world, desc);
    scene_run(made.world, 10);
    assert_true(drift_body_awake(made.world, made.boxes[0]));
    assert_at_least(drift_body_velocity(made.world, made.boxes[2]).x, 1);

    scene_add(made.world, scene_block(AT(9.53, 0, -1), AT(10, 1, 1)));
    scene_run(made.world, 2);
    assert_false(drift_body_awake(made.world, made.apart));
    scene_add(made.world, scene_block(AT(8, 0, -1), AT(10, 0.2, 1)));
    scene_run(made.world, 40);
    assert_near(drift_body_position(made.world, made.apart).y, 0.7, SINK);
    drift_world_destroy(made.world);
}

TEST(a_sleeping_world_does_not_change)
{
    const tower made = sleeping_tower();
    const uint64_t before = drift_state_fingerprint(drift_world_state(made.world));
    scene_run(made.world, 5);
    assert_true(drift_state_fingerprint(drift_world_state(made.world)) == before);
    drift_world_destroy(made.world);
}

TEST(move_events_follow_a_body_until_it_sleeps)
{
    const tower made = sleeping_tower();
    drift_body_desc desc = scene_body(BOX(1, 1, 1), AT(-9, 2, 0));
    desc.user = 0x123456789abcdef0;
    const drift_body crate = scene_add(made.world, desc);
    uint32_t count;
    uint32_t ticks = 0;
    for (; drift_body_awake(made.world, crate) && ticks < 200; ticks++) {
        drift_world_step(made.world);
        const drift_move_event *move = drift_world_moves(made.world, &count);
        assert_int_equal(count, 1);
        assert_true(move->user == desc.user && move->body.slot == crate.slot);
        assert_near(move->position.y, drift_body_position(made.world, crate).y, 0);
        assert_vec3_near(move->velocity, drift_body_velocity(made.world, crate), 0);
    }
    assert_in_range(ticks, 60, 100);
    drift_world_step(made.world);
    drift_world_moves(made.world, &count);
    assert_int_equal(count, 0);
    drift_world_destroy(made.world);
}

TEST(forty_thousand_bodies_find_only_their_own_contacts)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_block(AT(-1, -1, -1), AT(400, 0, 400)));
    for (uint32_t n = 0; n < 40000; n++) {
        const uint32_t row = n / 200;
        scene_add(world, scene_body(BOX(1, 1, 1), AT(2 * (n % 200), 0.5, 2 * row)));
    }
    drift_world_step(world);
    assert_int_equal(drift_world_count(world).bodies, 40001);
    assert_int_equal(drift_world_count(world).contacts, 40000);
    drift_world_destroy(world);
}

static drift_body random_body(drift_world *world, drift_random *random, drift_dvec3 position)
{
    const float size = (float)exp(drift_random_range(random, -5, 1));
    const drift_shape shapes[] = {drift_shape_sphere(size), BOX(size, 1, 3 * size),
                                  drift_shape_capsule(size, 2 * size + 1),
                                  drift_shape_cylinder(size, 0.5f)};
    drift_body_desc desc = scene_body(shapes[drift_random_below(random, 4)], position);
    const uint32_t kind = drift_random_below(random, 10);
    if (kind == 9) {
        return scene_add_walker(world, scene_walker(position), solid_random_vector(random, 8));
    }
    desc.type = kind < 3 ? (drift_body_type)kind : DRIFT_BODY_DYNAMIC;
    desc.sensor = drift_random_below(random, 10) == 0;
    desc.density = (float)exp(drift_random_range(random, -6, 13));
    desc.restitution = drift_random_range(random, 0, 1);
    desc.rotation = scene_turn(solid_random_vector(random, 1), 100);
    if (drift_random_below(random, 3) == 0) {
        desc.shape = kind % 2 ? solid_rock(random, size, 10) : solid_any(random);
    }
    return solid_add(world, desc);
}

TEST(thousands_of_random_calls_keep_every_value_finite)
{
    drift_world *world = scene_world(true);
    scene_quads quads = {0};
    scene_grid(&quads, -8, -8, 8, 8, 2, -3);
    scene_wall(&quads, 2, -3, 3, -8, 8);
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    drift_random random = {7};
    drift_body bodies[48] = {0};
    for (uint32_t call = 0; call < 6000; call++) {
        drift_body *body = &bodies[drift_random_below(&random, DRIFT_COUNT(bodies))];
        // Whole numbers, so that some land exactly on others.
        const drift_vec3 near = solid_random_vector(&random, 3);
        const drift_dvec3 place = AT(floorf(near.x), floorf(near.y), floorf(near.z));
        const uint32_t choice = drift_random_below(&random, 6);
        if (choice < 2) {
            drift_body_destroy(world, *body);
            *body = random_body(world, &random, place);
        } else if (choice == 2) {
            drift_body_set_pose(world, *body, place, drift_quat_identity());
        } else if (choice == 3) {
            drift_body_set_velocity(world, *body, solid_random_vector(&random, call % 8 ? 3 : 900));
            drift_body_apply_impulse_at(world, *body, solid_random_vector(&random, 100), place);
            drift_character_jump(world, *body);
        } else {
            drift_world_step(world);
        }
        for (uint32_t index = 0; index < DRIFT_COUNT(bodies); index++) {
            assert_true(drift_dvec3_finite(drift_body_position(world, bodies[index])));
            assert_true(drift_vec3_finite(drift_body_velocity(world, bodies[index])));
            assert_true(drift_vec3_finite(drift_body_angular_velocity(world, bodies[index])));
        }
        assert_true(drift_state_audit(drift_world_state(world), NULL));
        drift_state_fingerprint(drift_world_state(world));
    }
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_handle_cannot_touch_the_next_body),
        cmocka_unit_test(bad_bodies_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(bad_worlds_are_refused_by_name),
        cmocka_unit_test(bad_values_in_play_are_logged_and_change_nothing),
        cmocka_unit_test(losing_a_support_wakes_its_island_and_no_other),
        cmocka_unit_test(a_thrown_ball_or_a_new_wall_wakes_what_it_meets),
        cmocka_unit_test(a_sleeping_world_does_not_change),
        cmocka_unit_test(move_events_follow_a_body_until_it_sleeps),
        cmocka_unit_test(forty_thousand_bodies_find_only_their_own_contacts),
        cmocka_unit_test(thousands_of_random_calls_keep_every_value_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
