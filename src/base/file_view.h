// A whole file's bytes, mapped where that is quicker than reading them.
#ifndef DRIFT_BASE_FILE_VIEW_H
#define DRIFT_BASE_FILE_VIEW_H

#include "drift/base.h"

enum {
    // A smaller file is read, which costs little and is proof against any change to it.
    DRIFT_SMALLEST_MAPPED_FILE = 1 << 20,
    DRIFT_LONGEST_FILE_MARK = 16,
};

// The bytes are aligned to 16. They may be written, which never changes the file.
typedef struct drift_file_view {
    uint8_t *data;
    size_t size;
    const drift_allocator *allocator;
    bool mapped;
} drift_file_view;

// Maps a large file that starts with `mark`, and reads any other, or all if that is NULL. It
// refuses what drift_file_read() does.
//
// A mapped file may be removed, or replaced as drift_file_write() does, and the view stays as it
// was; Windows may refuse those. But writing into it changes the view, and cutting it short makes
// the next touch fatal. So do not map a file that is watched for changes.
bool drift_file_view_open(drift_file_view *view, const drift_allocator *allocator, const char *path,
                          const char *mark, drift_error *error);
// Room that is not zeroed, for the caller to fill. `path` is for the message.
bool drift_file_view_allocate(drift_file_view *view, const drift_allocator *allocator,
                              const char *path, size_t size, drift_error *error);
// Leaves it empty.
void drift_file_view_close(drift_file_view *view);

#endif
