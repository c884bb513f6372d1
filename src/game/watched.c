#include "game/watched.h"

#include "base/file.h"

#include <string.h>

bool drift_files_have_changed(const drift_watched_file *files)
{
    bool changed = false;
    for (; files && files->path; files = files->next) {
        changed |= drift_file_exists(files->path) && drift_file_stamp(files->path) != files->stamp;
    }
    return changed;
}

drift_watched_file *drift_files_watching(drift_watched_file *files, const char *path)
{
    while (files && strcmp(files->path, path) != 0) {
        files = files->next;
    }
    return files;
}

drift_watched_file *drift_files_copy(drift_arena *arena, const drift_watched_file *files)
{
    drift_watched_file *first = NULL;
    for (; files; files = files->next) {
        drift_watched_file *copy = DRIFT_ARENA_NEW(arena, drift_watched_file, 1);
        *copy = (drift_watched_file){drift_arena_copy_text(arena, files->path, strlen(files->path)),
                                     files->stamp, first};
        first = copy;
    }
    return first;
}
