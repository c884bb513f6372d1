// From devices to actions, with a headless window and the null back end.
#include "game/cockpit.h"

#include <string.h>

enum {
    FIRST = DRIFT_BUILT_IN_ACTIONS
};

static const drift_vec2 still = {0, 0};

TEST(each_tap_shorter_than_a_frame_is_seen_once_at_any_frame_rate)
{
    const int rates[] = {4, 15, 60, 144, 500};
    cockpit c;
    board(&c, "", NULL);
    int taps = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); ++i) {
        for (int together = 1; together <= 3; ++together) {
            // The second is of another button, and at 500 falls in another frame of the same tick.
            for (int j = 0; j < together; ++j, ++taps) {
                tap(&c, j == 1 ? DRIFT_PAD_SOUTH : DRIFT_KEY_SPACE);
                run_frames(&c, j % 2, 1.0 / rates[i]);
            }
            run_frames(&c, 6 + rates[i] / 8, 1.0 / rates[i]);
            assert_int_equal(c.presses[DRIFT_ACTION_JUMP], taps);
            assert_int_equal(c.releases[DRIFT_ACTION_JUMP], taps);
            assert_int_equal(c.shown_presses[DRIFT_ACTION_JUMP], taps);
        }
    }
    leave(&c);
}

TEST(the_first_press_of_a_held_key_is_no_repeat_and_a_repeat_is_no_press)
{
    cockpit c;
    board(&c, "", NULL);
    for (int repeat = 0; repeat < 5; ++repeat) {
        press(&c, DRIFT_KEY_C, true);
        assert_pair(next_value(&c, 0, "crouch"), 1, 0);
        assert_int_equal(c.presses[DRIFT_ACTION_CROUCH], 1);
    }
    tap(&c, DRIFT_KEY_LEFT_CONTROL);
    run_frames(&c, 3, TICK);
    assert_int_equal(c.presses[DRIFT_ACTION_CROUCH], 1);
    // Up and down again between two ticks.
    press(&c, DRIFT_KEY_C, false);
    press(&c, DRIFT_KEY_C, true);
    run_frames(&c, 3, TICK);
    assert_int_equal(c.presses[DRIFT_ACTION_CROUCH], 2);
    assert_int_equal(c.releases[DRIFT_ACTION_CROUCH], 1);
    leave(&c);
}

TEST(presses_do_not_pile_up_while_time_stands_still)
{
    cockpit c;
    drift_game_set_time_scale(board(&c, "", NULL), 0, NULL);
    for (int i = 0; i < 8; ++i) {
        tap(&c, DRIFT_KEY_SPACE);
        run_frames(&c, 1, 0.2);
    }
    drift_game_set_time_scale(c.game, 1, NULL);
    run_frames(&c, 2, 0.2);
    assert_int_equal(c.presses[DRIFT_ACTION_JUMP], 1);
    leave(&c);
}

static void consume_jump(drift_game *game)
{
    const bool pressed = drift_game_pressed(game, 0, "jump");
    assert_int_equal(drift_game_consume(game, 0, "jump"), pressed);
    assert_false(drift_game_consume(game, 0, "jump") || drift_game_pressed(game, 0, "jump"));
    assert_true(!pressed || drift_game_action(game, 0, "jump").x == 1);
}

TEST(a_consumed_press_is_still_held_and_released_and_rolls_back)
{
    cockpit c;
    drift_rollback_check_begin(&c.app.session.check, board(&c, "", NULL), 1);
    c.tick = consume_jump;
    tap(&c, DRIFT_KEY_SPACE);
    run_frames(&c, 4, TICK);
    // Each tick is played twice.
    assert_int_equal(c.presses[DRIFT_ACTION_JUMP], 2);
    assert_int_equal(c.releases[DRIFT_ACTION_JUMP], 2);
    leave(&c);
}

TEST(a_direction_is_the_larger_of_stick_and_keys_past_the_dead_zone)
{
    cockpit c;
    drift_game *game = board(&c, "'input': {'dead_zone': 0.5}", NULL);
    lean(&c, 0, DRIFT_AXIS_LEFT_X, 0.45f);
    assert_pair(next_value(&c, 0, "move"), 0, 0);
    lean(&c, 0, DRIFT_AXIS_LEFT_Y, -0.6f);
    assert_pair(next_value(&c, 0, "move"), 0.3, 0.4);
    drift_input_settings settings = drift_game_input_settings(game);
    settings.dead_zone = 1;
    drift_error error;
    assert_false(drift_game_set_input_settings(game, &settings, &error));
    assert_contains(error.message, "input.dead_zone");
    settings.dead_zone = 0;
    assert_true(drift_game_set_input_settings(game, &settings, NULL));
    assert_pair(next_value(&c, 0, "move"), 0.45, 0.6);
    press(&c, DRIFT_KEY_W, true);
    assert_pair(next_value(&c, 0, "move"), 0, 1);
    press(&c, DRIFT_KEY_A, true);
    assert_pair(next_value(&c, 0, "move"), -1, 1);
    assert_pair(drift_game_direction(game, 0, "move"), -sqrt(0.5), sqrt(0.5));
    assert_pair(drift_game_action(game, 1, "move"), 0, 0);
    leave(&c);
}

