#include "game/support.h"

static const char *run_command(drift_game *game, const char *name, const char *value)
{
    uint32_t count;
    drift_game_step(
        game, &(drift_input){.commands = &(drift_command){name, value, 0}, .command_count = 1});
    const drift_command_result *results = drift_game_command_results(game, &count);
    assert_int_equal(count, 1);
    return results->refusal;
}

TEST(a_sent_command_is_applied_once_in_the_next_tick_with_its_text_intact)
{
    drift_game *game = make_quest(quest_describe(false), NULL);
    const char *name = "a \"ball\", \\ \"radius\": 9";
    drift_input input = {0};
    assert_true(drift_game_send(game, 1, &throw_ball_schema,
                                &(throw_ball){name, {0.1, 30, 0}, 0.5f}, NULL));
    assert_int_equal(drift_entity_find(drift_game_entities(game), name).generation, 0);
    drift_game_take_commands(game, &input);
    assert_true(input.command_count == 1 && input.commands->player == 1);
    drift_game_step(game, &input);
    assert_true(transform_of(game, name).position.x == 0.1);
    assert_true(transform_of(game, name).position.y < 30);
    drift_game_take_commands(game, &input);
    assert_int_equal(input.command_count, 0);
    drift_game_destroy(game);
}

TEST(a_refused_command_leaves_physics_handles_and_the_journal_untouched)
{
    const char *const refused[][3] = {
        {"throw", "{\"name\": \"half made\", \"radius\": -1}", "collider.sphere is -1"},
        {"throw", "{\"name\": \"player\"}", "already an entity"},
        {"throw", "{\"radios\": 1}", "did you mean \"radius\"?"},
        {"throw", "{", "throw:1:2"},
        {"trow", NULL, "did you mean \"throw\"?"},
        {"enter_place", "\"chest\"", "\"chest\" is not a place"},
    };
    test_logger log;
    drift_game *games[] = {make_quest(quest_describe(false), &log),
                           make_quest(quest_describe(false), NULL)};
    drift_recorder *recorders[] = {drift_recorder_create(games[0], 0, NULL),
                                   drift_recorder_create(games[1], 0, NULL)};
    for (uint32_t i = 0; i < DRIFT_COUNT(refused); ++i) {
        const drift_command both[] = {{"throw", "{\"from\": [20, 9, 0]}", 0},
                                      {refused[i][0], refused[i][1], 0}};
        drift_recorder_step(recorders[0], &(drift_input){.commands = both, .command_count = 2});
        drift_recorder_step(recorders[1], &(drift_input){.commands = both, .command_count = 1});
        assert_contains(log.last, refused[i][2]);
        assert_int_equal(fingerprint_of(games[0]), fingerprint_of(games[1]));
    }
    drift_data journals[] = {drift_recorder_write(recorders[0], NULL),
                             drift_recorder_write(recorders[1], NULL)};
    assert_int_equal(journals[0].size, journals[1].size);
    assert_memory_equal(journals[0].bytes, journals[1].bytes, journals[0].size);
    for (int i = 0; i < 2; ++i) {
        drift_data_release(&journals[i]);
        drift_recorder_destroy(recorders[i]);
        drift_game_destroy(games[i]);
    }
}

static bool unhinge(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)player;
    (void)value;
    drift_entity_destroy(drift_game_entities(game), named(game, "chest"));
    return drift_entity_set(drift_game_entities(game), named(game, "key"),
                            &drift_body_component_schema, NULL, error);
}

TEST(a_command_that_contradicts_physics_is_undone)
{
    static const drift_schema schema = {.name = "unhinge"};
    drift_game_desc desc = quest_describe(false);
    desc.commands = &(drift_command_type){&schema, unhinge};
    drift_game *game = make_quest(desc, &(test_logger){0});
    drift_game *twin = make_quest(desc, NULL);
    assert_contains(run_command(game, "unhinge", NULL), "a body needs a collider");
    run_ticks(game, 60, NULL);
    run_ticks(twin, 61, NULL);
    assert_int_equal(fingerprint_of(game), fingerprint_of(twin));
    drift_game_destroy(twin);
    drift_game_destroy(game);
}

TEST(ids_are_distinct_and_have_the_form_of_a_uuid)
{
    drift_game *game = make_game(GROUND, NULL);
    char ids[2][DRIFT_ID_SIZE];
    drift_game_make_id(game, ids[0]);
    drift_game_make_id(game, ids[1]);
    assert_string_not_equal(ids[0], ids[1]);
    const char *form = "spawned:xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
    for (size_t i = 0; i <= strlen(form); ++i) {
        const char *allowed = form[i] == 'x' ? "0123456789abcdef" : form[i] == 'y' ? "89ab" : NULL;
        assert_true(allowed ? ids[0][i] && strchr(allowed, ids[0][i]) : ids[0][i] == form[i]);
    }
    drift_game_destroy(game);
}

