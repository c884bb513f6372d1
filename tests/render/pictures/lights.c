// Suns and lamps on a flat card, against glTF's BRDF and KHR_lights_punctual.
#include "subjects.h"

static void diffuse_light_follows_the_cosine(void **state)
{
    test_stage *stage = *state;
    const drift_material paint = red_paint(stage);
    const float lux = 100000;
    for (int degrees = 0; degrees <= 120; degrees += 20) {
        const float angle = drift_radians((float)degrees);
        const float arriving = lux * fmaxf(cosf(angle), 0);
        stage_card(stage, paint, 0, 0, 4);
        stage_sun(stage, vec3(0.6f * sinf(angle), 0.8f * sinf(angle), cosf(angle)), lux);
        assert_near(lux_shown_by(seen(stage, stage_radiance(stage), 0, 0)), arriving,
                    DIFFUSE_TOLERANCE * arriving);
    }
    stage_card(stage, paint, 0, 0, 4);
    assert_vec3_near(sum_of(stage_radiance(stage)), all(0), 0);
}

static void lights_add_up_in_their_colours_and_turn_with_their_transforms(void **state)
{
    test_stage *stage = *state;
    const drift_material white = stage_surface(stage, all(1), 0, 1);
    stage_card(stage, white, 0, 0, 4);
    stage_sun(stage, vec3(0, sqrtf(3), 1), 1);
    const float of_one_lux = seen(stage, stage_radiance(stage), 0, 0).x;

    drift_light sun = drift_light_defaults();
    for (int i = 0; i < 2; ++i) {
        const drift_quat turn = drift_quat_axis_angle(vec3(1, 0, 0), (i ? 1 : -1) * DRIFT_PIF / 3);
        const drift_affine place = drift_affine_make((drift_dvec3){0}, turn, all(5));
        sun.color = i ? vec3(1, 0.5f, 0) : vec3(0, 0.25f, 1);
        sun.intensity = i ? 2 : 4;
        drift_render_light(stage->renderer, &sun, &place);
    }
    stage_card(stage, white, 0, 0, 4);
    assert_vec3_near(seen(stage, stage_radiance(stage), 0, 0),
                     drift_vec3_scale(vec3(2, 2, 4), of_one_lux), 0.002);
}

// glTF's specular term times the cosine, for a surface that faces +Z.
static float highlight(drift_vec3 eye, drift_vec3 light, float head_on, float roughness)
{
    const drift_vec3 half = drift_vec3_normalize(drift_vec3_add(eye, light));
    const float alpha_squared = powf(roughness, 4);
    const float distribution =
        alpha_squared / (DRIFT_PIF * powf(half.z * half.z * (alpha_squared - 1) + 1, 2));
    const float visibility =
        0.5f / (light.z * sqrtf(alpha_squared + (1 - alpha_squared) * eye.z * eye.z) +
                eye.z * sqrtf(alpha_squared + (1 - alpha_squared) * light.z * light.z));
    const float fresnel = head_on + (1 - head_on) * powf(1 - drift_vec3_dot(eye, half), 5);
    return distribution * visibility * fresnel * light.z;
}

// As a share of the highlight's peak.
static float highlight_error(const test_stage *stage, const drift_image *image, drift_vec3 light,
                             float head_on, float roughness)
{
    float worst = 0;
    float peak = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const drift_vec3 eye = drift_vec3_negate(ray_through(&stage->view, pixel).direction);
        if (eye.z > 0.15f) {
            const float wanted = highlight(eye, light, head_on, roughness);
            worst = fmaxf(worst, fabsf(pixel_of(image, pixel).x - wanted));
            peak = fmaxf(peak, wanted);
        }
    }
    return worst / peak;
}

static void a_highlight_has_the_shape_and_strength_of_ggx(void **state)
{
    test_stage *stage = *state;
    // Smooth or dark enough that light which bounces twice is under the tolerance.
    const struct {
        float color, metallic, roughness, degrees;
    } cases[] = {{0.9f, 1, 0.15f, 20}, {0.9f, 1, 0.3f, 45}, {0, 0, 0.3f, 30}, {0, 0, 0.5f, 70}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const float angle = drift_radians(cases[i].degrees);
        const drift_vec3 light = {0, sinf(angle), cosf(angle)};
        const float head_on = cases[i].metallic > 0 ? cases[i].color : DIELECTRIC;
        const float roughness = cases[i].roughness;
        stage_look(stage, vec3(0.3f, -3 * light.y, 3 * light.z), all(0));
        stage_card(stage, stage_surface(stage, all(cases[i].color), cases[i].metallic, roughness),
                   0, 0, 60);
        stage_sun(stage, light, 1);
        const drift_image *image = stage_radiance(stage);
        assert_near(highlight_error(stage, image, light, head_on, roughness), 0,
                    stage->coarse_corners ? 0.02 : 0.01);
        assert_true(highlight_error(stage, image, light, head_on, 1.1f * roughness) > 0.1f);
    }
}

