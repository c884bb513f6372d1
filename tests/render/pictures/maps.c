// A material's five maps and how they are laid on, with vertex colour, tint and unlit surfaces.
#include "subjects.h"

#define GRID 4
#define GRID_STEP 80 // levels from one texel to the next
#define CARD_SIDE 8

static drift_texture flat_map(test_stage *stage, uint8_t red, uint8_t green, uint8_t blue,
                              drift_image_meaning meaning)
{
    return stage_texture(stage, 1, 1, (uint8_t[]){red, green, blue, 255}, meaning);
}

// The middle of a card, under an oblique sun and any environment.
static drift_vec3 sunlit(test_stage *stage, const drift_material_desc *desc)
{
    stage_card(stage, stage_material(stage, desc), 0, 0, 2);
    stage_sun(stage, vec3(0.3f, 0.2f, 1), 1);
    return seen(stage, stage_radiance(stage), 0, 0);
}

static void colour_and_emissive_maps_are_srgb_and_multiply_their_factors(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 factor = {1, 0.5f, 0.8f};
    const drift_vec3 product =
        drift_vec3_multiply(factor, vec3(linear_of(200), linear_of(128), linear_of(30)));
    const drift_texture map = flat_map(stage, 200, 128, 30, DRIFT_IMAGE_COLOR);

    const drift_material_desc painted = surface_of(product, 0, 0.7f);
    drift_material_desc mapped = surface_of(factor, 0, 0.7f);
    mapped.maps[DRIFT_MAP_COLOR].texture = map;
    assert_vec3_near(sunlit(stage, &mapped), sunlit(stage, &painted), 0.001);

    drift_material_desc glowing = glow_of(factor);
    assert_vec3_near(sunlit(stage, &glowing), factor, HALF_PRECISION);
    glowing.maps[DRIFT_MAP_EMISSIVE].texture = map;
    assert_vec3_near(sunlit(stage, &glowing), product, 0.004);
    glowing.maps[DRIFT_MAP_EMISSIVE].texture = flat_map(stage, 200, 128, 30, DRIFT_IMAGE_DATA);
    assert_near(sunlit(stage, &glowing).y, factor.y * 128 / 255, HALF_PRECISION);
}

static void roughness_is_in_green_and_metal_in_blue(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 color = {0.9f, 0.5f, 0.1f};
    const drift_material_desc plain = surface_of(color, 0.9f * 204 / 255, 0.8f * 128 / 255);
    const drift_vec3 wanted = sunlit(stage, &plain);
    drift_material_desc desc = surface_of(color, 0.9f, 0.8f);
    desc.maps[DRIFT_MAP_METALLIC_ROUGHNESS].texture =
        flat_map(stage, 7, 128, 204, DRIFT_IMAGE_DATA);
    assert_vec3_near(sunlit(stage, &desc), wanted, 0.002);
    desc.maps[DRIFT_MAP_METALLIC_ROUGHNESS].texture =
        flat_map(stage, 7, 204, 128, DRIFT_IMAGE_DATA);
    assert_true(fabsf(sunlit(stage, &desc).x - wanted.x) > 0.05f);
}

static void occlusion_dims_only_the_light_from_all_round(void **state)
{
    test_stage *stage = *state;
    drift_material_desc desc = surface_of(all(1), 0, 1);
    const float direct = sunlit(stage, &desc).x;
    stage_surround(stage, all(1));
    assert_near(sunlit(stage, &desc).x, direct + 1, 0.005);
    desc.maps[DRIFT_MAP_OCCLUSION].texture = flat_map(stage, 51, 255, 0, DRIFT_IMAGE_DATA);
    assert_near(sunlit(stage, &desc).x, direct + 0.2f, 0.005);
    desc.maps[DRIFT_MAP_OCCLUSION].mapping.strength = 0.5f;
    assert_near(sunlit(stage, &desc).x, direct + 0.6f, 0.005);
}

