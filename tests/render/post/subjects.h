// The pictures of what comes after the lit scene, a list for each file.
#ifndef DRIFT_TESTS_POST_SUBJECTS_H
#define DRIFT_TESTS_POST_SUBJECTS_H

#include "drift/passes.h"
#include "render/samples.h"
#include "render/subject.h"

extern const test_subject temporal_tests, motion_tests, blur_tests, glow_tests, color_tests,
    view_tests, pass_tests, figure_tests;

enum {
    MIDDLE_X = STAGE_WIDTH / 2,
    MIDDLE_Y = STAGE_HEIGHT / 2,
};

// As paint.frag has them.
typedef struct paint_values {
    drift_vec4 gain, offset, distance_gain, ahead;
    drift_vec4 box; // the UVs of two corners
} paint_values;

typedef enum paint_source {
    PAINT_NOTHING,
    PAINT_COLOR,
    PAINT_MOTION,
    PAINT_DEPTH,
} paint_source;

// A pass that paints a box with its source, times a gain, plus an offset in nits.
typedef struct painter {
    paint_source source;
    paint_values values;
    drift_pass pass;
    drift_gpu_pipeline pipeline;
    drift_pass_target target;
    int set_ups, releases;
} painter;

// Over the whole target, until its values say otherwise. One that a failed test leaves is still
// called, so `own` must outlast the test.
void start_painter(test_stage *stage, painter *own, drift_pass_moment moment, paint_source source);
void add_paint(const painter *own, const drift_plan *plan, drift_plan_texture input);

// Lays a glowing card in the plane of that z. Its place and size are in pixels of the first view,
// from the middle, right and up.
void glow_at(test_stage *stage, drift_material material, drift_vec3 place, drift_vec2 size);
float red_at(const drift_image *image, int column, int row);
// Makes the next frame a cut, and takes it.
const drift_image *picture_of_cut(test_stage *stage);

#endif
