#include "base/archive.h"
#include "lap.h"
#include "support/everything.h"
#include "support/test.h"

#define FIXTURE DRIFT_SOURCE_FOLDER "/tests/fixtures/lap-1.ghost"

enum {
    TICKS = 5
};

static lap lap_at(uint32_t tick)
{
    static const float distances[TICKS] = {1, 3, 3, 6, 10};
    static const drift_quat turns[] = {{0, 0, 0, 1}, {0, -0.6f, 0, -0.8f}};
    return (lap){.position = {1e8 + tick, 0.1, -2.0 * tick},
                 .rotation = turns[tick % 2],
                 .distance = distances[tick],
                 .braking = tick == 1,
                 .gear = tick >= 2,
                 .score = UINT64_MAX - tick,
                 .spin = {(float)tick, 0.5f},
                 .has_boost = tick >= 3,
                 .boost = tick >= 3 ? (float)tick : NAN};
}

static drift_ghost *record_lap(const drift_allocator *allocator)
{
    drift_ghost *ghost = drift_ghost_create(allocator, &lap_schema, 2, NULL);
    for (uint32_t tick = 0; tick < TICKS; ++tick) {
        const lap values = lap_at(tick);
        assert_true(drift_ghost_add(ghost, &values, NULL));
    }
    return ghost;
}

static lap sample(const drift_ghost *ghost, double tick)
{
    lap values;
    drift_ghost_sample(ghost, tick, &values);
    return values;
}

static void expect_lap(const drift_ghost *ghost)
{
    assert_int_equal(drift_ghost_length(ghost), TICKS);
    for (uint32_t tick = 0; tick < TICKS; ++tick) {
        const lap got = sample(ghost, tick);
        const lap want = lap_at(tick);
        assert_memory_equal(&got, &want, offsetof(lap, braking));
        assert_true(got.braking == want.braking && got.gear == want.gear &&
                    got.score == want.score);
        assert_true(got.spin.front == want.spin.front && got.has_boost == want.has_boost);
        assert_true(got.boost == (want.has_boost ? want.boost : 0));
    }
}

TEST(between_ticks_real_numbers_blend_and_the_rest_hold)
{
    drift_ghost *ghost = record_lap(NULL);
    expect_lap(ghost);
    const lap early = sample(ghost, 0.5);
    assert_true(early.position.x == 1e8 + 0.5 && early.distance == 2 && early.spin.front == 0.5f);
    assert_true(!early.braking && early.score == UINT64_MAX);
    assert_near(2 * asin(early.rotation.y), asin(0.6), 1e-6); // half the turn, the short way round
    for (int share = 1; share < 100; ++share) {
        assert_true(sample(ghost, share / 100.0).position.y == 0.1);
    }
    assert_int_equal(sample(ghost, 1.9).gear, 0);
    assert_true(!sample(ghost, 2.5).has_boost && sample(ghost, 2.5).boost == 0);
    assert_true(sample(ghost, 3.25).boost == 3.25f);
    drift_ghost_destroy(ghost);
}

TEST(past_either_end_it_holds_and_with_no_ticks_it_gives_the_defaults)
{
    drift_ghost *ghost = record_lap(NULL);
    assert_true(sample(ghost, -3).distance == 1 && sample(ghost, NAN).distance == 1);
    assert_true(sample(ghost, 4.5).distance == 10 && sample(ghost, INFINITY).distance == 10);
    drift_ghost_cut(ghost, 99);
    assert_int_equal(drift_ghost_length(ghost), TICKS);
    drift_ghost_cut(ghost, 2);
    assert_true(sample(ghost, 4).distance == 3);
    drift_ghost_cut(ghost, 0);
    assert_true(sample(ghost, 1).position.y == 9);
    drift_ghost_destroy(ghost);
}

static int64_t find(const drift_ghost *ghost, size_t offset, double value)
{
    uint32_t tick;
    return drift_ghost_find(ghost, offset, value, &tick) ? (int64_t)tick : -1;
}

