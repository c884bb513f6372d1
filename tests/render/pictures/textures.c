// Textures of blocks: as they are, decoded, encoded again, replaced, and sent in steps.
#include "subjects.h"

#include "device/gpu/front.h"
#include "view/render/renderer.h"

#define ALL_BLOCKS (DRIFT_BLOCKS_BC | DRIFT_BLOCKS_ETC2 | DRIFT_BLOCKS_ASTC)
#define MOST_FRAMES 2000
// BC1 blocks of one colour.
#define RED_BLOCK 0xF800u
#define GREEN_BLOCK 0x07E0u
#define BLUE_BLOCK 0x001Fu
#define GREY_BLOCK 0x8410u // 132, 130, 132

static drift_texture texture_of(test_stage *stage, drift_image image, drift_image_meaning meaning)
{
    const drift_texture texture = drift_texture_create(stage->renderer, &image, meaning, NULL);
    assert_int_not_equal(texture.generation, 0);
    return texture;
}

static drift_image block_of(drift_image_format format, const uint64_t *block)
{
    return (drift_image){4, 4, format, .pixels = (void *)block};
}

static drift_gpu_format format_of(const test_stage *stage, drift_texture texture)
{
    return drift_gpu_texture_describe(stage->gpu,
                                      drift_texture_find(stage->renderer, texture)->texture)
        .format;
}

static drift_material glowing(test_stage *stage, drift_texture texture, uint32_t slice,
                              float repeats)
{
    drift_material_desc desc = glow_of(all(1));
    desc.maps[DRIFT_MAP_EMISSIVE].texture = texture;
    desc.maps[DRIFT_MAP_EMISSIVE].mapping.slice = slice;
    desc.maps[DRIFT_MAP_EMISSIVE].mapping.scale = (drift_vec2){repeats, repeats};
    return stage_material(stage, &desc);
}

static drift_vec3 shown(test_stage *stage, drift_material material)
{
    stage_card(stage, material, 0, 0, 2);
    return seen(stage, stage_radiance(stage), 0, 0);
}

static drift_vec3 grey_light(void)
{
    return vec3(linear_of(132), linear_of(130), linear_of(132));
}

// Where the device has ETC2 the blocks come behind the same material; else the pixels stay.
static void lacking_blocks_show_at_once_and_then_become_etc2_in_the_same_colours(void **state)
{
    test_stage *stage = *state;
    drift_gpu_hide_blocks(stage->gpu, DRIFT_BLOCKS_BC);
    const bool has_etc2 = drift_gpu_takes_format(stage->gpu, DRIFT_FORMAT_ETC2_RGB, 4, 4);
    const drift_render_stats before = drift_render_get_stats(stage->renderer);
    const drift_texture texture =
        texture_of(stage, block_of(DRIFT_IMAGE_BC1, (uint64_t[]){GREY_BLOCK}), DRIFT_IMAGE_COLOR);
    drift_gpu_hide_blocks(stage->gpu, 0);
    const drift_material near = glowing(stage, texture, 0, 1);
    assert_vec3_near(shown(stage, near), grey_light(), 0.003);
    assert_int_equal(format_of(stage, texture), DRIFT_FORMAT_RGBA8_SRGB);
    drift_render_stats stats = drift_render_get_stats(stage->renderer);
    assert_int_equal(stats.textures_decoded, before.textures_decoded + 1);
    assert_int_equal(stats.textures_waiting, has_etc2);
    for (int frame = 0; frame < MOST_FRAMES && stats.textures_waiting; ++frame) {
        stats = stage_frame(stage);
    }
    assert_int_equal(stats.textures_reencoded, before.textures_reencoded + has_etc2);
    assert_int_equal(format_of(stage, texture),
                     has_etc2 ? DRIFT_FORMAT_ETC2_RGB_SRGB : DRIFT_FORMAT_RGBA8_SRGB);
    // The nearest that ETC2 has is 130 in all three.
    const drift_vec3 encoded = has_etc2 ? all(linear_of(130)) : grey_light();
    assert_vec3_near(shown(stage, near), encoded, 0.003);
    assert_vec3_near(shown(stage, glowing(stage, texture, 0, 100)), encoded, 0.003);
}

