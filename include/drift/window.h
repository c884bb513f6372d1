// drift/window.h: a window with its keyboard, mouse and gamepads, and the clock.
#ifndef DRIFT_WINDOW_H
#define DRIFT_WINDOW_H

#include "drift/math.h"

DRIFT_BEGIN_DECLARATIONS

#if defined(__wasm__) && !defined(DRIFT_HEADLESS)
#define DRIFT_IN_BROWSER 1
#else
#define DRIFT_IN_BROWSER 0
#endif

typedef struct drift_window drift_window;

// Keys are named by their place on a US keyboard, whatever the layout, and pad buttons by their
// place on the pad. The wheel, the triggers and the touches are for actions to bind: a window
// reports those as WHEEL, AXIS and TOUCH events.
typedef enum drift_button {
    DRIFT_BUTTON_NONE,
    DRIFT_KEY_A,
    DRIFT_KEY_B,
    DRIFT_KEY_C,
    DRIFT_KEY_D,
    DRIFT_KEY_E,
    DRIFT_KEY_F,
    DRIFT_KEY_G,
    DRIFT_KEY_H,
    DRIFT_KEY_I,
    DRIFT_KEY_J,
    DRIFT_KEY_K,
    DRIFT_KEY_L,
    DRIFT_KEY_M,
    DRIFT_KEY_N,
    DRIFT_KEY_O,
    DRIFT_KEY_P,
    DRIFT_KEY_Q,
    DRIFT_KEY_R,
    DRIFT_KEY_S,
    DRIFT_KEY_T,
    DRIFT_KEY_U,
    DRIFT_KEY_V,
    DRIFT_KEY_W,
    DRIFT_KEY_X,
    DRIFT_KEY_Y,
    DRIFT_KEY_Z,
    DRIFT_KEY_0,
    DRIFT_KEY_1,
    DRIFT_KEY_2,
    DRIFT_KEY_3,
    DRIFT_KEY_4,
    DRIFT_KEY_5,
    DRIFT_KEY_6,
    DRIFT_KEY_7,
    DRIFT_KEY_8,
    DRIFT_KEY_9,
    DRIFT_KEY_F1,
    DRIFT_KEY_F2,
    DRIFT_KEY_F3,
    DRIFT_KEY_F4,
    DRIFT_KEY_F5,
    DRIFT_KEY_F6,
    DRIFT_KEY_F7,
    DRIFT_KEY_F8,
    DRIFT_KEY_F9,
    DRIFT_KEY_F10,
    DRIFT_KEY_F11,
    DRIFT_KEY_F12,
    DRIFT_KEY_UP,
    DRIFT_KEY_DOWN,
    DRIFT_KEY_LEFT,
    DRIFT_KEY_RIGHT,
    DRIFT_KEY_SPACE,
    DRIFT_KEY_ENTER,
    DRIFT_KEY_ESCAPE,
    DRIFT_KEY_TAB,
    DRIFT_KEY_BACKSPACE,
    DRIFT_KEY_DELETE,
    DRIFT_KEY_INSERT,
    DRIFT_KEY_HOME,
    DRIFT_KEY_END,
    DRIFT_KEY_PAGE_UP,
    DRIFT_KEY_PAGE_DOWN,
    DRIFT_KEY_LEFT_SHIFT,
    DRIFT_KEY_RIGHT_SHIFT,
    DRIFT_KEY_LEFT_CONTROL,
    DRIFT_KEY_RIGHT_CONTROL,
    DRIFT_KEY_LEFT_ALT,
    DRIFT_KEY_RIGHT_ALT,
    DRIFT_KEY_MINUS,
    DRIFT_KEY_EQUALS,
    DRIFT_KEY_LEFT_BRACKET,
    DRIFT_KEY_RIGHT_BRACKET,
    DRIFT_KEY_BACKSLASH,
    DRIFT_KEY_SEMICOLON,
    DRIFT_KEY_APOSTROPHE,
    DRIFT_KEY_GRAVE,
    DRIFT_KEY_COMMA,
    DRIFT_KEY_PERIOD,
    DRIFT_KEY_SLASH,
    DRIFT_MOUSE_LEFT,
    DRIFT_MOUSE_RIGHT,
    DRIFT_MOUSE_MIDDLE,
    DRIFT_MOUSE_BACK,
    DRIFT_MOUSE_FORWARD,
    DRIFT_MOUSE_WHEEL_UP,
    DRIFT_MOUSE_WHEEL_DOWN,
    DRIFT_PAD_SOUTH,
    DRIFT_PAD_EAST,
    DRIFT_PAD_WEST,
    DRIFT_PAD_NORTH,
    DRIFT_PAD_UP,
    DRIFT_PAD_DOWN,
    DRIFT_PAD_LEFT,
    DRIFT_PAD_RIGHT,
    DRIFT_PAD_LEFT_SHOULDER,
    DRIFT_PAD_RIGHT_SHOULDER,
    DRIFT_PAD_LEFT_STICK,
    DRIFT_PAD_RIGHT_STICK,
    DRIFT_PAD_START,
    DRIFT_PAD_SELECT,
    DRIFT_PAD_LEFT_TRIGGER,
    DRIFT_PAD_RIGHT_TRIGGER,
    DRIFT_PAD_RAW_12, // and so on; see drift_pad_raw_button()
    DRIFT_PAD_RAW_31 = DRIFT_PAD_RAW_12 + 19,
    DRIFT_TOUCH_TAP,
    DRIFT_TOUCH_HOLD,
    DRIFT_TOUCH_FLICK_UP,
    DRIFT_TOUCH_FLICK_DOWN,
    DRIFT_TOUCH_FLICK_LEFT,
    DRIFT_TOUCH_FLICK_RIGHT,
    DRIFT_BUTTON_COUNT,
} drift_button;

