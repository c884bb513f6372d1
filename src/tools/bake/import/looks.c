#include "tools/bake/import/looks.h"

#include <stdlib.h>
#include <string.h>

#define BUMP_HEIGHT 0.01f // of white over black, as a share of the picture's width
#define WIDEST_TURN 1e4f
#define MOST_SOFT_SHARE 0.3 // of what shows in a mask; with more that is half clear, it blends

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    CHANNELS,
    NEARLY_CLEAR = 16,
    NEARLY_OPAQUE = 240,
    MOST_TINT = 24, // between the channels of a grey picture that has been through JPEG
};

// What is remembered of a pair of images, so that materials share what is made of them.
typedef enum recipe {
    WITH_OPACITY,
    ALPHA_MODE,
    FROM_BUMP,
    FROM_ROUGHNESS,
    FROM_GLOSSINESS,
    FROM_CHANNEL,
} recipe;

typedef uint8_t texel[CHANNELS];

drift_look drift_look_defaults(drift_words name)
{
    drift_look look = {.name = name, .surface = drift_surface_defaults()};
    for (uint32_t kind = 0; kind < DRIFT_LOOK_MAPS; ++kind) {
        look.maps[kind] = (drift_model_map){DRIFT_NONE, drift_mapping_defaults()};
    }
    return look;
}

static float within(float value, float low, float high, float fallback)
{
    return isnan(value) ? fallback : drift_clamp(value, low, high);
}

static drift_vec3 color_within(drift_vec3 color, float most)
{
    return drift_vec3_make(within(color.x, 0, most, 0), within(color.y, 0, most, 0),
                           within(color.z, 0, most, 0));
}

float drift_roughness_of_exponent(float exponent)
{
    return sqrtf(sqrtf(2 / (within(exponent, 0, FLT_MAX, 0) + 2)));
}

float drift_roughness_of_blender(float shininess, float most)
{
    return 1 - sqrtf(within(shininess / most, 0, 1, 0));
}

drift_vec3 drift_color_to_linear(drift_vec3 encoded)
{
    encoded = color_within(encoded, 1);
    return drift_vec3_make(drift_srgb_to_linear(encoded.x), drift_srgb_to_linear(encoded.y),
                           drift_srgb_to_linear(encoded.z));
}

void drift_mapping_place(drift_mapping *mapping, drift_vec2 scale, drift_vec2 offset)
{
    mapping->scale = scale;
    mapping->offset = (drift_vec2){offset.x, 1 - scale.y - offset.y};
}

void drift_mapping_turn(drift_mapping *mapping, float angle)
{
    mapping->rotation = within(angle, -WIDEST_TURN, WIDEST_TURN, 0);
    mapping->offset.x -= mapping->scale.y * (float)drift_sin(mapping->rotation);
    mapping->offset.y += mapping->scale.y * (1 - (float)drift_cos(mapping->rotation));
}

static uint64_t key_of(recipe kind, uint32_t first, uint32_t second)
{
    const uint32_t parts[] = {kind, first, second};
    return drift_hash_bytes(parts, sizeof(parts), 2);
}

// Empty unless its texels can be looked at.
static drift_image open_image(drift_builder *builder, uint32_t index)
{
    drift_image image = drift_builder_decode_image(builder, index);
    if (image.pixels && image.format != DRIFT_IMAGE_RGBA8) {
        drift_builder_note(builder, "the content of opacity, bump, roughness and metal maps that "
                                    "are in blocks");
        drift_image_release(&image);
    }
    return image;
}

static size_t texel_count(const drift_image *image)
{
    return (size_t)image->width * image->height;
}

// White, and as large as either each way. Empty if both are, or on failure.
static drift_image make_image(drift_builder *builder, const drift_image *a, const drift_image *b)
{
    drift_image image = {0};
    drift_error fault;
    if (!a->pixels && !b->pixels) {
        return image;
    }
    if (drift_image_create(&image, builder->allocator, drift_max_u32(a->width, b->width),
                           drift_max_u32(a->height, b->height), DRIFT_IMAGE_RGBA8, &fault)) {
        memset(image.pixels, UINT8_MAX, texel_count(&image) * sizeof(texel));
    } else {
        drift_builder_fail(builder, fault.code, "%s", fault.message);
    }
    return image;
}

