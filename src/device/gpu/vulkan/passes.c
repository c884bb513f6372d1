#include "device/gpu/vulkan/context.h"

typedef struct entries {
    VkImageMemoryBarrier2 items[DRIFT_VK_MAX_PASS_IMAGES];
    uint32_t count;
} entries;

// Takes one image out of rest for the pass, and notes its way back.
static VkImageView borrow(drift_vk *vk, entries *list, const drift_vk_texture *texture,
                          uint32_t level, uint32_t layer, bool keep)
{
    const VkImageSubresourceRange range = drift_vk_part(texture, level, layer);
    const VkImageLayout layout = drift_vk_target_layout(texture);
    const VkImageLayout rest = texture->resting_layout;
    if (!keep || rest != layout) {
        list->items[list->count++] =
            drift_vk_transition(texture, range, keep ? rest : VK_IMAGE_LAYOUT_UNDEFINED, layout);
    }
    if (rest != layout) {
        vk->pass_exits[vk->pass_exit_count++] = drift_vk_transition(texture, range, layout, rest);
    }
    return texture->targets[layer * texture->desc.levels + level];
}

static uint32_t to_whole(float value)
{
    const float past_largest = 4294967296.0f;
    if (!(value > 0)) {
        return 0;
    }
    return value < past_largest ? (uint32_t)value : UINT32_MAX;
}

static VkClearValue clear_value(drift_gpu_format format, drift_vec4 clear)
{
    if (drift_gpu_format_is_depth(format)) {
        return (VkClearValue){.depthStencil = {.depth = clear.x}};
    }
    if (format == DRIFT_FORMAT_RGBA32UI) {
        return (VkClearValue){.color.uint32 = {to_whole(clear.x), to_whole(clear.y),
                                               to_whole(clear.z), to_whole(clear.w)}};
    }
    return (VkClearValue){.color.float32 = {clear.x, clear.y, clear.z, clear.w}};
}

static VkRenderingAttachmentInfo attach(drift_vk *vk, entries *list,
                                        const drift_native_attachment *attachment)
{
    const drift_vk_texture *texture = attachment->texture;
    const bool keep = attachment->load == DRIFT_LOAD_KEEP;
    VkRenderingAttachmentInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageLayout = drift_vk_target_layout(texture),
        .loadOp = keep ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp =
            attachment->discard ? VK_ATTACHMENT_STORE_OP_DONT_CARE : VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue = clear_value(texture->desc.format, attachment->clear),
    };
    if (attachment->load == DRIFT_LOAD_ANY) {
        info.loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    }
    if (attachment->resolve) {
        info.imageView = borrow(vk, list, texture, 0, 0, keep);
        info.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        info.resolveImageLayout = info.imageLayout;
        info.resolveImageView =
            borrow(vk, list, attachment->resolve, attachment->level, attachment->layer, false);
    } else {
        info.imageView = borrow(vk, list, texture, attachment->level, attachment->layer, keep);
    }
    return info;
}

static void begin_rendering(drift_vk *vk, const drift_native_pass *pass)
{
    entries list = {0};
    VkRenderingAttachmentInfo colors[DRIFT_GPU_MAX_COLORS];
    for (uint32_t i = 0; i < pass->color_count; i++) {
        colors[i] = attach(vk, &list, &pass->colors[i]);
    }
    VkRenderingAttachmentInfo depth = {0};
    if (pass->depth.texture) {
        depth = attach(vk, &list, &pass->depth);
    }
    if (list.count > 0) {
        drift_vk_barrier(vk, vk->commands, list.items, list.count);
    }
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {.extent = {pass->width, pass->height}},
        .layerCount = 1,
        .colorAttachmentCount = pass->color_count,
        .pColorAttachments = colors,
        .pDepthAttachment = pass->depth.texture ? &depth : NULL,
    };
    vk->CmdBeginRendering(vk->commands, &info);
}

void drift_vk_begin_pass(void *device, const drift_native_pass *pass)
{
    drift_vk *vk = device;
    drift_vk_time_pass_start(vk, pass->label);
    vk->pass_exit_count = 0;
    vk->dispatched = false;
    vk->rendering = !pass->compute;
    if (vk->rendering) {
        begin_rendering(vk, pass);
    }
}

void drift_vk_end_pass(void *device)
{
    drift_vk *vk = device;
    if (vk->rendering) {
        vk->CmdEndRendering(vk->commands);
    }
    drift_vk_barrier(vk, vk->commands, vk->pass_exits, vk->pass_exit_count);
    drift_vk_time_pass_end(vk);
}
