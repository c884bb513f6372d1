// Textures and samplers.
#include "device/gpu/front.h"

bool drift_gpu_check_samples(const drift_gpu *gpu, uint32_t samples, drift_error *error)
{
    if ((samples & (samples - 1)) || !(samples & gpu->common.sample_counts)) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "this device cannot draw with %u samples; try 1 or 4", samples);
    }
    return true;
}

static bool lacks_format(const drift_gpu *gpu, drift_gpu_format format)
{
    return drift_gpu_format_family(format) & (~gpu->common.blocks | gpu->hidden_blocks);
}

void drift_gpu_hide_blocks(drift_gpu *gpu, uint32_t families)
{
    drift_gpu_info *info = &gpu->common.info;
    gpu->hidden_blocks = families;
    info->block_formats = gpu->block_formats;
    info->block_format_count = 0;
    for (drift_gpu_format format = 0; format < DRIFT_FORMAT_COUNT; format++) {
        if (drift_gpu_format_family(format) && !lacks_format(gpu, format)) {
            gpu->block_formats[info->block_format_count++] = format;
        }
    }
}

bool drift_gpu_takes_format(const drift_gpu *gpu, drift_gpu_format format, uint32_t width,
                            uint32_t height)
{
    const drift_gpu_block block = drift_gpu_format_block(format);
    const bool whole = width % block.width == 0 && height % block.height == 0;
    return drift_gpu_format_size(format) > 0 && !lacks_format(gpu, format) &&
           (whole || !(drift_gpu_format_family(format) & gpu->common.whole_blocks));
}

static bool check_format(const drift_gpu *gpu, const drift_gpu_texture_desc *desc,
                         drift_error *error)
{
    const char *name = drift_gpu_format_name(desc->format);
    if ((desc->format == DRIFT_FORMAT_RGB9E5 || drift_gpu_format_family(desc->format)) &&
        desc->usage != DRIFT_TEXTURE_SAMPLED) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "%s cannot be a target", name);
    }
    if (lacks_format(gpu, desc->format)) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "this device cannot sample %s", name);
    }
    return drift_gpu_takes_format(gpu, desc->format, desc->width, desc->height) ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "it is %u by %u, and on this device %s must be of whole blocks", desc->width,
                      desc->height, name);
}

static uint32_t full_level_count(uint32_t width, uint32_t height)
{
    uint32_t count = 0;
    for (uint32_t sides = width | height; sides; sides >>= 1) {
        count++;
    }
    return count;
}

static bool check_texture_size(const drift_gpu *gpu, const drift_gpu_texture_desc *desc,
                               drift_error *error)
{
    const uint32_t max_side = gpu->common.info.max_texture_side;
    if (desc->width == 0 || desc->height == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "width or height is 0");
    }
    if (desc->width > max_side || desc->height > max_side) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "it is %u by %u, and this device's limit is %u a side", desc->width,
                          desc->height, max_side);
    }
    if (desc->layers > gpu->common.max_layers) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "layers is %u, and this device's limit is %u",
                          desc->layers, gpu->common.max_layers);
    }
    const uint32_t max_levels = full_level_count(desc->width, desc->height);
    if (desc->levels > max_levels) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "levels is %u, and %u by %u has only %u",
                          desc->levels, desc->width, desc->height, max_levels);
    }
    return true;
}

static bool check_texture(const drift_gpu *gpu, const drift_gpu_texture_desc *desc,
                          drift_error *error)
{
    const uint32_t usages = DRIFT_TEXTURE_SAMPLED | DRIFT_TEXTURE_TARGET;
    if (drift_gpu_format_size(desc->format) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "format is not set");
    }
    if (desc->usage == 0 || (desc->usage & ~usages)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "usage must be DRIFT_TEXTURE_ flags");
    }
    if (desc->samples > 1 &&
        (desc->usage != DRIFT_TEXTURE_TARGET || desc->levels > 1 || desc->layers > 0)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "with several samples it can only be a target, with no mips or layers");
    }
    return check_format(gpu, desc, error) && check_texture_size(gpu, desc, error) &&
           drift_gpu_check_samples(gpu, desc->samples, error) && drift_gpu_usable(gpu, error);
}

drift_gpu_texture drift_gpu_texture_create(drift_gpu *gpu, const drift_gpu_texture_desc *desc,
                                           drift_error *error)
{
    drift_gpu_texture_desc settled = *desc;
    settled.levels = drift_gpu_at_least_one(desc->levels);
    settled.samples = drift_gpu_at_least_one(desc->samples);
    drift_error cause = {0};
    drift_gpu_texture texture = {0};
    void *native = check_texture(gpu, &settled, &cause)
                       ? gpu->table->create_texture(gpu->device, &settled, &cause)
                       : NULL;
    drift_texture_record *record = drift_gpu_add(gpu, DRIFT_KIND_TEXTURE, native, desc->label,
                                                 &texture.slot, &texture.generation);
    if (!record) {
        drift_gpu_refuse(error, &cause, "texture", desc->label);
        return texture;
    }
    record->desc = settled;
    record->desc.label = record->object.label;
    return texture;
}

