// The table that each back end fills. The front has checked every argument, resolved every handle
// and dropped every repeated setting before it calls, so a back end only translates.
#ifndef DRIFT_DEVICE_GPU_BACKEND_H
#define DRIFT_DEVICE_GPU_BACKEND_H

#include "device/gpu/formats.h"

// What the front and its back end both see. The back end fills `info` and the limits.
typedef struct drift_gpu_common {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_gpu_info info;
    uint32_t max_layers, max_dispatch;
    uint32_t sample_counts; // each count that works, as its own bit
    // DRIFT_BLOCKS_ flags: those that it has, and those whose first level must be of whole blocks.
    uint32_t blocks, whole_blocks;
    uint64_t max_storage_size;
    uint64_t faults;
    uint32_t compiling;        // pipelines, as of the last poll
    drift_error compile_fault; // the first that came too late to be a refusal
    drift_error loss;          // has a code once the device is lost
} drift_gpu_common;

// Gives the device up, keeping the first reason. No later frame, pass or write reaches it.
void drift_gpu_lose(drift_gpu_common *common, const char *reason);

// False if the environment's DRIFT_GPU asks for a GPU of another name.
bool drift_gpu_is_chosen(const char *name);

static inline bool drift_gpu_is_lost(const drift_gpu_common *common)
{
    return common->loss.code != DRIFT_ERROR_NONE;
}

// In the order of their release: each before what it may refer to.
typedef enum drift_gpu_kind {
    DRIFT_KIND_READBACK,
    DRIFT_KIND_PIPELINE,
    DRIFT_KIND_GROUP,
    DRIFT_KIND_LAYOUT,
    DRIFT_KIND_SAMPLER,
    DRIFT_KIND_TEXTURE,
    DRIFT_KIND_BUFFER,
    DRIFT_KIND_COUNT,
} drift_gpu_kind;

typedef struct drift_native_resource {
    drift_gpu_binding_type type;
    void *object;
    size_t offset, size;
} drift_native_resource;

typedef struct drift_native_attachment {
    void *texture, *resolve; // with a resolve, the level and layer are its
    uint32_t level, layer;
    drift_gpu_load load;
    bool discard;
    drift_vec4 clear;
} drift_native_attachment;

// A compute pass has no attachments and no size.
typedef struct drift_native_pass {
    const char *label;
    bool compute;
    uint32_t width, height, color_count;
    drift_native_attachment colors[DRIFT_GPU_MAX_COLORS], depth;
} drift_native_pass;

// `device` and the objects are whatever the back end's creators returned; NULL is a refusal.
// Counts that default to 1 arrive as 1, and regions arrive with their size.
typedef struct drift_gpu_table {
    void *(*create)(drift_gpu_common *common, const drift_gpu_desc *desc, drift_error *error);
    void (*destroy)(void *device);
    // Notices, without waiting, what the GPU has finished.
    void (*poll)(void *device);
    void (*wait)(void *device);
    void (*get_timings)(void *device, drift_gpu_stats *stats);

    // A buffer starts as its data or as zeros, and a texture as zeros.
    void *(*create_buffer)(void *device, const drift_gpu_buffer_desc *desc, drift_error *error);
    void *(*create_texture)(void *device, const drift_gpu_texture_desc *desc, drift_error *error);
    void *(*create_sampler)(void *device, const drift_gpu_sampler_desc *desc, drift_error *error);
    void *(*create_layout)(void *device, const drift_gpu_binding *bindings, uint32_t count,
                           drift_error *error);
    void *(*create_group)(void *device, void *layout, const drift_native_resource *resources,
                          uint32_t count, drift_error *error);
    void *(*create_pipeline)(void *device, const drift_gpu_pipeline_desc *desc,
                             void *const *layouts, uint32_t layout_count, drift_error *error);
    // The GPU, and the frame being recorded, may still be using it.
    void (*release)(void *device, drift_gpu_kind kind, void *object);

    void (*write_buffer)(void *device, void *buffer, size_t offset, const void *data, size_t size);
    void (*write_texture)(void *device, void *texture, drift_gpu_format format,
                          drift_gpu_region region, const void *texels);

    void (*begin_frame)(void *device);
    // At most once a frame. Takes the window's size, and gives the picture's. The texture is never
    // released, and its first use is a pass that does not keep what it held.
    void *(*acquire_window)(void *device, uint32_t *width, uint32_t *height);
    void (*end_frame)(void *device);
    void (*begin_pass)(void *device, const drift_native_pass *pass);
    void (*end_pass)(void *device);

    // Groups come after their pipeline, and again whenever a layout at or before theirs changes.
    void (*set_pipeline)(void *device, void *pipeline);
    // `dynamic_offset` is NULL if the group takes none.
    void (*set_group)(void *device, uint32_t index, void *group, const uint32_t *dynamic_offset);
    void (*set_stream)(void *device, uint32_t stream, void *buffer, size_t offset);
    void (*set_indices)(void *device, void *buffer, uint32_t index_size);
    void (*set_viewport)(void *device, drift_gpu_rectangle rectangle);
    void (*draw)(void *device, bool indexed, uint32_t first, uint32_t count, uint32_t instances);
    void (*dispatch)(void *device, uint32_t x, uint32_t y, uint32_t z);

    // `kind` is a buffer's or a texture's. Returns a readback.
    void *(*read)(void *device, drift_gpu_kind kind, void *object, size_t size, drift_error *error);
    // Copies it out and returns true, if its frame is finished.
    bool (*fetch)(void *device, void *readback, void *bytes, size_t size);
} drift_gpu_table;

extern const drift_gpu_table drift_gpu_null_table;
extern const drift_gpu_table drift_gpu_vulkan_table;
extern const drift_gpu_table drift_gpu_gles_table;
extern const drift_gpu_table drift_gpu_webgpu_table;

// Any but the null one, or a refusal. The folders sdl, web and absent each answer it.
const drift_gpu_table *drift_gpu_table_for(drift_gpu_backend backend, drift_error *error);

#endif
