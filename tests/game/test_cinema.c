// Following cameras, rigs, paths, cinematics and shake in a game. Nothing is pictured.
#include "game/drawing/drawing.h"
#include "game/studio.h"

#include "drift/cinema.h"

#define V drift_vec3_make
#define EYE(fields, more) "{'name': 'eye', 'camera': {" fields "}" more "}"
#define FOLLOWS "'follow': 'player', 'pitch': 0"
#define CART "{'name': 'cart', 'transform': {}}"
#define RIG(fields) EYE("", ", 'camera_rig': {'subject': 'cart'" fields "}")
#define KEY(time, x) "{'time': " #time ", 'eye': [" #x ", 0, 0], 'target': [" #x ", 0, -1]}"
#define FILM(fields)                                                                               \
    "{'name': 'film', 'cinematic': {'duration': 1, 'shots': [{'eye': [7, 0, 0], 'fov': 30}, "      \
    "{'start': 0.5, 'keys': [" KEY(0, 10) ", " KEY(                                                \
        0.5, 13) "]}], "                                                                           \
                 "'lines': [{'start': 0.1, 'end': 0.9, 'text': 'Hello'}]" fields "}}"
#define EACH_TICK(body)                                                                            \
    "system Direct { uses view: Camera\n update {\n"                                               \
    "let cart = entities.named(\"cart\")\n let tick = game.ticks()\n" body "\n} }\n"
#define DRIVE "cart.transform.position.z -= 25.0 / 60.0\n"

// Gives the script the imports that it uses.
static void open_set(studio *s, const char *const *entities, const char *script)
{
    static const char *const names[][2] = {{"camera", "CinematicEnded"},
                                           {"camera", "CinematicStarted"},
                                           {"camera", "cutTo("},
                                           {"camera", "of("},
                                           {"camera", "play("},
                                           {"camera", "playing("},
                                           {"camera", "retime("},
                                           {"camera", "shake("},
                                           {"camera", "shotAge("},
                                           {"camera", "skip("},
                                           {"camera", "snap("},
                                           {"entities", "named("},
                                           {"game", "ticks("}};
    drift_buffer text = {0};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        if (strstr(script, names[i][1])) {
            drift_buffer_print(&text, "import { %.*s } from \"drift/%s\"\n",
                               (int)strcspn(names[i][1], "("), names[i][1], names[i][0]);
        }
    }
    drift_buffer_print(&text, "%s\n", script);
    open_studio(s, entities, text.bytes);
    drift_buffer_release(&text);
}

static drift_vec3 eye_of(const studio *s)
{
    return drift_vec3_from(s->views[0].position);
}

static drift_vec3 gaze_of(const studio *s)
{
    return drift_quat_rotate(s->views[0].rotation, V(0, 0, -1));
}

static drift_vec3 gap_of(const studio *s)
{
    const drift_transform cart =
        drift_game_shown_transform(s->game, named(s->game, "cart"), s->frame.blend);
    return drift_dvec3_difference(s->views[0].position, cart.position);
}

// Steps as the loop would, and draws that moment.
static void draw_at(studio *s, double seconds)
{
    while ((double)drift_game_ticks(s->game) < seconds * 60 - 1e-9) {
        drift_game_step(s->game, NULL);
    }
    s->frame.blend = (float)(1 - ((double)drift_game_ticks(s->game) - seconds * 60));
    draw(s);
}

// How many of the next ticks' pictures are cuts.
static int count_cuts(studio *s, int ticks)
{
    int cuts = 0;
    for (int i = 0; i < ticks; ++i) {
        play(s);
        cuts += s->views[0].cut;
    }
    return cuts;
}

static drift_cinematic_component film_of(const studio *s)
{
    drift_cinematic_component film;
    drift_entity_get(s->game->entities, named(s->game, "film"), &drift_cinematic_component_schema,
                     &film);
    return film;
}

