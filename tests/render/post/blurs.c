// Depth of field, and the streaks of motion and speed.
#include "subjects.h"

#define RADIUS (0.05f * STAGE_HEIGHT)

static float light_at(const drift_image *image, int column)
{
    return linear_of(red_at(image, column, MIDDLE_Y));
}

// Of red, along the middle row: the variance of a rising edge's slope.
static float spread_of_edge(const drift_image *image, int first, int last)
{
    float sums[3] = {0};
    for (int column = first; column < last; ++column) {
        float rise = 0;
        for (int row = MIDDLE_Y - 4; row < MIDDLE_Y + 4; ++row) {
            rise +=
                linear_of(red_at(image, column + 1, row)) - linear_of(red_at(image, column, row));
        }
        const float place = (float)(column - first);
        sums[0] += rise;
        sums[1] += rise * place;
        sums[2] += rise * place * place;
    }
    const float mean = sums[1] / sums[0];
    return fmaxf(sums[2] / sums[0] - mean * mean, 0);
}

static void focus_on_the_origin(test_stage *stage)
{
    stage->view.lens.focus_distance = 10;
    stage->view.lens.focus_range = 2;
    stage->view.lens.focus_blur = 0.05f;
}

static void blur_grows_from_the_range_to_its_ceiling_both_near_and_far(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_glow(stage, all(0.9f));
    const drift_material black = stage_glow(stage, all(0));
    const float cases[][2] = {{1.9f, 0}, {-1.9f, 0}, {-3, 0.5f}, {-4, 1},
                              {-50, 1},  {3, 0.5f},  {6, 1}};
    focus_on_the_origin(stage);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        glow_at(stage, black, vec3(-200, 0, cases[i][0]), (drift_vec2){400, 400});
        glow_at(stage, white, vec3(200, 0, cases[i][0]), (drift_vec2){400, 400});
        // A disc's is a quarter of its radius squared.
        const float radius =
            2 * sqrtf(spread_of_edge(stage_picture(stage), MIDDLE_X - 20, MIDDLE_X + 20));
        assert_near(radius, cases[i][1] * RADIUS, cases[i][1] > 0 ? 1.3 : 0.01);
    }
}

static void a_sharp_subject_has_no_halo_and_a_near_one_spreads_over_it(void **state)
{
    test_stage *stage = *state;
    const drift_material red = stage_glow(stage, vec3(0.9f, 0, 0));
    const drift_material green = stage_glow(stage, vec3(0, 0.9f, 0));
    const drift_image *images[3];
    focus_on_the_origin(stage);
    stage_surround(stage, vec3(0, 0, 0.5f));
    for (int i = 0; i < 3; ++i) {
        stage->settings.antialias = i;
        stage->settings.ao = i == 1;
        glow_at(stage, red, vec3(0.5f, 0, 0), (drift_vec2){61, 62});
        glow_at(stage, green, vec3(50, 0, 6), (drift_vec2){80, 20});
        images[i] = picture_of_cut(stage);
    }
    for (int column = MIDDLE_X - 45; column < MIDDLE_X - 15; ++column) {
        const bool inside = column >= MIDDLE_X - 30;
        assert_vec3_near(pixel_at(images[0], column, MIDDLE_Y),
                         inside ? vec3(level_of(0.9f), 0, 0) : vec3(0, 0, level_of(0.5f)), 1.5);
    }
    assert_near(linear_of(pixel_at(images[0], MIDDLE_X + 10, MIDDLE_Y).y), 0.5, 0.15);
    assert_true(pixel_at(images[0], MIDDLE_X + 6, MIDDLE_Y).y > 60);
    assert_near(pixel_at(images[0], MIDDLE_X - 4, MIDDLE_Y).y, 0, 0);
    // It has its depth whatever else is on.
    assert_near(largest_difference(images[0], images[1]), 0, 1);
    assert_vec3_near(pixel_at(images[2], MIDDLE_X + 6, MIDDLE_Y),
                     pixel_at(images[0], MIDDLE_X + 6, MIDDLE_Y), 6);
}

