// drift/entities.h: entities, their components, and queries over them.
//
// A component is a struct with a schema, and the schema's address names it. Each field is stored as
// a column, in the order that entities gained the component; removing one moves the last into its
// place. All of it is in the drift_state. A null or stale entity has nothing and ignores writes.
#ifndef DRIFT_ENTITIES_H
#define DRIFT_ENTITIES_H

#include "drift/schema.h"
#include "drift/state.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_entities drift_entities;

// The slot fits 26 bits and the generation 27.
DRIFT_HANDLE(drift_entity);

static inline bool drift_entity_equal(drift_entity a, drift_entity b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

// An entity as one number of 53 bits, such as the `user` of its body.
uint64_t drift_entity_to_number(drift_entity entity);
// Null if it has more bits.
drift_entity drift_entity_from_number(uint64_t number);

// `state` holds one set of entities at most, and must outlive it. It starts with the components of
// drift/transform.h.
drift_entities *drift_entities_create(const drift_allocator *allocator, drift_state *state,
                                      drift_error *error);
void drift_entities_destroy(drift_entities *entities);
// Call between ticks, as a game does. It destroys what is waiting to be, and now and then frees the
// texts and lists that no entity holds.
void drift_entities_end_tick(drift_entities *entities);

enum {
    DRIFT_MAX_COMPONENT_SIZE = 4096 // bytes
};

// The schema must outlive the entities. Refuses a name that another component has.
bool drift_component_register(drift_entities *entities, const drift_schema *component,
                              drift_error *error);
// In the order of registration; NULL past the last.
const drift_schema *drift_component_at(const drift_entities *entities, uint32_t index);
// NULL if none has that name.
const drift_schema *drift_component_find(const drift_entities *entities, const char *name);
// How many entities have it, apart from those that are parked.
uint32_t drift_component_count(const drift_entities *entities, const drift_schema *component);
// The entity in one of those rows; null past the last.
drift_entity drift_component_owner(const drift_entities *entities, const drift_schema *component,
                                   uint32_t row);

// `name` may be NULL, and may not start with '#'. Null if it is taken, or if all 2^26 slots are.
drift_entity drift_entity_create(drift_entities *entities, const char *name, drift_error *error);
// With its children. In a system, it waits until the system returns.
void drift_entity_destroy(drift_entities *entities, drift_entity entity);
// The same, but it waits until the end of the tick at the latest, so it is safe within a query.
void drift_entity_destroy_later(drift_entities *entities, drift_entity entity);
bool drift_entity_alive(const drift_entities *entities, drift_entity entity);
// How many are alive.
uint32_t drift_entity_count(const drift_entities *entities);
// Null if none has that name.
drift_entity drift_entity_find(const drift_entities *entities, const char *name);
// The same, but a name that none has is refused, with the nearest.
drift_entity drift_entity_require(const drift_entities *entities, const char *name,
                                  drift_error *error);
// Empty if it has none. It lasts as drift_text_read()'s result does.
const char *drift_entity_name(const drift_entities *entities, drift_entity entity);

// A parked entity keeps its components, which can be read and written, but queries, physics and
// drawing pass it by at no cost. A child is parked while it or its parent has been told to be.
// Its rows go as with a removal, and come back last. Not within a query.
void drift_entity_set_parked(drift_entities *entities, drift_entity entity, bool parked);
bool drift_entity_parked(const drift_entities *entities, drift_entity entity);

// Adds the component or replaces it, from its struct at `value`; NULL gives the defaults. A value
// that the schema does not allow, a list's length and items included, is refused and changes
// nothing.
bool drift_entity_set(drift_entities *entities, drift_entity entity, const drift_schema *component,
                      const void *value, drift_error *error);
// Fills the struct at `value`: with the defaults, and returning false, if the entity lacks it.
bool drift_entity_get(const drift_entities *entities, drift_entity entity,
                      const drift_schema *component, void *value);
bool drift_entity_has(const drift_entities *entities, drift_entity entity,
                      const drift_schema *component);
// In a system, it waits until the system returns.
void drift_entity_remove(drift_entities *entities, drift_entity entity,
                         const drift_schema *component);

// Equal texts have equal handles. One lasts while a component holds it, and at least until the end
// of the tick.
drift_text drift_text_make(drift_entities *entities, const char *text);
// Never NULL. It lasts until more text or lists are made, the tick ends, or the state is restored.
const char *drift_text_read(const drift_entities *entities, drift_text text);
// The same for the items of a list field, which are copied, and have no padding.
drift_list drift_list_make(drift_entities *entities, const void *items, uint32_t count,
                           size_t item_size);
// NULL if it is empty. It lasts as drift_text_read()'s result does.
const void *drift_list_read(const drift_entities *entities, drift_list list, size_t item_size,
                            uint32_t *count);

enum {
    DRIFT_QUERY_MAX_COMPONENTS = 8
};

// Walks the entities that have all of some components, in runs whose rows lie side by side:
//
//     drift_query query = {.with = {&health_schema}, .without = {&poisoned_schema}};
//     while (drift_query_next(entities, &query)) {
//         float *points = drift_query_edit(&query, 0, offsetof(health, points));
//         for (uint32_t i = 0; i < query.count; ++i) { points[i] += 1; }
//     }
//
// It follows the order of the component that the fewest have, or the first of those, and passes by
// entities that gain that one meanwhile. Until it ends, no entity may lose one of `with`, nor with
// `parked_too` gain one; if one gains one, the run's pointers are no longer good.
typedef struct drift_query {
    const drift_schema *with[DRIFT_QUERY_MAX_COMPONENTS];    // up to the first NULL
    const drift_schema *without[DRIFT_QUERY_MAX_COMPONENTS]; // likewise
    bool parked_too;
    uint32_t count; // of this run
    const drift_entity *entities;
    // The rest is the query's own.
    drift_entities *owner;
    struct drift_table *tables[DRIFT_QUERY_MAX_COMPONENTS], *barred[DRIFT_QUERY_MAX_COMPONENTS];
    uint32_t rows[DRIFT_QUERY_MAX_COMPONENTS], rows_ahead[DRIFT_QUERY_MAX_COMPONENTS];
    uint32_t table_count, barred_count, leader, next_row, end_row;
} drift_query;

bool drift_query_next(drift_entities *entities, drift_query *query);
// This run's values of the field at `offset` in the struct of with[index]; NULL if there is no such
// field. What is written through an edit is not checked against the schema; `parent` has no edits.
const void *drift_query_read(const drift_query *query, uint32_t index, size_t offset);
void *drift_query_edit(drift_query *query, uint32_t index, size_t offset);

typedef struct drift_entity_difference {
    drift_entity entity;
    const drift_schema *component; // NULL if the entity itself is new, gone, renamed or parked
    const drift_field *field;      // NULL if it has the component on one side, or in another row
    const void *value, *saved; // the field's, until the state or the snapshot changes; the handles
                               // of differing texts may be equal
} drift_entity_difference;

// Whether an entity differs from what a snapshot holds, and if so the first that does.
bool drift_entities_differ(const drift_entities *entities, const drift_snapshot *snapshot,
                           drift_entity_difference *difference);

DRIFT_END_DECLARATIONS
#endif
