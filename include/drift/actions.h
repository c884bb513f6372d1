// drift/actions.h: what players do, by name, and a tick's input.
//
// Every game has these, and may replace all but the last by giving actions of the same name:
//   move     x right and y forward: WASD, the arrows, the left stick and the direction pad
//   jump     space, the pad's south button, and a tap
//   crouch   left control, C, and the pad's east button
//   look     how fast the view is turning, x right and y up, where 1 is DRIFT_LOOK_SPEED: the
//            captured mouse, the right stick, and a finger on the right of the screen
//   heading  how far `look` has turned the view, in radians: x to the right, and y up
#ifndef DRIFT_ACTIONS_H
#define DRIFT_ACTIONS_H

#include "drift/window.h"

DRIFT_BEGIN_DECLARATIONS

enum {
    DRIFT_MAX_PLAYERS = 8,
    DRIFT_MAX_ACTIONS = 32,
    DRIFT_MAX_BINDINGS = 4,
    DRIFT_MAX_COMMAND_SIZE = 1 << 16, // bytes of JSON
};

#define DRIFT_LOOK_SPEED 2.8f // radians a second

// The numbers of the built-in actions.
enum {
    DRIFT_ACTION_MOVE,
    DRIFT_ACTION_JUMP,
    DRIFT_ACTION_HEADING,
    DRIFT_ACTION_LOOK,
    DRIFT_ACTION_CROUCH,
    DRIFT_BUILT_IN_ACTIONS, // a game's own are numbered from here
};

typedef enum drift_stick {
    DRIFT_STICK_NONE,
    DRIFT_STICK_LEFT,
    DRIFT_STICK_RIGHT,
} drift_stick;

// Player 0 has the keyboard, the mouse and the first pad; each further player has the next pad.
typedef struct drift_action {
    const char *name;
    drift_button
        buttons[DRIFT_MAX_BINDINGS]; // any of these makes x 1, or a trigger as much as it is pulled
    // Or, for a direction, whichever of these and the stick is pushed further:
    drift_button up[DRIFT_MAX_BINDINGS], down[DRIFT_MAX_BINDINGS], left[DRIFT_MAX_BINDINGS],
        right[DRIFT_MAX_BINDINGS];
    drift_stick stick;
    bool per_axis; // x and y each take the larger by themselves, and can both be 1, as in driving
    bool pointer;  // the speed of the captured mouse, or of a finger on the right, is added
} drift_action;

// A request to change the game, such as from a menu or an editor; see drift_game_send().
typedef struct drift_command {
    const char *name;
    const char *value; // its fields as JSON, as a scene has a component's; NULL gives the defaults
    uint32_t player;
} drift_command;

// All that enters a tick. A button is x: 1 or 0.
typedef struct drift_input {
    drift_vec2 actions[DRIFT_MAX_PLAYERS][DRIFT_MAX_ACTIONS];
    const drift_command *commands; // applied in order, before anything else moves
    uint32_t command_count;
    // The tick has been played before, as in a rollback or a replay, so its scripts save nothing
    // and ask nothing of the machine. Give it the commands that drift_game_command_results()
    // listed.
    bool repeated;
    bool silent; // it has been seen before too, so they print and show nothing
} drift_input;

DRIFT_END_DECLARATIONS
#endif
