// From a window's events to each tick's input, and to each picture's.
#ifndef DRIFT_GAME_CONTROLS_H
#define DRIFT_GAME_CONTROLS_H

#include "game/input/reader.h"

// Zeroed to start with.
typedef struct drift_controls {
    drift_devices devices;
    drift_reader ticks, pictures;
    bool paused;
    float seconds_unread;                         // since the last tick
    drift_camera_turn look;                       // the first player's
    drift_camera_turn others[DRIFT_MAX_PADS - 1]; // and the rest's
    drift_entity cameras[DRIFT_MAX_PADS];         // that each last had
} drift_controls;

// Each event goes to both of these in turn. The second returns whether a rebinding took it.
void drift_controls_hear(drift_controls *controls, const drift_event *event,
                         drift_window_status window);
bool drift_controls_latch(drift_controls *controls, drift_game *game);
// What is pressed in a pause is the menu's, and no tick sees it until it is pressed again.
void drift_controls_set_paused(drift_controls *controls, bool paused);
// Once a picture, before its ticks: lets the time pass, and turns each player's view by `look`,
// within what their camera allows.
void drift_controls_turn(drift_controls *controls, drift_game *game, float seconds);
// Has each player face as the game's last tick had them.
void drift_controls_face(drift_controls *controls, const drift_game *game);
// After a tick. A player whose camera has gone, as with its scene, faces the way that the next
// does.
void drift_controls_meet_cameras(drift_controls *controls, const drift_game *game);
void drift_controls_sample(drift_controls *controls, const drift_game *game, drift_input *input);
// Sets game->live, once a picture.
void drift_controls_show(drift_controls *controls, drift_game *game, const drift_game_frame *frame);

// For input that comes from no device: turns each player's `heading` by a tick of their `look`.
void drift_input_turn(drift_input *input, const drift_game *game);

#endif
