// Unsigned BC6H.
#include "content/image/blocks/bptc.h"
#include "content/image/codings.h"

enum {
    COLORS = 3,
    MOST_RUNS = 22,
    SPLIT_MODES = 10, // the first ones, which have two subsets
    PARTITION_BITS = 5,
};

// The block's next bits are these of an endpoint's channel, from `start` up or down to `end`.
#define RUN(channel, endpoint, end, start)                                                         \
    ((channel) << 10 | (endpoint) << 8 | (end) << 4 | (start))
#define R(endpoint, end, start) RUN(0, endpoint, end, start)
#define G(endpoint, end, start) RUN(1, endpoint, end, start)
#define B(endpoint, end, start) RUN(2, endpoint, end, start)

typedef struct block_mode {
    uint8_t bits;
    uint8_t delta_bits[COLORS]; // of the endpoints after the first; 0 if they are whole
    uint16_t runs[MOST_RUNS];   // up to the first 0
} block_mode;

static const block_mode modes[] = {
    {10,
     {5, 5, 5},
     {G(2, 4, 4), B(2, 4, 4), B(3, 4, 4), R(0, 9, 0), G(0, 9, 0), B(0, 9, 0), R(1, 4, 0),
      G(3, 4, 4), G(2, 3, 0), G(1, 4, 0), B(3, 0, 0), G(3, 3, 0), B(1, 4, 0), B(3, 1, 1),
      B(2, 3, 0), R(2, 4, 0), B(3, 2, 2), R(3, 4, 0), B(3, 3, 3)}},
    {7, {6, 6, 6}, {G(2, 5, 5), G(3, 5, 4), R(0, 6, 0), B(3, 1, 0), B(2, 4, 4),
                    G(0, 6, 0), B(2, 5, 5), B(3, 2, 2), G(2, 4, 4), B(0, 6, 0),
                    B(3, 3, 3), B(3, 4, 5), R(1, 5, 0), G(2, 3, 0), G(1, 5, 0),
                    G(3, 3, 0), B(1, 5, 0), B(2, 3, 0), R(2, 5, 0), R(3, 5, 0)}},
    {11,
     {5, 4, 4},
     {R(0, 9, 0), G(0, 9, 0), B(0, 9, 0), R(1, 4, 0), R(0, 10, 10), G(2, 3, 0), G(1, 3, 0),
      G(0, 10, 10), B(3, 0, 0), G(3, 3, 0), B(1, 3, 0), B(0, 10, 10), B(3, 1, 1), B(2, 3, 0),
      R(2, 4, 0), B(3, 2, 2), R(3, 4, 0), B(3, 3, 3)}},
    {11, {4, 5, 4}, {R(0, 9, 0), G(0, 9, 0),   B(0, 9, 0), R(1, 3, 0),   R(0, 10, 10),
                     G(3, 4, 4), G(2, 3, 0),   G(1, 4, 0), G(0, 10, 10), G(3, 3, 0),
                     B(1, 3, 0), B(0, 10, 10), B(3, 1, 1), B(2, 3, 0),   R(2, 3, 0),
                     B(3, 0, 0), B(3, 2, 2),   R(3, 3, 0), G(2, 4, 4),   B(3, 3, 3)}},
    {11,
     {4, 4, 5},
     {R(0, 9, 0), G(0, 9, 0), B(0, 9, 0), R(1, 3, 0), R(0, 10, 10), B(2, 4, 4), G(2, 3, 0),
      G(1, 3, 0), G(0, 10, 10), B(3, 0, 0), G(3, 3, 0), B(1, 4, 0), B(0, 10, 10), B(2, 3, 0),
      R(2, 3, 0), B(3, 2, 1), R(3, 3, 0), B(3, 3, 4)}},
    {9,
     {5, 5, 5},
     {R(0, 8, 0), B(2, 4, 4), G(0, 8, 0), G(2, 4, 4), B(0, 8, 0), B(3, 4, 4), R(1, 4, 0),
      G(3, 4, 4), G(2, 3, 0), G(1, 4, 0), B(3, 0, 0), G(3, 3, 0), B(1, 4, 0), B(3, 1, 1),
      B(2, 3, 0), R(2, 4, 0), B(3, 2, 2), R(3, 4, 0), B(3, 3, 3)}},
    {8,
     {6, 5, 5},
     {R(0, 7, 0), G(3, 4, 4), B(2, 4, 4), G(0, 7, 0), B(3, 2, 2), G(2, 4, 4), B(0, 7, 0),
      B(3, 4, 3), R(1, 5, 0), G(2, 3, 0), G(1, 4, 0), B(3, 0, 0), G(3, 3, 0), B(1, 4, 0),
      B(3, 1, 1), B(2, 3, 0), R(2, 5, 0), R(3, 5, 0)}},
    {8, {5, 6, 5}, {R(0, 7, 0), B(3, 0, 0), B(2, 4, 4), G(0, 7, 0), G(2, 4, 5),
                    B(0, 7, 0), G(3, 5, 5), B(3, 4, 4), R(1, 4, 0), G(3, 4, 4),
                    G(2, 3, 0), G(1, 5, 0), G(3, 3, 0), B(1, 4, 0), B(3, 1, 1),
                    B(2, 3, 0), R(2, 4, 0), B(3, 2, 2), R(3, 4, 0), B(3, 3, 3)}},
    {8, {5, 5, 6}, {R(0, 7, 0), B(3, 1, 1), B(2, 4, 4), G(0, 7, 0), B(2, 5, 5),
                    G(2, 4, 4), B(0, 7, 0), B(3, 4, 5), R(1, 4, 0), G(3, 4, 4),
                    G(2, 3, 0), G(1, 4, 0), B(3, 0, 0), G(3, 3, 0), B(1, 5, 0),
                    B(2, 3, 0), R(2, 4, 0), B(3, 2, 2), R(3, 4, 0), B(3, 3, 3)}},
    {6, {0, 0, 0}, {R(0, 5, 0), G(3, 4, 4), B(3, 1, 0), B(2, 4, 4), G(0, 5, 0), G(2, 5, 5),
                    B(2, 5, 5), B(3, 2, 2), G(2, 4, 4), B(0, 5, 0), G(3, 5, 5), B(3, 3, 3),
                    B(3, 4, 5), R(1, 5, 0), G(2, 3, 0), G(1, 5, 0), G(3, 3, 0), B(1, 5, 0),
                    B(2, 3, 0), R(2, 5, 0), R(3, 5, 0)}},
    {10, {0, 0, 0}, {R(0, 9, 0), G(0, 9, 0), B(0, 9, 0), R(1, 9, 0), G(1, 9, 0), B(1, 9, 0)}},
    {11,
     {9, 9, 9},
     {R(0, 9, 0), G(0, 9, 0), B(0, 9, 0), R(1, 8, 0), R(0, 10, 10), G(1, 8, 0), G(0, 10, 10),
      B(1, 8, 0), B(0, 10, 10)}},
    {12,
     {8, 8, 8},
     {R(0, 9, 0), G(0, 9, 0), B(0, 9, 0), R(1, 7, 0), R(0, 10, 11), G(1, 7, 0), G(0, 10, 11),
      B(1, 7, 0), B(0, 10, 11)}},
    {16,
     {4, 4, 4},
     {R(0, 9, 0), G(0, 9, 0), B(0, 9, 0), R(1, 3, 0), R(0, 10, 15), G(1, 3, 0), G(0, 10, 15),
      B(1, 3, 0), B(0, 10, 15)}},
};

