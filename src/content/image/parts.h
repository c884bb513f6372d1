// An image's parts, each of which is one level of one layer, and bands of their rows.
#ifndef DRIFT_CONTENT_IMAGE_PARTS_H
#define DRIFT_CONTENT_IMAGE_PARTS_H

#include "drift/image.h"
#include "drift/math.h"

enum {
    DRIFT_CUBE_FACES = 6
};

static inline bool drift_image_has_blocks(drift_image_format format)
{
    return format > DRIFT_IMAGE_RGBA32F;
}

// What drift_image_decompress() gives.
static inline drift_image_format drift_image_decompressed(drift_image_format format)
{
    return format == DRIFT_IMAGE_RGBA32F || format == DRIFT_IMAGE_BC6H ? DRIFT_IMAGE_RGBA32F
                                                                       : DRIFT_IMAGE_RGBA8;
}

// 1 or 2 for a format that has no blue, and else 4.
uint32_t drift_image_channels(drift_image_format format);

static inline bool drift_meaning_is_srgb(drift_image_meaning meaning)
{
    return meaning != DRIFT_IMAGE_DATA && meaning != DRIFT_IMAGE_NORMAL;
}

// Down to one pixel.
static inline uint32_t drift_image_full_levels(const drift_image *image)
{
    return 32 - (uint32_t)__builtin_clz(image->width | image->height);
}

static inline uint32_t drift_image_level_count(const drift_image *image)
{
    return drift_max_u32(image->levels, 1);
}

static inline uint32_t drift_image_layer_count(const drift_image *image)
{
    return drift_max_u32(image->layers, 1);
}

uint32_t drift_image_part_count(const drift_image *image);
// In the order that they are stored. It borrows the pixels.
drift_image drift_image_part_at(const drift_image *image, uint32_t index);
// Up to `count` rows of a part, from a row at which blocks start. It borrows the pixels.
drift_image drift_image_rows(const drift_image *part, uint32_t first, uint32_t count);

// Refuses one that is empty, or whose fields do not agree.
bool drift_image_check(const drift_image *image, drift_error *error);
// Gives zeroed pixels to an image whose other fields are set.
bool drift_image_allocate(drift_image *image, const drift_allocator *allocator, drift_error *error);
// One part, whose pixels are not set: clearing a large one would take much of a frame.
drift_image drift_image_unfilled(const drift_allocator *allocator, uint32_t width, uint32_t height,
                                 drift_image_format format);

// Each fills room for the whole part. Pixels are copied by the first.
void drift_decompress_part(const drift_image *part, void *pixels);
void drift_compress_part(const drift_image *part, drift_image_format format, void *blocks,
                         drift_jobs *jobs);
// The same, by any encoder of 4 by 4 texels. They come row by row, in the part's own format.
typedef void drift_block_encoder(const void *user, const void *texels, uint8_t *block);
void drift_encode_part(const drift_image *part, drift_image_format format, void *blocks,
                       drift_jobs *jobs, drift_block_encoder *encode, const void *user);

#endif
