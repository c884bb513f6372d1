// Characters, liquids and pads as components, and what a player's actions do to them.
#include "game/support.h"

#include "drift/saving.h"

#define POOL                                                                                       \
    "{'transform': {'position': [0, -3, 0]}, 'collider': {'box': [40, 6, 40]}, 'liquid': {}}"

static drift_character_component character_of(const drift_game *game)
{
    drift_character_component character;
    drift_entity_get(drift_game_entities(game), named(game, "player"),
                     &drift_character_component_schema, &character);
    return character;
}

static void change(drift_game *game, drift_character_component character)
{
    assert_true(drift_entity_set(drift_game_entities(game), named(game, "player"),
                                 &drift_character_component_schema, &character, NULL));
}

static double jump_held_for(drift_game *game, uint32_t ticks)
{
    double highest = 0;
    for (uint32_t tick = 0; tick < 90; ++tick) {
        run_ticks(game, 1, &(drift_input){.actions[0][DRIFT_ACTION_JUMP].x = tick < ticks});
        highest = fmax(highest, place_of(game, "player").y);
    }
    return highest;
}

TEST(a_short_press_is_a_short_hop)
{
    drift_game *game =
        make_game(GROUND ", {'name': 'player', 'character': {'player': 0, 'jump_cut': 1}}", NULL);
    assert_near(jump_held_for(game, 60), 25 / (2 * 9.81), 0.002);
    assert_near(jump_held_for(game, 6), 0.5 - 9.81 / 200, 0.002);
    drift_game_destroy(game);
}

TEST(crouching_slows_its_player)
{
    drift_game *game = make_game(GROUND "," PLAYER, NULL);
    drift_input input = {
        .actions[0] = {[DRIFT_ACTION_MOVE] = {1, 0}, [DRIFT_ACTION_CROUCH] = {1, 0}}};
    run_ticks(game, 5, &input);
    assert_true(character_of(game).crouched);
    assert_near(character_of(game).velocity.x, 2, 1e-4);
    input.actions[0][DRIFT_ACTION_CROUCH].x = 0;
    run_ticks(game, 5, &input);
    assert_near(character_of(game).velocity.x, 4, 1e-4);
    drift_game_destroy(game);
}

TEST(a_player_swims_and_dives_and_a_crate_floats)
{
    drift_game *game =
        make_game(POOL "," PLAYER ", {'name': 'crate', 'transform': {'position': [0, 0, 9]}, "
                       "'collider': {'box': [2, 1, 2], 'density': 300}, 'body': {}}",
                  NULL);
    run_ticks(game, 600, &(drift_input){.actions[0][DRIFT_ACTION_MOVE].x = 0.5f});
    assert_true(character_of(game).swimming);
    assert_vec3_near(character_of(game).velocity, drift_vec3_make(1.25f, 0, 0), 1e-3);
    assert_near(place_of(game, "crate").y, 0.2, 0.02);
    run_ticks(game, 90, &(drift_input){.actions[0][DRIFT_ACTION_CROUCH].x = 1});
    assert_near(character_of(game).velocity.y, -2.5, 0.01);
    assert_false(character_of(game).crouched);
    drift_game_destroy(game);
}

TEST(changing_it_in_the_middle_of_a_jump_leaves_the_jump_as_it_was)
{
    drift_game *game = make_game(GROUND "," PLAYER, NULL);
    const drift_body body = drift_game_body(game, named(game, "player"));
    run_ticks(game, 10, &(drift_input){.actions[0][DRIFT_ACTION_JUMP].x = 1});
    drift_character_component character = character_of(game);
    character.height = 1;
    change(game, character);
    assert_near(jump_held_for(game, 0), 25 / (2 * 9.81), 0.002);
    assert_true(drift_body_alive(drift_game_world(game), body));
    drift_game_destroy(game);
}

TEST(with_another_up_it_leans_and_walks_on_a_wall)
{
    drift_game *game =
        make_game("{'transform': {'position': [-0.5, 0, 0]}, 'collider': {'box': [1, 40, 40]}},"
                  "{'name': 'player', 'transform': {'position': [1, 0, 0]}, 'character': "
                  "{'player': 0, 'up': [1, 0, 0]}}",
                  NULL);
    run_ticks(game, 60, &(drift_input){.actions[0][DRIFT_ACTION_MOVE].x = 1});
    assert_vec3_near(place_of(game, "player"), drift_vec3_make(0, -4, 0), 0.002);
    const drift_quat rotation = transform_of(game, "player").rotation;
    assert_vec3_near(drift_quat_rotate(rotation, drift_vec3_make(0, 1, 0)),
                     drift_vec3_make(1, 0, 0), 1e-4);
    assert_vec3_near(drift_quat_rotate(rotation, drift_vec3_make(0, 0, -1)),
                     drift_vec3_make(0, -1, 0), 1e-4);
    drift_game_destroy(game);
}

TEST(it_walks_up_a_tilted_pad_and_drops_off_its_end_onto_another)
{
    drift_game *game = make_game(
        "{'ground': {}}, {'transform': {'position': [4, 3, 0], 'rotation': [0, 0, 1, 3]}, "
        "'ground': {'size': [10, 2]}}," PLAYER,
        NULL);
    const drift_input east = {.actions[0][DRIFT_ACTION_MOVE].x = 1};
    run_ticks(game, 90, &east);
    assert_vec3_near(place_of(game, "player"), drift_vec3_make(6, 4.5f, 0), 1e-4);
    run_ticks(game, 120, &east);
    assert_vec3_near(place_of(game, "player"), drift_vec3_make(14, 0, 0), 1e-4);
    assert_true(character_of(game).grounded);
    drift_game_destroy(game);
}

