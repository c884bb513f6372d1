#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OWN_FILES "/proc/self/fd"

enum {
    EVERYONE_MAY_READ_AND_WRITE = 0666, // less the user's mask
    EVERYONE_MAY_ENTER = 0777,
    TEMPORARY_NAME_TRIES = 100,
};

struct drift_file_writer {
    const drift_allocator *allocator;
    drift_buffer path;
    drift_buffer temporary; // empty when writing straight to a device or a pipe
    bool unnamed;           // it has no name until it is whole
    FILE *stream;
    int failure; // the first errno
};

static bool fail_to(drift_error *error, const char *verb, const char *path, int cause)
{
    return drift_fail(error, DRIFT_ERROR_FILE, "%s: cannot %s it: %s", path, verb, strerror(cause));
}

static bool read_open_file(drift_arena *arena, int descriptor, const char *path, drift_bytes *bytes,
                           drift_error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return fail_to(error, "read", path, errno);
    }
    if (!S_ISREG(status.st_mode)) {
        return drift_fail(error, DRIFT_ERROR_FILE, "%s: this is %s, not a file", path,
                          S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");
    }
    const bool allowed = (uint64_t)status.st_size <= DRIFT_MAX_FILE_SIZE;
    const size_t size = (size_t)status.st_size;
    uint8_t *data = allowed ? drift_arena_try_take(arena, size + 1, 1) : NULL;
    if (!data) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: too large: %s", path,
                          allowed ? "there is not enough memory" : "the limit is 2 GiB");
    }
    for (size_t done = 0; done < size;) {
        const ssize_t got = read(descriptor, data + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return fail_to(error, "read", path, got == 0 ? EIO : errno);
        }
        done += got > 0 ? (size_t)got : 0;
    }
    *bytes = (drift_bytes){data, size};
    return true;
}

bool drift_file_read(drift_arena *arena, const char *path, drift_bytes *bytes, drift_error *error)
{
    // Opening a pipe would otherwise wait for a writer.
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_to(error, "open", path, errno);
    }
    const bool done = read_open_file(arena, descriptor, path, bytes, error);
    close(descriptor);
    return done;
}

// Gives the unnamed file `descriptor` a temporary name; or, given -1, opens a new file under one.
static int take_temporary_name(drift_file_writer *writer, int descriptor)
{
    char self[sizeof(OWN_FILES) + DRIFT_NUMBER_TEXT_SIZE];
    snprintf(self, sizeof(self), OWN_FILES "/%d", descriptor);
    int result = -1;
    errno = EEXIST;
    for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES && result < 0 && errno == EEXIST;
         ++attempt) {
        writer->temporary.size = 0;
        drift_buffer_print(&writer->temporary, "%s.%ld-%d.part", writer->path.bytes, (long)getpid(),
                           attempt);
        const char *name = writer->temporary.bytes;
        result = descriptor >= 0 ? linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW)
                                 : open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                        EVERYONE_MAY_READ_AND_WRITE);
    }
    if (result < 0) {
        writer->temporary.size = 0;
    }
    return result;
}

// Unnamed where the system allows, so that nothing is left behind if the process is killed.
static int open_temporary(drift_file_writer *writer)
{
    drift_arena arena = {.allocator = writer->allocator};
    const char *folder = drift_path_beside(&arena, writer->path.bytes, ".");
    const int descriptor =
        drift_folder_exists(OWN_FILES)
            ? open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, EVERYONE_MAY_READ_AND_WRITE)
            : -1;
    drift_arena_release(&arena);
    writer->unnamed = descriptor >= 0;
    return writer->unnamed ? descriptor : take_temporary_name(writer, -1);
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static int open_destination(drift_file_writer *writer)
{
    // Renaming would replace a device or a pipe, and a link instead of the file that it names.
    struct stat status;
    if (stat(writer->path.bytes, &status) != 0) {
        return open_temporary(writer);
    }
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; ++stream) {
        struct stat open_file;
        if (fstat(stream, &open_file) == 0 && same_file(&status, &open_file)) {
            return dup(stream);
        }
    }
    if (!S_ISREG(status.st_mode)) {
        return open(writer->path.bytes, O_WRONLY | O_CLOEXEC);
    }
    char real_path[PATH_MAX];
    if (realpath(writer->path.bytes, real_path)) {
        writer->path.size = 0;
        drift_buffer_print(&writer->path, "%s", real_path);
    }
    return open_temporary(writer);
}

drift_file_writer *drift_file_begin(const drift_allocator *allocator, const char *path,
                                    drift_error *error)
{
    drift_file_writer *writer = drift_allocate(allocator, 1, sizeof(*writer));
    writer->allocator = allocator;
    writer->path.allocator = allocator;
    writer->temporary.allocator = allocator;
    drift_buffer_print(&writer->path, "%s", path);

    const int descriptor = open_destination(writer);
    writer->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!writer->stream) {
        fail_to(error, "write", path, errno);
        drift_file_abandon(writer);
        return NULL;
    }
    return writer;
}

