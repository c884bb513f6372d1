// The loop, the controls and the camera, with a headless window and the null back end.
#include "device/gpu/front.h"
#include "drift/saving.h"
#include "game/app/app.h"
#include "game/game.h"
#include "game/support.h"

#define FOLLOWED GROUND "," PLAYER ", {'camera': {'follow': 'player', 'distance': 6, 'pitch': 0}}"
#define TICK (1.0 / 60)

// With no `entities`, it plays the folder "game".
static void start(drift_app *app, const char *entities, const drift_game_desc *desc)
{
    *app = (drift_app){.desc = desc ? *desc : drift_game_defaults(),
                       .options = {.width = 64, .height = 36, .backend = DRIFT_GPU_NULL}};
    app->game = entities ? make_game(entities, &app->desc) : open_folder(&app->desc, NULL);
    drift_window_desc window = drift_window_defaults();
    window.allocator = app->desc.allocator;
    window.headless = true;
    app->stage = (drift_stage){.options = &app->options,
                               .allocator = app->desc.allocator,
                               .window = drift_window_create(&window, NULL)};
    assert_true(drift_stage_prepare(&app->stage, app->game, NULL));
}

static void stop(drift_app *app)
{
    drift_game_destroy(app->game);
    drift_stage_close(&app->stage);
    drift_arena_release(&app->watcher.arena);
    drift_buffer_release(&app->dropped_path);
}

static void run_frames(drift_app *app, int count, double seconds)
{
    for (int i = 0; i < count; ++i) {
        assert_true(drift_app_frame(app, seconds, NULL));
    }
}

static void send(drift_app *app, drift_event event)
{
    drift_window_inject(app->stage.window, &event);
}

static void press(drift_app *app, drift_button button, bool down)
{
    send(app, (drift_event){.type = DRIFT_EVENT_BUTTON, .button = button, .down = down});
}

TEST(the_tick_rate_does_not_depend_on_the_frame_rate)
{
    const int rates[] = {24, 60, 144};
    for (uint32_t i = 0; i < DRIFT_COUNT(rates); ++i) {
        drift_app app;
        start(&app, FOLLOWED, NULL);
        run_frames(&app, 1, TICK / 2);
        run_frames(&app, 2 * rates[i], 1.0 / rates[i]);
        assert_int_equal(drift_game_ticks(app.game), 120);
        run_frames(&app, 1, 30);
        assert_int_equal(drift_game_ticks(app.game), 135);
        stop(&app);
    }
}

TEST(between_ticks_things_are_shown_between_their_places)
{
    drift_app app;
    start(&app,
          "{'name': 'ball', 'collider': {'sphere': 1}, 'body': {'type': 'kinematic', 'velocity': "
          "[60, 0, 0]}}",
          NULL);
    run_frames(&app, 1, 0);
    run_frames(&app, 1, 3.25 * TICK);
    assert_near(place_of(app.game, "ball").x, 3, 1e-4);
    assert_near(drift_game_shown_transform(app.game, named(app.game, "ball"), 0.25f).position.x,
                2.25, 1e-4);
    stop(&app);
}

TEST(keys_and_sticks_move_the_player_and_a_tap_between_ticks_is_not_lost)
{
    drift_app app;
    start(&app, FOLLOWED, NULL);
    run_frames(&app, 1, 5.5 * TICK);
    press(&app, DRIFT_KEY_D, true);
    run_frames(&app, 30, TICK);
    press(&app, DRIFT_KEY_D, false);
    send(&app, (drift_event){.type = DRIFT_EVENT_AXIS, .axis = DRIFT_AXIS_LEFT_Y, .value = -0.6f});
    run_frames(&app, 60, TICK);
    // 0.6 is half way from the dead zone's 0.2 to the end.
    assert_vec3_near(place_of(app.game, "player"), drift_vec3_make(2, 0, -2), 0.03);

    send(&app, (drift_event){.type = DRIFT_EVENT_AXIS, .axis = DRIFT_AXIS_LEFT_Y, .value = 0.15f});
    press(&app, DRIFT_KEY_SPACE, true);
    press(&app, DRIFT_KEY_SPACE, false);
    run_frames(&app, 1, 0);
    run_frames(&app, 30, TICK);
    assert_vec3_near(place_of(app.game, "player"),
                     drift_vec3_make(2, 5 * 0.5f - 9.81f * 0.25f / 2, -2), 0.06);
    stop(&app);
}

