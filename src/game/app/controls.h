// From a window's events to each tick's input.
#ifndef DRIFT_GAME_CONTROLS_H
#define DRIFT_GAME_CONTROLS_H

#include "drift/game.h"

// Zeroed to start with. The keyboard and mouse count as part of pad 0.
typedef struct drift_controls {
    bool held[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT];
    bool tapped[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT]; // since the last tick, so none is missed
    float axes[DRIFT_MAX_PADS][DRIFT_AXIS_COUNT];
    drift_look look;
} drift_controls;

void drift_controls_hear(drift_controls *controls, const drift_event *event, bool mouse_looks);
// Turns the look by the right stick, and keeps it within what the game's camera allows.
void drift_controls_turn(drift_controls *controls, const drift_game *game, float seconds);
void drift_controls_sample(drift_controls *controls, const drift_game *game, drift_input *input);

#endif
