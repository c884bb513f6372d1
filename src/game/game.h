// A game's own data, and what a module gives it.
#ifndef DRIFT_GAME_PRIVATE_H
#define DRIFT_GAME_PRIVATE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/state.h"
#include "drift/game.h"
#include "game/camera/camera.h"
#include "game/commands.h"
#include "game/files.h"
#include "game/input/input.h"
#include "game/scenes/scene.h"
#include "game/watched.h"
#include "sim/entities/loading.h"

// What the modules add to a picture.
typedef struct drift_game_drawing {
    const drift_game_frame *frame;
    drift_environment environment;
} drift_game_drawing;

typedef bool drift_module_loader(drift_game *game, void *data, drift_entity entity,
                                 drift_error *error);

typedef enum drift_interval {
    DRIFT_INTERVAL_BEFORE_TICK, // which cannot wait
    DRIFT_INTERVAL_IN_WINDOW,   // where the next tick can wait, while frames are drawn
    DRIFT_INTERVAL_LAST,        // no tick follows
    DRIFT_INTERVAL_REPLACED,    // by a replay or a checkpoint, so what `start` asked for is void
} drift_interval;

// Each function may be NULL. `data` starts as `size` zeroed bytes.
struct drift_module {
    const drift_schema *const *components; // ended by NULL
    const drift_command_type *commands;
    uint32_t command_count;
    // How the names of its state's arrays start, ended by NULL. If a checkpoint's are of another
    // layout they are dropped, and `resume` makes them again from the components.
    const char *const *internals;
    // If it cannot, what they hold, such as "scripts". Such a checkpoint is then refused, and one
    // that has none of them is loaded with a warning.
    const char *irreplaceable;
    size_t size;
    const drift_module *flow; // that a game has by having these scripts
    // Of a game's `flow`, before all else. It may amend the description, and set the home.
    bool (*open)(drift_game *game, drift_error *error);
    bool (*start)(drift_game *game, void *data, drift_error *error);
    void (*stop)(drift_game *game, void *data);
    // Takes in an entity that a scene has just given its components, so that a fault is refused
    // with its place in the file.
    drift_module_loader *load;
    // The same, once every entity of the scene has been loaded: for what refers to others.
    drift_module_loader *connect;
    // Once the first scene is loaded, and before the game's own `start`.
    bool (*begin)(drift_game *game, void *data, drift_error *error);
    // After a checkpoint has been loaded, and before it catches up.
    bool (*resume)(drift_game *game, void *data, drift_error *error);
    // Catches up with what the game's own code has done to the components. With no `error`, it
    // reports what it refuses.
    bool (*catch_up)(drift_game *game, void *data, drift_error *error);
    // Of a game's `flow`: before the tick's commands.
    void (*begin_tick)(drift_game *game, void *data);
    // Likewise, after them.
    void (*after_commands)(drift_game *game, void *data);
    // Likewise, for drift_main(). False while the next tick must wait.
    bool (*between_ticks)(drift_game *game, void *data, drift_interval interval);
    void (*scene_started)(drift_game *game, void *data, const drift_scene_start *scene);
    void (*tick)(drift_game *game, void *data);
    bool (*draw)(drift_game *game, void *data, drift_game_drawing *drawing, drift_error *error);
    void (*forget_renderer)(drift_game *game, void *data);
    // That one of game->models has been read again, and so have its pieces.
    void (*model_changed)(drift_game *game, void *data, uint32_t model);
    // Likewise, for one that is about to be freed. It must not change the state.
    void (*forget_model)(drift_game *game, void *data, uint32_t model);
    // Once a scene or a data file has been edited. If it refuses, the edit is taken back.
    bool (*take_edit)(drift_game *game, void *data, drift_error *error);
    // The share of `reach` that a ball can go before the scenery stops it.
    float (*clearance)(void *data, drift_dvec3 start, drift_vec3 reach, float radius);
};

typedef enum drift_edits {
    DRIFT_EDITS_NONE,
    DRIFT_EDITS_CONTENT,
    DRIFT_EDITS_MANIFEST, // which only a new game can take in
} drift_edits;

