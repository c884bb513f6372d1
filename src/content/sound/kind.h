// What kind of sound a file is, by its bytes.
#ifndef DRIFT_CONTENT_SOUND_KIND_H
#define DRIFT_CONTENT_SOUND_KIND_H

#include "base/file.h"

typedef enum drift_sound_kind {
    DRIFT_SOUND_UNKNOWN,
    DRIFT_SOUND_WAV,
    DRIFT_SOUND_VORBIS,
    // The tools read these.
    DRIFT_SOUND_OPUS,
    DRIFT_SOUND_MP3,
    DRIFT_SOUND_FLAC,
    DRIFT_SOUND_AIFF,
    DRIFT_SOUND_RARE_WAV,
    DRIFT_SOUND_CAF,
    DRIFT_SOUND_AU,
    // Nothing reads these.
    DRIFT_SOUND_OTHER_OGG,
    DRIFT_SOUND_AAC,
} drift_sound_kind;

drift_sound_kind drift_sound_kind_of(drift_bytes bytes);
// Whether its name is that of a sound, of any kind.
bool drift_has_sound_extension(const char *path);
// Such as "Ogg Vorbis".
const char *drift_sound_kind_name(drift_sound_kind kind);

#endif
