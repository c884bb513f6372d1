#include "base/arena.h"
#include "base/hash.h"
#include "base/pool.h"
#include "base/sort.h"
#include "drift/jobs.h"
#include "drift/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

TEST(an_arena_repeats_its_work_without_allocating)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_arena arena = {.allocator = &counter.allocator};
    long after_first_round = 0;
    for (int round = 0; round < 3; ++round) {
        for (size_t size = 1; size < 300000; size *= 3) {
            char *bytes = drift_arena_take(&arena, size, 1);
            assert_int_equal((uintptr_t)bytes % DRIFT_ARENA_ALIGNMENT, 0);
            assert_int_equal(bytes[size - 1], 0);
            memset(bytes, 1, size);
        }
        drift_arena_reset(&arena);
        after_first_round = round == 0 ? counter.allocations : after_first_round;
    }
    assert_int_equal(counter.allocations, after_first_round);
    assert_null(drift_arena_try_take(&arena, SIZE_MAX / 2, 4));
    drift_arena_release(&arena);
    assert_int_equal(counter.live, 0);
}

TEST(a_stale_handle_never_finds_the_next_item)
{
    drift_pool pool = drift_pool_make(NULL, sizeof(int));
    uint32_t slot;
    uint32_t first;
    uint32_t second;
    assert_null(drift_pool_find(&pool, 0, 0));
    drift_pool_add(&pool, &slot, &first);
    drift_pool_remove(&pool, slot);
    const void *item = drift_pool_add(&pool, &slot, &second);
    assert_int_equal(slot, 0);
    assert_null(drift_pool_find(&pool, slot, first));
    assert_ptr_equal(drift_pool_find(&pool, slot, second), item);
    drift_pool_release(&pool);
}

TEST(a_map_agrees_with_a_plain_table)
{
    uint32_t table[500] = {0};
    drift_map map = {0};
    drift_random random = {4};
    for (uint32_t step = 1; step < 50000; ++step) {
        const uint32_t key = drift_random_below(&random, DRIFT_COUNT(table));
        uint32_t value = 0;
        assert_int_equal(drift_map_find(&map, key, &value), table[key] != 0);
        assert_int_equal(value, table[key]);
        table[key] = drift_random_below(&random, 2) * step;
        if (table[key]) {
            drift_map_set(&map, key, step);
        } else {
            drift_map_remove(&map, key);
        }
    }
    drift_map_release(&map);
}

TEST(the_hash_is_xxh3)
{
    // The published value for no bytes.
    assert_int_equal(drift_hash_text(""), 0x2D06800538D394C2u);
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(sorting_is_stable_and_agrees_with_qsort)
{
    uint64_t keys[1000];
    uint64_t want[1000];
    uint64_t scratch[1000];
    drift_random random = {5};
    for (uint32_t count = 0; count <= DRIFT_COUNT(keys); count += 1 + count) {
        for (uint32_t i = 0; i < count; ++i) {
            // With the index below the sorted bits, the stable order is the whole keys' order.
            keys[i] = (uint64_t)(drift_random_bits(&random) & 0x8010F003u) << 32 | i;
        }
        memcpy(want, keys, count * sizeof(*keys));
        qsort(want, count, sizeof(*want), compare_keys);
        drift_sort(keys, scratch, count, 32);
        assert_memory_equal(keys, want, count * sizeof(*keys));
    }
    assert_true(drift_sort_key_from_float(-2) < drift_sort_key_from_float(-1));
    assert_true(drift_sort_key_from_float(-1) < drift_sort_key_from_float(0.5f));
}

static void add_run_start(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)thread;
    for (uint32_t i = begin; i < end; ++i) {
        ((uint32_t *)user)[i] += begin + 1;
    }
}

