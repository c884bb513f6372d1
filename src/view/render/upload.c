#include "view/render/upload.h"

#include "base/hash.h"

#include <string.h>

enum {
    SMALLEST_BUFFER = 4096,
    FRAMES_KEPT_UNUSED = 120,
};

typedef struct drift_cached_group {
    uint64_t key, frame;
    drift_gpu_group group;
} cached_group;

void drift_data_texture_reserve(drift_data_texture *data, size_t texels)
{
    const size_t rows = (texels + DATA_WIDTH - 1) / DATA_WIDTH;
    if (rows > data->changed_rows.count) {
        DRIFT_ARRAY_RESIZE(data->allocator, &data->changed_rows, rows);
        DRIFT_ARRAY_RESIZE(data->allocator, &data->texels, rows * DATA_WIDTH);
    }
}

void *drift_data_texture_edit_run(drift_data_texture *data, uint32_t first, uint32_t count)
{
    for (uint32_t row = first / DATA_WIDTH; row * DATA_WIDTH < first + count; ++row) {
        data->changed_rows.items[row] = true;
    }
    return &data->texels.items[first];
}

static bool grow_texture(drift_data_texture *data, drift_gpu *gpu, drift_error *error)
{
    const uint32_t most_rows = drift_gpu_get_info(gpu).max_texture_side;
    if (data->changed_rows.count > most_rows) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "too many %s for this GPU: they fill %u rows of a texture, and it has %u",
                          data->label, data->changed_rows.count, most_rows);
    }
    const drift_gpu_texture_desc desc = {
        .label = data->label,
        .format = DRIFT_FORMAT_RGBA32UI,
        .width = DATA_WIDTH,
        .height = drift_min_u32(data->changed_rows.capacity, most_rows),
        .usage = DRIFT_TEXTURE_SAMPLED,
    };
    drift_gpu_texture_destroy(gpu, data->texture);
    data->texture = drift_gpu_texture_create(gpu, &desc, error);
    data->texture_rows = data->texture.generation ? desc.height : 0;
    memset(data->changed_rows.items, true, data->changed_rows.count);
    return data->texture.generation;
}

bool drift_data_texture_upload(drift_data_texture *data, drift_gpu *gpu, drift_error *error)
{
    drift_data_texture_reserve(data, 1);
    const uint32_t rows = data->changed_rows.count;
    if (rows > data->texture_rows && !grow_texture(data, gpu, error)) {
        return false;
    }
    for (uint32_t first = 0; first < rows; ++first) {
        uint32_t end = first;
        while (end < rows && data->changed_rows.items[end]) {
            data->changed_rows.items[end++] = false;
        }
        if (end > first) {
            const drift_gpu_region region = {.rectangle = {0, first, DATA_WIDTH, end - first}};
            drift_gpu_texture_write(gpu, data->texture, region,
                                    &data->texels.items[first * DATA_WIDTH]);
            first = end;
        }
    }
    return true;
}

void drift_data_texture_release(drift_data_texture *data, drift_gpu *gpu)
{
    drift_gpu_texture_destroy(gpu, data->texture);
    DRIFT_ARRAY_FREE(data->allocator, &data->texels);
    DRIFT_ARRAY_FREE(data->allocator, &data->changed_rows);
}

bool drift_fit_texture(drift_gpu *gpu, drift_gpu_texture *texture, drift_gpu_texture_desc desc,
                       drift_error *error)
{
    const drift_gpu_texture_desc held = drift_gpu_texture_describe(gpu, *texture);
    if (held.format != desc.format || held.width != desc.width || held.height != desc.height ||
        held.layers != desc.layers) {
        drift_gpu_texture_destroy(gpu, *texture);
        *texture = drift_gpu_texture_create(gpu, &desc, error);
    }
    return texture->generation;
}

bool drift_frame_buffer_upload(drift_frame_buffer *buffer, drift_gpu *gpu, const void *data,
                               size_t size, size_t room, drift_error *error)
{
    if (buffer->size == 0 || buffer->size < room) {
        const drift_gpu_buffer_desc desc = {
            .label = buffer->label, .size = room + SMALLEST_BUFFER, .usage = buffer->usage};
        drift_gpu_buffer_destroy(gpu, buffer->buffer);
        buffer->buffer = drift_gpu_buffer_create(gpu, &desc, error);
        buffer->size = buffer->buffer.generation ? desc.size : 0;
    }
    if (buffer->size > 0 && size > 0) {
        drift_gpu_buffer_write(gpu, buffer->buffer, 0, data, size);
    }
    return buffer->size > 0;
}

drift_gpu_group drift_group_cache_find(drift_group_cache *cache, drift_gpu *gpu,
                                       drift_gpu_layout layout, const drift_gpu_resource *resources,
                                       uint32_t count)
{
    const uint64_t key = drift_hash_bytes(resources, count * sizeof(*resources), layout.slot);
    for (uint32_t i = 0; i < cache->groups.count; ++i) {
        if (cache->groups.items[i].key == key) {
            cache->groups.items[i].frame = cache->frame;
            return cache->groups.items[i].group;
        }
    }
    const drift_gpu_group group = drift_gpu_group_create(gpu, layout, resources, count, NULL);
    DRIFT_ARRAY_PUSH(cache->allocator, &cache->groups, (cached_group){key, cache->frame, group});
    return group;
}

void drift_group_cache_age(drift_group_cache *cache, drift_gpu *gpu)
{
    for (uint32_t i = cache->groups.count; i-- > 0;) {
        if (cache->frame - cache->groups.items[i].frame > FRAMES_KEPT_UNUSED) {
            drift_gpu_group_destroy(gpu, cache->groups.items[i].group);
            cache->groups.items[i] = cache->groups.items[--cache->groups.count];
        }
    }
    cache->frame += 1;
}

void drift_group_cache_release(drift_group_cache *cache, drift_gpu *gpu)
{
    for (uint32_t i = 0; i < cache->groups.count; ++i) {
        drift_gpu_group_destroy(gpu, cache->groups.items[i].group);
    }
    DRIFT_ARRAY_FREE(cache->allocator, &cache->groups);
}
