// Chooses a file's reader: by its content, or else by its extension.
#include "tools/bake/import/import.h"

#include "content/drft/layout.h"
#include "tools/bake/import/blender/blender.h"
#include "tools/bake/import/draco.h"
#include "tools/bake/import/formats.h"
#include "tools/bake/import/words.h"
#include "tools/bake/textures/decode.h"

#include <string.h>

typedef struct format {
    const char *extension;
    bool (*recognises)(drift_bytes file); // NULL if nothing marks its content
    void (*read)(drift_builder *builder, drift_bytes file);
} format;

static const format formats[] = {
    {".fbx", drift_is_fbx, drift_read_fbx},
    {".ply", drift_is_ply, drift_read_ply},
    {".stl", drift_is_stl, drift_read_stl},
    {".3mf", drift_is_3mf, drift_read_3mf},
    {".dae", drift_is_collada, drift_read_collada},
    {".obj", NULL, drift_read_obj},
    {".blend", drift_is_blend, drift_read_blend},
    {".kn5", drift_is_kn5, drift_read_kn5},
    {".usd", drift_is_usd, drift_read_usd},
    {".usda", NULL, drift_read_usd},
    {".usdc", NULL, drift_read_usd},
    {".usdz", NULL, drift_read_usd},
};

static bool decode_draco(drift_draco_mesh *mesh, drift_bytes bytes, drift_error *error)
{
#if DRIFT_WITH_DRACO
    return drift_tools_decode_draco(mesh, bytes, error);
#else
    (void)mesh;
    (void)bytes;
    return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "this build lacks Draco; install libdraco-dev and build again");
#endif
}

// NULL for one that the runtime reads, or has its own words for.
static const format *choose(const char *path, drift_bytes file)
{
    if (file.size == 0 || drift_bytes_start_with(file, "glTF") ||
        drift_bytes_start_with(file, DRIFT_DRFT_MAGIC) ||
        drift_bytes_start_with(file, DRIFT_GIT_LFS_MARK)) {
        return NULL;
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(formats); ++i) {
        if (formats[i].recognises && formats[i].recognises(file)) {
            return &formats[i];
        }
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(formats); ++i) {
        if (drift_path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

static drift_model *read_directly(const format *chosen, const char *path, drift_bytes file,
                                  const drift_import_options *options, bool *deferred,
                                  drift_error *error)
{
    drift_builder builder;
    drift_builder_begin(&builder, path, file.size, options, error);
    chosen->read(&builder, file);
    *deferred = builder.deferred;
    return drift_builder_finish(&builder);
}

// For a format that Blender reads too.
static drift_model *read_by_a_route(const format *chosen, const char *path, drift_bytes file,
                                    const drift_import_options *options, drift_error *error)
{
    drift_blender_task task = {path, file, chosen->read == drift_read_usd, "that was asked for",
                               options};
    if (options->blender == DRIFT_BLENDER_ALWAYS) {
        return drift_blender_read(&task, error);
    }
    drift_error cause = {0};
    bool deferred;
    drift_model *model = read_directly(chosen, path, file, options, &deferred, &cause);
    if (model) {
        drift_report(options->model.logger, DRIFT_LOG_INFO,
                     "%s: read directly, since nothing in it needs Blender", path);
    } else if (deferred) {
        const size_t opening = strlen(path) + strlen(": ");
        task.reason = cause.message + (opening < strlen(cause.message) ? opening : 0);
        model = drift_blender_read(&task, error);
    } else {
        drift_fail(error, cause.code, "%s", cause.message);
    }
    return model;
}

drift_model *drift_import_read(const char *path, const void *bytes, size_t size,
                               const drift_import_options *options, drift_error *error)
{
    static const drift_decoders decoders = {drift_tools_decode_image, decode_draco};
    drift_import_options filled = options ? *options : (drift_import_options){0};
    filled.model.decoders = filled.model.decoders ? filled.model.decoders : &decoders;
    const drift_bytes file = {bytes, size};
    const format *chosen = choose(path, file);
    if (!chosen) {
        return drift_model_read(path, bytes, size, &filled.model, error);
    }
    return chosen->read == drift_read_blend || chosen->read == drift_read_usd
               ? read_by_a_route(chosen, path, file, &filled, error)
               : read_directly(chosen, path, file, &filled, &(bool){false}, error);
}

drift_model *drift_import_model(const char *path, const drift_import_options *options,
                                drift_error *error)
{
    drift_arena arena = {.allocator = options ? options->model.allocator : NULL};
    drift_bytes file;
    drift_model *model = drift_file_read(&arena, path, &file, error)
                             ? drift_import_read(path, file.data, file.size, options, error)
                             : NULL;
    drift_arena_release(&arena);
    return model;
}
