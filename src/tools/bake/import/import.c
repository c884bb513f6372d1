#include "tools/bake/import/import.h"

drift_model *drift_import_model(const char *path, const drift_import_options *options,
                                drift_error *error)
{
    drift_model_options plain = options->model;
    plain.ignore_settings = true;
    return drift_model_load(path, &plain, error);
}
