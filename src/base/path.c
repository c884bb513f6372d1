// Paths as text.
#include "base/file.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

const char *drift_path_name(const char *path)
{
    const char *name = path;
    for (; *path; ++path) {
        name = strchr(drift_system_separators, *path) ? path + 1 : name;
    }
    return name;
}

char *drift_path_beside(drift_arena *arena, const char *file, const char *relative)
{
    const bool absolute = drift_system_root_length(relative) > 0;
    const size_t folder_length = absolute ? 0 : (size_t)(drift_path_name(file) - file);
    const size_t length = strlen(relative);
    char *path = drift_arena_take(arena, folder_length + length + 1, 1);
    memcpy(path, file, folder_length);
    for (size_t i = 0; i < length; ++i) {
        path[folder_length + i] = relative[i] == '\\' ? '/' : relative[i];
    }
    return path;
}

char *drift_path_tidy(drift_arena *arena, const char *path)
{
    char *tidied = drift_arena_take(arena, strlen(path) + 2, 1);
    size_t fixed = *path == '/';
    size_t size = fixed;
    tidied[0] = '/';
    for (size_t length; *path; path += length + (path[length] != 0)) {
        length = strcspn(path, "/\\");
        const bool up = length == 2 && strncmp(path, "..", 2) == 0;
        if (up && size > fixed) {
            do {
                --size;
            } while (size > fixed && tidied[size - 1] != '/');
        } else if (length > 1 || (length == 1 && *path != '.')) {
            memcpy(tidied + size, path, length);
            size += length;
            tidied[size++] = '/';
            fixed = up ? size : fixed;
        }
    }
    tidied[size - (size > 0)] = 0;
    return tidied;
}

// With a slash at the end. NULL if there is no such folder.
static const char *real_folder(drift_arena *arena, const char *file)
{
    drift_buffer folder = {.allocator = arena->allocator};
    const char *kept = NULL;
    if (drift_system_real_path(drift_path_beside(arena, file, "."), &folder)) {
        drift_buffer_print(&folder, "%s", folder.bytes[folder.size - 1] == '/' ? "" : "/");
        kept = drift_arena_copy_text(arena, folder.bytes, folder.size);
    }
    drift_buffer_release(&folder);
    return kept;
}

const char *drift_path_from(drift_arena *arena, const char *home, const char *file,
                            const char *relative)
{
    if (drift_system_root_length(relative) > 0 || strcmp(home, file) == 0) {
        return relative;
    }
    const char *from = real_folder(arena, home);
    const char *to = real_folder(arena, file);
    if (!from || !to) {
        return relative;
    }
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; ++i) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    drift_buffer path = {.allocator = arena->allocator};
    if (shared < drift_system_root_length(from)) {
        shared = 0; // No way leads from one drive to another.
    } else {
        for (const char *up = strchr(from + shared, '/'); up; up = strchr(up + 1, '/')) {
            drift_buffer_print(&path, "../");
        }
    }
    drift_buffer_print(&path, "%s%s", to + shared, relative);
    const char *kept = drift_arena_copy_text(arena, path.bytes, path.size);
    drift_buffer_release(&path);
    return kept;
}

bool drift_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path);
    const size_t wanted = strlen(extension);
    return length >= wanted && drift_text_matches(path + length - wanted, extension);
}

bool drift_path_climbs_out(const char *path)
{
    int depth = 0;
    bool out = *path == '/' || *path == '\\' || (*path && path[1] == ':');
    for (size_t length; *path && !out; path += length + (path[length] != 0)) {
        length = strcspn(path, "/\\");
        const bool dots = length <= 2 && strspn(path, ".") >= length;
        depth += !dots ? 1 : length == 2 ? -1 : 0;
        out = depth < 0;
    }
    return out;
}

bool drift_cache_folder(drift_buffer *folder)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && cache[0] == '/') {
        drift_buffer_print(folder, "%s/drift", cache);
    } else if (home && home[0] == '/') {
        drift_buffer_print(folder, "%s/.cache/drift", home);
    } else {
        return false;
    }
    return true;
}
