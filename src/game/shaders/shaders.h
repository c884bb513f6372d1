// The shaders that components name. Each is loaded as it is first drawn, or fails once,
// until its file is edited.
#ifndef DRIFT_GAME_SHADERS_H
#define DRIFT_GAME_SHADERS_H

#include "game/game.h"

typedef struct drift_named_shader {
    const drift_watched_file *source, *compiled; // NULL for one that the game has added
    uint64_t stamp;                              // theirs, when it was tried
    drift_shader shader;                         // the last good one; or null
} drift_named_shader;

typedef struct drift_scene_shaders {
    DRIFT_ARRAY(drift_named_shader) named;
    drift_map by_name;
    DRIFT_ARRAY(drift_shader_code *)
    loaded; // old ones too, which a material may still have
} drift_scene_shaders;

// What an entity's shader gives its material. It has no padding.
typedef struct drift_shader_use {
    drift_shader shader;
    drift_vec4 values[DRIFT_SHADER_VALUES];
} drift_shader_use;

// Null if there is none that works.
drift_shader drift_shader_named(drift_game *game, drift_scene_shaders *shaders,
                                drift_renderer *renderer, drift_text file);
// False if the entity has no shader that works.
bool drift_shader_use_of(drift_game *game, drift_scene_shaders *shaders, drift_renderer *renderer,
                         drift_entity entity, drift_shader_use *use);
// For one that compiled, but that the GPU will not take. It is reported, and not used again.
void drift_shaders_give_up(drift_game *game, drift_scene_shaders *shaders, drift_renderer *renderer,
                           drift_shader shader, const drift_error *cause);
// After the materials.
void drift_shaders_release(drift_game *game, drift_scene_shaders *shaders,
                           drift_renderer *renderer);

#endif
