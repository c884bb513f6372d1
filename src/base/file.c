#include "base/file.h"

#include "base/file_view.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/system.h"

#include <errno.h>
#include <string.h>

enum {
    TEMPORARY_NAME_TRIES = 100,
    BYTES_A_MEBIBYTE = 1 << 20,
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

static bool check_input(const char *path, const drift_file_status *status, size_t limit,
                        drift_error *error)
{
    if (status->kind != DRIFT_PATH_FILE) {
        return drift_fail(error, DRIFT_ERROR_FILE, "%s: this is %s, not a file", path,
                          status->kind == DRIFT_PATH_FOLDER ? "a folder" : "a device or a pipe");
    }
    if (status->size <= limit) {
        return true;
    }
    if (limit == DRIFT_MAX_FILE_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: too large: the limit is 2 GiB", path);
    }
    return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: too large: the limit is %.3g MiB", path,
                      (double)limit / (double)BYTES_A_MEBIBYTE);
}

// NULL on refusal.
static FILE *open_input(const char *path, size_t limit, size_t *size, drift_error *error)
{
    drift_file_status status;
    FILE *stream = drift_system_open_input(path, &status);
    if (!stream) {
        // Not every system lets a folder be opened.
        const int cause = errno;
        if (drift_system_status(path, &status) && status.kind != DRIFT_PATH_FILE) {
            check_input(path, &status, limit, error);
        } else {
            fail_to(error, "open", path, cause);
        }
        return NULL;
    }
    if (!check_input(path, &status, limit, error)) {
        fclose(stream);
        return NULL;
    }
    *size = (size_t)status.size;
    return stream;
}

static bool fail_for_memory(const char *path, drift_error *error)
{
    return drift_fail(error, DRIFT_ERROR_LIMIT, "%s: too large: there is not enough memory", path);
}

static bool read_stream(FILE *stream, const char *path, void *data, size_t size, drift_error *error)
{
    return fread(data, 1, size, stream) == size ||
           fail_to(error, "read", path, ferror(stream) ? errno : EIO);
}

bool drift_file_read_up_to(drift_arena *arena, const char *path, size_t limit, drift_bytes *bytes,
                           drift_error *error)
{
    size_t size = 0;
    FILE *stream = open_input(path, limit, &size, error);
    if (!stream) {
        return false;
    }
    uint8_t *data = drift_arena_try_take(arena, size + 1, 1);
    const bool done =
        data ? read_stream(stream, path, data, size, error) : fail_for_memory(path, error);
    fclose(stream);
    if (done) {
        *bytes = (drift_bytes){data, size};
    }
    return done;
}

bool drift_file_read(drift_arena *arena, const char *path, drift_bytes *bytes, drift_error *error)
{
    return drift_file_read_up_to(arena, path, DRIFT_MAX_FILE_SIZE, bytes, error);
}

static bool starts_with_mark(FILE *stream, const char *mark)
{
    char start[DRIFT_LONGEST_FILE_MARK + 1] = "";
    const size_t size = fread(start, 1, DRIFT_LONGEST_FILE_MARK, stream);
    const bool rewound = fseek(stream, 0, SEEK_SET) == 0;
    return rewound && size > 0 && strncmp(start, mark, strlen(mark)) == 0;
}

bool drift_file_view_allocate(drift_file_view *view, const drift_allocator *allocator,
                              const char *path, size_t size, drift_error *error)
{
    uint8_t *data = drift_try_reallocate(allocator, NULL, size, 1);
    *view = (drift_file_view){data, data ? size : 0, allocator, false};
    return data || fail_for_memory(path, error);
}

bool drift_file_view_open(drift_file_view *view, const drift_allocator *allocator, const char *path,
                          const char *mark, drift_error *error)
{
    *view = (drift_file_view){0};
    size_t size = 0;
    FILE *stream = open_input(path, DRIFT_MAX_FILE_SIZE, &size, error);
    if (!stream) {
        return false;
    }
    if (mark && size >= DRIFT_SMALLEST_MAPPED_FILE && starts_with_mark(stream, mark)) {
        *view = (drift_file_view){drift_system_map(stream, size), size, allocator, true};
    }
    const bool done = view->data || (drift_file_view_allocate(view, allocator, path, size, error) &&
                                     read_stream(stream, path, view->data, size, error));
    fclose(stream);
    if (!done) {
        drift_file_view_close(view);
    }
    return done;
}

void drift_file_view_close(drift_file_view *view)
{
    if (view->mapped) {
        drift_system_unmap(view->data, view->size);
    } else {
        drift_free(view->allocator, view->data);
    }
    *view = (drift_file_view){0};
}

// Gives the unnamed stream a temporary name; or, if there is none, opens one under such a name.
static bool take_temporary_name(drift_file_writer *writer)
{
    for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES; ++attempt) {
        writer->temporary.size = 0;
        drift_buffer_print(&writer->temporary, "%s.%u-%d.part", writer->path.bytes,
                           drift_system_process_tag(), attempt);
        const char *name = writer->temporary.bytes;
        if (!writer->unnamed) {
            writer->stream = drift_system_create(name);
        }
        if (writer->unnamed ? drift_system_give_name(writer->stream, name) : !!writer->stream) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    writer->temporary.size = 0;
    return false;
}

