// What ETC2's and EAC's decoders and encoders share. A block is one big-endian word, whose texels
// are numbered down the columns.
#ifndef DRIFT_CONTENT_IMAGE_BLOCKS_ETC2_H
#define DRIFT_CONTENT_IMAGE_BLOCKS_ETC2_H

#include "content/image/blocks/blocks.h"

enum {
    DRIFT_ETC_TABLES = 8,
    DRIFT_EAC_TABLES = 16,
    DRIFT_EAC_STEPS = 8,
    DRIFT_ETC_FLIP_BIT = 32, // its halves are the top and the bottom, not the sides
    DRIFT_ETC_DELTA_BIT = 33,
};

// The small and the large step from a half's colour.
extern const uint8_t drift_etc_steps[DRIFT_ETC_TABLES][2];
// Of the T and H modes.
extern const uint8_t drift_etc_distances[DRIFT_ETC_TABLES];
// The four steps down, from the smallest. Each step up is one shorter.
extern const uint8_t drift_eac_steps[DRIFT_EAC_TABLES][DRIFT_EAC_STEPS / 2];

static inline int drift_eac_step(uint32_t table, uint32_t index)
{
    const int size = drift_eac_steps[table][index % 4];
    return index < 4 ? -size : size - 1;
}

// Between a texel's number in a block and its place in rows, either way.
static inline uint32_t drift_etc_transpose(uint32_t texel)
{
    return texel % DRIFT_BLOCK_SIDE * DRIFT_BLOCK_SIDE + texel / DRIFT_BLOCK_SIDE;
}

static inline drift_texel drift_etc_brighten(drift_texel color, int step)
{
    return (drift_texel){{drift_clamp_to_byte(color.channels[0] + step),
                          drift_clamp_to_byte(color.channels[1] + step),
                          drift_clamp_to_byte(color.channels[2] + step), UINT8_MAX}};
}

// The four colours of a half, by index.
void drift_etc_palette(drift_texel color, uint32_t table, drift_texel palette[4]);

#endif
