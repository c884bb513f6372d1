// drift/game.h: a whole game. It joins entities, physics and drawing, and runs them at a fixed
// rate.
//
//     int main(int argc, char **argv)
//     {
//         drift_game_desc desc = drift_game_defaults();
//         desc.scene = "level.json";
//         desc.tick = my_rules;
//         return drift_main(&desc, argc, argv);
//     }
//
// Keep everything that affects the game's future in components. Then it is in the fingerprint, and
// is saved and restored with the rest.
#ifndef DRIFT_GAME_H
#define DRIFT_GAME_H

#include "drift/actions.h"
#include "drift/assets.h"
#include "drift/components.h"
#include "drift/scripting.h"
#include "drift/surfaces.h"
#include "drift/systems.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_game drift_game;

// A system that joins a game with its components. A program links only those that it lists.
typedef struct drift_module drift_module;
extern const drift_module drift_physics_module;   // collider, body, joint and drift/movers.h
extern const drift_module drift_animation_module; // those of drift/animated.h; after drawing
extern const drift_module drift_drawing_module;   // mesh, material, light, probes, fog and the like

typedef struct drift_simulation_settings {
    uint32_t tick_rate; // 60 a second
    drift_vec3 gravity; // 9.81 m/s^2 downward
    bool sleep;         // true
    uint32_t substeps;  // 4
} drift_simulation_settings;
extern const drift_schema drift_simulation_settings_schema;

// One picture of a game.
typedef struct drift_game_frame {
    drift_renderer *renderer;
    uint32_t width, height; // in pixels
    bool off_screen;        // else it goes to the window, which must be that size
    drift_capture capture;
    float seconds;   // since the last picture
    float blend;     // from the tick before last (0) to the last (1)
    drift_view view; // the main one; its `cut` is every view's
    bool free_view;  // it is no camera's, so the other cameras on the screen are left out
    // If given, it replaces the game's own.
    const drift_environment *environment;
} drift_game_frame;

// A kind of command. Its schema's name is its own, and it may have STRING fields.
typedef struct drift_command_type {
    const drift_schema *schema;
    // `value` is the schema's struct. If this refuses, or physics refuses what it has made, all
    // that it did is undone.
    bool (*apply)(drift_game *game, uint32_t player, const void *value, drift_error *error);
} drift_command_type;

// A value in a save, checkpoint or replay that this version of the game has no place for. A
// component with no fields comes with the field "". Of an entity that the game no longer has, that
// it was destroyed comes as persistent.gone, and that it was the active place as place.active.
typedef struct drift_old_value {
    drift_entity entity;           // null if the game no longer has it
    const char *id;                // in a player save, the entity's; else its name
    const char *component, *field; // such as "mesh" and "capsule.radius"
    double numbers[4];             // of a number, a bool or a vector
    const char *text;              // of a text or an enum; else the value as JSON
    bool changed; // the field is still there with another type, so this must be taken
    bool taken;   // set by the migration; any other is dropped, with a warning
} drift_old_value;

typedef struct drift_scene_start {
    const char *name; // its path from the game's folder
    bool added;       // beside the present scene
    bool restored;    // by a player save, which has brought back what was persistent
} drift_scene_start;

// Where a game's sound goes; see drift/sounds.h.
typedef enum drift_hearing {
    DRIFT_HEARING_NONE, // files are only checked, and nothing is mixed
    DRIFT_HEARING_DEVICE,
    DRIFT_HEARING_MUTED,   // it is mixed, so the music has a position and kicks, but not played
    DRIFT_HEARING_OFFLINE, // you call drift_audio_render()
} drift_hearing;