TEST(progress_is_found_as_the_last_tick_at_or_below_it)
{
    drift_ghost *ghost = record_lap(NULL);
    static const int want[] = {-1, 0, 0, 2, 2, 2, 3, 3, 3, 3, 4, 4};
    for (uint32_t distance = 0; distance < DRIFT_COUNT(want); ++distance) {
        assert_int_equal(find(ghost, offsetof(lap, distance), distance), want[distance]);
    }
    assert_int_equal(find(ghost, offsetof(lap, spin.front), 3.5), 3);
    assert_int_equal(find(ghost, offsetof(lap, position.x), 1e8 + 1), 1);
    assert_int_equal(find(ghost, offsetof(lap, position.y), 0.1), 4);
    assert_int_equal(find(ghost, offsetof(lap, distance) + 1, 99), -1);
    assert_int_equal(find(ghost, sizeof(lap), 99), -1);
    drift_ghost_destroy(ghost);
}

TEST(what_a_ghost_cannot_hold_is_refused_by_name)
{
    drift_error error;
    assert_null(drift_ghost_create(NULL, &everything_schema, 0, &error));
    assert_contains(error.message, "everything.text is of the type text");
    drift_ghost *ghost = record_lap(NULL);
    assert_false(drift_ghost_add(ghost, &(lap){.rotation.w = 1, .distance = -1}, &error));
    assert_contains(error.message, "lap.distance is -1");
    expect_lap(ghost);
    drift_ghost_destroy(ghost);
}

TEST(a_saved_ghost_loads_as_it_was_and_keeps_the_room_that_was_asked_for)
{
    test_allocator counter;
    test_allocator_start(&counter);
    const test_path path = test_scratch_path("best.ghost");
    drift_ghost *ghost = record_lap(&counter.allocator);
    drift_ghost *loaded = drift_ghost_create(&counter.allocator, &lap_schema, 500, NULL);
    assert_true(drift_ghost_save(ghost, path.text, NULL));
    assert_true(drift_ghost_load(loaded, path.text, NULL));
    expect_lap(loaded);
    const long before = counter.allocations;
    while (drift_ghost_length(loaded) < 500) {
        assert_true(drift_ghost_add(loaded, &(lap){.rotation.w = 1}, NULL));
    }
    assert_int_equal(counter.allocations, before);
    drift_ghost_destroy(ghost);
    drift_ghost_destroy(loaded);
    assert_int_equal(counter.live, 0);
}

TEST(a_file_of_version_1_still_loads)
{
    drift_ghost *ghost = drift_ghost_create(NULL, &lap_schema, 0, NULL);
    assert_true(drift_ghost_load(ghost, FIXTURE, NULL));
    expect_lap(ghost);
    drift_ghost_destroy(ghost);
}

typedef struct later_lap {
    float fuel, boost;
    uint32_t gear;
    bool has_distance;
    float distance;
} later_lap;

TEST(a_new_field_takes_its_default_and_a_removed_one_is_dropped)
{
    static const char *const gears[] = {"reverse", "high", "low", NULL};
    static const drift_field fields[] = {
        {DRIFT_FIELD(later_lap, fuel, F32), .initial = {40}},
        {DRIFT_FIELD(later_lap, boost, F32), .initial = {1}},
        {DRIFT_FIELD(later_lap, gear, ENUM), .choices = gears},
        DRIFT_OPTIONAL(later_lap, distance, F32, DRIFT_RANGE(0, 8)),
    };
    static const drift_schema schema = DRIFT_SCHEMA("lap", later_lap, fields, NULL);
    drift_ghost *ghost = drift_ghost_create(NULL, &schema, 0, NULL);
    assert_true(drift_ghost_load(ghost, FIXTURE, NULL));
    later_lap got;
    drift_ghost_sample(ghost, 0, &got);
    assert_true(got.fuel == 40 && got.boost == 1 && got.gear == 2);
    assert_true(got.has_distance && got.distance == 1);
    drift_ghost_sample(ghost, 4, &got);
    assert_true(got.boost == 4 && got.gear == 1 && got.distance == 8);
    drift_ghost_destroy(ghost);
}

