// TGA, BMP, WebP, AVIF and OpenEXR.
#include "bake/pictures.h"

#if DRIFT_WITH_AVIF
#include <avif/avif.h>
#endif
#if DRIFT_WITH_WEBP
#include <webp/encode.h>
#endif

#define RED 255, 0, 0, 255
#define GREEN 0, 255, 0, 255
#define BLUE 0, 0, 255, 255
#define WHITE 255, 255, 255, 255

// Two by two, as are the files that follow.
static const uint8_t corners[] = {RED, GREEN, BLUE, WHITE};
static const uint8_t faded[] = {255, 0, 0, 10, 0, 255, 0, 20, 0, 0, 255, 30, WHITE};

static test_file tga(uint8_t type, uint8_t depth, uint8_t flags)
{
    const bool indexed = type % 8 == 1;
    test_file file = {0};
    TEST_ADD(&file, uint8_t, 1, indexed, type, 5, 0, indexed ? 4 : 0, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0,
             depth, flags, '!');
    if (indexed) {
        TEST_ADD(&file, uint8_t, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255);
    }
    return file;
}

TEST(tga_is_read_from_any_corner_and_at_any_depth)
{
    test_file file = tga(2, 24, 0);
    TEST_ADD(&file, uint8_t, 255, 0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0);
    expect_picture("A.TGA", &file, corners, sizeof(corners));
    expect_no_picture_when_cut("a.tga", file);
    file = tga(2, 32, 0x38);
    TEST_ADD(&file, uint32_t, 0x1400FF00, 0x0AFF0000, 0xFFFFFFFF, 0x1E0000FF);
    expect_picture("a.tga", &file, faded, sizeof(faded));
    file = tga(2, 16, 0x20);
    TEST_ADD(&file, uint16_t, 0x7C00, 0x3E0, 0x1F, 0xFFFF);
    expect_picture("a.tga", &file, corners, sizeof(corners));
    file = tga(1, 8, 0x20);
    TEST_ADD(&file, uint8_t, 5, 6, 7, 8);
    expect_picture("a.tga", &file, corners, sizeof(corners));
    file.bytes[file.size - 1] = 9;
    expect_no_picture("a.tga", &file, "damaged");
}

TEST(a_tga_run_may_cross_rows)
{
    test_file file = tga(11, 8, 0x20);
    TEST_ADD(&file, uint8_t, 0x82, 7, 0, 255);
    expect_picture("a.tga", &file,
                   (const uint8_t[]){7, 7, 7, 255, 7, 7, 7, 255, 7, 7, 7, 255, WHITE}, 16);
    expect_no_picture_when_cut("a.tga", file);
    file.bytes[13] = 255;
    expect_no_picture("a.tga", &file, "65282 x 2");
}

TEST(tga_is_known_by_its_name_or_its_footer)
{
    test_file file = tga(2, 32, 0x20); // with an alpha that was never set
    TEST_ADD(&file, uint32_t, 0xFF0000, 0xFF00, 0xFF, 0xFFFFFF);
    expect_no_picture("image 3", &file, "not a PNG");
    test_file_add(&file, "\0\0\0\0\0\0\0\0TRUEVISION-XFILE.", 26);
    expect_picture("image 3", &file, corners, sizeof(corners));
    file = test_png_pixel(255, 0, 0);
    expect_picture("a.tga", &file, corners, 4);
}

// `extra` is the size of the masks or the palette, which are to be added.
static test_file bmp(int32_t height, uint32_t depth, uint32_t compression, uint32_t extra)
{
    test_file file = {0};
    test_file_add(&file, "BM", 2);
    TEST_ADD(&file, uint32_t, 0, 0, 54 + extra, 40, 2, (uint32_t)height, depth << 16 | 1,
             compression, 0, 0, 0, 0, 0);
    if (depth <= 8) {
        TEST_ADD(&file, uint32_t, 0xFF0000, 0xFF00, 0xFF, 0xFFFFFF);
    }
    return file;
}

