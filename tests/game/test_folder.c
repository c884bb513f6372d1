// drift.json, and the paths that stay within a game's folder.
#include "game/flow/folder.h"
#include "game/support.h"

#include <unistd.h>

TEST(drift_json_describes_the_game_and_is_its_home)
{
    write_json(
        "game/drift.json",
        "\xEF\xBB\xBF{'$schema': 'x', 'drift': 1, 'scene': 'levels\\\\one.json', // first\r\n"
        "'title': 'Quest', 'id': 'quest', 'version': 3, 'layers': ['world', 'ghost', 'wall'],"
        "'actions': {'use': ['E', 'pad_west'], 'jump': 'j', 'aim': {'up': ['i'], 'stick': "
        "'right'}}, 'settings': {'tick_rate': 30, 'substeps': 2}, 'render': {'shadows': "
        "false, 'shadow_size': 512},}");
    write_json("game/levels/one.json",
               "{'drift': 1, 'settings': {'substeps': 8}, 'render': {'shadows': true}, 'entities': "
               "[{'name': 'it', 'collider': {'model': 'floor.gltf', 'layers': 'ghost', 'mask': "
               "['world', 'wall']}}]}");
    write_json("game/levels/floor.gltf", FLOOR_MODEL);
    write_scene("game/coin.json", "{}");
    drift_game *game = open_folder(NULL, NULL);
    assert_string_equal(game->desc.title, "Quest");
    assert_string_equal(game->desc.id, "quest");
    assert_int_equal(game->desc.version, 3);
    assert_string_equal(drift_game_scene(game, 0), "levels/one.json");
    assert_int_equal(drift_game_settings(game).tick_rate, 30);
    assert_int_equal(drift_game_settings(game).substeps, 8);
    assert_int_equal(drift_game_render_settings(game).shadow_size, 512);
    assert_true(drift_game_render_settings(game).shadows);

    assert_int_equal(game->action_count, DRIFT_BUILT_IN_ACTIONS + 2);
    assert_int_equal(game->actions[DRIFT_ACTION_JUMP].buttons[0], DRIFT_KEY_J);
    const drift_action *use = &game->actions[drift_game_find_action(game, "use")];
    const drift_action *aim = &game->actions[drift_game_find_action(game, "aim")];
    assert_true(use->buttons[0] == DRIFT_KEY_E && use->buttons[1] == DRIFT_PAD_WEST);
    assert_true(aim->up[0] == DRIFT_KEY_I && aim->stick == DRIFT_STICK_RIGHT);

    drift_collider_component collider;
    drift_entity_get(game->entities, named(game, "it"), &drift_collider_component_schema,
                     &collider);
    assert_int_equal(collider.layers, 2);
    assert_int_equal(collider.mask, 5);
    assert_int_equal(drift_game_layer(game, "wall", NULL), 4);
    assert_true(drift_game_spawn(game, "coin.json", NULL, NULL, NULL).generation);
    drift_game_destroy(game);
}

TEST(each_run_of_button_names_ends_on_its_own_button)
{
    const struct {
        const char *name;
        drift_button button;
    } ends[] = {
        {"m", DRIFT_KEY_M},
        {"z", DRIFT_KEY_Z},
        {"9", DRIFT_KEY_9},
        {"f12", DRIFT_KEY_F12},
        {"right", DRIFT_KEY_RIGHT},
        {"insert", DRIFT_KEY_INSERT},
        {"page_down", DRIFT_KEY_PAGE_DOWN},
        {"right_control", DRIFT_KEY_RIGHT_CONTROL},
        {"right_alt", DRIFT_KEY_RIGHT_ALT},
        {"backslash", DRIFT_KEY_BACKSLASH},
        {"slash", DRIFT_KEY_SLASH},
        {"mouse_forward", DRIFT_MOUSE_FORWARD},
        {"pad_north", DRIFT_PAD_NORTH},
        {"pad_right", DRIFT_PAD_RIGHT},
        {"pad_right_shoulder", DRIFT_PAD_RIGHT_SHOULDER},
        {"pad_select", DRIFT_PAD_SELECT},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(ends); ++i) {
        assert_int_equal(drift_button_named(ends[i].name, NULL), ends[i].button);
    }
}

// `members` start the second line.
static void expect_refusal(const char *members, const char *message)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_buffer text = {0};
    drift_buffer_print(&text, "{'drift': 1,%s\n%s}",
                       strstr(members, "'scene'") ? "" : "'scene': 'one.json',", members);
    const test_path path = write_json("bad/drift.json", text.bytes);
    drift_game_desc desc = drift_game_defaults();
    desc.scene = path.text;
    desc.scripting = drift_scripting_defaults();
    desc.allocator = &counter.allocator;
    drift_error error;
    assert_null(drift_game_create(&desc, &error));
    assert_contains(error.message, message);
    assert_int_equal(counter.live, 0);
    drift_buffer_release(&text);
}

