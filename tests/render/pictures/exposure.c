// From nits to the display: metering, adaptation, the tone curves and dither.
#include "subjects.h"

#define ADAPTATION_RATE 1.5f // of the gap in stops, a second

static const drift_image *draw_lit_by(test_stage *stage, drift_light_type type, float intensity)
{
    const drift_material paint = stage_surface(stage, vec3(0.7f, 0.4f, 0.2f), 0, 0.5f);
    const drift_affine place = drift_affine_at(drift_dvec3_make(2, 3, 2));
    drift_light light = drift_light_defaults();
    light.type = type;
    light.direction = vec3(-1, -2, -1);
    light.intensity = intensity;
    drift_render_light(stage->renderer, &light, &place);
    stage_draw(stage, stage->box, paint, vec3(0, -1.5f, 0), vec3(12, 1, 12));
    stage_draw(stage, stage->ball, paint, all(0), all(2));
    stage_look(stage, vec3(0, 1, 5), all(0));
    stage->view.cut = true;
    return stage_picture(stage);
}

static void a_metered_picture_is_the_same_in_a_thousand_times_the_light(void **state)
{
    test_stage *stage = *state;
    const struct {
        drift_light_type light;
        drift_environment_type environment;
    } cases[] = {{DRIFT_LIGHT_POINT, DRIFT_ENVIRONMENT_NONE},
                 {DRIFT_LIGHT_POINT, DRIFT_ENVIRONMENT_STUDIO},
                 {DRIFT_LIGHT_SUN, DRIFT_ENVIRONMENT_SKY}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        stage->frame.environment.type = cases[i].environment;
        stage->settings.exposure = 0;
        const drift_image *middling = draw_lit_by(stage, cases[i].light, 100);
        assert_in_range(sum_of(middling).y / STAGE_PIXELS, 40, 200);
        assert_near(largest_difference(draw_lit_by(stage, cases[i].light, 0.1f), middling), 0, 1);
        assert_near(largest_difference(draw_lit_by(stage, cases[i].light, 1e5f), middling), 0, 1);

        stage->settings.exposure = 0.001f;
        const drift_image *fixed = draw_lit_by(stage, cases[i].light, 100);
        assert_true(largest_difference(draw_lit_by(stage, cases[i].light, 1e5f), fixed) > 100);
    }
}

// Draws some frames of a wall that fills the view, and returns the stops that the last shows it at.
static float show_wall(test_stage *stage, float nits, int frames, float seconds)
{
    const drift_material wall = stage_glow(stage, all(nits));
    stage->frame.width = 8;
    stage->frame.height = 8;
    stage->frame.seconds = seconds / (float)frames;
    for (int i = 1; i < frames; ++i) {
        stage_card(stage, wall, 0, 0, 100);
        stage_frame(stage);
    }
    stage_card(stage, wall, 0, 0, 100);
    return log2f(linear_of(pixel_of(stage_picture(stage), 0).x));
}

static float cut_to_wall(test_stage *stage, float nits)
{
    stage->settings.exposure = 0;
    stage->view.cut = true;
    const float stops = show_wall(stage, nits, 1, 0);
    stage->view.cut = false;
    return stops;
}

static void the_exposure_adapts_at_one_rate_whatever_the_frame_rate(void **state)
{
    test_stage *stage = *state;
    const int frame_rates[] = {1, 30, 240};
    const float nits = 100;
    for (uint32_t i = 0; i < DRIFT_COUNT(frame_rates); ++i) {
        const float settled = cut_to_wall(stage, nits);
        assert_near(show_wall(stage, 4 * nits, 1, 0) - settled, 2, 0.04);
        assert_near(show_wall(stage, 4 * nits, frame_rates[i], 1) - settled,
                    2 * expf(-ADAPTATION_RATE), 0.04);
        assert_near(cut_to_wall(stage, nits / 4), settled, 0.04);
    }
}

static void a_stop_of_bias_doubles_a_metered_picture(void **state)
{
    test_stage *stage = *state;
    const float plain = cut_to_wall(stage, 5);
    stage->settings.exposure_bias = 1;
    assert_near(cut_to_wall(stage, 5) - plain, 1, 0.04);
}

static void each_view_is_metered_by_itself(void **state)
{
    test_stage *stage = *state;
    drift_view views[2] = {stage->view, stage->view};
    views[0].size.x = 0.5f;
    views[1].corner.x = 0.5f;
    views[1].position.x = 100;
    stage->frame.views = views;
    stage->frame.view_count = 2;
    // The third frame follows on from the second.
    for (int frame = 0; frame < 3; ++frame) {
        views[0].cut = views[1].cut = frame == 1;
        stage->settings.exposure = frame ? 0 : 0.02f;
        stage_card(stage, stage_glow(stage, all(1)), 0, 0, 50);
        stage_card(stage, stage_glow(stage, all(30)), 100, 0, 50);
        const drift_image *image = stage_picture(stage);
        assert_near(pixel_at(image, STAGE_WIDTH - 1, 0).x - pixel_at(image, 0, 0).x,
                    frame ? 0 : level_of(0.6f) - level_of(0.02f), 1);
    }
}

