#include "content/maps.h"

#include <string.h>

enum {
    CHECK_SIDE = 8
};

#define PLAIN_REFLECTANCE 0.04f

drift_image_meaning drift_map_meaning(drift_map_kind kind, drift_alpha_mode alpha_mode)
{
    if (kind == DRIFT_MAP_COLOR && alpha_mode != DRIFT_ALPHA_OPAQUE) {
        return DRIFT_IMAGE_COLOR_ALPHA;
    }
    if (kind == DRIFT_MAP_NORMAL || kind == DRIFT_MAP_CLEARCOAT_NORMAL) {
        return DRIFT_IMAGE_NORMAL;
    }
    if (kind == DRIFT_MAP_LIGHT) {
        return DRIFT_IMAGE_LIGHT;
    }
    // Those in alpha usually share an image with a colour, and are the same either way.
    const bool in_alpha = kind == DRIFT_MAP_SPECULAR || kind == DRIFT_MAP_SHEEN_ROUGHNESS ||
                          kind == DRIFT_MAP_GLOSSINESS || kind == DRIFT_MAP_TRANSLUCENCY;
    const bool colored = kind == DRIFT_MAP_COLOR || kind == DRIFT_MAP_EMISSIVE ||
                         kind == DRIFT_MAP_SPECULAR_COLOR || kind == DRIFT_MAP_SHEEN_COLOR ||
                         kind == DRIFT_MAP_TRANSLUCENCY_COLOR;
    return colored || in_alpha ? DRIFT_IMAGE_COLOR : DRIFT_IMAGE_DATA;
}

drift_image drift_missing_map(const drift_allocator *allocator)
{
    static const uint8_t colors[][4] = {{UINT8_MAX, 0, UINT8_MAX, UINT8_MAX}, {0, 0, 0, UINT8_MAX}};
    uint8_t(*pixels)[4] =
        drift_allocate(allocator, (size_t)CHECK_SIDE * CHECK_SIDE, sizeof(*pixels));
    for (uint32_t i = 0; i < CHECK_SIDE * CHECK_SIDE; ++i) {
        memcpy(pixels[i], colors[(i + i / CHECK_SIDE) % 2], sizeof(*pixels));
    }
    return (drift_image){.width = CHECK_SIDE,
                         .height = CHECK_SIDE,
                         .format = DRIFT_IMAGE_RGBA8,
                         .pixels = pixels,
                         .allocator = allocator};
}

void drift_surface_wear_check(drift_surface *surface, drift_mapping *mapping)
{
    mapping->nearest = true;
    surface->color = drift_vec3_splat(1);
}

// The factors were meant to be multiplied by that map, and by themselves they often make a rough
// metal, a mirror or a lamp.
void drift_surface_lose_map(drift_surface *surface, drift_map_kind kind)
{
    if (kind == DRIFT_MAP_METALLIC_ROUGHNESS) {
        surface->metallic = 0;
    } else if (kind == DRIFT_MAP_EMISSIVE) {
        surface->emissive = drift_vec3_splat(0);
    } else if (kind == DRIFT_MAP_GLOSSINESS) {
        surface->roughness = drift_max(surface->roughness, drift_surface_defaults().roughness);
    } else if (kind == DRIFT_MAP_SPECULAR_COLOR && surface->ior == 0) {
        surface->specular_color =
            drift_vec3_min(surface->specular_color, drift_vec3_splat(PLAIN_REFLECTANCE));
    }
}

void drift_layers_lose_map(drift_layer *layers, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        drift_vec2 *range = &layers[i].metallic;
        range->x = range->y = drift_min(range->x, range->y);
    }
}
