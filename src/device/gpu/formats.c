#include "device/gpu/formats.h"

typedef struct format_facts {
    const char *name;
    uint32_t size;
    bool depth, blends;
} format_facts;

static const format_facts *facts_of(drift_gpu_format format)
{
    static const format_facts facts[] = {
        [DRIFT_FORMAT_NONE] = {.name = "none"},
        [DRIFT_FORMAT_R8] = {"R8", 1, .blends = true},
        [DRIFT_FORMAT_RGBA8] = {"RGBA8", 4, .blends = true},
        [DRIFT_FORMAT_RGBA8_SRGB] = {"RGBA8_SRGB", 4, .blends = true},
        [DRIFT_FORMAT_BGRA8] = {"BGRA8", 4, .blends = true},
        [DRIFT_FORMAT_RG16F] = {"RG16F", 4, .blends = true},
        [DRIFT_FORMAT_RGBA16F] = {"RGBA16F", 8, .blends = true},
        [DRIFT_FORMAT_RGBA32F] = {"RGBA32F", 16, .blends = false},
        [DRIFT_FORMAT_RGBA32UI] = {"RGBA32UI", 16, .blends = false},
        [DRIFT_FORMAT_DEPTH16] = {"DEPTH16", 2, .depth = true},
        [DRIFT_FORMAT_DEPTH32F] = {"DEPTH32F", 4, .depth = true},
        [DRIFT_FORMAT_RGB9E5] = {"RGB9E5", 4, .blends = true},
    };
    return &facts[(uint32_t)format < DRIFT_COUNT(facts) ? format : DRIFT_FORMAT_NONE];
}

uint32_t drift_gpu_format_size(drift_gpu_format format)
{
    return facts_of(format)->size;
}

const char *drift_gpu_format_name(drift_gpu_format format)
{
    return facts_of(format)->name;
}

bool drift_gpu_format_is_depth(drift_gpu_format format)
{
    return facts_of(format)->depth;
}

bool drift_gpu_format_is_color(drift_gpu_format format)
{
    return facts_of(format)->size > 0 && !facts_of(format)->depth;
}

bool drift_gpu_format_blends(drift_gpu_format format)
{
    return facts_of(format)->blends;
}

uint32_t drift_gpu_vertex_format_size(drift_gpu_vertex_format format)
{
    static const uint32_t sizes[] = {
        [DRIFT_VERTEX_FLOAT] = 4,     [DRIFT_VERTEX_FLOAT2] = 8,    [DRIFT_VERTEX_FLOAT3] = 12,
        [DRIFT_VERTEX_FLOAT4] = 16,   [DRIFT_VERTEX_UINT] = 4,      [DRIFT_VERTEX_UNORM8X4] = 4,
        [DRIFT_VERTEX_UNORM16X4] = 8, [DRIFT_VERTEX_SNORM16X4] = 8,
    };
    return (uint32_t)format < DRIFT_COUNT(sizes) ? sizes[format] : 0;
}