// Zeroed to start with. Release its arena.
typedef struct drift_watcher {
    drift_arena arena;
    uint64_t seen, taken; // stamps of all the files
    double seconds_left;
} drift_watcher;

// A game reaches editing/ only through this, so that one which has no need of it links none.
struct drift_problems;
typedef struct drift_editing {
    drift_edits (*watch)(drift_game *game, drift_watcher *watcher, double seconds);
    bool (*reload)(drift_game *game, drift_error *error);
    // For a replay: runs as that edition of game->files has it. A checkpoint must follow.
    bool (*adopt)(drift_game *game, uint32_t edition, drift_error *error);
    void (*hear)(void *problems, drift_log_level level, const char *message);
    void (*show)(const struct drift_problems *problems, const drift_game_frame *frame);
} drift_editing;
extern const drift_editing drift_live_editing;

// What the rest of a game asks of its physics, without linking any.
typedef struct drift_footing {
    // How it moves by itself. Only a character is ever off the ground.
    drift_vec3 (*velocity)(drift_game *game, drift_entity entity, bool *grounded);
    // What a foot of that entity would meet.
    bool (*find_ground)(drift_game *game, drift_entity entity, drift_cast cast, drift_hit *hit);
    // From 0 to 1, of what lies between a sound and its listener. It changes nothing.
    float (*occlusion)(const drift_game *game, drift_cast cast, drift_entity source,
                       drift_entity listener);
} drift_footing;

typedef struct drift_game_hearing {
    const drift_view *view; // NULL leaves the listener where the last one put it
    float seconds, blend;   // as a frame's
    bool paused;
} drift_game_hearing;

// A definition of the JSON Schema: a schema, with further properties that each end in a comma.
typedef struct drift_described_part {
    const char *name;
    const drift_schema *schema;
    const char *more;
} drift_described_part;

// Likewise, of its sound.
struct drift_sounds;
typedef struct drift_ears {
    void (*begin_tick)(struct drift_sounds *sounds);
    void (*begin_command)(struct drift_sounds *sounds);
    void (*undo_command)(struct drift_sounds *sounds);
    // For a scene to come, whose placing reports any fault.
    double (*preload)(struct drift_sounds *sounds, const char *file, bool ambisonic);
    // What nothing names any more is to be freed.
    void (*plan_sweep)(struct drift_sounds *sounds);
    // False while a hearing would do nothing.
    bool (*listens)(const drift_game *game);
    void (*hear)(drift_game *game, const drift_game_hearing *hearing);
    // Of a game that is heard offline. While it has no mixer, they are left as they are.
    void (*render)(drift_game *game, float *values, uint32_t frames);
    // Of a sounds file: first its own properties alone, and last one with none.
    const drift_described_part *parts;
} drift_ears;

enum {
    DRIFT_MAX_SOUNDS_FILES = 3 // the description's, drift.json's and the first scene's
};

// Likewise, of its animation.
typedef struct drift_posing {
    const drift_schema *crowd;
    bool (*is_figure)(const drift_game *game, drift_entity entity);
    // For a picture, and until the next call. NULL unless it is a figure.
    const drift_model_pose *(*pose)(drift_game *game, drift_entity entity, float blend);
} drift_posing;

// Every game has these.
extern const drift_module drift_places_module, drift_persistence_module;

typedef struct drift_joined_module {
    const drift_module *module;
    void *data;
} drift_joined_module;

typedef struct drift_named_model {
    const char *name;
    const drift_model *model; // NULL if it could not be read, or has been freed until it is wanted
    drift_error *failure;
    bool kept;                       // until the game ends, since something may point into it
    uint64_t hash;                   // of one that the game started with, once it has been freed
    bool added;                      // by the game, and not read from a file
    uint32_t version;                // how often it has been read again
    drift_asset asset;               // null for a piece of another
    struct drift_pieces *pieces;     // NULL until one is wanted
    uint32_t whole;                  // that other, which comes earlier; or DRIFT_NONE
    const struct drift_piece *piece; // among that one's
} drift_named_model;

