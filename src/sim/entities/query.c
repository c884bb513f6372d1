#include "sim/entities/store.h"

// False if one of the components is not registered, so that nothing can have it.
static bool start(drift_entities *entities, drift_query *query)
{
    for (uint32_t i = 0; i < DRIFT_QUERY_MAX_COMPONENTS && query->with[i]; ++i) {
        query->stores[i] = drift_store_find(entities, query->with[i]);
        if (!query->stores[i]) {
            return false;
        }
        if (query->stores[i]->owners->count < query->stores[query->leader]->owners->count) {
            query->leader = i;
        }
        query->store_count = i + 1;
    }
    query->owner = entities;
    return query->store_count > 0;
}

static bool find_rows(drift_query *query, drift_entity entity)
{
    for (uint32_t i = 0; i < query->store_count; ++i) {
        query->rows[i] = drift_store_row(query->stores[i], entity);
        if (query->rows[i] == DRIFT_NO_ROW) {
            return false;
        }
    }
    return true;
}

// For how many rows, up to `most`, the store holds the same entities in the same order.
static uint32_t matching_rows(const drift_store *store, uint32_t row, const drift_entity *entities,
                              uint32_t most)
{
    const drift_entity *owners = drift_state_read(store->owners, row);
    const uint32_t left = store->owners->count - row;
    uint32_t count = 1;
    while (count < most && count < left && owners[count].slot == entities[count].slot) {
        ++count;
    }
    return count;
}

bool drift_query_next(drift_entities *entities, drift_query *query)
{
    query->count = 0;
    if ((!query->owner && !start(entities, query)) || query->store_count == 0) {
        return false;
    }
    const drift_state_array *owners = query->stores[query->leader]->owners;
    for (; query->next_row < owners->count; ++query->next_row) {
        query->entities = drift_state_read(owners, query->next_row);
        if (!find_rows(query, query->entities[0])) {
            continue;
        }
        query->count = owners->count - query->next_row;
        for (uint32_t i = 0; i < query->store_count; ++i) {
            if (i != query->leader) {
                query->count =
                    matching_rows(query->stores[i], query->rows[i], query->entities, query->count);
            }
        }
        query->next_row += query->count;
        return true;
    }
    return false;
}

static drift_state_array *column_of(const drift_query *query, uint32_t index, size_t offset)
{
    return query->count > 0 && index < query->store_count
               ? drift_store_column(query->stores[index], offset)
               : NULL;
}

const void *drift_query_read(const drift_query *query, uint32_t index, size_t offset)
{
    const drift_state_array *column = column_of(query, index, offset);
    return column ? drift_state_read(column, query->rows[index]) : NULL;
}

void *drift_query_edit(drift_query *query, uint32_t index, size_t offset)
{
    drift_state_array *column = column_of(query, index, offset);
    if (!column) {
        return NULL;
    }
    const uint32_t watches = query->stores[index]->watches;
    for (uint32_t i = 0; watches && i < query->count; ++i) {
        drift_tell_watches(query->owner, watches, query->entities[i].slot);
    }
    return drift_state_edit_range(column, query->rows[index], query->count);
}