TEST(a_following_camera_takes_a_shoulder_pitch_limits_and_another_up)
{
    studio s;
    open_set(&s,
             LIST(CART, EYE("'follow': 'cart', 'pitch': 0, 'shoulder': 0.5, 'up': [2, 0, 0], "
                            "'min_pitch': -0.2, 'max_pitch': 0.4",
                            "")),
             "");
    draw(&s);
    assert_vec3_near(eye_of(&s), V(1.5f, -0.5f, 5), 1e-5);
    s.look.pitch = 1;
    draw(&s);
    assert_vec3_near(gaze_of(&s), V(sinf(0.4f), 0, -cosf(0.4f)), 1e-5);
    s.look.pitch = -1;
    draw(&s);
    assert_vec3_near(gaze_of(&s), V(-sinf(0.2f), 0, -cosf(0.2f)), 1e-5);
    close_studio(&s, 0);
}

TEST(move_is_relative_to_the_view_and_in_the_first_person_the_character_is_to_face_it)
{
    drift_game *game =
        make_game(GROUND "," PLAYER "," CART "," EYE("'follow': 'player', 'yaw': 0.25", ""), NULL);
    drift_input input = {0};
    input.actions[0][DRIFT_ACTION_HEADING].x = 0.5f;
    drift_game_step(game, &input);
    float yaw;
    bool faces;
    assert_true(drift_camera_heading(game, named(game, "player"), 0, &yaw, &faces));
    assert_true(yaw == 0.75f && !faces);
    drift_entity_set(game->entities, named(game, "eye"), &drift_first_person_component_schema, NULL,
                     NULL);
    assert_true(drift_camera_heading(game, named(game, "player"), 0, &yaw, &faces));
    assert_true(yaw == 0.75f && faces && drift_first_camera(game).pitch == 0);
    assert_false(drift_camera_heading(game, named(game, "cart"), 0, &yaw, &faces));
    assert_true(yaw == 0 && !faces);
    drift_game_destroy(game);
}

TEST(in_the_first_person_a_step_is_climbed_smoothly)
{
    float steepest[2] = {0};
    const char *const eyes[] = {EYE("'follow': 'player', 'smoothing': 0", ", 'first_person': {}"),
                                EYE("'follow': 'player'", ", 'first_person': {}")};
    for (uint32_t i = 0; i < DRIFT_COUNT(eyes); ++i) {
        studio s;
        open_set(
            &s,
            LIST((GROUND), PLAYER, eyes[i],
                 "{'transform': {'position': [0, 0, -11]}, 'collider': {'box': [4, 0.5, 20]}}"),
            "");
        s.frame.seconds = 1 / 60.0f;
        play(&s);
        assert_vec3_near(eye_of(&s), V(0, 1.65f, 0), 0.02);
        assert_vec3_near(gaze_of(&s), V(0, 0, -1), 1e-6);
        drift_input input = {0};
        input.actions[0][DRIFT_ACTION_MOVE].y = 1;
        for (int tick = 0; tick < 70; ++tick) {
            const float before = eye_of(&s).y;
            drift_game_step(s.game, &input);
            draw(&s);
            steepest[i] = drift_max(steepest[i], eye_of(&s).y - before);
        }
        assert_near(eye_of(&s).y, 1.9, 0.02);
        close_studio(&s, 0);
    }
    assert_true(steepest[1] < 0.6f * steepest[0]);
}

// Notes the bits of the draw of whichever entity `seen` has the number of, in its X.
static void note_visibility(studio *s)
{
    const drift_shown_mesh shown =
        drift_show_mesh_of(s->game, drift_entity_from_number((uint64_t)s->seen.position.x), 1);
    drift_game_drawer *drawer = drift_game_module_data(s->game, &drift_drawing_module);
    s->visibility = drift_draw_of(s->game, drawer, &shown, &(drift_mesh_overlay){0}).visibility;
}

// A bit for each view that shows it.
static uint32_t views_showing(studio *s, const char *name)
{
    s->in_frame = note_visibility;
    s->seen.position.x = (double)drift_entity_to_number(named(s->game, name));
    draw(s);
    uint32_t views = 0;
    for (uint32_t i = 0; i < s->count; ++i) {
        views |= s->views[i].visibility & s->visibility ? 1u << i : 0;
    }
    return views;
}

