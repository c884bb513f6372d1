// Files, by the part of POSIX that WASI has too.
#include "base/posix/descriptors.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char drift_system_separators[] = "/";

size_t drift_system_root_length(const char *path)
{
    return *path == '/';
}

static drift_file_status describe(const struct stat *status)
{
    const drift_path_kind kind = S_ISREG(status->st_mode)   ? DRIFT_PATH_FILE
                                 : S_ISDIR(status->st_mode) ? DRIFT_PATH_FOLDER
                                                            : DRIFT_PATH_DEVICE;
    return (drift_file_status){kind, (uint64_t)status->st_size, status->st_dev, status->st_ino,
                               (uint64_t)status->st_mtim.tv_sec << 32 ^
                                   (uint64_t)status->st_mtim.tv_nsec};
}

bool drift_system_status(const char *path, drift_file_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0) {
        return false;
    }
    *status = describe(&found);
    return true;
}

FILE *drift_system_open_input(const char *path, drift_file_status *status)
{
    FILE *stream = drift_stream_of(open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), "rb");
    struct stat found;
    if (stream) {
        const bool known = fstat(fileno(stream), &found) == 0;
        *status = known ? describe(&found) : (drift_file_status){.kind = DRIFT_PATH_DEVICE};
    }
    return stream;
}

FILE *drift_system_create(const char *path)
{
    return drift_stream_of(
        open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DRIFT_EVERYONE_MAY_READ_AND_WRITE),
        "wb");
}

FILE *drift_system_open_device(const char *path)
{
    return drift_stream_of(open(path, O_WRONLY | O_CLOEXEC), "wb");
}

void drift_system_copy_mode(const char *path, FILE *stream)
{
#ifdef __wasi__
    (void)path;
    (void)stream;
#else
    struct stat found;
    if (stat(path, &found) == 0) {
        // Some file systems refuse, and the write is worth more than the mode.
        fchmod(fileno(stream), found.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
#endif
}

bool drift_system_sync(FILE *stream)
{
    return fsync(fileno(stream)) == 0;
}

bool drift_system_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool drift_system_remove(const char *path)
{
    return unlink(path) == 0;
}

bool drift_system_make_folder(const char *path)
{
    return mkdir(path, DRIFT_EVERYONE_MAY_ENTER) == 0;
}

bool drift_system_list(const char *folder, drift_name_visitor *visit, void *user)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    errno = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(user, entry->d_name);
        }
        errno = 0;
    }
    const int cause = errno;
    closedir(listing);
    errno = cause;
    return cause == 0;
}

// As the XDG Base Directory Specification has it, which ignores a relative path.
bool drift_system_data_folder(drift_buffer *folder)
{
    const char *chosen = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (chosen && *chosen == '/') {
        drift_buffer_print(folder, "%s", chosen);
        return true;
    }
    if (home && *home == '/') {
        drift_buffer_print(folder, "%s/.local/share", home);
        return true;
    }
    return false;
}
