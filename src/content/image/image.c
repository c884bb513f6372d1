// Making images, and the shapes that they may have.
#include "content/image/formats.h"

#include "content/image/parts.h"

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
    drift_image_note_shape(file, &(drift_image){.width = width, .height = height}, file->format);
    return true;
}

void drift_image_note_shape(drift_image_file *file, const drift_image *shape,
                            drift_image_format format)
{
    drift_image decoded = *shape;
    decoded.format = format;
    file->width = shape->width;
    file->height = shape->height;
    file->format = format;
    file->decoded_size = drift_image_size(&decoded);
}

// NULL if it has none. Its sides must be allowed.
static const char *fault_of(const drift_image *image)
{
    if ((uint32_t)image->format >= DRIFT_IMAGE_FORMAT_COUNT) {
        return "has no known format";
    }
    if (image->levels > drift_image_full_levels(image)) {
        return "has more mips than its size allows";
    }
    if (image->cube &&
        (image->width != image->height || drift_image_layer_count(image) % DRIFT_CUBE_FACES != 0)) {
        return "is a cube, and so needs six square faces";
    }
    return NULL;
}

bool drift_image_accept_shape(drift_image *shape, const char *name, drift_error *error)
{
    if (!drift_image_accept_size(&(drift_image_file){.name = name}, shape->width, shape->height,
                                 error)) {
        return false;
    }
    const uint64_t layers =
        (uint64_t)drift_image_layer_count(shape) * (shape->cube ? DRIFT_CUBE_FACES : 1);
    if (layers > DRIFT_IMAGE_MAX_LAYERS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "%s: the image has %llu layers, and the limit is %d", name,
                          (unsigned long long)layers, DRIFT_IMAGE_MAX_LAYERS);
    }
    shape->layers = (uint32_t)layers;
    shape->levels = drift_image_level_count(shape);
    const char *fault = fault_of(shape);
    if (fault) {
        return drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the image %s", name, fault);
    }
    return drift_image_size(shape) <= DRIFT_MAX_FILE_SIZE ||
           drift_fail(error, DRIFT_ERROR_LIMIT, "%s: an image's layers must come to under 2 GiB",
                      name);
}

bool drift_image_check(const drift_image *image, drift_error *error)
{
    const char *fault = !image->pixels || !image->width || !image->height ? "is empty"
                        : image->layers > DRIFT_IMAGE_MAX_LAYERS          ? "has too many layers"
                                                                          : fault_of(image);
    return !fault || drift_fail(error, DRIFT_ERROR_ARGUMENT, "the image %s", fault);
}

bool drift_image_allocate(drift_image *image, const drift_allocator *allocator, drift_error *error)
{
    const uint64_t size = drift_image_size(image);
    image->allocator = allocator;
    image->pixels = size <= PTRDIFF_MAX ? drift_try_allocate(allocator, (size_t)size, 1) : NULL;
    return image->pixels ||
           drift_fail(error, DRIFT_ERROR_LIMIT, "there is not enough memory for %u x %u pixels",
                      image->width, image->height);
}

drift_image drift_image_unfilled(const drift_allocator *allocator, uint32_t width, uint32_t height,
                                 drift_image_format format)
{
    return (drift_image){.width = width,
                         .height = height,
                         .format = format,
                         .pixels = drift_reallocate(allocator, NULL, (size_t)width * height,
                                                    drift_image_pixel_size(format)),
                         .allocator = allocator};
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
    if ((uint32_t)format >= DRIFT_IMAGE_FORMAT_COUNT) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%d is not an image format", (int)format);
    }
    drift_image made = {.width = width, .height = height, .format = format};
    if (!drift_image_allocate(&made, allocator, error)) {
        return false;
    }
    *image = made;
    return true;
}

void drift_image_release(drift_image *image)
{
    drift_free(image->allocator, image->pixels);
    *image = (drift_image){0};
}
