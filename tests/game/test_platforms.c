// Platforms in a game: routes, targets, commands, places and saves.
#include "game/support.h"

#include "base/text.h"
#include "drift/saving.h"

#define DECK "'collider': {'box': [4, 0.2, 4]}"
#define LIFT(name, rest)                                                                           \
    "{'name': '" name "', " DECK ", 'platform': {'mode': 'ping-pong', 'secondsPerLeg': 2, "        \
    "'points': [{'position': [0, 1, 0]}, {'position': [0, 3, 0]}]}" rest "}"
#define RIDER "{'name': 'rider', 'transform': {'position': [1, 1.1, 0]}, 'character': {}}"
#define ID "spawned:one"

static drift_platform_component platform_of(const drift_game *game, const char *name)
{
    drift_platform_component platform;
    assert_true(drift_entity_get(drift_game_entities(game), named(game, name),
                                 &drift_platform_component_schema, &platform));
    return platform;
}

static drift_entity support_of(const drift_game *game, const char *name)
{
    drift_character_component character;
    drift_entity_get(drift_game_entities(game), named(game, name),
                     &drift_character_component_schema, &character);
    return character.support;
}

TEST(a_route_that_cannot_be_followed_is_refused_and_its_leg_named)
{
    static const struct {
        const char *beside, *route, *words;
    } cases[] = {
        {"", "'points': [{}, {'position': [1, 0, 0]}, {'position': [1, 0, 0]}]",
         "points[1] to points[2] neither moves nor turns"},
        {"", "'points': [{}, {'position': [1, 0, 0]}, {}]",
         "points[2] to points[0] neither moves nor turns; a loop closes"},
        {"", "'secondsPerLeg': 1, 'points': [{}, {'position': [6.1, 0, 0]}]",
         "points[0] to points[1] goes 6.1 m"},
        {"",
         "'secondsPerLeg': 1, 'points': [{}, {'position': [5, 0, 0]}, {'position': [10, 0, 0]}]",
         "points[2] to points[0] goes 10 m, which is too fast for 6 m a second; make secondsPerLeg "
         "at least 1.67"},
        {"", "'secondsPerLeg': 0.5, 'points': [{}, {'yaw': 2}]",
         "points[0] to points[1] turns 2 rad"},
        {"'transform': {'position': [0, 2, 0]},", "'points': [{}, {'yaw': 1}]",
         "first leg starts at points[0], but transform.position"},
        {"'transform': {'rotation': {'yaw': 1}},", "'points': [{}, {'yaw': 1}]",
         "transform.rotation"},
        {"", "'target': [0, 0, 0], 'points': [{}, {'yaw': 1}]", "not both"},
        {"", "", "at least 2 points"},
        {"'body': {},", "'points': [{}, {'yaw': 1}]", "no body"},
        {"'parent': 'cart',", "'points': [{}, {'yaw': 1}]", "within \"cart\", which moves"},
        {"", "'secondsPerLeg': 0.09, 'points': [{}, {'yaw': 0.1}]", "secondsPerLeg"},
        {"", "'pauseSeconds': 3601, 'points': [{}, {'yaw': 1}]", "pauseSeconds"},
        {"'transform': {'position': [0, 2, 0], 'rotation': {'yaw': 1}},",
         "'mode': 'ping-pong', 'secondsPerLeg': 1, 'points': [{'position': [0, 2, 0], 'yaw': 1}, "
         "{'position': [6, 2, 0], 'yaw': 4.14}, {'position': [12, 2, 0], 'yaw': 4.14}]",
         NULL},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_buffer text = {0};
        drift_buffer_print(&text,
                           "{'name': 'cart', 'collider': {'box': [1, 1, 1]}, 'body': {}}, {%s " DECK
                           ", 'platform': {%s}}",
                           cases[i].beside, cases[i].route);
        const test_path path = write_scene("scene.json", text.bytes);
        drift_buffer_release(&text);
        drift_game_desc desc = drift_game_defaults();
        desc.scene = path.text;
        drift_error error = {0};
        drift_game *game = drift_game_create(&desc, &error);
        assert_contains(error.message, cases[i].words ? cases[i].words : "");
        assert_int_equal(game == NULL, cases[i].words != NULL);
        drift_game_destroy(game);
    }
}

// A leg is 6.3 ticks long, and so takes 7.
TEST(it_is_exactly_at_each_point_and_drops_the_time_left_over)
{
    drift_game *game =
        make_game("{'name': 'lift', " DECK ", 'platform': {'secondsPerLeg': 0.105, 'points': ["
                  "{'position': [0.1, 0, 0]}, {'position': [0.7, 0, 0], 'yaw': 0.3}, {'position': "
                  "[0.3, 0.3, 0]}]}}",
                  NULL);
    const double stops[] = {0.7, 0.3, 0.1};
    for (uint32_t leg = 0; leg < 300; ++leg) {
        run_ticks(game, 7, NULL);
        assert_near(transform_of(game, "lift").position.x, stops[leg % 3], 0);
        assert_near(
            drift_body_position(drift_game_world(game), drift_game_body(game, named(game, "lift")))
                .x,
            stops[leg % 3], 0);
    }
    drift_game_destroy(game);
}

