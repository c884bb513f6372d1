// What a game knows of the devices of the machine that it runs on. None of it is state.
#ifndef DRIFT_GAME_INPUT_H
#define DRIFT_GAME_INPUT_H

#include "base/json.h"
#include "drift/input.h"

#define DRIFT_HELD 0.5f // an action's x is above this while it counts as down

typedef struct drift_actions {
    drift_vec2 values[DRIFT_MAX_PLAYERS][DRIFT_MAX_ACTIONS];
} drift_actions;

// The devices as they are now, for menus, which run while the game does not.
typedef struct drift_live_input {
    drift_actions actions[2]; // in this picture, and in the last
    drift_vec2 pointer;       // in pixels
    bool clicked;
    drift_vec2 touch_stick;
    bool touch_held, touch_tapped, touch_sliding;
} drift_live_input;

typedef enum drift_action_part {
    DRIFT_PART_BUTTONS,
    DRIFT_PART_UP,
    DRIFT_PART_DOWN,
    DRIFT_PART_LEFT,
    DRIFT_PART_RIGHT,
    DRIFT_PART_STICK,
    DRIFT_BUTTON_PARTS = DRIFT_PART_STICK, // those before it are lists of buttons
} drift_action_part;

typedef struct drift_binding {
    uint32_t action;
    drift_action_part part;
} drift_binding;

// The two functions are set by those that need them, so that other games link neither.
typedef struct drift_local_input {
    drift_input_settings settings, own_settings; // the player's, and the game's
    drift_action own_actions[DRIFT_MAX_ACTIONS];
    drift_pad pads[DRIFT_MAX_PADS];
    drift_input_device device; // that the first player used last
    drift_rumble rumbles[DRIFT_MAX_PADS];
    bool rumbles_asked[DRIFT_MAX_PADS]; // and not yet given to the window

    // While it is set, it is given each press or push in the game's stead.
    void (*listener)(drift_game *game, drift_button button, drift_stick stick);
    drift_binding awaited;
    float seconds_to_listen;
    uint32_t displaced;

    void (*save)(drift_game *game); // NULL unless changes are kept
    drift_store *store;
    bool save_failed; // which has been reported
} drift_local_input;

// Any part but the stick. A list ends at its first DRIFT_BUTTON_NONE, or when it is full.
static inline drift_button *drift_buttons_of(const drift_action *action, drift_action_part part)
{
    const drift_button *const lists[] = {action->buttons, action->up, action->down, action->left,
                                         action->right};
    return (drift_button *)lists[part];
}

static inline float drift_length_of(drift_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

// Whether it has just gone down. If so, `before` is changed so that it is only held.
static inline bool drift_consume_press(drift_vec2 now, drift_vec2 *before)
{
    const bool pressed = now.x > DRIFT_HELD && before->x <= DRIFT_HELD;
    before->x = pressed ? now.x : before->x;
    return pressed;
}

// ---- local.c
// Saves, if changes are kept.
void drift_input_changed(drift_game *game);
bool drift_setting_differs(const drift_field *field, const drift_input_settings *one,
                           const drift_input_settings *other);
bool drift_live_consume(drift_game *game, uint32_t player, uint32_t action);

// ---- names.c
// Each is ended by NULL.
extern const char *const drift_part_names[], *const drift_stick_names[],
                                                 *const drift_device_names[];
// Each refuses with the nearest name.
bool drift_action_named(const drift_game *game, const char *name, uint32_t *action,
                        drift_error *error);
bool drift_binding_named(const drift_game *game, const char *name, drift_binding *binding,
                         drift_error *error);
// A list of names, or one alone, or NULL for none. `buttons` starts zeroed.
bool drift_buttons_read(const char *path, const drift_json *json,
                        drift_button buttons[DRIFT_MAX_BINDINGS], drift_error *error);
bool drift_stick_read(const char *path, const char *owner, const drift_json *json,
                      drift_stick *stick, drift_error *error);

// ---- rebinding.c
uint32_t drift_count_buttons(const drift_button *buttons);
bool drift_has_button(const drift_button *buttons, drift_button button);
// Of the list's first button on that device; else the list's end.
uint32_t drift_place_on_device(const drift_button *buttons, drift_input_device device);

// ---- differences.c
enum {
    DRIFT_MAX_KEPT_INPUT_SIZE = 1 << 16 // bytes
};
#define DRIFT_KEPT_INPUT_KEY "drift.input" // in a store
// How the bindings and settings differ from the game's own, as JSON. False if they do not.
bool drift_input_write(const drift_game *game, drift_buffer *text);
// Lays that over the game's own. A refusal changes nothing.
bool drift_input_read(drift_game *game, const void *bytes, size_t size, drift_error *error);

#endif
