// With no longjmp, a test is called by the page, which catches what leaving it throws.
#include "cmocka.h"

#include "../imports.h"

typedef enum outcome {
    PASSED,
    FAILED,
    SKIPPED,
} outcome;

typedef struct step {
    CMUnitTestFunction test;
    CMFixtureFunction fixture;
    void **state;
} step;

void stand_in_fail(const char *file, int line)
{
    fprintf(stderr, "%s:%d: error: Failure!\n", file, line);
    test_page_leave(FAILED);
}

void stand_in_skip(void)
{
    test_page_leave(SKIPPED);
}

void stand_in_check(bool holds, const char *what, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "not true: %s\n", what);
        stand_in_fail(file, line);
    }
}

void stand_in_compare(uintmax_t got, uintmax_t other, bool equal, const char *file, int line)
{
    if ((got == other) != equal) {
        fprintf(stderr, "%ju %s %ju\n", got, equal ? "!=" : "==", other);
        stand_in_fail(file, line);
    }
}

void stand_in_check_range(uintmax_t got, uintmax_t least, uintmax_t most, const char *file,
                          int line)
{
    if (got < least || got > most) {
        fprintf(stderr, "%ju is not within %ju to %ju\n", got, least, most);
        stand_in_fail(file, line);
    }
}

void cmocka_set_test_filter(const char *pattern)
{
    test_page_filter(pattern, true);
}

void cmocka_set_skip_filter(const char *pattern)
{
    test_page_filter(pattern, false);
}

static uint32_t take_step(void *user)
{
    const step *next = user;
    if (next->test) {
        next->test(next->state);
    }
    return next->fixture && next->fixture(next->state) != 0 ? FAILED : PASSED;
}

// Never inlined: its return is what puts the stack back after a test was left.
__attribute__((noinline)) static outcome attempt(CMUnitTestFunction test, CMFixtureFunction fixture,
                                                 void **state)
{
    step next = {test, fixture, state};
    return test_page_attempt(take_step, &next);
}

static outcome run_one(const struct CMUnitTest *test, void *state)
{
    if (attempt(NULL, test->setup_func, &state) != PASSED) {
        return FAILED;
    }
    const outcome result = attempt(test->test_func, NULL, &state);
    return attempt(NULL, test->teardown_func, &state) == PASSED ? result : FAILED;
}

int stand_in_run(const struct CMUnitTest *tests, size_t count, CMFixtureFunction setup,
                 CMFixtureFunction teardown)
{
    static const char *const words[] = {"      OK", " FAILED ", " SKIPPED"};
    void *state = NULL;
    setvbuf(stdout, NULL, _IONBF, 0);
    if (attempt(NULL, setup, &state) != PASSED) {
        printf("[  FAILED  ] group_setup\n");
        return 1;
    }
    int failures = 0;
    size_t run = 0;
    for (size_t i = 0; i < count; i++) {
        if (test_page_chooses(tests[i].name)) {
            printf("[ RUN      ] %s\n", tests[i].name);
            const outcome result = run_one(&tests[i], state);
            printf("[ %s ] %s\n", words[result], tests[i].name);
            failures += result == FAILED;
            run++;
        }
    }
    printf("[==========] %zu test(s) run.\n", run);
    return failures + (attempt(NULL, teardown, &state) != PASSED) + (run == 0);
}
