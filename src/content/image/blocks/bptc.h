// The tables of BC7 and BC6H, for whatever decodes or encodes them.
#ifndef DRIFT_CONTENT_IMAGE_BLOCKS_BPTC_H
#define DRIFT_CONTENT_IMAGE_BLOCKS_BPTC_H

#include "content/image/blocks/blocks.h"

enum {
    DRIFT_BC7_MODES = 8,
    DRIFT_BPTC_PARTITIONS = 64,
    DRIFT_BPTC_MOST_SUBSETS = 3,
    DRIFT_BPTC_FULL_WEIGHT = 64,
};

// After the first, each is a count of bits. A block holds its fields in this order.
typedef struct drift_bc7_mode {
    uint8_t subsets;
    uint8_t partition, rotation, index_choice;
    uint8_t color, alpha;
    uint8_t endpoint_low_bit, subset_low_bit; // which all of its channels share
    uint8_t index, second_index;
} drift_bc7_mode;
extern const drift_bc7_mode drift_bc7_modes[DRIFT_BC7_MODES];

// Which of 1 to 3 subsets a texel is in.
uint32_t drift_bptc_subset(uint32_t subsets, uint32_t partition, uint32_t texel);
// The texel of a subset whose index is stored without its top bit, which is 0.
uint32_t drift_bptc_anchor(uint32_t subsets, uint32_t partition, uint32_t subset);
// Reads the sixteen indices, and gives each as its weight.
void drift_bptc_take_weights(drift_bits *bits, uint32_t index_bits, uint32_t subsets,
                             uint32_t partition, uint8_t weights[DRIFT_BLOCK_TEXELS]);

// The second endpoint's share, for an index of 2 to 4 bits.
static inline uint32_t drift_bptc_weight(uint32_t index, uint32_t index_bits)
{
    static const uint8_t weights[] = {0, 21, 43, 64, 0,  9,  18, 27, 37, 46, 55, 64, 0,  4,
                                      9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};
    return weights[(1u << index_bits) - 4 + index];
}

static inline uint32_t drift_bptc_blend(uint32_t first, uint32_t second, uint32_t weight)
{
    const uint32_t full = DRIFT_BPTC_FULL_WEIGHT;
    return (first * (full - weight) + second * weight + full / 2) / full;
}

#endif
