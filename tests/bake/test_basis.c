// KTX2 files that only the tools read, put together from the specifications.
#include "bake/pictures.h"
#include "tools/bake/textures/basis.h"

#if DRIFT_WITH_ZLIB
#include <zlib.h>
#endif
#if DRIFT_WITH_ZSTD
#include <zstd.h>
#endif

enum {
    RGBA8_FORMAT = 37,
    RGB = 0,
    RGBA = 3,
    ETC1S_RRR = 3,
    ETC1S_GGG = 4,
    ETC1S_AAA = 15,
    HISTORY = 3, // among the symbols of selectors, as is the next
    SELECTOR_RUN = 7,
};

typedef struct texture {
    uint32_t format, model, scheme;
    uint32_t width, height, layers;
    uint32_t samples, channels[2];
    uint64_t inflated_size;
    test_file global_data, level;
} texture;

static test_file ktx2(const texture *from)
{
    const uint32_t descriptor_size = 28 + 16 * from->samples;
    const uint64_t global_start = 104 + descriptor_size;
    test_file file = {0};
    test_file_add(&file, DRIFT_KTX2_MARK, 12);
    TEST_ADD(&file, uint32_t, from->format, 1, from->width, from->height, 0, from->layers, 1, 1,
             from->scheme, 104, descriptor_size, 0, 0);
    TEST_ADD(&file, uint64_t, global_start, from->global_data.size,
             global_start + from->global_data.size, from->level.size, from->inflated_size);
    TEST_ADD(&file, uint32_t, descriptor_size, 0, (descriptor_size - 4) << 16 | 2,
             0x10100 | from->model, 0x303, 0, 0);
    for (uint32_t i = 0; i < from->samples; ++i) {
        TEST_ADD(&file, uint32_t, from->channels[i] << 24 | 63 << 16 | 64 * i, 0, 0, UINT32_MAX);
    }
    test_file_add(&file, from->global_data.bytes, from->global_data.size);
    test_file_add(&file, from->level.bytes, from->level.size);
    return file;
}

static void set_bits(uint8_t *bytes, size_t at, uint32_t count, uint32_t value)
{
    for (uint32_t i = 0; i < count; ++i, ++at) {
        bytes[at / 8] = (uint8_t)((bytes[at / 8] & ~(1u << at % 8)) | (value >> i & 1) << at % 8);
    }
}

// The sums are of what Binomial's transcoder makes of the same blocks, laid out 30 to a row.
TEST(every_uastc_mode_and_pattern_decodes_as_the_reference_does)
{
    static const struct {
        uint32_t sum;
        uint8_t code, code_bits, pattern_start, pattern_bits, patterns;
    } modes[] = {
        {0xB0DF32A7, 0x01, 4, 0, 0, 1},   {0x10161A6C, 0x35, 6, 0, 0, 1},
        {0x53C76755, 0x1D, 5, 20, 5, 30}, {0xF5FA7CE4, 0x03, 5, 20, 4, 11},
        {0x61121AB9, 0x13, 5, 20, 5, 30}, {0x54E3FC49, 0x0B, 5, 0, 0, 1},
        {0x5298035D, 0x1B, 5, 0, 0, 1},   {0x10B64AA8, 0x07, 5, 20, 5, 19},
        {0x4958D3D0, 0x17, 5, 0, 0, 1},   {0xE5E7AA9A, 0x0F, 5, 28, 5, 30},
        {0xB9DD0D10, 0x02, 3, 0, 0, 1},   {0xF40A529B, 0x00, 2, 0, 0, 1},
        {0xB7E402DC, 0x06, 3, 0, 0, 1},   {0x9E8C066B, 0x1F, 5, 0, 0, 1},
        {0x07E827B5, 0x0D, 5, 0, 0, 1},   {0xF7584661, 0x05, 7, 0, 0, 1},
        {0x2AE27DAF, 0x15, 6, 29, 5, 30}, {0x8702B686, 0x25, 6, 0, 0, 1},
        {0x7F71BDC1, 0x09, 4, 0, 0, 1},
    };
    uint32_t random = 1;
    for (uint32_t number = 0; number < DRIFT_COUNT(modes); ++number) {
        texture row = {0,           DRIFT_KTX2_MODEL_UASTC, .width = 120,
                       .height = 4, .samples = 1,           .channels = {RGBA}};
        for (uint32_t i = 0; i < 30 * 16; ++i) {
            random = random * 1664525 + 1013904223;
            TEST_ADD(&row.level, uint8_t, (uint8_t)(random >> 24));
        }
        for (uint32_t i = 0; i < 30; ++i) {
            set_bits(row.level.bytes, 128 * i, modes[number].code_bits, modes[number].code);
            set_bits(row.level.bytes, 128 * i + modes[number].pattern_start,
                     modes[number].pattern_bits, i % modes[number].patterns);
        }
        const test_file file = ktx2(&row);
        drift_image image = decode_picture("a.ktx2", &file);
        uint32_t sum = 0;
        for (size_t i = 0; i < drift_image_size(&image); ++i) {
            sum = 31 * sum + ((const uint8_t *)image.pixels)[i];
        }
        assert_int_equal(sum, modes[number].sum);
        drift_image_release(&image);
    }
}

