// ASTC's integer sequences, and what their values stand for.
#include "content/image/blocks/astc.h"

enum {
    TRITS_A_GROUP = 5,
    QUINTS_A_GROUP = 3,
};

const drift_astc_range drift_astc_ranges[DRIFT_ASTC_RANGES] = {
    {1, 1}, {0, 3}, {2, 1}, {0, 5}, {1, 3}, {3, 1}, {1, 5}, {2, 3}, {4, 1}, {2, 5}, {3, 3},
    {5, 1}, {3, 5}, {4, 3}, {6, 1}, {4, 5}, {5, 3}, {7, 1}, {5, 5}, {6, 3}, {8, 1},
};

uint32_t drift_astc_sequence_size(uint32_t range, uint32_t count)
{
    const drift_astc_range kind = drift_astc_ranges[range];
    const uint32_t digits = kind.base == 3   ? (8 * count + 4) / TRITS_A_GROUP
                            : kind.base == 5 ? (7 * count + 2) / QUINTS_A_GROUP
                                             : 0;
    return count * kind.bits + digits;
}

// Two bits each, the first lowest.
static uint32_t unpack_trits(uint32_t packed)
{
    uint32_t rest = packed & 31;
    uint32_t upper = packed >> 5; // the last two
    if (drift_bit_field(packed, 2, 3) == 7) {
        rest = upper << 2 | (packed & 3);
        upper = 2 << 2 | 2;
    } else if ((upper & 3) == 3) {
        upper = 2 << 2 | upper >> 2;
    }
    const uint32_t first = rest & 3;
    const uint32_t second = drift_bit_field(rest, 2, 2);
    if (first == 3) {
        rest = 2 << 4 | rest >> 4 << 2 | drift_min_u32(second, 2);
    } else if (second == 3) {
        rest = 2 << 4 | 2 << 2 | first;
    }
    return upper << 6 | rest;
}

// Three bits each.
static uint32_t unpack_quints(uint32_t packed)
{
    uint32_t last = packed >> 5;
    uint32_t rest = packed & 31;
    if (drift_bit_field(packed, 1, 2) == 3) {
        if (last == 0) {
            return (packed & 1 ? 4 : rest >> 3) << 6 | 4 << 3 | 4;
        }
        rest ^= last << 1;
        last = 4;
    }
    return last << 6 | ((rest & 7) == 5 ? 4 << 3 | rest >> 3 : rest);
}

void drift_astc_read_sequence(drift_bits bits, uint32_t range, uint32_t count, uint8_t *values)
{
    // A group's digits are packed together, and so many of those bits follow each value.
    static const uint8_t shares[][TRITS_A_GROUP] = {{0}, {2, 2, 1, 2, 1}, {3, 2, 2}};
    const drift_astc_range kind = drift_astc_ranges[range];
    const bool quints = kind.base == 5;
    const uint32_t digit_bits = quints ? 3 : 2;
    while (count > 0) {
        const uint32_t group = drift_min_u32(count, quints ? QUINTS_A_GROUP : TRITS_A_GROUP);
        uint32_t packed = 0;
        for (uint32_t i = 0, filled = 0; i < group; ++i) {
            const uint32_t share = shares[kind.base / 2][i];
            values[i] = (uint8_t)drift_bits_take(&bits, kind.bits);
            packed |= drift_bits_take(&bits, share) << filled;
            filled += share;
        }
        const uint32_t digits = quints ? unpack_quints(packed) : unpack_trits(packed);
        for (uint32_t i = 0; i < group; ++i) {
            values[i] |=
                (uint8_t)(drift_bit_field(digits, i * digit_bits, digit_bits) << kind.bits);
        }
        values += group;
        count -= group;
    }
}

// What a value's digit is multiplied by, and in sixteenths its bits but the lowest.
typedef struct factors {
    uint16_t digit, bits;
} factors;

static uint32_t unquantize(drift_astc_range kind, uint32_t value, factors by, uint32_t width)
{
    if (kind.base == 1) {
        uint32_t repeated = value << (width - kind.bits);
        for (uint32_t filled = kind.bits; filled < width; filled *= 2) {
            repeated |= repeated >> filled;
        }
        return repeated;
    }
    // The lowest bit mirrors the rest about the middle.
    const uint32_t mirror = value & 1 ? (2u << width) - 1 : 0;
    const uint32_t sum =
        (value >> kind.bits) * by.digit + drift_bit_field(value, 0, kind.bits) / 2 * by.bits / 16;
    return (mirror & 1u << (width - 1)) | (sum ^ mirror) >> 2;
}

uint8_t drift_astc_unquantize_color(uint32_t range, uint32_t value)
{
    static const factors by_range[DRIFT_ASTC_RANGES] = {
        [4] = {204, 0},     [6] = {113, 0},     [7] = {93, 0x1160}, [9] = {54, 0x10C0},
        [10] = {44, 0x850}, [12] = {26, 0x828}, [13] = {22, 0x410}, [15] = {13, 0x408},
        [16] = {11, 0x204}, [18] = {6, 0x202},  [19] = {5, 0x101},
    };
    return (uint8_t)unquantize(drift_astc_ranges[range], value, by_range[range], 8);
}

uint8_t drift_astc_unquantize_weight(uint32_t range, uint32_t value)
{
    static const factors by_range[12] = {
        [4] = {50, 0}, [6] = {28, 0}, [7] = {23, 0x450}, [9] = {13, 0x420}, [10] = {11, 0x210}};
    const drift_astc_range kind = drift_astc_ranges[range];
    if (kind.bits == 0) {
        return (uint8_t)(value * (kind.base == 3 ? 32 : 16));
    }
    const uint32_t weight = unquantize(kind, value, by_range[range], 6);
    return (uint8_t)(weight + (weight > DRIFT_ASTC_FULL_WEIGHT / 2));
}