TEST(a_changed_type_is_refused)
{
    static const drift_field field = {.name = "distance", .type = DRIFT_FIELD_F64};
    static const drift_schema schema = {"lap", sizeof(double), 1, &field, NULL};
    drift_ghost *ghost = drift_ghost_create(NULL, &schema, 0, NULL);
    drift_error error;
    assert_false(drift_ghost_load(ghost, FIXTURE, &error));
    assert_contains(error.message, "lap-1.ghost: lap.distance has changed its type");
    drift_ghost_destroy(ghost);
}

static void expect_refusal(drift_ghost *ghost, const void *bytes, size_t size, const char *message)
{
    drift_error error;
    assert_false(drift_ghost_read(ghost, "bad.ghost", bytes, size, &error));
    assert_contains(error.message, "bad.ghost");
    assert_contains(error.message, message);
    expect_lap(ghost);
}

TEST(a_file_that_is_cut_damaged_newer_or_foreign_is_refused_and_changes_nothing)
{
    const size_t magic_size = 8;
    drift_ghost *ghost = record_lap(NULL);
    drift_data file = drift_ghost_write(ghost, NULL);
    for (size_t at = 0; at < file.size; ++at) {
        expect_refusal(ghost, file.bytes, at,
                       at < magic_size ? "not one of Drift's ghosts" : "cut short");
        file.bytes[at] ^= 4;
        expect_refusal(ghost, file.bytes, file.size, "");
        file.bytes[at] ^= 4;
    }
    file.bytes[magic_size] = 2;
    expect_refusal(ghost, file.bytes, file.size,
                   "of version 2, and this Drift reads up to version 1");
    expect_refusal(ghost, "DRIFTRPL", magic_size, "this is a replay, not a ghost");
    drift_error error;
    assert_false(drift_ghost_load(ghost, test_scratch_path("absent.ghost").text, &error));
    assert_contains(error.message, "absent.ghost");
    drift_data_release(&file);
    drift_ghost_destroy(ghost);
}

TEST(a_file_that_contradicts_itself_is_refused_though_its_checksum_is_right)
{
    drift_ghost *ghost = record_lap(NULL);
    drift_data file = drift_ghost_write(ghost, NULL);
    drift_archive_seal(file.bytes, file.size + 1);
    expect_refusal(ghost, file.bytes, file.size + 1, "does not hold the 5 ticks");
    memset(file.bytes + file.size - sizeof(float), 0xFF, sizeof(float));
    drift_archive_seal(file.bytes, file.size);
    expect_refusal(ghost, file.bytes, file.size, "boost has an impossible value");
    drift_data_release(&file);
    drift_ghost_destroy(ghost);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(between_ticks_real_numbers_blend_and_the_rest_hold),
        cmocka_unit_test(past_either_end_it_holds_and_with_no_ticks_it_gives_the_defaults),
        cmocka_unit_test(progress_is_found_as_the_last_tick_at_or_below_it),
        cmocka_unit_test(what_a_ghost_cannot_hold_is_refused_by_name),
        cmocka_unit_test(a_saved_ghost_loads_as_it_was_and_keeps_the_room_that_was_asked_for),
        cmocka_unit_test(a_file_of_version_1_still_loads),
        cmocka_unit_test(a_new_field_takes_its_default_and_a_removed_one_is_dropped),
        cmocka_unit_test(a_changed_type_is_refused),
        cmocka_unit_test(
            a_file_that_is_cut_damaged_newer_or_foreign_is_refused_and_changes_nothing),
        cmocka_unit_test(a_file_that_contradicts_itself_is_refused_though_its_checksum_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
