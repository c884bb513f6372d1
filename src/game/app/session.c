#include "game/app/session.h"

#include "drift/saving.h"
#include "game/game.h"
#include "game/saving/recording.h"

static bool open_replay(drift_session *session, drift_game *game, const drift_options *options,
                        drift_error *error)
{
    const uint64_t own_start = drift_state_fingerprint(game->state);
    session->replay = drift_replay_open(game, options->replay, error);
    if (!session->replay) {
        return false;
    }
    if (drift_replay_get_status(session->replay).approximate) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "%s: this is from another version of the game or of Drift, so it is not "
                     "verified, and may stray between its keyframes",
                     options->replay);
    } else if (game->reloads == 0 && drift_game_ticks(game) == 0 &&
               drift_state_fingerprint(game->state) != own_start) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                     "%s: the game no longer starts as it did, so this plays in the world that it "
                     "was recorded in",
                     options->replay);
    }
    return drift_replay_seek(session->replay, options->seek, error);
}

bool drift_session_begin(drift_session *session, drift_game *game, const drift_options *options,
                         drift_error *error)
{
    if ((options->load && !drift_checkpoint_load(game, options->load, error)) ||
        (options->replay && !open_replay(session, game, options, error))) {
        return false;
    }
    if (options->load || options->replay) {
        drift_game_between_ticks(game, DRIFT_INTERVAL_REPLACED);
    }
    // A replay has not recorded what ended a pause that `start` began.
    game->paused &= !options->replay;
    if (options->check_rollback > 0) {
        drift_rollback_check_begin(&session->check, game, options->check_rollback);
    }
    session->recorder = options->record ? drift_recorder_create(game, 0, error) : NULL;
    return session->recorder || !options->record;
}

bool drift_session_ended(const drift_session *session)
{
    const drift_replay_status status = session->replay ? drift_replay_get_status(session->replay)
                                                       : (drift_replay_status){.length = 1};
    return status.position == status.length;
}

bool drift_session_step(drift_session *session, drift_game *game, drift_input *input,
                        drift_error *error)
{
    if (session->replay) {
        const drift_input *recorded = drift_replay_before_step(session->replay, error);
        if (!recorded) {
            return false;
        }
        *input = *recorded;
    }
    if (session->recorder) {
        drift_recorder_before_step(session->recorder);
    }
    drift_rollback_check_before_step(&session->check);
    drift_game_step(game, input);
    if (session->recorder) {
        drift_recorder_after_step(session->recorder);
    }
    return drift_rollback_check_after_step(&session->check, input, error) &&
           (!session->replay || drift_replay_after_step(session->replay, error));
}

bool drift_session_verify(const drift_session *session, drift_error *error)
{
    const char *divergence =
        session->replay ? drift_replay_get_status(session->replay).divergence : NULL;
    return !divergence || drift_fail(error, DRIFT_ERROR_FORMAT, "%s", divergence);
}

bool drift_session_write(drift_session *session, drift_game *game, const drift_options *options,
                         drift_error *error)
{
    return (!session->recorder || drift_recorder_save(session->recorder, options->record, error)) &&
           (!options->save || drift_checkpoint_save(game, options->save, error));
}

void drift_session_release(drift_session *session)
{
    drift_recorder_destroy(session->recorder);
    drift_replay_destroy(session->replay);
    drift_rollback_check_end(&session->check);
    *session = (drift_session){0};
}
