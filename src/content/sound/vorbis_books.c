// stb multiplies a codebook's sizes without a check, so they are read here first.
#include "content/sound/vorbis.h"

enum {
    PACKET_NAME_BITS = 56,
    BOOK_MARK = 0x564342,
    MOST_VALUES_IN_A_BOOK = 1 << 20,
    LONGEST_CODE = 32,
};

typedef struct bit_reader {
    drift_bytes bytes;
    uint64_t at;
} bit_reader;

static bool overran(const bit_reader *reader)
{
    return reader->at > 8 * (uint64_t)reader->bytes.size;
}

static uint32_t take(bit_reader *reader, uint32_t bits)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < bits; ++i) {
        const uint64_t at = reader->at++;
        value |= overran(reader) ? 0 : (reader->bytes.data[at / 8] >> at % 8 & 1u) << i;
    }
    return value;
}

static bool skip_lengths(bit_reader *reader, uint32_t entries)
{
    const bool ordered = take(reader, 1);
    if (!ordered) {
        const bool sparse = take(reader, 1);
        for (uint32_t i = 0; i < entries && !overran(reader); ++i) {
            const bool present = !sparse || take(reader, 1);
            reader->at += present ? 5 : 0;
        }
        return true;
    }
    uint32_t done = 0;
    for (uint32_t length = take(reader, 5); done < entries && length < LONGEST_CODE; ++length) {
        done += take(reader, 32 - (uint32_t)__builtin_clz(entries - done));
    }
    return done == entries;
}

// The greatest number whose power is no more than `entries`.
static uint32_t whole_root(uint32_t entries, uint32_t dimensions)
{
    for (uint32_t root = dimensions == 1 ? entries : 1;; ++root) {
        uint64_t power = 1;
        for (uint32_t i = 0; i < dimensions && power <= entries; ++i) {
            power *= root + 1;
        }
        if (power > entries) {
            return root;
        }
    }
}

static bool book_is_safe(bit_reader *reader)
{
    const uint32_t mark = take(reader, 24);
    const uint32_t dimensions = take(reader, 16);
    const uint32_t entries = take(reader, 24);
    const uint64_t values = (uint64_t)dimensions * entries;
    if (mark != BOOK_MARK || values == 0 || values > MOST_VALUES_IN_A_BOOK ||
        !skip_lengths(reader, entries)) {
        return false;
    }
    const uint32_t lookup = take(reader, 4);
    if (lookup > 0) {
        reader->at += 64; // the least value and the step
        const uint64_t bits = take(reader, 4) + 1;
        reader->at += 1 + bits * (lookup == 1 ? whole_root(entries, dimensions) : values);
    }
    return !overran(reader);
}

bool drift_vorbis_books_are_safe(drift_bytes setup)
{
    bit_reader reader = {setup, PACKET_NAME_BITS};
    for (uint32_t left = take(&reader, 8) + 1; left > 0; --left) {
        if (!book_is_safe(&reader)) {
            return false;
        }
    }
    return true;
}
