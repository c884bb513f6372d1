// The WebGPU back end. The page owns the device, and this passes calls on while it is still the
// one that the drift_gpu was created with.
#include "device/gpu/webgpu/imports.h"

#include <string.h>

typedef struct webgpu_device {
    drift_gpu_common *common;
    uint32_t life;
    drift_webgpu_facts facts;
    char range_reason[DRIFT_WEBGPU_NAME_SIZE];
    drift_gpu_timing timings[DRIFT_WEBGPU_TIMED_PASSES];
} webgpu_device;

static void *create(drift_gpu_common *common, const drift_gpu_desc *desc, drift_error *error)
{
    (void)error;
    webgpu_device *device = drift_allocate(common->allocator, 1, sizeof(*device));
    const drift_webgpu_facts *facts = &device->facts;
    device->common = common;
    device->life = drift_webgpu_life();
    drift_webgpu_describe(&device->facts);
    common->info = (drift_gpu_info){
        .backend = "webgpu",
        .device = facts->device,
        .driver = "the browser's",
        .software = facts->software,
        .compute = true,
        .max_workgroup = 256, // which every device has, and the page asks for no more
        .timestamps = facts->timestamps,
        .max_texture_side = facts->max_texture_side,
        .max_samples = 4,
        .max_buffer_size = facts->max_buffer_size,
        .window_format = desc->window ? facts->window_format : DRIFT_FORMAT_NONE,
        .range_reason = device->range_reason,
    };
    if (desc->window && drift_webgpu_set_range(desc->high_range, device->range_reason,
                                               sizeof(device->range_reason))) {
        common->info.window_format = DRIFT_FORMAT_RGBA16F;
        common->info.range = DRIFT_DISPLAY_EXTENDED;
    }
    common->sample_counts = 1 | 4;
    common->blocks = (facts->bc ? DRIFT_BLOCKS_BC : 0) | (facts->etc2 ? DRIFT_BLOCKS_ETC2 : 0) |
                     (facts->astc ? DRIFT_BLOCKS_ASTC : 0);
    common->whole_blocks = common->blocks;
    common->max_layers = facts->max_layers;
    common->max_dispatch = facts->max_dispatch;
    common->max_storage_size = facts->max_storage_size;
    return device;
}

static void destroy(void *opaque)
{
    webgpu_device *device = opaque;
    drift_free(device->common->allocator, device);
}

// The page may have lost a device, and even found another, since the last call.
static bool is_alive(void *opaque)
{
    const webgpu_device *device = opaque;
    if (drift_webgpu_life() != device->life && !drift_gpu_is_lost(device->common)) {
        char reason[DRIFT_MESSAGE_SIZE];
        drift_webgpu_explain_loss(reason, sizeof(reason));
        drift_gpu_lose(device->common, reason);
    }
    return !drift_gpu_is_lost(device->common);
}

static bool can_create(void *opaque, drift_error *error)
{
    const drift_error *loss = &((webgpu_device *)opaque)->common->loss;
    return is_alive(opaque) || drift_fail(error, loss->code, "%s", loss->message);
}

static void poll_device(void *opaque)
{
    drift_gpu_common *common = ((webgpu_device *)opaque)->common;
    char message[DRIFT_MESSAGE_SIZE];
    while (is_alive(opaque) && drift_webgpu_next_fault(message, sizeof(message))) {
        common->faults++;
        if (message[0]) {
            drift_report(common->logger, DRIFT_LOG_ERROR, "webgpu: %s", message);
        }
    }
    drift_error *fault = &common->compile_fault;
    common->compiling = drift_webgpu_poll_pipelines(fault->message, sizeof(fault->message));
    fault->code = fault->message[0] ? DRIFT_ERROR_DEVICE : DRIFT_ERROR_NONE;
}

static void get_timings(void *opaque, drift_gpu_stats *stats)
{
    webgpu_device *device = opaque;
    stats->timings = device->timings;
    stats->timing_count = drift_webgpu_get_timings(device->timings, &stats->milliseconds);
}

static void *create_buffer(void *device, const drift_gpu_buffer_desc *desc, drift_error *error)
{
    if (!can_create(device, error)) {
        return NULL;
    }
    void *buffer = drift_webgpu_create_buffer(desc->label, desc->size, desc->usage);
    if (desc->data) {
        drift_webgpu_write_buffer(buffer, 0, desc->data, desc->size);
    }
    return buffer;
}

static void *create_texture(void *device, const drift_gpu_texture_desc *desc, drift_error *error)
{
    if (!can_create(device, error)) {
        return NULL;
    }
    return drift_webgpu_create_texture(desc->label, desc->format, desc->width, desc->height,
                                       desc->layers, desc->levels, desc->samples, desc->usage);
}

static void *create_sampler(void *device, const drift_gpu_sampler_desc *desc, drift_error *error)
{
    if (!can_create(device, error)) {
        return NULL;
    }
    return drift_webgpu_create_sampler(desc->nearest_magnify, desc->nearest_minify,
                                       desc->top_level_only, desc->address_u, desc->address_v,
                                       desc->anisotropy, desc->compare);
}

static void *create_layout(void *device, const drift_gpu_binding *bindings, uint32_t count,
                           drift_error *error)
{
    return can_create(device, error) ? drift_webgpu_create_layout(bindings, count) : NULL;
}

