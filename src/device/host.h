// What a window asks of the system under it, and what that system tells the window.
#ifndef DRIFT_DEVICE_HOST_H
#define DRIFT_DEVICE_HOST_H

#include "drift/window.h"

enum {
    DRIFT_MAX_SURFACE_EXTENSIONS = 8
};

// `host` is what `create` returned. A host with no screen leaves the optional entries NULL.
typedef struct drift_host_table {
    void *(*create)(drift_window *window, const drift_window_desc *desc, drift_error *error);
    void (*destroy)(void *host);
    drift_window_status (*get_status)(void *host);
    void (*capture_mouse)(void *host, bool captured);
    void (*set_size)(void *host, uint32_t width, uint32_t height);

    // Optional. `pump` passes all that has happened to drift_window_inject().
    void (*pump)(void *host);
    void (*run)(const drift_window_loop *loop); // for a host that owns the loop; it does not return
    void (*show_progress)(float share);
    void (*set_title)(void *host, const char *title);
    void (*set_fullscreen)(void *host, bool fullscreen);
    bool (*rumble)(void *host, uint32_t pad, uint32_t source, drift_rumble rumble);
    bool (*vulkan_extensions)(void *host, const char **names, uint32_t *count, drift_error *error);
    bool (*vulkan_surface)(void *host, void *instance, void *surface, drift_error *error);
    bool (*open_egl)(void *host, int *swap_interval, drift_error *error);
    void (*swap_egl)(void *host);
    void (*close_egl)(void *host);
} drift_host_table;

extern const drift_host_table drift_headless_host;
// Each build has one: SDL's, or one that refuses.
extern const drift_host_table drift_screen_host;

// ---- pads.c. A `source` is the host's own number for a device, for as long as that is plugged in.
enum {
    DRIFT_RAW_PAD_AXES = 8
};

// DRIFT_MAX_PADS if it has no place.
uint32_t drift_window_find_pad(const drift_window *window, uint32_t source);
// Gives it a place and returns that, or DRIFT_MAX_PADS. `identity` outlasts being unplugged.
uint32_t drift_window_plug_pad(drift_window *window, uint32_t source, uint32_t identity,
                               drift_pad_family family, bool can_rumble);
// Each of these ignores DRIFT_MAX_PADS.
void drift_window_unplug_pad(drift_window *window, uint32_t pad);
void drift_window_send_button(drift_window *window, uint32_t pad, drift_button button, bool down);
void drift_window_send_axis(drift_window *window, uint32_t pad, drift_axis axis, float value);
// All the axes of a raw pad, from -1 to 1. The first call tells its sticks from its triggers.
void drift_window_send_raw_axes(drift_window *window, uint32_t pad,
                                const float values[DRIFT_RAW_PAD_AXES]);
// Queues the events that let go of what it holds.
void drift_window_release_pad(drift_window *window, uint32_t pad);

// For the GPU's back ends. False for NULL and for a headless window.
bool drift_window_is_real(const drift_window *window);
// `names` has room for DRIFT_MAX_SURFACE_EXTENSIONS.
bool drift_window_vulkan_extensions(drift_window *window, const char **names, uint32_t *count,
                                    drift_error *error);
// `instance` is a VkInstance, and `surface` points to a VkSurfaceKHR.
bool drift_window_vulkan_surface(drift_window *window, void *instance, void *surface,
                                 drift_error *error);
// Leaves the window's surface as EGL's current one.
// The interval is 0, 1, or -1 to show a late frame at once. It becomes 1 if it cannot be had.
bool drift_window_open_egl(drift_window *window, int *swap_interval, drift_error *error);
void drift_window_swap_egl(drift_window *window);
void drift_window_close_egl(drift_window *window);

#endif
