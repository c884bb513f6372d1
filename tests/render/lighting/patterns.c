// Profiles and cookies, against their own tables and texels.
#include "subjects.h"

// Brightest toward its 0 degrees, and dimmest toward 270.
static const char lopsided[] = "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 3 5 1 2 0 0 0\n1 1 10\n"
                               "0 45 90\n0 90 180 270 360\n"
                               "100 400 0  100 300 0  100 200 0  100 50 0  100 400 0\n";

static drift_light_pattern make_lopsided(test_stage *stage)
{
    drift_light_profile *profile =
        drift_light_profile_read("lopsided.ies", lopsided, strlen(lopsided), NULL, NULL);
    const drift_light_pattern pattern =
        drift_light_pattern_from_profile(stage->renderer, profile, NULL);
    drift_light_profile_destroy(profile);
    return pattern;
}

// Red and green along its top, and blue and grey below.
static drift_light_pattern make_quarters(test_stage *stage)
{
    const uint8_t colors[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 255}};
    uint8_t texels[16][16][4];
    for (int i = 0; i < 16 * 16; ++i) {
        memcpy(texels[i / 16][i % 16], colors[i / 128 * 2 + i % 16 / 8], 4);
    }
    const drift_image image = {
        .width = 16, .height = 16, .format = DRIFT_IMAGE_RGBA8, .pixels = texels};
    return drift_light_pattern_from_image(stage->renderer, &image, NULL);
}

static const drift_image *shine(test_stage *stage, const drift_light *lamp, float height,
                                drift_light_patterns patterns)
{
    const drift_affine place = place_at(vec3(0, 0, height));
    drift_render_patterned_light(stage->renderer, lamp, &place, patterns);
    stage_card(stage, stage_surface(stage, all(1), 0, 1), 0, 0, 20);
    return stage_radiance(stage);
}

static drift_vec3 share_at(const test_stage *stage, const drift_image *shaped,
                           const drift_image *plain, float x, float y)
{
    return drift_vec3_scale(seen(stage, shaped, x, y), 1 / seen(stage, plain, x, y).x);
}

static void a_profile_turns_counter_clockwise_from_the_lamps_top(void **state)
{
    test_stage *stage = *state;
    const drift_light_patterns patterns = {.profile = make_lopsided(stage)};
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 1);
    const drift_image *plain = shine(stage, &lamp, 3, (drift_light_patterns){0});
    const drift_image *shaped = shine(stage, &lamp, 3, patterns);
    assert_near(share_at(stage, shaped, plain, 0, 3).x, 1, 0.02);
    assert_near(share_at(stage, shaped, plain, -3, 0).x, 0.75, 0.02);
    assert_near(share_at(stage, shaped, plain, 0, -3).x, 0.5, 0.02);
    assert_near(share_at(stage, shaped, plain, 3, 0).x, 0.125, 0.02);

    lamp.up = vec3(2, 0, 1);
    lamp.as_measured = true;
    assert_near(share_at(stage, shine(stage, &lamp, 3, patterns), plain, 3, 0).x, 400, 8);
    drift_light_pattern_destroy(stage->renderer, patterns.profile);
    assert_near(largest_difference(shine(stage, &lamp, 3, patterns), plain), 0, 0);
}

// The worst error in what a lamp throws on a wall that lies this way from it: as a share of the
// table's value, or of a tenth of its peak if that is more.
static float error_toward(test_stage *stage, const drift_light_profile *profile,
                          drift_light_pattern pattern, drift_quat turn)
{
    const float height = 2;
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 1);
    const drift_image *plain = shine(stage, &lamp, height, (drift_light_patterns){0});
    lamp.as_measured = true;
    lamp.direction = drift_quat_rotate(turn, lamp.direction);
    lamp.up = drift_quat_rotate(turn, lamp.up);
    const drift_image *shaped =
        shine(stage, &lamp, height, (drift_light_patterns){.profile = pattern});
    float worst = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const drift_vec3 way =
            drift_quat_rotate(drift_quat_inverse(turn),
                              drift_vec3_subtract(wall_point(stage, pixel), vec3(0, 0, height)));
        const float candela = drift_light_profile_candela(
            profile, atan2f(hypotf(way.x, way.y), -way.z), atan2f(-way.x, way.y));
        const float got = pixel_of(shaped, pixel).x / pixel_of(plain, pixel).x;
        worst = fmaxf(worst, fabsf(got - candela) /
                                 fmaxf(candela, 0.1f * drift_light_profile_peak(profile)));
    }
    return worst;
}

