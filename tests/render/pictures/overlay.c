// Text and panels.
#include "subjects.h"

static const drift_vec4 white = {1, 1, 1, 1};

// The pixels that are more than half red, as a box.
static drift_bounds ink_of(const drift_image *image)
{
    drift_bounds ink = drift_bounds_empty();
    for (int row = 0; row < STAGE_HEIGHT; ++row) {
        for (int column = 0; column < STAGE_WIDTH; ++column) {
            if (pixel_at(image, column, row).x > 127) {
                ink = drift_bounds_include(ink, vec3((float)column, (float)row, 0));
                ink = drift_bounds_include(ink, vec3((float)column + 1, (float)row + 1, 0));
            }
        }
    }
    return ink;
}

static void a_panel_covers_its_rounded_rectangle(void **state)
{
    test_stage *stage = *state;
    const drift_vec2 corner = {20, 30};
    const drift_vec2 size = {100, 60};
    for (int radius = 0; radius <= 24; radius += 12) {
        drift_render_panel(stage->renderer, corner, size, (float)radius, white);
        const drift_image *image = stage_picture(stage);
        assert_vec3_near(ink_of(image).min, vec3(20, 30, 0), 0);
        assert_vec3_near(ink_of(image).max, vec3(120, 90, 0), 0);
        assert_near(sum_of(image).x / 255, size.x * size.y - (4 - DRIFT_PI) * radius * radius, 2);
    }
    assert_vec3_near(sum_of(stage_picture(stage)), all(0), 0);
}

static void panels_lie_in_order_and_take_no_exposure_or_tone_curve(void **state)
{
    test_stage *stage = *state;
    const drift_vec2 size = {100, 100};
    stage->settings.exposure = 50;
    stage->settings.tone = DRIFT_TONE_ACES;
    drift_render_panel(stage->renderer, (drift_vec2){0, 0}, size, 0, (drift_vec4){0.5f, 0, 0, 1});
    drift_render_panel(stage->renderer, (drift_vec2){50, 0}, size, 0, (drift_vec4){0, 1, 0, 0.25f});
    const drift_image *image = stage_picture(stage);
    assert_vec3_near(pixel_at(image, 25, 50), vec3(level_of(0.5f), 0, 0), 1);
    assert_vec3_near(pixel_at(image, 75, 50), vec3(0.75f * level_of(0.5f), 0.25f * 255, 0), 1);

    drift_render_panel(stage->renderer, (drift_vec2){0, 0}, size, 0, white);
    assert_vec3_near(sum_of(stage_radiance(stage)), all(0), 0);
}

static void text_fills_its_measured_box_about_its_anchor(void **state)
{
    test_stage *stage = *state;
    const char *texts[] = {"HELM", "HE\nMILE"};
    drift_label label = drift_label_defaults();
    label.position = (drift_vec2){128, 72};
    label.size = 32;
    const float bearing = 0.12f * label.size;
    for (int i = 0; i < 6; ++i) {
        const drift_vec2 size = drift_measure_text(texts[i % 2], label.size);
        label.anchor = (drift_vec2){(float)(i % 3) / 2, 1 - (float)(i % 3) / 2};
        drift_render_text(stage->renderer, &label, texts[i % 2]);
        const drift_bounds ink = ink_of(stage_picture(stage));
        const float left = label.position.x - label.anchor.x * size.x;
        const float top = label.position.y - label.anchor.y * size.y;
        assert_near(ink.min.x, left + bearing / 2, bearing / 2 + 0.5f);
        assert_near(ink.max.x, left + size.x - bearing / 2, bearing / 2 + 0.5f);
        assert_near(ink.min.y, top, 1);
        assert_near(ink.max.y, top + size.y, 1);
    }
}

static void a_letter_stands_upright_in_its_colour_over_its_shadow(void **state)
{
    test_stage *stage = *state;
    drift_label label = drift_label_defaults();
    label.position = (drift_vec2){40, 20};
    label.size = 120;
    label.color = (drift_vec4){1, 0.5f, 0, 1};
    stage_surround(stage, vec3(0, 0, 1));
    for (int shadow = 0; shadow < 2; ++shadow) {
        label.shadow = (float)shadow;
        drift_render_text(stage->renderer, &label, "L");
        const drift_image *image = stage_picture(stage);
        const drift_bounds ink = ink_of(image);
        const int left = (int)ink.min.x + 3;
        const int right = (int)ink.max.x - 4;
        const int top = (int)ink.min.y + 3;
        const int bottom = (int)ink.max.y - 4;
        assert_vec3_near(pixel_at(image, left, top), vec3(255, level_of(0.5f), 0), 1);
        assert_vec3_near(pixel_at(image, right, bottom), vec3(255, level_of(0.5f), 0), 1);
        assert_vec3_near(pixel_at(image, right, top), vec3(0, 0, 255), 0);
        assert_int_equal(pixel_at(image, (left + right) / 2, bottom + 6).z < 128, shadow);
    }
}

static void a_hidden_overlay_draws_nothing_until_it_is_shown_again(void **state)
{
    test_stage *stage = *state;
    for (int shown = 0; shown < 2; ++shown) {
        drift_render_hide_overlay(stage->renderer, !shown);
        drift_render_panel(stage->renderer, (drift_vec2){8, 8}, (drift_vec2){10, 10}, 0, white);
        assert_near(sum_of(stage_picture(stage)).x / 255, shown * 100, 0.5);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_panel_covers_its_rounded_rectangle),
    STAGE_TEST(panels_lie_in_order_and_take_no_exposure_or_tone_curve),
    STAGE_TEST(text_fills_its_measured_box_about_its_anchor),
    STAGE_TEST(a_letter_stands_upright_in_its_colour_over_its_shadow),
    STAGE_TEST(a_hidden_overlay_draws_nothing_until_it_is_shown_again),
};
const test_subject overlay_tests = {tests, DRIFT_COUNT(tests)};
