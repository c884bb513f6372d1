// The block encoders, judged through the runtime's decoders.
#include "bake/pictures.h"
#include "content/image/blocks/blocks.h"
#include "content/image/codings.h"
#include "drift/random.h"
#include "tools/bake/textures/encode.h"

enum {
    WIDTH = 94, // neither is a multiple of a block's side
    HEIGHT = 61,
};

static drift_image blank(uint32_t width, uint32_t height, drift_image_format format)
{
    drift_image image;
    assert_true(drift_image_create(&image, NULL, width, height, format, NULL));
    return image;
}

// Waves of colour with a grain, crossed by two sets of sharp stripes.
static drift_image scene(bool with_alpha)
{
    drift_image image = blank(WIDTH, HEIGHT, DRIFT_IMAGE_RGBA8);
    drift_random random = {7};
    uint8_t *bytes = image.pixels;
    for (uint32_t i = 0; i < WIDTH * HEIGHT * 4; ++i) {
        const uint32_t channel = i % 4;
        const uint32_t x = i / 4 % WIDTH;
        const uint32_t y = i / 4 / WIDTH;
        const double wave = sin((x * (channel + 1) + y * (4 - channel)) / 40.0);
        const uint32_t stripes = (2 * x + y) / 37 % 2 + (x + 3 * y) / 53 % 2 * 2;
        const uint32_t grain = drift_random_bits(&random) >> 30;
        const double level = 60 + 50 * wave + 45 * ((stripes * (channel + 1)) % 4) + grain;
        bytes[i] = channel == DRIFT_ALPHA && !with_alpha ? 255 : (uint8_t)level;
    }
    return image;
}

static drift_image compressed(const drift_image *image, drift_image_format format,
                              drift_image_meaning meaning, drift_jobs *jobs)
{
    drift_image blocks;
    assert_true(drift_tools_compress(&blocks, NULL, image, format, meaning, jobs, NULL));
    assert_int_equal(blocks.format, format);
    return blocks;
}

static drift_image round_trip(const drift_image *image, drift_image_format format,
                              drift_image_meaning meaning)
{
    drift_image blocks = compressed(image, format, meaning, NULL);
    drift_image pixels;
    assert_true(drift_image_decompress(&pixels, NULL, &blocks, NULL));
    drift_image_release(&blocks);
    return pixels;
}

static const struct {
    drift_image_format format;
    uint32_t channels;
    double decibels;
} promises[] = {
    {DRIFT_IMAGE_BC1, 3, 32.5},        {DRIFT_IMAGE_BC3, 4, 33.5},
    {DRIFT_IMAGE_BC4, 1, 43.5},        {DRIFT_IMAGE_BC5, 2, 44},
    {DRIFT_IMAGE_BC7, 3, 44.5},        {DRIFT_IMAGE_BC7, 4, 41},
    {DRIFT_IMAGE_ETC2_RGB, 3, 32.5},   {DRIFT_IMAGE_ETC2_RGBA, 4, 33.5},
    {DRIFT_IMAGE_EAC_R, 1, 42.5},      {DRIFT_IMAGE_EAC_RG, 2, 43},
#if DRIFT_WITH_ASTCENC
    {DRIFT_IMAGE_ASTC_4X4, 4, 40},     {DRIFT_IMAGE_ASTC_6X5, 3, 36},
    {DRIFT_IMAGE_ASTC_12X12, 3, 22.5},
#endif
};

TEST(each_format_keeps_its_quality_and_an_opaque_picture_stays_so)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(promises); ++i) {
        const bool with_alpha = promises[i].channels == 4;
        drift_image image = scene(with_alpha);
        drift_image blocks = compressed(&image, promises[i].format, DRIFT_IMAGE_DATA, NULL);
        const double decibels = peak_signal_to_noise(&image, &blocks, promises[i].channels);
        if (decibels < promises[i].decibels) {
            fail_msg("%s gives %.2f dB", drift_image_block(blocks.format).name, decibels);
        }
        assert_int_equal(drift_image_uses_alpha(&blocks), with_alpha);
        drift_image_release(&blocks);
        drift_image_release(&image);
    }
}

TEST(every_level_and_layer_is_as_it_would_be_alone_on_one_thread)
{
    drift_image image = scene(true);
    drift_image layers = image;
    layers.height = HEIGHT / 2;
    layers.width = WIDTH - 1;
    layers.layers = 2;
    drift_image mipped;
    assert_true(drift_image_make_mips(&mipped, NULL, &layers, DRIFT_IMAGE_COLOR, NULL));
    drift_jobs *jobs = drift_jobs_create(NULL, 3);
    for (uint32_t i = 0; i < DRIFT_COUNT(promises); ++i) {
        const drift_image_format format = promises[i].format;
        const drift_image last = drift_image_part(&mipped, 2, 1);
        drift_image made[] = {compressed(&image, format, DRIFT_IMAGE_COLOR, NULL),
                              compressed(&image, format, DRIFT_IMAGE_COLOR, jobs),
                              compressed(&last, format, DRIFT_IMAGE_COLOR, NULL),
                              compressed(&mipped, format, DRIFT_IMAGE_COLOR, jobs)};
        assert_memory_equal(made[0].pixels, made[1].pixels, drift_image_size(&made[0]));
        assert_memory_equal(made[2].pixels, drift_image_part(&made[3], 2, 1).pixels,
                            drift_image_size(&made[2]));
        assert_int_equal(made[3].srgb, promises[i].channels > 2);
        for (uint32_t j = 0; j < DRIFT_COUNT(made); ++j) {
            drift_image_release(&made[j]);
        }
    }
    drift_jobs_destroy(jobs);
    drift_image_release(&mipped);
    drift_image_release(&image);
}

