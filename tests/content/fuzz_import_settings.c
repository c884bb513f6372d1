#include "content/model/settings.h"
#include "support/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_arena arena = {0};
    drift_settings_file file = {.path = "fuzz"};
    drift_import_settings settings = drift_import_settings_defaults();
    drift_error error;
    if (drift_settings_parse(&file, &settings, &arena, data, size, &error)) {
        drift_model *model = drift_model_create(NULL);
        drift_geometry box = drift_geometry_box(NULL, (drift_vec3){1, 2, 3});
        drift_model_add_node(model, drift_model_add_mesh(model, &box, DRIFT_NONE), NULL);
        if (!drift_model_adjust(model, &settings, &error) || model->part_count != 1) {
            abort();
        }
        drift_model_destroy(model);
    }
    drift_arena_release(&arena);
    return 0;
}
