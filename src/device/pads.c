// Pads as every host has them: their places, those of no known layout, and rumble.
#include "device/window.h"

// A raw axis that is first seen past this rests at an end, as a trigger or a throttle does.
#define OFF_CENTRE 0.5f

drift_button drift_pad_raw_button(uint32_t index)
{
    static const uint8_t first[] = {
        DRIFT_PAD_SOUTH,        DRIFT_PAD_EAST,          DRIFT_PAD_WEST,
        DRIFT_PAD_NORTH,        DRIFT_PAD_LEFT_SHOULDER, DRIFT_PAD_RIGHT_SHOULDER,
        DRIFT_PAD_LEFT_TRIGGER, DRIFT_PAD_RIGHT_TRIGGER, DRIFT_PAD_SELECT,
        DRIFT_PAD_START,        DRIFT_PAD_LEFT_STICK,    DRIFT_PAD_RIGHT_STICK};
    if (index >= DRIFT_RAW_PAD_BUTTONS) {
        return DRIFT_BUTTON_NONE;
    }
    return (drift_button)(index < DRIFT_COUNT(first)
                              ? first[index]
                              : DRIFT_PAD_RAW_12 + index - DRIFT_COUNT(first));
}

drift_input_device drift_button_device(drift_button button)
{
    return button < DRIFT_PAD_SOUTH   ? DRIFT_DEVICE_KEYBOARD
           : button < DRIFT_TOUCH_TAP ? DRIFT_DEVICE_PAD
                                      : DRIFT_DEVICE_TOUCH;
}

drift_pad drift_window_get_pad(const drift_window *window, uint32_t pad)
{
    return pad < DRIFT_MAX_PADS ? window->seats[pad].pad : (drift_pad){0};
}

uint32_t drift_window_find_pad(const drift_window *window, uint32_t source)
{
    uint32_t pad = 0;
    while (pad < DRIFT_MAX_PADS &&
           !(window->seats[pad].pad.connected && window->seats[pad].source == source)) {
        ++pad;
    }
    return pad;
}

static uint32_t choose_seat(const drift_window *window, uint32_t identity)
{
    uint32_t lowest = DRIFT_MAX_PADS;
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        const drift_seat *seat = &window->seats[pad];
        if (!seat->pad.connected && seat->identity == identity) {
            return pad;
        }
        lowest = seat->pad.connected ? lowest : drift_min_u32(lowest, pad);
    }
    return lowest;
}

uint32_t drift_window_plug_pad(drift_window *window, uint32_t source, uint32_t identity,
                               drift_pad_family family, bool can_rumble)
{
    const uint32_t pad = choose_seat(window, identity);
    if (pad < DRIFT_MAX_PADS) {
        window->seats[pad] = (drift_seat){.source = source, .identity = identity};
        drift_window_inject(window, &(drift_event){.type = DRIFT_EVENT_PAD,
                                                   .pad = pad,
                                                   .down = true,
                                                   .family = family,
                                                   .can_rumble = can_rumble});
    }
    return pad;
}

void drift_window_unplug_pad(drift_window *window, uint32_t pad)
{
    drift_window_inject(window, &(drift_event){.type = DRIFT_EVENT_PAD, .pad = pad});
}

void drift_window_send_button(drift_window *window, uint32_t pad, drift_button button, bool down)
{
    drift_window_inject(
        window,
        &(drift_event){.type = DRIFT_EVENT_BUTTON, .pad = pad, .button = button, .down = down});
}

void drift_window_send_axis(drift_window *window, uint32_t pad, drift_axis axis, float value)
{
    drift_window_inject(
        window, &(drift_event){.type = DRIFT_EVENT_AXIS, .pad = pad, .axis = axis, .value = value});
}

void drift_window_send_raw_axes(drift_window *window, uint32_t pad,
                                const float values[DRIFT_RAW_PAD_AXES])
{
    if (pad >= DRIFT_MAX_PADS) {
        return;
    }
    drift_seat *seat = &window->seats[pad];
    // The first two are a stick on anything, and a browser shows a pad only once it is in use.
    for (uint32_t i = DRIFT_AXIS_RIGHT_X; !seat->rests_known && i < DRIFT_RAW_PAD_AXES; ++i) {
        seat->rests[i] = fabsf(values[i]) > OFF_CENTRE ? copysignf(1, values[i]) : 0;
    }
    seat->rests_known = true;
    drift_axis stick = DRIFT_AXIS_LEFT_X;
    drift_axis trigger = DRIFT_AXIS_LEFT_TRIGGER;
    for (uint32_t i = 0; i < DRIFT_RAW_PAD_AXES; ++i) {
        const float rest = seat->rests[i];
        if (rest != 0) {
            drift_window_send_axis(window, pad, trigger++,
                                   drift_clamp((1 - values[i] * rest) / 2, 0, 1));
        } else if (stick <= DRIFT_AXIS_RIGHT_Y) {
            drift_window_send_axis(window, pad, stick++, drift_clamp(values[i], -1, 1));
        }
    }
}

void drift_window_release_pad(drift_window *window, uint32_t pad)
{
    for (drift_button button = DRIFT_PAD_SOUTH; button <= DRIFT_PAD_RAW_31; ++button) {
        drift_window_send_button(window, pad, button, false);
    }
    for (drift_axis axis = 0; axis < DRIFT_AXIS_COUNT; ++axis) {
        drift_window_send_axis(window, pad, axis, 0);
    }
}

// NaN gives 0.
static float up_to(float value, float most)
{
    return value > 0 ? drift_min(value, most) : 0;
}

bool drift_window_rumble(drift_window *window, uint32_t pad, drift_rumble rumble)
{
    if (!drift_window_get_pad(window, pad).can_rumble) {
        return false;
    }
    drift_seat *seat = &window->seats[pad];
    const float seconds = up_to(rumble.seconds, DRIFT_LONGEST_RUMBLE);
    seat->pad.rumble = seconds > 0
                           ? (drift_rumble){up_to(rumble.strong, 1), up_to(rumble.weak, 1), seconds}
                           : (drift_rumble){0};
    return !window->table->rumble ||
           window->table->rumble(window->host, pad, seat->source, seat->pad.rumble);
}
