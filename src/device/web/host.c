// The window of a program in a browser: the page's canvas.
#include "device/host.h"

#include "device/web/imports.h"
#include "device/web/keys.h"

#include <stdlib.h>

#define PRESSED 0.5f

enum {
    LEFT_TRIGGER = 6,
    RIGHT_TRIGGER = 7,
    DIRECTION_PAD = 12, // up, down, left and right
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
    return (drift_window_status){page.width,   page.height,   page.hidden,
                                 page.focused, page.captured, (float)page.hundredths_dense / 100};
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
    static const drift_event_type types[] = {
        [DRIFT_PAGE_KEY] = DRIFT_EVENT_BUTTON,  [DRIFT_PAGE_CLICK] = DRIFT_EVENT_BUTTON,
        [DRIFT_PAGE_MOUSE] = DRIFT_EVENT_MOUSE, [DRIFT_PAGE_WHEEL] = DRIFT_EVENT_WHEEL,
        [DRIFT_PAGE_TOUCH] = DRIFT_EVENT_TOUCH, [DRIFT_PAGE_BLUR] = DRIFT_EVENT_BLUR};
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

static void send_standard_pad(drift_window *window, uint32_t pad, const drift_page_pad *page)
{
    for (uint32_t i = 0; i < DRIFT_RAW_PAD_BUTTONS; ++i) {
        const uint32_t way = i - DIRECTION_PAD;
        if (i == LEFT_TRIGGER || i == RIGHT_TRIGGER) {
            drift_window_send_axis(window, pad, DRIFT_AXIS_LEFT_TRIGGER + i - LEFT_TRIGGER,
                                   page->buttons[i]);
        } else {
            drift_window_send_button(window, pad,
                                     way <= DRIFT_PAD_RIGHT - DRIFT_PAD_UP
                                         ? DRIFT_PAD_UP + way
                                         : drift_pad_raw_button(i),
                                     page->buttons[i] > PRESSED);
        }
    }
    for (drift_axis axis = 0; axis <= DRIFT_AXIS_RIGHT_Y; ++axis) {
        drift_window_send_axis(window, pad, axis, page->axes[axis]);
    }
}

static void send_raw_pad(drift_window *window, uint32_t pad, const drift_page_pad *page)
{
    for (uint32_t i = 0; i < DRIFT_RAW_PAD_BUTTONS; ++i) {
        drift_window_send_button(window, pad, drift_pad_raw_button(i), page->buttons[i] > PRESSED);
    }
    drift_window_send_raw_axes(window, pad, page->axes);
}

// A browser sends no events for a pad. The window drops those that are no news.
static void poll_pad(drift_window *window, uint32_t index)
{
    uint32_t pad = drift_window_find_pad(window, index);
    drift_page_pad page;
    if (!drift_page_read_pad(index, &page)) {
        drift_window_unplug_pad(window, pad);
        return;
    }
    if (pad == DRIFT_MAX_PADS) {
        pad = drift_window_plug_pad(window, index, page.identity, page.family, page.can_rumble);
    }
    if (!page.focused) {
        drift_window_release_pad(window, pad);
    } else if (page.family == DRIFT_FAMILY_RAW) {
        send_raw_pad(window, pad, &page);
    } else {
        send_standard_pad(window, pad, &page);
    }
}

static void pump(void *window)
{
    for (drift_page_event event; drift_page_next_event(&event);) {
        hear(window, &event);
    }
    for (uint32_t index = 0; index < DRIFT_PAGE_PADS; ++index) {
        poll_pad(window, index);
    }
}

static bool rumble(void *host, uint32_t pad, uint32_t source, drift_rumble motors)
{
    (void)host;
    (void)pad;
    return drift_page_rumble(source, motors.strong, motors.weak, motors.seconds);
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
    .rumble = rumble,
    .run = run,
    .show_progress = drift_page_show_progress,
};