TEST(a_game_adds_actions_and_replaces_built_in_ones)
{
    const drift_action actions[] = {{.name = "fire", .buttons = {DRIFT_PAD_WEST}},
                                    {.name = "jump", .buttons = {DRIFT_KEY_J}}};
    drift_game_desc desc = drift_game_defaults();
    desc.actions = actions;
    desc.action_count = DRIFT_COUNT(actions);
    drift_app app;
    start(&app, FOLLOWED, &desc);
    press(&app, DRIFT_KEY_SPACE, true);
    send(&app, (drift_event){
                   .type = DRIFT_EVENT_BUTTON, .button = DRIFT_PAD_WEST, .down = true, .pad = 1});
    run_frames(&app, 1, 1.5 * TICK);
    assert_true(drift_game_pressed(app.game, 1, "fire"));
    assert_false(drift_game_pressed(app.game, 0, "fire") ||
                 drift_game_pressed(app.game, 0, "jump"));
    press(&app, DRIFT_KEY_J, true);
    run_frames(&app, 1, TICK);
    assert_true(drift_game_pressed(app.game, 0, "jump"));
    assert_false(drift_game_pressed(app.game, 1, "fire"));
    assert_true(drift_game_action(app.game, 1, "fire").x == 1);
    stop(&app);
}

TEST(the_mouse_turns_the_view_only_while_captured_and_escape_frees_it_then_quits)
{
    const drift_event sweep = {.type = DRIFT_EVENT_MOUSE, .motion = {200, 0}};
    drift_app app;
    start(&app, FOLLOWED, NULL);
    send(&app, sweep);
    press(&app, DRIFT_MOUSE_LEFT, true);
    send(&app, sweep);
    press(&app, DRIFT_KEY_ESCAPE, true);
    press(&app, DRIFT_KEY_ESCAPE, false);
    send(&app, sweep);
    run_frames(&app, 1, 1.5 * TICK);
    assert_near(drift_game_action(app.game, 0, "heading").x, 0.5, 1e-6);
    assert_false(app.finished);
    press(&app, DRIFT_KEY_ESCAPE, true);
    run_frames(&app, 1, TICK);
    assert_true(app.finished);
    stop(&app);
}

TEST(a_following_camera_stays_in_front_of_a_wall)
{
    drift_game *game = make_game(
        FOLLOWED ", {'transform': {'position': [0, 0, 3.5]}, 'collider': {'box': [2, 9, 1]}}",
        NULL);
    const drift_game_frame frame = {.blend = 1, .seconds = 10};
    assert_vec3_near(
        drift_vec3_from(drift_game_view(game, &frame, (drift_camera_turn){0}).position),
        drift_vec3_make(0, 1.5f, 2.75f), 0.03);
    assert_vec3_near(
        drift_vec3_from(
            drift_game_view(game, &frame, (drift_camera_turn){.heading = DRIFT_PIF / 2}).position),
        drift_vec3_make(-6, 1.5f, 0), 0.03);
    drift_game_destroy(game);
}

TEST(a_dropped_file_is_played_and_a_bad_one_leaves_the_game_running)
{
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &log.logger;
    drift_app app;
    start(&app, FOLLOWED, &desc);
    send(&app, (drift_event){.type = DRIFT_EVENT_DROP,
                             .path = test_scratch_file("broken.glb", "glTF").text});
    run_frames(&app, 2, TICK);
    assert_contains(app.notice.text, "broken.glb");
    assert_int_equal(log.count, 1);
    named(app.game, "player");

    send(&app,
         (drift_event){
             .type = DRIFT_EVENT_DROP,
             .path = write_scene("other.json", "{'name': 'other', 'mesh': {'sphere': 1}}").text});
    run_frames(&app, 2, TICK);
    named(app.game, "other");
    assert_int_equal(drift_render_get_stats(app.stage.renderer).objects, 1);
    stop(&app);
}

