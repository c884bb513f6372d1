// What it takes to show a game: a window if wanted, the GPU and a renderer, as the options ask.
#ifndef DRIFT_GAME_STAGE_H
#define DRIFT_GAME_STAGE_H

#include "game/app/options.h"

// In seconds. After a stall things slow down, rather than spending the next frame catching up.
#define DRIFT_LONGEST_FRAME 0.25

// Starts as {.options = options}.
typedef struct drift_stage {
    const drift_options *options;
    const drift_allocator *allocator;
    drift_window *window;
    drift_gpu *gpu;
    drift_renderer *renderer;
    drift_environment environment;
    drift_texture grade; // the options'
    bool fullscreen;
    bool game_has_escape;   // so that it does not close the window
    double last_frame;      // by the clock; 0 before the first
    double trouble_seconds; // spent without a GPU of late
    bool chose_size, told_range;
} drift_stage;

bool drift_stage_open_window(drift_stage *stage, const char *title, drift_error *error);
// Refuses options whose settings cannot go with each other, or with the game's. That is a mistake
// of usage.
bool drift_stage_check_settings(const drift_stage *stage, const drift_game *game,
                                drift_error *error);
// Creates the GPU and renderer unless it has them, and takes on the game's render settings.
bool drift_stage_prepare(drift_stage *stage, const drift_game *game, drift_error *error);
// Before each frame: replaces a GPU that has been lost. Pending means that there is none to draw
// with yet, and it fails only after half a minute of that.
drift_gpu_progress drift_stage_recover(drift_stage *stage, drift_game *game, double seconds,
                                       drift_error *error);
// drift_game_draw(), for which a lost GPU is no failure.
bool drift_stage_draw(drift_stage *stage, drift_game *game, const drift_game_frame *frame,
                      drift_error *error);
// Destroy the game first.
void drift_stage_close(drift_stage *stage);
// Acts on the keys that every window has. False if the user wants it closed.
bool drift_stage_hear(drift_stage *stage, const drift_event *event);

// The seconds since the last call, or 0 at the first.
double drift_stage_pace(drift_stage *stage);
// What suits a GPU for a first start in a window.
drift_quality drift_quality_for(drift_gpu_info gpu);

// A frame of the window's size, or off screen at the options'. Its view is the game's own, unless
// the options say otherwise.
drift_game_frame drift_stage_frame(drift_stage *stage, drift_game *game, bool off_screen,
                                   float blend, float seconds, drift_camera_turn look);
// Lays --eye, --target and --fov over its view.
void drift_apply_view_options(const drift_options *options, drift_game *game,
                              drift_game_frame *frame);
// Makes the frame's view fill it, with no other camera's over it.
void drift_frame_free_view(drift_game_frame *frame);
// Spends the near plane and the shadows on the part of the view where there is something to see.
void drift_stage_fit_depth(drift_stage *stage, drift_game *game, drift_view *view);

// ---- picture.c
// How often a still picture is drawn: as the options ask, or else until it has come to rest.
uint32_t drift_picture_frames(const drift_stage *stage);
// Refuses a name that is neither .png nor .pfm.
bool drift_picture_check_path(const char *path, drift_error *error);
// Draws the frame that often, from a cut, and writes the last to `path`, and their stats.
bool drift_picture_write(drift_stage *stage, drift_game *game, drift_game_frame frame,
                         const char *path, drift_error *error);
// Does nothing unless the options ask for them.
bool drift_stats_write(drift_stage *stage, double frame_milliseconds, drift_error *error);

#endif
