// Writing PNG and PFM files, and choosing the writer for a name.
#include "content/image/formats.h"
#include "content/image/ktx2.h"
#include "content/image/parts.h"

#include <stdio.h>
#include <string.h>

// NULL if a pixel is not opaque, or there is no room: four channels serve as well.
static uint8_t *without_alpha(const drift_image *image, const drift_allocator *allocator)
{
    const uint8_t *pixels = image->pixels;
    const size_t count = (size_t)image->width * image->height;
    for (size_t i = 0; i < count; ++i) {
        if (pixels[4 * i + 3] != UINT8_MAX) {
            return NULL;
        }
    }
    uint8_t *colors = drift_try_allocate(allocator, count, 3);
    for (size_t i = 0; colors && i < count; ++i) {
        memcpy(colors + 3 * i, pixels + 4 * i, 3);
    }
    return colors;
}

drift_data drift_encode_png(const drift_image *image, const drift_allocator *allocator)
{
    uint8_t *colors = without_alpha(image, allocator);
    drift_data file = {.allocator = allocator};
    file.bytes =
        (char *)drift_stb_encode_png(allocator, colors ? colors : image->pixels, image->width,
                                     image->height, colors ? 3 : 4, &file.size);
    drift_free(allocator, colors);
    return file;
}

static bool save_png(const drift_image *image, const char *path, drift_error *error)
{
    drift_data file = drift_encode_png(image, image->allocator);
    const bool saved = file.bytes ? drift_file_write(path, file.bytes, file.size, error)
                                  : drift_fail(error, DRIFT_ERROR_LIMIT,
                                               "%s: there is not enough memory to encode it", path);
    drift_data_release(&file);
    return saved;
}

// PFM is RGB from the bottom row up; a negative scale means little-endian.
static bool save_pfm(const drift_image *image, const char *path, drift_error *error)
{
    drift_file_writer *writer = drift_file_begin(image->allocator, path, error);
    if (!writer) {
        return false;
    }
    char header[64];
    const int length =
        snprintf(header, sizeof(header), "PF\n%u %u\n-1.0\n", image->width, image->height);
    drift_file_append(writer, header, (size_t)length);
    const size_t color_size = 3 * sizeof(float);
    float *row = drift_allocate(image->allocator, image->width, color_size);
    for (size_t y = image->height; y-- > 0;) {
        const float *pixels = (const float *)image->pixels + 4 * y * image->width;
        for (size_t x = 0; x < image->width; ++x) {
            memcpy(row + 3 * x, pixels + 4 * x, color_size);
        }
        drift_file_append(writer, row, image->width * color_size);
    }
    drift_free(image->allocator, row);
    return drift_file_commit(writer, error);
}

bool drift_image_save(const drift_image *image, const char *path, drift_error *error)
{
    drift_error fault;
    if (!drift_image_check(image, &fault)) {
        return drift_fail(error, fault.code, "%s: %s", path, fault.message);
    }
    if (drift_path_has_extension(path, ".ktx2")) {
        return drift_ktx2_save(image, path, error);
    }
    if (drift_image_has_blocks(image->format) || drift_image_part_count(image) > 1) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "%s: an image with blocks, mips or layers is saved as .ktx2", path);
    }
    const bool floats = image->format == DRIFT_IMAGE_RGBA32F;
    const char *extension = floats ? ".pfm" : ".png";
    if (!drift_path_has_extension(path, extension)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s: an image of %s is saved as %s or .ktx2",
                          path, floats ? "floats" : "bytes", extension);
    }
    // A part's allocator gives no memory.
    drift_image whole = *image;
    whole.allocator = image->allocator == &drift_borrowed ? NULL : image->allocator;
    return floats ? save_pfm(&whole, path, error) : save_png(&whole, path, error);
}
