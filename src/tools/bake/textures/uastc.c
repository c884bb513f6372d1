// UASTC, as the Khronos Data Format Specification has it: some of ASTC 4x4, packed more simply.
#include "content/image/blocks/astc.h"
#include "content/image/parts.h"
#include "tools/bake/textures/basis.h"

enum {
    BLOCK_SIZE = 16,
    SOLID_MODE = 8,
    MOST_VALUES = 18,
    GREY_ALPHA = 2, // as a count of channels, which has its second plane in alpha
};

// Indices of ASTC's ranges, by their levels.
enum {
    OF_2 = 0,
    OF_4 = 2,
    OF_8 = 5,
    OF_12 = 7,
    OF_16 = 8,
    OF_32 = 11,
    OF_40 = 12,
    OF_48 = 13,
    OF_160 = 18,
    OF_192 = 19,
    OF_256 = 20,
};

// The partitions that a mode can have, as ASTC's seeds.
typedef struct patterns {
    uint8_t subsets, bits, count;
    uint16_t seeds[30];
} patterns;

static const patterns whole = {1, 0, 1, {0}};
static const patterns halves = {2, 5, 30, {28,  20,  16,  29,  91,  9,   107, 72,  149, 204,
                                           50,  114, 496, 17,  78,  39,  252, 828, 43,  156,
                                           116, 210, 476, 273, 684, 359, 246, 195, 694, 524}};
static const patterns other_halves = {
    2,
    5,
    19,
    {36, 48, 61, 137, 161, 183, 226, 281, 302, 307, 479, 495, 593, 594, 605, 799, 812, 988, 993}};
static const patterns thirds = {3, 4, 11, {260, 74, 32, 156, 183, 15, 745, 0, 335, 902, 254}};

typedef struct block_mode {
    uint8_t code, code_bits;
    uint8_t hint_bits; // for transcoders
    uint8_t channels, planes;
    uint8_t color_range, weight_range;
    const patterns *patterns;
} block_mode;

static const block_mode modes[] = {
    {0x01, 4, 15, 3, 1, OF_192, OF_16, &whole},    {0x35, 6, 15, 3, 1, OF_256, OF_4, &whole},
    {0x1D, 5, 15, 3, 1, OF_16, OF_8, &halves},     {0x03, 5, 15, 3, 1, OF_12, OF_4, &thirds},
    {0x13, 5, 15, 3, 1, OF_40, OF_4, &halves},     {0x0B, 5, 15, 3, 1, OF_256, OF_8, &whole},
    {0x1B, 5, 15, 3, 2, OF_160, OF_4, &whole},     {0x07, 5, 15, 3, 1, OF_40, OF_4, &other_halves},
    [SOLID_MODE] = {.code = 0x17, .code_bits = 5}, {0x0F, 5, 23, 4, 1, OF_16, OF_4, &halves},
    {0x02, 3, 17, 4, 1, OF_48, OF_16, &whole},     {0x00, 2, 17, 4, 2, OF_48, OF_4, &whole},
    {0x06, 3, 17, 4, 1, OF_192, OF_8, &whole},     {0x1F, 5, 23, 4, 2, OF_256, OF_2, &whole},
    {0x0D, 5, 23, 4, 1, OF_256, OF_4, &whole},     {0x05, 7, 23, 2, 1, OF_256, OF_16, &whole},
    {0x15, 6, 23, 2, 1, OF_256, OF_4, &halves},    {0x25, 6, 23, 2, 2, OF_256, OF_4, &whole},
    {0x09, 4, 15, 3, 1, OF_32, OF_32, &whole},
};