// What the button of that index is, on a pad of no known layout; NONE from 32 on. The first twelve
// are south, east, west, north, the shoulders, the triggers, select, start and the sticks.
drift_button drift_pad_raw_button(uint32_t index);

typedef enum drift_input_device {
    DRIFT_DEVICE_KEYBOARD, // with the mouse
    DRIFT_DEVICE_PAD,
    DRIFT_DEVICE_TOUCH,
    DRIFT_DEVICE_COUNT,
} drift_input_device;

drift_input_device drift_button_device(drift_button button);

// Sticks run from -1 to 1, with right and down positive; triggers from 0 to 1. No dead zone.
typedef enum drift_axis {
    DRIFT_AXIS_LEFT_X,
    DRIFT_AXIS_LEFT_Y,
    DRIFT_AXIS_RIGHT_X,
    DRIFT_AXIS_RIGHT_Y,
    DRIFT_AXIS_LEFT_TRIGGER,
    DRIFT_AXIS_RIGHT_TRIGGER,
    DRIFT_AXIS_COUNT,
} drift_axis;

enum {
    DRIFT_MAX_PADS = 4,
    DRIFT_RAW_PAD_BUTTONS = 32,
    DRIFT_LONGEST_RUMBLE = 5, // seconds
};

// Whose letters are printed on a pad.
typedef enum drift_pad_family {
    DRIFT_FAMILY_GENERIC,
    DRIFT_FAMILY_XBOX,
    DRIFT_FAMILY_PLAYSTATION,
    DRIFT_FAMILY_NINTENDO,
    DRIFT_FAMILY_STEAM,
    DRIFT_FAMILY_RAW, // not even its layout is known, so it is read by index
    DRIFT_FAMILY_COUNT,
} drift_pad_family;

typedef struct drift_rumble {
    float strong, weak; // the low motor and the high one, from 0 to 1
    float seconds;
} drift_rumble;

typedef struct drift_pad {
    bool connected, can_rumble;
    drift_pad_family family;
    drift_rumble rumble; // the last that it was given
} drift_pad;

