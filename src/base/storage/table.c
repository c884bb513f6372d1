#include "base/storage/table.h"

#include <string.h>

// Where the key is, or would go.
static uint32_t place_of(const drift_text_table *table, const char *key, bool *found)
{
    uint32_t low = 0;
    uint32_t high = table->entries.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (strcmp(table->entries.items[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *found = low < table->entries.count && strcmp(table->entries.items[low].key, key) == 0;
    return low;
}

// One block holds both texts, and starts with the key.
static drift_store_entry make_entry(const drift_allocator *allocator, const char *key,
                                    const char *value)
{
    const size_t key_size = strlen(key) + 1;
    const size_t value_size = value ? strlen(value) + 1 : 0;
    char *block = drift_allocate(allocator, key_size + value_size, 1);
    memcpy(block, key, key_size);
    return (drift_store_entry){block, value ? memcpy(block + key_size, value, value_size) : NULL};
}

const drift_store_entry *drift_text_table_find(const drift_text_table *table, const char *key)
{
    bool found;
    const uint32_t place = place_of(table, key, &found);
    return found ? &table->entries.items[place] : NULL;
}

void drift_text_table_put(drift_text_table *table, const char *key, const char *value)
{
    bool found;
    const uint32_t place = place_of(table, key, &found);
    const drift_store_entry entry = make_entry(table->allocator, key, value);
    if (found) {
        drift_free(table->allocator, (void *)table->entries.items[place].key);
    } else {
        DRIFT_ARRAY_PUSH(table->allocator, &table->entries, entry);
        memmove(table->entries.items + place + 1, table->entries.items + place,
                (table->entries.count - 1 - place) * sizeof(entry));
    }
    table->entries.items[place] = entry;
}

void drift_text_table_apply(drift_text_table *table, const char *key, const char *value)
{
    if (value) {
        drift_text_table_put(table, key, value);
        return;
    }
    bool found;
    const uint32_t place = place_of(table, key, &found);
    if (found) {
        drift_free(table->allocator, (void *)table->entries.items[place].key);
        table->entries.count -= 1;
        memmove(table->entries.items + place, table->entries.items + place + 1,
                (table->entries.count - place) * sizeof(drift_store_entry));
    }
}

void drift_text_table_release(drift_text_table *table)
{
    for (uint32_t i = 0; i < table->entries.count; ++i) {
        drift_free(table->allocator, (void *)table->entries.items[i].key);
    }
    DRIFT_ARRAY_FREE(table->allocator, &table->entries);
}
