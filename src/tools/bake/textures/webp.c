// WebP, by libwebp.
#include "tools/bake/textures/readers.h"

#if DRIFT_WITH_WEBP
#include <webp/decode.h>

static bool check(const drift_image_reading *reading, VP8StatusCode status)
{
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        return drift_reading_lacks_memory(reading);
    }
    return status == VP8_STATUS_OK ||
           drift_reading_refuse(reading, DRIFT_ERROR_FORMAT,
                                status == VP8_STATUS_NOT_ENOUGH_DATA ? "is truncated"
                                                                     : "is damaged");
}

bool drift_read_webp(const drift_image_reading *reading)
{
    const drift_bytes bytes = reading->bytes;
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) {
        return drift_reading_lacks_package(reading, "libwebp-dev");
    }
    if (!check(reading, WebPGetFeatures(bytes.data, bytes.size, &config.input))) {
        return false;
    }
    if (config.input.has_animation) {
        return drift_reading_refuse(reading, DRIFT_ERROR_UNSUPPORTED,
                                    "is animated; save one frame of it");
    }
    if (!drift_reading_set_shape(reading, (uint32_t)config.input.width,
                                 (uint32_t)config.input.height, DRIFT_IMAGE_RGBA8) ||
        !drift_reading_allocate(reading)) {
        return false;
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){.rgba = reading->image->pixels,
                                            .stride = 4 * config.input.width,
                                            .size = (size_t)drift_image_size(reading->image)};
    return check(reading, WebPDecode(bytes.data, bytes.size, &config));
}
#else
bool drift_read_webp(const drift_image_reading *reading)
{
    return drift_reading_lacks_package(reading, "libwebp-dev");
}
#endif
