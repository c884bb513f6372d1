// drift/replay.h: recording a game's input, and playing it again.
//
// A replay holds each tick's actions, the commands that were applied, and the fingerprint that
// followed. It also holds checkpoints, as keyframes: so it starts from its own world, can seek, and
// still plays after the game or the solver has changed.
#ifndef DRIFT_REPLAY_H
#define DRIFT_REPLAY_H

#include "drift/game.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_recorder drift_recorder;

// Starts from the game as it is, between ticks. `keyframe_ticks` of 0 is ten seconds; it doubles
// whenever the keyframes pass 256 MiB. Destroy it before the game.
drift_recorder *drift_recorder_create(drift_game *game, uint32_t keyframe_ticks,
                                      drift_error *error);
void drift_recorder_destroy(drift_recorder *recorder);
// drift_game_step(), recorded. Any other change to the game, such as a load, costs a keyframe.
void drift_recorder_step(drift_recorder *recorder, const drift_input *input);
// All that has been recorded so far.
bool drift_recorder_save(drift_recorder *recorder, const char *path, drift_error *error);
drift_data drift_recorder_write(drift_recorder *recorder, drift_error *error);

typedef struct drift_replay drift_replay;

// Puts the game at the replay's start; a refusal leaves it as it was. Destroy it before the game.
drift_replay *drift_replay_open(drift_game *game, const char *path, drift_error *error);
// The same from memory, which is copied. `name` is for messages.
drift_replay *drift_replay_read(drift_game *game, const char *name, const void *bytes, size_t size,
                                drift_error *error);
void drift_replay_destroy(drift_replay *replay);

typedef struct drift_replay_status {
    uint32_t position, length; // in ticks from its start
    // It comes from another version of the game or of the simulation, so it cannot be verified.
    // It is put back on course at each keyframe.
    bool approximate;
    // Else, where it first played out otherwise than it was recorded, with the entity and field
    // once a keyframe has shown them; or NULL. It lasts until the next step or seek.
    const char *divergence;
} drift_replay_status;
drift_replay_status drift_replay_get_status(const drift_replay *replay);

// Plays one tick; at the end, nothing. It refuses only if a keyframe cannot be loaded.
bool drift_replay_step(drift_replay *replay, drift_error *error);
// Goes to a position, forward or back, from the nearest keyframe.
bool drift_replay_seek(drift_replay *replay, uint32_t position, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
