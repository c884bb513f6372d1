// The window's pictures.
#include "device/gpu/vulkan/context.h"

enum {
    MAX_PRESENT_MODES = 16,
    // A hidden window may never hand a picture back, and the frame must go on without one.
    ACQUIRE_NANOSECONDS = 100 * 1000 * 1000,
    ACQUIRE_ATTEMPTS = 2,
};

static drift_gpu_format usable_format(VkSurfaceFormatKHR offer, drift_display_range range)
{
    if (range == DRIFT_DISPLAY_LINEAR) {
        const bool scrgb = offer.format == VK_FORMAT_R16G16B16A16_SFLOAT &&
                           offer.colorSpace == VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT;
        return scrgb ? DRIFT_FORMAT_RGBA16F : DRIFT_FORMAT_NONE;
    }
    if (offer.colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
        return DRIFT_FORMAT_NONE;
    }
    return offer.format == VK_FORMAT_B8G8R8A8_UNORM   ? DRIFT_FORMAT_BGRA8
           : offer.format == VK_FORMAT_R8G8B8A8_UNORM ? DRIFT_FORMAT_RGBA8
                                                      : DRIFT_FORMAT_NONE;
}

static const VkSurfaceFormatKHR *find_format(const VkSurfaceFormatKHR *offered, uint32_t count,
                                             drift_display_range range, drift_gpu_info *info)
{
    for (uint32_t i = 0; i < count; i++) {
        info->window_format = usable_format(offered[i], range);
        if (info->window_format != DRIFT_FORMAT_NONE) {
            info->range = range;
            return &offered[i];
        }
    }
    return NULL;
}

const VkSurfaceFormatKHR *drift_vk_choose_format(const VkSurfaceFormatKHR *offered, uint32_t count,
                                                 bool high_range, drift_gpu_info *info)
{
    const VkSurfaceFormatKHR *high =
        high_range ? find_format(offered, count, DRIFT_DISPLAY_LINEAR, info) : NULL;
    return high ? high : find_format(offered, count, DRIFT_DISPLAY_STANDARD, info);
}

static bool choose_format(drift_vk *vk, drift_error *error)
{
    drift_vk_swapchain *window = &vk->window;
    uint32_t count = 0;
    vk->GetPhysicalDeviceSurfaceFormatsKHR(vk->adapter, window->surface, &count, NULL);
    VkSurfaceFormatKHR *formats = drift_allocate(vk->allocator, count + 1, sizeof(*formats));
    vk->GetPhysicalDeviceSurfaceFormatsKHR(vk->adapter, window->surface, &count, formats);
    drift_gpu_info *info = &vk->common->info;
    const VkSurfaceFormatKHR *chosen =
        drift_vk_choose_format(formats, count, window->color_spaces, info);
    const bool found = chosen != NULL;
    if (found) {
        window->format = *chosen;
    }
    drift_free(vk->allocator, formats);
    info->range_reason = window->color_spaces
                             ? "the display offers no HDR format (16-bit scRGB)"
                             : "the Vulkan driver has no HDR (VK_EXT_swapchain_colorspace)";
    return found || drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                               "the window offers no format with 8 bits a channel: set the "
                               "display's colour depth to 24");
}

static const VkPresentModeKHR modes[] = {
    [DRIFT_PRESENT_VSYNC] = VK_PRESENT_MODE_FIFO_KHR,
    [DRIFT_PRESENT_RELAXED] = VK_PRESENT_MODE_FIFO_RELAXED_KHR,
    [DRIFT_PRESENT_MAILBOX] = VK_PRESENT_MODE_MAILBOX_KHR,
    [DRIFT_PRESENT_IMMEDIATE] = VK_PRESENT_MODE_IMMEDIATE_KHR,
};

static bool offers(const drift_vk *vk, drift_gpu_present present)
{
    VkPresentModeKHR offered[MAX_PRESENT_MODES];
    uint32_t count = MAX_PRESENT_MODES;
    const VkResult result = vk->GetPhysicalDeviceSurfacePresentModesKHR(
        vk->adapter, vk->window.surface, &count, offered);
    for (uint32_t i = 0; result >= VK_SUCCESS && i < count; i++) {
        if (offered[i] == modes[present]) {
            return true;
        }
    }
    return false;
}

