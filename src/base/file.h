// Whole files in, and files out that appear complete or not at all.
#ifndef DRIFT_BASE_FILE_H
#define DRIFT_BASE_FILE_H

#include "base/arena.h"

#define DRIFT_MAX_FILE_SIZE ((size_t)INT32_MAX)

typedef enum drift_path_kind {
    DRIFT_PATH_ABSENT,
    DRIFT_PATH_UNKNOWN, // the system will not say
    DRIFT_PATH_FILE,
    DRIFT_PATH_FOLDER,
    DRIFT_PATH_DEVICE, // or a pipe
} drift_path_kind;

typedef void drift_name_visitor(void *user, const char *name);

typedef struct drift_bytes {
    const uint8_t *data;
    size_t size;
} drift_bytes;

// The bytes live in `arena`, followed by a zero. Refuses anything but a regular file.
bool drift_file_read(drift_arena *arena, const char *path, drift_bytes *bytes, drift_error *error);
// The same, but refuses more than `limit` bytes without reading any.
bool drift_file_read_up_to(drift_arena *arena, const char *path, size_t limit, drift_bytes *bytes,
                           drift_error *error);
// Writes under a temporary name, flushes to the disk and renames.
bool drift_file_write(const char *path, const void *data, size_t size, drift_error *error);
// Refuses a path that drift_file_write would, without touching it.
bool drift_file_check_writable(const char *path, drift_error *error);
// A file that is not there counts as removed.
bool drift_file_remove(const char *path, drift_error *error);
// Replaces `to`, if there is such a file, in one step.
bool drift_file_rename(const char *from, const char *to, drift_error *error);
drift_path_kind drift_path_kind_of(const char *path);
// It changes whenever the file or folder is written or replaced. 0 if there is none.
uint64_t drift_file_stamp(const char *path);
// Whether both name one regular file.
bool drift_same_file(const char *a, const char *b);
bool drift_file_exists(const char *path);
bool drift_folder_exists(const char *path);
// Makes the folder and any missing above it.
bool drift_folder_make(const char *path, drift_error *error);
// Gives the name of each thing in the folder, in no set order.
bool drift_folder_list(const char *path, drift_name_visitor *visit, void *user, drift_error *error);
// Appends the folder for what Drift can make again, which may not exist. False if the user has
// none.
struct drift_buffer;
bool drift_cache_folder(struct drift_buffer *folder);

// drift_file_write in pieces. A failed append is reported by the commit.
typedef struct drift_file_writer drift_file_writer;
drift_file_writer *drift_file_begin(const drift_allocator *allocator, const char *path,
                                    drift_error *error);
void drift_file_append(drift_file_writer *writer, const void *data, size_t size);
// Writes over the first bytes, last of all: for a header that holds a size. A pipe is left as it
// is.
void drift_file_rewrite_start(drift_file_writer *writer, const void *data, size_t size);
// Each of these frees the writer. Abandoning NULL does nothing.
bool drift_file_commit(drift_file_writer *writer, drift_error *error);
void drift_file_abandon(drift_file_writer *writer);

// `relative` as seen from the folder that holds `file`, with backslashes read as slashes. An
// absolute path stays as it is.
char *drift_path_beside(drift_arena *arena, const char *file, const char *relative);
// With forward slashes, and no "." or needless "..". It does not look at the disk.
char *drift_path_tidy(drift_arena *arena, const char *path);
// The same file as drift_path_beside(file, relative), but as `home` would name it, which
// does not depend on where the two of them are.
const char *drift_path_from(drift_arena *arena, const char *home, const char *file,
                            const char *relative);
// Whether it is absolute, or at any point leaves the folder that it starts from.
bool drift_path_climbs_out(const char *path);
// What follows the last folder.
const char *drift_path_name(const char *path);
// Whether the path ends in `extension` (".png"), in either case.
bool drift_path_has_extension(const char *path, const char *extension);

#endif
