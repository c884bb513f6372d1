// From scene to scene, and saves that know the way.
#include "drift/replay.h"
#include "drift/saving.h"
#include "game/app/rollback_check.h"
#include "game/flow/flow.h"
#include "game/support.h"

#include <stdio.h>

#define AT(x) "'transform': {'position': [" #x ", 0, 0]}"
#define HERO(x)                                                                                    \
    "{'name': 'hero', 'kept': {}, 'character': {'player': 0}, " AT(x) "}, {'parent': 'hero'}"
#define COINS                                                                                      \
    "{'name': 'coin', 'persistent': {}, " AT(1) "}, {'name': 'gem', 'persistent': {}, " AT(2) "}"

static void write_game(void)
{
    write_json("game/drift.json",
               "{'drift': 1, 'scene': 'one.json', 'render': {'shadow_size': 512}}");
    write_json("game/one.json",
               "{'drift': 1, 'render': {'shadow_size': 1024}, 'entities': [" GROUND
               "," HERO(0) "," COINS ", {'name': 'cart', " AT(
                   7) "}, {'name': 'key', 'kept': {}, 'parent': 'cart', " AT(1) "}]}");
    write_scene("game/levels/two.json",
                GROUND "," HERO(20) "," COINS ", {'name': 'eye', 'camera': {'follow': 'hero'}},"
                                    "{'name': 'sword'}, {'name': 'blade', 'parent': 'sword'}");
    write_scene("game/levels/three.json", GROUND "," COINS);
    write_scene(
        "game/shop.json",
        "{'name': 'stall', 'persistent': {}}, {'parent': 'stall'}, {'name': 'map', 'kept': {}}");
}

static void go(drift_game *game, drift_scene_deed deed, const char *scene)
{
    assert_true(drift_game_ask_for_scene(game, deed, scene, NULL));
    run_ticks(game, 1, NULL);
}

static bool has(const drift_game *game, const char *name)
{
    return drift_entity_find(game->entities, name).generation;
}

static void move_to(drift_game *game, const char *name, double x)
{
    drift_transform place = drift_transform_defaults();
    place.position.x = x;
    assert_true(
        drift_entity_set(game->entities, named(game, name), &drift_transform_schema, &place, NULL));
}

static void note_start(drift_game *game, const drift_scene_start *scene)
{
    drift_buffer_print(drift_game_user(game), "%s%s%s ", scene->added ? "+" : "", scene->name,
                       scene->restored ? "*" : "");
}

static drift_game *open_heard(drift_buffer *heard, test_logger *log)
{
    drift_game_desc desc = drift_game_defaults();
    desc.user = heard;
    desc.scene_started = note_start;
    return open_folder(&desc, log);
}

TEST(a_change_keeps_only_what_is_kept_and_that_stands_in_for_its_namesake)
{
    write_game();
    drift_buffer heard = {0};
    drift_game *game = open_heard(&heard, NULL);
    const drift_entity walker = named(game, "hero");
    const drift_entity stray = drift_entity_create(game->entities, NULL, NULL);
    run_ticks(game, 1, NULL);
    assert_int_equal(drift_game_render_settings(game).shadow_size, 1024);
    go(game, DRIFT_SCENE_CHANGE, "./levels/two.json");
    assert_string_equal(drift_game_scene(game, 0), "levels/two.json");
    assert_int_equal(drift_game_render_settings(game).shadow_size, 512);
    assert_false(has(game, "cart") || drift_entity_alive(game->entities, stray));
    assert_near(place_of(game, "key").x, 8, 0);
    assert_near(place_of(game, "hero").x, 20, 1e-4);
    drift_camera_component camera;
    drift_entity_get(game->entities, named(game, "eye"), &drift_camera_component_schema, &camera);
    assert_true(drift_entity_equal(camera.follow, walker));
    uint32_t count;
    const drift_made_entity *made = drift_ledger_made(drift_flow_of(game), 0, &count);
    assert_int_equal(count, 8);
    assert_true(drift_entity_equal(made[1].entity, walker) && made[1].stands_in);
    assert_true(drift_entity_equal(made[4].entity, named(game, "gem")) && !made[4].stands_in);

    drift_entity_destroy(game->entities, named(game, "coin"));
    move_to(game, "hero", 3);
    go(game, DRIFT_SCENE_RESTART, NULL);
    assert_true(has(game, "coin") && drift_entity_equal(named(game, "hero"), walker));
    assert_near(place_of(game, "hero").x, 20, 1e-4);
    assert_int_equal(drift_entity_count(game->entities), 9);
    assert_int_equal(drift_world_count(drift_game_world(game)).bodies, 2);
    assert_string_equal(heard.bytes, "one.json levels/two.json levels/two.json ");

    assert_true(drift_game_restart(game, NULL));
    run_ticks(game, 1, NULL);
    assert_int_equal(drift_game_render_settings(game).shadow_size, 1024);
    drift_game_destroy(game);
    drift_buffer_release(&heard);
}

