// What things are made of.
#ifndef COURTYARD_MATERIALS_H
#define COURTYARD_MATERIALS_H

#include "common/recipe.h"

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

pattern flagstones, clay_floor, glazed_tiles, roof_tiles, plaster, stone, wood, needles, ripples,
    swell;

#endif
