#include "support/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

drift_gpu_backend test_backend(void)
{
    static const char *const names[] = {
        [DRIFT_GPU_VULKAN] = "vulkan", [DRIFT_GPU_GLES] = "gles", [DRIFT_GPU_WEBGPU] = "webgpu"};
    const char *name = getenv("DRIFT_TEST_BACKEND");
    if (!name || !*name) {
#ifdef __wasm__
        return DRIFT_GPU_BEST; // whichever the page has opened
#else
        return DRIFT_GPU_VULKAN; // and never its fallback, which would hide a failure
#endif
    }
    for (drift_gpu_backend backend = DRIFT_GPU_VULKAN; backend < DRIFT_COUNT(names); backend++) {
        if (strcmp(name, names[backend]) == 0) {
            return backend;
        }
    }
    fprintf(stderr, "DRIFT_TEST_BACKEND is \"%s\", and must be vulkan, gles or webgpu\n", name);
    exit(EXIT_FAILURE);
}