// Past the table's end if it is reserved.
static uint32_t take_mode(drift_bits *bits)
{
    const uint32_t kind = drift_bits_take(bits, 2);
    return kind < 2 ? kind : drift_bits_take(bits, 3) + (kind == 2 ? 2 : SPLIT_MODES);
}

static uint32_t unquantize(uint32_t value, uint32_t bits)
{
    if (bits >= 15 || value == 0) {
        return value;
    }
    return value == (1u << bits) - 1 ? UINT16_MAX : ((value << 16) + 0x8000) >> bits;
}

static void take_endpoints(drift_bits *bits, const block_mode *mode, uint32_t endpoints[COLORS][4])
{
    for (const uint16_t *run = mode->runs; *run; ++run) {
        uint32_t *value = &endpoints[drift_bit_field(*run, 10, 2)][drift_bit_field(*run, 8, 2)];
        const uint32_t end = drift_bit_field(*run, 4, 4);
        uint32_t start = drift_bit_field(*run, 0, 4);
        for (; start > end; --start) {
            *value |= drift_bits_take(bits, 1) << start;
        }
        *value |= drift_bits_take(bits, end - start + 1) << start;
    }
    for (uint32_t channel = 0; channel < COLORS; ++channel) {
        uint32_t *values = endpoints[channel];
        const uint32_t sign = 1u << mode->delta_bits[channel] >> 1;
        for (uint32_t i = 4; i-- > 0;) {
            if (sign && i > 0) {
                values[i] = drift_bit_field(values[0] + (values[i] ^ sign) - sign, 0, mode->bits);
            }
            values[i] = unquantize(values[i], mode->bits);
        }
    }
}

void drift_decode_bc6h(const uint8_t *block, drift_vec4 *texels)
{
    drift_bits bits = drift_bits_of(block);
    const uint32_t number = take_mode(&bits);
    uint32_t endpoints[COLORS][4] = {0};
    if (number < DRIFT_COUNT(modes)) {
        take_endpoints(&bits, &modes[number], endpoints);
    }
    const uint32_t subsets = number < SPLIT_MODES ? 2 : 1;
    const uint32_t partition = drift_bits_take(&bits, subsets == 2 ? PARTITION_BITS : 0);
    uint8_t weights[DRIFT_BLOCK_TEXELS];
    drift_bptc_take_weights(&bits, subsets == 2 ? 3 : 4, subsets, partition, weights);
    for (uint32_t i = 0; i < DRIFT_BLOCK_TEXELS; ++i) {
        const uint32_t first = 2 * drift_bptc_subset(subsets, partition, i);
        float light[COLORS];
        for (uint32_t channel = 0; channel < COLORS; ++channel) {
            const uint32_t *pair = &endpoints[channel][first];
            // So that the largest is the largest finite half.
            const uint32_t half = drift_bptc_blend(pair[0], pair[1], weights[i]) * 31 / 64;
            light[channel] = drift_from_half(half);
        }
        texels[i] = (drift_vec4){light[0], light[1], light[2], 1};
    }
}
