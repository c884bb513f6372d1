// BC1 to BC5, which are made of three kinds of half block.
#include "content/image/blocks/blocks.h"

static drift_texel from_565(uint32_t color)
{
    return (drift_texel){{drift_widen_to_byte(drift_bit_field(color, 11, 5), 5),
                          drift_widen_to_byte(drift_bit_field(color, 5, 6), 6),
                          drift_widen_to_byte(drift_bit_field(color, 0, 5), 5), UINT8_MAX}};
}

// `step` of `steps` along the way.
static uint8_t between(uint32_t from, uint32_t to, uint32_t step, uint32_t steps)
{
    return (uint8_t)((from * (steps - step) + to * step + steps / 2) / steps);
}

void drift_decode_bc1(const uint8_t *block, bool cutouts, drift_texel *texels)
{
    uint64_t word;
    memcpy(&word, block, sizeof(word));
    const uint32_t first = drift_bit_field(word, 0, 16);
    const uint32_t second = drift_bit_field(word, 16, 16);
    const uint32_t steps = cutouts && first <= second ? 2 : 3;
    drift_texel palette[4] = {from_565(first), from_565(second)};
    for (uint32_t step = 1; step < steps; ++step) {
        for (uint32_t channel = 0; channel <= DRIFT_ALPHA; ++channel) {
            palette[step + 1].channels[channel] =
                between(palette[0].channels[channel], palette[1].channels[channel], step, steps);
        }
    }
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        texels[i] = palette[drift_bit_field(word, 32 + 2 * i, 2)];
    }
}

void drift_decode_bc2_alpha(const uint8_t *block, drift_texel *texels)
{
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        texels[i].channels[DRIFT_ALPHA] =
            drift_widen_to_byte(drift_bit_field(block[i / 2], i % 2 * 4, 4), 4);
    }
}

void drift_decode_bc4(const uint8_t *block, uint32_t channel, drift_texel *texels)
{
    uint64_t word;
    memcpy(&word, block, sizeof(word));
    uint8_t palette[8] = {block[0], block[1], [7] = UINT8_MAX};
    const uint32_t steps = block[0] > block[1] ? 7 : 5;
    for (uint32_t step = 1; step < steps; ++step) {
        palette[step + 1] = between(block[0], block[1], step, steps);
    }
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        texels[i].channels[channel] = palette[drift_bit_field(word, 16 + 3 * i, 3)];
    }
}