// Random blocks of a mode make a picture that only that mode can hold.
TEST(bc7_finds_and_writes_each_of_its_modes)
{
    drift_random random = {5};
    for (uint32_t mode = 0; mode < 8; ++mode) {
        drift_image made = blank(4, 4 * 64, DRIFT_IMAGE_BC7);
        for (uint32_t i = 0; i < 64 * 16; ++i) {
            const uint32_t bits = drift_random_bits(&random);
            ((uint8_t *)made.pixels)[i] = (uint8_t)(i % 16 ? bits : (bits | 1) << mode);
        }
        drift_image image;
        assert_true(drift_image_decompress(&image, NULL, &made, NULL));
        drift_image blocks = compressed(&image, DRIFT_IMAGE_BC7, DRIFT_IMAGE_DATA, NULL);
        uint32_t found = 0;
        for (uint32_t i = 0; i < 64; ++i) {
            found += __builtin_ctz(((const uint8_t *)blocks.pixels)[16 * i]) == (int)mode;
        }
        assert_in_range(found, 32, 64);
        assert_true(peak_signal_to_noise(&image, &blocks, 4) > 38);
        drift_image_release(&blocks);
        drift_image_release(&image);
        drift_image_release(&made);
    }
}

// BC1's steps are a third of a code of five bits, so it can be one level out.
TEST(flat_blocks_of_every_level_are_exact)
{
    static const struct {
        drift_image_format format;
        uint32_t channels, slack;
    } cases[] = {{DRIFT_IMAGE_BC1, 3, 1},
                 {DRIFT_IMAGE_BC3, 4, 1},
                 {DRIFT_IMAGE_BC4, 1, 0},
                 {DRIFT_IMAGE_BC5, 2, 0},
                 {DRIFT_IMAGE_BC7, 4, 0}};
    drift_image image = blank(4, 4 * 256, DRIFT_IMAGE_RGBA8);
    uint8_t *bytes = image.pixels;
    for (uint32_t i = 0; i < 256 * 64; ++i) {
        bytes[i] = (uint8_t)(i / 64 * (2 * (i % 4) + 1) + 85 * (i % 4));
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_image pixels = round_trip(&image, cases[i].format, DRIFT_IMAGE_DATA);
        for (uint32_t at = 0; at < 256 * 64; ++at) {
            if (at % 4 < cases[i].channels) {
                assert_near(((const uint8_t *)pixels.pixels)[at], bytes[at],
                            at % 4 == DRIFT_ALPHA ? 0 : cases[i].slack);
            }
        }
        drift_image_release(&pixels);
    }
    drift_image_release(&image);
}

TEST(bc1_cuts_out_only_where_alpha_means_coverage)
{
    drift_image image = scene(true);
    drift_image cut = round_trip(&image, DRIFT_IMAGE_BC1, DRIFT_IMAGE_COLOR_ALPHA);
    drift_image whole = round_trip(&image, DRIFT_IMAGE_BC1, DRIFT_IMAGE_COLOR);
    assert_true(drift_image_uses_alpha(&cut));
    assert_false(drift_image_uses_alpha(&whole));
    drift_texel *wanted = image.pixels;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; ++i) {
        const bool visible = wanted[i].channels[DRIFT_ALPHA] >= 128;
        assert_int_equal(((const drift_texel *)cut.pixels)[i].channels[DRIFT_ALPHA], 255 * visible);
        wanted[i] = visible ? wanted[i] : (drift_texel){0};
    }
    assert_true(peak_signal_to_noise(&image, &cut, 3) > 35);
    drift_image_release(&whole);
    drift_image_release(&cut);
    drift_image_release(&image);
}

TEST(bc4_keeps_black_and_white_beside_other_levels)
{
    static const uint8_t levels[] = {0, 255, 100, 102, 104, 106, 108, 110};
    drift_image image = blank(4, 4, DRIFT_IMAGE_RGBA8);
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        ((drift_texel *)image.pixels)[i].channels[0] = levels[i / 2];
    }
    drift_image pixels = round_trip(&image, DRIFT_IMAGE_BC4, DRIFT_IMAGE_DATA);
    assert_true(isinf(peak_signal_to_noise(&image, &pixels, 1)));
    drift_image_release(&pixels);
    drift_image_release(&image);
}

