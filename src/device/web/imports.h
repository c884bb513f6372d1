// What the page gives a program in a browser, apart from WASI and the GPU's back ends. The page's
// side is in page/screen.js and page/main.js.
#ifndef DRIFT_DEVICE_WEB_IMPORTS_H
#define DRIFT_DEVICE_WEB_IMPORTS_H

#include "device/host.h"

#ifdef __wasm__
#define DRIFT_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#else
#define DRIFT_IMPORT(module, name) // for the linter
#endif

typedef enum drift_page_event_type {
    DRIFT_PAGE_KEY,   // `code`, `down`
    DRIFT_PAGE_CLICK, // `index` of the button, `down`
    DRIFT_PAGE_MOUSE,
    DRIFT_PAGE_WHEEL,
    DRIFT_PAGE_TOUCH, // `index` of the finger, `down`
    DRIFT_PAGE_BLUR,
} drift_page_event_type;

enum {
    DRIFT_PAGE_CODE_SIZE = 24,
    DRIFT_PAGE_PADS = 8, // of the browser's own indices, which have gaps
};

typedef struct drift_page_event {
    uint32_t type, index, down;
    float x, y, motion_x, motion_y;
    char code[DRIFT_PAGE_CODE_SIZE]; // a KeyboardEvent's
} drift_page_event;

typedef struct drift_page_status {
    uint32_t width, height, hidden, focused, captured, hundredths_dense;
} drift_page_status;

// In the order of the Gamepad specification's standard mapping, unless its family is RAW.
typedef struct drift_page_pad {
    uint32_t identity, family, can_rumble;
    uint32_t focused; // else the rest is not to be heard
    float axes[DRIFT_RAW_PAD_AXES], buttons[DRIFT_RAW_PAD_BUTTONS];
} drift_page_pad;

DRIFT_IMPORT("screen", "nextEvent") bool drift_page_next_event(drift_page_event *event);
// Index 0 asks the browser about them all.
DRIFT_IMPORT("screen", "readPad") bool drift_page_read_pad(uint32_t index, drift_page_pad *pad);
DRIFT_IMPORT("screen", "rumble")
bool drift_page_rumble(uint32_t index, float strong, float weak, float seconds);
DRIFT_IMPORT("screen", "getStatus") void drift_page_get_status(drift_page_status *status);
DRIFT_IMPORT("screen", "captureMouse") void drift_page_capture_mouse(bool captured);
DRIFT_IMPORT("screen", "limitPixels") void drift_page_limit_pixels(uint32_t count);
DRIFT_IMPORT("screen", "setTitle") void drift_page_set_title(const char *title);
DRIFT_IMPORT("screen", "setFullscreen") void drift_page_set_fullscreen(bool fullscreen);

// The drift_gpu_backend that the page has opened, or DRIFT_GPU_BEST while it waits for a new one.
DRIFT_IMPORT("page", "backend") uint32_t drift_page_backend(void);
// The canvas stays covered, by a bar, until this is 1.
DRIFT_IMPORT("page", "showProgress") void drift_page_show_progress(float share);
// Calls `frame` before each picture, and does not return. It leaves the stack as it is, so the
// callers' variables live on.
DRIFT_IMPORT("page", "run") _Noreturn void drift_page_run(void (*frame)(void *user), void *user);

#endif
