// The back ends of a native build.
#include "device/gpu/backend.h"

const drift_gpu_table *drift_gpu_table_for(drift_gpu_backend backend, drift_error *error)
{
    if (backend == DRIFT_GPU_BEST || backend == DRIFT_GPU_VULKAN) {
        return &drift_gpu_vulkan_table;
    }
    if (backend == DRIFT_GPU_GLES) {
        return &drift_gpu_gles_table;
    }
    drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "a native build has no such back end");
    return NULL;
}
