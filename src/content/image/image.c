// Making images, and choosing the reader for a file.
#include "content/image/formats.h"

#include <string.h>

static bool size_is_allowed(uint32_t width, uint32_t height)
{
    return width > 0 && height > 0 && width <= DRIFT_IMAGE_MAX_SIDE &&
           height <= DRIFT_IMAGE_MAX_SIDE;
}

bool drift_image_accept_size(drift_image_file *file, uint32_t width, uint32_t height,
                             drift_error *error)
{
    if (!size_is_allowed(width, height)) {
        return drift_fail(error, width && height ? DRIFT_ERROR_LIMIT : DRIFT_ERROR_FORMAT,
                          "%s: the image is %u x %u, but each side must be 1 to %d", file->name,
                          width, height, DRIFT_IMAGE_MAX_SIDE);
    }
    file->width = width;
    file->height = height;
    return true;
}

bool drift_image_fail_memory(const drift_image_file *file, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: there is not enough memory for %u x %u pixels",
                      file->name, file->width, file->height);
}

bool drift_image_create(drift_image *image, const drift_allocator *allocator, uint32_t width,
                        uint32_t height, drift_image_format format, drift_error *error)
{
    *image = (drift_image){0};
    if (!size_is_allowed(width, height)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the image is %u x %u, but each side must be 1 to %d", width, height,
                          DRIFT_IMAGE_MAX_SIDE);
    }
    if (format != DRIFT_IMAGE_RGBA8 && format != DRIFT_IMAGE_RGBA32F) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%d is not an image format", (int)format);
    }
    void *pixels =
        drift_try_allocate(allocator, (size_t)width * height, drift_image_pixel_size(format));
    if (!pixels) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "there is not enough memory for %u x %u pixels",
                          width, height);
    }
    *image = (drift_image){.width = width,
                           .height = height,
                           .format = format,
                           .pixels = pixels,
                           .allocator = allocator};
    return true;
}

void drift_image_release(drift_image *image)
{
    drift_free(image->allocator, image->pixels);
    *image = (drift_image){0};
}

static bool has_mark(drift_bytes bytes, size_t offset, const char *mark)
{
    const size_t length = strlen(mark);
    return bytes.size >= offset + length && memcmp(bytes.data + offset, mark, length) == 0;
}

static bool refuse_other_format(const drift_image_file *file, drift_error *error)
{
    static const struct {
        size_t offset;
        const char *mark, *what;
    } others[] = {
        {8, "WEBP", "a WebP image"},      {1, "KTX ", "a KTX texture"},
        {0, "DDS ", "a DDS texture"},     {0, "GIF8", "a GIF image"},
        {0, "v/1\1", "an OpenEXR image"}, {4, "ftypavif", "an AVIF image"},
        {0, "BM", "a BMP image"},         {0, "version https://git-lfs", "a Git LFS pointer"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(others); ++i) {
        if (has_mark(file->bytes, others[i].offset, others[i].mark)) {
            return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                              "%s: this is %s, and only PNG, JPEG and Radiance HDR are read",
                              file->name, others[i].what);
        }
    }
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: %s", file->name,
                      file->bytes.size ? "this is not a PNG, JPEG or Radiance HDR image"
                                       : "the file is empty");
}

bool drift_image_survey(drift_image_file *file, drift_error *error)
{
    if (file->bytes.size > DRIFT_MAX_FILE_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: an image file must be under 2 GiB",
                          file->name);
    }
    file->format = DRIFT_IMAGE_RGBA8;
    if (has_mark(file->bytes, 0, "\x89PNG\r\n\x1A\n")) {
        return drift_png_survey(file, error);
    }
    if (has_mark(file->bytes, 0, "\xFF\xD8")) {
        return drift_jpeg_survey(file, error);
    }
    if (has_mark(file->bytes, 0, "#?")) {
        file->format = DRIFT_IMAGE_RGBA32F;
        return drift_radiance_survey(file, error);
    }
    return refuse_other_format(file, error);
}

bool drift_image_decode_surveyed(drift_image *image, const drift_allocator *allocator,
                                 const drift_image_file *file, drift_error *error)
{
    void *pixels = file->format == DRIFT_IMAGE_RGBA32F
                       ? drift_radiance_decode(file, allocator, error)
                       : drift_stb_decode(file, allocator, error);
    if (!pixels) {
        return false;
    }
    *image = (drift_image){.width = file->width,
                           .height = file->height,
                           .format = file->format,
                           .pixels = pixels,
                           .allocator = allocator};
    return true;
}

bool drift_image_decode(drift_image *image, const drift_allocator *allocator, const char *name,
                        const void *bytes, size_t size, drift_error *error)
{
    *image = (drift_image){0};
    drift_image_file file = {.name = name, .bytes = {bytes, size}};
    return drift_image_survey(&file, error) &&
           drift_image_decode_surveyed(image, allocator, &file, error);
}

bool drift_image_load(drift_image *image, const drift_allocator *allocator, const char *path,
                      drift_error *error)
{
    *image = (drift_image){0};
    drift_arena arena = {.allocator = allocator};
    drift_bytes bytes;
    const bool loaded = drift_file_read(&arena, path, &bytes, error) &&
                        drift_image_decode(image, allocator, path, bytes.data, bytes.size, error);
    drift_arena_release(&arena);
    return loaded;
}