// What the lists and texts point to must outlive the game. Each callback may be NULL.
typedef struct drift_game_desc {
    const char *title; // "Drift"
    // Saved files hold these two. Those of another id, or of a later version, are refused.
    const char *id;    // none; never change it
    uint32_t version;  // 0
    const char *scene; // a file to load before `start`; drift_main() also looks beside the program
    drift_simulation_settings settings;    // which the scene's own override
    drift_render_settings render;          // likewise
    const drift_module *const *modules;    // ended by NULL; all of them
    const drift_schema *const *components; // the game's own, ended by NULL
    const drift_action *actions;           // the game's own
    uint32_t action_count;
    const drift_system *systems; // they run after physics, and before `tick`
    uint32_t system_count;
    const drift_command_type *commands; // the game's own
    uint32_t command_count;
    drift_scripting scripting; // none
    const drift_module *flow;  // none, unless `scripting` is set; see drift/flow.h

    void *user; // for what never changes, and for what only `frame` uses
    bool (*start)(drift_game *game, drift_error *error);
    // drift_main() calls it outside the simulation, with the input of the tick to come: the place
    // to send commands, save, load or rewind. False skips that tick. A replay does not call it.
    bool (*before_tick)(drift_game *game, const drift_input *input);
    // With a `flow`: as the first tick of each scene begins, the first scene's too.
    void (*scene_started)(drift_game *game, const drift_scene_start *scene);
    // The rules. It runs last in each tick, so it sees what physics has just done.
    void (*tick)(drift_game *game);
    // Adds text, draws and views to a picture. It must not change the game.
    void (*frame)(drift_game *game, const drift_game_frame *frame);
    // The renderer is about to be replaced, as when the GPU was lost. Forget whatever `frame` made
    // with it, and make that again in the next.
    void (*lose_renderer)(drift_game *game);
    // Runs for any game whose `start` has, even if that failed.
    void (*stop)(drift_game *game);
    // Runs once a file of an earlier `version` has been loaded, or one with old values, and puts
    // those where they now belong. If it refuses, the game is as it was before the load.
    bool (*migrate)(drift_game *game, uint32_t version, drift_old_value *values, uint32_t count,
                    drift_error *error);
    // Plays in the player's stead, for --demo and where there is no display: sets the next tick's
    // input, which starts as the last tick's, and returns false when it has finished.
    bool (*demo)(drift_game *game, drift_input *input);
    // Describes the game for a file that is dropped on the window or named on the command line.
    // By default, drift_game_for_file; NULL takes no files. In a game that has a `scene`, another
    // scene only takes that one's place.
    bool (*open)(const char *path, struct drift_game_desc *desc, drift_error *error);

    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_jobs *jobs;
    bool skip_images;    // false; true saves decoding them in a game that will not be drawn
    bool require_images; // false; true refuses a map that is absent or damaged
    // Gives the code of the file that a `shader` component names, as one block for drift_free().
    // It is called as that is first drawn, and after an edit. None; see the function below.
    drift_shader_code *(*load_shader)(const char *path, const drift_allocator *allocator,
                                      drift_error *error);
    drift_converter *convert; // none; `drift` has one, and so plays files of any format
    const char *sounds;       // none; a file of buses and slots, from the game's folder
    drift_hearing hearing;    // none; drift_main() goes by its options
} drift_game_desc;
drift_game_desc drift_game_defaults(void);
// The same, but with no modules and no `open`, so that it links none of them.
drift_game_desc drift_game_bare(void);

// A scene file, a model to walk around in, or a folder that holds drift.json, for which the game
// needs a `flow`. `path` must outlive the game.
bool drift_game_for_file(const char *path, drift_game_desc *desc, drift_error *error);

// A `load_shader` that reads what `drift shader` or `drift package` has left beside the file.
drift_shader_code *drift_shader_load_compiled(const char *path, const drift_allocator *allocator,
                                              drift_error *error);

// Plays the game, with `drift run`'s options, and returns the exit status for main().
int drift_main(const drift_game_desc *desc, int argc, char **argv);

// ---- For running a game yourself

drift_game *drift_game_create(const drift_game_desc *desc, drift_error *error);
// Before the renderer that has drawn it, if any.
void drift_game_destroy(drift_game *game);
// Writes the JSON Schema of the game's scenes and drift.json, with its own components, for editors.
bool drift_game_save_json_schema(const drift_game *game, const char *path, drift_error *error);
// One tick. NULL input has nothing pressed.
void drift_game_step(drift_game *game, const drift_input *input);

// Gives `input` the commands that have been sent since the last call. They last until the next.
void drift_game_take_commands(drift_game *game, drift_input *input);

typedef struct drift_game_difference {
    drift_entity entity;           // null if it lies in a module's own records
    const char *component, *field; // NULL as in drift_entity_difference
    char message[DRIFT_MESSAGE_SIZE];
} drift_game_difference;

// Whether the game differs from a snapshot of its state, and if so the first place where.
bool drift_game_differs(const drift_game *game, const drift_snapshot *snapshot,
                        drift_game_difference *difference);

// How the player has turned a following camera, on top of its own yaw and pitch.
typedef struct drift_camera_turn {
    float heading, pitch;
} drift_camera_turn;

// Through the main camera; else a model's own; else framing all that there is to see. `frame`
// gives the size, the blend and the seconds.
drift_view drift_game_view(drift_game *game, const drift_game_frame *frame, drift_camera_turn look);
// A game is drawn by one renderer, until it is told to forget that.
bool drift_game_draw(drift_game *game, const drift_game_frame *frame, drift_error *error);
// Before that renderer is destroyed. The simulation does not notice.
void drift_game_forget_renderer(drift_game *game);

// ---- For the callbacks

void *drift_game_user(const drift_game *game);
drift_state *drift_game_state(const drift_game *game);
drift_entities *drift_game_entities(const drift_game *game);
drift_simulation_settings drift_game_settings(const drift_game *game);
drift_render_settings drift_game_render_settings(const drift_game *game);
// How many ticks have been finished.
uint64_t drift_game_ticks(const drift_game *game);
// Asks drift_main() to stop after this tick.
void drift_game_quit(drift_game *game);

