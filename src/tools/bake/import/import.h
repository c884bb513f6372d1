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
    drift_model_options model; // its decoders are filled in for you
    drift_blender_use blender;
} drift_import_options;

// In metres with Y up, as far as the file says what it is in. It applies no import settings.
drift_model *drift_import_model(const char *path, const drift_import_options *options,
                                drift_error *error);

#endif
