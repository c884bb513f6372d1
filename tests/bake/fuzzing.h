// Gives any bytes to one of the tools' readers of models.
#ifndef DRIFT_TESTS_BAKE_FUZZING_H
#define DRIFT_TESTS_BAKE_FUZZING_H

#include "content/promises.h"
#include "support/fuzz.h"
#include "tools/bake/import/formats.h"

static inline int fuzz_reader(void (*read)(drift_builder *, drift_bytes), const uint8_t *data,
                              size_t size)
{
    const drift_import_options options = {.model = {.logger = &fuzz_quiet, .self_contained = true}};
    drift_error error = {0};
    drift_builder builder;
    drift_builder_begin(&builder, "fuzz", size, &options, &error);
    read(&builder, (drift_bytes){data, size});
    check_outcome(drift_builder_finish(&builder), "fuzz", &error);
    return 0;
}

#endif
