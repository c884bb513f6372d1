// Scene files: reading them, and the prefabs that they name, into a game.
#ifndef DRIFT_GAME_SCENE_H
#define DRIFT_GAME_SCENE_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "drift/game.h"

enum {
    DRIFT_SCENE_VERSION = 1,
    DRIFT_MAX_PREFAB_DEPTH = 16,
    DRIFT_MAX_SCENE_ENTITIES = 1 << 22, // with every prefab's counted
};

// Starts with its arena's allocator; release the arena when done.
typedef struct drift_scene {
    drift_arena arena;
    const char *path;
    const drift_json *root;
    // Set once its prefabs have been read.
    const char *folder;     // its own, from the game's home
    const drift_json *list; // of its entities
    const drift_json *head; // the one of those that "root" names, or NULL
    uint32_t entity_count;  // that loading it makes, at most
    uint32_t depth;         // of the prefabs within it
    bool persists;          // its root is persistent
    bool ready;
    bool skimmed; // a model among its prefabs has not been read, so it cannot be placed
} drift_scene;

// What a game keeps from one load to the next.
typedef struct drift_scene_shelf {
    DRIFT_ARRAY(drift_scene *) prefabs;
    drift_map prefabs_by_name;
    drift_arena scratch;
    DRIFT_ARRAY(struct drift_scene_node) nodes;
    drift_map nodes_by_name;
} drift_scene_shelf;

// What an entity is to the copy of a prefab that it was made in, in play. One for each slot, in a
// game that takes edits.
typedef struct drift_copied_node {
    drift_entity root;
    uint32_t generation;       // the entity's own
    uint32_t node, node_count; // in the prefab's outline
} drift_copied_node;

// ---- file.c
bool drift_scene_open(drift_scene *scene, drift_game *game, const char *path, drift_error *error);
bool drift_scene_parse(drift_scene *scene, const char *path, const void *bytes, size_t size,
                       drift_error *error);
bool drift_scene_check_version(const drift_scene *scene, drift_error *error);
// Over those that `desc` has.
bool drift_scene_read_settings(const drift_scene *scene, drift_game_desc *desc, drift_error *error);

// Sets game->script_files from its description, and from the scene if that has been opened.
bool drift_scene_list_scripts(const drift_scene *scene, drift_game *game, drift_error *error);
// Adds what it names to game->sound_files.
bool drift_scene_find_sounds(const drift_scene *scene, drift_game *game, drift_error *error);

// ---- model_scene.c
// The text of a scene that has the model's nodes as its entities.
bool drift_model_scene_write(drift_game *game, drift_arena *arena, const char *path,
                             drift_bytes *text, drift_error *error);

// ---- prefabs.c
// Checks the scene's outline, and reads every prefab that it needs.
bool drift_scene_prepare(drift_scene *scene, drift_game *game, drift_error *error);
// `name` is a path from the game's home. It is read once.
const drift_scene *drift_prefab_find(drift_game *game, const char *name, drift_error *error);
// The same, but it may be only skimmed, and then lasts until it is found.
const drift_scene *drift_prefab_skim(drift_game *game, const char *name, drift_error *error);
// The "prefab" of an entity in a scene, as a string; or NULL.
const drift_json *drift_prefab_named_by(const drift_json *entity);
// `path` as the scene names it, from the game's home.
const char *drift_scene_path(drift_arena *arena, const drift_scene *scene, const char *path);
void drift_scene_shelf_release(drift_scene_shelf *shelf, const drift_allocator *allocator);

// ---- load.c
// Which entities take the place of a scene's own of the same name, and whether they move to it.
typedef struct drift_stand_ins {
    bool (*allows)(const drift_entities *entities, drift_entity entity);
    bool move;
} drift_stand_ins;
// Makes all the entities of a prepared scene, or none, and leaves its outline in
// game->scenes.nodes. `stand_ins` may be NULL.
bool drift_scene_place(const drift_scene *scene, drift_game *game, const drift_stand_ins *stand_ins,
                       drift_error *error);
void drift_scene_forget_outline(drift_game *game);
// As drift_game_spawn(), but it keeps the rotation and the scale that the prefab gives its root.
drift_entity drift_prefab_place(drift_game *game, const char *prefab, const char *name,
                                drift_dvec3 position, drift_error *error);
// Prepares it, places it and forgets its outline.
bool drift_scene_add_entities(drift_scene *scene, drift_game *game, drift_error *error);

// ---- copies.c
void drift_copies_start(drift_game *game);
// Takes game->scenes.nodes as a copy that has been placed.
void drift_copies_note_outline(drift_game *game);

// ---- json_schema.c
// A JSON Schema of the scene files that the game reads, and of its drift.json.
void drift_scene_write_json_schema(drift_buffer *buffer, const drift_game *game);

#endif
