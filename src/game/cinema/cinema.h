#ifndef DRIFT_GAME_CINEMA_H
#define DRIFT_GAME_CINEMA_H

#include "drift/cinema.h"
#include "game/game.h"

// Each is followed by a comma.
#define DRIFT_CINEMA_COMPONENTS

#endif
