#ifndef DRIFT_GAME_RAGDOLLS_H
#define DRIFT_GAME_RAGDOLLS_H

#include "drift/ragdoll_component.h"
#include "game/game.h"

// Each is followed by a comma.
#define DRIFT_RAGDOLL_COMPONENTS

#endif
