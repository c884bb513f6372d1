// From exposed light to the display: curves, the grade, the veil, and a lens's flaws.
#include "subjects.h"

// In linear light.
static drift_vec3 shown_for(test_stage *stage, drift_vec3 light)
{
    stage_surround(stage, light);
    const drift_vec3 levels = pixel_at(stage_picture(stage), MIDDLE_X, MIDDLE_Y);
    return vec3(linear_of(levels.x), linear_of(levels.y), linear_of(levels.z));
}

static void each_curve_meets_its_published_points(void **state)
{
    test_stage *stage = *state;
    stage->settings.tone = DRIFT_TONE_SHOULDER;
    assert_vec3_near(shown_for(stage, vec3(1.6f, 0.4f, 0.2f)), vec3(0.96f, 0.24f, 0.12f), 0.006);
    assert_vec3_near(shown_for(stage, vec3(0.7f, 0.4f, 0.2f)), vec3(0.7f, 0.4f, 0.2f), 0.006);
    stage->settings.tone = DRIFT_TONE_ACES;
    assert_near(shown_for(stage, all(0.18f)).x, 0.11, 0.006);

    // AgX puts mid grey at half way up the levels, reaches white 6.5 stops over, and pales a pure
    // blue.
    stage->settings.tone = DRIFT_TONE_AGX;
    assert_near(level_of(shown_for(stage, all(0.18f)).x), 127.5, 1.5);
    assert_true(shown_for(stage, all(0.18f * 16)).x < 0.9f);
    assert_near(shown_for(stage, all(0.18f * 91)).x, 1, 0.01);
    assert_true(shown_for(stage, vec3(0, 0, 30)).x > 0.5f);
}

static void the_film_curve_keeps_mid_grey_whatever_its_shape(void **state)
{
    test_stage *stage = *state;
    drift_lens *lens = &stage->view.lens;
    stage->settings.tone = DRIFT_TONE_FILMIC;
    assert_near(shown_for(stage, all(0.18f)).x, 0.18, 0.003);
    assert_near(shown_for(stage, all(1)).x, 0.72, 0.01);
    assert_near(shown_for(stage, all(100)).x, 1, 0);
    lens->film_toe = 0.3f;
    lens->film_black_clip = 0.05f;
    assert_near(shown_for(stage, all(0.18f)).x, 0.18, 0.003);
    assert_near(shown_for(stage, all(0.02f)).x, 0, 0);
    // Between its ends it climbs by its slope for each power of ten.
    lens->film_toe = lens->film_shoulder = 0.9f;
    lens->film_slope = 0.5f;
    assert_near(shown_for(stage, all(1.8f)).x, 0.18 + 0.5, 0.006);
}

static drift_texture make_grade(test_stage *stage)
{
    enum {
        SIDE = 17
    };
    static drift_vec3 colors[SIDE * SIDE * SIDE];
    for (uint32_t i = 0; i < DRIFT_COUNT(colors); ++i) {
        const uint32_t steps[] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        const drift_vec3 in = drift_vec3_scale(
            vec3((float)steps[0], (float)steps[1], (float)steps[2]), 1.0f / (SIDE - 1));
        colors[i] = vec3(in.z, 1 - in.x, in.y * in.y);
    }
    return drift_texture_create_grade(stage->renderer, &(drift_color_table){SIDE, colors, NULL},
                                      NULL);
}

static void a_grade_maps_the_displays_levels_by_its_strength(void **state)
{
    test_stage *stage = *state;
    stage->view.grade = make_grade(stage);
    const drift_vec3 samples[] = {{200, 100, 30}, {0, 255, 255}, {255, 0, 133}};
    for (uint32_t i = 0; i < DRIFT_COUNT(samples); ++i) {
        const drift_vec3 in = samples[i];
        const drift_vec3 out = {in.z, 255 - in.x, in.y * in.y / 255};
        stage_surround(stage, vec3(linear_of(in.x), linear_of(in.y), linear_of(in.z)));
        for (int halves = 0; halves <= 2; ++halves) {
            stage->view.lens.grade_strength = (float)halves / 2;
            assert_vec3_near(pixel_of(stage_picture(stage), 0),
                             drift_vec3_lerp(in, out, (float)halves / 2), 1.3);
        }
    }
    drift_texture_destroy(stage->renderer, stage->view.grade);
    assert_vec3_near(pixel_of(stage_picture(stage), 0), samples[2], 1);
    stage_expect_warning(stage, "not graded");
}

static void a_whole_veil_is_exactly_its_colour_and_is_gone_when_not_given(void **state)
{
    test_stage *stage = *state;
    const drift_material lamp = stage_glow(stage, all(500));
    stage->settings.tone = DRIFT_TONE_ACES;
    stage->settings.dither = stage->settings.bloom = true;
    stage->view.grade = make_grade(stage);
    for (int white = 0; white < 2; ++white) {
        stage->view.lens.veil = drift_vec4_from(all((float)white), 1);
        stage_card(stage, lamp, 0, 0, 2);
        assert_vec3_near(sum_of(stage_picture(stage)), all((float)(white * 255 * STAGE_PIXELS)), 0);
    }
    stage->view.grade = (drift_texture){0};
    stage->view.lens.veil.w = 0.5f;
    assert_near(red_at(stage_picture(stage), 0, 0), 127.5, 1);
    stage->view.lens = drift_lens_defaults();
    assert_near(red_at(stage_picture(stage), 0, 0), 0, 0);
}

