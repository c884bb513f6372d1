#include "subject.h"

#include "support/backend.h"

enum {
    MAX_TESTS = 128,
    SAMPLE_STEP = 4,
};

static int open_stage(void **state)
{
    *state = stage_open(test_backend());
    return !*state;
}

// A test and not a teardown, whose failure cmocka would not count.
static void closing_frees_everything(void **state)
{
    assert_int_equal(stage_close(*state), 0);
}

static void a_device_takes_a_new_renderer(void **state)
{
    stage_renew(*state);
}

static const struct CMUnitTest renewal[] = {STAGE_TEST(a_device_takes_a_new_renderer)};
const test_subject new_renderer = {renewal, DRIFT_COUNT(renewal)};

int run_subjects(const test_subject *subjects, size_t subject_count, const char *argument)
{
    struct CMUnitTest tests[MAX_TESTS + 1];
    size_t count = 0;
    const bool sample = argument && strcmp(argument, "--sample") == 0;
    for (size_t i = 0; i < subject_count; ++i) {
        for (size_t test = 0; test < subjects[i].count; test += sample ? SAMPLE_STEP : 1) {
            assert_true(count < MAX_TESTS);
            tests[count++] = subjects[i].tests[test];
        }
    }
    tests[count++] = (struct CMUnitTest)cmocka_unit_test(closing_frees_everything);
    if (argument && !sample) {
        cmocka_set_test_filter(argument);
    }
    return _cmocka_run_group_tests("pictures", tests, count, open_stage, NULL) != 0;
}