TEST(a_first_person_view_alone_leaves_out_its_body_and_a_cinematic_shows_it_again)
{
    studio s;
    open_set(
        &s,
        LIST(GROUND, PLAYER, EYE(FOLLOWS, ", 'first_person': {}"),
             "{'name': 'torch', 'parent': 'eye', 'mesh': {'sphere': 0.1}, 'appearance': "
             "{'view_model': true}}",
             "{'name': 'hat', 'parent': 'player', 'mesh': {'sphere': 0.2}}",
             "{'camera': {}, 'viewport': {'size': [0.2, 0.2]}}",
             "{'camera': {}, 'viewport': {'size': [0.1, 0.1]}, 'projection': {'visibility': 2}}",
             FILM("")),
        "");
    assert_int_equal(views_showing(&s, "player"), 2);
    assert_int_equal(views_showing(&s, "hat"), 2);
    assert_int_equal(views_showing(&s, "ground"), 3);
    assert_int_equal(views_showing(&s, "torch"), 1);
    assert_true(drift_game_play_cinematic(s.game, named(s.game, "film"), NULL));
    assert_int_equal(views_showing(&s, "player"), 3);
    assert_int_equal(views_showing(&s, "torch"), 0);
    close_studio(&s, 0);
}

TEST(a_camera_that_a_wall_presses_against_its_character_leaves_that_out)
{
    const char *const walls[] = {
        "{'transform': {'position': [0, 2, 1.4]}, 'collider': {'box': [9, 9, 1]}}",
        "{'transform': {'position': [0, 2, 3]}, 'collider': {'box': [9, 9, 1]}}"};
    for (uint32_t far = 0; far < 2; ++far) {
        studio s;
        open_set(&s, LIST(GROUND, PLAYER, EYE(FOLLOWS, ""), walls[far]), "");
        assert_int_equal(views_showing(&s, "player"), far);
        assert_int_equal(views_showing(&s, "ground"), 1);
        close_studio(&s, 0);
    }
}

TEST(a_rig_keeps_its_gap_at_any_frame_rate_and_stands_still_in_a_pause)
{
    const double frames[] = {1 / 28.0, 1 / 60.0, 1 / 97.0};
    for (uint32_t i = 0; i < DRIFT_COUNT(frames); ++i) {
        studio s;
        open_set(&s, LIST(CART, RIG("")), EACH_TICK(DRIVE));
        for (int frame = 0; frame * frames[i] < 3; ++frame) {
            draw_at(&s, frame * frames[i]);
        }
        assert_vec3_near(gap_of(&s), V(0, 2, 6), 1e-3);
        const long allocations = s.counter.allocations;
        for (int frame = 0; frame < 20; ++frame) {
            draw(&s);
        }
        assert_vec3_near(gap_of(&s), V(0, 2, 6), 1e-3);
        assert_int_equal(count_cuts(&s, 5), 0);
        assert_int_equal(s.counter.allocations, allocations);
        close_studio(&s, 0);
    }
}

TEST(holds_cut_from_shot_to_shot_and_that_rewinds)
{
    studio s;
    open_set(&s,
             LIST(CART, RIG(", 'shots': [{'hold': 0.5}, {'kind': 'fly_by', 'hold': 1}, "
                            "{'kind': 'overhead', 'hold': 0.25, 'fov': 33}]")),
             EACH_TICK(DRIVE));
    draw(&s);
    assert_int_equal(count_cuts(&s, 29), 0);
    assert_int_equal(count_cuts(&s, 1), 1);
    const drift_vec3 station = eye_of(&s);
    assert_vec3_near(station, V(5, 1.5f, -25 * (29 / 60.0f + 0.5f)), 1e-3);
    assert_int_equal(count_cuts(&s, 15), 0);
    assert_near(drift_game_shot_age(s.game, (drift_entity){0}), 0.25, 1e-9);

    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(s.game->state, snapshot);
    assert_int_equal(count_cuts(&s, 50), 1);
    assert_vec3_near(gap_of(&s), V(0, 16, 0), 1e-3);
    assert_true(s.views[0].fov == 33);
    assert_int_equal(count_cuts(&s, 10), 1);
    assert_vec3_near(gap_of(&s), V(0, 2, 6), 1e-3);
    const uint64_t drawn = fingerprint_of(s.game);

    assert_true(drift_state_restore(s.game->state, snapshot, NULL));
    draw(&s);
    assert_true(s.views[0].cut);
    assert_vec3_near(eye_of(&s), station, 1e-5);
    run_ticks(s.game, 60, NULL);
    assert_int_equal(fingerprint_of(s.game), drawn);
    drift_snapshot_destroy(snapshot);
    close_studio(&s, 0);
}

