// `drift bake` runs drift-bake as a child, so that no file can bring down more than that.
#include "tools/bake/options.h"
#include "tools/cache.h"
#include "tools/command.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOT_RUN = 127
};

pid_t drift_start_baker(drift_arena *arena, int argc, char **argv, int output, drift_error *error)
{
    char **arguments = DRIFT_ARENA_NEW(arena, char *, (size_t)argc + 2);
    arguments[0] = (char *)drift_find_baker(arena, error);
    memcpy(arguments + 1, argv, (size_t)argc * sizeof(*argv));
    const pid_t child = arguments[0] ? fork() : -1;
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(output, STDOUT_FILENO);
        execv(arguments[0], arguments);
        _exit(NOT_RUN);
    }
    if (child < 0 && arguments[0]) {
        drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "cannot run drift-bake: %s", strerror(errno));
    }
    return child;
}

bool drift_await_baker(pid_t child, int *status, drift_error *error)
{
    int end = 0;
    while (waitpid(child, &end, 0) < 0) {
        if (errno != EINTR) {
            return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "cannot wait for drift-bake: %s",
                              strerror(errno));
        }
    }
    if (WIFSIGNALED(end)) {
        return drift_fail(error, DRIFT_ERROR_FORMAT,
                          "it could not be baked, and may be damaged or too large: drift-bake was "
                          "stopped by signal %d (%s)",
                          WTERMSIG(end), strsignal(WTERMSIG(end)));
    }
    *status = WEXITSTATUS(end);
    return *status <= DRIFT_EXIT_USAGE ||
           drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                      "drift-bake could not run (exit %d); a library may have changed, so build "
                      "again",
                      *status);
}

int drift_bake_command(int argc, char **argv)
{
    drift_bake_options options;
    int status;
    if (!drift_bake_options_parse(&options, argc, argv, &status)) {
        return status;
    }
    drift_arena arena = {0};
    drift_error error;
    const pid_t child = drift_start_baker(&arena, argc, argv, STDOUT_FILENO, &error);
    drift_arena_release(&arena);
    if (child > 0 && drift_await_baker(child, &status, &error)) {
        return status;
    }
    // Its bar may still be on the line.
    fputs(isatty(STDERR_FILENO) ? "\r\033[K" : "", stderr);
    drift_report(NULL, DRIFT_LOG_ERROR, "%s: %s", options.input ? options.input : "drift bake",
                 error.message);
    return DRIFT_EXIT_BAD_INPUT;
}
