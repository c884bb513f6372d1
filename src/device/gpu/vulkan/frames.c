// Frames in flight, and destroying things once no frame uses them.
#include "device/gpu/vulkan/context.h"

#include <string.h>

enum {
    IDLE_FRAMES = 240 // after which spare staging goes back to the system
};

static void destroy_object(drift_vk *vk, drift_gpu_kind kind, void *object)
{
    switch (kind) {
    case DRIFT_KIND_READBACK:
        drift_vk_give_host_buffer(vk, object);
        break;
    case DRIFT_KIND_PIPELINE:
        drift_vk_destroy_pipeline(vk, object);
        break;
    case DRIFT_KIND_GROUP:
        drift_vk_destroy_group(vk, object);
        break;
    case DRIFT_KIND_LAYOUT:
        drift_vk_destroy_layout(vk, object);
        break;
    case DRIFT_KIND_SAMPLER:
        drift_vk_destroy_sampler(vk, object);
        break;
    case DRIFT_KIND_TEXTURE:
        drift_vk_destroy_texture(vk, object);
        break;
    default:
        drift_vk_destroy_buffer(vk, object);
        break;
    }
}

static void destroy_retired(drift_vk *vk, uint64_t up_to_frame)
{
    drift_vk_retired *items = vk->retired.items;
    uint32_t count = 0;
    for (; count < vk->retired.count && items[count].frame <= up_to_frame; count++) {
        destroy_object(vk, items[count].kind, items[count].object);
    }
    if (count > 0) {
        vk->retired.count -= count;
        memmove(items, items + count, vk->retired.count * sizeof(*items));
    }
}

void drift_vk_release(void *device, drift_gpu_kind kind, void *object)
{
    drift_vk *vk = device;
    if (kind == DRIFT_KIND_READBACK &&
        ((const drift_vk_host_buffer *)object)->frame <= vk->finished_number) {
        destroy_object(vk, kind, object);
        return;
    }
    const drift_vk_retired retired = {kind, object, vk->frame_number};
    DRIFT_ARRAY_PUSH(vk->allocator, &vk->retired, retired);
}

static void give_back_staging(drift_vk *vk, drift_vk_frame *frame)
{
    while (frame->staging) {
        drift_vk_host_buffer *piece = frame->staging;
        frame->staging = piece->next;
        drift_vk_give_host_buffer(vk, piece);
    }
    frame->staging_count = 0;
}

static bool pass_fence(drift_vk *vk, VkFence fence, uint64_t nanoseconds)
{
    const VkResult result = vk->WaitForFences(vk->device, 1, &fence, VK_TRUE, nanoseconds);
    return drift_vk_require(vk, result, "wait for a frame") && result == VK_SUCCESS &&
           drift_vk_require(vk, vk->ResetFences(vk->device, 1, &fence), "reset a fence");
}

// Finishes frames in order, up to the one numbered, for as long as each is done in time.
static bool finish_frames(drift_vk *vk, uint64_t number, uint64_t nanoseconds)
{
    while (vk->finished_number < number) {
        drift_vk_frame *frame = &vk->frames[(vk->finished_number + 1) % DRIFT_VK_FRAMES];
        if (drift_gpu_is_lost(vk->common) || !pass_fence(vk, frame->fence, nanoseconds)) {
            return false;
        }
        vk->finished_number++;
        drift_vk_collect_timings(vk, frame);
        destroy_retired(vk, vk->finished_number);
    }
    return true;
}

bool drift_vk_claim_frame(drift_vk *vk)
{
    if (vk->frame_number > DRIFT_VK_FRAMES &&
        !finish_frames(vk, vk->frame_number - DRIFT_VK_FRAMES, UINT64_MAX)) {
        return false;
    }
    // Not as soon as a frame finishes, or the staging needed would vary with the GPU's pace, and a
    // steady frame could find none spare.
    give_back_staging(vk, drift_vk_this_frame(vk));
    return true;
}

void drift_vk_poll(void *device)
{
    drift_vk *vk = device;
    finish_frames(vk, vk->frame_number - 1, 0);
}

static VkCommandBufferSubmitInfo describe_commands(VkCommandBuffer commands)
{
    return (VkCommandBufferSubmitInfo){
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = commands,
    };
}

static VkSemaphoreSubmitInfo describe_semaphore(VkSemaphore semaphore, VkPipelineStageFlags2 stage)
{
    return (VkSemaphoreSubmitInfo){
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = semaphore,
        .stageMask = stage,
    };
}