// Unnamed where the system allows, so that nothing is left behind if the process is killed.
static bool open_temporary(drift_file_writer *writer)
{
    drift_arena arena = {.allocator = writer->allocator};
    writer->stream =
        drift_system_create_unnamed(drift_path_beside(&arena, writer->path.bytes, "."));
    drift_arena_release(&arena);
    writer->unnamed = writer->stream != NULL;
    const bool opened = writer->unnamed || take_temporary_name(writer);
    if (opened) {
        drift_system_copy_mode(writer->path.bytes, writer->stream);
    }
    return opened;
}

static bool open_destination(drift_file_writer *writer, const char *path)
{
    // Renaming would replace a device or a pipe, and a link instead of the file that it names.
    drift_file_status status;
    const bool exists = drift_system_status(path, &status);
    if (!exists || status.kind != DRIFT_PATH_FILE || !drift_system_real_path(path, &writer->path)) {
        drift_buffer_print(&writer->path, "%s", path);
    }
    if (exists && status.kind == DRIFT_PATH_FOLDER) {
        errno = EISDIR;
        return false;
    }
    writer->stream = exists ? drift_system_open_own_output(&status) : NULL;
    if (!writer->stream && exists && status.kind == DRIFT_PATH_DEVICE) {
        writer->stream = drift_system_open_device(path);
        return writer->stream != NULL;
    }
    return writer->stream || open_temporary(writer);
}

drift_file_writer *drift_file_begin(const drift_allocator *allocator, const char *path,
                                    drift_error *error)
{
    drift_file_writer *writer = drift_allocate(allocator, 1, sizeof(*writer));
    writer->allocator = allocator;
    writer->path.allocator = allocator;
    writer->temporary.allocator = allocator;
    if (!open_destination(writer, path)) {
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

void drift_file_rewrite_start(drift_file_writer *writer, const void *data, size_t size)
{
    note_failure(writer, fflush(writer->stream) != 0);
    if (writer->unnamed || writer->temporary.size > 0) {
        note_failure(writer, fseek(writer->stream, 0, SEEK_SET) != 0);
        drift_file_append(writer, data, size);
    }
}

bool drift_file_commit(drift_file_writer *writer, drift_error *error)
{
    const bool renaming = writer->unnamed || writer->temporary.size > 0;
    note_failure(writer, fflush(writer->stream) != 0);
    note_failure(writer, renaming && !drift_system_sync(writer->stream));
    if (writer->unnamed && writer->failure == 0) {
        note_failure(writer, !take_temporary_name(writer));
    }
    note_failure(writer, fclose(writer->stream) != 0);
    writer->stream = NULL;
    if (renaming && writer->failure == 0) {
        note_failure(writer, !drift_system_rename(writer->temporary.bytes, writer->path.bytes));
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
        drift_system_remove(writer->temporary.bytes);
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

drift_path_kind drift_path_kind_of(const char *path)
{
    drift_file_status status;
    if (drift_system_status(path, &status)) {
        return status.kind;
    }
    return errno == ENOENT ? DRIFT_PATH_ABSENT : DRIFT_PATH_UNKNOWN;
}

uint64_t drift_file_stamp(const char *path)
{
    drift_file_status status;
    return drift_system_status(path, &status)
               ? drift_hash_mix(drift_hash_mix(drift_hash_mix(status.written) ^ status.identity) ^
                                status.size) |
                     1
               : 0;
}

bool drift_file_check_writable(const char *path, drift_error *error)
{
    // Opening a pipe and closing it again would end it for its reader.
    if (drift_path_kind_of(path) == DRIFT_PATH_DEVICE) {
        return true;
    }
    drift_file_writer *writer = drift_file_begin(NULL, path, error);
    const bool opened = writer != NULL;
    drift_file_abandon(writer);
    return opened;
}

bool drift_file_remove(const char *path, drift_error *error)
{
    return drift_system_remove(path) || errno == ENOENT || fail_to(error, "remove", path, errno);
}

bool drift_file_rename(const char *from, const char *to, drift_error *error)
{
    return drift_system_rename(from, to) || fail_to(error, "rename", from, errno);
}

bool drift_same_file(const char *a, const char *b)
{
    drift_file_status first;
    drift_file_status second;
    return drift_system_status(a, &first) && drift_system_status(b, &second) &&
           first.kind == DRIFT_PATH_FILE && first.volume == second.volume &&
           first.identity == second.identity;
}

bool drift_file_exists(const char *path)
{
    return drift_path_kind_of(path) == DRIFT_PATH_FILE;
}

bool drift_folder_exists(const char *path)
{
    return drift_path_kind_of(path) == DRIFT_PATH_FOLDER;
}

bool drift_folder_make(const char *path, drift_error *error)
{
    char partial[DRIFT_PATH_SIZE];
    const size_t length = strlen(path);
    if (length >= sizeof(partial)) {
        return fail_to(error, "make", path, ENAMETOOLONG);
    }
    for (size_t end = drift_system_root_length(path); end < length;) {
        end += 1 + strcspn(path + end + 1, drift_system_separators);
        memcpy(partial, path, end);
        partial[end] = 0;
        if (!drift_system_make_folder(partial)) {
            const int cause = errno;
            if (!drift_folder_exists(partial)) {
                return fail_to(error, "make", partial, cause);
            }
        }
    }
    return true;
}

bool drift_folder_list(const char *path, drift_name_visitor *visit, void *user, drift_error *error)
{
    return drift_system_list(path, visit, user) || fail_to(error, "list", path, errno);
}
