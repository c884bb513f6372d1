#include "base/state.h"
#include "drift/random.h"
#include "support/test.h"

typedef struct record {
    uint32_t height, speed[127]; // four to a page, so that there are several chapters
} record;

static const drift_state_field fields[] = {DRIFT_STATE_FIELD(record, height),
                                           DRIFT_STATE_FIELD(record, speed)};

enum {
    MOST_RECORDS = 640,
    SNAPSHOTS = 4,
};

// The answer known another way: a plain copy.
typedef struct plain {
    uint32_t count;
    record records[MOST_RECORDS];
} plain;

static uint64_t fresh_fingerprint(const plain *copy)
{
    drift_state *state = drift_state_create(NULL);
    drift_state_register(state, "empty, so of no account", 4, NULL, 0);
    drift_state_array *array = DRIFT_STATE_REGISTER(state, "things", record, fields);
    for (uint32_t i = 0; i < copy->count; ++i) {
        *(record *)drift_state_push(array) = copy->records[i];
    }
    const uint64_t fingerprint = drift_state_fingerprint(state);
    drift_state_destroy(state);
    return fingerprint;
}

static void change_both(drift_state_array *array, plain *copy, drift_random *random)
{
    const uint32_t index = drift_random_below(random, copy->count);
    const uint32_t choice = drift_random_below(random, 4);
    if (choice == 0 || copy->count == 0) {
        const uint32_t count =
            drift_random_below(random, MOST_RECORDS / 32) * 32 + drift_random_below(random, 2);
        for (; copy->count < count; ++copy->count) {
            copy->records[copy->count] = (record){0};
        }
        copy->count = count;
        drift_state_resize(array, count);
    } else if (choice == 1) {
        copy->records[index] = copy->records[--copy->count];
        drift_state_swap_remove(array, index);
    } else {
        copy->records[index].height = drift_random_bits(random);
        *(record *)drift_state_edit(array, index) = copy->records[index];
    }
}

// Brings a cache up to date from the runs that a restore reports, as a module would.
static void mend(const drift_state_array *array, plain *cache)
{

    for (uint32_t first = 0, end = 0; drift_state_next_restored(array, &first, &end);) {
        for (uint32_t i = first; i < end && i < array->count; ++i) {
            cache->records[i] = *(const record *)drift_state_read(array, i);
        }
    }

    cache->count = array->count;
}

TEST(any_mix_of_edits_saves_and_restores_matches_plain_copies)
{
    drift_state *state = drift_state_create(NULL);
    drift_state_array *array = DRIFT_STATE_REGISTER(state, "things", record, fields);
    drift_snapshot *snapshots[SNAPSHOTS];
    plain *saved = drift_allocate(NULL, SNAPSHOTS, sizeof(plain));
    for (int i = 0; i < SNAPSHOTS; ++i) {
        snapshots[i] = drift_snapshot_create(NULL);
        drift_state_save(state, snapshots[i]);
    }
    plain copy = {0};
    drift_random random = {7};
    for (int step = 0; step < 8000; ++step) {
        const uint32_t which = drift_random_below(&random, SNAPSHOTS);
        const uint32_t choice = drift_random_below(&random, 8);
        if (choice == 0) {
            drift_state_save(state, snapshots[which]);
            saved[which] = copy;
        } else if (choice == 1) {
            assert_true(drift_state_restore(state, snapshots[which], NULL));
            mend(array, &copy);
            assert_true(memcmp(copy.records, saved[which].records, copy.count * sizeof(record)) ==
                        0);
            assert_int_equal(copy.count, saved[which].count);
        } else if (choice == 2) {
            assert_int_equal(drift_state_fingerprint(state), fresh_fingerprint(&copy));
        } else {
            change_both(array, &copy, &random);
        }
        assert_int_equal(array->count, copy.count);
        assert_true(copy.count == 0 ||
                    memcmp(array->records, copy.records, copy.count * sizeof(record)) == 0);
    }
    for (int i = 0; i < SNAPSHOTS; ++i) {
        drift_snapshot_destroy(snapshots[i]);
    }
    drift_free(NULL, saved);
    drift_state_destroy(state);
}

static void count_call(void *user)
{
    ++*(int *)user;
}

