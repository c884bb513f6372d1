// Chooses the reader for a model's file.
#include "base/bytes.h"
#include "content/conversion.h"
#include "content/drft/file.h"
#include "content/model/readers.h"
#include "content/model/settings.h"

// Its name counts only when its bytes say nothing, and then only for the refusal's wording.
static bool is_drft(const char *path, drift_bytes bytes)
{
    return drift_bytes_start_with(bytes, DRIFT_DRFT_MAGIC) ||
           (path && drift_path_has_extension(path, ".drft") &&
            !drift_bytes_start_with(bytes, "glTF") &&
            !drift_bytes_start_with(bytes, DRIFT_GIT_LFS_MARK));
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
    if (!is_drft(path, (drift_bytes){bytes, size})) {
        return drift_gltf_read(path, bytes, size, options, error);
    }
    const drift_allocator *allocator = options ? options->allocator : NULL;
    return model_of(drift_drft_read(allocator, path, bytes, size, error), options, error);
}

// Messages call it `path`.
static drift_model *open_model(const char *file, const char *path,
                               const drift_model_options *options, drift_error *error)
{
    // Nothing writes into a converted file.
    const char *mapped_mark = options->unmapped && file == path ? NULL : DRIFT_DRFT_MAGIC;
    drift_file_view view;
    if (!drift_file_view_open(&view, options->allocator, file, mapped_mark, error)) {
        return NULL;
    }
    if (is_drft(path, (drift_bytes){view.data, view.size})) {
        return model_of((drift_drft *)drift_drft_open_view(&view, path, error), options, error);
    }
    drift_model *model = drift_gltf_read(path, view.data, view.size, options, error);
    drift_file_view_close(&view);
    return model;
}

static bool apply_settings(drift_model *model, const char *path, const drift_model_options *options,
                           drift_error *error)
{
    drift_import_settings settings;
    return drift_model_take_settings(model, path, options, &settings, error) &&
           (drift_model_adjust(model, &settings, error) ||
            drift_fail(error, error->code, "%s: %s", path, error->message));
}

drift_model *drift_model_load(const char *path, const drift_model_options *options,
                              drift_error *error)
{
    const drift_model_options defaults = {0};
    options = options ? options : &defaults;
    char converted[DRIFT_PATH_SIZE];
    drift_error cause;
    drift_model *model = open_model(path, path, options, &cause);
    if (!model && drift_convert_refused(path, DRIFT_CONVERT_MODEL, options, converted, &cause)) {
        model = open_model(converted, path, options, &cause);
    }
    const bool plain = options->ignore_settings || options->self_contained;
    if (model && (plain || apply_settings(model, path, options, &cause))) {
        return model;
    }
    drift_model_destroy(model);
    drift_fail(error, cause.code, "%s", cause.message);
    return NULL;
}

bool drift_image_load_converted(drift_image *image, const char *path,
                                const drift_model_options *options, drift_error *error)
{
    char converted[DRIFT_PATH_SIZE];
    drift_error cause;
    return drift_image_load(image, options->allocator, path, &cause) ||
           (drift_convert_refused(path, DRIFT_CONVERT_IMAGE, options, converted, &cause) &&
            drift_image_load(image, options->allocator, converted, &cause)) ||
           drift_fail(error, cause.code, "%s", cause.message);
}
