// AVIF, by libavif. Of a sequence, the first picture.
#include "tools/bake/textures/readers.h"

#if DRIFT_WITH_AVIF
#include <avif/avif.h>

static bool check(const drift_image_reading *reading, avifResult result)
{
    return result == AVIF_RESULT_OK ||
           drift_fail(reading->error, DRIFT_ERROR_FORMAT, "%s: the %s cannot be decoded (%s)",
                      reading->name, reading->kind, avifResultToString(result));
}

static bool decode(const drift_image_reading *reading, avifDecoder *decoder)
{
    const drift_bytes bytes = reading->bytes;
    // Older encoders left out boxes that the strict reading asks for.
    decoder->strictFlags = AVIF_STRICT_DISABLED;
    decoder->ignoreExif = AVIF_TRUE;
    decoder->ignoreXMP = AVIF_TRUE;
    if (!check(reading, avifDecoderSetIOMemory(decoder, bytes.data, bytes.size)) ||
        !check(reading, avifDecoderParse(decoder))) {
        return false;
    }
    // The picture's own size need not be the one that the file's header gave.
    const avifImage *picture = decoder->image;
    if (!drift_reading_set_shape(reading, picture->width, picture->height, DRIFT_IMAGE_RGBA8) ||
        !check(reading, avifDecoderNextImage(decoder)) ||
        !drift_reading_set_shape(reading, picture->width, picture->height, DRIFT_IMAGE_RGBA8) ||
        !drift_reading_allocate(reading)) {
        return false;
    }
    avifRGBImage pixels;
    avifRGBImageSetDefaults(&pixels, picture);
    pixels.depth = 8;
    pixels.pixels = reading->image->pixels;
    pixels.rowBytes = 4 * picture->width;
    return check(reading, avifImageYUVToRGB(picture, &pixels));
}

bool drift_read_avif(const drift_image_reading *reading)
{
    avifDecoder *decoder = avifDecoderCreate();
    if (!decoder) {
        return drift_reading_lacks_memory(reading);
    }
    const bool read = decode(reading, decoder);
    avifDecoderDestroy(decoder);
    return read;
}
#else
bool drift_read_avif(const drift_image_reading *reading)
{
    return drift_reading_lacks_package(reading, "libavif-dev");
}
#endif
