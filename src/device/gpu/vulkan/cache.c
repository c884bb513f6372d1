// The pipeline cache on disk. Nothing here can fail: without it, pipelines only compile afresh.
//
// The file is a hash and then the driver's bytes. Drivers trust those bytes, so the hash covers
// them and the driver's identity, and a damaged or foreign file never reaches one.
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "device/gpu/vulkan/context.h"

#include <stdlib.h>
#include <string.h>

enum {
    HASH_SIZE = sizeof(uint64_t),
    MAX_CACHE_SIZE = 128 << 20, // drivers only ever add, so past this it starts again
};

static uint64_t hash_for_driver(const drift_vk *vk, const void *data, size_t size)
{
    const VkPhysicalDeviceProperties *properties = &vk->properties;
    const uint32_t driver[] = {properties->vendorID, properties->deviceID,
                               properties->driverVersion, sizeof(void *)};
    uint64_t seed = drift_hash_bytes(driver, sizeof(driver), 0);
    seed = drift_hash_bytes(properties->pipelineCacheUUID, VK_UUID_SIZE, seed);
    return drift_hash_bytes(data, size, seed);
}

static char *find_path(const drift_vk *vk)
{
    drift_buffer path = {.allocator = vk->allocator};
    if (!drift_cache_folder(&path)) {
        return NULL;
    }
    drift_buffer_print(&path, "/pipelines-%04x-%04x", vk->properties.vendorID,
                       vk->properties.deviceID);
    return path.bytes;
}

void drift_vk_open_cache(drift_vk *vk)
{
    vk->cache_path = find_path(vk);
    if (!vk->cache_path) {
        return;
    }
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    drift_arena arena = {.allocator = vk->allocator};
    drift_bytes file = {0};
    drift_error ignored;
    if (drift_file_read(&arena, vk->cache_path, &file, &ignored) && file.size > HASH_SIZE &&
        file.size <= MAX_CACHE_SIZE) {
        const uint64_t hash = hash_for_driver(vk, file.data + HASH_SIZE, file.size - HASH_SIZE);
        if (memcmp(&hash, file.data, HASH_SIZE) == 0) {
            vk->cache_hash = hash;
            info.initialDataSize = file.size - HASH_SIZE;
            info.pInitialData = file.data + HASH_SIZE;
        }
    }
    if (vk->CreatePipelineCache(vk->device, &info, NULL, &vk->pipeline_cache) != VK_SUCCESS) {
        vk->pipeline_cache = VK_NULL_HANDLE;
    }
    drift_arena_release(&arena);
}

static void save(drift_vk *vk, drift_arena *arena)
{
    size_t size = 0;
    if (vk->GetPipelineCacheData(vk->device, vk->pipeline_cache, &size, NULL) != VK_SUCCESS) {
        return;
    }
    unsigned char *file = drift_arena_try_take(arena, HASH_SIZE + size, 1);
    if (!file || vk->GetPipelineCacheData(vk->device, vk->pipeline_cache, &size,
                                          file + HASH_SIZE) != VK_SUCCESS) {
        return;
    }
    const uint64_t hash = hash_for_driver(vk, file + HASH_SIZE, size);
    memcpy(file, &hash, HASH_SIZE);
    const size_t folder_length = (size_t)(strrchr(vk->cache_path, '/') - vk->cache_path);
    drift_error ignored;
    if (hash != vk->cache_hash &&
        drift_folder_make(drift_arena_copy_text(arena, vk->cache_path, folder_length), &ignored)) {
        drift_file_write(vk->cache_path, file, HASH_SIZE + size, &ignored);
    }
}

void drift_vk_close_cache(drift_vk *vk)
{
    if (vk->pipeline_cache && !drift_gpu_is_lost(vk->common)) {
        drift_arena arena = {.allocator = vk->allocator};
        save(vk, &arena);
        drift_arena_release(&arena);
    }
    vk->DestroyPipelineCache(vk->device, vk->pipeline_cache, NULL);
    drift_free(vk->allocator, vk->cache_path);
}
