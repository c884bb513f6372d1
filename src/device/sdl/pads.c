// SDL's controllers, and its joysticks as raw pads.
#include "base/hash.h"
#include "device/sdl/sdl.h"

#include <string.h>

enum {
    VALVE = 0x28de, // as a USB vendor
    MILLISECONDS_A_SECOND = 1000,
};

static uint32_t pad_of(const drift_sdl *sdl, SDL_JoystickID id)
{
    return drift_window_find_pad(sdl->owner, (uint32_t)id);
}

// SDL reports a controller as a joystick too.
static uint32_t raw_pad_of(const drift_sdl *sdl, SDL_JoystickID id)
{
    const uint32_t pad = pad_of(sdl, id);
    return pad < DRIFT_MAX_PADS && !sdl->pads[pad].controller ? pad : DRIFT_MAX_PADS;
}

static drift_pad_family family_of(const drift_sdl *sdl, int device, drift_sdl_pad pad)
{
    if (!pad.controller) {
        return DRIFT_FAMILY_RAW;
    }
    switch (sdl->GameControllerTypeForIndex(device)) {
    case SDL_CONTROLLER_TYPE_XBOX360:
    case SDL_CONTROLLER_TYPE_XBOXONE:
        return DRIFT_FAMILY_XBOX;
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5:
        return DRIFT_FAMILY_PLAYSTATION;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
#if SDL_VERSION_ATLEAST(2, 24, 0)
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
#endif
        return DRIFT_FAMILY_NINTENDO;
    default:
        return sdl->JoystickGetVendor(pad.joystick) == VALVE ? DRIFT_FAMILY_STEAM
                                                             : DRIFT_FAMILY_GENERIC;
    }
}

static uint32_t identity_of(const drift_sdl *sdl, SDL_Joystick *joystick)
{
    const SDL_JoystickGUID model = sdl->JoystickGetGUID(joystick);
    const char *serial = sdl->JoystickGetSerial(joystick);
    const uint64_t seed = serial ? drift_hash_bytes(serial, strlen(serial), 0) : 0;
    return (uint32_t)drift_hash_bytes(model.data, sizeof(model.data), seed);
}

static void close_pad(const drift_sdl *sdl, drift_sdl_pad pad)
{
    if (pad.controller) {
        sdl->GameControllerClose(pad.controller);
    }
    sdl->JoystickClose(pad.joystick);
}

static void seat_pad(drift_sdl *sdl, int device, SDL_JoystickID id)
{
    drift_sdl_pad opened = {.joystick = sdl->JoystickOpen(device)};
    if (!opened.joystick) {
        return;
    }
    opened.controller = sdl->IsGameController(device) ? sdl->GameControllerOpen(device) : NULL;
    // Some keyboards and mice have a part that calls itself a joystick.
    const bool steers =
        sdl->JoystickNumAxes(opened.joystick) > 0 || sdl->JoystickNumHats(opened.joystick) > 0;
    const uint32_t pad =
        steers ? drift_window_plug_pad(sdl->owner, (uint32_t)id, identity_of(sdl, opened.joystick),
                                       family_of(sdl, device, opened),
                                       sdl->JoystickHasRumble(opened.joystick))
               : DRIFT_MAX_PADS;
    if (pad < DRIFT_MAX_PADS) {
        sdl->pads[pad] = opened;
    } else {
        close_pad(sdl, opened);
    }
}

// All that have no place, so that a fifth gets its turn.
static void seat_pads(drift_sdl *sdl)
{
    for (int device = 0; device < sdl->NumJoysticks(); device++) {
        const SDL_JoystickID id = sdl->JoystickGetDeviceInstanceID(device);
        if (pad_of(sdl, id) == DRIFT_MAX_PADS) {
            seat_pad(sdl, device, id);
        }
    }
    // Where their axes rest is unknown until then.
    sdl->JoystickUpdate();
}

static void unplug_pad(drift_sdl *sdl, uint32_t pad)
{
    if (pad < DRIFT_MAX_PADS) {
        drift_window_unplug_pad(sdl->owner, pad);
        close_pad(sdl, sdl->pads[pad]);
        sdl->pads[pad] = (drift_sdl_pad){0};
        seat_pads(sdl);
    }
}

static float share_of(int16_t value)
{
    const float full = value < 0 ? -SDL_JOYSTICK_AXIS_MIN : SDL_JOYSTICK_AXIS_MAX;
    return (float)value / full;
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
        drift_window_send_axis(sdl->owner, pad_of(sdl, event->which), axes[event->axis],
                               share_of(event->value));
    }
}

// The first is the direction pad.
static void send_hat(const drift_sdl *sdl, const SDL_JoyHatEvent *event)
{
    const uint32_t pad = event->hat == 0 ? raw_pad_of(sdl, event->which) : DRIFT_MAX_PADS;
    drift_window_send_button(sdl->owner, pad, DRIFT_PAD_UP, event->value & SDL_HAT_UP);
    drift_window_send_button(sdl->owner, pad, DRIFT_PAD_DOWN, event->value & SDL_HAT_DOWN);
    drift_window_send_button(sdl->owner, pad, DRIFT_PAD_LEFT, event->value & SDL_HAT_LEFT);
    drift_window_send_button(sdl->owner, pad, DRIFT_PAD_RIGHT, event->value & SDL_HAT_RIGHT);
}

void drift_sdl_hear_pad(drift_sdl *sdl, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        drift_window_send_button(sdl->owner, pad_of(sdl, event->cbutton.which),
                                 drift_sdl_pad_button(event->cbutton.button),
                                 event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    case SDL_CONTROLLERAXISMOTION:
        send_axis(sdl, &event->caxis);
        break;
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        drift_window_send_button(sdl->owner, raw_pad_of(sdl, event->jbutton.which),
                                 drift_pad_raw_button(event->jbutton.button),
                                 event->type == SDL_JOYBUTTONDOWN);
        break;
    case SDL_JOYHATMOTION:
        send_hat(sdl, &event->jhat);
        break;
    case SDL_JOYDEVICEADDED:
        seat_pads(sdl);
        break;
    case SDL_JOYDEVICEREMOVED:
        unplug_pad(sdl, pad_of(sdl, event->jdevice.which));
        break;
    default:
        break;
    }
}

void drift_sdl_poll_raw_axes(const drift_sdl *sdl)
{
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; pad++) {
        SDL_Joystick *joystick = sdl->pads[pad].joystick;
        if (!joystick || sdl->pads[pad].controller ||
            !(sdl->GetWindowFlags(sdl->window) & SDL_WINDOW_INPUT_FOCUS)) {
            continue;
        }
        float values[DRIFT_RAW_PAD_AXES] = {0};
        for (int i = 0; i < DRIFT_RAW_PAD_AXES && i < sdl->JoystickNumAxes(joystick); i++) {
            values[i] = share_of(sdl->JoystickGetAxis(joystick, i));
        }
        drift_window_send_raw_axes(sdl->owner, pad, values);
    }
}

bool drift_sdl_rumble(void *host, uint32_t pad, uint32_t source, drift_rumble rumble)
{
    (void)source;
    const drift_sdl *sdl = host;
    // Rounded up, since to SDL no time at all is for ever.
    const uint32_t milliseconds = (uint32_t)ceilf(rumble.seconds * (float)MILLISECONDS_A_SECOND);
    return sdl->JoystickRumble(sdl->pads[pad].joystick, (uint16_t)(rumble.strong * UINT16_MAX),
                               (uint16_t)(rumble.weak * UINT16_MAX), milliseconds) == 0;
}
