// A crate's two kinds of compression: LZ4, and integers as differences of varying size.
#include "tools/bake/import/usd/crate.h"

#include <string.h>

enum {
    SHORTEST_MATCH = 4,
    LONG_LENGTH = 0xF,
    BEST_RATIO = 255, // that LZ4 allows
    CODES_A_BYTE = 4,
};

bool drift_crate_refuse(const drift_crate *crate)
{
    return drift_builder_fail(crate->builder, DRIFT_ERROR_FORMAT,
                              "the file is truncated or damaged");
}

const uint8_t *drift_crate_take(const drift_crate *crate, uint64_t *at, uint64_t count,
                                uint32_t size)
{
    if (crate->builder->failed || *at > crate->file.size ||
        count > (crate->file.size - *at) / size) {
        drift_crate_refuse(crate);
        return NULL;
    }
    *at += count * size;
    return crate->file.data + (*at - count * size);
}

uint64_t drift_crate_number(const drift_crate *crate, uint64_t *at, uint32_t size)
{
    const uint8_t *bytes = drift_crate_take(crate, at, 1, size);
    return bytes ? drift_little_bits(bytes, size) : 0;
}

static uint64_t take_length(const uint8_t **at, const uint8_t *end, uint32_t start)
{
    uint64_t length = start;
    for (bool more = start == LONG_LENGTH; more && *at < end; ++*at) {
        length += **at;
        more = **at == UINT8_MAX;
    }
    return length;
}

// Runs of plain bytes, each but the last followed by a copy of some that came before.
static bool unpack_block(const uint8_t *at, const uint8_t *end, uint8_t *out, size_t room,
                         size_t *size)
{
    while (at < end) {
        const uint8_t lengths = *at++;
        const uint64_t plain = take_length(&at, end, lengths >> 4);
        if (plain > (size_t)(end - at) || plain > room - *size) {
            return false;
        }
        memcpy(out + *size, at, (size_t)plain);
        *size += (size_t)plain;
        at += plain;
        if (end - at < 2) {
            return at == end;
        }
        const size_t back = drift_little_endian(at, 2);
        at += 2;
        const uint64_t copied = SHORTEST_MATCH + take_length(&at, end, lengths & LONG_LENGTH);
        if (back == 0 || back > *size || copied > room - *size) {
            return false;
        }
        for (uint64_t i = 0; i < copied; ++i, ++*size) {
            out[*size] = out[*size - back];
        }
    }
    return true;
}

drift_bytes drift_crate_unpack(const drift_crate *crate, uint64_t *at, uint64_t room)
{
    const uint64_t length = drift_crate_number(crate, at, 8);
    const uint8_t *packed = drift_crate_take(crate, at, length, 1);
    room = packed && room / BEST_RATIO > length ? length * BEST_RATIO : room;
    uint8_t *out = drift_builder_take(crate->builder, room, 1);
    size_t size = 0;
    // The first byte counts further blocks, which only what is over 2 GB needs.
    if (!out || !packed || length == 0 || packed[0] != 0 ||
        !unpack_block(packed + 1, packed + length, out, (size_t)room, &size)) {
        drift_crate_refuse(crate);
        return (drift_bytes){0};
    }
    return (drift_bytes){out, size};
}

// The commonest difference, then two bits for each integer, and then the other differences.
const uint32_t *drift_crate_integers(const drift_crate *crate, uint64_t *at, uint64_t count)
{
    static const uint32_t sizes[] = {0, 1, 2, 4};
    uint64_t next = sizeof(uint32_t) + (count + CODES_A_BYTE - 1) / CODES_A_BYTE;
    const drift_bytes coded = drift_crate_unpack(crate, at, next + count * sizeof(uint32_t));
    const bool whole = count <= UINT32_MAX && (count == 0 || coded.size >= next);
    uint32_t *integers = whole || drift_crate_refuse(crate)
                             ? drift_builder_take(crate->builder, count, sizeof(uint32_t))
                             : NULL;
    uint32_t last = 0;
    for (uint64_t i = 0; integers && coded.data && i < count; ++i) {
        const uint8_t codes = coded.data[sizeof(uint32_t) + i / CODES_A_BYTE];
        const uint32_t size = sizes[codes >> 2 * (i % CODES_A_BYTE) & 3];
        if (size > coded.size - next) {
            drift_crate_refuse(crate);
            return NULL;
        }
        last += (uint32_t)(int32_t)drift_little_number(size ? coded.data + next : coded.data,
                                                       size ? size : sizeof(uint32_t),
                                                       DRIFT_NUMBER_SIGNED);
        next += size;
        integers[i] = last;
    }
    return integers;
}
