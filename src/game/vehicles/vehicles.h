#ifndef DRIFT_GAME_VEHICLES_H
#define DRIFT_GAME_VEHICLES_H

#include "drift/vehicle_component.h"
#include "game/game.h"

// Each is followed by a comma.
#define DRIFT_VEHICLE_COMPONENTS

#endif
