// Any KTX2, BMP or TGA file must be refused by name, or give an image. And any bytes, as pixels,
// must encode.
#include "content/image/ktx2.h"
#include "support/fuzz.h"
#include "tools/bake/textures/encode.h"
#include "tools/bake/textures/readers.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_ALLOCATION = 1 << 22
};

static void *reallocate_little(void *user, void *memory, size_t size)
{
    (void)user;
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return size <= LARGEST_ALLOCATION ? realloc(memory, size) : NULL;
}

static void encode_last_bytes(const uint8_t *data, size_t size)
{
    static const drift_image_format formats[] = {DRIFT_IMAGE_BC1, DRIFT_IMAGE_BC3, DRIFT_IMAGE_BC6H,
                                                 DRIFT_IMAGE_BC7};
    const drift_image_format format = formats[size % DRIFT_COUNT(formats)];
    drift_image image;
    drift_image blocks;
    drift_image_create(&image, NULL, 4, 4,
                       format == DRIFT_IMAGE_BC6H ? DRIFT_IMAGE_RGBA32F : DRIFT_IMAGE_RGBA8, NULL);
    const size_t used = size < drift_image_size(&image) ? size : (size_t)drift_image_size(&image);
    memcpy(image.pixels, data + size - used, used);
    if (!drift_tools_compress(&blocks, NULL, &image, format, DRIFT_IMAGE_COLOR_ALPHA, NULL, NULL)) {
        abort();
    }
    drift_image_release(&blocks);
    drift_image_release(&image);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    const drift_allocator allocator = {reallocate_little, NULL};
    drift_image image = {0};
    drift_error error = {0};
    const drift_image_reading reading = {"fuzz", "image", {data, size}, &allocator, &image, &error};
    const bool read = data[0] == (uint8_t)DRIFT_KTX2_MARK[0] ? drift_read_ktx2(&reading)
                      : data[0] == 'B'                       ? drift_read_bmp(&reading)
                                                             : drift_read_tga(&reading);
    if (read ? !image.pixels : strstr(error.message, "fuzz: ") != error.message) {
        abort();
    }
    drift_image_release(&image);
    encode_last_bytes(data, size);
    return 0;
}
