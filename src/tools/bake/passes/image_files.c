#include "base/text.h"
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
