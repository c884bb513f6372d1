// A surface shader's pictures, against known values and against materials that need no shader.
#include "drift_test_shaders_surface_shaders.h"
#include "render/subject.h"

// What probe.glsl does.
typedef enum probe_mode {
    NOTHING,
    FILL_IN,
    OWN_NAMES,
    INPUTS,
    MAPS,
    LEFT_HOLE,
    DIVIDE,
    SLOPE,
} probe_mode;

// The renderer keeps the shader, and so its pipelines, for as long as the material.
static drift_material probing(test_stage *stage, drift_material_desc desc, probe_mode mode)
{
    desc.shader = drift_shader_create(stage->renderer, &drift_surface_shader_probe, NULL);
    desc.shader_values[0].x = (float)mode;
    const drift_material material = stage_material(stage, &desc);
    drift_shader_destroy(stage->renderer, desc.shader);
    return material;
}

static drift_vec3 middle_of(test_stage *stage, drift_material material)
{
    stage_card(stage, material, 0, 0, 4);
    return seen(stage, stage_radiance(stage), 0, 0);
}

static drift_vec3 in_sun(test_stage *stage, drift_material material, drift_vec3 toward_sun)
{
    stage_sun(stage, toward_sun, 3);
    return middle_of(stage, material);
}

static void its_colour_and_glow_are_lit_as_a_materials_are(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 front = vec3(0, 0.6f, 0.8f);
    drift_material_desc plain = surface_of(vec3(0.8f, 0.4f, 0.1f), 0, 1);
    plain.surface.emissive = vec3(0, 0.25f, 0.5f);
    const drift_vec3 wanted = in_sun(stage, stage_material(stage, &plain), front);
    assert_vec3_near(in_sun(stage, probing(stage, plain, NOTHING), front), wanted, HALF_PRECISION);

    drift_material_desc desc = surface_of(all(0), 0, 1);
    desc.shader_values[1] = (drift_vec4){0.8f, 0.4f, 0.1f, 1};
    desc.shader_values[2] = (drift_vec4){0, 0.25f, 0.5f, 0};
    assert_vec3_near(in_sun(stage, probing(stage, desc, FILL_IN), front), wanted, HALF_PRECISION);
    assert_true(in_sun(stage, probing(stage, desc, NOTHING), front).x < wanted.x / 4);
}

static void its_normal_meets_the_sun_by_lamberts_law(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 sun = vec3(0.6f, 0, 0.8f);
    drift_material_desc desc = surface_of(vec3(ALBEDO, 0, 0), 0, 1);
    desc.shader_values[1] = (drift_vec4){ALBEDO, 0, 0, 1};
    desc.shader_values[3] = (drift_vec4){-1.2f, 0, 1.6f, 0};
    const float lux = lux_shown_by(in_sun(stage, probing(stage, desc, FILL_IN), sun));
    assert_near(lux, 3 * 0.28f, 3 * DIFFUSE_TOLERANCE);
    desc.shader_values[1].x = -0.75f; // so that it falls away toward the sun, and faces it
    assert_near(lux_shown_by(in_sun(stage, probing(stage, desc, SLOPE), sun)), 3,
                6 * DIFFUSE_TOLERANCE);
}

static void its_alpha_blends(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = glow_of(all(0));
    desc.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    desc.shader_values[1].w = 0.25f;
    desc.shader_values[2].x = 1;
    stage_draw(stage, stage->card, stage_glow(stage, vec3(0, 1, 0)), vec3(0, 0, -1), all(8));
    assert_vec3_near(middle_of(stage, probing(stage, desc, FILL_IN)), vec3(0.25f, 0.75f, 0),
                     HALF_PRECISION);
}

static void its_own_names_are_its_own(void **state)
{
    test_stage *stage = *state;
    assert_vec3_near(middle_of(stage, probing(stage, glow_of(all(0)), OWN_NAMES)), vec3(4, 3, 2),
                     0.01);
}

static void the_time_the_place_and_the_maps_arrive(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = glow_of(all(0));
    stage->frame.time = 2.5;
    stage_card(stage, probing(stage, desc, INPUTS), 2, 0, 4);
    assert_vec3_near(seen(stage, stage_radiance(stage), 3, 0), vec3(2.5f, 0.75f, 3), 0.01);

    const float step = 100.0f / (4 * PIXELS_A_METRE);
    assert_vec3_near(middle_of(stage, probing(stage, desc, MAPS)), vec3(1, 1, step), 0.01);
    desc.maps[DRIFT_MAP_CUSTOM_0].texture =
        stage_texture(stage, 1, 1, (uint8_t[]){51, 0, 0, 255}, DRIFT_IMAGE_DATA);
    desc.maps[DRIFT_MAP_CUSTOM_1].texture =
        stage_texture(stage, 1, 1, (uint8_t[]){153, 0, 0, 255}, DRIFT_IMAGE_DATA);
    assert_vec3_near(middle_of(stage, probing(stage, desc, MAPS)), vec3(0.2f, 0.6f, step), 0.01);
}

static void no_nan_gets_out(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(1), 0, 1);
    for (int numerator = -1; numerator <= 1; ++numerator) {
        desc.shader_values[1].x = (float)numerator;
        stage_sun(stage, vec3(0, 0.6f, 0.8f), 3);
        stage_card(stage, probing(stage, desc, DIVIDE), 0, 0, 4);
        const drift_vec3 sum = sum_of(stage_radiance(stage));
        assert_true(isfinite(sum.x + sum.y + sum.z));
    }
}

// The sun puts the card's shadow 4 m below it, on a wall.
static void a_mask_has_its_holes_and_so_has_its_shadow(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = glow_of(vec3(0, 0, 1));
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    stage->settings.shadows = true;
    for (int holed = 0; holed < 2; ++holed) {
        stage_sun(stage, vec3(0, 0.8f, 0.6f), 5);
        stage_draw(stage, stage->card, red_paint(stage), vec3(0, 0, -3), all(16));
        stage_card(stage, probing(stage, desc, holed ? LEFT_HOLE : NOTHING), 0, 2, 3);
        const drift_image *image = stage_radiance(stage);
        assert_near(seen(stage, image, -0.75f, 2).z, !holed, 0.05);
        assert_near(seen(stage, image, 0.75f, 2).z, 1, 0.05);
        assert_near(lux_shown_by(seen(stage, image, -0.75f, -2)), 3 * holed, 0.15);
        assert_near(lux_shown_by(seen(stage, image, 0.75f, -2)), 0, 0.15);
    }
}

int main(int argument_count, char **arguments)
{
    static const struct CMUnitTest tests[] = {
        STAGE_TEST(its_colour_and_glow_are_lit_as_a_materials_are),
        STAGE_TEST(its_normal_meets_the_sun_by_lamberts_law),
        STAGE_TEST(its_alpha_blends),
        STAGE_TEST(its_own_names_are_its_own),
        STAGE_TEST(the_time_the_place_and_the_maps_arrive),
        STAGE_TEST(no_nan_gets_out),
        STAGE_TEST(a_mask_has_its_holes_and_so_has_its_shadow),
    };
    return run_subjects(&(test_subject){tests, DRIFT_COUNT(tests)}, 1,
                        argument_count > 1 ? arguments[1] : NULL);
}