TEST(a_missing_model_in_play_shows_a_box_and_is_reported_once)
{
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &log.logger;
    drift_app app;
    start(&app, "{'name': 'thing'}", &desc);
    drift_mesh_component mesh = drift_mesh_component_defaults();
    mesh.form = DRIFT_FORM_MODEL;
    mesh.model = drift_text_make(drift_game_entities(app.game), "lost.glb");
    drift_entity_set(drift_game_entities(app.game), named(app.game, "thing"),
                     &drift_mesh_component_schema, &mesh, NULL);
    run_frames(&app, 5, TICK);
    assert_int_equal(log.count, 1);
    assert_contains(log.last, "lost.glb");
    assert_int_equal(drift_render_get_stats(app.stage.renderer).visible, 1);
    stop(&app);
}

TEST(three_hundred_frames_of_play_allocate_nothing_and_create_no_pipeline)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_game_desc desc = drift_game_defaults();
    desc.allocator = &counter.allocator;
    drift_app app;
    start(&app,
          FOLLOWED
          ", {'transform': {'position': [9, 4, 0]}, 'collider': {'sphere': 1, 'restitution': 1}, "
          "'body': {}, 'mesh': {'sphere': 1}, 'material': {'alpha_mode': 'blend'}}",
          &desc);
    press(&app, DRIFT_KEY_W, true);
    run_frames(&app, 120, TICK);
    const long before = counter.allocations;
    const drift_vec3 start_place = place_of(app.game, "player");
    run_frames(&app, 300, TICK);
    assert_int_equal(counter.allocations, before);
    assert_int_equal(drift_render_get_stats(app.stage.renderer).pipelines_created_in_play, 0);
    assert_int_equal(drift_gpu_get_stats(app.stage.gpu).faults, 0);
    assert_near(start_place.z - place_of(app.game, "player").z, 20, 0.1);
    stop(&app);
    assert_true(before > 0);
    assert_int_equal(counter.live, 0);
}

static void touch(drift_app *app, uint32_t finger, bool down, drift_vec2 position,
                  drift_vec2 motion)
{
    send(app, (drift_event){.type = DRIFT_EVENT_TOUCH,
                            .finger = finger,
                            .down = down,
                            .position = position,
                            .motion = motion});
}

TEST(a_finger_on_the_left_walks_while_one_on_the_right_turns_or_taps_to_jump)
{
    drift_app app;
    start(&app, FOLLOWED, NULL);
    touch(&app, 7, true, (drift_vec2){200, 600}, (drift_vec2){0});
    touch(&app, 7, true, (drift_vec2){200, 200}, (drift_vec2){0, -400});
    run_frames(&app, 30, TICK);
    assert_vec3_near(place_of(app.game, "player"), drift_vec3_make(0, 0, -2), 0.08);

    // It keeps its job when it crosses to the other half.
    touch(&app, 8, true, (drift_vec2){800, 400}, (drift_vec2){0});
    touch(&app, 8, true, (drift_vec2){440, 400}, (drift_vec2){-360, 0});
    touch(&app, 8, false, (drift_vec2){440, 400}, (drift_vec2){0});
    touch(&app, 7, false, (drift_vec2){200, 200}, (drift_vec2){0});
    run_frames(&app, 10, TICK);
    assert_near(app.controls.look.heading, -1.25, 1e-5);
    assert_vec3_near(place_of(app.game, "player"), drift_vec3_make(0, 0, -2), 0.08);

    touch(&app, 9, true, (drift_vec2){1000, 400}, (drift_vec2){0});
    touch(&app, 9, false, (drift_vec2){1000, 400}, (drift_vec2){0});
    run_frames(&app, 10, TICK);
    assert_true(place_of(app.game, "player").y > 0.4f);
    stop(&app);
}

static void count_loss(drift_game *game)
{
    ++*(int *)drift_game_user(game);
}

TEST(a_lost_gpu_is_replaced_and_the_simulation_never_notices)
{
    int losses = 0;
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.lose_renderer = count_loss;
    desc.user = &losses;
    desc.logger = &log.logger;
    drift_app apps[2];
    for (int i = 0; i < 2; ++i) {
        start(&apps[i],
              FOLLOWED ", {'mesh': {'hull': [[0, 0, -3], [1, 0, -3], [0, 1, -3], [0, 0, -4]]}, "
                       "'material': {}}",
              &desc);
        press(&apps[i], DRIFT_KEY_A, true);
        run_frames(&apps[i], 5, TICK);
    }
    drift_gpu_lose(&apps[0].stage.gpu->common, "a test");
    run_frames(&apps[0], 5, TICK);
    run_frames(&apps[1], 5, TICK);
    assert_int_equal(losses, 1);
    assert_int_equal(fingerprint_of(apps[0].game), fingerprint_of(apps[1].game));
    const drift_gpu_stats after = drift_gpu_get_stats(apps[0].stage.gpu);
    assert_true(after.faults == 0 &&
                after.triangles == drift_gpu_get_stats(apps[1].stage.gpu).triangles);

    // One that is lost at every frame is given up in the end.
    drift_error error;
    do {
        drift_gpu_lose(&apps[0].stage.gpu->common, "a test");
    } while (drift_app_frame(&apps[0], TICK, &error) && losses < 100);
    assert_in_range(losses, 5, 20);
    assert_contains(error.message, "has not come back");
    stop(&apps[0]);
    stop(&apps[1]);
}

