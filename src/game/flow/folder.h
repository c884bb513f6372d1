// A game's folder, and the drift.json that describes it.
#ifndef DRIFT_GAME_FOLDER_H
#define DRIFT_GAME_FOLDER_H

#include "base/schema.h"
#include "drift/flow.h"
#include "game/game.h"

#define DRIFT_MANIFEST "drift.json"

// Starts as the arena that its texts and lists are to live in, and the description to amend.
typedef struct drift_manifest {
    drift_arena *arena;
    drift_game_desc *desc;
    const char *path;
    const drift_json *root;
    const drift_json *scene;
    const char *sounds;        // NULL if it names none
    const char *const *layers; // ended by NULL
    drift_input_settings input;
} drift_manifest;

// ---- manifest.c
// It opens no other file.
bool drift_manifest_parse(drift_manifest *manifest, const char *path, const void *bytes,
                          size_t size, drift_error *error);

// ---- manifest_actions.c
bool drift_manifest_read_actions(const drift_manifest *manifest, const drift_json *actions,
                                 drift_error *error);

// ---- folder.c
// The nearest drift.json above a file, by way of its path, and the file's `name` from there; or
// NULL.
const char *drift_manifest_above(drift_arena *arena, const char *path, const char **name);
// If the game's `scene` is a folder, its drift.json or a scene within it, makes the game what that
// describes.
bool drift_folder_open(drift_game *game, drift_error *error);
// Refuses a name, from the game's home, that is no file, with the nearest that is.
bool drift_game_require_file(drift_game *game, const char *name, drift_error *error);

#endif
