// It is apart, so that a game of compiled scripts links no compiler.
#include "game/scripting/scripting.h"

bool drift_game_reload_scripts(drift_game *game, drift_error *error)
{
    drift_scripts *scripts = drift_game_scripts(game);
    if (!scripts || !game->named_scripts[0]) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the game names no scripts to reload");
    }
    drift_arena arena = {.allocator = game->desc.allocator};
    const drift_program_desc desc = drift_scripting_sources(game, drift_scripting_of(game), &arena);
    const bool reloaded = drift_scripts_reload(scripts, &desc, error);
    drift_arena_release(&arena);
    return reloaded;
}
