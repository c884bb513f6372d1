// The viewer's list of a model's clips, and its keys for playing them.
#ifndef DRIFT_TOOLS_CLIPS_H
#define DRIFT_TOOLS_CLIPS_H

#include "game/app/options.h"

// Zeroed, it has none.
typedef struct drift_clip_player {
    uint32_t count;
    uint32_t chosen; // `count` is the model at rest
    double time;
    bool paused, shows_bones;
} drift_clip_player;

// Starts on what the options name, or else the first.
bool drift_clip_player_open(drift_clip_player *player, drift_game *game, const char *clip,
                            const float *time, drift_error *error);
void drift_clip_player_hear(drift_clip_player *player, const drift_event *event);
// Poses the model, and adds the list to the frame.
void drift_clip_player_show(drift_clip_player *player, drift_game *game,
                            const drift_game_frame *frame);

#endif
