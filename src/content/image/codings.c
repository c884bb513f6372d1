#include "content/image/codings.h"

#include "content/image/blocks/blocks.h"
#include "content/image/parts.h"

#define LARGEST_HALF 65504.0f

enum {
    FIRST_VULKAN_ASTC = 157, // each footprint, and then its sRGB twin
    ASTC_FOOTPRINTS = DRIFT_IMAGE_ASTC_12X12 - DRIFT_IMAGE_ASTC_4X4 + 1,
};

// Each pair is a format's number and its sRGB twin's; 0 where there is none.
typedef struct known_coding {
    uint8_t vulkan[2], dxgi[2];
    uint8_t kind, format, size;
    uint32_t masks[4];
} known_coding;

#define BLOCKS(name) DRIFT_CODING_PLAIN, DRIFT_IMAGE_##name, .size = 0
#define SIGNED(name) DRIFT_CODING_SIGNED, DRIFT_IMAGE_##name, .size = 0
#define MASKS(bytes, ...) DRIFT_CODING_MASKS, DRIFT_IMAGE_RGBA8, bytes, .masks = {__VA_ARGS__}
#define SHORTS(bytes) DRIFT_CODING_SHORTS, DRIFT_IMAGE_RGBA8, .size = bytes
#define LIGHT(kind, bytes) DRIFT_CODING_##kind, DRIFT_IMAGE_RGBA32F, .size = bytes

// The first of each image format is the one that is written.
static const known_coding known[] = {
    {{37, 43}, {28, 29}, BLOCKS(RGBA8)},
    {{109}, {2}, LIGHT(FLOATS, 16)},
    {{133, 134}, {71, 72}, BLOCKS(BC1)},
    {{131, 132}, {70}, BLOCKS(BC1)},
    {{135, 136}, {74, 75}, BLOCKS(BC2)},
    {{137, 138}, {77, 78}, BLOCKS(BC3)},
    {{139}, {80}, BLOCKS(BC4)},
    {{141}, {83}, BLOCKS(BC5)},
    {{143}, {95}, BLOCKS(BC6H)},
    {{145, 146}, {98, 99}, BLOCKS(BC7)},
    {{147, 148}, {0}, BLOCKS(ETC2_RGB)},
    {{149, 150}, {0}, BLOCKS(ETC2_RGB_A1)},
    {{151, 152}, {0}, BLOCKS(ETC2_RGBA)},
    {{153}, {0}, BLOCKS(EAC_R)},
    {{155}, {0}, BLOCKS(EAC_RG)},
    {{140}, {81}, SIGNED(BC4)},
    {{142}, {84}, SIGNED(BC5)},
    // Direct3D's typeless ones.
    {{0}, {27}, BLOCKS(RGBA8)},
    {{0}, {73}, BLOCKS(BC2)},
    {{0}, {76}, BLOCKS(BC3)},
    {{0}, {79}, BLOCKS(BC4)},
    {{0}, {82}, BLOCKS(BC5)},
    {{0}, {94}, BLOCKS(BC6H)},
    {{0}, {97}, BLOCKS(BC7)},

    {{9, 15}, {61}, MASKS(1, 0xFF)},
    {{0}, {65}, MASKS(1, 0, 0, 0, 0xFF)},
    {{16, 22}, {49}, MASKS(2, 0xFF, 0xFF00)},
    {{23, 29}, {0}, MASKS(3, 0xFF, 0xFF00, 0xFF0000)},
    {{30, 36}, {0}, MASKS(3, 0xFF0000, 0xFF00, 0xFF)},
    {{44, 50}, {87, 91}, MASKS(4, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)},
    {{0}, {88, 93}, MASKS(4, 0xFF0000, 0xFF00, 0xFF)},
    {{4}, {85}, MASKS(2, 0xF800, 0x7E0, 0x1F)},
    {{8}, {86}, MASKS(2, 0x7C00, 0x3E0, 0x1F, 0x8000)},
    {{0}, {115}, MASKS(2, 0xF00, 0xF0, 0xF, 0xF000)},
    {{64}, {24}, MASKS(4, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000)},
    {{70}, {56}, SHORTS(2)},
    {{77}, {35}, SHORTS(4)},
    {{84}, {0}, SHORTS(6)},
    {{91}, {11}, SHORTS(8)},
    {{76}, {54}, LIGHT(HALVES, 2)},
    {{83}, {34}, LIGHT(HALVES, 4)},
    {{90}, {0}, LIGHT(HALVES, 6)},
    {{97}, {10}, LIGHT(HALVES, 8)},
    {{100}, {41}, LIGHT(FLOATS, 4)},
    {{103}, {16}, LIGHT(FLOATS, 8)},
    {{106}, {6}, LIGHT(FLOATS, 12)},
    {{122}, {26}, LIGHT(SMALL_FLOATS, 4)},
    {{123}, {67}, LIGHT(SHARED_EXPONENT, 4)},
};

static drift_coding coding_of(const known_coding *each, bool srgb)
{
    drift_coding coding = {each->kind, each->format,
                           each->size ? each->size : drift_image_block(each->format).size,
                           .srgb = srgb};
    memcpy(coding.masks, each->masks, sizeof(coding.masks));
    return coding;
}

static drift_coding find(uint32_t number, bool vulkan)
{
    for (const known_coding *each = known; number && each < known + DRIFT_COUNT(known); ++each) {
        const uint8_t *twins = vulkan ? each->vulkan : each->dxgi;
        if (number == twins[0] || number == twins[1]) {
            return coding_of(each, number == twins[1]);
        }
    }
    return (drift_coding){0};
}

