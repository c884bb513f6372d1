// What a game's scripts share with their reloading.
#ifndef DRIFT_GAME_SCRIPTING_PRIVATE_H
#define DRIFT_GAME_SCRIPTING_PRIVATE_H

#include "game/game.h"

// The files that the game and its scene name. `folder` is in `arena`.
drift_program_desc drift_scripting_sources(const drift_game *game, drift_arena *arena);

#endif
