// Two thumbs: one on the left of the screen is a floating stick, and one on the right turns the
// view, or taps, holds or flicks.
#ifndef DRIFT_GAME_TOUCH_H
#define DRIFT_GAME_TOUCH_H

#include "game/input/input.h"

// Its places are in the screen's shorter side.
typedef struct drift_finger {
    bool down;
    uint32_t id;
    drift_vec2 landed, now;
    float travel, seconds;
} drift_finger;

// Zeroed to start with.
typedef struct drift_touch {
    drift_finger steering, looking;
    drift_button gesture; // the hold or flick that `looking` has made, until it lifts
} drift_touch;

typedef struct drift_touch_news {
    drift_vec2 turn;     // in radians, with up positive
    drift_button struck; // a gesture that has begun and ended at once
} drift_touch_news;

drift_touch_news drift_touch_hear(drift_touch *touch, const drift_event *event,
                                  drift_window_status window);
void drift_touch_wait(drift_touch *touch, float seconds);
// No longer than 1, with down positive.
drift_vec2 drift_touch_stick(const drift_touch *touch);
bool drift_touch_is_down(const drift_touch *touch);
// Whether the finger on the right is down, and has stayed where it landed.
bool drift_touch_is_still(const drift_touch *touch);
// Shows the stick under its finger.
void drift_touch_draw(const drift_touch *touch, const drift_game_frame *frame);

#endif
