// Arrays, projections, layers, and what a vertex says.
#include "subjects.h"

static const uint32_t primaries[] = {RED_TEXEL, GREEN_TEXEL, BLUE_TEXEL};

static drift_mesh card_with(test_stage *stage, drift_vertex_traits traits, drift_vec4 color)
{
    drift_geometry card = stage_card_geometry();
    card.traits = (drift_vertex_traits[]){traits, traits, traits, traits};
    card.colors = (drift_vec4[]){color, color, color, color};
    return stage_mesh(stage, &card);
}

static void each_face_wears_its_slice_and_a_slice_can_be_replaced(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    const drift_texture array = stage_slices(stage, 1, 1, 3, primaries, DRIFT_IMAGE_COLOR);
    desc.maps[DRIFT_MAP_COLOR].texture = array;
    desc.maps[DRIFT_MAP_COLOR].mapping.slice = 1;
    const drift_material material = stage_material(stage, &desc);
    drift_vertex_traits traits = drift_vertex_traits_defaults();
    traits.slice = 1;
    const drift_mesh second = card_with(stage, traits, (drift_vec4){1, 1, 1, 1});
    const drift_image yellow = {
        .width = 1, .height = 1, .format = DRIFT_IMAGE_RGBA8, .pixels = "\xFF\xFF\x00\xFF"};
    for (int replaced = 0; replaced < 2; ++replaced) {
        stage_card(stage, material, -2, 0, 2);
        stage_draw(stage, second, material, vec3(2, 0, 0), all(2));
        const drift_image *image = stage_radiance(stage);
        assert_vec3_near(seen(stage, image, -2, 0), vec3(0, 1, 0), 0.002);
        assert_vec3_near(seen(stage, image, 2, 0), replaced ? vec3(1, 1, 0) : vec3(0, 0, 1), 0.002);
        assert_true(drift_texture_update(stage->renderer, array, 2, &yellow, NULL));
    }
    drift_error error;
    assert_false(drift_texture_update(stage->renderer, array, 3, &yellow, &error));
    assert_contains(error.message, "no slice 3");
    const drift_image unlike[] = {yellow, {2, 1, DRIFT_IMAGE_RGBA8, .pixels = "12345678"}};
    assert_int_equal(
        drift_texture_create_array(stage->renderer, unlike, 2, DRIFT_IMAGE_DATA, &error).generation,
        0);
    assert_contains(error.message, "one is 1x1 rgba8 and another 2x1 rgba8");
}

static void a_missing_map_shows_a_check_and_leaves_no_rough_metal(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(vec3(0, 1, 0), 1, 1);
    desc.surface.emissive = all(1);
    const drift_texture gone = stage_texel(stage, WHITE_TEXEL, DRIFT_IMAGE_COLOR);
    drift_texture_destroy(stage->renderer, gone);
    desc.maps[DRIFT_MAP_COLOR].texture = desc.maps[DRIFT_MAP_METALLIC_ROUGHNESS].texture = gone;
    desc.maps[DRIFT_MAP_EMISSIVE].texture = gone;
    stage_material(stage, &desc);
    stage_sun(stage, vec3(0, 0, 1), DRIFT_PIF);
    const drift_image *image = stage_show(stage, &desc);
    stage_expect_warning(stage, "magenta check");
    assert_vec3_near(seen(stage, image, -3.5f, 3.5f), vec3(1, 0, 1), 0.04);
    assert_vec3_near(seen(stage, image, -2.5f, 3.5f), all(0), 0.04);
}

static void maps_on_a_mesh_with_no_uvs_or_tangents_warn_once_and_are_lit(void **state)
{
    test_stage *stage = *state;
    drift_geometry bare = stage_card_geometry();
    bare.uvs[0] = NULL;
    bare.tangents = NULL;
    drift_material_desc desc = surface_of(all(1), 0, 1);
    desc.maps[DRIFT_MAP_COLOR].texture = stage_texel(stage, RED_TEXEL, DRIFT_IMAGE_COLOR);
    desc.maps[DRIFT_MAP_NORMAL].texture = stage_leaning_normal(stage);
    for (int frame = 0; frame < 2; ++frame) {
        stage_draw(stage, stage_mesh(stage, &bare), stage_material(stage, &desc), all(0), all(4));
        stage_sun(stage, vec3(0, 0, 1), DRIFT_PIF);
        assert_near(seen(stage, stage_radiance(stage), 0, 0).x, 1, 0.04);
    }
    stage_expect_warning(stage, "no UVs");
}