TEST(forward_and_left_both_reach_1_on_controls_that_are_per_axis)
{
    cockpit c;
    board(&c,
          "'input': {'trigger_dead_zone': 0.2}, 'actions': {'drive': {'up': ['w', "
          "'pad_right_trigger'], "
          "'down': 'pad_left_trigger', 'left': 'a', 'stick': 'left', 'per_axis': true}}",
          NULL);
    lean(&c, 2, DRIFT_AXIS_LEFT_X, -sqrtf(0.5f));
    lean(&c, 2, DRIFT_AXIS_LEFT_Y, -sqrtf(0.5f));
    press(&c, DRIFT_KEY_W, true);
    press(&c, DRIFT_KEY_A, true);
    assert_pair(next_value(&c, 0, "drive"), -1, 1);
    assert_pair(drift_game_action(c.game, 2, "drive"), -1, 1);
    lean(&c, 3, DRIFT_AXIS_LEFT_X, 0.6f);
    lean(&c, 3, DRIFT_AXIS_RIGHT_TRIGGER, 0.8f);
    lean(&c, 3, DRIFT_AXIS_LEFT_TRIGGER, 0.15f);
    assert_pair(next_value(&c, 3, "drive"), 0.5, 0.75);
    lean(&c, 3, DRIFT_AXIS_LEFT_TRIGGER, 0.4f);
    assert_pair(next_value(&c, 3, "drive"), 0.5, 0.5);
    leave(&c);
}

TEST(the_wheel_each_mouse_button_and_a_trembling_trigger_bind_like_keys)
{
    cockpit c;
    board(&c,
          "'actions': {'next': 'wheel_up', 'fire': 'pad_7', 'side': ['mouse_middle', "
          "'mouse_right', 'mouse_back', 'mouse_forward']}",
          NULL);
    const float turns[] = {2, 0.4f, 0.4f, 0.4f, -3, 0.9f};
    const float pulls[] = {0.3f, 0.56f, 0.49f, 0.56f, 0.48f, 0.6f};
    for (uint32_t i = 0; i < DRIFT_COUNT(turns); ++i) {
        send(&c, (drift_event){.type = DRIFT_EVENT_WHEEL, .motion = {0, turns[i]}});
        lean(&c, 0, DRIFT_AXIS_RIGHT_TRIGGER, pulls[i]);
        run_frames(&c, 1, TICK);
    }
    for (drift_button button = DRIFT_MOUSE_RIGHT; button <= DRIFT_MOUSE_FORWARD; ++button) {
        tap(&c, button);
    }
    run_frames(&c, 8, TICK);
    assert_int_equal(c.presses[FIRST], 3);
    assert_int_equal(c.presses[FIRST + 1], 1);
    assert_int_equal(c.presses[FIRST + 2], 4);
    leave(&c);
}

TEST(an_unplugged_pad_or_lost_focus_releases_everything)
{
    cockpit c;
    drift_game *game =
        board(&c, "'actions': {'aim': ['mouse_right', 'pad_left_trigger'], 'charge': 'touch_hold'}",
              NULL);
    plug(&c, 1, DRIFT_FAMILY_XBOX, false);
    lean(&c, 1, DRIFT_AXIS_LEFT_X, 1);
    lean(&c, 1, DRIFT_AXIS_LEFT_TRIGGER, 1);
    press(&c, DRIFT_MOUSE_RIGHT, true);
    press(&c, DRIFT_KEY_C, true);
    touch(&c, LEFT_OF_SCREEN, true, still);
    touch(&c, LEFT_OF_SCREEN, true, (drift_vec2){0, -30});
    touch(&c, RIGHT_OF_SCREEN, true, still);
    run_frames(&c, 2, 0.2);
    assert_true(drift_game_pad(game, 1).connected && !drift_game_pad(game, 0).connected);
    assert_true(drift_game_action(game, 1, "aim").x + drift_game_action(game, 1, "move").x == 2);
    send(&c, (drift_event){.type = DRIFT_EVENT_PAD, .pad = 1});
    assert_pair(next_value(&c, 1, "move"), 0, 0);
    assert_pair(drift_game_action(game, 1, "aim"), 0, 0);
    assert_false(drift_game_pad(game, 1).connected);

    static const char *const held[] = {"aim", "crouch", "move", "charge"};
    for (int focused = 1; focused >= 0; --focused) {
        for (uint32_t i = 0; i < DRIFT_COUNT(held); ++i) {
            assert_near(drift_length_of(drift_game_action(game, 0, held[i])), focused, 1e-6);
        }
        send(&c, (drift_event){.type = DRIFT_EVENT_BLUR});
        touch(&c, RIGHT_OF_SCREEN, false, still);
        run_frames(&c, 1, TICK);
    }
    assert_int_equal(c.presses[DRIFT_ACTION_JUMP], 0);
    leave(&c);
}

