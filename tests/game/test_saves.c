#include "base/file.h"
#include "base/text.h"
#include "game/support.h"

static drift_data save_of_the_quest(void)
{
    drift_game *game = make_quest(quest_describe(false), NULL);
    play_quest(game, QUEST_TICKS);
    const drift_data data = drift_save_write(game, NULL);
    assert_non_null(data.bytes);
    drift_game_destroy(game);
    return data;
}

static bool load(drift_game *game, drift_data data, drift_error *error)
{
    return drift_save_read(game, "slot 1", data.bytes, data.size, DRIFT_SAVE_ACCEPT_PATCHES, error);
}

// Saves the game, and loads that into a new one.
static drift_game *carry_over(drift_game *game, drift_game *fresh)
{
    drift_store *store = drift_store_in_memory(NULL);
    assert_true(drift_save_store(game, store, "slot", NULL));
    assert_true(drift_save_load(fresh, store, "slot", DRIFT_SAVE_REFUSE_PATCHES, NULL));
    drift_store_destroy(store);
    drift_game_destroy(game);
    return fresh;
}

TEST(a_save_is_small_and_holds_only_what_has_happened)
{
    drift_data data = save_of_the_quest();
    assert_in_range(data.size, 500, 3500);
    assert_contains(data.bytes, "\"gone\": [\"first key\"]");
    assert_null(strstr(data.bytes, "barrel"));
    assert_null(strstr(data.bytes, "step_height"));
    drift_data_release(&data);
}

TEST(a_save_brings_back_progress_whatever_the_game_was_doing)
{
    drift_data data = save_of_the_quest();
    drift_game *old = make_quest(quest_describe(false), NULL);
    drift_game *games[] = {make_quest(quest_describe(false), NULL),
                           make_quest(quest_describe(false), NULL)};
    play_quest(old, QUEST_TICKS);
    play_quest(games[1], 300);
    drift_entity_destroy(drift_game_entities(games[1]), named(games[1], "chest"));
    drift_game_enter_place(games[1], named(games[1], "cellar"), NULL);
    for (uint32_t i = 0; i < DRIFT_COUNT(games); ++i) {
        assert_true(load(games[i], data, NULL));
        assert_int_equal(drift_game_ticks(games[i]), QUEST_TICKS);
        const char *const kept[] = {"player", "chest", "lid", "bob", "ball"};
        for (uint32_t k = 0; k < DRIFT_COUNT(kept); ++k) {
            assert_vec3_near(place_of(games[i], kept[k]), place_of(old, kept[k]), 0);
        }
        drift_data again = drift_save_write(games[i], NULL);
        assert_string_equal(again.bytes, data.bytes);
        drift_data_release(&again);
        assert_bob_still_hangs(games[i]);
    }
    assert_int_equal(fingerprint_of(games[0]), fingerprint_of(games[1]));
    drift_game_destroy(games[0]);
    drift_game_destroy(games[1]);
    drift_game_destroy(old);
    drift_data_release(&data);
}

// The key is renamed, the bob is gone, the barrel has moved, and things come in another order.
#define PATCHED_SCENE                                                                              \
    "{'name': 'new', 'persistent': {}}, {'name': 'brass key', 'persistent': 'first key'},"         \
    "{'name': 'cellar', 'place': {}}, {'name': 'hall', 'place': {}},"                              \
    "{'name': 'barrel', 'parent': 'cellar', 'transform': {'position': [7, 7, 7]}, 'persistent': "  \
    "{}},"                                                                                         \
    "{'name': 'chest', 'collider': {'sphere': 2}, 'body': {}, 'persistent': {}}," GROUND           \
    ", {'name': 'player', 'character': {'speed': 9}, 'hero': {'shield': 3}, 'persistent': {}}"

