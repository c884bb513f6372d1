#include "content/files.h"

#include "base/file.h"

static void expect_pixels(const test_file *file, const uint8_t *want, size_t size)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_image image;
    assert_true(drift_image_decode(&image, &counter.allocator, "a", file->bytes, file->size, NULL));
    assert_int_equal(image.format, DRIFT_IMAGE_RGBA8);
    assert_int_equal(4 * image.width * image.height, size);
    assert_memory_equal(image.pixels, want, size);
    assert_int_equal(counter.live, 1);
    drift_image_release(&image);
    assert_int_equal(counter.live, 0);
}

#define EXPECT_PIXELS(file, ...)                                                                   \
    expect_pixels(file, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static drift_error_code expect_refusal(const void *bytes, size_t size, const char *part)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_image image;
    drift_error error = {0};
    assert_false(drift_image_decode(&image, &counter.allocator, "bad.img", bytes, size, &error));
    assert_contains(error.message, "bad.img: ");
    assert_contains(error.message, part);
    assert_null(image.pixels);
    assert_int_equal(counter.live, 0);
    return error.code;
}

// One grey block whose only coefficient is 64 * 8, which decodes to 128 + 64.
static test_file grey_jpeg(uint8_t side_high_byte)
{
    test_file file = {0};
    TEST_ADD(&file, uint8_t, 0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0);
    for (int i = 0; i < 64; ++i) {
        TEST_ADD(&file, uint8_t, 8);
    }
    TEST_ADD(&file, uint8_t, 0xFF, 0xC0, 0, 11, 8, side_high_byte, 1, side_high_byte, 2, 1, 1, 0x11,
             0);
    const uint8_t one_short_code[16] = {1};
    for (uint8_t ac = 0; ac < 2; ++ac) {
        TEST_ADD(&file, uint8_t, 0xFF, 0xC4, 0, 20, (uint8_t)(ac << 4));
        test_file_add(&file, one_short_code, sizeof(one_short_code));
        TEST_ADD(&file, uint8_t, ac ? 0 : 7);
    }
    TEST_ADD(&file, uint8_t, 0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 63, 0, 0x40, 0x7F, 0xFF, 0xD9);
    return file;
}

static test_file radiance(const char *size_line)
{
    const char *header = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n";
    test_file file = {0};
    test_file_add(&file, header, strlen(header));
    test_file_add(&file, size_line, strlen(size_line));
    return file;
}

// Eight pixels: red runs at 128, green counts up, blue is two runs, and all are in halves.
static test_file radiance_in_runs(void)
{
    test_file file = radiance("-Y 1 +X 8\n");
    TEST_ADD(&file, uint8_t, 2, 2, 0, 8, 128 + 8, 128, 8, 0, 1, 2, 3, 4, 5, 6, 7);
    TEST_ADD(&file, uint8_t, 128 + 3, 10, 128 + 5, 20, 128 + 8, 135);
    return file;
}

TEST(every_kind_of_png_decodes)
{
    test_file file = test_png_start(2, 1, 4, 3);
    test_png_chunk(&file, "PLTE", (const uint8_t[]){1, 2, 3, 4, 5, 6}, 6);
    test_png_chunk(&file, "tRNS", (const uint8_t[]){77}, 1);
    test_png_finish(&file, (const uint8_t[]){0, 0x10}, 2);
    EXPECT_PIXELS(&file, 4, 5, 6, 255, 1, 2, 3, 77);

    file = test_png_start(2, 1, 2, 0);
    test_png_finish(&file, (const uint8_t[]){0, 0x70}, 2);
    EXPECT_PIXELS(&file, 85, 85, 85, 255, 255, 255, 255, 255);

    file = test_png_start(1, 2, 8, 4);
    test_png_finish(&file, (const uint8_t[]){0, 10, 20, 0, 30, 0}, 6);
    EXPECT_PIXELS(&file, 10, 10, 10, 20, 30, 30, 30, 0);

    file = test_png_start(1, 1, 16, 6);
    test_png_finish(&file, (const uint8_t[]){0, 255, 255, 128, 128, 0, 0, 64, 64}, 9);
    EXPECT_PIXELS(&file, 255, 128, 0, 64);

    file = test_png_start(2, 1, 8, 2);
    test_png_chunk(&file, "tRNS", (const uint8_t[]){0, 9, 0, 8, 0, 7}, 6);
    test_png_finish(&file, (const uint8_t[]){0, 9, 8, 7, 9, 8, 6}, 7);
    EXPECT_PIXELS(&file, 9, 8, 7, 0, 9, 8, 6, 255);
}

