#include "game/app/soundtrack.h"

#include "game/app/stage.h"
#include "game/game.h"

enum {
    CHANNELS = 2,
    FRAMES_AT_ONCE = 1024,
};

drift_hearing drift_hearing_for(const drift_options *options)
{
    return options->audio                        ? DRIFT_HEARING_OFFLINE
           : options->headless || options->still ? DRIFT_HEARING_NONE
           : options->mute                       ? DRIFT_HEARING_MUTED
                                                 : DRIFT_HEARING_DEVICE;
}

bool drift_soundtrack_begin(drift_soundtrack *soundtrack, const drift_game *game,
                            const drift_options *options, drift_error *error)
{
    if (options->audio) {
        soundtrack->writer = drift_wav_begin(game->desc.allocator, options->audio, DRIFT_AUDIO_RATE,
                                             CHANNELS, error);
    }
    return !options->audio || soundtrack->writer;
}

static void hear_tick(drift_game *game, const drift_options *options, drift_camera_turn look)
{
    drift_game_frame frame = {.width = options->width,
                              .height = options->height,
                              .seconds = 1.0f / (float)game->desc.settings.tick_rate,
                              .blend = 1};
    frame.view = drift_game_heard_view(game, &frame, look);
    drift_apply_view_options(options, game, &frame);
    game->ears->hear(game, &(drift_game_hearing){&frame.view, frame.seconds, .blend = 1});
}

bool drift_soundtrack_add_tick(drift_soundtrack *soundtrack, drift_game *game,
                               const drift_options *options, drift_camera_turn look,
                               drift_error *error)
{
    const drift_hearing hearing = game->desc.hearing;
    const bool by_ticks = hearing == DRIFT_HEARING_OFFLINE || hearing == DRIFT_HEARING_NONE;
    if (by_ticks && game->ears && game->ears->listens(game)) {
        hear_tick(game, options, look);
    }
    if (!soundtrack->writer) {
        return true;
    }
    soundtrack->ticks += 1;
    const uint64_t end = soundtrack->ticks * DRIFT_AUDIO_RATE / game->desc.settings.tick_rate;
    bool written = true;
    while (written && soundtrack->frames < end) {
        float values[CHANNELS * FRAMES_AT_ONCE] = {0};
        const uint32_t count = drift_min_u32((uint32_t)(end - soundtrack->frames), FRAMES_AT_ONCE);
        if (game->ears) {
            game->ears->render(game, values, count);
        }
        written = drift_wav_write(soundtrack->writer, values, count, error);
        soundtrack->frames += count;
    }
    return written;
}

void drift_soundtrack_add_frame(drift_game *game, const drift_game_frame *frame, double seconds)
{
    const drift_hearing hearing = game->desc.hearing;
    if (game->ears && (hearing == DRIFT_HEARING_DEVICE || hearing == DRIFT_HEARING_MUTED)) {
        game->ears->hear(game,
                         &(drift_game_hearing){frame ? &frame->view : NULL, (float)seconds,
                                               frame ? frame->blend : 1, !frame || game->paused});
    }
}

bool drift_soundtrack_end(drift_soundtrack *soundtrack, bool keep, drift_error *error)
{
    drift_wav_writer *writer = soundtrack->writer;
    soundtrack->writer = NULL;
    return !writer || drift_wav_end(writer, keep, error);
}
