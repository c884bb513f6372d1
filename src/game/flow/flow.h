// What the parts of a game's flow share.
#ifndef DRIFT_GAME_FLOW_PRIVATE_H
#define DRIFT_GAME_FLOW_PRIVATE_H

#include "game/flow/folder.h"

enum {
    DRIFT_SCENE_NAME_SIZE = 256
};

// Zeroes follow the text, to its end.
typedef struct drift_scene_name {
    char text[DRIFT_SCENE_NAME_SIZE];
} drift_scene_name;

typedef enum drift_scene_news {
    DRIFT_SCENE_ANNOUNCED,
    DRIFT_SCENE_FRESH,
    DRIFT_SCENE_RESTORED, // from a player save
} drift_scene_news;

typedef struct drift_loaded_scene {
    uint32_t made_count;
    uint32_t news;
} drift_loaded_scene;

// What one node of a scene's outline became. It may since have been destroyed.
typedef struct drift_made_entity {
    drift_entity entity;
    uint32_t stands_in; // 1 if it was kept from before, and took the place of the scene's own
} drift_made_entity;

typedef struct drift_asked_scene {
    drift_scene_name name;
    uint32_t deed;
} drift_asked_scene;

typedef struct drift_asked_slot {
    drift_slot_deed deed;
    char slot[DRIFT_STORE_MAX_KEY_SIZE + 1]; // empty for a restart, which is a load of nothing
} drift_asked_slot;

typedef struct drift_awaited_sound {
    const char *file;
    bool ambisonic;
} drift_awaited_sound;

// The models, images and sounds that are loaded while a tick waits.
typedef struct drift_preload {
    drift_arena arena;
    DRIFT_ARRAY(drift_asset) assets; // held until the next are planned
    DRIFT_ARRAY(drift_awaited_sound) sounds;
    uint32_t sounds_done;
    drift_map seen; // those, and scenes
    bool waiting;
    bool scene_has_gone; // and its models have not yet been looked at
    float share;
} drift_preload;

typedef struct drift_flow {
    drift_game *game;
    // These two are left out of the fingerprint, since they follow from the rest.
    drift_state_array *scenes; // drift_loaded_scene: the present one, and then those added
    drift_state_array *made;   // drift_made_entity, scene after scene
    // These are empty in a game that has only its first scene.
    drift_state_array *names; // of `scenes`; an empty one is the first scene, as the game began
    drift_state_array *trail; // the names of the scenes that have gone and left a kept entity
    drift_state_array *asked; // drift_asked_scene

    // The rest is no part of the state.
    drift_snapshot *undo;
    drift_render_settings first_render;
    drift_scene_name rendered; // whose settings the game has
    drift_preload preload;
    drift_store *store; // NULL until it is needed
    DRIFT_ARRAY(drift_asked_slot) asked_slots;
    DRIFT_ARRAY(const char *) slots;
    drift_error slot_failure;
} drift_flow;

// NULL if the game has none.
static inline drift_flow *drift_flow_of(const drift_game *game)
{
    return drift_game_module_data(game, game->desc.flow);
}
// The same, but refuses then.
drift_flow *drift_flow_require(const drift_game *game, drift_error *error);

// ---- ledger.c: which scenes are loaded, and what each made
void drift_ledger_start(drift_flow *flow);
// Refuses one that is too long. "./a\b.json" is "a/b.json".
bool drift_scene_name_make(drift_scene_name *name, const char *text, drift_error *error);
// Whether the present scene is the first, as the game began with it.
bool drift_ledger_has_first(const drift_flow *flow);
// DRIFT_NONE if it is not loaded.
uint32_t drift_ledger_find(const drift_flow *flow, const char *name);
// In the order of the scene's outline. There are none if the state is from an early checkpoint.
const drift_made_entity *drift_ledger_made(const drift_flow *flow, uint32_t scene, uint32_t *count);
// Replaces those, and returns the room for `count` new ones.
drift_made_entity *drift_ledger_remake(drift_flow *flow, uint32_t scene, uint32_t count);
void drift_ledger_append(drift_flow *flow, const drift_scene_name *name);
void drift_ledger_remove(drift_flow *flow, uint32_t scene);

// ---- changes.c
extern const char *const drift_scene_deed_names[];
// Whether it or one of its ancestors has `kept`.
bool drift_is_kept(const drift_entities *entities, drift_entity entity);
// Takes game->scenes.nodes as what that scene made.
bool drift_flow_note_outline(drift_flow *flow, uint32_t scene, drift_error *error);
// Read once, and only skimmed. Refuses what lies outside the game's folder.
const drift_scene *drift_flow_open_scene(drift_game *game, const char *name, drift_error *error);
// At once. A refusal may leave it half done.
bool drift_flow_do(drift_flow *flow, drift_scene_deed deed, const char *name, drift_error *error);
// Gives the game the present scene's render settings.
void drift_flow_follow_render(drift_flow *flow);

// ---- route.c: how a player save leads from the game's start to its scenes
// Whether the game has, or is about to have, more than the scene that it began with.
bool drift_route_is_needed(const drift_flow *flow);
void drift_route_write(drift_buffer *buffer, const drift_flow *flow);
// In a game that has just been restarted. `route` may be NULL. A refusal may leave it half done.
bool drift_route_follow(drift_game *game, const drift_json *route, const char *file,
                        drift_error *error);

// ---- preload.c
// Reads a little of what the scenes to come need. False while there is more.
bool drift_preload_step(drift_flow *flow);
// Frees the models that scenes have read, and that no mesh or collider names any more; and
// soon their sounds.
void drift_preload_sweep(drift_flow *flow);
void drift_preload_draw(const drift_flow *flow, const drift_game_frame *frame);
void drift_preload_release(drift_preload *preload);

// ---- slots.c
// Does what has been asked for, up to the first load unless `may_load`.
void drift_slots_attend(drift_flow *flow, bool may_load);
// The save that the next thing asked for would load; or NULL.
const char *drift_slots_next_load(drift_flow *flow);

#endif
