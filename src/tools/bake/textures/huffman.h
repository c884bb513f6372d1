// BasisLZ's streams of bits, and its Huffman codes.
#ifndef DRIFT_TOOLS_TEXTURES_HUFFMAN_H
#define DRIFT_TOOLS_TEXTURES_HUFFMAN_H

#include "base/file.h"

enum {
    DRIFT_HUFFMAN_LONGEST = 16, // bits
    DRIFT_HUFFMAN_COUNT_BITS = 14,
};

// It is read from each byte's lowest bit. Once it is damaged, what it gives is of no use.
typedef struct drift_bit_stream {
    drift_bytes bytes;
    uint64_t position;
    bool damaged;
} drift_bit_stream;

typedef struct drift_huffman {
    uint16_t counts[DRIFT_HUFFMAN_LONGEST + 1];      // of the codes of each length
    uint16_t symbols[1 << DRIFT_HUFFMAN_COUNT_BITS]; // in the order of their codes
} drift_huffman;

uint32_t drift_stream_bits(drift_bit_stream *stream, uint32_t count);
// In pieces of so many bits, each followed by one that says whether there is another.
uint32_t drift_stream_number(drift_bit_stream *stream, uint32_t piece_bits);
uint32_t drift_stream_symbol(drift_bit_stream *stream, const drift_huffman *table);
void drift_stream_table(drift_bit_stream *stream, drift_huffman *table);

#endif
