#include "tools/bake/textures/huffman.h"

#include "drift/math.h"

#include <string.h>

enum {
    LENGTH_SYMBOLS = 21, // the lengths 0 to 16, and four kinds of run
    FIRST_RUN = DRIFT_HUFFMAN_LONGEST + 1,
    LENGTH_COUNT_BITS = 5,
    LENGTH_BITS = 3,
};

static uint32_t take_bit(drift_bit_stream *stream)
{
    const uint64_t at = stream->position;
    if (at / 8 >= stream->bytes.size) {
        stream->damaged = true;
        return 0;
    }
    ++stream->position;
    return stream->bytes.data[at / 8] >> at % 8 & 1;
}

uint32_t drift_stream_bits(drift_bit_stream *stream, uint32_t count)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; ++i) {
        value |= take_bit(stream) << i;
    }
    return value;
}

uint32_t drift_stream_number(drift_bit_stream *stream, uint32_t piece_bits)
{
    uint32_t value = 0;
    for (uint32_t filled = 0; filled < 32; filled += piece_bits) {
        value |= drift_stream_bits(stream, piece_bits) << filled;
        if (!take_bit(stream)) {
            return value;
        }
    }
    stream->damaged = true;
    return 0;
}

// The codes are canonical, so those of one length are consecutive and come before all longer ones.
uint32_t drift_stream_symbol(drift_bit_stream *stream, const drift_huffman *table)
{
    uint32_t rank = 0;
    uint32_t passed = 0;
    for (uint32_t length = 1; length <= DRIFT_HUFFMAN_LONGEST; ++length) {
        rank = 2 * rank + take_bit(stream);
        if (rank < table->counts[length]) {
            return table->symbols[passed + rank];
        }
        rank -= table->counts[length];
        passed += table->counts[length];
    }
    stream->damaged = true;
    return 0;
}

// Returns false if there are more codes than their lengths have room for.
static bool build(drift_huffman *table, const uint8_t *lengths, uint32_t count)
{
    uint32_t filled = 0;
    uint32_t room = 0;
    for (uint32_t length = 1; length <= DRIFT_HUFFMAN_LONGEST; ++length) {
        const uint32_t first = filled;
        for (uint32_t symbol = 0; symbol < count; ++symbol) {
            if (lengths[symbol] == length) {
                table->symbols[filled++] = (uint16_t)symbol;
            }
        }
        table->counts[length] = (uint16_t)(filled - first);
        room += (filled - first) << (DRIFT_HUFFMAN_LONGEST - length);
    }
    return room <= 1u << DRIFT_HUFFMAN_LONGEST;
}

// The code in which a table's lengths are written.
static bool read_length_code(drift_bit_stream *stream, drift_huffman *table)
{
    static const uint8_t order[LENGTH_SYMBOLS] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                                  11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    uint8_t lengths[LENGTH_SYMBOLS] = {0};
    const uint32_t count = drift_stream_bits(stream, LENGTH_COUNT_BITS);
    for (uint32_t i = 0; i < drift_min_u32(count, LENGTH_SYMBOLS); ++i) {
        lengths[order[i]] = (uint8_t)drift_stream_bits(stream, LENGTH_BITS);
    }
    return count <= LENGTH_SYMBOLS && build(table, lengths, LENGTH_SYMBOLS);
}

static bool read_lengths(drift_bit_stream *stream, const drift_huffman *code, uint8_t *lengths,
                         uint32_t count)
{
    static const struct {
        uint8_t bits, shortest;
        bool repeats; // the last length, and not 0
    } runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};
    for (uint32_t filled = 0; filled < count;) {
        const uint32_t symbol = drift_stream_symbol(stream, code);
        if (symbol < FIRST_RUN) {
            lengths[filled++] = (uint8_t)symbol;
            continue;
        }
        const uint32_t kind = symbol - FIRST_RUN;
        const uint32_t size = runs[kind].shortest + drift_stream_bits(stream, runs[kind].bits);
        const uint8_t length = runs[kind].repeats && filled > 0 ? lengths[filled - 1] : 0;
        if (size > count - filled || (runs[kind].repeats && length == 0)) {
            return false;
        }
        memset(lengths + filled, length, size);
        filled += size;
    }
    return true;
}

void drift_stream_table(drift_bit_stream *stream, drift_huffman *table)
{
    uint8_t lengths[1 << DRIFT_HUFFMAN_COUNT_BITS];
    const uint32_t count = drift_stream_bits(stream, DRIFT_HUFFMAN_COUNT_BITS);
    // One that is never used has no symbols, and ends here.
    const bool read = count == 0 || (read_length_code(stream, table) &&
                                     read_lengths(stream, table, lengths, count));
    if (!build(table, lengths, read ? count : 0) || !read) {
        stream->damaged = true;
    }
}
