// drift/saving.h: a game in a file, as a checkpoint or as a player's save.
//
// A checkpoint is the whole simulation, and continues bit for bit on any machine. A player save is
// small JSON, which holds only what has happened to the entities that have `persistent`, so that it
// still makes sense after the game has been patched.
//
// Both name their fields. A new field takes its default, a removed one is dropped, and a changed
// type needs the game's `migrate`. A file that is refused leaves the game as it was, and a write
// that fails leaves the file as it was. All happen between ticks, but for writing a save in a game
// that has only ever had its first scene.
#ifndef DRIFT_SAVING_H
#define DRIFT_SAVING_H

#include "drift/game.h"
#include "drift/storage.h"

DRIFT_BEGIN_DECLARATIONS

// Goes back to just after `start`.
bool drift_game_restart(drift_game *game, drift_error *error);

bool drift_checkpoint_save(drift_game *game, const char *path, drift_error *error);
bool drift_checkpoint_load(drift_game *game, const char *path, drift_error *error);
// The same, in memory. `name` is for messages.
drift_data drift_checkpoint_write(drift_game *game, drift_error *error);
bool drift_checkpoint_read(drift_game *game, const char *name, const void *bytes, size_t size,
                           drift_error *error);

typedef enum drift_save_policy {
    DRIFT_SAVE_ACCEPT_PATCHES,
    // Refuses it if the game's version, or a scene, prefab or model that it starts with, differs.
    DRIFT_SAVE_REFUSE_PATCHES,
} drift_save_policy;

// Loading restarts the game, and then applies the save. A slot that holds nothing is refused.
bool drift_save_store(drift_game *game, drift_store *store, const char *slot, drift_error *error);
bool drift_save_load(drift_game *game, drift_store *store, const char *slot,
                     drift_save_policy policy, drift_error *error);
// The same, in memory.
drift_data drift_save_write(drift_game *game, drift_error *error);
bool drift_save_read(drift_game *game, const char *name, const void *bytes, size_t size,
                     drift_save_policy policy, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