TEST(what_has_fallen_comes_back_at_rest)
{
    write_json("game/drift.json", "{'drift': 1, 'scene': 'void.json'}");
    write_scene(
        "game/void.json",
        HERO(0) ", {'name': 'ball', 'kept': {}, 'collider': {'sphere': 1}, 'body': {}, " AT(9) "}");
    drift_game *game = open_folder(NULL, NULL);
    run_ticks(game, 1, NULL);
    const float first_drops[] = {place_of(game, "hero").y, place_of(game, "ball").y};
    run_ticks(game, 60, NULL);
    assert_true(place_of(game, "hero").y < -4 && place_of(game, "ball").y < -4);
    go(game, DRIFT_SCENE_RESTART, NULL);
    assert_near(place_of(game, "hero").y, first_drops[0], 1e-6);
    assert_near(place_of(game, "ball").y, first_drops[1], 1e-6);
    drift_game_destroy(game);
}

TEST(an_added_scene_is_unloaded_alone)
{
    write_game();
    drift_buffer heard = {0};
    test_logger log;
    drift_game *game = open_heard(&heard, &log);
    const uint32_t before = drift_entity_count(game->entities);
    go(game, DRIFT_SCENE_ADD, "shop.json");
    go(game, DRIFT_SCENE_ADD, "shop.json");
    assert_string_equal(drift_game_scene(game, 1), "shop.json");
    assert_int_equal(drift_entity_count(game->entities), before + 3);
    go(game, DRIFT_SCENE_UNLOAD, "shop.json");
    assert_null(drift_game_scene(game, 1));
    assert_true(has(game, "map") && has(game, "cart"));
    assert_int_equal(drift_entity_count(game->entities), before + 1);
    go(game, DRIFT_SCENE_ADD, "shop.json");
    assert_int_equal(drift_entity_count(game->entities), before + 3);
    assert_string_equal(heard.bytes, "one.json +shop.json +shop.json ");
    assert_int_equal(log.count, 0);
    go(game, DRIFT_SCENE_UNLOAD, "one.json");
    assert_contains(log.last, "it is the present scene");
    go(game, DRIFT_SCENE_UNLOAD, "levels/two.json");
    assert_contains(log.last, "it has not been added");
    drift_game_destroy(game);
    drift_buffer_release(&heard);
}

