// The loader, the instance, validation and the window's surface.
#include "device/gpu/vulkan/context.h"
#include "device/host.h"

#include <string.h>

enum {
    OTHER_EXTENSION_COUNT = 3 // one for colour spaces, and two for validation
};

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user)
{
    (void)types;
    drift_gpu_common *common = user;
    const bool is_error = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    common->faults++;
    drift_report(common->logger, is_error ? DRIFT_LOG_ERROR : DRIFT_LOG_WARNING, "vulkan: %s",
                 data->pMessage);
    return VK_FALSE;
}

static VkDebugUtilsMessengerCreateInfoEXT describe_messenger(drift_vk *vk)
{
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message,
        .pUserData = vk->common,
    };
}

#define LOAD(name) vk->name = (PFN_vk##name)vk->GetInstanceProcAddr(vk->instance, "vk" #name);

static bool open_loader(drift_vk *vk, drift_error *error)
{
    vk->loader = drift_library_open("libvulkan.so.1", "libvulkan1", error);
    if (!vk->loader) {
        return false;
    }
    vk->GetInstanceProcAddr =
        (PFN_vkGetInstanceProcAddr)drift_library_find(vk->loader, "vkGetInstanceProcAddr");
    if (vk->GetInstanceProcAddr) {
        DRIFT_VK_LOADER_FUNCTIONS(LOAD)
    }
    if (!vk->EnumerateInstanceVersion) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "libvulkan.so.1 is too old for Vulkan 1.3: update the package libvulkan1");
        return false;
    }
    return true;
}

static bool find_validation_layer(drift_vk *vk, drift_error *error)
{
    uint32_t count = 0;
    vk->EnumerateInstanceLayerProperties(&count, NULL);
    VkLayerProperties *layers = drift_allocate(vk->allocator, count + 1, sizeof(*layers));
    vk->EnumerateInstanceLayerProperties(&count, layers);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found = found || strcmp(layers[i].layerName, validation_layer) == 0;
    }
    drift_free(vk->allocator, layers);
    return found || drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                               "validation was asked for, and %s is missing: install the package "
                               "vulkan-validationlayers",
                               validation_layer);
}

static bool has_extension(drift_vk *vk, const char *name)
{
    uint32_t count = 0;
    vk->EnumerateInstanceExtensionProperties(NULL, &count, NULL);
    VkExtensionProperties *offered = drift_allocate(vk->allocator, count + 1, sizeof(*offered));
    vk->EnumerateInstanceExtensionProperties(NULL, &count, offered);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found = found || strcmp(offered[i].extensionName, name) == 0;
    }
    drift_free(vk->allocator, offered);
    return found;
}

static bool create_instance(drift_vk *vk, const drift_gpu_desc *desc, drift_error *error)
{
    const char *extensions[DRIFT_MAX_SURFACE_EXTENSIONS + OTHER_EXTENSION_COUNT];
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pEngineName = "Drift",
        .apiVersion = VK_API_VERSION_1_3,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .ppEnabledExtensionNames = extensions,
    };
    if (desc->window && !drift_window_vulkan_extensions(desc->window, extensions,
                                                        &info.enabledExtensionCount, error)) {
        return false;
    }
    const char *color_spaces = VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME;
    vk->window.color_spaces = desc->window && desc->high_range && has_extension(vk, color_spaces);
    if (vk->window.color_spaces) {
        extensions[info.enabledExtensionCount++] = color_spaces;
    }
    const VkDebugUtilsMessengerCreateInfoEXT messenger = describe_messenger(vk);
    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &messenger,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization,
    };
    if (desc->validate) {
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
        info.pNext = &validation;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &validation_layer;
    }
    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = vk->CreateInstance(&info, NULL, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "no Vulkan driver was found: install your GPU's, or the package "
                          "mesa-vulkan-drivers, which also draws with no GPU");
    }
    if (!drift_vk_check(vk, result, "start Vulkan", error)) {
        return false;
    }
    vk->instance = instance;
    DRIFT_VK_INSTANCE_FUNCTIONS(LOAD)
    return !desc->validate ||
           drift_vk_check(
               vk, vk->CreateDebugUtilsMessengerEXT(instance, &messenger, NULL, &vk->messenger),
               "start validation", error);
}

bool drift_vk_open_instance(drift_vk *vk, const drift_gpu_desc *desc, drift_error *error)
{
    return open_loader(vk, error) && (!desc->validate || find_validation_layer(vk, error)) &&
           create_instance(vk, desc, error) &&
           (!desc->window ||
            drift_window_vulkan_surface(desc->window, vk->instance, &vk->window.surface, error));
}

void drift_vk_close_instance(drift_vk *vk)
{
    if (vk->window.surface) {
        vk->DestroySurfaceKHR(vk->instance, vk->window.surface, NULL);
    }
    if (vk->messenger) {
        vk->DestroyDebugUtilsMessengerEXT(vk->instance, vk->messenger, NULL);
    }
    if (vk->instance) {
        vk->DestroyInstance(vk->instance, NULL);
    }
    drift_library_close(vk->loader);
}
