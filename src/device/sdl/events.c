// SDL's events, turned into ours.
#include "device/sdl/sdl.h"

static void send(const drift_sdl *sdl, drift_event event)
{
    drift_window_inject(sdl->owner, &event);
}

static drift_vec2 to_pixels(const drift_sdl *sdl, int x, int y)
{
    const drift_vec2 density = drift_sdl_density(sdl);
    return (drift_vec2){(float)x * density.x, (float)y * density.y};
}

// A captured mouse turns the view, which should not depend on how fine the display is.
static drift_vec2 motion_of(const drift_sdl *sdl, const SDL_MouseMotionEvent *event)
{
    return sdl->mouse_captured ? (drift_vec2){(float)event->xrel, (float)event->yrel}
                               : to_pixels(sdl, event->xrel, event->yrel);
}

// SDL gives its places as shares of the window.
static void send_finger(const drift_sdl *sdl, const SDL_TouchFingerEvent *event)
{
    const drift_window_status status = drift_window_get_status(sdl->owner);
    const drift_vec2 size = {(float)status.width, (float)status.height};
    send(sdl, (drift_event){.type = DRIFT_EVENT_TOUCH,
                            .finger = (uint32_t)event->fingerId,
                            .down = event->type != SDL_FINGERUP,
                            .position = {event->x * size.x, event->y * size.y},
                            .motion = {event->dx * size.x, event->dy * size.y}});
}

static void translate(drift_sdl *sdl, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        drift_window_send_button(sdl->owner, 0, drift_sdl_key(event->key.keysym.scancode),
                                 event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        send(sdl, (drift_event){.type = DRIFT_EVENT_BUTTON,
                                .button = drift_sdl_mouse_button(event->button.button),
                                .down = event->type == SDL_MOUSEBUTTONDOWN,
                                .by_finger = event->button.which == SDL_TOUCH_MOUSEID,
                                .position = to_pixels(sdl, event->button.x, event->button.y)});
        break;
    case SDL_MOUSEMOTION:
        send(sdl, (drift_event){.type = DRIFT_EVENT_MOUSE,
                                .by_finger = event->motion.which == SDL_TOUCH_MOUSEID,
                                .position = to_pixels(sdl, event->motion.x, event->motion.y),
                                .motion = motion_of(sdl, &event->motion)});
        break;
    case SDL_MOUSEWHEEL:
        send(sdl, (drift_event){.type = DRIFT_EVENT_WHEEL,
                                .motion = {event->wheel.preciseX, event->wheel.preciseY}});
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        send_finger(sdl, &event->tfinger);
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
            send(sdl, (drift_event){.type = DRIFT_EVENT_BLUR});
        }
        break;
    case SDL_QUIT:
        send(sdl, (drift_event){.type = DRIFT_EVENT_CLOSE});
        break;
    default:
        drift_sdl_hear_pad(sdl, event);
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
    drift_sdl_poll_raw_axes(sdl);
}
