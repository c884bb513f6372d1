// drift/cinema.h
#ifndef DRIFT_CINEMA_H
#define DRIFT_CINEMA_H

#include "drift/game.h"

DRIFT_BEGIN_DECLARATIONS

extern const drift_module drift_cinema_module;

DRIFT_END_DECLARATIONS
#endif
