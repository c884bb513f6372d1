#include "base/snapshot.h"
#include "sim/entities/watch.h"
#include "world.h"

TEST(a_stale_handle_cannot_touch_the_next_entity)
{
    const world w = world_create(NULL);
    const drift_entity first = drift_entity_create(w.entities, "hero", NULL);
    drift_entity_set(w.entities, first, &health_schema, NULL, NULL);
    drift_entity_destroy(w.entities, first);
    const drift_entity second = drift_entity_create(w.entities, "hero", NULL);
    assert_int_equal(second.slot, first.slot);
    assert_false(drift_entity_has(w.entities, second, &health_schema));
    drift_entity_set(w.entities, second, &health_schema, &(health){.points = 7}, NULL);

    drift_error error;
    assert_false(drift_entity_set(w.entities, first, &health_schema, NULL, &error));
    drift_entity_remove(w.entities, first, &health_schema);
    drift_entity_destroy(w.entities, first);
    health got;
    assert_false(drift_entity_get(w.entities, first, &health_schema, &got));
    assert_true(got.points == 100);
    assert_true(drift_entity_get(w.entities, second, &health_schema, &got));
    assert_true(got.points == 7);
    assert_true(drift_entity_equal(drift_entity_find(w.entities, "hero"), second));
    assert_true(
        drift_entity_equal(drift_entity_from_number(drift_entity_to_number(second)), second));
    world_destroy(w);
}

TEST(mistakes_are_refused_by_name_and_change_nothing)
{
    const world w = world_create(NULL);
    const drift_entity hero = drift_entity_create(w.entities, "hero", NULL);
    const uint64_t before = drift_state_fingerprint(w.state);
    drift_error error;
    assert_false(
        drift_entity_set(w.entities, hero, &health_schema, &(health){.points = -1}, &error));
    assert_contains(error.message, "health.points is -1");
    assert_int_equal(drift_entity_create(w.entities, "hero", &error).generation, 0);
    assert_contains(error.message, "already an entity called \"hero\"");
    assert_int_equal(drift_entity_require(w.entities, "herro", &error).generation, 0);
    assert_contains(error.message, "did you mean \"hero\"");
    assert_false(drift_component_register(w.entities, &health_schema, &error));
    assert_contains(error.message, "\"health\" is taken");
    assert_int_equal(drift_state_fingerprint(w.state), before);
    world_destroy(w);
}

typedef struct muddle {
    uint64_t wide;
    double exact;
    float several[4];
    int32_t whole;
} muddle;

TEST(a_field_of_the_wrong_type_for_its_member_is_refused)
{
    static const drift_field wrong[] = {{DRIFT_FIELD(muddle, wide, U32)},
                                        {DRIFT_FIELD(muddle, wide, F64)},
                                        {DRIFT_FIELD(muddle, exact, F32)},
                                        {DRIFT_FIELD(muddle, several, F32)},
                                        {DRIFT_FIELD(muddle, whole, F32)}};
    static const drift_field right[] = {{DRIFT_FIELD(muddle, wide, U64)},
                                        {DRIFT_FIELD(muddle, several, VEC4)}};
    static const drift_schema schema = DRIFT_SCHEMA("muddle", muddle, right, NULL);
    const world w = world_create(NULL);
    for (uint32_t i = 0; i < DRIFT_COUNT(wrong); ++i) {
        drift_error error;
        const drift_schema one = {"muddle", sizeof(muddle), 1, &wrong[i], NULL};
        assert_false(drift_component_register(w.entities, &one, &error));
        assert_contains(error.message, wrong[i].name);
    }
    assert_true(drift_component_register(w.entities, &schema, NULL));
    const drift_entity entity = drift_entity_create(w.entities, NULL, NULL);
    muddle value = {.wide = 0x100000005};
    assert_true(drift_entity_set(w.entities, entity, &schema, &value, NULL));
    drift_entity_get(w.entities, entity, &schema, &value);
    assert_int_equal(value.wide, 0x100000005);
    world_destroy(w);
}