TEST(no_platform_goes_over_half_a_metre_in_a_tick)
{
    drift_game_desc desc = drift_game_defaults();
    desc.settings.tick_rate = 5;
    drift_game *game = make_game(
        "{'name': 'lift', " DECK
        ", 'platform': {'secondsPerLeg': 1, 'points': [{}, {'position': [6, 0, 0]}]}},"
        "{'name': 'ferry', " DECK
        ", 'platform': {'target': [0, 0, 9], 'target_yaw': 3, 'speed': 100, 'turn_speed': 100}}",
        &desc);
    run_ticks(game, 4, NULL);
    assert_near(place_of(game, "lift").x, 2, 1e-5);
    assert_near(place_of(game, "ferry").z, 2, 1e-5);
    assert_near(transform_of(game, "ferry").rotation.y, -sqrt(0.5), 1e-5);
    drift_game_destroy(game);
}

TEST(route_time_stands_still_while_it_is_blocked_or_its_place_is_parked)
{
    drift_game *game = make_game(
        "{'name': 'tower', 'place': {}}, {'name': 'cellar', 'place': {}}," LIFT(
            "lift", ", 'parent': 'tower'") ","
                                           "{'name': 'roof', 'transform': {'position': [0, 4.4, "
                                           "0]}, 'collider': {'box': [9, 1, 9]}}," RIDER,
        NULL);
    run_ticks(game, 100, NULL);
    assert_true(platform_of(game, "lift").blocked);
    assert_near(platform_of(game, "lift").time, 1, 0.02);
    assert_true(drift_entity_equal(support_of(game, "rider"), named(game, "lift")));
    const double height = place_of(game, "lift").y;
    assert_true(drift_game_enter_place(game, named(game, "cellar"), NULL));
    run_ticks(game, 60, NULL);
    assert_false(platform_of(game, "lift").blocked);
    assert_int_equal(support_of(game, "rider").generation, 0);
    assert_true(drift_game_enter_place(game, named(game, "tower"), NULL));
    run_ticks(game, 30, NULL);
    assert_near(place_of(game, "lift").y, height + 0.5, 1e-5);
    drift_game_destroy(game);
}

TEST(a_rider_turns_with_it_and_its_children_carry_and_never_block)
{
    drift_game *game = make_game(
        "{'name': 'ferry', " DECK ", 'platform': {'target': [3, 0, 0], 'target_yaw': 1.5707963}},"
        "{'name': 'crate', 'parent': 'ferry', 'transform': {'position': [-1, 0.6, 0]}, 'collider': "
        "{'box': [1, 1, 1]}},"
        "{'parent': 'ferry', 'transform': {'position': [1.85, 1, 0]}, 'collider': {'box': [1, 2, "
        "4]}},"
        "{'name': 'rider', 'transform': {'position': [1, 0.1, 0]}, 'character': {}},"
        "{'name': 'high', 'transform': {'position': [-1, 1.1, 0]}, 'character': {}}",
        NULL);
    run_ticks(game, 95, NULL);
    assert_vec3_near(place_of(game, "ferry"), drift_vec3_make(3, 0, 0), 0);
    assert_vec3_near(place_of(game, "rider"), drift_vec3_make(3, 0.1f, 1), 0.002);
    assert_vec3_near(place_of(game, "high"), drift_vec3_make(3, 1.1f, -1), 0.002);
    assert_vec3_near(
        drift_quat_rotate(transform_of(game, "high").rotation, drift_vec3_make(0, 0, -1)),
        drift_vec3_make(1, 0, 0), 1e-4);
    assert_true(drift_entity_equal(support_of(game, "high"), named(game, "crate")));
    drift_game_destroy(game);
}

static const char *send(drift_game *game, const char *name, const char *value)
{
    const drift_command command = {name, value, 0};
    drift_game_step(game, &(drift_input){.commands = &command, .command_count = 1});
    uint32_t count;
    return drift_game_command_results(game, &count)->refusal;
}

