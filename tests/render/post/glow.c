// Bloom, and exposure by the meter and by the region.
#include "subjects.h"

static drift_vec3 shown_at(test_stage *stage, int column, int row)
{
    const drift_vec3 levels = pixel_at(stage_picture(stage), column, row);
    return vec3(linear_of(levels.x), linear_of(levels.y), linear_of(levels.z));
}

static void bloom_adds_its_share_of_what_is_past_the_threshold(void **state)
{
    test_stage *stage = *state;
    drift_lens *lens = &stage->view.lens;
    stage->settings.bloom = true;
    stage->settings.exposure = 0.01f;
    stage_surround(stage, vec3(40, 20, 0));
    lens->bloom_strength = 1;
    lens->bloom_threshold = 0.1f;
    lens->bloom_knee = 0;
    assert_vec3_near(shown_at(stage, 9, 9), vec3(0.4f + 0.3f, 0.2f + 0.15f, 0), 0.006);
    lens->bloom_threshold = 0.4f;
    assert_near(shown_at(stage, 9, 9).x, 0.4, 0.004);
    // At the threshold, a parabola between the two lines is a quarter of the knee high.
    lens->bloom_knee = 0.2f;
    assert_near(shown_at(stage, 9, 9).x, 0.45, 0.004);
    stage->settings.bloom = false;
    assert_near(shown_at(stage, 9, 9).x, 0.4, 0.004);
}

static void bloom_is_round_and_each_ring_has_its_tint(void **state)
{
    test_stage *stage = *state;
    drift_lens *lens = &stage->view.lens;
    stage->settings.bloom = true;
    lens->bloom_tint_1 = lens->bloom_tint_2 = lens->bloom_tint_3 = vec3(1, 1, 0);
    lens->bloom_tint_4 = lens->bloom_tint_5 = lens->bloom_tint_6 = vec3(0, 1, 1);
    glow_at(stage, stage_glow(stage, all(300)), all(0), (drift_vec2){8, 8});
    const drift_image *image = stage_picture(stage);
    const drift_vec3 close = seen(stage, image, 0.8f, 0);
    const drift_vec3 distant = seen(stage, image, 3.5f, 0);
    assert_true(close.x > close.z && distant.x == 0 && distant.z > 20);
    assert_near(seen(stage, image, 2, 0).y, seen(stage, image, sqrtf(2), sqrtf(2)).y, 8);
    for (int column = STAGE_WIDTH / 2; column < STAGE_WIDTH - 1; ++column) {
        assert_true(pixel_at(image, column, 72).y >= pixel_at(image, column + 1, 72).y);
    }
}

static void a_pixel_that_is_not_finite_never_spreads_or_stays(void **state)
{
    test_stage *stage = *state;
    static painter spoiler;
    drift_lens *lens = &stage->view.lens;
    const float poisons[] = {NAN, INFINITY, -INFINITY};
    stage_surround(stage, all(1));
    stage->settings.exposure = 0;
    stage->settings.bloom = true;
    lens->focus_blur = 0.03f;
    lens->speed_blur = lens->local_exposure = 0.2f;
    start_painter(stage, &spoiler, DRIFT_PASS_IN_SCENE, PAINT_NOTHING);
    spoiler.values.box =
        (drift_vec4){0.25f, 0.25f, 0.25f + 1.0f / STAGE_WIDTH, 0.25f + 1.0f / STAGE_HEIGHT};
    for (int temporal = 0; temporal < 2; ++temporal) {
        stage->settings.antialias = temporal ? DRIFT_ANTIALIAS_TAA : DRIFT_ANTIALIAS_MSAA;
        for (uint32_t i = 0; i < DRIFT_COUNT(poisons); ++i) {
            drift_pass_enable(stage->renderer, spoiler.pass, false);
            const drift_image *clean = picture_of_cut(stage);
            drift_pass_enable(stage->renderer, spoiler.pass, true);
            spoiler.values.offset = drift_vec4_from(all(poisons[i]), poisons[i]);
            const drift_image *spoiled = stage_picture(stage);
            int touched = 0;
            for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
                touched += fabsf(pixel_of(spoiled, pixel).x - pixel_of(clean, pixel).x) > 12;
            }
            assert_in_range(touched, 0, 16);
            drift_pass_enable(stage->renderer, spoiler.pass, false);
            stage_frame(stage);
            assert_near(largest_difference(stage_picture(stage), clean), 0, 2);
        }
    }
    // A pixel that is merely bright does.
    drift_pass_enable(stage->renderer, spoiler.pass, true);
    spoiler.values.offset = (drift_vec4){20000, 20000, 20000, 1};
    const drift_image *bright = picture_of_cut(stage);
    assert_true(red_at(bright, 72, 36) > red_at(bright, 200, 100) + 12);
    drift_pass_destroy(stage->renderer, spoiler.pass);
}

