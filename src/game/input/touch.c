#include "game/input/touch.h"

// These are in the screen's shorter side.
#define STICK_REACH 0.14f
#define LONGEST_TAP 0.03f
#define SHORTEST_FLICK 0.12f
#define RADIANS_A_SCREEN 2.5f

// Both are longer than the longest frame, whose whole length a finger's age may count.
#define SECONDS_TO_HOLD 0.35f
#define SECONDS_TO_FLICK 0.3f

static float shorter_side(uint32_t width, uint32_t height)
{
    return (float)drift_max_u32(drift_min_u32(width, height), 1);
}

static drift_vec2 offset_of(const drift_finger *finger)
{
    return (drift_vec2){finger->now.x - finger->landed.x, finger->now.y - finger->landed.y};
}

drift_vec2 drift_touch_stick(const drift_touch *touch)
{
    const drift_vec2 moved = offset_of(&touch->steering);
    const float scale =
        touch->steering.down ? 1 / drift_max(drift_length_of(moved), STICK_REACH) : 0;
    return (drift_vec2){moved.x * scale, moved.y * scale};
}

bool drift_touch_is_down(const drift_touch *touch)
{
    return touch->steering.down || touch->looking.down;
}

bool drift_touch_is_still(const drift_touch *touch)
{
    return touch->looking.down && touch->looking.travel < LONGEST_TAP;
}

static drift_button flick_of(const drift_finger *finger)
{
    const drift_vec2 moved = offset_of(finger);
    if (finger->seconds > SECONDS_TO_FLICK || drift_length_of(moved) < SHORTEST_FLICK) {
        return DRIFT_BUTTON_NONE;
    }
    if (fabsf(moved.x) > fabsf(moved.y)) {
        return moved.x > 0 ? DRIFT_TOUCH_FLICK_RIGHT : DRIFT_TOUCH_FLICK_LEFT;
    }
    return moved.y > 0 ? DRIFT_TOUCH_FLICK_DOWN : DRIFT_TOUCH_FLICK_UP;
}

// Returns a gesture that is over already.
static drift_button follow_gesture(drift_touch *touch)
{
    const drift_finger *finger = &touch->looking;
    const drift_button earlier = touch->gesture;
    if (finger->down) {
        touch->gesture = earlier ? earlier : flick_of(finger);
        return DRIFT_BUTTON_NONE;
    }
    touch->gesture = DRIFT_BUTTON_NONE;
    if (earlier) {
        return DRIFT_BUTTON_NONE;
    }
    return finger->travel < LONGEST_TAP ? DRIFT_TOUCH_TAP : flick_of(finger);
}

// A finger keeps its job when it crosses to the other half. NULL if it has none.
static drift_finger *finger_of(drift_touch *touch, const drift_event *event, uint32_t width)
{
    drift_finger *const both[] = {&touch->steering, &touch->looking};
    for (uint32_t i = 0; i < DRIFT_COUNT(both); ++i) {
        if (both[i]->down && both[i]->id == event->finger) {
            return both[i];
        }
    }
    drift_finger *finger = both[event->position.x >= (float)width / 2];
    return event->down && !finger->down ? finger : NULL;
}

drift_touch_news drift_touch_hear(drift_touch *touch, const drift_event *event,
                                  drift_window_status window)
{
    drift_finger *finger = finger_of(touch, event, window.width);
    if (!finger) {
        return (drift_touch_news){0};
    }
    const float side = shorter_side(window.width, window.height);
    const drift_vec2 place = {event->position.x / side, event->position.y / side};
    const drift_vec2 motion = {event->motion.x / side, event->motion.y / side};
    if (!finger->down) {
        *finger = (drift_finger){.id = event->finger, .landed = place};
    }
    finger->down = event->down;
    finger->now = place;
    finger->travel += drift_length_of(motion);
    if (finger == &touch->steering) {
        return (drift_touch_news){0};
    }
    return (drift_touch_news){{motion.x * RADIANS_A_SCREEN, -motion.y * RADIANS_A_SCREEN},
                              follow_gesture(touch)};
}

void drift_touch_wait(drift_touch *touch, float seconds)
{
    touch->looking.seconds += seconds;
    if (drift_touch_is_still(touch) && touch->looking.seconds >= SECONDS_TO_HOLD) {
        touch->gesture = DRIFT_TOUCH_HOLD;
    }
}

static void draw_disc(drift_renderer *renderer, drift_vec2 middle, float radius, float opacity)
{
    drift_render_panel(renderer, (drift_vec2){middle.x - radius, middle.y - radius},
                       (drift_vec2){2 * radius, 2 * radius}, radius,
                       (drift_vec4){1, 1, 1, opacity});
}

void drift_touch_draw(const drift_touch *touch, const drift_game_frame *frame)
{
    if (touch->steering.down) {
        const float side = shorter_side(frame->width, frame->height);
        const float reach = STICK_REACH * side;
        const drift_vec2 base = {touch->steering.landed.x * side, touch->steering.landed.y * side};
        const drift_vec2 lean = drift_touch_stick(touch);
        draw_disc(frame->renderer, base, reach, 0.15f);
        draw_disc(frame->renderer, (drift_vec2){base.x + lean.x * reach, base.y + lean.y * reach},
                  reach / 2, 0.4f);
    }
}
