// DDS and KTX2 files.
#include "content/files.h"

#include "content/image/ktx2.h"
#include "content/image/parts.h"

#include <stdio.h>

// Words of a DDS file.
enum {
    DDS_FLAGS = 2,
    DDS_PITCH = 5,
    DDS_LEVELS = 7,
    DDS_MISCELLANY = 34,
    DDS_LAYERS = 35,
    DDS_ALPHA_MODE = 36,
};

enum {
    WITH_ALPHA = 0x1,
    WITH_CODE = 0x4,
    WITH_COLORS = 0x40,
    WITH_LUMINANCE = 0x20000,
};

// And of a KTX2 file.
enum {
    KTX2_FORMAT = 3,
    KTX2_WIDTH = 5,
    KTX2_DEPTH = 7,
    KTX2_LEVELS = 10,
    KTX2_SCHEME = 11,
    KTX2_MODEL = 29,
};

static void set_word(test_file *file, size_t index, uint32_t value)
{
    memcpy(file->bytes + 4 * index, &value, sizeof(value));
}

static uint32_t code(const char *letters)
{
    return drift_little_endian((const uint8_t *)letters, 4);
}

// `format` is the flags, the code, the bits of a pixel, and four masks.
static test_file old_dds(uint32_t width, uint32_t height, const uint32_t format[7])
{
    uint32_t words[32] = {code("DDS "), 124, 0x1007, height, width, [19] = 32};
    memcpy(&words[20], format, 7 * sizeof(*format));
    test_file file = {0};
    test_file_add(&file, words, sizeof(words));
    return file;
}

#define OLD_DDS(width, height, ...) old_dds(width, height, (const uint32_t[7]){__VA_ARGS__})

static test_file new_dds(uint32_t width, uint32_t height, uint32_t dxgi_format)
{
    test_file file = OLD_DDS(width, height, WITH_CODE, code("DX10"));
    TEST_ADD(&file, uint32_t, dxgi_format, 3, 0, 1, 0);
    return file;
}

// Of one level, whose bytes are to be added.
static test_file ktx2(uint32_t format, uint32_t width, uint32_t height, uint32_t size,
                      const char *key, const char *value)
{
    char pair[28] = {0};
    const int length = snprintf(pair, sizeof(pair), "%s%c%s", key, 0, value);
    test_file file = {0};
    test_file_add(&file, DRIFT_KTX2_MARK, 12);
    TEST_ADD(&file, uint32_t, format, 1, width, height, 0, 0, 1, 1, 0, 104, 28, 132,
             4 + (uint32_t)length + 1, 0, 0, 0, 0);
    TEST_ADD(&file, uint64_t, 164, size, size);
    TEST_ADD(&file, uint32_t, 28, 0, 24 << 16 | 2, 1, 0, 0, 0, (uint32_t)length + 1);
    test_file_add(&file, pair, sizeof(pair));
    return file;
}

static drift_image decoded(const test_file *file)
{
    drift_image image;
    assert_true(drift_image_decode(&image, NULL, "a", file->bytes, file->size, NULL));
    return image;
}

static void expect_bytes(const test_file *file, drift_image_format format, const void *want,
                         size_t size)
{
    drift_image image = decoded(file);
    assert_int_equal(image.format, format);
    assert_int_equal(drift_image_size(&image), size);
    assert_memory_equal(image.pixels, want, size);
    drift_image_release(&image);
}

#define EXPECT(file, format, type, ...)                                                            \
    expect_bytes(file, DRIFT_IMAGE_##format, (const type[]){__VA_ARGS__},                          \
                 sizeof((const type[]){__VA_ARGS__}))

