// Anti-aliasing.
#include "subjects.h"

#define SLOPE 0.07f

// The mean error in the pixels that a sloping edge crosses, against how much of each it covers.
static float edge_error(test_stage *stage, drift_antialias antialias)
{
    const drift_quat turn = drift_quat_axis_angle(vec3(0, 0, 1), atanf(SLOPE));
    drift_draw draw = draw_of(stage->card, stage_glow(stage, all(1)), all(0), all(1));
    draw.transform = drift_affine_make(drift_dvec3_from(drift_quat_rotate(turn, vec3(0, -10, 0))),
                                       turn, all(20));
    drift_render_draw(stage->renderer, &draw);
    stage->settings.antialias = antialias;
    const drift_image *image = stage_radiance(stage);
    float error = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const drift_vec3 point = ray_through(&stage->view, pixel).origin;
        const float covered =
            drift_clamp(0.5f + (SLOPE * point.x - point.y) * PIXELS_A_METRE, 0, 1);
        error += fabsf(pixel_of(image, pixel).x - covered);
    }
    return error / STAGE_WIDTH;
}

// Rounding to the nearest of N steps is out by a quarter of a step on average.
static void four_samples_find_an_edge_to_a_quarter_of_a_pixel(void **state)
{
    test_stage *stage = *state;
    assert_near(edge_error(stage, DRIFT_ANTIALIAS_NONE), 1.0 / 4, 0.02);
    assert_near(edge_error(stage, DRIFT_ANTIALIAS_MSAA), 1.0 / 16, 0.01);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(four_samples_find_an_edge_to_a_quarter_of_a_pixel),
};
const test_subject edge_tests = {tests, DRIFT_COUNT(tests)};
