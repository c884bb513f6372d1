#include "drift/budget.h"
#include "support/test.h"

typedef struct pacing {
    drift_budget budget;
    double clock;
} pacing;

// How many steps of that length a frame takes.
static uint32_t frame(pacing *pace, double allowed, double step, const char *name)
{
    pace->clock += 1000;
    drift_budget_begin(&pace->budget, allowed, pace->clock);
    while (drift_budget_allows(&pace->budget)) {
        pace->clock += step;
        drift_budget_end_step(&pace->budget, name, pace->clock);
    }
    return pace->budget.steps;
}

TEST(a_frame_runs_as_many_steps_as_fit_and_always_one)
{
    pacing pace = {0};
    assert_int_equal(frame(&pace, 0, 0, "free"), 1);
    assert_int_equal(frame(&pace, 10, 3, "a"), 3);
    assert_int_equal(frame(&pace, 12, 3, "a"), 4);
    assert_int_equal(frame(&pace, 2, 3, "a"), 1);
    assert_int_equal(frame(&pace, -1, 3, "a"), 1);
}

TEST(a_slow_step_holds_back_the_next_until_it_is_no_longer_recent)
{
    pacing pace = {0};
    assert_int_equal(frame(&pace, 8, 6, "slow"), 1);
    // Steps start at 0, 1 and 2; from 3 on, one as slow would overrun.
    for (int i = 0; i < 5; ++i) {
        assert_int_equal(frame(&pace, 8, 1, "quick"), 3);
    }
    assert_int_equal(frame(&pace, 8, 1, "quick"), 8);
    assert_string_equal(pace.budget.slowest, "slow");
    assert_near(pace.budget.slowest_seconds, 6, 0);
}

TEST(a_long_name_is_cut_between_characters)
{
    char name[DRIFT_BUDGET_NAME_SIZE + 1] = {0};
    memset(name, 'a', DRIFT_BUDGET_NAME_SIZE - 2);
    memcpy(name + DRIFT_BUDGET_NAME_SIZE - 2, "é", sizeof("é"));
    pacing pace = {0};
    frame(&pace, 1, 1, name);
    name[DRIFT_BUDGET_NAME_SIZE - 2] = '\0';
    assert_string_equal(pace.budget.slowest, name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_runs_as_many_steps_as_fit_and_always_one),
        cmocka_unit_test(a_slow_step_holds_back_the_next_until_it_is_no_longer_recent),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