static void expect_refusal(const test_file *file, drift_error_code wanted, const char *part)
{
    test_allocator counter;
    test_allocator_start(&counter);
    drift_image image;
    drift_error error = {0};
    assert_false(
        drift_image_decode(&image, &counter.allocator, "a", file->bytes, file->size, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.code, wanted);
    assert_int_equal(counter.allocations, 0);
}

TEST(masks_reach_255_and_24_bits_are_opaque)
{
    test_file file = OLD_DDS(2, 1, WITH_COLORS, 0, 16, 0xF800, 0x7E0, 0x1F);
    TEST_ADD(&file, uint16_t, 0xF81F, 0x07E0);
    EXPECT(&file, RGBA8, uint8_t, 255, 0, 255, 255, 0, 255, 0, 255);
    // A mask of alpha counts only with its flag.
    file = OLD_DDS(1, 1, WITH_COLORS, 0, 24, 0xFF0000, 0xFF00, 0xFF, 0xFF000000);
    TEST_ADD(&file, uint8_t, 1, 2, 3);
    EXPECT(&file, RGBA8, uint8_t, 3, 2, 1, 255);
    file = OLD_DDS(1, 1, WITH_LUMINANCE | WITH_ALPHA, 0, 16, 0xFF, 0, 0, 0xFF00);
    TEST_ADD(&file, uint8_t, 70, 9);
    EXPECT(&file, RGBA8, uint8_t, 70, 70, 70, 9);
}

TEST(padded_rows_do_not_shear_whether_or_not_the_pitch_is_right)
{
    for (uint32_t pitch = 0; pitch <= 400; pitch += 4) {
        test_file file = OLD_DDS(3, 2, WITH_LUMINANCE, 0, 8, 0xFF);
        set_word(&file, DDS_FLAGS, 0x100F);
        set_word(&file, DDS_PITCH, pitch);
        set_word(&file, DDS_LEVELS, 2);
        TEST_ADD(&file, uint8_t, 1, 2, 3, 99, 4, 5, 6, 99, 7, 99, 99, 99);
        drift_image image = decoded(&file);
        for (size_t i = 0; i < 7; ++i) {
            assert_int_equal(((uint8_t *)image.pixels)[4 * i], i + 1);
        }
        drift_image_release(&image);
    }
    test_file file = OLD_DDS(1, 2, WITH_LUMINANCE, 0, 8, 0xFF);
    set_word(&file, DDS_FLAGS, 0x100F);
    set_word(&file, DDS_PITCH, 3);
    TEST_ADD(&file, uint8_t, 1, 99, 99, 2, 99, 99);
    EXPECT(&file, RGBA8, uint8_t, 1, 1, 1, 255, 2, 2, 2, 255);
}

TEST(a_dds_cube_array_is_put_in_the_order_of_levels)
{
    test_file file = new_dds(4, 4, 72);
    set_word(&file, DDS_LEVELS, 2);
    set_word(&file, DDS_MISCELLANY, 4);
    set_word(&file, DDS_LAYERS, 2);
    for (uint64_t i = 0; i < 24; ++i) {
        TEST_ADD(&file, uint64_t, i);
    }
    drift_image image = decoded(&file);
    assert_true(image.cube && image.srgb && image.format == DRIFT_IMAGE_BC1 && image.layers == 12);
    for (uint32_t i = 0; i < 24; ++i) {
        assert_int_equal(*(uint8_t *)drift_image_part(&image, i % 2, i / 2).pixels, i);
    }
    drift_image_release(&image);
}

TEST(signed_blocks_have_their_zero_at_128_and_premultiplied_colour_is_made_straight)
{
    test_file file = OLD_DDS(4, 4, WITH_CODE, code("BC4S"));
    TEST_ADD(&file, int8_t, 0, -127, 1, 2, 3, 4, 5, 6);
    EXPECT(&file, BC4, uint8_t, 128, 1, 1, 2, 3, 4, 5, 6);
    file = new_dds(1, 1, 28);
    set_word(&file, DDS_ALPHA_MODE, 2);
    TEST_ADD(&file, uint8_t, 51, 10, 0, 51);
    EXPECT(&file, RGBA8, uint8_t, 255, 50, 0, 51);
}

TEST(every_kind_of_ktx2_pixel_is_read)
{
    test_file file = ktx2(9, 1, 1, 1, "", "");
    TEST_ADD(&file, uint8_t, 7);
    EXPECT(&file, RGBA8, uint8_t, 7, 7, 7, 255);
    file = ktx2(16, 1, 1, 2, "", "");
    TEST_ADD(&file, uint8_t, 7, 8);
    EXPECT(&file, RGBA8, uint8_t, 7, 8, 0, 255);
    file = ktx2(29, 1, 2, 6, "", "");
    TEST_ADD(&file, uint8_t, 1, 2, 3, 4, 5, 6);
    EXPECT(&file, RGBA8, uint8_t, 1, 2, 3, 255, 4, 5, 6, 255);
    file = ktx2(50, 1, 1, 4, "", "");
    TEST_ADD(&file, uint8_t, 1, 2, 3, 4);
    EXPECT(&file, RGBA8, uint8_t, 3, 2, 1, 4);
    file = ktx2(91, 1, 1, 8, "", "");
    TEST_ADD(&file, uint16_t, 0xFFFF, 0x8080, 0, 0x0101);
    EXPECT(&file, RGBA8, uint8_t, 255, 128, 0, 1);
    file = ktx2(97, 1, 1, 8, "", "");
    TEST_ADD(&file, uint16_t, 0xC100, 0x7C00, 0x7E00, 0x0001);
    EXPECT(&file, RGBA32F, float, -2.5f, 65504, 0, 0x1p-24f);
    file = ktx2(106, 1, 1, 12, "", "");
    TEST_ADD(&file, float, 1e9f, NAN, 0.5f);
    EXPECT(&file, RGBA32F, float, 1e9f, 0, 0.5f, 1);
    file = ktx2(122, 1, 1, 4, "", "");
    TEST_ADD(&file, uint32_t, 15 << 6 | (16 << 6 | 32) << 11 | 14u << 27);
    EXPECT(&file, RGBA32F, float, 1, 3, 0.5f, 1);
    file = ktx2(123, 1, 1, 4, "", "");
    TEST_ADD(&file, uint32_t, 256 | 64 << 9 | 1 << 18 | 25u << 27);
    EXPECT(&file, RGBA32F, float, 512, 128, 2, 1);
}

TEST(orientation_and_swizzle_are_applied_and_blocks_stay_blocks_if_they_can)
{
    test_file file = ktx2(16, 2, 2, 8, "KTXorientation", "ru");
    TEST_ADD(&file, uint16_t, 1, 2, 3, 4);
    EXPECT(&file, RGBA8, uint32_t, 0xFF000003, 0xFF000004, 0xFF000001, 0xFF000002);
    file = ktx2(16, 2, 2, 8, "KTXorientation", "ld");
    TEST_ADD(&file, uint16_t, 1, 2, 3, 4);
    EXPECT(&file, RGBA8, uint32_t, 0xFF000002, 0xFF000001, 0xFF000004, 0xFF000003);
    file = ktx2(16, 1, 1, 2, "KTXswizzle", "r10g");
    TEST_ADD(&file, uint8_t, 7, 8);
    EXPECT(&file, RGBA8, uint8_t, 7, 255, 0, 8);
    file = ktx2(139, 1, 1, 8, "KTXswizzle", "rrr1");
    TEST_ADD(&file, uint64_t, 90);
    EXPECT(&file, BC4, uint64_t, 90);
    file = ktx2(139, 1, 1, 8, "KTXswizzle", "111r");
    TEST_ADD(&file, uint64_t, 90);
    EXPECT(&file, RGBA8, uint8_t, 255, 255, 255, 90);
}

TEST(what_only_the_tools_read_says_what_it_is)
{
    static const struct {
        uint32_t format, model, scheme;
        const char *what;
    } cases[] = {{0, 163, 1, "BasisLZ"},
                 {157, 162, 2, "Zstandard"},
                 {157, 162, 3, "zlib"},
                 {0, 166, 0, "UASTC"},
                 {0, 166, 2, "UASTC"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        test_file file = ktx2(cases[i].format, 4, 4, 16, "", "");
        TEST_ADD(&file, uint64_t, 1, 2);
        set_word(&file, KTX2_SCHEME, cases[i].scheme);
        set_word(&file, KTX2_MODEL, cases[i].model);
        expect_refusal(&file, DRIFT_ERROR_UNCONVERTED, cases[i].what);
    }
    static const char *const others[][2] = {
        {"RIFF....WEBPVP8 ", "WebP"}, {"v/1\1....", "OpenEXR"}, {"....ftypavif", "AVIF"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(others); ++i) {
        test_file file = {0};
        test_file_add(&file, others[i][0], strlen(others[i][0]));
        expect_refusal(&file, DRIFT_ERROR_UNCONVERTED, others[i][1]);
    }
}

TEST(the_tools_finish_an_image_from_levels_of_their_own)
{
    test_file file = ktx2(0, 1, 2, 16, "KTXorientation", "ru");
    TEST_ADD(&file, uint64_t, 1, 2);
    set_word(&file, KTX2_MODEL, DRIFT_KTX2_MODEL_UASTC | 2 << 16);
    drift_ktx2 parsed;
    drift_image image;
    drift_error error;
    assert_true(drift_ktx2_parse(&parsed, "a", (drift_bytes){file.bytes, file.size}, NULL));
    assert_false(drift_ktx2_finish(&image, NULL, &parsed, &error));
    parsed.levels[0].bytes = (drift_bytes){(const uint8_t *)"12345678", 8};
    assert_true(drift_ktx2_finish(&image, NULL, &parsed, NULL));
    assert_true(image.srgb);
    assert_memory_equal(image.pixels, "56781234", 8);
    drift_image_release(&image);
}

TEST(damage_and_excess_are_refused_by_name_before_anything_is_allocated)
{
    test_file sound[] = {new_dds(4, 4, 98), ktx2(145, 4, 4, 16, "KTXwriter", "x")};
    for (uint32_t i = 0; i < DRIFT_COUNT(sound); ++i) {
        TEST_ADD(&sound[i], uint64_t, 1, 2);
        EXPECT(&sound[i], BC7, uint64_t, 1, 2);
        for (test_file cut = sound[i]; cut.size-- > 8;) {
            expect_refusal(&cut, DRIFT_ERROR_FORMAT, "truncated");
        }
    }
    static const struct {
        uint32_t file, word, value;
        drift_error_code code;
        const char *part;
    } cases[] = {
        {0, 32, 96, DRIFT_ERROR_UNSUPPORTED, "DXGI format 96"},
        {0, 33, 4, DRIFT_ERROR_UNSUPPORTED, "volume"},
        {0, DDS_LAYERS, UINT32_MAX, DRIFT_ERROR_LIMIT, "limit is 2048"},
        {0, DDS_LEVELS, 4, DRIFT_ERROR_FORMAT, "more mips"},
        {1, KTX2_FORMAT, 144, DRIFT_ERROR_UNSUPPORTED, "Vulkan format 144"},
        {1, KTX2_WIDTH, 20000, DRIFT_ERROR_LIMIT, "20000 x 4"},
        {1, KTX2_WIDTH, 16384, DRIFT_ERROR_FORMAT, "wrong size"},
        {1, KTX2_DEPTH, 2, DRIFT_ERROR_UNSUPPORTED, "volume"},
        {1, KTX2_LEVELS, 99, DRIFT_ERROR_FORMAT, "more mips"},
        {1, KTX2_SCHEME, 9, DRIFT_ERROR_UNSUPPORTED, "scheme 9"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        test_file file = sound[cases[i].file];
        set_word(&file, cases[i].word, cases[i].value);
        expect_refusal(&file, cases[i].code, cases[i].part);
    }
}

static drift_ktx2 save_and_parse(drift_arena *arena, const drift_image *image, drift_bytes *bytes)
{
    const test_path path = test_scratch_path("saved.KTX2");
    drift_ktx2 parsed;
    assert_true(drift_image_save(image, path.text, NULL));
    assert_true(drift_file_read(arena, path.text, bytes, NULL));
    assert_true(drift_ktx2_parse(&parsed, "saved", *bytes, NULL));
    return parsed;
}

TEST(any_image_is_saved_as_ktx2_and_comes_back_the_same)
{
    drift_arena arena = {0};
    for (drift_image_format format = 0; format < DRIFT_IMAGE_FORMAT_COUNT; ++format) {
        const bool cube = format % 2;
        drift_image image = {13, cube ? 13 : 5, format, .levels = 3, cube ? 12 : 2, cube, true};
        assert_true(drift_image_allocate(&image, NULL, NULL));
        for (size_t i = 0; i < drift_image_size(&image); ++i) {
            ((uint8_t *)image.pixels)[i] = (uint8_t)(i % 61);
        }
        drift_bytes bytes;
        const drift_ktx2 parsed = save_and_parse(&arena, &image, &bytes);
        assert_true(parsed.levels[2].bytes.data < parsed.levels[0].bytes.data);
        assert_int_equal(
            (parsed.levels[1].bytes.data - bytes.data) % drift_image_block(format).size, 0);
        drift_image back;
        assert_true(drift_image_decode(&back, NULL, "saved", bytes.data, bytes.size, NULL));
        assert_true(back.format == format && back.cube == cube && back.layers == image.layers);
        assert_int_equal(back.srgb, drift_image_decompressed(format) == DRIFT_IMAGE_RGBA8 &&
                                        drift_image_channels(format) == 4);
        assert_int_equal(drift_image_size(&back), drift_image_size(&image));
        assert_memory_equal(back.pixels, image.pixels, (size_t)drift_image_size(&image));
        drift_error error;
        assert_false(drift_image_save(&image, test_scratch_path("a.png").text, &error));
        assert_contains(error.message, "saved as .ktx2");
        drift_image_release(&back);
        drift_image_release(&image);
    }
    drift_arena_release(&arena);
}

TEST(public_files_are_saved_with_the_descriptors_and_levels_that_khronos_gave_them)
{
    static const char *const names[] = {"arraytex_7_mipmap_reference_u",
                                        "data1_BC1_RGBA_SRGB_BLOCK_2D",
                                        "data1_BC7_UNORM_BLOCK_2D",
                                        "output_R8G8B8A8_SRGB_2D_UASTC_to_bc3",
                                        "output_R8G8B8A8_SRGB_2D_UASTC_to_bc5",
                                        "texturearray_astc_8x8_unorm",
                                        "texturearray_etc2_unorm",
                                        "valid_R8G8B8A8_SRGB_CUBE_ARRAY_MIP"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        char name[96];
        snprintf(name, sizeof(name), "textures/ktx2/%s.ktx2", names[i]);
        const test_path path = test_data_path(name);
        drift_arena arena = {0};
        drift_bytes bytes[2];
        drift_ktx2 theirs;
        drift_image image;
        assert_true(drift_file_read(&arena, path.text, &bytes[0], NULL));
        assert_true(drift_ktx2_parse(&theirs, name, bytes[0], NULL));
        assert_true(drift_ktx2_finish(&image, NULL, &theirs, NULL));
        const drift_ktx2 ours = save_and_parse(&arena, &image, &bytes[1]);
        assert_memory_equal(bytes[0].data, bytes[1].data, 4 * 15); // up to the keys' length
        assert_memory_equal(ours.descriptor.data, theirs.descriptor.data, theirs.descriptor.size);
        for (uint32_t level = 0; level < image.levels; ++level) {
            assert_memory_equal(ours.levels[level].bytes.data, theirs.levels[level].bytes.data,
                                theirs.levels[level].bytes.size);
        }
        drift_image_release(&image);
        drift_arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_reach_255_and_24_bits_are_opaque),
        cmocka_unit_test(padded_rows_do_not_shear_whether_or_not_the_pitch_is_right),
        cmocka_unit_test(a_dds_cube_array_is_put_in_the_order_of_levels),
        cmocka_unit_test(
            signed_blocks_have_their_zero_at_128_and_premultiplied_colour_is_made_straight),
        cmocka_unit_test(every_kind_of_ktx2_pixel_is_read),
        cmocka_unit_test(orientation_and_swizzle_are_applied_and_blocks_stay_blocks_if_they_can),
        cmocka_unit_test(what_only_the_tools_read_says_what_it_is),
        cmocka_unit_test(the_tools_finish_an_image_from_levels_of_their_own),
        cmocka_unit_test(damage_and_excess_are_refused_by_name_before_anything_is_allocated),
        cmocka_unit_test(any_image_is_saved_as_ktx2_and_comes_back_the_same),
        cmocka_unit_test(
            public_files_are_saved_with_the_descriptors_and_levels_that_khronos_gave_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
