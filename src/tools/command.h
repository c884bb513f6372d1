// A subcommand of `drift`. Each has a file of its own.
#ifndef DRIFT_TOOLS_COMMAND_H
#define DRIFT_TOOLS_COMMAND_H

#include "base/arena.h"
#include "game/app/options.h"

#include <sys/types.h>

typedef struct drift_subcommand {
    const char *name;
    const char *line; // for the list of commands
    drift_usage usage;
    int (*run)(const drift_options *options); // returns the exit status
} drift_subcommand;

extern const drift_subcommand drift_run_command, drift_render_command, drift_view_command,
    drift_info_command, drift_doctor_command, drift_reference_command, drift_serve_command,
    drift_look_command, drift_package_command, drift_shader_command;

// ---- bake_command.c
// It has options of its own. `argv` starts after its name.
int drift_bake_command(int argc, char **argv);
// Runs drift-bake with its standard output going to the descriptor `output`. A refusal gives -1.
pid_t drift_start_baker(drift_arena *arena, int argc, char **argv, int output, drift_error *error);
// Refuses unless it ended by its own choice, and then gives its exit status.
bool drift_await_baker(pid_t child, int *status, drift_error *error);

// ---- judge.c
// Refuses a picture that is nearly all one colour.
bool drift_picture_check_drawn(const drift_image *image, const char *name, drift_error *error);
// Prints how much it differs from the picture in a file. Refuses if either is blank.
bool drift_picture_compare(const drift_image *image, const char *path, drift_error *error);

// ---- subject.c
// A scene as it starts, or a model alone in a studio: something to look at and not to play.
drift_game *drift_subject_open(const char *path, drift_jobs *jobs, drift_error *error);
// The entity of a model that is alone; null for a scene.
drift_entity drift_subject_model(const drift_game *game);
// Puts every animator, or that model, so far into a state. With no name, each stays in its own.
bool drift_subject_pose(drift_game *game, const char *state, double seconds, drift_error *error);

#endif
