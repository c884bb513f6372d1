#include "base/file.h"
#include "game/names.h"
#include "game/scenes/scene.h"
#include "game/support.h"

// A floor triangle at height 1, 40 m across.
static void expect_refusal(const char *text, const char *message)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const test_path path = write_json("bad.json", text);
    drift_game_desc desc = drift_game_defaults();
    desc.allocator = &counter.allocator;
    desc.scene = path.text;
    drift_error error;
    assert_null(drift_game_create(&desc, &error));
    assert_contains(error.message, "bad.json:");
    assert_contains(error.message, message);
    assert_int_equal(counter.live, 0);
}

#define SCENE(entities) "{'drift': 1, 'entities': [\n" entities "]}"

TEST(a_bad_scene_is_refused_with_its_place_and_cause)
{
    expect_refusal("[]", "not one of Drift's files");
    expect_refusal("{'drift': 2}", "version 2");
    expect_refusal("{'drift': 1, 'entitys': []}",
                   "1:14: unknown name \"entitys\"; did you mean \"entities\"?");
    expect_refusal("{'drift': 1, 'settings': {'tick_rate': 0}}", "settings.tick_rate is 0");
    expect_refusal("{'drift': 1, 'render': {'tone': 'warm'}}", "\"neutral\"");
    expect_refusal("{'drift': 1, 'entities': {}}", "should be an array");
    expect_refusal(SCENE("5"), "2:1: an entity should be an object");
    expect_refusal(SCENE("{'colider': {}}"),
                   "2:2: there is no component \"colider\"; did you mean \"collider\"?");
    expect_refusal(SCENE("{'name': 'a'},\n{'name': 'a'}"),
                   "3:10: there is already an entity called \"a\"");
    expect_refusal(SCENE("{'teleporter': {}}"), "choose from name, transform, parent, prefab");
    expect_refusal(SCENE("{'teleporter': {}}"), ", and more");
    expect_refusal(SCENE("{'light': {'direction': [0, 0, 0]}}"), "light.direction is zero");
    expect_refusal(SCENE("{'transform': {'scale': [1, 0, 1]}, 'collider': {'sphere': 1}}"),
                   "transform.scale holds 0");
    expect_refusal(SCENE("{'light': {}, 'light': {}}"), "already given");
    expect_refusal(SCENE("{'camera': {'follow': 'heor'}}, {'name': 'hero'}"),
                   "did you mean \"hero\"?");
    expect_refusal(SCENE("{'body': {}}"), "2:1: a body needs a collider");
    expect_refusal(SCENE("{'character': {}, 'collider': {'sphere': 1}}"),
                   "remove this entity's collider");
    expect_refusal(SCENE("{'collider': {'capsule': {'radius': 1, 'height': 1}}}"), "height");
    expect_refusal(SCENE("{'mesh': {'model': 'lost.glb'}}"), "lost.glb: cannot open it");
    expect_refusal(SCENE("{'environment': {'panorama': 'lost.hdr'}}"), "lost.hdr");
    expect_refusal(
        SCENE("{'collider': {'hull': [[0,0,0], [1,0,0], [0,1,0], [1,1,0]]}, 'body': {}}"),
        "2:1: the hull is degenerate");
}

TEST(an_added_scene_arrives_whole_or_not_at_all)
{
    drift_game *game = make_game(GROUND, NULL);
    drift_error error;
    const test_path path =
        write_scene("more.json", "{'name': 'good', 'collider': {'sphere': 1}}, {'body': {}}");
    assert_false(drift_game_load_scene(game, path.text, &error));
    assert_int_equal(drift_entity_count(drift_game_entities(game)), 1);
    assert_int_equal(drift_world_count(drift_game_world(game)).bodies, 1);
    drift_game_destroy(game);
}

