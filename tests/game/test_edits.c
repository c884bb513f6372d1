// Files that are edited while their game runs.
#include "drift/flow.h"
#include "drift/saving.h"
#include "game/app/app.h"
#include "game/desk.h"
#include "game/drawing/drawing.h"

#include <stdio.h>
#include <string.h>

TEST(only_what_an_edit_changed_is_set_and_a_restart_has_it_too)
{
    desk d;
    drift_game *game = start(&d, GROUND "," BALL("[1, 0, 0]"));
    run_ticks(game, 30, NULL);
    const drift_vec3 fallen = place_of(game, "ball");
    const drift_entity ball = named(game, "ball");
    edit_scene(game, "main.json",
               "{'name': 'new', 'parent': 'ball'}," BALL("[0, 1, 0], 'metallic': 1") "," GROUND);
    assert_true(drift_entity_equal(named(game, "ball"), ball));
    assert_true(drift_entity_equal(
        drift_entity_parent(drift_game_entities(game), named(game, "new")), ball));
    assert_vec3_near(place_of(game, "ball"), fallen, 0);
    assert_true(fallen.y < 4 && material_of(game, "ball").color.y == 1 &&
                material_of(game, "ball").metallic == 1);

    edit_scene(game, "main.json",
               "{'name': 'ball', 'transform': {'position': [0, 5, 0]}, 'body': {}, 'collider': "
               "{'box': [4, 4, 4]}, 'material': {'color': [0, 1, 0]}}," GROUND);
    assert_int_equal(drift_entity_count(drift_game_entities(game)), 2);
    assert_true(material_of(game, "ball").metallic == 0);
    run_ticks(game, 200, NULL);
    assert_near(place_of(game, "ball").y, 2, 0.02);
    assert_true(drift_game_restart(game, NULL));
    assert_true(place_of(game, "ball").y == 5 && material_of(game, "ball").color.y == 1);
    assert_int_equal(d.log.count, 0);
    drift_game_destroy(game);
}

TEST(nameless_entities_keep_their_places_and_what_play_destroyed_stays_gone)
{
#define AT(x) "{'transform': {'position': [" #x ", 0, 0]}, 'light': {}}"
    desk d;
    drift_game *game = start(&d, AT(1) "," AT(2) "," AT(3) ", {'name': 'coin', 'material': {}}");
    drift_entities *entities = drift_game_entities(game);
    drift_entity lamps[3];
    for (uint32_t i = 0; i < DRIFT_COUNT(lamps); ++i) {
        lamps[i] = drift_component_owner(entities, &drift_light_schema, i);
    }
    drift_entity_destroy(entities, named(game, "coin"));
    edit_scene(
        game, "main.json",
        AT(9) "," AT(3) "," AT(1) "," AT(8) ", {'name': 'coin', 'material': {'metallic': 1}}");
    const double expected[] = {1, 9, 3};
    for (uint32_t i = 0; i < DRIFT_COUNT(lamps); ++i) {
        assert_near(drift_entity_world_transform(entities, lamps[i]).position.x, expected[i], 0);
    }
    assert_int_equal(drift_entity_count(entities), 4);
    drift_game_destroy(game);
}

TEST(a_prefabs_edit_reaches_every_copy_but_for_what_overrides_it)
{
    desk d;
    write_scene("lamp.json", "{'name': 'bulb', 'material': {'roughness': 0.25}}");
    write_scene("more.json", "{'name': 'far', 'prefab': 'lamp.json'}");
    drift_game *game =
        start(&d, "{'name': 'a', 'prefab': 'lamp.json'}, {'name': 'b', 'prefab': 'lamp.json', "
                  "'overrides': {'bulb': {'material': {'roughness': 1}}}}");
    assert_true(drift_game_ask_for_scene(game, DRIFT_SCENE_ADD, "more.json", NULL));
    run_ticks(game, 1, NULL);
    edit_scene(game, "lamp.json",
               "{'name': 'shade'}, {'name': 'bulb', 'material': {'roughness': 0.75}}");
    assert_true(material_of(game, "a/bulb").roughness == 0.75f &&
                material_of(game, "far/bulb").roughness == 0.75f);
    assert_true(material_of(game, "b/bulb").roughness == 1);
    assert_true(drift_game_ask_for_scene(game, DRIFT_SCENE_UNLOAD, "more.json", NULL));
    run_ticks(game, 1, NULL);
    assert_int_equal(drift_entity_count(drift_game_entities(game)), 6);
    drift_game_destroy(game);
}

