// drift/image.h: pictures in memory, and their files.
#ifndef DRIFT_IMAGE_H
#define DRIFT_IMAGE_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_IMAGE_MAX_SIDE = 16384
};

typedef enum drift_image_format {
    DRIFT_IMAGE_RGBA8,   // four bytes a pixel; whether they are sRGB is the user's to say
    DRIFT_IMAGE_RGBA32F, // four linear floats a pixel
} drift_image_format;

// Rows run from the top, with no gaps. Alpha is straight. A zeroed image is empty.
typedef struct drift_image {
    uint32_t width, height;
    drift_image_format format;
    void *pixels;
    const drift_allocator *allocator; // that owns `pixels`
} drift_image;

// Transparent black.
bool drift_image_create(drift_image *image, const drift_allocator *allocator, uint32_t width,
                        uint32_t height, drift_image_format format, drift_error *error);
// Frees the pixels and leaves the image empty.
void drift_image_release(drift_image *image);

// PNG and JPEG give RGBA8, and Radiance HDR gives RGBA32F. `name` is only for messages.
bool drift_image_decode(drift_image *image, const drift_allocator *allocator, const char *name,
                        const void *bytes, size_t size, drift_error *error);
bool drift_image_load(drift_image *image, const drift_allocator *allocator, const char *path,
                      drift_error *error);
// RGBA8 to a .png, or RGBA32F to a .pfm. The file appears whole or not at all.
bool drift_image_save(const drift_image *image, const char *path, drift_error *error);

// What an RGBA8 image's bytes mean, which decides how they are averaged.
typedef enum drift_image_meaning {
    DRIFT_IMAGE_DATA,        // linear, each channel by itself
    DRIFT_IMAGE_COLOR,       // sRGB, and alpha is unrelated to it
    DRIFT_IMAGE_COLOR_ALPHA, // sRGB weighted by alpha, so that hidden colours never bleed in
    DRIFT_IMAGE_LIGHT,       // as a colour; and an RGBA32F one is a light map, not a panorama
} drift_image_meaning;

// The next mip level: each side halved, rounded down, to no less than 1. It keeps the mean, also
// when a side is odd. The caller releases it.
drift_image drift_image_halve(const drift_image *image, const drift_allocator *allocator,
                              drift_image_meaning meaning);
// Gives each fully transparent texel of an RGBA8 image the colour of the nearest visible one, so
// that filtering shows nothing of what was hidden. Alpha is kept. It writes nothing to an image
// that has only one of the two kinds, or is of another format.
void drift_image_bleed(drift_image *image);

// The exact curve, on 0 to 1.
float drift_srgb_to_linear(float encoded);
float drift_linear_to_srgb(float linear);

DRIFT_END_DECLARATIONS
#endif
