// Decodes ETC2 and EAC.
#include "content/image/blocks/etc2.h"

enum {
    COLORS = 3,
    CLEAR_INDEX = 2, // in a block with cutouts
    LARGEST_ELEVEN_BITS = 2047,
};

const uint8_t drift_etc_steps[DRIFT_ETC_TABLES][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                                      {18, 60}, {24, 80}, {33, 106}, {47, 183}};
const uint8_t drift_etc_distances[DRIFT_ETC_TABLES] = {3, 6, 11, 16, 23, 32, 41, 64};
const uint8_t drift_eac_steps[DRIFT_EAC_TABLES][DRIFT_EAC_STEPS / 2] = {
    {3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13}, {3, 6, 8, 12}, {3, 7, 9, 11},
    {4, 7, 8, 11}, {3, 5, 8, 11},  {2, 6, 8, 10}, {2, 5, 8, 10}, {2, 4, 8, 10}, {2, 5, 7, 10},
    {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9},
};

static uint64_t word_of(const uint8_t *block)
{
    uint64_t word;
    memcpy(&word, block, sizeof(word));
    return __builtin_bswap64(word);
}

// The bits under a mask, packed together.
static uint32_t gather(uint64_t word, uint64_t mask)
{
    uint32_t value = 0;
    for (uint32_t place = 0; mask; mask &= mask - 1, ++place) {
        value |= drift_bit_field(word, (uint32_t)__builtin_ctzll(mask), 1) << place;
    }
    return value;
}

static drift_texel from_444(uint32_t color)
{
    return (drift_texel){{drift_widen_to_byte(drift_bit_field(color, 8, 4), 4),
                          drift_widen_to_byte(drift_bit_field(color, 4, 4), 4),
                          drift_widen_to_byte(drift_bit_field(color, 0, 4), 4), UINT8_MAX}};
}

void drift_etc_palette(drift_texel color, uint32_t table, drift_texel palette[4])
{
    for (uint32_t i = 0; i < 2; ++i) {
        palette[i] = drift_etc_brighten(color, drift_etc_steps[table][i]);
        palette[i + 2] = drift_etc_brighten(color, -drift_etc_steps[table][i]);
    }
}

static void t_palette(uint64_t word, drift_texel palette[4])
{
    const int distance = drift_etc_distances[gather(word >> 32, 0xD)];
    palette[0] = from_444(gather(word >> 48, 0x1BFF));
    palette[2] = from_444(drift_bit_field(word, 36, 12));
    palette[1] = drift_etc_brighten(palette[2], distance);
    palette[3] = drift_etc_brighten(palette[2], -distance);
}

static void h_palette(uint64_t word, drift_texel palette[4])
{
    const uint32_t colors[] = {gather(word >> 44, 0x7F1B8), drift_bit_field(word, 35, 12)};
    const int distance =
        drift_etc_distances[gather(word >> 32, 0x5) << 1 | (colors[0] >= colors[1])];
    for (uint32_t i = 0; i < 4; ++i) {
        palette[i] = drift_etc_brighten(from_444(colors[i / 2]), i % 2 ? -distance : distance);
    }
}

static void decode_plane(uint64_t word, drift_texel *texels)
{
    // The origin, the right and the bottom, each in 6, 7 and 6 bits.
    const uint32_t corners[] = {gather(word >> 36, 0x7F7F1B8), gather(word >> 16, 0x7DFFF8),
                                drift_bit_field(word, 0, 19)};
    static const uint8_t lowest[COLORS] = {13, 6, 0};
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        const uint32_t bits = channel == 1 ? 7 : 6;
        int levels[3];
        for (uint32_t i = 0; i < 3; ++i) {
            levels[i] =
                drift_widen_to_byte(drift_bit_field(corners[i], lowest[channel], bits), bits);
        }
        for (int i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
            const int slope = i % 4 * (levels[1] - levels[0]) + i / 4 * (levels[2] - levels[0]);
            texels[i].channels[channel] = drift_clamp_to_byte((slope + 4 * levels[0] + 2) / 4);
            texels[i].channels[DRIFT_ALPHA] = UINT8_MAX;
        }
    }
}

// Returns the first channel whose delta overflows, which means another mode; or COLORS.
static uint32_t read_halves(uint64_t word, bool deltas, drift_texel colors[2])
{
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        const uint32_t byte = drift_bit_field(word, 56 - 8 * channel, 8);
        const uint32_t bits = deltas ? 5 : 4;
        const uint32_t first = byte >> (8 - bits);
        const uint32_t second = deltas ? first + ((byte & 7) ^ 4) - 4 : byte & 15;
        if (second >> bits) {
            return channel;
        }
        colors[0].channels[channel] = drift_widen_to_byte(first, bits);
        colors[1].channels[channel] = drift_widen_to_byte(second, bits);
    }
    return COLORS;
}

void drift_decode_etc2(const uint8_t *block, bool cutouts, drift_texel *texels)
{
    const uint64_t word = word_of(block);
    const bool flag = drift_bit_field(word, DRIFT_ETC_DELTA_BIT, 1);
    const bool has_holes = cutouts && !flag;
    drift_texel colors[2] = {0};
    const uint32_t overflow = read_halves(word, cutouts || flag, colors);
    if (overflow == 2) {
        decode_plane(word, texels);
        return;
    }
    drift_texel palettes[2][4];
    for (uint32_t half = 0; half < 2; ++half) {
        drift_texel *palette = palettes[half];
        if (overflow == 0) {
            t_palette(word, palette);
        } else if (overflow == 1) {
            h_palette(word, palette);
        } else {
            drift_etc_palette(colors[half], drift_bit_field(word, 37 - 3 * half, 3), palette);
            palette[0] = has_holes ? drift_etc_brighten(colors[half], 0) : palette[0];
        }
        if (has_holes) {
            palette[CLEAR_INDEX] = (drift_texel){0};
        }
    }
    const uint32_t half_bit = drift_bit_field(word, DRIFT_ETC_FLIP_BIT, 1) ? 1 : 3;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint32_t index = drift_bit_field(word, 16 + i, 1) << 1 | drift_bit_field(word, i, 1);
        texels[drift_etc_transpose(i)] = palettes[i >> half_bit & 1][index];
    }
}

void drift_decode_eac(const uint8_t *block, uint32_t channel, drift_texel *texels)
{
    const uint64_t word = word_of(block);
    const int scale = block[1] >> 4;
    uint8_t palette[DRIFT_EAC_STEPS];
    for (uint32_t i = 0; i < DRIFT_EAC_STEPS; ++i) {
        const int step = drift_eac_step(block[1] & 15, i);
        const int fine = 8 * block[0] + 4 + step * (scale ? 8 * scale : 1);
        palette[i] = drift_clamp_to_byte(channel == DRIFT_ALPHA
                                             ? block[0] + step * scale
                                             : (fine * UINT8_MAX + LARGEST_ELEVEN_BITS / 2) /
                                                   LARGEST_ELEVEN_BITS);
    }
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        texels[drift_etc_transpose(i)].channels[channel] =
            palette[drift_bit_field(word, 45 - 3 * i, 3)];
    }
}
