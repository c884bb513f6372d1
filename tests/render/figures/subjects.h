#ifndef DRIFT_TESTS_FIGURE_SUBJECTS_H
#define DRIFT_TESTS_FIGURE_SUBJECTS_H

#include "render/subject.h"

extern const test_subject garment_tests, skin_tests, crowd_tests;

#endif
