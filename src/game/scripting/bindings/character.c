#include "game/scripting/bindings/bindings.h"

const drift_script_library drift_script_character = {"drift/character", NULL, NULL,
                                                     .function_count = 0};
