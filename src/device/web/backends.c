// The page opens one back end before the program starts, since that takes waiting.
#include "device/gpu/backend.h"
#include "device/web/imports.h"

const drift_gpu_table *drift_gpu_table_for(drift_gpu_backend backend, drift_error *error)
{
    const drift_gpu_backend open = drift_page_backend();
    if (open == DRIFT_GPU_BEST) {
        drift_fail(error, DRIFT_ERROR_DEVICE, "the browser has not yet given back its GPU");
    } else if (backend != DRIFT_GPU_BEST && backend != open) {
        drift_fail(
            error, DRIFT_ERROR_UNSUPPORTED,
            "the page has opened another back end; choose one with ?backend= in its address");
    } else if (open == DRIFT_GPU_WEBGPU) {
        return &drift_gpu_webgpu_table;
    } else if (open == DRIFT_GPU_GLES) {
        return &drift_gpu_gles_table;
    } else {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "this build has no such back end");
    }
    return NULL;
}
