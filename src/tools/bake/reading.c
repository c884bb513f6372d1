// Reading the baker's input, and keeping count of the files that go into it.
#include "tools/bake/baker.h"
#include "tools/bake/import/import.h"
#include "tools/bake/textures/decode.h"

#include <string.h>

void drift_baker_hear_of(void *user, const char *path)
{
    drift_baker *baker = user;
    if (drift_map_find(&baker->seen_inputs, drift_hash_text(path), NULL)) {
        return;
    }
    drift_map_set(&baker->seen_inputs, drift_hash_text(path), 0);
    drift_file_status status;
    if (drift_system_status(path, &status) && status.kind == DRIFT_PATH_FILE) {
        baker->bytes_read += status.size;
    }
    if (strcmp(path, baker->input) == 0) {
        return;
    }
    const size_t folder_length = (size_t)(drift_path_name(baker->input) - baker->input);
    drift_buffer_print(&baker->inputs, "%s\n",
                       strncmp(path, baker->input, folder_length) == 0
                           ? path + folder_length
                           : drift_path_from(&baker->arena, baker->input, ".", path));
}

drift_model_options drift_baker_model_options(drift_baker *baker)
{
    return (drift_model_options){.logger = &baker->logger,
                                 .jobs = baker->jobs,
                                 .defer_images = true,
                                 .reading = drift_baker_hear_of,
                                 .user = baker};
}

drift_model *drift_baker_read_model(drift_baker *baker, const char *path)
{
    const drift_import_options options = {drift_baker_model_options(baker),
                                          baker->options.direct        ? DRIFT_BLENDER_NEVER
                                          : baker->options.via_blender ? DRIFT_BLENDER_ALWAYS
                                                                       : DRIFT_BLENDER_IF_NEEDED};
    drift_baker_start_task(baker, "Reading", 1);
    drift_baker_hear_of(baker, path);
    return drift_import_model(path, &options, &baker->error);
}

bool drift_baker_read_image(drift_baker *baker, drift_image *image)
{
    drift_arena arena = {0};
    drift_bytes file;
    drift_baker_start_task(baker, "Reading", 1);
    drift_baker_hear_of(baker, baker->input);
    const bool read = drift_file_read(&arena, baker->input, &file, &baker->error) &&
                      drift_tools_decode_image(image, NULL, baker->input, file, &baker->error);
    drift_arena_release(&arena);
    return read;
}