// Stretches it to fit. `flip` is 0, or 255 to invert.
static void copy_channel(drift_image *into, uint32_t to, const drift_image *source, uint32_t from,
                         uint8_t flip)
{
    texel *out = into->pixels;
    for (size_t y = 0; out && source->pixels && y < into->height; ++y) {
        const uint8_t *row = (const uint8_t *)source->pixels +
                             y * source->height / into->height * source->width * CHANNELS;
        for (size_t x = 0; x < into->width; ++x) {
            (*out++)[to] = row[x * source->width / into->width * CHANNELS + from] ^ flip;
        }
    }
}

static uint32_t grey_of_channel(drift_builder *builder, uint32_t index, uint32_t from)
{
    drift_image source = open_image(builder, index);
    drift_image grey = make_image(builder, &source, &source);
    for (uint32_t channel = RED; channel < ALPHA; ++channel) {
        copy_channel(&grey, channel, &source, from, 0);
    }
    drift_image_release(&source);
    return grey.pixels ? drift_builder_add_image(builder, &grey) : index;
}

void drift_look_set_map(drift_builder *builder, drift_look *look, drift_look_map kind,
                        drift_model_map map, drift_look_channel channel)
{
    static const drift_look_channel usual[DRIFT_LOOK_MAPS] = {
        [DRIFT_LOOK_OPACITY] = DRIFT_LOOK_ALPHA,
        [DRIFT_LOOK_OCCLUSION] = DRIFT_LOOK_RED,
        [DRIFT_LOOK_ROUGHNESS] = DRIFT_LOOK_GREEN,
        [DRIFT_LOOK_GLOSSINESS] = DRIFT_LOOK_GREEN,
        [DRIFT_LOOK_METALLIC] = DRIFT_LOOK_BLUE};
    const uint64_t key = key_of(FROM_CHANNEL, map.image, channel);
    if (map.image != DRIFT_NONE && channel != DRIFT_LOOK_WHOLE && channel != usual[kind] &&
        !drift_map_find(&builder->known_images, key, &map.image)) {
        map.image = grey_of_channel(builder, map.image, channel - DRIFT_LOOK_RED);
        drift_map_set(&builder->known_images, key, map.image);
    }
    look->maps[kind] = map;
}

static drift_alpha_mode alpha_mode_of(const drift_image *image)
{
    const uint8_t *pixels = image->pixels;
    size_t soft = 0;
    size_t solid = 0;
    for (size_t i = 0; i < texel_count(image); ++i) {
        const uint8_t alpha = pixels[i * CHANNELS + ALPHA];
        solid += alpha >= NEARLY_OPAQUE;
        soft += alpha < NEARLY_OPAQUE && alpha >= NEARLY_CLEAR;
    }
    return solid == texel_count(image)                                ? DRIFT_ALPHA_OPAQUE
           : (double)soft <= MOST_SOFT_SHARE * (double)(soft + solid) ? DRIFT_ALPHA_MASK
                                                                      : DRIFT_ALPHA_BLEND;
}

// The colour map, with the opacity in its alpha.
static uint32_t join_opacity(drift_builder *builder, uint32_t color, uint32_t opacity,
                             uint32_t *mode)
{
    drift_image cover = open_image(builder, opacity);
    *mode = alpha_mode_of(&cover);
    const bool apart = cover.pixels && color != opacity;
    drift_image paint = open_image(builder, apart ? color : DRIFT_NONE);
    if (apart && (paint.pixels || color == DRIFT_NONE)) {
        drift_image joined = make_image(builder, &paint, &cover);
        for (uint32_t channel = RED; channel < ALPHA; ++channel) {
            copy_channel(&joined, channel, &paint, channel, 0);
        }
        copy_channel(&joined, ALPHA, &cover, *mode == DRIFT_ALPHA_OPAQUE ? GREEN : ALPHA, 0);
        *mode = alpha_mode_of(&joined);
        color = drift_builder_add_image(builder, &joined);
    }
    drift_image_release(&cover);
    drift_image_release(&paint);
    return color;
}