TEST(padding_in_a_struct_never_reaches_the_fingerprint)
{
    uint64_t fingerprints[2];
    for (int i = 0; i < 2; ++i) {
        const world w = world_create(NULL);
        health value;
        memset(&value, i * 0x55, sizeof(value));
        value.shielded = true;
        value.points = 3;
        drift_entity_set(w.entities, drift_entity_create(w.entities, NULL, NULL), &health_schema,
                         &value, NULL);
        fingerprints[i] = drift_state_fingerprint(w.state);
        world_destroy(w);
    }
    assert_int_equal(fingerprints[0], fingerprints[1]);
}

TEST(after_a_rewind_spawns_get_the_same_handles_and_names_are_as_they_were)
{
    const world w = world_create(NULL);
    const drift_entity old = drift_entity_create(w.entities, "old", NULL);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(w.state, snapshot);
    const drift_entity spawned = drift_entity_create(w.entities, "new", NULL);
    drift_entity_destroy(w.entities, old);

    assert_true(drift_state_restore(w.state, snapshot, NULL));
    assert_true(drift_entity_equal(drift_entity_find(w.entities, "old"), old));
    assert_int_equal(drift_entity_find(w.entities, "new").generation, 0);
    assert_true(drift_entity_equal(drift_entity_create(w.entities, "other", NULL), spawned));
    assert_int_equal(drift_entity_find(w.entities, "new").generation, 0);

    const world fresh = world_create(NULL);
    assert_true(drift_state_restore(fresh.state, snapshot, NULL));
    assert_true(drift_entity_equal(drift_entity_find(fresh.entities, "old"), old));
    drift_snapshot_destroy(snapshot);
    world_destroy(fresh);
    world_destroy(w);
}

static bool count_visit(void *user, uint32_t slot, drift_entity entity)
{
    (void)slot;
    ((int *)user)[entity.generation != 0] += 1;
    return true;
}

TEST(a_watch_hears_once_of_each_change_but_not_of_what_is_published)
{
    const world w = world_create(NULL);
    const uint32_t watch = drift_watch_create(
        w.entities, "watch", (const drift_schema *const[]){&health_schema, NULL}, false);
    const drift_entity kept = drift_entity_create(w.entities, NULL, NULL);
    const drift_entity gone = drift_entity_create(w.entities, NULL, NULL);
    drift_entity_set(w.entities, kept, &health_schema, NULL, NULL);
    drift_entity_set(w.entities, kept, &health_schema, NULL, NULL);
    drift_entity_set(w.entities, gone, &health_schema, NULL, NULL);
    drift_entity_destroy(w.entities, gone);
    int visits[2] = {0};
    drift_watch_drain(w.entities, watch, count_visit, visits);
    assert_true(visits[0] == 1 && visits[1] == 1);

    drift_entity_set(w.entities, kept, &pace_schema, NULL, NULL);
    *(float *)drift_entity_publish(w.entities, kept, &health_schema, offsetof(health, points)) = 1;
    drift_watch_drain(w.entities, watch, count_visit, visits);
    assert_int_equal(visits[1], 1);
    drift_query query = {.with = {&health_schema}};
    assert_true(drift_query_next(w.entities, &query));
    drift_query_edit(&query, 0, offsetof(health, points));
    drift_watch_drain(w.entities, watch, count_visit, visits);
    assert_int_equal(visits[1], 2);
    world_destroy(w);
}

TEST(a_handle_is_a_number_of_53_bits_with_its_slot_lowest)
{
    const drift_entity last = {(1 << 26) - 1, (1 << 27) - 1};
    assert_int_equal(drift_entity_to_number((drift_entity){5, 3}), 5 + (3 << 26));
    assert_int_equal(drift_entity_to_number(last), (UINT64_C(1) << 53) - 1);
    assert_entity(drift_entity_from_number((uint64_t)(double)drift_entity_to_number(last)), last);
    assert_entity(drift_entity_from_number((UINT64_C(1) << 58) + (1 << 26)), (drift_entity){0});
}