// Of two by two, Adam7 has one pixel in its first pass, one in its sixth, and a row in its last.
TEST(an_interlaced_png_decodes)
{
    test_file file = {0};
    test_file_add(&file, "\x89PNG\r\n\x1A\n", 8);
    test_png_chunk(&file, "IHDR", (const uint8_t[]){0, 0, 0, 2, 0, 0, 0, 2, 8, 0, 0, 0, 1}, 13);
    test_png_finish(&file, (const uint8_t[]){0, 1, 0, 2, 0, 3, 4}, 7);
    EXPECT_PIXELS(&file, 1, 1, 1, 255, 2, 2, 2, 255, 3, 3, 3, 255, 4, 4, 4, 255);
}

TEST(jpeg_decodes_even_with_bytes_after_its_end)
{
    test_file file = grey_jpeg(0);
    test_file_add(&file, "trailer", 7);
    EXPECT_PIXELS(&file, 192, 192, 192, 255, 192, 192, 192, 255);
}

TEST(radiance_decodes_flat_and_in_runs)
{
    test_file file = radiance("+Y 2 +X 1\r\n");
    TEST_ADD(&file, uint8_t, 128, 64, 0, 129, 200, 100, 50, 140);
    drift_image image;
    assert_true(drift_image_decode(&image, NULL, "a", file.bytes, file.size, NULL));
    assert_int_equal(image.format, DRIFT_IMAGE_RGBA32F);
    const float bottom_up[] = {3200, 1600, 800, 1, 1, 0.5f, 0, 1};
    assert_memory_equal(image.pixels, bottom_up, sizeof(bottom_up));
    drift_image_release(&image);

    file = radiance_in_runs();
    assert_true(drift_image_decode(&image, NULL, "a", file.bytes, file.size, NULL));
    for (int x = 0; x < 8; ++x) {
        const drift_vec4 want = {64, (float)x / 2, x < 3 ? 5 : 10, 1};
        assert_memory_equal((drift_vec4 *)image.pixels + x, &want, sizeof(want));
    }
    drift_image_release(&image);
}

TEST(a_file_cut_anywhere_is_refused)
{
    const test_file files[] = {test_png_pixel(1, 2, 3), grey_jpeg(0), radiance_in_runs()};
    for (uint32_t i = 0; i < DRIFT_COUNT(files); ++i) {
        for (size_t size = 0; size < files[i].size; ++size) {
            expect_refusal(files[i].bytes, size, size >= 8 ? "truncated" : "");
        }
    }
}

TEST(damaged_png_is_refused_with_its_cause)
{
    test_file file = test_png_pixel(1, 2, 3);
    file.bytes[49] ^= 1; // the red byte
    expect_refusal(file.bytes, file.size, "checksum");

    const uint8_t zeros[8] = {0};
    file = test_png_start(20000, 1, 8, 0);
    test_png_finish(&file, zeros, sizeof(zeros));
    assert_int_equal(expect_refusal(file.bytes, file.size, "20000 x 1"), DRIFT_ERROR_LIMIT);
    file = test_png_start(16384, 16384, 8, 6);
    test_png_finish(&file, zeros, sizeof(zeros));
    expect_refusal(file.bytes, file.size, "too little data");
    file = test_png_start(4, 4, 8, 0);
    test_png_finish(&file, zeros, sizeof(zeros));
    expect_refusal(file.bytes, file.size, "damaged");
    file = test_png_start(1, 1, 4, 2);
    test_png_finish(&file, zeros, sizeof(zeros));
    expect_refusal(file.bytes, file.size, "bit depth");
}

TEST(other_damage_and_other_formats_are_named)
{
    const size_t frame_marker = 72;
    const size_t first_table = 88;
    test_file file = grey_jpeg(0x30);
    expect_refusal(file.bytes, file.size, "too little data");
    file = grey_jpeg(0);
    file.bytes[first_table + 16] = 255;
    expect_refusal(file.bytes, file.size, "damaged Huffman table");
    file = grey_jpeg(0);
    file.bytes[first_table] = 1;
    expect_refusal(file.bytes, file.size, "lacks a Huffman table");
    file = grey_jpeg(0);
    file.bytes[frame_marker] = 0xC9;
    assert_int_equal(expect_refusal(file.bytes, file.size, "arithmetic"), DRIFT_ERROR_UNSUPPORTED);

    file = radiance("-Y 1 +X 8\n");
    TEST_ADD(&file, uint8_t, 2, 2, 0, 8, 128 + 9, 1);
    expect_refusal(file.bytes, file.size, "does not fit");
    file = radiance("+X 8 -Y 1\n");
    expect_refusal(file.bytes, file.size, "needs a size");
    expect_refusal("RIFF....WEBPVP8 ", 16, "WebP");
    expect_refusal("hello", 5, "not a PNG");
}

