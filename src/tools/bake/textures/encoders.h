// The encoders of single blocks of BC1 to BC7, whose texels run row by row.
#ifndef DRIFT_TOOLS_TEXTURES_ENCODERS_H
#define DRIFT_TOOLS_TEXTURES_ENCODERS_H

#include "content/image/blocks/bptc.h"
#include "tools/bake/textures/fit.h"

// With `cutouts`, texels under half alpha are transparent. Without, it is also BC3's colour.
void drift_encode_bc1(const drift_texel *texels, bool cutouts, uint8_t *block);
void drift_encode_bc4(const drift_texel *texels, uint32_t channel, uint8_t *block);
// What is negative or not a number is black, and what is past the largest half is that.
void drift_encode_bc6h(const drift_vec4 *texels, uint8_t *block);

// What is worked out once for all of an image's blocks.
typedef struct drift_bc7_tables {
    // A bit for each texel, by the count of subsets less one, the partition and the subset.
    uint16_t members[DRIFT_BPTC_MOST_SUBSETS][DRIFT_BPTC_PARTITIONS][DRIFT_BPTC_MOST_SUBSETS];
} drift_bc7_tables;
void drift_bc7_tables_fill(drift_bc7_tables *tables);
void drift_encode_bc7(const drift_bc7_tables *tables, const drift_texel *texels, uint8_t *block);

// A block of 16 bytes, written from its lowest bit. It starts as zeros.
typedef struct drift_block_writer {
    uint64_t words[2];
    uint32_t filled;
} drift_block_writer;

// The lowest `count` bits of the value, up to 16.
static inline void drift_block_put(drift_block_writer *writer, uint32_t value, uint32_t count)
{
    const uint64_t field = drift_bit_field(value, 0, count);
    const uint32_t shift = writer->filled % 64;
    writer->words[writer->filled >= 64] |= field << shift;
    if (shift + count > 64) {
        writer->words[1] |= field >> 1 >> (63 - shift);
    }
    writer->filled += count;
}

#endif
