// Ways of getting each frame's data to the GPU, all of which grow and are then reused.
#ifndef DRIFT_RENDER_UPLOAD_H
#define DRIFT_RENDER_UPLOAD_H

#include "base/array.h"
#include "drift/gpu.h"
#include "view/render/shaders/shared.h"

// Records that shaders read by index: a texture, since the base tier has no storage buffers.
// Starts with its allocator and label.
typedef struct drift_data_texture {
    const drift_allocator *allocator;
    const char *label;
    DRIFT_ARRAY(drift_vec4) texels; // whole rows
    DRIFT_ARRAY(bool) changed_rows;
    drift_gpu_texture texture;
    uint32_t texture_rows;
} drift_data_texture;

void drift_data_texture_reserve(drift_data_texture *data, size_t texels);

// The record that starts at `texel`, to be written. It must not span rows.
static inline void *drift_data_texture_edit(drift_data_texture *data, uint32_t texel)
{
    if (texel >= data->texels.count) {
        drift_data_texture_reserve(data, (size_t)texel + 1);
    }
    data->changed_rows.items[texel / DATA_WIDTH] = true;
    return &data->texels.items[texel];
}

// The same for texels that may span rows, and have been reserved.
void *drift_data_texture_edit_run(drift_data_texture *data, uint32_t first, uint32_t count);

bool drift_data_texture_upload(drift_data_texture *data, drift_gpu *gpu, drift_error *error);
void drift_data_texture_release(drift_data_texture *data, drift_gpu *gpu);

// Makes it anew, unless it has that format, size and count of layers already.
bool drift_fit_texture(drift_gpu *gpu, drift_gpu_texture *texture, drift_gpu_texture_desc desc,
                       drift_error *error);

// A buffer that is written afresh each frame. Starts with its label and usage.
typedef struct drift_frame_buffer {
    const char *label;
    uint32_t usage;
    drift_gpu_buffer buffer;
    size_t size;
} drift_frame_buffer;

// Keeps at least `room` bytes, so that it grows when the caller's own array does and no sooner.
bool drift_frame_buffer_upload(drift_frame_buffer *buffer, drift_gpu *gpu, const void *data,
                               size_t size, size_t room, drift_error *error);

// Bind groups over resources that may be replaced, such as the graph's. Starts with its allocator.
typedef struct drift_group_cache {
    const drift_allocator *allocator;
    DRIFT_ARRAY(struct drift_cached_group) groups;
    uint64_t frame;
} drift_group_cache;

drift_gpu_group drift_group_cache_find(drift_group_cache *cache, drift_gpu *gpu,
                                       drift_gpu_layout layout, const drift_gpu_resource *resources,
                                       uint32_t count);
// Once a frame: frees the groups that have lain unused for a while.
void drift_group_cache_age(drift_group_cache *cache, drift_gpu *gpu);
void drift_group_cache_release(drift_group_cache *cache, drift_gpu *gpu);

#endif
