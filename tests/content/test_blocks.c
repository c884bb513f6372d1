// Block formats, against blocks worked out by hand and the public reference pictures. The device's
// suite holds every decoder to what a GPU samples.
#include "content/image/parts.h"
#include "drift/random.h"
#include "support/test.h"

#include <stdio.h>

#define TEXEL(r, g, b, a) ((const uint8_t[]){r, g, b, a})

static void decode(drift_image_format format, const uint8_t *block, uint8_t texels[16][4])
{
    drift_decompress_part(&(drift_image){4, 4, format, .pixels = (void *)block}, texels);
}

// Black and then white, which ascend; and the indices 0 to 3.
#define ASCENDING 0, 0, 0xFF, 0xFF, 0xE4, 0, 0, 0
#define ONES 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF

TEST(ascending_endpoints_cut_out_in_bc1_but_give_four_colours_in_bc2_and_bc3)
{
    uint8_t texels[16][4];
    decode(DRIFT_IMAGE_BC1, (const uint8_t[]){ASCENDING}, texels);
    assert_memory_equal(texels[2], TEXEL(128, 128, 128, 255), 4);
    assert_memory_equal(texels[3], TEXEL(0, 0, 0, 0), 4);
    for (drift_image_format format = DRIFT_IMAGE_BC2; format <= DRIFT_IMAGE_BC3; ++format) {
        decode(format, (const uint8_t[]){ONES, ASCENDING}, texels);
        assert_memory_equal(texels[2], TEXEL(85, 85, 85, 255), 4);
        assert_memory_equal(texels[3], TEXEL(170, 170, 170, 255), 4);
    }
}

TEST(the_largest_of_five_bits_is_255)
{
    uint8_t texels[16][4];
    decode(DRIFT_IMAGE_BC1, (const uint8_t[]){0x1F, 0xF8, 0, 0, 0, 0, 0, 0}, texels);
    assert_memory_equal(texels[15], TEXEL(255, 0, 255, 255), 4);
}

TEST(one_channel_is_grey_and_two_have_no_blue)
{
    uint8_t texels[16][4];
    const uint8_t block[16] = {[0] = 90, [8] = 200};
    decode(DRIFT_IMAGE_BC4, block, texels);
    assert_memory_equal(texels[5], TEXEL(90, 90, 90, 255), 4);
    decode(DRIFT_IMAGE_BC5, block, texels);
    assert_memory_equal(texels[5], TEXEL(90, 200, 0, 255), 4);
}

TEST(an_astc_block_may_be_one_colour_and_is_magenta_if_it_is_malformed)
{
    uint8_t texels[16][4];
    uint8_t block[] = {0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 1, 1, 2, 2, 3, 3, 4, 4};
    decode(DRIFT_IMAGE_ASTC_4X4, block, texels);
    assert_memory_equal(texels[9], TEXEL(1, 2, 3, 4), 4);
    block[1] = 0xFF; // of high range
    decode(DRIFT_IMAGE_ASTC_4X4, block, texels);
    assert_memory_equal(texels[9], TEXEL(255, 0, 255, 255), 4);
    decode(DRIFT_IMAGE_ASTC_4X4, (const uint8_t[16]){0}, texels);
    assert_memory_equal(texels[9], TEXEL(255, 0, 255, 255), 4);
}

TEST(the_public_dds_files_decode_to_their_references)
{
    static const char *const names[] = {"DX9_BC1_UNORM",  "DX9_BC3_UNORM",  "DX10_BC4_UNORM",
                                        "DX10_BC5_UNORM", "DX10_BC6H_UF16", "DX10_BC7_UNORM_SRGB"};
    for (uint32_t file = 0; file < DRIFT_COUNT(names); ++file) {
        drift_image loaded[2];
        for (uint32_t i = 0; i < 2; ++i) {
            char name[64];
            snprintf(name, sizeof(name), "textures/dds/%s.%s", names[file], i ? "png" : "dds");
            assert_true(drift_image_load(&loaded[i], NULL, test_data_path(name).text, NULL));
        }
        assert_int_equal(loaded[0].levels, 8);
        drift_image pixels;
        assert_true(drift_image_decompress(&pixels, NULL, &loaded[0], NULL));
        const bool exact = loaded[0].format == DRIFT_IMAGE_BC7;
        for (size_t i = 0; i < drift_image_size(&loaded[1]); ++i) {
            const float level = pixels.format == DRIFT_IMAGE_RGBA8
                                    ? (float)((uint8_t *)pixels.pixels)[i]
                                    : drift_min(((float *)pixels.pixels)[i], 1) * UINT8_MAX;
            assert_near(level, ((uint8_t *)loaded[1].pixels)[i], exact ? 0 : 1);
        }
        drift_image_release(&pixels);
        drift_image_release(&loaded[0]);
        drift_image_release(&loaded[1]);
    }
}

