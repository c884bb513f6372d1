// The frame's dials, styled highlights, and what a draw or a frame must not change in a material.
#include "subjects.h"

static drift_vec3 toward(float degrees)
{
    return vec3(sinf(drift_radians(degrees)), 0, cosf(drift_radians(degrees)));
}

static void a_styled_highlight_peaks_at_its_value_and_roughness_sets_only_its_width(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(0), 0, 0);
    desc.surface.highlight = 0.6f;
    const float peak = 0.6f / DRIFT_PIF;
    for (int step = 1; step <= 3; ++step) {
        desc.surface.roughness = 0.2f * (float)step;
        desc.surface.has_highlight = true;
        assert_near(under_sun(stage, &desc, toward(0)).x, peak, 0.002);
        // GGX is down to a quarter, over the cosine to the fourth, where the facets slope by alpha.
        const float slope = atanf(desc.surface.roughness * desc.surface.roughness);
        assert_near(under_sun(stage, &desc, toward(2 * slope / drift_radians(1))).x,
                    peak / 4 / powf(cosf(slope), 4), 0.002);
        desc.surface.has_highlight = false;
        const float physical = DIELECTRIC / (4 * DRIFT_PIF * powf(desc.surface.roughness, 4));
        assert_near(under_sun(stage, &desc, toward(0)).x, physical, 0.002 + 0.01 * physical);
    }
}

static const drift_image *dialled(test_stage *stage, const drift_material_desc *desc,
                                  drift_surface_dials dials)
{
    drift_render_surface_dials(stage->renderer, &dials);
    return stage_show(stage, desc);
}

static void the_frames_dials_last_a_frame_and_a_materials_own_replace_them(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, all(1));
    drift_surface_dials dials = drift_surface_dials_defaults();
    dials.reflectivity = 0.25f;
    dials.reflection_gain = 2;
    dials.glow = 3;
    drift_material_desc desc = surface_of(vec3(0.5f, 0, 0), 0, 0);
    desc.surface.emissive = vec3(0, 0, 1);
    const drift_vec3 wanted = {0.5f * 0.75f + 0.5f, 0.5f, 3.5f};
    assert_vec3_near(seen(stage, dialled(stage, &desc, dials), 0, 0), wanted, 0.01);
    assert_near(seen(stage, stage_show(stage, &desc), 0, 0).z, 1 + DIELECTRIC, 0.005);
    desc.surface.has_reflection_gain = true;
    assert_near(seen(stage, dialled(stage, &desc, dials), 0, 0).y, 0.25f, 0.005);
    desc.surface.has_reflection_gain = false;
    desc.surface.has_reflectivity = true;
    assert_near(seen(stage, dialled(stage, &desc, dials), 0, 0).y, 2 * DIELECTRIC, 0.005);
    dials.grain = -1;
    assert_near(seen(stage, dialled(stage, &desc, dials), 0, 0).z, 1 + DIELECTRIC, 0.005);
    stage_expect_warning(stage, "surface_dials.grain");
}

static void a_dial_on_grain_or_relief_is_the_same_as_less_of_it(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(0.5f), 0, 0.5f);
    desc.surface.grain_scale = desc.surface.relief_scale = 1;
    for (int relief = 0; relief < 2; ++relief) {
        drift_surface_dials dials = drift_surface_dials_defaults();
        *(relief ? &dials.relief : &dials.grain) = 0.5f;
        desc.surface.grain = desc.surface.relief = 0.5f;
        stage_sun(stage, toward(50), 3);
        const drift_image *whole = stage_show(stage, &desc);
        stage_sun(stage, toward(50), 3);
        const drift_image *halved = dialled(stage, &desc, dials);
        *(relief ? &desc.surface.relief : &desc.surface.grain) = 0.25f;
        stage_sun(stage, toward(50), 3);
        assert_near(largest_difference(halved, stage_show(stage, &desc)), 0, HALF_PRECISION);
        assert_true(largest_difference(halved, whole) > 0.03f);
    }
}

static drift_vec3 under_lamp(test_stage *stage, const drift_material_desc *desc, uint32_t flags)
{
    const drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 25);
    drift_draw draw = draw_of(stage->card, stage_material(stage, desc), all(0), all(4));
    draw.flags = flags;
    const drift_draw_list list = drift_draw_list_create(stage->renderer, &draw, 1, NULL);
    const drift_draw placing = drift_draw_defaults();
    drift_render_list(stage->renderer, list, &placing);
    stage_lamp(stage, &lamp, vec3(4, 0, 3));
    return seen(stage, stage_radiance(stage), 0, 0);
}