static drift_vec3 pbr_neutral(drift_vec3 color)
{
    const float fresnel = 0.04f;
    const float start = 0.8f - fresnel;
    const float least = fminf(color.x, fminf(color.y, color.z));
    const float toe = least <= 2 * fresnel ? least - least * least / (4 * fresnel) : fresnel;
    const drift_vec3 lowered = drift_vec3_subtract(color, all(toe));
    const float peak = fmaxf(lowered.x, fmaxf(lowered.y, lowered.z));
    if (peak <= start) {
        return lowered;
    }
    const float new_peak = 1 - (1 - start) * (1 - start) / (peak + 1 - 2 * start);
    const float kept = 1 / (0.15f * (peak - new_peak) + 1);
    return drift_vec3_add_scaled(all(new_peak * (1 - kept)), lowered, kept * new_peak / peak);
}

static float aces_curve(float x)
{
    return (x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.432951f) + 0.238081f);
}

static drift_vec3 fitted_aces(drift_vec3 color)
{
    const drift_vec3 curved = {
        aces_curve(drift_vec3_dot(color, vec3(0.59719f, 0.35458f, 0.04823f))),
        aces_curve(drift_vec3_dot(color, vec3(0.07600f, 0.90834f, 0.01566f))),
        aces_curve(drift_vec3_dot(color, vec3(0.02840f, 0.13383f, 0.83777f)))};
    return vec3(drift_vec3_dot(curved, vec3(1.60475f, -0.53108f, -0.07367f)),
                drift_vec3_dot(curved, vec3(-0.10208f, 1.10813f, -0.00605f)),
                drift_vec3_dot(curved, vec3(-0.00327f, -0.07276f, 1.07602f)));
}

// The worst error in levels, over twelve stops of four hues, of one curve against a formula.
static float tone_error(test_stage *stage, drift_tone drawn, drift_tone formula)
{
    const drift_vec3 hues[] = {{1, 1, 1}, {1, 0.4f, 0.1f}, {0.2f, 1, 0.3f}, {0.25f, 0.3f, 1}};
    const int stops = 12;
    stage->settings.tone = drawn;
    stage->settings.exposure = 1.0f / 256;
    float worst = 0;
    for (uint32_t hue = 0; hue < DRIFT_COUNT(hues); ++hue) {
        for (int stop = 0; stop < stops; ++stop) {
            stage_card(stage, stage_glow(stage, drift_vec3_scale(hues[hue], ldexpf(1.3f, stop))),
                       (float)stop - 6, 0, 1);
        }
        const drift_image *image = stage_picture(stage);
        for (int stop = 0; stop < stops; ++stop) {
            const drift_vec3 exposed = drift_vec3_scale(hues[hue], ldexpf(1.3f, stop) / 256);
            const drift_vec3 curves[] = {exposed, pbr_neutral(exposed), fitted_aces(exposed)};
            const drift_vec3 wanted = {level_of(curves[formula].x), level_of(curves[formula].y),
                                       level_of(curves[formula].z)};
            const drift_vec3 shown = seen(stage, image, (float)stop - 6, 0);
            worst = fmaxf(worst, drift_vec3_length(drift_vec3_subtract(shown, wanted)));
        }
    }
    return worst;
}

static void each_tone_curve_follows_its_formula(void **state)
{
    test_stage *stage = *state;
    for (uint32_t tone = DRIFT_TONE_NONE; tone <= DRIFT_TONE_ACES; ++tone) {
        assert_near(tone_error(stage, tone, tone), 0, 1.2);
        assert_true(tone_error(stage, tone, (tone + 1) % 3) > 20);
    }
}

static void dither_shows_a_shade_between_two_levels(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, all(linear_of(60.3f)));
    assert_near(sum_of(stage_picture(stage)).x / STAGE_PIXELS, 60, 0);
    stage->settings.dither = true;
    assert_near(sum_of(stage_picture(stage)).x / STAGE_PIXELS, 60.3, 0.05);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_metered_picture_is_the_same_in_a_thousand_times_the_light),
    STAGE_TEST(the_exposure_adapts_at_one_rate_whatever_the_frame_rate),
    STAGE_TEST(a_stop_of_bias_doubles_a_metered_picture),
    STAGE_TEST(each_view_is_metered_by_itself),
    STAGE_TEST(each_tone_curve_follows_its_formula),
    STAGE_TEST(dither_shows_a_shade_between_two_levels),
};
const test_subject exposure_tests = {tests, DRIFT_COUNT(tests)};
