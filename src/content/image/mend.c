// Turns what a file stores into what it means: its orientation, its swizzle and straight alpha.
#include "content/image/codings.h"
#include "content/image/parts.h"

#include <string.h>

enum {
    CHANNELS = 4,
    ALPHA = 3,
};

static bool has_work(const drift_image_mends *mends)
{
    return mends->mirrored || mends->upside_down || mends->premultiplied || mends->swizzle[0];
}

drift_image_format drift_mended_format(drift_image_format format, const drift_image_mends *mends)
{
    return has_work(mends) ? drift_image_decompressed(format) : format;
}

static void mend_values(float values[CHANNELS], const drift_image_mends *mends, bool srgb)
{
    static const char letters[] = "rgba01";
    for (uint32_t i = 0; mends->premultiplied && values[ALPHA] > 0 && i < ALPHA; ++i) {
        values[i] = srgb ? drift_linear_to_srgb(drift_srgb_to_linear(values[i]) / values[ALPHA])
                         : values[i] / values[ALPHA];
    }
    const float sources[] = {values[0], values[1], values[2], values[ALPHA], 0, 1};
    for (uint32_t i = 0; mends->swizzle[0] && i < CHANNELS; ++i) {
        values[i] = sources[strchr(letters, mends->swizzle[i]) - letters];
    }
}

static void mend_bytes(uint8_t *bytes, const drift_image_mends *mends, bool srgb)
{
    float values[CHANNELS];
    for (uint32_t i = 0; i < CHANNELS; ++i) {
        values[i] = (float)bytes[i] / UINT8_MAX;
    }
    mend_values(values, mends, srgb && bytes[ALPHA] < UINT8_MAX);
    for (uint32_t i = 0; i < CHANNELS; ++i) {
        bytes[i] = (uint8_t)lrintf(drift_min(values[i], 1) * UINT8_MAX);
    }
}

static void mend_part(const drift_image *part, const drift_image_mends *mends)
{
    const size_t size = drift_image_block(part->format).size;
    const size_t width = part->width;
    uint8_t *pixels = part->pixels;
    for (size_t i = 0; i < width * part->height; ++i) {
        const size_t x = mends->mirrored ? width - 1 - i % width : i % width;
        const size_t y = mends->upside_down ? part->height - 1 - i / width : i / width;
        uint8_t *here = pixels + i * size;
        uint8_t *there = pixels + (y * width + x) * size;
        for (size_t byte = 0; there > here && byte < size; ++byte) {
            const uint8_t kept = here[byte];
            here[byte] = there[byte];
            there[byte] = kept;
        }
        if (part->format == DRIFT_IMAGE_RGBA32F) {
            mend_values((float *)part->pixels + CHANNELS * i, mends, false);
        } else {
            mend_bytes(here, mends, part->srgb);
        }
    }
}

bool drift_image_mend(drift_image *image, const drift_image_mends *mends)
{
    if (drift_mended_format(image->format, mends) != image->format) {
        drift_image blocks = *image;
        drift_image_decompress(image, blocks.allocator, &blocks, &(drift_error){0});
        drift_image_release(&blocks);
    }
    for (uint32_t i = 0; image->pixels && has_work(mends) && i < drift_image_part_count(image);
         ++i) {
        const drift_image part = drift_image_part_at(image, i);
        mend_part(&part, mends);
    }
    return image->pixels;
}
