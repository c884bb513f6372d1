#include "content/maps.h"
#include "view/render/renderer.h"

#include <string.h>

#define LARGEST_HALF 65504.0f
#define HALF_EXPONENT_SHIFT 0x1p-112f // from a float's bias to a half's
#define LIGHT_MAP_SCALE 4.0f          // so that it holds twice the noon sun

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

// Three mantissas of nine bits, under one exponent.
static uint32_t to_shared_exponent(drift_vec4 light)
{
    enum {
        MANTISSA_BITS = 9,
        BIAS = 15
    };
    const float parts[] = {light.x, light.y, light.z};
    float kept[3];
    for (int i = 0; i < 3; ++i) {
        kept[i] = parts[i] > 0 ? drift_min(parts[i] / LIGHT_MAP_SCALE, 0x1.ffp15f) : 0;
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

static void write_level(drift_renderer *renderer, const drift_texture_entry *entry,
                        const drift_image *image, drift_gpu_region region)
{
    if (image->format == DRIFT_IMAGE_RGBA8) {
        drift_gpu_texture_write(renderer->gpu, entry->texture, region, image->pixels);
        return;
    }
    const size_t count = (size_t)image->width * image->height;
    void *texels = drift_allocate(renderer->allocator, count, 4 * sizeof(uint16_t));
    for (size_t i = 0; entry->panorama && i < 4 * count; ++i) {
        ((uint16_t *)texels)[i] = drift_to_half(((const float *)image->pixels)[i] / entry->scale);
    }
    for (size_t i = 0; !entry->panorama && i < count; ++i) {
        ((uint32_t *)texels)[i] = to_shared_exponent(((const drift_vec4 *)image->pixels)[i]);
    }
    drift_gpu_texture_write(renderer->gpu, entry->texture, region, texels);
    drift_free(renderer->allocator, texels);
}

static uint32_t level_count(const drift_image *image)
{
    return 32 - (uint32_t)__builtin_clz(image->width | image->height);
}

// With all its mips, but for any that are larger than the texture.
static void write_slice(drift_renderer *renderer, const drift_texture_entry *entry,
                        const drift_image *image, uint32_t slice)
{
    const uint32_t levels = level_count(image);
    const uint32_t skipped =
        levels - drift_gpu_texture_describe(renderer->gpu, entry->texture).levels;
    drift_image smaller = {0};
    // Filtering reads the colours of what is transparent too.
    if (entry->meaning == DRIFT_IMAGE_COLOR_ALPHA && image->format == DRIFT_IMAGE_RGBA8) {
        const size_t pixels = (size_t)image->width * image->height;
        smaller = (drift_image){.width = image->width,
                                .height = image->height,
                                .format = image->format,
                                .pixels = drift_allocate(renderer->allocator, pixels, 4),
                                .allocator = renderer->allocator};
        memcpy(smaller.pixels, image->pixels, 4 * pixels);
        drift_image_bleed(&smaller);
        image = &smaller;
    }
    for (uint32_t level = 0; level < levels; ++level) {
        if (level > 0) {
            const drift_image next = drift_image_halve(image, renderer->allocator, entry->meaning);
            drift_image_release(&smaller);
            smaller = next;
            image = &smaller;
        }
        if (level >= skipped) {
            write_level(renderer, entry, image,
                        (drift_gpu_region){.level = level - skipped, .layer = slice});
        }
    }
    drift_image_release(&smaller);
}

static drift_gpu_format format_of(const drift_texture_entry *entry)
{
    if (entry->shape.format == DRIFT_IMAGE_RGBA32F) {
        return entry->panorama ? DRIFT_FORMAT_RGBA16F : DRIFT_FORMAT_RGB9E5;
    }
    return entry->meaning == DRIFT_IMAGE_DATA ? DRIFT_FORMAT_RGBA8 : DRIFT_FORMAT_RGBA8_SRGB;
}

static bool make_room(drift_renderer *renderer, drift_texture_entry *entry, drift_error *error)
{
    const drift_image *image = &entry->shape;
    const uint32_t largest = drift_gpu_get_info(renderer->gpu).max_texture_side;
    uint32_t skipped = 0;
    while (drift_max_u32(image->width, image->height) >> skipped > largest) {
        ++skipped;
    }
    const drift_gpu_texture_desc desc = {
        .label = entry->panorama ? "panorama" : "map",
        .format = format_of(entry),
        .width = drift_max_u32(image->width >> skipped, 1),
        .height = drift_max_u32(image->height >> skipped, 1),
        .layers = entry->panorama ? 0 : entry->slices,
        .levels = level_count(image) - skipped,
        .usage = DRIFT_TEXTURE_SAMPLED,
    };
    if (skipped > 0) {
        drift_report(renderer->logger, DRIFT_LOG_WARNING,
                     "a %ux%u image is more than this GPU takes, and is drawn at %ux%u",
                     image->width, image->height, desc.width, desc.height);
    }
    entry->texture = drift_gpu_texture_create(renderer->gpu, &desc, error);
    return entry->texture.generation;
}

static bool check_slice(const drift_image *image, const drift_image *shape, drift_error *error)
{
    if (image->width == 0 || image->height == 0 || !image->pixels) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a texture cannot be made of an empty image");
    }
    return (image->width == shape->width && image->height == shape->height &&
            image->format == shape->format) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "a texture's slices must be of one size and format, but one is %ux%u %s and "
                      "another %ux%u %s",
                      shape->width, shape->height, shape->format ? "RGBA32F" : "RGBA8",
                      image->width, image->height, image->format ? "RGBA32F" : "RGBA8");
}

