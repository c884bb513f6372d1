// Telling what a file is meant to be, before it is read.
#ifndef DRIFT_GAME_FILE_KIND_H
#define DRIFT_GAME_FILE_KIND_H

#include "drift/base.h"

typedef enum drift_file_kind {
    DRIFT_FILE_UNKNOWN,
    DRIFT_FILE_SCENE, // or a game's folder
    DRIFT_FILE_MODEL,
    DRIFT_FILE_IMAGE,
} drift_file_kind;

// By its name. For an unknown kind, it fills `error`.
drift_file_kind drift_file_kind_of(const char *path, drift_error *error);
// By the first `length` bytes of it alone.
bool drift_names_model(const char *path, size_t length);
bool drift_names_image(const char *path);
bool drift_names_sound(const char *path);

#endif
