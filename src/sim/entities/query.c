// Queries: runs of rows that lie side by side in several tables.
#include "sim/entities/core.h"

#include <string.h>

enum {
    FIRST_BOUND = 8,
    SHORTEST_KEPT_RUN = 256,
    LOOK_AHEAD = 8, // rows
};

static uint32_t rows_to_walk(const drift_query *query, uint32_t index)
{
    return query->parked_too ? query->tables[index]->owners->count : query->tables[index]->active;
}

// False if one of the components is not registered, so that nothing can have it.
static bool start(drift_entities *entities, drift_query *query)
{
    for (uint32_t i = 0; i < DRIFT_QUERY_MAX_COMPONENTS && query->with[i]; ++i) {
        query->tables[i] = drift_table_use(entities, query->with[i], DRIFT_RIGHT_READ);
        if (!query->tables[i]) {
            return false;
        }
        if (i == 0 || rows_to_walk(query, i) < query->end_row) {
            query->leader = i;
            query->end_row = rows_to_walk(query, i);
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

static bool find_rows(drift_query *query, drift_entity entity)
{
    for (uint32_t i = 0; i < query->table_count; ++i) {
        query->rows[i] =
            i == query->leader ? query->next_row : drift_table_row(query->tables[i], entity);
        if (query->rows[i] == DRIFT_NO_ROW) {
            return false;
        }
    }
    for (uint32_t i = 0; i < query->barred_count; ++i) {
        if (drift_table_row(query->barred[i], entity) != DRIFT_NO_ROW) {
            return false;
        }
    }
    return true;
}

// What is remembered of this run in one table. Comparing a long run again would cost nearly as much
// as the work that is done on it.
static drift_known_run *known_run(const drift_query *query, const drift_table *table, uint32_t row)
{
    const drift_table *leader = query->tables[query->leader];
    const uint64_t key =
        (uint64_t)leader->index << 48 | (uint64_t)table->index << 32 | query->next_row;
    drift_known_run *known = &query->owner->runs[drift_hash_mix(key) % DRIFT_RUNS_KEPT];
    const drift_known_run asked = {
        {leader, table}, {leader->version, table->version}, {query->next_row, row}, 0};
    if (memcmp(known, &asked, offsetof(drift_known_run, count)) != 0) {
        *known = asked;
    }
    return known;
}

// These two lengthen a run of `count` rows, up to `most`: while a table holds the same entities,
static uint32_t while_held(const drift_query *query, uint32_t index, uint32_t count, uint32_t most)
{
    const drift_table *table = query->tables[index];
    const uint32_t row = query->rows[index];
    const drift_entity *owners = (const drift_entity *)table->owners->records + row;
    drift_known_run *known = count >= SHORTEST_KEPT_RUN ? known_run(query, table, row) : NULL;
    most = drift_min_u32(most, table->owners->count - row);
    count = known ? drift_max_u32(count, known->count) : count;
    while (count < most && owners[count].slot == query->entities[count].slot) {
        ++count;
    }
    if (known) {
        known->count = count;
    }
    return drift_min_u32(count, most);
}

// and while it holds none of them.
static uint32_t while_lacking(const drift_query *query, const drift_table *table, uint32_t count,
                              uint32_t most)
{
    if (table->owners->count == 0) {
        return most;
    }
    drift_known_run *known =
        count >= SHORTEST_KEPT_RUN ? known_run(query, table, DRIFT_NO_ROW) : NULL;
    count = known ? drift_max_u32(count, known->count) : count;
    while (count < most && drift_table_row(table, query->entities[count]) == DRIFT_NO_ROW) {
        ++count;
    }
    if (known) {
        known->count = count;
    }
    return drift_min_u32(count, most);
}

// The bound doubles, or each short run of one term would pay for the long run of another.
static uint32_t run_length(const drift_query *query, uint32_t most)
{
    uint32_t count = 1;
    for (uint32_t bound = FIRST_BOUND;; bound *= 2) {
        uint32_t reach = drift_min_u32(bound, most);
        for (uint32_t i = 0; i < query->table_count; ++i) {
            reach = i == query->leader ? reach : while_held(query, i, count, reach);
        }
        for (uint32_t i = 0; i < query->barred_count; ++i) {
            reach = while_lacking(query, query->barred[i], count, reach);
        }
        if (reach < bound || reach == most) {
            return reach;
        }
        count = reach;
    }
}

// Where tables are in different orders, each row would wait for memory three times over: for its
// number, its owner and its values. So ask for the first two now, and the last in column_of().
static void look_ahead(drift_query *query, const drift_entity *coming)
{
    const uint32_t soon = coming[LOOK_AHEAD].slot;
    const uint32_t later = coming[2 * LOOK_AHEAD].slot;
    for (uint32_t i = 0; i < query->table_count; ++i) {
        const drift_table *table = query->tables[i];
        if (i != query->leader && soon < table->rows.count && later < table->rows.count) {
            query->rows_ahead[i] = drift_min_u32(table->rows.items[soon], table->owners->count);
            __builtin_prefetch(&table->rows.items[later]);
            __builtin_prefetch(drift_state_read(table->owners, query->rows_ahead[i]));
        }
    }
}

bool drift_query_next(drift_entities *entities, drift_query *query)
{
    query->count = 0;
    if ((!query->owner && !start(entities, query)) || drift_view_has_failed(entities)) {
        return false;
    }
    const drift_entity *owners = query->tables[query->leader]->owners->records;
    const uint32_t end = drift_min_u32(query->end_row, rows_to_walk(query, query->leader));
    for (; query->next_row < end; ++query->next_row) {
        query->entities = owners + query->next_row;
        if (end - query->next_row > 2 * LOOK_AHEAD) {
            look_ahead(query, query->entities);
        }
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
    drift_state_array *column = query->count > 0 && index < query->table_count
                                    ? drift_table_column(query->tables[index], offset)
                                    : NULL;
    if (column) {
        __builtin_prefetch(drift_state_read(column, query->rows_ahead[index]));
    }
    return column;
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
    if (table->watches || table == core->transforms) {
        drift_touch_run(core, table, query->entities, query->count);
    }
    return query->count == 1 ? drift_state_edit(column, query->rows[index])
                             : drift_state_edit_range(column, query->rows[index], query->count);
}
