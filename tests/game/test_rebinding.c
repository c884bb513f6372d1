// Prompts, rebinding, and what is kept of it.
#include "base/file.h"
#include "game/cockpit.h"

#include <stdlib.h>
#include <string.h>

#define KEPT_FILE "data/kept/input/key-drift.input.value"
#define USE "'actions': {'use': ['e', 'pad_west']}"

static void expect_prompt(cockpit *c, const char *binding, const char *text)
{
    run_frames(c, 1, TICK);
    const drift_prompt prompt = drift_game_prompt(c->game, 0, binding);
    assert_string_equal(prompt.text, text);
}

static const char *kept_in(drift_store *store)
{
    const char *text = NULL;
    assert_true(drift_store_get(store, DRIFT_KEPT_INPUT_KEY, &text, NULL));
    return text;
}

TEST(prompts_follow_the_device_last_used_and_the_mouse_must_pass_a_threshold)
{
    cockpit c;
    board(&c, "", NULL);
    plug(&c, 0, DRIFT_FAMILY_NINTENDO, false);
    lean(&c, 0, DRIFT_AXIS_LEFT_X, 0.3f);
    lean(&c, 1, DRIFT_AXIS_LEFT_X, 1);
    expect_prompt(&c, "move", "W A S D");
    expect_prompt(&c, "look", "Mouse");
    assert_int_equal(drift_game_prompt(c.game, 1, "jump").button, DRIFT_PAD_SOUTH);
    lean(&c, 0, DRIFT_AXIS_LEFT_X, 1);
    expect_prompt(&c, "jump", "B");
    for (int i = 0; i < 40; ++i) {
        move_mouse(&c, i % 2 ? 5 : -5, 0);
    }
    move_mouse(&c, 0, 20);
    expect_prompt(&c, "move", "Left stick");
    move_mouse(&c, 0, 10);
    expect_prompt(&c, "crouch", "Left Ctrl");
    touch(&c, RIGHT_OF_SCREEN, true, (drift_vec2){0});
    expect_prompt(&c, "jump", "Tap");
    expect_prompt(&c, "crouch", "");
    tap(&c, DRIFT_PAD_NORTH);
    expect_prompt(&c, "move.up", "D-pad up");
    send(&c, (drift_event){.type = DRIFT_EVENT_PAD});
    expect_prompt(&c, "jump", "Space");
    leave(&c);
}

TEST(every_button_has_a_name_and_in_each_family_a_label_of_its_own)
{
    static const char *const known[DRIFT_FAMILY_COUNT][2] = {
        {"East", "Right trigger"}, {"B", "RT"}, {"Circle", "R2"}, {"A", "ZR"}, {"B", "R2"},
        {"Button 2", "Button 8"}};
    for (drift_pad_family family = 0; family < DRIFT_FAMILY_COUNT; ++family) {
        drift_prompt prompts[DRIFT_BUTTON_COUNT];
        for (drift_button button = DRIFT_KEY_A; button < DRIFT_BUTTON_COUNT; ++button) {
            assert_int_equal(drift_button_named(drift_button_name(button), NULL), button);
            prompts[button] = drift_button_prompt(button, family);
            assert_true(*prompts[button].text);
            for (drift_button other = DRIFT_KEY_A; other < button; ++other) {
                assert_true(drift_button_device(other) != drift_button_device(button) ||
                            strcmp(prompts[other].text, prompts[button].text) != 0);
            }
        }
        assert_string_equal(prompts[DRIFT_PAD_EAST].text, known[family][0]);
        assert_string_equal(prompts[DRIFT_PAD_RIGHT_TRIGGER].text, known[family][1]);
        assert_string_equal(prompts[DRIFT_PAD_RAW_31].text, "Button 32");
        assert_string_equal(prompts[DRIFT_KEY_SLASH].text, "/");
        assert_string_equal(prompts[DRIFT_KEY_PAGE_UP].text, "Page Up");
    }
    assert_int_equal(drift_button_named("pad_31", NULL), DRIFT_PAD_RAW_31);
    assert_int_equal(drift_button_named("touch_flick_down", NULL), DRIFT_TOUCH_FLICK_DOWN);
}

