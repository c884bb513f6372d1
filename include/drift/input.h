// drift/input.h: the devices behind a game's actions: settings, pads, rumble, prompts and
// rebinding.
//
// Apart from the first part, all of this belongs to the machine that drift_main() runs on, and is
// no part of the state. A tick may rumble, but must not act on anything that it reads here.
#ifndef DRIFT_INPUT_H
#define DRIFT_INPUT_H

#include "drift/game.h"
#include "drift/storage.h"

DRIFT_BEGIN_DECLARATIONS

// ---- For a tick, beside drift_game_action() and drift_game_pressed()

// The action's value, cut to length 1, so that a diagonal is no faster.
drift_vec2 drift_game_direction(const drift_game *game, uint32_t player, const char *name);
// Whether a button came up in this tick.
bool drift_game_released(const drift_game *game, uint32_t player, const char *name);
// Whether it went down in this tick, and nothing has consumed that. From then on it is only held.
// In a system, it must run alone.
bool drift_game_consume(drift_game *game, uint32_t player, const char *name);
// NULL past the last.
const char *drift_game_action_name(const drift_game *game, uint32_t action);

// ---- For `frame`: the actions as of this picture, even in a pause

drift_vec2 drift_game_live_action(const drift_game *game, uint32_t player, const char *name);
// True once for each press, since it consumes that. Ticks see the press all the same.
bool drift_game_live_consume(drift_game *game, uint32_t player, const char *name);

// ---- Settings, which all players share

typedef struct drift_input_settings {
    float dead_zone;         // 0.2 of a stick's reach; its value rises from 0 at the edge of that
    float trigger_dead_zone; // 0.05
    float mouse_sensitivity; // 1, which is 0.0025 radians a pixel
    float stick_sensitivity; // 1, which is DRIFT_LOOK_SPEED; of `look`'s keys too
    float touch_sensitivity; // 1, which is 2.5 radians across the screen's shorter side
    bool invert_x, invert_y; // false; of `look`
    float rumble;            // 1; scales both motors
} drift_input_settings;
extern const drift_schema drift_input_settings_schema;
drift_input_settings drift_input_settings_defaults(void);

drift_input_settings drift_game_input_settings(const drift_game *game);
// Refuses a value out of range, and changes nothing then.
bool drift_game_set_input_settings(drift_game *game, const drift_input_settings *settings,
                                   drift_error *error);

// ---- Pads. Each belongs to the player of its number; see drift_window_get_pad().

drift_pad drift_game_pad(const drift_game *game, uint32_t player);
// Replaces that player's rumble, for at most DRIFT_LONGEST_RUMBLE; all zero stops it. A tick that
// a rollback plays again does not repeat it. Returns whether the pad has motors. In a system, it
// must run alone.
bool drift_game_rumble(drift_game *game, uint32_t player, drift_rumble rumble);

// ---- Prompts
//
// A `binding` is an action's name for its buttons, or that and ".up", ".down", ".left", ".right"
// or ".stick" for a part of a direction.

// As drift.json names it, such as "e" or "pad_west"; empty for none.
const char *drift_button_name(drift_button button);
// An unknown name is refused with the nearest.
drift_button drift_button_named(const char *name, drift_error *error);

// The one that the player used last. Plugging a pad in is not using it, nor is nudging the mouse.
drift_input_device drift_game_device(const drift_game *game, uint32_t player);

typedef struct drift_prompt {
    char text[64];       // "Space", "Cross", "W A S D" or "Left stick"; empty if nothing is bound
    drift_button button; // if it is one button: with the pad's family, this chooses your own art
} drift_prompt;

// What is printed on it. Keys are labelled as on a US keyboard.
drift_prompt drift_button_prompt(drift_button button, drift_pad_family family);
// What the player should press, on the device that they used last.
drift_prompt drift_game_prompt(const drift_game *game, uint32_t player, const char *binding);
// The same on any device, for the columns of a rebinding screen.
drift_prompt drift_game_prompt_on(const drift_game *game, uint32_t player, const char *binding,
                                  drift_input_device device);

// ---- Rebinding, for all players. A refusal changes nothing.

// Puts the button in the place of the binding's first on the same device. Whatever else had it is
// displaced, and gets that first button in exchange, if there was one.
bool drift_game_rebind(drift_game *game, const char *binding, drift_button button,
                       drift_error *error);
// Gives the binding just these, and displaces nothing.
bool drift_game_set_buttons(drift_game *game, const char *binding, const drift_button *buttons,
                            uint32_t count, drift_error *error);
// Likewise displaces any other action that had the stick.
bool drift_game_rebind_stick(drift_game *game, const char *action, drift_stick stick,
                             drift_error *error);
// Rebinds to the next thing that is pressed, or for ".stick" pushed, which the game does not see.
// Escape, a pad's start button, NULL or DRIFT_LISTENING_SECONDS of nothing cancels.
bool drift_game_listen(drift_game *game, const char *binding, drift_error *error);
enum {
    DRIFT_LISTENING_SECONDS = 8
};
// Whether it is waiting so for that binding, or with NULL for any.
bool drift_game_listening(const drift_game *game, const char *binding);
// A bit, by its number, for each action that the last rebinding displaced.
uint32_t drift_game_displaced(const drift_game *game);
// Back to the game's own bindings and settings.
void drift_game_reset_input(drift_game *game);

// Call it last in `start`; a game that has scripts does so by itself. Takes the present bindings
// and settings as the game's own, loads how the player's differ from those, and from then on saves
// each change. What cannot be read or written is reported, and the game goes on. `store` must
// outlive the game; NULL is the data folder of the game's `id`.
void drift_game_keep_input(drift_game *game, drift_store *store);

DRIFT_END_DECLARATIONS
#endif
