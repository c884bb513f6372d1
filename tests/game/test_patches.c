// What a patch does to saves and checkpoints, beyond what the quest's own does.
#include "base/text.h"
#include "game/support.h"

typedef struct bag {
    drift_list weights;
} bag;

static const drift_field any_weight = {.type = DRIFT_FIELD_I32};
static const drift_field small_weight = {.type = DRIFT_FIELD_I32, DRIFT_RANGE(0, 10)};
static const drift_field bag_fields[] = {{DRIFT_FIELD(bag, weights, LIST), .item = &any_weight}};
static const drift_field small_bag_fields[] = {
    {DRIFT_FIELD(bag, weights, LIST), .item = &small_weight, DRIFT_RANGE(0, 2)}};
static const drift_schema bag_schema = DRIFT_SCHEMA("bag", bag, bag_fields, NULL);
static const drift_schema small_bag_schema = DRIFT_SCHEMA("bag", bag, small_bag_fields, NULL);
static const drift_schema cursed_schema = {.name = "cursed"};

static bool note_old_values(drift_game *game, uint32_t version, drift_old_value *values,
                            uint32_t count, drift_error *error)
{
    (void)version;
    (void)error;
    for (const drift_old_value *old = values; old < values + count; ++old) {
        drift_buffer_print(drift_game_user(game), "%s: %s.%s = %s\n", old->id, old->component,
                           old->field, old->text);
    }
    return true;
}

static drift_game *make_first_version(void)
{
    static const drift_schema *const components[] = {&bag_schema, &cursed_schema, NULL};
    drift_game_desc desc = drift_game_defaults();
    desc.components = components;
    drift_game *game =
        make_game("{'name': 'town', 'place': {}}, {'name': 'cave', 'place': {}},"
                  "{'name': 'key', 'persistent': {}}, {'name': 'hero', 'persistent': {}}",
                  &desc);
    drift_entities *entities = drift_game_entities(game);
    const int32_t weights[] = {500, 2, 77};
    const bag full = {drift_list_make(entities, weights, DRIFT_COUNT(weights), sizeof(*weights))};
    drift_entity_set(entities, named(game, "hero"), &bag_schema, &full, NULL);
    drift_entity_set(entities, named(game, "hero"), &cursed_schema, NULL, NULL);
    drift_entity_destroy(entities, named(game, "key"));
    drift_game_enter_place(game, named(game, "cave"), NULL);
    drift_game_step(game, NULL);
    return game;
}

static drift_game *make_second_version(drift_buffer *offered, test_logger *log)
{
    static const drift_schema *const components[] = {&small_bag_schema, NULL};
    drift_game_desc desc = drift_game_defaults();
    test_logger_start(log);
    desc.version = 1;
    desc.components = components;
    desc.migrate = offered ? note_old_values : NULL;
    desc.user = offered;
    desc.logger = &log->logger;
    return make_game("{'name': 'town', 'place': {}}, {'name': 'cavern', 'place': {}},"
                     "{'name': 'brass key', 'persistent': {}}, {'name': 'hero', 'persistent': {}}",
                     &desc);
}

static void assert_bag_fits(const drift_game *game, const char *offered)
{
    bag small;
    uint32_t count;
    drift_entity_get(drift_game_entities(game), named(game, "hero"), &small_bag_schema, &small);
    const int32_t *weights =
        drift_list_read(drift_game_entities(game), small.weights, sizeof(*weights), &count);
    assert_true(count == 2 && weights[0] == 10 && weights[1] == 2);
    assert_contains(offered, "hero: bag.weights[2] = 77\n");
    assert_contains(offered, "hero: cursed. = true\n");
}

TEST(a_save_is_brought_within_new_limits_and_offers_all_that_has_no_place)
{
    test_logger log;
    drift_buffer offered = {0};
    drift_game *old = make_first_version();
    drift_data data = drift_save_write(old, NULL);
    for (uint32_t migrates = 0; migrates < 2; ++migrates) {
        drift_game *game = make_second_version(migrates ? &offered : NULL, &log);
        assert_true(
            drift_save_read(game, "slot", data.bytes, data.size, DRIFT_SAVE_ACCEPT_PATCHES, NULL));
        assert_int_equal(log.count,
                         5); // of the clamping, the third weight, the curse, key and cave
        if (migrates) {
            assert_bag_fits(game, offered.bytes);
        }
        drift_game_destroy(game);
    }
    assert_contains(offered.bytes, "key: persistent.gone = true\n");
    assert_contains(offered.bytes, "cave: place.active = true\n");
    drift_buffer_release(&offered);
    drift_data_release(&data);
    drift_game_destroy(old);
}

TEST(a_checkpoint_is_brought_within_new_limits_and_offers_all_that_has_no_place)
{
    test_logger log;
    drift_buffer offered = {0};
    drift_game *old = make_first_version();
    drift_game *game = make_second_version(&offered, &log);
    drift_data data = drift_checkpoint_write(old, NULL);
    assert_true(drift_checkpoint_read(game, "old", data.bytes, data.size, NULL));
    assert_bag_fits(game, offered.bytes);
    assert_int_equal(log.count, 3);
    drift_buffer_release(&offered);
    drift_data_release(&data);
    drift_game_destroy(game);
    drift_game_destroy(old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_is_brought_within_new_limits_and_offers_all_that_has_no_place),
        cmocka_unit_test(
            a_checkpoint_is_brought_within_new_limits_and_offers_all_that_has_no_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