TEST(a_finger_on_the_right_taps_holds_or_flicks_and_a_slow_drag_only_looks)
{
    cockpit c;
    board(&c,
          "'actions': {'hold': 'touch_hold', 'up': 'touch_flick_up', 'left': 'touch_flick_left'}",
          NULL);
    const struct {
        int frames_before_moving;
        drift_vec2 moved;
        uint32_t action;
    } gestures[] = {{2, {1, 0}, DRIFT_ACTION_JUMP},
                    {30, {0, 0}, FIRST},
                    {2, {3, -20}, FIRST + 1},
                    {2, {-20, 3}, FIRST + 2},
                    {20, {-20, 0}, DRIFT_NONE}};
    for (uint32_t i = 0; i < DRIFT_COUNT(gestures); ++i) {
        memset(c.presses, 0, sizeof(c.presses));
        touch(&c, RIGHT_OF_SCREEN, true, still);
        run_frames(&c, gestures[i].frames_before_moving, TICK);
        touch(&c, RIGHT_OF_SCREEN, true, gestures[i].moved);
        run_frames(&c, 4, TICK);
        touch(&c, RIGHT_OF_SCREEN, false, gestures[i].moved);
        run_frames(&c, 3, TICK);
        assert_int_equal(c.presses[DRIFT_ACTION_JUMP], gestures[i].action == DRIFT_ACTION_JUMP);
        for (uint32_t action = FIRST; action <= FIRST + 2; ++action) {
            assert_int_equal(c.presses[action], gestures[i].action == action);
        }
    }
    send(&c, (drift_event){.button = DRIFT_MOUSE_LEFT, .down = true, .by_finger = true});
    run_frames(&c, 1, TICK);
    assert_false(drift_window_get_status(c.app.stage.window).mouse_captured);
    assert_pair(drift_game_action(c.game, 0, "heading"), -0.36 * 2.5, 0.17 * 2.5);
    leave(&c);
}

TEST(look_turns_each_players_heading_by_the_same_at_any_frame_rate)
{
    const int rates[] = {20, 60, 240};
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); ++i) {
        cockpit c;
        board(&c, "'input': {'stick_sensitivity': 0.5, 'mouse_sensitivity': 2, 'invert_y': true}",
              NULL);
        lean(&c, 3, DRIFT_AXIS_RIGHT_X, 0.6f);
        lean(&c, 3, DRIFT_AXIS_RIGHT_Y, -0.8f);
        run_frames(&c, rates[i] / 2, 1.0 / rates[i]);
        assert_pair(drift_game_action(c.game, 3, "look"), 0.3, -0.4);
        lean(&c, 3, DRIFT_AXIS_RIGHT_X, 0);
        lean(&c, 3, DRIFT_AXIS_RIGHT_Y, 0);
        move_mouse(&c, 500, 500);
        tap(&c, DRIFT_MOUSE_LEFT);
        move_mouse(&c, 14, 28);
        assert_pair(next_value(&c, 3, "heading"), 0.42, -0.56);
        assert_pair(drift_game_action(c.game, 0, "heading"), 0.07, 0.14);
        assert_pair(drift_game_action(c.game, 0, "look"), 0.07 * 60 / 2.8, 0.14 * 60 / 2.8);
        move_mouse(&c, 0, 9000);
        assert_pair(next_value(&c, 0, "heading"), 0.07, DRIFT_STEEPEST_PITCH);
        leave(&c);
    }
}

TEST(a_game_may_replace_look_and_then_the_mouse_stays_free)
{
    cockpit c;
    board(&c, "'actions': {'look': {'right': 'e'}, 'crouch': 'x'}", NULL);
    assert_null(drift_game_action_name(c.game, FIRST));
    tap(&c, DRIFT_MOUSE_LEFT);
    press(&c, DRIFT_KEY_E, true);
    lean(&c, 0, DRIFT_AXIS_RIGHT_Y, 1);
    run_frames(&c, 30, TICK);
    assert_false(drift_window_get_status(c.app.stage.window).mouse_captured);
    assert_pair(drift_game_action(c.game, 0, "heading"), 1.4, 0);
    leave(&c);
}

static drift_rumble rumble_of(const cockpit *c)
{
    return drift_window_get_pad(c->app.stage.window, 0).rumble;
}

