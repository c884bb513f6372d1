// The window of a program in a browser: the page's canvas.
#include "device/host.h"

#include "device/web/imports.h"
#include "device/web/keys.h"

#include <stdlib.h>

#define PRESSED 0.5f

enum {
    LEFT_TRIGGER = 6,
    RIGHT_TRIGGER = 7,
};

// The page holds all that there is to know, so the host is only its window.
static void *create(drift_window *window, const drift_window_desc *desc, drift_error *error)
{
    (void)error;
    drift_page_set_title(desc->title ? desc->title : "");
    return window;
}

static void destroy(void *host)
{
    (void)host;
    drift_page_capture_mouse(false);
}

static drift_window_status get_status(void *host)
{
    (void)host;
    drift_page_status page;
    drift_page_get_status(&page);
    return (drift_window_status){page.width, page.height, page.hidden, page.focused, page.captured};
}

static void capture_mouse(void *host, bool captured)
{
    (void)host;
    drift_page_capture_mouse(captured);
}

static void set_size(void *host, uint32_t width, uint32_t height)
{
    (void)host;
    drift_page_limit_pixels(width * height);
}

static void set_title(void *host, const char *title)
{
    (void)host;
    drift_page_set_title(title);
}

static void set_fullscreen(void *host, bool fullscreen)
{
    (void)host;
    drift_page_set_fullscreen(fullscreen);
}

static void hear(drift_window *window, const drift_page_event *page)
{
    static const drift_button clicks[] = {DRIFT_MOUSE_LEFT, DRIFT_MOUSE_MIDDLE, DRIFT_MOUSE_RIGHT,
                                          DRIFT_MOUSE_BACK, DRIFT_MOUSE_FORWARD};
    static const drift_event_type types[] = {[DRIFT_PAGE_KEY] = DRIFT_EVENT_BUTTON,
                                             [DRIFT_PAGE_CLICK] = DRIFT_EVENT_BUTTON,
                                             [DRIFT_PAGE_MOUSE] = DRIFT_EVENT_MOUSE,
                                             [DRIFT_PAGE_WHEEL] = DRIFT_EVENT_WHEEL,
                                             [DRIFT_PAGE_TOUCH] = DRIFT_EVENT_TOUCH};
    if (page->type == DRIFT_PAGE_BLUR) {
        drift_window_release_all(window);
        return;
    }
    drift_event event = {.type = types[page->type],
                         .down = page->down,
                         .position = {page->x, page->y},
                         .motion = {page->motion_x, page->motion_y}};
    if (page->type == DRIFT_PAGE_KEY) {
        event.button = drift_key_from_code(page->code);
    } else if (page->type == DRIFT_PAGE_CLICK && page->index < DRIFT_COUNT(clicks)) {
        event.button = clicks[page->index];
    } else if (page->type == DRIFT_PAGE_TOUCH) {
        event.finger = page->index;
    }
    drift_window_inject(window, &event);
}

// A browser sends no events for a pad. The window drops those that are no news.
static void poll_pad(drift_window *window, uint32_t pad)
{
    static const drift_button buttons[DRIFT_PAGE_PAD_BUTTONS] = {
        DRIFT_PAD_SOUTH,   DRIFT_PAD_EAST,          DRIFT_PAD_WEST,
        DRIFT_PAD_NORTH,   DRIFT_PAD_LEFT_SHOULDER, DRIFT_PAD_RIGHT_SHOULDER,
        DRIFT_BUTTON_NONE, DRIFT_BUTTON_NONE,       DRIFT_PAD_SELECT,
        DRIFT_PAD_START,   DRIFT_PAD_LEFT_STICK,    DRIFT_PAD_RIGHT_STICK,
        DRIFT_PAD_UP,      DRIFT_PAD_DOWN,          DRIFT_PAD_LEFT,
        DRIFT_PAD_RIGHT};
    drift_page_pad page;
    if (!drift_page_read_pad(pad, &page)) {
        drift_window_release_pad(window, pad);
        return;
    }
    for (uint32_t i = 0; i < DRIFT_PAGE_PAD_BUTTONS; ++i) {
        drift_window_inject(window, &(drift_event){.type = DRIFT_EVENT_BUTTON,
                                                   .pad = pad,
                                                   .button = buttons[i],
                                                   .down = page.buttons[i] > PRESSED});
    }
    const float values[DRIFT_AXIS_COUNT] = {page.axes[0],
                                            page.axes[1],
                                            page.axes[2],
                                            page.axes[3],
                                            page.buttons[LEFT_TRIGGER],
                                            page.buttons[RIGHT_TRIGGER]};
    for (drift_axis axis = 0; axis < DRIFT_AXIS_COUNT; ++axis) {
        drift_window_inject(
            window, &(drift_event){
                        .type = DRIFT_EVENT_AXIS, .pad = pad, .axis = axis, .value = values[axis]});
    }
}

static void pump(void *window)
{
    for (drift_page_event event; drift_page_next_event(&event);) {
        hear(window, &event);
    }
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        poll_pad(window, pad);
    }
}

static void run_frame(void *user)
{
    const drift_window_loop *loop = user;
    if (!loop->frame(loop->user)) {
        exit(loop->finish(loop->user));
    }
}

static void run(const drift_window_loop *loop)
{
    drift_page_run(run_frame, (void *)loop);
}

const drift_host_table drift_screen_host = {
    .create = create,
    .destroy = destroy,
    .get_status = get_status,
    .capture_mouse = capture_mouse,
    .set_size = set_size,
    .pump = pump,
    .set_title = set_title,
    .set_fullscreen = set_fullscreen,
    .run = run,
    .show_progress = drift_page_show_progress,
};
