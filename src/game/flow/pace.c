// Pausing and slowing, which only drift_main() acts on.
#include "drift/flow.h"
#include "game/game.h"

// A replay has not recorded what ended the pause.
void drift_game_set_paused(drift_game *game, bool paused)
{
    game->paused = game->repeated ? game->paused : paused;
}

bool drift_game_paused(const drift_game *game)
{
    return game->paused;
}

bool drift_game_set_time_scale(drift_game *game, float scale, drift_error *error)
{
    if (!(scale >= 0 && scale <= (float)DRIFT_MAX_TIME_SCALE)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the time scale is %g, but must be from 0 to %d", (double)scale,
                          DRIFT_MAX_TIME_SCALE);
    }
    game->time_scale = game->silent ? game->time_scale : scale;
    return true;
}

float drift_game_time_scale(const drift_game *game)
{
    return game->time_scale;
}
