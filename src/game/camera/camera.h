// Where a game is seen from.
#ifndef DRIFT_GAME_CAMERA_H
#define DRIFT_GAME_CAMERA_H

#include "base/array.h"
#include "drift/boom.h"
#include "drift/game.h"

#define DRIFT_STEEPEST_PITCH 1.45f

// What a camera keeps from one picture to the next.
typedef struct drift_camera_memory {
    drift_entity camera;
    drift_boom boom;
    drift_eye_level eye;
    drift_quat ground;
    uint64_t tick;      // of its last picture
    uint32_t view_cuts; // the game's, then
    bool directed;      // a cinematic, a path or a rig placed its last view
    bool filmed;        // it was a cinematic, which has no place for what the camera holds
    bool settled;       // false has whatever eases go straight to its place
    uint32_t shot;      // its viewport's
    bool cut;           // that has changed since it was last drawn
    bool refused;       // its matrices were, and that has been said
    bool of_ears;       // it is for hearing ticks, which must leave the pictures' own alone
} drift_camera_memory;

// A view model, or something that one carries, as its camera's view has placed it.
typedef struct drift_held_entity {
    drift_entity entity;
    drift_transform transform;
    uint32_t view; // its place in the list
} drift_held_entity;

// Some fields of a lens, to lay over another.
typedef struct drift_lens_edit {
    uint64_t fields; // a bit for each of `values` that counts
    drift_lens values;
    drift_texture grade; // for `values.grade`, which stays empty
} drift_lens_edit;

typedef DRIFT_ARRAY(drift_entity) drift_view_owners;

// What the cinema module does to cameras, which reach it only through this.
typedef struct drift_director {
    // Gives the component of a camera in the first person the values that go with that.
    void (*amend)(const drift_game *game, drift_entity entity, drift_camera_component *camera);
    // Whether a cinematic is keeping the players from their characters, vehicles and views.
    bool (*holds_players)(const drift_game *game);
    // Moves a view that has been placed. The memory's camera is null if the game has none.
    void (*direct)(drift_game *game, drift_camera_memory *memory, float blend, drift_view *view);
    // Once that camera's view is the last of the list. It may set `hiding`.
    void (*listed)(drift_game *game, drift_entity camera);
    // Once all are listed, while `hiding`.
    void (*finish)(drift_game *game);
    // For a draw, while `hiding`.
    uint32_t (*visibility)(const drift_game *game, drift_entity entity, uint32_t asked);
} drift_director;

enum {
    // The first views of a picture each have a bit of `visibility` to themselves.
    DRIFT_FIRST_VIEW_BIT = 24,
    DRIFT_VIEWS_WITH_BITS = 32 - DRIFT_FIRST_VIEW_BIT,
};

// For pictures only: none of it is the game's state.
typedef struct drift_cameras {
    const drift_director *director; // may be NULL
    bool hiding;                    // a view of this picture leaves out the entity that it follows
    drift_camera_turn look;         // the first player's, as drift_game_view() was last told
    DRIFT_ARRAY(drift_camera_memory) memories;
    bool cut;                       // of every view, in the next picture
    drift_lens_edit last_word;      // over every view's lens: the command line's
    DRIFT_ARRAY(drift_view) views;  // empty outside a picture, as `owners` and `held` are
    drift_view_owners owners, past; // the camera of each, now and in the last picture
    DRIFT_ARRAY(drift_held_entity) held;
    bool hearing;       // within drift_game_heard_view()
    drift_bounds heard; // as game->framed, for that
    bool was_cut;       // the main view of the last picture
} drift_cameras;

// ---- choice.c
// The one under all others on the screen; null if there is none.
drift_entity drift_main_camera(const drift_game *game);
// Its component, or the defaults.
drift_camera_component drift_first_camera(const drift_game *game);
// The one on the screen that is drawn next after that; null after the last.
drift_entity drift_next_camera(const drift_game *game, drift_entity camera);
// Refuses a projection, matrices or a viewport that cannot be drawn.
bool drift_check_camera(const drift_game *game, drift_entity entity, drift_error *error);

// ---- following.c
// Its component as it applies, or the defaults.
drift_camera_component drift_camera_of(const drift_game *game, drift_entity entity);
// The following camera that the player's `look` turns; null if there is none.
drift_entity drift_player_camera(const drift_game *game, uint32_t player);
// The yaw, about the character's up, that the player's `move` is relative to, and whether the
// character should face that way. With no camera that follows it: 0, false and false.
bool drift_camera_heading(const drift_game *game, drift_entity entity, uint32_t player, float *yaw,
                          bool *faces_view);