TEST(bmp_is_read_either_way_up_and_at_any_depth)
{
    test_file file = bmp(2, 24, 0, 0);
    TEST_ADD(&file, uint8_t, 255, 0, 0, 255, 255, 255, 9, 9, 0, 0, 255, 0, 255, 0);
    expect_picture("a.bmp", &file, corners, sizeof(corners));
    expect_no_picture_when_cut("a.bmp", file);
    file = bmp(-2, 32, 0, 0);
    TEST_ADD(&file, uint32_t, 0xFF0000, 0xFF00, 0xFF, 0xFFFFFF);
    expect_picture("a.bmp", &file, corners, sizeof(corners));
    file = bmp(-2, 32, 6, 16);
    TEST_ADD(&file, uint32_t, 0xFF, 0xFF00, 0xFF0000, 0xFF000000);
    test_file_add(&file, faded, sizeof(faded));
    expect_picture("a.bmp", &file, faded, sizeof(faded));
    file = bmp(-2, 16, 3, 12);
    TEST_ADD(&file, uint32_t, 0xF800, 0x7E0, 0x1F, 0x07E0F800, 0xFFFF001F);
    expect_picture("a.bmp", &file, corners, sizeof(corners));
    file = bmp(2, 4, 0, 16);
    TEST_ADD(&file, uint32_t, 0x23, 0x01);
    expect_picture("a.bmp", &file, corners, sizeof(corners));
    file = bmp(2, 1, 0, 16);
    TEST_ADD(&file, uint32_t, 0x80, 0x40);
    expect_picture("a.bmp", &file, (const uint8_t[]){RED, GREEN, GREEN, RED}, 16);
    file = bmp(INT32_MIN, 24, 0, 0);
    expect_no_picture("a.bmp", &file, "each side must be");
    file = bmp(2, 24, 4, 0);
    expect_no_picture("a.bmp", &file, "save it as a PNG");
}

TEST(bmp_may_be_in_runs)
{
    test_file file = bmp(2, 8, 1, 16);
    TEST_ADD(&file, uint8_t, 0, 3, 2, 3, 3, 0, 0, 0, 1, 0, 1, 1, 0, 1);
    expect_picture("a.bmp", &file, corners, sizeof(corners));
    expect_no_picture_when_cut("a.bmp", file);
    file = bmp(2, 4, 2, 16);
    TEST_ADD(&file, uint8_t, 2, 0x23, 0, 0, 0, 2, 1, 0, 1, 0x10, 0, 1);
    expect_picture("a.bmp", &file, (const uint8_t[]){0, 0, 0, 0, GREEN, BLUE, WHITE}, 16);
}

#if DRIFT_WITH_WEBP
TEST(webp_keeps_its_alpha)
{
    uint8_t *bytes = NULL;
    const size_t size = WebPEncodeLosslessRGBA(faded, 2, 2, 8, &bytes);
    test_file file = {0};
    test_file_add(&file, bytes, size);
    WebPFree(bytes);
    expect_picture("a.webp", &file, faded, sizeof(faded));
    file.size -= 8;
    expect_no_picture("a.webp", &file, "the WebP image is");
}
#endif

#if DRIFT_WITH_AVIF
TEST(avif_keeps_its_alpha)
{
    avifImage *picture = avifImageCreate(2, 2, 8, AVIF_PIXEL_FORMAT_YUV444);
    picture->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_IDENTITY;
    avifRGBImage pixels;
    avifRGBImageSetDefaults(&pixels, picture);
    pixels.pixels = (uint8_t *)faded;
    pixels.rowBytes = 8;
    assert_int_equal(avifImageRGBToYUV(picture, &pixels), AVIF_RESULT_OK);
    avifEncoder *encoder = avifEncoderCreate();
    encoder->minQuantizer = encoder->maxQuantizer = AVIF_QUANTIZER_LOSSLESS;
    avifRWData bytes = AVIF_DATA_EMPTY;
    assert_int_equal(avifEncoderWrite(encoder, picture, &bytes), AVIF_RESULT_OK);
    test_file file = {0};
    test_file_add(&file, bytes.data, bytes.size);
    avifRWDataFree(&bytes);
    avifEncoderDestroy(encoder);
    avifImageDestroy(picture);
    expect_picture("a.avif", &file, faded, sizeof(faded));
    file.size -= 8;
    expect_no_picture("a.avif", &file, "the AVIF image cannot be decoded");
}
#endif

#if DRIFT_WITH_TINYEXR
typedef struct exr_desc {
    const char *layer;
    int32_t last_row;
    uint8_t compression, line_order;
    bool tiled;
} exr_desc;

static void add_attribute(test_file *file, const char *name, const char *type, const void *value,
                          size_t size)
{
    test_file_add(file, name, strlen(name) + 1);
    test_file_add(file, type, strlen(type) + 1);
    TEST_ADD(file, uint32_t, (uint32_t)size);
    test_file_add(file, value, size);
}