TEST(a_missing_or_faulty_scene_is_named_and_the_game_runs_on_untouched)
{
    static const char *const faults[][2] = {
        {"{'lihgt': {}}", "bad.json:2:2: there is no component \"lihgt\""},
        {"{'mesh': {'model': 'absent.glb'}}", "bad.json:2:1: "},
        {"{'kept': {}}", "bad.json:2:1: a kept entity needs a name"},
        {"{'persistent': {}}", "bad.json:2:1: a persistent entity needs a name"},
    };
    write_game();
    for (uint32_t i = 0; i < DRIFT_COUNT(faults); ++i) {
        test_logger log;
        drift_game *game = open_folder(NULL, &log);
        drift_game *twin = open_folder(NULL, NULL);
        drift_error error;
        assert_false(drift_game_ask_for_scene(game, DRIFT_SCENE_CHANGE, "levels/too.json", &error));
        assert_contains(error.message, "did you mean \"levels/two.json\"?");
        write_scene("game/bad.json", faults[i][0]);
        go(game, DRIFT_SCENE_CHANGE, "bad.json");
        run_ticks(twin, 1, NULL);
        assert_int_equal(log.count, 1);
        assert_contains(log.last, faults[i][1]);
        assert_int_equal(fingerprint_of(game), fingerprint_of(twin));
        drift_game_destroy(game);
        drift_game_destroy(twin);
    }
}

TEST(a_game_that_stays_in_its_scene_has_the_fingerprint_of_one_with_no_flow)
{
    write_json("game/drift.json", "{'drift': 1, 'scene': 'still.json'}");
    write_scene("game/still.json", GROUND "," PLAYER);
    drift_game *game = open_folder(NULL, NULL);
    drift_game *plain = make_game(GROUND "," PLAYER, NULL);
    run_ticks(game, 3, NULL);
    run_ticks(plain, 3, NULL);
    assert_int_equal(fingerprint_of(game), fingerprint_of(plain));
    drift_data checkpoint = drift_checkpoint_write(plain, NULL);
    go(game, DRIFT_SCENE_RESTART, NULL);
    assert_true(drift_checkpoint_read(game, "plain", checkpoint.bytes, checkpoint.size, NULL));
    assert_int_equal(fingerprint_of(game), fingerprint_of(plain));
    drift_data_release(&checkpoint);
    drift_game_destroy(game);
    drift_game_destroy(plain);
}

static drift_game *reload(drift_game *game, drift_buffer *heard, test_logger *log)
{
    const uint64_t before = fingerprint_of(game);
    drift_data save = drift_save_write(game, NULL);
    assert_int_equal(fingerprint_of(game), before);
    drift_game_destroy(game);
    heard->size = 0;
    game = open_heard(heard, log);
    assert_true(
        drift_save_read(game, "slot", save.bytes, save.size, DRIFT_SAVE_ACCEPT_PATCHES, NULL));
    drift_data_release(&save);
    return game;
}

TEST(a_save_comes_back_in_its_scenes_with_what_was_taken_and_kept_on_the_way)
{
    write_game();
    drift_buffer heard = {0};
    test_logger log;
    drift_game *game = open_heard(&heard, &log);
    drift_entity_destroy(game->entities, named(game, "gem"));
    go(game, DRIFT_SCENE_CHANGE, "levels/two.json");
    drift_entity_set(game->entities, named(game, "sword"), &drift_kept_schema, NULL, NULL);
    drift_entity_destroy(game->entities, named(game, "key"));
    go(game, DRIFT_SCENE_CHANGE, "levels/three.json");
    go(game, DRIFT_SCENE_ADD, "shop.json");
    drift_entity_destroy(game->entities, named(game, "coin"));
    move_to(game, "hero", 5);
    move_to(game, "stall", 6);
    const uint32_t count = drift_entity_count(game->entities);
    for (int again = 0; again < 2; ++again) {
        game = reload(game, &heard, &log);
        run_ticks(game, 1, NULL);
        assert_string_equal(heard.bytes, "levels/three.json* +shop.json* ");
        assert_true(has(game, "gem") && has(game, "blade") && has(game, "map"));
        assert_false(has(game, "coin") || has(game, "key") || has(game, "eye"));
        assert_near(place_of(game, "hero").x, 5, 1e-4);
        assert_near(place_of(game, "stall").x, 6, 0);
        assert_int_equal(drift_entity_count(game->entities), count);
        assert_int_equal(log.count, 0);
    }
    drift_game_destroy(game);
    drift_buffer_release(&heard);
}