// Three suns, along the axes and each of its own colour, show the way that a matte card faces.
static drift_vec3 normal_shown(test_stage *stage, const drift_material_desc *desc, drift_vec3 size)
{
    const drift_affine origin = drift_affine_identity();
    const drift_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    drift_vec3 sides[2];
    for (int side = 0; side < 2; ++side) {
        for (uint32_t i = 0; i < DRIFT_COUNT(axes); ++i) {
            drift_light sun = drift_light_defaults();
            sun.color = axes[i];
            sun.intensity = 1;
            sun.direction = drift_vec3_scale(axes[i], side ? 1 : -1);
            drift_render_light(stage->renderer, &sun, &origin);
        }
        stage_draw(stage, stage->card, stage_material(stage, desc), all(0), size);
        sides[side] = seen(stage, stage_radiance(stage), 0, 0);
    }
    return drift_vec3_normalize(drift_vec3_subtract(sides[0], sides[1]));
}

static void a_normal_map_tilts_right_with_red_and_up_with_green(void **state)
{
    test_stage *stage = *state;
    const double tolerance = 0.02;
    const drift_vec3 tilt = {191 / 127.5f - 1, 166 / 127.5f - 1, 231 / 127.5f - 1};
    drift_material_desc desc = surface_of(all(1), 0, 1);
    assert_vec3_near(normal_shown(stage, &desc, all(2)), vec3(0, 0, 1), tolerance);
    desc.maps[DRIFT_MAP_NORMAL].texture = flat_map(stage, 191, 166, 231, DRIFT_IMAGE_DATA);
    assert_vec3_near(normal_shown(stage, &desc, all(2)), tilt, tolerance);
    assert_vec3_near(normal_shown(stage, &desc, vec3(-2, 2, 2)), vec3(-tilt.x, tilt.y, tilt.z),
                     tolerance);

    // Half a turn about Y shows the back, where the whole normal is reversed.
    desc.surface.double_sided = true;
    assert_vec3_near(normal_shown(stage, &desc, vec3(-2, 2, -2)), vec3(tilt.x, -tilt.y, tilt.z),
                     tolerance);
    desc.maps[DRIFT_MAP_NORMAL].mapping.strength = 0.4f;
    assert_vec3_near(normal_shown(stage, &desc, all(2)),
                     drift_vec3_normalize(vec3(0.4f * tilt.x, 0.4f * tilt.y, tilt.z)), tolerance);
}

// Each texel's red is its column and its green its row.
static const drift_image *draw_grid(test_stage *stage, drift_mesh mesh, drift_mapping mapping)
{
    uint8_t texels[GRID][GRID][4] = {0};
    for (int row = 0; row < GRID; ++row) {
        for (int column = 0; column < GRID; ++column) {
            texels[row][column][0] = (uint8_t)(column * GRID_STEP);
            texels[row][column][1] = (uint8_t)(row * GRID_STEP);
        }
    }
    drift_material_desc desc = glow_of(all(255.0f / GRID_STEP));
    desc.maps[DRIFT_MAP_EMISSIVE] =
        (drift_material_map){stage_texture(stage, GRID, GRID, texels, DRIFT_IMAGE_DATA), mapping};
    stage_draw(stage, mesh, stage_material(stage, &desc), all(0), all(CARD_SIDE));
    return stage_radiance(stage);
}

static float wrapped_texel(float coordinate, drift_wrap wrap)
{
    const float repeated = coordinate - floorf(coordinate);
    const float mirrored = fabsf(coordinate - 2 * roundf(coordinate / 2));
    const float within[] = {
        [DRIFT_WRAP_REPEAT] = repeated,
        [DRIFT_WRAP_CLAMP] = drift_clamp(coordinate, 0, 0.999f),
        [DRIFT_WRAP_MIRROR] = mirrored,
    };
    return floorf(within[wrap] * GRID);
}

