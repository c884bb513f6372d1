// The command line that `drift` and every game share.
#ifndef DRIFT_GAME_OPTIONS_H
#define DRIFT_GAME_OPTIONS_H

#include "game/camera/camera.h"

enum {
    DRIFT_EXIT_SUCCESS,
    DRIFT_EXIT_BAD_INPUT,
    DRIFT_EXIT_USAGE,
};

// The sets of options that a command may take.
enum {
    DRIFT_OPTIONS_TICKS = 1,
    DRIFT_OPTIONS_VIEW = 2,
    DRIFT_OPTIONS_FRAMES = 4,
    DRIFT_OPTIONS_OUTPUT = 8,
    DRIFT_OPTIONS_JSON = 16,
    DRIFT_OPTIONS_BACKEND = 32,
    DRIFT_OPTIONS_WINDOW = 64, // whether there is one, and the threads
    DRIFT_OPTIONS_PROGRAM = 128,
    DRIFT_OPTIONS_BROWSER = 256,
    DRIFT_OPTIONS_SERVER = 512,
    DRIFT_OPTIONS_TARGET = 1024,
    DRIFT_OPTIONS_PRESENT = 2048,
    DRIFT_OPTIONS_COMPARE = 4096,
    DRIFT_OPTIONS_CLIP = 8192,
    DRIFT_OPTIONS_PICTURE = DRIFT_OPTIONS_VIEW | DRIFT_OPTIONS_BACKEND,
    DRIFT_OPTIONS_RUN = DRIFT_OPTIONS_TICKS | DRIFT_OPTIONS_WINDOW | DRIFT_OPTIONS_PRESENT,
};

enum {
    DRIFT_MAX_SETTINGS = 64,
    DRIFT_MAX_OPTIONS = 128,
    DRIFT_SETTING_NAME_SIZE = 64,
};

typedef struct drift_usage {
    const char *program; // "drift render"
    const char *operand; // "FILE"; in brackets if it may be left out; NULL if there is none
    const char *summary;
    const char *example;
    uint32_t options;
} drift_usage;

typedef struct drift_setting {
    char name[DRIFT_SETTING_NAME_SIZE];
    const char *value;
} drift_setting;

typedef struct drift_given_option {
    const char *name, *value; // a switch has no value
    uint32_t set;
} drift_given_option;

// Its texts point into argv.
typedef struct drift_options {
    const drift_usage *usage;
    const char *file, *output;
    bool help, json;

    bool headless, still, demo, mute, has_ticks;
    uint32_t ticks, threads;
    const char *input, *trace, *watch, *screenshot, *audio;
    const char *load, *save, *record, *replay;
    uint32_t seek, check_rollback;

    uint32_t width, height, frames, lead_in;
    drift_gpu_backend backend;
    drift_gpu_present present;
    bool hardware;
    bool has_size, has_eye, has_target, has_quality, has_environment, has_frames;
    drift_dvec3 eye, target;
    float fov; // 0 if not given
    drift_quality quality;
    drift_environment environment;
    const char *panorama, *stats, *compare;
    drift_setting settings[DRIFT_MAX_SETTINGS]; // the renderer's
    uint32_t setting_count;
    drift_lens_edit lens;
    const char *grade; // the file that that names; NULL if none

    const char *clip;
    float time;
    bool has_time;

    const char *program, *address;
    uint32_t browser_backend, port, target_system;
    bool has_port, has_target_system;

    struct drift_app **playing; // may be NULL; it is set once the run has loaded, and sought

    drift_given_option given[DRIFT_MAX_OPTIONS]; // in order, for passing on
    uint32_t given_count;
} drift_options;

// `argv` starts after the command's name. Returns false if the command should exit at once, having
// printed the help or a mistake, and then sets `status`.
bool drift_options_parse(drift_options *options, const drift_usage *usage, int argc, char **argv,
                         int *status);
// Lays the options' quality and settings over a game's.
drift_render_settings drift_options_render_settings(const drift_options *options,
                                                    drift_render_settings settings);
// Before any work is done: refuses an output that cannot be written, or that is also an input.
bool drift_options_check_outputs(const drift_options *options, drift_error *error);
// Refuses an output that is the file `input`, which may be NULL.
bool drift_options_check_spared(const drift_options *options, const char *input,
                                drift_error *error);
// Prints the mistake and where to find help, and returns the exit status.
int drift_usage_mistake(const drift_usage *usage, const char *mistake);
// Prints the error unless all went well, and returns the exit status.
int drift_exit_status(bool succeeded, const drift_error *error);

#endif
