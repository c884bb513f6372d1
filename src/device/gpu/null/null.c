// A back end that draws nothing, so that the front can be tested and timed alone.
#include "device/gpu/backend.h"

#include <string.h>

// Most entries have no use for their arguments.
#pragma GCC diagnostic ignored "-Wunused-parameter"

enum {
    MAX_TEXTURE_SIDE = 16384,
    MAX_LAYERS = 2048,
    MAX_SAMPLES = 4,
    MAX_DISPATCH = 65535,
    MAX_WORKGROUP = 256,
    MAX_BUFFER_SIZE = 1 << 30,
    MAX_STORAGE_SIZE = 128 << 20,
};

// An object is its own byte of memory, since the front tells them apart by address. A readback,
// which steady frames make, is the device.
static void *make_object(void *device)
{
    const drift_gpu_common *common = device;
    return drift_allocate(common->allocator, 1, 1);
}

static void release(void *device, drift_gpu_kind kind, void *object)
{
    const drift_gpu_common *common = device;
    if (kind != DRIFT_KIND_READBACK) {
        drift_free(common->allocator, object);
    }
}

static void *create(drift_gpu_common *common, const drift_gpu_desc *desc, drift_error *error)
{
    common->info = (drift_gpu_info){
        .backend = "null",
        .device = "none",
        .driver = "none",
        .compute = true,
        .max_workgroup = MAX_WORKGROUP,
        .max_texture_side = MAX_TEXTURE_SIDE,
        .max_samples = MAX_SAMPLES,
        .max_buffer_size = MAX_BUFFER_SIZE,
        .window_format = desc->window ? DRIFT_FORMAT_BGRA8 : DRIFT_FORMAT_NONE,
    };
    if (desc->window && desc->high_range) {
        common->info.window_format = DRIFT_FORMAT_RGBA16F;
        common->info.range = DRIFT_DISPLAY_LINEAR;
    }
    common->blocks = DRIFT_BLOCKS_BC | DRIFT_BLOCKS_ETC2 | DRIFT_BLOCKS_ASTC;
    common->max_layers = MAX_LAYERS;
    common->max_dispatch = MAX_DISPATCH;
    common->sample_counts = 1 | MAX_SAMPLES;
    common->max_storage_size = MAX_STORAGE_SIZE;
    return common;
}

static void do_nothing(void *device)
{
}

static void get_timings(void *device, drift_gpu_stats *stats)
{
}

static void *create_buffer(void *device, const drift_gpu_buffer_desc *desc, drift_error *error)
{
    return make_object(device);
}

static void *create_texture(void *device, const drift_gpu_texture_desc *desc, drift_error *error)
{
    return make_object(device);
}

static void *create_sampler(void *device, const drift_gpu_sampler_desc *desc, drift_error *error)
{
    return make_object(device);
}

static void *create_layout(void *device, const drift_gpu_binding *bindings, uint32_t count,
                           drift_error *error)
{
    return make_object(device);
}

static void *create_group(void *device, void *layout, const drift_native_resource *resources,
                          uint32_t count, drift_error *error)
{
    return make_object(device);
}

static void *create_pipeline(void *device, const drift_gpu_pipeline_desc *desc,
                             void *const *layouts, uint32_t layout_count, drift_error *error)
{
    return make_object(device);
}

static void write_buffer(void *device, void *buffer, size_t offset, const void *data, size_t size)
{
}

static void write_texture(void *device, void *texture, drift_gpu_format format,
                          drift_gpu_region region, const void *texels)
{
}

static void *acquire_window(void *device, uint32_t *width, uint32_t *height)
{
    return device;
}

static void begin_pass(void *device, const drift_native_pass *pass)
{
}

static void set_pipeline(void *device, void *pipeline)
{
}

static void set_group(void *device, uint32_t index, void *group, const uint32_t *dynamic_offset)
{
}

static void set_stream(void *device, uint32_t stream, void *buffer, size_t offset)
{
}

static void set_indices(void *device, void *buffer, uint32_t index_size)
{
}

static void set_viewport(void *device, drift_gpu_rectangle rectangle)
{
}

static void draw(void *device, bool indexed, uint32_t first, uint32_t count, uint32_t instances)
{
}

static void dispatch(void *device, uint32_t x, uint32_t y, uint32_t z)
{
}

static void *start_read(void *device, drift_gpu_kind kind, void *object, size_t size,
                        drift_error *error)
{
    return device;
}

static bool fetch(void *device, void *readback, void *bytes, size_t size)
{
    memset(bytes, 0, size);
    return true;
}

const drift_gpu_table drift_gpu_null_table = {
    .create = create,
    .destroy = do_nothing,
    .poll = do_nothing,
    .wait = do_nothing,
    .get_timings = get_timings,
    .create_buffer = create_buffer,
    .create_texture = create_texture,
    .create_sampler = create_sampler,
    .create_layout = create_layout,
    .create_group = create_group,
    .create_pipeline = create_pipeline,
    .release = release,
    .write_buffer = write_buffer,
    .write_texture = write_texture,
    .begin_frame = do_nothing,
    .acquire_window = acquire_window,
    .end_frame = do_nothing,
    .begin_pass = begin_pass,
    .end_pass = do_nothing,
    .set_pipeline = set_pipeline,
    .set_group = set_group,
    .set_stream = set_stream,
    .set_indices = set_indices,
    .set_viewport = set_viewport,
    .draw = draw,
    .dispatch = dispatch,
    .read = start_read,
    .fetch = fetch,
};