TEST(a_script_snaps_after_a_teleport_or_before_it_and_without_that_the_camera_trails)
{
#define TELEPORT "cart.transform.position.x = 100\n"
    const char *const scripts[] = {EACH_TICK("if tick == 5 {" TELEPORT "camera.snap(view) }"),
                                   EACH_TICK("if tick == 5 { camera.snap(view)\n" TELEPORT "}"),
                                   EACH_TICK("if tick == 5 {" TELEPORT "}")};
    for (uint32_t i = 0; i < DRIFT_COUNT(scripts); ++i) {
        studio s;
        open_set(&s, LIST(CART, RIG("")), scripts[i]);
        s.frame.blend = 0.5f;
        draw(&s);
        assert_int_equal(count_cuts(&s, 9), i < 2);
        assert_true(i < 2 ? fabsf(gap_of(&s).x) < 1e-4f : gap_of(&s).x < -50);
        assert_near(drift_game_shot_age(s.game, (drift_entity){0}), 9 / 60.0, 1e-9);
        close_studio(&s, 0);
    }
}

TEST(a_rig_may_go_by_travel_look_at_an_entity_and_meet_a_wall)
{
    studio s;
    open_set(&s,
             LIST(CART, "{'name': 'tower', 'transform': {'position': [0, 0, -500]}}",
                  RIG(", 'by_travel': true, 'anchor': 'tower', 'shots': [{}, {'kind': 'anchor', "
                      "'angle': 0, 'anchor': [0, 1.5, 0]}]"),
                  "{'transform': {'position': [0, 0, 3.8]}, 'collider': {'box': [2, 9, 1]}}"),
             EACH_TICK("if tick < 10 { cart.transform.position.x -= 0.1 }\n"
                       "if tick == 200 { cart.transform.position.x = 0 }\n"
                       "if tick == 210 { camera.cutTo(camera.of(entities.named(\"eye\")), 1) }\n"
                       "cart.transform.scale.x = 1 + camera.shotAge(view)"));
    draw_at(&s, 3);
    assert_vec3_near(gap_of(&s), V(6, 2, 0), 1e-4);
    draw_at(&s, 4);
    assert_vec3_near(gap_of(&s), V(0, 1.5f, 3), 0.02);
    assert_vec3_near(gaze_of(&s), V(0, 0, -1), 1e-4);
    assert_near(transform_of(s.game, "cart").scale.x, 1 + 29 / 60.0, 1e-6);
    drift_error error;
    assert_false(drift_game_cut_to_shot(s.game, (drift_entity){0}, 2, &error));
    assert_contains(error.message, "has no shot 2");
    close_studio(&s, 0);
}

TEST(a_path_is_sampled_between_ticks_within_its_parent_and_through_its_curves)
{
    studio s;
    open_set(
        &s,
        LIST("{'name': 'cart', 'transform': {'position': [0, 5, 0]}}",
             EYE("", ", 'parent': 'cart', 'camera_path': {'speed': 2, 'keys': [" KEY(0, 0) ", " KEY(
                         4, 40) "]}, "
                                "'time_curves': {'curves': [{'start': 2, 'length': 2}]}")),
        EACH_TICK("cart.transform.position.z = camera.retime(entities.named(\"eye\"), 3.5)"));
    draw_at(&s, 0.337);
    assert_vec3_near(eye_of(&s), V(6.74f, 5, 3), 1e-4);
    draw_at(&s, 1.41);
    assert_near(eye_of(&s).x, 20, 1e-4);
    assert_false(s.views[0].cut);

    drift_camera_path_component path;
    const drift_entity eye = named(s.game, "eye");
    drift_entity_get(s.game->entities, eye, &drift_camera_path_component_schema, &path);
    path.time = 0;
    drift_entity_set(s.game->entities, eye, &drift_camera_path_component_schema, &path, NULL);
    assert_int_equal(count_cuts(&s, 3), 1);
    path.period = 1;
    drift_entity_set(s.game->entities, eye, &drift_camera_path_component_schema, &path, NULL);
    count_cuts(&s, 3);
    assert_contains(s.log.last, "goes without its path: camera_path.period is 1 s");
    close_studio(&s, 1);
}