TEST(a_slot_that_has_used_every_generation_is_retired)
{
    const world w = world_create(NULL);
    drift_entity_destroy(w.entities, spawn(w, NULL));
    // Living through them all would take seconds.
    drift_state_array *slots = drift_state_array_at(w.state, 0);
    assert_string_equal(drift_state_layout_of(slots).name, "entities.slots");
    *(uint32_t *)drift_state_edit(slots, 0) = (1 << 27) - 1;
    const drift_entity last = spawn(w, NULL);
    assert_entity(last, ((drift_entity){0, (1 << 27) - 1}));
    drift_entity_destroy(w.entities, last);
    assert_int_equal(spawn(w, NULL).slot, 1);
    assert_false(drift_entity_alive(w.entities, last));
    world_destroy(w);
}

TEST(a_state_holds_one_set_of_entities_which_starts_with_transforms_and_parents)
{
    world w = world_create(NULL);
    drift_error error;
    assert_null(drift_entities_create(NULL, w.state, &error));
    assert_ptr_equal(drift_component_find(w.entities, "health"), &health_schema);
    assert_ptr_equal(drift_component_at(w.entities, 2), &health_schema);
    drift_entities_destroy(w.entities);
    w.entities = drift_entities_create(NULL, w.state, NULL);
    assert_ptr_equal(drift_component_at(w.entities, 0), &drift_transform_schema);
    assert_ptr_equal(drift_component_at(w.entities, 1), &drift_parent_schema);
    assert_null(drift_component_at(w.entities, 2));
    assert_null(drift_component_find(w.entities, "health"));
    assert_false(drift_entity_set(w.entities, spawn(w, NULL), &health_schema, NULL, &error));
    assert_contains(error.message, "health: it has not been registered");
    world_destroy(w);
}

TEST(a_component_that_cannot_be_kept_is_refused)
{
    static const drift_field pointer = {.name = "text", .type = DRIFT_FIELD_STRING};
    static const struct {
        drift_schema schema;
        const char *message;
    } cases[] = {
        {{.name = "huge", .size = DRIFT_MAX_COMPONENT_SIZE + 1}, "the limit is 4096"},
        {{.name = "name"}, "is taken"},
        {{.name = "a.b"}, "no dot"},
        {{.name = NULL}, "needs a `name`"},
        {{"note", sizeof(char *), 1, &pointer, NULL}, "make it a TEXT"},
    };
    const world w = world_create(NULL);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error;
        assert_false(drift_component_register(w.entities, &cases[i].schema, &error));
        assert_contains(error.message, cases[i].message);
    }
    world_destroy(w);
}

TEST(a_name_is_optional_and_is_free_again_when_its_entity_goes)
{
    const world w = world_create(NULL);
    drift_error error;
    const drift_entity hero = spawn(w, "hero");
    assert_string_equal(drift_entity_name(w.entities, hero), "hero");
    assert_string_equal(drift_entity_name(w.entities, spawn(w, NULL)), "");
    assert_string_equal(drift_entity_name(w.entities, spawn(w, "")), "");
    assert_int_equal(drift_entity_find(w.entities, "").generation, 0);
    assert_int_equal(drift_entity_create(w.entities, "#1", &error).generation, 0);
    assert_contains(error.message, "starts with #");
    assert_entity(drift_entity_require(w.entities, "hero", NULL), hero);
    drift_entity_destroy(w.entities, hero);
    assert_string_equal(drift_entity_name(w.entities, hero), "");
    assert_int_equal(drift_entity_find(w.entities, "hero").generation, 0);
    assert_int_equal(drift_entity_count(w.entities), 2);
    world_destroy(w);
}

TEST(a_component_starts_at_its_defaults_and_an_explicit_zero_stays)
{
    const world w = world_create(NULL);
    const drift_entity hero = spawn(w, NULL);
    give(w, hero, &health_schema, NULL);
    assert_true(points_of(w, hero) == 100);
    give(w, hero, &health_schema, &(health){.points = 0});
    assert_true(points_of(w, hero) == 0);
    give(w, hero, &tag_schema, NULL);
    assert_true(drift_entity_get(w.entities, hero, &tag_schema, &(char){0}));
    world_destroy(w);
}

