#include "drift/entities.h"
#include "drift/random.h"
#include "sim/entities/watch.h"
#include "support/test.h"

typedef struct health {
    bool shielded;
    float points;
} health;

typedef struct pace {
    float speed;
} pace;

static const drift_field health_fields[] = {
    {DRIFT_FIELD(health, shielded, BOOL)},
    {DRIFT_FIELD(health, points, F32), .initial = {100}, DRIFT_AT_LEAST(0)}};
static const drift_field pace_fields[] = {{DRIFT_FIELD(pace, speed, F32)}};
static const drift_schema health_schema = DRIFT_SCHEMA("health", health, health_fields, NULL);
static const drift_schema pace_schema = DRIFT_SCHEMA("pace", pace, pace_fields, NULL);

typedef struct fixture {
    drift_state *state;
    drift_entities *entities;
} fixture;

static fixture set_up(void)
{
    fixture made = {.state = drift_state_create(NULL)};
    made.entities = drift_entities_create(NULL, made.state, NULL);
    assert_true(drift_component_register(made.entities, &health_schema, NULL));
    assert_true(drift_component_register(made.entities, &pace_schema, NULL));
    return made;
}

static void tear_down(fixture done)
{
    drift_entities_destroy(done.entities);
    drift_state_destroy(done.state);
}

TEST(a_stale_handle_cannot_touch_the_next_entity)
{
    const fixture f = set_up();
    const drift_entity first = drift_entity_create(f.entities, "hero", NULL);
    drift_entity_set(f.entities, first, &health_schema, NULL, NULL);
    drift_entity_destroy(f.entities, first);
    const drift_entity second = drift_entity_create(f.entities, "hero", NULL);
    assert_int_equal(second.slot, first.slot);
    assert_false(drift_entity_has(f.entities, second, &health_schema));
    drift_entity_set(f.entities, second, &health_schema, &(health){.points = 7}, NULL);

    drift_error error;
    assert_false(drift_entity_set(f.entities, first, &health_schema, NULL, &error));
    drift_entity_remove(f.entities, first, &health_schema);
    drift_entity_destroy(f.entities, first);
    health got;
    assert_false(drift_entity_get(f.entities, first, &health_schema, &got));
    assert_true(got.points == 100);
    assert_true(drift_entity_get(f.entities, second, &health_schema, &got));
    assert_true(got.points == 7);
    assert_true(drift_entity_equal(drift_entity_find(f.entities, "hero"), second));
    assert_true(
        drift_entity_equal(drift_entity_from_number(drift_entity_to_number(second)), second));
    tear_down(f);
}

TEST(mistakes_are_refused_by_name_and_change_nothing)
{
    const fixture f = set_up();
    const drift_entity hero = drift_entity_create(f.entities, "hero", NULL);
    const uint64_t before = drift_state_fingerprint(f.state);
    drift_error error;
    assert_false(
        drift_entity_set(f.entities, hero, &health_schema, &(health){.points = -1}, &error));
    assert_contains(error.message, "health.points is -1");
    assert_int_equal(drift_entity_create(f.entities, "hero", &error).generation, 0);
    assert_contains(error.message, "already an entity called \"hero\"");
    assert_int_equal(drift_entity_require(f.entities, "herro", &error).generation, 0);
    assert_contains(error.message, "did you mean \"hero\"");
    assert_false(drift_component_register(f.entities, &health_schema, &error));
    assert_contains(error.message, "\"health\" is taken");
    assert_int_equal(drift_state_fingerprint(f.state), before);
    tear_down(f);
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
    const fixture f = set_up();
    for (uint32_t i = 0; i < DRIFT_COUNT(wrong); ++i) {
        drift_error error;
        const drift_schema one = {"muddle", sizeof(muddle), 1, &wrong[i], NULL};
        assert_false(drift_component_register(f.entities, &one, &error));
        assert_contains(error.message, wrong[i].name);
    }
    assert_true(drift_component_register(f.entities, &schema, NULL));
    const drift_entity entity = drift_entity_create(f.entities, NULL, NULL);
    muddle value = {.wide = 0x100000005};
    assert_true(drift_entity_set(f.entities, entity, &schema, &value, NULL));
    drift_entity_get(f.entities, entity, &schema, &value);
    assert_int_equal(value.wide, 0x100000005);
    tear_down(f);
}

TEST(padding_in_a_struct_never_reaches_the_fingerprint)
{
    uint64_t fingerprints[2];
    for (int i = 0; i < 2; ++i) {
        const fixture f = set_up();
        health value;
        memset(&value, i * 0x55, sizeof(value));
        value.shielded = true;
        value.points = 3;
        drift_entity_set(f.entities, drift_entity_create(f.entities, NULL, NULL), &health_schema,
                         &value, NULL);
        fingerprints[i] = drift_state_fingerprint(f.state);
        tear_down(f);
    }
    assert_int_equal(fingerprints[0], fingerprints[1]);
}

enum {
    CROWD = 200
};

static void change_one_at_random(drift_entities *entities, drift_entity *crowd,
                                 drift_random *random)
{
    drift_entity *entity = &crowd[drift_random_below(random, CROWD)];
    const uint32_t choice = drift_random_below(random, 6);
    if (choice == 0 || !drift_entity_alive(entities, *entity)) {
        drift_entity_destroy(entities, *entity);
        *entity = drift_entity_create(entities, NULL, NULL);
    } else if (choice == 1) {
        drift_entity_remove(entities, *entity, &pace_schema);
    } else {
        drift_entity_set(entities, *entity, &health_schema, &(health){.points = 0}, NULL);
        drift_entity_set(entities, *entity, &pace_schema, &(pace){(float)entity->slot + 1}, NULL);
    }
}