static void a_draw_may_ignore_lamps_and_keep_the_sun(void **state)
{
    test_stage *stage = *state;
    const drift_material_desc paint = surface_of(vec3(ALBEDO, 0, 0), 0, 0.5f);
    for (int ignores = 0; ignores < 2; ++ignores) {
        stage_sun(stage, toward(0), 1);
        assert_near(lux_shown_by(under_lamp(stage, &paint, ignores ? DRIFT_DRAW_NO_LAMPS : 0)),
                    ignores ? 1 : 1.6f, 2 * DIFFUSE_TOLERANCE);
    }
}

static void
polished_metal_keeps_the_suns_highlight_and_takes_no_matte_light_from_a_lamp(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(ALBEDO), 1, 0.1f);
    assert_near(under_lamp(stage, &desc, 0).x, 0, 0.001);
    const float peak = ALBEDO / (4 * DRIFT_PIF * 1e-4f);
    assert_near(under_sun(stage, &desc, toward(0)).x, peak, 0.01 * peak);
    desc.surface.metallic = 0;
    assert_near(under_lamp(stage, &desc, 0).x, 0.6f * ALBEDO / DRIFT_PIF, 0.01);
}

static void layers_that_lose_their_map_are_not_metal(void **state)
{
    test_stage *stage = *state;
    drift_layer layer = drift_layer_defaults();
    layer.metallic.y = 1;
    layer.roughness.y = 0.1f;
    drift_material_desc desc = surface_of(all(ALBEDO), 0, 0);
    desc.layers = &layer;
    desc.layer_count = 1;
    drift_texture *map = &desc.maps[DRIFT_MAP_METALLIC_ROUGHNESS].texture;
    *map = stage_texel(stage, WHITE_TEXEL, DRIFT_IMAGE_DATA);
    assert_near(under_sun(stage, &desc, toward(60)).x, 0, 0.001);
    drift_texture_destroy(stage->renderer, *map);
    assert_near(under_sun(stage, &desc, toward(60)).x, 0.5f * ALBEDO / DRIFT_PIF, 0.01);
    stage_expect_warning(stage, "has been destroyed");
}

static void pipelines_that_are_made_amid_a_frames_draws_leave_their_maps_and_dials(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    desc.maps[DRIFT_MAP_COLOR] = stage_quarters(stage);
    drift_draw draw = draw_of(stage->card, stage_material(stage, &desc), vec3(-3, 0, 0), all(4));
    draw.uv_cell = (drift_uv_region){{0.5f, 0}, {0.5f, 0.5f}};
    draw.tint.y = 0.5f;
    const uint64_t before = drift_gpu_get_stats(stage->gpu).pipelines_created;
    drift_render_draw(stage->renderer, &draw);
    desc.surface.double_sided = true;
    desc.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    stage_card(stage, stage_material(stage, &desc), 0, 0, 1);
    assert_true(drift_gpu_get_stats(stage->gpu).pipelines_created > before);
    draw.transform.origin.x = 3;
    drift_render_draw(stage->renderer, &draw);
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen(stage, image, -4, -1), vec3(0, 0.5f, 0), HALF_PRECISION);
    assert_vec3_near(seen(stage, image, 4, -1), vec3(0, 0.5f, 0), HALF_PRECISION);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_styled_highlight_peaks_at_its_value_and_roughness_sets_only_its_width),
    STAGE_TEST(the_frames_dials_last_a_frame_and_a_materials_own_replace_them),
    STAGE_TEST(a_dial_on_grain_or_relief_is_the_same_as_less_of_it),
    STAGE_TEST(layers_that_lose_their_map_are_not_metal),
    STAGE_TEST(pipelines_that_are_made_amid_a_frames_draws_leave_their_maps_and_dials),
    STAGE_TEST(a_draw_may_ignore_lamps_and_keep_the_sun),
    STAGE_TEST(polished_metal_keeps_the_suns_highlight_and_takes_no_matte_light_from_a_lamp),
};
const test_subject look_tests = {tests, DRIFT_COUNT(tests)};
