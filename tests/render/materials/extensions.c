// The Khronos extensions, against their specifications' formulae and the furnace.
#include "subjects.h"

static const drift_vec3 head_on = {0, 0, 1};

static float peak_of(float roughness)
{
    return 1 / (4 * DRIFT_PIF * powf(roughness, 4));
}

static void every_layer_on_white_vanishes_in_even_light(void **state)
{
    test_stage *stage = *state;
    stage_surround(stage, all(2));
    for (int i = 0; i < 24; ++i) {
        drift_material_desc desc = surface_of(all(1), 0, 0.1f + 0.3f * (float)(i % 4));
        drift_surface *surface = &desc.surface;
        const int row = i / 4;
        surface->ior = row == 0 ? 2.4f : 1.5f;
        surface->specular = row == 1 ? 0.3f : 1;
        surface->clearcoat = row == 2 || row == 5;
        surface->sheen_color = all(row == 3 || row == 5);
        surface->clearcoat_roughness = surface->sheen_roughness = surface->roughness;
        surface->anisotropy = surface->metallic = row == 4;
        surface->transmission = row == 5;
        stage_draw(stage, stage->ball, stage_material(stage, &desc),
                   vec3(2.5f * (float)row - 6.5f, 2.1f * (float)(i % 4) - 3.2f, 0), all(2));
    }
    const drift_image *balls = stage_radiance(stage);
    assert_near(largest_difference(balls, stage_radiance(stage)) / 2, 0, 0.02);

    // A film takes colours out of what it reflects, but adds no light.
    drift_material_desc bubble = surface_of(all(1), 0, 0.2f);
    bubble.surface.iridescence = 1;
    stage_draw(stage, stage->ball, stage_material(stage, &bubble), all(0), all(8));
    const drift_image *image = stage_radiance(stage);
    for (int step = 0; step < 8; ++step) {
        const drift_vec3 nits = seen(stage, image, 0.5f * (float)step, 0);
        assert_near(fmaxf(nits.x, fmaxf(nits.y, nits.z)) / 2, 1, 0.02);
    }
}

static void index_and_specular_set_the_reflectance(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(0), 0, 0.3f);
    const float peak = peak_of(0.3f);
    desc.surface.ior = 2;
    assert_vec3_near(under_sun(stage, &desc, head_on), all(peak / 9), 0.01);
    desc.surface.specular = 0.5f;
    desc.surface.specular_color = vec3(20, 1, 0);
    assert_vec3_near(under_sun(stage, &desc, head_on), vec3(peak / 2, peak / 18, 0), 0.02);
    desc.surface.specular = 0;
    assert_vec3_near(under_sun(stage, &desc, head_on), all(0), 0);
    desc.surface.specular = 1;
    desc.surface.ior = 0;
    desc.surface.specular_color = vec3(0.9f, 0.6f, 0.3f);
    assert_vec3_near(under_sun(stage, &desc, head_on),
                     drift_vec3_scale(desc.surface.specular_color, peak), 0.03);
}

static void a_coat_adds_its_own_highlight_by_its_own_normal_and_dims_the_rest(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = glow_of(vec3(1, 0, 0));
    desc.surface.clearcoat = 0.5f;
    desc.surface.clearcoat_roughness = 0.2f;
    const float coat = 0.5f * DIELECTRIC * peak_of(0.2f);
    assert_vec3_near(under_sun(stage, &desc, head_on),
                     vec3(1 - 0.5f * DIELECTRIC + coat, coat, coat), 0.01);

    const uint8_t leaning[4] = {128 + 38, 128, 128 + 121, 255};
    desc.maps[DRIFT_MAP_CLEARCOAT_NORMAL].texture =
        stage_texture(stage, 1, 1, leaning, DRIFT_IMAGE_DATA);
    const float angle = 2 * atan2f(38, 121);
    assert_true(under_sun(stage, &desc, head_on).y < 0.01f * coat);
    assert_near(under_sun(stage, &desc, vec3(sinf(angle), 0, cosf(angle))).y / coat, 1, 0.08);
}