// The share of the card's pixels that show the texel which KHR_texture_transform gives.
static float share_as_mapped(const test_stage *stage, const drift_image *image,
                             drift_mapping mapping)
{
    const float sine = sinf(mapping.rotation);
    const float cosine = cosf(mapping.rotation);
    int right = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const drift_vec3 point = ray_through(&stage->view, pixel).origin;
        const float u = (0.5f + point.x / CARD_SIDE) * mapping.scale.x;
        const float v = (0.5f - point.y / CARD_SIDE) * mapping.scale.y;
        const drift_vec3 wanted = {
            wrapped_texel(cosine * u + sine * v + mapping.offset.x, mapping.wrap_u),
            wrapped_texel(cosine * v - sine * u + mapping.offset.y, mapping.wrap_v), 0};
        right += fmaxf(fabsf(point.x), fabsf(point.y)) < CARD_SIDE / 2.0f &&
                 drift_vec3_length(drift_vec3_subtract(pixel_of(image, pixel), wanted)) < 0.01f;
    }
    return (float)right / powf(CARD_SIDE * PIXELS_A_METRE, 2);
}

static drift_mapping sharp_mapping(void)
{
    drift_mapping mapping = drift_mapping_defaults();
    mapping.nearest = true;
    return mapping;
}

static void uvs_are_scaled_turned_offset_and_wrapped(void **state)
{
    test_stage *stage = *state;
    drift_mapping mapping = sharp_mapping();
    assert_near(share_as_mapped(stage, draw_grid(stage, stage->card, mapping), mapping), 1, 0);
    mapping.scale = (drift_vec2){3, 2};
    mapping.offset = (drift_vec2){-1.3f, 0.2f};
    mapping.rotation = 0.4f;
    for (uint32_t wrap = 0; wrap < 3; ++wrap) {
        mapping.wrap_u = wrap;
        mapping.wrap_v = (wrap + 1) % 3;
        const drift_image *image = draw_grid(stage, stage->card, mapping);
        assert_near(share_as_mapped(stage, image, mapping), 1, 0.005);
        drift_mapping other = mapping;
        other.wrap_u = mapping.wrap_v;
        assert_true(share_as_mapped(stage, image, other) < 0.8f);
        other = mapping;
        other.rotation = -mapping.rotation;
        assert_true(share_as_mapped(stage, image, other) < 0.8f);
    }
}

static void a_map_reads_the_uv_set_that_it_names(void **state)
{
    test_stage *stage = *state;
    drift_vec2 halved[] = {{0, 0}, {0, 0.5f}, {0.5f, 0.5f}, {0.5f, 0}};
    drift_geometry geometry = stage_card_geometry();
    geometry.uvs[1] = halved;
    const drift_mesh mesh = stage_mesh(stage, &geometry);
    drift_mapping mapping = sharp_mapping();
    assert_near(share_as_mapped(stage, draw_grid(stage, mesh, mapping), mapping), 1, 0);
    mapping.uv_set = 1;
    const drift_image *image = draw_grid(stage, mesh, mapping);
    mapping.scale = (drift_vec2){0.5f, 0.5f};
    assert_near(share_as_mapped(stage, image, mapping), 1, 0);
}

static void a_magnified_map_is_blended_between_texels(void **state)
{
    test_stage *stage = *state;
    const drift_image *smooth = draw_grid(stage, stage->card, drift_mapping_defaults());
    assert_vec3_near(seen(stage, smooth, 0.5f, 1.5f), vec3(1.75f, 0.75f, 0), 0.03);
    const drift_image *sharp = draw_grid(stage, stage->card, sharp_mapping());
    assert_vec3_near(seen(stage, sharp, 0.5f, 1.5f), vec3(2, 1, 0), 0.01);
}

