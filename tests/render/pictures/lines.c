// Lines in the world, over the picture.
#include "subjects.h"

static void draw_line(test_stage *stage, drift_vec3 start, drift_vec3 end, float width)
{
    drift_line line = drift_line_defaults();
    line.start = drift_dvec3_from(start);
    line.end = drift_dvec3_from(end);
    line.width = width;
    drift_render_line(stage->renderer, &line);
}

static void a_line_covers_its_length_times_its_width_for_one_frame(void **state)
{
    test_stage *stage = *state;
    stage->settings.exposure = 50;
    for (int width = 2; width <= 8; width *= 2) {
        draw_line(stage, vec3(-2, -1, 0), vec3(2, 2, 0), (float)width);
        const drift_image *image = stage_picture(stage);
        assert_near(sum_of(image).x / 255,
                    5 * PIXELS_A_METRE * width + DRIFT_PI * width * width / 4, 2);
        assert_near(seen(stage, image, 0, 0.5f).x, 255, width > 2 ? 0 : 70);
    }
    assert_vec3_near(sum_of(stage_picture(stage)), all(0), 0);
    draw_line(stage, vec3(-2, -1, 0), vec3(2, 2, 0), 4);
    assert_vec3_near(sum_of(stage_radiance(stage)), all(0), 0);
}

static void a_line_is_dimmed_behind_a_solid_but_not_on_it(void **state)
{
    test_stage *stage = *state;
    const drift_material black = stage_glow(stage, all(0));
    stage_look(stage, vec3(0, 2, 8), all(0));
    for (int depth = 0; depth < 3; ++depth) {
        const float z = 1 - (float)depth;
        stage_card(stage, black, 0, 0, 3);
        draw_line(stage, vec3(-5, 0, z), vec3(5, 0, z), 6);
        const drift_image *image = stage_picture(stage);
        assert_near(seen_at(stage, image, vec3(0, 0, z)).x, z < 0 ? 0.2 * 255 : 255, 1);
        assert_near(seen_at(stage, image, vec3(4, 0, z)).x, 255, 1);
    }
}

static void a_line_that_passes_the_eye_is_cut_and_one_behind_it_is_not_drawn(void **state)
{
    test_stage *stage = *state;
    stage_look(stage, vec3(0, 0, 10), all(0));
    draw_line(stage, vec3(1, -1, 0), vec3(1, -1, 1000), 5);
    const drift_image *image = stage_picture(stage);
    assert_near(seen_at(stage, image, vec3(1, -1, 8)).x, 255, 1);
    assert_near(seen_at(stage, image, vec3(-1, 1, 4)).x, 0, 0);
    draw_line(stage, vec3(-1, 0, 11), vec3(1, 0, 20), 5);
    draw_line(stage, vec3(NAN, 0, 0), vec3(1, 0, 0), 5);
    assert_vec3_near(sum_of(stage_picture(stage)), all(0), 0);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_line_covers_its_length_times_its_width_for_one_frame),
    STAGE_TEST(a_line_is_dimmed_behind_a_solid_but_not_on_it),
    STAGE_TEST(a_line_that_passes_the_eye_is_cut_and_one_behind_it_is_not_drawn),
};
const test_subject line_tests = {tests, DRIFT_COUNT(tests)};
