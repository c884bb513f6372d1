#include "game/input/reader.h"

#include "game/game.h"

static float level_of(const drift_reader *reader, const drift_devices *devices,
                      const drift_game *game, uint32_t pad, const drift_button *buttons)
{
    float level = 0;
    for (uint32_t i = 0; i < DRIFT_MAX_BINDINGS && buttons[i] != DRIFT_BUTTON_NONE; ++i) {
        if (!reader->muted[pad][buttons[i]]) {
            level = drift_max(level,
                              drift_devices_level(devices, pad, buttons[i], &game->local.settings));
        }
    }
    return level;
}

// Whether the news is of one of these, while no other holds the action down already.
static bool is_new_press(const drift_reader *reader, const drift_devices *devices,
                         const drift_button *buttons)
{
    const drift_device_news *news = &devices->news;
    bool bound = false;
    bool held = false;
    for (uint32_t i = 0; i < DRIFT_MAX_BINDINGS; ++i) {
        const drift_button button = buttons[i];
        bound |= button == news->button;
        held |= button != news->button && devices->down[news->pad][button] &&
                !reader->muted[news->pad][button];
    }
    return bound && !held;
}

void drift_reader_latch(drift_reader *reader, const drift_devices *devices, const drift_game *game,
                        bool deaf)
{
    const drift_device_news news = devices->news;
    if (!news.changed) {
        return;
    }
    bool *muted = reader->muted[news.pad];
    muted[news.button] = deaf;
    for (drift_button button = 0; button < DRIFT_BUTTON_COUNT; ++button) {
        muted[button] &= devices->down[news.pad][button];
    }
    const bool pressed = news.button != DRIFT_BUTTON_NONE && !deaf;
    for (uint32_t action = 0; pressed && action < game->action_count; ++action) {
        for (drift_action_part part = 0; part < DRIFT_BUTTON_PARTS; ++part) {
            const drift_button *buttons = drift_buttons_of(&game->actions[action], part);
            drift_latch *latch = &reader->latches[news.pad][action][part];
            if (is_new_press(reader, devices, buttons)) {
                latch->presses = (uint8_t)drift_min_u32(
                    latch->presses + drift_max_u32(news.strikes, 1), DRIFT_MAX_WAITING_PRESSES);
            }
        }
    }
}

void drift_reader_forget(drift_reader *reader, uint8_t kept)
{
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        for (uint32_t action = 0; action < DRIFT_MAX_ACTIONS; ++action) {
            for (drift_action_part part = 0; part < DRIFT_BUTTON_PARTS; ++part) {
                drift_latch *latch = &reader->latches[pad][action][part];
                latch->presses = latch->presses < kept ? latch->presses : kept;
            }
        }
    }
}

// What a reading sees of buttons that are now at `level`.
static float take(drift_latch *latch, float level)
{
    if (latch->presses == 0) {
        latch->read_down = level > DRIFT_HELD;
        return level;
    }
    latch->read_down = !latch->read_down;
    if (!latch->read_down) {
        return 0;
    }
    --latch->presses;
    return level > DRIFT_HELD ? level : 1;
}

// It rises from nothing at the edge of the dead zone.
static float past_dead_zone(float reach, float dead_zone)
{
    return drift_clamp((reach - dead_zone) / (1 - dead_zone), 0, 1);
}

static drift_vec2 shape_stick(drift_vec2 stick, bool per_axis, float dead_zone)
{
    const float length = drift_length_of(stick);
    if (length <= dead_zone) {
        return (drift_vec2){0};
    }
    if (!per_axis) {
        const float scale = past_dead_zone(length, dead_zone) / length;
        return (drift_vec2){stick.x * scale, stick.y * scale};
    }
    // A stick's round gate is stretched to a square, so that its diagonal is all of both.
    const float stretch = length / drift_max(fabsf(stick.x), fabsf(stick.y));
    return (drift_vec2){copysignf(past_dead_zone(fabsf(stick.x) * stretch, dead_zone), stick.x),
                        copysignf(past_dead_zone(fabsf(stick.y) * stretch, dead_zone), stick.y)};
}

