// The soft edges of shadows, against similar triangles.
#include "subjects.h"

#define LAMP_HEIGHT 4.0f

// Between a tenth and nine tenths of the light, as shares of the whole penumbra.
#define MIDDLE_OF_DISC 0.687f
#define MIDDLE_OF_STRIP 0.8f

typedef struct shots {
    const drift_image *shadowed, *open;
} shots;

static test_stage *start(void **state)
{
    test_stage *stage = *state;
    stage->view.position.z = 0.2;
    stage->view.height = 2.25f;
    stage->view.cut = true;
    stage->settings.shadows = true;
    stage->settings.shadow_distance = 1;
    return stage;
}

static shots shoot(test_stage *stage, drift_light lamp, drift_vec3 middle, drift_vec3 size)
{
    const drift_image *images[2];
    for (int i = 0; i < 2; ++i) {
        lamp.shadows = i == 0;
        stage_lamp(stage, &lamp, vec3(0, 0, LAMP_HEIGHT));
        stage_card(stage, (drift_material){0}, 0, 0, 20);
        stage_draw(stage, stage->card, (drift_material){0}, middle, size);
        images[i] = stage_radiance(stage);
    }
    return (shots){images[0], images[1]};
}

static float light_at(shots pair, int column, int row)
{
    return pixel_at(pair.shadowed, column, row).x / pixel_at(pair.open, column, row).x;
}

// Of the shadow of a sheet over all that is left of the middle. It must brighten evenly, with no
// speck, outline or step, and be half lit under the sheet's edge.
static float penumbra_of(test_stage *stage, drift_light lamp, float height)
{
    const shots pair = shoot(stage, lamp, vec3(-5, 0, height), all(10));
    const float tap = 1 / (float)stage->settings.shadow_taps;
    const int row = STAGE_HEIGHT / 2;
    float width = 0;
    for (int column = 1; column < STAGE_WIDTH; ++column) {
        const float light = light_at(pair, column, row);
        assert_true(light >= light_at(pair, column - 1, row) - 0.01f);
        assert_near(light, light_at(pair, column, row + 1), 0.02 + tap / 2);
        width += light > 0.1f && light < 0.9f ? stage->view.height / STAGE_HEIGHT : 0;
    }
    assert_near(light_at(pair, 0, row), 0, 0);
    assert_near(light_at(pair, STAGE_WIDTH / 2 - 1, row) + light_at(pair, STAGE_WIDTH / 2, row), 1,
                0.2 + 2 * tap);
    assert_near(light_at(pair, STAGE_WIDTH - 1, row), 1, HALF_PRECISION);
    return width;
}

static void assert_width(float got, float wanted)
{
    assert_near(got, wanted, 0.2 * wanted + 0.02);
}

static void a_penumbra_follows_the_emitter_and_the_gap_at_any_number_of_taps(void **state)
{
    test_stage *stage = start(state);
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 10);
    assert_true(penumbra_of(stage, lamp, 2) < 0.05f);
    lamp.radius = 0.2f;
    assert_width(penumbra_of(stage, lamp, 2), MIDDLE_OF_DISC * 0.4f);
    lamp.radius = 0.5f;
    assert_width(penumbra_of(stage, lamp, 1), MIDDLE_OF_DISC / 3);
    for (uint32_t taps = 4; taps <= 12; taps += 8) {
        stage->settings.shadow_taps = taps;
        assert_width(penumbra_of(stage, lamp, 2), MIDDLE_OF_DISC);
    }
}

static void a_strip_softens_along_its_length_and_is_dark_under_a_table(void **state)
{
    test_stage *stage = start(state);
    drift_light strip = lamp_of(DRIFT_LIGHT_RECTANGLE, 10);
    strip.size = (drift_vec2){3, 0.3f};
    assert_width(penumbra_of(stage, strip, 1), MIDDLE_OF_STRIP);
    strip.up = vec3(1, 0, 0);
    assert_width(penumbra_of(stage, strip, 1), MIDDLE_OF_STRIP / 10);
}

static void the_suns_follows_its_radius(void **state)
{
    test_stage *stage = start(state);
    drift_light sun = lamp_of(DRIFT_LIGHT_SUN, 10);
    sun.radius = 0.01f;
    assert_width(penumbra_of(stage, sun, 4), MIDDLE_OF_DISC * 0.08f);
    stage->settings.shadow_size = 512;
    assert_width(penumbra_of(stage, sun, 16), MIDDLE_OF_DISC * 0.32f);
}

