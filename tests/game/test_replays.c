#include "game/app/rollback_check.h"
#include "game/support.h"

enum {
    LENGTH = 100,
    KEYFRAME_TICKS = 16,
    CUT = 50,
};

typedef struct recording {
    drift_data data;
    uint64_t fingerprints[LENGTH + 1];
    drift_vec3 last_place;
} recording;

// With `cut`, the game is restarted half way, as if from a menu.
static recording record(bool cut)
{
    recording made;
    drift_game *game = make_quest(quest_describe(false), NULL);
    drift_recorder *recorder = drift_recorder_create(game, KEYFRAME_TICKS, NULL);
    made.fingerprints[0] = fingerprint_of(game);
    for (uint32_t i = 0; i < LENGTH; ++i) {
        if (cut && i == CUT) {
            assert_true(drift_game_restart(game, NULL));
        }
        const drift_input input = quest_input((uint32_t)drift_game_ticks(game));
        drift_recorder_step(recorder, &input);
        made.fingerprints[i + 1] = fingerprint_of(game);
    }
    made.last_place = place_of(game, "player");
    made.data = drift_recorder_write(recorder, NULL);
    drift_recorder_destroy(recorder);
    drift_game_destroy(game);
    return made;
}

static drift_replay *open(drift_game *game, const recording *made)
{
    drift_replay *replay = drift_replay_read(game, "run", made->data.bytes, made->data.size, NULL);
    assert_non_null(replay);
    return replay;
}

static drift_replay_status play_to_the_end(drift_replay *replay)
{
    while (drift_replay_get_status(replay).position < LENGTH) {
        assert_true(drift_replay_step(replay, NULL));
    }
    return drift_replay_get_status(replay);
}

TEST(a_replay_repeats_every_tick_and_seeks_to_any_even_across_a_load)
{
    for (int cut = 0; cut < 2; ++cut) {
        recording made = record(cut);
        drift_game *game = make_quest(quest_describe(false), NULL);
        run_ticks(game, 7, NULL);
        drift_replay *replay = open(game, &made);
        for (uint32_t i = 0; i <= LENGTH; ++i) {
            assert_int_equal(fingerprint_of(game), made.fingerprints[i]);
            assert_true(drift_replay_step(replay, NULL));
        }
        const uint32_t positions[] = {0,   99,      100, 21,      22,  16, 15,
                                      CUT, CUT + 1, 3,   CUT + 1, CUT, 77};
        for (uint32_t i = 0; i < DRIFT_COUNT(positions); ++i) {
            assert_true(drift_replay_seek(replay, positions[i], NULL));
            assert_int_equal(fingerprint_of(game), made.fingerprints[positions[i]]);
        }
        // Something else has moved the game on meanwhile.
        run_ticks(game, 1, NULL);
        assert_true(drift_replay_seek(replay, 78, NULL));
        const drift_replay_status status = play_to_the_end(replay);
        assert_true(status.length == LENGTH && !status.approximate && !status.divergence);
        drift_error error;
        assert_false(drift_replay_seek(replay, LENGTH + 1, &error));
        assert_contains(error.message, "100 ticks long");
        drift_replay_destroy(replay);
        drift_game_destroy(game);
        drift_data_release(&made.data);
    }
}

static void count_tick(drift_game *game)
{
    ++*(int *)drift_game_user(game);
    quest_describe(false).tick(game);
}

TEST(seeking_simulates_only_from_the_nearest_keyframe)
{
    int ticks = 0;
    recording made = record(false);
    drift_game_desc desc = quest_describe(false);
    desc.tick = count_tick;
    desc.user = &ticks;
    drift_game *game = make_quest(desc, NULL);
    drift_replay *replay = open(game, &made);
    assert_true(drift_replay_seek(replay, 5 * KEYFRAME_TICKS + 3, NULL));
    assert_int_equal(ticks, 3);
    drift_replay_destroy(replay);
    drift_game_destroy(game);
    drift_data_release(&made.data);
}

static void cheat(drift_game *game)
{
    hero self;
    quest_describe(false).tick(game);
    drift_entity_get(drift_game_entities(game), named(game, "player"), &hero_schema, &self);
    self.luck += drift_game_ticks(game) == 70;
    drift_entity_set(drift_game_entities(game), named(game, "player"), &hero_schema, &self, NULL);
}