// Two layers of one texel: (1, 2, 3, 4) and (5, 6, 7, 8).
static texture solid_uastc(uint32_t channel)
{
    texture solid = {0,           DRIFT_KTX2_MODEL_UASTC, .width = 1,           .height = 1,
                     .layers = 2, .samples = 1,           .channels = {channel}};
    TEST_ADD(&solid.level, uint64_t, 0x04030201ull << 5 | 0x17, 0, 0x08070605ull << 5 | 0x17, 0);
    return solid;
}

TEST(the_descriptor_says_which_channels_uastc_has)
{
    static const struct {
        uint32_t channel;
        uint8_t pixels[8];
    } cases[] = {{RGB, {1, 2, 3, 255, 5, 6, 7, 255}},
                 {RGBA, {1, 2, 3, 4, 5, 6, 7, 8}},
                 {4, {1, 1, 1, 255, 5, 5, 5, 255}},
                 {5, {1, 4, 0, 255, 5, 8, 0, 255}},
                 {6, {1, 2, 0, 255, 5, 6, 0, 255}}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const texture solid = solid_uastc(cases[i].channel);
        const test_file file = ktx2(&solid);
        expect_picture("a.ktx2", &file, cases[i].pixels, sizeof(cases[i].pixels));
    }
}

TEST(a_reserved_uastc_mode_or_pattern_is_refused)
{
    texture solid = solid_uastc(RGBA);
    solid.level.bytes[16] = 0x45;
    test_file file = ktx2(&solid);
    expect_no_picture("a.ktx2", &file, "damaged UASTC block");
    set_bits(solid.level.bytes, 128, 25, 30 << 20 | 0x1D);
    file = ktx2(&solid);
    expect_no_picture("a.ktx2", &file, "damaged UASTC block");
}

typedef struct stream {
    test_file *file;
    size_t at; // in bits
} stream;

static stream stream_after(test_file *file)
{
    return (stream){file, 8 * file->size};
}

static void put(stream *to, uint32_t count, uint32_t value)
{
    set_bits(to->file->bytes, to->at, count, value);
    to->at += count;
    to->file->size = (to->at + 7) / 8;
}

// Every code has so many bits, so each symbol is its own code.
static void put_table(stream *to, uint32_t bits)
{
    static const uint8_t order[] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                    11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    put(to, 14, 1u << bits);
    put(to, 5, DRIFT_COUNT(order));
    for (uint32_t i = 0; i < DRIFT_COUNT(order); ++i) {
        put(to, 3, order[i] == bits);
    }
    for (uint32_t i = 0; i < 1u << bits; ++i) {
        put(to, 1, 0);
    }
}

static void put_symbol(stream *to, uint32_t bits, uint32_t symbol)
{
    while (bits-- > 0) {
        put(to, 1, symbol >> bits);
    }
}

// Greys of 4, 16 and 28, with the contrasts 0, 1 and 2; and selectors that are all dark, all light
// and a ramp. `ends` is where each of the three sections stops.
static void put_books(test_file *file, uint32_t ends[3])
{
    stream to = stream_after(file);
    for (uint32_t i = 0; i < 4; ++i) {
        put_table(&to, i < 3 ? 5 : 3);
    }
    put(&to, 1, 1);
    for (uint32_t i = 0; i < 3; ++i) {
        put_symbol(&to, 3, i > 0);
        put_symbol(&to, 5, i > 0 ? 12 : 20);
    }
    ends[0] = (uint32_t)file->size;
    to = stream_after(file);
    put(&to, 3, 4);
    put(&to, 32, 0);
    put(&to, 32, UINT32_MAX);
    put(&to, 32, 0xE4E4E4E4);
    ends[1] = (uint32_t)file->size;
    to = stream_after(file);
    put_table(&to, 9);
    put_table(&to, 2);
    put_table(&to, 3);
    put_table(&to, 6);
    put(&to, 13, 4);
    ends[2] = (uint32_t)file->size;
}

