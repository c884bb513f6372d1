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
        const drift_image image = {
            .width = 2, .height = height, .format = DRIFT_IMAGE_RGBA8, .pixels = pixels};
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

TEST(a_light_map_is_halved_as_a_colour)
{
    expect_mean((const uint8_t[]){255, 0, 0, 0, 0, 255, 0, 254}, DRIFT_IMAGE_LIGHT,
                (const uint8_t[]){188, 188, 0, 127});
}

TEST(junk_under_alpha_0_takes_the_nearest_visible_colour_at_every_level)
{
    enum {
        WIDTH = 37,
        HEIGHT = 23
    };
    static const int seeds[][2] = {{3, 20}, {30, 2}, {18, 11}, {36, 22}};
    uint8_t pixels[HEIGHT][WIDTH][4];
    for (int i = 0; i < WIDTH * HEIGHT; ++i) {
        memcpy(pixels[i / WIDTH][i % WIDTH], (const uint8_t[]){99, 255, 99, 0}, 4);
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(seeds); ++i) {
        memcpy(pixels[seeds[i][1]][seeds[i][0]], (const uint8_t[]){(uint8_t)i, 0, 0, 1}, 4);
    }
    drift_image image = {
        .width = WIDTH, .height = HEIGHT, .format = DRIFT_IMAGE_RGBA8, .pixels = pixels};
    drift_image_bleed(&image);
    for (int i = 0; i < WIDTH * HEIGHT; ++i) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        double least = INFINITY;
        for (uint32_t seed = 0; seed < DRIFT_COUNT(seeds); ++seed) {
            least = fmin(least, hypot(seeds[seed][0] - x, seeds[seed][1] - y));
        }
        assert_int_equal(pixels[y][x][1], 0);
        assert_int_equal(pixels[y][x][3], least == 0);
        // Steps of 2 and 3 overstate a length by at most half the root of 5.
        const int *chosen = seeds[pixels[y][x][0]];
        assert_true(hypot(chosen[0] - x, chosen[1] - y) <= least * sqrt(5) / 2);
    }
}

TEST(bleeding_leaves_an_image_alone_unless_it_has_both_kinds)
{
    test_allocator counter;
    test_allocator_start(&counter);
    // In read-only memory, where a write would fault.
    static const uint8_t rows[][8] = {{1, 2, 3, 1, 4, 5, 6, 255}, {1, 2, 3, 0, 4, 5, 6, 0}};
    for (uint32_t i = 0; i < DRIFT_COUNT(rows); ++i) {
        drift_image_bleed(&(drift_image){.width = 1,
                                         .height = 2,
                                         .format = DRIFT_IMAGE_RGBA8,
                                         .pixels = (void *)rows[i],
                                         .allocator = &counter.allocator});
    }
    assert_int_equal(counter.allocations, 0);
    uint8_t column[] = {1, 2, 3, 0, 4, 5, 6, 9};
    drift_image_bleed(&(drift_image){.width = 1,
                                     .height = 2,
                                     .format = DRIFT_IMAGE_RGBA8,
                                     .pixels = column,
                                     .allocator = &counter.allocator});
    assert_memory_equal(column, ((const uint8_t[]){4, 5, 6, 0, 4, 5, 6, 9}), sizeof(column));
    assert_int_equal(counter.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_curve_is_the_standard_one),
        cmocka_unit_test(every_pair_of_levels_averages_to_the_nearest_in_linear_light),
        cmocka_unit_test(hidden_colours_count_only_where_alpha_is_unrelated),
        cmocka_unit_test(one_bright_texel_keeps_its_share_at_any_size),
        cmocka_unit_test(a_light_map_is_halved_as_a_colour),
        cmocka_unit_test(junk_under_alpha_0_takes_the_nearest_visible_colour_at_every_level),
        cmocka_unit_test(bleeding_leaves_an_image_alone_unless_it_has_both_kinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
