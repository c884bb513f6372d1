// Rigs, paths, cinematics and shake in a game. Their clocks are state, and their springs are not.
#ifndef DRIFT_GAME_CINEMA_H
#define DRIFT_GAME_CINEMA_H

#include "drift/cinema.h"
#include "game/game.h"

// Each is followed by a comma.
#define DRIFT_CINEMA_COMPONENTS                                                                    \
    &drift_first_person_component_schema, &drift_camera_rig_component_schema,                      \
        &drift_camera_rig_state_schema, &drift_camera_path_component_schema,                       \
        &drift_camera_shake_schema, &drift_cinematic_component_schema,                             \
        &drift_time_curves_component_schema,

// What a tick keeps beside a `camera_rig`.
typedef struct drift_camera_rig_state {
    drift_entity subject;
    uint32_t shot, cuts;
    double age;
    bool snapping; // until the next tick, so that the teleport may come before the snap or after
    drift_dvec3 position, mark_position;
    drift_vec3 velocity, mark_velocity;
    drift_vec3 forward, mark_forward;
} drift_camera_rig_state;
drift_camera_rig_state drift_camera_rig_state_defaults(void);
extern const drift_schema drift_camera_rig_state_schema;

// What placed a view: any change is a cut.
typedef struct drift_take {
    const drift_schema *kind; // NULL for the camera itself
    drift_entity entity;
    uint32_t shot;
} drift_take;

// What a directed camera keeps from one picture to the next.
typedef struct drift_direction {
    drift_take take;
    double game_time, clock;
    drift_rig rig;
    bool refused; // its path was, and that has been said
} drift_direction;

typedef struct drift_cinema {
    // For pictures only, in the order of the cameras' memories.
    DRIFT_ARRAY(drift_direction) directions;
    drift_entity hidden[DRIFT_VIEWS_WITH_BITS]; // from each view of this picture; or null
    // Of the last cinematic that was read.
    DRIFT_ARRAY(drift_cinematic_shot) shots;
    DRIFT_ARRAY(drift_cinematic_line) lines;
} drift_cinema;

// NULL if the game has no such module.
static inline drift_cinema *drift_cinema_of(const drift_game *game)
{
    return drift_game_module_data(game, &drift_cinema_module);
}

static inline double drift_tick_seconds(const drift_game *game)
{
    return 1.0 / game->desc.settings.tick_rate;
}

static inline drift_entity drift_camera_or_main(const drift_game *game, drift_entity camera)
{
    return camera.generation ? camera : drift_main_camera(game);
}

// How long before the last tick's end a picture is.
static inline double drift_picture_lag(const drift_game *game, float blend)
{
    return (1 - drift_clamp(blend, 0, 1)) * drift_tick_seconds(game);
}

// ---- rigs.c
// False unless the entity has a rig, and that a subject. The state is made up if it has none yet.
bool drift_rig_read(drift_game *game, drift_entity camera, drift_camera_rig_component *rig,
                    drift_camera_rig_state *state);
bool drift_rig_check(const drift_game *game, drift_entity camera, drift_error *error);
void drift_rigs_tick(drift_game *game);
// Moves the springs on by that long, or at a cut puts them in their places.
drift_camera_pose drift_rig_show(drift_game *game, drift_entity camera, drift_rig *springs,
                                 float blend, float seconds, bool is_cut);

// ---- playing.c
const drift_time_curve *drift_curves_of(const drift_game *game, drift_entity entity,
                                        uint32_t *count);
drift_camera_path drift_path_of(const drift_game *game, const drift_camera_path_component *path);
// It lasts until the next call, or until a text or a list is made.
drift_cinematic drift_cinematic_read(const drift_game *game, drift_entity entity,
                                     drift_cinematic_component *given);
// Where in it a picture is.
double drift_cinematic_shown_time(const drift_game *game, const drift_cinematic_component *given,
                                  float blend);
// Of its cinematic, its path and its curves, whichever it has.
bool drift_check_timelines(const drift_game *game, drift_entity entity, drift_error *error);
void drift_timelines_tick(drift_game *game);
bool drift_cinematic_holds_players(const drift_game *game);

// ---- directing.c
void drift_direct_view(drift_game *game, drift_camera_memory *memory, float blend,
                       drift_view *view);

// ---- first_person.c
void drift_first_person_amend(const drift_game *game, drift_entity entity,
                              drift_camera_component *camera);
// Whenever a camera's view has been listed.
void drift_find_hidden_body(drift_game *game, drift_entity camera);
void drift_give_views_their_bits(drift_game *game);
uint32_t drift_body_visibility(const drift_game *game, drift_entity entity, uint32_t asked);

// ---- captions.c
void drift_draw_captions(const drift_game *game, const drift_game_frame *frame);

#endif