TEST(bc6h_errs_in_proportion_to_the_light)
{
    drift_image levels = scene(false);
    drift_image image = blank(WIDTH, HEIGHT, DRIFT_IMAGE_RGBA32F);
    float *light = image.pixels;
    for (uint32_t i = 0; i < WIDTH * HEIGHT * 4; ++i) {
        const float stops = (float)(i / 4 % WIDTH) / 6 - 6;
        light[i] = i % 4 == DRIFT_ALPHA ? 1 : exp2f(stops + ((uint8_t *)levels.pixels)[i] / 128.0f);
    }
    drift_jobs *jobs = drift_jobs_create(NULL, 3);
    drift_image shared = compressed(&image, DRIFT_IMAGE_BC6H, DRIFT_IMAGE_LIGHT, jobs);
    drift_image alone = compressed(&image, DRIFT_IMAGE_BC6H, DRIFT_IMAGE_LIGHT, NULL);
    assert_memory_equal(shared.pixels, alone.pixels, drift_image_size(&alone));
    drift_image pixels = round_trip(&image, DRIFT_IMAGE_BC6H, DRIFT_IMAGE_LIGHT);
    double sum = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT * 4; ++i) {
        sum += pow(log2((double)((const float *)pixels.pixels)[i] / light[i]), 2);
    }
    assert_near(sqrt(sum / (WIDTH * HEIGHT * 3)), 0, 0.1); // in stops
    drift_image_release(&pixels);
    drift_image_release(&alone);
    drift_image_release(&shared);
    drift_jobs_destroy(jobs);
    drift_image_release(&image);
    drift_image_release(&levels);
}

TEST(flat_bc6h_is_exact_in_halves_and_has_only_finite_light)
{
    drift_image image = blank(1, 1, DRIFT_IMAGE_RGBA32F);
    drift_vec4 *light = image.pixels;
    for (uint32_t half = 0; half < 0x7C00; half += 61) {
        *light = (drift_vec4){drift_from_half(half), drift_from_half(0x7BFF - half), 1, 1};
        drift_image pixels = round_trip(&image, DRIFT_IMAGE_BC6H, DRIFT_IMAGE_LIGHT);
        assert_memory_equal(pixels.pixels, light, sizeof(*light));
        drift_image_release(&pixels);
    }
    *light = (drift_vec4){-1, NAN, INFINITY, 1};
    drift_image pixels = round_trip(&image, DRIFT_IMAGE_BC6H, DRIFT_IMAGE_LIGHT);
    assert_memory_equal(pixels.pixels, ((const float[]){0, 0, 65504, 1}), sizeof(*light));
    drift_image_release(&pixels);
    drift_image_release(&image);
}

// A line through black and two lights would otherwise end far above both, as a spark.
TEST(bc6h_makes_no_texel_much_brighter_than_its_block)
{
    drift_image image = blank(4, 4 * 200, DRIFT_IMAGE_RGBA32F);
    drift_random random = {3};
    float *light = image.pixels;
    for (uint32_t i = 0; i < 200 * 64; ++i) {
        const uint32_t level = drift_random_bits(&random) >> 29;
        light[i] = level < 2 ? 0 : (float)level / 7;
    }
    drift_image pixels = round_trip(&image, DRIFT_IMAGE_BC6H, DRIFT_IMAGE_LIGHT);
    for (uint32_t i = 0; i < 200 * 64; ++i) {
        assert_near(((const float *)pixels.pixels)[i], 0, 1.1);
    }
    drift_image_release(&pixels);
    drift_image_release(&image);
}

TEST(what_cannot_be_encoded_is_refused_by_name)
{
    static const struct {
        drift_image_format from, to;
        const char *why;
    } cases[] = {{DRIFT_IMAGE_RGBA8, DRIFT_IMAGE_BC2, "no encoder for bc2"},
                 {DRIFT_IMAGE_RGBA8, DRIFT_IMAGE_RGBA8, "no encoder for rgba8"},
                 {DRIFT_IMAGE_RGBA8, DRIFT_IMAGE_BC6H, "bc6h is made from rgba32f"},
                 {DRIFT_IMAGE_BC1, DRIFT_IMAGE_BC7, "not from bc1"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_image image = blank(4, 4, cases[i].from);
        drift_image blocks = image;
        drift_error error = {0};
        assert_false(drift_tools_compress(&blocks, NULL, &image, cases[i].to, DRIFT_IMAGE_DATA,
                                          NULL, &error));
        assert_contains(error.message, cases[i].why);
        assert_null(blocks.pixels);
        drift_image_release(&image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_keeps_its_quality_and_an_opaque_picture_stays_so),
        cmocka_unit_test(every_level_and_layer_is_as_it_would_be_alone_on_one_thread),
        cmocka_unit_test(bc7_finds_and_writes_each_of_its_modes),
        cmocka_unit_test(flat_blocks_of_every_level_are_exact),
        cmocka_unit_test(bc1_cuts_out_only_where_alpha_means_coverage),
        cmocka_unit_test(bc4_keeps_black_and_white_beside_other_levels),
        cmocka_unit_test(bc6h_errs_in_proportion_to_the_light),
        cmocka_unit_test(flat_bc6h_is_exact_in_halves_and_has_only_finite_light),
        cmocka_unit_test(bc6h_makes_no_texel_much_brighter_than_its_block),
        cmocka_unit_test(what_cannot_be_encoded_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