// One pixel across and two down, in rows or in tiles of one pixel. Its blue is a half.
static test_file exr(exr_desc desc)
{
    test_file channels = {0};
    for (const char *letter = "BGR"; *letter; ++letter) {
        test_file_add(&channels, desc.layer, strlen(desc.layer));
        TEST_ADD(&channels, char, *letter, 0);
        TEST_ADD(&channels, uint32_t, *letter == 'B' ? 1 : 2, 0, 1, 1);
    }
    const int32_t window[] = {0, 0, 0, desc.last_row};
    test_file file = {0};
    TEST_ADD(&file, uint32_t, 20000630, desc.tiled ? 0x202 : 2);
    add_attribute(&file, "channels", "chlist", channels.bytes, channels.size + 1);
    add_attribute(&file, "compression", "compression", &desc.compression, 1);
    add_attribute(&file, "dataWindow", "box2i", window, sizeof(window));
    add_attribute(&file, "displayWindow", "box2i", window, sizeof(window));
    add_attribute(&file, "lineOrder", "lineOrder", &desc.line_order, 1);
    add_attribute(&file, "pixelAspectRatio", "float", &(float){1}, 4);
    add_attribute(&file, "screenWindowCenter", "v2f", (const float[]){0, 0}, 8);
    add_attribute(&file, "screenWindowWidth", "float", &(float){1}, 4);
    if (desc.tiled) {
        add_attribute(&file, "tiles", "tiledesc", (const uint32_t[]){1, 1, 0}, 9);
    }
    TEST_ADD(&file, uint8_t, 0);
    const uint64_t first = file.size + 16;
    const uint64_t second = first + (desc.tiled ? 30 : 18);
    TEST_ADD(&file, uint64_t, desc.line_order ? second : first, desc.line_order ? first : second);
    for (uint32_t i = 0; i < 2; ++i) {
        const uint32_t row = i ^ desc.line_order;
        if (desc.tiled) {
            TEST_ADD(&file, uint32_t, 0, row, 0, 0, 10);
        } else {
            TEST_ADD(&file, uint32_t, row, 10);
        }
        TEST_ADD(&file, uint16_t, row ? 0x7C00 : 0x3800);
        TEST_ADD(&file, float, row ? NAN : 2, row ? -1 : 1e6f);
    }
    return file;
}

TEST(exr_gives_finite_light_however_it_is_laid_out)
{
    static const float light[] = {1e6f, 2, 0.5f, 1, 0, 0, 65504, 1};
    static const exr_desc descs[] = {{"", .last_row = 1},
                                     {"", .last_row = 1, .line_order = 1},
                                     {"", .last_row = 1, .tiled = true},
                                     {"View.Combined.", .last_row = 1}};
    for (uint32_t i = 0; i < DRIFT_COUNT(descs); ++i) {
        const test_file file = exr(descs[i]);
        expect_picture("a.exr", &file, light, sizeof(light));
        expect_no_picture_when_cut("a.exr", file);
    }
}

TEST(exr_is_refused_with_the_cause)
{
    test_file file = exr((exr_desc){"", .last_row = 1, .compression = 8});
    expect_no_picture("a.exr", &file, "save it with ZIP or PIZ");
    file = exr((exr_desc){"", .last_row = INT32_MAX});
    expect_no_picture("a.exr", &file, "each side must be");
    file = exr((exr_desc){"X", .last_row = 1});
    expect_no_picture("a.exr", &file, "needs R, G and B");
}

// Its rings are at about a thousand, on a ground of a half with a square of 1.
TEST(the_public_exr_keeps_its_range)
{
    drift_image image = public_picture("env/BrightRings.exr");
    const drift_vec4 *pixels = image.pixels;
    float brightest = 0;
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        brightest = drift_max(brightest, pixels[i].x);
    }
    assert_near(pixels[0].y, 0.5, 0);
    assert_near(brightest, 1000, 50);
    drift_image_release(&image);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tga_is_read_from_any_corner_and_at_any_depth),
        cmocka_unit_test(a_tga_run_may_cross_rows),
        cmocka_unit_test(tga_is_known_by_its_name_or_its_footer),
        cmocka_unit_test(bmp_is_read_either_way_up_and_at_any_depth),
        cmocka_unit_test(bmp_may_be_in_runs),
#if DRIFT_WITH_WEBP
        cmocka_unit_test(webp_keeps_its_alpha),
#endif
#if DRIFT_WITH_AVIF
        cmocka_unit_test(avif_keeps_its_alpha),
#endif
#if DRIFT_WITH_TINYEXR
        cmocka_unit_test(exr_gives_finite_light_however_it_is_laid_out),
        cmocka_unit_test(exr_is_refused_with_the_cause),
        cmocka_unit_test(the_public_exr_keeps_its_range),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
