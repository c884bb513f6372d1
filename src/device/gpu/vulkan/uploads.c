// Writes: copied into staging at once, and from there by a command buffer that runs before the
// frame's passes.
#include "device/gpu/vulkan/context.h"

#include <string.h>

enum {
    STAGING_ALIGNMENT = 16, // the largest texel or block
    // Past this many pieces the uploads are run early, so a load of any size needs no more.
    MAX_STAGING_COUNT = 16,
    TRANSITIONS_A_BARRIER = 32,
};

static VkCommandBuffer uploads(drift_vk *vk)
{
    return drift_vk_this_frame(vk)->uploads;
}

static void start_run(drift_vk *vk, const VkImageMemoryBarrier2 *images, uint32_t image_count)
{
    drift_vk_barrier(vk, uploads(vk), images, image_count);
    vk->upload_run++;
}

bool drift_vk_open_uploads(drift_vk *vk)
{
    if (!vk->uploads_open && !drift_gpu_is_lost(vk->common) && drift_vk_claim_frame(vk) &&
        drift_vk_begin_commands(vk, uploads(vk))) {
        vk->uploads_open = true;
        start_run(vk, NULL, 0);
        drift_vk_time_frame_start(vk);
    }
    return !drift_gpu_is_lost(vk->common);
}

bool drift_vk_close_uploads(drift_vk *vk)
{
    do {
        VkImageMemoryBarrier2 transitions[TRANSITIONS_A_BARRIER];
        uint32_t count = 0;
        while (vk->uploading_textures && count < TRANSITIONS_A_BARRIER) {
            drift_vk_texture *texture = vk->uploading_textures;
            vk->uploading_textures = texture->next_uploading;
            texture->uploading = false;
            transitions[count++] =
                drift_vk_transition(texture, drift_vk_whole(texture),
                                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, texture->resting_layout);
        }
        start_run(vk, transitions, count);
    } while (vk->uploading_textures);
    vk->uploads_open = false;
    return drift_vk_require(vk, vk->EndCommandBuffer(uploads(vk)), "record the uploads");
}

static bool add_staging(drift_vk *vk)
{
    drift_vk_frame *frame = drift_vk_this_frame(vk);
    if (frame->staging_count == MAX_STAGING_COUNT &&
        !(drift_vk_flush_uploads(vk) && drift_vk_open_uploads(vk))) {
        return false;
    }
    drift_error error;
    drift_vk_host_buffer *piece =
        drift_vk_take_host_buffer(vk, DRIFT_VK_STAGING_SIZE, false, &error);
    if (!piece) {
        drift_gpu_lose(vk->common, error.message);
        return false;
    }
    piece->next = frame->staging;
    frame->staging = piece;
    frame->staging_count++;
    return true;
}

typedef struct staged {
    VkBuffer buffer;
    size_t offset, size;
} staged;

// Copies as many whole units of the data as fit in one piece of staging; at least one does.
static bool stage(drift_vk *vk, const unsigned char *data, size_t size, size_t unit, staged *out)
{
    const drift_vk_frame *frame = drift_vk_this_frame(vk);
    if (!drift_vk_open_uploads(vk)) {
        return false;
    }
    const bool has_room = frame->staging && frame->staging->size - frame->staging->used >= unit;
    if (!has_room && !add_staging(vk)) {
        return false;
    }
    drift_vk_host_buffer *piece = frame->staging;
    const size_t room = (piece->size - piece->used) / unit * unit;
    *out = (staged){piece->buffer, piece->used, size < room ? size : room};
    memcpy(piece->bytes + out->offset, data, out->size);
    piece->used = drift_gpu_align(piece->used + out->size, STAGING_ALIGNMENT);
    return true;
}

