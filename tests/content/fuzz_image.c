// Any bytes must be refused by name, or give an image whose every pixel can be read.
#include "drift/image.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum {
    PNG_SIGNATURE_SIZE = 8,
    CHUNK_FRAME_SIZE = 12,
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
        drift_image_release(&image);
    } else if (error.code == DRIFT_ERROR_NONE || strstr(error.message, "fuzz: ") != error.message) {
        abort();
    }
    drift_free(NULL, bytes);
    return 0;
}
