// The market's models, all made in code. Each stands on its origin, with its front toward +Z.
#ifndef MARKET_ART_H
#define MARKET_ART_H

#include "common/builder.h"

#define GOLDEN_ANGLE 2.4f // spreads things evenly round a stem

// Gives the game every model that the scenes name.
bool add_models(drift_game *game, drift_error *error);

// ---- materials.c

#define PAVING_SPAN 8.0f // metres before the paving repeats

typedef enum material {
    PAVING,
    PLASTER,
    MASONRY,
    WOOD,
    TILES,
    TOWER_PAINT,
    CLOTH,
    GLAZE,
    POLISH,
    METAL,
    LEAVES,
    BRIGHT_WINDOW,
    DIM_WINDOW,
    COOL_WINDOW,
    LIGHT_BOX,
    RED_PAPER,
    AMBER_PAPER,
    BULB,
    CYAN_NEON,
    PINK_NEON,
    FIRE,
    MATERIAL_COUNT,
} material;

extern const recipe recipes[MATERIAL_COUNT];

static const paint timber = {WOOD, 0x5a3c2a};
static const paint planks = {WOOD, 0xb08a5c};
static const paint iron = {GLAZE, 0x161414};
static const paint brass = {METAL, 0xf0c070};

// Makes one of a family of models.
typedef void maker(builder *model, uint32_t variant);

// ---- buildings.c

maker build_paving, build_house, build_tower, build_gate;
// A flat picture that faces +Z, with the whole of its texture on it.
void add_picture(builder *model, paint finish, drift_vec3 middle, float width, float height);

// ---- stalls.c

enum {
    NOODLES,
    FRUIT,
    POTTERY,
};
maker build_stall, build_crates, build_tree, build_figure;

// ---- lamps.c

maker build_lantern, build_bulb, build_cord, build_sign, build_light_box, build_pierced_lamp,
    build_brazier, build_fire;

#endif
