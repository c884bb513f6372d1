// Profiles and cookies, as layers of one texture.
#include "view/render/renderer.h"

enum {
    PATTERN_HALVES = 4 * PATTERN_SIDE * PATTERN_SIDE,
    FIRST_LAYERS = 2,
};

const drift_pattern_entry *drift_pattern_find(const drift_renderer *renderer,
                                              drift_light_pattern pattern)
{
    return drift_pool_find(&renderer->lights.patterns.pool, pattern.slot, pattern.generation);
}

static void upload(drift_renderer *renderer, uint32_t slot)
{
    const drift_patterns *patterns = &renderer->lights.patterns;
    const drift_pattern_entry *entry = drift_pool_at(&patterns->pool, slot);
    if (entry) {
        drift_gpu_texture_write(renderer->gpu, patterns->texture, (drift_gpu_region){.layer = slot},
                                entry->halves);
    }
}

static bool make_room(drift_renderer *renderer, drift_error *error)
{
    drift_patterns *patterns = &renderer->lights.patterns;
    if (patterns->pool.free_slots.count > 0 ||
        patterns->pool.generations.count < patterns->layers) {
        return true;
    }
    if (patterns->layers == DRIFT_MAX_LIGHT_PATTERNS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "there are %d profiles and cookies already, which is the limit",
                          DRIFT_MAX_LIGHT_PATTERNS);
    }
    const drift_gpu_texture_desc desc = {"profiles and cookies",
                                         DRIFT_SCENE_FORMAT,
                                         PATTERN_SIDE,
                                         PATTERN_SIDE,
                                         .layers =
                                             drift_max_u32(2 * patterns->layers, FIRST_LAYERS),
                                         .usage = DRIFT_TEXTURE_SAMPLED};
    const drift_gpu_texture larger = drift_gpu_texture_create(renderer->gpu, &desc, error);
    if (!larger.generation) {
        return false;
    }
    drift_gpu_texture_destroy(renderer->gpu, patterns->texture);
    patterns->texture = larger;
    patterns->layers = desc.layers;
    for (uint32_t slot = 0; slot < patterns->pool.generations.count; ++slot) {
        upload(renderer, slot);
    }
    return true;
}

// Gives a pattern's value at a place from (0, 0) to (1, 1).
typedef drift_vec4 pattern_source(const void *source, drift_vec2 place);

static drift_light_pattern create(drift_renderer *renderer, pattern_source *read,
                                  const void *source, float peak, drift_error *error)
{
    drift_light_pattern pattern = {0};
    if (!make_room(renderer, error)) {
        return pattern;
    }
    uint16_t *halves = drift_allocate(renderer->allocator, PATTERN_HALVES, sizeof(*halves));
    uint16_t *texel = halves;
    for (uint32_t y = 0; y < PATTERN_SIDE; ++y) {
        for (uint32_t x = 0; x < PATTERN_SIDE; ++x, texel += 4) {
            const float last = PATTERN_SIDE - 1;
            const drift_vec4 value = read(source, (drift_vec2){(float)x / last, (float)y / last});
            texel[0] = drift_to_half(value.x);
            texel[1] = drift_to_half(value.y);
            texel[2] = drift_to_half(value.z);
            texel[3] = drift_to_half(value.w);
        }
    }
    *(drift_pattern_entry *)drift_pool_add(&renderer->lights.patterns.pool, &pattern.slot,
                                           &pattern.generation) =
        (drift_pattern_entry){halves, peak};
    upload(renderer, pattern.slot);
    return pattern;
}

// The three channels step round by half degrees, to the next texel's first.
static drift_vec4 read_profile(const void *profile, drift_vec2 place)
{
    float shares[3];
    for (uint32_t i = 0; i < DRIFT_COUNT(shares); ++i) {
        const float horizontal = (2 * place.x + (float)i / (PATTERN_SIDE - 1)) * DRIFT_PIF;
        shares[i] = drift_light_profile_candela(profile, place.y * DRIFT_PIF, horizontal) /
                    drift_light_profile_peak(profile);
    }
    return (drift_vec4){shares[0], shares[1], shares[2], 1};
}