// The length of the streak that a thing's edge has, after a step of 16 pixels by it or the camera.
static float streak_after_step(test_stage *stage, bool by_camera, bool cut)
{
    const drift_material white = stage_glow(stage, all(0.9f));
    const drift_material black = stage_glow(stage, all(0));
    const drift_image *image = NULL;
    for (int frame = 0; frame < 2; ++frame) {
        stage->view.position.x = by_camera ? 1 - frame : 0;
        stage->view.cut = frame == 0 || cut;
        glow_at(stage, black, vec3(0, 0, -5), (drift_vec2){800, 800});
        glow_at(stage, white, vec3(by_camera ? 30 : 14 + 16 * (float)frame, 0, 0),
                (drift_vec2){60, 60});
        image = stage_picture(stage);
    }
    // An even streak's is a twelfth of its length squared.
    return sqrtf(12 * spread_of_edge(image, MIDDLE_X - 25, MIDDLE_X + 25));
}

static void a_streak_is_the_shutters_share_of_a_step_up_to_its_limit(void **state)
{
    test_stage *stage = *state;
    drift_lens *lens = &stage->view.lens;
    lens->motion_blur_limit = 0.5f;
    for (int by_camera = 0; by_camera < 2; ++by_camera) {
        stage->settings.antialias = by_camera ? DRIFT_ANTIALIAS_NONE : DRIFT_ANTIALIAS_MSAA;
        for (int halves = 0; halves <= 2; ++halves) {
            lens->motion_blur = (float)halves / 2;
            assert_near(streak_after_step(stage, by_camera, false), 8 * halves, 1.2);
        }
        assert_near(streak_after_step(stage, by_camera, true), 0, 0.01);
    }
    lens->motion_blur_limit = 0.03f;
    assert_near(streak_after_step(stage, false, false), 0.03 * STAGE_HEIGHT, 1);
}

static void speed_streaks_the_edges_outward_and_leaves_the_middle(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_glow(stage, all(0.9f));
    stage->view.lens.speed_blur = 1;
    glow_at(stage, white, vec3(10, 0, 0), (drift_vec2){10, 10});
    glow_at(stage, white, vec3(150, 0, 0), (drift_vec2){100, 16});
    const drift_image *image = stage_picture(stage);
    assert_near(spread_of_edge(image, MIDDLE_X, MIDDLE_X + 10), 0, 0.001);
    assert_in_range(sqrtf(12 * spread_of_edge(image, MIDDLE_X + 80, MIDDLE_X + 120)), 10, 15);
    assert_near(light_at(image, MIDDLE_X + 120), 0.9, 0.01);
    assert_near(red_at(image, MIDDLE_X + 120, MIDDLE_Y + 11), 0, 0);
}

// The meter brings the dim wall to the unlit card's own grey, so nothing should tell them apart.
static void no_blur_outlines_what_is_unlit_whatever_the_meter_does(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc desc = unlit_of(all(0.23f));
    const drift_material materials[] = {stage_glow(stage, all(0.23f / 16)),
                                        stage_material(stage, &desc)};
    drift_lens *lens = &stage->view.lens;
    float *const dials[] = {&lens->focus_blur, &lens->motion_blur, &lens->speed_blur};
    stage->settings.exposure = 0;
    lens->focus_distance = 1;
    for (uint32_t i = 0; i < DRIFT_COUNT(dials); ++i) {
        *dials[i] = dials[i] == &lens->focus_blur ? 0.05f : 1;
        const drift_image *image = NULL;
        for (int frame = 0; frame < 2; ++frame) {
            stage->view.cut = frame == 0;
            stage_card(stage, materials[0], 0, 0, 50);
            glow_at(stage, materials[1], vec3(70 + 8 * (float)frame, 0, 1), (drift_vec2){40, 40});
            image = stage_picture(stage);
        }
        for (int column = 0; column < STAGE_WIDTH; ++column) {
            assert_near(light_at(image, column), 0.23, 0.01);
        }
        *dials[i] = 0;
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_sharp_subject_has_no_halo_and_a_near_one_spreads_over_it),
    STAGE_TEST(blur_grows_from_the_range_to_its_ceiling_both_near_and_far),
    STAGE_TEST(a_streak_is_the_shutters_share_of_a_step_up_to_its_limit),
    STAGE_TEST(speed_streaks_the_edges_outward_and_leaves_the_middle),
    STAGE_TEST(no_blur_outlines_what_is_unlit_whatever_the_meter_does),
};
const test_subject blur_tests = {tests, DRIFT_COUNT(tests)};
