// `drift script`, whose subcommands take any number of files.
#ifndef DRIFT_TOOLS_SCRIPT_H
#define DRIFT_TOOLS_SCRIPT_H

#include "base/arena.h"
#include "base/array.h"
#include "base/hash.h"
#include "drift/scripting.h"

typedef struct drift_script_job {
    drift_arena arena;
    DRIFT_ARRAY(const char *) files; // with those of folders
    drift_map said; // by their hashes, since files that import one would each repeat its faults
    const char *output, *name;
    bool native, check, has_ticks;
    uint64_t ticks, budget;
    uint32_t tick_rate;
    struct drift_script_debugger *debugger;
} drift_script_job;

// A program that is ready to run, on either back end.
typedef struct drift_script_runnable {
    drift_program *compiled;
    const drift_program *program;
    void *library;
} drift_script_runnable;

// ---- command.c
// `argv` starts after "script", and `debugger` may be NULL. Returns the exit status.
int drift_script_command(int argc, char **argv, struct drift_script_debugger *debugger);

// ---- project.c
typedef struct drift_script_project {
    drift_program_desc desc; // of the file, after the scripts of its game
    const char *manifest;    // NULL if it belongs to no game
    const char *name;        // of the file, from desc.folder
} drift_script_project;
// `path` is a script, or a game's folder.
drift_script_project drift_script_project_of(drift_script_job *job, const char *path);

// ---- stage.c
typedef struct drift_script_stage {
    drift_scripts *scripts;
    struct drift_game *game; // may be NULL
    struct drift_store *store;
    drift_logger logger;
    uint32_t errors;
} drift_script_stage;
// Close it whether or not it opens.
bool drift_script_stage_open(drift_script_stage *stage, drift_script_job *job, const char *path,
                             const drift_program *program);
// False if anything faulted.
bool drift_script_stage_tick(drift_script_stage *stage);
void drift_script_stage_close(drift_script_stage *stage);
// `user` is a stage, or NULL.
void drift_script_say(void *user, drift_log_level level, const char *message);

// ---- sources.c
// Each of these says what went wrong, and returns whether nothing did.
drift_program *drift_script_compile_file(drift_script_job *job, const char *path);
bool drift_script_check(drift_script_job *job);
bool drift_script_build(drift_script_job *job);
bool drift_script_format_files(drift_script_job *job);

// ---- library.c
bool drift_script_list_library(drift_script_job *job);

// ---- debug/launch.c
// The Debug Adapter Protocol, on standard input and output.
bool drift_script_debug(drift_script_job *job);

// ---- lsp/server.c
// On standard input and output. False unless the editor shut it down.
bool drift_script_serve_language(drift_script_job *job);

// ---- native.c
// With --native, through the C compiler that $CC names, or `cc`.
bool drift_script_open(drift_script_job *job, const char *path, drift_script_runnable *runnable);
void drift_script_close(drift_script_runnable *runnable);

// ---- running.c
bool drift_script_run(drift_script_job *job);
bool drift_script_test(drift_script_job *job);

#endif
