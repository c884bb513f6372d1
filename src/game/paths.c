// The paths that a script may give.
#include "base/system.h"
#include "game/game.h"

#include <string.h>

// A file that is not there is judged by the nearest folder above it that is.
static bool leaves_by_a_link(const drift_game *game, const char *name)
{
    drift_arena arena = {.allocator = game->desc.allocator};
    drift_buffer home = {.allocator = game->desc.allocator};
    drift_buffer real = {.allocator = game->desc.allocator};
    const char *folder = drift_path_beside(&arena, game->home, "./");
    char *path = drift_path_beside(&arena, folder, name);
    bool found = drift_system_real_path(path, &real);
    while (!found && strlen(path) >= strlen(folder)) {
        *strrchr(path, '/') = 0;
        found = drift_system_real_path(path, &real);
    }
    bool leaves = false;
    if (found && drift_system_real_path(folder, &home)) {
        drift_buffer_print(&home, "%s", home.bytes[home.size - 1] == '/' ? "" : "/");
        drift_buffer_print(&real, "/");
        leaves = strncmp(real.bytes, home.bytes, home.size) != 0;
    }
    drift_buffer_release(&real);
    drift_buffer_release(&home);
    drift_arena_release(&arena);
    return leaves;
}

bool drift_game_check_path(drift_game *game, const char *name, drift_error *error)
{
    // A prefab may be spawned in every tick, which should not ask the disk each time.
    if (drift_map_find(&game->paths_within, drift_hash_text(name), NULL)) {
        return true;
    }
    if (strlen(name) >= DRIFT_PATH_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "a path is over %d bytes, which is the limit",
                          DRIFT_PATH_SIZE - 1);
    }
    if (drift_path_climbs_out(name)) {
        return drift_fail(error, DRIFT_ERROR_FILE,
                          "\"%s\" is outside the game's folder; name a file from within it", name);
    }
    if (leaves_by_a_link(game, name)) {
        return drift_fail(error, DRIFT_ERROR_FILE,
                          "\"%s\" leaves the game's folder by a link; move the file in", name);
    }
    drift_map_set(&game->paths_within, drift_hash_text(name), 0);
    return true;
}