TEST(commands_create_retarget_and_remove_any_number)
{
    drift_game *game = make_game(
        "{'name': 'tower', 'place': {}}, {'name': 'brass', 'material': {'metallic': 1}}," RIDER,
        NULL);
    assert_null(send(game, "create_platform",
                     "{\"id\": \"" ID
                     "\", \"position\": [0, 1, 0], \"size\": [4, 0.2, 4], \"like\": \"brass\"}"));
    drift_entities *entities = drift_game_entities(game);
    assert_true(
        drift_entity_equal(drift_entity_parent(entities, named(game, ID)), named(game, "tower")));
    assert_true(
        drift_entity_has(entities, named(game, ID), drift_component_find(entities, "material")));
    assert_null(
        send(game, "retarget_platform", "{\"platform\": \"" ID "\", \"position\": [0, 1, 4]}"));
    run_ticks(game, 59, NULL);
    assert_vec3_near(place_of(game, "rider"), drift_vec3_make(1, 1.1f, 2), 0.002);
    assert_null(send(game, "remove_platform", "{\"platform\": \"" ID "\"}"));
    assert_int_equal(support_of(game, "rider").generation, 0);

    char id[DRIFT_ID_SIZE];
    drift_create_platform wanted = drift_create_platform_defaults();
    wanted.id = id;
    for (uint32_t i = 0; i < 100; ++i) {
        drift_game_make_id(game, id);
        assert_true(drift_game_send(game, 0, &drift_create_platform_schema, &wanted, NULL));
    }
    drift_input input = {0};
    drift_game_take_commands(game, &input);
    drift_game_step(game, &input);
    assert_int_equal(drift_component_count(entities, &drift_platform_component_schema), 100);
    drift_game_destroy(game);
}

TEST(a_refused_command_changes_nothing)
{
    static const char *const refused[][3] = {
        {"create_platform", "{\"id\": \"mine\"}", "spawned:"},
        {"create_platform", "{\"id\": \"" ID "\"}", ID},
        {"create_platform", "{\"id\": \"spawned:2\", \"size\": [1, 0.01, 1]}", "size"},
        {"create_platform", "{\"id\": \"spawned:2\", \"like\": \"rider\"}", "no material"},
        {"retarget_platform", "{\"platform\": \"lift\"}", "follows a route"},
        {"retarget_platform", "{\"platform\": \"rider\"}", "not a platform"},
        {"retarget_platform", "{\"platform\": \"away\"}", "active place"},
        {"remove_platform", "{\"platform\": \"own\"}", "scene's own"},
        {"remove_platform", "{\"platform\": \"" ID "\"}", "has children"},
    };
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &log.logger;
    drift_game *games[2];
    for (uint32_t i = 0; i < 2; ++i) {
        games[i] =
            make_game("{'place': {}}, {'name': 'cellar', 'place': {}}, {'name': 'flag'}," LIFT(
                          "lift", "") "," RIDER ","
                                      "{'name': 'own', 'collider': {'box': [1, 1, 1]}, 'platform': "
                                      "{'target': [9, 0, 0]}},"
                                      "{'name': 'away', 'parent': 'cellar', 'collider': {'box': "
                                      "[1, 1, 1]}, 'platform': {'target': [9, 0, 0]}}",
                      &desc);
        assert_null(send(games[i], "create_platform", "{\"id\": \"" ID "\"}"));
        drift_entity_set_parent(drift_game_entities(games[i]), named(games[i], "flag"),
                                named(games[i], ID), NULL);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(refused); ++i) {
        const char *refusal = send(games[0], refused[i][0], refused[i][1]);
        assert_contains(refusal ? refusal : "it was applied", refused[i][2]);
        drift_game_step(games[1], NULL);
        assert_int_equal(fingerprint_of(games[0]), fingerprint_of(games[1]));
    }
    drift_game_destroy(games[0]);
    drift_game_destroy(games[1]);
}

TEST(a_player_save_keeps_every_routes_time_and_no_spawned_platform)
{
    const char *scene = "{'name': 'tower', 'place': {}}, {'name': 'cellar', 'place': {}}," LIFT(
        "far", ", 'parent': 'tower'") ","
                                      "{'parent': 'cellar', " DECK
                                      ", 'platform': {'points': [{'position': [9, 0, 0]}, "
                                      "{'position': [9, 0, 6]}]}},"
                                      "{'name': 'rider', 'persistent': {}, 'parent': 'cellar', "
                                      "'transform': {'position': [9, 0.1, 0]}, 'character': {}}";
    drift_game *game = make_game(scene, NULL);
    run_ticks(game, 30, NULL);
    assert_true(drift_game_enter_place(game, named(game, "cellar"), NULL));
    run_ticks(game, 59, NULL);
    assert_null(send(game, "create_platform", "{\"id\": \"" ID "\"}"));
    drift_data save = drift_save_write(game, NULL);
    drift_game_destroy(game);

    game = make_game(scene, NULL);
    assert_true(
        drift_save_read(game, "save", save.bytes, save.size, DRIFT_SAVE_REFUSE_PATCHES, NULL));
    assert_near(platform_of(game, "far").time, 0.5, 1e-9);
    assert_int_equal(drift_entity_find(drift_game_entities(game), ID).generation, 0);
    run_ticks(game, 30, NULL);
    const drift_entity ferry = support_of(game, "rider");
    assert_near(drift_game_shown_transform(game, ferry, 1).position.z, 3, 1e-6);
    assert_vec3_near(place_of(game, "rider"), drift_vec3_make(9, 0.1f, 3), 0.002);
    drift_data_release(&save);
    drift_game_destroy(game);
}