static drift_bytes save_and_read(drift_arena *arena, const drift_image *image, const char *name)
{
    const test_path path = test_scratch_path(name);
    drift_bytes bytes = {0};
    assert_true(drift_image_save(image, path.text, NULL));
    assert_true(drift_file_read(arena, path.text, &bytes, NULL));
    return bytes;
}

TEST(png_is_saved_without_alpha_only_when_opaque)
{
    const size_t color_type = 25;
    drift_arena arena = {0};
    for (int opaque = 0; opaque < 2; ++opaque) {
        uint8_t pixels[] = {1, 2, 3, 255, 4, 5, 6, opaque ? 255 : 254};
        const drift_image image = {
            .width = 1, .height = 2, .format = DRIFT_IMAGE_RGBA8, .pixels = pixels};
        assert_int_equal(save_and_read(&arena, &image, "a.PNG").data[color_type], opaque ? 2 : 6);
        drift_image loaded;
        assert_true(drift_image_load(&loaded, NULL, test_scratch_path("a.PNG").text, NULL));
        assert_int_equal(loaded.height, 2);
        assert_memory_equal(loaded.pixels, pixels, sizeof(pixels));
        drift_image_release(&loaded);
    }
    drift_arena_release(&arena);
}

TEST(pfm_is_saved_from_the_bottom_row)
{
    float pixels[] = {1, 2, 3, 1, 4, 5, 6, 1};
    const drift_image image = {
        .width = 1, .height = 2, .format = DRIFT_IMAGE_RGBA32F, .pixels = pixels};
    test_file want = {0};
    test_file_add(&want, "PF\n1 2\n-1.0\n", 12);
    TEST_ADD(&want, float, 4, 5, 6, 1, 2, 3);
    drift_arena arena = {0};
    const drift_bytes bytes = save_and_read(&arena, &image, "a.pfm");
    assert_int_equal(bytes.size, want.size);
    assert_memory_equal(bytes.data, want.bytes, want.size);
    drift_arena_release(&arena);

    drift_error error = {0};
    assert_false(drift_image_save(&image, test_scratch_path("floats.png").text, &error));
    assert_contains(error.message, "saved as .pfm");
    assert_false(drift_file_exists(test_scratch_path("floats.png").text));
}

TEST(public_panorama_and_photograph_load)
{
    drift_image image;
    assert_true(drift_image_load(&image, NULL, test_data_path("env/venice_1k.hdr").text, NULL));
    assert_int_equal(image.width, 1024);
    assert_int_equal(image.height, 512);
    drift_image_release(&image);
    assert_true(
        drift_image_load(&image, NULL, test_data_path("gltf/Fox/screenshot.jpg").text, NULL));
    drift_image_release(&image);
}

TEST(a_png_without_alpha_is_opaque_and_one_with_it_is_never_premultiplied)
{
    test_file file = test_png_start(1, 2, 8, 2);
    test_png_finish(&file, (const uint8_t[]){0, 0, 0, 0, 0, 4, 5, 6}, 8);
    EXPECT_PIXELS(&file, 0, 0, 0, 255, 4, 5, 6, 255);

    file = test_png_start(1, 1, 16, 0);
    test_png_finish(&file, (const uint8_t[]){0, 200, 200}, 3);
    EXPECT_PIXELS(&file, 200, 200, 200, 255);

    file = test_png_start(2, 1, 8, 6);
    test_png_finish(&file, (const uint8_t[]){0, 128, 128, 255, 0, 201, 102, 53, 1}, 9);
    EXPECT_PIXELS(&file, 128, 128, 255, 0, 201, 102, 53, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_decodes),
        cmocka_unit_test(an_interlaced_png_decodes),
        cmocka_unit_test(jpeg_decodes_even_with_bytes_after_its_end),
        cmocka_unit_test(radiance_decodes_flat_and_in_runs),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(damaged_png_is_refused_with_its_cause),
        cmocka_unit_test(other_damage_and_other_formats_are_named),
        cmocka_unit_test(png_is_saved_without_alpha_only_when_opaque),
        cmocka_unit_test(pfm_is_saved_from_the_bottom_row),
        cmocka_unit_test(public_panorama_and_photograph_load),
        cmocka_unit_test(a_png_without_alpha_is_opaque_and_one_with_it_is_never_premultiplied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
