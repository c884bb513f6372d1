// A small game of systems that spawn, chase, wound, label and destroy.
#include "drift/systems.h"
#include "sim/entities/watch.h"
#include "world.h"

#include <stdio.h>

#define SYSTEM(name)                                                                               \
    static bool name(const drift_system_call *call, drift_error *error __attribute__((unused)))

enum {
    BIRTHS = 3, // a tick
    TICKS = 150,
};

SYSTEM(breed)
{
    drift_random random = {(uint32_t)call->tick};
    for (int i = 0; i < BIRTHS; ++i) {
        const drift_entity made = drift_entity_create(call->entities, NULL, NULL);
        drift_transform transform = drift_transform_defaults();
        transform.position.x = drift_random_range(&random, 0, 20);
        transform.position.z = drift_random_range(&random, 0, 20);
        drift_entity_set(call->entities, made, &drift_transform_schema, &transform, NULL);
        drift_entity_set(call->entities, made, &health_schema, NULL, NULL);
        drift_entity_set(call->entities, made, i == 0 ? &tag_schema : &pace_schema, NULL, NULL);
    }
    return true;
}

static drift_neighbor nearest_tagged(drift_entities *entities, drift_entity to)
{
    const drift_entity_search search = {drift_entity_world_transform(entities, to).position,
                                        .with = &tag_schema, .ignore = to};
    drift_neighbor found = {0};
    drift_entities_nearest(entities, &search, &found, 1);
    return found;
}

// It searches among what it is editing, which is where a cache could most easily show.
SYSTEM(chase)
{
    drift_query query = {.with = {&drift_transform_schema, &health_schema}};
    while (drift_query_next(call->entities, &query)) {
        drift_dvec3 *positions = drift_query_edit(&query, 0, offsetof(drift_transform, position));
        for (uint32_t i = 0; i < query.count; ++i) {
            const drift_entity prey = nearest_tagged(call->entities, query.entities[i]).entity;
            positions[i] = drift_dvec3_lerp(
                positions[i], drift_entity_world_transform(call->entities, prey).position,
                call->seconds);
        }
    }
    return true;
}

SYSTEM(wound)
{
    drift_query query = {.with = {&health_schema}};
    while (drift_query_next(call->entities, &query)) {
        float *points = drift_query_edit(&query, 0, offsetof(health, points));
        for (uint32_t i = 0; i < query.count; ++i) {
            points[i] -= 2 + (float)nearest_tagged(call->entities, query.entities[i]).distance;
        }
    }
    return true;
}

SYSTEM(hurry)
{
    for (uint32_t row = 0; row < drift_component_count(call->entities, &pace_schema); ++row) {
        const drift_entity each = drift_component_owner(call->entities, &pace_schema, row);
        const pace faster = {(float)nearest_tagged(call->entities, each).distance};
        drift_entity_set(call->entities, each, &pace_schema, &faster, NULL);
    }
    return true;
}

SYSTEM(reap)
{
    char title[32];
    snprintf(title, sizeof(title), "tick %u", (uint32_t)call->tick % 8);
    const sign latest = {.title = drift_text_make(call->entities, title)};
    drift_query query = {.with = {&health_schema}};
    while (drift_query_next(call->entities, &query)) {
        const float *points = drift_query_read(&query, 0, offsetof(health, points));
        for (uint32_t i = 0; i < query.count; ++i) {
            if (points[i] <= 0) {
                drift_entity_destroy(call->entities, query.entities[i]);
            } else if (points[i] < 20) {
                drift_entity_set(call->entities, query.entities[i], &sign_schema, &latest, NULL);
            }
        }
    }
    return true;
}

static const drift_system systems[] = {
    {.name = "breed", .run = breed, .alone = true},
    {.name = "wound",
     .run = wound,
     .reads = {&drift_transform_schema, &tag_schema},
     .writes = {&health_schema}},
    {.name = "hurry",
     .run = hurry,
     .reads = {&drift_transform_schema, &tag_schema},
     .writes = {&pace_schema}},
    {.name = "chase",
     .run = chase,
     .reads = {&health_schema, &tag_schema},
     .writes = {&drift_transform_schema}},
    {.name = "reap", .run = reap, .every = 2, .alone = true},
};

