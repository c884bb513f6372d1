// Sound files of every kind, read and written a piece at a time.
#ifndef DRIFT_TOOLS_BAKE_SOUNDS_H
#define DRIFT_TOOLS_BAKE_SOUNDS_H

#include "base/file_view.h"
#include "content/sound/kind.h"
#include "drift/samples.h"

enum {
    DRIFT_SOUND_PIECE = 1024 // frames
};

// ---- source.c and sndfile.c
typedef struct drift_sound_source {
    const char *path;
    drift_file_view view;
    drift_sound_kind kind;
    drift_samples_format format; // `frames` may be only a guess
    uint32_t width;              // the bytes that a WAV needs for a value, to lose nothing
    bool lossy;
    uint32_t frames_read;
    drift_sound_file *own; // if the engine reads it
    struct drift_sndfile *library;
} drift_sound_source;

// It must be closed, even after a refusal.
bool drift_sound_source_open(drift_sound_source *source, const char *path, drift_error *error);
// Up to a piece, in WAV's order of channels. `count` is 0 at the end.
bool drift_sound_source_read(drift_sound_source *source, float *values, uint32_t *count,
                             drift_error *error);
void drift_sound_source_close(drift_sound_source *source);

bool drift_sndfile_open(drift_sound_source *source, drift_bytes bytes, drift_error *error);
bool drift_sndfile_read(drift_sound_source *source, float *values, uint32_t *count,
                        drift_error *error);
// NULL is ignored.
void drift_sndfile_close(struct drift_sndfile *library);

// ---- marks.c
// Those of an Opus, FLAC or WAV file, which libsndfile does not give.
void drift_sound_read_loop(drift_sound_kind kind, drift_bytes bytes, drift_samples_format *format);

// ---- vorbis_writer.c
// All that is left of the source, with its loop marks.
bool drift_vorbis_save(drift_sound_source *source, const char *path, drift_error *error);

#endif
