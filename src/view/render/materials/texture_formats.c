// Which of the GPU's formats an image goes to, and putting its rows into that format.
#include "view/render/renderer.h"

#include <string.h>

#define LARGEST_HALF 65504.0f
#define HALF_EXPONENT_SHIFT 0x1p-112f // from a float's bias to a half's

uint16_t drift_to_half(float value)
{
    const uint32_t dropped_bits = 13;
    const float shifted = (value > 0 ? drift_min(value, LARGEST_HALF) : 0) * HALF_EXPONENT_SHIFT;
    uint32_t bits;
    memcpy(&bits, &shifted, sizeof(bits));
    return (uint16_t)((bits + (1u << (dropped_bits - 1))) >> dropped_bits);
}

// Three mantissas of nine bits, under one exponent.
static uint32_t to_shared_exponent(drift_vec4 light, float scale)
{
    enum {
        MANTISSA_BITS = 9,
        BIAS = 15
    };
    const float parts[] = {light.x, light.y, light.z};
    float kept[3];
    for (int i = 0; i < 3; ++i) {
        kept[i] = parts[i] > 0 ? drift_min(parts[i] / scale, 0x1.ffp15f) : 0;
    }
    int exponent;
    // With room for the largest to round up.
    frexpf(drift_max(drift_max(kept[0], kept[1]), drift_max(kept[2], 0x1p-16f)) * 0x1.004p0f,
           &exponent);
    uint32_t bits = (uint32_t)(exponent + BIAS) << 3 * MANTISSA_BITS;
    for (int i = 0; i < 3; ++i) {
        bits |= (uint32_t)lrintf(ldexpf(kept[i], MANTISSA_BITS - exponent)) << i * MANTISSA_BITS;
    }
    return bits;
}

drift_gpu_format drift_block_format(drift_image_format format, drift_image_meaning meaning)
{
    // For data, and for colour.
    static const uint8_t formats[DRIFT_IMAGE_ASTC_4X4][2] = {
        [DRIFT_IMAGE_BC1] = {DRIFT_FORMAT_BC1, DRIFT_FORMAT_BC1_SRGB},
        [DRIFT_IMAGE_BC2] = {DRIFT_FORMAT_BC2, DRIFT_FORMAT_BC2_SRGB},
        [DRIFT_IMAGE_BC3] = {DRIFT_FORMAT_BC3, DRIFT_FORMAT_BC3_SRGB},
        [DRIFT_IMAGE_BC4] = {DRIFT_FORMAT_BC4},
        [DRIFT_IMAGE_BC5] = {DRIFT_FORMAT_BC5},
        [DRIFT_IMAGE_BC6H] = {DRIFT_FORMAT_BC6H, DRIFT_FORMAT_BC6H},
        [DRIFT_IMAGE_BC7] = {DRIFT_FORMAT_BC7, DRIFT_FORMAT_BC7_SRGB},
        [DRIFT_IMAGE_ETC2_RGB] = {DRIFT_FORMAT_ETC2_RGB, DRIFT_FORMAT_ETC2_RGB_SRGB},
        [DRIFT_IMAGE_ETC2_RGB_A1] = {DRIFT_FORMAT_ETC2_RGB_A1, DRIFT_FORMAT_ETC2_RGB_A1_SRGB},
        [DRIFT_IMAGE_ETC2_RGBA] = {DRIFT_FORMAT_ETC2_RGBA, DRIFT_FORMAT_ETC2_RGBA_SRGB},
        [DRIFT_IMAGE_EAC_R] = {DRIFT_FORMAT_EAC_R},
        [DRIFT_IMAGE_EAC_RG] = {DRIFT_FORMAT_EAC_RG},
    };
    const bool srgb = drift_meaning_is_srgb(meaning);
    if (format < DRIFT_IMAGE_ASTC_4X4) {
        return formats[format][srgb];
    }
    return (drift_gpu_format)(DRIFT_FORMAT_ASTC_4X4 + 2 * (format - DRIFT_IMAGE_ASTC_4X4) + srgb);
}

// RGBA8 if there is none.
static drift_image_format image_format_of(drift_gpu_format format, drift_image_meaning meaning)
{
    for (drift_image_format each = DRIFT_IMAGE_BC1; each < DRIFT_IMAGE_FORMAT_COUNT; ++each) {
        if (drift_block_format(each, meaning) == format) {
            return each;
        }
    }
    return DRIFT_IMAGE_RGBA8;
}

