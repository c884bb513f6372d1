// drift/vehicle_component.h
#ifndef DRIFT_VEHICLE_COMPONENT_H
#define DRIFT_VEHICLE_COMPONENT_H

#include "drift/game.h"

DRIFT_BEGIN_DECLARATIONS

extern const drift_module drift_vehicle_module;

DRIFT_END_DECLARATIONS
#endif
