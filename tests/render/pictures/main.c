// The renderer's pictures, drawn by test_backend() with validation on. An argument such as
// '*shadow*' runs only the tests that it matches, and --sample every fourth of each subject.
#include "subjects.h"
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

int main(int argument_count, char **arguments)
{
    // Those that change the anti-aliasing come last, since that compiles every pipeline again.
    const struct CMUnitTest closing[] = {
        STAGE_TEST(steady_frames_allocate_and_create_nothing),
        cmocka_unit_test(closing_frees_everything),
    };
    const test_subject subjects[] = {
        view_tests,   light_tests,
        map_tests,    alpha_tests,
        shape_tests,  environment_tests,
        shadow_tests, occlusion_tests,
        object_tests, exposure_tests,
        line_tests,   overlay_tests,
        edge_tests,   {closing, DRIFT_COUNT(closing)},
    };
    struct CMUnitTest tests[MAX_TESTS];
    size_t count = 0;
    const bool sample = argument_count > 1 && strcmp(arguments[1], "--sample") == 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(subjects); ++i) {
        const size_t step = sample && subjects[i].tests != closing ? SAMPLE_STEP : 1;
        for (size_t test = 0; test < subjects[i].count; test += step) {
            assert_true(count < MAX_TESTS);
            tests[count++] = subjects[i].tests[test];
        }
    }
    if (argument_count > 1 && !sample) {
        cmocka_set_test_filter(arguments[1]);
    }
    return _cmocka_run_group_tests("pictures", tests, count, open_stage, NULL) != 0;
}