TEST(every_type_of_field_keeps_its_extremes)
{
    const world w = world_create(NULL);
    assert_true(drift_component_register(w.entities, &everything_schema, NULL));
    const drift_entity first = spawn(w, NULL);
    const drift_entity second = spawn(w, NULL);
    everything want;
    everything_extreme(&want);
    want.text = drift_text_make(w.entities, "text");
    want.path = drift_text_make(w.entities, "a/path");
    want.entity = first;
    want.list = drift_list_make(w.entities, (uint8_t[]){1, 2}, 2, 1);
    give(w, first, &everything_schema, NULL);
    give(w, second, &everything_schema, &want);
    drift_entity_destroy(w.entities, first); // which moves the second's row
    everything got;
    assert_true(drift_entity_get(w.entities, second, &everything_schema, &got));
    assert_memory_equal(&got, &want, sizeof(got));
    world_destroy(w);
}

TEST(what_does_not_apply_cannot_spoil_a_fingerprint_or_a_checkpoint)
{
    const world w = world_create(NULL);
    assert_true(drift_component_register(w.entities, &everything_schema, NULL));
    const drift_entity entity = spawn(w, NULL);
    give(w, entity, &everything_schema, NULL);
    const uint64_t clean = drift_state_fingerprint(w.state);
    everything value;
    drift_schema_defaults(&everything_schema, &value);
    value.maybe = 12;
    value.square = NAN;
    give(w, entity, &everything_schema, &value);
    assert_int_equal(drift_state_fingerprint(w.state), clean);
    world_destroy(w);
}

TEST(a_list_is_held_to_its_length_and_its_items_to_their_range)
{
    const world w = world_create(NULL);
    assert_true(drift_component_register(w.entities, &everything_schema, NULL));
    const drift_entity entity = spawn(w, NULL);
    const uint8_t items[] = {1, 2, 3, 4, 10};
    everything value;
    drift_error error;
    drift_schema_defaults(&everything_schema, &value);
    value.list = drift_list_make(w.entities, items, 4, 1);
    assert_false(drift_entity_set(w.entities, entity, &everything_schema, &value, &error));
    assert_contains(error.message, "everything.list has 4 items, but must have at most 3");
    value.list = drift_list_make(w.entities, items + 2, 3, 1);
    assert_false(drift_entity_set(w.entities, entity, &everything_schema, &value, &error));
    assert_contains(error.message, "everything.list is 10, but must be at most 9");
    assert_false(drift_entity_has(w.entities, entity, &everything_schema));
    world_destroy(w);
}

static drift_entity_difference difference_from(world w, const drift_snapshot *snapshot)
{
    drift_entity_difference difference;
    assert_true(drift_entities_differ(w.entities, snapshot, &difference));
    return difference;
}

static void expect_difference(world w, const drift_snapshot *snapshot, drift_entity entity,
                              const drift_schema *component, const char *field)
{
    const drift_entity_difference found = difference_from(w, snapshot);
    assert_entity(found.entity, entity);
    assert_ptr_equal(found.component, component);
    assert_ptr_equal(found.field, field ? drift_schema_find(component, field) : NULL);
    assert_true(drift_state_restore(w.state, snapshot, NULL));
    assert_false(drift_entities_differ(w.entities, snapshot, &(drift_entity_difference){0}));
}

TEST(a_difference_names_the_entity_the_component_and_the_field)
{
    const world w = world_create(NULL);
    drift_entity crowd[1000];
    for (uint32_t i = 0; i < DRIFT_COUNT(crowd); ++i) {
        crowd[i] = spawn(w, NULL);
        give(w, crowd[i], &health_schema, NULL);
    }
    drift_snapshot *snapshot = snapshot_of(w);
    give(w, crowd[777], &health_schema, &(health){.points = 3});
    assert_true(*(const float *)difference_from(w, snapshot).value == 3);
    assert_true(*(const float *)difference_from(w, snapshot).saved == 100);
    expect_difference(w, snapshot, crowd[777], &health_schema, "points");
    drift_entity_remove(w.entities, crowd[5], &health_schema);
    expect_difference(w, snapshot, crowd[5], &health_schema, NULL);
    give(w, crowd[6], &pace_schema, NULL);
    expect_difference(w, snapshot, crowd[6], &pace_schema, NULL);
    drift_entity_destroy(w.entities, crowd[7]);
    expect_difference(w, snapshot, crowd[7], NULL, NULL);
    drift_entity_set_parked(w.entities, crowd[8], true);
    expect_difference(w, snapshot, crowd[8], NULL, NULL);
    expect_difference(w, snapshot, spawn(w, NULL), NULL, NULL);
    const drift_entity fleeting = spawn(w, NULL);
    drift_entity_destroy(w.entities, fleeting);
    expect_difference(w, snapshot, fleeting, NULL, NULL);
    drift_snapshot_destroy(snapshot);
    world_destroy(w);
}