static void *create_group(void *device, void *layout, const drift_native_resource *resources,
                          uint32_t count, drift_error *error)
{
    return can_create(device, error) ? drift_webgpu_create_group(layout, resources, count) : NULL;
}

static bool take_text(const drift_gpu_shader *shader, const char **text, drift_error *error)
{
    *text = shader ? shader->wgsl : NULL;
    return !shader || *text ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "one of its shaders has no WGSL");
}

static void *create_pipeline(void *device, const drift_gpu_pipeline_desc *desc,
                             void *const *layouts, uint32_t layout_count, drift_error *error)
{
    drift_webgpu_pipeline words = {
        .label = desc->label,
        .primitive = desc->primitive,
        .cull = desc->cull,
        .blend = desc->blend,
        .depth = desc->depth,
        .depth_compare = desc->depth_compare,
        .depth_write = desc->depth_write,
        .samples = desc->samples,
        .alpha_to_coverage = desc->alpha_to_coverage,
    };
    memcpy(words.constants, desc->constants, sizeof(words.constants));
    memcpy(words.layouts, layouts, layout_count * sizeof(*layouts));
    memcpy(words.attributes, desc->attributes, sizeof(words.attributes));
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_COLORS && desc->colors[i]; i++) {
        words.colors[i] = desc->colors[i];
    }
    for (uint32_t i = 0; i < DRIFT_GPU_MAX_STREAMS; i++) {
        words.streams[i][0] = desc->streams[i].stride;
        words.streams[i][1] = desc->streams[i].per_instance;
    }
    const bool has_text = desc->compute ? take_text(desc->compute, &words.compute, error)
                                        : take_text(desc->vertex, &words.vertex, error) &&
                                              take_text(desc->fragment, &words.fragment, error);
    return has_text && can_create(device, error) ? drift_webgpu_create_pipeline(&words) : NULL;
}

static void write_buffer(void *device, void *buffer, size_t offset, const void *data, size_t size)
{
    if (is_alive(device)) {
        drift_webgpu_write_buffer(buffer, offset, data, size);
    }
}

// WebGPU counts a block that hangs over the edge as whole.
static void write_texture(void *device, void *texture, drift_gpu_format format,
                          drift_gpu_region region, const void *texels)
{
    const drift_gpu_rectangle part = region.rectangle;
    const drift_gpu_block block = drift_gpu_format_block(format);
    const uint32_t across = (part.width + block.width - 1) / block.width;
    const uint32_t down = (part.height + block.height - 1) / block.height;
    if (is_alive(device)) {
        drift_webgpu_write_texture(texture, region.level, region.layer, part.x, part.y,
                                   across * block.width, down * block.height, texels,
                                   across * drift_gpu_format_size(format));
    }
}

static void begin_frame(void *device)
{
    if (is_alive(device)) {
        drift_webgpu_begin_frame();
    }
}

static void attach(uint32_t place, const drift_native_attachment *attachment)
{
    drift_webgpu_attach(place, attachment->texture, attachment->resolve, attachment->level,
                        attachment->layer, attachment->load == DRIFT_LOAD_KEEP, attachment->discard,
                        &attachment->clear);
}

static void begin_pass(void *device, const drift_native_pass *pass)
{
    (void)device;
    for (uint32_t i = 0; i < pass->color_count; i++) {
        attach(i, &pass->colors[i]);
    }
    if (pass->depth.texture) {
        attach(DRIFT_GPU_MAX_COLORS, &pass->depth);
    }
    drift_webgpu_begin_pass(pass->label, pass->color_count, pass->depth.texture != NULL);
}

static void set_viewport(void *device, drift_gpu_rectangle rectangle)
{
    (void)device;
    drift_webgpu_set_viewport(rectangle.x, rectangle.y, rectangle.width, rectangle.height);
}

static void *read_back(void *device, drift_gpu_kind kind, void *object, size_t size,
                       drift_error *error)
{
    (void)kind;
    const uint64_t limit = ((webgpu_device *)device)->facts.max_buffer_size;
    if (size > limit) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "cannot read back %zu bytes; the limit is %zu", size,
                   (size_t)limit);
        return NULL;
    }
    return drift_webgpu_read(object);
}

const drift_gpu_table drift_gpu_webgpu_table = {
    .create = create,
    .destroy = destroy,
    .poll = poll_device,
    .wait = poll_device, // a page cannot block
    .get_timings = get_timings,
    .create_buffer = create_buffer,
    .create_texture = create_texture,
    .create_sampler = create_sampler,
    .create_layout = create_layout,
    .create_group = create_group,
    .create_pipeline = create_pipeline,
    .release = drift_webgpu_release,
    .write_buffer = write_buffer,
    .write_texture = write_texture,
    .begin_frame = begin_frame,
    .acquire_window = drift_webgpu_acquire_window,
    .end_frame = drift_webgpu_end_frame,
    .begin_pass = begin_pass,
    .end_pass = drift_webgpu_end_pass,
    .set_pipeline = drift_webgpu_set_pipeline,
    .set_group = drift_webgpu_set_group,
    .set_stream = drift_webgpu_set_stream,
    .set_indices = drift_webgpu_set_indices,
    .set_viewport = set_viewport,
    .draw = drift_webgpu_draw,
    .dispatch = drift_webgpu_dispatch,
    .read = read_back,
    .fetch = drift_webgpu_fetch,
};
