// For scripts: one field at a time, and components whose fields change.
#ifndef DRIFT_ENTITIES_CELLS_H
#define DRIFT_ENTITIES_CELLS_H

#include "base/arena.h"
#include "drift/entities.h"

enum {
    DRIFT_BYTES_AN_ENTITY = 64 // with its caches, and without its components
};

// The value of component->fields[field]; NULL if the entity lacks it. An edit is not checked.
const void *drift_entity_read_cell(const drift_entities *entities, drift_entity entity,
                                   const drift_schema *component, uint32_t field);
void *drift_entity_edit_cell(drift_entities *entities, drift_entity entity,
                             const drift_schema *component, uint32_t field);
// The same read, with no search for the component. Its table lasts as long as the entities.
const struct drift_table *drift_component_table(const drift_entities *entities,
                                                const drift_schema *component);
const void *drift_table_read_cell(const drift_entities *entities, const struct drift_table *table,
                                  drift_entity entity, uint32_t field);
// Why a system's view has failed; or NULL.
const char *drift_view_failure(const drift_entities *entities);
// Forgets that, for a system that will report it in its own words.
void drift_view_forgive(drift_entities *entities);

// About how many bytes these take: the texts and lists; and those with every entity and component.
uint64_t drift_entities_text_size(const drift_entities *entities);
uint64_t drift_entities_size(const drift_entities *entities);
// UINT32_MAX if it lacks the component.
uint32_t drift_entity_row(const drift_entities *entities, drift_entity entity,
                          const drift_schema *component);
// Its rows, the parked too.
uint32_t drift_component_rows(const drift_entities *entities, const drift_schema *component);

// Whether a system is running, so that no component can be registered.
bool drift_entities_in_system(const drift_entities *entities);
// As drift_fill_texts() takes them. They must outlive the entities.
void drift_component_set_default_texts(drift_entities *entities, const drift_schema *component,
                                       const char *const *texts);

// Memory that is freed after the entities, for a schema that must outlive them.
drift_arena *drift_entities_keep(drift_entities *entities);

// Fills a record of the new fields from one of the old.
typedef void drift_record_carrier(void *user, const void *old_record, void *record);
// Gives a registered component the fields of `shape`, which must be valid. With no `carry` they
// differ only in their defaults, and earlier snapshots stay good.
void drift_component_reshape(drift_entities *entities, drift_schema *component,
                             const drift_schema *shape, drift_record_carrier *carry, void *user);

#endif