TEST(a_parked_place_stands_still_and_carries_on_when_entered_again)
{
    drift_game *game = make_quest(quest_describe(false), NULL);
    drift_game *stayed = make_quest(quest_describe(false), NULL);
    run_ticks(game, 15, NULL);
    assert_true(place_of(game, "barrel").y == 4);
    assert_int_equal(drift_world_count(drift_game_world(game)).bodies, 4);

    const drift_vec3 left_at = place_of(game, "bob");
    assert_null(run_command(game, "enter_place", "{\"place\": \"cellar\"}"));
    run_ticks(game, 100, NULL);
    assert_true(drift_entity_equal(drift_game_place(game), named(game, "cellar")));
    assert_int_equal(drift_world_count(drift_game_world(game)).bodies, 3);
    assert_int_equal(
        drift_component_count(drift_game_entities(game), &drift_joint_component_schema), 0);
    assert_vec3_near(place_of(game, "bob"), left_at, 0);
    assert_true(place_of(game, "barrel").y < 1);

    assert_null(run_command(game, "enter_place", "\"hall\""));
    run_ticks(game, 4, NULL);
    run_ticks(stayed, 20, NULL);
    assert_vec3_near(place_of(game, "bob"), place_of(stayed, "bob"), 0.005);
    assert_bob_still_hangs(game);
    drift_game_destroy(stayed);
    drift_game_destroy(game);
}

TEST(a_joint_holds_again_when_its_body_is_no_longer_parked)
{
    test_logger log;
    drift_game *game = make_quest(quest_describe(false), &log);
    run_ticks(game, 20, NULL);
    drift_entity_set_parked(drift_game_entities(game), named(game, "bob"), true);
    run_ticks(game, 20, NULL);
    drift_entity_set_parked(drift_game_entities(game), named(game, "bob"), false);
    assert_bob_still_hangs(game);
    assert_int_equal(log.count, 0);
    drift_game_destroy(game);
}

static bool note_height(const drift_system_call *call, drift_error *error)
{
    (void)error;
    *(double *)call->user =
        drift_entity_world_transform(call->entities, named(call->host, "chest")).position.y;
    return true;
}

static bool send_from_a_tick(const drift_system_call *call, drift_error *error)
{
    return drift_game_send(call->host, 0, &drift_enter_place_schema, &(drift_enter_place){0},
                           error);
}

TEST(a_games_systems_run_after_physics_and_one_that_fails_is_reported_once)
{
    double height = 0;
    test_logger log;
    const drift_system systems[] = {
        {"wrong", send_from_a_tick, .alone = true},
        {"right", note_height, &height, .reads = {&drift_transform_schema}}};
    drift_game_desc desc = quest_describe(false);
    desc.systems = systems;
    desc.system_count = DRIFT_COUNT(systems);
    drift_game *game = make_quest(desc, &log);
    run_ticks(game, 5, NULL);
    assert_true(height < 2 && height == transform_of(game, "chest").position.y);
    assert_int_equal(log.count, 1);
    assert_contains(log.last, "\"wrong\" failed: cannot send a command within a tick");
    drift_game_destroy(game);
}

TEST(a_command_with_no_value_has_its_defaults)
{
    drift_game *game = make_quest(quest_describe(false), NULL);
    const uint32_t bodies = drift_world_count(drift_game_world(game)).bodies;
    drift_input input = {0};
    assert_true(drift_game_send(game, 0, &throw_ball_schema, NULL, NULL));
    drift_game_take_commands(game, &input);
    drift_game_step(game, &input);
    assert_int_equal(drift_world_count(drift_game_world(game)).bodies, bodies + 1);
    assert_true(drift_game_differs(game, NULL, &(drift_game_difference){0}));
    drift_game_destroy(game);
}

static bool change_the_game(const drift_system_call *call, drift_error *error)
{
    uint32_t *done = call->user;
    const test_path path = write_scene("extra.json", "{}");
    *done += drift_game_spawn(call->host, path.text, NULL, NULL, error).generation != 0;
    *done += drift_game_load_scene(call->host, path.text, error);
    *done += drift_game_enter_place(call->host, named(call->host, "cellar"), error);
    return *done > 0;
}

TEST(only_a_system_that_runs_alone_may_spawn_load_a_scene_or_enter_a_place)
{
    for (uint32_t alone = 0; alone < 2; ++alone) {
        test_logger log;
        uint32_t done = 0;
        drift_game_desc desc = quest_describe(false);
        desc.systems = &(drift_system){"change", change_the_game, &done, .alone = alone};
        desc.system_count = 1;
        drift_game *game = make_quest(desc, &log);
        drift_game_step(game, NULL);
        assert_int_equal(done, alone ? 3 : 0);
        assert_contains(log.last, alone ? "" : "a system must set `alone`");
        drift_game_destroy(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sent_command_is_applied_once_in_the_next_tick_with_its_text_intact),
        cmocka_unit_test(a_refused_command_leaves_physics_handles_and_the_journal_untouched),
        cmocka_unit_test(a_command_that_contradicts_physics_is_undone),
        cmocka_unit_test(ids_are_distinct_and_have_the_form_of_a_uuid),
        cmocka_unit_test(a_parked_place_stands_still_and_carries_on_when_entered_again),
        cmocka_unit_test(a_joint_holds_again_when_its_body_is_no_longer_parked),
        cmocka_unit_test(a_games_systems_run_after_physics_and_one_that_fails_is_reported_once),
        cmocka_unit_test(a_command_with_no_value_has_its_defaults),
        cmocka_unit_test(only_a_system_that_runs_alone_may_spawn_load_a_scene_or_enter_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