TEST(a_divergence_is_named_by_tick_entity_and_field_and_the_replay_recovers)
{
    recording made = record(false);
    drift_game_desc desc = quest_describe(false);
    desc.tick = cheat;
    drift_game *game = make_quest(desc, NULL);
    drift_replay *replay = open(game, &made);
    const char *divergence = play_to_the_end(replay).divergence;
    assert_contains(divergence, "run: tick 71 did not play out as it was recorded");
    assert_contains(divergence, "at tick 80, entity \"player\" has hero.luck 4 in place of 5");
    assert_int_equal(fingerprint_of(game), made.fingerprints[LENGTH]);
    drift_replay_destroy(replay);
    drift_game_destroy(game);
    drift_data_release(&made.data);
}

TEST(a_patched_game_plays_an_old_replay_by_its_keyframes)
{
    recording made = record(false);
    drift_game *game = make_quest(quest_describe(true), &(test_logger){0});
    drift_replay *replay = open(game, &made);
    const drift_replay_status status = play_to_the_end(replay);
    assert_true(status.approximate && !status.divergence);
    assert_hero_was_carried_over(game);
    assert_vec3_near(place_of(game, "player"), made.last_place, 0);
    assert_true(drift_replay_seek(replay, 70, NULL));
    assert_true(drift_game_action(game, 0, "shout").x == 1 &&
                drift_game_action(game, 0, "duck").x == 0);
    drift_replay_destroy(replay);
    drift_game_destroy(game);
    drift_data_release(&made.data);
}

TEST(a_cut_or_damaged_replay_is_refused_before_it_changes_anything)
{
    recording made = record(false);
    drift_game *game = make_quest(quest_describe(false), NULL);
    play_quest(game, 5);
    drift_error error;
    for (size_t at = 0; at < made.data.size; at += 1 + at / 4) {
        assert_null(drift_replay_read(game, "cut", made.data.bytes, at, &error));
        assert_contains(error.message, "cut: this");
        made.data.bytes[at] ^= 1;
        assert_null(drift_replay_read(game, "flipped", made.data.bytes, made.data.size, &error));
        assert_contains(error.message, "flipped: this");
        made.data.bytes[at] ^= 1;
    }
    assert_int_equal(fingerprint_of(game), made.fingerprints[5]);
    drift_game_destroy(game);
    drift_data_release(&made.data);
}

// Its count is outside the state, so a rewind does not take it back.
static void count_outside(drift_game *game)
{
    hero self;
    drift_entity_get(drift_game_entities(game), named(game, "player"), &hero_schema, &self);
    self.gold = drift_game_ticks(game) < 30 ? 0 : ++*(int *)drift_game_user(game);
    drift_entity_set(drift_game_entities(game), named(game, "player"), &hero_schema, &self, NULL);
}

TEST(the_rollback_check_names_state_that_is_kept_outside_the_game)
{
    int count = 0;
    drift_game_desc desc = quest_describe(false);
    desc.tick = count_outside;
    desc.user = &count;
    drift_game *game = make_quest(desc, NULL);
    drift_rollback_check check;
    drift_error error;
    drift_rollback_check_begin(&check, game, 8);
    for (uint32_t tick = 0; tick <= 30; ++tick) {
        const drift_input input = quest_input(tick);
        drift_rollback_check_before_step(&check);
        drift_game_step(game, &input);
        assert_int_equal(drift_rollback_check_after_step(&check, &input, &error), tick < 30);
    }
    assert_contains(error.message, "tick 31 came out otherwise after a rewind to tick 23: entity "
                                   "\"player\" has hero.gold 2 in place of 1");
    drift_rollback_check_end(&check);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_repeats_every_tick_and_seeks_to_any_even_across_a_load),
        cmocka_unit_test(seeking_simulates_only_from_the_nearest_keyframe),
        cmocka_unit_test(a_divergence_is_named_by_tick_entity_and_field_and_the_replay_recovers),
        cmocka_unit_test(a_patched_game_plays_an_old_replay_by_its_keyframes),
        cmocka_unit_test(a_cut_or_damaged_replay_is_refused_before_it_changes_anything),
        cmocka_unit_test(the_rollback_check_names_state_that_is_kept_outside_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