TEST(swells_and_mounds_add_to_a_pad_in_its_own_axes)
{
    drift_game *game = make_game(
        "{'transform': {'position': [1e6, 0, 0], 'scale': [2, 3, 2]}, 'ground': {'swells': "
        "[{'height': 0.1, 'length': 8, 'yaw': 1.5707963}], 'mounds': [{'center': [2, -1], "
        "'height': "
        "0.2, 'radius': 2}]}}, {'name': 'player', 'transform': {'position': [1e6, 0, 0]}, "
        "'character': {'player': 0}}",
        NULL);
    run_ticks(game, 1, NULL);
    drift_floor floor;
    assert_true(
        drift_world_nearest_floor(drift_game_world(game), (drift_dvec3){1e6, 0, 9}, &floor));
    assert_near(floor.normal.x / floor.normal.y, -0.3 * 2 * DRIFT_PI / 16, 1e-5);
    run_ticks(game, 75, &(drift_input){.actions[0][DRIFT_ACTION_MOVE].x = 1});
    const drift_dvec3 place = transform_of(game, "player").position;
    const double x = (place.x - 1e6) / 2;
    const double share = 1 - ((x - 2) * (x - 2) + 1) / 4;
    assert_near(x, 2.5, 0.1);
    assert_near(place.y, 3 * (0.1 * sin(2 * DRIFT_PI * x / 8) + 0.2 * share * share), 1e-4);
    drift_game_destroy(game);
}

#define SAVED_PLAYER "{'name': 'player', 'persistent': {}, 'character': {'player': 0}}"
#define ROOF "{'transform': {'position': [9, 1.3, 0]}, 'collider': {'box': [14, 0.2, 9]}}"

static void assert_it_loads_where_it_was(drift_game *game)
{
    const drift_vec3 place = place_of(game, "player");
    drift_data save = drift_save_write(game, NULL);
    assert_true(
        drift_save_read(game, "save", save.bytes, save.size, DRIFT_SAVE_ACCEPT_PATCHES, NULL));
    run_ticks(game, 30, NULL);
    assert_vec3_near(place_of(game, "player"), place, 0.002);
    drift_data_release(&save);
    drift_game_destroy(game);
}

TEST(a_save_made_in_a_crawl_or_on_a_ceiling_loads_there)
{
    drift_game *game = make_game(GROUND "," ROOF "," SAVED_PLAYER, NULL);
    run_ticks(game, 150,
              &(drift_input){
                  .actions[0] = {[DRIFT_ACTION_MOVE] = {1, 0}, [DRIFT_ACTION_CROUCH] = {1, 0}}});
    assert_true(place_of(game, "player").x > 4);
    assert_it_loads_where_it_was(game);

    game = make_game(
        GROUND
        ", {'transform': {'position': [0, 5, 0]}, 'collider': {'box': [9, 0.2, 9]}}," SAVED_PLAYER,
        NULL);
    run_ticks(game, 2, NULL);
    drift_character_component character = character_of(game);
    character.up.y = -1;
    change(game, character);
    run_ticks(game, 90, NULL);
    assert_near(place_of(game, "player").y, 4.9, 0.002);
    assert_it_loads_where_it_was(game);
}

TEST(a_bad_height_leaves_it_walking_and_a_greater_one_waits_for_room)
{
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &log.logger;
    drift_game *game = make_game(
        GROUND
        ", {'transform': {'position': [0, 2.1, 0]}, 'collider': {'box': [9, 0.2, 9]}}," PLAYER,
        &desc);
    const drift_body body = drift_game_body(game, named(game, "player"));
    const drift_input east = {.actions[0][DRIFT_ACTION_MOVE].x = 1};
    const float heights[] = {0.6f, 3, 3};
    for (uint32_t i = 0; i < DRIFT_COUNT(heights); ++i) {
        drift_character_component character = character_of(game);
        character.height = heights[i];
        change(game, character);
        run_ticks(game, 30, &east);
        assert_vec3_near(place_of(game, "player"), drift_vec3_make(2 * (float)(i + 1), 0, 0),
                         0.002);
        assert_near(drift_character_get_status(drift_game_world(game), body).height,
                    i < 2 ? 1.8 : 3, 1e-6);
    }
    assert_contains(log.last, "twice the radius");
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_press_is_a_short_hop),
        cmocka_unit_test(crouching_slows_its_player),
        cmocka_unit_test(a_player_swims_and_dives_and_a_crate_floats),
        cmocka_unit_test(changing_it_in_the_middle_of_a_jump_leaves_the_jump_as_it_was),
        cmocka_unit_test(with_another_up_it_leans_and_walks_on_a_wall),
        cmocka_unit_test(it_walks_up_a_tilted_pad_and_drops_off_its_end_onto_another),
        cmocka_unit_test(swells_and_mounds_add_to_a_pad_in_its_own_axes),
        cmocka_unit_test(a_save_made_in_a_crawl_or_on_a_ceiling_loads_there),
        cmocka_unit_test(a_bad_height_leaves_it_walking_and_a_greater_one_waits_for_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
