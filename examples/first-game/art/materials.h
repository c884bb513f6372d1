// What things are made of.
#ifndef COURTYARD_MATERIALS_H
#define COURTYARD_MATERIALS_H

#include <drift/drift.h>

typedef enum material {
    FLAGSTONES,
    CLAY_FLOOR,
    GLAZED_TILES,
    ROOF_TILES,
    PLASTER,
    STONE,
    WOOD,
    WATER,
    SEA,
    SPRAY,
    FOLIAGE,
    NEEDLES,
    CLOTH,
    ENAMEL,
    METAL,
    BLUE_GLOW,
    WHITE_GLOW,
    GOLD_GLOW,
    HALO,
    HAZE,
    MATERIAL_COUNT,
} material;

// Returns its index in the model. A `shaded` one needs the UVs that bake_shade() makes.
uint32_t add_material(drift_model *model, material kind, bool shaded);

// ---- patterns.c

typedef struct texel {
    drift_vec3 color; // sRGB, from 0 to 1
    float height;     // in metres
    float roughness;
} texel;

// Each repeats as `u` and `v` go from 0 to 1.
typedef texel pattern(float u, float v);
pattern flagstones, clay_floor, glazed_tiles, roof_tiles, plaster, stone, wood, needles, ripples,
    swell;

// From 0 to 1, in blots that repeat every `columns` along u and `rows` along v.
float noise(float u, float v, uint32_t columns, uint32_t rows);
// From 0xRRGGBB, and still sRGB.
drift_vec3 unpack_color(uint32_t color);

#endif
