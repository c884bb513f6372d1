// The pieces of the courtyard. Each stands at the builder's frame, with its front toward +Z.
#ifndef COURTYARD_SCENERY_H
#define COURTYARD_SCENERY_H

#include "models.h"

#define BAY 3.0f // from one column to the next
#define ARCADE_HEIGHT 4.3f

static const paint limestone = {STONE, 0xe6d6b8};
static const paint brick = {STONE, 0xb85c3e};
static const paint whitewash = {PLASTER, 0xf6ead6};
static const paint ochre = {PLASTER, 0xf0c48c};
static const paint rose = {PLASTER, 0xe09c78};
static const paint mosaic = {GLAZED_TILES, 0xffffff};
static const paint clay = {CLAY_FLOOR, 0xffffff};
static const paint timber = {WOOD, 0x7a5234};
static const paint blue_boards = {WOOD, 0x3a90b8};
static const paint iron = {METAL, 0x3a3634};
static const paint brass = {METAL, 0xf0c060};

// ---- architecture.c

void add_arcade(builder *model, uint32_t bays);
void add_balustrade(builder *model, float left, float right);
// Rises away from its eave. A hipped one narrows, to meet others at right angles.
void add_roof(builder *model, drift_vec3 eave, float width, float depth, bool hipped);
void add_door(builder *model, drift_vec3 sill, float width, float height);
void add_window(builder *model, drift_vec3 sill, bool shutters);

// ---- ornaments.c

void add_fountain(builder *model);
void add_lantern(builder *model, drift_vec3 hook);
void add_awning(builder *model, drift_vec3 top, float width);
void add_bunting(builder *model, drift_vec3 from, drift_vec3 to);

// ---- plants.c

void add_orange_tree(builder *model, drift_vec3 base);
void add_cypress(builder *model, drift_vec3 base, float height);
void add_flower_pot(builder *model, drift_vec3 base, uint32_t blossom);
// Leaves and blossom that fill an ellipsoid.
void add_flowers(builder *model, drift_vec3 middle, drift_vec3 radii, uint32_t blossom);

#endif
