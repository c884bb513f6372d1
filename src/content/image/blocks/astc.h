// The inner parts of a two-dimensional ASTC block of low range, which UASTC also uses.
#ifndef DRIFT_CONTENT_IMAGE_BLOCKS_ASTC_H
#define DRIFT_CONTENT_IMAGE_BLOCKS_ASTC_H

#include "content/image/blocks/blocks.h"

enum {
    DRIFT_ASTC_RANGES = 21, // of 2, 3, 4, 5, 6, 8, 10, 12, 16, 20 ... 256 levels
    DRIFT_ASTC_MOST_PARTITIONS = 4,
    DRIFT_ASTC_MOST_WEIGHTS = 64,
    DRIFT_ASTC_FULL_WEIGHT = 64,
};

// A value is so many low bits, under one digit in a base of 3 or 5; or of 1, where there is none.
typedef struct drift_astc_range {
    uint8_t bits, base;
} drift_astc_range;
extern const drift_astc_range drift_astc_ranges[DRIFT_ASTC_RANGES];

// In bits.
uint32_t drift_astc_sequence_size(uint32_t range, uint32_t count);
void drift_astc_read_sequence(drift_bits bits, uint32_t range, uint32_t count, uint8_t *values);
// To a byte. The ranges of 3 and 5 levels are not for colours.
uint8_t drift_astc_unquantize_color(uint32_t range, uint32_t value);
// From a range of up to 32 levels, to 0 to DRIFT_ASTC_FULL_WEIGHT.
uint8_t drift_astc_unquantize_weight(uint32_t range, uint32_t value);

// A block, unquantised.
typedef struct drift_astc_block {
    uint32_t partitions, seed;
    drift_texel endpoints[DRIFT_ASTC_MOST_PARTITIONS][2];
    uint32_t grid_width, grid_height;
    uint32_t planes, second_channel;          // which of 2 planes has the second for its own
    uint8_t weights[DRIFT_ASTC_MOST_WEIGHTS]; // the grid's rows, with the planes side by side
} drift_astc_block;

// From the 2 * (mode / 4 + 1) unquantised values of an endpoint mode.
void drift_astc_endpoints(uint32_t mode, const uint8_t *values, drift_texel pair[2]);
// Each of these two fills `width` by `height` texels.
void drift_astc_partition(uint32_t partitions, uint32_t seed, uint32_t width, uint32_t height,
                          uint8_t *indices);
void drift_astc_paint(const drift_astc_block *block, uint32_t width, uint32_t height,
                      drift_texel *texels);

#endif