// Brings the pitch that a player has added to the camera's own within its limits.
float drift_camera_limit_pitch(const drift_camera_component *camera, float added);
// Where the entity that the main camera follows is shown, if it follows one.
bool drift_camera_focus(drift_game *game, float blend, drift_dvec3 *focus);
// The camera's own, or else that of its subject.
drift_vec3 drift_camera_up(const drift_game *game, const drift_camera_component *camera,
                           drift_entity subject);
// The scenery; or nothing, for a ball with no radius.
drift_obstruction drift_camera_obstruction(drift_game *game, float radius);
drift_camera_pose drift_camera_follow(drift_game *game, drift_camera_memory *memory,
                                      const drift_camera_component *camera,
                                      const drift_game_frame *frame);

// ---- camera.c
bool drift_players_are_held(const drift_game *game);
// It lasts until the next call.
drift_camera_memory *drift_camera_recall(drift_game *game, drift_entity camera);
// Its next picture forgets the last, and shows it and `subject` where they have landed.
void drift_camera_land(drift_game *game, drift_entity camera, drift_entity subject);
// Once a picture, since it moves a following camera's boom.
drift_view drift_camera_view(drift_game *game, drift_entity camera, const drift_game_frame *frame);
// drift_game_view() for the sound of a tick. It has memories of its own, so it changes no picture.
drift_view drift_game_heard_view(drift_game *game, const drift_game_frame *frame,
                                 drift_camera_turn look);
// The next of those eases from nothing.
void drift_cameras_unsettle_ears(drift_game *game);

// ---- matrices.c
// Those of its `camera_matrices`, if it has any. A refusal changes nothing.
bool drift_camera_adopt_matrices(const drift_game *game, drift_entity camera, drift_view *view,
                                 drift_error *error);

// ---- framing.c
// Looks at the whole box from its best side. An empty one gives a view of the origin.
drift_view drift_view_framing(drift_bounds bounds, float fov, float aspect);
// Its own, or a model's.
bool drift_game_has_camera(drift_game *game);
// The first camera of a model that the game shows, if there is one.
bool drift_view_from_model(drift_game *game, drift_view *view);

// ---- views.c
// Lists the frame's view, and those of the other cameras on the screen.
void drift_views_begin(drift_game *game, const drift_game_frame *frame);
// Adds a camera's to those. `target` may be null.
void drift_views_add_camera(drift_game *game, const drift_game_frame *frame, drift_entity camera,
                            drift_texture target);
// Once nothing more will edit them: gives them their grades and their cuts.
void drift_views_finish(drift_game *game, const drift_game_frame *frame);
void drift_views_end(drift_game *game);
void drift_cameras_release(drift_game *game);

// ---- held.c
// Places the view models of the camera whose view was listed last.
void drift_hold_view_models(drift_game *game, drift_entity camera, float blend);
// NULL unless a view of this picture holds it.
const drift_held_entity *drift_find_held(const drift_game *game, drift_entity entity);
// For a view model's draw: one that is below a camera shows in no other camera's view.
uint32_t drift_view_model_visibility(const drift_game *game, drift_entity entity, uint32_t asked);

// ---- lens.c
// The camera's own, or else the last that is no camera's. `camera` may be null.
drift_lens drift_lens_of(const drift_game *game, drift_entity camera);
// That of the render settings or of the lens, whichever has the field; or NULL, with the nearest.
const drift_schema *drift_schema_of_setting(const char *name, drift_error *error);
bool drift_names_grade(const char *name);
// As `--set` takes it. The grade is only noted, and its texture is the caller's to give.
bool drift_lens_edit_set(drift_lens_edit *edit, const char *name, const char *value,
                         drift_error *error);
// Of a field that is one number, which is brought within its range.
void drift_lens_edit_turn(drift_lens_edit *edit, const drift_field *field, double number);
void drift_lens_edit_apply(const drift_lens_edit *edit, drift_view *view);
// By the place in the schema of a field that it has, among its first 64.
uint64_t drift_field_bit(const drift_schema *schema, const char *name);
// Of a field that is one number and has a range. NaN gives the least.
void drift_store_within_range(const drift_field *field, void *record, double number);
// Those of a struct's fields that have a bit in `fields`.
void drift_copy_fields(const drift_schema *schema, uint64_t fields, void *to, const void *from);
uint64_t drift_differing_fields(const drift_schema *schema, const void *one, const void *other);

#endif
