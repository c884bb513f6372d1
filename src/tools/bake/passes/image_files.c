#include "base/text.h"
#include "content/image/formats.h"
#include "tools/bake/passes/pictures.h"

#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

enum {
    COLOR_QUALITY = 90,
    FULL_CHROMA_QUALITY = 95, // stb halves the chroma at 90 and under
};

drift_data drift_encode_png(const drift_image *image)
{
    const size_t count = (size_t)image->width * image->height;
    uint8_t *colors = drift_image_uses_alpha(image) ? NULL : drift_allocate(NULL, count, 3);
    for (size_t i = 0; colors && i < count; ++i) {
        memcpy(colors + 3 * i, (const uint8_t *)image->pixels + 4 * i, 3);
    }
    drift_data file = {0};
    file.bytes = (char *)drift_stb_encode_png(NULL, colors ? colors : image->pixels, image->width,
                                              image->height, colors ? 3 : 4, &file.size);
    drift_free(NULL, colors);
    if (!file.bytes) {
        drift_out_of_memory(count, 4);
    }
    return file;
}

static void append(void *buffer, void *bytes, int size)
{
    drift_buffer_append(buffer, bytes, (size_t)size);
}

drift_data drift_encode_jpeg(const drift_image *image, bool full_chroma)
{
    drift_buffer file = {0};
    stbi_write_jpg_to_func(append, &file, (int)image->width, (int)image->height, 4, image->pixels,
                           full_chroma ? FULL_CHROMA_QUALITY : COLOR_QUALITY);
    return drift_buffer_to_data(&file);
}