static void a_shadow_that_its_penumbra_has_faded_leaves_no_outline(void **state)
{
    test_stage *stage = start(state);
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 10);
    const drift_vec3 wire = {0.04f, 10, 1};
    assert_true(light_at(shoot(stage, lamp, vec3(0, 0, 2), wire), STAGE_WIDTH / 2, 0) < 0.1f);
    lamp.radius = 0.6f;
    const shots pair = shoot(stage, lamp, vec3(0, 0, 2), wire);
    for (int column = 0; column < STAGE_WIDTH; ++column) {
        assert_near(light_at(pair, column, STAGE_HEIGHT / 2), 1, 0.2);
    }
}

// Its true penumbra is nine times as wide as the lamp.
static void a_bar_close_to_the_lamp_has_no_hard_edge(void **state)
{
    test_stage *stage = start(state);
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 10);
    lamp.radius = 0.1f;
    const shots pair = shoot(stage, lamp, vec3(0, 0, LAMP_HEIGHT - 0.4f), vec3(0.1f, 10, 1));
    const int row = STAGE_HEIGHT / 2;
    const float two_taps = 2 / (float)stage->settings.shadow_taps;
    assert_true(light_at(pair, STAGE_WIDTH / 2, row) < 0.5f);
    for (int column = 1; column < STAGE_WIDTH; ++column) {
        assert_near(light_at(pair, column, row), light_at(pair, column - 1, row), two_taps);
    }
}

// A bowl's rim is within a flame's width of it, and would shade everything or nothing by turns.
static void a_flame_over_its_bowl_does_not_blink(void **state)
{
    test_stage *stage = start(state);
    drift_light flame = lamp_of(DRIFT_LIGHT_POINT, 10);
    const drift_vec3 bowl = {0, 0.25f, LAMP_HEIGHT - 0.25f};
    assert_near(sum_of(shoot(stage, flame, bowl, all(1)).shadowed).x, 0, 0);
    flame.flame = 0.3f;
    for (int step = 0; step < 4; ++step) {
        stage->frame.time = 0.23 * step;
        const shots pair = shoot(stage, flame, bowl, all(1));
        assert_near(largest_difference(pair.shadowed, pair.open), 0, 0);
    }
}

static void a_roof_keeps_a_grazing_sun_off_a_bumpy_wall(void **state)
{
    test_stage *stage = *state;
    const uint8_t bumps[2][4] = {{128, 230, 200, 255}, {128, 30, 200, 255}};
    drift_material_desc desc = surface_of(all(1), 0, 1);
    desc.maps[DRIFT_MAP_NORMAL].texture = stage_texture(stage, 1, 2, bumps, DRIFT_IMAGE_DATA);
    const drift_material wall = stage_material(stage, &desc);
    stage->settings.shadows = true;
    stage_look(stage, vec3(0, 0, 3), all(0));
    const float leanings[] = {0.1f, 0.01f, 0, -0.01f};
    for (uint32_t i = 0; i <= DRIFT_COUNT(leanings); ++i) {
        const bool roofed = i < DRIFT_COUNT(leanings);
        stage_card(stage, wall, 0, 0, 8);
        stage_draw(stage, stage->box, wall, vec3(0, 4.1f, roofed ? 0 : -9), vec3(12, 0.2f, 4));
        stage_sun(stage, vec3(0.1f, 1, leanings[roofed ? i : 0]), 1);
        assert_int_equal(sum_of(stage_radiance(stage)).x > 0, !roofed);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_penumbra_follows_the_emitter_and_the_gap_at_any_number_of_taps),
    STAGE_TEST(a_strip_softens_along_its_length_and_is_dark_under_a_table),
    STAGE_TEST(a_shadow_that_its_penumbra_has_faded_leaves_no_outline),
    STAGE_TEST(a_bar_close_to_the_lamp_has_no_hard_edge),
    STAGE_TEST(a_flame_over_its_bowl_does_not_blink),
    STAGE_TEST(the_suns_follows_its_radius),
    STAGE_TEST(a_roof_keeps_a_grazing_sun_off_a_bumpy_wall),
};
const test_subject penumbra_tests = {tests, DRIFT_COUNT(tests)};
