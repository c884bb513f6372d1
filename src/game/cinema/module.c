#include "game/cinema/cinema.h"

const drift_module drift_cinema_module = {.size = 1};
