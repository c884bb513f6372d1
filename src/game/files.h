// The text files that a game has read. One that can be edited as it runs keeps each as it was, so
// that an edit can be told from what it replaces, and a replay can hold both.
#ifndef DRIFT_GAME_FILES_H
#define DRIFT_GAME_FILES_H

#include "base/array.h"
#include "base/file.h"
#include "drift/game.h"
#include "game/watched.h"

enum {
    DRIFT_LARGEST_KEPT_FILE = 16 << 20 // bytes; a larger one is read from the disk each time
};

typedef struct drift_file_edition {
    char *name;       // from the game's home; the bytes are in the same block
    drift_bytes text; // no data, if it could not be read
    uint32_t edition; // the first that has it
} drift_file_edition;

typedef struct drift_files {
    DRIFT_ARRAY(drift_file_edition) all; // those of one name are in the order of their editions
    uint32_t edition;                    // that the game reads; each edit that it takes adds one
} drift_files;

// As drift_file_read_up_to(), of a path that leads from the game's home.
bool drift_game_read_file(drift_game *game, drift_arena *arena, const char *path, size_t limit,
                          drift_bytes *bytes, drift_error *error);
// The same as it is now, whatever the game has kept. For both, a model's text is its prefab.
bool drift_game_read_afresh(drift_game *game, drift_arena *arena, const char *path, size_t limit,
                            drift_bytes *bytes, drift_error *error);
// Likewise, as drift_file_exists().
bool drift_game_has_file(drift_game *game, const char *path);
// As the game has it now; or NULL. It lasts until the next is added.
const drift_file_edition *drift_files_find(const drift_game *game, const char *name);
// Both are copied.
void drift_files_add(drift_game *game, const char *name, drift_bytes text, uint32_t edition);
// Has a reload notice when that file changes. `name` is from the game's home.
const drift_watched_file *drift_watch_file(drift_game *game, const char *name);
// Adds to game->sound_files, unless it is there.
void drift_game_name_sounds(drift_game *game, const char *name);
// Forgets those of that edition and later.
void drift_files_drop(drift_game *game, uint32_t edition);

#endif
