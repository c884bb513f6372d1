// A layer's levels as a texture holds them, made or decoded a band of rows at a time, so that the
// work can be spread over frames.
#ifndef DRIFT_CONTENT_IMAGE_MIPS_H
#define DRIFT_CONTENT_IMAGE_MIPS_H

#include "content/image/parts.h"

typedef struct drift_halver drift_halver;
// For images no wider than this one, and of its format. It is freed by drift_free().
drift_halver *drift_halver_create(const drift_allocator *allocator, const drift_image *image,
                                  drift_image_meaning meaning);
// Fills those rows of `half`. The image's pixels may hold only its rows from `top` on.
void drift_halve_rows(drift_halver *halver, const drift_image *image, uint32_t top,
                      drift_image *half, uint32_t first, uint32_t end);

// Bleeding keeps a distance for each texel. All the rows are marked, which counts their hidden
// texels; then all are swept down, and then up, where rows are counted from the bottom.
size_t drift_bleed_mark(const drift_image *image, uint16_t *distances, uint32_t first,
                        uint32_t end);
void drift_bleed_sweep(const drift_image *image, uint16_t *distances, bool upward, uint32_t first,
                       uint32_t end);

// Its pixels last until the next step. It starts on a row of its own blocks, and of blocks of 4.
typedef struct drift_band {
    drift_image rows;   // none, if the step only prepared for others
    drift_image stored; // the same rows as the source holds them; none if they were made or bled
    uint32_t level, top;
    size_t cost; // in bytes copied, or what takes as long
} drift_band;

typedef enum drift_mip_stage {
    DRIFT_MIPS_DONE,
    DRIFT_MIPS_STORED,
    DRIFT_MIPS_STREAMING, // a first level that must be converted, but need not be whole at once
    DRIFT_MIPS_COPYING,
    DRIFT_MIPS_BLEEDING_DOWN,
    DRIFT_MIPS_BLEEDING_UP,
    DRIFT_MIPS_WHOLE, // a level that is made already
    DRIFT_MIPS_HALVING,
} drift_mip_stage;

typedef struct drift_mip_walk {
    // Set these, and zero the rest.
    const drift_allocator *allocator;
    drift_image source; // borrowed
    uint32_t layer;
    drift_image_meaning meaning;
    bool decode; // else blocks are given as they are
    size_t step_bytes;

    drift_mip_stage stage;
    uint32_t level, row;
    drift_image larger, current; // levels that are being made
    drift_halver *halver;
    uint16_t *distances;
    size_t hidden;
    bool bled;
    void *decoded; // a band
} drift_mip_walk;

// All of them for pixels that have only their first, and otherwise those that are stored.
uint32_t drift_mip_walk_levels(const drift_image *source, bool decode);
void drift_mip_walk_begin(drift_mip_walk *walk);
// Until its stage is DRIFT_MIPS_DONE.
drift_band drift_mip_walk_step(drift_mip_walk *walk);
void drift_mip_walk_release(drift_mip_walk *walk);

// How many of a part's rows make a band.
uint32_t drift_band_height(const drift_image *part, size_t row_cost, size_t step_bytes);
// The cost of a row of a part, to decompress.
size_t drift_row_cost(const drift_image *part);

#endif
