// A stable radix sort: its result is the same on every machine, unlike qsort's.
#ifndef DRIFT_BASE_SORT_H
#define DRIFT_BASE_SORT_H

#include "drift/base.h"

#include <string.h>

// Sorts `keys` upward by their bits from `lowest_bit` up; the bits below ride along, and usually
// hold an index. `scratch` has room for `count`.
void drift_sort(uint64_t *keys, uint64_t *scratch, uint32_t count, uint32_t lowest_bit);

// Bits that sort as the float does.
static inline uint32_t drift_sort_key_from_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

#endif
