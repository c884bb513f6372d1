// Scripts in a game: one fingerprint on both back ends, and through checkpoints and replays.
#include "base/archive.h"
#include "drift/replay.h"
#include "game/support.h"

#define FAIR DRIFT_SOURCE_FOLDER "/tests/cross/scenes/scripts.json"

#define LAST_HASH 2041490099u // of the till, in the game that wrote the stored checkpoint

enum {
    FIXTURE_TICK = 90,
    LAST_TICK = 400,
};

typedef struct till {
    uint32_t sales, hash;
    float takings;
    drift_text last;
    uint64_t spare;
} till;

extern const drift_program fair_program;

static void fail_on_any(void *user, drift_log_level level, const char *message)
{
    (void)user;
    (void)level;
    fail_msg("%s", message);
}

static drift_game *make_fair(bool through_c)
{
    static const drift_logger strict = {.write = fail_on_any};
    drift_game_desc desc = drift_game_defaults();
    desc.logger = &strict;
    desc.scene = FAIR;
    desc.scripting =
        through_c ? drift_scripting_compiled(&fair_program) : drift_scripting_defaults();
    drift_game *game = drift_game_create(&desc, NULL);
    assert_non_null(game);
    return game;
}

static till till_of(drift_game *game)
{
    till value;
    const drift_schema *schema = drift_component_find(drift_game_entities(game), "Till");
    assert_int_equal(schema->size, sizeof(value));
    assert_true(drift_entity_get(drift_game_entities(game), named(game, "till"), schema, &value));
    return value;
}

static void run_until(drift_game *game, uint64_t tick)
{
    run_ticks(game, (uint32_t)(tick - drift_game_ticks(game)), NULL);
}

TEST(the_vm_and_c_give_one_fingerprint_on_every_tick)
{
    drift_game *vm = make_fair(false);
    drift_game *c = make_fair(true);
    assert_string_equal(drift_text_read(drift_game_entities(c), till_of(c).last), "nothing yet");
    for (uint32_t tick = 0; tick < LAST_TICK; ++tick) {
        assert_int_equal(fingerprint_of(c), fingerprint_of(vm));
        assert_true(drift_state_audit(drift_game_state(c), NULL));
        run_ticks(vm, 1, NULL);
        run_ticks(c, 1, NULL);
    }
    assert_int_equal(till_of(c).hash, LAST_HASH);
    drift_game_destroy(c);
    drift_game_destroy(vm);
}

TEST(a_checkpoint_in_mid_await_goes_on_the_same_on_the_other_back_end)
{
    drift_game *whole = make_fair(false);
    drift_game *games[] = {make_fair(false), make_fair(true)};
    run_until(whole, LAST_TICK);
    for (uint32_t leg = 0, tick = 0; tick < LAST_TICK; tick += 1 + tick / 2, ++leg) {
        run_until(games[leg % 2], tick);
        drift_data data = drift_checkpoint_write(games[leg % 2], NULL);
        drift_game *next = games[(leg + 1) % 2];
        assert_true(drift_checkpoint_read(next, "fair", data.bytes, data.size, NULL));
        assert_int_equal(fingerprint_of(next), fingerprint_of(games[leg % 2]));
        drift_data_release(&data);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(games); ++i) {
        run_until(games[i], LAST_TICK);
        assert_int_equal(fingerprint_of(games[i]), fingerprint_of(whole));
        drift_game_destroy(games[i]);
    }
    drift_game_destroy(whole);
}

// Every sale and every waiting task is in the till's hash, and nothing of physics is.
TEST(a_stored_checkpoint_goes_on_as_the_game_that_wrote_it_did)
{
    for (uint32_t through_c = 0; through_c < 2; ++through_c) {
        drift_game *game = make_fair(through_c);
        assert_true(drift_checkpoint_load(game, FIXTURE("scripts-1.checkpoint"), NULL));
        assert_int_equal(drift_game_ticks(game), FIXTURE_TICK);
        run_until(game, LAST_TICK);
        assert_int_equal(till_of(game).sales, 360);
        assert_int_equal(till_of(game).hash, LAST_HASH);
        drift_game_destroy(game);
    }
}

TEST(a_replay_from_the_vm_verifies_through_c)
{
    drift_game *vm = make_fair(false);
    drift_game *c = make_fair(true);
    drift_recorder *recorder = drift_recorder_create(vm, 50, NULL);
    for (uint32_t tick = 0; tick < 200; ++tick) {
        drift_recorder_step(recorder, NULL);
    }
    drift_data data = drift_recorder_write(recorder, NULL);
    drift_replay *replay = drift_replay_read(c, "fair", data.bytes, data.size, NULL);
    assert_true(drift_replay_seek(replay, 170, NULL) && drift_replay_seek(replay, 20, NULL));
    while (drift_replay_get_status(replay).position < 200) {
        assert_true(drift_replay_step(replay, NULL));
    }
    assert_null(drift_replay_get_status(replay).divergence);
    assert_int_equal(fingerprint_of(c), fingerprint_of(vm));
    drift_replay_destroy(replay);
    drift_recorder_destroy(recorder);
    drift_data_release(&data);
    drift_game_destroy(c);
    drift_game_destroy(vm);
}

TEST(a_damaged_checkpoint_is_refused_or_plays_on_even_with_a_right_checksum)
{
    test_logger log;
    test_logger_start(&log);
    drift_game_desc desc = drift_game_defaults();
    desc.scene = FAIR;
    desc.logger = &log.logger;
    desc.scripting = drift_scripting_compiled(&fair_program);
    desc.scripting.budget = 100000;
    drift_game *game = drift_game_create(&desc, NULL);
    run_until(game, 20);
    drift_data data = drift_checkpoint_write(game, NULL);
    uint32_t of_scripts = 0;
    for (size_t at = data.size / 3; at < data.size; at += 29) {
        drift_error error;
        const uint64_t before = fingerprint_of(game);
        data.bytes[at] ^= (char)(1 << at % 7);
        drift_archive_seal(data.bytes, data.size);
        if (drift_checkpoint_read(game, "fair", data.bytes, data.size, &error)) {
            run_ticks(game, 5, NULL);
        } else {
            assert_int_equal(fingerprint_of(game), before);
            of_scripts += strstr(error.message, "inconsistent: script.") != NULL;
        }
        data.bytes[at] ^= (char)(1 << at % 7);
    }
    assert_true(of_scripts > 100);
    drift_data_release(&data);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vm_and_c_give_one_fingerprint_on_every_tick),
        cmocka_unit_test(a_checkpoint_in_mid_await_goes_on_the_same_on_the_other_back_end),
        cmocka_unit_test(a_stored_checkpoint_goes_on_as_the_game_that_wrote_it_did),
        cmocka_unit_test(a_replay_from_the_vm_verifies_through_c),
        cmocka_unit_test(a_damaged_checkpoint_is_refused_or_plays_on_even_with_a_right_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
