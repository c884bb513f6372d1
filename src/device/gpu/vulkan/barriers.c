// Barriers stand only between passes, copies and dispatches, of which a frame has few and each
// mostly needs the one before. So they are all full ones, which cannot be wrong.
#include "device/gpu/vulkan/context.h"

#define ANY_ACCESS (VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT)

VkImageMemoryBarrier2 drift_vk_transition(const drift_vk_texture *texture,
                                          VkImageSubresourceRange range, VkImageLayout from,
                                          VkImageLayout to)
{
    return (VkImageMemoryBarrier2){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = to == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR ? VK_ACCESS_2_NONE : ANY_ACCESS,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = texture->image,
        .subresourceRange = range,
    };
}

static void record(const drift_vk *vk, VkCommandBuffer commands, VkPipelineStageFlags2 stage,
                   VkAccessFlags2 access, const VkImageMemoryBarrier2 *images, uint32_t image_count)
{
    const VkMemoryBarrier2 memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = stage,
        .dstAccessMask = access,
    };
    const VkDependencyInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = 1,
        .pMemoryBarriers = &memory,
        .imageMemoryBarrierCount = image_count,
        .pImageMemoryBarriers = images,
    };
    vk->CmdPipelineBarrier2(commands, &info);
}

void drift_vk_barrier(const drift_vk *vk, VkCommandBuffer commands,
                      const VkImageMemoryBarrier2 *images, uint32_t image_count)
{
    record(vk, commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, ANY_ACCESS, images, image_count);
}

void drift_vk_barrier_for_host(const drift_vk *vk, VkCommandBuffer commands)
{
    record(vk, commands, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT, NULL, 0);
}