TEST(a_broken_edit_changes_nothing_and_is_taken_once_what_it_needs_has_come)
{
    desk d;
    drift_error error;
    drift_game *game = start(&d, TALLY);
    const uint64_t before = fingerprint_of(game);
    static const char *const broken[] = {"{'name': 'tally', 'Count': {'n': 5}}, {'lihgt': {}}",
                                         TALLY ", {", TALLY ", {'prefab': 'absent.json'}",
                                         TALLY ",\n{'Mark': {}}"};
    for (uint32_t i = 0; i < DRIFT_COUNT(broken); ++i) {
        write_scene("main.json", broken[i]);
        assert_false(drift_game_reload(game, &error));
        assert_contains(error.message, "main.json:");
        assert_int_equal(fingerprint_of(game), before);
    }
    write_json("main.json", "{'drift': 1, 'settings': {'sleep': false}}");
    assert_false(drift_game_reload(game, &error));
    assert_contains(error.message, "start the game again");
    write_scene("main.json", broken[DRIFT_COUNT(broken) - 1]);
    test_scratch_file("rules.drs", "import { Mark } from \"./marks\"\n" COUNTER(
                                       "n: f32", "2") "fn f(m: Mark) { }");
    assert_false(drift_game_reload(game, &error));
    run_ticks(game, 1, NULL);
    test_scratch_file("marks.drs", "component Mark { }");
    assert_true(drift_game_reload(game, NULL));
    run_ticks(game, 1, NULL);
    assert_near(total_of(game), 3, 0);
    assert_int_equal(drift_entity_count(drift_game_entities(game)), 2);
    drift_game_destroy(game);
}

static void refuse_scene(drift_game *game, const char *entities, const char *why)
{
    drift_error error;
    const uint64_t before = fingerprint_of(game);
    write_scene("main.json", entities);
    assert_false(drift_game_reload(game, &error));
    assert_contains(error.message, why);
    assert_int_equal(fingerprint_of(game), before);
}

TEST(an_edit_is_taken_whatever_play_has_destroyed)
{
#define COINS                                                                                      \
    "{'name': 'a', 'prefab': 'coin.json'}, {'name': 'b', 'prefab': 'coin.json'}, {'name': "        \
    "'bob', 'body': {}, 'collider': {'sphere': 1}}, {'name': 'post', 'collider': {'sphere': 1}}"
#define ROPE(more) ", {'name': 'rope', 'joint': {'type': 'ball', 'a': 'bob', 'b': 'post'}" more "}"
    desk d;
    write_scene("coin.json", "{'name': 'face', 'material': {}}");
    drift_game *game = start(&d, COINS ROPE(""));
    drift_entities *entities = drift_game_entities(game);
    drift_entity_destroy(entities, named(game, "a"));
    drift_entity_destroy(entities, named(game, "post"));
    run_ticks(game, 1, NULL);
    edit_scene(game, "coin.json", "{'name': 'face', 'material': {'metallic': 1}}, {'name': 'rim'}");
    assert_true(material_of(game, "b/face").metallic == 1);
    assert_false(drift_entity_find(entities, "a/rim").generation);
    edit_scene(game, "main.json",
               COINS ROPE(", 'material': {'metallic': 1}") ", {'name': 'flag', 'parent': 'post'}, "
                                                           "{'parent': 'flag'}");
    assert_true(material_of(game, "rope").metallic == 1);
    assert_int_equal(drift_entity_count(entities), 5);
    assert_true(drift_game_restart(game, NULL));
    assert_int_equal(drift_entity_count(entities), 11);
    drift_game_destroy(game);
}

