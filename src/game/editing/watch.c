// Looks for edits by asking when each file was last written, which works on every system.
#include "game/app/problems.h"
#include "game/assets/assets.h"
#include "game/editing/editing.h"

#define LEAST_SECONDS 0.02    // between looks
#define SECONDS_A_FILE 0.0002 // more, so that many files take a small share of the time

typedef struct look {
    uint64_t stamp;
    uint32_t count; // of files
} look;

static void look_at(look *all, const char *path)
{
    all->stamp += drift_file_stamp(path);
    all->count += 1;
}

static void look_at_list(look *all, const drift_watched_file *files)
{
    for (; files; files = files->next) {
        look_at(all, files->path);
    }
}

static look look_at_all(const drift_game *game, drift_arena *arena)
{
    look all = {0};
    for (uint32_t i = 0; i < game->files.all.count; ++i) {
        const drift_file_edition *file = &game->files.all.items[i];
        if (file->edition == 0) {
            look_at(&all, drift_path_beside(arena, game->home, file->name));
        }
    }
    for (uint32_t i = 0; i < game->models.count; ++i) {
        look_at_list(&all, drift_models_files(game, i));
    }
    uint32_t slot = 0;
    for (const drift_asset_entry *image; (image = drift_assets_next_image(game->assets, &slot));) {
        look_at_list(&all, image->content->files);
    }
    look_at_list(&all, game->watched_files);
    drift_arena_reset(arena);
    return all;
}

// An edit counts once two looks agree, since an editor may empty a file before it fills it.
drift_edits drift_watch_files(drift_game *game, drift_watcher *watcher, double seconds)
{
    watcher->seconds_left -= seconds;
    if (watcher->seconds_left > 0) {
        return DRIFT_EDITS_NONE;
    }
    watcher->arena.allocator = game->desc.allocator;
    const look all = look_at_all(game, &watcher->arena);
    const uint64_t stamp = all.stamp;
    const bool settled = stamp == watcher->seen;
    const bool changed = settled && stamp != watcher->taken;
    watcher->seconds_left = settled ? LEAST_SECONDS + SECONDS_A_FILE * all.count : 0;
    watcher->seen = stamp;
    watcher->taken = settled ? stamp : watcher->taken;
    return !changed                    ? DRIFT_EDITS_NONE
           : drift_start_changed(game) ? DRIFT_EDITS_MANIFEST
                                       : DRIFT_EDITS_CONTENT;
}

const drift_editing drift_live_editing = {drift_watch_files, drift_game_reload, drift_adopt_edition,
                                          drift_problems_hear, drift_problems_draw};
