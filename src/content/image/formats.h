// The image file formats. Each is surveyed first, which checks its structure and allocates nothing.
#ifndef DRIFT_CONTENT_IMAGE_FORMATS_H
#define DRIFT_CONTENT_IMAGE_FORMATS_H

#include "base/file.h"
#include "drift/image.h"

#define DRIFT_PNG_MARK "\x89PNG\r\n\x1A\n"
#define DRIFT_JPEG_MARK "\xFF\xD8"

typedef struct drift_image_file {
    const char *name; // for messages
    drift_bytes bytes;
    // The survey fills in the rest.
    uint32_t width, height;
    drift_image_format format;
    uint64_t decoded_size; // in bytes, with its levels and layers
} drift_image_file;

bool drift_image_survey(drift_image_file *file, drift_error *error);
// `file` must have passed its survey.
bool drift_image_decode_surveyed(drift_image *image, const drift_allocator *allocator,
                                 const drift_image_file *file, drift_error *error);

// Sets the file's size, unless a side is 0 or past the limit.
bool drift_image_accept_size(drift_image_file *file, uint32_t width, uint32_t height,
                             drift_error *error);
// For what a DDS or KTX2 header says. It makes counts of 0 into 1, and counts a cube's faces.
bool drift_image_accept_shape(drift_image *shape, const char *name, drift_error *error);
void drift_image_note_shape(drift_image_file *file, const drift_image *shape,
                            drift_image_format format);
bool drift_image_fail_memory(const drift_image_file *file, drift_error *error);

bool drift_png_survey(drift_image_file *file, drift_error *error);
bool drift_jpeg_survey(drift_image_file *file, drift_error *error);
bool drift_radiance_survey(drift_image_file *file, drift_error *error);
bool drift_dds_survey(drift_image_file *file, drift_error *error);
bool drift_ktx2_survey(drift_image_file *file, drift_error *error);

bool drift_dds_decode(drift_image *image, const drift_allocator *allocator,
                      const drift_image_file *file, drift_error *error);
bool drift_ktx2_decode(drift_image *image, const drift_allocator *allocator,
                       const drift_image_file *file, drift_error *error);

// These return pixels that come from `allocator`, or NULL.
void *drift_radiance_decode(const drift_image_file *file, const drift_allocator *allocator,
                            drift_error *error);
void *drift_stb_decode(const drift_image_file *file, const drift_allocator *allocator,
                       drift_error *error);
// Returns a PNG file that comes from `allocator`, or NULL when there is no room.
uint8_t *drift_stb_encode_png(const drift_allocator *allocator, const uint8_t *pixels,
                              uint32_t width, uint32_t height, uint32_t channels, size_t *size);

// The same, of an RGBA8 image's first part. Alpha is stored only if it is used.
drift_data drift_encode_png(const drift_image *image, const drift_allocator *allocator);

// Of the two formats that are not blocks.
static inline size_t drift_image_pixel_size(drift_image_format format)
{
    return format == DRIFT_IMAGE_RGBA32F ? 4 * sizeof(float) : 4;
}

#endif
