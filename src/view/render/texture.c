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

// Over the sphere, where rows near the poles count for less.
static drift_vec3 panorama_mean(const drift_image *image)
{
    const drift_vec4 *pixel = image->pixels;
    drift_dvec3 sum = {0};
    double total_weight = 0;
    for (uint32_t y = 0; y < image->height; ++y) {
        const float weight = (float)drift_sin((y + 0.5) * DRIFT_PI / image->height);
        total_weight += (double)weight * image->width;
        for (uint32_t x = 0; x < image->width; ++x, ++pixel) {
            const drift_vec3 light =
                drift_vec3_max(drift_vec3_make(pixel->x, pixel->y, pixel->z), drift_vec3_splat(0));
            sum = drift_dvec3_offset(
                sum, drift_vec3_scale(drift_vec3_min(light, drift_vec3_splat(FLT_MAX)), weight));
        }
    }
    return drift_vec3_from(
        drift_dvec3_make(sum.x / total_weight, sum.y / total_weight, sum.z / total_weight));
}

static void write_level(drift_renderer *renderer, const drift_texture_entry *entry,
                        const drift_image *image, uint32_t level)
{
    const drift_gpu_region region = {.level = level};
    if (!entry->panorama) {
        drift_gpu_texture_write(renderer->gpu, entry->texture, region, image->pixels);
        return;
    }
    const size_t count = (size_t)4 * image->width * image->height;
    uint16_t *halves = drift_allocate(renderer->allocator, count, sizeof(*halves));
    for (size_t i = 0; i < count; ++i) {
        halves[i] = drift_to_half(((const float *)image->pixels)[i] / entry->scale);
    }
    drift_gpu_texture_write(renderer->gpu, entry->texture, region, halves);
    drift_free(renderer->allocator, halves);
}

static uint32_t level_count(uint32_t width, uint32_t height)
{
    return 32 - (uint32_t)__builtin_clz(width | height);
}

static bool upload(drift_renderer *renderer, drift_texture_entry *entry, const drift_image *image,
                   drift_image_meaning meaning, drift_error *error)
{
    const uint32_t largest = drift_gpu_get_info(renderer->gpu).max_texture_side;
    uint32_t skipped = 0;
    while (drift_max_u32(image->width, image->height) >> skipped > largest) {
        ++skipped;
    }
    const drift_gpu_format map_format =
        meaning == DRIFT_IMAGE_DATA ? DRIFT_FORMAT_RGBA8 : DRIFT_FORMAT_RGBA8_SRGB;
    const drift_gpu_texture_desc desc = {
        .label = entry->panorama ? "panorama" : "map",
        .format = entry->panorama ? DRIFT_FORMAT_RGBA16F : map_format,
        .width = drift_max_u32(image->width >> skipped, 1),
        .height = drift_max_u32(image->height >> skipped, 1),
        .layers = !entry->panorama,
        .levels = level_count(image->width, image->height) - skipped,
        .usage = DRIFT_TEXTURE_SAMPLED,
    };
    if (skipped > 0) {
        drift_report(renderer->logger, DRIFT_LOG_WARNING,
                     "a %ux%u image is more than this GPU takes, and is drawn at %ux%u",
                     image->width, image->height, desc.width, desc.height);
    }
    entry->texture = drift_gpu_texture_create(renderer->gpu, &desc, error);
    if (!entry->texture.generation) {
        return false;
    }
    drift_image smaller = {0};
    for (uint32_t level = 0; level < skipped + desc.levels; ++level) {
        if (level > 0) {
            const drift_image next = drift_image_halve(image, renderer->allocator, meaning);
            drift_image_release(&smaller);
            smaller = next;
            image = &smaller;
        }
        if (level >= skipped) {
            write_level(renderer, entry, image, level - skipped);
        }
    }
    drift_image_release(&smaller);
    return true;
}

drift_texture drift_texture_create(drift_renderer *renderer, const drift_image *image,
                                   drift_image_meaning meaning, drift_error *error)
{
    drift_texture handle = {0};
    if (image->width == 0 || image->height == 0 || !image->pixels) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a texture cannot be made of an empty image");
        return handle;
    }
    drift_texture_entry entry = {.holders = 1, .panorama = image->format == DRIFT_IMAGE_RGBA32F};
    if (entry.panorama) {
        // Half floats then hold a sun a million times brighter than the mean.
        const float headroom = 16;
        entry.mean = panorama_mean(image);
        const float brightest = drift_max(entry.mean.x, drift_max(entry.mean.y, entry.mean.z));
        entry.scale = headroom * drift_clamp(brightest, 1e-20f, 1e20f);
    }
    if (upload(renderer, &entry, image, meaning, error)) {
        *(drift_texture_entry *)drift_pool_add(&renderer->textures, &handle.slot,
                                               &handle.generation) = entry;
    }
    return handle;
}

drift_texture_entry *drift_texture_find(const drift_renderer *renderer, drift_texture texture)
{
    drift_texture_entry *entry =
        drift_pool_find(&renderer->textures, texture.slot, texture.generation);
    return entry && !entry->destroyed ? entry : NULL;
}

void drift_texture_let_go(drift_renderer *renderer, uint32_t slot)
{
    drift_texture_entry *entry = drift_pool_at(&renderer->textures, slot);
    if (--entry->holders == 0) {
        drift_gpu_texture_destroy(renderer->gpu, entry->texture);
        drift_pool_remove(&renderer->textures, slot);
    }
}

void drift_texture_destroy(drift_renderer *renderer, drift_texture texture)
{
    drift_texture_entry *entry = drift_texture_find(renderer, texture);
    if (entry) {
        entry->destroyed = true;
        drift_texture_let_go(renderer, texture.slot);
    }
}

void drift_textures_release(drift_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->textures.generations.count; ++slot) {
        const drift_texture_entry *entry = drift_pool_at(&renderer->textures, slot);
        if (entry) {
            drift_gpu_texture_destroy(renderer->gpu, entry->texture);
        }
    }
    drift_pool_release(&renderer->textures);
}
