// The files of import settings that lie beside an asset.
#ifndef DRIFT_CONTENT_MODEL_SETTINGS_H
#define DRIFT_CONTENT_MODEL_SETTINGS_H

#include "base/json.h"
#include "drift/import.h"

enum {
    DRIFT_LARGEST_SETTINGS = 1 << 20, // bytes
    DRIFT_MOST_VARIANTS = 64,
};

// A file that may be loaded in place of an asset.
typedef struct drift_variant {
    const char *file;   // from the settings' folder
    const char *format; // that the GPU must sample, or how such names start; empty for any
    float density;      // that the display must reach; 0
} drift_variant;

// Starts as its path, and the rest at their defaults.
typedef struct drift_settings_file {
    const char *path;
    bool is_folders;
    const drift_json *materials; // an object, by name; or NULL
    drift_variant *variants;
    uint32_t variant_count;
} drift_settings_file;

// Over what `settings` holds. All that `file` is given lives in `arena`.
bool drift_settings_parse(drift_settings_file *file, drift_import_settings *settings,
                          drift_arena *arena, const void *bytes, size_t size, drift_error *error);
// The same from the disk. A file that is not there says nothing.
bool drift_settings_load(drift_settings_file *file, drift_import_settings *settings,
                         drift_arena *arena, drift_error *error);

// Reads those of the model at `path`, and changes its materials. The rest is left in `settings`,
// for drift_model_adjust().
bool drift_model_take_settings(drift_model *model, const char *path,
                               const drift_model_options *options, drift_import_settings *settings,
                               drift_error *error);

#endif
