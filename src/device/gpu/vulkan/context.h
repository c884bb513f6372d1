// The Vulkan back end's state, and what its files offer one another.
//
// A frame is two command buffers, submitted together: its uploads, then its passes. Between passes
// every image rests in one layout of its own and all earlier writes are visible, so nothing has to
// be tracked: whatever needs another layout goes there and comes back.
#ifndef DRIFT_DEVICE_GPU_VULKAN_CONTEXT_H
#define DRIFT_DEVICE_GPU_VULKAN_CONTEXT_H

#include "device/gpu/backend.h"
#include "device/gpu/ranges.h"
#include "device/gpu/vulkan/functions.h"
#include "device/library.h"

enum {
    DRIFT_VK_FRAMES = 2,
    DRIFT_VK_MAX_PASS_IMAGES = 2 * DRIFT_GPU_MAX_COLORS + 1,
    DRIFT_VK_STAGING_SIZE = 4 << 20,
    DRIFT_VK_DRIVER_TEXT_SIZE = VK_MAX_DRIVER_NAME_SIZE + VK_MAX_DRIVER_INFO_SIZE,
};

typedef struct drift_vk_memory {
    struct drift_vk_block *block;
    drift_range range;
} drift_vk_memory;

// Mapped memory: a piece of staging, or a readback.
typedef struct drift_vk_host_buffer {
    struct drift_vk_host_buffer *next;
    VkBuffer buffer;
    VkDeviceMemory memory;
    unsigned char *bytes;
    size_t size, used;
    bool for_reading;
    uint64_t frame; // the last to use it
} drift_vk_host_buffer;

typedef struct drift_vk_buffer {
    VkBuffer buffer;
    drift_vk_memory memory;
    uint64_t upload_run; // in which the bytes between these two were written
    size_t written_from, written_to;
} drift_vk_buffer;

typedef struct drift_vk_texture {
    VkImage image;
    drift_vk_memory memory;
    drift_gpu_texture_desc desc;
    VkImageLayout resting_layout;
    VkImageView view;     // of all of it, if it is sampled
    VkImageView *targets; // of each level of each layer, if it is a target
    bool readable;
    bool uploading; // on the list of those in the layout for copies
    struct drift_vk_texture *next_uploading;
    uint64_t upload_run;
} drift_vk_texture;

typedef struct drift_vk_sampler {
    VkSampler sampler;
} drift_vk_sampler;

typedef struct drift_vk_layout {
    VkDescriptorSetLayout layout;
} drift_vk_layout;

typedef struct drift_vk_group {
    VkDescriptorSet set;
    uint32_t pool;
} drift_vk_group;

typedef struct drift_vk_pipeline {
    VkPipeline pipeline;
    VkPipelineLayout layout;
    VkPipelineBindPoint bind_point;
} drift_vk_pipeline;

typedef struct drift_vk_descriptor_pool {
    VkDescriptorPool pool;
    uint32_t set_count;
    bool full;
} drift_vk_descriptor_pool;

typedef struct drift_vk_retired {
    drift_gpu_kind kind;
    void *object;
    uint64_t frame;
} drift_vk_retired;

typedef struct drift_vk_frame {
    VkCommandBuffer uploads, commands;
    VkFence fence;
    VkSemaphore acquired;
    drift_vk_host_buffer *staging; // newest first
    uint32_t staging_count;
    DRIFT_ARRAY(VkQueryPool) query_pools;
    DRIFT_ARRAY(const char *) pass_labels;
} drift_vk_frame;

typedef struct drift_vk_window_image {
    drift_vk_texture texture;
    VkImageView view;
    VkSemaphore drawn;
} drift_vk_window_image;

typedef struct drift_vk_swapchain {
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkPresentModeKHR mode;
    VkSwapchainKHR swapchain;
    VkExtent2D extent, window_size; // what it has, and what the window had when it was made
    DRIFT_ARRAY(drift_vk_window_image) images;
    drift_vk_window_image *acquired;
    bool out_of_date;
    bool color_spaces; // VK_EXT_swapchain_colorspace is on, which it is only for a high range
} drift_vk_swapchain;