// The digits of all the values come first, as numbers in their base, and then the low bits.
static void take_values(drift_bits *bits, uint32_t range, uint32_t count, uint8_t *values)
{
    const drift_astc_range kind = drift_astc_ranges[range];
    const uint32_t most_in_group = kind.base == 3 ? 5 : 3;
    uint32_t digits[MOST_VALUES] = {0};
    for (uint32_t first = 0; first < count; first += most_in_group) {
        const uint32_t group = drift_min_u32(count - first, most_in_group);
        uint32_t number =
            drift_bits_take(bits, drift_astc_sequence_size(range, group) - group * kind.bits);
        for (uint32_t i = first; i < first + group; ++i, number /= kind.base) {
            digits[i] = number % kind.base;
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t value = digits[i] << kind.bits | drift_bits_take(bits, kind.bits);
        values[i] = drift_astc_unquantize_color(range, value);
    }
}

static void take_endpoints(drift_bits *bits, const block_mode *mode, drift_astc_block *block)
{
    uint8_t values[MOST_VALUES] = {0};
    take_values(bits, mode->color_range, 2 * block->partitions * mode->channels, values);
    for (uint32_t i = 0; i < 2 * block->partitions; ++i) {
        const uint8_t *end = values + i / 2 * 2 * mode->channels + i % 2;
        block->endpoints[i / 2][i % 2] =
            mode->channels == GREY_ALPHA
                ? (drift_texel){{end[0], end[0], end[0], end[2]}}
                : (drift_texel){{end[0], end[2], end[4], mode->channels == 4 ? end[6] : UINT8_MAX}};
    }
}

// The first texel of each subset has no top bit.
static void take_weights(drift_bits *bits, uint32_t range, drift_astc_block *block)
{
    uint8_t subsets[DRIFT_BLOCK_TEXELS] = {0};
    if (block->partitions > 1) {
        drift_astc_partition(block->partitions, block->seed, DRIFT_BLOCK_SIDE, DRIFT_BLOCK_SIDE,
                             subsets);
    }
    bool seen[DRIFT_ASTC_MOST_PARTITIONS] = {0};
    uint8_t *weight = block->weights;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint32_t size = drift_astc_ranges[range].bits - !seen[subsets[i]];
        seen[subsets[i]] = true;
        for (uint32_t plane = 0; plane < block->planes; ++plane) {
            *weight++ = drift_astc_unquantize_weight(range, drift_bits_take(bits, size));
        }
    }
}

static bool decode_blend(drift_bits bits, const block_mode *mode, drift_texel *texels)
{
    const uint32_t pattern = drift_bits_take(&bits, mode->patterns->bits);
    if (pattern >= mode->patterns->count) {
        return false;
    }
    drift_astc_block block = {.partitions = mode->patterns->subsets,
                              .seed = mode->patterns->seeds[pattern],
                              .grid_width = DRIFT_BLOCK_SIDE,
                              .grid_height = DRIFT_BLOCK_SIDE,
                              .planes = mode->planes,
                              .second_channel = DRIFT_ALPHA};
    if (mode->planes == 2 && mode->channels != GREY_ALPHA) {
        block.second_channel = drift_bits_take(&bits, 2);
    }
    take_endpoints(&bits, mode, &block);
    take_weights(&bits, mode->weight_range, &block);
    drift_astc_paint(&block, DRIFT_BLOCK_SIDE, DRIFT_BLOCK_SIDE, texels);
    return true;
}

// Returns false for a reserved mode or pattern.
static bool decode_block(const uint8_t *block, drift_texel *texels)
{
    uint32_t number = 0;
    while (drift_bit_field(block[0], 0, modes[number].code_bits) != modes[number].code) {
        if (++number == DRIFT_COUNT(modes)) {
            return false;
        }
    }
    drift_bits bits = drift_bits_of(block);
    drift_bits_take(&bits, modes[number].code_bits + modes[number].hint_bits);
    if (number != SOLID_MODE) {
        return decode_blend(bits, &modes[number], texels);
    }
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        memcpy(&texels[i], &bits.low, sizeof(*texels));
    }
    return true;
}

static bool decode_part(const uint8_t *block, const drift_image *part)
{
    drift_texel *pixels = part->pixels;
    for (uint32_t top = 0; top < part->height; top += DRIFT_BLOCK_SIDE) {
        for (uint32_t left = 0; left < part->width; left += DRIFT_BLOCK_SIDE, block += BLOCK_SIZE) {
            drift_texel texels[DRIFT_BLOCK_TEXELS];
            if (!decode_block(block, texels)) {
                return false;
            }
            const size_t size =
                drift_min_u32(part->width - left, DRIFT_BLOCK_SIDE) * sizeof(*texels);
            for (size_t y = 0; y < DRIFT_BLOCK_SIDE && top + y < part->height; ++y) {
                memcpy(pixels + (top + y) * part->width + left, texels + y * DRIFT_BLOCK_SIDE,
                       size);
            }
        }
    }
    return true;
}

bool drift_read_uastc(const drift_image_reading *reading, const drift_ktx2 *file)
{
    if (!drift_reading_allocate(reading)) {
        return false;
    }
    const uint32_t layers = file->shape.layers;
    for (uint32_t i = 0; i < drift_image_part_count(reading->image); ++i) {
        const drift_image part = drift_image_part_at(reading->image, i);
        const drift_bytes level = file->levels[i / layers].bytes;
        if (!decode_part(level.data + level.size / layers * (i % layers), &part)) {
            return drift_reading_refuse(reading, DRIFT_ERROR_FORMAT, "has a damaged UASTC block");
        }
    }
    return true;
}
