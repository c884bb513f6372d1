#include "game/app/controls.h"

#include "game/camera/camera.h"
#include "game/game.h"

#include <string.h>

#define DEAD_ZONE 0.2f
#define RADIANS_A_PIXEL 0.0025f
#define STICK_RADIANS_A_SECOND 2.8f

void drift_controls_hear(drift_controls *controls, const drift_event *event, bool mouse_looks)
{
    if (event->type == DRIFT_EVENT_BUTTON && event->pad < DRIFT_MAX_PADS) {
        controls->held[event->pad][event->button] = event->down;
        controls->tapped[event->pad][event->button] |= event->down;
    } else if (event->type == DRIFT_EVENT_AXIS && event->pad < DRIFT_MAX_PADS) {
        controls->axes[event->pad][event->axis] = event->value;
    } else if (event->type == DRIFT_EVENT_MOUSE && mouse_looks) {
        controls->look.heading += event->motion.x * RADIANS_A_PIXEL;
        controls->look.pitch -= event->motion.y * RADIANS_A_PIXEL;
    }
}

static float length_of(drift_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

// With up positive, and rising from nothing at the edge of the dead zone.
static drift_vec2 stick_value(const drift_controls *controls, uint32_t pad, drift_stick stick)
{
    const float *axes =
        &controls->axes[pad][stick == DRIFT_STICK_LEFT ? DRIFT_AXIS_LEFT_X : DRIFT_AXIS_RIGHT_X];
    const float length = length_of((drift_vec2){axes[0], axes[1]});
    if (stick == DRIFT_STICK_NONE || length <= DEAD_ZONE) {
        return (drift_vec2){0};
    }
    const float scale = drift_min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length;
    return (drift_vec2){axes[0] * scale, -axes[1] * scale};
}

void drift_controls_turn(drift_controls *controls, const drift_game *game, float seconds)
{
    const drift_camera_component camera = drift_first_camera(game);
    const drift_vec2 stick = stick_value(controls, 0, DRIFT_STICK_RIGHT);
    drift_look *look = &controls->look;
    look->heading =
        remainderf(look->heading + stick.x * STICK_RADIANS_A_SECOND * seconds, 2 * DRIFT_PIF);
    look->pitch =
        drift_clamp(look->pitch + stick.y * STICK_RADIANS_A_SECOND * seconds,
                    -DRIFT_STEEPEST_PITCH - camera.pitch, DRIFT_STEEPEST_PITCH - camera.pitch);
}

static float any_down(const drift_controls *controls, uint32_t pad, const drift_button *buttons)
{
    bool down = false;
    for (int i = 0; i < DRIFT_MAX_BINDINGS; ++i) {
        const bool bound = buttons[i] != DRIFT_BUTTON_NONE && buttons[i] < DRIFT_BUTTON_COUNT;
        down |= bound && (controls->held[pad][buttons[i]] || controls->tapped[pad][buttons[i]]);
    }
    return down;
}

static drift_vec2 action_value(const drift_controls *controls, uint32_t pad,
                               const drift_action *action)
{
    const drift_vec2 keys = {
        drift_max(any_down(controls, pad, action->right),
                  any_down(controls, pad, action->buttons)) -
            any_down(controls, pad, action->left),
        any_down(controls, pad, action->up) - any_down(controls, pad, action->down),
    };
    const drift_vec2 stick = stick_value(controls, pad, action->stick);
    return length_of(stick) > length_of(keys) ? stick : keys;
}

void drift_controls_sample(drift_controls *controls, const drift_game *game, drift_input *input)
{
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        for (uint32_t action = 0; action < game->action_count; ++action) {
            input->actions[pad][action] = action_value(controls, pad, &game->actions[action]);
        }
    }
    input->actions[0][DRIFT_ACTION_HEADING].x = controls->look.heading;
    memset(controls->tapped, 0, sizeof(controls->tapped));
}
