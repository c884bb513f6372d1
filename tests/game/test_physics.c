// The components and the physics world keep in step, both ways.
#include "game/support.h"

#define BALL                                                                                       \
    "{'name': 'ball', 'transform': {'position': [0, 0.5, -3]}, 'collider': {'sphere': 0.5, "       \
    "'density': 50}, 'body': {}}"

static void set_transform(drift_game *game, const char *name, drift_transform transform)
{
    assert_true(drift_entity_set(drift_game_entities(game), named(game, name),
                                 &drift_transform_schema, &transform, NULL));
}

TEST(writing_a_transform_teleports_and_scaling_it_resizes)
{
    drift_game *game = make_game(GROUND "," BALL, NULL);
    run_ticks(game, 120, NULL);
    assert_int_equal(drift_world_count(drift_game_world(game)).awake, 0);
    drift_transform transform = transform_of(game, "ball");
    transform.position = drift_dvec3_make(7, 3, 0);
    set_transform(game, "ball", transform);
    run_ticks(game, 120, NULL);
    assert_vec3_near(place_of(game, "ball"), drift_vec3_make(7, 0.5f, 0), 0.015);

    transform.scale = drift_vec3_splat(3);
    set_transform(game, "ball", transform);
    run_ticks(game, 120, NULL);
    assert_near(place_of(game, "ball").y, 1.5, 0.015);
    drift_game_destroy(game);
}

TEST(a_velocity_can_be_written_and_an_impulse_survives_other_writes)
{
    drift_game_desc desc = drift_game_defaults();
    desc.settings.gravity = drift_vec3_splat(0);
    drift_game *game = make_game(BALL, &desc);
    drift_body_component body = drift_body_component_defaults();
    body.velocity.x = 2;
    drift_entity_set(drift_game_entities(game), named(game, "ball"), &drift_body_component_schema,
                     &body, NULL);
    run_ticks(game, 60, NULL);
    assert_near(place_of(game, "ball").x, 2, 1e-4);

    drift_world *world = drift_game_world(game);
    const drift_body handle = drift_game_body(game, named(game, "ball"));
    drift_body_apply_impulse(world, handle, drift_vec3_make(drift_body_mass(world, handle), 0, 0));
    set_transform(game, "ball", transform_of(game, "ball"));
    run_ticks(game, 60, NULL);
    assert_near(place_of(game, "ball").x, 5, 1e-3);
    drift_game_destroy(game);
}

TEST(tuning_a_body_or_a_character_in_flight_keeps_its_motion)
{
    drift_game *game = make_game(GROUND "," PLAYER "," BALL, NULL);
    drift_entities *entities = drift_game_entities(game);
    run_ticks(game, 5, NULL);
    run_ticks(game, 3, &(drift_input){.actions[0][DRIFT_ACTION_JUMP] = {1, 0}});
    drift_character_component character;
    drift_entity_get(entities, named(game, "player"), &drift_character_component_schema,
                     &character);
    const float rising = character.velocity.y;
    character.height = 1.2f;
    drift_entity_set(entities, named(game, "player"), &drift_character_component_schema, &character,
                     NULL);

    drift_world *world = drift_game_world(game);
    const drift_body ball = drift_game_body(game, named(game, "ball"));
    drift_body_apply_impulse(world, ball, drift_vec3_make(0, 7 * drift_body_mass(world, ball), 0));
    drift_body_component body;
    drift_entity_get(entities, named(game, "ball"), &drift_body_component_schema, &body);
    body.angular_damping = 1;
    drift_entity_set(entities, named(game, "ball"), &drift_body_component_schema, &body, NULL);

    run_ticks(game, 1, NULL);
    drift_entity_get(entities, named(game, "player"), &drift_character_component_schema,
                     &character);
    drift_entity_get(entities, named(game, "ball"), &drift_body_component_schema, &body);
    assert_true(rising > 4);
    assert_near(character.velocity.y, rising - 9.81 / 60, 0.1);
    assert_near(body.velocity.y, 7 - 9.81 / 60, 0.02);
    drift_game_destroy(game);
}

TEST(destroying_an_entity_takes_its_body_even_if_the_slot_is_used_again)
{
    drift_game *game = make_game(GROUND "," BALL, NULL);
    drift_entities *entities = drift_game_entities(game);
    run_ticks(game, 120, NULL);
    const drift_entity ground = named(game, "ground");
    drift_entity_destroy(entities, ground);
    assert_int_equal(drift_entity_create(entities, NULL, NULL).slot, ground.slot);
    run_ticks(game, 60, NULL);
    assert_near(place_of(game, "ball").y, 0.5 - 9.81 / 2, 0.15);
    drift_game_destroy(game);
}

TEST(a_mistake_made_in_play_is_reported_once_and_the_game_goes_on)
{
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &log.logger;
    drift_game *game = make_game(GROUND "," BALL, &desc);
    drift_entity_remove(drift_game_entities(game), named(game, "ball"),
                        &drift_collider_component_schema);
    run_ticks(game, 3, NULL);
    set_transform(game, "ball", transform_of(game, "ball"));
    run_ticks(game, 3, NULL);
    assert_int_equal(log.count, 1);
    assert_contains(log.last, "\"ball\" has no physics: a body needs a collider");
    drift_game_destroy(game);
}

TEST(a_following_camera_turns_the_move_and_the_character_faces_its_way)
{
    drift_game *game =
        make_game(GROUND "," PLAYER ", {'camera': {'follow': 'player', 'yaw': 1}}", NULL);
    const drift_input input = {
        .actions[0] = {
            [DRIFT_ACTION_MOVE] = {0, 1}, [DRIFT_ACTION_HEADING] = {DRIFT_PIF / 2 - 1, 0}}};
    run_ticks(game, 60, &input);
    assert_vec3_near(place_of(game, "player"), drift_vec3_make(4, 0, 0), 0.03);
    assert_vec3_near(
        drift_quat_rotate(transform_of(game, "player").rotation, drift_vec3_make(0, 0, -1)),
        drift_vec3_make(1, 0, 0), 1e-4);
    drift_game_destroy(game);
}

