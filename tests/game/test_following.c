// A player's devices, their character and its camera, together. Nothing is pictured.
#include "game/cockpit.h"

#include "drift/cinema.h"

#define V drift_vec3_make
#define EYE(fields, more) "{'name': 'eye', 'camera': {'follow': 'player', " fields "}" more "}"
#define LEVEL "'pitch': 0"
#define FILM(fields) "{'name': 'film', 'cinematic': {'duration': 5, 'playing': true" fields "}}"
#define RADIANS_A_PIXEL 0.0025f

static void begin(cockpit *c, const char *entities, const char *script)
{
    write_json("game/drift.json", "{'drift': 1, 'scene': 'main.json', 'scripts': ['rules.drs']}");
    write_scene("game/main.json", entities);
    test_scratch_file("game/rules.drs", script);
    const test_path folder = test_scratch_path("game");
    board_folder(c, folder.text, NULL);
    tap(c, DRIFT_MOUSE_LEFT);
    run_frames(c, 5, TICK);
}

static void finish(cockpit *c)
{
    if (c->warnings > 0) {
        fail_msg("%s", c->said);
    }
    leave(c);
}

// Right and up.
static void turn(cockpit *c, float heading, float pitch)
{
    move_mouse(c, heading / RADIANS_A_PIXEL, -pitch / RADIANS_A_PIXEL);
    run_frames(c, 1, TICK);
}

static drift_view view_of(const cockpit *c)
{
    return c->game->cameras.views.items[0];
}

static drift_vec3 gaze_of(const cockpit *c)
{
    return drift_quat_rotate(view_of(c).rotation, V(0, 0, -1));
}

static drift_character_component walker_of(const cockpit *c)
{
    drift_character_component character;
    drift_entity_get(c->game->entities, named(c->game, "player"), &drift_character_component_schema,
                     &character);
    return character;
}

TEST(each_players_pitch_stops_at_their_own_cameras_limits_and_comes_straight_back)
{
    cockpit c;
    begin(&c,
          GROUND "," PLAYER
                 ", {'name': 'other', 'transform': {'position': [3, 0, 0]}, 'character': "
                 "{'player': 1}}, {'camera': {'follow': 'other', 'pitch': -0.5, 'max_pitch': 0.25},"
                 "'viewport': {'size': [0.2, 0.2]}}," EYE(LEVEL ", 'max_pitch': 0.4", ""),
          "");
    lean(&c, 1, DRIFT_AXIS_RIGHT_Y, -1);
    run_frames(&c, 60, TICK);
    assert_pair(drift_game_action(c.game, 1, "heading"), 0, 0.75);
    turn(&c, 0, 1.2f);
    turn(&c, 0, -0.1f);
    assert_near(gaze_of(&c).y, sin(0.3), 1e-5);

    drift_input scripted = {0};
    scripted.actions[0][DRIFT_ACTION_LOOK].y = 100;
    drift_input_turn(&scripted, c.game);
    assert_pair(scripted.actions[0][DRIFT_ACTION_HEADING], 0, 0.4);
    finish(&c);
}

TEST(move_goes_by_the_camera_that_is_seen_and_not_by_a_map_or_one_that_is_hidden)
{
    cockpit c;
    begin(&c,
          GROUND "," PLAYER ", {'camera': {'follow': 'player', 'yaw': 2}, 'viewport': "
                 "{'shown': false}}, {'camera': {'follow': 'player', 'yaw': 1}, 'viewport': "
                 "{'size': [0.2, 0.2]}}," EYE(LEVEL ", 'yaw': -0.5", ""),
          "");
    press(&c, DRIFT_KEY_W, true);
    turn(&c, 0.2f, 0);
    assert_vec3_near(gaze_of(&c), V(-sinf(0.3f), 0, -cosf(0.3f)), 1e-5);
    assert_vec3_near(drift_vec3_normalize(walker_of(&c).move), gaze_of(&c), 1e-5);
    finish(&c);
}

