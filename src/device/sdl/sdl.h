// The SDL host's state. SDL is loaded at run time, and known only in this folder.
#ifndef DRIFT_DEVICE_SDL_SDL_H
#define DRIFT_DEVICE_SDL_SDL_H

#include "device/host.h"
#include "device/library.h"

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>
#include <SDL_vulkan.h>

#define DRIFT_SDL_FUNCTIONS(X)                                                                     \
    X(CloseAudioDevice)                                                                            \
    X(CreateWindow)                                                                                \
    X(DestroyWindow)                                                                               \
    X(GL_CreateContext)                                                                            \
    X(GL_DeleteContext)                                                                            \
    X(GL_SetAttribute)                                                                             \
    X(GL_SetSwapInterval)                                                                          \
    X(GL_SwapWindow)                                                                               \
    X(GameControllerClose)                                                                         \
    X(GameControllerOpen)                                                                          \
    X(GameControllerTypeForIndex)                                                                  \
    X(GetAudioDeviceStatus)                                                                        \
    X(GetCurrentVideoDriver)                                                                       \
    X(GetError)                                                                                    \
    X(GetNumAudioDevices)                                                                          \
    X(GetWindowFlags)                                                                              \
    X(GetWindowSize)                                                                               \
    X(GetWindowTitle)                                                                              \
    X(Init)                                                                                        \
    X(JoystickClose)                                                                               \
    X(JoystickGetAxis)                                                                             \
    X(JoystickGetDeviceInstanceID)                                                                 \
    X(JoystickGetGUID)                                                                             \
    X(JoystickGetSerial)                                                                           \
    X(JoystickGetVendor)                                                                           \
    X(JoystickHasRumble)                                                                           \
    X(JoystickNumAxes)                                                                             \
    X(JoystickNumHats)                                                                             \
    X(JoystickOpen)                                                                                \
    X(JoystickRumble)                                                                              \
    X(JoystickUpdate)                                                                              \
    X(IsGameController)                                                                            \
    X(NumJoysticks)                                                                                \
    X(OpenAudioDevice)                                                                             \
    X(PauseAudioDevice)                                                                            \
    X(PollEvent)                                                                                   \
    X(Quit)                                                                                        \
    X(QuitSubSystem)                                                                               \
    X(SetHint)                                                                                     \
    X(SetRelativeMouseMode)                                                                        \
    X(SetWindowFullscreen)                                                                         \
    X(SetWindowSize)                                                                               \
    X(SetWindowTitle)                                                                              \
    X(StopTextInput)                                                                               \
    X(Vulkan_CreateSurface)                                                                        \
    X(Vulkan_GetDrawableSize)                                                                      \
    X(Vulkan_GetInstanceExtensions)                                                                \
    X(WasInit)                                                                                     \
    X(free)

#define DRIFT_SDL_DECLARE(name) __typeof__(SDL_##name) *(name);

typedef struct drift_sdl_pad {
    SDL_Joystick *joystick;         // NULL while the place is empty
    SDL_GameController *controller; // NULL too if SDL does not know its layout
} drift_sdl_pad;

typedef struct drift_sdl {
    const drift_allocator *allocator;
    drift_window *owner;
    drift_library *library;
    DRIFT_SDL_FUNCTIONS(DRIFT_SDL_DECLARE)
    uint32_t started; // SDL's parts
    bool mouse_captured;
    SDL_Window *window;
    SDL_GLContext context; // only there to give the window an EGL surface
    drift_sdl_pad pads[DRIFT_MAX_PADS];
} drift_sdl;

bool drift_sdl_load(drift_sdl *sdl, drift_error *error);
// Stops the parts that it has started. Call it even if the load has failed.
void drift_sdl_unload(drift_sdl *sdl);
// One of SDL's parts, unless it has started that already.
bool drift_sdl_start(drift_sdl *sdl, uint32_t part);
void drift_sdl_pump(void *host);
// Ignores what is not a pad's.
void drift_sdl_hear_pad(drift_sdl *sdl, const SDL_Event *event);
void drift_sdl_poll_raw_axes(const drift_sdl *sdl);
bool drift_sdl_rumble(void *host, uint32_t pad, uint32_t source, drift_rumble rumble);
bool drift_sdl_vulkan_extensions(void *host, const char **names, uint32_t *count,
                                 drift_error *error);
bool drift_sdl_vulkan_surface(void *host, void *instance, void *surface, drift_error *error);
bool drift_sdl_open_egl(void *host, int *swap_interval, drift_error *error);
void drift_sdl_swap_egl(void *host);
void drift_sdl_close_egl(void *host);
// Pixels to each of the window system's units, which is more than 1 on a dense display.
drift_vec2 drift_sdl_density(const drift_sdl *sdl);
// Each gives DRIFT_BUTTON_NONE for one that has no name here.
drift_button drift_sdl_key(SDL_Scancode scancode);
drift_button drift_sdl_mouse_button(uint8_t button);
drift_button drift_sdl_pad_button(uint8_t button);

#endif
