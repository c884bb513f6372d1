// The back end of the suites that draw: the one that DRIFT_TEST_BACKEND names, or else Vulkan.
#ifndef DRIFT_TESTS_SUPPORT_BACKEND_H
#define DRIFT_TESTS_SUPPORT_BACKEND_H

#include "drift/gpu.h"

// Exits on a name that is not vulkan, gles or webgpu.
drift_gpu_backend test_backend(void);

#endif
