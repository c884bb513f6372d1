// A run's sound: in a window frame by frame, and otherwise tick by tick, which --audio writes down.
#ifndef DRIFT_GAME_SOUNDTRACK_H
#define DRIFT_GAME_SOUNDTRACK_H

#include "drift/samples.h"
#include "game/app/options.h"

// Starts zeroed.
typedef struct drift_soundtrack {
    drift_wav_writer *writer; // NULL unless the options ask for one
    uint64_t ticks, frames;   // that it has
} drift_soundtrack;

drift_hearing drift_hearing_for(const drift_options *options);
bool drift_soundtrack_begin(drift_soundtrack *soundtrack, const drift_game *game,
                            const drift_options *options, drift_error *error);
// After each tick.
bool drift_soundtrack_add_tick(drift_soundtrack *soundtrack, drift_game *game,
                               const drift_options *options, drift_camera_turn look,
                               drift_error *error);
// After each frame of a window. With no `frame` there was no picture, and the world waits.
void drift_soundtrack_add_frame(drift_game *game, const drift_game_frame *frame, double seconds);
// Unless `keep`, it leaves no file.
bool drift_soundtrack_end(drift_soundtrack *soundtrack, bool keep, drift_error *error);

#endif