static void put_block(stream *to, uint32_t endpoint_step, uint32_t selector)
{
    put_symbol(to, 2, endpoint_step);
    put_symbol(to, 3, selector);
}

// Of eight blocks by two, with a run of predictions, and selectors from the history and in a run.
static void put_slice(test_file *level, uint32_t first_endpoint)
{
    static const uint8_t later_steps[] = {2, 1, 1, 2};
    stream to = stream_after(level);
    put_symbol(&to, 9, 3 | 3 << 2 | 1 << 4 | 2 << 6); // step, step, above, and above left
    put_block(&to, first_endpoint, 2);
    put_block(&to, 1, 1);
    put_symbol(&to, 9, 256); // the same three more times
    put(&to, 5, 0);
    put_block(&to, 1, HISTORY + 2);
    put_block(&to, 2, HISTORY + 1);
    put_block(&to, later_steps[0], SELECTOR_RUN);
    put_symbol(&to, 6, 11 - 3);
    for (uint32_t i = 1; i < DRIFT_COUNT(later_steps); ++i) {
        put_symbol(&to, 2, later_steps[i]);
    }
    put_symbol(&to, 3, HISTORY + 3);
}

static uint8_t slice_level(uint32_t first_endpoint, uint32_t x, uint32_t y)
{
    static const uint8_t endpoints[2][4] = {{0, 1, 2, 1}, {0, 0, 2, 2}};
    static const bool light[2][8] = {{[1] = true}, {[7] = true}};
    static const uint8_t levels[3][4] = {
        {25, 31, 35, 41}, {115, 127, 137, 149}, {202, 222, 240, 255}};
    return levels[(first_endpoint + endpoints[y / 4][x / 4 % 4]) % 3]
                 [light[y / 4][x / 4] ? 3 : x % 4];
}

// Two layers of two slices each, which start from the endpoints 0 and 1, and 1 and 2.
static texture small_etc1s(uint32_t first_channel, uint32_t second_channel)
{
    texture made = {0,
                    DRIFT_KTX2_MODEL_ETC1S,
                    DRIFT_KTX2_BASIS_LZ,
                    30,
                    7,
                    2,
                    2,
                    .channels = {first_channel, second_channel}};
    test_file books = {0};
    uint32_t ends[3];
    put_books(&books, ends);
    TEST_ADD(&made.global_data, uint32_t, 3 << 16 | 3, ends[0], ends[1] - ends[0],
             ends[2] - ends[1], 0);
    for (uint32_t layer = 0; layer < 2; ++layer) {
        TEST_ADD(&made.global_data, uint32_t, 0);
        for (uint32_t slice = 0; slice < 2; ++slice) {
            const uint32_t start = (uint32_t)made.level.size;
            put_slice(&made.level, layer + slice);
            TEST_ADD(&made.global_data, uint32_t, start, (uint32_t)made.level.size - start);
        }
    }
    test_file_add(&made.global_data, books.bytes, books.size);
    return made;
}

TEST(etc1s_has_layers_and_a_second_slice_of_alpha_or_green)
{
    drift_texel with_alpha[2 * 30 * 7];
    drift_texel with_green[2 * 30 * 7];
    for (uint32_t i = 0; i < DRIFT_COUNT(with_alpha); ++i) {
        const uint8_t first = slice_level(i / (30 * 7), i % 30, i / 30 % 7);
        const uint8_t second = slice_level(i / (30 * 7) + 1, i % 30, i / 30 % 7);
        with_alpha[i] = (drift_texel){{first, first, first, second}};
        with_green[i] = (drift_texel){{first, second, 0, 255}};
    }
    texture small = small_etc1s(RGB, ETC1S_AAA);
    test_file file = ktx2(&small);
    expect_picture("a.ktx2", &file, with_alpha, sizeof(with_alpha));
    small = small_etc1s(ETC1S_RRR, ETC1S_GGG);
    file = ktx2(&small);
    expect_picture("a.ktx2", &file, with_green, sizeof(with_green));
}

