// Reads the fields of an ASTC block.
#include "content/image/blocks/astc.h"

enum {
    BLOCK_BITS = 128,
    MODE_BITS = 11,
    SEED_BITS = 10,
    CONSTANT_MODE = 0x1FC, // in the low nine bits
    FEWEST_WEIGHT_BITS = 24,
    MOST_WEIGHT_BITS = 96,
    MOST_COLOR_VALUES = 18,
    COARSEST_COLOR_RANGE = 4,
    RESERVED = DRIFT_ASTC_RANGES,
};

static drift_bits bits_from(drift_bits bits, uint32_t first)
{
    for (; first > 32; first -= 32) {
        drift_bits_take(&bits, 32);
    }
    drift_bits_take(&bits, first);
    return bits;
}

static uint64_t reversed(uint64_t word)
{
    word = __builtin_bswap64(word);
    word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    return (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
}

// Sets the grid and the planes, and returns the weights' range; or RESERVED.
static uint32_t read_mode(uint32_t mode, drift_astc_block *block)
{
    const uint32_t a = drift_bit_field(mode, 5, 2);
    const uint32_t b = drift_bit_field(mode, 7, 2);
    const uint32_t c = drift_bit_field(mode, 9, 2);
    const uint32_t narrow[][2] = {
        {b + 4, a + 2}, {b + 8, a + 2}, {a + 2, b + 8}, {a + 2, b + 6}, {b, a + 2}};
    const uint32_t wide[][2] = {{12, a + 2}, {a + 2, 12}, {a + 6, c + 6}, {6, 10}, {10, 6}};
    const uint32_t shape = drift_bit_field(mode, 2, 2);
    const bool is_wide = (mode & 3) == 0;
    if (is_wide && (shape == 0 || (b == 3 && a > 1))) {
        return RESERVED;
    }
    const uint32_t *grid =
        is_wide ? wide[b + (b == 3 && a == 1)] : narrow[shape + (shape == 3 && b > 1)];
    const uint32_t flags = is_wide && b == 2 ? 0 : c;
    block->grid_width = grid[0];
    block->grid_height = grid[1];
    block->planes = 1 + flags / 2;
    return 2 * (is_wide ? shape : mode & 3) + drift_bit_field(mode, 4, 1) - 2 + 6 * (flags % 2);
}

// `top` is where the weights end, and is lowered past whatever else is kept there.
static void read_endpoint_modes(drift_bits whole, uint32_t partitions, uint32_t *top,
                                uint32_t *modes)
{
    uint32_t field = partitions == 1 ? drift_bit_field(whole.low, MODE_BITS + 2, 4) << 2
                                     : drift_bit_field(whole.low, MODE_BITS + 2 + SEED_BITS, 6);
    const uint32_t class = partitions > 1 ? field & 3 : 0;
    if (class) {
        const uint32_t more = 3 * partitions - 4;
        *top -= more;
        field |= drift_bit_field(bits_from(whole, *top).low, 0, more) << 6;
    }
    for (uint32_t i = 0; i < partitions; ++i) {
        modes[i] = class ? 4 * (class - 1 + drift_bit_field(field, 2 + i, 1)) +
                               drift_bit_field(field, 2 + partitions + 2 * i, 2)
                         : field >> 2;
    }
}

static bool read_endpoints(drift_bits whole, uint32_t top, drift_astc_block *block)
{
    uint32_t modes[DRIFT_ASTC_MOST_PARTITIONS] = {0};
    read_endpoint_modes(whole, block->partitions, &top, modes);
    if (block->planes == 2) {
        top -= 2;
        block->second_channel = drift_bit_field(bits_from(whole, top).low, 0, 2);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < block->partitions; ++i) {
        count += 2 * (modes[i] / 4 + 1);
    }
    // They have the finest range that fits.
    const uint32_t first = MODE_BITS + 2 + (block->partitions == 1 ? 4 : SEED_BITS + 6);
    uint32_t range = DRIFT_ASTC_RANGES - 1;
    while (range >= COARSEST_COLOR_RANGE && first + drift_astc_sequence_size(range, count) > top) {
        --range;
    }
    if (range < COARSEST_COLOR_RANGE || count > MOST_COLOR_VALUES) {
        return false;
    }
    uint8_t values[MOST_COLOR_VALUES] = {0};
    drift_astc_read_sequence(bits_from(whole, first), range, count, values);
    for (uint32_t i = 0; i < count; ++i) {
        values[i] = drift_astc_unquantize_color(range, values[i]);
    }
    for (uint32_t i = 0, used = 0; i < block->partitions; used += 2 * (modes[i++] / 4 + 1)) {
        drift_astc_endpoints(modes[i], values + used, block->endpoints[i]);
    }
    return true;
}

static bool read_block(drift_bits whole, uint32_t width, uint32_t height, drift_astc_block *block)
{
    const uint32_t range = read_mode(drift_bit_field(whole.low, 0, MODE_BITS), block);
    if (range == RESERVED) {
        return false;
    }
    block->partitions = drift_bit_field(whole.low, MODE_BITS, 2) + 1;
    block->seed = drift_bit_field(whole.low, MODE_BITS + 2, SEED_BITS);
    const uint32_t count = block->grid_width * block->grid_height * block->planes;
    const uint32_t size = drift_astc_sequence_size(range, count);
    if (block->grid_width > width || block->grid_height > height ||
        count > DRIFT_ASTC_MOST_WEIGHTS || size < FEWEST_WEIGHT_BITS || size > MOST_WEIGHT_BITS ||
        (block->planes == 2 && block->partitions == DRIFT_ASTC_MOST_PARTITIONS)) {
        return false;
    }
    const drift_bits from_top = {reversed(whole.high), reversed(whole.low)};
    drift_astc_read_sequence(from_top, range, count, block->weights);
    for (uint32_t i = 0; i < count; ++i) {
        block->weights[i] = drift_astc_unquantize_weight(range, block->weights[i]);
    }
    return read_endpoints(whole, BLOCK_BITS - size, block);
}

// It also says how far its colour goes on, in four numbers that must be in order or all ones.
static bool is_constant(uint64_t low)
{
    const uint32_t reserved_ones = 0xC00;
    const bool ordered = drift_bit_field(low, 12, 13) < drift_bit_field(low, 25, 13) &&
                         drift_bit_field(low, 38, 13) < drift_bit_field(low, 51, 13);
    return drift_bit_field(low, 0, 12) == (reserved_ones | CONSTANT_MODE) &&
           (ordered || ~low >> 12 == 0);
}

void drift_decode_astc(const uint8_t *block, uint32_t width, uint32_t height, drift_texel *texels)
{
    const drift_bits whole = drift_bits_of(block);
    drift_astc_block read = {0};
    if (read_block(whole, width, height, &read)) {
        drift_astc_paint(&read, width, height, texels);
        return;
    }
    const drift_texel color = is_constant(whole.low)
                                  ? (drift_texel){{block[9], block[11], block[13], block[15]}}
                                  : (drift_texel){{UINT8_MAX, 0, UINT8_MAX, UINT8_MAX}};
    for (uint32_t i = 0; i < width * height; ++i) {
        texels[i] = color;
    }
}