TEST(a_new_scenes_camera_faces_its_own_way_and_another_in_the_same_scene_goes_on_as_it_was)
{
    cockpit c;
    begin(&c,
          GROUND "," PLAYER
                 "," EYE(LEVEL, "") ", {'camera': {'follow': 'player', 'pitch': 0, 'fov': 50}}",
          "");
    turn(&c, 1, 0);
    const drift_viewport_component hidden = {
        .size = {1, 1}, .texture_width = 1, .texture_height = 1};
    drift_entity_set(c.game->entities, named(c.game, "eye"), &drift_viewport_component_schema,
                     &hidden, NULL);
    run_frames(&c, 2, TICK);
    assert_true(view_of(&c).fov == 50);
    assert_near(gaze_of(&c).x, sin(1), 1e-5);

    write_scene("game/next.json", GROUND "," PLAYER "," EYE(LEVEL ", 'yaw': -0.5", ""));
    assert_true(drift_game_ask_for_scene(c.game, DRIFT_SCENE_CHANGE, "next.json", NULL));
    for (int frame = 0; frame < 10 && view_of(&c).fov == 50; ++frame) {
        run_frames(&c, 1, TICK);
    }
    assert_vec3_near(gaze_of(&c), V(-sinf(0.5f), 0, -cosf(0.5f)), 1e-5);
    finish(&c);
}

// Over both poles, and then aslant. Each picture turns by about the angle that has been walked.
TEST(round_a_small_planet_neither_the_view_nor_the_way_forward_jumps)
{
    const double frame = TICK / 2;
    const double step = 4 * frame / 5;
    for (int slant = 0; slant < 2; ++slant) {
        cockpit c;
        begin(&c,
              "{'collider': {'sphere': 5}}, {'name': 'player', 'transform': {'position': "
              "[0, 5, 0]}, 'character': {'player': 0}}," EYE(LEVEL, ""),
              "system Lean { update { for e in query<character, transform>() {\n"
              "e.character.up = e.transform.position } } }");
        turn(&c, (float)slant, 0);
        const drift_vec3 axis = drift_vec3_cross(V(0, 1, 0), gaze_of(&c));
        press(&c, DRIFT_KEY_W, true);
        run_frames(&c, 1, TICK);
        double walked = 0;
        for (int i = 0; i < 1100; ++i) {
            const drift_view before = view_of(&c);
            const drift_vec3 gaze = gaze_of(&c);
            const drift_vec3 way = drift_vec3_normalize(walker_of(&c).move);
            run_frames(&c, 1, frame);
            const drift_vec3 now = drift_vec3_normalize(walker_of(&c).move);
            const drift_vec3 moved = drift_dvec3_difference(view_of(&c).position, before.position);
            const float turned = drift_vec3_dot(drift_vec3_cross(gaze, gaze_of(&c)), axis);
            assert_near(turned, step, i < 40 ? step : step / 4);
            assert_near(drift_vec3_length(moved), 0, 1.25 * step * hypot(6.5, 5));
            assert_vec3_near(now, way, 2.1 * step);
            assert_vec3_near(now, gaze_of(&c), 0.07);
            assert_vec3_near(drift_quat_rotate(view_of(&c).rotation, V(-1, 0, 0)), axis, 0.01);
            assert_true(walker_of(&c).grounded);
            walked += turned;
        }
        assert_true(walked > 2 * DRIFT_PI);
        finish(&c);
    }
}