static world world_that_says(const char *name, const char *text, const char *item)
{
    const world w = world_create(NULL);
    const drift_entity entity = spawn(w, name);
    const line only = {drift_text_make(w.entities, item), 1};
    const drift_list lines = drift_list_make(w.entities, &only, 1, sizeof(only));
    give(w, entity, &sign_schema, &(sign){drift_text_make(w.entities, text), lines});
    return w;
}

TEST(texts_that_differ_are_found_though_their_handles_are_equal)
{
    const world ours = world_that_says("a", "b", "c");
    const world peers[] = {world_that_says("x", "b", "c"), world_that_says("a", "x", "c"),
                           world_that_says("a", "b", "x")};
    const char *const fields[] = {NULL, "title", "lines"};
    drift_snapshot *snapshot = snapshot_of(ours);
    for (uint32_t i = 0; i < DRIFT_COUNT(peers); ++i) {
        expect_difference(peers[i], snapshot, (drift_entity){0, 1}, fields[i] ? &sign_schema : NULL,
                          fields[i]);
        world_destroy(peers[i]);
    }
    drift_snapshot_destroy(snapshot);
    world_destroy(ours);
}

TEST(a_snapshot_holds_the_fields_and_at_most_12_bytes_a_row_and_8_an_entity)
{
    const world w = world_create(NULL);
    const uint32_t count = 20000;
    size_t fields = 0;
    size_t rows = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const drift_entity entity = spawn(w, NULL);
        give(w, entity, &health_schema, NULL);
        fields += sizeof(bool) + sizeof(float);
        rows += 1;
        if (i % 1000 == 999) {
            give(w, entity, &pace_schema, NULL); // sparse, and reaching the last slot
            fields += sizeof(pace);
            rows += 1;
        }
    }
    drift_snapshot *snapshot = snapshot_of(w);
    assert_in_range(drift_snapshot_size(snapshot), fields, fields + 12 * rows + 8 * count);
    drift_snapshot_destroy(snapshot);
    world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_cannot_touch_the_next_entity),
        cmocka_unit_test(mistakes_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(a_field_of_the_wrong_type_for_its_member_is_refused),
        cmocka_unit_test(padding_in_a_struct_never_reaches_the_fingerprint),
        cmocka_unit_test(after_a_rewind_spawns_get_the_same_handles_and_names_are_as_they_were),
        cmocka_unit_test(a_watch_hears_once_of_each_change_but_not_of_what_is_published),
        cmocka_unit_test(a_handle_is_a_number_of_53_bits_with_its_slot_lowest),
        cmocka_unit_test(a_slot_that_has_used_every_generation_is_retired),
        cmocka_unit_test(
            a_state_holds_one_set_of_entities_which_starts_with_transforms_and_parents),
        cmocka_unit_test(a_component_that_cannot_be_kept_is_refused),
        cmocka_unit_test(a_name_is_optional_and_is_free_again_when_its_entity_goes),
        cmocka_unit_test(a_component_starts_at_its_defaults_and_an_explicit_zero_stays),
        cmocka_unit_test(every_type_of_field_keeps_its_extremes),
        cmocka_unit_test(what_does_not_apply_cannot_spoil_a_fingerprint_or_a_checkpoint),
        cmocka_unit_test(a_list_is_held_to_its_length_and_its_items_to_their_range),
        cmocka_unit_test(a_difference_names_the_entity_the_component_and_the_field),
        cmocka_unit_test(texts_that_differ_are_found_though_their_handles_are_equal),
        cmocka_unit_test(a_snapshot_holds_the_fields_and_at_most_12_bytes_a_row_and_8_an_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