// The cart's place counts starts, ends and skips.
#define LISTEN                                                                                     \
    "on CinematicStarted as it { let cart = entities.named(\"cart\")\n"                            \
    "cart.transform.position.x += 1 }\n"                                                           \
    "on CinematicEnded as it { let cart = entities.named(\"cart\")\n"                              \
    "cart.transform.position.y += 1\n if it.skipped { cart.transform.position.z += 1 } }\n"

TEST(a_cinematic_takes_the_main_view_for_its_duration_with_a_cut_at_each_shot)
{
    studio s;
    open_set(&s, LIST(CART, EYE("", ""), FILM("")),
             EACH_TICK("if tick == 2 { camera.play(entities.named(\"film\")) }") LISTEN);
    draw(&s);
    assert_int_equal(count_cuts(&s, 2), 0);
    assert_int_equal(count_cuts(&s, 1), 1);
    assert_true(eye_of(&s).x == 7 && s.views[0].fov == 30);
    assert_int_equal(count_cuts(&s, 1), 0);
    assert_int_equal(film_of(&s).status, DRIFT_CINEMATIC_STARTED);
    assert_vec3_near(place_of(s.game, "cart"), V(1, 0, 0), 0);
    assert_int_equal(count_cuts(&s, 40), 1);
    draw_at(&s, 0.05 + 0.777);
    assert_near(eye_of(&s).x, 10 + 6 * 0.277, 1e-5);
    draw_at(&s, 62 / 60.0);
    assert_true(film_of(&s).playing);
    assert_int_equal(count_cuts(&s, 1), 1);
    assert_int_equal(film_of(&s).status, DRIFT_CINEMATIC_FINISHED);
    assert_true(eye_of(&s).x == 0 && s.views[0].fov == 60);
    assert_int_equal(count_cuts(&s, 5), 0);
    assert_int_equal(film_of(&s).status, DRIFT_CINEMATIC_IDLE);
    assert_vec3_near(place_of(s.game, "cart"), V(1, 1, 0), 0);
    close_studio(&s, 0);
}

TEST(a_cinematic_needs_no_camera_and_a_player_or_a_script_skips_it)
{
    const char *const films[] = {FILM(", 'playing': true"),
                                 FILM(", 'playing': true, 'skippable': false")};
    for (uint32_t i = 0; i < DRIFT_COUNT(films); ++i) {
        studio s;
        open_set(&s, LIST(CART, films[i]),
                 EACH_TICK("if tick == 20 && camera.playing() { camera.skip() }") LISTEN);
        count_cuts(&s, 3);
        assert_near(eye_of(&s).x, 7, 0);
        drift_input input = {0};
        input.actions[1][DRIFT_ACTION_JUMP].x = 1;
        drift_game_step(s.game, &input);
        assert_int_equal(film_of(&s).status, i ? DRIFT_CINEMATIC_RUNNING : DRIFT_CINEMATIC_SKIPPED);
        assert_int_equal(count_cuts(&s, 22), 1);
        assert_vec3_near(place_of(s.game, "cart"), V(1, 1, 1), 0);
        close_studio(&s, 0);
    }
}

TEST(a_script_may_write_a_cinematic_and_one_at_fault_does_not_play)
{
#define WRITE(end)                                                                                 \
    "cart.cinematic = cinematic { playing: true, duration: 1, shots: [cinematic_shot { keys: "     \
    "[camera_key { eye: vec3(4, 0, 0) }] }], lines: [cinematic_line { end: " #end                  \
    ", text: \"Hi\" }] }"
    studio s;
    open_set(&s, LIST(CART, EYE("", "")),
             EACH_TICK("if tick == 0 {" WRITE(2) "}\n if tick == 3 {" WRITE(1) "}"));
    count_cuts(&s, 3);
    assert_contains(s.log.last, "\"cart\" cannot play: cinematic.lines[0] is from 0 to 2 s");
    assert_near(eye_of(&s).x, 0, 0);
    count_cuts(&s, 3);
    assert_near(eye_of(&s).x, 4, 0);
    close_studio(&s, 1);
}

