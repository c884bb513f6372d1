#include "base/storage/table.h"

static bool get(void *user, const char *key, const char **value, drift_error *error)
{
    (void)error;
    const drift_store_entry *entry = drift_text_table_find(user, key);
    *value = entry ? entry->value : NULL;
    return true;
}

static bool set(void *user, const char *key, const char *value, drift_error *error)
{
    (void)error;
    drift_text_table_apply(user, key, value);
    return true;
}

static bool list(void *user, drift_key_visitor *visit, void *visitor, drift_error *error)
{
    (void)error;
    const drift_text_table *table = user;
    for (uint32_t i = 0; i < table->entries.count; ++i) {
        visit(visitor, table->entries.items[i].key);
    }
    return true;
}

static void destroy(void *user)
{
    drift_text_table *table = user;
    drift_text_table_release(table);
    drift_free(table->allocator, table);
}

drift_store *drift_store_in_memory(const drift_allocator *allocator)
{
    drift_text_table *table = drift_allocate(allocator, 1, sizeof(*table));
    table->allocator = allocator;
    return drift_store_create(allocator, &(drift_store_backend){table, get, set, list, destroy});
}
