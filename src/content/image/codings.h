// How DDS and KTX2 files store their texels, and reading those into an image's formats.
#ifndef DRIFT_CONTENT_IMAGE_CODINGS_H
#define DRIFT_CONTENT_IMAGE_CODINGS_H

#include "base/bytes.h"
#include "drift/image.h"

typedef enum drift_coding_kind {
    DRIFT_CODING_UNKNOWN,
    DRIFT_CODING_PLAIN,  // as the image's format has them
    DRIFT_CODING_SIGNED, // BC4 or BC5, whose 0 becomes level 128
    DRIFT_CODING_MASKS,
    DRIFT_CODING_SHORTS,
    DRIFT_CODING_HALVES,
    DRIFT_CODING_FLOATS,
    DRIFT_CODING_SMALL_FLOATS, // of 11, 11 and 10 bits
    DRIFT_CODING_SHARED_EXPONENT,
} drift_coding_kind;

typedef struct drift_coding {
    drift_coding_kind kind;
    drift_image_format format; // that it is read as
    uint32_t size;             // of a pixel or a block, in bytes
    bool srgb;
    uint32_t masks[4]; // of red, green, blue and alpha; red alone is grey
} drift_coding;

drift_coding drift_coding_of_vulkan(uint32_t vulkan_format);
drift_coding drift_coding_of_dxgi(uint32_t dxgi_format);
// With `srgb`, the format's twin if it has one.
uint32_t drift_vulkan_format_of(drift_image_format format, bool srgb);

// Of a row of a part's pixels or blocks, and how many of those rows it has.
size_t drift_coding_row_size(const drift_coding *coding, const drift_image *part);
uint32_t drift_coding_row_count(const drift_image *part);
// Fills a part from rows that start `pitch` bytes apart.
void drift_coding_read(const drift_coding *coding, const uint8_t *rows, size_t pitch,
                       const drift_image *part);

float drift_from_half(uint32_t half);

// How what a file stores differs from what it means.
typedef struct drift_image_mends {
    bool mirrored, upside_down, premultiplied;
    char swizzle[4]; // each of "rgba01"; or zeros, for none
} drift_image_mends;

// Blocks cannot be mended, so they are decompressed if there is anything to do.
drift_image_format drift_mended_format(drift_image_format format, const drift_image_mends *mends);
// A failure releases the image.
bool drift_image_mend(drift_image *image, const drift_image_mends *mends);

#endif
