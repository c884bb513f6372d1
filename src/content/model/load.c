// Chooses the reader for a model's file.
#include "base/file.h"
#include "content/model/readers.h"

drift_model *drift_model_read(const char *path, const void *bytes, size_t size,
                              const drift_model_options *options, drift_error *error)
{
    return drift_gltf_read(path, bytes, size, options, error);
}

drift_model *drift_model_load(const char *path, const drift_model_options *options,
                              drift_error *error)
{
    drift_arena arena = {.allocator = options ? options->allocator : NULL};
    drift_bytes file;
    drift_model *model = NULL;
    if (drift_file_read(&arena, path, &file, error)) {
        model = drift_model_read(path, file.data, file.size, options, error);
    }
    drift_arena_release(&arena);
    return model;
}
