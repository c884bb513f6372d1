// What stands in for posix/names.c.
#include "base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A WASI program starts at the root, wherever its host was.
__attribute__((constructor)) static void enter_the_hosts_folder(void)
{
    const char *folder = getenv("PWD");
    if (folder) {
        chdir(folder);
    }
}

FILE *drift_system_create_unnamed(const char *folder)
{
    (void)folder;
    return NULL;
}

bool drift_system_give_name(FILE *unnamed, const char *path)
{
    (void)unnamed;
    (void)path;
    errno = ENOTSUP;
    return false;
}

FILE *drift_system_open_own_output(const drift_file_status *status)
{
    (void)status;
    return NULL;
}

static void follow(drift_buffer *real, size_t root, const char *path)
{
    while (*path) {
        const size_t length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", length) == 0) {
            const char *slash = real->size > root ? strrchr(real->bytes, '/') : NULL;
            real->size = slash ? (size_t)(slash - real->bytes) : root;
            drift_buffer_append(real, "", 0);
        } else if (length > 0 && strncmp(path, ".", length) != 0) {
            drift_buffer_print(real, "/%.*s", (int)length, path);
        }
        path += length + (path[length] == '/');
    }
}

// From the text alone: links are not followed.
bool drift_system_real_path(const char *path, drift_buffer *real)
{
    char current[DRIFT_PATH_SIZE] = "";
    drift_file_status status;
    if (!drift_system_status(path, &status) ||
        (*path != '/' && !getcwd(current, sizeof(current)))) {
        return false;
    }
    const size_t root = real->size;
    follow(real, root, current);
    follow(real, root, path);
    drift_buffer_print(real, "%s", real->size == root ? "/" : "");
    return true;
}

uint32_t drift_system_process_tag(void)
{
    uint32_t tag = 0;
    getentropy(&tag, sizeof(tag));
    return tag;
}