TEST(a_save_from_one_version_loads_in_the_next)
{
    test_logger log;
    drift_data data = save_of_the_quest();
    const test_path scene = write_scene("patched.json", PATCHED_SCENE);
    drift_game_desc desc = quest_describe(true);
    desc.scene = scene.text;
    drift_game *old = make_quest(quest_describe(false), NULL);
    drift_game *game = make_quest(desc, &log);
    play_quest(old, QUEST_TICKS);
    assert_true(load(game, data, NULL));
    assert_hero_was_carried_over(game);
    assert_int_equal(log.count, 3); // of the clamped health, of `luck`, and of the bob
    assert_vec3_near(place_of(game, "chest"), place_of(old, "chest"), 0);
    assert_int_equal(drift_entity_find(drift_game_entities(game), "brass key").generation, 0);
    assert_true(drift_entity_equal(drift_game_place(game), named(game, "hall")));

    // What the player never changed is as the patch has it.
    drift_character_component character;
    drift_entity_get(drift_game_entities(game), named(game, "player"),
                     &drift_character_component_schema, &character);
    assert_true(character.speed == 9);
    assert_vec3_near(place_of(game, "barrel"), drift_vec3_splat(7), 0);
    named(game, "new");
    drift_game_destroy(old);
    drift_game_destroy(game);
    drift_data_release(&data);
}

TEST(a_strict_load_refuses_changed_content_but_not_a_changed_layout_or_comment)
{
    const char *const scenes[] = {
        "{'name': 'a', 'transform': {'position': [1, 2, 3]}}",
        "// mine\n{'transform': {'position': [1.0, 2, 3e0]},\r\n'name': 'a'}",
        "{'name': 'a', 'transform': {'position': [1, 2, 4]}}"};
    drift_game *first = make_game(scenes[0], NULL);
    drift_data data = drift_save_write(first, NULL);
    for (uint32_t i = 1; i < DRIFT_COUNT(scenes); ++i) {
        drift_error error = {0};
        drift_game *game = make_game(scenes[i], NULL);
        assert_int_equal(
            drift_save_read(game, "slot", data.bytes, data.size, DRIFT_SAVE_REFUSE_PATCHES, &error),
            i == 1);
        assert_contains(error.message, i == 1 ? "" : "slot: the game has changed");
        assert_true(load(game, data, NULL));
        drift_game_destroy(game);
    }
    drift_game_destroy(first);
    drift_data_release(&data);
}

static void expect_refusal(drift_game *game, const char *text, const char *from, const char *to,
                           const char *message)
{
    drift_buffer changed = {0};
    const char *found = strstr(text, from);
    assert_non_null(found);
    drift_buffer_print(&changed, "%.*s%s%s", (int)(found - text), text, to ? to : "",
                       to ? found + strlen(from) : "");
    const uint64_t before = fingerprint_of(game);
    drift_error error;
    assert_false(load(game, (drift_data){changed.bytes, changed.size, NULL}, &error));
    assert_contains(error.message, "slot 1:");
    assert_contains(error.message, message);
    assert_int_equal(fingerprint_of(game), before);
    drift_buffer_release(&changed);
}

TEST(a_cut_edited_newer_or_foreign_save_is_refused_by_name)
{
    drift_data data = save_of_the_quest();
    drift_game_desc desc = quest_describe(true);
    desc.migrate = NULL;
    drift_game *game = make_quest(desc, &(test_logger){0});
    play_quest(game, 10);
    expect_refusal(game, data.bytes, "\"gone\"", NULL, "");
    expect_refusal(game, data.bytes, "-12", "999", "checksum is wrong");
    expect_refusal(game, data.bytes, "\"drift_save\": 1", "\"drift_save\": 3", "of version 3");
    expect_refusal(game, data.bytes, "drift_save", "drift", "not one of Drift's saves");
    expect_refusal(game, data.bytes, "{", "DRIFTCKP", "a checkpoint, not a player save");
    expect_refusal(game, data.bytes, "{", "{", "hero.gold has changed its type");
    drift_game *other = make_game(GROUND, NULL);
    expect_refusal(other, data.bytes, "{", "{", "another game");

    drift_error error;
    drift_store *store = drift_store_in_memory(NULL);
    assert_false(drift_save_load(game, store, "none", DRIFT_SAVE_ACCEPT_PATCHES, &error));
    assert_contains(error.message, "none: there is no such save");
    drift_store_destroy(store);
    drift_game_destroy(other);
    drift_game_destroy(game);
    drift_data_release(&data);
}

