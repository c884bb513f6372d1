// Hair, skin, eyes, light maps and thin surfaces, against their formulae and the furnace.
#include "subjects.h"

#define PASSED (1 - DIELECTRIC)

static drift_material_desc model_of(drift_shading shading, drift_vec3 color, float roughness)
{
    drift_material_desc desc = surface_of(color, 0, roughness);
    desc.surface.shading = shading;
    return desc;
}

static drift_vec3 direction_at(float degrees)
{
    return vec3(sinf(drift_radians(degrees)), 0, cosf(drift_radians(degrees)));
}

// Standard, hair, skin, eye, thin skin and a leaf.
static void draw_every_model(test_stage *stage)
{
    for (int column = 0; column < 6; ++column) {
        for (int row = 0; row < 3; ++row) {
            const drift_shading shading = column < 4    ? column
                                          : column == 4 ? DRIFT_SHADING_SKIN
                                                        : 0;
            drift_material_desc desc = model_of(shading, all(1), 0.5f + 0.15f * (float)row);
            desc.surface.skin_radius = vec3(0.6f, 0.24f, 0.14f);
            desc.surface.thickness = column == 4 ? 0.2f : 0;
            desc.surface.translucency = column == 5 ? 0.6f : 0;
            stage_draw(stage, stage->ball, stage_material(stage, &desc),
                       vec3(2.5f * (float)column - 6.25f, 2.5f * (float)(row - 1), 0), all(2));
        }
    }
}

static void every_model_in_white_vanishes_in_even_light(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, all(2));
    const drift_image *empty = stage_radiance(stage);
    for (int blur = 0; blur < 2; ++blur) {
        stage->settings.skin_blur = blur;
        draw_every_model(stage);
        assert_near(largest_difference(stage_radiance(stage), empty) / 2, 0, 0.02);
    }
}

static void flat_skin_is_lambert_and_curved_skin_is_red_past_its_edge(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = model_of(DRIFT_SHADING_SKIN, all(1), 0.5f);
    desc.surface.specular = 0;
    desc.surface.skin_radius = vec3(1, 0.25f, 0.001f);
    stage->settings.skin_blur = false;
    assert_vec3_near(under_sun(stage, &desc, direction_at(60)), all(0.5f / DRIFT_PIF), 0.001);

    // On a ball of radius 4, by summing Burley's profile over it.
    stage_draw(stage, stage->ball, stage_material(stage, &desc), all(0), all(8));
    stage_sun(stage, vec3(1, 0, 0), 1);
    const drift_image *image = stage_radiance(stage);
    const double path = 1 / 2.5 / 4;
    double at_edge = 0;
    for (int i = 0; i < 3000; ++i) {
        const double arc = (i + 0.5) / 1000;
        at_edge +=
            (exp(-arc / path) + exp(-arc / (3 * path))) / (4 * path) * sin(arc) / DRIFT_PI / 1000;
    }
    assert_near(seen(stage, image, 0, 0).x * DRIFT_PIF / at_edge, 1, 0.06);
    assert_true(seen(stage, image, -0.5f, 0).x > 5 * seen(stage, image, -0.5f, 0).y);
    assert_near(seen(stage, image, -0.5f, 0).z, 0, 1e-4);
}

// The share of Burley's profile that lies beyond a line so many paths away.
static float beyond_line(float paths)
{
    double share = 0;
    for (int i = 0; i < 1000; ++i) {
        const double reach = paths / cos((i + 0.5) / 1000 * DRIFT_PI / 2);
        share += (0.25 * exp(-reach) + 0.75 * exp(-reach / 3)) / 2000;
    }
    return (float)share;
}

