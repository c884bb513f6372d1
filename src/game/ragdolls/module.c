#include "game/ragdolls/ragdolls.h"

const drift_module drift_ragdoll_module = {.size = 1};