TEST(in_the_first_person_the_character_faces_the_view_and_the_eye_stays_down_under_a_roof)
{
    cockpit c;
    begin(&c,
          GROUND "," EYE(LEVEL, ", 'first_person': {}") ", {'name': 'player', 'character': "
                                                        "{'player': 0, 'crouch_height': 1}}, "
                                                        "{'transform': {'position': [0, 1.6, -3]}, "
                                                        "'collider': {'box': [9, 1, 4]}}",
          "");
    press(&c, DRIFT_KEY_C, true);
    turn(&c, 0.3f, 0);
    const float after_a_tick = (float)view_of(&c).position.y;
    assert_near(after_a_tick, 0.85 + 0.8 * exp(-14 * TICK), 0.02);
    assert_vec3_near(drift_quat_rotate(transform_of(c.game, "player").rotation, V(0, 0, -1)),
                     gaze_of(&c), 1e-5);
    press(&c, DRIFT_KEY_W, true);
    run_frames(&c, 80, TICK);
    press(&c, DRIFT_KEY_W, false);
    press(&c, DRIFT_KEY_C, false);
    run_frames(&c, 30, TICK);
    assert_near(place_of(c.game, "player").z, -3, 1.5);
    assert_near(view_of(&c).position.y, 0.85, 0.02);
    press(&c, DRIFT_KEY_S, true);
    run_frames(&c, 100, TICK);
    assert_near(view_of(&c).position.y, 1.65, 0.02);
    finish(&c);
}

TEST(a_cinematic_holds_the_player_unless_told_not_to_and_the_game_still_sees_their_actions)
{
    const char *const scenes[] = {
        GROUND "," PLAYER "," EYE(LEVEL, "") "," FILM(", 'skippable': false"), GROUND
        "," PLAYER "," EYE(LEVEL, "") "," FILM(", 'skippable': false, 'holds_players': false")};
    for (int loose = 0; loose < 2; ++loose) {
        cockpit c;
        begin(&c, scenes[loose], "");
        const drift_vec3 start = place_of(c.game, "player");
        press(&c, DRIFT_KEY_W, true);
        press(&c, DRIFT_KEY_SPACE, true);
        press(&c, DRIFT_KEY_C, true);
        turn(&c, 1, 0);
        run_frames(&c, 10, TICK);
        const drift_vec3 moved = drift_vec3_subtract(place_of(c.game, "player"), start);
        assert_int_equal(moved.y > 0.001f, loose);
        assert_int_equal(moved.z < -0.001f, loose);
        assert_int_equal(walker_of(&c).crouched, loose);
        assert_near(gaze_of(&c).x, sin(loose), 1e-5);
        assert_int_equal(c.presses[DRIFT_ACTION_JUMP], 1);
        finish(&c);
    }
}

TEST(the_press_that_skips_does_nothing_else_and_the_next_one_jumps)
{
    cockpit c;
    begin(&c, GROUND "," PLAYER "," EYE(LEVEL, "") "," FILM(""), "");
    press(&c, DRIFT_KEY_SPACE, true);
    for (int tick = 0; tick < 15; ++tick) {
        run_frames(&c, 1, TICK);
        assert_false(drift_game_cinematic(c.game).generation);
        assert_true(walker_of(&c).grounded);
    }
    assert_int_equal(c.presses[DRIFT_ACTION_JUMP], 0);
    press(&c, DRIFT_KEY_SPACE, false);
    tap(&c, DRIFT_KEY_SPACE);
    run_frames(&c, 3, TICK);
    assert_false(walker_of(&c).grounded);
    finish(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_players_pitch_stops_at_their_own_cameras_limits_and_comes_straight_back),
        cmocka_unit_test(
            move_goes_by_the_camera_that_is_seen_and_not_by_a_map_or_one_that_is_hidden),
        cmocka_unit_test(
            a_new_scenes_camera_faces_its_own_way_and_another_in_the_same_scene_goes_on_as_it_was),
        cmocka_unit_test(round_a_small_planet_neither_the_view_nor_the_way_forward_jumps),
        cmocka_unit_test(
            in_the_first_person_the_character_faces_the_view_and_the_eye_stays_down_under_a_roof),
        cmocka_unit_test(
            a_cinematic_holds_the_player_unless_told_not_to_and_the_game_still_sees_their_actions),
        cmocka_unit_test(the_press_that_skips_does_nothing_else_and_the_next_one_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
