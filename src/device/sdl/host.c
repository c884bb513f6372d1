// Starting SDL, and the window itself.
#include "device/sdl/sdl.h"

#include <stdlib.h>
#include <string.h>

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static bool refuse_for_display(const char *cause, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_DEVICE,
                      "there is no display to open a window on (%s): run from a desktop, under "
                      "xvfb-run, or headless",
                      cause);
}

static bool start(drift_sdl *sdl, drift_error *error)
{
    // SDL has one queue of events for the whole process.
    if (sdl->WasInit(SDL_INIT_VIDEO)) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a program can have one real window at a time: destroy the other first");
    }
    sdl->SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    sdl->SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl->SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!drift_sdl_start(sdl, SDL_INIT_VIDEO)) {
        return refuse_for_display(sdl->GetError(), error);
    }
    const char *driver = sdl->GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        return refuse_for_display("SDL could reach none", error);
    }
    // A machine whose pads cannot be listed still has a keyboard.
    drift_sdl_start(sdl, SDL_INIT_GAMECONTROLLER);
    return true;
}

static bool open_window(drift_sdl *sdl, const drift_window_desc *desc, drift_error *error)
{
    const uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    const char *title = desc->title ? desc->title : "";
    const int place = SDL_WINDOWPOS_CENTERED;
    const int width = (int)desc->width;
    const int height = (int)desc->height;
    sdl->window = sdl->CreateWindow(title, place, place, width, height, flags | SDL_WINDOW_VULKAN);
    if (!sdl->window) {
        // A missing Vulkan is for the GPU to report, if one is asked for.
        sdl->window = sdl->CreateWindow(title, place, place, width, height, flags);
    }
    if (!sdl->window) {
        return drift_fail(error, DRIFT_ERROR_DEVICE, "cannot open a window: %s", sdl->GetError());
    }
    // Or an input method would swallow keys.
    sdl->StopTextInput();
    return true;
}

static void destroy(void *host)
{
    drift_sdl *sdl = host;
    if (sdl->window) {
        sdl->DestroyWindow(sdl->window);
    }
    drift_sdl_unload(sdl);
    drift_free(sdl->allocator, sdl);
}

static void *create(drift_window *window, const drift_window_desc *desc, drift_error *error)
{
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) {
        refuse_for_display("neither DISPLAY nor WAYLAND_DISPLAY is set", error);
        return NULL;
    }
    drift_sdl *sdl = drift_allocate(desc->allocator, 1, sizeof(*sdl));
    sdl->allocator = desc->allocator;
    sdl->owner = window;
    if (!drift_sdl_load(sdl, error) || !start(sdl, error) || !open_window(sdl, desc, error)) {
        destroy(sdl);
        return NULL;
    }
    return sdl;
}

static drift_window_status get_status(void *host)
{
    const drift_sdl *sdl = host;
    int width = 0;
    int height = 0;
    sdl->Vulkan_GetDrawableSize(sdl->window, &width, &height);
    const uint32_t flags = sdl->GetWindowFlags(sdl->window);
    return (drift_window_status){
        .width = (uint32_t)width,
        .height = (uint32_t)height,
        .minimized = (flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0,
        .focused = (flags & SDL_WINDOW_INPUT_FOCUS) != 0,
        .mouse_captured = sdl->mouse_captured,
        .density = drift_sdl_density(sdl).x,
    };
}

drift_vec2 drift_sdl_density(const drift_sdl *sdl)
{
    int units[2] = {0};
    int pixels[2] = {0};
    sdl->GetWindowSize(sdl->window, &units[0], &units[1]);
    sdl->Vulkan_GetDrawableSize(sdl->window, &pixels[0], &pixels[1]);
    if (units[0] <= 0 || units[1] <= 0 || pixels[0] <= 0 || pixels[1] <= 0) {
        return (drift_vec2){1, 1};
    }
    return (drift_vec2){(float)pixels[0] / (float)units[0], (float)pixels[1] / (float)units[1]};
}

static void capture_mouse(void *host, bool captured)
{
    drift_sdl *sdl = host;
    if (sdl->SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE) == 0) {
        sdl->mouse_captured = captured;
    }
}

static void set_size(void *host, uint32_t width, uint32_t height)
{
    const drift_sdl *sdl = host;
    const drift_vec2 density = drift_sdl_density(sdl);
    sdl->SetWindowSize(sdl->window, (int)ceilf((float)width / density.x),
                       (int)ceilf((float)height / density.y));
}

static void set_title(void *host, const char *title)
{
    const drift_sdl *sdl = host;
    sdl->SetWindowTitle(sdl->window, title);
}

static void set_fullscreen(void *host, bool fullscreen)
{
    const drift_sdl *sdl = host;
    sdl->SetWindowFullscreen(sdl->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

const drift_host_table drift_screen_host = {
    .create = create,
    .destroy = destroy,
    .get_status = get_status,
    .capture_mouse = capture_mouse,
    .set_size = set_size,
    .pump = drift_sdl_pump,
    .set_title = set_title,
    .set_fullscreen = set_fullscreen,
    .rumble = drift_sdl_rumble,
    .vulkan_extensions = drift_sdl_vulkan_extensions,
    .vulkan_surface = drift_sdl_vulkan_surface,
    .open_egl = drift_sdl_open_egl,
    .swap_egl = drift_sdl_swap_egl,
    .close_egl = drift_sdl_close_egl,
};
