// The libraries that are all DriftScript. The build embeds the files beside this one.
#include "game/scripting/bindings/bindings.h"

extern const char drift_timers_source[], drift_tween_source[];

const drift_script_library drift_script_timers = {"drift/timers", .source = drift_timers_source};
const drift_script_library drift_script_tween = {"drift/tween", .source = drift_tween_source};