static void public_profiles_shine_as_their_tables_say_in_every_direction(void **state)
{
    test_stage *stage = *state;
    const char *const names[] = {"ies/fluorescent_quadrant.ies", "ies/rimlight_axial.ies",
                                 "ies/street_asymmetric.ies"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        drift_light_profile *profile =
            drift_light_profile_load(test_data_path(names[i]).text, NULL, NULL);
        const drift_light_pattern pattern =
            drift_light_pattern_from_profile(stage->renderer, profile, NULL);
        float worst = 0;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const drift_quat turn =
                drift_quat_axis_angle(vec3(1, 0, 0), (float)quarter * DRIFT_PIF / 2);
            worst = fmaxf(worst, error_toward(stage, profile, pattern, turn));
        }
        print_message("%s: worst error %.1f%%\n", names[i], 100 * worst);
        drift_light_profile_destroy(profile);
        drift_light_pattern_destroy(stage->renderer, pattern);
        assert_true(worst < 0.03f);
    }
}

static void a_cookie_fills_the_cone_the_right_way_up_and_multiplies_a_profile(void **state)
{
    test_stage *stage = *state;
    const drift_light_patterns both = {make_lopsided(stage), make_quarters(stage)};
    drift_light spot = lamp_of(DRIFT_LIGHT_SPOT, 1);
    spot.inner_angle = 0.7f;
    const drift_image *plain = shine(stage, &spot, 4, (drift_light_patterns){0});
    const drift_image *tinted =
        shine(stage, &spot, 4, (drift_light_patterns){.cookie = both.cookie});
    assert_vec3_near(share_at(stage, tinted, plain, -2, 2), vec3(1, 0, 0), 0.01);
    assert_vec3_near(share_at(stage, tinted, plain, 2, 2), vec3(0, 1, 0), 0.01);
    assert_vec3_near(share_at(stage, tinted, plain, -2, -2), vec3(0, 0, 1), 0.01);
    assert_vec3_near(share_at(stage, tinted, plain, 2, -2), all(0.5f), 0.01);
    // A texel is half a metre wide there, so this is a quarter of the way from one to the next.
    assert_vec3_near(share_at(stage, tinted, plain, -0.125f, 2), vec3(0.75f, 0.25f, 0), 0.02);

    const drift_image *shaped =
        shine(stage, &spot, 4, (drift_light_patterns){.profile = both.profile});
    const drift_image *alone = shine(stage, &spot, 4, both);
    assert_near(share_at(stage, alone, plain, 2, -2).x,
                0.5 * share_at(stage, shaped, plain, 2, -2).x, 0.005);

    // It is the same among hundreds that light none of the wall.
    drift_light other = lamp_of(DRIFT_LIGHT_POINT, 0.001f);
    other.range = 0.5f;
    for (int i = 0; i < 300; ++i) {
        stage_lamp(stage, &other, vec3(0.02f * (float)i - 3, 0, 1 + 0.02f * (float)i));
    }
    assert_near(largest_difference(shine(stage, &spot, 4, both), alone), 0, 0);
    drift_light_pattern_destroy(stage->renderer, both.profile);
    drift_light_pattern_destroy(stage->renderer, both.cookie);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_cookie_fills_the_cone_the_right_way_up_and_multiplies_a_profile),
    STAGE_TEST(a_profile_turns_counter_clockwise_from_the_lamps_top),
    STAGE_TEST(public_profiles_shine_as_their_tables_say_in_every_direction),
};
const test_subject pattern_tests = {tests, DRIFT_COUNT(tests)};