static void a_step_of_light_on_skin_spreads_by_its_radius_and_brows_stay_sharp(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = model_of(DRIFT_SHADING_SKIN, all(1), 0.5f);
    desc.surface.specular = 0;
    desc.surface.skin_radius = vec3(0.5f, 0.25f, 0.001f);
    const uint32_t brow[] = {BLACK_TEXEL, WHITE_TEXEL, WHITE_TEXEL, WHITE_TEXEL};
    desc.maps[DRIFT_MAP_COLOR].texture = stage_slices(stage, 1, 4, 1, brow, DRIFT_IMAGE_COLOR);
    desc.maps[DRIFT_MAP_COLOR].mapping.nearest = true;

    // The sun reaches only its right half.
    drift_vertex_traits traits[4];
    for (int i = 0; i < 4; ++i) {
        traits[i] = drift_vertex_traits_defaults();
        traits[i].sun = 0;
    }
    drift_geometry shaded = stage_card_geometry();
    shaded.traits = traits;
    const drift_material skin = stage_material(stage, &desc);
    stage_draw(stage, stage_mesh(stage, &shaded), skin, vec3(-4, 0, 0), all(8));
    stage_card(stage, skin, 4, 0, 8);
    stage_sun(stage, vec3(0, 0, 1), DRIFT_PIF);
    const drift_image *image = stage_radiance(stage);
    for (int step = 1; step <= 3; ++step) {
        const float away = 0.25f * (float)step;
        assert_vec3_near(seen(stage, image, -away, 0),
                         vec3(beyond_line(away / 0.2f), beyond_line(away / 0.1f), 0), 0.04);
    }
    assert_true(seen(stage, image, -0.25f, 0).x > 0.1f);
    assert_vec3_near(seen(stage, image, 5, 2.05f), all(0), 0.001);
    assert_vec3_near(seen(stage, image, 5, 1.95f), all(1), 0.01);
}

static void a_fin_of_skin_passes_red_light_and_little_blue(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = model_of(DRIFT_SHADING_SKIN, all(1), 0.5f);
    desc.surface.specular = 0;
    stage->settings.skin_blur = false;
    assert_vec3_near(under_sun(stage, &desc, direction_at(180)), all(0), 0);
    desc.surface.thickness = 0.006f / 4; // of a card that is scaled by 4
    const drift_vec3 nits = under_sun(stage, &desc, direction_at(180));
    assert_near(nits.x * DRIFT_PIF, (0.25 * exp(-2.5) + 0.75 * exp(-2.5 / 3)) / 2, 0.002);
    assert_true(nits.z < 0.07f * nits.x);
}

// In degrees along the strands, of a sun that gives the most of that colour.
static float brightest_angle(test_stage *stage, const drift_material_desc *desc, drift_vec3 color)
{
    const drift_material hair = stage_material(stage, desc);
    for (int i = 0; i < 120; ++i) {
        drift_draw card = draw_of(stage->card, hair, all(0), all(1));
        const drift_quat turn =
            drift_quat_axis_angle(vec3(0, 1, 0), drift_radians((float)(i - 60) / 4));
        card.transform =
            drift_affine_make(drift_dvec3_make(0.125 * (i - 60), 0, 0), turn, vec3(0.125f, 1, 1));
        drift_render_draw(stage->renderer, &card);
    }
    stage_sun(stage, vec3(0, 0, 1), 1);
    const drift_image *image = stage_radiance(stage);
    int best = 0;
    float most = 0;
    for (int i = 0; i < 120; ++i) {
        const float nits = drift_vec3_dot(seen(stage, image, 0.125f * (float)(i - 60), 0), color);
        best = nits > most ? i : best;
        most = fmaxf(most, nits);
    }
    return (float)(best - 60) / 4;
}

static void the_tilt_of_hairs_scales_parts_its_white_highlight_from_its_coloured_one(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = model_of(DRIFT_SHADING_HAIR, vec3(1, 0, 0), 0.2f);
    desc.surface.hair_scatter = 0;
    const float white = brightest_angle(stage, &desc, vec3(0, 1, 0));
    assert_near(fabsf(white), 3, 0.3);
    assert_near(brightest_angle(stage, &desc, vec3(1, -1, 0)) / white, -1.5, 0.15);
    desc.surface.hair_tilt = 0;
    assert_near(brightest_angle(stage, &desc, vec3(0, 1, 0)), 0, 0.3);
    const drift_vec3 backlit = under_sun(stage, &desc, direction_at(180));
    assert_true(backlit.x > 5 && backlit.y < 0.1f);
}