typedef enum drift_event_type {
    DRIFT_EVENT_BUTTON, // `button`, `down`, and `pad` for a pad's; keys do not repeat
    DRIFT_EVENT_AXIS,   // `pad`, `axis`, `value`
    DRIFT_EVENT_MOUSE,  // `position`, `motion`
    DRIFT_EVENT_WHEEL,  // `motion`, in notches, away from the user positive
    DRIFT_EVENT_DROP,   // `path`
    DRIFT_EVENT_CLOSE,
    DRIFT_EVENT_TOUCH, // `finger`, `position`, `motion`, and `down` until it lifts
    DRIFT_EVENT_PAD, // `pad` has been plugged in, with `family` and `can_rumble`, if `down`; or out
    DRIFT_EVENT_BLUR, // the focus has gone, and with it every finger
} drift_event_type;

// Losing the focus or unplugging a pad first lets go of whatever was held, by ordinary events.
typedef struct drift_event {
    drift_event_type type;
    drift_button button;
    bool down;
    uint32_t pad, finger;
    drift_axis axis;
    float value;
    drift_vec2 position, motion; // in pixels, from the top left
    const char *path;            // of a file dropped on the window, good until the next poll
    drift_pad_family family;
    bool can_rumble;
    bool by_finger; // the system has made this mouse event of a touch, which is reported too
} drift_event;

typedef struct drift_window_desc {
    const drift_allocator *allocator;
    const char *title;      // "Drift"
    uint32_t width, height; // 1280 by 720
    bool headless;          // false; true shows nothing, and hears only injected events
} drift_window_desc;
drift_window_desc drift_window_defaults(void);

// Loads SDL when it is first needed. With no SDL or no display, it refuses and says which.
// A program has one real window at a time. In a browser it is the page's canvas, whose shape the
// page decides: setting a size there only limits its number of pixels.
drift_window *drift_window_create(const drift_window_desc *desc, drift_error *error);
// Destroy the GPU that draws to it first.
void drift_window_destroy(drift_window *window);

typedef struct drift_window_loop {
    bool (*frame)(void *user); // false ends the loop
    int (*finish)(void *user); // gives the program's exit status
    void *user;
} drift_window_loop;

// Calls `frame` for each picture, then `finish`, and returns what that does. A browser cannot wait,
// so there this exits with it and never returns; the callers' variables stay good all the same.
int drift_window_run(drift_window *window, const drift_window_loop *loop);

// Gives the next event, or false when there are no more for now.
bool drift_window_poll(drift_window *window, drift_event *event);
// Queues an event as if a device had sent it. Its path is copied.
void drift_window_inject(drift_window *window, const drift_event *event);

typedef struct drift_window_status {
    uint32_t width, height; // in pixels
    bool minimized, focused, mouse_captured;
    float density; // pixels to a point of the display; 1 on most
} drift_window_status;
drift_window_status drift_window_get_status(const drift_window *window);

// A pad keeps its number while it is plugged in. It takes the one that it last had if that is
// free, and else the lowest; a fifth waits for one. A device with no axes or hats is no pad.
drift_pad drift_window_get_pad(const drift_window *window, uint32_t pad);
// Replaces the pad's rumble, within the limits; all zero stops it, as losing the focus does. False
// if the pad has no motors, or the system would not drive them.
bool drift_window_rumble(drift_window *window, uint32_t pad, drift_rumble rumble);

// A captured mouse is hidden, and reports motion without end, and without acceleration if it can.
void drift_window_capture_mouse(drift_window *window, bool captured);
void drift_window_set_title(drift_window *window, const char *title);
// In a browser, a bar covers the picture until `share` is 1. Natively it does nothing.
void drift_window_show_progress(drift_window *window, float share);
void drift_window_set_size(drift_window *window, uint32_t width, uint32_t height);
void drift_window_set_fullscreen(drift_window *window, bool fullscreen);

// Seconds from some fixed moment, never running backward. Not for use in a tick.
double drift_clock_seconds(void);
void drift_clock_sleep(double seconds);

DRIFT_END_DECLARATIONS
#endif
