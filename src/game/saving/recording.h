// A replay's body is its ticks, its keyframes, and then the game's scripts, scenes and data in each
// edition, if they were edited as it ran. A tick is:
//
//     u16, and that many changes   u8 player, u8 action, f32 x, f32 y
//     u32, and that many commands  u8 player, then the name and the JSON, each ended by a zero
//     u64                          the fingerprint that followed
#ifndef DRIFT_GAME_RECORDING_H
#define DRIFT_GAME_RECORDING_H

#include "drift/replay.h"

enum {
    DRIFT_MAX_KEYFRAMES = 1 << 18,
};

// The halves of drift_recorder_step(), on either side of the game's.
void drift_recorder_before_step(drift_recorder *recorder);
void drift_recorder_after_step(drift_recorder *recorder);

// Likewise of drift_replay_step(), which must not be at its end. The input lasts until the next.
const drift_input *drift_replay_before_step(drift_replay *replay, drift_error *error);
bool drift_replay_after_step(drift_replay *replay, drift_error *error);

#endif