static void rumble_in_the_third_tick(drift_game *game)
{
    if (drift_game_ticks(game) == 2) {
        drift_game_rumble(game, 0, (drift_rumble){3, 0.5f, 60});
    }
}

TEST(a_rumble_is_within_its_limits_and_a_rollback_does_not_repeat_it)
{
    cockpit c;
    drift_rollback_check_begin(&c.app.session.check, board(&c, "'input': {'rumble': 0.5}", NULL),
                               4);
    c.tick = rumble_in_the_third_tick;
    plug(&c, 0, DRIFT_FAMILY_XBOX, true);
    plug(&c, 1, DRIFT_FAMILY_XBOX, false);
    run_frames(&c, 3, TICK);
    const drift_rumble rumble = rumble_of(&c);
    assert_true(rumble.strong == 0.5f && rumble.weak == 0.25f && rumble.seconds == 5);
    send(&c, (drift_event){.type = DRIFT_EVENT_BLUR});
    run_frames(&c, 8, TICK);
    assert_near(rumble_of(&c).seconds, 0, 0);
    assert_false(drift_game_rumble(c.game, 1, rumble) || drift_game_rumble(c.game, 7, rumble));
    assert_true(drift_game_rumble(c.game, 0, (drift_rumble){NAN, -1, 1}));
    run_frames(&c, 1, 0);
    assert_true(rumble_of(&c).strong == 0 && rumble_of(&c).weak == 0);
    leave(&c);
}

TEST(a_script_rumbles_once_consumes_and_sees_pads_come_and_go)
{
    cockpit c;
    drift_game *game =
        board(&c, "",
              "import { canRumble, consume, padConnected, padFamily, prompt, rumble, rumblePad, "
              "stopRumble, tapped } from \"drift/input\"\n"
              "system Feel { uses a: Actions update {\n"
              "if input.consume(\"jump\") { print(\"{} {} {} {} {} {}\", input.tapped(\"jump\"), "
              "input.padConnected(0), input.padFamily(0), "
              "input.prompt(\"jump\"), input.canRumble(a), input.rumble(a, 250, 1, 0.5)) }\n"
              "if input.tapped(\"crouch\") { input.rumblePad(0, 2, 0.25, 0) }\n"
              "if input.tapped(\"move\") { input.stopRumble(a) } } }");
    drift_rollback_check_begin(&c.app.session.check, game, 3);
    tap(&c, DRIFT_KEY_SPACE);
    run_frames(&c, 2, TICK);
    assert_string_equal(c.said, "false false Generic Space false false");
    plug(&c, 0, DRIFT_FAMILY_PLAYSTATION, true);
    const struct {
        drift_button button;
        float seconds;
    } deeds[] = {{DRIFT_PAD_SOUTH, 0.25f}, {DRIFT_PAD_EAST, 2}};
    for (uint32_t i = 0; i < DRIFT_COUNT(deeds); ++i) {
        tap(&c, deeds[i].button);
        run_frames(&c, 1, TICK);
        assert_near(rumble_of(&c).seconds, deeds[i].seconds, 0);
        drift_window_rumble(c.app.stage.window, 0, (drift_rumble){1, 1, 4});
        run_frames(&c, 6, TICK);
        assert_near(rumble_of(&c).seconds, 4, 0);
    }
    assert_string_equal(c.said, "false true PlayStation Cross true true");
    tap(&c, DRIFT_PAD_RIGHT);
    run_frames(&c, 1, TICK);
    assert_near(rumble_of(&c).seconds, 0, 0);
    leave(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tap_shorter_than_a_frame_is_seen_once_at_any_frame_rate),
        cmocka_unit_test(the_first_press_of_a_held_key_is_no_repeat_and_a_repeat_is_no_press),
        cmocka_unit_test(presses_do_not_pile_up_while_time_stands_still),
        cmocka_unit_test(a_consumed_press_is_still_held_and_released_and_rolls_back),
        cmocka_unit_test(a_direction_is_the_larger_of_stick_and_keys_past_the_dead_zone),
        cmocka_unit_test(forward_and_left_both_reach_1_on_controls_that_are_per_axis),
        cmocka_unit_test(the_wheel_each_mouse_button_and_a_trembling_trigger_bind_like_keys),
        cmocka_unit_test(an_unplugged_pad_or_lost_focus_releases_everything),
        cmocka_unit_test(a_finger_on_the_right_taps_holds_or_flicks_and_a_slow_drag_only_looks),
        cmocka_unit_test(look_turns_each_players_heading_by_the_same_at_any_frame_rate),
        cmocka_unit_test(a_game_may_replace_look_and_then_the_mouse_stays_free),
        cmocka_unit_test(a_rumble_is_within_its_limits_and_a_rollback_does_not_repeat_it),
        cmocka_unit_test(a_script_rumbles_once_consumes_and_sees_pads_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
