// Scene files: reading them into a game, and writing entities as they would have them.
#ifndef DRIFT_GAME_SCENE_H
#define DRIFT_GAME_SCENE_H

#include "base/json.h"
#include "drift/game.h"

enum {
    DRIFT_SCENE_VERSION = 1
};

// Starts with its arena's allocator; release the arena when done.
typedef struct drift_scene {
    drift_arena arena;
    const char *path;
    const drift_json *root;
} drift_scene;

// `path` is a scene file, or a folder whose drift.json names one.
bool drift_scene_open(drift_scene *scene, const char *path, drift_error *error);
bool drift_scene_parse(drift_scene *scene, const char *path, const void *bytes, size_t size,
                       drift_error *error);
// Over those that `desc` has.
bool drift_scene_read_settings(const drift_scene *scene, drift_game_desc *desc, drift_error *error);
// All of them, or none.
bool drift_scene_add_entities(drift_scene *scene, drift_game *game, drift_error *error);

// {"transform": {...}, ...}
void drift_write_components(drift_buffer *buffer, drift_entities *entities, drift_entity entity);

#endif