static void stored_mips_and_layers_show_as_they_are_and_decoded(void **state)
{
    test_stage *stage = *state;
    // Two of the three levels, each of two layers.
    uint64_t blocks[] = {RED_BLOCK, GREY_BLOCK, GREEN_BLOCK, BLUE_BLOCK};
    const drift_image image = {4, 4, DRIFT_IMAGE_BC1, blocks, .levels = 2, .layers = 2};
    for (uint32_t hide = 0; hide < 2; ++hide) {
        drift_gpu_hide_blocks(stage->gpu, hide ? ALL_BLOCKS : 0);
        const drift_texture texture = texture_of(stage, image, DRIFT_IMAGE_COLOR);
        drift_gpu_hide_blocks(stage->gpu, 0);
        assert_int_equal(format_of(stage, texture),
                         hide ? DRIFT_FORMAT_RGBA8_SRGB : DRIFT_FORMAT_BC1_SRGB);
        for (uint32_t i = 0; i < 4; ++i) {
            stage_card(stage, glowing(stage, texture, i % 2, i / 2 ? 100 : 1), 3 * (float)i - 4, 0,
                       2);
        }
        const drift_image *picture = stage_radiance(stage);
        const drift_vec3 wanted[] = {{1, 0, 0}, grey_light(), {0, 1, 0}, {0, 0, 1}};
        for (uint32_t i = 0; i < 4; ++i) {
            assert_vec3_near(seen(stage, picture, 3 * (float)i - 4, 0), wanted[i], 0.003);
        }
    }
}

static drift_vec3 sunlit(test_stage *stage, drift_texture normals)
{
    drift_material_desc desc = surface_of(all(1), 0, 1);
    desc.maps[DRIFT_MAP_NORMAL].texture = normals;
    stage_sun(stage, vec3(1, 0, 1), 1);
    return shown(stage, stage_material(stage, &desc));
}

static void two_channel_normals_have_their_third_rebuilt(void **state)
{
    test_stage *stage = *state;
    const uint8_t whole[] = {204, 128, 230, 255};
    const drift_vec3 wanted = sunlit(stage, stage_texture(stage, 1, 1, whole, DRIFT_IMAGE_DATA));
    assert_true(wanted.x > 1.2f * sunlit(stage, (drift_texture){0}).x);
    const uint64_t block[] = {204, 128};
    for (uint32_t hide = 0; hide < 2; ++hide) {
        drift_gpu_hide_blocks(stage->gpu, hide ? ALL_BLOCKS : 0);
        const drift_texture normals =
            texture_of(stage, block_of(DRIFT_IMAGE_BC5, block), DRIFT_IMAGE_NORMAL);
        drift_gpu_hide_blocks(stage->gpu, 0);
        assert_vec3_near(sunlit(stage, normals), wanted, 0.003);
    }
}

static void blocks_replace_pixels_and_the_reverse_and_one_channel_is_grey(void **state)
{
    test_stage *stage = *state;
    uint32_t red[16];
    for (uint32_t i = 0; i < DRIFT_COUNT(red); ++i) {
        red[i] = 0xFF000066;
    }
    const drift_image pixels = {4, 4, .pixels = red};
    const drift_image grey = block_of(DRIFT_IMAGE_BC4, (uint64_t[]){0x66});
    const drift_texture texture = texture_of(stage, pixels, DRIFT_IMAGE_DATA);
    const drift_material material = glowing(stage, texture, 0, 1);
    assert_true(drift_texture_update(stage->renderer, texture, 0, &grey, NULL));
    assert_int_equal(format_of(stage, texture), DRIFT_FORMAT_BC4);
    assert_vec3_near(shown(stage, material), all(0.4f), 0.003);
    assert_true(drift_texture_update(stage->renderer, texture, 0, &pixels, NULL));
    assert_vec3_near(shown(stage, material), vec3(0.4f, 0, 0), 0.003);

    // It has no sRGB twin.
    const drift_texture color = texture_of(stage, grey, DRIFT_IMAGE_COLOR);
    assert_int_equal(drift_render_get_stats(stage->renderer).textures_waiting, 0);
    assert_vec3_near(shown(stage, glowing(stage, color, 0, 1)), all(linear_of(0x66)), 0.003);
}

static void a_texture_sent_in_steps_is_black_until_the_last(void **state)
{
    test_stage *stage = *state;
    drift_image image;
    assert_true(drift_image_create(&image, NULL, 300, 400, DRIFT_IMAGE_RGBA8, NULL));
    memset(image.pixels, UINT8_MAX, (size_t)drift_image_size(&image));
    const drift_texture texture =
        drift_texture_begin_upload(stage->renderer, &image, DRIFT_IMAGE_COLOR, NULL);
    const drift_material material = glowing(stage, texture, 0, 1);
    assert_int_equal(drift_texture_upload_step(stage->renderer, texture, NULL), DRIFT_GPU_PENDING);
    assert_vec3_near(shown(stage, material), all(0), 0);
    while (drift_texture_upload_step(stage->renderer, texture, NULL) == DRIFT_GPU_PENDING) {
    }
    drift_image_release(&image);
    assert_vec3_near(shown(stage, material), all(1), HALF_PRECISION);
    assert_vec3_near(shown(stage, glowing(stage, texture, 0, 0.2f)), all(1), HALF_PRECISION);
}