TEST(a_snapshot_carries_over_to_another_state_and_names_a_difference)
{
    drift_state *states[2] = {drift_state_create(NULL), drift_state_create(NULL)};
    drift_state_array *arrays[2];
    for (uint32_t i = 0; i < 2; ++i) {
        arrays[i] = DRIFT_STATE_REGISTER(states[i], "things", record, fields);
        drift_state_resize(arrays[i], 300);
        ((record *)drift_state_edit(arrays[i], 217))->speed[3] = i;
    }
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(states[0], snapshot);
    drift_difference difference;
    assert_true(drift_state_differs(states[1], snapshot, &difference));
    assert_string_equal(difference.array, "things");
    assert_int_equal(difference.record, 217);
    assert_string_equal(difference.field, "speed");
    assert_int_not_equal(drift_state_fingerprint(states[0]), drift_state_fingerprint(states[1]));

    int restores = 0;
    drift_state_watch(states[1], count_call, &restores);
    assert_true(drift_state_restore(states[1], snapshot, NULL));
    assert_int_equal(restores, 1);
    assert_false(drift_state_differs(states[1], snapshot, &difference));
    assert_int_equal(drift_state_fingerprint(states[0]), drift_state_fingerprint(states[1]));

    drift_error error;
    drift_state_register(states[1], "extra", 4, NULL, 0);
    assert_false(drift_state_restore(states[1], snapshot, &error));
    assert_contains(error.message, "extra");
    drift_state_destroy(states[0]);
    drift_state_destroy(states[1]);
    drift_snapshot_destroy(snapshot);
}

TEST(the_audit_catches_a_write_with_no_stamp)
{
    drift_state *state = drift_state_create(NULL);
    drift_state_array *array = DRIFT_STATE_REGISTER(state, "things", record, fields);
    record *kept_too_long = drift_state_push(array);
    drift_state_fingerprint(state);
    assert_true(drift_state_audit(state, NULL));
    kept_too_long->height = 1;
    drift_error error;
    assert_false(drift_state_audit(state, &error));
    assert_contains(error.message, "things was written without a stamp");
    drift_state_destroy(state);
}

TEST(a_restore_reports_only_the_pages_that_changed)
{
    drift_state *state = drift_state_create(NULL);
    drift_state_array *array = DRIFT_STATE_REGISTER(state, "things", record, fields);
    drift_state_resize(array, 600);
    drift_snapshot *snapshot = drift_snapshot_create(NULL);
    drift_state_save(state, snapshot);
    drift_state_edit(array, 301);
    drift_state_resize(array, 610);
    drift_state_restore(state, snapshot, NULL);
    uint32_t first = 0;
    uint32_t end = 0;
    assert_true(drift_state_next_restored(array, &first, &end));
    assert_int_equal(first, 300);
    assert_int_equal(end, 304);
    assert_true(drift_state_next_restored(array, &first, &end));
    assert_int_equal(first, 600);
    assert_int_equal(end, 610);
    assert_false(drift_state_next_restored(array, &first, &end));
    drift_snapshot_destroy(snapshot);
    drift_state_destroy(state);
}

TEST(a_history_keeps_the_last_ticks_and_allocates_nothing)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_state *state = drift_state_create(&counter.allocator);
    drift_state_array *array = DRIFT_STATE_REGISTER(state, "things", record, fields);
    drift_state_reserve(array, 100);
    drift_history *history = drift_history_create(state, 8);
    assert_null(drift_history_find(history, 0));
    const long before = counter.allocations;
    for (uint32_t tick = 0; tick < 100; ++tick) {
        ((record *)drift_state_push(array))->height = tick;
        drift_history_save(history, tick);
    }
    drift_error error;
    assert_null(drift_history_find(history, 91));
    assert_false(drift_state_restore(state, NULL, &error));
    assert_contains(error.message, "there is no snapshot");
    assert_true(drift_state_differs(state, NULL, &(drift_difference){0}));
    assert_true(drift_state_restore(state, drift_history_find(history, 92), NULL));
    assert_int_equal(array->count, 93);
    assert_int_equal(counter.allocations, before);
    drift_history_destroy(history);
    drift_state_destroy(state);
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_edits_saves_and_restores_matches_plain_copies),
        cmocka_unit_test(a_snapshot_carries_over_to_another_state_and_names_a_difference),
        cmocka_unit_test(the_audit_catches_a_write_with_no_stamp),
        cmocka_unit_test(a_restore_reports_only_the_pages_that_changed),
        cmocka_unit_test(a_history_keeps_the_last_ticks_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
