// drift/input. A tick sees its own input, and the frame realm the devices as they are.
#include "game/scripting/bindings/input.h"

#define MILLISECONDS_A_SECOND 1000

typedef struct reading {
    drift_vec2 now, before;
} reading;

static bool read_action(drift_script_call *call, double player, const char *name, reading *value)
{
    const drift_game *game = call->host;
    uint32_t action = drift_game_find_action(game, name);
    const drift_actions *both =
        drift_in_frame_realm(call) ? game->live.actions : drift_actions_current(game);
    *value = action != DRIFT_NONE && player < (double)DRIFT_MAX_PLAYERS
                 ? (reading){both[0].values[(uint32_t)player][action],
                             both[1].values[(uint32_t)player][action]}
                 : (reading){{0, 0}, {0, 0}};
    return action != DRIFT_NONE || drift_action_named(game, name, &action, call->error);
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
#define IS_HELD call->result.truth = r.now.x > DRIFT_HELD
#define IS_TAPPED call->result.truth = r.now.x > DRIFT_HELD && r.before.x <= DRIFT_HELD
#define IS_RELEASED call->result.truth = r.now.x <= DRIFT_HELD && r.before.x > DRIFT_HELD

ACTION(call_held, 0, 0, IS_HELD)
ACTION(call_tapped, 0, 0, IS_TAPPED)
ACTION(call_released, 0, 0, IS_RELEASED)
ACTION(call_direction, 0, 0, call->result = limited(r.now))
ACTION(call_held_by, call->arguments[0].number, 1, IS_HELD)
ACTION(call_tapped_by, call->arguments[0].number, 1, IS_TAPPED)
ACTION(call_direction_of, call->arguments[0].number, 1, call->result = limited(r.now))
ACTION(call_released_by, call->arguments[0].number, 1, IS_RELEASED)
ACTION(call_axes, 0, 0, call->result = drift_script_vector(r.now.x, r.now.y, 0, 0))
ACTION(call_axes_of, call->arguments[0].number, 1,
       call->result = drift_script_vector(r.now.x, r.now.y, 0, 0))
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

static bool consume(drift_script_call *call, uint32_t player, const char *name)
{
    uint32_t action;
    if (!drift_action_named(call->host, name, &action, call->error)) {
        return false;
    }
    call->result.truth = drift_in_frame_realm(call)
                             ? drift_live_consume(call->host, player, action)
                             : drift_action_consume(call->host, player, action);
    return true;
}

static bool call_consume(drift_script_call *call)
{
    return consume(call, 0, call->arguments[0].text);
}

static bool call_consume_by(drift_script_call *call)
{
    return consume(call, drift_player_of(call->arguments[0].number), call->arguments[1].text);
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

static const char *const devices[DRIFT_DEVICE_COUNT] = {"Keyboard", "Pad", "Touch"};
static const char *const families[DRIFT_FAMILY_COUNT] = {"Generic",  "Xbox",  "PlayStation",
                                                         "Nintendo", "Steam", "Raw"};

static drift_pad pad_of(const drift_script_call *call)
{
    return drift_game_pad(call->host, drift_player_of(call->arguments[0].number));
}

// The two motors are the arguments from `first` on.
static bool rumble(drift_script_call *call, uint32_t player, double seconds, uint32_t first)
{
    const drift_script_value *motors = &call->arguments[first];
    return drift_game_rumble(call->host, player,
                             (drift_rumble){drift_narrow(motors[0].number),
                                            drift_narrow(motors[1].number), drift_narrow(seconds)});
}

static bool call_rumble_pad(drift_script_call *call)
{
    rumble(call, drift_player_of(call->arguments[0].number), call->arguments[1].number, 2);
    return true;
}

DRS_FUNCTION(call_rumble, truth, rumble(call, 0, a[1].number / MILLISECONDS_A_SECOND, 2))
DRS_FUNCTION(call_stop_rumble, truth, drift_game_rumble(call->host, 0, (drift_rumble){0}))
DRS_FUNCTION(call_can_rumble, truth, drift_game_pad(call->host, 0).can_rumble)
DRS_FUNCTION(call_pad_connected, truth, pad_of(call).connected)
DRS_FUNCTION(call_pad_rumbles, truth, pad_of(call).can_rumble)
DRIFT_BINDING(call_pad_family, drift_script_text(families[pad_of(call).family]))
DRIFT_BINDING(call_device,
              drift_script_text(devices[drift_game_device(game, drift_player_of(a[0].number))]))

DRS_FUNCTION(call_listening, truth, drift_game_listening(call->host, NULL))

static const drift_script_function functions[] = {
    {"held(action: String) -> bool", "input.read", call_held, "Whether its button is down"},
    {"tapped(action: String) -> bool", "input.read", call_tapped, "Whether it has just gone down"},
    {"released(action: String) -> bool", "input.read", call_released,
     "Whether it has just come up"},
    {"direction(action: String) -> Vec2", "input.read", call_direction,
     "x right and y forward, and no longer than 1"},
    {"axes(action: String) -> Vec2", "input.read", call_axes,
     "The same, with each axis alone. For a trigger, x is how far it is pulled"},
    {"consume(action: String) -> bool", "input.read", call_consume,
     "`tapped`, but whatever asks later in this tick, or this picture, is told no"},
    {"heading() -> f32", "input.read", call_heading, "How far the player has turned the view"},
    {"heldBy(player: u32, action: String) -> bool", "input.read", call_held_by,
     "`held`, for any player from 0"},
    {"tappedBy(player: u32, action: String) -> bool", "input.read", call_tapped_by,
     "Likewise `tapped`"},
    {"releasedBy(player: u32, action: String) -> bool", "input.read", call_released_by,
     "Likewise `released`"},
    {"consumeBy(player: u32, action: String) -> bool", "input.read", call_consume_by,
     "Likewise `consume`"},
    {"axesOf(player: u32, action: String) -> Vec2", "input.read", call_axes_of, "Likewise `axes`"},
    {"directionOf(player: u32, action: String) -> Vec2", "input.read", call_direction_of,
     "Likewise `direction`"},
    {"pointer() -> Vec2", "input.read frame", call_pointer,
     "Where the mouse or the last finger is, in drift/draw's units"},
    {"clicked() -> bool", "input.read frame", call_clicked,
     "Whether that has just been pressed, with the mouse free"},
    {"device(player: u32) -> InputDevice", "input.read local", call_device,
     "The one that they used last: `Keyboard`, `Pad` or `Touch`"},
    {"padConnected(player: u32) -> bool", "input.read local", call_pad_connected,
     "Whether their pad is plugged in"},
    {"padFamily(player: u32) -> PadFamily", "input.read local", call_pad_family,
     "`Xbox`, `PlayStation`, `Nintendo`, `Steam`, `Generic`, or `Raw` if its layout is unknown"},
    {"padRumbles(player: u32) -> bool", "input.read local", call_pad_rumbles,
     "Whether it has motors"},
    {"rumblePad(player: u32, seconds: f32, strong: f32, weak: f32)", "host output", call_rumble_pad,
     "Each motor from 0 to 1, for at most 5 seconds. 0 seconds stops it"},
    {"prompt(binding: String) -> String", "input.read local allocates", drift_call_prompt,
     "What to press for `\"jump\"` or `\"move.up\"`, on the device last used; empty if nothing"},
    {"promptFor(player: u32, binding: String) -> String", "input.read local allocates",
     drift_call_prompt_for, "The same, for any player"},
    {"promptOn(device: InputDevice, binding: String) -> String", "input.read local allocates",
     drift_call_prompt_on, "The same, on any device"},
    {"buttonOn(device: InputDevice, binding: String) -> String", "input.read local allocates",
     drift_call_button_on, "That button as drift.json names it, to choose your own art by"},
    {"listen(binding: String)", "host local", drift_call_listen,
     "Rebinds it to the next thing pressed. Escape, start or 8 seconds cancels"},
    {"listening() -> bool", "host local", call_listening, "Whether that is still waiting"},
    {"stopListening()", "host local", drift_call_stop_listening, "Cancels it"},
    {"rebind(binding: String, button: String)", "host local", drift_call_rebind,
     "In place of its first on that device, which whatever had the button gets. `\"look.stick\"` "
     "takes `\"left\"`, `\"right\"` or `\"none\"`"},
    {"unbind(device: InputDevice, binding: String)", "host local", drift_call_unbind,
     "Leaves it nothing there"},
    {"displaced() -> List<String>", "host frame allocates", drift_call_displaced,
     "The actions that the last rebinding took from"},
    {"setting(name: String) -> f32", "host local", drift_call_input_setting,
     "One of drift.json's `input`, as the player has it. True is 1"},
    {"setSetting(name: String, value: f32)", "host local", drift_call_set_input_setting,
     "It is kept within its range, and saved as bindings are"},
    {"resetControls()", "host local", drift_call_reset_controls,
     "Back to the game's own bindings and settings"},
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
    {"canRumble(actions: Actions) -> bool", "host local", call_can_rumble,
     "`padRumbles`, for the first player"},
    {"rumble(actions: Actions, durationMs: f32, strong: f32, weak: f32) -> bool", "host local",
     call_rumble, "`rumblePad`, in milliseconds; false if the pad has no motors"},
    {"stopRumble(actions: Actions) -> bool", "host local", call_stop_rumble, "Likewise"},
};
static const char *const types[] = {"Actions", "Touch", "InputDevice: Keyboard Pad Touch",
                                    "PadFamily: Generic Xbox PlayStation Nintendo Steam Raw", NULL};
const drift_script_library drift_script_input = {"drift/input", types, functions,
                                                 .function_count = DRIFT_COUNT(functions)};