TEST(the_first_quality_suits_the_gpu)
{
    const char *const names[][3] = {
        [DRIFT_QUALITY_LOW] = {"Mali-G78", "ANGLE (Qualcomm, Adreno (TM) 640, OpenGL ES 3.2)",
                               "PowerVR Rogue"},
        [DRIFT_QUALITY_MEDIUM] = {"Intel(R) Iris(R) Xe Graphics", "Apple M1",
                                  "AMD Radeon Graphics"},
        [DRIFT_QUALITY_HIGH] = {"NVIDIA GeForce RTX 3060", "AMD Radeon RX 6700 XT", ""}};
    for (drift_quality quality = 0; quality < DRIFT_COUNT(names); ++quality) {
        for (int i = 0; i < 3; ++i) {
            assert_int_equal(drift_quality_for((drift_gpu_info){.device = names[quality][i]}),
                             quality);
        }
    }
    assert_int_equal(drift_quality_for((drift_gpu_info){.device = "NVIDIA", .software = true}),
                     DRIFT_QUALITY_LOW);
}

static void start_folder(drift_app *app)
{
    write_json("game/drift.json",
               "{'drift': 1, 'scene': 'one.json', 'actions': {'menu': 'escape'}}");
    write_scene("game/one.json", FOLLOWED);
    start(app, NULL, NULL);
    run_frames(app, 1, TICK / 2);
}

TEST(a_pause_or_slow_motion_changes_how_many_ticks_a_second_brings)
{
    drift_app app;
    start_folder(&app);
    assert_true(drift_game_set_time_scale(app.game, 0.25f, NULL));
    assert_false(drift_game_set_time_scale(app.game, -1, &(drift_error){0}));
    run_frames(&app, 60, TICK);
    assert_int_equal(drift_game_ticks(app.game), 15);

    drift_game_set_paused(app.game, true);
    const drift_scene_request restart = {DRIFT_SCENE_RESTART, ""};
    assert_true(drift_game_send(app.game, 0, &drift_scene_request_schema, &restart, NULL));
    const drift_entity player = named(app.game, "player");
    run_frames(&app, 60, TICK);
    assert_int_equal(drift_game_ticks(app.game), 15);

    drift_game_set_paused(app.game, false);
    drift_game_set_time_scale(app.game, 2, NULL);
    run_frames(&app, 1, TICK);
    assert_int_equal(drift_game_ticks(app.game), 17);
    assert_false(drift_entity_alive(drift_game_entities(app.game), player));

    drift_game_set_paused(app.game, true);
    drift_game_quit(app.game);
    run_frames(&app, 1, TICK);
    assert_true(app.finished);
    stop(&app);
}

TEST(a_menu_has_the_mouse_and_its_presses_never_reach_the_game)
{
    drift_app app;
    start_folder(&app);
    press(&app, DRIFT_MOUSE_LEFT, true);
    press(&app, DRIFT_KEY_D, true);
    run_frames(&app, 1, TICK);
    assert_true(drift_window_get_status(app.stage.window).mouse_captured);

    drift_game_set_paused(app.game, true);
    press(&app, DRIFT_MOUSE_LEFT, true);
    press(&app, DRIFT_KEY_W, true);
    press(&app, DRIFT_KEY_W, false);
    press(&app, DRIFT_KEY_SPACE, true);
    run_frames(&app, 1, TICK);
    assert_false(drift_window_get_status(app.stage.window).mouse_captured);

    drift_game_set_paused(app.game, false);
    run_frames(&app, 1, TICK);
    assert_true(drift_window_get_status(app.stage.window).mouse_captured);
    assert_near(drift_game_action(app.game, 0, "move").x, 1, 0);
    assert_near(drift_game_action(app.game, 0, "move").y, 0, 0);
    assert_near(drift_game_action(app.game, 0, "jump").x, 0, 0);
    press(&app, DRIFT_KEY_SPACE, false);
    press(&app, DRIFT_KEY_SPACE, true);
    run_frames(&app, 1, TICK);
    assert_true(drift_game_pressed(app.game, 0, "jump"));
    stop(&app);
}

