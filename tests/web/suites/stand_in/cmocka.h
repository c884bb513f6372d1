// As much of cmocka as the suites that draw use, for WebAssembly, where there is none.
#ifndef DRIFT_TESTS_STAND_IN_CMOCKA_H
#define DRIFT_TESTS_STAND_IN_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef void (*CMUnitTestFunction)(void **state);
typedef int (*CMFixtureFunction)(void **state);

struct CMUnitTest {
    const char *name;
    CMUnitTestFunction test_func;
    CMFixtureFunction setup_func, teardown_func;
};

#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                     \
    {                                                                                              \
#test, test, setup, teardown                                                               \
    }
#define cmocka_unit_test_teardown(test, teardown)                                                  \
    {                                                                                              \
#test, test, NULL, teardown                                                                \
    }
#define cmocka_unit_test(test)                                                                     \
    {                                                                                              \
#test, test, NULL, NULL                                                                    \
    }

int stand_in_run(const struct CMUnitTest *tests, size_t count, CMFixtureFunction setup,
                 CMFixtureFunction teardown);
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    stand_in_run(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)

void cmocka_set_test_filter(const char *pattern);
void cmocka_set_skip_filter(const char *pattern);

_Noreturn void stand_in_fail(const char *file, int line);
_Noreturn void stand_in_skip(void);
void stand_in_check(bool holds, const char *what, const char *file, int line);
void stand_in_compare(uintmax_t got, uintmax_t other, bool equal, const char *file, int line);
void stand_in_check_range(uintmax_t got, uintmax_t least, uintmax_t most, const char *file,
                          int line);

#ifdef __wasm__ // the linter objects to these names, which are cmocka's
#define _cmocka_run_group_tests(name, ...) ((void)(name), stand_in_run(__VA_ARGS__))
#define _fail stand_in_fail
#endif

#define print_message(...) printf(__VA_ARGS__)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define skip() stand_in_skip()
#define fail() stand_in_fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail())

#define assert_true(value) stand_in_check(value, #value, __FILE__, __LINE__)
#define assert_false(value) assert_true(!(value))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)
#define assert_int_equal(a, b)                                                                     \
    stand_in_compare((uintmax_t)(a), (uintmax_t)(b), true, __FILE__, __LINE__)
#define assert_int_not_equal(a, b)                                                                 \
    stand_in_compare((uintmax_t)(a), (uintmax_t)(b), false, __FILE__, __LINE__)
#define assert_in_range(value, least, most)                                                        \
    stand_in_check_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most), __FILE__,      \
                         __LINE__)

#endif