static void a_sheen_grows_toward_grazing_light_as_its_formula_says(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(0), 0, 1);
    desc.surface.specular = 0;
    desc.surface.sheen_color = vec3(1, 0.5f, 0);
    desc.surface.sheen_roughness = 0.7f;
    const float sharpness = 1 / (0.7f * 0.7f);
    for (int degrees = 20; degrees <= 80; degrees += 30) {
        const float angle = drift_radians((float)degrees);
        const float fibres = (2 + sharpness) * powf(sinf(angle / 2), sharpness) / (2 * DRIFT_PIF);
        // Seen head on, the masking is a quarter.
        const float wanted = fibres / 4 * cosf(angle);
        assert_vec3_near(under_sun(stage, &desc, vec3(sinf(angle), 0, cosf(angle))),
                         drift_vec3_scale(desc.surface.sheen_color, wanted), 0.01 * wanted);
    }
}

static float stretched(float along, float across, drift_vec3 light)
{
    const drift_vec3 half = drift_vec3_normalize(drift_vec3_add(light, head_on));
    const float spread = powf(half.x / along, 2) + powf(half.y / across, 2) + half.z * half.z;
    const float masking =
        light.z + drift_vec3_length(vec3(along * light.x, across * light.y, light.z));
    return 0.5f / masking / (DRIFT_PIF * along * across * spread * spread) * light.z;
}

static void anisotropy_draws_the_highlight_out_along_the_turned_tangent(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(1), 1, 0.2f);
    desc.surface.anisotropy = 0.6f;
    const float across = 0.2f * 0.2f;
    const float along = drift_lerp(across, 1, 0.6f * 0.6f);
    const drift_vec3 sideways = {sinf(0.5f), 0, cosf(0.5f)};
    const float bright = stretched(along, across, sideways);
    assert_near(under_sun(stage, &desc, sideways).x, bright, 0.02 * bright);
    assert_near(under_sun(stage, &desc, vec3(0, sideways.x, sideways.z)).x,
                stretched(along, across, vec3(0, sideways.x, sideways.z)), 0.01);

    const float turn = 0.6f;
    const drift_vec3 turned = {sideways.x * cosf(turn), sideways.x * sinf(turn), sideways.z};
    desc.surface.anisotropy_rotation = turn;
    assert_near(under_sun(stage, &desc, turned).x, bright, 0.02 * bright);
    // A map's direction turns further.
    const uint8_t upward[4] = {128, 255, 255, 255};
    desc.maps[DRIFT_MAP_ANISOTROPY].texture = stage_texture(stage, 1, 1, upward, DRIFT_IMAGE_DATA);
    desc.surface.anisotropy_rotation = turn - DRIFT_PIF / 2;
    assert_near(under_sun(stage, &desc, turned).x, bright, 0.02 * bright);

    // With no tangents it is round.
    drift_geometry bare = stage_card_geometry();
    bare.tangents = NULL;
    stage_draw(stage, stage_mesh(stage, &bare), stage_material(stage, &desc), all(0), all(4));
    stage_sun(stage, head_on, 1);
    assert_near(seen(stage, stage_radiance(stage), 0, 0).x / peak_of(0.2f), 1, 0.01);
}

// Airy's closed form for a film on glass, head on.
static float film_reflectance(float ior, float thickness, float wavelength)
{
    const float outer = (1 - ior) / (1 + ior);
    const float inner = (ior - 1.5f) / (ior + 1.5f);
    const float beat = 2 * outer * inner * cosf(4 * DRIFT_PIF * ior * thickness / wavelength);
    return (outer * outer + inner * inner + beat) / (1 + outer * outer * inner * inner + beat);
}

static void a_film_reflects_each_colour_as_airy_says(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(0), 0, 0.3f);
    desc.surface.iridescence = 1;
    for (int i = 0; i < 6; ++i) {
        const float ior = desc.surface.iridescence_ior = i % 2 ? 1.25f : 2;
        const float thickness = desc.surface.iridescence_thickness.y = 60 + 30 * (float)i;
        assert_vec3_near(drift_vec3_scale(under_sun(stage, &desc, head_on), 1 / peak_of(0.3f)),
                         vec3(film_reflectance(ior, thickness, 608),
                              film_reflectance(ior, thickness, 542),
                              film_reflectance(ior, thickness, 452)),
                         0.012);
    }
}

