#include "base/archive.h"
#include "game/support.h"

#include <math.h>

static drift_data checkpoint_at(uint32_t tick)
{
    drift_game *game = make_quest(quest_describe(false), NULL);
    play_quest(game, tick);
    const drift_data data = drift_checkpoint_write(game, NULL);
    assert_non_null(data.bytes);
    drift_game_destroy(game);
    return data;
}

static void expect_refusal(drift_game *game, const void *bytes, size_t size, const char *message)
{
    const uint64_t before = fingerprint_of(game);
    drift_error error;
    assert_false(drift_checkpoint_read(game, "bad.save", bytes, size, &error));
    assert_contains(error.message, "bad.save:");
    assert_contains(error.message, message);
    assert_int_equal(fingerprint_of(game), before);
}

// Changes some of the header's text for as much other, as a later Drift might have written it.
static void rewrite(drift_data data, const char *from, const char *to)
{
    const size_t envelope = 32;
    char *found = strstr(data.bytes + envelope, from);
    assert_non_null(found);
    assert_int_equal(strlen(from), strlen(to));
    for (; *to; ++to) {
        *found++ = *to;
    }
    drift_archive_seal(data.bytes, data.size);
}

TEST(a_checkpoint_continues_bit_for_bit_in_a_fresh_game_and_in_one_that_has_run_on)
{
    drift_game *whole = make_quest(quest_describe(false), NULL);
    drift_game *other = make_quest(quest_describe(false), NULL);
    play_quest(whole, 200);
    const uint32_t ticks[] = {0, 21, 37, 46, 120};
    for (uint32_t i = 0; i < DRIFT_COUNT(ticks); ++i) {
        drift_data data = checkpoint_at(ticks[i]);
        assert_true(drift_checkpoint_read(other, "quest", data.bytes, data.size, NULL));
        assert_int_equal(drift_game_ticks(other), ticks[i]);
        play_quest(other, 200);
        assert_int_equal(fingerprint_of(other), fingerprint_of(whole));
        drift_data_release(&data);
    }
    drift_game_destroy(other);
    drift_game_destroy(whole);
}

TEST(a_patched_game_takes_defaults_drops_what_is_gone_and_migrates_a_changed_type)
{
    test_logger log;
    drift_data data = checkpoint_at(QUEST_TICKS);
    drift_game *old = make_quest(quest_describe(false), NULL);
    drift_game *game = make_quest(quest_describe(true), &log);
    assert_true(drift_checkpoint_read(game, "quest", data.bytes, data.size, NULL));
    assert_hero_was_carried_over(game);
    assert_int_equal(log.count, 2); // of the clamped health, and of `luck`
    assert_contains(log.last, "no longer has hero.luck");
    assert_true(drift_game_action(game, 0, "shout").x == 1 &&
                drift_game_action(game, 0, "duck").x == 0);

    // The solver's own records are kept, so the bodies go on exactly as they would have.
    play_quest(old, QUEST_TICKS);
    run_ticks(old, 30, NULL);
    run_ticks(game, 30, NULL);
    assert_vec3_near(place_of(game, "bob"), place_of(old, "bob"), 0);
    assert_vec3_near(place_of(game, "chest"), place_of(old, "chest"), 0);
    drift_game_destroy(old);
    drift_game_destroy(game);
    drift_data_release(&data);
}

TEST(a_changed_type_with_no_migration_is_refused_and_the_game_plays_on_untouched)
{
    drift_data data = checkpoint_at(QUEST_TICKS);
    drift_game_desc desc = quest_describe(true);
    desc.migrate = NULL;
    drift_game *game = make_quest(desc, NULL);
    drift_game *twin = make_quest(desc, NULL);
    play_quest(game, 25);
    expect_refusal(game, data.bytes, data.size, "hero.gold has changed its type");
    play_quest(game, 100);
    play_quest(twin, 100);
    assert_int_equal(fingerprint_of(game), fingerprint_of(twin));
    drift_game_destroy(twin);
    drift_game_destroy(game);
    drift_data_release(&data);
}

TEST(physics_is_made_again_from_the_components_if_its_records_have_changed)
{
    test_logger log;
    drift_data data = checkpoint_at(30);
    rewrite(data, "physics.joints", "physics.jointz");
    drift_game *old = make_quest(quest_describe(false), NULL);
    drift_game *game = make_quest(quest_describe(false), &log);
    assert_true(drift_checkpoint_read(game, "quest", data.bytes, data.size, NULL));
    play_quest(old, 30);
    assert_int_not_equal(fingerprint_of(game), fingerprint_of(old));
    play_quest(old, 36);
    play_quest(game, 36);
    const char *const movers[] = {"bob", "ball", "chest", "player", "lid"};
    for (uint32_t i = 0; i < DRIFT_COUNT(movers); ++i) {
        assert_vec3_near(place_of(game, movers[i]), place_of(old, movers[i]), 0.005);
    }
    assert_bob_still_hangs(game);
    assert_int_equal(log.count, 0);
    drift_game_destroy(old);
    drift_game_destroy(game);
    drift_data_release(&data);
}

