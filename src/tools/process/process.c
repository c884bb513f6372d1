#include "tools/process/process.h"

#include "base/file.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define NANOSECOND 1e-9

enum {
    NAP_NANOSECONDS = 5000000,
    OPEN_FOLDERS = 16,
};

// Not the device's clock, which would tie the baker to the window system.
static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * NANOSECOND;
}

static bool can_run(const char *path)
{
    return drift_file_exists(path) && access(path, X_OK) == 0;
}

const char *drift_process_find(drift_arena *arena, const char *name)
{
    if (strchr(name, '/')) {
        return can_run(name) ? name : NULL;
    }
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        const size_t length = strcspn(folder, ":");
        const char *path = drift_arena_print(arena, "%.*s/%s", (int)length, folder, name);
        if (length > 0 && can_run(path)) {
            return path;
        }
        folder += length + (folder[length] == ':');
    }
    return NULL;
}

// Returns an errno.
static int start(pid_t *child, const char *const *arguments, const char *log)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int failure =
        posix_spawn(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool drift_process_run(const char *const *arguments, const char *log, double seconds,
                       drift_error *error)
{
    const char *name = drift_path_name(arguments[0]);
    const double deadline = now() + seconds;
    pid_t child;
    const int failure = start(&child, arguments, log);
    if (failure) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "cannot run %s: %s", name,
                          strerror(failure));
    }
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (now() > deadline) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            return drift_fail(error, DRIFT_ERROR_LIMIT,
                              "%s took over %.0f seconds, which is the limit", name, seconds);
        }
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
    if (!WIFEXITED(status)) {
        return drift_fail(error, DRIFT_ERROR_UNSUPPORTED, "%s was stopped by signal %d", name,
                          WTERMSIG(status));
    }
    return WEXITSTATUS(status) == 0 || drift_fail(error, DRIFT_ERROR_FORMAT, "%s refused it", name);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    remove(path);
    return 0;
}

void drift_process_remove_folder(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
