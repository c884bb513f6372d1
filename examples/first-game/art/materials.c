// The recipe of each material.
#include "materials.h"

enum {
    SHADE_LEVELS = 64
};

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
    drift_model_material made = follow_recipe(model, &recipes[kind]);
    if (shaded) {
        made.maps[DRIFT_MAP_OCCLUSION] = shade_ramp(model);
    }
    return drift_model_add_material(model, &made);
}