static drift_vec3 sky_toward(test_stage *stage, drift_texture panorama, drift_vec3 way)
{
    stage->frame.environment.type = DRIFT_ENVIRONMENT_PANORAMA;
    stage->frame.environment.panorama = panorama;
    stage_look(stage, all(0), way);
    return pixel_at(stage_radiance(stage), STAGE_WIDTH / 2, STAGE_HEIGHT / 2);
}

static void bc6h_is_a_panorama_or_a_light_map_as_it_is_and_decoded(void **state)
{
    test_stage *stage = *state;
    // The mode of two whole endpoints, the first of which is the half floats below.
    const uint64_t block = 3 | 528 << 5 | 495 << 15 | (uint64_t)462 << 25;
    const drift_vec3 light = {1.9990234f, 1, 0.5004883f};
    uint64_t blocks[] = {block, 0, block, 0, block, 0};
    const drift_image image = {4, 4, DRIFT_IMAGE_BC6H, blocks, .levels = 3};
    drift_material_desc desc = surface_of(all(1), 0, 1);
    const drift_vec4 lux = drift_vec4_from(light, 1);
    desc.maps[DRIFT_MAP_LIGHT].texture = texture_of(
        stage, (drift_image){1, 1, DRIFT_IMAGE_RGBA32F, .pixels = (void *)&lux}, DRIFT_IMAGE_LIGHT);
    const drift_vec3 lit = shown(stage, stage_material(stage, &desc));
    assert_true(lit.x > 0.5f);
    drift_texture panoramas[2];
    for (uint32_t hide = 0; hide < 2; ++hide) {
        drift_gpu_hide_blocks(stage->gpu, hide ? ALL_BLOCKS : 0);
        panoramas[hide] = texture_of(stage, image, DRIFT_IMAGE_DATA);
        desc.maps[DRIFT_MAP_LIGHT].texture = texture_of(stage, image, DRIFT_IMAGE_LIGHT);
        drift_gpu_hide_blocks(stage->gpu, 0);
        assert_int_equal(format_of(stage, panoramas[hide]) == DRIFT_FORMAT_BC6H, !hide);
        assert_vec3_near(shown(stage, stage_material(stage, &desc)), lit, 0.005);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(panoramas); ++i) {
        assert_vec3_near(sky_toward(stage, panoramas[i], vec3(1, 0, 0)), light, 0.005);
    }
}

// Its faces are laid out as Vulkan's specification has them, and each texel is its own direction.
static void a_cube_surrounds_the_scene_with_no_face_turned_or_mirrored(void **state)
{
    enum {
        FACE = 16
    };
    test_stage *stage = *state;
    drift_image cube = {FACE, FACE, DRIFT_IMAGE_RGBA32F, .layers = 6, .cube = true};
    assert_true(drift_image_allocate(&cube, NULL, NULL));
    for (uint32_t i = 0; i < 6 * FACE * FACE; ++i) {
        const uint32_t row = i / FACE % FACE;
        const float s = (float)(2 * (i % FACE) + 1) / (float)FACE - 1;
        const float t = (float)(2 * row + 1) / (float)FACE - 1;
        const drift_vec3 ways[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                   {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
        ((drift_vec4 *)cube.pixels)[i] =
            drift_vec4_from(drift_vec3_add(drift_vec3_normalize(ways[i / FACE / FACE]), all(1)), 1);
    }
    const drift_texture panorama = texture_of(stage, cube, DRIFT_IMAGE_DATA);
    drift_image_release(&cube);
    const drift_vec3 ways[] = {{2, 1, -0.5f},  {-2, 1, 0.5f}, {1, 2, 0.5f},
                               {1, -2, -0.5f}, {1, 0.5f, 2},  {0.5f, -1, -2}};
    for (uint32_t i = 0; i < DRIFT_COUNT(ways); ++i) {
        const drift_vec3 way = drift_vec3_normalize(ways[i]);
        assert_vec3_near(sky_toward(stage, panorama, way), vec3(1 + way.x, 1 + way.y, 1 - way.z),
                         0.03);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(lacking_blocks_show_at_once_and_then_become_etc2_in_the_same_colours),
    STAGE_TEST(stored_mips_and_layers_show_as_they_are_and_decoded),
    STAGE_TEST(two_channel_normals_have_their_third_rebuilt),
    STAGE_TEST(a_texture_sent_in_steps_is_black_until_the_last),
    STAGE_TEST(blocks_replace_pixels_and_the_reverse_and_one_channel_is_grey),
    STAGE_TEST(bc6h_is_a_panorama_or_a_light_map_as_it_is_and_decoded),
    STAGE_TEST(a_cube_surrounds_the_scene_with_no_face_turned_or_mirrored),
};
const test_subject texture_tests = {tests, DRIFT_COUNT(tests)};
