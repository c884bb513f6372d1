// What every suite includes: cmocka, and a few helpers.
#ifndef DRIFT_TESTS_TEST_H
#define DRIFT_TESTS_TEST_H

#include "drift/math.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>

#include <cmocka.h>

// Declares a test that takes no fixture.
#define TEST(name) static void name(void **unused __attribute__((unused)))

#define assert_near(got, want, tolerance) test_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_vec3_near(got, want, tolerance)                                                     \
    test_vec3_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

void test_near(double got, double want, double tolerance, const char *what, const char *file,
               int line);
void test_vec3_near(drift_vec3 got, drift_vec3 want, double tolerance, const char *what,
                    const char *file, int line);
void test_contains(const char *text, const char *part, const char *file, int line);

// An allocator that counts. Pass &counter.allocator.
typedef struct test_allocator {
    drift_allocator allocator;
    atomic_long allocations; // calls that asked for memory
    atomic_long live;        // blocks not yet freed
} test_allocator;
void test_allocator_start(test_allocator *counter);

// A logger that counts warnings and errors, and keeps the last. Pass &log.logger.
typedef struct test_logger {
    drift_logger logger;
    int count;
    char last[DRIFT_MESSAGE_SIZE];
} test_logger;
void test_logger_start(test_logger *log);

typedef struct test_path {
    char text[1024];
} test_path;

// A path in a folder of this process's own, which is removed when it exits.
test_path test_scratch_path(const char *name);
// Writes a file there, with any folders that it needs, and returns its path.
test_path test_scratch_file(const char *name, const char *text);
// A path under the public test files ($DRIFT_TEST_DATA, or ../shared/data beside the project).
// Skips the test, saying why, when it is absent.
test_path test_data_path(const char *name);

#endif
