#include "game/vehicles/vehicles.h"

const drift_module drift_vehicle_module = {.size = 1};
