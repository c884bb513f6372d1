// Conversion with no change, which fills the cache of `drift render`, `view`, `info` and `run`.
#include "content/drft/writer.h"
#include "tools/bake/baker.h"

static bool convert_image(drift_baker *baker)
{
    drift_image image = {0};
    const bool saved =
        drift_baker_read_image(baker, &image) && drift_baker_save_image(baker, &image);
    drift_image_release(&image);
    return saved;
}

static bool convert_model(drift_baker *baker)
{
    drift_model *model = drift_baker_read_model(baker, baker->input);
    if (!model) {
        return false;
    }
    const drift_drft_writing writing = {.logger = &baker->logger, .jobs = baker->jobs};
    drift_data data = drift_drft_write(model, &writing, baker->input, &baker->error);
    const bool saved = drift_baker_save(baker, &data);
    drift_data_release(&data);
    drift_model_destroy(model);
    return saved;
}

bool drift_bake_as_is(drift_baker *baker)
{
    return drift_baker_choose_output(baker) &&
           (drift_bake_options_name_image(&baker->options) ? convert_image(baker)
                                                           : convert_model(baker));
}