TEST(a_save_survives_a_byte_order_mark_and_other_line_ends)
{
    drift_data data = save_of_the_quest();
    drift_buffer text = {0};
    drift_buffer_print(&text, "\xEF\xBB\xBF");
    for (size_t i = 0; i < data.size; ++i) {
        drift_buffer_print(&text, "%s%c", data.bytes[i] == '\n' ? "\r" : "", data.bytes[i]);
    }
    drift_game *game = make_quest(quest_describe(false), NULL);
    assert_true(load(game, (drift_data){text.bytes, text.size, NULL}, NULL));
    named(game, "ball");
    drift_game_destroy(game);
    drift_buffer_release(&text);
    drift_data_release(&data);
}

TEST(spawned_prefabs_come_back_with_their_children_as_they_were_left)
{
    write_json(
        "cart.json",
        "{'drift': 1, 'root': 'cart', 'entities': [{'name': 'cart', 'persistent': {}},"
        "{'name': 'wheel', 'transform': {'position': [1, 0, 0]}},"
        "{'name': 'load', 'persistent': {}, 'light': {}}, {'name': 'spare', 'persistent': {}}]}");
    drift_game *game = make_game(GROUND, NULL);
    drift_entities *entities = drift_game_entities(game);
    drift_transform place = drift_transform_defaults();
    place.position.z = 5;
    drift_game_spawn(game, "cart.json", "mine", &place, NULL);
    drift_game_spawn(game, "cart.json", NULL, &place, NULL);
    drift_entity_remove(entities, named(game, "mine/load"), &drift_light_schema);
    drift_entity_destroy(entities, named(game, "mine/spare"));
    const uint32_t count = drift_entity_count(entities);

    game = carry_over(game, make_game(GROUND, NULL));
    entities = drift_game_entities(game);
    assert_vec3_near(place_of(game, "mine/wheel"), drift_vec3_make(1, 0, 5), 0);
    assert_false(drift_entity_has(entities, named(game, "mine/load"), &drift_light_schema));
    assert_int_equal(drift_entity_find(entities, "mine/spare").generation, 0);
    assert_int_equal(drift_entity_count(entities), count);
    drift_game_destroy(game);
}

TEST(a_save_keeps_the_place_parking_and_changes_of_parent)
{
    const char *scene = "{'name': 'here', 'place': {}}, {'name': 'there', 'place': {}},"
                        "{'name': 'box', 'parent': 'here', 'persistent': {}},"
                        "{'name': 'gem', 'parent': 'box', 'persistent': {}},"
                        "{'name': 'ghost', 'parent': 'there', 'persistent': {}},"
                        "{'name': 'hero', 'persistent': {}}";
    drift_game *game = make_game(scene, NULL);
    drift_entities *entities = drift_game_entities(game);
    drift_entity_set_parent(entities, named(game, "gem"), named(game, "hero"), NULL);
    drift_entity_destroy(entities, named(game, "box"));
    drift_game_enter_place(game, named(game, "there"), NULL);
    drift_game_step(game, NULL);
    drift_entity_set_parked(entities, named(game, "ghost"), true);

    game = carry_over(game, make_game(scene, NULL));
    entities = drift_game_entities(game);
    assert_true(drift_entity_equal(drift_game_place(game), named(game, "there")));
    assert_true(
        drift_entity_equal(drift_entity_parent(entities, named(game, "gem")), named(game, "hero")));
    assert_false(drift_entity_parked(entities, named(game, "gem")));
    assert_true(drift_entity_parked(entities, named(game, "ghost")));
    assert_int_equal(drift_entity_find(entities, "box").generation, 0);
    drift_game_destroy(game);
}

