// One run of a game: its input, its ticks against the clock, and its frames.
#ifndef DRIFT_GAME_APP_H
#define DRIFT_GAME_APP_H

#include "game/app/controls.h"
#include "game/app/input_script.h"
#include "game/app/problems.h"
#include "game/app/session.h"
#include "game/app/soundtrack.h"
#include "game/app/stage.h"
#include "game/app/trace.h"
#include "game/game.h"

// A message shown over the picture for a while.
typedef struct drift_notice {
    char text[DRIFT_MESSAGE_SIZE];
    float seconds_left;
} drift_notice;

typedef struct drift_app {
    drift_options options;
    drift_game_desc desc;
    drift_jobs *own_jobs;
    drift_stage stage;
    drift_game *game;
    drift_buffer dropped_path; // which the game's description points into
    drift_controls controls;
    drift_input_script script;
    drift_trace trace;
    drift_session session;
    drift_soundtrack soundtrack;
    drift_input input;
    uint64_t first_tick, ticks_run; // which scripted input counts by, even if the game rewinds
    double owed_seconds;            // of simulation, not yet ticked
    drift_notice notice;
    drift_watcher watcher;
    bool edit_refused;
    drift_problems problems;
    drift_logger logger; // that feeds those
    uint32_t view_cuts;  // the game's, as of the last picture
    bool wants_mouse;    // the player has clicked to look with it
    bool finished;
} drift_app;

// The game that `host` opens for a file, with the memory, log and threads of `host`.
bool drift_describe_file(const drift_game_desc *host, const char *path, drift_game_desc *desc,
                         drift_error *error);
// Before its game is made: has errors shown over one that can be edited.
void drift_app_listen(drift_app *app);
// One tick, unless the run has finished.
bool drift_app_tick(drift_app *app, drift_error *error);
drift_camera_turn drift_app_look(const drift_app *app);
// Hears the window, runs the ticks that `seconds` calls for, and draws. It never blocks.
bool drift_app_frame(drift_app *app, double seconds, drift_error *error);

// Plays `desc`, or the file that the options name, to the end. Returns the exit status.
int drift_run(const drift_game_desc *desc, const drift_options *options);

// ---- notice.c
void drift_notice_show(drift_notice *notice, const char *text);
void drift_notice_draw(drift_notice *notice, const drift_game_frame *frame);

#endif
