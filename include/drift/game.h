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
#include "drift/components.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_game drift_game;

// A system that joins a game with its components. A program links only those that it lists.
typedef struct drift_module drift_module;
extern const drift_module drift_physics_module; // collider, body, character
extern const drift_module drift_drawing_module; // mesh, material, light, environment

typedef struct drift_settings {
    uint32_t tick_rate; // 60 a second
    drift_vec3 gravity; // 9.81 m/s^2 downward
    bool sleep;         // true
    uint32_t substeps;  // 4
} drift_settings;
extern const drift_schema drift_settings_schema;

// One picture of a game.
typedef struct drift_game_frame {
    drift_renderer *renderer;
    uint32_t width, height; // in pixels
    bool off_screen;        // else it goes to the window, which must be that size
    drift_capture capture;
    float seconds; // since the last picture
    float blend;   // from the tick before last (0) to the last (1)
    drift_view view;
    // If given, it replaces the game's own.
    const drift_environment *environment;
} drift_game_frame;

// What the lists and texts point to must outlive the game. Each callback may be NULL.
typedef struct drift_game_desc {
    const char *title; // "Drift"
    const char *scene; // a file to load before `start`; drift_main() also looks beside the program
    drift_settings settings;               // which the scene's own override
    drift_render_settings render;          // likewise
    const drift_module *const *modules;    // ended by NULL; all of them
    const drift_schema *const *components; // the game's own, ended by NULL
    const drift_action *actions;           // the game's own
    uint32_t action_count;

    void *user; // for what never changes, and for what only `frame` uses
    bool (*start)(drift_game *game, drift_error *error);
    // The rules. It runs last in each tick, so it sees what physics has just done.
    void (*tick)(drift_game *game);
    // Adds text and draws to a picture. It must not change the game.
    void (*frame)(drift_game *game, const drift_game_frame *frame);
    // Runs for any game whose `start` has, even if that failed.
    void (*stop)(drift_game *game);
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
    bool skip_images; // false; true saves decoding them in a game that will not be drawn
} drift_game_desc;
drift_game_desc drift_game_defaults(void);
// The same, but with no modules and no `open`, so that it links none of them.
drift_game_desc drift_game_bare(void);

// A scene file, a folder that holds drift.json, or a model to walk around in. `path` must outlive
// the game.
bool drift_game_for_file(const char *path, drift_game_desc *desc, drift_error *error);

// Plays the game, with `drift run`'s options, and returns the exit status for main().
int drift_main(const drift_game_desc *desc, int argc, char **argv);

// ---- For running a game yourself

drift_game *drift_game_create(const drift_game_desc *desc, drift_error *error);
// Before the renderer that has drawn it, if any.
void drift_game_destroy(drift_game *game);
// One tick. NULL input has nothing pressed.
void drift_game_step(drift_game *game, const drift_input *input);

// How the player has turned a following camera, on top of its own yaw and pitch.
typedef struct drift_look {
    float heading, pitch;
} drift_look;

// Through the first camera; else a model's own; else framing all that there is to see. `frame`
// gives the size, the blend and the seconds.
drift_view drift_game_view(drift_game *game, const drift_game_frame *frame, drift_look look);
// A game is drawn by one renderer all its life.
bool drift_game_draw(drift_game *game, const drift_game_frame *frame, drift_error *error);

// ---- For the callbacks

void *drift_game_user(const drift_game *game);
drift_state *drift_game_state(const drift_game *game);
drift_entities *drift_game_entities(const drift_game *game);
drift_settings drift_game_settings(const drift_game *game);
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
// relative to it.
bool drift_game_load_scene(drift_game *game, const char *path, drift_error *error);
// Lets meshes and colliders use a model by name. The game takes it, even if it refuses the name.
bool drift_game_add_model(drift_game *game, const char *name, drift_model *model,
                          drift_error *error);
// The model of that name, or else the file at that path, which is read once.
const drift_model *drift_game_model(drift_game *game, const char *name, drift_error *error);
// Where an entity is in a picture: between its last two transforms.
drift_transform drift_game_shown_transform(const drift_game *game, drift_entity entity,
                                           float blend);
// Within `frame`, with the drawing module: drift_render_model_draw() for one of the game's models.
// One that cannot be read shows nothing, and is reported once.
void drift_game_draw_model(drift_game *game, const char *name, const drift_draw *draw);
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
