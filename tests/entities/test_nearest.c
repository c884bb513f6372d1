#include "world.h"

enum {
    CROWD = 1500,
    SIDE = 24, // of a lattice, on which many distances tie
};

static drift_dvec3 any_point(drift_random *random)
{
    const double x = drift_random_below(random, SIDE);
    const double y = drift_random_below(random, 3);
    return (drift_dvec3){x, y, drift_random_below(random, SIDE)};
}

static world scattered_world(drift_entity *crowd, drift_random *random)
{
    const world w = world_create(NULL);
    for (uint32_t i = 0; i < CROWD; ++i) {
        crowd[i] = spawn(w, NULL);
        place(w, crowd[i], any_point(random));
        if (i % 3 == 0) {
            give(w, crowd[i], &health_schema, NULL);
        }
    }
    return w;
}

static void search_about(world w, const drift_entity *crowd, drift_dvec3 point)
{
    drift_entity_search search = {.point = point};
    expect_nearest(w.entities, crowd, CROWD, &search);
    drift_neighbor nearest = {0};
    drift_entities_nearest(w.entities, &search, &nearest, 1);
    search.ignore = nearest.entity;
    search.with = &health_schema;
    search.without = &tag_schema;
    search.radius = 2;
    expect_nearest(w.entities, crowd, CROWD, &search);
}

static void change(world w, drift_entity *entity, drift_entity other, drift_random *random)
{
    drift_error ignored;
    switch (drift_entity_alive(w.entities, *entity) ? drift_random_below(random, 9) : 0) {
    case 0:
        drift_entity_remove(w.entities, *entity, &drift_transform_schema);
        break;
    case 1:
        drift_entity_set_parked(w.entities, *entity, !drift_entity_parked(w.entities, *entity));
        break;
    case 2:
        give(w, *entity, &health_schema, NULL);
        break;
    case 3:
        give(w, *entity, &tag_schema, NULL);
        break;
    case 4:
        drift_entity_set(w.entities, other, &drift_parent_schema, &(drift_parent){*entity, true},
                         &ignored);
        break;
    case 5:
        if (!drift_entity_first_child(w.entities, *entity).generation) {
            drift_entity_destroy(w.entities, *entity);
            *entity = spawn(w, NULL); // in the same slot
        }
        place(w, *entity, any_point(random));
        break;
    default:
        place(w, *entity, any_point(random));
    }
}

TEST(a_search_matches_a_look_at_everything_while_things_move_spawn_park_and_rewind)
{
    drift_entity crowd[CROWD];
    drift_entity saved_crowd[CROWD];
    drift_random random = {4};
    const world w = scattered_world(crowd, &random);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    for (uint32_t round = 0; round < 400; ++round) {
        if (round % 150 == 0) {
            drift_state_save(w.state, snapshot);
            memcpy(saved_crowd, crowd, sizeof(crowd));
        } else if (round % 150 == 140) {
            assert_true(drift_state_restore(w.state, snapshot, NULL));
            memcpy(crowd, saved_crowd, sizeof(crowd));
        }
        drift_entity *entity = NULL;
        drift_entity other = {0};
        for (uint32_t i = 0; i < (round == 100 ? CROWD : 10); ++i) {
            entity = &crowd[drift_random_below(&random, CROWD)];
            other = crowd[drift_random_below(&random, CROWD)];
            change(w, entity, other, &random);
        }
        search_about(w, crowd, drift_entity_world_transform(w.entities, *entity).position);
        search_about(w, crowd, drift_entity_world_transform(w.entities, other).position);
    }
    drift_snapshot_destroy(snapshot);
    world_destroy(w);
}

TEST(what_a_query_writes_shows_by_its_next_edit_and_by_the_next_tick)
{
    drift_entity crowd[CROWD];
    drift_random random = {5};
    const world w = scattered_world(crowd, &random);
    for (uint32_t i = 0; i < 40; ++i) {
        give(w, crowd[i * 7], &pace_schema, NULL);
    }
    adopt(w, crowd[1], crowd[14]);
    drift_dvec3 last = {0};
    drift_query query = {.with = {&drift_transform_schema, &pace_schema}};
    while (drift_query_next(w.entities, &query)) {
        drift_dvec3 *position = drift_query_edit(&query, 0, offsetof(drift_transform, position));
        search_about(w, crowd, last);
        last.x -= 100;
        *position = last;
    }
    drift_entities_end_tick(w.entities);
    search_about(w, crowd, last);
    world_destroy(w);
}

// The sum of what searches give while an edit is open, after the index has followed `wear` moves.
static double distances_during_an_edit(uint32_t wear)
{
    const world w = world_create(NULL);
    const drift_entity edited = spawn(w, NULL);
    const drift_entity other = spawn(w, NULL);
    const drift_dvec3 distant = {100, 0, 0};
    place(w, edited, (drift_dvec3){1, 0, 0});
    drift_neighbor found;
    for (uint32_t i = 0; i <= wear; ++i) {
        place(w, other, distant);
        drift_entities_nearest(w.entities, &(drift_entity_search){0}, &found, 1);
    }
    drift_query query = {.with = {&drift_transform_schema}};
    assert_true(drift_query_next(w.entities, &query));
    drift_dvec3 *positions = drift_query_edit(&query, 0, offsetof(drift_transform, position));
    double sum = 0;
    for (uint32_t i = 0; i < 100; ++i) {
        place(w, other, distant);
        drift_entities_nearest(w.entities, &(drift_entity_search){0}, &found, 1);
        sum += found.distance;
        positions[0].x = 2;
    }
    world_destroy(w);
    return sum;
}

TEST(how_early_an_edit_shows_does_not_depend_on_what_the_index_has_been_through)
{
    for (uint32_t wear = 1; wear < 100; ++wear) {
        assert_true(distances_during_an_edit(wear) == distances_during_an_edit(0));
    }
}

TEST(a_radius_includes_its_edge_and_a_search_with_no_sense_finds_nothing)
{
    const world w = world_create(NULL);
    drift_neighbor found;
    assert_int_equal(drift_entities_nearest(w.entities, &(drift_entity_search){0}, &found, 1), 0);
    place(w, spawn(w, NULL), (drift_dvec3){3, 4, 0});
    const drift_entity_search fruitless[] = {{.radius = 4.999},
                                             {.radius = -1},
                                             {.radius = NAN},
                                             {.point.x = NAN},
                                             {.with = &everything_schema},
                                             {.without = &drift_transform_schema}};
    for (uint32_t i = 0; i < DRIFT_COUNT(fruitless); ++i) {
        assert_int_equal(drift_entities_nearest(w.entities, &fruitless[i], &found, 1), 0);
    }
    assert_int_equal(drift_entities_nearest(w.entities, &(drift_entity_search){0}, NULL, 0), 0);
    assert_int_equal(
        drift_entities_nearest(w.entities, &(drift_entity_search){.radius = 5}, &found, 1), 1);
    assert_true(found.distance == 5);
    world_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_search_matches_a_look_at_everything_while_things_move_spawn_park_and_rewind),
        cmocka_unit_test(what_a_query_writes_shows_by_its_next_edit_and_by_the_next_tick),
        cmocka_unit_test(
            how_early_an_edit_shows_does_not_depend_on_what_the_index_has_been_through),
        cmocka_unit_test(a_radius_includes_its_edge_and_a_search_with_no_sense_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