TEST(a_scripts_shake_is_the_plain_one_at_the_pictures_time)
{
    studio s;
    open_set(&s, LIST(CART, EYE("", "")),
             EACH_TICK("if tick == 0 { camera.shake(view, 1)\n camera.shake(view, 2) }"));
    draw_at(&s, 1 / 60.0 + 0.21);
    drift_camera_shake shake = drift_camera_shake_defaults();
    shake.strength = 3;
    drift_camera_shake_advance(&shake, 0.21);
    const drift_camera_pose pose =
        drift_camera_shake_apply(&shake, (drift_camera_pose){.rotation = {0, 0, 0, 1}});
    assert_vec3_near(eye_of(&s), drift_vec3_from(pose.position), 1e-6);
    assert_true(drift_vec3_length(eye_of(&s)) > 0.005f);
    assert_false(drift_game_shake_camera(s.game, (drift_entity){0}, NAN, &(drift_error){0}));
    close_studio(&s, 0);
}

static void expect_refusal(const char *entities, const char *message)
{
    const test_path path = write_scene("bad.json", entities);
    drift_game_desc desc = drift_game_defaults();
    desc.scene = path.text;
    drift_error error;
    assert_null(drift_game_create(&desc, &error));
    assert_contains(error.message, "bad.json:");
    assert_contains(error.message, message);
}

TEST(a_scene_at_fault_is_refused_as_it_loads)
{
    expect_refusal("{'camera_rig': {}}", "a `camera_rig` needs a `camera` beside it");
    expect_refusal("{'first_person': {}}", "a `first_person` needs a `camera` beside it");
    expect_refusal(CART "," RIG(", 'shot': 1"), "has no shot 1");
    expect_refusal(CART "," RIG(", 'shots': [{'kind': 'flyby'}]"), "fly_by");
    expect_refusal(EYE("'min_pitch': 1, 'max_pitch': 0", ""), "min_pitch is 1, above max_pitch");
    expect_refusal(EYE("'up': [0, 0, 0]", ""), "camera.up has no direction");
    expect_refusal(EYE("", ", 'camera_path': {'keys': [" KEY(1, 0) ", " KEY(1, 2) "]}"),
                   "camera_path.keys[1] is at 1 s, but must come after keys[0]");
    expect_refusal("{'time_curves': {'curves': [{}, {}]}}", "time_curves.curves[1] starts at 0 s");
    expect_refusal("{'cinematic': {}}", "cinematic.duration is 0 s");
    expect_refusal("{'cinematic': {'duration': 1, 'shots': [{'keys': [" KEY(2, 0) "]}]}}",
                   "cinematic.shots[0].keys[0] is at 2 s, beyond its shot");
    expect_refusal(FILM(", 'skip_action': 'leave'"), "skip_action is \"leave\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_following_camera_takes_a_shoulder_pitch_limits_and_another_up),
        cmocka_unit_test(
            move_is_relative_to_the_view_and_in_the_first_person_the_character_is_to_face_it),
        cmocka_unit_test(in_the_first_person_a_step_is_climbed_smoothly),
        cmocka_unit_test(
            a_first_person_view_alone_leaves_out_its_body_and_a_cinematic_shows_it_again),
        cmocka_unit_test(a_camera_that_a_wall_presses_against_its_character_leaves_that_out),
        cmocka_unit_test(a_rig_keeps_its_gap_at_any_frame_rate_and_stands_still_in_a_pause),
        cmocka_unit_test(holds_cut_from_shot_to_shot_and_that_rewinds),
        cmocka_unit_test(
            a_script_snaps_after_a_teleport_or_before_it_and_without_that_the_camera_trails),
        cmocka_unit_test(a_rig_may_go_by_travel_look_at_an_entity_and_meet_a_wall),
        cmocka_unit_test(a_path_is_sampled_between_ticks_within_its_parent_and_through_its_curves),
        cmocka_unit_test(a_cinematic_takes_the_main_view_for_its_duration_with_a_cut_at_each_shot),
        cmocka_unit_test(a_cinematic_needs_no_camera_and_a_player_or_a_script_skips_it),
        cmocka_unit_test(a_script_may_write_a_cinematic_and_one_at_fault_does_not_play),
        cmocka_unit_test(a_scripts_shake_is_the_plain_one_at_the_pictures_time),
        cmocka_unit_test(a_scene_at_fault_is_refused_as_it_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
