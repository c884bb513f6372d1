// drift/cinema.h: the components that direct a game's cameras. See docs/cinematics.md.
//
// A view is placed by the first of these that applies: a cinematic, if it is the main camera's; a
// `camera_path`; a `camera_rig`; the `camera` itself. A `camera_shake` goes on top of any.
#ifndef DRIFT_CINEMA_H
#define DRIFT_CINEMA_H

#include "drift/camera_rig.h"
#include "drift/cinematic.h"
#include "drift/game.h"

DRIFT_BEGIN_DECLARATIONS

extern const drift_module drift_cinema_module; // after the physics and the vehicles

// Beside a camera that follows: it looks from that entity's eyes. These take the place of the
// camera's `height`, `pitch`, `distance`, `shoulder` and `faces_view`.
typedef struct drift_first_person_component {
    float eye_height; // 1.65 when it stands
    float pitch;      // 0, to start with
    bool
        hides_body; // true: this view leaves out the entity and its children, but not their shadows
} drift_first_person_component;
drift_first_person_component drift_first_person_component_defaults(void);
extern const drift_schema drift_first_person_component_schema;

// Beside a camera; see drift_rig.
typedef struct drift_camera_rig_component {
    drift_entity subject;          // none, and then the rig does nothing
    drift_entity anchor;           // none; each shot's `anchor` is from it
    drift_list shots;              // of drift_rig_shot; none is one chase
    uint32_t shot;                 // 0; a change is a cut
    bool loops;                    // true: after the last shot's hold comes the first
    bool by_travel;                // false; true takes the way that the subject goes for its front
    float position_rate, aim_rate; // 6 and 9
    float boom_radius;             // 0.3; at 0 it goes through walls
    float retract, recover;        // 0 and 4, as in drift_boom
} drift_camera_rig_component;
drift_camera_rig_component drift_camera_rig_component_defaults(void);
extern const drift_schema drift_camera_rig_component_schema;

// Beside a camera. Its points are in the world, or within the entity's parent.
typedef struct drift_camera_path_component {
    drift_list keys; // of drift_camera_key
    float period;    // 0, as in drift_camera_path
    float speed;     // 1
    double time;
} drift_camera_path_component;
drift_camera_path_component drift_camera_path_component_defaults(void);
extern const drift_schema drift_camera_path_component_schema;

// Re-times the `camera_path` or `cinematic` beside it.
typedef struct drift_time_curves_component {
    drift_list curves; // of drift_time_curve
} drift_time_curves_component;
drift_time_curves_component drift_time_curves_component_defaults(void);
extern const drift_schema drift_time_curves_component_schema;

// A drift_cinematic_shot and a drift_cinematic_line, as a component holds them.
typedef struct drift_cinematic_shot_item {
    drift_dvec3 eye, target;
    float start, fov, ease;
    drift_list keys; // of drift_camera_key
} drift_cinematic_shot_item;
typedef struct drift_cinematic_line_item {
    float start, end;
    drift_text text;
} drift_cinematic_line_item;

// Started, finished and skipped each last for one tick.
typedef enum drift_cinematic_status {
    DRIFT_CINEMATIC_IDLE,
    DRIFT_CINEMATIC_STARTED,
    DRIFT_CINEMATIC_RUNNING,
    DRIFT_CINEMATIC_FINISHED,
    DRIFT_CINEMATIC_SKIPPED,
} drift_cinematic_status;

// On any entity. Its points are in the world, or within the entity's parent. Of those that are
// playing, the first is shown.
typedef struct drift_cinematic_component {
    float duration;
    drift_list shots, lines; // of those items
    bool playing;            // false; setting it starts it, and clearing it skips the rest
    bool holds_players;      // true: no player moves a character or a vehicle, or turns a view
    bool skippable;          // true
    drift_text skip_action;  // by which any player skips it; none is `jump`
    float bars;              // 0.1 of the screen's height is black, above and below
    double time;
    drift_cinematic_status status;
} drift_cinematic_component;
drift_cinematic_component drift_cinematic_component_defaults(void);
extern const drift_schema drift_cinematic_component_schema;

// In a system, each of these must run alone. A null `camera` is the main one.

// Plays it from its start. Refuses one that is absent or at fault.
bool drift_game_play_cinematic(drift_game *game, drift_entity cinematic, drift_error *error);
// The one that is shown; null if none is playing.
drift_entity drift_game_cinematic(const drift_game *game);
// Starts that shot of the camera's rig, even if it is the present one.
bool drift_game_cut_to_shot(drift_game *game, drift_entity camera, uint32_t shot,
                            drift_error *error);
// For the tick of a teleport: all that eases is in its place and at rest, and the view is a cut.
void drift_game_snap_camera(drift_game *game, drift_entity camera);
// Seconds since its cinematic or its rig last cut; the time of its path; or else 0.
double drift_game_shot_age(drift_game *game, drift_entity camera);
// Adds to the strength of its `camera_shake`, which it is given if need be.
bool drift_game_shake_camera(drift_game *game, drift_entity camera, float strength,
                             drift_error *error);
// Through the entity's `time_curves`.
double drift_game_retime(const drift_game *game, drift_entity entity, double time);

DRIFT_END_DECLARATIONS
#endif