void drift_gpu_texture_destroy(drift_gpu *gpu, drift_gpu_texture texture)
{
    if (!DRIFT_GPU_SAME(texture, gpu->window_texture)) {
        drift_gpu_remove(gpu, DRIFT_KIND_TEXTURE, texture.slot, texture.generation);
    }
}

drift_gpu_texture_desc drift_gpu_texture_describe(const drift_gpu *gpu, drift_gpu_texture texture)
{
    const drift_texture_record *record = DRIFT_GPU_FIND(gpu, DRIFT_KIND_TEXTURE, texture);
    return record ? record->desc : (drift_gpu_texture_desc){0};
}

// Gives a region with no width the size of its level.
static bool settle_region(const drift_gpu_texture_desc *desc, drift_gpu_region *region)
{
    if (region->level >= desc->levels || region->layer >= drift_gpu_at_least_one(desc->layers)) {
        return false;
    }
    const uint32_t width = drift_gpu_level_side(desc->width, region->level);
    const uint32_t height = drift_gpu_level_side(desc->height, region->level);
    drift_gpu_rectangle *rectangle = &region->rectangle;
    if (rectangle->width == 0) {
        *rectangle = (drift_gpu_rectangle){.width = width, .height = height};
    }
    return (uint64_t)rectangle->x + rectangle->width <= width &&
           (uint64_t)rectangle->y + rectangle->height <= height;
}

static bool spans_blocks(uint32_t start, uint32_t length, uint32_t side, uint32_t block)
{
    return start % block == 0 && (length % block == 0 || start + length == side);
}

static bool lies_on_blocks(const drift_gpu_texture_desc *desc, drift_gpu_region region)
{
    const drift_gpu_block block = drift_gpu_format_block(desc->format);
    const drift_gpu_rectangle area = region.rectangle;
    return spans_blocks(area.x, area.width, drift_gpu_level_side(desc->width, region.level),
                        block.width) &&
           spans_blocks(area.y, area.height, drift_gpu_level_side(desc->height, region.level),
                        block.height);
}

void drift_gpu_texture_write(drift_gpu *gpu, drift_gpu_texture texture, drift_gpu_region region,
                             const void *texels)
{
    if (drift_gpu_is_lost(&gpu->common)) {
        return;
    }
    const drift_texture_record *record = DRIFT_GPU_FIND(gpu, DRIFT_KIND_TEXTURE, texture);
    if (!record) {
        drift_gpu_fault(gpu, NULL, "skipped a write to a null or destroyed texture");
    } else if (record->is_window || record->desc.samples > 1 ||
               drift_gpu_format_is_depth(record->desc.format)) {
        drift_gpu_fault(gpu, record->desc.label,
                        "skipped a write: depth, several samples and the window can only be drawn");
    } else if (!texels) {
        drift_gpu_fault(gpu, record->desc.label, "skipped a write with no texels");
    } else if (!settle_region(&record->desc, &region)) {
        drift_gpu_fault(gpu, record->desc.label,
                        "skipped a write outside the texture: %u by %u at %u, %u of level %u, "
                        "layer %u",
                        region.rectangle.width, region.rectangle.height, region.rectangle.x,
                        region.rectangle.y, region.level, region.layer);
    } else if (!lies_on_blocks(&record->desc, region)) {
        drift_gpu_fault(gpu, record->desc.label, "skipped a write that cuts through blocks of %s",
                        drift_gpu_format_name(record->desc.format));
    } else if (region.rectangle.height > 0) {
        gpu->table->write_texture(gpu->device, record->object.native, record->desc.format, region,
                                  texels);
    }
}

static bool check_sampler(const drift_gpu *gpu, const drift_gpu_sampler_desc *desc,
                          drift_error *error)
{
    if ((uint32_t)desc->address_u > DRIFT_ADDRESS_MIRROR ||
        (uint32_t)desc->address_v > DRIFT_ADDRESS_MIRROR ||
        (uint32_t)desc->compare > DRIFT_COMPARE_ALWAYS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "address_u, address_v or compare is out of range");
    }
    return drift_gpu_usable(gpu, error);
}

drift_gpu_sampler drift_gpu_sampler_create(drift_gpu *gpu, const drift_gpu_sampler_desc *desc,
                                           drift_error *error)
{
    drift_error cause = {0};
    drift_gpu_sampler sampler = {0};
    void *native = check_sampler(gpu, desc, &cause)
                       ? gpu->table->create_sampler(gpu->device, desc, &cause)
                       : NULL;
    drift_sampler_record *record =
        drift_gpu_add(gpu, DRIFT_KIND_SAMPLER, native, NULL, &sampler.slot, &sampler.generation);
    if (!record) {
        drift_gpu_refuse(error, &cause, "sampler", NULL);
        return sampler;
    }
    record->compares = desc->compare != DRIFT_COMPARE_NONE;
    return sampler;
}

void drift_gpu_sampler_destroy(drift_gpu *gpu, drift_gpu_sampler sampler)
{
    drift_gpu_remove(gpu, DRIFT_KIND_SAMPLER, sampler.slot, sampler.generation);
}
