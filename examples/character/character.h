#ifndef CHARACTER_H
#define CHARACTER_H

#include "common/person.h"

// ---- land.c
bool make_land(drift_game *game, drift_error *error);

// ---- stranger.c
// Somebody else's model, with its clips and joints given the names that hero.json uses.
drift_model *load_stranger(const char *path, drift_error *error);
// DRIFT_NONE if it has none of that name.
uint32_t find_node(const drift_model *model, const char *name);
// The nodes that are best not shown: a cape of its own, and all but one of what a hand holds.
drift_list list_spares(drift_entities *entities, const drift_model *model);

// ---- hero.c
// With no path, it makes its own figure.
bool dress_hero(drift_game *game, drift_entity hero, const char *path, drift_error *error);

#endif
