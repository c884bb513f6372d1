#include "base/sort.h"

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    KEY_BITS = 64,
    FEW_KEYS = 32,
};

static void insertion_sort(uint64_t *keys, uint32_t count, uint32_t lowest_bit)
{
    for (uint32_t i = 1; i < count; ++i) {
        const uint64_t key = keys[i];
        uint32_t place = i;
        for (; place > 0 && keys[place - 1] >> lowest_bit > key >> lowest_bit; --place) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift)
{
    uint32_t starts[DIGIT_VALUES] = {0};
    for (uint32_t i = 0; i < count; ++i) {
        ++starts[(from[i] >> shift) % DIGIT_VALUES];
    }
    uint32_t total = 0;
    for (uint32_t digit = 0; digit < DIGIT_VALUES; ++digit) {
        const uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; ++i) {
        to[starts[(from[i] >> shift) % DIGIT_VALUES]++] = from[i];
    }
}

void drift_sort(uint64_t *keys, uint64_t *scratch, uint32_t count, uint32_t lowest_bit)
{
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count, lowest_bit);
        return;
    }
    // Most bits of most keys agree, and need no pass.
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; ++i) {
        varying |= keys[i] ^ keys[0];
    }
    uint64_t *from = keys;
    uint64_t *to = scratch;
    for (uint32_t shift = lowest_bit; shift < KEY_BITS && varying >> shift; shift += DIGIT_BITS) {
        shift += (uint32_t)__builtin_ctzll(varying >> shift);
        sort_by_digit(from, to, count, shift);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof(*keys));
    }
}
