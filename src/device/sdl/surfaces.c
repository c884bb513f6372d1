// What the GPU's back ends draw to. SDL makes a window for Vulkan or for GL, so one that was made
// for the other is replaced.
#include "device/sdl/sdl.h"

enum {
    COLOR_BITS = 8
};

static bool suit_window(drift_sdl *sdl, uint32_t kind)
{
    const uint32_t flags = sdl->GetWindowFlags(sdl->window);
    if (flags & kind) {
        return true;
    }
    const uint32_t kept = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_MAXIMIZED |
                          SDL_WINDOW_FULLSCREEN_DESKTOP;
    const int place = SDL_WINDOWPOS_CENTERED;
    int width = 0;
    int height = 0;
    sdl->GetWindowSize(sdl->window, &width, &height);
    SDL_Window *window = sdl->CreateWindow(sdl->GetWindowTitle(sdl->window), place, place, width,
                                           height, (flags & kept) | kind);
    if (window) {
        sdl->DestroyWindow(sdl->window);
        sdl->window = window;
    }
    return window != NULL;
}

static bool refuse_for_vulkan(const drift_sdl *sdl, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "no Vulkan driver can draw to this window: install your GPU's, or the "
                      "package mesa-vulkan-drivers (SDL says: %s)",
                      sdl->GetError());
}

bool drift_sdl_vulkan_extensions(void *host, const char **names, uint32_t *count,
                                 drift_error *error)
{
    drift_sdl *sdl = host;
    *count = DRIFT_MAX_SURFACE_EXTENSIONS;
    return (suit_window(sdl, SDL_WINDOW_VULKAN) &&
            sdl->Vulkan_GetInstanceExtensions(sdl->window, count, names)) ||
           refuse_for_vulkan(sdl, error);
}

bool drift_sdl_vulkan_surface(void *host, void *instance, void *surface, drift_error *error)
{
    const drift_sdl *sdl = host;
    return sdl->Vulkan_CreateSurface(sdl->window, instance, surface) ||
           refuse_for_vulkan(sdl, error);
}

bool drift_sdl_open_egl(void *host, int *swap_interval, drift_error *error)
{
    static const struct {
        SDL_GLattr name;
        int value;
    } attributes[] = {
        {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES},
        {SDL_GL_CONTEXT_MAJOR_VERSION, 3},
        {SDL_GL_CONTEXT_MINOR_VERSION, 0},
        {SDL_GL_RED_SIZE, COLOR_BITS},
        {SDL_GL_GREEN_SIZE, COLOR_BITS},
        {SDL_GL_BLUE_SIZE, COLOR_BITS},
        {SDL_GL_DEPTH_SIZE, 0},
    };
    drift_sdl *sdl = host;
    if (sdl->context) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "another device already draws to this window");
    }
    sdl->SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    for (uint32_t i = 0; i < DRIFT_COUNT(attributes); i++) {
        sdl->GL_SetAttribute(attributes[i].name, attributes[i].value);
    }
    sdl->context = suit_window(sdl, SDL_WINDOW_OPENGL) ? sdl->GL_CreateContext(sdl->window) : NULL;
    if (!sdl->context) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                          "no GLES driver can draw to this window: install your GPU's, or the "
                          "packages libegl-mesa0 and libgles2 (SDL says: %s)",
                          sdl->GetError());
    }
    if (sdl->GL_SetSwapInterval(*swap_interval) != 0) {
        *swap_interval = 1;
        sdl->GL_SetSwapInterval(*swap_interval);
    }
    return true;
}

void drift_sdl_swap_egl(void *host)
{
    const drift_sdl *sdl = host;
    sdl->GL_SwapWindow(sdl->window);
}

void drift_sdl_close_egl(void *host)
{
    drift_sdl *sdl = host;
    sdl->GL_DeleteContext(sdl->context);
    sdl->context = NULL;
}