TEST(a_collider_that_has_lost_a_field_keeps_its_hull)
{
    test_logger log;
    drift_data data = checkpoint_at(20);
    rewrite(data, "\"rolling_resistance\": \"f32\"", "\"rolling_reluctance\": \"f32\"");
    drift_game_desc desc = quest_describe(false);
    const test_path empty = write_scene("empty.json", "");
    desc.scene = empty.text;
    drift_game *game = make_quest(desc, &log);
    assert_true(drift_checkpoint_read(game, "quest", data.bytes, data.size, NULL));
    run_ticks(game, 180, NULL);
    assert_near(place_of(game, "chest").y, 0, 0.02);
    assert_int_equal(log.count, 1);
    assert_contains(log.last, "collider.rolling_reluctance");
    drift_game_destroy(game);
    drift_data_release(&data);
}

TEST(a_cut_damaged_newer_or_foreign_checkpoint_is_refused_by_name)
{
    drift_data data = checkpoint_at(30);
    drift_game *game = make_quest(quest_describe(false), NULL);
    expect_refusal(game, "", 0, "an empty file");
    expect_refusal(game, "{\"drift\": 1}", 12, "not one of Drift's checkpoints");
    expect_refusal(game, "DRIFTRPL", 8, "this is a replay, not a checkpoint");
    for (size_t size = 8; size < data.size; size += size / 3) {
        expect_refusal(game, data.bytes, size, "cut short");
    }
    for (size_t at = 0; at < data.size; at += 1 + at / 16) {
        data.bytes[at] ^= 4;
        expect_refusal(game, data.bytes, data.size, "");
        data.bytes[at] ^= 4;
    }
    data.bytes[8] = 2;
    expect_refusal(game, data.bytes, data.size,
                   "of version 2, and this Drift reads up to version 1");
    data.bytes[8] = 1;
    rewrite(data, "\"tick_rate\": 60", "\"tick_rate\": 30");
    expect_refusal(game, data.bytes, data.size, "saved at 30 ticks a second");
    rewrite(data, "\"version\": 1", "\"version\": 9");
    expect_refusal(game, data.bytes, data.size, "version 9 of the game");
    rewrite(data, "quest", "chess");
    expect_refusal(game, data.bytes, data.size, "another game");
    drift_game_destroy(game);
    drift_data_release(&data);
}

TEST(entities_that_contradict_each_other_are_refused_even_with_a_right_checksum)
{
    drift_data data = checkpoint_at(30);
    drift_game *game = make_quest(quest_describe(false), NULL);
    // The body starts with the first transform's entity.
    char *body = strstr(data.bytes + 32, "]}\n") + 3;
    body[1] = 0x7F;
    drift_archive_seal(data.bytes, data.size);
    expect_refusal(game, data.bytes, data.size, "entities and their components do not agree");
    drift_game_destroy(game);
    drift_data_release(&data);
}

static void save_too_soon(drift_game *game)
{
    assert_null(drift_checkpoint_write(game, drift_game_user(game)).bytes);
}

TEST(a_checkpoint_that_could_not_be_loaded_is_not_written)
{
    drift_error error;
    drift_game_desc desc = quest_describe(false);
    desc.tick = save_too_soon;
    desc.user = &error;
    drift_game *game = make_quest(desc, NULL);
    drift_game_step(game, NULL);
    assert_contains(error.message, "within a tick");

    drift_query query = {.with = {&hero_schema}};
    assert_true(drift_query_next(drift_game_entities(game), &query));
    *(float *)drift_query_edit(&query, 0, offsetof(hero, health)) = NAN;
    assert_null(drift_checkpoint_write(game, &error).bytes);
    assert_contains(error.message, "hero.health of entity 1 \"player\" is not finite");
    drift_game_destroy(game);
}

TEST(a_difference_is_named_by_entity_component_and_field)
{
    drift_game *game = make_quest(quest_describe(false), NULL);
    drift_entities *entities = drift_game_entities(game);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_game_difference difference;
    drift_state_save(drift_game_state(game), snapshot);
    assert_false(drift_game_differs(game, snapshot, &difference));

    drift_body_apply_impulse(drift_game_world(game), drift_game_body(game, named(game, "bob")),
                             (drift_vec3){1, 0, 0});
    assert_true(drift_game_differs(game, snapshot, &difference));
    assert_contains(difference.message, "physics.awake differs in its velocity");

    hero self;
    drift_entity_get(entities, named(game, "player"), &hero_schema, &self);
    self.gold = 5;
    drift_entity_set(entities, named(game, "player"), &hero_schema, &self, NULL);
    assert_true(drift_game_differs(game, snapshot, &difference));
    assert_true(drift_entity_equal(difference.entity, named(game, "player")));
    assert_string_equal(difference.message, "entity \"player\" has hero.gold 5 in place of 0");
    drift_snapshot_destroy(snapshot);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_checkpoint_continues_bit_for_bit_in_a_fresh_game_and_in_one_that_has_run_on),
        cmocka_unit_test(
            a_patched_game_takes_defaults_drops_what_is_gone_and_migrates_a_changed_type),
        cmocka_unit_test(
            a_changed_type_with_no_migration_is_refused_and_the_game_plays_on_untouched),
        cmocka_unit_test(physics_is_made_again_from_the_components_if_its_records_have_changed),
        cmocka_unit_test(a_collider_that_has_lost_a_field_keeps_its_hull),
        cmocka_unit_test(a_cut_damaged_newer_or_foreign_checkpoint_is_refused_by_name),
        cmocka_unit_test(
            entities_that_contradict_each_other_are_refused_even_with_a_right_checksum),
        cmocka_unit_test(a_checkpoint_that_could_not_be_loaded_is_not_written),
        cmocka_unit_test(a_difference_is_named_by_entity_component_and_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