// Collects what the player touches, and throws a new ball at each jump.
static void collect_and_throw(drift_game *game)
{
    drift_entities *entities = drift_game_entities(game);
    uint32_t count;
    const drift_sensor_event *enters = drift_world_sensor_enters(drift_game_world(game), &count);
    for (uint32_t i = 0; i < count; ++i) {
        if (drift_entity_equal(drift_entity_from_number(enters[i].visitor_user),
                               named(game, "player"))) {
            drift_entity_destroy(entities, drift_entity_from_number(enters[i].sensor_user));
        }
    }
    if (drift_game_pressed(game, 0, "jump")) {
        const drift_entity thrown = drift_entity_create(entities, NULL, NULL);
        drift_transform transform = transform_of(game, "player");
        transform.position.x += 2;
        transform.position.y += 2;
        drift_entity_set(entities, thrown, &drift_transform_schema, &transform, NULL);
        drift_entity_set(entities, thrown, &drift_collider_component_schema, NULL, NULL);
        drift_entity_set(entities, thrown, &drift_body_component_schema, NULL, NULL);
    }
}

static uint64_t play_ticks(drift_game *game, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; ++i) {
        const drift_input input = {
            .actions[0] = {[DRIFT_ACTION_MOVE] = {0, 1},
                           [DRIFT_ACTION_JUMP] = {drift_game_ticks(game) % 70 > 60, 0}}};
        drift_game_step(game, &input);
    }
    return drift_state_fingerprint(drift_game_state(game));
}

TEST(a_game_that_spawns_and_collects_rewinds_to_the_bit_even_into_a_fresh_one)
{
    const char *scene =
        GROUND "," PLAYER "," BALL ", {'name': 'coin', 'transform': {'position': [0, 1, -2]}, "
               "'collider': {'sphere': 0.3, 'sensor': true}}";
    drift_game_desc desc = drift_game_defaults();
    desc.tick = collect_and_throw;
    drift_game *plain = make_game(scene, &desc);
    drift_game *rewound = make_game(scene, &desc);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    for (int tick = 0; tick < 200; ++tick) {
        drift_state_save(drift_game_state(rewound), snapshot);
        play_ticks(rewound, 5);
        assert_true(drift_state_restore(drift_game_state(rewound), snapshot, NULL));
        assert_int_equal(play_ticks(rewound, 1), play_ticks(plain, 1));
    }
    assert_int_equal(drift_entity_find(drift_game_entities(plain), "coin").generation, 0);
    assert_int_equal(
        drift_component_count(drift_game_entities(plain), &drift_body_component_schema), 3);

    drift_game *fresh = make_game(scene, &desc);
    assert_true(drift_state_restore(drift_game_state(fresh), snapshot, NULL));
    assert_int_equal(play_ticks(fresh, 101), play_ticks(plain, 100));
    assert_true(drift_state_audit(drift_game_state(plain), NULL));
    drift_snapshot_destroy(snapshot);
    drift_game_destroy(fresh);
    drift_game_destroy(rewound);
    drift_game_destroy(plain);
}

TEST(components_give_a_body_its_traits_and_change_its_forces_in_place)
{
    drift_game *game = make_game(
        GROUND ",{'name': 'ball', 'transform': {'position': [0, 0.5, 0]}, 'collider': {'box': [1, "
               "1, 1], 'density': 2, 'mask': 2}, "
               "'body': {'gravity_scale': 0.5, 'force': [4, 0, 4], 'lock_position': 'z'}},"
               "{'transform': {'position': [9, 0.5, 0]}, 'collider': {'sphere': 0.5, "
               "'report_contacts': true}, "
               "'body': {}}",
        NULL);
    run_ticks(game, 60, NULL);
    assert_vec3_near(place_of(game, "ball"), drift_vec3_make(1, 0.5f - 9.81f / 4, 0), 0.015);
    uint32_t stays;
    drift_world_contact_stays(drift_game_world(game), &stays);
    assert_int_equal(stays, 1);

    const drift_entity ball = named(game, "ball");
    const drift_body handle = drift_game_body(game, ball);
    drift_body_component body;
    drift_entity_get(drift_game_entities(game), ball, &drift_body_component_schema, &body);
    body.gravity_scale = -0.5f;
    body.force.x = -4;
    drift_entity_set(drift_game_entities(game), ball, &drift_body_component_schema, &body, NULL);
    run_ticks(game, 60, NULL);
    assert_true(drift_body_alive(drift_game_world(game), handle));
    assert_vec3_near(drift_body_velocity(drift_game_world(game), handle), drift_vec3_splat(0),
                     1e-3);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_a_transform_teleports_and_scaling_it_resizes),
        cmocka_unit_test(a_velocity_can_be_written_and_an_impulse_survives_other_writes),
        cmocka_unit_test(tuning_a_body_or_a_character_in_flight_keeps_its_motion),
        cmocka_unit_test(destroying_an_entity_takes_its_body_even_if_the_slot_is_used_again),
        cmocka_unit_test(a_mistake_made_in_play_is_reported_once_and_the_game_goes_on),
        cmocka_unit_test(a_following_camera_turns_the_move_and_the_character_faces_its_way),
        cmocka_unit_test(a_game_that_spawns_and_collects_rewinds_to_the_bit_even_into_a_fresh_one),
        cmocka_unit_test(components_give_a_body_its_traits_and_change_its_forces_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
