#include "tools/bake/import/import.h"

drift_model *drift_import_model(const char *path, const drift_import_options *options,
                                drift_error *error)
{
    return drift_model_load(path, &options->model, error);
}