static void a_vignette_is_round_and_follows_its_formula(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, all(0.8f));
    stage->view.lens.vignette = 0.5f;
    const drift_image *image = stage_picture(stage);
    assert_near(log2f(0.8f / linear_of(red_at(image, 0, 0))), 1.17, 0.03);
    assert_near(linear_of(red_at(image, MIDDLE_X, MIDDLE_Y)), 0.8, 0.005);
    assert_near(red_at(image, MIDDLE_X + 60, MIDDLE_Y), red_at(image, MIDDLE_X, MIDDLE_Y + 60), 0);
    stage->settings.lens_effects = false;
    assert_near(linear_of(red_at(stage_picture(stage), 0, 0)), 0.8, 0.005);
}

static drift_vec3 middles_in_row(const drift_image *image, int first, int last)
{
    drift_vec3 sum = {0};
    drift_vec3 moment = {0};
    for (int column = first; column < last; ++column) {
        const drift_vec3 levels = pixel_at(image, column, MIDDLE_Y);
        const drift_vec3 light = {linear_of(levels.x), linear_of(levels.y), linear_of(levels.z)};
        sum = drift_vec3_add(sum, light);
        moment = drift_vec3_add_scaled(moment, light, (float)(column - MIDDLE_X) + 0.5f);
    }
    return vec3(moment.x / sum.x, moment.y / sum.y, moment.z / sum.z);
}

static void a_fringe_parts_red_from_blue_beyond_its_start(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_glow(stage, all(0.8f));
    stage->view.lens.fringe = 0.04f;
    stage->view.lens.fringe_start = 0.4f;
    glow_at(stage, white, vec3(40, 0, 0), (drift_vec2){4, 40});
    glow_at(stage, white, vec3(110, 0, 0), (drift_vec2){4, 40});
    const drift_image *image = stage_picture(stage);
    assert_vec3_near(middles_in_row(image, MIDDLE_X, 200), all(40), 0.01);
    const float past_start = (110 / hypotf(MIDDLE_X, MIDDLE_Y) - 0.4f) / 0.6f;
    const float aside = past_start * 0.04f * STAGE_HEIGHT / 2;
    assert_vec3_near(middles_in_row(image, 200, STAGE_WIDTH), vec3(110 + aside, 110, 110 - aside),
                     0.12);
}

static void grain_is_strongest_in_the_midtones_and_goes_by_the_games_time(void **state)
{
    test_stage *stage = *state;
    stage->view.lens.grain = 0.1f;
    stage_surround(stage, all(linear_of(20)));
    const float in_shadow = deviation_of_card(stage_picture(stage));
    stage_surround(stage, all(linear_of(128)));
    const drift_image *first = stage_picture(stage);
    // The difference of two even numbers has a variance of a sixth.
    assert_near(deviation_of_card(first), 0.1 * 255 / sqrt(6), 0.4);
    assert_near(mean_of_card(first).x, 128, 0.4);
    assert_true(in_shadow < deviation_of_card(first) / 3);
    assert_near(largest_difference(first, stage_picture(stage)), 0, 0);
    stage->frame.time += 1.0 / 60;
    assert_true(largest_difference(first, stage_picture(stage)) > 20);
}

static drift_vec3 on_hdr_display(test_stage *stage, drift_vec3 light)
{
    drift_image image;
    stage_surround(stage, light);
    stage->frame.capture = DRIFT_CAPTURE_HIGH_RANGE;
    stage_frame(stage);
    drift_gpu_wait(stage->gpu);
    assert_int_equal(drift_render_poll_capture(stage->renderer, &image), DRIFT_GPU_READY);
    const drift_vec3 nits = pixel_of(&image, 0);
    drift_image_release(&image);
    return nits;
}

static void a_high_range_changes_nothing_under_white_and_rolls_off_to_its_peak(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 dim = {0.9f, 0.3f, 0.1f};
    stage->settings.tone = DRIFT_TONE_NEUTRAL;
    assert_vec3_near(on_hdr_display(stage, dim), drift_vec3_scale(shown_for(stage, dim), 200), 1.5);
    assert_in_range(on_hdr_display(stage, all(2)).x, 300, 400);
    assert_in_range(on_hdr_display(stage, all(1000)).x, 985, 1001);
    stage->settings.peak_white = 200;
    assert_near(on_hdr_display(stage, all(1000)).x, 200, 1);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_grade_maps_the_displays_levels_by_its_strength),
    STAGE_TEST(each_curve_meets_its_published_points),
    STAGE_TEST(the_film_curve_keeps_mid_grey_whatever_its_shape),
    STAGE_TEST(a_whole_veil_is_exactly_its_colour_and_is_gone_when_not_given),
    STAGE_TEST(a_high_range_changes_nothing_under_white_and_rolls_off_to_its_peak),
    STAGE_TEST(a_vignette_is_round_and_follows_its_formula),
    STAGE_TEST(a_fringe_parts_red_from_blue_beyond_its_start),
    STAGE_TEST(grain_is_strongest_in_the_midtones_and_goes_by_the_games_time),
};
const test_subject color_tests = {tests, DRIFT_COUNT(tests)};