TEST(a_route_can_be_changed_or_removed_in_play)
{
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &log.logger;
    drift_game *game = make_game(LIFT("lift", "") "," RIDER, &desc);
    drift_entities *entities = drift_game_entities(game);
    const drift_entity lift = named(game, "lift");
    run_ticks(game, 60, NULL);
    drift_entity_remove(entities, lift, &drift_platform_component_schema);
    run_ticks(game, 60, NULL);
    assert_near(place_of(game, "rider").y, 2.1, 0.002);
    drift_route_point points[] = {{{0, 2, 0}, 0}, {{3, 2, 0}, 0}};
    drift_platform_component platform = drift_platform_component_defaults();
    platform.points = drift_list_make(entities, points, 2, sizeof(*points));
    assert_true(
        drift_entity_set(entities, lift, &drift_platform_component_schema, &platform, NULL));
    run_ticks(game, 60, NULL);
    assert_vec3_near(place_of(game, "rider"), drift_vec3_make(2, 2.1f, 0), 0.002);
    points[1].position.x = 300;
    platform.points = drift_list_make(entities, points, 2, sizeof(*points));
    drift_entity_set(entities, lift, &drift_platform_component_schema, &platform, NULL);
    run_ticks(game, 1, NULL);
    assert_contains(log.last, "points[0] to points[1] goes 300 m");
    run_ticks(game, 30, NULL);
    assert_vec3_near(place_of(game, "rider"), drift_vec3_make(2, 2.1f, 0), 0.002);
    assert_int_equal(log.count, 1);
    drift_game_destroy(game);
}

TEST(new_timing_takes_it_on_from_where_it_is)
{
    drift_game *game = make_game(LIFT("lift", "") "," RIDER, NULL);
    run_ticks(game, 150, NULL);
    drift_platform_component platform = platform_of(game, "lift");
    assert_near(platform.progress, 1.25, 1e-6);
    platform.seconds_per_leg = 4;
    platform.pause_seconds = 3;
    drift_entity_set(drift_game_entities(game), named(game, "lift"),
                     &drift_platform_component_schema, &platform, NULL);
    run_ticks(game, 60, NULL);
    assert_near(place_of(game, "rider").y, 2.1, 0.001);
    drift_game_destroy(game);
}

TEST(a_target_is_within_its_parent_and_its_children_stop_when_it_is_no_platform)
{
    drift_game *game = make_game(
        "{'name': 'dock', 'transform': {'position': [0, 0, 20]}},"
        "{'name': 'ferry', 'parent': 'dock', " DECK ", 'platform': {'target': [9, 0, 0]}},"
        "{'parent': 'ferry', 'transform': {'position': [0, 0.6, 0]}, 'collider': {'box': [1, 1, "
        "1]}},"
        "{'name': 'rider', 'transform': {'position': [0, 1.1, 20]}, 'character': {}}",
        NULL);
    run_ticks(game, 30, NULL);
    drift_entity_remove(drift_game_entities(game), named(game, "ferry"),
                        &drift_platform_component_schema);
    run_ticks(game, 60, NULL);
    assert_vec3_near(place_of(game, "rider"), drift_vec3_make(1, 1.1f, 20), 0.002);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_that_cannot_be_followed_is_refused_and_its_leg_named),
        cmocka_unit_test(it_is_exactly_at_each_point_and_drops_the_time_left_over),
        cmocka_unit_test(no_platform_goes_over_half_a_metre_in_a_tick),
        cmocka_unit_test(route_time_stands_still_while_it_is_blocked_or_its_place_is_parked),
        cmocka_unit_test(a_rider_turns_with_it_and_its_children_carry_and_never_block),
        cmocka_unit_test(commands_create_retarget_and_remove_any_number),
        cmocka_unit_test(a_refused_command_changes_nothing),
        cmocka_unit_test(a_player_save_keeps_every_routes_time_and_no_spawned_platform),
        cmocka_unit_test(a_route_can_be_changed_or_removed_in_play),
        cmocka_unit_test(new_timing_takes_it_on_from_where_it_is),
        cmocka_unit_test(
            a_target_is_within_its_parent_and_its_children_stop_when_it_is_no_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