TEST(damaged_etc1s_is_refused)
{
    static const struct {
        size_t at; // in the global data
        uint8_t value;
        const char *why;
    } cases[] = {{0, 0, "codebooks"},   {2, 200, "codebooks"}, {7, 1, "codebooks"},
                 {20, 2, "is a video"}, {24, 200, "slice"},    {28, 5, "slice"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        texture small = small_etc1s(RGB, ETC1S_AAA);
        small.global_data.bytes[cases[i].at] = cases[i].value;
        const test_file file = ktx2(&small);
        expect_no_picture("a.ktx2", &file, cases[i].why);
    }
    texture small = small_etc1s(RGB, ETC1S_AAA);
    expect_no_picture_when_cut("a.ktx2", ktx2(&small));
    small.level.bytes[0] = 0; // the first block takes after the one to its left
    small.level.bytes[1] = 0;
    test_file file = ktx2(&small);
    expect_no_picture("a.ktx2", &file, "slice");
    small.width = 20000;
    file = ktx2(&small);
    expect_no_picture("a.ktx2", &file, "20000 x 7");
}

#if DRIFT_WITH_ZLIB && DRIFT_WITH_ZSTD
static texture supercompressed(uint32_t scheme, const uint8_t *pixels, size_t size)
{
    texture made = {RGBA8_FORMAT, 1, scheme, 2, 1, .inflated_size = 8};
    uLongf room = sizeof(made.level.bytes);
    if (scheme == DRIFT_KTX2_ZLIB) {
        assert_int_equal(compress(made.level.bytes, &room, pixels, size), Z_OK);
    } else {
        room = ZSTD_compress(made.level.bytes, room, pixels, size, 1);
    }
    made.level.size = room;
    return made;
}

TEST(a_level_is_inflated_to_just_its_size)
{
    static const uint8_t pixels[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (uint32_t scheme = DRIFT_KTX2_ZSTANDARD; scheme <= DRIFT_KTX2_ZLIB; ++scheme) {
        for (size_t size = 7; size <= 9; ++size) {
            const texture made = supercompressed(scheme, pixels, size);
            const test_file file = ktx2(&made);
            if (size == 8) {
                expect_picture("a.ktx2", &file, pixels, size);
            } else {
                expect_no_picture("a.ktx2", &file, "damaged compressed level");
            }
        }
        texture huge = supercompressed(scheme, pixels, 8);
        huge.width = huge.height = 16384;
        huge.inflated_size = 4ull * 16384 * 16384;
        const test_file file = ktx2(&huge);
        test_allocator counter;
        test_allocator_start(&counter);
        assert_false(drift_tools_decode_image(&(drift_image){0}, &counter.allocator, "a.ktx2",
                                              (drift_bytes){file.bytes, file.size},
                                              &(drift_error){0}));
        assert_int_equal(counter.allocations, 0);
    }
}

TEST(the_two_kinds_of_basis_agree_on_public_pictures)
{
    static const struct {
        const char *first, *second;
        double decibels;
    } pairs[] = {
        {"textures/ktx2/color_grid_basis.ktx2", "textures/ktx2/color_grid_uastc_zstd.ktx2", 33},
        {"textures/ktx2/ktx_document_basis.ktx2",
         "textures/ktx2/ktx_document_uastc_rdo4_zstd5.ktx2", 40},
        {"textures/ktx2/valid_R8G8B8A8_SRGB_2D_UASTC.ktx2",
         "textures/ktx2/output_R8G8B8A8_SRGB_2D_UASTC_to_bc7.ktx2", 50},
        {"textures/ktx2/valid_R8G8B8A8_SRGB_2D_UASTC.ktx2",
         "textures/ktx2/output_R8G8B8A8_SRGB_2D_UASTC_to_bc3.ktx2", 39},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(pairs); ++i) {
        drift_image first = public_picture(pairs[i].first);
        drift_image second = public_picture(pairs[i].second);
        assert_true(peak_signal_to_noise(&first, &second, 4) > pairs[i].decibels);
        drift_image_release(&first);
        drift_image_release(&second);
    }
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_uastc_mode_and_pattern_decodes_as_the_reference_does),
        cmocka_unit_test(the_descriptor_says_which_channels_uastc_has),
        cmocka_unit_test(a_reserved_uastc_mode_or_pattern_is_refused),
        cmocka_unit_test(etc1s_has_layers_and_a_second_slice_of_alpha_or_green),
        cmocka_unit_test(damaged_etc1s_is_refused),
#if DRIFT_WITH_ZLIB && DRIFT_WITH_ZSTD
        cmocka_unit_test(a_level_is_inflated_to_just_its_size),
        cmocka_unit_test(the_two_kinds_of_basis_agree_on_public_pictures),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