typedef struct drift_past_transform {
    uint32_t generation;
    uint64_t tick;
    drift_transform transform;
} drift_past_transform;

// What rollbacks have done on this machine.
typedef struct drift_rewinds {
    uint64_t count, ticks_played_again;
    uint64_t next_tick;       // that would follow the last, with no rewind between
    uint64_t depth, earliest; // of the ticks that drift_main() keeps; a depth of 0 is none
} drift_rewinds;

struct drift_game {
    drift_game_desc desc;
    drift_arena arena;
    drift_state *state;
    drift_entities *entities;
    drift_state_array *ticks;  // one count
    drift_state_array *inputs; // drift_actions: the current tick's, and the one before
    drift_state_array *copies; // drift_copied_node
    DRIFT_ARRAY(drift_joined_module) modules;
    struct drift_game_physics
        *physics;                 // that module's data, which scripts want very often; or NULL
    const drift_footing *footing; // may be NULL
    const drift_posing *posing;   // likewise
    const drift_ears *ears;       // likewise
    struct drift_sounds *sounds;  // likewise
    drift_action actions[DRIFT_MAX_ACTIONS]; // as the player has bound them
    uint32_t action_count;
    const char *home;          // the file that paths are relative to
    const char *first_scene;   // from there; empty if there is none
    const char *const *layers; // their names, ended by NULL; or NULL
    drift_map paths_within;    // those that drift_game_check_path() has passed
    const char **script_files; // from there, and once compiled their imports too; ended by NULL
    const char *const *named_scripts; // likewise, without those that are only imported
    const char *sound_files[DRIFT_MAX_SOUNDS_FILES]; // from there
    uint32_t sound_file_count;
    drift_assets *assets; // NULL until it is wanted
    DRIFT_ARRAY(drift_named_model) models;
    drift_map models_by_name;
    bool models_changed; // since they were last all uploaded
    drift_schedule *schedule;
    drift_commands commands;
    drift_scene_shelf scenes;
    drift_files files;
    drift_snapshot *blank; // with the modules started, and no entities
    drift_snapshot *start; // NULL until the game has been created
    drift_snapshot *undo;  // from before a command or a load
    drift_data old_start;  // a checkpoint that stands in for `start`, after a reload
    uint32_t reloads;      // of its scripts
    uint64_t scenes_hash;  // of those that it started with
    uint32_t starting_models;
    bool started, stepping, quitting;
    bool placing_scene;            // so the models that are read now may go when it does
    bool start_faulted;            // a script's, so that any edit starts the game again
    bool repeated, silent;         // as the input of the tick that is running has them
    atomic_bool *warned_of_action; // apart, so that reading an action can leave the game const
    bool players_held; // within a tick, until the cinema module's turn: actions read as none
    bool replaying;    // drift_main() plays a replay
    drift_rewinds rewinds;
    bool paused;
    float time_scale;
    drift_local_input local;

    // For pictures only.
    drift_render_settings base_render; // which each scene's own amend
    uint32_t view_cuts;                // counts changes of the scene or of its render settings
    drift_watched_file *watched_files; // profiles, grades, shaders and sounds; reloads restamp them
    const struct drift_added_shader *shaders;
    drift_live_input live;
    const struct drift_problems *problems; // to show over all else; may be NULL
    const drift_renderer *renderer;        // that has drawn it; or NULL
    bool drawn, defer_images;
    bool scene_has_gone;                    // and its images have not yet been looked at
    bool assets_updated;                    // since the last picture
    float density;                          // of the display; 0 if there is none
    drift_bounds framed;                    // by the view of a game that has no camera
    DRIFT_ARRAY(drift_past_transform) past; // by slot
    drift_cameras cameras;
};

