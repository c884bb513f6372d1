// What the tables of the cinema's structs share.
#ifndef DRIFT_GAME_CINEMA_RANGES_H
#define DRIFT_GAME_CINEMA_RANGES_H

#include "sim/physics/fields.h"

#define DRIFT_LONGEST_SHOW 86400 // seconds
#define DRIFT_SHOW_TIME DRIFT_RANGE(0, DRIFT_LONGEST_SHOW), .unit = "s"
#define DRIFT_CLOCK_RANGE DRIFT_RANGE(-1e9, 1e9), .unit = "s"
#define DRIFT_FOV_RANGE DRIFT_RANGE(DRIFT_NARROWEST_FOV, DRIFT_WIDEST_FOV), .unit = "degrees"
// Times that should meet may overlap by this, since each has been rounded to a float.
#define DRIFT_TIME_SLACK(time) ((time)*4 * FLT_EPSILON)

enum {
    DRIFT_NARROWEST_FOV = 1,
    DRIFT_WIDEST_FOV = 179,
    DRIFT_STRONGEST_SHAKE = 100,
};

#endif