TEST(a_save_made_on_asking_for_a_scene_goes_on_to_it)
{
    write_game();
    drift_buffer heard = {0};
    drift_game *game = open_heard(&heard, NULL);
    go(game, DRIFT_SCENE_ADD, "shop.json");
    go(game, DRIFT_SCENE_UNLOAD, "shop.json");
    assert_true(drift_game_ask_for_scene(game, DRIFT_SCENE_CHANGE, "levels/two.json", NULL));
    game = reload(game, &heard, NULL);
    run_ticks(game, 1, NULL);
    assert_string_equal(heard.bytes, "levels/two.json ");
    assert_true(has(game, "map") && !has(game, "stall"));
    drift_game_destroy(game);
    drift_buffer_release(&heard);
}

TEST(a_save_takes_a_patch_of_its_scene_and_is_refused_once_that_has_gone)
{
    write_game();
    drift_game *game = open_folder(NULL, NULL);
    go(game, DRIFT_SCENE_CHANGE, "levels/three.json");
    move_to(game, "coin", 4);
    drift_data save = drift_save_write(game, NULL);
    drift_game_destroy(game);

    const test_path path = write_scene("game/levels/three.json",
                                       "{'name': 'coin', 'persistent': {}, " AT(
                                           8) "}, {'name': 'gem', 'persistent': {}, " AT(9) "}");
    game = open_folder(NULL, NULL);
    assert_true(
        drift_save_read(game, "slot", save.bytes, save.size, DRIFT_SAVE_ACCEPT_PATCHES, NULL));
    assert_near(place_of(game, "coin").x, 4, 0);
    assert_near(place_of(game, "gem").x, 9, 0);
    drift_game_destroy(game);

    assert_int_equal(remove(path.text), 0);
    game = open_folder(NULL, NULL);
    const uint64_t before = fingerprint_of(game);
    drift_error error;
    assert_false(
        drift_save_read(game, "slot", save.bytes, save.size, DRIFT_SAVE_ACCEPT_PATCHES, &error));
    assert_contains(error.message, "there is no file \"levels/three.json\"");
    assert_int_equal(fingerprint_of(game), before);
    drift_game_destroy(game);
    drift_data_release(&save);
}

TEST(slots_are_keys_that_are_listed_and_erased)
{
    write_game();
    test_logger log;
    drift_game *game = open_folder(NULL, &log);
    assert_false(drift_game_ask_for_slot(game, DRIFT_SLOT_SAVE, "", &(drift_error){0}));
    drift_game_ask_for_slot(game, DRIFT_SLOT_SAVE, "b", NULL);
    drift_game_ask_for_slot(game, DRIFT_SLOT_SAVE, "c", NULL);
    drift_game_attend_to_slots(game);
    drift_game_ask_for_slot(game, DRIFT_SLOT_SAVE, "../a", NULL);
    drift_game_ask_for_slot(game, DRIFT_SLOT_ERASE, "b", NULL);
    for (int attended = 0; attended < 2; ++attended) {
        const drift_store_keys slots = drift_game_slots(game);
        assert_int_equal(slots.count, 2);
        assert_string_equal(slots.keys[0], "../a");
        assert_string_equal(slots.keys[1], "c");
        drift_game_attend_to_slots(game);
        assert_string_equal(drift_game_slot_failure(game), "");
    }
    drift_game_ask_for_slot(game, DRIFT_SLOT_LOAD, "b", NULL);
    drift_game_attend_to_slots(game);
    assert_string_equal(drift_game_slot_failure(game), "b: there is no such save");
    drift_game_keep_slots_in(game, NULL);
    drift_game_ask_for_slot(game, DRIFT_SLOT_SAVE, "b", NULL);
    drift_game_attend_to_slots(game);
    assert_contains(log.last, "a game needs an id");
    drift_game_destroy(game);
}

enum {
    TOUR_TICKS = 40,
    JUMP_STEP = 30,
};

