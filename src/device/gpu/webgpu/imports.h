// What web/page/webgpu*.js give the WebGPU back end. An object is its number in a list of theirs,
// which is never 0. Those that take `device` are entries of the table as they stand, and ignore it.
#ifndef DRIFT_DEVICE_GPU_WEBGPU_IMPORTS_H
#define DRIFT_DEVICE_GPU_WEBGPU_IMPORTS_H

#include "device/gpu/backend.h"
#include "device/web/imports.h"

#define DRIFT_WEBGPU(name) DRIFT_IMPORT("webgpu", #name)

enum {
    DRIFT_WEBGPU_NAME_SIZE = 128,
    DRIFT_WEBGPU_TIMED_PASSES = 1024, // of a frame; any more run untimed
};

// The page reads and writes these as words, in this order.
typedef struct drift_webgpu_facts {
    uint32_t software, timestamps, bc, etc2, astc, window_format;
    uint32_t max_texture_side, max_layers, max_dispatch, max_buffer_size, max_storage_size;
    char device[DRIFT_WEBGPU_NAME_SIZE];
} drift_webgpu_facts;

typedef struct drift_webgpu_pipeline {
    const char *label, *vertex, *fragment, *compute;
    uint32_t constants[DRIFT_GPU_MAX_CONSTANTS];
    void *layouts[DRIFT_GPU_MAX_GROUPS];
    uint32_t streams[DRIFT_GPU_MAX_STREAMS][2];       // stride, per instance
    uint32_t attributes[DRIFT_GPU_MAX_ATTRIBUTES][3]; // format, stream, offset
    uint32_t colors[DRIFT_GPU_MAX_COLORS];
    uint32_t primitive, cull, blend, depth, depth_compare, depth_write, samples, alpha_to_coverage;
} drift_webgpu_pipeline;

#ifdef __wasm__
_Static_assert(sizeof(drift_gpu_binding) == 8 && sizeof(drift_native_resource) == 16 &&
                   sizeof(drift_gpu_timing) == 16,
               "the page knows the fields of these");
#endif

// Counts the devices that the page has had, from 1. It is 0 while there is none.
DRIFT_WEBGPU(life) uint32_t drift_webgpu_life(void);
DRIFT_WEBGPU(explainLoss) void drift_webgpu_explain_loss(char *text, size_t room);
DRIFT_WEBGPU(describe) void drift_webgpu_describe(drift_webgpu_facts *facts);
// Sets the canvas up, and returns whether it has the extended range. If not, the text says why.
DRIFT_WEBGPU(setRange) bool drift_webgpu_set_range(bool high_range, char *text, size_t room);
// Takes the oldest uncaptured error, if there is one. Its text is empty if it has been seen before.
DRIFT_WEBGPU(nextFault) bool drift_webgpu_next_fault(char *text, size_t room);
// Returns how many pipelines are still compiling. The text is empty, or why the first failed.
DRIFT_WEBGPU(pollPipelines) uint32_t drift_webgpu_poll_pipelines(char *text, size_t room);
// Returns how many it filled.
DRIFT_WEBGPU(getTimings)
uint32_t drift_webgpu_get_timings(drift_gpu_timing *timings, double *milliseconds);

DRIFT_WEBGPU(createBuffer)
void *drift_webgpu_create_buffer(const char *label, size_t size, uint32_t usage);
DRIFT_WEBGPU(createTexture)
void *drift_webgpu_create_texture(const char *label, drift_gpu_format format, uint32_t width,
                                  uint32_t height, uint32_t layers, uint32_t levels,
                                  uint32_t samples, uint32_t usage);
DRIFT_WEBGPU(createSampler)
void *drift_webgpu_create_sampler(bool nearest_magnify, bool nearest_minify, bool top_level_only,
                                  drift_gpu_address u, drift_gpu_address v, uint32_t anisotropy,
                                  drift_gpu_compare compare);
DRIFT_WEBGPU(createLayout)
void *drift_webgpu_create_layout(const drift_gpu_binding *bindings, uint32_t count);
DRIFT_WEBGPU(createGroup)
void *drift_webgpu_create_group(void *layout, const drift_native_resource *resources,
                                uint32_t count);
DRIFT_WEBGPU(createPipeline) void *drift_webgpu_create_pipeline(const drift_webgpu_pipeline *desc);
DRIFT_WEBGPU(release) void drift_webgpu_release(void *device, drift_gpu_kind kind, void *object);

DRIFT_WEBGPU(writeBuffer)
void drift_webgpu_write_buffer(void *buffer, size_t offset, const void *data, size_t size);
DRIFT_WEBGPU(writeTexture)
void drift_webgpu_write_texture(void *texture, uint32_t level, uint32_t layer, uint32_t x,
                                uint32_t y, uint32_t width, uint32_t height, const void *texels,
                                uint32_t row_size);

DRIFT_WEBGPU(beginFrame) void drift_webgpu_begin_frame(void);
DRIFT_WEBGPU(acquireWindow)
void *drift_webgpu_acquire_window(void *device, uint32_t *width, uint32_t *height);
DRIFT_WEBGPU(endFrame) void drift_webgpu_end_frame(void *device);
// For the next pass. The place after the last colour's is depth's.
DRIFT_WEBGPU(attach)
void drift_webgpu_attach(uint32_t place, void *texture, void *resolve, uint32_t level,
                         uint32_t layer, bool keep, bool discard, const drift_vec4 *clear);
DRIFT_WEBGPU(beginPass)
void drift_webgpu_begin_pass(const char *label, uint32_t color_count, bool depth);
DRIFT_WEBGPU(endPass) void drift_webgpu_end_pass(void *device);

DRIFT_WEBGPU(setPipeline) void drift_webgpu_set_pipeline(void *device, void *pipeline);
DRIFT_WEBGPU(setGroup)
void drift_webgpu_set_group(void *device, uint32_t index, void *group,
                            const uint32_t *dynamic_offset);
DRIFT_WEBGPU(setStream)
void drift_webgpu_set_stream(void *device, uint32_t stream, void *buffer, size_t offset);
DRIFT_WEBGPU(setIndices)
void drift_webgpu_set_indices(void *device, void *buffer, uint32_t index_size);
DRIFT_WEBGPU(setViewport)
void drift_webgpu_set_viewport(uint32_t x, uint32_t y, uint32_t width, uint32_t height);
DRIFT_WEBGPU(draw)
void drift_webgpu_draw(void *device, bool indexed, uint32_t first, uint32_t count,
                       uint32_t instances);
DRIFT_WEBGPU(dispatch) void drift_webgpu_dispatch(void *device, uint32_t x, uint32_t y, uint32_t z);

DRIFT_WEBGPU(read) void *drift_webgpu_read(void *object);
DRIFT_WEBGPU(fetch) bool drift_webgpu_fetch(void *device, void *readback, void *bytes, size_t size);

#endif
