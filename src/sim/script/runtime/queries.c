// Queries. One whose body cannot move a row goes by runs of columns. Any other notes its entities
// at the start, and passes by those that no longer match when their turn comes.
#include "sim/script/runtime/runtime.h"

#include <string.h>

static const uint32_t *read_terms(const drift_scripts *s, const uint32_t *terms,
                                  const drift_schema **schemas)
{
    for (uint32_t i = 0; i < terms[0]; ++i) {
        schemas[i] = s->bound.schemas[terms[1 + i]];
    }
    return terms + 1 + terms[0];
}

// By the rows that it has walked, whether or not they matched.
static bool next_run(drift_scripts *s, drift_query *query)
{
    const uint32_t row = query->next_row;
    const bool found = drift_query_next(s->view, query);
    return drs_spend(s, 1 + query->next_row - row) && drs_check_rights(s) && found;
}

DRS_SERVICE(open_query)
{
    drift_scripts *s = drs_scripts(machine);
    if (!drs_has_components(s)) {
        return;
    }
    words->whole = s->cursors.count;
    DRIFT_ARRAY_PUSH(s->desc.allocator, &s->cursors,
                     (drs_cursor){.first = s->walked.count, .next = s->walked.count});
    drs_cursor *cursor = &s->cursors.items[words->whole];
    read_terms(s, read_terms(s, &s->program->lists[c], cursor->query.with), cursor->query.without);
    while (!d && next_run(s, &cursor->query) &&
           drs_has_memory(s, cursor->query.count * sizeof(drift_entity))) {
        const uint32_t count = s->walked.count;
        DRIFT_ARRAY_RESIZE(s->desc.allocator, &s->walked, count + cursor->query.count);
        memcpy(s->walked.items + count, cursor->query.entities,
               cursor->query.count * sizeof(drift_entity));
    }
    cursor->end = s->walked.count;
}

DRS_SERVICE(next_run)
{
    drift_scripts *s = drs_scripts(machine);
    drift_query *query = &s->cursors.items[words->whole].query;
    const uint32_t *columns = &s->program->lists[c];
    words[0].whole = next_run(s, query) ? query->count : 0;
    words[1].whole = (intptr_t)query->entities;
    for (uint32_t i = 0; words[0].whole && i < columns[0]; ++i) {
        const drs_cell *cell = &s->bound.cells[columns[1 + 2 * i]];
        if (columns[2 + 2 * i] && !drs_may_change(s, cell->schema->name)) {
            return;
        }
        uint32_t term = 0;
        while (query->with[term] != cell->schema) {
            ++term;
        }
        words[2 + i].whole =
            (intptr_t)(columns[2 + 2 * i] ? drift_query_edit(query, term, cell->field->offset)
                                          : drift_query_read(query, term, cell->field->offset));
    }
    drs_check_rights(s);
}

static bool still_matches(const drift_scripts *s, const drift_query *query, drift_entity entity)
{
    // A `without` needs no declaring, so it is not asked of a system's view.
    bool matches = !drift_entity_parked(s->desc.entities, entity);
    for (uint32_t i = 0; matches && i < DRIFT_QUERY_MAX_COMPONENTS; ++i) {
        matches =
            (!query->with[i] || drift_entity_has(s->desc.entities, entity, query->with[i])) &&
            (!query->without[i] || !drift_entity_has(s->desc.entities, entity, query->without[i]));
    }
    return matches;
}

DRS_SERVICE(next_entity)
{
    drift_scripts *s = drs_scripts(machine);
    drs_cursor *cursor = &s->cursors.items[words->whole];
    words->whole = 0;
    while (cursor->next < cursor->end && words->whole == 0) {
        const drift_entity entity = s->walked.items[cursor->next++];
        words->whole =
            still_matches(s, &cursor->query, entity) ? (int64_t)drift_entity_to_number(entity) : 0;
    }
}

DRS_SERVICE(close_query)
{
    drift_scripts *s = drs_scripts(machine);
    s->walked.count = s->cursors.items[words->whole].first;
    s->cursors.count = (uint32_t)words->whole;
}
