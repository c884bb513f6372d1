// Points and spots in crowds, against the sum of their closed forms.
#include "subjects.h"

#include "drift/random.h"

enum {
    CROWD = 1024,
    HEAP = 50, // of those, in one place
};

typedef struct placed_lamp {
    drift_light light;
    drift_vec3 position;
} placed_lamp;

// On a surface that faces +Z.
static float lux_from(const placed_lamp *lamp, drift_vec3 point)
{
    const drift_light *light = &lamp->light;
    const drift_vec3 offset = drift_vec3_subtract(lamp->position, point);
    const float distance = drift_vec3_length(offset);
    const float of_range = light->range > 0 ? distance / light->range : 0;
    if (of_range >= 1) {
        return 0;
    }
    float lux = light->intensity * offset.z / distance *
                (light->falloff > 0 ? powf(1 - of_range * of_range, light->falloff)
                                    : (1 - powf(of_range, 4)) / (distance * distance));
    if (light->type == DRIFT_LIGHT_SPOT) {
        const float cosine =
            -drift_vec3_dot(drift_vec3_normalize(light->direction), offset) / distance;
        const float outer = cosf(light->outer_angle);
        lux *= powf(drift_clamp((cosine - outer) / (cosf(light->inner_angle) - outer), 0, 1), 2);
    }
    return lux;
}

static const drift_image *shine(test_stage *stage, const placed_lamp *lamps, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        stage_lamp(stage, &lamps[i].light, lamps[i].position);
    }
    stage_card(stage, red_paint(stage), 0, 0, 200);
    return stage_radiance(stage);
}

static int pixels_unlike(const test_stage *stage, const drift_image *image,
                         const placed_lamp *lamps, uint32_t count)
{
    const float slanting_tolerance = 0.1f; // a slanting view is reflected more, and lit less
    int wrong = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; pixel += 3) {
        const drift_vec3 point = wall_point(stage, pixel);
        float lux = 0;
        for (uint32_t i = 0; i < count; ++i) {
            lux += lux_from(&lamps[i], point);
        }
        wrong +=
            !(fabsf(lux_shown_by(pixel_of(image, pixel)) - lux) < slanting_tolerance * lux + 0.02f);
    }
    return wrong;
}

static void each_of_a_thousand_lamps_lights_just_what_it_should(void **state)
{
    test_stage *stage = *state;
    placed_lamp *lamps = drift_allocate(NULL, CROWD, sizeof(*lamps));
    drift_random random = {3};
    for (uint32_t i = 0; i < CROWD; ++i) {
        const float spread = i < HEAP ? 0.2f : 1;
        drift_light *light = &lamps[i].light;
        *light = lamp_of(i % 2 ? DRIFT_LIGHT_SPOT : DRIFT_LIGHT_POINT,
                         drift_random_range(&random, 0.2f, 1));
        light->range = drift_random_range(&random, 0.5f, 1.2f);
        light->falloff = i % 3 ? 0 : drift_random_range(&random, 1, 3);
        light->direction =
            vec3(drift_random_range(&random, -2, 2), drift_random_range(&random, -2, 2), -3);
        light->outer_angle = drift_random_range(&random, 0.4f, 1.3f);
        lamps[i].position = vec3(spread * drift_random_range(&random, -5, 5),
                                 spread * drift_random_range(&random, -3, 3),
                                 drift_random_range(&random, 0.3f, 0.5f));
    }
    assert_int_equal(pixels_unlike(stage, shine(stage, lamps, CROWD), lamps, CROWD), 0);
    stage_look(stage, vec3(2, -2, 9), all(0));
    assert_int_equal(pixels_unlike(stage, shine(stage, lamps, CROWD), lamps, CROWD), 0);
    assert_int_equal(drift_render_get_stats(stage->renderer).lights_shown, CROWD);

    // From among them, where some are behind the eye and some round it.
    stage_look(stage, vec3(0.1f, -0.2f, 0.6f), all(0));
    assert_int_equal(pixels_unlike(stage, shine(stage, lamps, CROWD), lamps, CROWD), 0);
    stage->settings.lights = 16;
    assert_true(pixels_unlike(stage, shine(stage, lamps, CROWD), lamps, CROWD) > 1000);
    drift_free(NULL, lamps);
}

static void an_inner_cone_past_the_outer_gives_a_hard_edge_there(void **state)
{
    test_stage *stage = *state;
    placed_lamp spot = {lamp_of(DRIFT_LIGHT_SPOT, 16), {0, 0, 4}};
    spot.light.direction = vec3(0, 0, -50);
    spot.light.outer_angle = 0.5f;
    spot.light.inner_angle = 0.9f;
    const drift_image *image = shine(stage, &spot, 1);
    const float rim = 4 * tanf(0.5f);
    spot.light.type = DRIFT_LIGHT_POINT;
    const float inside = lux_from(&spot, vec3(rim - 0.1f, 0, 0));
    assert_near(lux_shown_by(seen(stage, image, rim - 0.1f, 0)), inside, 0.02 * inside);
    assert_near(seen(stage, image, rim + 0.1f, 0).x, 0, 0);
}

