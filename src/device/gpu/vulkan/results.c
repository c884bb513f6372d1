// Turning Vulkan's results into errors.
#include "device/gpu/vulkan/context.h"

static const char *explain(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "the computer is out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "the GPU is out of memory";
    case VK_ERROR_TOO_MANY_OBJECTS:
        return "the driver has too many objects";
    case VK_ERROR_DEVICE_LOST:
        return "the driver has reset or the device is gone";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window is gone";
    case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR:
        return "something else draws to the window";
    case VK_ERROR_FORMAT_NOT_SUPPORTED:
        return "this device does not support its format for that use";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "the driver lacks a needed extension, feature or layer";
    default:
        return "the driver refused";
    }
}

static drift_error_code code_of(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
        return DRIFT_ERROR_LIMIT;
    case VK_ERROR_FORMAT_NOT_SUPPORTED:
    case VK_ERROR_EXTENSION_NOT_PRESENT:
    case VK_ERROR_FEATURE_NOT_PRESENT:
    case VK_ERROR_LAYER_NOT_PRESENT:
        return DRIFT_ERROR_UNSUPPORTED;
    default:
        return DRIFT_ERROR_DEVICE;
    }
}

bool drift_vk_check(drift_vk *vk, VkResult result, const char *doing, drift_error *error)
{
    if (result >= VK_SUCCESS) {
        return true;
    }
    if (result == VK_ERROR_DEVICE_LOST) {
        drift_gpu_lose(vk->common, explain(result));
    }
    drift_fail(error, code_of(result), "cannot %s: %s (Vulkan error %d)", doing, explain(result),
               (int)result);
    return false;
}

bool drift_vk_require(drift_vk *vk, VkResult result, const char *doing)
{
    if (result >= VK_SUCCESS) {
        return true;
    }
    drift_error error;
    drift_vk_check(vk, result, doing, &error);
    drift_gpu_lose(vk->common, error.message);
    return false;
}
