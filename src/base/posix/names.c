// What WASI lacks: files with no name, with several, and a number for the process.
#include "base/posix/descriptors.h"
#include "base/system.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#define OWN_FILES "/proc/self/fd"

FILE *drift_system_create_unnamed(const char *folder)
{
    if (!drift_folder_exists(OWN_FILES)) {
        return NULL;
    }
    return drift_stream_of(
        open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, DRIFT_EVERYONE_MAY_READ_AND_WRITE), "wb");
}

bool drift_system_give_name(FILE *unnamed, const char *path)
{
    char self[sizeof(OWN_FILES) + DRIFT_NUMBER_TEXT_SIZE];
    snprintf(self, sizeof(self), OWN_FILES "/%d", fileno(unnamed));
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

FILE *drift_system_open_own_output(const drift_file_status *status)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
        struct stat own;
        if (fstat(descriptor, &own) == 0 && own.st_dev == status->volume &&
            own.st_ino == status->identity) {
            return drift_stream_of(dup(descriptor), "wb");
        }
    }
    return NULL;
}

bool drift_system_real_path(const char *path, drift_buffer *real)
{
    char found[PATH_MAX];
    if (!realpath(path, found)) {
        return false;
    }
    drift_buffer_print(real, "%s", found);
    return true;
}

uint32_t drift_system_process_tag(void)
{
    return (uint32_t)getpid();
}
