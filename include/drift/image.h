// drift/image.h: pictures in memory, and their files.
#ifndef DRIFT_IMAGE_H
#define DRIFT_IMAGE_H

#include "drift/jobs.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_IMAGE_MAX_SIDE = 16384,
    DRIFT_IMAGE_MAX_LAYERS = 2048,
};

typedef enum drift_image_format {
    DRIFT_IMAGE_RGBA8,   // four bytes a pixel; whether they are sRGB is the user's to say
    DRIFT_IMAGE_RGBA32F, // four linear floats a pixel
    // The rest are blocks, which a GPU samples as they are. All are unsigned.
    DRIFT_IMAGE_BC1, // RGB, and alpha of one bit
    DRIFT_IMAGE_BC2,
    DRIFT_IMAGE_BC3,
    DRIFT_IMAGE_BC4,  // R, which reads as grey; as does EAC_R
    DRIFT_IMAGE_BC5,  // RG, with no blue; as is EAC_RG
    DRIFT_IMAGE_BC6H, // RGB half floats
    DRIFT_IMAGE_BC7,
    DRIFT_IMAGE_ETC2_RGB,
    DRIFT_IMAGE_ETC2_RGB_A1,
    DRIFT_IMAGE_ETC2_RGBA,
    DRIFT_IMAGE_EAC_R,
    DRIFT_IMAGE_EAC_RG,
    DRIFT_IMAGE_ASTC_4X4,
    DRIFT_IMAGE_ASTC_5X4,
    DRIFT_IMAGE_ASTC_5X5,
    DRIFT_IMAGE_ASTC_6X5,
    DRIFT_IMAGE_ASTC_6X6,
    DRIFT_IMAGE_ASTC_8X5,
    DRIFT_IMAGE_ASTC_8X6,
    DRIFT_IMAGE_ASTC_8X8,
    DRIFT_IMAGE_ASTC_10X5,
    DRIFT_IMAGE_ASTC_10X6,
    DRIFT_IMAGE_ASTC_10X8,
    DRIFT_IMAGE_ASTC_10X10,
    DRIFT_IMAGE_ASTC_12X10,
    DRIFT_IMAGE_ASTC_12X12,
    DRIFT_IMAGE_FORMAT_COUNT
} drift_image_format;

typedef struct drift_block_shape {
    const char *name;       // "bc7", "astc_6x6"
    uint32_t width, height; // in pixels; 1 for the two formats that are not blocks
    uint32_t size;          // in bytes
} drift_block_shape;
drift_block_shape drift_image_block(drift_image_format format);

// Rows run from the top, with no gaps. Alpha is straight. A zeroed image is empty.
typedef struct drift_image {
    uint32_t width, height;
    drift_image_format format;
    void *pixels;
    const drift_allocator *allocator; // that owns `pixels`
    // Most images leave the rest at zero. `pixels` holds the levels from the largest, and within
    // each level its layers, with no gaps.
    uint32_t levels; // stored mips, the first included; 0 counts as 1
    uint32_t layers; // slices, or six faces for each cube; 0 counts as 1
    bool cube;       // the faces are +X, -X, +Y, -Y, +Z and -Z
    bool srgb;       // its file says so. It is a hint: a map's use decides
} drift_image;

// The bytes of all its levels and layers.
uint64_t drift_image_size(const drift_image *image);
// One level of one layer, which must exist. It borrows the pixels.
drift_image drift_image_part(const drift_image *image, uint32_t level, uint32_t layer);

// Of zeros, which as pixels are transparent black.
bool drift_image_create(drift_image *image, const drift_allocator *allocator, uint32_t width,
                        uint32_t height, drift_image_format format, drift_error *error);
// Frees the pixels and leaves the image empty.
void drift_image_release(drift_image *image);

// The bytes say what it is. PNG and JPEG give RGBA8, and Radiance HDR gives RGBA32F. DDS and KTX2
// keep their blocks, mips and layers; their other formats become one of those two. What only the
// tools read is refused as DRIFT_ERROR_UNCONVERTED. `name` is only for messages.
bool drift_image_decode(drift_image *image, const drift_allocator *allocator, const char *name,
                        const void *bytes, size_t size, drift_error *error);
bool drift_image_load(drift_image *image, const drift_allocator *allocator, const char *path,
                      drift_error *error);
// Any image to a .ktx2; or with no mips or layers, RGBA8 to a .png and RGBA32F to a .pfm. The file
// appears whole or not at all.
bool drift_image_save(const drift_image *image, const char *path, drift_error *error);

// Each of these two makes a new image with the same mips and layers. A refusal leaves it empty.
// BC6H gives RGBA32F, other blocks give RGBA8, and pixels are copied.
bool drift_image_decompress(drift_image *pixels, const drift_allocator *allocator,
                            const drift_image *image, drift_error *error);
// From RGBA8 to ETC2_RGB, ETC2_RGBA, EAC_R or EAC_RG. `jobs` may be NULL, and changes no byte.
bool drift_image_compress(drift_image *blocks, const drift_allocator *allocator,
                          const drift_image *image, drift_image_format format, drift_jobs *jobs,
                          drift_error *error);
// Whether any texel of an image of bytes or blocks is less than opaque, at its first level.
bool drift_image_uses_alpha(const drift_image *image);

// What an RGBA8 image's bytes mean, which decides how they are averaged.
typedef enum drift_image_meaning {
    DRIFT_IMAGE_DATA,        // linear, each channel by itself
    DRIFT_IMAGE_COLOR,       // sRGB, and alpha is unrelated to it
    DRIFT_IMAGE_COLOR_ALPHA, // sRGB weighted by alpha, so that hidden colours never bleed in
    DRIFT_IMAGE_LIGHT,       // as a colour; and an RGBA32F one is a light map, not a panorama
    DRIFT_IMAGE_NORMAL,      // data, made of unit length before any mips are made of it
} drift_image_meaning;

// A new image of pixels, with every mip of every layer made from the first level as a texture's
// are. Its `srgb` is as the meaning says. A refusal leaves it empty.
bool drift_image_make_mips(drift_image *mipped, const drift_allocator *allocator,
                           const drift_image *image, drift_image_meaning meaning,
                           drift_error *error);

// The next mip level: each side halved, rounded down, to no less than 1. It keeps the mean, also
// when a side is odd. It is of the first level and layer, and empty for blocks. The caller
// releases it.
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
