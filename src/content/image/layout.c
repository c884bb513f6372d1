// Where an image's levels and layers lie in its bytes.
#include "content/image/parts.h"

drift_block_shape drift_image_block(drift_image_format format)
{
    static const drift_block_shape shapes[DRIFT_IMAGE_FORMAT_COUNT] = {
        [DRIFT_IMAGE_RGBA8] = {"rgba8", 1, 1, 4},
        [DRIFT_IMAGE_RGBA32F] = {"rgba32f", 1, 1, 16},
        [DRIFT_IMAGE_BC1] = {"bc1", 4, 4, 8},
        [DRIFT_IMAGE_BC2] = {"bc2", 4, 4, 16},
        [DRIFT_IMAGE_BC3] = {"bc3", 4, 4, 16},
        [DRIFT_IMAGE_BC4] = {"bc4", 4, 4, 8},
        [DRIFT_IMAGE_BC5] = {"bc5", 4, 4, 16},
        [DRIFT_IMAGE_BC6H] = {"bc6h", 4, 4, 16},
        [DRIFT_IMAGE_BC7] = {"bc7", 4, 4, 16},
        [DRIFT_IMAGE_ETC2_RGB] = {"etc2_rgb", 4, 4, 8},
        [DRIFT_IMAGE_ETC2_RGB_A1] = {"etc2_rgb_a1", 4, 4, 8},
        [DRIFT_IMAGE_ETC2_RGBA] = {"etc2_rgba", 4, 4, 16},
        [DRIFT_IMAGE_EAC_R] = {"eac_r", 4, 4, 8},
        [DRIFT_IMAGE_EAC_RG] = {"eac_rg", 4, 4, 16},
        [DRIFT_IMAGE_ASTC_4X4] = {"astc_4x4", 4, 4, 16},
        [DRIFT_IMAGE_ASTC_5X4] = {"astc_5x4", 5, 4, 16},
        [DRIFT_IMAGE_ASTC_5X5] = {"astc_5x5", 5, 5, 16},
        [DRIFT_IMAGE_ASTC_6X5] = {"astc_6x5", 6, 5, 16},
        [DRIFT_IMAGE_ASTC_6X6] = {"astc_6x6", 6, 6, 16},
        [DRIFT_IMAGE_ASTC_8X5] = {"astc_8x5", 8, 5, 16},
        [DRIFT_IMAGE_ASTC_8X6] = {"astc_8x6", 8, 6, 16},
        [DRIFT_IMAGE_ASTC_8X8] = {"astc_8x8", 8, 8, 16},
        [DRIFT_IMAGE_ASTC_10X5] = {"astc_10x5", 10, 5, 16},
        [DRIFT_IMAGE_ASTC_10X6] = {"astc_10x6", 10, 6, 16},
        [DRIFT_IMAGE_ASTC_10X8] = {"astc_10x8", 10, 8, 16},
        [DRIFT_IMAGE_ASTC_10X10] = {"astc_10x10", 10, 10, 16},
        [DRIFT_IMAGE_ASTC_12X10] = {"astc_12x10", 12, 10, 16},
        [DRIFT_IMAGE_ASTC_12X12] = {"astc_12x12", 12, 12, 16},
    };
    return (uint32_t)format < DRIFT_IMAGE_FORMAT_COUNT ? shapes[format]
                                                       : (drift_block_shape){"unknown", 1, 1, 0};
}

static uint32_t side_at(uint32_t side, uint32_t level)
{
    return side ? drift_max_u32(side >> level, 1) : 0;
}

static uint64_t layer_size(const drift_image *image, uint32_t level)
{
    const drift_block_shape block = drift_image_block(image->format);
    const uint64_t across =
        ((uint64_t)side_at(image->width, level) + block.width - 1) / block.width;
    const uint64_t down =
        ((uint64_t)side_at(image->height, level) + block.height - 1) / block.height;
    return across * down * block.size;
}

static uint64_t size_of_levels(const drift_image *image, uint32_t count)
{
    uint64_t size = 0;
    for (uint32_t level = 0; level < count; ++level) {
        size += layer_size(image, level) * drift_max_u32(image->layers, 1);
    }
    return size;
}

uint64_t drift_image_size(const drift_image *image)
{
    return size_of_levels(image, drift_max_u32(image->levels, 1));
}

drift_image drift_image_part(const drift_image *image, uint32_t level, uint32_t layer)
{
    const uint64_t start = size_of_levels(image, level) + layer * layer_size(image, level);
    return (drift_image){.width = side_at(image->width, level),
                         .height = side_at(image->height, level),
                         .format = image->format,
                         .pixels = image->pixels ? (uint8_t *)image->pixels + start : NULL,
                         .allocator = &drift_borrowed,
                         .srgb = image->srgb};
}

uint32_t drift_image_channels(drift_image_format format)
{
    if (format == DRIFT_IMAGE_BC4 || format == DRIFT_IMAGE_EAC_R) {
        return 1;
    }
    return format == DRIFT_IMAGE_BC5 || format == DRIFT_IMAGE_EAC_RG ? 2 : 4;
}

uint32_t drift_image_part_count(const drift_image *image)
{
    return drift_image_level_count(image) * drift_image_layer_count(image);
}

drift_image drift_image_part_at(const drift_image *image, uint32_t index)
{
    const uint32_t layers = drift_image_layer_count(image);
    return drift_image_part(image, index / layers, index % layers);
}

drift_image drift_image_rows(const drift_image *part, uint32_t first, uint32_t count)
{
    drift_image rows = drift_image_part(part, 0, 0);
    rows.height = first;
    rows.pixels = (uint8_t *)rows.pixels + layer_size(&rows, 0);
    rows.height = drift_min_u32(count, part->height - first);
    return rows;
}
