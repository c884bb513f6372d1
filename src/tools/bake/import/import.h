// Reading a model of any format that the tools know.
#ifndef DRIFT_TOOLS_IMPORT_H
#define DRIFT_TOOLS_IMPORT_H

#include "drift/model.h"

typedef enum drift_blender_use {
    DRIFT_BLENDER_IF_NEEDED,
    DRIFT_BLENDER_NEVER,
    DRIFT_BLENDER_ALWAYS,
} drift_blender_use;

typedef struct drift_import_options {
    drift_model_options model; // with no decoders, it gets the tools' own
    drift_blender_use blender;
} drift_import_options;

// In metres with Y up, as far as the file says what it is in. It applies no import settings.
drift_model *drift_import_model(const char *path, const drift_import_options *options,
                                drift_error *error);
// The same from memory. `path` is for messages, its extension, and finding the files beside it.
drift_model *drift_import_read(const char *path, const void *bytes, size_t size,
                               const drift_import_options *options, drift_error *error);

#endif
