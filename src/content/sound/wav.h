// WAV files whose samples can be read where they lie.
#ifndef DRIFT_CONTENT_SOUND_WAV_H
#define DRIFT_CONTENT_SOUND_WAV_H

#include "content/sound/codec.h"

typedef enum drift_wav_coding {
    DRIFT_WAV_WHOLE = 1,
    DRIFT_WAV_REAL = 3,
    DRIFT_WAV_A_LAW = 6,
    DRIFT_WAV_MU_LAW = 7,
    DRIFT_WAV_EXTENSIBLE = 0xfffe, // the true one follows, with the speakers
} drift_wav_coding;

enum {
    DRIFT_WAV_CHUNK_HEADER_SIZE = 8,
    DRIFT_WAV_PLAIN_FORMAT_SIZE = 16,
    DRIFT_WAV_EXTENDED_FORMAT_SIZE = 40,
    DRIFT_WAV_SAMPLER_SIZE = 60, // with one loop
};

typedef struct drift_wav {
    const uint8_t *data;
    uint32_t coding;
    uint32_t width; // of one value, in bytes
} drift_wav;

// The bytes must outlive `wav`.
bool drift_wav_open(drift_wav *wav, const char *name, drift_bytes bytes,
                    drift_samples_format *format, drift_error *error);
// `first` and `count` are in values, not frames.
void drift_wav_read(const drift_wav *wav, size_t first, size_t count, float *values);
// Only the loop marks, whatever the coding.
void drift_wav_read_loop(drift_bytes bytes, drift_samples_format *format);

// As drift_wav_begin(), with the format's speakers and loop marks. `width` is 2 or 3 for whole
// numbers, and 4 for floats.
drift_wav_writer *drift_wav_begin_as(const drift_allocator *allocator, const char *path,
                                     const drift_samples_format *format, uint32_t width,
                                     drift_error *error);

#endif
