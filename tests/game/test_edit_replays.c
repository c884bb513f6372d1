// Recordings of a game whose files were edited as it ran.
#include "base/archive.h"
#include "drift/replay.h"
#include "game/desk.h"

#include <stdio.h>
#include <string.h>

static void record(drift_recorder *recorder, int ticks)
{
    for (int i = 0; i < ticks; ++i) {
        drift_recorder_step(recorder, NULL);
    }
}

TEST(a_replay_holds_its_edits_and_verifies_whatever_the_files_now_say)
{
#define READING(step)                                                                              \
    "import { open, number } from \"drift/json\"\ntask start() { while true { await "              \
    "fixedTime(" step ") } }\n"
    desk d;
    write_json("rates.json", "{'step': 1}");
    write_scene("main.json", GROUND "," BALL("[1, 0, 0]") "," TALLY);
    test_scratch_file("rules.drs",
                      READING("1")
                          COUNTER("n: f32", "json.number(json.open(\"rates.json\"), \"step\")"));
    drift_game *game = open_game(&d);
    drift_recorder *recorder = drift_recorder_create(game, 7, NULL);
    record(recorder, 10);
    write_json("rates.json", "{'step': 10}");
    assert_true(drift_game_reload(game, NULL));
    record(recorder, 10);
    test_scratch_file(
        "rules.drs", READING("2") COUNTER("more: u8 = 3, n: f32",
                                          "json.number(json.open(\"rates.json\"), \"step\") * 10"));
    edit_scene(game, "main.json", BALL("[0, 0, 1]") "," TALLY);
    record(recorder, 10);
    assert_near(total_of(game), 1110, 0);
    const uint64_t played = fingerprint_of(game);
    drift_data recording = drift_recorder_write(recorder, NULL);
    drift_recorder_destroy(recorder);
    drift_game_destroy(game);

    test_scratch_file(
        "rules.drs",
        "task start() { await fixedTime(9) await fixedTime(9) }\ncomponent Other { }\n" COUNTER(
            "n: f32", "-1"));
    game = open_game(&d);
    drift_replay *replay = drift_replay_read(game, "it", recording.bytes, recording.size, NULL);
    assert_non_null(replay);
    for (int i = 0; i < 30; ++i) {
        assert_true(drift_replay_step(replay, NULL));
    }
    assert_int_equal(fingerprint_of(game), played);
    assert_true(drift_replay_seek(replay, 5, NULL));
    assert_near(total_of(game), 5, 0);
    assert_true(drift_replay_seek(replay, 25, NULL));
    assert_near(total_of(game), 610, 0);
    assert_null(drift_replay_get_status(replay).divergence);
    assert_false(drift_replay_get_status(replay).approximate);
    drift_replay_destroy(replay);
    drift_data_release(&recording);
    drift_game_destroy(game);
}

// Two ticks, an edit of the script that adds the later scene, and two more.
static drift_data record_a_visit(desk *d, uint64_t *played)
{
#define VISIT                                                                                      \
    "import { addScene } from \"drift/game\"\nsystem Go { update { game.addScene(\"later.json\") " \
    "} }\n"
    write_scene("main.json", TALLY);
    test_scratch_file("rules.drs", VISIT COUNTER("n: f32", "1"));
    remove(test_scratch_path("later.json").text);
    drift_game *game = open_game(d);
    drift_recorder *recorder = drift_recorder_create(game, 0, NULL);
    record(recorder, 2);
    test_scratch_file("rules.drs", VISIT COUNTER("n: f32", "2"));
    edit_scene(game, "later.json", "{'name': 'late'}");
    record(recorder, 2);
    assert_true(named(game, "late").generation);
    *played = fingerprint_of(game);
    const drift_data recording = drift_recorder_write(recorder, NULL);
    drift_recorder_destroy(recorder);
    drift_game_destroy(game);
    return recording;
}

TEST(a_replay_finds_a_scene_when_its_recording_did_whether_or_not_it_is_there_now)
{
    desk d;
    uint64_t played;
    drift_data recording = record_a_visit(&d, &played);
    for (int gone = 0; gone < 2; ++gone) {
        drift_game *game = open_game(&d);
        drift_replay *replay = drift_replay_read(game, "it", recording.bytes, recording.size, NULL);
        for (int i = 0; i < 4; ++i) {
            assert_true(drift_replay_step(replay, NULL));
        }
        assert_null(drift_replay_get_status(replay).divergence);
        assert_int_equal(fingerprint_of(game), played);
        drift_replay_destroy(replay);
        drift_game_destroy(game);
        remove(test_scratch_path("later.json").text);
    }
    drift_data_release(&recording);
}

TEST(a_replay_whose_script_is_damaged_is_refused_and_leaves_the_game_its_own)
{
    desk d;
    uint64_t played;
    drift_error error;
    drift_data recording = record_a_visit(&d, &played);
    char *at = (char *)recording.bytes;
    while (memcmp(at, "system Go", strlen("system Go")) != 0) {
        ++at;
    }
    *at = '?';
    drift_archive_seal((void *)recording.bytes, recording.size);
    test_scratch_file("rules.drs", "task start() { await fixedTime(9) }\n" COUNTER("n: f32", "5"));
    drift_game *game = open_game(&d);
    run_ticks(game, 1, NULL);
    const uint64_t before = fingerprint_of(game);
    assert_null(drift_replay_read(game, "it", recording.bytes, recording.size, &error));
    assert_contains(error.message, "cannot be run");
    assert_int_equal(fingerprint_of(game), before);
    run_ticks(game, 1, NULL);
    assert_near(total_of(game), 10, 0);
    drift_data_release(&recording);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_holds_its_edits_and_verifies_whatever_the_files_now_say),
        cmocka_unit_test(
            a_replay_finds_a_scene_when_its_recording_did_whether_or_not_it_is_there_now),
        cmocka_unit_test(a_replay_whose_script_is_damaged_is_refused_and_leaves_the_game_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
