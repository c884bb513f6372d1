// Descriptor sets, their layouts, and the pools they come from.
#include "device/gpu/vulkan/context.h"

enum {
    SETS_A_POOL = 256,
    DESCRIPTORS_A_POOL = 8 * SETS_A_POOL, // of each type
};

static VkDescriptorType descriptor_type(drift_gpu_binding_type type)
{
    switch (type) {
    case DRIFT_BINDING_UNIFORM:
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case DRIFT_BINDING_UNIFORM_DYNAMIC:
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    case DRIFT_BINDING_STORAGE:
        return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case DRIFT_BINDING_SAMPLER:
    case DRIFT_BINDING_SAMPLER_COMPARE:
        return VK_DESCRIPTOR_TYPE_SAMPLER;
    default:
        return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    }
}

static VkShaderStageFlags stage_flags(uint32_t stages)
{
    return (stages & DRIFT_STAGE_VERTEX ? VK_SHADER_STAGE_VERTEX_BIT : 0) |
           (stages & DRIFT_STAGE_FRAGMENT ? VK_SHADER_STAGE_FRAGMENT_BIT : 0) |
           (stages & DRIFT_STAGE_COMPUTE ? VK_SHADER_STAGE_COMPUTE_BIT : 0);
}

void *drift_vk_create_layout(void *device, const drift_gpu_binding *bindings, uint32_t count,
                             drift_error *error)
{
    drift_vk *vk = device;
    VkDescriptorSetLayoutBinding entries[DRIFT_GPU_MAX_BINDINGS];
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = descriptor_type(bindings[i].type),
            .descriptorCount = 1,
            .stageFlags = stage_flags(bindings[i].stages),
        };
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = entries,
    };
    drift_vk_layout *layout = drift_allocate(vk->allocator, 1, sizeof(*layout));
    if (!drift_vk_check(vk, vk->CreateDescriptorSetLayout(vk->device, &info, NULL, &layout->layout),
                        "create it", error)) {
        drift_free(vk->allocator, layout);
        return NULL;
    }
    return layout;
}

void drift_vk_destroy_layout(drift_vk *vk, drift_vk_layout *layout)
{
    vk->DestroyDescriptorSetLayout(vk->device, layout->layout, NULL);
    drift_free(vk->allocator, layout);
}

static VkResult add_pool(drift_vk *vk)
{
    static const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, DESCRIPTORS_A_POOL},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, SETS_A_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, DESCRIPTORS_A_POOL},
        {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, DESCRIPTORS_A_POOL},
        {VK_DESCRIPTOR_TYPE_SAMPLER, DESCRIPTORS_A_POOL},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = VK_DESCRIPTOR_POOL_CREATE_FREE_DESCRIPTOR_SET_BIT,
        .maxSets = SETS_A_POOL,
        .poolSizeCount = DRIFT_COUNT(sizes),
        .pPoolSizes = sizes,
    };
    drift_vk_descriptor_pool pool = {0};
    const VkResult result = vk->CreateDescriptorPool(vk->device, &info, NULL, &pool.pool);
    if (result == VK_SUCCESS) {
        DRIFT_ARRAY_PUSH(vk->allocator, &vk->descriptor_pools, pool);
    }
    return result;
}

static VkResult take_set_from(drift_vk *vk, uint32_t index, const drift_vk_layout *layout,
                              drift_vk_group *group)
{
    drift_vk_descriptor_pool *pool = &vk->descriptor_pools.items[index];
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout->layout,
    };
    const VkResult result = vk->AllocateDescriptorSets(vk->device, &info, &group->set);
    pool->set_count += result == VK_SUCCESS;
    pool->full = result != VK_SUCCESS || pool->set_count == SETS_A_POOL;
    group->pool = index;
    return result;
}

static VkResult take_set(drift_vk *vk, const drift_vk_layout *layout, drift_vk_group *group)
{
    for (uint32_t i = 0; i < vk->descriptor_pools.count; i++) {
        if (!vk->descriptor_pools.items[i].full &&
            take_set_from(vk, i, layout, group) == VK_SUCCESS) {
            return VK_SUCCESS;
        }
    }
    const VkResult result = add_pool(vk);
    return result == VK_SUCCESS ? take_set_from(vk, vk->descriptor_pools.count - 1, layout, group)
                                : result;
}

static void write_descriptor(const drift_vk *vk, VkDescriptorSet set, uint32_t binding,
                             const drift_native_resource *resource)
{
    VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkDescriptorBufferInfo buffer = {.offset = resource->offset, .range = resource->size};
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = descriptor_type(resource->type),
    };
    if (write.descriptorType == VK_DESCRIPTOR_TYPE_SAMPLER) {
        image.sampler = ((const drift_vk_sampler *)resource->object)->sampler;
        write.pImageInfo = &image;
    } else if (write.descriptorType == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE) {
        image.imageView = ((const drift_vk_texture *)resource->object)->view;
        write.pImageInfo = &image;
    } else {
        buffer.buffer = ((const drift_vk_buffer *)resource->object)->buffer;
        write.pBufferInfo = &buffer;
    }
    vk->UpdateDescriptorSets(vk->device, 1, &write, 0, NULL);
}

void *drift_vk_create_group(void *device, void *layout, const drift_native_resource *resources,
                            uint32_t count, drift_error *error)
{
    drift_vk *vk = device;
    drift_vk_group *group = drift_allocate(vk->allocator, 1, sizeof(*group));
    if (!drift_vk_check(vk, take_set(vk, layout, group), "create it", error)) {
        drift_free(vk->allocator, group);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        write_descriptor(vk, group->set, i, &resources[i]);
    }
    return group;
}

void drift_vk_destroy_group(drift_vk *vk, drift_vk_group *group)
{
    drift_vk_descriptor_pool *pool = &vk->descriptor_pools.items[group->pool];
    vk->FreeDescriptorSets(vk->device, pool->pool, 1, &group->set);
    pool->set_count--;
    pool->full = false;
    drift_free(vk->allocator, group);
}

void drift_vk_close_groups(drift_vk *vk)
{
    for (uint32_t i = 0; i < vk->descriptor_pools.count; i++) {
        vk->DestroyDescriptorPool(vk->device, vk->descriptor_pools.items[i].pool, NULL);
    }
    DRIFT_ARRAY_FREE(vk->allocator, &vk->descriptor_pools);
}