static drift_vec2 larger(drift_vec2 one, drift_vec2 other, bool per_axis)
{
    if (per_axis) {
        return (drift_vec2){fabsf(other.x) > fabsf(one.x) ? other.x : one.x,
                            fabsf(other.y) > fabsf(one.y) ? other.y : one.y};
    }
    return drift_length_of(other) > drift_length_of(one) ? other : one;
}

drift_vec2 drift_scale_look(const drift_input_settings *settings, drift_vec2 look,
                            float sensitivity)
{
    return (drift_vec2){look.x * (settings->invert_x ? -sensitivity : sensitivity),
                        look.y * (settings->invert_y ? -sensitivity : sensitivity)};
}

static drift_vec2 value_of(const drift_devices *devices, const drift_game *game, uint32_t pad,
                           uint32_t number, const float levels[DRIFT_BUTTON_PARTS])
{
    const drift_action *action = &game->actions[number];
    const drift_input_settings *settings = &game->local.settings;
    const drift_vec2 keys = {drift_max(levels[DRIFT_PART_RIGHT], levels[DRIFT_PART_BUTTONS]) -
                                 levels[DRIFT_PART_LEFT],
                             levels[DRIFT_PART_UP] - levels[DRIFT_PART_DOWN]};
    drift_vec2 stick = drift_devices_stick(devices, pad, action->stick);
    // The thumb keeps its job when a player swaps the pad's sticks.
    if (pad == 0 && game->local.own_actions[number].stick == DRIFT_STICK_LEFT) {
        const drift_vec2 thumb = drift_touch_stick(&devices->touch);
        stick = larger(stick, (drift_vec2){thumb.x, -thumb.y}, false);
    }
    const drift_vec2 value =
        larger(keys, shape_stick(stick, action->per_axis, settings->dead_zone), action->per_axis);
    return number == DRIFT_ACTION_LOOK
               ? drift_scale_look(settings, value, settings->stick_sensitivity)
               : value;
}

static void find_levels(const drift_reader *reader, const drift_devices *devices,
                        const drift_game *game, uint32_t pad, uint32_t action,
                        float levels[DRIFT_BUTTON_PARTS])
{
    for (drift_action_part part = 0; part < DRIFT_BUTTON_PARTS; ++part) {
        levels[part] =
            level_of(reader, devices, game, pad, drift_buttons_of(&game->actions[action], part));
    }
}

drift_vec2 drift_reader_peek(const drift_reader *reader, const drift_devices *devices,
                             const drift_game *game, uint32_t pad, uint32_t action)
{
    float levels[DRIFT_BUTTON_PARTS];
    find_levels(reader, devices, game, pad, action, levels);
    return value_of(devices, game, pad, action, levels);
}

void drift_reader_read(drift_reader *reader, const drift_devices *devices, const drift_game *game,
                       float seconds, drift_vec2 values[DRIFT_MAX_PLAYERS][DRIFT_MAX_ACTIONS])
{
    const float to_speed = seconds > 0 ? 1 / (seconds * DRIFT_LOOK_SPEED) : 0;
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        for (uint32_t action = 0; action < game->action_count; ++action) {
            float levels[DRIFT_BUTTON_PARTS];
            find_levels(reader, devices, game, pad, action, levels);
            for (drift_action_part part = 0; part < DRIFT_BUTTON_PARTS; ++part) {
                levels[part] = take(&reader->latches[pad][action][part], levels[part]);
            }
            drift_vec2 *value = &values[pad][action];
            *value = value_of(devices, game, pad, action, levels);
            if (pad == 0 && game->actions[action].pointer) {
                value->x += reader->turn.x * to_speed;
                value->y += reader->turn.y * to_speed;
            }
        }
    }
    reader->turn = (drift_vec2){0};
}
