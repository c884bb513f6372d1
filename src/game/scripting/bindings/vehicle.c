#include "game/scripting/bindings/bindings.h"

const drift_script_library drift_script_vehicle = {"drift/vehicle", NULL, NULL,
                                                   .function_count = 0};
