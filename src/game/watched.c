#include "game/watched.h"

#include "base/file.h"

bool drift_files_have_changed(const drift_watched_file *files)
{
    bool changed = false;
    for (; files && files->path; files = files->next) {
        changed |= drift_file_exists(files->path) && drift_file_stamp(files->path) != files->stamp;
    }
    return changed;
}
