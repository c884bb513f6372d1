// Device memory, cut from large blocks, and mapped buffers, kept for use again.
#include "device/gpu/vulkan/context.h"

enum {
    BLOCK_SIZE = 64 << 20,
    LARGEST_SHARED = BLOCK_SIZE / 2,
};

// A block holds buffers or images, never both, so bufferImageGranularity never applies.
typedef struct drift_vk_block {
    struct drift_vk_block *next;
    VkDeviceMemory memory;
    uint32_t type;
    bool images;
    uint32_t user_count;
    drift_ranges ranges;
} drift_vk_block;

typedef struct request {
    VkMemoryRequirements needs;
    bool image;
    const VkMemoryDedicatedAllocateInfo *dedicated;
} request;

static bool type_suits(const drift_vk *vk, uint32_t type, uint32_t allowed,
                       VkMemoryPropertyFlags flags)
{
    const VkMemoryPropertyFlags ordinary =
        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
        VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    const VkMemoryPropertyFlags has = vk->memory_properties.memoryTypes[type].propertyFlags;
    return (allowed >> type & 1) && (has & flags) == flags && !(has & ~ordinary);
}

// Takes the first suitable type with room. Drivers list the plainest and fastest first.
static VkResult allocate(const drift_vk *vk, const request *wanted, VkMemoryPropertyFlags flags,
                         VkDeviceMemory *memory, uint32_t *type)
{
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkPhysicalDeviceMemoryProperties *properties = &vk->memory_properties;
    for (uint32_t i = 0; i < properties->memoryTypeCount && result != VK_SUCCESS; i++) {
        const VkMemoryHeap *heap = &properties->memoryHeaps[properties->memoryTypes[i].heapIndex];
        if (type_suits(vk, i, wanted->needs.memoryTypeBits, flags) &&
            wanted->needs.size <= heap->size) {
            const VkMemoryAllocateInfo info = {
                .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                .pNext = wanted->dedicated,
                .allocationSize = wanted->needs.size,
                .memoryTypeIndex = i,
            };
            VkDeviceMemory made = VK_NULL_HANDLE;
            result = vk->AllocateMemory(vk->device, &info, NULL, &made);
            *memory = result == VK_SUCCESS ? made : VK_NULL_HANDLE;
            *type = i;
        }
    }
    return result;
}

static bool take_from(drift_vk_block *block, const request *wanted, drift_vk_memory *memory)
{
    if (!drift_ranges_take(&block->ranges, wanted->needs.size, wanted->needs.alignment,
                           &memory->range)) {
        return false;
    }
    block->user_count++;
    memory->block = block;
    return true;
}

static VkResult take_with(drift_vk *vk, const request *wanted, VkMemoryPropertyFlags flags,
                          drift_vk_memory *memory)
{
    const bool shared = !wanted->dedicated && wanted->needs.size <= LARGEST_SHARED;
    for (drift_vk_block *block = vk->blocks; shared && block; block = block->next) {
        if (block->images == wanted->image &&
            type_suits(vk, block->type, wanted->needs.memoryTypeBits, flags) &&
            take_from(block, wanted, memory)) {
            return VK_SUCCESS;
        }
    }
    request whole = *wanted;
    whole.needs.size = shared ? BLOCK_SIZE : wanted->needs.size;
    drift_vk_block made = {
        .next = vk->blocks,
        .images = wanted->image,
        .ranges = {.allocator = vk->allocator},
    };
    const VkResult result = allocate(vk, &whole, flags, &made.memory, &made.type);
    if (result == VK_SUCCESS) {
        drift_ranges_give(&made.ranges, (drift_range){.size = whole.needs.size});
        vk->blocks = drift_allocate(vk->allocator, 1, sizeof(made));
        *vk->blocks = made;
        take_from(vk->blocks, wanted, memory);
    }
    return result;
}

static bool take(drift_vk *vk, const request *wanted, drift_vk_memory *memory, drift_error *error)
{
    VkResult result = take_with(vk, wanted, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, memory);
    if (result != VK_SUCCESS) {
        // The computer's own memory is slower, but better than no picture.
        result = take_with(vk, wanted, 0, memory);
    }
    return drift_vk_check(vk, result, "find memory for it", error) && memory->block;
}

bool drift_vk_bind_buffer(drift_vk *vk, drift_vk_buffer *buffer, drift_error *error)
{
    request wanted = {0};
    vk->GetBufferMemoryRequirements(vk->device, buffer->buffer, &wanted.needs);
    drift_vk_memory *memory = &buffer->memory;
    return take(vk, &wanted, memory, error) &&
           drift_vk_check(vk,
                          vk->BindBufferMemory(vk->device, buffer->buffer, memory->block->memory,
                                               memory->range.offset),
                          "bind its memory", error);
}

