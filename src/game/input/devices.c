#include "game/input/devices.h"

#define RADIANS_A_PIXEL 0.0025f
#define PIXELS_TO_TAKE_PROMPTS 24.0f
#define STICK_IN_USE 0.6f
// Apart, so that a trembling finger is one press.
#define TRIGGER_DOWN 0.55f
#define TRIGGER_UP 0.45f
#define MOST_NOTCHES 64.0f // in one event

static void note_use(drift_devices *devices, uint32_t pad, drift_input_device device)
{
    if (pad == 0) {
        devices->last_used = device;
        devices->mouse_travel = (drift_vec2){0};
    }
}

static void set_button(drift_devices *devices, uint32_t pad, drift_button button, bool down)
{
    if (button == DRIFT_BUTTON_NONE || devices->down[pad][button] == down) {
        return;
    }
    devices->down[pad][button] = down;
    devices->news = (drift_device_news){pad, true, .button = down ? button : DRIFT_BUTTON_NONE};
    if (down) {
        note_use(devices, pad, drift_button_device(button));
    }
}

static void strike(drift_devices *devices, drift_button button, uint32_t count)
{
    if (button != DRIFT_BUTTON_NONE && count > 0) {
        devices->news = (drift_device_news){0, true, button, .strikes = count};
        note_use(devices, 0, drift_button_device(button));
    }
}

drift_vec2 drift_devices_stick(const drift_devices *devices, uint32_t pad, drift_stick stick)
{
    const float *axes =
        &devices->axes[pad][stick == DRIFT_STICK_LEFT ? DRIFT_AXIS_LEFT_X : DRIFT_AXIS_RIGHT_X];
    return stick == DRIFT_STICK_NONE ? (drift_vec2){0} : (drift_vec2){axes[0], -axes[1]};
}

static void hear_axis(drift_devices *devices, const drift_event *event)
{
    const uint32_t pad = event->pad;
    const drift_stick stick =
        event->axis < DRIFT_AXIS_RIGHT_X ? DRIFT_STICK_LEFT : DRIFT_STICK_RIGHT;
    const bool was_out = drift_length_of(drift_devices_stick(devices, pad, stick)) > STICK_IN_USE;
    devices->axes[pad][event->axis] = event->value;
    if (event->axis >= DRIFT_AXIS_LEFT_TRIGGER) {
        const drift_button button =
            DRIFT_PAD_LEFT_TRIGGER + (event->axis - DRIFT_AXIS_LEFT_TRIGGER);
        set_button(devices, pad, button,
                   event->value > (devices->down[pad][button] ? TRIGGER_UP : TRIGGER_DOWN));
    } else if (!was_out &&
               drift_length_of(drift_devices_stick(devices, pad, stick)) > STICK_IN_USE) {
        devices->news = (drift_device_news){pad, .stick = stick};
        note_use(devices, pad, DRIFT_DEVICE_PAD);
    }
}

static void hear_mouse(drift_devices *devices, const drift_event *event, bool captured)
{
    if (captured) {
        devices->mouse_turn.x += event->motion.x * RADIANS_A_PIXEL;
        devices->mouse_turn.y -= event->motion.y * RADIANS_A_PIXEL;
    } else {
        devices->pointer = event->position;
    }
    // With its sign, so that a desk's trembling adds up to nothing.
    devices->mouse_travel.x += event->motion.x;
    devices->mouse_travel.y += event->motion.y;
    if (drift_length_of(devices->mouse_travel) > PIXELS_TO_TAKE_PROMPTS) {
        note_use(devices, 0, DRIFT_DEVICE_KEYBOARD);
    }
}

static void hear_wheel(drift_devices *devices, float notches)
{
    const float left_over = devices->wheel * notches > 0 ? devices->wheel : 0;
    const float turned =
        isfinite(notches) ? drift_clamp(left_over + notches, -MOST_NOTCHES, MOST_NOTCHES) : 0;
    devices->wheel = turned - truncf(turned);
    strike(devices, turned > 0 ? DRIFT_MOUSE_WHEEL_UP : DRIFT_MOUSE_WHEEL_DOWN,
           (uint32_t)fabsf(turned));
}

static void follow_gesture(drift_devices *devices)
{
    for (drift_button button = DRIFT_TOUCH_HOLD; button <= DRIFT_TOUCH_FLICK_RIGHT; ++button) {
        set_button(devices, 0, button, devices->touch.gesture == button);
    }
}

static void hear_finger(drift_devices *devices, const drift_event *event,
                        drift_window_status window)
{
    const drift_touch_news news = drift_touch_hear(&devices->touch, event, window);
    devices->touch_turn.x += news.turn.x;
    devices->touch_turn.y += news.turn.y;
    devices->pointer = event->position;
    devices->clicked |= !event->down && !devices->finger_is_spent;
    devices->finger_is_spent &= drift_touch_is_down(&devices->touch);
    devices->tapped |= news.struck == DRIFT_TOUCH_TAP;
    note_use(devices, 0, DRIFT_DEVICE_TOUCH);
    follow_gesture(devices);
    strike(devices, news.struck, 1);
}

void drift_devices_hear(drift_devices *devices, const drift_event *event,
                        drift_window_status window)
{
    const bool is_pads = drift_button_device(event->button) == DRIFT_DEVICE_PAD;
    devices->news = (drift_device_news){0};
    switch (event->type) {
    case DRIFT_EVENT_BUTTON:
        set_button(devices, is_pads ? event->pad : 0, event->button, event->down);
        devices->clicked |= devices->news.button == DRIFT_MOUSE_LEFT && !window.mouse_captured;
        break;
    case DRIFT_EVENT_AXIS:
        hear_axis(devices, event);
        break;
    case DRIFT_EVENT_MOUSE:
        hear_mouse(devices, event, window.mouse_captured);
        break;
    case DRIFT_EVENT_WHEEL:
        hear_wheel(devices, event->motion.y);
        break;
    case DRIFT_EVENT_TOUCH:
        hear_finger(devices, event, window);
        break;
    case DRIFT_EVENT_PAD:
        if (!event->down && devices->last_used == DRIFT_DEVICE_PAD) {
            note_use(devices, event->pad, DRIFT_DEVICE_KEYBOARD);
        }
        break;
    case DRIFT_EVENT_BLUR:
        devices->touch = (drift_touch){0};
        devices->finger_is_spent = false;
        follow_gesture(devices);
        break;
    default:
        break;
    }
}

void drift_devices_wait(drift_devices *devices, float seconds)
{
    devices->news = (drift_device_news){0};
    drift_touch_wait(&devices->touch, seconds);
    follow_gesture(devices);
}

float drift_devices_level(const drift_devices *devices, uint32_t pad, drift_button button,
                          const drift_input_settings *settings)
{
    const bool down = devices->down[pad][button];
    const bool is_trigger = button == DRIFT_PAD_LEFT_TRIGGER || button == DRIFT_PAD_RIGHT_TRIGGER;
    const float pull =
        is_trigger ? devices->axes[pad][DRIFT_AXIS_LEFT_TRIGGER + (button - DRIFT_PAD_LEFT_TRIGGER)]
                   : 0;
    if (pull == 0) {
        return down;
    }
    const float dead = settings->trigger_dead_zone;
    const float level = drift_clamp((pull - dead) / (1 - dead), 0, 1);
    return down && level > 0 ? drift_max(level, DRIFT_HELD + FLT_EPSILON)
                             : drift_min(level, DRIFT_HELD);
}