TEST(rebinding_reports_what_it_displaced_and_gives_that_the_old_button)
{
    cockpit c;
    drift_game *game = board(&c, USE, NULL);
    assert_true(drift_game_rebind(game, "jump", DRIFT_KEY_E, NULL));
    assert_int_equal(drift_game_displaced(game), 1 << DRIFT_BUILT_IN_ACTIONS);
    expect_prompt(&c, "use", "Space");
    press(&c, DRIFT_KEY_E, true);
    assert_pair(next_value(&c, 0, "jump"), 1, 0);
    assert_pair(drift_game_action(game, 0, "use"), 0, 0);
    assert_int_equal(drift_game_prompt_on(game, 0, "jump", DRIFT_DEVICE_PAD).button,
                     DRIFT_PAD_SOUTH);
    assert_true(drift_game_rebind(game, "move.up", DRIFT_KEY_UP, NULL));
    assert_int_equal(drift_game_displaced(game), 0);
    expect_prompt(&c, "move", "Up / A / S / D");
    press(&c, DRIFT_KEY_W, true);
    assert_pair(next_value(&c, 0, "move"), 0, 1);
    assert_true(drift_game_rebind(game, "use", DRIFT_TOUCH_TAP, NULL));
    assert_int_equal(drift_game_displaced(game), 1 << DRIFT_ACTION_JUMP);
    assert_int_equal(drift_game_prompt_on(game, 0, "jump", DRIFT_DEVICE_TOUCH).button,
                     DRIFT_BUTTON_NONE);
    drift_game_reset_input(game);
    expect_prompt(&c, "jump", "Space");
    leave(&c);
}

