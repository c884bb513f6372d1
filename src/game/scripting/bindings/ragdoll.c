#include "game/scripting/bindings/bindings.h"

const drift_script_library drift_script_ragdoll = {"drift/ragdoll", NULL, NULL,
                                                   .function_count = 0};
