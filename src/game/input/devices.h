// The keys, mouse, pads and fingers as they are now, from a window's events. It knows no actions.
#ifndef DRIFT_GAME_DEVICES_H
#define DRIFT_GAME_DEVICES_H

#include "game/input/touch.h"

// What the last event did, if anything.
typedef struct drift_device_news {
    uint32_t pad;
    bool changed;        // some button of that pad
    drift_button button; // has gone down,
    uint32_t strikes;    // or has gone down and up this often
    drift_stick stick;   // has been pushed well out
} drift_device_news;

// Zeroed to start with. All but the other pads count as part of pad 0.
typedef struct drift_devices {
    bool down[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT];
    float axes[DRIFT_MAX_PADS][DRIFT_AXIS_COUNT];
    drift_touch touch;
    drift_vec2 mouse_turn, touch_turn; // in radians, with up positive, until they are taken
    float wheel;                       // of a notch, left over
    drift_vec2 pointer;                // in pixels
    bool clicked, tapped;              // until they are taken
    bool finger_is_spent;              // on something else, so that it does not click as it lifts
    drift_input_device last_used;      // by the first player
    drift_vec2 mouse_travel;           // since another was
    drift_device_news news;
} drift_devices;

void drift_devices_hear(drift_devices *devices, const drift_event *event,
                        drift_window_status window);
// A finger's hold begins by time alone, and is news as an event is.
void drift_devices_wait(drift_devices *devices, float seconds);
// From 0 to 1, and above DRIFT_HELD just when it is down.
float drift_devices_level(const drift_devices *devices, uint32_t pad, drift_button button,
                          const drift_input_settings *settings);
// With up positive, and no dead zone.
drift_vec2 drift_devices_stick(const drift_devices *devices, uint32_t pad, drift_stick stick);

#endif