// With `defer_images`, its first models' pictures are left for updates of its assets to decode.
drift_game *drift_game_start(const drift_game_desc *desc, bool defer_images, drift_error *error);
// NULL if the game does not have that module.
void *drift_game_module_data(const drift_game *game, const drift_module *module);
// With no `error`, what is refused is reported.
bool drift_game_catch_up(drift_game *game, drift_error *error);
// False while the next tick must wait.
bool drift_game_between_ticks(drift_game *game, drift_interval interval);
// Refuses within a tick, or before the game has been created. `deed` is such as "load a save".
bool drift_game_check_between_ticks(const drift_game *game, const char *deed, drift_error *error);

// ---- paths.c
// For each path that a script gives: refuses one that is absolute, climbs out of the game's folder,
// or leaves it by a link. The file need not exist.
bool drift_game_check_path(drift_game *game, const char *name, drift_error *error);

// Whether a map's "file" is a camera's texture, whose name follows the first letter.
static inline bool drift_names_feed(const char *name)
{
    return *name == '@';
}

// ---- saving/restart.c
// Before a reload, which may leave the snapshot of the start with no meaning.
bool drift_game_keep_start(drift_game *game, drift_error *error);

// ---- actions.c
bool drift_actions_start(drift_game *game, drift_error *error);
// Of the engine's own; DRIFT_NONE if it is none of those.
uint32_t drift_built_in_action(const char *name);
// DRIFT_NONE for an unknown name, and the first of those is reported.
uint32_t drift_action_or_warning(const drift_game *game, const char *name);
// As the simulation last saw them; those of the tick before follow.
const drift_actions *drift_actions_current(const drift_game *game);
// Moves each action's values from its number in a file to today's.
void drift_actions_renumber(drift_game *game, const uint32_t numbers[DRIFT_MAX_ACTIONS]);
void drift_actions_advance(drift_game *game, const drift_input *input);
drift_vec2 drift_action_value(const drift_game *game, uint32_t player, uint32_t action);
bool drift_action_pressed(const drift_game *game, uint32_t player, uint32_t action);
bool drift_action_consume(drift_game *game, uint32_t player, uint32_t action);

// ---- models.c and model_changes.c
// The index in game->models, reading the file if need be; DRIFT_NONE if it cannot be read.
uint32_t drift_models_find(drift_game *game, const char *name, drift_error *error);
// Likewise; or NULL.
const struct drift_pieces *drift_models_pieces(drift_game *game, const char *name,
                                               drift_error *error);
// The index of the model that this is a piece of, or of itself.
uint32_t drift_models_whole(const drift_game *game, uint32_t index);
// Likewise; or DRIFT_NONE if nothing has named it.
uint32_t drift_models_whole_named(const drift_game *game, const char *name);
// Whether a scene has read it, and it has since been freed.
bool drift_models_has_freed(const drift_game *game, const char *name);
// Frees a whole one with its pieces, unless it is kept or held. What names it reads it again.
void drift_models_free(drift_game *game, uint32_t index);
// Of the shapes of those that the game started with.
uint64_t drift_models_hash(const drift_game *game);
// Of the images that were left to be decoded; from 0 to 1.
float drift_models_progress(const drift_game *game);
// Its own, and every other that it has named. NULL if it has none.
const drift_watched_file *drift_models_files(const drift_game *game, uint32_t index);
// Reads again those whose files have changed. One that cannot be read stays as it was.
bool drift_models_reload(drift_game *game, drift_error *error);
// After that, and the scenes' edits: what still names a node that has gone now fails.
void drift_models_end_reload(drift_game *game);
// 0 until it has been read again.
uint32_t drift_models_version(const drift_game *game, const char *name);
bool drift_models_has_added(const drift_game *game, const char *name);
void drift_models_release(drift_game *game);

// ---- shown.c
void drift_remember_transforms(drift_game *game);
// Until the next tick, shows everything where it now is.
void drift_forget_transforms(drift_game *game);
// The same for an entity, which may be null, and all below it.
void drift_forget_family_transforms(drift_game *game, drift_entity entity);
drift_transform drift_transform_blend(const drift_transform *from, const drift_transform *to,
                                      float blend);
drift_affine drift_transform_to_affine(const drift_transform *transform);

#endif
