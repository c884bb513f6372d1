// drift/samples.h: sound as plain data, and its files. See docs/sound-files.md.
//
// A frame has one value for each channel, and full scale is 1.
#ifndef DRIFT_SAMPLES_H
#define DRIFT_SAMPLES_H

#include "drift/model.h"

DRIFT_BEGIN_DECLARATIONS

#define DRIFT_AUDIO_RATE 48000 // frames a second: of the mix, and of what is synthesised

enum {
    DRIFT_LOWEST_SAMPLE_RATE = 1000,
    DRIFT_HIGHEST_SAMPLE_RATE = 384000,
    DRIFT_MAX_SOUND_CHANNELS = 32,
    DRIFT_MAX_SOUND_FRAMES = 1 << 30,   // six hours at DRIFT_AUDIO_RATE
    DRIFT_MAX_DECODED_VALUES = 1 << 28, // held at once; a longer sound can only be streamed
    DRIFT_MAX_WAV_BYTES = 2000 << 20,   // of sound, in a file that is written
    DRIFT_LOUDEST_SAMPLE = 64,          // what a file has beyond this is clamped
};

typedef struct drift_samples_format {
    uint32_t rate, channels;
    // A bit for each channel's speaker, as WAV numbers them; the channels are in that order,
    // whatever the file's. 0 is the usual layout for so many.
    uint32_t speakers;
    uint32_t frames;
    uint32_t loop_start, loop_end; // in frames, as the file marks them; both 0 if it does not
} drift_samples_format;

typedef struct drift_samples {
    drift_samples_format format;
    float *values; // frame after frame; those that Drift gives are all finite
    const drift_allocator *allocator;
} drift_samples;
// Leaves it empty.
void drift_samples_release(drift_samples *samples);

typedef struct drift_samples_options {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_converter *convert; // NULL refuses Opus, MP3 and FLAC, and names what converts them
    bool unmapped;            // as in drift_model_options
} drift_samples_options;

// Reads WAV or Ogg Vorbis, known by its bytes. `options` may be NULL, here and below.
bool drift_samples_load(drift_samples *samples, const char *path,
                        const drift_samples_options *options, drift_error *error);
// As 16-bit WAV, with its speakers and loop marks.
bool drift_samples_save(const drift_samples *samples, const char *path, drift_error *error);
// How much of each channel goes to the left and to the right, to play it in stereo. One
// channel goes wholly to both; otherwise each side's shares sum to at most 1, so nothing clips.
void drift_samples_stereo_shares(const drift_samples_format *format,
                                 drift_vec2 shares[DRIFT_MAX_SOUND_CHANNELS]);

// A file that is decoded a piece at a time.
typedef struct drift_sound_file drift_sound_file;
drift_sound_file *drift_sound_file_open(const char *path, const drift_samples_options *options,
                                        drift_error *error);
// The bytes are copied. `name` is for messages.
drift_sound_file *drift_sound_file_from_bytes(const char *name, const void *bytes, size_t size,
                                              const drift_samples_options *options,
                                              drift_error *error);
// NULL is ignored.
void drift_sound_file_close(drift_sound_file *file);
drift_samples_format drift_sound_file_format(const drift_sound_file *file);
// Any frames that it has, exactly; those that follow the last read cost no seek. It allocates
// nothing. What cannot be decoded is refused, and left silent.
bool drift_sound_file_read(drift_sound_file *file, uint32_t first, uint32_t count, float *values,
                           drift_error *error);
// All of it.
bool drift_sound_file_decode(drift_sound_file *file, drift_samples *samples, drift_error *error);

// Writes 16-bit WAV as it comes. The file appears only when it is finished.
typedef struct drift_wav_writer drift_wav_writer;
drift_wav_writer *drift_wav_begin(const drift_allocator *allocator, const char *path, uint32_t rate,
                                  uint32_t channels, drift_error *error);
bool drift_wav_write(drift_wav_writer *writer, const float *values, uint32_t frames,
                     drift_error *error);
// Frees the writer; NULL is ignored. Unless `keep`, it leaves no file.
bool drift_wav_end(drift_wav_writer *writer, bool keep, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