TEST(an_entity_that_saves_could_not_find_again_is_refused_at_the_start)
{
    const char *const cases[][2] = {
        {"{'persistent': {}}", "2:1: a persistent entity that the game starts with needs a name"},
        {"{'name': 'a', 'persistent': {}}, {'persistent': 'a'}",
         "two entities have the persistent id \"a\""}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_path path = write_scene("bad.json", cases[i][0]);
        drift_game_desc desc = drift_game_defaults();
        drift_error error;
        desc.scene = path.text;
        assert_null(drift_game_create(&desc, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_copy_that_was_given_no_name_keeps_its_parts_and_its_references_to_them)
{
    write_json("orc.json",
               "{'drift': 1, 'root': 'orc', 'entities': ["
               "{'name': 'orc', 'persistent': {}, 'camera': {'follow': 'axe'}}, {'name': 'axe'},"
               "{'name': 'bag', 'persistent': {}}, {'name': 'strap', 'parent': 'bag'}]}");
    write_json(
        "chief.json",
        "{'drift': 1, 'root': 'chief', 'entities': [{'name': 'chief', 'prefab': 'orc.json'}]}");
    drift_game *game = make_game(GROUND, NULL);
    drift_game_spawn(game, "orc.json", NULL, NULL, NULL);
    drift_game_spawn(game, "chief.json", NULL, NULL, NULL);
    // The next would have the chief's name, but for the search for a free one.
    drift_entity_destroy(drift_game_entities(game), named(game, "copy 0.1"));
    assert_true(drift_game_spawn(game, "orc.json", NULL, NULL, NULL).generation);

    game = carry_over(game, make_game(GROUND, NULL));
    const drift_entities *entities = drift_game_entities(game);
    assert_int_equal(drift_entity_count(entities), 1 + 2 * 4);
    for (uint32_t row = 0; row < 2; ++row) {
        const drift_entity orc =
            drift_component_owner(entities, &drift_camera_component_schema, row);
        drift_camera_component camera;
        assert_true(drift_entity_get(entities, orc, &drift_camera_component_schema, &camera));
        assert_true(drift_entity_equal(drift_entity_parent(entities, camera.follow), orc));
    }
    drift_game_destroy(game);
}

TEST(a_place_made_in_play_is_entered_again_and_a_copy_in_it_survives_being_looted)
{
    const char *scene = "{'name': 'town', 'place': {}}";
    write_json("mule.json",
               "{'drift': 1, 'root': 'mule', 'entities': [{'name': 'mule', 'persistent': {}},"
               "{'name': 'tail'}, {'name': 'pack', 'persistent': {}}]}");
    drift_game *game = make_game(scene, NULL);
    drift_entities *entities = drift_game_entities(game);
    const drift_entity dungeon = drift_entity_create(entities, "dungeon", NULL);
    drift_entity_set(entities, dungeon, &drift_place_component_schema, NULL, NULL);
    drift_entity_set(entities, dungeon, &drift_persistent_component_schema, NULL, NULL);
    drift_entity_set_parent(entities, drift_game_spawn(game, "mule.json", "mule", NULL, NULL),
                            dungeon, NULL);
    drift_entity_set_parent(entities, named(game, "mule/pack"), (drift_entity){0}, NULL);
    drift_game_enter_place(game, dungeon, NULL);
    drift_game_step(game, NULL);

    game = carry_over(game, make_game(scene, NULL));
    entities = drift_game_entities(game);
    assert_true(drift_entity_equal(drift_game_place(game), named(game, "dungeon")));
    assert_false(drift_entity_parked(entities, named(game, "mule/tail")));
    assert_int_equal(drift_entity_parent(entities, named(game, "mule/pack")).generation, 0);
    drift_game_destroy(game);
}

TEST(what_was_parked_in_a_place_that_was_left_stays_parked_in_a_save_and_a_checkpoint)
{
    const char *scene = "{'name': 'here', 'place': {}}, {'name': 'there', 'place': {}},"
                        "{'name': 'secret', 'parent': 'here', 'persistent': {}}";
    drift_game *game = make_game(scene, NULL);
    drift_entity_set_parked(drift_game_entities(game), named(game, "secret"), true);
    drift_game_enter_place(game, named(game, "there"), NULL);
    drift_game_step(game, NULL);

    game = carry_over(game, make_game(scene, NULL));
    drift_data data = drift_checkpoint_write(game, NULL);
    assert_true(drift_game_restart(game, NULL));
    assert_true(drift_checkpoint_read(game, "left", data.bytes, data.size, NULL));
    drift_game_enter_place(game, named(game, "here"), NULL);
    drift_game_step(game, NULL);
    assert_true(drift_entity_parked(drift_game_entities(game), named(game, "secret")));
    drift_data_release(&data);
    drift_game_destroy(game);
}

static bool loot_and_save(const drift_system_call *call, drift_error *error)
{
    drift_entity_destroy(call->entities, named(call->host, "box"));
    drift_entity_remove(call->entities, named(call->host, "lamp"), &drift_light_schema);
    *(drift_data *)call->user = drift_save_write(call->host, error);
    return true;
}

TEST(a_save_within_a_system_lacks_what_that_has_just_destroyed)
{
    drift_data data = {0};
    drift_game_desc desc = drift_game_defaults();
    desc.systems = &(drift_system){"loot", loot_and_save, &data, .alone = true};
    desc.system_count = 1;
    drift_game *game =
        make_game("{'name': 'box'}, {'name': 'key', 'parent': 'box', 'persistent': {}},"
                  "{'name': 'lamp', 'light': {}, 'persistent': {}}",
                  &desc);
    drift_game_step(game, NULL);
    assert_true(load(game, data, NULL));
    const drift_entities *entities = drift_game_entities(game);
    assert_int_equal(drift_entity_find(entities, "key").generation, 0);
    assert_false(drift_entity_has(entities, named(game, "lamp"), &drift_light_schema));
    drift_data_release(&data);
    drift_game_destroy(game);
}

TEST(a_parent_that_does_not_come_back_is_named)
{
    test_logger log;
    drift_game *game = make_quest(quest_describe(false), &log);
    drift_entities *entities = drift_game_entities(game);
    drift_entity_set_parent(entities, named(game, "key"),
                            drift_entity_create(entities, "cart", NULL), NULL);
    drift_data data = drift_save_write(game, NULL);
    assert_true(load(game, data, NULL));
    assert_contains(log.last, "its parent \"cart\" was not persistent");
    drift_data_release(&data);
    drift_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_is_small_and_holds_only_what_has_happened),
        cmocka_unit_test(a_save_brings_back_progress_whatever_the_game_was_doing),
        cmocka_unit_test(a_save_from_one_version_loads_in_the_next),
        cmocka_unit_test(a_strict_load_refuses_changed_content_but_not_a_changed_layout_or_comment),
        cmocka_unit_test(a_cut_edited_newer_or_foreign_save_is_refused_by_name),
        cmocka_unit_test(a_save_survives_a_byte_order_mark_and_other_line_ends),
        cmocka_unit_test(spawned_prefabs_come_back_with_their_children_as_they_were_left),
        cmocka_unit_test(a_save_keeps_the_place_parking_and_changes_of_parent),
        cmocka_unit_test(an_entity_that_saves_could_not_find_again_is_refused_at_the_start),
        cmocka_unit_test(a_copy_that_was_given_no_name_keeps_its_parts_and_its_references_to_them),
        cmocka_unit_test(
            a_place_made_in_play_is_entered_again_and_a_copy_in_it_survives_being_looted),
        cmocka_unit_test(
            what_was_parked_in_a_place_that_was_left_stays_parked_in_a_save_and_a_checkpoint),
        cmocka_unit_test(a_save_within_a_system_lacks_what_that_has_just_destroyed),
        cmocka_unit_test(a_parent_that_does_not_come_back_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
