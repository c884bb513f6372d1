#include "content/promises.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const drift_model_options options = {.logger = &fuzz_quiet, .self_contained = true};
    drift_error error = {0};
    check_outcome(drift_model_read("fuzz.gltf", data, size, &options, &error), "fuzz.gltf", &error);
    return 0;
}
