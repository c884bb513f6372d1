// What every store shares: the limits, the order of keys, and who owns the text that it hands out.
#include "base/storage/table.h"
#include "base/text.h"

#include <string.h>

struct drift_store {
    const drift_allocator *allocator;
    drift_store_backend backend;
    drift_buffer value;
    drift_text_table listed;
    DRIFT_ARRAY(const char *) keys;
};

typedef struct listing {
    const char *prefix;
    drift_text_table found;
} listing;

static bool is_utf8(const char *text)
{
    while (*text) {
        const char *start = text;
        if (drift_utf8_next(&text) > INT8_MAX && text == start + 1) {
            return false;
        }
    }
    return true;
}

bool drift_store_check(const char *key, const char *value, drift_error *error)
{
    if (!key || !*key || !is_utf8(key)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a store's key must be UTF-8, and not empty");
    }
    if (strlen(key) > DRIFT_STORE_MAX_KEY_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT, "a key may have %d bytes, and this has %zu: %s",
                          DRIFT_STORE_MAX_KEY_SIZE, strlen(key), key);
    }
    if (value && strlen(value) > DRIFT_STORE_MAX_VALUE_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "the value of \"%s\" has %zu bytes, and the limit is %d", key,
                          strlen(value), DRIFT_STORE_MAX_VALUE_SIZE);
    }
    return !value || is_utf8(value) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "the value of \"%s\" is not UTF-8", key);
}

drift_store *drift_store_create(const drift_allocator *allocator,
                                const drift_store_backend *backend)
{
    drift_store *store = drift_allocate(allocator, 1, sizeof(*store));
    store->allocator = allocator;
    store->backend = *backend;
    store->value.allocator = allocator;
    store->listed.allocator = allocator;
    return store;
}

void drift_store_destroy(drift_store *store)
{
    if (!store) {
        return;
    }
    if (store->backend.destroy) {
        store->backend.destroy(store->backend.user);
    }
    drift_buffer_release(&store->value);
    drift_text_table_release(&store->listed);
    DRIFT_ARRAY_FREE(store->allocator, &store->keys);
    drift_free(store->allocator, store);
}

bool drift_store_get(drift_store *store, const char *key, const char **value, drift_error *error)
{
    const char *found = NULL;
    const bool read = drift_store_check(key, NULL, error) &&
                      store->backend.get(store->backend.user, key, &found, error);
    *value = NULL;
    if (read && found) {
        store->value.size = 0;
        drift_buffer_append(&store->value, found, strlen(found));
        *value = store->value.bytes;
    }
    return read;
}

bool drift_store_set(drift_store *store, const char *key, const char *value, drift_error *error)
{
    if (!drift_store_check(key, value, error)) {
        return false;
    }
    return value ? store->backend.set(store->backend.user, key, value, error)
                 : drift_fail(error, DRIFT_ERROR_ARGUMENT, "the value of \"%s\" is NULL", key);
}

bool drift_store_remove(drift_store *store, const char *key, drift_error *error)
{
    return drift_store_check(key, NULL, error) &&
           store->backend.set(store->backend.user, key, NULL, error);
}

static void note_key(void *visitor, const char *key)
{
    listing *list = visitor;
    if (strncmp(key, list->prefix, strlen(list->prefix)) == 0) {
        drift_text_table_put(&list->found, key, NULL);
    }
}

bool drift_store_list(drift_store *store, const char *prefix, drift_store_keys *keys,
                      drift_error *error)
{
    listing list = {prefix, {.allocator = store->allocator}};
    const bool listed = store->backend.list(store->backend.user, note_key, &list, error);
    drift_text_table_release(&store->listed);
    store->listed = list.found;
    store->keys.count = 0;
    for (uint32_t i = 0; listed && i < list.found.entries.count; ++i) {
        DRIFT_ARRAY_PUSH(store->allocator, &store->keys, list.found.entries.items[i].key);
    }
    *keys = (drift_store_keys){store->keys.items, store->keys.count};
    return listed;
}

bool drift_store_clear(drift_store *store, const char *prefix, drift_error *error)
{
    listing list = {prefix, {.allocator = store->allocator}};
    bool cleared = store->backend.list(store->backend.user, note_key, &list, error);
    for (uint32_t i = 0; cleared && i < list.found.entries.count; ++i) {
        cleared = drift_store_remove(store, list.found.entries.items[i].key, error);
    }
    drift_text_table_release(&list.found);
    return cleared;
}
