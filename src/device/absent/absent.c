// What a headless build has in place of SDL and Vulkan.
#include "device/gpu/backend.h"
#include "device/host.h"

static void *refuse_window(drift_window *window, const drift_window_desc *desc, drift_error *error)
{
    (void)window;
    (void)desc;
    drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "cannot open a window: this build is headless");
    return NULL;
}

const drift_gpu_table *drift_gpu_table_for(drift_gpu_backend backend, drift_error *error)
{
    (void)backend;
    drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
               "cannot draw: this build is headless, and has only the null back end");
    return NULL;
}

const drift_host_table drift_screen_host = {.create = refuse_window};
