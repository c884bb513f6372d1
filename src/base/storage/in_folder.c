// A store on disk, and where it belongs.
#include "base/storage/value_file.h"
#include "base/system.h"

#include <string.h>

enum {
    LONGEST_GAME_NAME = 128,
    KEPT_NAME_TRIES = 1000,
};

typedef struct folder_store {
    const drift_allocator *allocator;
    drift_buffer folder;
    drift_buffer path; // of the key last asked for
    drift_arena file;  // and its bytes
} folder_store;

typedef struct listing {
    drift_key_visitor *visit;
    void *visitor;
} listing;

static bool get(void *user, const char *key, const char **value, drift_error *error)
{
    folder_store *self = user;
    char name[DRIFT_VALUE_NAME_SIZE];
    drift_value_name(name, key);
    self->path.size = 0;
    drift_buffer_print(&self->path, "%s/%s", self->folder.bytes, name);
    drift_arena_release(&self->file);
    *value = NULL;
    if (drift_path_kind_of(self->path.bytes) == DRIFT_PATH_ABSENT) {
        return true;
    }
    drift_bytes bytes;
    if (drift_file_read_up_to(&self->file, self->path.bytes,
                              DRIFT_VALUE_HEADER_SIZE + DRIFT_STORE_MAX_VALUE_SIZE, &bytes,
                              error)) {
        *value = drift_value_read(self->path.bytes, bytes, error);
    }
    return *value != NULL;
}

static bool keep_aside(folder_store *self, drift_error *error)
{
    drift_buffer kept = {.allocator = self->allocator};
    bool taken = true;
    for (int number = 1; taken && number <= KEPT_NAME_TRIES; ++number) {
        kept.size = 0;
        drift_buffer_print(&kept, "%s.kept-%d", self->path.bytes, number);
        taken = drift_path_kind_of(kept.bytes) != DRIFT_PATH_ABSENT;
    }
    const bool done =
        taken ? drift_fail(error, DRIFT_ERROR_FILE,
                           "%s: cannot read it, nor find a name to keep it under", self->path.bytes)
              : drift_file_rename(self->path.bytes, kept.bytes, error);
    drift_buffer_release(&kept);
    return done;
}

static bool write_value(folder_store *self, const char *value, drift_error *error)
{
    drift_file_writer *writer = drift_folder_make(self->folder.bytes, error)
                                    ? drift_file_begin(self->allocator, self->path.bytes, error)
                                    : NULL;
    if (!writer) {
        return false;
    }
    char header[DRIFT_VALUE_HEADER_SIZE];
    drift_value_header(header, value, strlen(value));
    drift_file_append(writer, header, strlen(header));
    drift_file_append(writer, value, strlen(value));
    return drift_file_commit(writer, error);
}

static bool set(void *user, const char *key, const char *value, drift_error *error)
{
    folder_store *self = user;
    const char *old;
    drift_error cause;
    if (!get(self, key, &old, &cause)) {
        return value ? drift_fail(error, cause.code, "%s; so it is not written over", cause.message)
                     : keep_aside(self, error);
    }
    if (!value) {
        return drift_file_remove(self->path.bytes, error);
    }
    return (old && strcmp(old, value) == 0) || write_value(self, value, error);
}

static void note_name(void *user, const char *name)
{
    const listing *list = user;
    char key[DRIFT_STORE_MAX_KEY_SIZE + 1];
    if (drift_value_key(key, name)) {
        list->visit(list->visitor, key);
    }
}

static bool list(void *user, drift_key_visitor *visit, void *visitor, drift_error *error)
{
    const folder_store *self = user;
    return drift_path_kind_of(self->folder.bytes) == DRIFT_PATH_ABSENT ||
           drift_folder_list(self->folder.bytes, note_name, &(listing){visit, visitor}, error);
}

static void destroy(void *user)
{
    folder_store *self = user;
    drift_buffer_release(&self->folder);
    drift_buffer_release(&self->path);
    drift_arena_release(&self->file);
    drift_free(self->allocator, self);
}

drift_store *drift_store_in_folder(const drift_allocator *allocator, const char *folder,
                                   drift_error *error)
{
    if (!folder || !*folder) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a store's folder needs a name");
        return NULL;
    }
    const drift_path_kind kind = drift_path_kind_of(folder);
    if (kind == DRIFT_PATH_FILE || kind == DRIFT_PATH_DEVICE) {
        drift_fail(error, DRIFT_ERROR_FILE, "%s: this is not a folder, so it cannot hold a store",
                   folder);
        return NULL;
    }
    folder_store *self = drift_allocate(allocator, 1, sizeof(*self));
    *self = (folder_store){
        allocator, {.allocator = allocator}, {.allocator = allocator}, {.allocator = allocator}};
    drift_buffer_print(&self->folder, "%s", folder);
    return drift_store_create(allocator, &(drift_store_backend){self, get, set, list, destroy});
}

// Windows takes these for devices, whatever follows a dot.
static bool names_a_device(const char *name, size_t length)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com#", "lpt#"};
    char stem[sizeof("com#")] = {0};
    for (size_t i = 0; length < sizeof(stem) && i < length; ++i) {
        stem[i] = name[i] >= '0' && name[i] <= '9' ? '#' : name[i];
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(devices); ++i) {
        if (drift_text_matches(stem, devices[i])) {
            return true;
        }
    }
    return false;
}

// By the strictest system's rules, so that the name is the same on all.
static void append_folder_name(drift_buffer *path, const char *game)
{
    drift_buffer_print(path, "/%s", names_a_device(game, strcspn(game, ".")) ? "game-" : "");
    for (const char *at = game; *at; ++at) {
        const bool at_an_end = at == game || at[1] == 0;
        const bool allowed =
            (uint8_t)*at >= ' ' && !strchr("/\\:*?\"<>|", *at) && !(at_an_end && strchr(". ", *at));
        drift_buffer_append(path, allowed ? at : "-", 1);
    }
}

bool drift_data_folder(const char *game, char path[DRIFT_PATH_SIZE], drift_error *error)
{
    if (!game || !*game || strlen(game) > LONGEST_GAME_NAME) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "to have a data folder, a game needs a name of 1 to %d bytes",
                          LONGEST_GAME_NAME);
    }
    drift_buffer folder = {0};
    const bool found = drift_system_data_folder(&folder);
    append_folder_name(&folder, game);
    const bool fits = found && folder.size < DRIFT_PATH_SIZE;
    if (fits) {
        memcpy(path, folder.bytes, folder.size + 1);
    }
    drift_buffer_release(&folder);
    return fits || drift_fail(error, DRIFT_ERROR_UNSUPPORTED,
                              "there is no folder for this user's data: set HOME, or on Windows "
                              "APPDATA, to a full path");
}