static bool describe(drift_texture_entry *entry, const drift_image *slices, drift_error *error)
{
    if (entry->slices == 0 || entry->slices > DRIFT_MAX_SLICES) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a texture has %u slices, but must have from 1 to %d", entry->slices,
                          DRIFT_MAX_SLICES);
    }
    for (uint32_t i = 0; i < entry->slices; ++i) {
        if (!check_slice(&slices[i], slices, error)) {
            return false;
        }
    }
    const bool floats = slices->format == DRIFT_IMAGE_RGBA32F;
    entry->shape =
        (drift_image){.width = slices->width, .height = slices->height, .format = slices->format};
    entry->panorama = floats && entry->meaning != DRIFT_IMAGE_LIGHT;
    entry->scale = floats ? LIGHT_MAP_SCALE : 1;
    if (entry->panorama) {
        // Half floats then hold a sun a million times brighter than the mean.
        const float headroom = 16;
        entry->mean = panorama_mean(slices);
        const float brightest = drift_max(entry->mean.x, drift_max(entry->mean.y, entry->mean.z));
        entry->scale = headroom * drift_clamp(brightest, 1e-20f, 1e20f);
    }
    return !entry->panorama || entry->slices == 1 ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "an array of RGBA32F images must be DRIFT_IMAGE_LIGHT");
}

drift_texture drift_texture_add(drift_renderer *renderer, drift_texture_entry entry)
{
    drift_texture handle;
    entry.holders = 1;
    *(drift_texture_entry *)drift_pool_add(&renderer->textures, &handle.slot, &handle.generation) =
        entry;
    return handle;
}

drift_texture drift_texture_create_array(drift_renderer *renderer, const drift_image *slices,
                                         uint32_t count, drift_image_meaning meaning,
                                         drift_error *error)
{
    drift_texture_entry entry = {.meaning = meaning, .slices = count};
    if (!describe(&entry, slices, error) || !make_room(renderer, &entry, error)) {
        return (drift_texture){0};
    }
    for (uint32_t i = 0; i < count; ++i) {
        write_slice(renderer, &entry, &slices[i], i);
    }
    return drift_texture_add(renderer, entry);
}

drift_texture drift_texture_create(drift_renderer *renderer, const drift_image *image,
                                   drift_image_meaning meaning, drift_error *error)
{
    return drift_texture_create_array(renderer, image, 1, meaning, error);
}

bool drift_texture_update(drift_renderer *renderer, drift_texture texture, uint32_t slice,
                          const drift_image *image, drift_error *error)
{
    const drift_texture_entry *entry = drift_texture_find(renderer, texture);
    if (!entry || entry->panorama || entry->target || entry->grade) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "the texture is null or destroyed, or is a panorama, a target or a grade");
    }
    if (slice >= entry->slices) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no slice %u: the texture has %u",
                          slice, entry->slices);
    }
    if (!check_slice(image, &entry->shape, error)) {
        return false;
    }
    write_slice(renderer, entry, image, slice);
    drift_texture_sets_note_edit(renderer, texture.slot);
    return true;
}

drift_texture drift_texture_placeholder(drift_renderer *renderer)
{
    if (!renderer->placeholder.generation) {
        drift_image image = drift_missing_map(renderer->allocator);
        renderer->placeholder = drift_texture_create(renderer, &image, DRIFT_IMAGE_COLOR, NULL);
        drift_image_release(&image);
    }
    return renderer->placeholder;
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