static float lamp_lux(const drift_light *lamp, drift_vec3 from_lamp)
{
    const float distance = drift_vec3_length(from_lamp);
    float lux = lamp->intensity * (-from_lamp.z / distance) / (distance * distance);
    if (lamp->range > 0) {
        lux *= drift_clamp(1 - powf(distance / lamp->range, 4), 0, 1);
    }
    if (lamp->type == DRIFT_LIGHT_SPOT) {
        const float cosine =
            drift_vec3_dot(from_lamp, drift_vec3_normalize(lamp->direction)) / distance;
        const float outer = cosf(lamp->outer_angle);
        lux *= powf(drift_clamp((cosine - outer) / (cosf(lamp->inner_angle) - outer), 0, 1), 2);
    }
    return lux;
}

static const drift_image *shine(test_stage *stage, const drift_light *lamp, drift_vec3 position)
{
    const drift_affine place = drift_affine_at(drift_dvec3_from(position));
    drift_render_light(stage->renderer, lamp, &place);
    stage_card(stage, red_paint(stage), 0, 0, 20);
    return stage_radiance(stage);
}

static int pixels_unlike_lamp(const test_stage *stage, const drift_image *image,
                              const drift_light *lamp, drift_vec3 position)
{
    const float darkness = 1e-4f * lamp->intensity;
    int wrong = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const drift_vec3 point = ray_at(ray_through(&stage->view, pixel), 10);
        const float wanted = lamp_lux(lamp, drift_vec3_subtract(point, position));
        wrong += fabsf(lux_shown_by(pixel_of(image, pixel)) - wanted) >
                 DIFFUSE_TOLERANCE * wanted + darkness;
    }
    return wrong;
}

static void a_point_lamp_fades_with_the_square_of_distance_and_ends_at_its_range(void **state)
{
    test_stage *stage = *state;
    drift_light endless = drift_light_defaults();
    endless.type = DRIFT_LIGHT_POINT;
    endless.intensity = 60;
    drift_light ranged = endless;
    ranged.range = 5;
    // The second is outside the view, and shines into it.
    const drift_vec3 positions[] = {{1, -0.5f, 2}, {9, 1, 1.5f}};
    for (uint32_t i = 0; i < DRIFT_COUNT(positions); ++i) {
        const drift_image *image = shine(stage, &endless, positions[i]);
        assert_int_equal(pixels_unlike_lamp(stage, image, &endless, positions[i]), 0);
        image = shine(stage, &ranged, positions[i]);
        assert_int_equal(pixels_unlike_lamp(stage, image, &ranged, positions[i]), 0);
        assert_true(pixels_unlike_lamp(stage, image, &endless, positions[i]) > 1000);
    }
}

static void a_spot_lamp_fades_between_its_two_cones(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 position = {-2, 0, 4};
    drift_light lamp = drift_light_defaults();
    lamp.type = DRIFT_LIGHT_SPOT;
    lamp.intensity = 60;
    lamp.direction = vec3(1, 0.3f, -2);
    lamp.inner_angle = 0.25f;
    lamp.outer_angle = 0.6f;
    const drift_image *image = shine(stage, &lamp, position);
    assert_int_equal(pixels_unlike_lamp(stage, image, &lamp, position), 0);
    lamp.inner_angle = 0.3f;
    assert_true(pixels_unlike_lamp(stage, image, &lamp, position) > 1000);
}

static void each_of_hundreds_of_lamps_shines(void **state)
{
    test_stage *stage = *state;
    const int columns = 28;
    const int rows = 14;
    drift_light lamp = drift_light_defaults();
    lamp.type = DRIFT_LIGHT_POINT;
    lamp.intensity = 1;
    lamp.range = 0.35f;
    const float of_one = sum_of(shine(stage, &lamp, vec3(0, 0, 0.25f))).x;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const drift_affine place =
                drift_affine_at(drift_dvec3_make(0.5 * column - 7, 0.5 * row - 3, 0.25));
            drift_render_light(stage->renderer, &lamp, &place);
        }
    }
    const float of_all = sum_of(shine(stage, &lamp, vec3(0, -4, 0.25f))).x;
    assert_near(of_all / of_one, columns * rows + 1, 0.5);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(diffuse_light_follows_the_cosine),
    STAGE_TEST(lights_add_up_in_their_colours_and_turn_with_their_transforms),
    STAGE_TEST(a_highlight_has_the_shape_and_strength_of_ggx),
    STAGE_TEST(a_point_lamp_fades_with_the_square_of_distance_and_ends_at_its_range),
    STAGE_TEST(a_spot_lamp_fades_between_its_two_cones),
    STAGE_TEST(each_of_hundreds_of_lamps_shines),
};
const test_subject light_tests = {tests, DRIFT_COUNT(tests)};