static void take_opacity(drift_builder *builder, const drift_look *look,
                         drift_model_material *material)
{
    drift_model_map *map = &material->maps[DRIFT_MAP_COLOR];
    const drift_model_map *opacity = &look->maps[DRIFT_LOOK_OPACITY];
    if (look->exact && map->image == opacity->image) {
        return;
    }
    const uint64_t image_key = key_of(WITH_OPACITY, map->image, opacity->image);
    const uint64_t mode_key = key_of(ALPHA_MODE, map->image, opacity->image);
    map->mapping = map->image == DRIFT_NONE ? opacity->mapping : map->mapping;
    uint32_t mode = DRIFT_ALPHA_OPAQUE;
    if (!drift_map_find(&builder->known_images, mode_key, &mode)) {
        drift_map_set(&builder->known_images, image_key,
                      join_opacity(builder, map->image, opacity->image, &mode));
        drift_map_set(&builder->known_images, mode_key, mode);
    }
    drift_map_find(&builder->known_images, image_key, &map->image);
    if (mode != DRIFT_ALPHA_OPAQUE && !look->exact) {
        material->surface.alpha = 1;
        material->surface.alpha_mode = (drift_alpha_mode)mode;
    }
}

static bool is_grey(const drift_image *image)
{
    const uint8_t *at = image->pixels;
    for (size_t i = 0; i < texel_count(image); ++i, at += CHANNELS) {
        if (abs(at[RED] - at[GREEN]) > MOST_TINT || abs(at[GREEN] - at[BLUE]) > MOST_TINT) {
            return false;
        }
    }
    return image->pixels != NULL;
}

static float height_at(const drift_image *image, uint32_t x, uint32_t y)
{
    const size_t index = (size_t)(y % image->height) * image->width + x % image->width;
    return ((const uint8_t *)image->pixels)[index * CHANNELS + GREEN] / (float)UINT8_MAX;
}

static uint32_t normals_of_bump(drift_builder *builder, uint32_t index)
{
    drift_image heights = open_image(builder, index);
    if (is_grey(&heights)) {
        drift_image normals = make_image(builder, &heights, &heights);
        const float steepness = BUMP_HEIGHT * (float)heights.width / 2;
        uint8_t *out = normals.pixels;
        for (size_t i = 0; i < texel_count(&normals); ++i, out += CHANNELS) {
            const uint32_t x = (uint32_t)(i % normals.width) + normals.width;
            const uint32_t y = (uint32_t)(i / normals.width) + normals.height;
            const drift_vec3 normal = drift_vec3_normalize(drift_vec3_make(
                steepness * (height_at(&heights, x - 1, y) - height_at(&heights, x + 1, y)),
                steepness * (height_at(&heights, x, y + 1) - height_at(&heights, x, y - 1)), 1));
            const float parts[] = {normal.x, normal.y, normal.z};
            for (uint32_t channel = RED; channel < ALPHA; ++channel) {
                out[channel] = (uint8_t)((parts[channel] + 1) * UINT8_MAX / 2 + 0.5f);
            }
        }
        index = drift_builder_add_image(builder, &normals);
    }
    drift_image_release(&heights);
    return index;
}

static drift_model_map take_bump(drift_builder *builder, drift_model_map bump)
{
    const uint64_t key = key_of(FROM_BUMP, bump.image, 0);
    if (!drift_map_find(&builder->known_images, key, &bump.image)) {
        bump.image = normals_of_bump(builder, bump.image);
        drift_map_set(&builder->known_images, key, bump.image);
    }
    return bump;
}

// Each is taken from the channel that it goes to, so one that is packed already stays right.
static uint32_t pack(drift_builder *builder, uint32_t rough, bool glossy, uint32_t metal)
{
    if (rough == metal && !glossy) {
        return rough;
    }
    drift_image roughness = open_image(builder, rough);
    drift_image metallic = open_image(builder, metal);
    drift_image packed = make_image(builder, &roughness, &metallic);
    copy_channel(&packed, GREEN, &roughness, GREEN, glossy ? UINT8_MAX : 0);
    copy_channel(&packed, BLUE, &metallic, BLUE, 0);
    drift_image_release(&roughness);
    drift_image_release(&metallic);
    return packed.pixels ? drift_builder_add_image(builder, &packed) : DRIFT_NONE;
}

static bool is_usable(const drift_builder *builder, const drift_model_map *map)
{
    return map->image != DRIFT_NONE && !builder->images.items[map->image].lost;
}

