// Running other programs, for the tools.
#ifndef DRIFT_TOOLS_PROCESS_H
#define DRIFT_TOOLS_PROCESS_H

#include "base/arena.h"

// The path of a program, which is sought in PATH unless it has a slash. NULL if there is none.
const char *drift_process_find(drift_arena *arena, const char *name);
// Runs it to its end, with all that it prints going to the file `log`. A failure is
// DRIFT_ERROR_FORMAT if the program itself gave it.
bool drift_process_run(const char *const *arguments, const char *log, double seconds,
                       drift_error *error);
// Removes a folder that a program worked in, with all that it left there. It follows no link.
void drift_process_remove_folder(const char *path);

#endif