TEST(paths_are_relative_to_the_scene_that_holds_them)
{
    assert_true(drift_folder_make(test_scratch_path("game/rooms").text, NULL));
    assert_true(drift_folder_make(test_scratch_path("elsewhere").text, NULL));
    write_json("game/drift.json", "{'drift': 1, 'scene': 'main.json'}");
    write_scene("game/main.json", "{'name': 'ball', 'transform': {'position': [0, 3, 0]}, "
                                  "'collider': {'sphere': 0.5}, 'body': {}}");
    const char *const rooms[][2] = {{"game/rooms/room.json", "game/rooms/floor.gltf"},
                                    {"elsewhere/room.json", "elsewhere/floor.gltf"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(rooms); ++i) {
        write_json(rooms[i][1], FLOOR_MODEL);
        const test_path folder = test_scratch_path("game");
        drift_game_desc desc;
        assert_true(drift_game_for_file(folder.text, &desc, NULL));
        desc.flow = &drift_flow_module;
        drift_game *game = drift_game_create(&desc, NULL);
        assert_true(drift_game_load_scene(
            game, write_scene(rooms[i][0], "{'collider': {'model': 'floor.gltf'}}").text, NULL));
        run_ticks(game, 120, NULL);
        assert_near(place_of(game, "ball").y, 1.5, 0.015);
        drift_game_destroy(game);
    }
}

TEST(an_entity_reads_back_from_what_is_written_of_it)
{
    drift_game *game =
        make_game("{'name': 'it', 'transform': {'position': [0.1, 1e6, 3], 'rotation': [1, 2, 3, "
                  "4]}, 'collider': {'capsule': {'radius': 0.3}}, 'body': {'angular_velocity': [1, "
                  "2, 3]}, 'mesh': {'cylinder': {}}, 'material': {'alpha_mode': 'blend'}, 'light': "
                  "{'type': 'spot'}, 'camera': {'follow': 'it', 'target': [1, 2, 3]}}",
                  NULL);
    run_ticks(game, 7, NULL);
    drift_buffer first = {0};
    drift_buffer second = {0};
    drift_buffer entity = {0};
    drift_write_components(&first, drift_game_entities(game), named(game, "it"));
    drift_buffer_print(&entity, "{'name': 'it', %s", first.bytes + 1);
    drift_game *copy = make_game(entity.bytes, NULL);
    drift_write_components(&second, drift_game_entities(copy), named(copy, "it"));
    assert_string_equal(first.bytes, second.bytes);
    assert_contains(first.bytes, "\"follow\": \"it\"");
    assert_true(transform_of(game, "it").position.y == transform_of(copy, "it").position.y);
    drift_buffer_release(&first);
    drift_buffer_release(&second);
    drift_buffer_release(&entity);
    drift_game_destroy(copy);
    drift_game_destroy(game);
}

TEST(a_dropped_model_gets_a_player_on_its_floor)
{
    const test_path path = write_json("floor.gltf", FLOOR_MODEL);
    drift_game_desc desc;
    assert_true(drift_game_for_file(path.text, &desc, NULL));
    drift_game *game = drift_game_create(&desc, NULL);
    run_ticks(game, 30, NULL);
    const drift_vec3 start = place_of(game, "player");
    assert_near(start.y, 1, 0.025);

    // Off the edge, and back to the start after a long fall.
    drift_input input = {.actions[0][DRIFT_ACTION_MOVE] = {0, 1}};
    while (place_of(game, "player").y > -5) {
        assert_true(drift_game_ticks(game) < 1000);
        run_ticks(game, 1, &input);
    }
    run_ticks(game, 300, NULL);
    assert_vec3_near(place_of(game, "player"), start, 0.05);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_scene_is_refused_with_its_place_and_cause),
        cmocka_unit_test(an_added_scene_arrives_whole_or_not_at_all),
        cmocka_unit_test(paths_are_relative_to_the_scene_that_holds_them),
        cmocka_unit_test(an_entity_reads_back_from_what_is_written_of_it),
        cmocka_unit_test(a_dropped_model_gets_a_player_on_its_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