static void a_lamp_lights_only_the_materials_that_share_a_channel(void **state)
{
    test_stage *stage = *state;
    const uint32_t channels[] = {1, 2, 128 | 1, 4};
    const bool lit[] = {false, true, true, false};
    for (uint32_t i = 0; i < DRIFT_COUNT(channels); ++i) {
        drift_material_desc desc = surface_of(all(1), 0, 1);
        desc.surface.channels = channels[i];
        stage_card(stage, stage_material(stage, &desc), 2 * (float)i - 3, 0, 2);
    }
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 100);
    lamp.color = vec3(1, 0, 0);
    lamp.channels = 128 | 2;
    stage_lamp(stage, &lamp, vec3(0, 0, 3));
    drift_light sun = lamp_of(DRIFT_LIGHT_SUN, 1);
    sun.color = vec3(0, 1, 0);
    stage_lamp(stage, &sun, all(0));
    sun.color = vec3(0, 0, 1);
    stage_lamp(stage, &sun, all(0));
    const drift_image *image = stage_radiance(stage);
    for (uint32_t i = 0; i < DRIFT_COUNT(channels); ++i) {
        const drift_vec3 nits = seen(stage, image, 2 * (float)i - 3, 0);
        assert_int_equal(nits.x > 0, lit[i]);
        assert_near(nits.y, 1 / DRIFT_PI, 0.01);
        assert_near(nits.z, 1 / DRIFT_PI, 0.01);
    }
}

static void past_the_budget_lamps_fade_and_none_pops(void **state)
{
    test_stage *stage = *state;
    placed_lamp row[6];
    for (uint32_t i = 0; i < DRIFT_COUNT(row); ++i) {
        row[i] = (placed_lamp){lamp_of(DRIFT_LIGHT_POINT, 1), {2 * (float)i - 5, 0, 0.5f}};
        row[i].light.range = 1;
    }
    stage->view.position.z = 1;
    const float whole = seen(stage, shine(stage, row, DRIFT_COUNT(row)), -3, 0).x;
    stage->settings.lights = 3;
    float before = 1;
    // Half way, the lamp at -3 is as near as the one at 3, which takes its place.
    for (int step = -12; step <= 2; ++step) {
        stage->view.position.x = 0.05 * step;
        const drift_image *image = shine(stage, row, DRIFT_COUNT(row));
        const float share = seen(stage, image, -3, 0).x / whole;
        assert_near(share, before, 0.13);
        assert_true(step < 0 || share < 0.001f);
        assert_near(seen(stage, image, -1, 0).x / whole, 1, 0.03);
        before = share;
    }
    const drift_render_stats stats = drift_render_get_stats(stage->renderer);
    assert_true(stats.lights_shown == 3 && stats.lights_faded == 1 && stats.lights_left_out == 3);
}

static void flames_flicker_once_and_out_of_step(void **state)
{
    test_stage *stage = *state;
    const float width = 0.25f; // so 3 Hz
    const int steps = 48;      // in four seconds
    placed_lamp flames[2];
    for (int i = 0; i < 2; ++i) {
        flames[i] = (placed_lamp){lamp_of(DRIFT_LIGHT_POINT, 16), {i ? 4 : -4, 0, 4}};
        flames[i].light.range = 8;
        flames[i].light.flame = width;
    }
    placed_lamp at_rest = flames[0];
    at_rest.position.y += 2.5f * width / 3;
    const float steady = lux_from(&at_rest, vec3(-4, 0, 0));
    float widest = 0;
    float widest_gap = 0;
    float before = 0;
    int crossings = 0;
    for (int step = 0; step < steps; ++step) {
        stage->frame.time = 4.0 * step / steps;
        const drift_image *image = shine(stage, flames, 2);
        const float swing = lux_shown_by(seen(stage, image, -4, 0)) / steady - 1;
        const float other = lux_shown_by(seen(stage, image, 4, 0)) / steady - 1;
        widest = fmaxf(widest, fabsf(swing));
        widest_gap = fmaxf(widest_gap, fabsf(swing - other));
        crossings += swing * before < 0;
        before = swing;
    }
    assert_near(widest, 0.15, 0.05);
    assert_true(widest_gap > 0.1f);
    assert_in_range(crossings, 16, 26);
}

// Of a mirror-like ball of light on metal, summed over the picture.
static void a_wider_emitter_spreads_its_highlight_and_keeps_its_energy(void **state)
{
    test_stage *stage = *state;
    const float roughnesses[] = {0.12f, 0.25f, 0.5f};
    for (uint32_t i = 0; i < DRIFT_COUNT(roughnesses); ++i) {
        const drift_material metal = stage_surface(stage, all(1), 1, roughnesses[i]);
        float sums[2];
        float peaks[2];
        for (int wide = 0; wide < 2; ++wide) {
            drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 1);
            lamp.radius = wide ? 0.8f : 0;
            stage_lamp(stage, &lamp, vec3(0, 0, 4));
            stage_card(stage, metal, 0, 0, 20);
            const drift_image *image = stage_radiance(stage);
            sums[wide] = sum_of(image).x;
            peaks[wide] = seen(stage, image, 0, 0).x;
        }
        assert_near(sums[1] / sums[0], 1, 0.15);
        assert_true(peaks[1] < 0.9f * peaks[0]);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(each_of_a_thousand_lamps_lights_just_what_it_should),
    STAGE_TEST(an_inner_cone_past_the_outer_gives_a_hard_edge_there),
    STAGE_TEST(a_lamp_lights_only_the_materials_that_share_a_channel),
    STAGE_TEST(past_the_budget_lamps_fade_and_none_pops),
    STAGE_TEST(flames_flicker_once_and_out_of_step),
    STAGE_TEST(a_wider_emitter_spreads_its_highlight_and_keeps_its_energy),
};
const test_subject lamp_tests = {tests, DRIFT_COUNT(tests)};
