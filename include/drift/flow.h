// drift/flow.h: a game's folder, its scenes from one to the next, its pace and its save slots.
//
//     drift_game_desc desc = drift_game_defaults();
//     desc.flow = &drift_flow_module; // a game that can have scripts has it already
//     desc.scene = "my-game";         // a folder that holds drift.json, or a scene file
//
// A scene is named by its path from the game's folder, and cannot lie outside that. Which scenes
// are loaded is part of the state, so it rewinds, and is saved and replayed. Pace and slots are
// not: they belong to this run on this machine.
#ifndef DRIFT_FLOW_H
#define DRIFT_FLOW_H

#include "drift/game.h"
#include "drift/storage.h"

DRIFT_BEGIN_DECLARATIONS

extern const drift_module drift_flow_module;

enum {
    DRIFT_MAX_LAYERS = 32,
    DRIFT_MAX_LOADED_SCENES = 256, // and as many that are asked for in one tick
    DRIFT_MAX_TIME_SCALE = 16,
};

// The bit of a layer that drift.json names. An unknown name gives 0, and is refused with the
// nearest.
uint32_t drift_game_layer(const drift_game *game, const char *name, drift_error *error);

// ---- Scenes

// A component with no fields. Its entity, with all its children, outlives its scene. If a later
// scene has an entity of the same name, that is left out with its children, and the kept one
// stands in for it; in a change or a restart it also moves to where the scene put it, and stops.
extern const drift_schema drift_kept_schema;

typedef enum drift_scene_deed {
    DRIFT_SCENE_CHANGE,  // destroys every entity that is not kept, and loads the scene
    DRIFT_SCENE_ADD,     // beside what there is; one that is loaded already is left as it is
    DRIFT_SCENE_UNLOAD,  // destroys what an added scene made, unless it is kept
    DRIFT_SCENE_RESTART, // changes to the present scene, and takes no name
} drift_scene_deed;

// It is done as the next tick begins, in the order of asking. A file that is missing or is no scene
// is refused here. Any other fault is reported then, and the game runs on as it was. In a system,
// it must run alone; from `frame`, send the command below.
bool drift_game_ask_for_scene(drift_game *game, drift_scene_deed deed, const char *scene,
                              drift_error *error);
typedef struct drift_scene_request {
    drift_scene_deed deed;
    const char *scene;
} drift_scene_request;
extern const drift_schema drift_scene_request_schema;

// At 0 the present scene, which is empty if there is none; then those that were added; and then
// NULL. It lasts until the next tick, load or rewind.
const char *drift_game_scene(const drift_game *game, uint32_t index);
// From 0 to 1 while a window waits for a scene's models, and else 1.
float drift_game_loading(const drift_game *game);

// ---- Pace: how many ticks drift_main() runs in a second. A headless run ignores it.

// Drawing goes on, the mouse is freed, and what is pressed meanwhile never reaches a tick.
void drift_game_set_paused(drift_game *game, bool paused);
bool drift_game_paused(const drift_game *game);
// 1 at first. From 0 to DRIFT_MAX_TIME_SCALE.
bool drift_game_set_time_scale(drift_game *game, float scale, drift_error *error);
float drift_game_time_scale(const drift_game *game);

// ---- Save slots: player saves, in the drift_data_folder() of the game's `id`

typedef enum drift_slot_deed {
    DRIFT_SLOT_SAVE,
    DRIFT_SLOT_LOAD,
    DRIFT_SLOT_ERASE,
} drift_slot_deed;

// It is done by the next drift_game_attend_to_slots(), and not at all if a tick asks that is being
// played again. `slot` is a store's key, and never a path.
bool drift_game_ask_for_slot(drift_game *game, drift_slot_deed deed, const char *slot,
                             drift_error *error);
// Likewise, for drift_game_restart(): a new game, as if an empty save were loaded.
bool drift_game_ask_for_restart(drift_game *game, drift_error *error);
// Between ticks, as drift_main() does. What fails is reported, and changes nothing.
void drift_game_attend_to_slots(drift_game *game);
// Why the last of those failed; empty if it did not.
const char *drift_game_slot_failure(const drift_game *game);
// The slots that hold a save, in the order of their bytes, once what has been asked for is done.
// They last until the next call on its slots. They are no part of the state, so a tick must not act
// on them.
drift_store_keys drift_game_slots(drift_game *game);
// In place of the game's own folder. The game takes the store.
void drift_game_keep_slots_in(drift_game *game, drift_store *store);

DRIFT_END_DECLARATIONS
#endif
