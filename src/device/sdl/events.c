// SDL's events, turned into ours.
#include "device/sdl/sdl.h"

static void send(const drift_sdl *sdl, drift_event event)
{
    drift_window_inject(sdl->owner, &event);
}

static void send_button(const drift_sdl *sdl, drift_button button, bool down, uint32_t pad)
{
    send(sdl,
         (drift_event){.type = DRIFT_EVENT_BUTTON, .button = button, .down = down, .pad = pad});
}

// DRIFT_MAX_PADS if it has no place.
static uint32_t find_pad(const drift_sdl *sdl, SDL_JoystickID id)
{
    uint32_t pad = 0;
    while (pad < DRIFT_MAX_PADS && !(sdl->pads[pad].controller && sdl->pads[pad].id == id)) {
        pad++;
    }
    return pad;
}

// Gives each empty place to a pad that has none, so that one plugged in again gets its old number
// and a fifth gets its turn.
static void seat_pads(drift_sdl *sdl)
{
    uint32_t pad = 0;
    for (int device = 0; device < sdl->NumJoysticks(); device++) {
        while (pad < DRIFT_MAX_PADS && sdl->pads[pad].controller) {
            pad++;
        }
        const SDL_JoystickID id = sdl->JoystickGetDeviceInstanceID(device);
        if (pad < DRIFT_MAX_PADS && sdl->IsGameController(device) &&
            find_pad(sdl, id) == DRIFT_MAX_PADS) {
            sdl->pads[pad] = (drift_sdl_pad){sdl->GameControllerOpen(device), id};
        }
    }
}

static void unplug_pad(drift_sdl *sdl, SDL_JoystickID id)
{
    const uint32_t pad = find_pad(sdl, id);
    if (pad < DRIFT_MAX_PADS) {
        drift_window_release_pad(sdl->owner, pad);
        sdl->GameControllerClose(sdl->pads[pad].controller);
        sdl->pads[pad].controller = NULL;
        seat_pads(sdl);
    }
}

static void send_axis(const drift_sdl *sdl, const SDL_ControllerAxisEvent *event)
{
    static const drift_axis axes[] = {
        [SDL_CONTROLLER_AXIS_LEFTX] = DRIFT_AXIS_LEFT_X,
        [SDL_CONTROLLER_AXIS_LEFTY] = DRIFT_AXIS_LEFT_Y,
        [SDL_CONTROLLER_AXIS_RIGHTX] = DRIFT_AXIS_RIGHT_X,
        [SDL_CONTROLLER_AXIS_RIGHTY] = DRIFT_AXIS_RIGHT_Y,
        [SDL_CONTROLLER_AXIS_TRIGGERLEFT] = DRIFT_AXIS_LEFT_TRIGGER,
        [SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = DRIFT_AXIS_RIGHT_TRIGGER,
    };
    if (event->axis < DRIFT_COUNT(axes)) {
        const float full = event->value < 0 ? -SDL_JOYSTICK_AXIS_MIN : SDL_JOYSTICK_AXIS_MAX;
        send(sdl, (drift_event){.type = DRIFT_EVENT_AXIS,
                                .pad = find_pad(sdl, event->which),
                                .axis = axes[event->axis],
                                .value = (float)event->value / full});
    }
}

static drift_vec2 to_pixels(const drift_sdl *sdl, int x, int y)
{
    const drift_vec2 density = drift_sdl_density(sdl);
    return (drift_vec2){(float)x * density.x, (float)y * density.y};
}

static void translate(drift_sdl *sdl, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        send_button(sdl, drift_sdl_key(event->key.keysym.scancode), event->type == SDL_KEYDOWN, 0);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        send(sdl, (drift_event){.type = DRIFT_EVENT_BUTTON,
                                .button = drift_sdl_mouse_button(event->button.button),
                                .down = event->type == SDL_MOUSEBUTTONDOWN,
                                .position = to_pixels(sdl, event->button.x, event->button.y)});
        break;
    case SDL_MOUSEMOTION:
        send(sdl, (drift_event){.type = DRIFT_EVENT_MOUSE,
                                .position = to_pixels(sdl, event->motion.x, event->motion.y),
                                .motion = to_pixels(sdl, event->motion.xrel, event->motion.yrel)});
        break;
    case SDL_MOUSEWHEEL:
        send(sdl, (drift_event){.type = DRIFT_EVENT_WHEEL,
                                .motion = {event->wheel.preciseX, event->wheel.preciseY}});
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        send_button(sdl, drift_sdl_pad_button(event->cbutton.button),
                    event->type == SDL_CONTROLLERBUTTONDOWN, find_pad(sdl, event->cbutton.which));
        break;
    case SDL_CONTROLLERAXISMOTION:
        send_axis(sdl, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        seat_pads(sdl);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug_pad(sdl, event->cdevice.which);
        break;
    case SDL_DROPFILE:
        send(sdl, (drift_event){.type = DRIFT_EVENT_DROP, .path = event->drop.file});
        sdl->free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        sdl->free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            drift_window_release_all(sdl->owner);
        }
        break;
    case SDL_QUIT:
        send(sdl, (drift_event){.type = DRIFT_EVENT_CLOSE});
        break;
    default:
        break;
    }
}

void drift_sdl_pump(void *host)
{
    drift_sdl *sdl = host;
    SDL_Event event;
    while (sdl->PollEvent(&event)) {
        translate(sdl, &event);
    }
}