uint32_t drift_texture_list_formats(const drift_renderer *renderer,
                                    drift_image_format formats[DRIFT_IMAGE_FORMAT_COUNT])
{
    const drift_gpu_info info = drift_gpu_get_info(renderer->gpu);
    uint32_t count = 0;
    for (uint32_t i = 0; i < info.block_format_count; ++i) {
        formats[count] = image_format_of(info.block_formats[i], DRIFT_IMAGE_DATA);
        count += formats[count] != DRIFT_IMAGE_RGBA8;
    }
    return count;
}

static drift_gpu_format pixel_format(const drift_texture_entry *entry)
{
    if (drift_image_decompressed(entry->shape.format) == DRIFT_IMAGE_RGBA32F) {
        return entry->panorama ? DRIFT_FORMAT_RGBA16F : DRIFT_FORMAT_RGB9E5;
    }
    return drift_meaning_is_srgb(entry->meaning) ? DRIFT_FORMAT_RGBA8_SRGB : DRIFT_FORMAT_RGBA8;
}

drift_texture_plan drift_plan_texture_upload(const drift_gpu *gpu, const drift_texture_entry *entry,
                                             const drift_image *image)
{
    const uint32_t largest = drift_gpu_get_info(gpu).max_texture_side;
    const uint32_t full = drift_image_full_levels(image);
    const uint32_t stored = drift_image_level_count(image);
    drift_texture_plan plan = {0};
    while (drift_max_u32(image->width, image->height) >> plan.skipped > largest) {
        ++plan.skipped;
    }
    plan.desc = (drift_gpu_texture_desc){
        .label = entry->panorama ? "panorama" : "map",
        .format = drift_block_format(image->format, entry->meaning),
        .width = drift_max_u32(image->width >> plan.skipped, 1),
        .height = drift_max_u32(image->height >> plan.skipped, 1),
        .layers = entry->panorama ? 0 : entry->slices,
        .usage = DRIFT_TEXTURE_SAMPLED,
    };
    // A panorama's light is gathered from all its mips.
    plan.remake = stored <= plan.skipped || (entry->panorama && stored < full);
    plan.decode = plan.remake || entry->scale > 1 ||
                  !drift_gpu_takes_format(gpu, plan.desc.format, plan.desc.width, plan.desc.height);
    plan.desc.format = plan.decode ? pixel_format(entry) : plan.desc.format;
    plan.desc.levels =
        (plan.remake ? full : drift_mip_walk_levels(image, plan.decode)) - plan.skipped;
    return plan;
}

static void convert_light(const drift_image *rows, drift_gpu_format format, float scale,
                          void *texels)
{
    const size_t count = (size_t)rows->width * rows->height;
    for (size_t i = 0; format == DRIFT_FORMAT_RGBA16F && i < 4 * count; ++i) {
        ((uint16_t *)texels)[i] = drift_to_half(((const float *)rows->pixels)[i] / scale);
    }
    for (size_t i = 0; format == DRIFT_FORMAT_RGB9E5 && i < count; ++i) {
        ((uint32_t *)texels)[i] = to_shared_exponent(((const drift_vec4 *)rows->pixels)[i], scale);
    }
}

void drift_write_rows(drift_renderer *renderer, drift_gpu_texture texture, const drift_image *rows,
                      drift_gpu_region region, float scale)
{
    const drift_gpu_format format = drift_gpu_texture_describe(renderer->gpu, texture).format;
    region.rectangle.width = rows->width;
    region.rectangle.height = rows->height;
    if (drift_image_has_blocks(rows->format) || format == DRIFT_FORMAT_RGBA8 ||
        format == DRIFT_FORMAT_RGBA8_SRGB) {
        drift_gpu_texture_write(renderer->gpu, texture, region, rows->pixels);
        return;
    }
    // Room for half floats, or for blocks, even those of a single texel.
    void *texels = drift_allocate(renderer->allocator, (size_t)rows->width * rows->height + 1,
                                  4 * sizeof(uint16_t));
    if (rows->format == DRIFT_IMAGE_RGBA32F) {
        convert_light(rows, format, scale, texels);
    } else {
        // A slice of an array that has been encoded again.
        const drift_image_format data = image_format_of(format, DRIFT_IMAGE_DATA);
        drift_compress_part(
            rows, drift_image_has_blocks(data) ? data : image_format_of(format, DRIFT_IMAGE_COLOR),
            texels, NULL);
    }
    drift_gpu_texture_write(renderer->gpu, texture, region, texels);
    drift_free(renderer->allocator, texels);
}
