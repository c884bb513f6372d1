#include "device/gpu/vulkan/context.h"

#include <string.h>

static void copy_texture(const drift_vk *vk, const drift_vk_texture *texture, VkBuffer buffer)
{
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageSubresourceRange top = drift_vk_part(texture, 0, 0);
    const VkImageMemoryBarrier2 there =
        drift_vk_transition(texture, top, texture->resting_layout, layout);
    const VkImageMemoryBarrier2 back =
        drift_vk_transition(texture, top, layout, texture->resting_layout);
    const VkBufferImageCopy copy = {
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {texture->desc.width, texture->desc.height, 1},
    };
    drift_vk_barrier(vk, vk->commands, &there, 1);
    vk->CmdCopyImageToBuffer(vk->commands, texture->image, layout, buffer, 1, &copy);
    drift_vk_barrier(vk, vk->commands, &back, 1);
}

void *drift_vk_read(void *device, drift_gpu_kind kind, void *object, size_t size,
                    drift_error *error)
{
    drift_vk *vk = device;
    if (kind == DRIFT_KIND_TEXTURE && !((const drift_vk_texture *)object)->readable) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                   "this driver cannot read the window back; draw to a texture instead");
        return NULL;
    }
    drift_vk_host_buffer *readback = drift_vk_take_host_buffer(vk, size, true, error);
    if (!readback) {
        return NULL;
    }
    if (kind == DRIFT_KIND_TEXTURE) {
        copy_texture(vk, object, readback->buffer);
    } else {
        const drift_vk_buffer *source = object;
        const VkBufferCopy copy = {.size = size};
        vk->CmdCopyBuffer(vk->commands, source->buffer, readback->buffer, 1, &copy);
        drift_vk_barrier(vk, vk->commands, NULL, 0);
    }
    drift_vk_barrier_for_host(vk, vk->commands);
    return readback;
}

bool drift_vk_fetch(void *device, void *readback, void *bytes, size_t size)
{
    drift_vk *vk = device;
    const drift_vk_host_buffer *buffer = readback;
    const VkMappedMemoryRange range = {
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
        .memory = buffer->memory,
        .size = VK_WHOLE_SIZE,
    };
    if (buffer->frame > vk->finished_number ||
        !drift_vk_require(vk, vk->InvalidateMappedMemoryRanges(vk->device, 1, &range),
                          "read back")) {
        return false;
    }
    memcpy(bytes, buffer->bytes, size);
    return true;
}
