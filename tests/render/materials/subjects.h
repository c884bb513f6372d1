// The pictures of materials beyond plain metallic-roughness, a list for each file.
#ifndef DRIFT_TESTS_MATERIAL_SUBJECTS_H
#define DRIFT_TESTS_MATERIAL_SUBJECTS_H

#include "render/samples.h"
#include "render/subject.h"

extern const test_subject extension_tests, glass_tests, pane_tests, model_tests, model_map_tests,
    look_tests;

#endif