// What stands in never tears where the wanted one would not.
static drift_gpu_present choose_present(const drift_vk *vk, drift_gpu_present wanted)
{
    const bool mailbox = wanted == DRIFT_PRESENT_IMMEDIATE && offers(vk, DRIFT_PRESENT_MAILBOX);
    return offers(vk, wanted) ? wanted : mailbox ? DRIFT_PRESENT_MAILBOX : DRIFT_PRESENT_VSYNC;
}

bool drift_vk_open_window(drift_vk *vk, drift_gpu_present wanted, drift_error *error)
{
    vk->common->info.present = choose_present(vk, wanted);
    vk->window.mode = modes[vk->common->info.present];
    vk->window.out_of_date = true;
    return choose_format(vk, error);
}

static void destroy_images(drift_vk *vk)
{
    for (uint32_t i = 0; i < vk->window.images.count; i++) {
        vk->DestroyImageView(vk->device, vk->window.images.items[i].view, NULL);
        vk->DestroySemaphore(vk->device, vk->window.images.items[i].drawn, NULL);
    }
    vk->window.images.count = 0;
}

void drift_vk_close_window(drift_vk *vk)
{
    destroy_images(vk);
    DRIFT_ARRAY_FREE(vk->allocator, &vk->window.images);
    if (vk->window.swapchain) {
        vk->DestroySwapchainKHR(vk->device, vk->window.swapchain, NULL);
    }
}

static bool adopt_image(drift_vk *vk, VkImage handle, bool readable, drift_error *error)
{
    drift_vk_swapchain *window = &vk->window;
    drift_vk_window_image *image = &window->images.items[window->images.count++];
    *image = (drift_vk_window_image){.texture = {
                                         .image = handle,
                                         .desc = {.format = vk->common->info.window_format,
                                                  .width = window->extent.width,
                                                  .height = window->extent.height,
                                                  .levels = 1,
                                                  .samples = 1},
                                         .resting_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                         .targets = &image->view,
                                         .readable = readable,
                                     }};
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    return drift_vk_create_target_view(vk, &image->texture, 0, 0, &image->view, error) &&
           drift_vk_check(vk, vk->CreateSemaphore(vk->device, &info, NULL, &image->drawn),
                          "prepare the window", error);
}

static bool adopt_images(drift_vk *vk, bool readable)
{
    drift_vk_swapchain *window = &vk->window;
    uint32_t count = 0;
    vk->GetSwapchainImagesKHR(vk->device, window->swapchain, &count, NULL);
    VkImage *handles = drift_allocate(vk->allocator, count + 1, sizeof(VkImage));
    DRIFT_ARRAY_RESERVE(vk->allocator, &window->images, count);
    drift_error error;
    bool adopted = drift_vk_check(
        vk, vk->GetSwapchainImagesKHR(vk->device, window->swapchain, &count, handles),
        "prepare the window", &error);
    for (uint32_t i = 0; adopted && i < count; i++) {
        adopted = adopt_image(vk, handles[i], readable, &error);
    }
    drift_free(vk->allocator, (void *)handles);
    if (!adopted) {
        drift_gpu_lose(vk->common, error.message);
    }
    return adopted;
}

static uint32_t clamp(uint32_t value, uint32_t least, uint32_t most)
{
    const uint32_t raised = value > least ? value : least;
    return raised < most ? raised : most;
}

// No size means that nothing can be shown for now.
static VkExtent2D measure(drift_vk *vk, VkSurfaceCapabilitiesKHR *surface)
{
    const VkResult result =
        vk->GetPhysicalDeviceSurfaceCapabilitiesKHR(vk->adapter, vk->window.surface, surface);
    if (!drift_vk_require(vk, result, "measure the window")) {
        return (VkExtent2D){0};
    }
    if (surface->currentExtent.width != UINT32_MAX) {
        return surface->currentExtent;
    }
    const VkExtent2D size = vk->window.window_size;
    return (VkExtent2D){
        clamp(size.width, surface->minImageExtent.width, surface->maxImageExtent.width),
        clamp(size.height, surface->minImageExtent.height, surface->maxImageExtent.height),
    };
}