drift_coding drift_coding_of_vulkan(uint32_t vulkan_format)
{
    const uint32_t astc = vulkan_format - FIRST_VULKAN_ASTC;
    if (astc / 2 < ASTC_FOOTPRINTS) {
        const known_coding blocks = {.kind = DRIFT_CODING_PLAIN,
                                     .format = (uint8_t)(DRIFT_IMAGE_ASTC_4X4 + astc / 2)};
        return coding_of(&blocks, astc % 2);
    }
    return find(vulkan_format, true);
}

drift_coding drift_coding_of_dxgi(uint32_t dxgi_format)
{
    return find(dxgi_format, false);
}

uint32_t drift_vulkan_format_of(drift_image_format format, bool srgb)
{
    if (format >= DRIFT_IMAGE_ASTC_4X4) {
        return FIRST_VULKAN_ASTC + 2 * (uint32_t)(format - DRIFT_IMAGE_ASTC_4X4) + srgb;
    }
    const known_coding *each = known;
    while (each->format != format) {
        ++each;
    }
    return each->vulkan[srgb && each->vulkan[1]];
}

size_t drift_coding_row_size(const drift_coding *coding, const drift_image *part)
{
    const uint32_t side = drift_image_block(coding->format).width;
    return (size_t)((part->width + side - 1) / side) * coding->size;
}

uint32_t drift_coding_row_count(const drift_image *part)
{
    const uint32_t side = drift_image_block(part->format).height;
    return (part->height + side - 1) / side;
}

float drift_from_half(uint32_t half)
{
    const uint32_t infinity = 0x7C00;
    const uint32_t magnitude = half & 0x7FFF;
    const uint32_t bits = (magnitude > infinity ? 0 : magnitude) << 13;
    float value;
    memcpy(&value, &bits, sizeof(value));
    value = drift_min(value * 0x1p112f, LARGEST_HALF);
    return half & 0x8000 ? -value : value;
}

static uint8_t under_mask(uint32_t value, uint32_t mask)
{
    return (uint8_t)(((uint64_t)(value & mask) * UINT8_MAX + mask / 2) / mask);
}

static drift_texel read_bytes(const drift_coding *coding, const uint8_t *bytes)
{
    const bool shorts = coding->kind == DRIFT_CODING_SHORTS;
    drift_texel texel = {{0, 0, 0, UINT8_MAX}};
    uint32_t present = 0;
    for (size_t i = 0; i <= DRIFT_ALPHA; ++i) {
        if (shorts ? 2 * i < coding->size : coding->masks[i]) {
            present |= 1u << i;
            texel.channels[i] =
                shorts ? under_mask(drift_little_endian(bytes + 2 * i, 2), UINT16_MAX)
                       : under_mask(drift_little_endian(bytes, coding->size), coding->masks[i]);
        }
    }
    if ((present & 6) == 0) {
        texel.channels[1] = texel.channels[2] = texel.channels[0];
    }
    return texel;
}

static float read_channel(const drift_coding *coding, const uint8_t *bytes, uint32_t channel)
{
    if (coding->kind == DRIFT_CODING_HALVES) {
        return drift_from_half(drift_little_endian(bytes + 2 * channel, 2));
    }
    if (coding->kind == DRIFT_CODING_FLOATS) {
        float value;
        memcpy(&value, bytes + sizeof(value) * channel, sizeof(value));
        return isnan(value) ? 0 : drift_clamp(value, -FLT_MAX, FLT_MAX);
    }
    const uint32_t word = drift_little_endian(bytes, 4);
    if (coding->kind == DRIFT_CODING_SMALL_FLOATS) {
        return drift_from_half(drift_bit_field(word, 11 * channel, 11) << (channel == 2 ? 5 : 4));
    }
    return (float)drift_bit_field(word, 9 * channel, 9) * (float)(1u << (word >> 27)) * 0x1p-24f;
}

static drift_vec4 read_light(const drift_coding *coding, const uint8_t *bytes)
{
    const uint32_t count = coding->kind == DRIFT_CODING_HALVES   ? coding->size / 2
                           : coding->kind == DRIFT_CODING_FLOATS ? coding->size / 4
                                                                 : 3;
    float light[4] = {0, 0, 0, 1};
    for (uint32_t i = 0; i < count; ++i) {
        light[i] = read_channel(coding, bytes, i);
    }
    return count == 1 ? (drift_vec4){light[0], light[0], light[0], 1}
                      : (drift_vec4){light[0], light[1], light[2], light[3]};
}

void drift_coding_read(const drift_coding *coding, const uint8_t *rows, size_t pitch,
                       const drift_image *part)
{
    const size_t row_size = drift_coding_row_size(coding, part);
    const size_t row_count = drift_coding_row_count(part);
    for (size_t y = 0; y < row_count; ++y) {
        const uint8_t *row = rows + y * pitch;
        if (coding->kind <= DRIFT_CODING_SIGNED) {
            memcpy((uint8_t *)part->pixels + y * row_size, row, row_size);
            continue;
        }
        for (size_t i = y * part->width; i < (y + 1) * part->width; ++i, row += coding->size) {
            if (part->format == DRIFT_IMAGE_RGBA8) {
                ((drift_texel *)part->pixels)[i] = read_bytes(coding, row);
            } else {
                ((drift_vec4 *)part->pixels)[i] = read_light(coding, row);
            }
        }
    }
    for (size_t i = 0; coding->kind == DRIFT_CODING_SIGNED && i < row_count * row_size;
         i += DRIFT_HALF_BLOCK) {
        uint8_t *endpoints = (uint8_t *)part->pixels + i;
        endpoints[0] ^= 0x80;
        endpoints[1] ^= 0x80;
    }
}
