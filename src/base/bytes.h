// Marks and whole numbers in a file's bytes, at any alignment.
#ifndef DRIFT_BASE_BYTES_H
#define DRIFT_BASE_BYTES_H

#include "base/file.h"

#include <string.h>

// What a checkout leaves in place of a large file that it has not fetched.
#define DRIFT_GIT_LFS_MARK "version https://git-lfs"

static inline bool drift_bytes_have(drift_bytes bytes, size_t offset, const char *mark)
{
    const size_t length = strlen(mark);
    return offset <= bytes.size && length <= bytes.size - offset &&
           memcmp(bytes.data + offset, mark, length) == 0;
}

static inline bool drift_bytes_start_with(drift_bytes bytes, const char *mark)
{
    return drift_bytes_have(bytes, 0, mark);
}

// Steps past so many, and gives the first. NULL, with none taken, if there are too few.
static inline const uint8_t *drift_bytes_take(drift_bytes *bytes, uint64_t size)
{
    if (size > bytes->size) {
        return NULL;
    }
    *bytes = (drift_bytes){bytes->data + size, bytes->size - (size_t)size};
    return bytes->data - size;
}

// These two are of up to eight bytes.
static inline uint64_t drift_ordered_bits(const uint8_t *bytes, uint32_t size, bool big_endian)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < size; ++i) {
        bits = bits << 8 | bytes[big_endian ? i : size - 1 - i];
    }
    return bits;
}

static inline uint64_t drift_little_bits(const uint8_t *bytes, uint32_t size)
{
    return drift_ordered_bits(bytes, size, false);
}

// These three are of up to four.
static inline uint32_t drift_little_endian(const uint8_t *bytes, uint32_t size)
{
    // Spelt out, the commonest size becomes one load.
    return size == 4 ? (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 |
                           (uint32_t)bytes[1] << 8 | bytes[0]
                     : (uint32_t)drift_little_bits(bytes, size);
}

static inline uint32_t drift_big_endian(const uint8_t *bytes, uint32_t size)
{
    return (uint32_t)drift_ordered_bits(bytes, size, true);
}

static inline void drift_put_little_endian(uint8_t *bytes, uint32_t size, uint32_t value)
{
    for (uint32_t i = 0; i < size; ++i) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

#endif