static bool submit(drift_vk *vk, bool with_passes)
{
    const drift_vk_frame *frame = drift_vk_this_frame(vk);
    const drift_vk_window_image *image = with_passes ? vk->window.acquired : NULL;
    const VkCommandBufferSubmitInfo commands[] = {describe_commands(frame->uploads),
                                                  describe_commands(frame->commands)};
    const VkSemaphoreSubmitInfo wait =
        describe_semaphore(frame->acquired, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    const VkSemaphoreSubmitInfo signal = describe_semaphore(image ? image->drawn : VK_NULL_HANDLE,
                                                            VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    const VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = image ? 1 : 0,
        .pWaitSemaphoreInfos = &wait,
        .commandBufferInfoCount = with_passes ? DRIFT_COUNT(commands) : 1,
        .pCommandBufferInfos = commands,
        .signalSemaphoreInfoCount = image ? 1 : 0,
        .pSignalSemaphoreInfos = &signal,
    };
    return drift_vk_close_uploads(vk) &&
           drift_vk_require(vk, vk->QueueSubmit2(vk->queue, 1, &info, frame->fence),
                            "submit a frame");
}

bool drift_vk_flush_uploads(drift_vk *vk)
{
    drift_vk_frame *frame = drift_vk_this_frame(vk);
    if (vk->uploads_open) {
        if (!submit(vk, false) || !pass_fence(vk, frame->fence, UINT64_MAX)) {
            return false;
        }
        give_back_staging(vk, frame);
    }
    if (!finish_frames(vk, vk->frame_number - 1, UINT64_MAX)) {
        return false;
    }
    if (!vk->commands) {
        destroy_retired(vk, vk->frame_number);
    }
    return true;
}

void drift_vk_wait(void *device)
{
    drift_vk *vk = device;
    if (vk->commands) {
        finish_frames(vk, vk->frame_number - 1, UINT64_MAX);
    } else {
        drift_vk_flush_uploads(vk);
    }
}

bool drift_vk_begin_commands(drift_vk *vk, VkCommandBuffer commands)
{
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    return drift_vk_require(vk, vk->BeginCommandBuffer(commands, &info), "begin a frame");
}

void drift_vk_begin_frame(void *device)
{
    drift_vk *vk = device;
    VkCommandBuffer commands = drift_vk_this_frame(vk)->commands;
    if (drift_vk_open_uploads(vk) && drift_vk_begin_commands(vk, commands)) {
        vk->commands = commands;
    }
}

void drift_vk_end_frame(void *device)
{
    drift_vk *vk = device;
    if (vk->window.acquired) {
        const drift_vk_texture *texture = &vk->window.acquired->texture;
        const VkImageMemoryBarrier2 transition =
            drift_vk_transition(texture, drift_vk_whole(texture), texture->resting_layout,
                                VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        drift_vk_barrier(vk, vk->commands, &transition, 1);
    }
    drift_vk_time_frame_end(vk);
    const VkResult result = vk->EndCommandBuffer(vk->commands);
    vk->commands = VK_NULL_HANDLE;
    if (!drift_vk_require(vk, result, "record a frame") || !submit(vk, true)) {
        return;
    }
    vk->frame_number++;
    if (vk->window.acquired) {
        drift_vk_present(vk);
    }
    if (vk->frame_number > IDLE_FRAMES) {
        drift_vk_trim_host_buffers(vk, vk->frame_number - IDLE_FRAMES);
    }
}

static bool open_frame(drift_vk *vk, drift_vk_frame *frame, drift_error *error)
{
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = vk->command_pool,
        .commandBufferCount = 1,
    };
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    const char *doing = "prepare a frame";
    VkDevice device = vk->device;
    return drift_vk_check(vk, vk->AllocateCommandBuffers(device, &commands, &frame->uploads), doing,
                          error) &&
           drift_vk_check(vk, vk->AllocateCommandBuffers(device, &commands, &frame->commands),
                          doing, error) &&
           drift_vk_check(vk, vk->CreateFence(device, &fence, NULL, &frame->fence), doing, error) &&
           drift_vk_check(vk, vk->CreateSemaphore(device, &semaphore, NULL, &frame->acquired),
                          doing, error);
}

bool drift_vk_open_frames(drift_vk *vk, drift_error *error)
{
    const VkCommandPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = vk->queue_family,
    };
    vk->frame_number = 1;
    bool opened =
        drift_vk_check(vk, vk->CreateCommandPool(vk->device, &info, NULL, &vk->command_pool),
                       "prepare a frame", error);
    for (uint32_t i = 0; opened && i < DRIFT_VK_FRAMES; i++) {
        opened = open_frame(vk, &vk->frames[i], error);
    }
    return opened;
}

void drift_vk_close_frames(drift_vk *vk)
{
    vk->DestroyCommandPool(vk->device, vk->command_pool, NULL);
    for (uint32_t i = 0; i < DRIFT_VK_FRAMES; i++) {
        give_back_staging(vk, &vk->frames[i]);
        vk->DestroyFence(vk->device, vk->frames[i].fence, NULL);
        vk->DestroySemaphore(vk->device, vk->frames[i].acquired, NULL);
    }
    destroy_retired(vk, UINT64_MAX);
    DRIFT_ARRAY_FREE(vk->allocator, &vk->retired);
    drift_vk_trim_host_buffers(vk, UINT64_MAX);
}
