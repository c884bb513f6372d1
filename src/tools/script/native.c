// Runs the C back end's output, by building it as a shared library and loading that.
#include "base/file.h"
#include "tools/script/script.h"

#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM_NAME "script_program"

extern char **environ; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static bool run_compiler(char *source, char *library)
{
    char *chosen = getenv("CC");
    char *const arguments[] = {chosen && *chosen ? chosen : "cc",
                               "-std=c11",
                               "-O2",
                               "-ffp-contract=off",
                               "-fno-math-errno",
                               "-fPIC",
                               "-shared",
                               "-o",
                               library,
                               source,
                               "-lm",
                               NULL};
    pid_t child;
    int status = 0;
    const int failure = posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ);
    if (failure) {
        return drift_fail(NULL, DRIFT_ERROR_UNSUPPORTED,
                          "--native needs a C compiler, and %s cannot be run: %s; name one in CC",
                          arguments[0], strerror(failure));
    }
    return (waitpid(child, &status, 0) == child && status == 0) ||
           drift_fail(NULL, DRIFT_ERROR_UNSUPPORTED, "%s could not compile the script's C",
                      arguments[0]);
}

static bool build_and_load(drift_script_job *job, const char *folder,
                           drift_script_runnable *runnable)
{
    char *source = drift_path_beside(&job->arena, folder, "script.c");
    char *library = drift_path_beside(&job->arena, folder, "script.so");
    drift_data text = drift_program_to_c(runnable->compiled, PROGRAM_NAME, NULL);
    const bool built =
        drift_file_write(source, text.bytes, text.size, NULL) && run_compiler(source, library);
    runnable->library = built ? dlopen(library, RTLD_NOW) : NULL;
    runnable->program = runnable->library ? dlsym(runnable->library, PROGRAM_NAME) : NULL;
    if (built && !runnable->program) {
        drift_fail(NULL, DRIFT_ERROR_UNSUPPORTED, "cannot load the script's C: %s", dlerror());
    }
    drift_data_release(&text);
    remove(source);
    remove(library);
    return runnable->program;
}

bool drift_script_open(drift_script_job *job, const char *path, drift_script_runnable *runnable)
{
    *runnable = (drift_script_runnable){drift_script_compile_file(job, path), NULL, NULL};
    if (!runnable->compiled || !job->native) {
        runnable->program = runnable->compiled;
        return runnable->program;
    }
    const char *temporary = getenv("TMPDIR");
    char folder[DRIFT_PATH_SIZE];
    snprintf(folder, sizeof(folder) - 1, "%s/drift-script-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        return drift_fail(NULL, DRIFT_ERROR_FILE, "%s: cannot make this folder: %s", folder,
                          strerror(errno));
    }
    memcpy(folder + strlen(folder), "/", sizeof("/"));
    const bool loaded = build_and_load(job, folder, runnable);
    rmdir(folder);
    return loaded;
}

void drift_script_close(drift_script_runnable *runnable)
{
    drift_program_destroy(runnable->compiled);
    if (runnable->library) {
        dlclose(runnable->library);
    }
}
