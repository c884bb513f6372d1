// Facts about texel and vertex formats.
#ifndef DRIFT_DEVICE_GPU_FORMATS_H
#define DRIFT_DEVICE_GPU_FORMATS_H

#include "drift/gpu.h"

const char *drift_gpu_format_name(drift_gpu_format format);
bool drift_gpu_format_is_depth(drift_gpu_format format);
bool drift_gpu_format_is_color(drift_gpu_format format);
bool drift_gpu_format_blends(drift_gpu_format format);
// A DRIFT_BLOCKS_ flag, or 0 for a format that is not of blocks.
uint32_t drift_gpu_format_family(drift_gpu_format format);

// In texels; 1 by 1 for a format that is not of blocks.
typedef struct drift_gpu_block {
    uint32_t width, height;
} drift_gpu_block;
drift_gpu_block drift_gpu_format_block(drift_gpu_format format);
// The bytes of the texels or blocks that cover so many texels.
uint64_t drift_gpu_area_size(drift_gpu_format format, uint32_t width, uint32_t height);

// 0 for none, and for a value that names no format.
uint32_t drift_gpu_vertex_format_size(drift_gpu_vertex_format format);

static inline uint32_t drift_gpu_level_side(uint32_t side, uint32_t level)
{
    return side >> level ? side >> level : 1;
}

static inline uint32_t drift_gpu_at_least_one(uint32_t count)
{
    return count ? count : 1;
}

#endif
