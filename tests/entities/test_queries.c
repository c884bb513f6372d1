#include "world.h"

enum {
    CROWD = 3000
};

// Each has health, whose points are its slot, and a pace, whose speed is too.
static world crowded_world(drift_entity *crowd, uint32_t count)
{
    const world w = world_create(NULL);
    for (uint32_t i = 0; i < count; ++i) {
        crowd[i] = spawn(w, NULL);
        give(w, crowd[i], &health_schema, &(health){.points = (float)i});
        give(w, crowd[i], &pace_schema, &(pace){(float)i});
    }
    return w;
}

// `slots` ends with -1.
static void expect_order(world w, drift_query query, const int *slots)
{
    while (drift_query_next(w.entities, &query)) {
        for (uint32_t i = 0; i < query.count; ++i) {
            assert_int_equal(query.entities[i].slot, *slots);
            slots += *slots >= 0;
        }
    }
    assert_int_equal(*slots, -1);
}

// Checks the query against a look at each entity, and returns how many runs it took.
static uint32_t count_runs(world w, const drift_entity *crowd, bool parked_too)
{
    uint8_t visits[CROWD] = {0};
    uint32_t runs = 0;
    drift_query query = {.with = {&health_schema, &pace_schema},
                         .without = {&sign_schema, &tag_schema},
                         .parked_too = parked_too};
    for (; drift_query_next(w.entities, &query); ++runs) {
        const float *points = drift_query_read(&query, 0, offsetof(health, points));
        const float *speeds = drift_query_read(&query, 1, offsetof(pace, speed));
        for (uint32_t i = 0; i < query.count; ++i) {
            assert_true(points[i] == (float)query.entities[i].slot && speeds[i] == points[i]);
            visits[query.entities[i].slot] += 1;
        }
    }
    for (uint32_t i = 0; i < CROWD; ++i) {
        assert_int_equal(visits[i], drift_entity_has(w.entities, crowd[i], &pace_schema) &&
                                        !drift_entity_has(w.entities, crowd[i], &tag_schema) &&
                                        (parked_too || !drift_entity_parked(w.entities, crowd[i])));
    }
    return runs;
}

TEST(rows_that_lie_side_by_side_come_as_one_run_until_something_parts_them)
{
    drift_entity crowd[CROWD];
    const world w = crowded_world(crowd, CROWD);
    drift_snapshot *whole = snapshot_of(w);
    assert_int_equal(count_runs(w, crowd, false), 1);
    give(w, crowd[2000], &tag_schema, NULL);
    assert_int_equal(count_runs(w, crowd, false), 2);
    give(w, crowd[1000], &tag_schema, NULL);
    assert_int_equal(count_runs(w, crowd, false), 3);
    drift_entity_remove(w.entities, crowd[500],
                        &pace_schema); // The last stands alone in its place.
    assert_int_equal(count_runs(w, crowd, false), 5);
    drift_snapshot *parted = snapshot_of(w);
    assert_true(drift_state_restore(w.state, whole, NULL));
    assert_int_equal(count_runs(w, crowd, false), 1);
    assert_true(drift_state_restore(w.state, parted, NULL));
    assert_int_equal(count_runs(w, crowd, false), 5);
    drift_snapshot_destroy(whole);
    drift_snapshot_destroy(parted);
    world_destroy(w);
}

TEST(a_query_visits_exactly_those_that_match_as_long_runs_break_into_short)
{
    drift_entity crowd[CROWD];
    const world w = crowded_world(crowd, CROWD);
    drift_random random = {1};
    for (uint32_t round = 0; round < 60; ++round) {
        for (uint32_t i = 0; i <= round * round / 30; ++i) {
            const drift_entity entity = crowd[drift_random_below(&random, CROWD)];
            const uint32_t choice = drift_random_below(&random, 4);
            if (choice == 0) {
                drift_entity_remove(w.entities, entity, &pace_schema);
            } else if (choice == 1) {
                give(w, entity, &pace_schema, &(pace){(float)entity.slot});
            } else if (choice == 2) {
                give(w, entity, &tag_schema, NULL);
            } else {
                drift_entity_set_parked(w.entities, entity,
                                        !drift_entity_parked(w.entities, entity));
            }
        }
        count_runs(w, crowd, false);
        count_runs(w, crowd, true);
    }
    assert_true(count_runs(w, crowd, false) > CROWD / 10);
    world_destroy(w);
}

TEST(rows_keep_insertion_order_and_the_last_fills_a_gap)
{
    drift_entity crowd[4];
    const world w = crowded_world(crowd, 4);
    drift_entity_remove(w.entities, crowd[1], &health_schema);
    expect_order(w, (drift_query){.with = {&health_schema}}, (int[]){0, 3, 2, -1});
    assert_int_equal(drift_component_count(w.entities, &health_schema), 3);
    assert_entity(drift_component_owner(w.entities, &health_schema, 1), crowd[3]);
    assert_entity(drift_component_owner(w.entities, &health_schema, 3), (drift_entity){0});
    world_destroy(w);
}

TEST(a_query_follows_the_component_that_fewest_have_or_the_first_of_those)
{
    drift_entity crowd[4];
    const world w = crowded_world(crowd, 4);
    const drift_query health_first = {.with = {&health_schema, &pace_schema}};
    drift_entity_remove(w.entities, crowd[0], &pace_schema);
    expect_order(w, health_first, (int[]){3, 1, 2, -1});
    give(w, crowd[0], &pace_schema, NULL);
    expect_order(w, health_first, (int[]){0, 1, 2, 3, -1});
    expect_order(w, (drift_query){.with = {&pace_schema, &health_schema}}, (int[]){3, 1, 2, 0, -1});

    const drift_entity parked = spawn(w, NULL);
    drift_entity_set_parked(w.entities, parked, true);
    give(w, parked, &health_schema, NULL);
    expect_order(w, health_first, (int[]){0, 1, 2, 3, -1});
    expect_order(w, (drift_query){.with = {&health_schema, &pace_schema}, .parked_too = true},
                 (int[]){3, 1, 2, 0, -1});
    world_destroy(w);
}

