// Edits of a game's files, taken in while it runs.
#ifndef DRIFT_GAME_EDITING_H
#define DRIFT_GAME_EDITING_H

#include "game/flow/flow.h"

// One thing that a scene says of an entity. A component with no field stands for having it.
typedef struct drift_scene_fact {
    uint64_t subject, value; // hashes: of the component and the field, and of the JSON
} drift_scene_fact;

typedef struct drift_noted_node {
    uint64_t name, json; // hashes; no name is 0
    uint32_t scope;      // as a drift_scene_node's
    uint32_t first_fact, fact_count;
    uint64_t facts; // all of them, hashed
    bool unwanted;  // an override removes it
} drift_noted_node;

// What a scene file said, with its prefabs unfolded.
typedef struct drift_scene_note {
    DRIFT_ARRAY(drift_noted_node) nodes;
    DRIFT_ARRAY(drift_scene_fact) facts;
} drift_scene_note;

// ---- notes.c
// Of game->scenes.nodes.
void drift_note_outline(drift_game *game, drift_scene_note *note);
void drift_note_release(const drift_game *game, drift_scene_note *note);
uint64_t drift_fact_subject(const char *component, const char *field);
// 0 if nothing is said of it.
uint64_t drift_noted_value(const drift_scene_note *note, uint32_t node, uint64_t subject);
// For each node of `after`, the one of `before` that it is an edit of, or DRIFT_NONE. In `arena`.
const uint32_t *drift_notes_match(drift_arena *arena, const drift_scene_note *before,
                                  const drift_scene_note *after);

// ---- merge.c
// Does to a loaded scene's entities what has been done to its file. A refusal may leave it half
// done.
bool drift_scene_merge(drift_game *game, uint32_t scene, const drift_scene_note *before,
                       drift_error *error);

// The same for a copy of a prefab, whose entities are `made`.
bool drift_copy_merge(drift_game *game, const drift_scene *prefab, const drift_scene_note *before,
                      const drift_made_entity *made, drift_error *error);

// ---- copies.c: the prefabs that have been placed in play
typedef struct drift_noted_prefab {
    const char *name;
    drift_scene_note before;
    const drift_scene *prefab; // as it now is, if it has been edited
} drift_noted_prefab;

// Starts with its allocators.
typedef struct drift_prefab_notes {
    drift_arena arena;
    DRIFT_ARRAY(drift_noted_prefab) prefabs;
    drift_map by_name;
} drift_prefab_notes;

// Before the edit: adds each that the state has a copy of.
void drift_note_copied_prefabs(drift_game *game, drift_prefab_notes *notes);
// After it. A refusal may leave it half done.
bool drift_merge_copies(drift_game *game, drift_prefab_notes *notes, drift_error *error);
void drift_prefab_notes_release(const drift_game *game, drift_prefab_notes *notes);

// ---- reload.c
// Whether its drift.json has, or its first scene's settings or scripts, or anything that may mend a
// `start` that faulted: only a new game takes those in.
bool drift_start_changed(drift_game *game);
bool drift_adopt_edition(drift_game *game, uint32_t edition, drift_error *error);

// ---- watch.c
drift_edits drift_watch_files(drift_game *game, drift_watcher *watcher, double seconds);

#endif
