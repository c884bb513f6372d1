// Single blocks, decoded as the Khronos Data Format Specification has them.
#ifndef DRIFT_CONTENT_IMAGE_BLOCKS_BLOCKS_H
#define DRIFT_CONTENT_IMAGE_BLOCKS_BLOCKS_H

#include "drift/math.h"

#include <string.h>

enum {
    DRIFT_BLOCK_SIDE = 4, // of all but ASTC's
    DRIFT_BLOCK_TEXELS = DRIFT_BLOCK_SIDE * DRIFT_BLOCK_SIDE,
    DRIFT_MOST_BLOCK_TEXELS = 12 * 12,
    DRIFT_HALF_BLOCK = 8, // bytes
    DRIFT_ALPHA = 3,      // among a texel's channels
};

typedef struct drift_texel {
    uint8_t channels[4];
} drift_texel;

// A block of 16 bytes, read from its lowest bit. Past its end there are zeros.
typedef struct drift_bits {
    uint64_t low, high;
} drift_bits;

static inline drift_bits drift_bits_of(const uint8_t *block)
{
    drift_bits bits;
    memcpy(&bits, block, sizeof(bits));
    return bits;
}

// Up to 32.
static inline uint32_t drift_bits_take(drift_bits *bits, uint32_t count)
{
    const uint64_t value = bits->low & (((uint64_t)1 << count) - 1);
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return (uint32_t)value;
}

static inline uint32_t drift_bit_field(uint64_t word, uint32_t lowest, uint32_t count)
{
    return (uint32_t)(word >> lowest) & ((1u << count) - 1);
}

// From 4 to 8 bits, repeated to fill a byte.
static inline uint8_t drift_widen_to_byte(uint32_t value, uint32_t bits)
{
    return (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
}

static inline uint8_t drift_clamp_to_byte(int value)
{
    return (uint8_t)(value < 0 ? 0 : value > UINT8_MAX ? UINT8_MAX : value);
}

// Each fills its texels row by row.
// Without `cutouts`, as in BC2 and BC3, there are four colours whatever the endpoints' order.
void drift_decode_bc1(const uint8_t *block, bool cutouts, drift_texel *texels);
void drift_decode_bc2_alpha(const uint8_t *block, drift_texel *texels);
void drift_decode_bc4(const uint8_t *block, uint32_t channel, drift_texel *texels);
void drift_decode_bc6h(const uint8_t *block, drift_vec4 *texels);
void drift_decode_bc7(const uint8_t *block, drift_texel *texels);
void drift_decode_etc2(const uint8_t *block, bool cutouts, drift_texel *texels);
// Alpha has eight bits, and any other channel eleven, which are rounded.
void drift_decode_eac(const uint8_t *block, uint32_t channel, drift_texel *texels);
// What is malformed, or of high range, is magenta.
void drift_decode_astc(const uint8_t *block, uint32_t width, uint32_t height, drift_texel *texels);

void drift_encode_etc2(const drift_texel *texels, uint8_t *block);
void drift_encode_eac(const drift_texel *texels, uint32_t channel, uint8_t *block);

#endif