static void the_meter_corrects_by_its_share_and_no_more_than_its_limit(void **state)
{
    test_stage *stage = *state;
    const drift_material dim = stage_glow(stage, all(0.23f / 16));
    stage->settings.exposure = 0;
    const float cases[][3] = {{1, 16, 4}, {0.5f, 16, 2}, {1, 3, 3}, {0, 16, 0}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        stage->view.lens.adaptation = cases[i][0];
        stage->view.lens.adaptation_limit = cases[i][1];
        stage_card(stage, dim, 0, 0, 50);
        assert_near(log2f(linear_of(red_at(picture_of_cut(stage), 9, 9)) / (0.23f / 16)),
                    cases[i][2], 0.05);
    }
}

static void local_exposure_evens_regions_and_keeps_their_detail(void **state)
{
    test_stage *stage = *state;
    const float shade = 0.18f / 16;
    const float sunlit = 0.18f * 4;
    stage->view.lens.local_exposure = 0.5f;
    const drift_image *image = NULL;
    for (int dark = 1; dark >= 0; --dark) {
        stage_surround(stage, all(dark ? shade / 16 : shade));
        stage_card(stage, stage_glow(stage, all(sunlit)), 25, 0, 50);
        stage_card(stage, stage_glow(stage, all(1.5f * shade)), -6, 3, 0.125f);
        image = stage_picture(stage);
        assert_near(log2f(linear_of(red_at(image, 20, 100)) / shade), dark ? 3 - 4 : 2, 0.1);
    }
    assert_near(log2f(linear_of(red_at(image, 236, 100)) / sunlit), -1, 0.05);
    assert_near(linear_of(seen(stage, image, -6, 3).x) / linear_of(red_at(image, 20, 100)), 1.5,
                0.06);
    // At the border a plain blur would be off by half the six stops, times the strength.
    assert_near(log2f(linear_of(red_at(image, 126, 100)) / shade), 2, 0.7);
}

static void occlusion_fades_with_distance_and_leaves_panes_alone(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_surface(stage, all(1), 0, 1);
    drift_material_desc smoke = unlit_of(all(1));
    smoke.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    smoke.surface.alpha = 0.85f;
    stage->settings.ao = true;
    stage_surround(stage, all(1));
    stage_look(stage, vec3(0, 6, 8), all(0));
    float lost[5];
    for (int i = 0; i < 5; ++i) {
        stage->settings.ao_distance = i == 1 ? 5 : i == 2 ? 1 : 0;
        stage->settings.ao_fade = i == 1 ? 10 : 5;
        stage->settings.ao_full_size = i == 4;
        stage_draw(stage, stage->box, white, vec3(0, -0.5f, 0), vec3(100, 1, 100));
        stage_draw(stage, stage->box, white, vec3(0, 0, -0.5f), vec3(100, 100, 1));
        if (i == 3) {
            stage_draw(stage, stage->card, stage_material(stage, &smoke), vec3(0, 3, 4), all(3));
        }
        const drift_image *image = stage_radiance(stage);
        lost[i] = 1 - seen_at(stage, image, vec3(0, 0, 0.15f)).x;
        assert_near(seen_at(stage, image, vec3(4, 0, 4)).x, 1, 0.01);
    }
    assert_true(lost[0] > 0.25f);
    assert_near(lost[1], lost[0] / 2, 0.02);
    assert_near(lost[2], 0, 0.01);
    assert_near(lost[3], 0.15 * lost[0], 0.01);
    assert_in_range(100 * lost[4], 25, 50);
}

static void a_wide_plain_and_a_far_ridge_have_no_stripes_of_occlusion(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_surface(stage, all(1), 0, 1);
    stage->settings.ao_radius = 1500;
    stage->frame.height = STAGE_HEIGHT / 2;
    stage_surround(stage, all(1));
    stage_look(stage, vec3(0, 300, 0), vec3(0, 0, -3000));
    stage->view.fov = 80;
    const drift_image *images[3];
    for (int i = 0; i < 3; ++i) {
        stage->settings.ao = i > 0;
        stage->settings.ao_distance = i == 1 ? 1000 : 0;
        stage_draw(stage, stage->box, white, vec3(0, -0.5f, 0), vec3(4e4f, 1, 4e4f));
        stage_draw(stage, stage->box, white, vec3(0, 0, -3500), vec3(4e4f, 2000, 1000));
        images[i] = stage_radiance(stage);
    }
    for (int pixel = 0; pixel < STAGE_PIXELS / 2; ++pixel) {
        assert_near(pixel_of(images[1], pixel).x, pixel_of(images[0], pixel).x, 0.02);
    }
    assert_true(largest_difference(images[0], images[2]) > 0.1f);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(bloom_is_round_and_each_ring_has_its_tint),
    STAGE_TEST(bloom_adds_its_share_of_what_is_past_the_threshold),
    STAGE_TEST(the_meter_corrects_by_its_share_and_no_more_than_its_limit),
    STAGE_TEST(occlusion_fades_with_distance_and_leaves_panes_alone),
    STAGE_TEST(a_pixel_that_is_not_finite_never_spreads_or_stays),
    STAGE_TEST(local_exposure_evens_regions_and_keeps_their_detail),
    STAGE_TEST(a_wide_plain_and_a_far_ridge_have_no_stripes_of_occlusion),
};
const test_subject glow_tests = {tests, DRIFT_COUNT(tests)};
