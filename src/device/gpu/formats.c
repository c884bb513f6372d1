#include "device/gpu/formats.h"

typedef struct format_facts {
    const char *name;
    uint8_t size;
    bool depth, blends;
    uint8_t family, width, height; // of a block
} format_facts;

#define BLOCKS(name, kind, size, ...)                                                              \
    [DRIFT_FORMAT_##name] = {#name, size, .family = DRIFT_BLOCKS_##kind, __VA_ARGS__}
#define TWINS(name, ...) BLOCKS(name, __VA_ARGS__), BLOCKS(name##_SRGB, __VA_ARGS__)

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
        TWINS(BC7, BPTC, 16, 4, 4),
        BLOCKS(BC6H, BPTC, 16, 4, 4),
        BLOCKS(BC5, RGTC, 16, 4, 4),
        BLOCKS(BC4, RGTC, 8, 4, 4),
        TWINS(BC3, S3TC, 16, 4, 4),
        TWINS(BC2, S3TC, 16, 4, 4),
        TWINS(BC1, S3TC, 8, 4, 4),
        BLOCKS(EAC_RG, ETC2, 16, 4, 4),
        BLOCKS(EAC_R, ETC2, 8, 4, 4),
        TWINS(ETC2_RGBA, ETC2, 16, 4, 4),
        TWINS(ETC2_RGB_A1, ETC2, 8, 4, 4),
        TWINS(ETC2_RGB, ETC2, 8, 4, 4),
        TWINS(ASTC_4X4, ASTC, 16, 4, 4),
        TWINS(ASTC_5X4, ASTC, 16, 5, 4),
        TWINS(ASTC_5X5, ASTC, 16, 5, 5),
        TWINS(ASTC_6X5, ASTC, 16, 6, 5),
        TWINS(ASTC_6X6, ASTC, 16, 6, 6),
        TWINS(ASTC_8X5, ASTC, 16, 8, 5),
        TWINS(ASTC_8X6, ASTC, 16, 8, 6),
        TWINS(ASTC_8X8, ASTC, 16, 8, 8),
        TWINS(ASTC_10X5, ASTC, 16, 10, 5),
        TWINS(ASTC_10X6, ASTC, 16, 10, 6),
        TWINS(ASTC_10X8, ASTC, 16, 10, 8),
        TWINS(ASTC_10X10, ASTC, 16, 10, 10),
        TWINS(ASTC_12X10, ASTC, 16, 12, 10),
        TWINS(ASTC_12X12, ASTC, 16, 12, 12),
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
    return facts_of(format)->size > 0 && !facts_of(format)->depth && !facts_of(format)->family;
}

bool drift_gpu_format_blends(drift_gpu_format format)
{
    return facts_of(format)->blends;
}

uint32_t drift_gpu_format_family(drift_gpu_format format)
{
    return facts_of(format)->family;
}

drift_gpu_block drift_gpu_format_block(drift_gpu_format format)
{
    return (drift_gpu_block){drift_gpu_at_least_one(facts_of(format)->width),
                             drift_gpu_at_least_one(facts_of(format)->height)};
}

uint64_t drift_gpu_area_size(drift_gpu_format format, uint32_t width, uint32_t height)
{
    const drift_gpu_block block = drift_gpu_format_block(format);
    return (uint64_t)((width + block.width - 1) / block.width) *
           ((height + block.height - 1) / block.height) * facts_of(format)->size;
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