TEST(a_refused_rebinding_names_the_cause_and_changes_nothing)
{
    cockpit c;
    drift_game *game = board(&c, "'actions': {'full': ['a', 'b', 'c', 'd']}", NULL);
    const struct {
        const char *binding;
        drift_button button;
        const char *message;
    } faults[] = {
        {"jmup", DRIFT_KEY_J, "\"jump\""},         {"move.north", DRIFT_KEY_J, "up, down"},
        {"heading", DRIFT_KEY_J, "look"},          {"look.stick", DRIFT_KEY_J, "takes a stick"},
        {"jump", DRIFT_BUTTON_COUNT, "no button"}, {"full", DRIFT_PAD_SOUTH, "limit"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(faults); ++i) {
        drift_error error;
        assert_false(drift_game_rebind(game, faults[i].binding, faults[i].button, &error));
        assert_contains(error.message, faults[i].message);
        assert_memory_equal(game->actions, game->local.own_actions, sizeof(game->actions));
    }
    leave(&c);
}

TEST(listening_binds_the_next_thing_pressed_which_the_game_does_not_see)
{
    cockpit c;
    drift_game *game = board(&c, USE, NULL);
    assert_true(drift_game_listen(game, "use", NULL));
    move_mouse(&c, 300, 0);
    lean(&c, 0, DRIFT_AXIS_RIGHT_X, 1);
    run_frames(&c, 1, TICK);
    assert_true(drift_game_listening(game, "use") && !drift_game_listening(game, "jump"));
    lean(&c, 0, DRIFT_AXIS_LEFT_TRIGGER, 0.7f);
    lean(&c, 0, DRIFT_AXIS_LEFT_TRIGGER, 1);
    expect_prompt(&c, "use", "Left trigger");
    assert_false(drift_game_listening(game, NULL));
    assert_int_equal(c.presses[DRIFT_BUILT_IN_ACTIONS] + c.shown_presses[DRIFT_BUILT_IN_ACTIONS],
                     0);
    lean(&c, 0, DRIFT_AXIS_LEFT_TRIGGER, 0);
    lean(&c, 0, DRIFT_AXIS_LEFT_TRIGGER, 1);
    assert_pair(next_value(&c, 0, "use"), 1, 0);

    drift_game_listen(game, "look.stick", NULL);
    tap(&c, DRIFT_PAD_NORTH);
    lean(&c, 0, DRIFT_AXIS_LEFT_Y, -1);
    assert_pair(next_value(&c, 0, "look"), 0, 1);
    assert_pair(drift_game_action(game, 0, "move"), 1, 0);
    assert_int_equal(drift_game_displaced(game), 1 << DRIFT_ACTION_MOVE);

    drift_game_listen(game, "jump", NULL);
    tap(&c, DRIFT_KEY_ESCAPE);
    expect_prompt(&c, "jump", "Space");
    assert_false(c.app.finished || drift_game_listening(game, NULL));
    drift_game_listen(game, "jump", NULL);
    run_frames(&c, 4 * DRIFT_LISTENING_SECONDS - 1, 0.25);
    assert_true(drift_game_listening(game, NULL));
    run_frames(&c, 1, 0.25);
    assert_false(drift_game_listening(game, NULL));
    leave(&c);
}

TEST(only_differences_are_saved_so_a_patch_still_changes_the_rest)
{
    drift_store *store = drift_store_in_memory(NULL);
    cockpit c;
    drift_game *game = board(&c, "'actions': {'use': ['e', 'pad_west'], 'gone': 'g'}", NULL);
    drift_game_keep_input(game, store);
    drift_game_rebind(game, "use", DRIFT_KEY_F, NULL);
    drift_game_set_buttons(game, "gone", NULL, 0, NULL);
    drift_game_rebind_stick(game, "look", DRIFT_STICK_NONE, NULL);
    drift_input_settings settings = drift_game_input_settings(game);
    settings.invert_y = true;
    drift_game_set_input_settings(game, &settings, NULL);
    assert_string_equal(kept_in(store),
                        "{\"version\": 1, \"bindings\": {\"look.stick\": \"none\", \"use\": "
                        "{\"keyboard\": [\"f\"]}, "
                        "\"gone\": {\"keyboard\": []}}, \"settings\": {\"invert_y\": true}}");
    leave(&c);

    game =
        board(&c, "'actions': {'new': 'n', 'use': ['q', 'pad_north']}, 'input': {'dead_zone': 0.3}",
              NULL);
    drift_game_keep_input(game, store);
    expect_prompt(&c, "use", "F");
    assert_int_equal(drift_game_prompt_on(game, 0, "use", DRIFT_DEVICE_PAD).button,
                     DRIFT_PAD_NORTH);
    assert_int_equal(game->actions[DRIFT_ACTION_LOOK].stick, DRIFT_STICK_NONE);
    settings = drift_game_input_settings(game);
    assert_true(settings.invert_y && settings.dead_zone == 0.3f);
    drift_game_reset_input(game);
    expect_prompt(&c, "use", "Q");
    assert_null(kept_in(store));
    assert_int_equal(c.warnings, 0);
    leave(&c);
    drift_store_destroy(store);
}

TEST(unreadable_bindings_give_the_defaults_and_are_reported_once)
{
#define HEAD "{\"version\": 1, \"bindings\": {\"jump\": {\"keyboard\": [\"j\"]}"
    static const char *const faults[][2] = {
        {HEAD, "drift.input:1:"},
        {"[]", "an object"},
        {"{\"version\": 2}", "version"},
        {HEAD ", \"use\": {\"pad\": [\"e\"]}}, \"settings\": {}}", "not a button of the pad"},
        {HEAD ", \"move.up\": {\"keyboard\": [\"uup\"]}}, \"settings\": {}}", "uup"},
        {HEAD "}, \"settings\": {\"dead_zone\": 7}}", "dead_zone"}};
    drift_store *store = drift_store_in_memory(NULL);
    for (uint32_t i = 0; i < DRIFT_COUNT(faults); ++i) {
        drift_store_set(store, DRIFT_KEPT_INPUT_KEY, faults[i][0], NULL);
        cockpit c;
        drift_game_keep_input(board(&c, USE, NULL), store);
        expect_prompt(&c, "jump", "Space");
        assert_int_equal(c.warnings, 1);
        assert_contains(c.said, faults[i][1]);
        assert_string_equal(kept_in(store), faults[i][0]);
        leave(&c);
    }
    drift_store_destroy(store);
}

#define REBINDER                                                                                   \
    "import { displaced, listen, prompt, rebind, setSetting, setting, tapped, "                    \
    "unbind } from \"drift/input\"\n"                                                              \
    "fn start() { print(\"{} {} {}\", input.prompt(\"jump\"), input.prompt(\"use\"), "             \
    "input.setting(\"dead_zone\")) }\n"                                                            \
    "fn interface() { if input.tapped(\"crouch\") { input.rebind(\"jump\", \"e\") print(\"{}\", "  \
    "input.displaced()[0]) "                                                                       \
    "input.setSetting(\"dead_zone\", -4) input.unbind(InputDevice.Keyboard, \"use\") "             \
    "input.listen(\"use\") } }"

TEST(a_scripts_rebinding_is_kept_in_the_games_folder_even_past_a_damaged_file)
{
    setenv("XDG_DATA_HOME", test_scratch_path("data").text, 1);
    cockpit c;
    for (int damaged = 0; damaged < 2; ++damaged) {
        board(&c, USE ", 'id': 'kept'", REBINDER);
        assert_string_equal(c.said, "Space E 0.2");
        assert_int_equal(c.warnings, damaged);
        tap(&c, DRIFT_KEY_C);
        run_frames(&c, 1, TICK);
        assert_string_equal(c.said, "use");
        expect_prompt(&c, "use", "");
        send(&c, (drift_event){.type = DRIFT_EVENT_WHEEL, .motion = {0, -1}});
        run_frames(&c, 1, TICK);
        leave(&c);
        board(&c, USE ", 'id': 'kept'", REBINDER);
        assert_string_equal(c.said, "E Wheel Down 0");
        leave(&c);
        assert_true(drift_file_exists(test_scratch_path(KEPT_FILE).text));
        test_scratch_file(KEPT_FILE, "rubbish");
    }
}

TEST(a_game_with_no_id_rebinds_and_says_once_that_it_cannot_save)
{
    cockpit c;
    drift_game *game = board(&c, "", NULL);
    drift_game_keep_input(game, NULL);
    assert_int_equal(c.warnings, 0);
    assert_true(drift_game_rebind(game, "jump", DRIFT_KEY_J, NULL) &&
                drift_game_rebind(game, "jump", DRIFT_KEY_K, NULL));
    expect_prompt(&c, "jump", "K");
    assert_int_equal(c.warnings, 1);
    assert_contains(c.said, "\"id\"");
    leave(&c);
}

TEST(the_example_is_rebound_by_keys_and_by_a_finger_and_remembers)
{
    const char *folder = DRIFT_SOURCE_FOLDER "/examples/controls";
    drift_store *store = drift_store_in_memory(NULL);
    cockpit c;
    board_folder(&c, folder, store);
    const drift_button keys[] = {DRIFT_KEY_M, DRIFT_KEY_S, DRIFT_KEY_SPACE, DRIFT_KEY_K,
                                 DRIFT_KEY_ESCAPE};
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
        tap(&c, keys[i]);
        run_frames(&c, 3, TICK);
        assert_int_equal(drift_game_paused(c.game), keys[i] != DRIFT_KEY_ESCAPE);
    }
    // Holding opens it over the row of "throw". That finger must not pick the row as it lifts.
    const uint32_t over_the_panel = 110;
    for (int deed = 0; deed < 3; ++deed) {
        const drift_vec2 moved = {deed == 2 ? 20 : 0, 0};
        touch(&c, over_the_panel, true, (drift_vec2){0});
        run_frames(&c, deed == 0 ? 30 : 1, TICK);
        touch(&c, over_the_panel, true, moved);
        touch(&c, over_the_panel, false, moved);
        run_frames(&c, 2, TICK);
        assert_int_equal(drift_game_listening(c.game, NULL), deed == 1);
    }
    assert_int_equal(c.warnings + c.presses[DRIFT_ACTION_JUMP], 0);
    leave(&c);
    board_folder(&c, folder, store);
    expect_prompt(&c, "move", "W A K D");
    assert_int_equal(drift_game_prompt_on(c.game, 0, "throw", DRIFT_DEVICE_TOUCH).button,
                     DRIFT_TOUCH_FLICK_RIGHT);
    leave(&c);
    drift_store_destroy(store);
}