bool drift_vk_bind_texture(drift_vk *vk, drift_vk_texture *texture, drift_error *error)
{
    const VkImageMemoryRequirementsInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_REQUIREMENTS_INFO_2,
        .image = texture->image,
    };
    VkMemoryDedicatedRequirements alone = {.sType =
                                               VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS};
    VkMemoryRequirements2 needs = {.sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2,
                                   .pNext = &alone};
    vk->GetImageMemoryRequirements2(vk->device, &info, &needs);
    const VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
        .image = texture->image,
    };
    // Only targets get what they prefer, since a device may allow as few as 4096 allocations.
    const bool dedicate =
        alone.requiresDedicatedAllocation ||
        (alone.prefersDedicatedAllocation && (texture->desc.usage & DRIFT_TEXTURE_TARGET));
    const request wanted = {
        .needs = needs.memoryRequirements,
        .image = true,
        .dedicated = dedicate ? &dedicated : NULL,
    };
    drift_vk_memory *memory = &texture->memory;
    return take(vk, &wanted, memory, error) &&
           drift_vk_check(vk,
                          vk->BindImageMemory(vk->device, texture->image, memory->block->memory,
                                              memory->range.offset),
                          "bind its memory", error);
}

void drift_vk_free_memory(drift_vk *vk, drift_vk_memory memory)
{
    drift_vk_block *block = memory.block;
    if (!block) {
        return;
    }
    if (--block->user_count > 0) {
        drift_ranges_give(&block->ranges, memory.range);
        return;
    }
    drift_vk_block **link = &vk->blocks;
    while (*link != block) {
        link = &(*link)->next;
    }
    *link = block->next;
    vk->FreeMemory(vk->device, block->memory, NULL);
    drift_ranges_release(&block->ranges);
    drift_free(vk->allocator, block);
}

static void destroy_host_buffer(drift_vk *vk, drift_vk_host_buffer *buffer)
{
    vk->DestroyBuffer(vk->device, buffer->buffer, NULL);
    vk->FreeMemory(vk->device, buffer->memory, NULL);
    drift_free(vk->allocator, buffer);
}

static VkResult create_host_buffer(drift_vk *vk, drift_vk_host_buffer *buffer)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = buffer->size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    VkResult result = vk->CreateBuffer(vk->device, &info, NULL, &buffer->buffer);
    if (result != VK_SUCCESS) {
        return result;
    }
    request wanted = {0};
    vk->GetBufferMemoryRequirements(vk->device, buffer->buffer, &wanted.needs);
    // Every device has coherent memory. Cached memory is far faster to read, but may not be
    // coherent, so a readback is always invalidated.
    const VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    uint32_t type = 0;
    if (!buffer->for_reading || allocate(vk, &wanted, visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                                         &buffer->memory, &type) != VK_SUCCESS) {
        result = allocate(vk, &wanted, visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                          &buffer->memory, &type);
    }
    if (result == VK_SUCCESS) {
        result = vk->BindBufferMemory(vk->device, buffer->buffer, buffer->memory, 0);
    }
    void *bytes = NULL;
    if (result == VK_SUCCESS) {
        result = vk->MapMemory(vk->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &bytes);
    }
    buffer->bytes = bytes;
    return result;
}

drift_vk_host_buffer *drift_vk_take_host_buffer(drift_vk *vk, size_t size, bool for_reading,
                                                drift_error *error)
{
    for (drift_vk_host_buffer **link = &vk->spare_host_buffers; *link; link = &(*link)->next) {
        drift_vk_host_buffer *spare = *link;
        if (spare->for_reading == for_reading && spare->size == size) {
            *link = spare->next;
            spare->used = 0;
            spare->frame = vk->frame_number;
            return spare;
        }
    }
    drift_vk_host_buffer *buffer = drift_allocate(vk->allocator, 1, sizeof(*buffer));
    buffer->size = size;
    buffer->for_reading = for_reading;
    buffer->frame = vk->frame_number;
    if (!drift_vk_check(vk, create_host_buffer(vk, buffer), "map memory for a copy", error)) {
        destroy_host_buffer(vk, buffer);
        return NULL;
    }
    return buffer;
}

void drift_vk_give_host_buffer(drift_vk *vk, drift_vk_host_buffer *buffer)
{
    // Newest first, so that any surplus lies untouched at the end until it is trimmed.
    buffer->next = vk->spare_host_buffers;
    vk->spare_host_buffers = buffer;
}

void drift_vk_trim_host_buffers(drift_vk *vk, uint64_t frame)
{
    drift_vk_host_buffer **link = &vk->spare_host_buffers;
    while (*link) {
        drift_vk_host_buffer *spare = *link;
        if (spare->frame < frame) {
            *link = spare->next;
            destroy_host_buffer(vk, spare);
        } else {
            link = &spare->next;
        }
    }
}
