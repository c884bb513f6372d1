// Where the baker's result goes.
#include "tools/bake/baker.h"

#include <string.h>

static const char *default_output(drift_baker *baker)
{
    const char *input = baker->input;
    const char *extension = drift_bake_options_extension(&baker->options);
    const char *dot = strrchr(drift_path_name(input), '.');
    return drift_arena_print(&baker->arena, "%.*s%s%s",
                             (int)(dot ? (size_t)(dot - input) : strlen(input)), input,
                             drift_path_has_extension(input, extension) ? ".baked" : "", extension);
}

static bool check_output(drift_baker *baker, const char *path)
{
    if (drift_same_file(baker->input, path)) {
        return drift_fail(&baker->error, DRIFT_ERROR_FILE,
                          "this is being read, so it will not be written over");
    }
    return drift_file_check_writable(path, &baker->error);
}

bool drift_baker_choose_output(drift_baker *baker)
{
    const char *list = baker->options.input_list;
    baker->output = baker->output ? baker->output : default_output(baker);
    return check_output(baker, baker->output) && (!list || check_output(baker, list));
}

bool drift_baker_prepare_to_save(drift_baker *baker)
{
    const char *list = baker->options.input_list;
    drift_memory_cap_end(baker->cap);
    baker->cap = NULL;
    return !list || drift_file_write(list, baker->inputs.bytes, baker->inputs.size, &baker->error);
}

bool drift_baker_save(drift_baker *baker, const drift_data *data)
{
    return data->bytes && drift_baker_prepare_to_save(baker) &&
           drift_file_write(baker->output, data->bytes, data->size, &baker->error);
}

bool drift_baker_save_image(drift_baker *baker, const drift_image *image)
{
    return drift_baker_prepare_to_save(baker) &&
           drift_image_save(image, baker->output, &baker->error);
}