TEST(a_game_that_binds_escape_gets_it_and_does_not_quit)
{
    drift_app app;
    start_folder(&app);
    press(&app, DRIFT_KEY_ESCAPE, true);
    run_frames(&app, 1, TICK);
    assert_true(drift_game_pressed(app.game, 0, "menu"));
    assert_false(app.finished);
    stop(&app);
}

TEST(a_scripts_menu_pauses_saves_and_changes_scene_from_the_frame_realm)
{
    write_json("game/drift.json",
               "{'drift': 1, 'scene': 'one.json', 'scripts': ['menu.drs'], 'actions': {'menu': "
               "'escape', 'next': 'n'}}");
    write_json("game/menu.drs",
               "import { loadScene, pause, paused, resume, save } from 'drift/game'\n"
               "import { tapped } from 'drift/input'\n"
               "fn interface() {\n"
               "    if input.tapped('menu') {\n"
               "        if game.paused() { game.resume() } else { game.pause() }\n"
               "    }\n"
               "    if input.tapped('next') {\n"
               "        game.save('menu')\n"
               "        game.loadScene('two.json')\n"
               "    }\n"
               "}\n");
    write_scene("game/one.json", FOLLOWED);
    write_scene("game/two.json", FOLLOWED);
    drift_game_desc desc = drift_game_defaults();
    desc.scripting = drift_scripting_defaults();
    drift_app app;
    start(&app, NULL, &desc);
    run_frames(&app, 1, TICK / 2);
    const drift_button buttons[] = {DRIFT_KEY_ESCAPE, DRIFT_KEY_N, DRIFT_KEY_ESCAPE};
    for (uint32_t i = 0; i < DRIFT_COUNT(buttons); ++i) {
        assert_int_equal(drift_game_ticks(app.game), i > 0);
        assert_int_equal(drift_game_slots(app.game).count, i > 1);
        press(&app, buttons[i], true);
        press(&app, buttons[i], false);
        run_frames(&app, 3, TICK);
    }
    assert_int_equal(drift_game_ticks(app.game), 3);
    assert_string_equal(drift_game_scene(app.game, 0), "two.json");
    assert_string_equal(drift_game_slot_failure(app.game), "");
    stop(&app);
}

// Returns how many frames the tick waited.
static uint32_t wait_for_scene(drift_app *app)
{
    uint32_t frames = 0;
    float share = 0;
    run_frames(app, 1, TICK);
    const uint64_t tick = drift_game_ticks(app->game);
    assert_int_equal(app->game->models.count, 0);
    for (; drift_game_loading(app->game) < 1; ++frames) {
        assert_true(drift_game_loading(app->game) >= share);
        assert_int_equal(drift_game_ticks(app->game), tick);
        assert_string_equal(drift_game_scene(app->game, 0), "one.json");
        share = drift_game_loading(app->game);
        run_frames(app, 1, TICK);
    }
    assert_string_equal(drift_game_scene(app->game, 0), "far/two.json");
    return frames;
}

TEST(the_tick_waits_while_a_scenes_models_are_read_and_its_render_settings_follow)
{
    write_json("game/far/a.gltf", FLOOR_MODEL);
    write_json("game/far/b.gltf", FLOOR_MODEL);
    write_json("game/c.gltf", FLOOR_MODEL);
    write_scene("game/part.json", "{'mesh': {'model': 'c.gltf'}}");
    write_json("game/far/two.json",
               "{'drift': 1, 'render': {'shadows': false}, 'entities': [{'mesh': {'model': "
               "'a.gltf'}, 'collider': {'model': 'b.gltf'}}, {'prefab': '../part.json'}]}");
    drift_app app;
    start_folder(&app);
    assert_true(drift_renderer_get_settings(app.stage.renderer).shadows);
    assert_true(drift_game_ask_for_scene(app.game, DRIFT_SCENE_CHANGE, "far/two.json", NULL));
    assert_true(wait_for_scene(&app) > 0);
    assert_int_equal(app.game->models.count, 3);
    assert_false(drift_renderer_get_settings(app.stage.renderer).shadows);
    drift_data save = drift_save_write(app.game, NULL);
    stop(&app);

    start_folder(&app);
    drift_store *store = drift_store_in_memory(NULL);
    assert_true(drift_store_set(store, "later", save.bytes, NULL));
    drift_game_keep_slots_in(app.game, store);
    assert_true(drift_game_ask_for_slot(app.game, DRIFT_SLOT_LOAD, "later", NULL));
    assert_true(wait_for_scene(&app) > 0);
    drift_data_release(&save);
    stop(&app);
}