// The number of an action, for indexing drift_input; DRIFT_NONE if there is none.
uint32_t drift_game_find_action(const drift_game *game, const char *name);
// Its value in the current tick, or in the last; zero for an unknown action or player.
drift_vec2 drift_game_action(const drift_game *game, uint32_t player, const char *name);
// Whether a button went down in that tick.
bool drift_game_pressed(const drift_game *game, uint32_t player, const char *name);

// Adds the entities of a scene file, all or none. Its settings are ignored, and its paths are
// relative to it. In a system, it must run alone.
bool drift_game_load_scene(drift_game *game, const char *path, drift_error *error);
// Makes a copy of a prefab, all or none, and returns its root. `prefab` is a path from the game's
// scene, and is read once. `name` and `place` may be NULL; a persistent root that is made in play
// is then given a name, so that saves know its parts. In a system, it must run alone.
drift_entity drift_game_spawn(drift_game *game, const char *prefab, const char *name,
                              const drift_transform *place, drift_error *error);
// Reads it ahead of its first spawn.
bool drift_game_preload_prefab(drift_game *game, const char *prefab, drift_error *error);

// The active place, or the one that is about to be; null if there is none.
drift_entity drift_game_place(const drift_game *game);
// Parks the active place and wakes this one, by the end of the tick. In a system, it must run
// alone.
bool drift_game_enter_place(drift_game *game, drift_entity place, drift_error *error);
// The command that does so.
typedef struct drift_enter_place {
    drift_entity place;
} drift_enter_place;
extern const drift_schema drift_enter_place_schema;

// From outside a tick, such as in `frame`: queues a command for the next tick's input. A NULL
// `value` gives the defaults.
bool drift_game_send(drift_game *game, uint32_t player, const drift_schema *command,
                     const void *value, drift_error *error);

typedef struct drift_command_result {
    drift_command command;
    const char *refusal; // NULL if it was applied
} drift_command_result;
// What became of the last tick's commands. It lasts until the next tick.
const drift_command_result *drift_game_command_results(const drift_game *game, uint32_t *count);

enum {
    DRIFT_ID_SIZE = 45
};
// "spawned:" and a new UUID, for a command to carry as the name of what it makes. It differs on
// every machine, so a tick must never make one.
void drift_game_make_id(drift_game *game, char id[DRIFT_ID_SIZE]);

// Its paths lead from the game's folder, and each picture updates it; one off the screen
// finishes it. A model that it has loaded is
// the one that a component of that path then gets, with no wait.
drift_assets *drift_game_assets(drift_game *game);
// Lets meshes and colliders use a model by name. The game takes it, even if it refuses the name.
bool drift_game_add_model(drift_game *game, const char *name, drift_model *model,
                          drift_error *error);
// The model of that name, or else the file at that path, which is read once.
const drift_model *drift_game_model(drift_game *game, const char *name, drift_error *error);
// Lets `shader` components use that code by name. It must outlive the game.
bool drift_game_add_shader(drift_game *game, const char *name, const drift_shader_code *code,
                           drift_error *error);
// Where an entity is in a picture: in the world, between its last two transforms.
drift_transform drift_game_shown_transform(const drift_game *game, drift_entity entity,
                                           float blend);
// Within `frame`, with the drawing module: drift_render_model_draw() for one of the game's models.
// One that cannot be read shows nothing, and is reported once.
void drift_game_draw_model(drift_game *game, const char *name, const drift_draw *draw);
// Within `frame`: this picture's views, to edit for it alone. The first is the frame's `view`; then
// come the other cameras' on the screen, those that draw to textures, and those added. They last
// until one is added. `count` may be NULL.
drift_view *drift_game_views(drift_game *game, uint32_t *count);
// Within `frame`: one more, over those. Add yours in the same order in every picture.
void drift_game_add_view(drift_game *game, const drift_view *view);
// Every view of the next picture, or within `frame` of this one, forgets the last. Called from the
// tick in which things jump, it also keeps them from being shown on their way. In a system, it must
// run alone.
void drift_game_cut(drift_game *game);
// The box round every mesh.
drift_bounds drift_game_bounds(drift_game *game);

// With the physics module: the world, for casts and events, whose every `user` is
// drift_entity_to_number(); and an entity's body, character or joint in it. Each first brings the
// world up to date with the components.
drift_world *drift_game_world(drift_game *game);
drift_body drift_game_body(drift_game *game, drift_entity entity);
drift_joint drift_game_joint(drift_game *game, drift_entity entity);
// Within `frame`: outlines the last tick's physics, as the render setting `debug_lines` does.
void drift_game_draw_debug_lines(drift_game *game, const drift_game_frame *frame,
                                 drift_debug_lines which);
// Destroys every entity whose collider has that `group`, other than 0, and returns how many.
uint32_t drift_game_remove_group(drift_game *game, uint32_t group);

DRIFT_END_DECLARATIONS
#endif
