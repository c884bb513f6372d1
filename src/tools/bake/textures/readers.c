// What the readers share.
#include "tools/bake/textures/readers.h"

#include "content/image/blocks/blocks.h"
#include "content/image/parts.h"

bool drift_reading_refuse(const drift_image_reading *reading, drift_error_code code,
                          const char *why)
{
    return drift_fail(reading->error, code, "%s: the %s %s", reading->name, reading->kind, why);
}

bool drift_reading_lacks_memory(const drift_image_reading *reading)
{
    return drift_reading_refuse(reading, DRIFT_ERROR_LIMIT, "needs more memory than there is");
}

bool drift_reading_lacks_package(const drift_image_reading *reading, const char *package)
{
    return drift_fail(reading->error, DRIFT_ERROR_UNSUPPORTED,
                      "%s: to read this %s, install the package %s and build the tools again",
                      reading->name, reading->kind, package);
}

bool drift_reading_set_shape(const drift_image_reading *reading, uint32_t width, uint32_t height,
                             drift_image_format format)
{
    const drift_image shape = {.width = width, .height = height, .format = format};
    drift_image checked = shape;
    *reading->image = shape;
    return drift_image_accept_shape(&checked, reading->name, reading->error);
}

bool drift_reading_allocate(const drift_image_reading *reading)
{
    return drift_image_allocate(reading->image, reading->allocator, &(drift_error){0}) ||
           drift_reading_lacks_memory(reading);
}

void drift_reading_mend_unused_alpha(const drift_image_reading *reading)
{
    drift_texel *texels = reading->image->pixels;
    const size_t count = (size_t)reading->image->width * reading->image->height;
    for (size_t i = 0; i < count; ++i) {
        if (texels[i].channels[DRIFT_ALPHA] != 0) {
            return;
        }
    }
    for (size_t i = 0; i < count; ++i) {
        texels[i].channels[DRIFT_ALPHA] = UINT8_MAX;
    }
}
