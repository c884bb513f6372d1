// From a window's events to each tick's input.
#ifndef DRIFT_GAME_CONTROLS_H
#define DRIFT_GAME_CONTROLS_H

#include "drift/game.h"

typedef struct drift_finger {
    bool down;
    uint32_t id;
    drift_vec2 landed, now; // in pixels
    float travel;           // as a share of the screen's shorter side
} drift_finger;

// A finger on the left of the screen is the left stick. One on the right turns the view, or if it
// only taps is the south button.
//
// Zeroed to start with. The keyboard and mouse count as part of pad 0.
typedef struct drift_controls {
    bool held[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT];
    bool tapped[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT]; // since the last tick, so none is missed
    bool muted[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT];  // it went down in a pause, and is still down
    bool paused;
    float axes[DRIFT_MAX_PADS][DRIFT_AXIS_COUNT];
    drift_camera_turn look;
    float headings[DRIFT_MAX_PADS]; // of the pads after the first, whose own is in `look`
    drift_finger steering, looking;
    // Since the last picture.
    bool shown_tapped[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT];
    bool clicked, finger_tapped;
    drift_vec2 pointer;
} drift_controls;

void drift_controls_hear(drift_controls *controls, const drift_event *event,
                         drift_window_status window);
// What is pressed in a pause is the menu's, and no tick sees it until it is pressed again.
void drift_controls_set_paused(drift_controls *controls, bool paused);
// Shows the stick under a finger.
void drift_controls_draw(const drift_controls *controls, const drift_game_frame *frame);
// Turns each look by its right stick, and keeps the first within what the game's camera allows.
void drift_controls_turn(drift_controls *controls, const drift_game *game, float seconds);
// Sets game->live, once a picture.
void drift_controls_show(drift_controls *controls, drift_game *game, const drift_game_frame *frame);
void drift_controls_sample(drift_controls *controls, const drift_game *game, drift_input *input);

#endif
