// drift/game: the flow of a game.
#include "game/scripting/bindings/bindings.h"

static const drift_script_function functions[] = {
    {"send(message: Event)", "host frame", drift_send_event,
     "Has its handlers hear it at the start of the next tick"},
};
const drift_script_library drift_script_game = {"drift/game", .functions = functions,
                                                .function_count = DRIFT_COUNT(functions)};