static void tour(drift_game *game)
{
    switch (drift_game_ticks(game)) {
    case 4:
        drift_game_ask_for_scene(game, DRIFT_SCENE_CHANGE, "levels/two.json", NULL);
        break;
    case 6:
        drift_game_ask_for_scene(game, DRIFT_SCENE_ADD, "shop.json", NULL);
        break;
    case 10:
        drift_game_ask_for_slot(game, DRIFT_SLOT_SAVE, "tour", NULL);
        break;
    case 22:
        drift_game_ask_for_scene(game, DRIFT_SCENE_UNLOAD, "shop.json", NULL);
        drift_game_ask_for_scene(game, DRIFT_SCENE_RESTART, NULL, NULL);
        break;
    default:
        break;
    }
    if (drift_game_pressed(game, 0, "jump")) {
        drift_game_ask_for_slot(game, DRIFT_SLOT_LOAD, "tour", NULL);
    }
}

TEST(scenes_and_slots_survive_rollback_and_a_replay_writes_no_save)
{
    write_game();
    drift_game_desc desc = drift_game_defaults();
    desc.tick = tour;
    drift_game *game = open_folder(&desc, NULL);
    drift_recorder *recorder = drift_recorder_create(game, 8, NULL);
    drift_rollback_check check;
    drift_rollback_check_begin(&check, game, 8);
    for (uint32_t step = 0; step < TOUR_TICKS; ++step) {
        const drift_input input = {.actions[0] = {{1, 0}, {step == JUMP_STEP, 0}}};
        drift_game_attend_to_slots(game);
        drift_rollback_check_before_step(&check);
        drift_recorder_step(recorder, &input);
        assert_true(drift_rollback_check_after_step(&check, &input, NULL));
    }
    // Loaded once, to just after tick 10.
    assert_int_equal(drift_game_ticks(game), 11 + TOUR_TICKS - JUMP_STEP - 1);
    assert_string_equal(drift_game_scene(game, 1), "shop.json");
    drift_data recording = drift_recorder_write(recorder, NULL);

    drift_game *viewer = open_folder(&desc, NULL);
    drift_replay *replay = drift_replay_read(viewer, "tour", recording.bytes, recording.size, NULL);
    for (uint32_t step = 0; step < TOUR_TICKS; ++step) {
        assert_true(drift_replay_step(replay, NULL));
        drift_game_attend_to_slots(viewer);
    }
    assert_null(drift_replay_get_status(replay).divergence);
    assert_false(drift_replay_get_status(replay).approximate);
    assert_int_equal(fingerprint_of(viewer), fingerprint_of(game));
    assert_int_equal(drift_game_slots(viewer).count, 0);
    assert_true(drift_replay_seek(replay, 25, NULL));
    assert_null(drift_game_scene(viewer, 1));
    assert_null(drift_replay_get_status(replay).divergence);
    drift_replay_destroy(replay);
    drift_recorder_destroy(recorder);
    drift_rollback_check_end(&check);
    drift_data_release(&recording);
    drift_game_destroy(viewer);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_keeps_only_what_is_kept_and_that_stands_in_for_its_namesake),
        cmocka_unit_test(what_has_fallen_comes_back_at_rest),
        cmocka_unit_test(an_added_scene_is_unloaded_alone),
        cmocka_unit_test(a_missing_or_faulty_scene_is_named_and_the_game_runs_on_untouched),
        cmocka_unit_test(a_game_that_stays_in_its_scene_has_the_fingerprint_of_one_with_no_flow),
        cmocka_unit_test(a_save_comes_back_in_its_scenes_with_what_was_taken_and_kept_on_the_way),
        cmocka_unit_test(a_save_made_on_asking_for_a_scene_goes_on_to_it),
        cmocka_unit_test(a_save_takes_a_patch_of_its_scene_and_is_refused_once_that_has_gone),
        cmocka_unit_test(slots_are_keys_that_are_listed_and_erased),
        cmocka_unit_test(scenes_and_slots_survive_rollback_and_a_replay_writes_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