static void a_distant_map_shows_its_mean_in_linear_light(void **state)
{
    test_stage *stage = *state;
    const uint32_t checks[] = {UINT32_MAX, 0, 0, UINT32_MAX};
    drift_material_desc desc = glow_of(all(1));
    drift_material_map *map = &desc.maps[DRIFT_MAP_EMISSIVE];
    map->texture = stage_texture(stage, 2, 2, checks, DRIFT_IMAGE_COLOR);
    map->mapping.scale = (drift_vec2){1013, 1013};
    stage_surround(stage, all(0.5f));
    const drift_image *even = stage_radiance(stage);
    stage_card(stage, stage_material(stage, &desc), 0, 0, 4);
    assert_near(largest_difference(stage_radiance(stage), even), 0, 0.01);
    map->mapping.mipmaps = false;
    stage_card(stage, stage_material(stage, &desc), 0, 0, 4);
    assert_true(largest_difference(stage_radiance(stage), even) > 0.3f);
}

static void vertex_colour_and_tint_multiply_the_colour(void **state)
{
    test_stage *stage = *state;
    drift_vec4 colors[] = {{0, 1, 1, 1}, {0, 0, 1, 1}, {1, 0, 1, 1}, {1, 1, 1, 1}};
    drift_geometry geometry = stage_card_geometry();
    geometry.colors = colors;
    drift_material_desc desc = surface_of(vec3(0.5f, 1, 0.8f), 0, 1);
    desc.surface.unlit = true;
    drift_draw draw =
        draw_of(stage_mesh(stage, &geometry), stage_material(stage, &desc), all(0), all(CARD_SIDE));
    drift_render_draw(stage->renderer, &draw);
    assert_vec3_near(seen(stage, stage_radiance(stage), 2, -2), vec3(0.375f, 0.25f, 0.8f), 0.002);
    draw.tint = (drift_vec4){2, 0.5f, 0.25f, 1};
    drift_render_draw(stage->renderer, &draw);
    assert_vec3_near(seen(stage, stage_radiance(stage), 2, -2), vec3(0.75f, 0.125f, 0.2f), 0.002);
}

static void an_unlit_surface_shows_its_colour_in_any_light(void **state)
{
    test_stage *stage = *state;
    const drift_vec3 color = {0.6f, 0.3f, 0.05f};
    const drift_vec3 levels = {level_of(color.x), level_of(color.y), level_of(color.z)};
    drift_material_desc desc = surface_of(color, 0, 1);
    const drift_material lit = stage_material(stage, &desc);
    desc.surface.unlit = true;
    const drift_material unlit = stage_material(stage, &desc);
    const struct {
        float lux, exposure;
    } cases[] = {{0, 1}, {0.01f, 0.5f}, {100000, 1e-5f}, {10000, 1}, {100000, 0}, {0, 0}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        stage->settings.exposure = cases[i].exposure;
        stage->view.cut = true;
        stage_card(stage, unlit, -2, 0, 2);
        stage_card(stage, lit, 2, 0, 2);
        stage_sun(stage, vec3(0, 4, 1), cases[i].lux);
        const drift_image *image = stage_picture(stage);
        assert_vec3_near(seen(stage, image, -2, 0), levels, 1.5);
        assert_true(fabsf(seen(stage, image, 2, 0).x - levels.x) > 5);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(colour_and_emissive_maps_are_srgb_and_multiply_their_factors),
    STAGE_TEST(roughness_is_in_green_and_metal_in_blue),
    STAGE_TEST(occlusion_dims_only_the_light_from_all_round),
    STAGE_TEST(a_normal_map_tilts_right_with_red_and_up_with_green),
    STAGE_TEST(uvs_are_scaled_turned_offset_and_wrapped),
    STAGE_TEST(a_map_reads_the_uv_set_that_it_names),
    STAGE_TEST(a_magnified_map_is_blended_between_texels),
    STAGE_TEST(a_distant_map_shows_its_mean_in_linear_light),
    STAGE_TEST(vertex_colour_and_tint_multiply_the_colour),
    STAGE_TEST(an_unlit_surface_shows_its_colour_in_any_light),
};
const test_subject map_tests = {tests, DRIFT_COUNT(tests)};
