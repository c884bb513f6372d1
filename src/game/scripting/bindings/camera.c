#include "game/scripting/bindings/bindings.h"

const drift_script_library drift_script_camera = {"drift/camera", NULL, NULL, .function_count = 0};