drift_light_pattern drift_light_pattern_from_profile(drift_renderer *renderer,
                                                     const drift_light_profile *profile,
                                                     drift_error *error)
{
    if (!profile) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a light pattern cannot be made of a NULL profile");
        return (drift_light_pattern){0};
    }
    return create(renderer, read_profile, profile, drift_light_profile_peak(profile), error);
}

typedef struct cookie {
    const drift_image *image;
    float linear[UINT8_MAX + 1];
} cookie;

// What is transparent lets no light through.
static drift_vec4 pixel_of(const cookie *source, uint32_t x, uint32_t y)
{
    const drift_image *image = source->image;
    const size_t index = (size_t)drift_min_u32(y, image->height - 1) * image->width +
                         drift_min_u32(x, image->width - 1);
    if (image->format == DRIFT_IMAGE_RGBA32F) {
        return drift_vec4_from(drift_vec4_xyz(((const drift_vec4 *)image->pixels)[index]), 1);
    }
    const uint8_t *bytes = (const uint8_t *)image->pixels + 4 * index;
    const float *linear = source->linear;
    const float alpha = (float)bytes[3] / UINT8_MAX;
    return (drift_vec4){linear[bytes[0]] * alpha, linear[bytes[1]] * alpha,
                        linear[bytes[2]] * alpha, alpha};
}

static drift_vec4 mix(drift_vec4 from, drift_vec4 to, float share)
{
    return drift_vec4_from(drift_vec3_lerp(drift_vec4_xyz(from), drift_vec4_xyz(to), share),
                           from.w + (to.w - from.w) * share);
}

static drift_vec4 read_cookie(const void *user, drift_vec2 place)
{
    const cookie *source = user;
    const float x = drift_max(place.x * (float)source->image->width - 0.5f, 0);
    const float y = drift_max(place.y * (float)source->image->height - 0.5f, 0);
    const uint32_t left = (uint32_t)x;
    const uint32_t top = (uint32_t)y;
    const float across = x - (float)left;
    return mix(mix(pixel_of(source, left, top), pixel_of(source, left + 1, top), across),
               mix(pixel_of(source, left, top + 1), pixel_of(source, left + 1, top + 1), across),
               y - (float)top);
}

drift_light_pattern drift_light_pattern_from_image(drift_renderer *renderer,
                                                   const drift_image *image, drift_error *error)
{
    if (image->width == 0 || image->height == 0 || !image->pixels) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a cookie cannot be made of an empty image");
        return (drift_light_pattern){0};
    }
    drift_image smaller = {0};
    const drift_image first = drift_image_part(image, 0, 0);
    if (drift_image_has_blocks(image->format) &&
        !drift_image_decompress(&smaller, renderer->allocator, &first, error)) {
        return (drift_light_pattern){0};
    }
    cookie source = {.image = smaller.pixels ? &smaller : image};
    for (uint32_t level = 0; level <= UINT8_MAX; ++level) {
        source.linear[level] = drift_srgb_to_linear((float)level / UINT8_MAX);
    }
    while (drift_min_u32(source.image->width, source.image->height) > 2 * PATTERN_SIDE) {
        const drift_image next =
            drift_image_halve(source.image, renderer->allocator, DRIFT_IMAGE_COLOR_ALPHA);
        drift_image_release(&smaller);
        smaller = next;
        source.image = &smaller;
    }
    const drift_light_pattern pattern = create(renderer, read_cookie, &source, 1, error);
    drift_image_release(&smaller);
    return pattern;
}

void drift_light_pattern_destroy(drift_renderer *renderer, drift_light_pattern pattern)
{
    const drift_pattern_entry *entry = drift_pattern_find(renderer, pattern);
    if (entry) {
        drift_free(renderer->allocator, entry->halves);
        drift_pool_remove(&renderer->lights.patterns.pool, pattern.slot);
    }
}

void drift_patterns_release(drift_renderer *renderer)
{
    drift_patterns *patterns = &renderer->lights.patterns;
    for (uint32_t slot = 0; slot < patterns->pool.generations.count; ++slot) {
        drift_light_pattern_destroy(
            renderer, (drift_light_pattern){slot, patterns->pool.generations.items[slot]});
    }
    drift_pool_release(&patterns->pool);
    drift_gpu_texture_destroy(renderer->gpu, patterns->texture);
}
