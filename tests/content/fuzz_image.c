// Any bytes must be refused by name, or give an image whose every pixel can be read.
#include "content/image/parts.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum {
    PNG_SIGNATURE_SIZE = 8,
    CHUNK_FRAME_SIZE = 12,
    MOST_CONVERTED = 1 << 14, // bytes
};

// Without this, hardly any mutated PNG would reach the decoder.
static void mend_checksums(uint8_t *bytes, size_t size)
{
    for (size_t at = PNG_SIGNATURE_SIZE; at + CHUNK_FRAME_SIZE <= size;) {
        size_t length = 0;
        for (size_t i = 0; i < 4; ++i) {
            length = length << 8 | bytes[at++];
        }
        if (length > size - at - 8) {
            return;
        }
        uint32_t checksum = UINT32_MAX;
        for (const size_t end = at + 4 + length; at < end; ++at) {
            checksum ^= bytes[at];
            for (int bit = 0; bit < 8; ++bit) {
                checksum = checksum >> 1 ^ (checksum & 1 ? 0xEDB88320u : 0);
            }
        }
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes[at++] = (uint8_t)(~checksum >> shift);
        }
    }
}

// Any bytes are blocks of some format, so the decoders are reached whatever the header says.
static void decode_as_blocks(const uint8_t *bytes, size_t size)
{
    const drift_image_format format =
        DRIFT_IMAGE_BC1 + size % (DRIFT_IMAGE_FORMAT_COUNT - DRIFT_IMAGE_BC1);
    const drift_block_shape block = drift_image_block(format);
    const drift_image image = {block.width, block.height * (uint32_t)(size / block.size), format,
                               .pixels = (void *)bytes};
    drift_image pixels;
    drift_image_decompress(&pixels, NULL, &image, &(drift_error){0});
    drift_image_release(&pixels);
}

static void convert(const drift_image *image, drift_image_meaning meaning)
{
    drift_image made[3] = {0};
    if (!drift_image_decompress(&made[0], NULL, image, NULL) ||
        !drift_image_make_mips(&made[1], NULL, image, meaning, NULL)) {
        abort();
    }
    drift_image_compress(&made[2], NULL, &made[0], DRIFT_IMAGE_ETC2_RGBA, NULL, &(drift_error){0});
    for (uint32_t i = 0; i < DRIFT_COUNT(made); ++i) {
        drift_image_release(&made[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = memcpy(drift_allocate(NULL, size, 1), data, size);
    if (size > PNG_SIGNATURE_SIZE && bytes[1] == 'P') {
        mend_checksums(bytes, size);
    }
    drift_image image;
    drift_error error = {0};
    if (drift_image_decode(&image, NULL, "fuzz", bytes, size, &error)) {
        drift_image half = drift_image_halve(&image, NULL, (drift_image_meaning)(size % 3));
        drift_image_release(&half);
        if (drift_image_size(&image) <= MOST_CONVERTED) {
            convert(&image, (drift_image_meaning)(size % (DRIFT_IMAGE_NORMAL + 1)));
        }
        drift_image_release(&image);
    } else if (error.code == DRIFT_ERROR_NONE || strstr(error.message, "fuzz: ") != error.message) {
        abort();
    }
    decode_as_blocks(bytes, size < MOST_CONVERTED ? size : MOST_CONVERTED);
    drift_free(NULL, bytes);
    return 0;
}