// A map whose channel is a fifth must give what a fifth of the factor does.
static void each_map_multiplies_its_own_factor_from_whichever_slot_it_has(void **state)
{
    test_stage *stage = *state;
    drift_material_desc full = surface_of(all(0.5f), 0, 0.4f);
    drift_surface *surface = &full.surface;
    surface->clearcoat = surface->clearcoat_roughness = surface->sheen_roughness = 0.8f;
    surface->anisotropy = surface->iridescence = surface->transmission = 0.6f;
    surface->sheen_color = all(0.5f);
    const struct {
        drift_map_kind kind;
        uint32_t channel;
        size_t factor;
    } cases[] = {
        {DRIFT_MAP_SPECULAR, 3, offsetof(drift_surface, specular)},
        {DRIFT_MAP_SPECULAR_COLOR, 0, offsetof(drift_surface, specular_color)},
        {DRIFT_MAP_CLEARCOAT, 0, offsetof(drift_surface, clearcoat)},
        {DRIFT_MAP_CLEARCOAT_ROUGHNESS, 1, offsetof(drift_surface, clearcoat_roughness)},
        {DRIFT_MAP_SHEEN_COLOR, 0, offsetof(drift_surface, sheen_color)},
        {DRIFT_MAP_SHEEN_ROUGHNESS, 3, offsetof(drift_surface, sheen_roughness)},
        {DRIFT_MAP_IRIDESCENCE, 0, offsetof(drift_surface, iridescence)},
        {DRIFT_MAP_TRANSMISSION, 0, offsetof(drift_surface, transmission)},
    };
    const drift_vec3 sun = {0.4f, 0.1f, 1};
    stage_surround(stage, all(0.1f));
    const drift_vec3 unmapped = under_sun(stage, &full, sun);
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        uint8_t texel[4] = {255, 255, 255, 255};
        drift_material_desc mapped = full;
        // White maps take the last slots first, which pushes this one into the core maps'.
        for (uint32_t kind = DRIFT_MAP_SPECULAR;
             kind < cases[i].kind && kind < DRIFT_MAP_CLEARCOAT_NORMAL; ++kind) {
            mapped.maps[kind].texture = stage_texture(stage, 1, 1, texel, DRIFT_IMAGE_DATA);
        }
        texel[cases[i].channel] = 51;
        mapped.maps[cases[i].kind].texture = stage_texture(stage, 1, 1, texel, DRIFT_IMAGE_DATA);
        drift_material_desc scaled = full;
        *(float *)((char *)&scaled.surface + cases[i].factor) *= 0.2f;
        const drift_vec3 wanted = under_sun(stage, &scaled, sun);
        assert_vec3_near(under_sun(stage, &mapped, sun), wanted, 0.0003);
        assert_true(drift_vec3_length(drift_vec3_subtract(wanted, unmapped)) > 0.001f);
    }
}

static void glossiness_is_one_less_the_roughness_and_maps_past_the_limit_are_named(void **state)
{
    test_stage *stage = *state;
    const uint8_t texel[4] = {255, 255, 255, 204};
    drift_material_desc desc = surface_of(all(1), 1, 0.1f);
    desc.maps[DRIFT_MAP_GLOSSINESS].texture = stage_texture(stage, 1, 1, texel, DRIFT_IMAGE_DATA);
    assert_near(under_sun(stage, &desc, head_on).x / peak_of(1 - 0.9f * 0.8f), 1, 0.01);
    for (uint32_t kind = DRIFT_MAP_SPECULAR; kind <= DRIFT_MAP_SHEEN_COLOR; ++kind) {
        desc.maps[kind] = desc.maps[DRIFT_MAP_GLOSSINESS];
    }
    assert_near(under_sun(stage, &desc, head_on).x / peak_of(0.1f), 1, 0.01);
    stage_expect_warning(stage, "1 of a material's maps are left out");
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(every_layer_on_white_vanishes_in_even_light),
    STAGE_TEST(index_and_specular_set_the_reflectance),
    STAGE_TEST(a_coat_adds_its_own_highlight_by_its_own_normal_and_dims_the_rest),
    STAGE_TEST(a_sheen_grows_toward_grazing_light_as_its_formula_says),
    STAGE_TEST(anisotropy_draws_the_highlight_out_along_the_turned_tangent),
    STAGE_TEST(a_film_reflects_each_colour_as_airy_says),
    STAGE_TEST(each_map_multiplies_its_own_factor_from_whichever_slot_it_has),
    STAGE_TEST(glossiness_is_one_less_the_roughness_and_maps_past_the_limit_are_named),
};
const test_subject extension_tests = {tests, DRIFT_COUNT(tests)};