static void a_bump_follows_turned_and_mirrored_uvs_and_is_flat_if_they_give_no_way(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(1), 0, 1);
    desc.surface.specular = 0;
    desc.maps[DRIFT_MAP_NORMAL].texture = stage_texel(
        stage, (128u + 48) << 24 | (128u + 24) << 16 | (128u + 115) << 8 | 255, DRIFT_IMAGE_DATA);
    const drift_vec3 sun = drift_vec3_normalize(vec3(1, 0.5f, 1));
    const struct {
        drift_vec4 tangent;
        float turn;
        drift_vec3 normal;
    } cases[] = {{{1, 0, 0, 1}, 0, {48, 24, 115}},
                 {{1, 0, 0, 1}, DRIFT_PIF / 2, {-24, 48, 115}},
                 {{-1, 0, 0, -1}, 0, {-48, 24, 115}},
                 {{0, 0, 1, 1}, 0, {0, 0, 1}}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const drift_vec4 tangent = cases[i].tangent;
        drift_geometry card = stage_card_geometry();
        card.tangents = (drift_vec4[]){tangent, tangent, tangent, tangent};
        drift_draw draw =
            draw_of(stage_mesh(stage, &card), stage_material(stage, &desc), all(0), all(1));
        draw.transform = drift_affine_make(
            (drift_dvec3){0}, drift_quat_axis_angle(vec3(0, 0, 1), cases[i].turn), all(4));
        drift_render_draw(stage->renderer, &draw);
        stage_sun(stage, sun, DRIFT_PIF);
        assert_near(seen(stage, stage_radiance(stage), 0, 0).x,
                    drift_vec3_dot(drift_vec3_normalize(cases[i].normal), sun), 0.01);
    }
}

static void textured_metal_keeps_its_colour_in_a_low_sun_and_has_no_matte_light(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 low = {1, 0, 0.2f};
    for (int metal = 0; metal < 2; ++metal) {
        drift_material_desc desc = surface_of(all(1), (float)metal, 0.6f);
        desc.maps[DRIFT_MAP_COLOR].texture = stage_texel(stage, RED_TEXEL, DRIFT_IMAGE_COLOR);
        const drift_vec3 lit = under_sun(stage, &desc, low);
        assert_true(lit.x > 0.01f);
        assert_int_equal(lit.y < 0.003f * lit.x, metal);
        desc.surface.roughness = 0.1f;
        assert_true(under_sun(stage, &desc, vec3(0, 0, 1)).x > (metal ? 100 : 1));
        assert_int_equal(under_sun(stage, &desc, vec3(1, 0, 1)).x < 0.002f, metal);
    }
}

static void junk_under_no_alpha_never_shows(void **state)
{
    test_stage *stage = *state;
    const uint32_t texels[] = {RED_TEXEL, 0x00FF0000};
    drift_material_desc desc = unlit_of(all(1));
    desc.maps[DRIFT_MAP_COLOR].texture =
        stage_slices(stage, 2, 1, 1, texels, DRIFT_IMAGE_COLOR_ALPHA);
    assert_near(mean_of_card(stage_show(stage, &desc)).y, 0, 1e-4);
    desc.maps[DRIFT_MAP_COLOR].texture = stage_slices(stage, 2, 1, 1, texels, DRIFT_IMAGE_DATA);
    assert_near(mean_of_card(stage_show(stage, &desc)).y, 0.5, 0.01);
}

