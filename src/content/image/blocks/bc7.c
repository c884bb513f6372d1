#include "content/image/blocks/bptc.h"

const drift_bc7_mode drift_bc7_modes[DRIFT_BC7_MODES] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

static void take_endpoints(drift_bits *bits, const drift_bc7_mode *mode, drift_texel *endpoints)
{
    const uint32_t count = 2u * mode->subsets;
    const uint32_t widths[] = {mode->color, mode->color, mode->color, mode->alpha};
    for (uint32_t channel = 0; channel <= DRIFT_ALPHA; ++channel) {
        for (uint32_t i = 0; i < count; ++i) {
            endpoints[i].channels[channel] = (uint8_t)drift_bits_take(bits, widths[channel]);
        }
    }
    const uint32_t extra = mode->endpoint_low_bit | mode->subset_low_bit;
    uint32_t low_bit = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (mode->endpoint_low_bit || i % 2 == 0) {
            low_bit = drift_bits_take(bits, extra);
        }
        for (uint32_t channel = 0; channel <= DRIFT_ALPHA; ++channel) {
            uint8_t *value = &endpoints[i].channels[channel];
            *value = widths[channel] ? drift_widen_to_byte((uint32_t)*value << extra | low_bit,
                                                           widths[channel] + extra)
                                     : UINT8_MAX;
        }
    }
}

void drift_decode_bc7(const uint8_t *block, drift_texel *texels)
{
    if (block[0] == 0) {
        memset(texels, 0, DRIFT_BLOCK_TEXELS * sizeof(*texels));
        return;
    }
    const uint32_t number = (uint32_t)__builtin_ctz(block[0]);
    const drift_bc7_mode *mode = &drift_bc7_modes[number];
    drift_bits bits = drift_bits_of(block);
    drift_bits_take(&bits, number + 1);
    const uint32_t partition = drift_bits_take(&bits, mode->partition);
    const uint32_t rotation = drift_bits_take(&bits, mode->rotation);
    const uint32_t color_set = drift_bits_take(&bits, mode->index_choice);
    drift_texel endpoints[2 * DRIFT_BPTC_MOST_SUBSETS] = {0};
    take_endpoints(&bits, mode, endpoints);
    uint8_t weights[2][DRIFT_BLOCK_TEXELS] = {0};
    drift_bptc_take_weights(&bits, mode->index, mode->subsets, partition, weights[0]);
    if (mode->second_index) {
        drift_bptc_take_weights(&bits, mode->second_index, 1, 0, weights[1]);
    }
    const uint32_t alpha_set = mode->second_index && !color_set;
    const uint32_t swapped = rotation ? rotation - 1 : DRIFT_ALPHA;
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const drift_texel *pair = &endpoints[2 * drift_bptc_subset(mode->subsets, partition, i)];
        uint8_t *channels = texels[i].channels;
        for (uint32_t channel = 0; channel < DRIFT_ALPHA; ++channel) {
            channels[channel] = (uint8_t)drift_bptc_blend(
                pair[0].channels[channel], pair[1].channels[channel], weights[color_set][i]);
        }
        channels[DRIFT_ALPHA] = channels[swapped];
        channels[swapped] = (uint8_t)drift_bptc_blend(
            pair[0].channels[DRIFT_ALPHA], pair[1].channels[DRIFT_ALPHA], weights[alpha_set][i]);
    }
}