// Slopes with a little noise, and a disc of another colour cut sharply out of them.
static drift_image painting(uint32_t width, uint32_t height)
{
    drift_image image;
    drift_random random = {1};
    assert_true(drift_image_create(&image, NULL, width, height, DRIFT_IMAGE_RGBA8, NULL));
    for (uint32_t i = 0; i < width * height; ++i) {
        const int x = (int)(i % width);
        const int y = (int)(i / width);
        const int noise = (int)(drift_random_bits(&random) % 9);
        const bool in_disc = (x - 30) * (x - 30) + (y - 30) * (y - 30) < 400;
        const uint8_t outside[] = {(uint8_t)(x + noise), (uint8_t)(240 - 2 * y + noise),
                                   (uint8_t)(40 + noise), 255};
        memcpy((uint8_t *)image.pixels + 4 * i, in_disc ? TEXEL(255, 0, 255, 0) : outside, 4);
    }
    return image;
}

static double root_mean_square(const drift_image *a, const drift_image *b, uint32_t channel)
{
    double sum = 0;
    for (size_t i = channel; i < drift_image_size(a); i += 4) {
        const int error = ((uint8_t *)a->pixels)[i] - ((uint8_t *)b->pixels)[i];
        sum += error * error;
    }
    return sqrt(sum * 4 / (double)drift_image_size(a));
}

static drift_image through(const drift_image *image, drift_image_format format)
{
    drift_image blocks;
    drift_image pixels;
    assert_true(drift_image_compress(&blocks, NULL, image, format, NULL, NULL));
    assert_true(drift_image_decompress(&pixels, NULL, &blocks, NULL));
    assert_int_equal(drift_image_uses_alpha(&blocks), format == DRIFT_IMAGE_ETC2_RGBA);
    drift_image_release(&blocks);
    return pixels;
}

TEST(etc2_keeps_slopes_and_sharp_edges_and_a_cutouts_alpha_exactly)
{
    drift_image image = painting(203, 101);
    const struct {
        drift_image_format format;
        uint32_t channels;
        double error;
    } cases[] = {{DRIFT_IMAGE_ETC2_RGB, 3, 2.5},
                 {DRIFT_IMAGE_ETC2_RGBA, 3, 2.5},
                 {DRIFT_IMAGE_EAC_R, 1, 1.5},
                 {DRIFT_IMAGE_EAC_RG, 2, 1.5}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_image pixels = through(&image, cases[i].format);
        for (uint32_t channel = 0; channel < cases[i].channels; ++channel) {
            assert_near(root_mean_square(&image, &pixels, channel), 0, cases[i].error);
        }
        assert_int_equal(root_mean_square(&image, &pixels, 3) == 0,
                         cases[i].format == DRIFT_IMAGE_ETC2_RGBA);
        drift_image_release(&pixels);
    }
    drift_image_release(&image);
}

TEST(eac_keeps_every_flat_level)
{
    for (uint32_t level = 0; level <= UINT8_MAX; ++level) {
        uint8_t texel[] = {(uint8_t)level, 0, 0, 0};
        drift_image pixels = through(&(drift_image){1, 1, .pixels = texel}, DRIFT_IMAGE_EAC_R);
        assert_int_equal(*(uint8_t *)pixels.pixels, level);
        drift_image_release(&pixels);
    }
}

TEST(compressing_gives_the_same_bytes_with_any_threads_and_refuses_other_formats)
{
    drift_image image = painting(230, 110);
    drift_image mipped;
    assert_true(drift_image_make_mips(&mipped, NULL, &image, DRIFT_IMAGE_COLOR, NULL));
    drift_jobs *jobs = drift_jobs_create(NULL, 3);
    drift_image blocks[2];
    for (uint32_t i = 0; i < 2; ++i) {
        assert_true(drift_image_compress(&blocks[i], NULL, &mipped, DRIFT_IMAGE_ETC2_RGBA,
                                         i ? jobs : NULL, NULL));
    }
    assert_int_equal(blocks[0].levels, 8);
    assert_true(blocks[0].srgb);
    assert_memory_equal(blocks[0].pixels, blocks[1].pixels, (size_t)drift_image_size(blocks));
    drift_image_release(&blocks[1]);
    drift_error error;
    assert_false(drift_image_compress(&blocks[1], NULL, &image, DRIFT_IMAGE_BC7, NULL, &error));
    assert_contains(error.message, "rgba8 cannot be compressed to bc7");
    assert_null(drift_image_halve(blocks, NULL, DRIFT_IMAGE_DATA).pixels);
    drift_jobs_destroy(jobs);
    drift_image_release(&blocks[0]);
    drift_image_release(&mipped);
    drift_image_release(&image);
}