// Copies may run in any order, so one that may overlap an earlier one starts a new run.
static void order_buffer_write(drift_vk *vk, drift_vk_buffer *buffer, size_t from, size_t to)
{
    if (buffer->upload_run == vk->upload_run && from < buffer->written_to &&
        to > buffer->written_from) {
        start_run(vk, NULL, 0);
    }
    const bool first = buffer->upload_run != vk->upload_run;
    buffer->upload_run = vk->upload_run;
    buffer->written_from = first || from < buffer->written_from ? from : buffer->written_from;
    buffer->written_to = first || to > buffer->written_to ? to : buffer->written_to;
}

void drift_vk_zero_buffer(drift_vk *vk, drift_vk_buffer *buffer)
{
    if (drift_vk_open_uploads(vk)) {
        order_buffer_write(vk, buffer, 0, SIZE_MAX);
        vk->CmdFillBuffer(uploads(vk), buffer->buffer, 0, VK_WHOLE_SIZE, 0);
    }
}

void drift_vk_write_buffer(void *device, void *buffer, size_t offset, const void *data, size_t size)
{
    drift_vk *vk = device;
    drift_vk_buffer *target = buffer;
    const unsigned char *bytes = data;
    staged piece;
    for (size_t done = 0; done < size && stage(vk, bytes + done, size - done, 1, &piece);
         done += piece.size) {
        const VkBufferCopy copy = {piece.offset, offset + done, piece.size};
        order_buffer_write(vk, target, offset + done, offset + done + piece.size);
        vk->CmdCopyBuffer(uploads(vk), piece.buffer, target->buffer, 1, &copy);
    }
}

static void order_texture_write(drift_vk *vk, drift_vk_texture *texture, VkImageLayout from)
{
    if (!texture->uploading) {
        const VkImageMemoryBarrier2 transition = drift_vk_transition(
            texture, drift_vk_whole(texture), from, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        start_run(vk, &transition, 1);
        texture->uploading = true;
        texture->next_uploading = vk->uploading_textures;
        vk->uploading_textures = texture;
    } else if (texture->upload_run == vk->upload_run) {
        start_run(vk, NULL, 0);
    }
    texture->upload_run = vk->upload_run;
}

void drift_vk_zero_texture(drift_vk *vk, drift_vk_texture *texture)
{
    if (!drift_vk_open_uploads(vk)) {
        return;
    }
    order_texture_write(vk, texture, VK_IMAGE_LAYOUT_UNDEFINED);
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceRange range = drift_vk_whole(texture);
    if (drift_gpu_format_is_depth(texture->desc.format)) {
        const VkClearDepthStencilValue zero = {0};
        vk->CmdClearDepthStencilImage(uploads(vk), texture->image, layout, &zero, 1, &range);
    } else if (drift_gpu_format_is_color(texture->desc.format)) {
        const VkClearColorValue zero = {0};
        vk->CmdClearColorImage(uploads(vk), texture->image, layout, &zero, 1, &range);
    }
}

void drift_vk_write_texture(void *device, void *texture, drift_gpu_format format,
                            drift_gpu_region region, const void *texels)
{
    drift_vk *vk = device;
    drift_vk_texture *target = texture;
    const drift_gpu_rectangle area = region.rectangle;
    const uint32_t row_height = drift_gpu_format_block(format).height;
    const size_t row_size = (size_t)drift_gpu_area_size(format, area.width, 1);
    const size_t size = (size_t)drift_gpu_area_size(format, area.width, area.height);
    const unsigned char *bytes = texels;
    staged piece;
    for (size_t done = 0; done < size && stage(vk, bytes + done, size - done, row_size, &piece);
         done += piece.size) {
        const uint32_t top = (uint32_t)(done / row_size) * row_height;
        const uint32_t height = (uint32_t)(piece.size / row_size) * row_height;
        const VkBufferImageCopy copy = {
            .bufferOffset = piece.offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, region.level, region.layer, 1},
            .imageOffset = {(int32_t)area.x, (int32_t)(area.y + top), 0},
            .imageExtent = {area.width, drift_min_u32(height, area.height - top), 1},
        };
        order_texture_write(vk, target, target->resting_layout);
        vk->CmdCopyBufferToImage(uploads(vk), piece.buffer, target->image,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    }
}
