// A browser hears from the GPU only between a program's turns. The linker sends the suites' calls
// here, where they give it one.
#include "drift/gpu.h"
#include "imports.h"

void real_wait(drift_gpu *gpu) __asm__("__real_drift_gpu_wait");
void test_wait(drift_gpu *gpu) __asm__("__wrap_drift_gpu_wait");
drift_gpu_progress real_poll(drift_gpu *gpu, drift_gpu_readback readback, void *bytes,
                             size_t size) __asm__("__real_drift_gpu_readback_poll");
drift_gpu_progress test_poll(drift_gpu *gpu, drift_gpu_readback readback, void *bytes,
                             size_t size) __asm__("__wrap_drift_gpu_readback_poll");

void test_wait(drift_gpu *gpu)
{
    real_wait(gpu);
    test_page_finish();
    real_wait(gpu);
}

drift_gpu_progress test_poll(drift_gpu *gpu, drift_gpu_readback readback, void *bytes, size_t size)
{
    const drift_gpu_progress progress = real_poll(gpu, readback, bytes, size);
    if (progress == DRIFT_GPU_PENDING) {
        test_page_finish();
    }
    return progress;
}