TEST(an_entity_cannot_be_taken_out_while_another_names_it)
{
#define EYE "{'name': 'eye', 'camera': {'follow': 'hero'}}"
    desk d;
    drift_game *game = start(&d, "{'name': 'hero'}," EYE);
    refuse_scene(game, EYE, "no entity is called \"hero\"");
    refuse_scene(game, "{'name': 'heroine'}," EYE, "main.json:2:");
    drift_game_destroy(game);
}

TEST(a_file_that_is_empty_or_is_no_json_is_not_taken)
{
    desk d;
    drift_error error;
    write_json("rates.json", "{'step': 1}");
    write_scene("main.json", TALLY);
    test_scratch_file("rules.drs",
                      "import { open, number } from \"drift/json\"\n" COUNTER(
                          "n: f32", "json.number(json.open(\"rates.json\"), \"step\")"));
    drift_game *game = open_game(&d);
    run_ticks(game, 1, NULL);
    test_scratch_file("rules.drs", "");
    assert_true(drift_game_reload(game, NULL));
    run_ticks(game, 1, NULL);
    write_json("rates.json", "{'step': }");
    assert_false(drift_game_reload(game, &error));
    assert_contains(error.message, "rates.json:1:10");
    run_ticks(game, 1, NULL);
    write_json("rates.json", "\xEF\xBB\xBF{'step':\r\n10}\r\n");
    assert_true(drift_game_reload(game, NULL));
    run_ticks(game, 1, NULL);
    assert_near(total_of(game), 13, 0);
    assert_int_equal(d.log.count, 0);
    drift_game_destroy(game);
}

TEST(edits_reach_a_parked_place_and_a_kept_entity_and_a_save_outlasts_them)
{
#define HERO(metallic)                                                                             \
    "{'name': 'hero', 'kept': {}, 'Count': {}, 'material': {'metallic': " #metallic "}}"
#define ROOMS                                                                                      \
    ", {'name': 'hall', 'place': {}}, {'name': 'cellar', 'place': {}}, {'name': 'gem', "           \
    "'persistent': {}}"
    desk d;
    write_scene("two.json", HERO(0) ROOMS);
    drift_game *game = start(&d, HERO(0));
    assert_true(drift_game_ask_for_scene(game, DRIFT_SCENE_CHANGE, "two.json", NULL));
    run_ticks(game, 5, NULL);
    assert_true(drift_game_enter_place(game, named(game, "cellar"), NULL));
    drift_entity_destroy(drift_game_entities(game), named(game, "gem"));
    run_ticks(game, 5, NULL);
    edit_scene(game, "two.json",
               HERO(1) ROOMS
               ", {'name': 'vase', 'parent': 'hall', 'body': {}, 'collider': {'sphere': 1}}, "
               "{'name': 'ruby', 'persistent': {}}, {'name': 'attic', 'place': {}}");
    run_ticks(game, 5, NULL);
    assert_true(material_of(game, "hero").metallic == 1 && place_of(game, "vase").y == 0);
    assert_true(drift_entity_equal(drift_game_place(game), named(game, "cellar")));
    drift_data save = drift_save_write(game, NULL);
    drift_game_destroy(game);

    game = open_game(&d);
    assert_true(drift_save_read(game, "it", save.bytes, save.size, 0, NULL));
    assert_near(total_of(game), 15, 0);
    assert_true(named(game, "ruby").generation && material_of(game, "hero").metallic == 1);
    assert_false(drift_entity_find(drift_game_entities(game), "gem").generation);
    assert_int_equal(d.log.count, 0);
    drift_data_release(&save);
    drift_game_destroy(game);
}

