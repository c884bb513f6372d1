// Going back to the start, which a reload of scripts may have left behind.
#include "game/game.h"
#include "game/saving/checkpoint.h"

bool drift_game_keep_start(drift_game *game, drift_error *error)
{
    if (!game->old_start.bytes) {
        drift_state_save(game->state, game->undo);
        drift_state_restore(game->state, game->start, NULL);
        game->old_start = drift_checkpoint_write(game, error);
        drift_state_restore(game->state, game->undo, NULL);
    }
    return game->old_start.bytes;
}

bool drift_game_restart(drift_game *game, drift_error *error)
{
    if (!drift_game_check_between_ticks(game, "restart", error)) {
        return false;
    }
    if (!game->old_start.bytes) {
        return drift_state_restore(game->state, game->start, error);
    }
    if (!drift_checkpoint_read(game, "the game's start, from before its scripts were reloaded",
                               game->old_start.bytes, game->old_start.size, error)) {
        return false;
    }
    drift_state_save(game->state, game->start);
    drift_data_release(&game->old_start);
    return true;
}
