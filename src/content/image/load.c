// Chooses the reader for an image's file.
#include "base/bytes.h"
#include "content/image/formats.h"

#define DDS_MARK "DDS "
#define KTX2_MARK "\xABKTX 20"

static bool refuse_other_format(const drift_image_file *file, drift_error *error)
{
    static const struct {
        size_t offset;
        const char *mark, *what;
        bool converts;
    } others[] = {
        {8, "WEBP", "a WebP image", true},
        {0, "v/1\1", "an OpenEXR image", true},
        {4, "ftypavi", "an AVIF image", true},
        {1, "KTX ", "a KTX 1 texture", false},
        {0, "GIF8", "a GIF image", false},
        {0, "BM", "a BMP image", true},
        {0, DRIFT_GIT_LFS_MARK, "a Git LFS pointer", false},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(others); ++i) {
        if (drift_bytes_have(file->bytes, others[i].offset, others[i].mark)) {
            const bool converts = others[i].converts;
            return drift_fail(error, converts ? DRIFT_ERROR_UNCONVERTED : DRIFT_ERROR_UNSUPPORTED,
                              "%s: this is %s, %s", file->name, others[i].what,
                              converts ? "which only the tools read"
                                       : "and not a PNG, JPEG, Radiance HDR, DDS or KTX2 image");
        }
    }
    if (file->bytes.size && drift_path_has_extension(file->name, ".tga")) {
        return drift_fail(error, DRIFT_ERROR_UNCONVERTED,
                          "%s: this is a TGA image, which only the tools read", file->name);
    }
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: %s", file->name,
                      file->bytes.size ? "this is not a PNG, JPEG, Radiance HDR, DDS or KTX2 image"
                                       : "the file is empty");
}

bool drift_image_survey(drift_image_file *file, drift_error *error)
{
    if (file->bytes.size > DRIFT_MAX_FILE_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: an image file must be under 2 GiB",
                          file->name);
    }
    file->format = DRIFT_IMAGE_RGBA8;
    if (drift_bytes_start_with(file->bytes, DRIFT_PNG_MARK)) {
        return drift_png_survey(file, error);
    }
    if (drift_bytes_start_with(file->bytes, DRIFT_JPEG_MARK)) {
        return drift_jpeg_survey(file, error);
    }
    if (drift_bytes_start_with(file->bytes, "#?")) {
        file->format = DRIFT_IMAGE_RGBA32F;
        return drift_radiance_survey(file, error);
    }
    if (drift_bytes_start_with(file->bytes, DDS_MARK)) {
        return drift_dds_survey(file, error);
    }
    if (drift_bytes_start_with(file->bytes, KTX2_MARK)) {
        return drift_ktx2_survey(file, error);
    }
    return refuse_other_format(file, error);
}

bool drift_image_decode_surveyed(drift_image *image, const drift_allocator *allocator,
                                 const drift_image_file *file, drift_error *error)
{
    if (drift_bytes_start_with(file->bytes, DDS_MARK)) {
        return drift_dds_decode(image, allocator, file, error);
    }
    if (drift_bytes_start_with(file->bytes, KTX2_MARK)) {
        return drift_ktx2_decode(image, allocator, file, error);
    }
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
