// Looks for edits by asking when each file was last written, which works on every system.
#include "game/app/problems.h"
#include "game/editing/editing.h"

#define LEAST_SECONDS 0.02    // between looks
#define SECONDS_A_FILE 0.0002 // more, so that many files take a small share of the time

static uint64_t stamp_of(const drift_game *game, drift_arena *arena, const char *name)
{
    return drift_file_stamp(drift_path_beside(arena, game->home, name));
}

static uint64_t stamp_all(const drift_game *game, drift_arena *arena)
{
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < game->files.all.count; ++i) {
        const drift_file_edition *file = &game->files.all.items[i];
        stamp += file->edition == 0 ? stamp_of(game, arena, file->name) : 0;
    }
    for (uint32_t i = 0; i < game->models.count; ++i) {
        stamp +=
            game->models.items[i].added ? 0 : stamp_of(game, arena, game->models.items[i].name);
    }
    drift_arena_reset(arena);
    return stamp;
}

// An edit counts once two looks agree, since an editor may empty a file before it fills it.
drift_edits drift_watch_files(drift_game *game, drift_watcher *watcher, double seconds)
{
    watcher->seconds_left -= seconds;
    if (watcher->seconds_left > 0) {
        return DRIFT_EDITS_NONE;
    }
    watcher->arena.allocator = game->desc.allocator;
    const uint64_t stamp = stamp_all(game, &watcher->arena);
    const bool settled = stamp == watcher->seen;
    const bool changed = settled && stamp != watcher->taken;
    watcher->seconds_left =
        settled ? LEAST_SECONDS + SECONDS_A_FILE * (game->files.all.count + game->models.count) : 0;
    watcher->seen = stamp;
    watcher->taken = settled ? stamp : watcher->taken;
    return !changed                    ? DRIFT_EDITS_NONE
           : drift_start_changed(game) ? DRIFT_EDITS_MANIFEST
                                       : DRIFT_EDITS_CONTENT;
}

const drift_editing drift_live_editing = {drift_watch_files, drift_game_reload, drift_adopt_edition,
                                          drift_problems_hear, drift_problems_draw};
