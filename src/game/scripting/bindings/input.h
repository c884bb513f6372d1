// What the files of drift/input share.
#ifndef DRIFT_GAME_BINDINGS_INPUT_H
#define DRIFT_GAME_BINDINGS_INPUT_H

#include "game/scripting/bindings/bindings.h"

// One past the last, if there is no such player.
static inline uint32_t drift_player_of(double number)
{
    return number < (double)DRIFT_MAX_PLAYERS ? (uint32_t)number : DRIFT_MAX_PLAYERS;
}

// ---- rebinding.c
bool drift_call_prompt(drift_script_call *call);
bool drift_call_prompt_for(drift_script_call *call);
bool drift_call_prompt_on(drift_script_call *call);
bool drift_call_button_on(drift_script_call *call);
bool drift_call_rebind(drift_script_call *call);
bool drift_call_unbind(drift_script_call *call);
bool drift_call_listen(drift_script_call *call);
bool drift_call_stop_listening(drift_script_call *call);
bool drift_call_displaced(drift_script_call *call);
bool drift_call_reset_controls(drift_script_call *call);
bool drift_call_input_setting(drift_script_call *call);
bool drift_call_set_input_setting(drift_script_call *call);

#endif