TEST(each_fault_in_drift_json_has_its_place_and_the_nearest_name)
{
    static const char *const faults[][2] = {
        {"'scene': 'on.json'",
         "drift.json:2:10: there is no file \"on.json\"; did you mean \"one.json\"?"},
        {"'scene': '../one.json'", "drift.json:2:10: \"../one.json\" is outside the game's folder"},
        {"'scene': 3", "drift.json:2:10: \"scene\" should name"},
        {"'scene': 'drift.json'", "this is a game's folder, not a scene"},
        {"'titel': 'x'", "drift.json:2:1: unknown name \"titel\"; did you mean \"title\"?"},
        {"'id': ''", "drift.json:2:7: \"id\" is empty"},
        {"'version': '1.0'", "drift.json:2:12: "},
        {"'scripts': 'game.drs'", "drift.json:2:12: \"scripts\" should be a list"},
        {"'scripts': ['gmae.drs']",
         "2:13: there is no file \"gmae.drs\"; did you mean \"game.drs\"?"},
        {"'layers': ['a', 'a']", "drift.json:2:17: there is already a layer called \"a\""},
        {"'actions': []", "drift.json:2:12: \"actions\" should give each by name"},
        {"'actions': {'a': ['spcae']}",
         "2:19: there is no button \"spcae\"; did you mean \"space\"?"},
        {"'actions': {'a': 'Esc'}", "2:18: there is no button \"Esc\"; did you mean \"escape\"?"},
        {"'actions': {'a': ['a', 'b', 'c', 'd', 'e']}", "2:39: more than 4 buttons"},
        {"'actions': {'a': {'lfet': 'a'}}", "2:19: unknown name \"lfet\"; did you mean \"left\"?"},
        {"'actions': {'a': {'stick': 'up'}}", "drift.json:2:28: "},
        {"'actions': {'a': 'a', 'a': 'b'}", "drift.json:2:23: "},
        {"'settings': {'gravty': 1}", "did you mean \"gravity\"?"},
        {"'scene': 'wall.json', 'layers': ['wall']",
         "wall.json:2:38: there is no layer \"wal\"; did you mean \"wall\"?"},
        {"'scene': 'wall.json'", "list it in drift.json's \"layers\""},
    };
    write_scene("bad/one.json", "");
    write_scene("bad/wall.json", "{'collider': {'sphere': 1, 'layers': 'wal'}}");
    write_json("bad/game.drs", "");
    for (uint32_t i = 0; i < DRIFT_COUNT(faults); ++i) {
        expect_refusal(faults[i][0], faults[i][1]);
    }
    drift_buffer layers = {0};
    drift_buffer actions = {0};
    for (int i = 0; i <= DRIFT_MAX_LAYERS; ++i) {
        drift_buffer_print(&layers, "%s'n%d',\n", i ? "" : "'layers': [", i);
        drift_buffer_print(&actions, "%s'n%d': [],\n", i ? "" : "'actions': {", i);
    }
    drift_buffer_print(&layers, "]");
    drift_buffer_print(&actions, "}");
    expect_refusal(layers.bytes, "drift.json:34:1: more than 32 layers");
    expect_refusal(actions.bytes, "drift.json:29:1: more than 32 actions");
    drift_buffer_release(&layers);
    drift_buffer_release(&actions);
}

TEST(a_path_cannot_leave_the_games_folder)
{
    write_json("game/drift.json", "{'drift': 1, 'scene': 'levels/one.json'}");
    write_scene("game/levels/one.json", "");
    const test_path outside = write_scene("game-two/one.json", "");
    assert_int_equal(symlink("../game-two", test_scratch_path("game/out").text), 0);
    assert_int_equal(symlink(outside.text, test_scratch_path("game/out.json").text), 0);
    assert_int_equal(symlink("levels", test_scratch_path("game/in").text), 0);
    drift_game *game = open_folder(NULL, NULL);
    const char *const within[] = {"levels/one.json", "in/one.json", "levels/../x", "no/such/file"};
    const char *const beyond[] = {outside.text,   "../game-two/one.json", "..\\game-two\\one.json",
                                  "out/one.json", "out/no/such",          "out.json",
                                  "out/../x"};
    for (uint32_t i = 0; i < DRIFT_COUNT(within); ++i) {
        assert_true(drift_game_check_path(game, within[i], NULL));
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(beyond); ++i) {
        drift_error error;
        assert_false(drift_game_ask_for_scene(game, DRIFT_SCENE_CHANGE, beyond[i], &error));
        assert_contains(error.message, "the game's folder");
        assert_false(drift_game_check_path(game, beyond[i], &error));
    }
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drift_json_describes_the_game_and_is_its_home),
        cmocka_unit_test(each_run_of_button_names_ends_on_its_own_button),
        cmocka_unit_test(each_fault_in_drift_json_has_its_place_and_the_nearest_name),
        cmocka_unit_test(a_path_cannot_leave_the_games_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