typedef struct drift_vk {
    drift_gpu_common *common;
    const drift_allocator *allocator;
    drift_library *loader;
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    DRIFT_VK_LOADER_FUNCTIONS(DRIFT_VK_DECLARE)
    DRIFT_VK_INSTANCE_FUNCTIONS(DRIFT_VK_DECLARE)
    DRIFT_VK_DEVICE_FUNCTIONS(DRIFT_VK_DECLARE)

    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice adapter;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory_properties;
    VkPhysicalDeviceFeatures features; // those turned on
    char driver[DRIFT_VK_DRIVER_TEXT_SIZE];
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family, timestamp_bits;

    struct drift_vk_block *blocks;
    drift_vk_host_buffer *spare_host_buffers;
    DRIFT_ARRAY(drift_vk_descriptor_pool) descriptor_pools;
    DRIFT_ARRAY(drift_vk_retired) retired; // oldest first
    VkPipelineCache pipeline_cache;
    char *cache_path;    // NULL if it is not kept on disk
    uint64_t cache_hash; // of what the disk holds
    drift_vk_swapchain window;

    VkCommandPool command_pool;
    drift_vk_frame frames[DRIFT_VK_FRAMES];
    uint64_t frame_number;    // of the next to end, from 1
    uint64_t finished_number; // of the last that the GPU has finished
    bool uploads_open;
    uint64_t upload_run; // copies in one run have no barrier between them
    drift_vk_texture *uploading_textures;

    VkCommandBuffer commands; // NULL outside a frame
    const drift_vk_pipeline *pipeline;
    bool rendering, dispatched, pass_timed;
    VkImageMemoryBarrier2 pass_exits[DRIFT_VK_MAX_PASS_IMAGES];
    uint32_t pass_exit_count;

    DRIFT_ARRAY(drift_gpu_timing) timings;
    double frame_milliseconds;
} drift_vk;

static inline drift_vk_frame *drift_vk_this_frame(drift_vk *vk)
{
    return &vk->frames[vk->frame_number % DRIFT_VK_FRAMES];
}

