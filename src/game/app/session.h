// What a run loads, saves, records, replays and checks, as its options ask.
#ifndef DRIFT_GAME_SESSION_H
#define DRIFT_GAME_SESSION_H

#include "drift/replay.h"
#include "game/app/options.h"
#include "game/app/rollback_check.h"

// Starts zeroed. Until it is begun, it only steps the game.
typedef struct drift_session {
    drift_recorder *recorder;
    drift_replay *replay;
    drift_rollback_check check;
} drift_session;

bool drift_session_begin(drift_session *session, drift_game *game, const drift_options *options,
                         drift_error *error);
// Whether a replay has no more ticks.
bool drift_session_ended(const drift_session *session);
// One tick. A replay replaces `input` with its own.
bool drift_session_step(drift_session *session, drift_game *game, drift_input *input,
                        drift_error *error);
// Refuses a replay that played out otherwise.
bool drift_session_verify(const drift_session *session, drift_error *error);
bool drift_session_write(drift_session *session, drift_game *game, const drift_options *options,
                         drift_error *error);
// Before the game is destroyed.
void drift_session_release(drift_session *session);

#endif
