// Having the user's Blender export a file as glTF, and reading that.
#ifndef DRIFT_TOOLS_IMPORT_BLENDER_H
#define DRIFT_TOOLS_IMPORT_BLENDER_H

#include "base/file.h"
#include "tools/bake/import/import.h"

typedef struct drift_blender_task {
    const char *path;
    drift_bytes file; // used only if there is nothing at `path`
    bool is_usd;
    const char *reason; // why Blender is needed; it follows "since"
    const drift_import_options *options;
} drift_blender_task;

// Refuses, saying what to do, if the options forbid it or there is no Blender.
drift_model *drift_blender_read(const drift_blender_task *task, drift_error *error);

#endif
