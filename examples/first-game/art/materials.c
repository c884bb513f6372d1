// Turns a pattern into colour, roughness and normal maps, and those into a material.
#include "materials.h"

enum {
    SHADE_LEVELS = 64
};

typedef struct recipe {
    pattern *texture; // or none, for a plain surface
    uint32_t texels;  // a side
    float metres;     // that the texture covers
    float roughness, metallic, transparency;
    drift_vec3 glow; // nits
    bool double_sided, unlit;
} recipe;

static const recipe recipes[MATERIAL_COUNT] = {
    [FLAGSTONES] = {flagstones, 768, 4.5f, .roughness = 1},
    [CLAY_FLOOR] = {clay_floor, 384, 1.8f, .roughness = 1},
    [GLAZED_TILES] = {glazed_tiles, 256, 0.8f, .roughness = 1},
    [ROOF_TILES] = {roof_tiles, 256, 2.4f, .roughness = 1, .double_sided = true},
    [PLASTER] = {plaster, 256, 2.5f, .roughness = 1},
    [STONE] = {stone, 256, 1.3f, .roughness = 1},
    [WOOD] = {wood, 256, 1, .roughness = 1},
    [WATER] = {ripples, 128, 1.5f, .roughness = 1, .transparency = 0.3f},
    [SEA] = {swell, 128, 40, .roughness = 1},
    [SPRAY] = {.roughness = 0.1f, .transparency = 0.4f, .glow = {3000, 4000, 4500}},
    [FOLIAGE] = {.roughness = 0.75f, .double_sided = true},
    [NEEDLES] = {needles, 128, 2, .roughness = 1},
    [CLOTH] = {.roughness = 0.9f, .double_sided = true},
    [ENAMEL] = {.roughness = 0.25f},
    [METAL] = {.roughness = 0.35f, .metallic = 1},
    [BLUE_GLOW] = {.roughness = 0.2f, .glow = {1000, 16000, 24000}},
    [WHITE_GLOW] = {.roughness = 0.2f, .glow = {16000, 60000, 75000}},
    [GOLD_GLOW] = {.roughness = 0.2f, .glow = {34000, 17000, 2500}},
    [HALO] = {.transparency = 0.05f, .unlit = true},
    [HAZE] = {.unlit = true, .double_sided = true},
};

static drift_image blank_image(uint32_t width, uint32_t height)
{
    uint8_t *pixels = drift_allocate(NULL, (size_t)width * height, 4);
    return (drift_image){width, height, DRIFT_IMAGE_RGBA8, pixels, NULL};
}

static void set_pixel(drift_image *image, uint32_t index, drift_vec3 value)
{
    uint8_t *pixel = (uint8_t *)image->pixels + 4 * (size_t)index;
    pixel[0] = (uint8_t)drift_clamp(value.x * 256, 0, 255);
    pixel[1] = (uint8_t)drift_clamp(value.y * 256, 0, 255);
    pixel[2] = (uint8_t)drift_clamp(value.z * 256, 0, 255);
    pixel[3] = 255;
}

static drift_image normals_from(const float *heights, uint32_t side, float metres)
{
    drift_image image = blank_image(side, side);
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const float here = heights[y * side + x];
            const drift_vec3 normal = drift_vec3_normalize(
                drift_vec3_make(here - heights[y * side + (x + 1) % side],
                                heights[(y + 1) % side * side + x] - here, metres / (float)side));
            set_pixel(&image, y * side + x,
                      drift_vec3_add_scaled(drift_vec3_splat(0.5f), normal, 0.5f));
        }
    }
    return image;
}

static void add_maps(drift_model *model, drift_model_material *made, const recipe *from)
{
    const uint32_t side = from->texels;
    drift_image colors = blank_image(side, side);
    drift_image roughness = blank_image(side, side);
    float *heights = drift_allocate(NULL, (size_t)side * side, sizeof(float));
    for (uint32_t y = 0; y < side; ++y) {
        for (uint32_t x = 0; x < side; ++x) {
            const texel point =
                from->texture(((float)x + 0.5f) / (float)side, ((float)y + 0.5f) / (float)side);
            set_pixel(&colors, y * side + x, point.color);
            set_pixel(&roughness, y * side + x, drift_vec3_splat(point.roughness));
            heights[y * side + x] = point.height;
        }
    }
    drift_image normals = normals_from(heights, side, from->metres);
    drift_free(NULL, heights);

    drift_mapping in_metres = drift_mapping_defaults();
    in_metres.scale = (drift_vec2){1 / from->metres, 1 / from->metres};
    made->maps[DRIFT_MAP_COLOR] =
        (drift_model_map){drift_model_add_image(model, &colors), in_metres};
    made->maps[DRIFT_MAP_METALLIC_ROUGHNESS] =
        (drift_model_map){drift_model_add_image(model, &roughness), in_metres};
    made->maps[DRIFT_MAP_NORMAL] =
        (drift_model_map){drift_model_add_image(model, &normals), in_metres};
}

// An occlusion map from black to white, so that a vertex's second U says how much sky it gets.
static drift_model_map shade_ramp(drift_model *model)
{
    drift_image ramp = blank_image(SHADE_LEVELS, 1);
    for (uint32_t x = 0; x < SHADE_LEVELS; ++x) {
        set_pixel(&ramp, x, drift_vec3_splat((float)x / (SHADE_LEVELS - 1)));
    }
    drift_mapping mapping = drift_mapping_defaults();
    mapping.uv_set = 1;
    mapping.wrap_u = DRIFT_WRAP_CLAMP;
    mapping.mipmaps = false;
    return (drift_model_map){drift_model_add_image(model, &ramp), mapping};
}

uint32_t add_material(drift_model *model, material kind, bool shaded)
{
    const recipe *from = &recipes[kind];
    drift_model_material made = drift_model_material_defaults();
    made.surface.color = drift_vec3_splat(1); // The vertices carry the paint.
    made.surface.roughness = from->roughness;
    made.surface.metallic = from->metallic;
    made.surface.emissive = from->glow;
    made.surface.alpha = 1 - from->transparency;
    made.surface.alpha_mode = from->transparency > 0 ? DRIFT_ALPHA_BLEND : DRIFT_ALPHA_OPAQUE;
    made.surface.double_sided = from->double_sided;
    made.surface.unlit = from->unlit;
    if (from->texture) {
        add_maps(model, &made, from);
    }
    if (shaded) {
        made.maps[DRIFT_MAP_OCCLUSION] = shade_ramp(model);
    }
    return drift_model_add_material(model, &made);
}
