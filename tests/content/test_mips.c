#include "drift/image.h"
#include "support/test.h"

static double reference_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double reference_encoded(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

// As one row and as two, since even and odd sizes are averaged by different code.
static void expect_mean(const uint8_t row[8], drift_image_meaning meaning, const uint8_t want[4])
{
    uint8_t pixels[2][8];
    for (uint32_t height = 1; height <= 2; ++height) {
        memcpy(pixels[height - 1], row, sizeof(pixels[0]));
        const drift_image image = {2, height, DRIFT_IMAGE_RGBA8, pixels, NULL};
        drift_image half = drift_image_halve(&image, NULL, meaning);
        assert_int_equal(half.width * half.height, 1);
        assert_memory_equal(half.pixels, want, 4);
        drift_image_release(&half);
    }
}

TEST(the_curve_is_the_standard_one)
{
    for (int level = 0; level <= 255; ++level) {
        const float value = (float)level / 255;
        assert_near(drift_srgb_to_linear(value), reference_linear(value), 2e-7);
        assert_near(drift_linear_to_srgb(value), reference_encoded(value), 2e-7);
    }
}

TEST(every_pair_of_levels_averages_to_the_nearest_in_linear_light)
{
    drift_image image;
    assert_true(drift_image_create(&image, NULL, 512, 512, DRIFT_IMAGE_RGBA8, NULL));
    uint8_t(*pixels)[512][4] = image.pixels;
    for (int y = 0; y < 512; ++y) {
        for (int x = 0; x < 512; ++x) {
            pixels[y][x][1] = (uint8_t)((x % 2 ? x : y) / 2);
        }
    }
    drift_image half = drift_image_halve(&image, NULL, DRIFT_IMAGE_COLOR);
    uint8_t(*means)[256][4] = half.pixels;
    for (int a = 0; a < 256; ++a) {
        for (int b = 0; b < 256; ++b) {
            const double mean = (reference_linear(a / 255.0) + reference_linear(b / 255.0)) / 2;
            assert_near(means[a][b][1], 255 * reference_encoded(mean), 0.501);
        }
    }
    drift_image_release(&half);
    drift_image_release(&image);
}

TEST(hidden_colours_count_only_where_alpha_is_unrelated)
{
    uint8_t red_and_hidden_green[] = {255, 0, 0, 254, 0, 255, 0, 0};
    expect_mean(red_and_hidden_green, DRIFT_IMAGE_COLOR_ALPHA, (const uint8_t[]){255, 0, 0, 127});
    expect_mean(red_and_hidden_green, DRIFT_IMAGE_COLOR, (const uint8_t[]){188, 188, 0, 127});
    expect_mean(red_and_hidden_green, DRIFT_IMAGE_DATA, (const uint8_t[]){128, 128, 0, 127});
    uint8_t all_hidden[] = {90, 0, 255, 0, 90, 0, 255, 0};
    expect_mean(all_hidden, DRIFT_IMAGE_COLOR_ALPHA, all_hidden);
}

TEST(one_bright_texel_keeps_its_share_at_any_size)
{
    for (uint32_t width = 1; width <= 7; ++width) {
        for (uint32_t bright = 0; bright < width * 5; ++bright) {
            drift_image image;
            assert_true(drift_image_create(&image, NULL, width, 5, DRIFT_IMAGE_RGBA32F, NULL));
            ((drift_vec4 *)image.pixels)[bright].z = (float)width * 5;
            while (image.width * image.height > 1) {
                const drift_image half = drift_image_halve(&image, NULL, DRIFT_IMAGE_DATA);
                assert_int_equal(half.width, image.width > 1 ? image.width / 2 : 1);
                drift_image_release(&image);
                image = half;
            }
            assert_near(((drift_vec4 *)image.pixels)->z, 1, 1e-6);
            drift_image_release(&image);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_curve_is_the_standard_one),
        cmocka_unit_test(every_pair_of_levels_averages_to_the_nearest_in_linear_light),
        cmocka_unit_test(hidden_colours_count_only_where_alpha_is_unrelated),
        cmocka_unit_test(one_bright_texel_keeps_its_share_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
