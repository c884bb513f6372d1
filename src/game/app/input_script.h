// Actions and commands written down tick by tick, as --input takes them.
#ifndef DRIFT_GAME_INPUT_SCRIPT_H
#define DRIFT_GAME_INPUT_SCRIPT_H

#include "base/file.h"
#include "drift/game.h"

// Starts with its arena's allocator; release the arena when done.
typedef struct drift_input_script {
    drift_arena arena;
    struct drift_scripted_action *actions; // in order of tick
    uint32_t count, next;
} drift_input_script;

bool drift_input_script_parse(drift_input_script *script, const drift_game *game, const char *path,
                              drift_bytes bytes, drift_error *error);
// Changes `input`, and sends commands, as is written for the step that leaves `tick`.
void drift_input_script_apply(drift_input_script *script, drift_game *game, uint64_t tick,
                              drift_input *input);

#endif
