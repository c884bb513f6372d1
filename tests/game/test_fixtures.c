// Files that the first quest wrote at its last tick, in every version of each format.
#include "base/file.h"
#include "game/support.h"

// As the game that wrote them had it.
static void assert_the_quest_has_ended(drift_game *game)
{
    assert_int_equal(drift_game_ticks(game), QUEST_TICKS);
    assert_vec3_near(place_of(game, "player"), drift_vec3_make(0.894427f, 0, -5.788855f), 1e-5);
    assert_vec3_near(place_of(game, "lid"), drift_vec3_make(-3.998919f, 0.999837f, 0.008067f),
                     1e-5);
    assert_vec3_near(place_of(game, "bob"), drift_vec3_make(9.102389f, 4.558537f, 0), 1e-5);
    assert_vec3_near(place_of(game, "ball"), drift_vec3_make(6, 0.249931f, 0), 1e-5);
    assert_hero_was_carried_over(game);
    assert_bob_still_hangs(game);
}

TEST(a_checkpoint_of_version_1_opens_whole)
{
    test_logger log;
    drift_game *game = make_quest(quest_describe(true), &log);
    assert_true(drift_checkpoint_load(game, FIXTURE("quest-1.checkpoint"), NULL));
    assert_the_quest_has_ended(game);
    drift_game_destroy(game);
}

TEST(a_replay_of_version_1_plays_to_its_end)
{
    test_logger log;
    drift_game *game = make_quest(quest_describe(true), &log);
    drift_replay *replay = drift_replay_open(game, FIXTURE("quest-1.replay"), NULL);
    assert_non_null(replay);
    assert_int_equal(drift_replay_get_status(replay).length, QUEST_TICKS);
    for (uint32_t tick = 0; tick < QUEST_TICKS; ++tick) {
        assert_true(drift_replay_step(replay, NULL));
    }
    drift_replay_destroy(replay);
    assert_the_quest_has_ended(game);
    drift_game_destroy(game);
}

TEST(a_save_of_version_1_opens_whole)
{
    test_logger log;
    drift_arena arena = {0};
    drift_bytes save;
    assert_true(drift_file_read(&arena, FIXTURE("quest-1.save.json"), &save, NULL));
    drift_game *game = make_quest(quest_describe(true), &log);
    assert_true(
        drift_save_read(game, "save", save.data, save.size, DRIFT_SAVE_ACCEPT_PATCHES, NULL));
    assert_the_quest_has_ended(game);
    drift_game_destroy(game);
    drift_arena_release(&arena);
}

// The player was then kept, and went down to the cellar.
TEST(a_save_of_version_2_opens_in_its_own_scene)
{
    drift_arena arena = {0};
    drift_bytes save;
    assert_true(drift_file_read(&arena, FIXTURE("quest-2.save.json"), &save, NULL));
    drift_game_desc desc = quest_describe(false);
    desc.flow = &drift_flow_module;
    drift_game *game = make_quest(desc, NULL);
    assert_true(
        drift_save_read(game, "save", save.data, save.size, DRIFT_SAVE_ACCEPT_PATCHES, NULL));
    assert_string_equal(drift_game_scene(game, 0), "cellar.json");
    assert_near(place_of(game, "player").z, -5.788855f, 1e-5);
    assert_near(place_of(game, "barrel").x, 9, 0);
    assert_near(place_of(game, "lamp").y, 2, 0);
    assert_int_equal(drift_entity_find(drift_game_entities(game), "rat").generation, 0);
    assert_int_equal(drift_entity_find(drift_game_entities(game), "ball").generation, 0);
    drift_game_destroy(game);
    drift_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_checkpoint_of_version_1_opens_whole),
        cmocka_unit_test(a_replay_of_version_1_plays_to_its_end),
        cmocka_unit_test(a_save_of_version_1_opens_whole),
        cmocka_unit_test(a_save_of_version_2_opens_in_its_own_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
