// Chooses the reader for a model's file.
#include "content/drft/file.h"
#include "content/model/readers.h"

static bool starts_with(const void *bytes, size_t size, const char *mark)
{
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

// Its name counts only when its bytes say nothing, and then only for the refusal's wording.
static bool is_drft(const char *path, const void *bytes, size_t size)
{
    return starts_with(bytes, size, DRIFT_DRFT_MAGIC) ||
           (path && drift_path_has_extension(path, ".drft") && !starts_with(bytes, size, "glTF") &&
            !starts_with(bytes, size, "version https://git-lfs"));
}

// Closes the file, which may be NULL.
static drift_model *model_of(const drift_drft *file, const drift_model_options *options,
                             drift_error *error)
{
    drift_model *model = file ? drift_drft_model(file, options, error) : NULL;
    drift_drft_close(file);
    return model;
}

drift_model *drift_model_read(const char *path, const void *bytes, size_t size,
                              const drift_model_options *options, drift_error *error)
{
    if (!is_drft(path, bytes, size)) {
        return drift_gltf_read(path, bytes, size, options, error);
    }
    const drift_allocator *allocator = options ? options->allocator : NULL;
    return model_of(drift_drft_read(allocator, path, bytes, size, error), options, error);
}

drift_model *drift_model_load(const char *path, const drift_model_options *options,
                              drift_error *error)
{
    const drift_allocator *allocator = options ? options->allocator : NULL;
    const char *mapped_mark = options && options->unmapped ? NULL : DRIFT_DRFT_MAGIC;
    drift_file_view view;
    if (!drift_file_view_open(&view, allocator, path, mapped_mark, error)) {
        return NULL;
    }
    if (is_drft(path, view.data, view.size)) {
        return model_of((drift_drft *)drift_drft_open_view(&view, path, error), options, error);
    }
    drift_model *model = drift_model_read(path, view.data, view.size, options, error);
    drift_file_view_close(&view);
    return model;
}
