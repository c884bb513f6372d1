#include "game/app/controls.h"

#include "game/camera/camera.h"
#include "game/game.h"

#include <string.h>

#define DEAD_ZONE 0.2f
#define RADIANS_A_PIXEL 0.0025f
#define STICK_RADIANS_A_SECOND 2.8f
// These are in the screen's shorter side.
#define STICK_REACH 0.14f
#define LONGEST_TAP 0.03f
#define RADIANS_A_SCREEN 2.5f

static float length_of(drift_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static float shorter_side(uint32_t width, uint32_t height)
{
    return (float)drift_max_u32(drift_min_u32(width, height), 1);
}

// Each part from -1 to 1.
static drift_vec2 lean_of(const drift_finger *finger, float side)
{
    const drift_vec2 moved = {finger->now.x - finger->landed.x, finger->now.y - finger->landed.y};
    const float scale = finger->down ? 1 / drift_max(length_of(moved), STICK_REACH * side) : 0;
    return (drift_vec2){moved.x * scale, moved.y * scale};
}

static void hear_finger(drift_controls *controls, const drift_event *event,
                        drift_window_status window)
{
    drift_finger *steering = &controls->steering;
    drift_finger *looking = &controls->looking;
    const bool on_the_left = event->position.x < (float)window.width / 2;
    drift_finger *finger = steering->down && steering->id == event->finger ? steering
                           : looking->down && looking->id == event->finger ? looking
                           : on_the_left                                   ? steering
                                                                           : looking;
    if (finger->down ? finger->id != event->finger : !event->down) {
        return;
    }
    const float side = shorter_side(window.width, window.height);
    *finger = (drift_finger){event->down, event->finger,
                             finger->down ? finger->landed : event->position, event->position,
                             (finger->down ? finger->travel : 0) + length_of(event->motion) / side};
    if (finger == steering) {
        const drift_vec2 lean = lean_of(finger, side);
        controls->axes[0][DRIFT_AXIS_LEFT_X] = lean.x;
        controls->axes[0][DRIFT_AXIS_LEFT_Y] = lean.y;
    } else if (!controls->paused) {
        controls->look.heading += event->motion.x / side * RADIANS_A_SCREEN;
        controls->look.pitch -= event->motion.y / side * RADIANS_A_SCREEN;
        controls->tapped[0][DRIFT_PAD_SOUTH] |= !event->down && finger->travel < LONGEST_TAP;
        controls->finger_tapped |= !event->down && finger->travel < LONGEST_TAP;
    }
}

static void draw_disc(drift_renderer *renderer, drift_vec2 middle, float radius, float opacity)
{
    drift_render_panel(renderer, (drift_vec2){middle.x - radius, middle.y - radius},
                       (drift_vec2){2 * radius, 2 * radius}, radius,
                       (drift_vec4){1, 1, 1, opacity});
}

void drift_controls_draw(const drift_controls *controls, const drift_game_frame *frame)
{
    const drift_finger *finger = &controls->steering;
    if (finger->down) {
        const float side = shorter_side(frame->width, frame->height);
        const float reach = STICK_REACH * side;
        const drift_vec2 lean = lean_of(finger, side);
        draw_disc(frame->renderer, finger->landed, reach, 0.15f);
        draw_disc(
            frame->renderer,
            (drift_vec2){finger->landed.x + lean.x * reach, finger->landed.y + lean.y * reach},
            reach / 2, 0.4f);
    }
}

static void hear_pointer(drift_controls *controls, const drift_event *event,
                         drift_window_status window)
{
    const bool touch = event->type == DRIFT_EVENT_TOUCH;
    if (touch || (event->type == DRIFT_EVENT_MOUSE && !window.mouse_captured)) {
        controls->pointer = event->position;
    }
    controls->clicked |= touch ? !event->down
                               : event->type == DRIFT_EVENT_BUTTON &&
                                     event->button == DRIFT_MOUSE_LEFT && event->down &&
                                     !window.mouse_captured;
}

void drift_controls_hear(drift_controls *controls, const drift_event *event,
                         drift_window_status window)
{
    hear_pointer(controls, event, window);
    if (event->type == DRIFT_EVENT_BUTTON && event->pad < DRIFT_MAX_PADS) {
        controls->held[event->pad][event->button] = event->down;
        controls->tapped[event->pad][event->button] |= event->down && !controls->paused;
        controls->muted[event->pad][event->button] = event->down && controls->paused;
        controls->shown_tapped[event->pad][event->button] |= event->down;
    } else if (event->type == DRIFT_EVENT_AXIS && event->pad < DRIFT_MAX_PADS) {
        controls->axes[event->pad][event->axis] = event->value;
    } else if (event->type == DRIFT_EVENT_TOUCH) {
        hear_finger(controls, event, window);
    } else if (event->type == DRIFT_EVENT_MOUSE && window.mouse_captured) {
        controls->look.heading += event->motion.x * RADIANS_A_PIXEL;
        controls->look.pitch -= event->motion.y * RADIANS_A_PIXEL;
    }
}

void drift_controls_set_paused(drift_controls *controls, bool paused)
{
    if (paused && !controls->paused) {
        memset(controls->tapped, 0, sizeof(controls->tapped));
    }
    controls->paused = paused;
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
    const drift_vec2 stick =
        stick_value(controls, 0, controls->paused ? DRIFT_STICK_NONE : DRIFT_STICK_RIGHT);
    drift_camera_turn *look = &controls->look;
    look->heading =
        remainderf(look->heading + stick.x * STICK_RADIANS_A_SECOND * seconds, 2 * DRIFT_PIF);
    look->pitch =
        drift_clamp(look->pitch + stick.y * STICK_RADIANS_A_SECOND * seconds,
                    -DRIFT_STEEPEST_PITCH - camera.pitch, DRIFT_STEEPEST_PITCH - camera.pitch);
    for (uint32_t pad = 1; pad < DRIFT_MAX_PADS && !controls->paused; ++pad) {
        const float turn = stick_value(controls, pad, DRIFT_STICK_RIGHT).x * STICK_RADIANS_A_SECOND;
        controls->headings[pad] =
            remainderf(controls->headings[pad] + turn * seconds, 2 * DRIFT_PIF);
    }
}

static float any_down(const drift_controls *controls, uint32_t pad, const drift_button *buttons)
{
    bool down = false;
    for (int i = 0; i < DRIFT_MAX_BINDINGS; ++i) {
        const bool bound = buttons[i] != DRIFT_BUTTON_NONE && buttons[i] < DRIFT_BUTTON_COUNT;
        down |= bound && ((controls->held[pad][buttons[i]] && !controls->muted[pad][buttons[i]]) ||
                          controls->tapped[pad][buttons[i]]);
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
        input->actions[pad][DRIFT_ACTION_HEADING].x = controls->headings[pad];
    }
    input->actions[0][DRIFT_ACTION_HEADING].x = controls->look.heading;
    memset(controls->tapped, 0, sizeof(controls->tapped));
}

void drift_controls_show(drift_controls *controls, drift_game *game, const drift_game_frame *frame)
{
    drift_controls seen = *controls;
    drift_input input = {0};
    memset(seen.muted, 0, sizeof(seen.muted));
    memcpy(seen.tapped, controls->shown_tapped, sizeof(seen.tapped));
    drift_controls_sample(&seen, game, &input);
    const float side = shorter_side(frame->width, frame->height);
    const drift_finger *finger = &controls->looking;
    drift_live_input *live = &game->live;
    live->actions[1] = live->actions[0];
    memcpy(live->actions[0].values, input.actions, sizeof(input.actions));
    live->pointer = controls->pointer;
    live->clicked = controls->clicked;
    live->touch_stick = lean_of(&controls->steering, side);
    live->touch_held = finger->down && finger->travel < LONGEST_TAP;
    live->touch_sliding = finger->down && finger->now.y - finger->landed.y > STICK_REACH * side;
    live->touch_tapped |= controls->finger_tapped;
    memset(controls->shown_tapped, 0, sizeof(controls->shown_tapped));
    controls->clicked = controls->finger_tapped = false;
}
