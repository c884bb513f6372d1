// The picture tests, a list for each file.
#ifndef DRIFT_TESTS_SUBJECTS_H
#define DRIFT_TESTS_SUBJECTS_H

#include "render/subject.h"

extern const test_subject view_tests, light_tests, map_tests, alpha_tests, shape_tests;
extern const test_subject environment_tests, shadow_tests, object_tests, exposure_tests;
extern const test_subject occlusion_tests, line_tests, overlay_tests, edge_tests, texture_tests;

#endif
