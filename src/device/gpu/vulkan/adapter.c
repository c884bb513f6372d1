// Choosing among the machine's GPUs, and opening one.
#include "base/text.h"
#include "device/gpu/vulkan/context.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_ADAPTERS = 32,
    MAX_QUEUE_FAMILIES = 32,
};

typedef struct candidate {
    VkPhysicalDevice adapter;
    VkPhysicalDeviceProperties properties;
    uint32_t queue_family, timestamp_bits;
} candidate;

static bool find_queue(const drift_vk *vk, candidate *found)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(found->adapter, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = !vk->window.surface;
        if (vk->window.surface) {
            vk->GetPhysicalDeviceSurfaceSupportKHR(found->adapter, i, vk->window.surface,
                                                   &presents);
        }
        if ((families[i].queueFlags & needed) == needed && presents) {
            found->queue_family = i;
            found->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    }
    return false;
}

// Why it cannot be used, or NULL if it can.
static const char *examine(const drift_vk *vk, candidate *found)
{
    vk->GetPhysicalDeviceProperties(found->adapter, &found->properties);
    if (!drift_gpu_is_chosen(found->properties.deviceName)) {
        return "is not the one that DRIFT_GPU names";
    }
    if (found->properties.apiVersion < VK_API_VERSION_1_3) {
        return "lacks Vulkan 1.3, so update its driver";
    }
    if (!find_queue(vk, found)) {
        return vk->window.surface ? "cannot draw to this window" : "cannot draw";
    }
    return NULL;
}

static int rank(VkPhysicalDeviceType type)
{
    static const VkPhysicalDeviceType worst_first[] = {
        VK_PHYSICAL_DEVICE_TYPE_CPU,          VK_PHYSICAL_DEVICE_TYPE_OTHER,
        VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,  VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
    };
    int place = 0;
    for (uint32_t i = 0; i < DRIFT_COUNT(worst_first); i++) {
        place = worst_first[i] == type ? (int)i : place;
    }
    return place;
}

static bool choose_adapter(drift_vk *vk, drift_error *error)
{
    VkPhysicalDevice adapters[MAX_ADAPTERS];
    uint32_t count = MAX_ADAPTERS;
    if (vk->EnumeratePhysicalDevices(vk->instance, &count, adapters) < VK_SUCCESS || count == 0) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "no Vulkan driver found a device: install your GPU's driver, or the "
                          "package mesa-vulkan-drivers, which also draws with no GPU");
    }
    drift_buffer reasons = {.allocator = vk->allocator};
    for (uint32_t i = 0; i < count; i++) {
        candidate found = {.adapter = adapters[i]};
        const char *reason = examine(vk, &found);
        if (reason) {
            drift_buffer_print(&reasons, "%s\"%s\" %s", reasons.size ? "; " : "",
                               found.properties.deviceName, reason);
        } else if (!vk->adapter ||
                   rank(found.properties.deviceType) > rank(vk->properties.deviceType)) {
            vk->adapter = found.adapter;
            vk->properties = found.properties;
            vk->queue_family = found.queue_family;
            vk->timestamp_bits = found.timestamp_bits;
        }
    }
    if (!vk->adapter) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "no GPU can be used: %s", reasons.bytes);
    }
    drift_buffer_release(&reasons);
    return vk->adapter != VK_NULL_HANDLE;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void describe_adapter(drift_vk *vk)
{
    VkPhysicalDeviceVulkan13Properties core13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES,
    };
    VkPhysicalDeviceVulkan12Properties core12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
        .pNext = &core13,
    };
    VkPhysicalDeviceVulkan11Properties core11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
        .pNext = &core12,
    };
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &core11,
    };
    vk->GetPhysicalDeviceProperties2(vk->adapter, &properties);
    vk->GetPhysicalDeviceMemoryProperties(vk->adapter, &vk->memory_properties);
    snprintf(vk->driver, sizeof(vk->driver), "%s %s", core12.driverName, core12.driverInfo);

    const VkPhysicalDeviceLimits *limits = &vk->properties.limits;
    drift_gpu_common *common = vk->common;
    common->max_layers = limits->maxImageArrayLayers;
    common->max_dispatch = (uint32_t)least(
        limits->maxComputeWorkGroupCount[0],
        least(limits->maxComputeWorkGroupCount[1], limits->maxComputeWorkGroupCount[2]));
    common->max_storage_size = limits->maxStorageBufferRange;
    common->sample_counts =
        limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts;
    common->info = (drift_gpu_info){
        .backend = "vulkan",
        .device = vk->properties.deviceName,
        .driver = vk->driver,
        .software = vk->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .compute = true,
        .max_workgroup = (uint32_t)least(limits->maxComputeWorkGroupInvocations,
                                         limits->maxComputeWorkGroupSize[0]),
        .timestamps = vk->timestamp_bits > 0,
        .max_texture_side =
            (uint32_t)least(limits->maxImageDimension2D,
                            least(limits->maxFramebufferWidth, limits->maxFramebufferHeight)),
        .max_samples = 1,
        .max_buffer_size = least(core13.maxBufferSize, core11.maxMemoryAllocationSize),
    };
    while (common->info.max_samples * 2 <= common->sample_counts) {
        common->info.max_samples *= 2;
    }
}

static void choose_features(drift_vk *vk)
{
    VkPhysicalDeviceFeatures has;
    vk->GetPhysicalDeviceFeatures(vk->adapter, &has);
    vk->features = (VkPhysicalDeviceFeatures){
        .robustBufferAccess = has.robustBufferAccess, // so that a bad index cannot crash
        .fullDrawIndexUint32 = has.fullDrawIndexUint32,
        .samplerAnisotropy = has.samplerAnisotropy,
        .fragmentStoresAndAtomics = has.fragmentStoresAndAtomics,
        .textureCompressionBC = has.textureCompressionBC,
        .textureCompressionETC2 = has.textureCompressionETC2,
        .textureCompressionASTC_LDR = has.textureCompressionASTC_LDR,
    };
    vk->common->blocks = (has.textureCompressionBC ? DRIFT_BLOCKS_BC : 0) |
                         (has.textureCompressionETC2 ? DRIFT_BLOCKS_ETC2 : 0) |
                         (has.textureCompressionASTC_LDR ? DRIFT_BLOCKS_ASTC : 0);
}

#define LOAD(name) vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(vk->device, "vk" #name);

bool drift_vk_open_device(drift_vk *vk, drift_error *error)
{
    if (!choose_adapter(vk, error)) {
        return false;
    }
    describe_adapter(vk);
    choose_features(vk);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = vk->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const VkPhysicalDeviceVulkan13Features core13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE,
    };
    const char *swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &core13,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = vk->window.surface ? 1 : 0,
        .ppEnabledExtensionNames = &swapchain,
        .pEnabledFeatures = &vk->features,
    };
    VkDevice device = VK_NULL_HANDLE;
    if (!drift_vk_check(vk, vk->CreateDevice(vk->adapter, &info, NULL, &device), "open the GPU",
                        error)) {
        return false;
    }
    vk->device = device;
    DRIFT_VK_DEVICE_FUNCTIONS(LOAD)
    vk->GetDeviceQueue(device, vk->queue_family, 0, &vk->queue);
    return true;
}