TEST(a_parked_entity_is_passed_by_but_can_be_read_and_written)
{
    drift_entity crowd[4];
    const world w = crowded_world(crowd, 4);
    drift_entity_set_parked(w.entities, crowd[1], true);
    expect_order(w, (drift_query){.with = {&health_schema}}, (int[]){0, 3, 2, -1});
    assert_int_equal(drift_component_count(w.entities, &health_schema), 3);
    assert_int_equal(drift_entity_count(w.entities), 4);
    assert_true(points_of(w, crowd[1]) == 1);
    give(w, crowd[1], &health_schema, &(health){.points = 9});
    give(w, crowd[1], &tag_schema, NULL);
    expect_order(w, (drift_query){.with = {&tag_schema}}, (int[]){-1});
    drift_entity_set_parked(w.entities, crowd[1], false);
    expect_order(w, (drift_query){.with = {&health_schema}}, (int[]){0, 3, 2, 1, -1});
    assert_true(points_of(w, crowd[1]) == 9);
    world_destroy(w);
}

TEST(a_query_that_spawns_its_own_kind_ends)
{
    drift_entity crowd[8];
    const world w = crowded_world(crowd, 8);
    uint32_t visits = 0;
    drift_query query = {.with = {&health_schema}};
    while (visits < 100 && drift_query_next(w.entities, &query)) {
        for (uint32_t i = 0; i < query.count; ++i, ++visits) {
            give(w, spawn(w, NULL), &health_schema, NULL);
        }
    }
    assert_int_equal(visits, 8);
    world_destroy(w);
}

TEST(queries_nest_and_may_destroy_later)
{
    drift_entity crowd[4];
    const world w = crowded_world(crowd, 4);
    give(w, crowd[1], &tag_schema, NULL);
    drift_query outer = {.with = {&health_schema}, .without = {&tag_schema}};
    while (drift_query_next(w.entities, &outer)) {
        for (uint32_t i = 0; i < outer.count; ++i) {
            drift_entity_destroy_later(w.entities, outer.entities[i]);
            drift_entity_destroy_later(w.entities, outer.entities[i]);
            expect_order(w, (drift_query){.with = {&health_schema}}, (int[]){0, 1, 2, 3, -1});
        }
    }
    drift_entities_end_tick(w.entities);
    expect_order(w, (drift_query){.with = {&health_schema}}, (int[]){1, -1});
    assert_int_equal(drift_entity_count(w.entities), 1);
    world_destroy(w);
}

TEST(an_edit_is_unchecked_but_is_rewound)
{
    drift_entity crowd[CROWD];
    const world w = crowded_world(crowd, CROWD);
    drift_snapshot *before = snapshot_of(w);
    drift_query query = {.with = {&health_schema}};
    assert_true(drift_query_next(w.entities, &query));
    ((float *)drift_query_edit(&query, 0, offsetof(health, points)))[CROWD - 1] = -1;
    assert_true(points_of(w, crowd[CROWD - 1]) == -1);
    assert_true(drift_state_restore(w.state, before, NULL));
    assert_true(points_of(w, crowd[CROWD - 1]) == CROWD - 1);
    drift_snapshot_destroy(before);
    world_destroy(w);
}

TEST(what_is_not_there_gives_no_rows_and_no_pointers)
{
    drift_entity crowd[2];
    const world w = crowded_world(crowd, 2);
    expect_order(w, (drift_query){0}, (int[]){-1});
    expect_order(w, (drift_query){.with = {&health_schema, &everything_schema}}, (int[]){-1});
    expect_order(w, (drift_query){.with = {&health_schema}, .without = {&everything_schema}},
                 (int[]){0, 1, -1});
    adopt(w, crowd[0], crowd[1]);
    drift_query query = {.with = {&health_schema, &drift_parent_schema}};
    assert_null(drift_query_edit(&query, 0, 0));
    assert_true(drift_query_next(w.entities, &query));
    assert_null(drift_query_read(&query, 0, offsetof(health, points) + 1));
    assert_null(drift_query_read(&query, 2, 0));
    assert_non_null(drift_query_read(&query, 1, 0));
    assert_null(drift_query_edit(&query, 1, 0));
    assert_false(drift_query_next(w.entities, &query));
    assert_null(drift_query_read(&query, 0, 0));
    world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_that_lie_side_by_side_come_as_one_run_until_something_parts_them),
        cmocka_unit_test(a_query_visits_exactly_those_that_match_as_long_runs_break_into_short),
        cmocka_unit_test(rows_keep_insertion_order_and_the_last_fills_a_gap),
        cmocka_unit_test(a_query_follows_the_component_that_fewest_have_or_the_first_of_those),
        cmocka_unit_test(a_parked_entity_is_passed_by_but_can_be_read_and_written),
        cmocka_unit_test(a_query_that_spawns_its_own_kind_ends),
        cmocka_unit_test(queries_nest_and_may_destroy_later),
        cmocka_unit_test(an_edit_is_unchecked_but_is_rewound),
        cmocka_unit_test(what_is_not_there_gives_no_rows_and_no_pointers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
