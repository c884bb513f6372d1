// All that base asks of the operating system. The folders posix, win32 and wasi each answer it.
#ifndef DRIFT_BASE_SYSTEM_H
#define DRIFT_BASE_SYSTEM_H

#include "base/file.h"
#include "base/text.h"

#include <stdio.h>

// Files. Paths are UTF-8, streams are binary, and a failure leaves its cause in errno.

typedef struct drift_file_status {
    drift_path_kind kind;
    uint64_t size;
    uint64_t volume, identity; // together, the same for every name of one file
    uint64_t written;          // when, in the system's own units
} drift_file_status;

// Follows links.
bool drift_system_status(const char *path, drift_file_status *status);
// Never waits, even for a pipe.
FILE *drift_system_open_input(const char *path, drift_file_status *status);
// The first `size` bytes of an input, which outlast the stream. A page is copied when it is first
// written. NULL where that cannot be done.
void *drift_system_map(FILE *stream, size_t size);
void drift_system_unmap(void *memory, size_t size);
// Fails with EEXIST if the name is taken.
FILE *drift_system_create(const char *path);
// A file in `folder` that vanishes unless it is given a name. NULL where there is no such thing.
FILE *drift_system_create_unnamed(const char *folder);
bool drift_system_give_name(FILE *unnamed, const char *path);
// Standard output or error, opened again, if that is what `status` describes; or else NULL.
FILE *drift_system_open_own_output(const drift_file_status *status);
FILE *drift_system_open_device(const char *path);
// Gives the stream's file the permissions of the one at `path`, where the system has such things.
void drift_system_copy_mode(const char *path, FILE *stream);
// Waits until what has left the stream is on the disk.
bool drift_system_sync(FILE *stream);
// Whoever opens `to` meanwhile finds the old file or the new.
bool drift_system_rename(const char *from, const char *to);
bool drift_system_remove(const char *path);
bool drift_system_make_folder(const char *path);
bool drift_system_list(const char *folder, drift_name_visitor *visit, void *user);
// Appends the one absolute name, with forward slashes, of something that exists.
bool drift_system_real_path(const char *path, drift_buffer *real);
// Appends the folder where programs keep this user's data. False if the user has none.
bool drift_system_data_folder(drift_buffer *folder);
// A number that other running programs are unlikely to have.
uint32_t drift_system_process_tag(void);

// The characters that end a folder's name.
extern const char drift_system_separators[];
// The length of the "/", "C:\" or "\\server\share\" that starts an absolute path, or else 0.
size_t drift_system_root_length(const char *path);

// Threads.

typedef struct drift_thread drift_thread;
// NULL if the system grants none.
drift_thread *drift_thread_start(const drift_allocator *allocator, void (*run)(void *user),
                                 void *user);
// Waits for it to end, and frees it.
void drift_thread_join(const drift_allocator *allocator, drift_thread *thread);
void drift_thread_yield(void);
// Those that this process may use.
uint32_t drift_processor_count(void);

// A lock, with a condition to wait for while holding it.
typedef struct drift_monitor drift_monitor;
drift_monitor *drift_monitor_create(const drift_allocator *allocator);
void drift_monitor_destroy(const drift_allocator *allocator, drift_monitor *monitor);
void drift_monitor_enter(drift_monitor *monitor);
void drift_monitor_leave(drift_monitor *monitor);
// Lets go of the lock while it waits. It may return with no cause.
void drift_monitor_wait(drift_monitor *monitor);
void drift_monitor_wake_all(drift_monitor *monitor);

#endif
