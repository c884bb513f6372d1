// What the slices of a BasisLZ texture share, as the KTX 2.0 specification has it.
#ifndef DRIFT_TOOLS_TEXTURES_ETC1S_H
#define DRIFT_TOOLS_TEXTURES_ETC1S_H

#include "content/image/blocks/blocks.h"
#include "drift/image.h"
#include "tools/bake/textures/huffman.h"

enum {
    DRIFT_ETC1S_HISTORY_BITS = 13, // of its size
};

typedef struct drift_etc1s_endpoint {
    drift_texel colors[4]; // from the darkest
} drift_etc1s_endpoint;

typedef struct drift_etc1s_books {
    uint32_t endpoint_count, selector_count; // each at least 1
    drift_etc1s_endpoint *endpoints;
    uint32_t *selectors; // two bits for each texel, row by row
    drift_huffman predictions, endpoint_steps, selector_choices, selector_runs;
    uint32_t history_size;
} drift_etc1s_books;

// Fills an RGBA8 part, or only its alpha. Returns false if the slice is damaged.
bool drift_decode_etc1s_slice(const drift_etc1s_books *books, drift_bytes slice, bool alpha,
                              const drift_image *part);

#endif