static void take_metal_and_roughness(drift_builder *builder, const drift_look *look,
                                     drift_model_material *material)
{
    const bool glossy = look->maps[DRIFT_LOOK_ROUGHNESS].image == DRIFT_NONE;
    const drift_model_map *rough =
        &look->maps[glossy ? DRIFT_LOOK_GLOSSINESS : DRIFT_LOOK_ROUGHNESS];
    const drift_model_map *metal = &look->maps[DRIFT_LOOK_METALLIC];
    drift_model_map *map = &material->maps[DRIFT_MAP_METALLIC_ROUGHNESS];
    const uint64_t key =
        key_of(glossy ? FROM_GLOSSINESS : FROM_ROUGHNESS, rough->image, metal->image);
    if (!drift_map_find(&builder->known_images, key, &map->image)) {
        map->image = pack(builder, rough->image, glossy, metal->image);
        drift_map_set(&builder->known_images, key, map->image);
    }
    if (map->image != DRIFT_NONE) {
        map->mapping = is_usable(builder, rough) ? rough->mapping : metal->mapping;
    }
    if (map->image != DRIFT_NONE && !look->exact) {
        material->surface.roughness = is_usable(builder, rough) ? 1 : material->surface.roughness;
        material->surface.metallic = is_usable(builder, metal) ? 1 : material->surface.metallic;
    }
}

static drift_surface mend_surface(const drift_look *look)
{
    const drift_surface plain = drift_surface_defaults();
    const drift_vec3 white = drift_vec3_splat(1);
    drift_surface surface = look->surface;
    surface.color = color_within(surface.color, 1);
    surface.emissive = color_within(surface.emissive, DRIFT_MODEL_MAX_MAGNITUDE);
    surface.alpha = within(surface.alpha, 0, 1, 1);
    surface.metallic = within(surface.metallic, 0, 1, 0);
    surface.roughness = within(surface.roughness, 0, 1, plain.roughness);
    surface.clearcoat = within(surface.clearcoat, 0, 1, 0);
    surface.clearcoat_roughness = within(surface.clearcoat_roughness, 0, 1, 0);
    surface.transmission = within(surface.transmission, 0, 1, 0);
    if (look->exact) {
        return surface;
    }
    surface.alpha_mode = surface.alpha < 1 ? DRIFT_ALPHA_BLEND : surface.alpha_mode;
    // Exporters write black for a factor that its map has replaced.
    if (look->maps[DRIFT_LOOK_COLOR].image != DRIFT_NONE &&
        (!look->tinted || drift_vec3_length(surface.color) == 0)) {
        surface.color = white;
    }
    if (look->maps[DRIFT_LOOK_EMISSIVE].image != DRIFT_NONE &&
        drift_vec3_length(surface.emissive) == 0) {
        surface.emissive = white;
    }
    return surface;
}

uint32_t drift_builder_add_look(drift_builder *builder, const drift_look *look)
{
    if (!drift_builder_spend(builder, sizeof(drift_model_material))) {
        return DRIFT_NONE;
    }
    drift_model_material material = drift_model_material_defaults();
    material.name = drift_builder_keep_name(builder, look->name);
    material.surface = mend_surface(look);
    material.maps[DRIFT_MAP_COLOR] = look->maps[DRIFT_LOOK_COLOR];
    material.maps[DRIFT_MAP_NORMAL] = look->maps[DRIFT_LOOK_NORMAL];
    material.maps[DRIFT_MAP_EMISSIVE] = look->maps[DRIFT_LOOK_EMISSIVE];
    material.maps[DRIFT_MAP_OCCLUSION] = look->maps[DRIFT_LOOK_OCCLUSION];
    if (look->maps[DRIFT_LOOK_NORMAL].image == DRIFT_NONE &&
        look->maps[DRIFT_LOOK_BUMP].image != DRIFT_NONE) {
        material.maps[DRIFT_MAP_NORMAL] = take_bump(builder, look->maps[DRIFT_LOOK_BUMP]);
    }
    if (look->maps[DRIFT_LOOK_OPACITY].image != DRIFT_NONE) {
        take_opacity(builder, look, &material);
    }
    take_metal_and_roughness(builder, look, &material);
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        drift_model_map *map = &material.maps[kind];
        if (map->image != DRIFT_NONE &&
            !drift_schema_check(&drift_mapping_schema, &map->mapping, &(drift_error){0})) {
            map->mapping = drift_mapping_defaults();
        }
    }
    *DRIFT_MODEL_APPEND(builder->store, materials, material_count) = material;
    return builder->failed ? DRIFT_NONE : builder->model->material_count - 1;
}
