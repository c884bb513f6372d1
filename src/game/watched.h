// Files that have been read, with what tells whether they have changed since.
#ifndef DRIFT_GAME_WATCHED_H
#define DRIFT_GAME_WATCHED_H

#include "drift/base.h"

typedef struct drift_watched_file {
    const char *path; // NULL if there is none
    uint64_t stamp;   // when it was read
    struct drift_watched_file *next;
} drift_watched_file;

// One that has gone has not.
bool drift_files_have_changed(const drift_watched_file *files);

#endif
