// The pictures of what is laid on surfaces, and of the ways to draw them, a list for each file.
#ifndef DRIFT_TESTS_SURFACE_SUBJECTS_H
#define DRIFT_TESTS_SURFACE_SUBJECTS_H

#include "render/samples.h"
#include "render/subject.h"

extern const test_subject placing_tests, effect_tests, cutout_tests, blending_tests, list_tests,
    mark_tests;

#endif
