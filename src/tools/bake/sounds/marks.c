#include "content/sound/ogg.h"
#include "content/sound/wav.h"
#include "tools/bake/sounds/sounds.h"

#define OPUS_COMMENTS "OpusTags"

enum {
    FLAC_HEADER_SIZE = 4, // of the file, and of each block
    FLAC_COMMENTS = 4,
    FLAC_LAST_BLOCK = 0x80,
};

static void read_flac(drift_bytes bytes, drift_samples_format *format)
{
    for (size_t at = FLAC_HEADER_SIZE; at + FLAC_HEADER_SIZE <= bytes.size;) {
        const uint8_t *header = bytes.data + at;
        const size_t size = (size_t)header[1] << 16 | (size_t)header[2] << 8 | header[3];
        at += FLAC_HEADER_SIZE + size;
        if ((header[0] & ~FLAC_LAST_BLOCK) == FLAC_COMMENTS && at <= bytes.size) {
            drift_sound_read_comments((drift_bytes){header + FLAC_HEADER_SIZE, size}, format);
        }
        if (header[0] & FLAC_LAST_BLOCK) {
            break;
        }
    }
}

static void read_opus(drift_bytes bytes, drift_samples_format *format)
{
    drift_ogg ogg;
    drift_ogg_place second = {0};
    uint32_t size = 0;
    if (!drift_ogg_find(&ogg, bytes, "OpusHead") ||
        !drift_ogg_next(&ogg, &second, NULL, 0, &size)) {
        return;
    }
    drift_ogg_place third = second;
    if (!drift_ogg_next(&ogg, &third, NULL, 0, &size)) {
        return;
    }
    uint8_t *packet = drift_allocate(NULL, (size_t)size + 1, 1);
    drift_ogg_next(&ogg, &second, packet, size, &size);
    const size_t skipped = strlen(OPUS_COMMENTS);
    if (drift_bytes_have((drift_bytes){packet, size}, 0, OPUS_COMMENTS)) {
        drift_sound_read_comments((drift_bytes){packet + skipped, size - skipped}, format);
    }
    drift_free(NULL, packet);
}

void drift_sound_read_loop(drift_sound_kind kind, drift_bytes bytes, drift_samples_format *format)
{
    if (kind == DRIFT_SOUND_FLAC) {
        read_flac(bytes, format);
    } else if (kind == DRIFT_SOUND_OPUS) {
        read_opus(bytes, format);
    } else if (kind == DRIFT_SOUND_WAV) {
        drift_wav_read_loop(bytes, format);
    }
}
