// Texts by key, kept in the order of the keys' bytes.
#ifndef DRIFT_BASE_STORAGE_TABLE_H
#define DRIFT_BASE_STORAGE_TABLE_H

#include "base/array.h"
#include "drift/storage.h"

// Starts as {.allocator = allocator}. It owns copies of the texts, and a value may be NULL.
typedef struct drift_text_table {
    const drift_allocator *allocator;
    DRIFT_ARRAY(drift_store_entry) entries;
} drift_text_table;

// NULL if there is no such key.
const drift_store_entry *drift_text_table_find(const drift_text_table *table, const char *key);
void drift_text_table_put(drift_text_table *table, const char *key, const char *value);
// The same, but a NULL value removes the key.
void drift_text_table_apply(drift_text_table *table, const char *key, const char *value);
// Leaves it empty, and fit for use.
void drift_text_table_release(drift_text_table *table);

// Refuses a key or a value that is past its limit or is not UTF-8. The value may be NULL.
bool drift_store_check(const char *key, const char *value, drift_error *error);

#endif
