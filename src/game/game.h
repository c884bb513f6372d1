// A game's own data, and what a module gives it.
#ifndef DRIFT_GAME_PRIVATE_H
#define DRIFT_GAME_PRIVATE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/state.h"
#include "drift/game.h"

// What the modules add to a picture.
typedef struct drift_game_drawing {
    const drift_game_frame *frame;
    drift_environment environment;
} drift_game_drawing;

// Each function may be NULL. `data` starts as `size` zeroed bytes.
struct drift_module {
    const drift_schema *const *components; // ended by NULL
    size_t size;
    bool (*start)(drift_game *game, void *data, drift_error *error);
    void (*stop)(drift_game *game, void *data);
    // Takes in an entity that a scene has just given its components, so that a fault is refused
    // with its place in the file.
    bool (*load)(drift_game *game, void *data, drift_entity entity, drift_error *error);
    // The same, once every entity of the scene has been loaded: for what refers to others.
    bool (*connect)(drift_game *game, void *data, drift_entity entity, drift_error *error);
    // Catches up with what the game's own code has done to the components.
    void (*catch_up)(drift_game *game, void *data);
    void (*tick)(drift_game *game, void *data);
    bool (*draw)(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error);
    // The share of `reach` that a ball can go before the scenery stops it.
    float (*clearance)(void *data, drift_dvec3 start, drift_vec3 reach, float radius);
};

typedef struct drift_joined_module {
    const drift_module *module;
    void *data;
} drift_joined_module;

typedef struct drift_named_model {
    const char *name;
    drift_model *model; // NULL if it could not be read
    drift_error *failure;
} drift_named_model;

typedef struct drift_past_transform {
    uint32_t generation;
    uint64_t tick;
    drift_transform transform;
} drift_past_transform;

struct drift_game {
    drift_game_desc desc;
    drift_arena arena;
    drift_state *state;
    drift_entities *entities;
    drift_state_array *ticks;  // one count
    drift_state_array *inputs; // the current tick's, and the one before
    DRIFT_ARRAY(drift_joined_module) modules;
    drift_action actions[DRIFT_MAX_ACTIONS];
    uint32_t action_count;
    const char *home; // the file that paths are relative to
    DRIFT_ARRAY(drift_named_model) models;
    drift_map models_by_name;
    bool started, quitting;
    bool *warned_of_action; // apart, so that reading an action can leave the game const

    // For pictures only.
    bool drawn;
    drift_bounds framed;                    // by the view of a game that has no camera
    DRIFT_ARRAY(drift_past_transform) past; // by slot
    float boom;                             // the share of a following camera's distance in use
};

// NULL if the game does not have that module.
void *drift_game_module_data(const drift_game *game, const drift_module *module);
void drift_game_catch_up(drift_game *game);

// ---- actions.c
bool drift_actions_start(drift_game *game, drift_error *error);
void drift_actions_advance(drift_game *game, const drift_input *input);
drift_vec2 drift_action_value(const drift_game *game, uint32_t player, uint32_t action);
bool drift_action_pressed(const drift_game *game, uint32_t player, uint32_t action);

// ---- models.c
// The index in game->models, reading the file if need be; DRIFT_NONE if it cannot be read.
uint32_t drift_models_find(drift_game *game, const char *name, drift_error *error);
void drift_models_release(drift_game *game);

// ---- transform.c
void drift_remember_transforms(drift_game *game);
drift_affine drift_transform_to_affine(const drift_transform *transform);

#endif
