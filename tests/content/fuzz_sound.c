// Any bytes must be refused by name, or give finite sound from any frame.
#include "content/sound/ogg.h"
#include "support/fuzz.h"

#include <math.h>
#include <stdlib.h>

enum {
    PIECE = 2048 // frames
};

// Or no change to an Ogg file would get past its checksums.
static void mend_checksums(uint8_t *data, size_t size)
{
    size_t at = 0;
    for (uint32_t page; (page = drift_ogg_page_size((drift_bytes){data, size}, at)) > 0;
         at += page) {
        const uint32_t sum = drift_ogg_checksum(data + at, page);
        memcpy(data + at + DRIFT_OGG_CHECKSUM_AT, &sum, sizeof(sum));
    }
}

static bool reads_soundly(drift_sound_file *file)
{
    const drift_samples_format format = drift_sound_file_format(file);
    const uint32_t count = drift_min_u32(format.frames, PIECE);
    const size_t size = (size_t)count * format.channels;
    float *values = drift_allocate(NULL, 2 * size, sizeof(float));
    drift_error error;
    drift_sound_file_read(file, 0, count, values, &error);
    drift_sound_file_read(file, format.frames - count, count, values + size, &error);
    bool sound = format.loop_start <= format.loop_end && format.loop_end <= format.frames;
    for (size_t i = 0; i < 2 * size; ++i) {
        sound &= fabsf(values[i]) <= (float)DRIFT_LOUDEST_SAMPLE;
    }
    drift_vec2 shares[DRIFT_MAX_SOUND_CHANNELS];
    drift_samples_stereo_shares(&format, shares);
    drift_free(NULL, values);
    return sound && shares[0].x <= 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *copy = drift_allocate(NULL, size + 1, 1);
    memcpy(copy, data, size);
    mend_checksums(copy, size);
    drift_error error = {0};
    drift_sound_file *file = drift_sound_file_from_bytes("fuzz", copy, size, NULL, &error);
    if (file ? !reads_soundly(file) : strstr(error.message, "fuzz:") != error.message) {
        abort();
    }
    drift_sound_file_close(file);
    drift_free(NULL, copy);
    return 0;
}
