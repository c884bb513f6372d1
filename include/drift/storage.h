// drift/storage.h: text kept by key from one run to the next: saves, preferences, scores.
//
// Every call answers at once. A store belongs to one thread, and is no part of the simulation: a
// tick must not read it.
#ifndef DRIFT_STORAGE_H
#define DRIFT_STORAGE_H

#include "drift/base.h"

DRIFT_BEGIN_DECLARATIONS

// Keys and values are any UTF-8 text. A key is not empty, and its case counts on every system.
enum {
    DRIFT_STORE_MAX_KEY_SIZE = 64,         // bytes
    DRIFT_STORE_MAX_VALUE_SIZE = 16 << 20, // bytes
};

typedef struct drift_store drift_store;

typedef struct drift_store_entry {
    const char *key, *value;
} drift_store_entry;

// A store that lasts as long as it is kept.
drift_store *drift_store_in_memory(const drift_allocator *allocator);
// A store with one checksummed file for each key. The folder is made at the first write, and other
// files in it are left alone.
drift_store *drift_store_in_folder(const drift_allocator *allocator, const char *folder,
                                   drift_error *error);
// NULL is ignored.
void drift_store_destroy(drift_store *store);

// Where this user's data for the game belongs: under $XDG_DATA_HOME or ~/.local/share, or under
// %APPDATA% on Windows. What a folder's name may not hold becomes "-". Makes nothing.
bool drift_data_folder(const char *game, char path[DRIFT_PATH_SIZE], drift_error *error);

// `*value` is NULL if there is no such key, and lasts until the store's next get. A damaged, newer
// or foreign file is refused by name.
bool drift_store_get(drift_store *store, const char *key, const char **value, drift_error *error);
// Whatever happens, the key holds the whole of its old value or of the new. Refuses to write over
// a file that drift_store_get would refuse.
bool drift_store_set(drift_store *store, const char *key, const char *value, drift_error *error);
// A key that is not there counts as removed. A file that cannot be read is not deleted, but renamed
// to end in ".kept-N", which frees the key.
bool drift_store_remove(drift_store *store, const char *key, drift_error *error);
// Removes each key that starts with `prefix`; "" removes all.
bool drift_store_clear(drift_store *store, const char *prefix, drift_error *error);

typedef struct drift_store_keys {
    const char *const *keys; // in the order of their bytes
    uint32_t count;
} drift_store_keys;

// The keys that start with `prefix`. They last until the store's next list.
bool drift_store_list(drift_store *store, const char *prefix, drift_store_keys *keys,
                      drift_error *error);

typedef void drift_key_visitor(void *visitor, const char *key);

// Somewhere else to keep text. It is given only keys and values that are within the limits.
typedef struct drift_store_backend {
    void *user;
    // Sets `*value`, to NULL for no such key. The text need last only until the next call.
    bool (*get)(void *user, const char *key, const char **value, drift_error *error);
    // A NULL value removes the key.
    bool (*set)(void *user, const char *key, const char *value, drift_error *error);
    // Calls `visit` with every key, in any order.
    bool (*list)(void *user, drift_key_visitor *visit, void *visitor, drift_error *error);
    void (*destroy)(void *user); // may be NULL
} drift_store_backend;

drift_store *drift_store_create(const drift_allocator *allocator,
                                const drift_store_backend *backend);

DRIFT_END_DECLARATIONS
#endif