static inline VkImageLayout drift_vk_target_layout(const drift_vk_texture *texture)
{
    return drift_gpu_format_is_depth(texture->desc.format)
               ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
               : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

// Functions that take `void *device` fill the table of backend.h, which describes them.

// results.c. True on success. Otherwise fills `error` with "cannot DOING: why".
bool drift_vk_check(drift_vk *vk, VkResult result, const char *doing, drift_error *error);
// The same where nobody can be refused, so that a failure loses the device.
bool drift_vk_require(drift_vk *vk, VkResult result, const char *doing);

// instance.c and adapter.c. Here and below, a close copes with an open that failed part way.
bool drift_vk_open_instance(drift_vk *vk, const drift_gpu_desc *desc, drift_error *error);
void drift_vk_close_instance(drift_vk *vk);
bool drift_vk_open_device(drift_vk *vk, drift_error *error);

// memory.c
bool drift_vk_bind_buffer(drift_vk *vk, drift_vk_buffer *buffer, drift_error *error);
bool drift_vk_bind_texture(drift_vk *vk, drift_vk_texture *texture, drift_error *error);
void drift_vk_free_memory(drift_vk *vk, drift_vk_memory memory);
drift_vk_host_buffer *drift_vk_take_host_buffer(drift_vk *vk, size_t size, bool for_reading,
                                                drift_error *error);
void drift_vk_give_host_buffer(drift_vk *vk, drift_vk_host_buffer *buffer);
// Frees the spare ones that no frame since `frame` has used.
void drift_vk_trim_host_buffers(drift_vk *vk, uint64_t frame);

// resources.c
VkFormat drift_vk_format(drift_gpu_format format);
VkCompareOp drift_vk_compare(drift_gpu_compare compare);
VkImageSubresourceRange drift_vk_whole(const drift_vk_texture *texture);
VkImageSubresourceRange drift_vk_part(const drift_vk_texture *texture, uint32_t level,
                                      uint32_t layer);
bool drift_vk_create_target_view(drift_vk *vk, const drift_vk_texture *texture, uint32_t level,
                                 uint32_t layer, VkImageView *view, drift_error *error);
void *drift_vk_create_buffer(void *device, const drift_gpu_buffer_desc *desc, drift_error *error);
void *drift_vk_create_texture(void *device, const drift_gpu_texture_desc *desc, drift_error *error);
void *drift_vk_create_sampler(void *device, const drift_gpu_sampler_desc *desc, drift_error *error);
void drift_vk_destroy_buffer(drift_vk *vk, drift_vk_buffer *buffer);
void drift_vk_destroy_texture(drift_vk *vk, drift_vk_texture *texture);
void drift_vk_destroy_sampler(drift_vk *vk, drift_vk_sampler *sampler);

// groups.c
void *drift_vk_create_layout(void *device, const drift_gpu_binding *bindings, uint32_t count,
                             drift_error *error);
void *drift_vk_create_group(void *device, void *layout, const drift_native_resource *resources,
                            uint32_t count, drift_error *error);
void drift_vk_destroy_layout(drift_vk *vk, drift_vk_layout *layout);
void drift_vk_destroy_group(drift_vk *vk, drift_vk_group *group);
void drift_vk_close_groups(drift_vk *vk);

// pipelines.c and cache.c
void *drift_vk_create_pipeline(void *device, const drift_gpu_pipeline_desc *desc,
                               void *const *layouts, uint32_t layout_count, drift_error *error);
void drift_vk_destroy_pipeline(drift_vk *vk, drift_vk_pipeline *pipeline);
void drift_vk_open_cache(drift_vk *vk);
void drift_vk_close_cache(drift_vk *vk);

// barriers.c. Each orders everything before it against everything after.
VkImageMemoryBarrier2 drift_vk_transition(const drift_vk_texture *texture,
                                          VkImageSubresourceRange range, VkImageLayout from,
                                          VkImageLayout to);
void drift_vk_barrier(const drift_vk *vk, VkCommandBuffer commands,
                      const VkImageMemoryBarrier2 *images, uint32_t image_count);
void drift_vk_barrier_for_host(const drift_vk *vk, VkCommandBuffer commands);

// uploads.c. Opening is false once the device is lost, and closing leaves them ready to submit.
bool drift_vk_open_uploads(drift_vk *vk);
bool drift_vk_close_uploads(drift_vk *vk);
void drift_vk_zero_buffer(drift_vk *vk, drift_vk_buffer *buffer);
void drift_vk_zero_texture(drift_vk *vk, drift_vk_texture *texture);
void drift_vk_write_buffer(void *device, void *buffer, size_t offset, const void *data,
                           size_t size);
void drift_vk_write_texture(void *device, void *texture, drift_gpu_format format,
                            drift_gpu_region region, const void *texels);

// frames.c
bool drift_vk_open_frames(drift_vk *vk, drift_error *error);
void drift_vk_close_frames(drift_vk *vk);
bool drift_vk_begin_commands(drift_vk *vk, VkCommandBuffer commands);
// Waits until this frame's command buffers and staging are free to use again.
bool drift_vk_claim_frame(drift_vk *vk);
// Runs the uploads so far and waits for them, which frees their staging.
bool drift_vk_flush_uploads(drift_vk *vk);
void drift_vk_release(void *device, drift_gpu_kind kind, void *object);
void drift_vk_begin_frame(void *device);
void drift_vk_end_frame(void *device);
void drift_vk_poll(void *device);
void drift_vk_wait(void *device);

// passes.c
void drift_vk_begin_pass(void *device, const drift_native_pass *pass);
void drift_vk_end_pass(void *device);

// readback.c
void *drift_vk_read(void *device, drift_gpu_kind kind, void *object, size_t size,
                    drift_error *error);
bool drift_vk_fetch(void *device, void *readback, void *bytes, size_t size);

// timing.c
bool drift_vk_open_timing(drift_vk *vk, drift_error *error);
void drift_vk_close_timing(drift_vk *vk);
void drift_vk_time_frame_start(drift_vk *vk);
void drift_vk_time_frame_end(drift_vk *vk);
void drift_vk_time_pass_start(drift_vk *vk, const char *label);
void drift_vk_time_pass_end(drift_vk *vk);
void drift_vk_collect_timings(drift_vk *vk, drift_vk_frame *frame);
void drift_vk_get_timings(void *device, drift_gpu_stats *stats);

// swapchain.c
// Picks one of those offered, and fills the window's format and range in `info`. NULL if none
// suits.
const VkSurfaceFormatKHR *drift_vk_choose_format(const VkSurfaceFormatKHR *offered, uint32_t count,
                                                 bool high_range, drift_gpu_info *info);
bool drift_vk_open_window(drift_vk *vk, drift_gpu_present wanted, drift_error *error);
void drift_vk_close_window(drift_vk *vk);
void *drift_vk_acquire_window(void *device, uint32_t *width, uint32_t *height);
void drift_vk_present(drift_vk *vk);

#endif