static void note_failure(drift_file_writer *writer, bool failed)
{
    if (failed && writer->failure == 0) {
        writer->failure = errno ? errno : EIO;
    }
}

void drift_file_append(drift_file_writer *writer, const void *data, size_t size)
{
    note_failure(writer, size > 0 && fwrite(data, 1, size, writer->stream) != size);
}

bool drift_file_commit(drift_file_writer *writer, drift_error *error)
{
    const bool renaming = writer->unnamed || writer->temporary.size > 0;
    note_failure(writer, fflush(writer->stream) != 0);
    note_failure(writer, renaming && fsync(fileno(writer->stream)) != 0);
    if (writer->unnamed && writer->failure == 0) {
        note_failure(writer, take_temporary_name(writer, fileno(writer->stream)) < 0);
    }
    note_failure(writer, fclose(writer->stream) != 0);
    writer->stream = NULL;
    if (renaming && writer->failure == 0) {
        note_failure(writer, rename(writer->temporary.bytes, writer->path.bytes) != 0);
    }
    const bool done = writer->failure == 0;
    if (done) {
        writer->temporary.size = 0;
    } else {
        fail_to(error, "write", writer->path.bytes, writer->failure);
    }
    drift_file_abandon(writer);
    return done;
}

void drift_file_abandon(drift_file_writer *writer)
{
    if (!writer) {
        return;
    }
    if (writer->stream) {
        fclose(writer->stream);
    }
    if (writer->temporary.size > 0) {
        remove(writer->temporary.bytes);
    }
    drift_buffer_release(&writer->path);
    drift_buffer_release(&writer->temporary);
    drift_free(writer->allocator, writer);
}

bool drift_file_write(const char *path, const void *data, size_t size, drift_error *error)
{
    drift_file_writer *writer = drift_file_begin(NULL, path, error);
    if (!writer) {
        return false;
    }
    drift_file_append(writer, data, size);
    return drift_file_commit(writer, error);
}

bool drift_file_check_writable(const char *path, drift_error *error)
{
    // Opening a pipe and closing it again would end it for its reader.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return true;
    }
    drift_file_writer *writer = drift_file_begin(NULL, path, error);
    const bool opened = writer != NULL;
    drift_file_abandon(writer);
    return opened;
}

bool drift_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           same_file(&first, &second);
}

bool drift_file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool drift_folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool drift_folder_make(const char *path, drift_error *error)
{
    char partial[PATH_MAX];
    const size_t length = strlen(path);
    if (length >= sizeof(partial)) {
        return fail_to(error, "make", path, ENAMETOOLONG);
    }
    for (size_t end = 1; end <= length; ++end) {
        partial[end - 1] = path[end - 1];
        partial[end] = 0;
        const bool whole_name = path[end] == '/' || end == length;
        if (whole_name && mkdir(partial, EVERYONE_MAY_ENTER) != 0) {
            const int cause = errno;
            if (!drift_folder_exists(partial)) {
                return fail_to(error, "make", partial, cause);
            }
        }
    }
    return true;
}

char *drift_path_beside(drift_arena *arena, const char *file, const char *relative)
{
    const char *slash = strrchr(file, '/');
    const size_t folder_length = slash && *relative != '/' ? (size_t)(slash - file) + 1 : 0;
    const size_t length = strlen(relative);
    char *path = drift_arena_take(arena, folder_length + length + 1, 1);
    memcpy(path, file, folder_length);
    for (size_t i = 0; i < length; ++i) {
        path[folder_length + i] = relative[i] == '\\' ? '/' : relative[i];
    }
    return path;
}

// With a slash at the end. False if there is no such folder.
static bool real_folder(drift_arena *arena, const char *file, char folder[PATH_MAX + 1])
{
    if (!realpath(drift_path_beside(arena, file, "."), folder)) {
        return false;
    }
    const size_t length = strlen(folder);
    memcpy(folder + length - (length == 1), "/", sizeof("/"));
    return true;
}

const char *drift_path_from(drift_arena *arena, const char *home, const char *file,
                            const char *relative)
{
    char from[PATH_MAX + 1];
    char to[PATH_MAX + 1];
    if (*relative == '/' || strcmp(home, file) == 0 || !real_folder(arena, home, from) ||
        !real_folder(arena, file, to)) {
        return relative;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; ++i) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    drift_buffer path = {.allocator = arena->allocator};
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        drift_buffer_print(&path, "../");
    }
    drift_buffer_print(&path, "%s%s", to + shared, relative);
    const char *kept = drift_arena_copy_text(arena, path.bytes, path.size);
    drift_buffer_release(&path);
    return kept;
}

const char *drift_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool drift_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path);
    const size_t wanted = strlen(extension);
    return length >= wanted && drift_text_matches(path + length - wanted, extension);
}