TEST(a_direction_is_rebound_only_by_its_parts_and_a_button_only_as_a_whole)
{
    cockpit c;
    drift_game *game = board(&c, "'actions': {'spare': []}", NULL);
    drift_error error;
    assert_false(drift_game_rebind(game, "move", DRIFT_KEY_J, &error));
    assert_contains(error.message, "name a part, such as \"move.up\"");
    assert_false(drift_game_listen(game, "look", &error));
    assert_false(drift_game_listening(game, NULL));
    assert_false(drift_game_rebind(game, "jump.up", DRIFT_KEY_J, &error));
    assert_false(drift_game_rebind_stick(game, "jump", DRIFT_STICK_LEFT, &error));
    assert_contains(error.message, "\"jump\" is a button, and has no part \"stick\"");
    assert_memory_equal(game->actions, game->local.own_actions, sizeof(game->actions));
    assert_true(drift_game_rebind(game, "spare", DRIFT_KEY_J, NULL));
    assert_true(drift_game_rebind(game, "spare.up", DRIFT_KEY_K, NULL));
    leave(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prompts_follow_the_device_last_used_and_the_mouse_must_pass_a_threshold),
        cmocka_unit_test(every_button_has_a_name_and_in_each_family_a_label_of_its_own),
        cmocka_unit_test(rebinding_reports_what_it_displaced_and_gives_that_the_old_button),
        cmocka_unit_test(a_refused_rebinding_names_the_cause_and_changes_nothing),
        cmocka_unit_test(listening_binds_the_next_thing_pressed_which_the_game_does_not_see),
        cmocka_unit_test(only_differences_are_saved_so_a_patch_still_changes_the_rest),
        cmocka_unit_test(unreadable_bindings_give_the_defaults_and_are_reported_once),
        cmocka_unit_test(a_scripts_rebinding_is_kept_in_the_games_folder_even_past_a_damaged_file),
        cmocka_unit_test(a_game_with_no_id_rebinds_and_says_once_that_it_cannot_save),
        cmocka_unit_test(the_example_is_rebound_by_keys_and_by_a_finger_and_remembers),
        cmocka_unit_test(a_direction_is_rebound_only_by_its_parts_and_a_button_only_as_a_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