TEST(a_chain_made_in_bands_is_what_bleeding_and_halving_the_whole_give)
{
    drift_image level = painting(4099, 150);
    drift_image mipped;
    assert_true(drift_image_make_mips(&mipped, NULL, &level, DRIFT_IMAGE_COLOR_ALPHA, NULL));
    assert_int_equal(mipped.levels, 13);
    assert_memory_not_equal(mipped.pixels, level.pixels, (size_t)drift_image_size(&level));
    drift_image_bleed(&level);
    for (uint32_t i = 0; i < mipped.levels; ++i) {
        assert_memory_equal(drift_image_part(&mipped, i, 0).pixels, level.pixels,
                            (size_t)drift_image_size(&level));
        const drift_image half = drift_image_halve(&level, NULL, DRIFT_IMAGE_COLOR_ALPHA);
        drift_image_release(&level);
        level = half;
    }
    drift_image_release(&level);
    drift_image_release(&mipped);
}

TEST(blocks_give_the_chain_that_their_pixels_do)
{
    const uint32_t sizes[][2] = {{2050, 97}, {2050, 96}, {5, 1}, {1, 1}};
    for (uint32_t i = 0; i < DRIFT_COUNT(sizes); ++i) {
        drift_image images[5] = {painting(sizes[i][0], sizes[i][1])};
        assert_true(drift_image_compress(&images[1], NULL, images, DRIFT_IMAGE_EAC_RG, NULL, NULL));
        assert_true(drift_image_decompress(&images[2], NULL, &images[1], NULL));
        assert_true(drift_image_make_mips(&images[3], NULL, &images[1], DRIFT_IMAGE_COLOR, NULL));
        assert_true(drift_image_make_mips(&images[4], NULL, &images[2], DRIFT_IMAGE_COLOR, NULL));
        assert_memory_equal(images[3].pixels, images[4].pixels,
                            (size_t)drift_image_size(&images[4]));
        for (uint32_t each = 0; each < DRIFT_COUNT(images); ++each) {
            drift_image_release(&images[each]);
        }
    }
}

TEST(normals_are_made_whole_and_of_unit_length_before_their_mips_and_data_is_left_alone)
{
    // A short one; and 3-4-5 with no blue. The second layer is the same the other way round.
    uint8_t texels[] = {128, 128, 160, 0, 204, 128, 0, 255, 204, 128, 0, 255, 128, 128, 160, 0};
    const drift_image image = {2, 1, .pixels = texels, .layers = 2};
    drift_image mipped;
    assert_true(drift_image_make_mips(&mipped, NULL, &image, DRIFT_IMAGE_NORMAL, NULL));
    assert_memory_equal(mipped.pixels, ((uint8_t[]){128, 128, 255, 0, 204, 128, 230, 255}), 8);
    assert_memory_equal(drift_image_part(&mipped, 1, 1).pixels, TEXEL(166, 128, 243, 128), 4);
    drift_image_release(&mipped);
    assert_true(drift_image_make_mips(&mipped, NULL, &image, DRIFT_IMAGE_DATA, NULL));
    assert_memory_equal(mipped.pixels, texels, sizeof(texels));
    assert_memory_equal(drift_image_part(&mipped, 1, 0).pixels, TEXEL(166, 128, 80, 128), 4);
    drift_image_release(&mipped);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ascending_endpoints_cut_out_in_bc1_but_give_four_colours_in_bc2_and_bc3),
        cmocka_unit_test(the_largest_of_five_bits_is_255),
        cmocka_unit_test(one_channel_is_grey_and_two_have_no_blue),
        cmocka_unit_test(an_astc_block_may_be_one_colour_and_is_magenta_if_it_is_malformed),
        cmocka_unit_test(the_public_dds_files_decode_to_their_references),
        cmocka_unit_test(etc2_keeps_slopes_and_sharp_edges_and_a_cutouts_alpha_exactly),
        cmocka_unit_test(eac_keeps_every_flat_level),
        cmocka_unit_test(
            compressing_gives_the_same_bytes_with_any_threads_and_refuses_other_formats),
        cmocka_unit_test(blocks_give_the_chain_that_their_pixels_do),
        cmocka_unit_test(a_chain_made_in_bands_is_what_bleeding_and_halving_the_whole_give),
        cmocka_unit_test(
            normals_are_made_whole_and_of_unit_length_before_their_mips_and_data_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
