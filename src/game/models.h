// What the two halves of a game's models share.
#ifndef DRIFT_GAME_MODELS_H
#define DRIFT_GAME_MODELS_H

#include "game/assets/assets.h"
#include "game/assets/nodes.h"
#include "game/game.h"

// NULL for a piece of another.
drift_asset_content *drift_named_content(const drift_game *game, const drift_named_model *named);
// Of one that has been read.
drift_pieces *drift_named_pieces(const drift_game *game, drift_named_model *whole);
// Of all that a simulation can tell of it.
uint64_t drift_hash_model(const drift_model *model);

#endif