static void a_cornea_shifts_the_iris_as_snell_says(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = unlit_of(all(1));
    desc.surface.unlit = false;
    desc.surface.color = all(0);
    desc.surface.metallic = 1;
    desc.surface.emissive = all(1);
    desc.maps[DRIFT_MAP_EMISSIVE].texture = stage_ramps(stage);
    // An eye of 24 mm that looks 30 degrees aside.
    stage->view.height = 0.03f;
    float shown[2];
    for (int eye = 0; eye < 2; ++eye) {
        desc.surface.shading = eye ? DRIFT_SHADING_EYE : DRIFT_SHADING_STANDARD;
        drift_draw draw = draw_of(stage->card, stage_material(stage, &desc), all(0), all(1));
        draw.transform = drift_affine_make(
            (drift_dvec3){0}, drift_quat_axis_angle(vec3(0, 1, 0), drift_radians(30)), all(0.024f));
        drift_render_draw(stage->renderer, &draw);
        shown[eye] = seen(stage, stage_radiance(stage), 0, 0).x * 24;
    }
    assert_near(shown[1] - shown[0], 1.21, 0.05);
}

static void a_light_map_adds_its_lux_from_its_region_by_its_direction_and_not_to_metal(void **state)
{
    test_stage *stage = *state;
    const drift_vec4 lux[] = {{100000, 50000, 0, 1}, {0.02f, 0.01f, 0.04f, 1}};
    const drift_image page = {
        .width = 2, .height = 1, .format = DRIFT_IMAGE_RGBA32F, .pixels = (void *)lux};
    drift_material_desc desc = surface_of(all(0.5f), 0, 0.5f);
    desc.maps[DRIFT_MAP_LIGHT].texture =
        drift_texture_create(stage->renderer, &page, DRIFT_IMAGE_LIGHT, NULL);
    desc.maps[DRIFT_MAP_LIGHT].mapping.nearest = true;
    const float returned = 0.5f * PASSED / DRIFT_PIF;
    assert_vec3_near(seen(stage, stage_show(stage, &desc), -2, 0),
                     vec3(100000 * returned, 50000 * returned, 0), 200);

    desc.maps[DRIFT_MAP_LIGHT].mapping.strength = 100;
    desc.maps[DRIFT_MAP_LIGHT_DIRECTION].texture = stage_texel(stage, 0x8080FF40, DRIFT_IMAGE_DATA);
    for (int metal = 0; metal < 2; ++metal) {
        desc.surface.metallic = (float)metal;
        drift_draw draw = draw_of(stage->card, stage_material(stage, &desc), all(0), all(8));
        draw.lightmap_region = (drift_uv_region){{0.5f, 0}, {0.5f, 1}};
        drift_render_draw(stage->renderer, &draw);
        assert_vec3_near(seen(stage, stage_radiance(stage), -2, 0),
                         drift_vec3_scale(vec3(2, 1, 4), metal ? 0 : 1.5f * returned), 0.01);
    }
}

static void environment_gain_leaves_paint_alone(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, all(1));
    drift_material_desc desc = surface_of(vec3(0.5f, 0, 0), 0, 0);
    desc.surface.reflection_gain = 3;
    desc.surface.has_reflection_gain = true;
    assert_vec3_near(seen(stage, stage_show(stage, &desc), 0, 0),
                     vec3(0.5f * PASSED + 3 * DIELECTRIC, 3 * DIELECTRIC, 3 * DIELECTRIC), 0.006);
}