static uint32_t add_speed_to_points(drift_entities *entities)
{
    uint32_t runs = 0;
    drift_query query = {.with = {&health_schema, &pace_schema}};
    for (; drift_query_next(entities, &query); ++runs) {
        float *points = drift_query_edit(&query, 0, offsetof(health, points));
        const float *speeds = drift_query_read(&query, 1, offsetof(pace, speed));
        for (uint32_t i = 0; i < query.count; ++i) {
            points[i] += speeds[i];
        }
    }
    return runs;
}

TEST(a_query_visits_exactly_those_that_have_every_component)
{
    const fixture f = set_up();
    drift_entity crowd[CROWD] = {0};
    drift_random random = {1};
    for (int step = 0; step < 5000; ++step) {
        change_one_at_random(f.entities, crowd, &random);
    }
    drift_state_fingerprint(f.state);
    assert_true(add_speed_to_points(f.entities) > 1);
    assert_true(drift_state_audit(f.state, NULL));
    uint32_t both = 0;
    for (uint32_t i = 0; i < CROWD; ++i) {
        health got;
        const bool has_pace = drift_entity_has(f.entities, crowd[i], &pace_schema);
        if (drift_entity_get(f.entities, crowd[i], &health_schema, &got)) {
            assert_true(got.points == (has_pace ? (float)crowd[i].slot + 1 : 0));
            both += has_pace;
        }
    }
    assert_in_range(both, CROWD / 4, CROWD - 1);
    tear_down(f);
}

TEST(rows_keep_insertion_order_and_the_last_fills_a_gap)
{
    const fixture f = set_up();
    drift_entity made[4];
    for (int i = 0; i < 4; ++i) {
        made[i] = drift_entity_create(f.entities, NULL, NULL);
        drift_entity_set(f.entities, made[i], &health_schema, NULL, NULL);
        drift_entity_set(f.entities, made[i], &pace_schema, NULL, NULL);
    }
    assert_int_equal(add_speed_to_points(f.entities), 1);
    drift_entity_remove(f.entities, made[1], &health_schema);
    const int order[] = {0, 3, 2};
    for (uint32_t row = 0; row < 3; ++row) {
        assert_true(drift_entity_equal(drift_component_owner(f.entities, &health_schema, row),
                                       made[order[row]]));
    }
    assert_int_equal(drift_component_count(f.entities, &health_schema), 3);
    tear_down(f);
}

TEST(after_a_rewind_spawns_get_the_same_handles_and_names_are_as_they_were)
{
    const fixture f = set_up();
    const drift_entity old = drift_entity_create(f.entities, "old", NULL);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(f.state, snapshot);
    const drift_entity spawned = drift_entity_create(f.entities, "new", NULL);
    drift_entity_destroy(f.entities, old);

    assert_true(drift_state_restore(f.state, snapshot, NULL));
    assert_true(drift_entity_equal(drift_entity_find(f.entities, "old"), old));
    assert_int_equal(drift_entity_find(f.entities, "new").generation, 0);
    assert_true(drift_entity_equal(drift_entity_create(f.entities, "other", NULL), spawned));
    assert_int_equal(drift_entity_find(f.entities, "new").generation, 0);

    const fixture fresh = set_up();
    assert_true(drift_state_restore(fresh.state, snapshot, NULL));
    assert_true(drift_entity_equal(drift_entity_find(fresh.entities, "old"), old));
    drift_snapshot_destroy(snapshot);
    tear_down(fresh);
    tear_down(f);
}

static bool count_visit(void *user, uint32_t slot, drift_entity entity)
{
    (void)slot;
    ((int *)user)[entity.generation != 0] += 1;
    return true;
}

TEST(a_watch_hears_once_of_each_change_but_not_of_what_is_published)
{
    const fixture f = set_up();
    const uint32_t watch = drift_watch_create(
        f.entities, "watch", (const drift_schema *const[]){&health_schema, NULL}, false);
    const drift_entity kept = drift_entity_create(f.entities, NULL, NULL);
    const drift_entity gone = drift_entity_create(f.entities, NULL, NULL);
    drift_entity_set(f.entities, kept, &health_schema, NULL, NULL);
    drift_entity_set(f.entities, kept, &health_schema, NULL, NULL);
    drift_entity_set(f.entities, gone, &health_schema, NULL, NULL);
    drift_entity_destroy(f.entities, gone);
    int visits[2] = {0};
    drift_watch_drain(f.entities, watch, count_visit, visits);
    assert_true(visits[0] == 1 && visits[1] == 1);

    drift_entity_set(f.entities, kept, &pace_schema, NULL, NULL);
    *(float *)drift_entity_publish(f.entities, kept, &health_schema, offsetof(health, points)) = 1;
    drift_watch_drain(f.entities, watch, count_visit, visits);
    assert_int_equal(visits[1], 1);
    add_speed_to_points(f.entities);
    drift_watch_drain(f.entities, watch, count_visit, visits);
    assert_int_equal(visits[1], 2);
    tear_down(f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_cannot_touch_the_next_entity),
        cmocka_unit_test(mistakes_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(a_field_of_the_wrong_type_for_its_member_is_refused),
        cmocka_unit_test(padding_in_a_struct_never_reaches_the_fingerprint),
        cmocka_unit_test(a_query_visits_exactly_those_that_have_every_component),
        cmocka_unit_test(rows_keep_insertion_order_and_the_last_fills_a_gap),
        cmocka_unit_test(after_a_rewind_spawns_get_the_same_handles_and_names_are_as_they_were),
        cmocka_unit_test(a_watch_hears_once_of_each_change_but_not_of_what_is_published),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