static bool same_size(VkExtent2D a, VkExtent2D b)
{
    return a.width == b.width && a.height == b.height;
}

static bool rebuild(drift_vk *vk)
{
    drift_vk_swapchain *window = &vk->window;
    if (!drift_vk_require(vk, vk->DeviceWaitIdle(vk->device), "wait to resize the window")) {
        return false;
    }
    VkSurfaceCapabilitiesKHR surface = {0};
    const VkExtent2D extent = measure(vk, &surface);
    if (extent.width == 0 || extent.height == 0) {
        return false;
    }
    const VkImageUsageFlags reading = surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkCompositeAlphaFlagsKHR alphas = surface.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = window->surface,
        .minImageCount = clamp(DRIFT_VK_FRAMES + 1, surface.minImageCount,
                               surface.maxImageCount ? surface.maxImageCount : UINT32_MAX),
        .imageFormat = window->format.format,
        .imageColorSpace = window->format.colorSpace,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | reading,
        .preTransform = surface.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : surface.currentTransform,
        // The lowest bit on offer, which is "opaque" wherever that is.
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & (0u - alphas)),
        .presentMode = window->mode,
        .clipped = VK_TRUE,
        .oldSwapchain = window->swapchain,
    };
    VkSwapchainKHR made = VK_NULL_HANDLE;
    const VkResult result = vk->CreateSwapchainKHR(vk->device, &info, NULL, &made);
    destroy_images(vk);
    vk->DestroySwapchainKHR(vk->device, window->swapchain, NULL);
    window->swapchain = result == VK_SUCCESS ? made : VK_NULL_HANDLE;
    window->extent = extent;
    // Some drivers refuse when the size has changed again since it was measured.
    if (result == VK_ERROR_OUT_OF_DATE_KHR ||
        (result != VK_SUCCESS && !same_size(measure(vk, &surface), extent))) {
        return false;
    }
    window->out_of_date =
        !(drift_vk_require(vk, result, "prepare the window") && adopt_images(vk, reading != 0));
    return !window->out_of_date;
}

static void note_result(drift_vk *vk, VkResult result, const char *doing)
{
    drift_vk_swapchain *window = &vk->window;
    if (result == VK_ERROR_OUT_OF_DATE_KHR) {
        window->out_of_date = true;
    } else if (result == VK_SUBOPTIMAL_KHR) {
        // Some systems say this of every frame, so only a change of size is worth a new swapchain.
        VkSurfaceCapabilitiesKHR surface;
        window->out_of_date |= !same_size(measure(vk, &surface), window->extent);
    } else {
        drift_vk_require(vk, result, doing);
    }
}

void *drift_vk_acquire_window(void *device, uint32_t *width, uint32_t *height)
{
    drift_vk *vk = device;
    drift_vk_swapchain *window = &vk->window;
    const VkExtent2D size = {*width, *height};
    window->out_of_date |= !same_size(size, window->window_size);
    window->window_size = size;
    for (uint32_t attempt = 0; attempt < ACQUIRE_ATTEMPTS; attempt++) {
        if (window->out_of_date && !rebuild(vk)) {
            return NULL;
        }
        uint32_t index = 0;
        const VkResult result =
            vk->AcquireNextImageKHR(vk->device, window->swapchain, ACQUIRE_NANOSECONDS,
                                    drift_vk_this_frame(vk)->acquired, VK_NULL_HANDLE, &index);
        note_result(vk, result, "get the window's picture");
        if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
            window->acquired = &window->images.items[index];
            *width = window->extent.width;
            *height = window->extent.height;
            return &window->acquired->texture;
        }
        if (!window->out_of_date) {
            break;
        }
    }
    return NULL;
}

void drift_vk_present(drift_vk *vk)
{
    drift_vk_swapchain *window = &vk->window;
    const uint32_t index = (uint32_t)(window->acquired - window->images.items);
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &window->acquired->drawn,
        .swapchainCount = 1,
        .pSwapchains = &window->swapchain,
        .pImageIndices = &index,
    };
    note_result(vk, vk->QueuePresentKHR(vk->queue, &info), "show a frame");
    window->acquired = NULL;
}