// Of a model that has the file a.png as its colour.
static const drift_model *enter_pictured_scene(drift_app *app)
{
    drift_buffer model = {0};
    drift_buffer_print(
        &model,
        "{'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}], "
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}], %s",
        &FLOOR_MODEL[1]);
    write_json("game/far/a.gltf", model.bytes);
    drift_buffer_release(&model);
    start_folder(app);
    assert_true(drift_game_ask_for_scene(app->game, DRIFT_SCENE_CHANGE, "far/two.json", NULL));
    assert_true(wait_for_scene(app) > 0);
    return drift_game_model(app->game, "far/a.gltf", NULL);
}

TEST(the_pictures_of_a_scenes_models_are_decoded_before_it_starts)
{
    drift_image image = {.width = 1,
                         .height = 1,
                         .format = DRIFT_IMAGE_RGBA8,
                         .pixels = (uint8_t[]){10, 20, 30, 255}};
    write_scene("game/far/two.json", "{'mesh': {'model': 'a.gltf'}}");
    assert_true(drift_image_save(&image, test_scratch_path("game/far/a.png").text, NULL));
    drift_app app;
    assert_memory_equal(enter_pictured_scene(&app)->images[0].pixels, image.pixels, 4);
    stop(&app);
}

TEST(one_that_turns_out_to_be_damaged_becomes_the_magenta_check)
{
    const uint8_t magenta[] = {255, 0, 255, 255};
    write_scene("game/far/two.json", "{'mesh': {'model': 'a.gltf'}}");
    test_scratch_file("game/far/a.png", "\x89PNG\r\n\x1a\n and no more");
    drift_app app;
    assert_memory_equal(enter_pictured_scene(&app)->images[0].pixels, magenta, sizeof(magenta));
    stop(&app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tick_rate_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(between_ticks_things_are_shown_between_their_places),
        cmocka_unit_test(keys_and_sticks_move_the_player_and_a_tap_between_ticks_is_not_lost),
        cmocka_unit_test(a_game_adds_actions_and_replaces_built_in_ones),
        cmocka_unit_test(
            the_mouse_turns_the_view_only_while_captured_and_escape_frees_it_then_quits),
        cmocka_unit_test(a_following_camera_stays_in_front_of_a_wall),
        cmocka_unit_test(a_dropped_file_is_played_and_a_bad_one_leaves_the_game_running),
        cmocka_unit_test(a_missing_model_in_play_shows_a_box_and_is_reported_once),
        cmocka_unit_test(three_hundred_frames_of_play_allocate_nothing_and_create_no_pipeline),
        cmocka_unit_test(a_finger_on_the_left_walks_while_one_on_the_right_turns_or_taps_to_jump),
        cmocka_unit_test(a_lost_gpu_is_replaced_and_the_simulation_never_notices),
        cmocka_unit_test(the_first_quality_suits_the_gpu),
        cmocka_unit_test(a_pause_or_slow_motion_changes_how_many_ticks_a_second_brings),
        cmocka_unit_test(a_menu_has_the_mouse_and_its_presses_never_reach_the_game),
        cmocka_unit_test(a_scripts_menu_pauses_saves_and_changes_scene_from_the_frame_realm),
        cmocka_unit_test(a_game_that_binds_escape_gets_it_and_does_not_quit),
        cmocka_unit_test(
            the_tick_waits_while_a_scenes_models_are_read_and_its_render_settings_follow),
        cmocka_unit_test(the_pictures_of_a_scenes_models_are_decoded_before_it_starts),
        cmocka_unit_test(one_that_turns_out_to_be_damaged_becomes_the_magenta_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
