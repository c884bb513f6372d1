// From an ASTC block's values to its texels: endpoints, partitions and weights.
#include "content/image/blocks/astc.h"

enum {
    COLORS = 3,
    SMALL_BLOCK = 31,      // texels; below it, partitions are twice as fine
    HIGH_RANGE = 0xC88C,   // a bit for each such endpoint mode
    WITH_OFFSETS = 0x2220, // and for those that hold a base and a signed offset
    SCALED = 0x0440,       // a colour and a share of it
    LUMINANCE_OFFSET = 1,
    FIRST_DIRECT_COLOR = 8,
};

// The second of the two lends its top bit to the first, and is added to it.
static void add_offset(int pair[2])
{
    const int offset = ((pair[1] >> 1 & 63) ^ 32) - 32;
    pair[0] = pair[0] >> 1 | (pair[1] & 0x80);
    pair[1] = pair[0] + offset;
}

// Gives each channel its two ends.
static void lay_out(uint32_t mode, const uint8_t *values, int ends[4][2])
{
    const uint32_t pairs = mode / 4 + 1;
    const bool scaled = SCALED >> mode & 1;
    const bool has_alpha = pairs % 2 != (scaled ? 0 : 1);
    for (uint32_t channel = 0; channel < (has_alpha ? 4 : COLORS); ++channel) {
        const uint32_t pair = channel == DRIFT_ALPHA ? pairs - 1 : pairs > 2 ? channel : 0;
        int *both = ends[channel];
        if (scaled && channel != DRIFT_ALPHA) {
            both[0] = values[channel] * values[COLORS] >> 8;
            both[1] = values[channel];
            continue;
        }
        both[0] = values[2 * pair];
        both[1] = values[2 * pair + 1];
        if (mode == LUMINANCE_OFFSET) {
            both[0] = both[0] >> 2 | (both[1] & 0xC0);
            both[1] = both[0] + (both[1] & 0x3F);
        } else if (WITH_OFFSETS >> mode & 1) {
            add_offset(both);
        }
    }
}

void drift_astc_endpoints(uint32_t mode, const uint8_t *values, drift_texel pair[2])
{
    int ends[4][2] = {{UINT8_MAX, UINT8_MAX}, {0}, {UINT8_MAX, UINT8_MAX}, {UINT8_MAX, UINT8_MAX}};
    if (!(HIGH_RANGE >> mode & 1)) {
        lay_out(mode, values, ends);
    }
    // Ends that darken are swapped, and their red and green are drawn toward blue.
    const bool contracted = mode >= FIRST_DIRECT_COLOR && ends[0][1] + ends[1][1] + ends[2][1] <
                                                              ends[0][0] + ends[1][0] + ends[2][0];
    for (uint32_t end = 0; end < 2; ++end) {
        for (uint32_t channel = 0; channel <= DRIFT_ALPHA; ++channel) {
            const int value = ends[channel][end];
            pair[end ^ contracted].channels[channel] =
                drift_clamp_to_byte(contracted && channel < 2 ? (value + ends[2][end]) / 2 : value);
        }
    }
}

static uint32_t scramble(uint32_t value)
{
    value ^= value >> 15;
    value *= 0xEEDE0891u;
    value ^= value >> 5;
    value += value << 16;
    value ^= value >> 7;
    value ^= value >> 3;
    value ^= value << 6;
    return value ^ value >> 17;
}

// Each partition has a sawtooth, and the highest takes the texel.
void drift_astc_partition(uint32_t partitions, uint32_t seed, uint32_t width, uint32_t height,
                          uint8_t *indices)
{
    const uint32_t random = scramble(seed + (partitions - 1) * 1024);
    const uint32_t shifts[] = {partitions == 3 ? 6 : 5, seed & 2 ? 4 : 5};
    uint32_t slopes[2 * DRIFT_ASTC_MOST_PARTITIONS];
    for (uint32_t i = 0; i < DRIFT_COUNT(slopes); ++i) {
        const uint32_t root = drift_bit_field(random, 4 * i, 4);
        slopes[i] = root * root >> shifts[(i ^ seed) & 1] << (width * height < SMALL_BLOCK);
    }
    for (uint32_t y = 0; y < height; ++y) {
        for (uint32_t x = 0; x < width; ++x) {
            uint32_t highest = 0;
            for (uint32_t i = 0; i < partitions; ++i) {
                const uint32_t tooth =
                    slopes[2 * i] * x + slopes[2 * i + 1] * y + (random >> (14 - 4 * i));
                highest = drift_max_u32(highest, (tooth & 63) << 2 | (3 - i));
            }
            *indices++ = (uint8_t)(3 - (highest & 3));
        }
    }
}

static void infill(const drift_astc_block *block, uint32_t plane, uint32_t width, uint32_t height,
                   uint8_t *weights)
{
    const uint32_t column_size = block->planes;
    const uint32_t row_size = block->grid_width * column_size;
    const uint32_t across = (1024 + width / 2) / (width - 1) * (block->grid_width - 1);
    const uint32_t down = (1024 + height / 2) / (height - 1) * (block->grid_height - 1);
    for (uint32_t y = 0; y < height; ++y) {
        // Places in the grid are in sixteenths.
        const uint32_t row = (down * y + 32) >> 6;
        const uint32_t below = row % 16;
        for (uint32_t x = 0; x < width; ++x) {
            const uint32_t column = (across * x + 32) >> 6;
            const uint32_t beside = column % 16;
            const uint32_t both = (beside * below + 8) / 16;
            const uint8_t *upper =
                block->weights + row / 16 * row_size + column / 16 * column_size + plane;
            const uint8_t *lower = below ? upper + row_size : upper;
            const uint32_t next = beside ? column_size : 0;
            *weights++ =
                (uint8_t)((upper[0] * (16 - beside - below + both) + upper[next] * (beside - both) +
                           lower[0] * (below - both) + lower[next] * both + 8) /
                          16);
        }
    }
}

void drift_astc_paint(const drift_astc_block *block, uint32_t width, uint32_t height,
                      drift_texel *texels)
{
    const uint32_t full = DRIFT_ASTC_FULL_WEIGHT;
    uint8_t indices[DRIFT_MOST_BLOCK_TEXELS] = {0};
    uint8_t weights[2][DRIFT_MOST_BLOCK_TEXELS] = {0};
    if (block->partitions > 1) {
        drift_astc_partition(block->partitions, block->seed, width, height, indices);
    }
    for (uint32_t plane = 0; plane < block->planes; ++plane) {
        infill(block, plane, width, height, weights[plane]);
    }
    for (uint32_t channel = 0; channel <= DRIFT_ALPHA; ++channel) {
        const uint8_t *weight = weights[block->planes == 2 && channel == block->second_channel];
        for (uint32_t i = 0; i < width * height; ++i) {
            const drift_texel *pair = block->endpoints[indices[i]];
            const uint32_t blend = pair[0].channels[channel] * (full - weight[i]) +
                                   pair[1].channels[channel] * (uint32_t)weight[i];
            // The ends are widened to 16 bits, and the top 8 of their blend are kept.
            texels[i].channels[channel] = (uint8_t)((blend * 0x101 + full / 2) / full >> 8);
        }
    }
}
