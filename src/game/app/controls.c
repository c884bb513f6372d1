#include "game/app/controls.h"

#include "game/camera/camera.h"
#include "game/game.h"

// When ticks stop for longer, as in loading, all that is pressed meanwhile counts as one press.
#define LONGEST_WAIT_FOR_A_TICK 1.0f

void drift_controls_hear(drift_controls *controls, const drift_event *event,
                         drift_window_status window)
{
    drift_devices_hear(&controls->devices, event, window);
}

bool drift_controls_latch(drift_controls *controls, drift_game *game)
{
    drift_devices *devices = &controls->devices;
    const drift_device_news news = devices->news;
    const bool taken = game->local.listener && (news.button || news.stick);
    // In a menu a finger is the pointer, and its tap must not also be the button that picks.
    const bool points = controls->paused && drift_button_device(news.button) == DRIFT_DEVICE_TOUCH;
    drift_reader_latch(&controls->ticks, devices, game, taken || controls->paused);
    drift_reader_latch(&controls->pictures, devices, game, taken || points);
    game->local.device = devices->last_used;
    devices->clicked &= !game->local.listener;
    devices->tapped &= !taken && !points;
    if (taken) {
        devices->finger_is_spent = drift_touch_is_down(&devices->touch);
        game->local.listener(game, news.button, news.stick);
    }
    return taken;
}

void drift_controls_set_paused(drift_controls *controls, bool paused)
{
    if (paused && !controls->paused) {
        drift_reader_forget(&controls->ticks, 0);
        controls->devices.finger_is_spent = drift_touch_is_down(&controls->devices.touch);
    }
    controls->paused = paused;
}

static drift_camera_turn *look_of(drift_controls *controls, uint32_t pad)
{
    return pad == 0 ? &controls->look : &controls->others[pad - 1];
}

static drift_vec2 sum_of(drift_vec2 one, drift_vec2 other, float scale)
{
    return (drift_vec2){one.x + other.x * scale, one.y + other.y * scale};
}

static drift_camera_turn turned(const drift_game *game, uint32_t player, drift_camera_turn look,
                                drift_vec2 turn)
{
    if (drift_players_are_held(game)) {
        return look;
    }
    const drift_camera_component camera = drift_camera_of(game, drift_player_camera(game, player));
    return (drift_camera_turn){remainderf(look.heading + turn.x, 2 * DRIFT_PIF),
                               drift_camera_limit_pitch(&camera, look.pitch + turn.y)};
}

// In radians, by the mouse and the finger since the last call.
static drift_vec2 take_pointer_turn(drift_devices *devices, const drift_input_settings *settings)
{
    const drift_vec2 mouse =
        drift_scale_look(settings, devices->mouse_turn, settings->mouse_sensitivity);
    const drift_vec2 finger =
        drift_scale_look(settings, devices->touch_turn, settings->touch_sensitivity);
    devices->mouse_turn = devices->touch_turn = (drift_vec2){0};
    return sum_of(mouse, finger, 1);
}

static void let_time_pass(drift_controls *controls, drift_game *game, float seconds)
{
    drift_devices_wait(&controls->devices, seconds);
    drift_controls_latch(controls, game);
    game->local.seconds_to_listen -= game->local.listener ? seconds : 0;
    game->local.listener = game->local.seconds_to_listen > 0 ? game->local.listener : NULL;
    controls->seconds_unread += seconds;
    if (controls->seconds_unread > LONGEST_WAIT_FOR_A_TICK) {
        drift_reader_forget(&controls->ticks, 1);
        controls->ticks.turn = (drift_vec2){0};
    }
}

void drift_controls_turn(drift_controls *controls, drift_game *game, float seconds)
{
    let_time_pass(controls, game, seconds);
    const drift_vec2 pointer = take_pointer_turn(&controls->devices, &game->local.settings);
    controls->pictures.turn = pointer;
    if (controls->paused) {
        return;
    }
    controls->ticks.turn = sum_of(controls->ticks.turn, pointer, 1);
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        const bool points = pad == 0 && game->actions[DRIFT_ACTION_LOOK].pointer;
        const drift_vec2 speed =
            drift_reader_peek(&controls->ticks, &controls->devices, game, pad, DRIFT_ACTION_LOOK);
        const drift_vec2 turn =
            sum_of(points ? pointer : (drift_vec2){0}, speed, DRIFT_LOOK_SPEED * seconds);
        *look_of(controls, pad) = turned(game, pad, *look_of(controls, pad), turn);
    }
}

void drift_controls_face(drift_controls *controls, const drift_game *game)
{
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        const drift_vec2 heading = drift_action_value(game, pad, DRIFT_ACTION_HEADING);
        *look_of(controls, pad) = (drift_camera_turn){heading.x, heading.y};
        controls->cameras[pad] = drift_player_camera(game, pad);
    }
}

void drift_controls_meet_cameras(drift_controls *controls, const drift_game *game)
{
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        const drift_entity camera = drift_player_camera(game, pad);
        if (!camera.generation) {
            continue;
        }
        if (!drift_entity_alive(game->entities, controls->cameras[pad])) {
            *look_of(controls, pad) = (drift_camera_turn){0};
        }
        controls->cameras[pad] = camera;
    }
}

static void read_actions(drift_controls *controls, drift_reader *reader, const drift_game *game,
                         float seconds, drift_vec2 values[DRIFT_MAX_PLAYERS][DRIFT_MAX_ACTIONS])
{
    drift_reader_read(reader, &controls->devices, game, seconds, values);
    for (uint32_t pad = 0; pad < DRIFT_MAX_PADS; ++pad) {
        const drift_camera_turn *look = look_of(controls, pad);
        values[pad][DRIFT_ACTION_HEADING] = (drift_vec2){look->heading, look->pitch};
    }
}

static float tick_seconds(const drift_game *game)
{
    return 1 / (float)game->desc.settings.tick_rate;
}

void drift_controls_sample(drift_controls *controls, const drift_game *game, drift_input *input)
{
    read_actions(controls, &controls->ticks, game, tick_seconds(game), input->actions);
    controls->seconds_unread = 0;
}

void drift_controls_show(drift_controls *controls, drift_game *game, const drift_game_frame *frame)
{
    drift_devices *devices = &controls->devices;
    drift_live_input *live = &game->live;
    live->actions[1] = live->actions[0];
    read_actions(controls, &controls->pictures, game, frame->seconds, live->actions[0].values);
    live->pointer = devices->pointer;
    live->clicked = devices->clicked;
    live->touch_stick = drift_touch_stick(&devices->touch);
    live->touch_held = drift_touch_is_still(&devices->touch);
    live->touch_sliding = devices->touch.gesture == DRIFT_TOUCH_FLICK_DOWN;
    live->touch_tapped |= devices->tapped;
    devices->clicked = devices->tapped = false;
}

void drift_input_turn(drift_input *input, const drift_game *game)
{
    for (uint32_t player = 0; player < DRIFT_MAX_PLAYERS; ++player) {
        const drift_vec2 speed = input->actions[player][DRIFT_ACTION_LOOK];
        drift_vec2 *heading = &input->actions[player][DRIFT_ACTION_HEADING];
        if (speed.x != 0 || speed.y != 0) {
            const drift_camera_turn look =
                turned(game, player, (drift_camera_turn){heading->x, heading->y},
                       sum_of((drift_vec2){0}, speed, DRIFT_LOOK_SPEED * tick_seconds(game)));
            *heading = (drift_vec2){look.heading, look.pitch};
        }
    }
}
