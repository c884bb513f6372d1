// drift/input. A tick sees its own input, and the frame realm the devices as they are.
#include "game/scripting/bindings/bindings.h"

#define HELD 0.5f

typedef struct reading {
    drift_vec2 now, before;
} reading;

static bool refuse_action(drift_script_call *call, const char *name)
{
    const drift_game *game = call->host;
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < game->action_count; ++i) {
        drift_suggestion_offer(&suggestion, game->actions[i].name);
    }
    return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                      "there is no action \"%s\" in drift.json; %s", name,
                      drift_suggestion_advice(&suggestion));
}

static bool read_action(drift_script_call *call, double player, const char *name, reading *value)
{
    const drift_game *game = call->host;
    const uint32_t action = drift_game_find_action(game, name);
    const drift_actions *both =
        drift_in_frame_realm(call) ? game->live.actions : drift_actions_current(game);
    *value = action != DRIFT_NONE && player < (double)DRIFT_MAX_PLAYERS
                 ? (reading){both[0].values[(uint32_t)player][action],
                             both[1].values[(uint32_t)player][action]}
                 : (reading){{0, 0}, {0, 0}};
    return action != DRIFT_NONE || refuse_action(call, name);
}

static drift_script_value limited(drift_vec2 value)
{
    const double length = sqrt((double)value.x * value.x + (double)value.y * value.y);
    const double scale = length > 1 ? 1 / length : 1;
    return drift_script_vector(value.x * scale, value.y * scale, 0, 0);
}

#define ACTION(name, player, argument, setting)                                                    \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        reading r;                                                                                 \
        const bool known = read_action(call, player, call->arguments[argument].text, &r);          \
        (setting);                                                                                 \
        return known;                                                                              \
    }
#define IS_HELD call->result.truth = r.now.x > HELD
#define IS_TAPPED call->result.truth = r.now.x > HELD && r.before.x <= HELD
#define IS_RELEASED call->result.truth = r.now.x <= HELD && r.before.x > HELD

ACTION(call_held, 0, 0, IS_HELD)
ACTION(call_tapped, 0, 0, IS_TAPPED)
ACTION(call_released, 0, 0, IS_RELEASED)
ACTION(call_direction, 0, 0, call->result = limited(r.now))
ACTION(call_held_by, call->arguments[0].number, 1, IS_HELD)
ACTION(call_tapped_by, call->arguments[0].number, 1, IS_TAPPED)
ACTION(call_direction_of, call->arguments[0].number, 1, call->result = limited(r.now))
ACTION(call_down, 0, 1, IS_HELD)
ACTION(call_pressed, 0, 1, IS_TAPPED)
ACTION(call_axis_x, 0, 1, call->result.number = limited(r.now).vector[0])
ACTION(call_axis_y, 0, 1, call->result.number = 0 - limited(r.now).vector[1])
ACTION(call_raw_axis_x, 0, 1, call->result.number = r.now.x)
ACTION(call_raw_axis_y, 0, 1, call->result.number = 0 - r.now.y)

static bool call_heading(drift_script_call *call)
{
    reading r;
    read_action(call, 0, "heading", &r);
    call->result.number = r.now.x;
    return true;
}

static bool call_pointer(drift_script_call *call)
{
    const drift_game *game = call->host;
    const double scale = 1 / drift_pixels_a_unit(drift_scripting_of(game)->frame_realm.frame);
    call->result =
        drift_script_vector(game->live.pointer.x * scale, game->live.pointer.y * scale, 0, 0);
    return true;
}

static bool call_touch_tap(drift_script_call *call)
{
    drift_game *game = call->host;
    call->result.truth = game->live.touch_tapped;
    game->live.touch_tapped = false;
    return true;
}

DRS_FUNCTION(call_clicked, truth, drift_game_of(call)->live.clicked)
DRS_FUNCTION(call_touch_x, number, drift_game_of(call)->live.touch_stick.x)
DRS_FUNCTION(call_touch_y, number, drift_game_of(call)->live.touch_stick.y)
DRS_FUNCTION(call_touch_held, truth, drift_game_of(call)->live.touch_held)
DRS_FUNCTION(call_touch_slide, truth, drift_game_of(call)->live.touch_sliding)

static const drift_script_function functions[] = {
    {"held(action: String) -> bool", "input.read", call_held, "Whether its button is down"},
    {"tapped(action: String) -> bool", "input.read", call_tapped, "Whether it has just gone down"},
    {"released(action: String) -> bool", "input.read", call_released,
     "Whether it has just come up"},
    {"direction(action: String) -> Vec2", "input.read", call_direction,
     "x right and y forward, and no longer than 1"},
    {"heading() -> f32", "input.read", call_heading, "How far the player has turned the view"},
    {"heldBy(player: u32, action: String) -> bool", "input.read", call_held_by,
     "`held`, for any player from 0"},
    {"tappedBy(player: u32, action: String) -> bool", "input.read", call_tapped_by,
     "Likewise `tapped`"},
    {"directionOf(player: u32, action: String) -> Vec2", "input.read", call_direction_of,
     "Likewise `direction`"},
    {"pointer() -> Vec2", "input.read frame", call_pointer,
     "Where the mouse or the last finger is, in drift/draw's units"},
    {"clicked() -> bool", "input.read frame", call_clicked,
     "Whether that has just been pressed, with the mouse free"},
    {"down(actions: Actions, action: String) -> bool", "input.read", call_down, "`held`"},
    {"pressed(actions: Actions, action: String) -> bool", "input.read", call_pressed, "`tapped`"},
    {"axisX(actions: Actions, action: String) -> f32", "input.read", call_axis_x, "Of `direction`"},
    {"axisY(actions: Actions, action: String) -> f32", "input.read", call_axis_y,
     "Likewise, but up is negative"},
    {"rawAxisX(actions: Actions, action: String) -> f32", "input.read", call_raw_axis_x,
     "Not shortened on a diagonal"},
    {"rawAxisY(actions: Actions, action: String) -> f32", "input.read", call_raw_axis_y,
     "Likewise; up is negative"},
    {"touchX(touch: Touch) -> f32", "input.read local", call_touch_x,
     "The stick under a finger on the left, from -1 to 1"},
    {"touchY(touch: Touch) -> f32", "input.read local", call_touch_y, "Likewise; up is negative"},
    {"touchHeld(touch: Touch) -> bool", "input.read local", call_touch_held,
     "Whether a finger on the right is keeping still"},
    {"touchTap(touch: Touch) -> bool", "input.read local", call_touch_tap,
     "Whether one has tapped since this was last asked"},
    {"touchSlide(touch: Touch) -> bool", "input.read local", call_touch_slide,
     "Whether one has flicked down, and stayed"},
};
static const char *const types[] = {"Actions", "Touch", NULL};
const drift_script_library drift_script_input = {"drift/input", types, functions,
                                                 .function_count = DRIFT_COUNT(functions)};