TEST(every_item_is_done_once_in_the_same_runs_on_any_number_of_threads)
{
    const uint32_t grain = 7;
    const uint32_t rounds = 500;
    for (uint32_t threads = 1; threads <= 5; threads += 2) {
        drift_jobs *jobs = drift_jobs_create(NULL, threads);
        assert_int_equal(drift_jobs_threads(jobs), threads);
        uint32_t items[1000] = {0};
        for (uint32_t round = 0; round < rounds; ++round) {
            drift_jobs_for(jobs, DRIFT_COUNT(items), grain, add_run_start, items);
        }
        for (uint32_t i = 0; i < DRIFT_COUNT(items); ++i) {
            assert_int_equal(items[i], rounds * (i / grain * grain + 1));
        }
        drift_jobs_destroy(jobs);
    }
}

// A share that sits out some loops, or whose thread has slept, still holds an old loop's claims.
TEST(loops_of_every_length_follow_each_other_with_and_without_a_rest)
{
    enum {
        LONGEST = 23,
        LAPS = 400,
        LAPS_A_REST = 50,
    };
    drift_jobs *jobs = drift_jobs_create(NULL, 5);
    uint32_t items[LONGEST] = {0};
    for (uint32_t lap = 0; lap < LAPS; ++lap) {
        for (uint32_t count = 1; count <= LONGEST; ++count) {
            drift_jobs_for(jobs, count, 1, add_run_start, items);
        }
        if (lap % LAPS_A_REST == 0) {
            nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        }
    }
    for (uint32_t i = 0; i < LONGEST; ++i) {
        assert_int_equal(items[i], LAPS * (LONGEST - i) * (i + 1));
    }
    drift_jobs_destroy(jobs);
}

enum {
    CROWD = 12
};

// Each run holds its thread until all have one, so the loop ends only if every thread joins it.
static void wait_for_the_rest(void *user, uint32_t begin, uint32_t end, uint32_t thread)
{
    (void)begin;
    (void)end;
    atomic_uint *arrived = user;
    atomic_fetch_or(arrived, 1u << thread);
    const time_t deadline = time(NULL) + 30;
    while (atomic_load(arrived) != (1u << CROWD) - 1 && time(NULL) < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

TEST(threads_that_start_after_a_loop_has_begun_still_join_it)
{
    drift_jobs *jobs = drift_jobs_create(NULL, CROWD);
    atomic_uint arrived = 0;
    drift_jobs_for(jobs, CROWD, 1, wait_for_the_rest, &arrived);
    assert_int_equal(arrived, (1u << CROWD) - 1);
    drift_jobs_destroy(jobs);
}

TEST(a_pool_reports_the_threads_asked_for_those_running_and_why)
{
    drift_jobs *jobs = drift_jobs_create(NULL, 0);
    const uint32_t processors = drift_jobs_threads(jobs);
    drift_jobs_destroy(jobs);
    for (uint32_t extra = 0; extra < 2; ++extra) {
        jobs = drift_jobs_create(NULL, processors + extra);
        const drift_jobs_report report = drift_jobs_get_report(jobs);
        assert_int_equal(report.asked, processors + extra);
        assert_int_equal(report.running, processors);
        assert_int_equal(report.shortfall != NULL, extra);
        drift_jobs_destroy(jobs);
    }
}

TEST(an_arena_prints_a_text_of_any_length)
{
    drift_arena arena = {0};
    const char *first = drift_arena_print(&arena, "%s %d", "room", 101);
    assert_int_equal(strlen(drift_arena_print(&arena, "%100000s", "")), 100000);
    assert_string_equal(first, "room 101");
    drift_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_repeats_its_work_without_allocating),
        cmocka_unit_test(a_stale_handle_never_finds_the_next_item),
        cmocka_unit_test(a_map_agrees_with_a_plain_table),
        cmocka_unit_test(the_hash_is_xxh3),
        cmocka_unit_test(sorting_is_stable_and_agrees_with_qsort),
        cmocka_unit_test(every_item_is_done_once_in_the_same_runs_on_any_number_of_threads),
        cmocka_unit_test(loops_of_every_length_follow_each_other_with_and_without_a_rest),
        cmocka_unit_test(threads_that_start_after_a_loop_has_begun_still_join_it),
        cmocka_unit_test(a_pool_reports_the_threads_asked_for_those_running_and_why),
        cmocka_unit_test(an_arena_prints_a_text_of_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
