// drift/scripting.h: scripts in a game.
//
//     drift_game_desc desc = drift_game_defaults();
//     desc.scripting = drift_scripting_defaults(); // now its scene may name "scripts"
//
// Their components are the game's own. Once the scene is loaded, each file's function or task
// called `start` runs, if it takes nothing or the World; a fault in one is reported, as in a
// system. In each tick their systems and tasks run after physics.
#ifndef DRIFT_SCRIPTING_H
#define DRIFT_SCRIPTING_H

#include "drift/script.h"

DRIFT_BEGIN_DECLARATIONS

struct drift_game;
struct drift_module;

// All zero is a game with no scripts, which links none of their code.
typedef struct drift_scripting {
    // Beside those that the scene names, and from its folder; ended by NULL.
    const char *const *files;
    const drift_program *program; // in place of all those
    // As in drift_scripts_desc, but the first two add to the engine's. A host function's `host` is
    // the drift_game.
    const drift_script_library *const *libraries;
    const drift_script_service *services;
    uint32_t service_count;
    uint64_t budget;
    uint32_t memory;
    struct drift_store
        *store; // for drift/persistence, and yours to destroy; NULL is the game's own folder
    struct drift_script_debugger *debugger;
    // The rest is set by the two functions below, and by drift_main().
    struct drift_game *predecessor; // which watches each file that this one looks for as it starts
    const struct drift_module *module;
    const struct drift_editing *editing;
    drift_program *(*compile)(const drift_program_desc *desc, drift_error *error);
} drift_scripting;

drift_scripting drift_scripting_defaults(void);
// For one that `drift script build` has made into C. It links no compiler.
drift_scripting drift_scripting_compiled(const drift_program *program);

// drift_program_defaults(), with the libraries and components of drift_game_defaults().
drift_program_desc drift_game_program_defaults(void);

// NULL if the game has none.
drift_scripts *drift_game_scripts(const struct drift_game *game);
// Between ticks, takes in every script, scene, prefab, model, panorama and data file that has
// changed since it was read, as drift_main() does in a window. What is refused is as it was. No
// `start` runs again.
bool drift_game_reload(struct drift_game *game, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