static void a_leaf_passes_every_kind_of_light_and_its_shadow_from_behind(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(vec3(1, 0, 0), 0, 0.5f);
    desc.surface.specular = 0;
    desc.surface.translucency = 0.25f;
    desc.surface.double_sided = true;
    assert_vec3_near(under_sun(stage, &desc, direction_at(0)), vec3(0.75f / DRIFT_PIF, 0, 0),
                     0.002);
    assert_vec3_near(under_sun(stage, &desc, direction_at(120)), vec3(0.125f / DRIFT_PIF, 0, 0),
                     0.002);
    desc.surface.metallic = 1;
    assert_vec3_near(under_sun(stage, &desc, direction_at(120)), all(0), 0);
    desc.surface.metallic = 0;
    desc.surface.has_translucency_color = true;
    desc.surface.translucency_color = vec3(0, 1, 0);

    stage->settings.shadows = true;
    stage->settings.shadow_size = 256;
    stage->settings.shadow_distance = 20;
    for (int kind = 0; kind < 3; ++kind) {
        drift_light lamp = lamp_of(kind == 1 ? DRIFT_LIGHT_POINT : DRIFT_LIGHT_RECTANGLE, 400);
        lamp.size = (drift_vec2){1, 1};
        lamp.direction = vec3(0, 0, 1);
        if (kind == 0) {
            stage_sun(stage, direction_at(180), 1);
        } else {
            stage_lamp(stage, &lamp, vec3(0, 0, -20));
        }
        stage_draw(stage, stage->box, (drift_material){0}, vec3(2, 0, -1), all(1));
        const drift_image *image = stage_show(stage, &desc);
        assert_vec3_near(seen(stage, image, 0, 0), vec3(0, 0.25f / DRIFT_PIF, 0), 0.002);
        assert_vec3_near(seen(stage, image, 2, 0), all(0), 0.002);
    }
}

static void every_model_in_white_returns_all_that_suns_from_every_side_give(void **state)
{
    test_stage *stage = *state;
    enum {
        SUNS = 256
    };
    const drift_affine origin = drift_affine_identity();
    stage->settings.skin_blur = false;
    for (int i = 0; i < SUNS; ++i) {
        const float y = 1 - 2 * ((float)i + 0.5f) / (float)SUNS;
        const float turn = 2.39996323f * (float)i;
        drift_light sun = lamp_of(DRIFT_LIGHT_SUN, 4 * DRIFT_PIF / (float)SUNS);
        sun.direction = vec3(sqrtf(1 - y * y) * cosf(turn), y, sqrtf(1 - y * y) * sinf(turn));
        sun.radius = 0;
        drift_render_light(stage->renderer, &sun, &origin);
    }
    draw_every_model(stage);
    const drift_image *image = stage_radiance(stage);
    for (int column = 0; column < 6; ++column) {
        for (int row = 0; row < 3; ++row) {
            const float x = 2.5f * (float)column - 6.25f;
            assert_vec3_near(seen(stage, image, x + 0.3f, 2.5f * (float)(row - 1) + 0.2f),
                             all(0.97f), 0.07);
        }
    }
}

static void a_view_models_skin_is_lit_at_any_angle(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = model_of(DRIFT_SHADING_SKIN, all(1), 0.5f);
    desc.surface.specular = 0;
    drift_draw hand = draw_of(stage->card, stage_material(stage, &desc), vec3(3, 0, 0), all(1));
    hand.flags = DRIFT_DRAW_VIEW_MODEL;
    stage_look(stage, vec3(0, 0, 10), all(0));
    stage->view.model_fov = 30;
    drift_render_draw(stage->renderer, &hand);
    stage_sun(stage, vec3(0, 0, 1), DRIFT_PIF);
    const float zoom = tanf(drift_radians(30)) / tanf(drift_radians(15));
    assert_vec3_near(seen(stage, stage_radiance(stage), 3 * zoom, 0), all(1), 0.01);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(every_model_in_white_vanishes_in_even_light),
    STAGE_TEST(flat_skin_is_lambert_and_curved_skin_is_red_past_its_edge),
    STAGE_TEST(a_step_of_light_on_skin_spreads_by_its_radius_and_brows_stay_sharp),
    STAGE_TEST(a_fin_of_skin_passes_red_light_and_little_blue),
    STAGE_TEST(the_tilt_of_hairs_scales_parts_its_white_highlight_from_its_coloured_one),
    STAGE_TEST(a_cornea_shifts_the_iris_as_snell_says),
    STAGE_TEST(a_light_map_adds_its_lux_from_its_region_by_its_direction_and_not_to_metal),
    STAGE_TEST(environment_gain_leaves_paint_alone),
    STAGE_TEST(a_leaf_passes_every_kind_of_light_and_its_shadow_from_behind),
    STAGE_TEST(every_model_in_white_returns_all_that_suns_from_every_side_give),
    STAGE_TEST(a_view_models_skin_is_lit_at_any_angle),
};
const test_subject model_tests = {tests, DRIFT_COUNT(tests)};
