// The part of a window that every host shares: the queue of events, and what is held.
#include "device/window.h"

#include <string.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    MAX_SIDE = 16384,
    EXPECTED_EVENTS = 256,
};

drift_window_desc drift_window_defaults(void)
{
    return (drift_window_desc){.title = "Drift", .width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
}

static bool size_is_valid(uint32_t width, uint32_t height)
{
    return width > 0 && height > 0 && width <= MAX_SIDE && height <= MAX_SIDE;
}

drift_window *drift_window_create(const drift_window_desc *desc, drift_error *error)
{
    if (!size_is_valid(desc->width, desc->height)) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "a window's width and height run from 1 to %d, and %u by %u was asked for",
                   MAX_SIDE, desc->width, desc->height);
        return NULL;
    }
    drift_window *window = drift_allocate(desc->allocator, 1, sizeof(*window));
    window->allocator = desc->allocator;
    window->table = desc->headless ? &drift_headless_host : &drift_screen_host;
    DRIFT_ARRAY_RESERVE(window->allocator, &window->events, EXPECTED_EVENTS);
    window->host = window->table->create(window, desc, error);
    if (!window->host) {
        drift_window_destroy(window);
        return NULL;
    }
    return window;
}

void drift_window_destroy(drift_window *window)
{
    if (!window) {
        return;
    }
    if (window->host) {
        window->table->destroy(window->host);
    }
    for (uint32_t i = window->next_event; i < window->events.count; i++) {
        drift_free(window->allocator, (void *)window->events.items[i].path);
    }
    drift_free(window->allocator, window->polled_path);
    DRIFT_ARRAY_FREE(window->allocator, &window->events);
    drift_free(window->allocator, window);
}

bool drift_window_poll(drift_window *window, drift_event *event)
{
    drift_free(window->allocator, window->polled_path);
    window->polled_path = NULL;
    if (window->events.count == 0 && window->table->pump) {
        window->table->pump(window->host);
    }
    if (window->events.count == 0) {
        return false;
    }
    *event = window->events.items[window->next_event++];
    window->polled_path = (char *)event->path;
    if (window->next_event == window->events.count) {
        window->next_event = 0;
        window->events.count = 0;
    }
    return true;
}

int drift_window_run(drift_window *window, const drift_window_loop *loop)
{
    const double minimized_nap = 0.03;
    if (window->table->run) {
        window->table->run(loop);
    }
    while (loop->frame(loop->user)) {
        // Nothing else paces the loop while nothing is shown.
        drift_clock_sleep(drift_window_get_status(window).minimized ? minimized_nap : 0);
    }
    return loop->finish(loop->user);
}

// Each of these says whether the event is news.
static bool note_button(drift_window *window, const drift_event *event)
{
    const uint32_t pad = drift_button_device(event->button) == DRIFT_DEVICE_PAD ? event->pad : 0;
    if (event->button == DRIFT_BUTTON_NONE || (uint32_t)event->button >= DRIFT_BUTTON_COUNT ||
        pad >= DRIFT_MAX_PADS || window->held[pad][event->button] == event->down) {
        return false;
    }
    window->held[pad][event->button] = event->down;
    return true;
}

static bool note_axis(drift_window *window, const drift_event *event)
{
    if ((uint32_t)event->axis >= DRIFT_AXIS_COUNT || event->pad >= DRIFT_MAX_PADS ||
        !isfinite(event->value) || window->axes[event->pad][event->axis] == event->value) {
        return false;
    }
    window->axes[event->pad][event->axis] = event->value;
    return true;
}

static bool note_pad(drift_window *window, const drift_event *event)
{
    if (event->pad >= DRIFT_MAX_PADS || (uint32_t)event->family >= DRIFT_FAMILY_COUNT ||
        window->seats[event->pad].pad.connected == event->down) {
        return false;
    }
    drift_window_release_pad(window, event->pad);
    window->seats[event->pad].pad =
        event->down ? (drift_pad){true, event->can_rumble, .family = event->family}
                    : (drift_pad){0};
    return true;
}

static void release_all(drift_window *window)
{
    for (drift_button button = 0; button < DRIFT_BUTTON_COUNT; button++) {
        drift_window_send_button(window, 0, button, false);
    }
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; pad++) {
        drift_window_release_pad(window, pad);
        drift_window_rumble(window, pad, (drift_rumble){0});
    }
}

void drift_window_inject(drift_window *window, const drift_event *event)
{
    if ((event->type == DRIFT_EVENT_BUTTON && !note_button(window, event)) ||
        (event->type == DRIFT_EVENT_AXIS && !note_axis(window, event)) ||
        (event->type == DRIFT_EVENT_PAD && !note_pad(window, event)) ||
        (event->type == DRIFT_EVENT_DROP && !event->path)) {
        return;
    }
    if (event->type == DRIFT_EVENT_BLUR) {
        release_all(window);
    }
    drift_event copy = *event;
    copy.path = NULL;
    if (event->type == DRIFT_EVENT_DROP) {
        const size_t size = strlen(event->path) + 1;
        copy.path = memcpy(drift_allocate(window->allocator, size, 1), event->path, size);
    }
    DRIFT_ARRAY_PUSH(window->allocator, &window->events, copy);
}

drift_window_status drift_window_get_status(const drift_window *window)
{
    return window->table->get_status(window->host);
}

void drift_window_capture_mouse(drift_window *window, bool captured)
{
    window->table->capture_mouse(window->host, captured);
}

void drift_window_set_title(drift_window *window, const char *title)
{
    if (window->table->set_title) {
        window->table->set_title(window->host, title ? title : "");
    }
}

void drift_window_show_progress(drift_window *window, float share)
{
    if (window->table->show_progress) {
        window->table->show_progress(share);
    }
}

void drift_window_set_size(drift_window *window, uint32_t width, uint32_t height)
{
    if (size_is_valid(width, height)) {
        window->table->set_size(window->host, width, height);
    }
}

void drift_window_set_fullscreen(drift_window *window, bool fullscreen)
{
    if (window->table->set_fullscreen) {
        window->table->set_fullscreen(window->host, fullscreen);
    }
}

bool drift_window_is_real(const drift_window *window)
{
    return window && window->table != &drift_headless_host;
}

bool drift_window_vulkan_extensions(drift_window *window, const char **names, uint32_t *count,
                                    drift_error *error)
{
    return window->table->vulkan_extensions(window->host, names, count, error);
}

bool drift_window_vulkan_surface(drift_window *window, void *instance, void *surface,
                                 drift_error *error)
{
    return window->table->vulkan_surface(window->host, instance, surface, error);
}

bool drift_window_open_egl(drift_window *window, int *swap_interval, drift_error *error)
{
    return window->table->open_egl(window->host, swap_interval, error);
}

void drift_window_swap_egl(drift_window *window)
{
    window->table->swap_egl(window->host);
}

void drift_window_close_egl(drift_window *window)
{
    window->table->close_egl(window->host);
}