static void a_vertex_scales_its_sun_emission_and_specular_but_not_its_ambient(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(vec3(1, 0, 0), 0, 0.3f);
    desc.surface.emissive = vec3(0, 0, 1);
    drift_vertex_traits traits = drift_vertex_traits_defaults();
    traits.sun = 0;
    traits.emission = 0.4f;
    traits.specular = 0;
    stage_surround(stage, all(0.5f));
    stage_sun(stage, vec3(0, 0, 1), 10);
    drift_draw draw = draw_of(card_with(stage, traits, (drift_vec4){1, 1, 1, 1}),
                              stage_material(stage, &desc), all(0), all(4));
    draw.glow = 2;
    drift_render_draw(stage->renderer, &draw);
    assert_vec3_near(seen(stage, stage_radiance(stage), 0, 0), vec3(0.5f, 0, 0.8f), 0.004);
}

static void projected_maps_stay_with_the_world_wherever_it_is(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    desc.maps[DRIFT_MAP_COLOR].texture = stage_ramps(stage);
    desc.surface.projection = DRIFT_PROJECTION_TRIPLANAR;
    desc.surface.projection_scale = 0.125f;
    const drift_material triplanar = stage_material(stage, &desc);
    for (int far = 0; far < 2; ++far) {
        drift_draw draw = draw_of(stage->box, triplanar, vec3(0.7f, 0.3f, -9), all(12));
        draw.transform.origin.x += stage->view.position.x = far * 8e6;
        drift_render_draw(stage->renderer, &draw);
        const drift_image *image = stage_radiance(stage);
        stage->view.position.x = 0;
        assert_vec3_near(seen(stage, image, 2, -3), vec3(0.25f, 0.375f, 0), 0.006);
    }
    desc.surface.projection = DRIFT_PROJECTION_PLANAR;
    stage_draw(stage, stage->box, stage_material(stage, &desc), vec3(0, 0, 1), vec3(12, 8, 2));
    assert_vec3_near(seen(stage, stage_radiance(stage), 3, -3), vec3(0.375f, 0.25f, 0), 0.006);
}

static void a_triplanar_bump_is_lit_from_the_lights_side_on_every_face(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(vec3(ALBEDO, 0, 0), 0, 0.5f);
    desc.surface.projection = DRIFT_PROJECTION_TRIPLANAR;
    desc.maps[DRIFT_MAP_NORMAL].texture = stage_leaning_normal(stage);
    const drift_material material = stage_material(stage, &desc);
    for (int quarter = 0; quarter < 4; ++quarter) {
        const drift_quat turn =
            drift_quat_axis_angle(vec3(0, 1, 0), DRIFT_PIF / 2 * (float)quarter);
        stage_look(stage, drift_quat_rotate(turn, vec3(0, 0, 10)), all(0));
        stage_draw(stage, stage->box, material, all(0), all(4));
        stage_sun(stage, drift_quat_rotate(turn, vec3(1, 0, 1)), 1);
        assert_near(
            lux_shown_by(pixel_at(stage_radiance(stage), STAGE_WIDTH / 2, STAGE_HEIGHT / 2)),
            cosf(DRIFT_PIF / 4 - atan2f(38, 121)), DIFFUSE_TOLERANCE);
    }
}

static drift_material_desc three_layers(test_stage *stage, drift_layer layers[3])
{
    drift_material_desc desc = unlit_of(all(1));
    desc.maps[DRIFT_MAP_COLOR].texture = stage_slices(stage, 1, 1, 3, primaries, DRIFT_IMAGE_COLOR);
    desc.maps[DRIFT_MAP_LAYER_MASK].texture = stage_texel(stage, 0x66330000, DRIFT_IMAGE_DATA);
    for (uint32_t i = 0; i < 3; ++i) {
        layers[i] = drift_layer_defaults();
        layers[i].slice = i;
    }
    desc.layers = layers;
    desc.layer_count = 3;
    return desc;
}

