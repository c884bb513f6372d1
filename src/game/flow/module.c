// The flow of a game, as a part of it.
#include "game/flow/folder.h"

const drift_module drift_flow_module = {.open = drift_folder_open};
