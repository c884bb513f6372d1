// A program of picture tests, drawn by test_backend() with validation on. They share one device and
// its compiled pipelines.
#ifndef DRIFT_TESTS_SUBJECT_H
#define DRIFT_TESTS_SUBJECT_H

#include "render/sight.h"

// The tests of one file.
typedef struct test_subject {
    const struct CMUnitTest *tests;
    size_t count;
} test_subject;

// Goes between subjects, to call stage_renew().
extern const test_subject new_renderer;

// An argument such as '*shadow*' runs only the tests that it matches, and --sample every fourth of
// each subject. Returns the exit status.
int run_subjects(const test_subject *subjects, size_t subject_count, const char *argument);

#endif