static void layers_are_laid_over_or_summed_by_a_mask_a_vertex_or_the_world(void **state)
{
    test_stage *stage = *state;
    drift_layer layers[3];
    drift_material_desc desc = three_layers(stage, layers);
    assert_vec3_near(mean_of_card(stage_show(stage, &desc)), vec3(0.48f, 0.32f, 0.2f), 0.003);
    desc.layering.summed = true;
    layers[2].tint = all(0.5f);
    assert_vec3_near(mean_of_card(stage_show(stage, &desc)), vec3(0.4f, 0.4f, 0.1f), 0.003);

    desc.layering.by_vertex_color = desc.layering.occlusion_on_color = true;
    desc.maps[DRIFT_MAP_WHOLE_OCCLUSION].texture = stage_texel(stage, 0x80000000, DRIFT_IMAGE_DATA);
    const uint32_t halves[] = {0, 0x33000000};
    desc.maps[DRIFT_MAP_WORLD_MASK].texture =
        stage_slices(stage, 2, 1, 1, halves, DRIFT_IMAGE_DATA);
    desc.maps[DRIFT_MAP_WORLD_MASK].mapping.nearest = true;
    desc.maps[DRIFT_MAP_WORLD_MASK].mapping.scale.x = 0.25f;
    stage_draw(stage, card_with(stage, drift_vertex_traits_defaults(), (drift_vec4){0, 0.2f, 0, 0}),
               stage_material(stage, &desc), all(0), all(8));
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen(stage, image, 1, 0), vec3(0.1f, 0.2f, 0.1f), 0.003);
    assert_vec3_near(seen(stage, image, 3, 0), vec3(0, 0.3f, 0.1f), 0.003);
}

static void a_layer_covers_what_faces_up_and_brings_its_own_finish_and_glow(void **state)
{
    test_stage *stage = *state;
    drift_layer layers[3];
    drift_material_desc desc = three_layers(stage, layers);
    desc.maps[DRIFT_MAP_LAYER_MASK].texture = stage_texel(stage, 0, DRIFT_IMAGE_DATA);
    desc.surface.unlit = false;
    layers[0].specular = 0;
    layers[1].upward = 0.5f;
    layers[1].metallic = (drift_vec2){1, 1};
    layers[1].roughness.y = 0;
    layers[1].emissive = vec3(0, 0, 2);
    stage_draw(stage, stage->ball, stage_material(stage, &desc), all(0), all(8));
    stage_sun(stage, vec3(0, 0, 1), DRIFT_PIF);
    const drift_image *image = stage_radiance(stage);
    assert_vec3_near(seen(stage, image, 0, 0), vec3(1, 0, 0), 0.005);
    assert_vec3_near(seen(stage, image, 0, 3), vec3(0, 0, 2), 0.01);
}

static void a_whole_mesh_normal_lies_under_the_layers(void **state)
{
    test_stage *stage = *state;
    drift_layer layers[3];
    drift_material_desc desc = three_layers(stage, layers);
    desc.surface.unlit = false;
    desc.layer_count = 1;
    layers[0].specular = 0;
    desc.maps[DRIFT_MAP_WHOLE_NORMAL].texture = desc.maps[DRIFT_MAP_NORMAL].texture =
        stage_leaning_normal(stage);
    assert_near(under_sun(stage, &desc, vec3(1, 0, 0)).x * DRIFT_PIF, sinf(2 * atan2f(38, 121)),
                0.005);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(each_face_wears_its_slice_and_a_slice_can_be_replaced),
    STAGE_TEST(a_missing_map_shows_a_check_and_leaves_no_rough_metal),
    STAGE_TEST(maps_on_a_mesh_with_no_uvs_or_tangents_warn_once_and_are_lit),
    STAGE_TEST(a_bump_follows_turned_and_mirrored_uvs_and_is_flat_if_they_give_no_way),
    STAGE_TEST(textured_metal_keeps_its_colour_in_a_low_sun_and_has_no_matte_light),
    STAGE_TEST(junk_under_no_alpha_never_shows),
    STAGE_TEST(a_vertex_scales_its_sun_emission_and_specular_but_not_its_ambient),
    STAGE_TEST(projected_maps_stay_with_the_world_wherever_it_is),
    STAGE_TEST(a_triplanar_bump_is_lit_from_the_lights_side_on_every_face),
    STAGE_TEST(layers_are_laid_over_or_summed_by_a_mask_a_vertex_or_the_world),
    STAGE_TEST(a_layer_covers_what_faces_up_and_brings_its_own_finish_and_glow),
    STAGE_TEST(a_whole_mesh_normal_lies_under_the_layers),
};
const test_subject placing_tests = {tests, DRIFT_COUNT(tests)};
