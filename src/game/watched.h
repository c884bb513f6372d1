// Files that have been read, with what tells whether they have changed since.
#ifndef DRIFT_GAME_WATCHED_H
#define DRIFT_GAME_WATCHED_H

#include "base/arena.h"

typedef struct drift_watched_file {
    const char *path; // NULL if there is none
    uint64_t stamp;   // when it was read
    struct drift_watched_file *next;
} drift_watched_file;

// One that has gone has not.
bool drift_files_have_changed(const drift_watched_file *files);
// NULL if it is not among them.
drift_watched_file *drift_files_watching(drift_watched_file *files, const char *path);
drift_watched_file *drift_files_copy(drift_arena *arena, const drift_watched_file *files);

#endif
