// Buffers, textures and samplers.
#include "device/gpu/vulkan/context.h"

enum {
    FILL_ALIGNMENT = 4,
    MAX_ANISOTROPY = 16,
};

// At or below a half, only the top level is read; above 0, minifying still differs from magnifying.
static const float top_level_lod = 0.25f;

VkFormat drift_vk_format(drift_gpu_format format)
{
    static const VkFormat formats[] = {
        [DRIFT_FORMAT_NONE] = VK_FORMAT_UNDEFINED,
        [DRIFT_FORMAT_R8] = VK_FORMAT_R8_UNORM,
        [DRIFT_FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
        [DRIFT_FORMAT_RGBA8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
        [DRIFT_FORMAT_BGRA8] = VK_FORMAT_B8G8R8A8_UNORM,
        [DRIFT_FORMAT_RG16F] = VK_FORMAT_R16G16_SFLOAT,
        [DRIFT_FORMAT_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
        [DRIFT_FORMAT_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [DRIFT_FORMAT_RGBA32UI] = VK_FORMAT_R32G32B32A32_UINT,
        [DRIFT_FORMAT_DEPTH16] = VK_FORMAT_D16_UNORM,
        [DRIFT_FORMAT_DEPTH32F] = VK_FORMAT_D32_SFLOAT,
        [DRIFT_FORMAT_RGB9E5] = VK_FORMAT_E5B9G9R9_UFLOAT_PACK32,
        [DRIFT_FORMAT_BC7] = VK_FORMAT_BC7_UNORM_BLOCK,
        [DRIFT_FORMAT_BC7_SRGB] = VK_FORMAT_BC7_SRGB_BLOCK,
        [DRIFT_FORMAT_BC6H] = VK_FORMAT_BC6H_UFLOAT_BLOCK,
        [DRIFT_FORMAT_BC5] = VK_FORMAT_BC5_UNORM_BLOCK,
        [DRIFT_FORMAT_BC4] = VK_FORMAT_BC4_UNORM_BLOCK,
        [DRIFT_FORMAT_BC3] = VK_FORMAT_BC3_UNORM_BLOCK,
        [DRIFT_FORMAT_BC3_SRGB] = VK_FORMAT_BC3_SRGB_BLOCK,
        [DRIFT_FORMAT_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
        [DRIFT_FORMAT_BC2_SRGB] = VK_FORMAT_BC2_SRGB_BLOCK,
        [DRIFT_FORMAT_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
        [DRIFT_FORMAT_BC1_SRGB] = VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
        [DRIFT_FORMAT_EAC_RG] = VK_FORMAT_EAC_R11G11_UNORM_BLOCK,
        [DRIFT_FORMAT_EAC_R] = VK_FORMAT_EAC_R11_UNORM_BLOCK,
        [DRIFT_FORMAT_ETC2_RGBA] = VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK,
        [DRIFT_FORMAT_ETC2_RGBA_SRGB] = VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK,
        [DRIFT_FORMAT_ETC2_RGB_A1] = VK_FORMAT_ETC2_R8G8B8A1_UNORM_BLOCK,
        [DRIFT_FORMAT_ETC2_RGB_A1_SRGB] = VK_FORMAT_ETC2_R8G8B8A1_SRGB_BLOCK,
        [DRIFT_FORMAT_ETC2_RGB] = VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK,
        [DRIFT_FORMAT_ETC2_RGB_SRGB] = VK_FORMAT_ETC2_R8G8B8_SRGB_BLOCK,
    };
    if (drift_gpu_format_family(format) == DRIFT_BLOCKS_ASTC) {
        // Vulkan lists these in the same order.
        return (VkFormat)(VK_FORMAT_ASTC_4x4_UNORM_BLOCK + (format - DRIFT_FORMAT_ASTC_4X4));
    }
    return formats[format];
}

VkCompareOp drift_vk_compare(drift_gpu_compare compare)
{
    static const VkCompareOp operations[] = {
        [DRIFT_COMPARE_NONE] = VK_COMPARE_OP_ALWAYS,
        [DRIFT_COMPARE_LESS] = VK_COMPARE_OP_LESS,
        [DRIFT_COMPARE_LESS_EQUAL] = VK_COMPARE_OP_LESS_OR_EQUAL,
        [DRIFT_COMPARE_EQUAL] = VK_COMPARE_OP_EQUAL,
        [DRIFT_COMPARE_GREATER_EQUAL] = VK_COMPARE_OP_GREATER_OR_EQUAL,
        [DRIFT_COMPARE_GREATER] = VK_COMPARE_OP_GREATER,
        [DRIFT_COMPARE_ALWAYS] = VK_COMPARE_OP_ALWAYS,
    };
    return operations[compare];
}

static VkBufferUsageFlags buffer_usage(uint32_t usage)
{
    return VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
           (usage & DRIFT_BUFFER_VERTEX ? VK_BUFFER_USAGE_VERTEX_BUFFER_BIT : 0) |
           (usage & DRIFT_BUFFER_INDEX ? VK_BUFFER_USAGE_INDEX_BUFFER_BIT : 0) |
           (usage & DRIFT_BUFFER_UNIFORM ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT : 0) |
           (usage & DRIFT_BUFFER_STORAGE ? VK_BUFFER_USAGE_STORAGE_BUFFER_BIT : 0);
}

void *drift_vk_create_buffer(void *device, const drift_gpu_buffer_desc *desc, drift_error *error)
{
    drift_vk *vk = device;
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = drift_gpu_align(desc->size, FILL_ALIGNMENT),
        .usage = buffer_usage(desc->usage),
    };
    drift_vk_buffer *buffer = drift_allocate(vk->allocator, 1, sizeof(*buffer));
    if (!drift_vk_check(vk, vk->CreateBuffer(vk->device, &info, NULL, &buffer->buffer), "create it",
                        error) ||
        !drift_vk_bind_buffer(vk, buffer, error)) {
        drift_vk_destroy_buffer(vk, buffer);
        return NULL;
    }
    if (desc->data) {
        drift_vk_write_buffer(vk, buffer, 0, desc->data, desc->size);
    } else {
        drift_vk_zero_buffer(vk, buffer);
    }
    return buffer;
}

void drift_vk_destroy_buffer(drift_vk *vk, drift_vk_buffer *buffer)
{
    vk->DestroyBuffer(vk->device, buffer->buffer, NULL);
    drift_vk_free_memory(vk, buffer->memory);
    drift_free(vk->allocator, buffer);
}

VkImageSubresourceRange drift_vk_part(const drift_vk_texture *texture, uint32_t level,
                                      uint32_t layer)
{
    const bool depth = drift_gpu_format_is_depth(texture->desc.format);
    return (VkImageSubresourceRange){
        .aspectMask = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
        .baseMipLevel = level,
        .levelCount = 1,
        .baseArrayLayer = layer,
        .layerCount = 1,
    };
}

VkImageSubresourceRange drift_vk_whole(const drift_vk_texture *texture)
{
    VkImageSubresourceRange range = drift_vk_part(texture, 0, 0);
    range.levelCount = texture->desc.levels;
    range.layerCount = drift_gpu_at_least_one(texture->desc.layers);
    return range;
}

static bool create_view(drift_vk *vk, const drift_vk_texture *texture, VkImageViewType type,
                        VkImageSubresourceRange range, VkImageView *view, drift_error *error)
{
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = texture->image,
        .viewType = type,
        .format = drift_vk_format(texture->desc.format),
        .subresourceRange = range,
    };
    return drift_vk_check(vk, vk->CreateImageView(vk->device, &info, NULL, view),
                          "create an image view", error);
}

bool drift_vk_create_target_view(drift_vk *vk, const drift_vk_texture *texture, uint32_t level,
                                 uint32_t layer, VkImageView *view, drift_error *error)
{
    return create_view(vk, texture, VK_IMAGE_VIEW_TYPE_2D, drift_vk_part(texture, level, layer),
                       view, error);
}

static uint32_t part_count(const drift_vk_texture *texture)
{
    return texture->desc.levels * drift_gpu_at_least_one(texture->desc.layers);
}

static bool create_views(drift_vk *vk, drift_vk_texture *texture, drift_error *error)
{
    const drift_gpu_texture_desc *desc = &texture->desc;
    if (desc->usage & DRIFT_TEXTURE_TARGET) {
        texture->targets = drift_allocate(vk->allocator, part_count(texture), sizeof(VkImageView));
        for (uint32_t i = 0; i < part_count(texture); i++) {
            if (!drift_vk_create_target_view(vk, texture, i % desc->levels, i / desc->levels,
                                             &texture->targets[i], error)) {
                return false;
            }
        }
    }
    const VkImageViewType type = desc->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    return !(desc->usage & DRIFT_TEXTURE_SAMPLED) ||
           create_view(vk, texture, type, drift_vk_whole(texture), &texture->view, error);
}

static VkImageUsageFlags image_usage(const drift_gpu_texture_desc *desc)
{
    const VkImageUsageFlags target = drift_gpu_format_is_depth(desc->format)
                                         ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                         : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const bool readable = desc->samples == 1 && drift_gpu_format_is_color(desc->format);
    return VK_IMAGE_USAGE_TRANSFER_DST_BIT | (readable ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0) |
           (desc->usage & DRIFT_TEXTURE_SAMPLED ? VK_IMAGE_USAGE_SAMPLED_BIT : 0) |
           (desc->usage & DRIFT_TEXTURE_TARGET ? target : 0);
}

static bool create_image(drift_vk *vk, drift_vk_texture *texture, drift_error *error)
{
    const drift_gpu_texture_desc *desc = &texture->desc;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = drift_vk_format(desc->format),
        .extent = {desc->width, desc->height, 1},
        .mipLevels = desc->levels,
        .arrayLayers = drift_gpu_at_least_one(desc->layers),
        .samples = (VkSampleCountFlagBits)desc->samples,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = image_usage(desc),
    };
    VkImageFormatProperties limits = {0};
    VkResult result = vk->GetPhysicalDeviceImageFormatProperties(
        vk->adapter, info.format, info.imageType, info.tiling, info.usage, 0, &limits);
    if (result == VK_SUCCESS && !(limits.sampleCounts & info.samples)) {
        result = VK_ERROR_FORMAT_NOT_SUPPORTED;
    }
    const unsigned long long size = drift_gpu_area_size(desc->format, desc->width, desc->height) *
                                    info.arrayLayers * desc->samples;
    if (result == VK_SUCCESS && size > limits.maxResourceSize) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "it needs %llu bytes, and this device's limit is %llu", size,
                          (unsigned long long)limits.maxResourceSize);
    }
    if (result == VK_SUCCESS) {
        result = vk->CreateImage(vk->device, &info, NULL, &texture->image);
    }
    texture->readable = (info.usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) != 0;
    return drift_vk_check(vk, result, "create it", error);
}

void *drift_vk_create_texture(void *device, const drift_gpu_texture_desc *desc, drift_error *error)
{
    drift_vk *vk = device;
    drift_vk_texture *texture = drift_allocate(vk->allocator, 1, sizeof(*texture));
    texture->desc = *desc;
    texture->desc.label = NULL;
    texture->resting_layout = desc->usage & DRIFT_TEXTURE_SAMPLED
                                  ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
                                  : drift_vk_target_layout(texture);
    if (!create_image(vk, texture, error) || !drift_vk_bind_texture(vk, texture, error) ||
        !create_views(vk, texture, error)) {
        drift_vk_destroy_texture(vk, texture);
        return NULL;
    }
    drift_vk_zero_texture(vk, texture);
    return texture;
}

void drift_vk_destroy_texture(drift_vk *vk, drift_vk_texture *texture)
{
    for (uint32_t i = 0; texture->targets && i < part_count(texture); i++) {
        vk->DestroyImageView(vk->device, texture->targets[i], NULL);
    }
    vk->DestroyImageView(vk->device, texture->view, NULL);
    vk->DestroyImage(vk->device, texture->image, NULL);
    drift_vk_free_memory(vk, texture->memory);
    drift_free(vk->allocator, (void *)texture->targets);
    drift_free(vk->allocator, texture);
}

void *drift_vk_create_sampler(void *device, const drift_gpu_sampler_desc *desc, drift_error *error)
{
    static const VkSamplerAddressMode modes[] = {
        [DRIFT_ADDRESS_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [DRIFT_ADDRESS_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [DRIFT_ADDRESS_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    drift_vk *vk = device;
    const float most = vk->properties.limits.maxSamplerAnisotropy;
    const float wanted =
        (float)(desc->anisotropy < MAX_ANISOTROPY ? desc->anisotropy : MAX_ANISOTROPY);
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = desc->nearest_magnify ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = desc->nearest_minify ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .mipmapMode =
            desc->top_level_only ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .addressModeU = modes[desc->address_u],
        .addressModeV = modes[desc->address_v],
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        // Drivers disagree on what anisotropy does to a nearest filter.
        .anisotropyEnable = vk->features.samplerAnisotropy && wanted > 1 &&
                            !desc->nearest_magnify && !desc->nearest_minify,
        .maxAnisotropy = wanted < most ? wanted : most,
        .compareEnable = desc->compare != DRIFT_COMPARE_NONE,
        .compareOp = drift_vk_compare(desc->compare),
        .maxLod = desc->top_level_only ? top_level_lod : VK_LOD_CLAMP_NONE,
    };
    drift_vk_sampler *sampler = drift_allocate(vk->allocator, 1, sizeof(*sampler));
    if (!drift_vk_check(vk, vk->CreateSampler(vk->device, &info, NULL, &sampler->sampler),
                        "create it", error)) {
        drift_free(vk->allocator, sampler);
        return NULL;
    }
    return sampler;
}

void drift_vk_destroy_sampler(drift_vk *vk, drift_vk_sampler *sampler)
{
    vk->DestroySampler(vk->device, sampler->sampler, NULL);
    drift_free(vk->allocator, sampler);
}