// One triangle of 60 m, at that height.
static void write_floor(int height)
{
    char text[1024];
    const float corners[] = {-30, 0, 30, 30, 0, 30, 0, 0, -30};
    FILE *file = fopen(test_scratch_path("floor.bin").text, "wb");
    assert_int_equal(fwrite(corners, sizeof(corners), 1, file), 1);
    fclose(file);
    snprintf(text, sizeof(text),
             "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, "
             "'translation': [0, %d, 0]}],"
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'buffers': [{'uri': "
             "'floor.bin', 'byteLength': 36}], 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}]}",
             height);
    write_json("floor.gltf", text);
}

static void open_window(drift_app *app, desk *d, const char *entities)
{
    drift_game_destroy(start(d, entities));
    *app = (drift_app){.desc = d->desc,
                       .options = {.width = 64, .height = 36, .backend = DRIFT_GPU_NULL}};
    drift_app_listen(app);
    app->game = drift_game_create(&app->desc, NULL);
    drift_window_desc window = drift_window_defaults();
    window.headless = true;
    app->stage =
        (drift_stage){.options = &app->options, .window = drift_window_create(&window, NULL)};
    assert_true(drift_stage_prepare(&app->stage, app->game, NULL));
}

static void run_frames(drift_app *app, int count)
{
    for (int i = 0; i < count; ++i) {
        assert_true(drift_app_frame(app, 1.0001 / 60, NULL));
    }
}

static void close_window(drift_app *app)
{
    drift_game_destroy(app->game);
    drift_stage_close(&app->stage);
    drift_arena_release(&app->watcher.arena);
}

TEST(a_saved_model_changes_what_is_drawn_and_what_is_solid)
{
    desk d;
    drift_app app;
    write_floor(0);
    open_window(
        &app, &d,
        "{'mesh': {'model': 'floor.gltf'}, 'collider': {'model': 'floor.gltf'}}, {'name': 'ball', "
        "'transform': {'position': [0, 1, 0]}, 'body': {}, 'collider': {'sphere': 0.5}}");
    run_frames(&app, 60);
    assert_near(place_of(app.game, "ball").y, 0.5, 0.02);
    test_scratch_file("floor.gltf", "{");
    run_frames(&app, 5);
    assert_int_equal(app.problems.count, 1);
    write_floor(-1);
    run_frames(&app, 60);
    assert_int_equal(app.problems.count, 0);
    assert_near(place_of(app.game, "ball").y, -0.5, 0.02);
    assert_near(drift_game_bounds(app.game).max.y, -1, 0.001);
    close_window(&app);
}

TEST(a_window_takes_a_save_within_four_frames_and_shows_a_fault_until_the_next)
{
    desk d;
    drift_app app;
    open_window(&app, &d, TALLY);
    run_frames(&app, 10);
    test_scratch_file("rules.drs", COUNTER("n: f32", "nothing"));
    run_frames(&app, 10);
    assert_near(total_of(app.game), 20, 0);
    assert_true(app.problems.count == 1 && d.log.count == 1);
    assert_contains(app.problems.texts[0], "rules.drs:2:");

    test_scratch_file("rules.drs", COUNTER("n: f32", "1000") "fn draw() { assert(false) }");
    run_frames(&app, 4);
    assert_true(total_of(app.game) > 1000);
    run_frames(&app, 10);
    assert_true(app.problems.count == 1 && d.log.count == 2);
    assert_contains(app.problems.texts[0], "assertion");

    write_json(
        "drift.json",
        "{'drift': 1, 'scene': 'main.json', 'scripts': ['rules.drs'], 'actions': {'fire': ['f']}}");
    test_scratch_file("rules.drs", COUNTER("n: f32", "1"));
    run_frames(&app, 5);
    assert_true(app.problems.count == 0 && total_of(app.game) <= 5);
    assert_int_not_equal(drift_game_find_action(app.game, "fire"), DRIFT_NONE);
    close_window(&app);
}

TEST(a_missing_panorama_is_refused_at_each_save_and_from_a_script_ends_nothing)
{
    desk d;
    drift_app app;
    open_window(&app, &d, "{'environment': {}}");
    refuse_scene(app.game, "{'environment': {'panorama': 'lost.hdr'}}", "lost.hdr");
    refuse_scene(app.game, "{'environment': {'panorama': 'lost.hdr'}} ", "lost.hdr");
    write_scene("main.json", "{'environment': {}}");
    test_scratch_file("rules.drs", "system Set { update { for e in query<environment>() { "
                                   "e.environment.panorama = \"lost.hdr\" } } }");
    run_frames(&app, 8);
    assert_true(app.problems.count == 1 && d.log.count == 1);
    assert_contains(app.problems.texts[0], "lost.hdr");
    close_window(&app);
}

TEST(what_only_a_start_reads_starts_the_game_again_with_no_stale_problem)
{
    desk d;
    drift_app app;
    open_window(&app, &d, TALLY);
    run_frames(&app, 4);
    write_json("main.json", "{'drift': 1, 'settings': {'gravity': [0, -1, 0]}}");
    run_frames(&app, 4);
    assert_near(drift_game_settings(app.game).gravity.y, -1, 0);
    write_json("drift.json", "{'drift': 1, 'scene': 'main.json', 'layers': ['wall']}");
    write_scene("main.json", "{'name': 'wall', 'collider': {'sphere': 1, 'layers': ['wall']}}");
    run_frames(&app, 4);
    assert_true(named(app.game, "wall").generation && d.log.count == 0);
    close_window(&app);
}

static void expect_problem(drift_app *app, const char *words)
{
    run_frames(app, 10);
    assert_int_equal(app->problems.count, 1);
    assert_contains(app->problems.texts[0], words);
}

TEST(a_start_that_was_refused_is_tried_again_as_each_file_that_it_needs_is_mended)
{
    desk d;
    drift_app app;
    remove(test_scratch_path("floor.gltf").text);
    open_window(&app, &d, TALLY);
    run_frames(&app, 4);
    write_json("drift.json", "{'drift': 1, 'scene': 'next.json', 'scripts': ['new.drs']}");
    expect_problem(&app, "no file \"next.json\"");
    write_scene("next.json", "{'name': 'floor', 'Flat': {}, 'mesh': {'model': 'floor.gltf'}}");
    expect_problem(&app, "no file \"new.drs\"");
    test_scratch_file("new.drs", "component Flat { slip }");
    expect_problem(&app, "new.drs:1:");
    test_scratch_file("new.drs", "component Flat { }");
    expect_problem(&app, "floor.gltf");
    assert_near(total_of(app.game), 44, 0);

    write_floor(0);
    run_frames(&app, 10);
    assert_true(app.problems.count == 0 && named(app.game, "floor").generation);
    close_window(&app);
}

TEST(problems_past_those_that_are_shown_are_logged_once_too)
{
    static const char *const messages[] = {"one", "two", "three", "four", "five"};
    test_logger log;
    test_logger_start(&log);
    drift_problems problems = {.next = &log.logger};
    for (uint32_t i = 0; i < 3 * DRIFT_COUNT(messages); ++i) {
        drift_problems_hear(&problems, DRIFT_LOG_ERROR, messages[i % DRIFT_COUNT(messages)]);
    }
    assert_int_equal(log.count, DRIFT_COUNT(messages));
}

TEST(a_file_beside_a_model_is_watched_too)
{
    desk d;
    drift_app app;
    write_floor(0);
    open_window(&app, &d, "{'mesh': {'model': 'floor.gltf'}}");
    run_frames(&app, 5);
    assert_int_equal(drift_models_version(app.game, "floor.gltf"), 0);
    const float corners[] = {0, 7, 0, 0, 7, 1, 1, 7, 0, 0};
    assert_true(
        drift_file_write(test_scratch_path("floor.bin").text, corners, sizeof(corners), NULL));
    run_frames(&app, 10);
    assert_near(drift_game_bounds(app.game).max.y, 7, 0.001);
    assert_int_equal(drift_models_version(app.game, "floor.gltf"), 1);
    close_window(&app);
}

TEST(a_saved_panorama_takes_the_place_of_the_last)
{
    desk d;
    drift_app app;
    test_scratch_file("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n@@@\x81@@@\x81");
    open_window(&app, &d, "{'environment': {'panorama': 'sky.hdr'}}");
    run_frames(&app, 1);
    const drift_game_drawer *drawer = drift_game_module_data(app.game, &drift_drawing_module);
    const drift_texture *sky = &drawer->panorama;
    const drift_texture first = *sky;
    run_frames(&app, 8);
    assert_true(first.generation);
    assert_memory_equal(sky, &first, sizeof(first));
    test_scratch_file("sky.hdr", "#?RADIANCE\n");
    run_frames(&app, 8);
    assert_int_equal(app.problems.count, 1);
    assert_memory_equal(sky, &first, sizeof(first));
    test_scratch_file("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n@@@\x82@@@\x82");
    run_frames(&app, 8);
    assert_true(app.problems.count == 0 && sky->generation);
    assert_memory_not_equal(sky, &first, sizeof(first));
    close_window(&app);
}

static uint32_t faces_baked_in(drift_app *app, uint32_t frames)
{
    uint32_t faces = 0;
    for (uint32_t frame = 0; frame < frames; ++frame) {
        run_frames(app, 1);
        faces += drift_render_get_stats(app->stage.renderer).probe_faces_drawn;
    }
    return faces;
}

TEST(probes_and_grids_bake_again_in_another_place_or_scene_and_after_an_edit)
{
#define PROBED "'reflection_probe': {}, 'probe_grid': {'spacing': 10, 'bounces': 1}"
#define ROOM(name) "{'name': '" name "', 'place': {}}, {'parent': '" name "', " PROBED "}"
    const uint32_t both = 12;
    desk d;
    drift_app app;
    open_window(&app, &d, ROOM("hall") "," ROOM("cellar"));
    run_frames(&app, 2);
    assert_int_equal(faces_baked_in(&app, 3), 0);
    assert_true(drift_game_enter_place(app.game, named(app.game, "cellar"), NULL));
    assert_int_equal(faces_baked_in(&app, 3), both);
    write_scene("main.json", ROOM("hall") "," ROOM("cellar") "," GROUND);
    assert_int_equal(faces_baked_in(&app, 10), both);

    const char *const scenes[] = {"cave.json", "tower.json"};
    for (uint32_t i = 0; i < DRIFT_COUNT(scenes); ++i) {
        write_scene(scenes[i], "{" PROBED "}");
        assert_true(drift_game_ask_for_scene(app.game, DRIFT_SCENE_CHANGE, scenes[i], NULL));
        assert_int_equal(faces_baked_in(&app, 3), both);
    }
    close_window(&app);
}

TEST(a_fault_in_start_is_shown_and_mending_it_starts_the_game_again)
{
    desk d;
    drift_app app;
    open_window(&app, &d, TALLY);
    drift_game_destroy(app.game);
    test_scratch_file("rules.drs", "fn start() { assert(false) }\n" COUNTER("n: f32", "1"));
    app.game = drift_game_create(&app.desc, NULL);
    assert_true(drift_stage_prepare(&app.stage, app.game, NULL));
    run_frames(&app, 20);
    assert_true(app.problems.count == 1 && total_of(app.game) == 20);
    assert_contains(app.problems.texts[0], "rules.drs:1:14");
    test_scratch_file("rules.drs", "fn start() { }\n" COUNTER("n: f32", "1"));
    run_frames(&app, 5);
    assert_true(app.problems.count == 0 && total_of(app.game) <= 5);
    close_window(&app);
}

#define LAMP(root, parts)                                                                          \
    "{'drift': 1, 'root': 'post', 'entities': [{'name': 'post', " root "}" parts "]}"
#define PART(name, red) ", {'name': '" name "', 'material': {'color': [" red ", 0, 0]}}"

// Each digit counts the children whose red is that many tenths.
static void assert_parts(drift_game *game, drift_entity root, int expected)
{
    const drift_entities *entities = drift_game_entities(game);
    double sum = 0;
    for (drift_entity child = drift_entity_first_child(entities, root); child.generation;
         child = drift_entity_next_sibling(entities, child)) {
        drift_surface material;
        drift_entity_get(entities, child, &drift_surface_schema, &material);
        sum += pow(10, round(10 * material.color.x) - 1);
    }
    assert_near(sum, expected, 0.01);
}

TEST(copies_that_were_placed_in_play_follow_their_prefab_and_stay_where_they_are)
{
    desk d;
    write_json("lamp.json",
               LAMP("'transform': {'scale': [2, 2, 2]}", PART("bulb", "0.1") PART("shade", "0.2")));
    write_scene("main.json", "");
    test_scratch_file(
        "rules.drs", "import { placeNamed } from \"drift/entities\"\n"
                     "fn start() { entities.placeNamed(\"lamp.json\", vec3(4, 0, 0), \"early\") }");
    drift_game *game = open_game(&d);
    drift_entities *entities = drift_game_entities(game);
    drift_transform place;
    drift_entity_get(entities, named(game, "early"), &drift_transform_schema, &place);
    assert_true(place.position.x == 4 && place.scale.x == 2);
    const drift_entity nameless = drift_game_spawn(game, "lamp.json", NULL, NULL, NULL);
    const drift_entity smashed = drift_game_spawn(game, "lamp.json", "smashed", NULL, NULL);
    drift_entity_destroy(entities, named(game, "smashed/bulb"));
    const drift_entity stranger = drift_entity_create(entities, NULL, NULL); // in the bulb's slot

    write_json("lamp.json", LAMP("'transform': {'position': [9, 9, 9], 'scale': [3, 3, 3]}",
                                 PART("cord", "0.4") PART("bulb", "0.3")));
    assert_true(drift_game_reload(game, NULL));
    assert_parts(game, nameless, 1100);
    assert_parts(game, smashed, 1000);
    assert_false(drift_entity_has(entities, stranger, &drift_surface_schema));
    drift_entity_get(entities, named(game, "early"), &drift_transform_schema, &place);
    assert_true(place.position.x == 4 && place.scale.x == 3);

    const uint64_t before = fingerprint_of(game);
    write_json("lamp.json", LAMP("'transform': {}", PART("cord", "0.4") PART("bulb", "7")));
    assert_false(drift_game_reload(game, &(drift_error){0}));
    assert_int_equal(fingerprint_of(game), before);
    test_scratch_file("rules.drs", "fn other() { }");
    write_json("lamp.json", LAMP("'kept': {}", PART("cord", "0.5") PART("bulb", "0.3")));
    assert_true(drift_game_reload(game, NULL));
    assert_parts(game, nameless, 10100);
    assert_true(drift_game_restart(game, NULL));
    assert_parts(game, named(game, "early"), 10100);
    assert_near(place_of(game, "early").x, 4, 0);
    assert_near(material_of(game, "early/cord").color.x, 0.5, 0);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_an_edit_changed_is_set_and_a_restart_has_it_too),
        cmocka_unit_test(nameless_entities_keep_their_places_and_what_play_destroyed_stays_gone),
        cmocka_unit_test(a_prefabs_edit_reaches_every_copy_but_for_what_overrides_it),
        cmocka_unit_test(a_broken_edit_changes_nothing_and_is_taken_once_what_it_needs_has_come),
        cmocka_unit_test(an_edit_is_taken_whatever_play_has_destroyed),
        cmocka_unit_test(an_entity_cannot_be_taken_out_while_another_names_it),
        cmocka_unit_test(a_file_that_is_empty_or_is_no_json_is_not_taken),
        cmocka_unit_test(edits_reach_a_parked_place_and_a_kept_entity_and_a_save_outlasts_them),
        cmocka_unit_test(a_saved_model_changes_what_is_drawn_and_what_is_solid),
        cmocka_unit_test(a_window_takes_a_save_within_four_frames_and_shows_a_fault_until_the_next),
        cmocka_unit_test(a_missing_panorama_is_refused_at_each_save_and_from_a_script_ends_nothing),
        cmocka_unit_test(what_only_a_start_reads_starts_the_game_again_with_no_stale_problem),
        cmocka_unit_test(
            a_start_that_was_refused_is_tried_again_as_each_file_that_it_needs_is_mended),
        cmocka_unit_test(problems_past_those_that_are_shown_are_logged_once_too),
        cmocka_unit_test(a_file_beside_a_model_is_watched_too),
        cmocka_unit_test(a_saved_panorama_takes_the_place_of_the_last),
        cmocka_unit_test(probes_and_grids_bake_again_in_another_place_or_scene_and_after_an_edit),
        cmocka_unit_test(a_fault_in_start_is_shown_and_mending_it_starts_the_game_again),
        cmocka_unit_test(
            copies_that_were_placed_in_play_follow_their_prefab_and_stay_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