typedef struct game {
    world w;
    drift_jobs *jobs;
    drift_schedule *schedule;
} game;

static game game_create(const drift_allocator *allocator, uint32_t threads)
{
    game g = {.w = world_create(allocator), .jobs = drift_jobs_create(allocator, threads)};
    drift_watch_create(g.w.entities, "watch", (const drift_schema *const[]){&pace_schema, NULL},
                       true);
    drift_schedule_desc desc = drift_schedule_defaults();
    desc.systems = systems;
    desc.system_count = DRIFT_COUNT(systems);
    desc.jobs = g.jobs;
    g.schedule = drift_schedule_create(g.w.entities, &desc, NULL);
    return g;
}

static void game_destroy(game g)
{
    drift_schedule_destroy(g.schedule);
    drift_jobs_destroy(g.jobs);
    world_destroy(g.w);
}

static uint64_t step(game g, uint64_t tick)
{
    assert_int_equal(drift_schedule_run(g.schedule, tick), 0);
    drift_entities_end_tick(g.w.entities);
    return drift_state_fingerprint(g.w.state);
}

TEST(any_number_of_threads_gives_the_same_bits)
{
    const game one = game_create(NULL, 1);
    const game two = game_create(NULL, 2);
    const game five = game_create(NULL, 5);
    for (uint64_t tick = 0; tick < TICKS; ++tick) {
        const uint64_t fingerprint = step(one, tick);
        assert_int_equal(step(two, tick), fingerprint);
        assert_int_equal(step(five, tick), fingerprint);
    }
    assert_in_range(drift_entity_count(one.w.entities), 50, BIRTHS * TICKS / 2);
    game_destroy(one);
    game_destroy(two);
    game_destroy(five);
}

TEST(a_peer_that_spawned_and_rolled_back_gets_the_same_handles_and_order)
{
    const game steady = game_create(NULL, 1);
    const game guesser = game_create(NULL, 1);
    drift_history *history = drift_history_create(guesser.w.state, 4);
    for (uint64_t tick = 0; tick < TICKS; ++tick) {
        drift_history_save(history, tick);
        give(guesser.w, spawn(guesser.w, "a wrong guess"), &health_schema, NULL);
        step(guesser, tick + TICKS);
        assert_true(drift_state_restore(guesser.w.state, drift_history_find(history, tick), NULL));
        assert_int_equal(step(guesser, tick), step(steady, tick));
        for (uint32_t row = 0; row <= drift_entity_count(steady.w.entities); ++row) {
            assert_entity(drift_component_owner(guesser.w.entities, &health_schema, row),
                          drift_component_owner(steady.w.entities, &health_schema, row));
        }
    }
    drift_history_destroy(history);
    game_destroy(steady);
    game_destroy(guesser);
}

TEST(steady_play_with_rollback_allocates_nothing)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const game g = game_create(&counter.allocator, 2);
    // A crowd that soon dies makes the start the busiest moment.
    for (uint32_t i = 0; i < TICKS; ++i) {
        const drift_entity extra = spawn(g.w, NULL);
        place(g.w, extra, (drift_dvec3){i, 0, 0});
        give(g.w, extra, &health_schema, &(health){.points = 10});
        give(g.w, extra, &pace_schema, NULL);
        give(g.w, extra, &sign_schema, NULL);
        give(g.w, extra, &tag_schema, NULL);
    }
    drift_history *history = drift_history_create(g.w.state, 8);
    long warm = 0;
    for (uint64_t tick = 0; tick < 2 * (uint64_t)TICKS; ++tick) {
        drift_history_save(history, tick);
        step(g, tick);
        assert_true(drift_state_restore(g.w.state, drift_history_find(history, tick), NULL));
        step(g, tick);
        warm = tick == TICKS / 5 ? counter.allocations : warm;
    }
    assert_int_equal(counter.allocations, warm);
    drift_history_destroy(history);
    game_destroy(g);
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(a_peer_that_spawned_and_rolled_back_gets_the_same_handles_and_order),
        cmocka_unit_test(steady_play_with_rollback_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
