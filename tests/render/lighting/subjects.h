// The pictures of lamps, their shadows, probes, mirrors and fog, a list for each file.
#ifndef DRIFT_TESTS_LIGHTING_SUBJECTS_H
#define DRIFT_TESTS_LIGHTING_SUBJECTS_H

#include "render/subject.h"

extern const test_subject fog_tests, grid_tests, probe_tests, reflection_tests;
extern const test_subject lamp_tests, pattern_tests, rectangle_tests;
extern const test_subject lamp_shadow_tests, penumbra_tests;

// Where a pixel's ray meets the plane z = 0.
drift_vec3 wall_point(const test_stage *stage, int pixel);
// The cosine-weighted share of what a point sees that a flat convex quad covers, by Lambert's sum.
// All of it must be over the point's horizon.
float form_factor(drift_vec3 point, drift_vec3 normal, const drift_vec3 corners[4]);
// Six cards that face the origin, in the order -X, +X, -Y, +Y, -Z, +Z. A null one is left out.
void stage_room(test_stage *stage, const drift_material walls[6], drift_dvec3 center,
                drift_vec3 size);

#endif
