#include "tools/cache.h"

#include "base/array.h"
#include "base/system.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *writable(const char *path)
{
    return drift_folder_make(path, &(drift_error){0}) && access(path, W_OK) == 0 ? path : NULL;
}

// Anybody could have made one of that name, and filled it.
static const char *own_temporary_folder(drift_arena *arena)
{
    const char *given = getenv("TMPDIR");
    const char *path = drift_arena_print(arena, "%s/drift-cache-%u",
                                         given && *given ? given : "/tmp", (unsigned)getuid());
    struct stat status;
    mkdir(path, S_IRWXU);
    const bool is_own = lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
                        status.st_uid == getuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
    return is_own ? path : NULL;
}

const char *drift_cache_open(drift_arena *arena, const char *name)
{
    drift_buffer usual = {0};
    const char *folder = drift_cache_folder(&usual)
                             ? writable(drift_arena_print(arena, "%s/%s", usual.bytes, name))
                             : NULL;
    drift_buffer_release(&usual);
    const char *other = folder ? NULL : own_temporary_folder(arena);
    return other ? writable(drift_arena_print(arena, "%s/%s", other, name)) : folder;
}

typedef struct kept_file {
    const char *path;
    drift_file_status status;
} kept_file;

typedef struct survey {
    drift_arena arena;
    const char *folder;
    DRIFT_ARRAY(kept_file) files;
    uint64_t size;
} survey;

static void note_file(void *user, const char *name)
{
    survey *all = user;
    kept_file file = {.path = drift_arena_print(&all->arena, "%s/%s", all->folder, name)};
    if (drift_system_status(file.path, &file.status) && file.status.kind == DRIFT_PATH_FILE) {
        DRIFT_ARRAY_PUSH(NULL, &all->files, file);
        all->size += file.status.size;
    }
}

static int by_age(const void *a, const void *b)
{
    const uint64_t first = ((const kept_file *)a)->status.written;
    const uint64_t second = ((const kept_file *)b)->status.written;
    return (first > second) - (first < second);
}

void drift_cache_trim(const char *folder, uint64_t most_bytes)
{
    survey all = {.folder = folder};
    drift_error ignored;
    if (drift_folder_list(folder, note_file, &all, &ignored) && all.size > most_bytes) {
        qsort(all.files.items, all.files.count, sizeof(kept_file), by_age);
    }
    for (uint32_t i = 0; i < all.files.count && all.size > most_bytes; ++i) {
        drift_file_remove(all.files.items[i].path, &ignored);
        all.size -= all.files.items[i].status.size;
    }
    DRIFT_ARRAY_FREE(NULL, &all.files);
    drift_arena_release(&all.arena);
}
