// The back end's table, with its life cycle and the entries that are one command each.
#include "device/gpu/vulkan/context.h"

static void destroy(void *device)
{
    drift_vk *vk = device;
    if (vk->device) {
        vk->DeviceWaitIdle(vk->device);
        drift_vk_close_frames(vk);
        drift_vk_close_window(vk);
        drift_vk_close_timing(vk);
        drift_vk_close_groups(vk);
        drift_vk_close_cache(vk);
        vk->DestroyDevice(vk->device, NULL);
    }
    drift_vk_close_instance(vk);
    drift_free(vk->allocator, vk);
}

static void *create(drift_gpu_common *common, const drift_gpu_desc *desc, drift_error *error)
{
    drift_vk *vk = drift_allocate(common->allocator, 1, sizeof(*vk));
    vk->common = common;
    vk->allocator = common->allocator;
    if (!drift_vk_open_instance(vk, desc, error) || !drift_vk_open_device(vk, error) ||
        !drift_vk_open_frames(vk, error) || !drift_vk_open_timing(vk, error) ||
        (desc->window && !drift_vk_open_window(vk, desc->present, error))) {
        destroy(vk);
        return NULL;
    }
    if (desc->cache_pipelines) {
        drift_vk_open_cache(vk);
    }
    return vk;
}

static void set_pipeline(void *device, void *pipeline)
{
    drift_vk *vk = device;
    vk->pipeline = pipeline;
    vk->CmdBindPipeline(vk->commands, vk->pipeline->bind_point, vk->pipeline->pipeline);
}

static void set_group(void *device, uint32_t index, void *group, const uint32_t *dynamic_offset)
{
    const drift_vk *vk = device;
    const drift_vk_group *bound = group;
    vk->CmdBindDescriptorSets(vk->commands, vk->pipeline->bind_point, vk->pipeline->layout, index,
                              1, &bound->set, dynamic_offset ? 1 : 0, dynamic_offset);
}

static void set_stream(void *device, uint32_t stream, void *buffer, size_t offset)
{
    const drift_vk *vk = device;
    const drift_vk_buffer *bound = buffer;
    const VkDeviceSize start = offset;
    vk->CmdBindVertexBuffers(vk->commands, stream, 1, &bound->buffer, &start);
}

static void set_indices(void *device, void *buffer, uint32_t index_size)
{
    const drift_vk *vk = device;
    const drift_vk_buffer *bound = buffer;
    vk->CmdBindIndexBuffer(vk->commands, bound->buffer, 0,
                           index_size == sizeof(uint16_t) ? VK_INDEX_TYPE_UINT16
                                                          : VK_INDEX_TYPE_UINT32);
}

static void set_viewport(void *device, drift_gpu_rectangle rectangle)
{
    const drift_vk *vk = device;
    // Upside down, which puts +Y up in clip space.
    const VkViewport viewport = {
        .x = (float)rectangle.x,
        .y = (float)(rectangle.y + rectangle.height),
        .width = (float)rectangle.width,
        .height = -(float)rectangle.height,
        .maxDepth = 1,
    };
    const VkRect2D scissor = {{(int32_t)rectangle.x, (int32_t)rectangle.y},
                              {rectangle.width, rectangle.height}};
    vk->CmdSetViewport(vk->commands, 0, 1, &viewport);
    vk->CmdSetScissor(vk->commands, 0, 1, &scissor);
}

static void draw(void *device, bool indexed, uint32_t first, uint32_t count, uint32_t instances)
{
    const drift_vk *vk = device;
    if (indexed) {
        vk->CmdDrawIndexed(vk->commands, count, instances, first, 0, 0);
    } else {
        vk->CmdDraw(vk->commands, count, instances, first, 0);
    }
}

static void dispatch(void *device, uint32_t x, uint32_t y, uint32_t z)
{
    drift_vk *vk = device;
    // As in WebGPU, each dispatch sees what the one before it wrote.
    if (vk->dispatched) {
        drift_vk_barrier(vk, vk->commands, NULL, 0);
    }
    vk->dispatched = true;
    vk->CmdDispatch(vk->commands, x, y, z);
}

const drift_gpu_table drift_gpu_vulkan_table = {
    .create = create,
    .destroy = destroy,
    .poll = drift_vk_poll,
    .wait = drift_vk_wait,
    .get_timings = drift_vk_get_timings,
    .create_buffer = drift_vk_create_buffer,
    .create_texture = drift_vk_create_texture,
    .create_sampler = drift_vk_create_sampler,
    .create_layout = drift_vk_create_layout,
    .create_group = drift_vk_create_group,
    .create_pipeline = drift_vk_create_pipeline,
    .release = drift_vk_release,
    .write_buffer = drift_vk_write_buffer,
    .write_texture = drift_vk_write_texture,
    .begin_frame = drift_vk_begin_frame,
    .acquire_window = drift_vk_acquire_window,
    .end_frame = drift_vk_end_frame,
    .begin_pass = drift_vk_begin_pass,
    .end_pass = drift_vk_end_pass,
    .set_pipeline = set_pipeline,
    .set_group = set_group,
    .set_stream = set_stream,
    .set_indices = set_indices,
    .set_viewport = set_viewport,
    .draw = draw,
    .dispatch = dispatch,
    .read = drift_vk_read,
    .fetch = drift_vk_fetch,
};
