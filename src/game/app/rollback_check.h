// --check-rollback: after every tick, goes back and runs the last few again.
#ifndef DRIFT_GAME_ROLLBACK_CHECK_H
#define DRIFT_GAME_ROLLBACK_CHECK_H

#include "game/commands.h"

// Starts zeroed, and does nothing until it is begun.
typedef struct drift_rollback_check {
    drift_game *game;
    drift_history *history;
    struct drift_kept_input *inputs; // a ring
    uint32_t depth;
    uint32_t reloads; // that the game had had by the last step
    uint64_t steps;   // taken so far
    uint64_t oldest;  // step that can be gone back to
} drift_rollback_check;

void drift_rollback_check_begin(drift_rollback_check *check, drift_game *game, uint32_t depth);
void drift_rollback_check_before_step(drift_rollback_check *check);
// Refuses, naming the tick, the entity and the field, if the ticks come out otherwise.
bool drift_rollback_check_after_step(drift_rollback_check *check, const drift_input *input,
                                     drift_error *error);
void drift_rollback_check_end(drift_rollback_check *check);

#endif
