#include "sim/entities/core.h"

#include <string.h>

enum {
    FIRST_BOUND = 8,
    SHORTEST_KEPT_RUN = 256,
};

// False if one of the components is not registered, so that nothing can have it.
static bool start(drift_entities *entities, drift_query *query)
{
    for (uint32_t i = 0; i < DRIFT_QUERY_MAX_COMPONENTS && query->with[i]; ++i) {
        query->tables[i] = drift_table_use(entities, query->with[i], DRIFT_RIGHT_READ);
        if (!query->tables[i]) {
            return false;
        }
        if (query->tables[i]->active < query->tables[query->leader]->active) {
            query->leader = i;
        }
        query->table_count = i + 1;
    }
    query->barred_count = 0;
    for (uint32_t i = 0; i < DRIFT_QUERY_MAX_COMPONENTS && query->without[i]; ++i) {
        drift_table *table = drift_table_find(entities->core, query->without[i]);
        query->barred[query->barred_count] = table;
        query->barred_count += table != NULL;
    }
    query->owner = query->table_count > 0 ? entities : NULL;
    return query->owner;
}

static bool is_barred(const drift_query *query, drift_entity entity)
{
    for (uint32_t i = 0; i < query->barred_count; ++i) {
        if (drift_table_row(query->barred[i], entity) != DRIFT_NO_ROW) {
            return true;
        }
    }
    return false;
}

static bool find_rows(drift_query *query, drift_entity entity)
{
    for (uint32_t i = 0; i < query->table_count; ++i) {
        query->rows[i] =
            i == query->leader ? query->next_row : drift_table_row(query->tables[i], entity);
        if (query->rows[i] == DRIFT_NO_ROW) {
            return false;
        }
    }
    return !is_barred(query, entity);
}

static uint32_t count_equal(const drift_entity *a, const drift_entity *b, uint32_t count,
                            uint32_t most)
{
    while (count < most && a[count].slot == b[count].slot) {
        ++count;
    }
    return count;
}

// For how many rows, up to `most`, a table holds the same entities as the leader. A long run is
// remembered, since comparing it would cost nearly as much as the work that is done on it.
static uint32_t matching_rows(const drift_query *query, uint32_t index, uint32_t most)
{
    const drift_table *leader = query->tables[query->leader];
    const drift_table *table = query->tables[index];
    const uint32_t row = query->rows[index];
    const drift_entity *owners = (const drift_entity *)table->owners->records + row;
    const uint32_t both =
        drift_min_u32(leader->owners->count - query->next_row, table->owners->count - row);
    const uint32_t count = count_equal(owners, query->entities, 1,
                                       drift_min_u32(drift_min_u32(most, both), SHORTEST_KEPT_RUN));
    if (count < SHORTEST_KEPT_RUN || count == most) {
        return count;
    }
    const uint64_t key = (uint64_t)leader->index << 48 | (uint64_t)table->index << 32 | row;
    drift_known_run *known = &query->owner->runs[drift_hash_mix(key) % DRIFT_RUNS_KEPT];
    const drift_known_run asked = {
        {leader, table}, {leader->version, table->version}, {query->next_row, row}, 0};
    if (memcmp(known, &asked, offsetof(drift_known_run, count)) != 0) {
        *known = asked;
        known->count = count_equal(owners, query->entities, count, both);
    }
    return drift_min_u32(known->count, most);
}

static uint32_t unbarred_rows(const drift_query *query, uint32_t most)
{
    uint32_t count = 1;
    while (count < most && !is_barred(query, query->entities[count])) {
        ++count;
    }
    return count;
}

// The bound doubles, or each short run of one term would pay for the long run of another.
static uint32_t run_length(const drift_query *query, uint32_t most)
{
    if (query->table_count == 1) {
        return query->barred_count ? unbarred_rows(query, most) : most;
    }
    for (uint32_t bound = FIRST_BOUND;; bound *= 2) {
        uint32_t count =
            bound > SHORTEST_KEPT_RUN && !query->barred_count ? most : drift_min_u32(bound, most);
        for (uint32_t i = 0; i < query->table_count; ++i) {
            count = i == query->leader ? count : matching_rows(query, i, count);
        }
        count = query->barred_count ? unbarred_rows(query, count) : count;
        if (count != bound || count == most) {
            return count;
        }
    }
}

bool drift_query_next(drift_entities *entities, drift_query *query)
{
    query->count = 0;
    if ((!query->owner && !start(entities, query)) ||
        (entities->access && entities->access->failed)) {
        return false;
    }
    const drift_table *leader = query->tables[query->leader];
    const uint32_t end = query->parked_too ? leader->owners->count : leader->active;
    for (; query->next_row < end; ++query->next_row) {
        query->entities = (const drift_entity *)leader->owners->records + query->next_row;
        if (find_rows(query, query->entities[0])) {
            query->count = run_length(query, end - query->next_row);
            query->next_row += query->count;
            return true;
        }
    }
    return false;
}

static drift_state_array *column_of(const drift_query *query, uint32_t index, size_t offset)
{
    return query->count > 0 && index < query->table_count
               ? drift_table_column(query->tables[index], offset)
               : NULL;
}

const void *drift_query_read(const drift_query *query, uint32_t index, size_t offset)
{
    const drift_state_array *column = column_of(query, index, offset);
    return column ? drift_state_read(column, query->rows[index]) : NULL;
}

void *drift_query_edit(drift_query *query, uint32_t index, size_t offset)
{
    drift_entity_core *core = query->owner ? query->owner->core : NULL;
    drift_state_array *column = column_of(query, index, offset);
    if (!core || !column || query->tables[index] == core->parents) {
        return NULL;
    }
    const drift_table *table = query->tables[index];
    drift_access *access = query->owner->access;
    if (access && !drift_table_use(query->owner, table->schema, DRIFT_RIGHT_WRITE)) {
        return memcpy(drift_arena_take(&access->decoys, query->count, column->record_size),
                      drift_state_read(column, query->rows[index]),
                      (size_t)query->count * column->record_size);
    }
    drift_touch_run(core, table, query->entities, query->count);
    return drift_state_edit_range(column, query->rows[index], query->count);
}
